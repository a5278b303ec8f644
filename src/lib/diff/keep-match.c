/* Matches records in steps, each of which takes those that are still unmatched: by text, by
 * meaning, by id, by key, by place, and by nearness. */

#include "config.h"

#include <xxhash.h>

#include "diff/keep-kd-trees-private.h"
#include "diff/keep-match-private.h"
#include "diff/keep-record-identity-private.h"
#include "json/keep-json-private.h"

/* In tiles: how far something may have moved with nothing else changed, and with other changes. */
#define UNCHANGED_DISTANCE 64.0
#define CHANGED_DISTANCE 16.0
/* A rival at less than this many times the distance makes a match doubtful. */
#define CLEAR_MARGIN 2.0

typedef struct
{
  GPtrArray *lists[2];
  KeepProfile *profile;
  KeepMatching matching;
  KeepRecordTraits *traits[2];
} Matcher;

/* One record of one side. Its traits are known only in the later steps. */
typedef struct
{
  const KeepRecord *record;
  KeepProfile *profile;
  const KeepRecordTraits *traits;
} Candidate;

/* 0 for a record that this step cannot match. */
typedef guint64 (*KeyFunc) (Candidate self);

static guint64
get_text_key (Candidate self)
{
  KeepJson json = keep_record_get_json (self.record);

  return XXH3_64bits (json.text, json.length);
}

static guint64
get_meaning_key (Candidate self)
{
  return keep_json_digest (keep_record_get_json (self.record), NULL);
}

static guint64
get_id_key (Candidate self)
{
  return keep_record_digest_id (self.record, self.profile);
}

static guint64
get_layout_key (Candidate self)
{
  return keep_record_digest_key (self.record, self.profile);
}

static guint64
get_place_key (Candidate self)
{
  const KeepRecordTraits *traits = self.traits;

  return traits->is_known
             ? XXH3_64bits_withSeed (traits->place, traits->is_placed * sizeof traits->place,
                                     traits->components)
             : 0;
}

static guint64
get_loose_place_key (Candidate self)
{
  const KeepRecordTraits *traits = self.traits;

  return traits->is_placed
             ? XXH3_64bits_withSeed (traits->place, sizeof traits->place, traits->type)
             : 0;
}

static guint64
get_unplaced_key (Candidate self)
{
  return keep_record_digest_unplaced (self.record, self.profile);
}

static guint64
get_components_key (Candidate self)
{
  return self.traits->components;
}

static guint64
get_traits_key (Candidate self)
{
  return self.traits->components +
         keep_digest_traits (keep_record_get_json (self.record), NULL, FALSE);
}

static guint64
get_owned_components_key (Candidate self)
{
  return self.traits->components + self.traits->owner;
}

static guint64
get_owned_type_key (Candidate self)
{
  return self.traits->has_type ? self.traits->type + self.traits->owner : 0;
}

static Candidate
get_candidate (const Matcher *self, KeepSide side, guint index)
{
  static const KeepRecordTraits unknown;

  return (Candidate){ self->lists[side]->pdata[index], self->profile,
                      self->traits[side] != NULL ? &self->traits[side][index] : &unknown };
}

static gboolean
is_free (const Matcher *self, KeepSide side, guint index)
{
  return self->matching.sides[side][index].partner == KEEP_NO_MATCH;
}

static void
pair (Matcher *self, guint before, guint after, KeepMatch how)
{
  how.partner = after;
  self->matching.sides[KEEP_BEFORE][before] = how;
  how.partner = before;
  self->matching.sides[KEEP_AFTER][after] = how;
}

/* The free records with one key. Those before the change form a chain. */
typedef struct
{
  guint64 key;
  guint first;
  guint counts[2];
  gboolean is_uneven;
} KeyGroup;

static guint64
get_key (const Matcher *self, KeyFunc func, KeepSide side, guint index)
{
  return is_free (self, side, index) ? func (get_candidate (self, side, index)) : 0;
}

/* Records with one key pair off in order. Where some have gone, those stay that keep their place in
 * the list. */
