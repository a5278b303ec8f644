/* Each step pairs what the ones before have left: by text, by meaning, by id, by place, and by
 * nearness. */

#include "config.h"

#include <xxhash.h>

#include "diff/keep-forest-private.h"
#include "diff/keep-match-private.h"
#include "model/keep-part.h"
#include "json/keep-json-private.h"

/* In tiles: how far something may have moved with nothing else changed, and with other changes. */
#define UNCHANGED_REACH 64.0
#define CHANGED_REACH 16.0
/* A rival at less than this many times the distance makes a match doubtful. */
#define CLEAR_MARGIN 2.0

/* What is known of a record that has no id and no equal. */
typedef struct
{
  gboolean is_known;
  gboolean is_placed;
  double place[2];
  guint64 type;
  guint64 components;
  const char *position; /* in its text */
} Likeness;

typedef struct
{
  GPtrArray *lists[2];
  KeepProfile *profile;
  KeepMatching matching;
  Likeness *likenesses[2];
} Matcher;

/* 0 for a record that this step cannot match. */
typedef guint64 (*KeyFunc) (const KeepRecord *record, const Likeness *likeness);

static guint64
get_text_key (const KeepRecord *record, const Likeness *likeness)
{
  return XXH3_64bits (keep_record_get_json (record).text, keep_record_get_json (record).length);
}

static guint64
get_meaning_key (const KeepRecord *record, const Likeness *likeness)
{
  return keep_json_digest (keep_record_get_json (record), NULL);
}

static guint64
get_id_key (const KeepRecord *record, const Likeness *likeness)
{
  g_autofree char *id = keep_json_dup_text (keep_json_member (keep_record_get_json (record), "id"));

  return id != NULL ? XXH3_64bits (id, strlen (id)) : 0;
}

static guint64
get_place_key (const KeepRecord *record, const Likeness *likeness)
{
  return likeness->is_known
             ? XXH3_64bits_withSeed (likeness->place, likeness->is_placed * sizeof likeness->place,
                                     likeness->components)
             : 0;
}

static guint64
get_loose_place_key (const KeepRecord *record, const Likeness *likeness)
{
  return likeness->is_placed
             ? XXH3_64bits_withSeed (likeness->place, sizeof likeness->place, likeness->type)
             : 0;
}

static guint64
get_unplaced_key (const KeepRecord *record, const Likeness *likeness)
{
  return keep_json_digest (keep_record_get_json (record), likeness->position);
}

static guint64
get_components_key (const KeepRecord *record, const Likeness *likeness)
{
  return likeness->components;
}

static Likeness
study (const KeepRecord *record, KeepProfile *profile)
{
  KeepJson json = keep_record_get_json (record);
  Likeness self = { TRUE };
  g_autofree char *type = NULL;
  KeepPart part;

  if (keep_json_get_kind (json) != KEEP_JSON_OBJECT || get_id_key (record, NULL) != 0)
    return (Likeness){ FALSE };
  keep_record_find_part (record, profile, "", &part);
  type = keep_part_dup_type (&part);
  self.is_placed = part.is_placed;
  self.place[0] = part.x + 0.0;
  self.place[1] = part.y + 0.0;
  self.position = keep_json_lookup (json, keep_part_get_position_pointer (&part, profile)).text;
  /* An inventory's stacks are told apart by their item. */
  self.type = XXH3_64bits_withSeed (type, type != NULL ? strlen (type) : 0,
                                    keep_json_digest (keep_json_member (json, "item"), NULL));
  self.components = self.type;
  for (KeepJsonIter iter = keep_json_iter (json); keep_json_iter_next (&iter);)
    self.components += keep_json_digest (iter.key, NULL);
  return self;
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
} Twins;

static guint64
get_key (const Matcher *self, KeyFunc func, KeepSide side, guint index)
{
  return is_free (self, side, index)
             ? func (self->lists[side]->pdata[index],
                     self->likenesses[side] != NULL ? &self->likenesses[side][index] : NULL)
             : 0;
}