static void
match_by_key (Matcher *self, KeyFunc func, gboolean means_equal)
{
  guint n_after = self->lists[KEEP_AFTER]->len;
  g_autoptr (GHashTable) groups = g_hash_table_new (g_int64_hash, g_int64_equal);
  g_autofree KeyGroup *storage = g_new0 (KeyGroup, self->lists[KEEP_BEFORE]->len + 1);
  g_autofree guint *next = g_new0 (guint, self->lists[KEEP_BEFORE]->len + 1);
  g_autofree KeyGroup **wanted = g_new0 (KeyGroup *, n_after + 1);
  gint64 shift = 0;

  for (guint i = self->lists[KEEP_BEFORE]->len; i-- > 0;)
    {
      KeyGroup *group;

      storage[i].key = get_key (self, func, KEEP_BEFORE, i);
      if (storage[i].key == 0)
        continue;
      group = g_hash_table_lookup (groups, &storage[i]);
      if (group == NULL)
        g_hash_table_add (groups, group = &storage[i]);
      next[i] = group->first;
      group->first = i;
      group->counts[KEEP_BEFORE]++;
    }
  for (guint i = 0; g_hash_table_size (groups) > 0 && i < n_after; i++)
    if ((wanted[i] = g_hash_table_lookup (
             groups, &(guint64){ get_key (self, func, KEEP_AFTER, i) })) != NULL)
      wanted[i]->is_uneven = ++wanted[i]->counts[KEEP_AFTER] != wanted[i]->counts[KEEP_BEFORE];

  for (guint i = 0; i < n_after; i++)
    {
      KeyGroup *group = wanted[i];

      if (group != NULL && group->counts[KEEP_BEFORE] > 0)
        {
          for (; group->counts[KEEP_BEFORE] > group->counts[KEEP_AFTER] &&
                 ABS (next[group->first] - (i + shift)) < ABS (group->first - (i + shift));
               group->counts[KEEP_BEFORE]--)
            group->first = next[group->first];
          pair (self, group->first, i,
                (KeepMatch){ .is_equal = means_equal,
                             .is_doubtful = !means_equal && group->is_uneven });
          group->first = next[group->first];
          group->counts[KEEP_BEFORE]--;
          group->counts[KEEP_AFTER]--;
        }
      if (!is_free (self, KEEP_AFTER, i))
        shift = (gint64) self->matching.sides[KEEP_AFTER][i].partner - i;
    }
}

static KeepKdPoint
get_point (const Matcher *self, KeyFunc func, KeepSide side, guint index)
{
  const KeepRecordTraits *traits = &self->traits[side][index];

  return (KeepKdPoint){ func (get_candidate (self, side, index)),
                        { traits->place[0], traits->place[1] },
                        index };
}

/* Chunks are left out, since they never move. */
static KeepKdTrees *
build_trees (const Matcher *self, KeyFunc func, KeepSide side)
{
  KeepKdTrees *trees = g_array_new (FALSE, FALSE, sizeof (KeepKdPoint));

  for (guint i = 0; i < self->lists[side]->len; i++)
    if (is_free (self, side, i) && self->traits[side][i].is_placed &&
        keep_record_get_kind (self->lists[side]->pdata[i]) != KEEP_KIND_CHUNKS)
      {
        KeepKdPoint point = get_point (self, func, side, i);

        g_array_append_val (trees, point);
      }
  keep_kd_trees_build (trees);
  return trees;
}

/* @limit is the square of a distance. */
static void
take_nearest (Matcher *self, KeepKdTrees *before, const KeepKdPoint *point, double limit)
{
  KeepKdPoint *nearest = keep_kd_trees_find_nearest (before, point, limit, NULL);

  if (nearest == NULL)
    return;
  keep_kd_trees_take (before, nearest);
  pair (self, nearest->index, point->index,
        (KeepMatch){ .is_by_nearness = TRUE, .is_doubtful = TRUE });
}

/* Pairs that are each other's nearest are matched first. All later matches are doubtful. */
static void
match_by_nearness (Matcher *self, KeepKdTrees *before, KeepKdTrees *after, double move_limit)
{
  for (guint i = 0; i < after->len; i++)
    {
      KeepKdPoint *point = &g_array_index (after, KeepKdPoint, i);
      KeepKdPoint *nearest =
          keep_kd_trees_find_nearest (before, point, move_limit * move_limit, NULL);
      double margin = nearest != NULL ? CLEAR_MARGIN * CLEAR_MARGIN *
                                                keep_kd_trees_get_distance (point, nearest) +
                                            G_MINDOUBLE
                                      : 0;

      if (nearest != NULL && is_free (self, KEEP_BEFORE, nearest->index) &&
          keep_kd_trees_find_nearest (after, nearest, move_limit * move_limit, NULL) == point)
        pair (
            self, nearest->index, point->index,
            (KeepMatch){ .is_by_nearness = TRUE,
                         .is_doubtful =
                             keep_kd_trees_find_nearest (before, point, margin, nearest) != NULL ||
                             keep_kd_trees_find_nearest (after, nearest, margin, point) != NULL });
    }
  for (guint i = 0; i < before->len; i++)
    if (!is_free (self, KEEP_BEFORE, g_array_index (before, KeepKdPoint, i).index))
      keep_kd_trees_take (before, &g_array_index (before, KeepKdPoint, i));
  for (guint i = 0; i < after->len; i++)
    {
      KeepKdPoint *point = &g_array_index (after, KeepKdPoint, i);

      if (is_free (self, KEEP_AFTER, point->index))
        take_nearest (self, before, point, move_limit * move_limit);
    }
}

/* A match by equal content is doubtful if a changed record with the same components is nearer. */
static void
doubt_long_moves (Matcher *self, KeepKdTrees *before, KeepKdTrees *after)
{
  for (guint i = 0; before->len + after->len > 0 && i < self->lists[KEEP_BEFORE]->len; i++)
    {
      KeepMatch match = self->matching.sides[KEEP_BEFORE][i];
      KeepKdPoint from;
      KeepKdPoint to;

      if (!match.is_by_nearness)
        continue;
      from = get_point (self, get_components_key, KEEP_BEFORE, i);
      to = get_point (self, get_components_key, KEEP_AFTER, match.partner);
      match.is_doubtful |=
          keep_kd_trees_find_nearest (after, &from, keep_kd_trees_get_distance (&from, &to),
                                      NULL) != NULL &&
          keep_kd_trees_find_nearest (before, &to, keep_kd_trees_get_distance (&from, &to), NULL) !=
              NULL;
      pair (self, i, match.partner, match);
    }
}

static void
match_moves (Matcher *self)
{
  for (int step = 0; step < 2; step++)
    {
      g_autoptr (GArray) before =
          build_trees (self, step == 0 ? get_unplaced_key : get_components_key, KEEP_BEFORE);
      g_autoptr (GArray) after =
          build_trees (self, step == 0 ? get_unplaced_key : get_components_key, KEEP_AFTER);

      if (step == 1)
        doubt_long_moves (self, before, after);
      match_by_nearness (self, before, after, step == 0 ? UNCHANGED_DISTANCE : CHANGED_DISTANCE);
    }
}

/* Whether as many of the group are in one tree as in the other. */
static gboolean
is_even (KeepKdTrees *before, KeepKdTrees *after, guint64 group)
{
  return keep_kd_trees_count (before, group) == keep_kd_trees_count (after, group);
}

/* Our containers and structures stand still; of a game's own kinds that is not known. */
static gboolean
may_roam (const KeepRecord *record)
{
  KeepKind kind = keep_record_get_kind (record);

  return kind == KEEP_KIND_ENTITIES || kind >= KEEP_N_OWN_KINDS;
}

/* A changed record counts as moved only if as many similar records were added as removed, or if it
 * may roam and has kept its owner. */