/* Twins pair off in order. Where some have gone, those stay that keep their place in the list. */
static void
match_by_key (Matcher *self, KeyFunc func, gboolean means_equal)
{
  guint n_after = self->lists[KEEP_AFTER]->len;
  g_autoptr (GHashTable) groups = g_hash_table_new (g_int64_hash, g_int64_equal);
  g_autofree Twins *storage = g_new0 (Twins, self->lists[KEEP_BEFORE]->len + 1);
  g_autofree guint *next = g_new0 (guint, self->lists[KEEP_BEFORE]->len + 1);
  g_autofree Twins **wanted = g_new0 (Twins *, n_after + 1);
  gint64 shift = 0;

  for (guint i = self->lists[KEEP_BEFORE]->len; i-- > 0;)
    {
      Twins *twins;

      storage[i].key = get_key (self, func, KEEP_BEFORE, i);
      if (storage[i].key == 0)
        continue;
      twins = g_hash_table_lookup (groups, &storage[i]);
      if (twins == NULL)
        g_hash_table_add (groups, twins = &storage[i]);
      next[i] = twins->first;
      twins->first = i;
      twins->counts[KEEP_BEFORE]++;
    }
  for (guint i = 0; g_hash_table_size (groups) > 0 && i < n_after; i++)
    if ((wanted[i] = g_hash_table_lookup (
             groups, &(guint64){ get_key (self, func, KEEP_AFTER, i) })) != NULL)
      wanted[i]->is_uneven = ++wanted[i]->counts[KEEP_AFTER] != wanted[i]->counts[KEEP_BEFORE];

  for (guint i = 0; i < n_after; i++)
    {
      Twins *twins = wanted[i];

      if (twins != NULL && twins->counts[KEEP_BEFORE] > 0)
        {
          for (; twins->counts[KEEP_BEFORE] > twins->counts[KEEP_AFTER] &&
                 ABS (next[twins->first] - (i + shift)) < ABS (twins->first - (i + shift));
               twins->counts[KEEP_BEFORE]--)
            twins->first = next[twins->first];
          pair (self, twins->first, i,
                (KeepMatch){ .is_equal = means_equal,
                             .is_doubtful = !means_equal && twins->is_uneven });
          twins->first = next[twins->first];
          twins->counts[KEEP_BEFORE]--;
          twins->counts[KEEP_AFTER]--;
        }
      if (!is_free (self, KEEP_AFTER, i))
        shift = (gint64) self->matching.sides[KEEP_AFTER][i].partner - i;
    }
}

static KeepForestPoint
get_point (const Matcher *self, KeyFunc func, KeepSide side, guint index)
{
  const Likeness *likeness = &self->likenesses[side][index];

  return (KeepForestPoint){ func (self->lists[side]->pdata[index], likeness),
                            { likeness->place[0], likeness->place[1] },
                            index };
}

/* A chunk is its place, and never moves. */
static KeepForest *
plant (const Matcher *self, KeyFunc func, KeepSide side)
{
  KeepForest *forest = g_array_new (FALSE, FALSE, sizeof (KeepForestPoint));

  for (guint i = 0; i < self->lists[side]->len; i++)
    if (is_free (self, side, i) && self->likenesses[side][i].is_placed &&
        keep_record_get_kind (self->lists[side]->pdata[i]) != KEEP_KIND_CHUNKS)
      {
        KeepForestPoint point = get_point (self, func, side, i);

        g_array_append_val (forest, point);
      }
  keep_forest_grow (forest);
  return forest;
}

/* Those that are each other's nearest go first, and only they can be sure. */
static void
match_by_nearness (Matcher *self, KeepForest *before, KeepForest *after, double reach)
{
  for (guint i = 0; i < after->len; i++)
    {
      KeepForestPoint *point = &g_array_index (after, KeepForestPoint, i);
      KeepForestPoint *nearest = keep_forest_find_nearest (before, point, reach * reach, NULL);
      double margin = nearest != NULL ? CLEAR_MARGIN * CLEAR_MARGIN *
                                                keep_forest_get_distance (point, nearest) +
                                            G_MINDOUBLE
                                      : 0;

      if (nearest != NULL && is_free (self, KEEP_BEFORE, nearest->index) &&
          keep_forest_find_nearest (after, nearest, reach * reach, NULL) == point)
        pair (self, nearest->index, point->index,
              (KeepMatch){ .is_by_nearness = TRUE,
                           .is_doubtful =
                               keep_forest_find_nearest (before, point, margin, nearest) != NULL ||
                               keep_forest_find_nearest (after, nearest, margin, point) != NULL });
    }
  for (guint i = 0; i < before->len; i++)
    if (!is_free (self, KEEP_BEFORE, g_array_index (before, KeepForestPoint, i).index))
      keep_forest_take (before, &g_array_index (before, KeepForestPoint, i));
  for (guint i = 0; i < after->len; i++)
    {
      KeepForestPoint *point = &g_array_index (after, KeepForestPoint, i);
      KeepForestPoint *nearest = is_free (self, KEEP_AFTER, point->index)
                                     ? keep_forest_find_nearest (before, point, reach * reach, NULL)
                                     : NULL;

      if (nearest == NULL)
        continue;
      keep_forest_take (before, nearest);
      pair (self, nearest->index, point->index,
            (KeepMatch){ .is_by_nearness = TRUE, .is_doubtful = TRUE });
    }
}

/* Equal content can be chance, if something of the same components that did change is nearer. */
static void
doubt_long_moves (Matcher *self, KeepForest *before, KeepForest *after)
{
  for (guint i = 0; before->len + after->len > 0 && i < self->lists[KEEP_BEFORE]->len; i++)
    {
      KeepMatch match = self->matching.sides[KEEP_BEFORE][i];
      KeepForestPoint from;
      KeepForestPoint to;

      if (!match.is_by_nearness)
        continue;
      from = get_point (self, get_components_key, KEEP_BEFORE, i);
      to = get_point (self, get_components_key, KEEP_AFTER, match.partner);
      match.is_doubtful |=
          keep_forest_find_nearest (after, &from, keep_forest_get_distance (&from, &to), NULL) !=
              NULL &&
          keep_forest_find_nearest (before, &to, keep_forest_get_distance (&from, &to), NULL) !=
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
          plant (self, step == 0 ? get_unplaced_key : get_components_key, KEEP_BEFORE);
      g_autoptr (GArray) after =
          plant (self, step == 0 ? get_unplaced_key : get_components_key, KEEP_AFTER);

      if (step == 1)
        doubt_long_moves (self, before, after);
      match_by_nearness (self, before, after, step == 0 ? UNCHANGED_REACH : CHANGED_REACH);
    }
}

/* The lists hold KeepRecord. Without @finds_moves, what has no id matches only in its place. */
KeepMatching
keep_match_records (GPtrArray *before, GPtrArray *after, KeepProfile *profile, gboolean finds_moves)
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

  for (KeepSide side = KEEP_BEFORE; side <= KEEP_AFTER; side++)
    {
      self.likenesses[side] = g_new0 (Likeness, self.lists[side]->len + 1);
      for (guint i = 0; i < self.lists[side]->len; i++)
        if (is_free (&self, side, i))
          self.likenesses[side][i] = study (self.lists[side]->pdata[i], profile);
    }
  match_by_key (&self, get_place_key, FALSE);
  match_by_key (&self, get_loose_place_key, FALSE);
  if (finds_moves)
    match_moves (&self);
  g_free (self.likenesses[KEEP_BEFORE]);
  g_free (self.likenesses[KEEP_AFTER]);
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
keep_records_are_akin (const KeepRecord *a,
                       const KeepRecord *b,
                       KeepProfile *profile,
                       gboolean anywhere)
{
  Likeness first;
  Likeness second;

  if (keep_json_same_text (keep_record_get_json (a), keep_record_get_json (b)))
    return TRUE;
  first = study (a, profile);
  second = study (b, profile);
  if (!first.is_known || !second.is_known)
    return get_id_key (a, NULL) != 0 && get_id_key (a, NULL) == get_id_key (b, NULL);
  return first.type == second.type &&
         (anywhere || MAX (ABS (first.place[0] - second.place[0]),
                           ABS (first.place[1] - second.place[1])) < UNCHANGED_REACH);
}