static void
match_from_afar (Matcher *self, KeyFunc func)
{
  g_autoptr (GArray) before = build_trees (self, func, KEEP_BEFORE);
  g_autoptr (GArray) after = build_trees (self, func, KEEP_AFTER);

  for (guint i = 0; i < after->len; i++)
    {
      KeepKdPoint *point = &g_array_index (after, KeepKdPoint, i);
      gboolean roams =
          func != get_components_key && may_roam (self->lists[KEEP_AFTER]->pdata[point->index]);

      if (point->group != 0 &&
          (func == get_unplaced_key || roams || is_even (before, after, point->group)))
        take_nearest (self, before, point, G_MAXDOUBLE);
    }
}

/* The lists hold KeepRecord. */
KeepMatching
keep_match_records (GPtrArray *before,
                    GPtrArray *after,
                    KeepProfile *profile,
                    KeepMoveLimit move_limit)
{
  return keep_match_elements (before, after, profile, NULL, move_limit);
}

/* For the elements of a list within a record. @items has the item of each that is a stack, by the
 * start of its text. */
KeepMatching
keep_match_elements (GPtrArray *before,
                     GPtrArray *after,
                     KeepProfile *profile,
                     GHashTable *items,
                     KeepMoveLimit move_limit)
{
  Matcher self = { { before, after }, profile };

  for (KeepSide side = KEEP_BEFORE; side <= KEEP_AFTER; side++)
    {
      self.matching.sides[side] = g_new0 (KeepMatch, self.lists[side]->len + 1);
      for (guint i = 0; i < self.lists[side]->len; i++)
        self.matching.sides[side][i].partner = KEEP_NO_MATCH;
    }
  match_by_key (&self, get_text_key, TRUE);
  match_by_key (&self, get_meaning_key, TRUE);
  match_by_key (&self, get_id_key, FALSE);
  match_by_key (&self, get_layout_key, FALSE);

  for (KeepSide side = KEEP_BEFORE; side <= KEEP_AFTER; side++)
    {
      self.traits[side] = g_new0 (KeepRecordTraits, self.lists[side]->len + 1);
      for (guint i = 0; i < self.lists[side]->len; i++)
        if (is_free (&self, side, i))
          self.traits[side][i] =
              keep_record_get_traits (self.lists[side]->pdata[i], profile, items);
    }
  match_by_key (&self, get_place_key, FALSE);
  match_by_key (&self, get_loose_place_key, FALSE);
  if (move_limit >= KEEP_MOVE_NEAR)
    match_moves (&self);
  if (move_limit == KEEP_MOVE_ANY)
    {
      match_from_afar (&self, get_unplaced_key);
      match_from_afar (&self, get_traits_key);
      match_from_afar (&self, get_owned_components_key);
      match_from_afar (&self, get_owned_type_key);
      match_from_afar (&self, get_components_key);
    }
  g_free (self.traits[KEEP_BEFORE]);
  g_free (self.traits[KEEP_AFTER]);
  return self.matching;
}

void
keep_matching_clear (KeepMatching *self)
{
  g_free (self->sides[KEEP_BEFORE]);
  g_free (self->sides[KEEP_AFTER]);
}

/* Whether two records under one handle can be the same thing: by id, or by type and nearness. */
gboolean
keep_records_may_be_same (const KeepRecord *a,
                          const KeepRecord *b,
                          KeepProfile *profile,
                          gboolean anywhere)
{
  KeepRecordTraits first;
  KeepRecordTraits second;

  if (keep_json_same_text (keep_record_get_json (a), keep_record_get_json (b)))
    return TRUE;
  first = keep_record_get_traits (a, profile, NULL);
  second = keep_record_get_traits (b, profile, NULL);
  if (!first.is_known || !second.is_known)
    return keep_record_is_identified (a, profile) &&
           (keep_record_digest_id (a, profile) == keep_record_digest_id (b, profile)) &&
           (keep_record_digest_id (a, profile) != 0 ||
            keep_record_digest_key (a, profile) == keep_record_digest_key (b, profile));
  return first.type == second.type &&
         (anywhere || MAX (ABS (first.place[0] - second.place[0]),
                           ABS (first.place[1] - second.place[1])) < UNCHANGED_DISTANCE);
}
