/* Choosing records by place, by owner, or from a list. */

#include "config.h"

#include "base/keep-error-private.h"
#include "edit/keep-selection-private.h"
#include "model/keep-record-private.h"
#include "model/keep-snapshot-private.h"
#include "profile/keep-profile-private.h"
#include "json/keep-json-private.h"

typedef struct
{
  KeepKinds kinds;
  const KeepRegion *region;
  const char *owner;
  gboolean is_for_build;
  const KeepRecord *record;
  KeepOrigin origin;
  KeepSelection *selection;
} Choice;

/**
 * keep_selection_new_from_records:
 * @records: (element-type KeepRecord): in any order
 *
 * Selects whole records, such as the matches of keep_snapshot_query_records().
 *
 * Returns: (transfer full): a selection of them
 */
KeepSelection *
keep_selection_new_from_records (GPtrArray *records)
{
  g_return_val_if_fail (records != NULL, NULL);

  g_autoptr (GPtrArray) sorted = g_ptr_array_new ();
  KeepSelection *self = keep_selection_new ();

  g_ptr_array_extend (sorted, records, NULL, NULL);
  g_ptr_array_sort (sorted, keep_record_compare);
  for (guint i = 0; i < sorted->len; i++)
    keep_selection_add_record (self, sorted->pdata[i], keep_record_get_origin (sorted->pdata[i]),
                               "");
  return self;
}

static gboolean
is_wanted (const Choice *choice, const KeepPart *part)
{
  g_autofree char *owner = NULL;

  if (choice->region != NULL)
    return keep_part_is_drawn_in (part, choice->region);
  owner = keep_json_dup_text (
      keep_profile_find_field (part->profile, part->kind, part->json, KEEP_ROLE_OWNER));
  return owner != NULL && g_strcmp0 (owner, choice->owner) == 0;
}

/* What a game keeps only one of, such as its camera, cannot be placed again. */
static gboolean
is_lone (const KeepPart *part)
{
  const KeepKindLayout *kind = part->profile->layout->kinds->pdata[part->kind];

  return keep_profile_has_games_layout (part->profile) && !kind->step->is_in_bulk;
}

/* Selects a part if it is wanted. A child is never selected by itself, nor a resident whose area is
 * selected. */
static void
consider (const KeepPart *part, gpointer user_data)
{
  Choice *choice = user_data;

  if (!part->is_child && (choice->kinds & KEEP_KIND_BIT (part->kind)) != 0 &&
      !(choice->is_for_build && is_lone (part)) && is_wanted (choice, part) &&
      !keep_selection_contains (choice->selection, keep_record_get_handle (choice->record), ""))
    keep_selection_add_record (choice->selection, choice->record, choice->origin, part->pointer);
}

static KeepSelection *
choose (KeepSnapshot *snapshot, GPtrArray *records, Choice choice)
{
  choice.selection = keep_selection_new ();
  choice.origin = snapshot->origin;
  g_ptr_array_sort (records, keep_record_compare);
  for (guint i = 0; i < records->len; i++)
    {
      choice.record = records->pdata[i];
      keep_record_foreach_part (records->pdata[i], keep_snapshot_get_profile (snapshot), consider,
                                &choice);
    }
  return choice.selection;
}

static KeepSelection *
choose_in_region (KeepSnapshot *snapshot, Choice choice, GError **error)
{
  g_autoptr (GArray) placed = keep_snapshot_find_records (
      snapshot, choice.kinds | KEEP_KIND_BIT (KEEP_KIND_AREAS),
      keep_profile_add_sprite_reach (keep_snapshot_get_profile (snapshot),
                                     keep_region_get_bounds (choice.region)),
      error);
  g_autoptr (GPtrArray) records = g_ptr_array_new ();

  if (placed == NULL)
    return NULL;
  for (guint i = 0; i < placed->len; i++)
    g_ptr_array_add (records, g_array_index (placed, KeepPlaced, i).record);
  return choose (snapshot, records, choice);
}

/**
 * keep_snapshot_select_inside:
 * @self: a snapshot
 * @kinds: a bit for each kind of record to take
 * @region: which cells
 *
 * Selects records by where they are drawn.
 *
 * Returns: (transfer full) (nullable): the records and residents whose pictures have their
 *   middle in @region; an area only if its opposite corners are
 */
KeepSelection *
keep_snapshot_select_inside (KeepSnapshot *self,
                             KeepKinds kinds,
                             const KeepRegion *region,
                             GError **error)
{
  g_return_val_if_fail (self != NULL, NULL);
  g_return_val_if_fail (region != NULL, NULL);

  return choose_in_region (self, (Choice){ kinds, region }, error);
}

static int
compare_spots (gconstpointer a, gconstpointer b)
{
  KeepHandle first = ((const KeepSpot *) a)->handle;
  KeepHandle second = ((const KeepSpot *) b)->handle;

  return (first > second) - (first < second);
}

/* All that is drawn in @region or, without one, anywhere. */
KeepSelection *
keep_snapshot_select_drawn (KeepSnapshot *self, const KeepRegion *region, GError **error)
{
  g_autoptr (GArray) spots = NULL;
  KeepSelection *all;

  if (region != NULL)
    return keep_snapshot_select_inside (self, KEEP_DRAWN_KINDS, region, error);
  spots = keep_snapshot_find_spots (self, KEEP_DRAWN_KINDS, KEEP_RECT_EVERYWHERE, error);
  if (spots == NULL)
    return NULL;
  all = keep_selection_new ();
  g_array_sort (spots, compare_spots);
  for (guint i = 0; i < spots->len; i++)
    keep_selection_add (all, g_array_index (spots, KeepSpot, i).handle, "");
  return all;
}

/**
 * keep_snapshot_select_built:
 * @self: a snapshot
 * @region: which cells
 *
 * Selects what stands on some ground, without players, resources and chunks.
 *
 * Returns: (transfer full) (nullable): the records that a build of @region takes along
 *
 * Since: 0.2
 */
KeepSelection *
keep_snapshot_select_built (KeepSnapshot *self, const KeepRegion *region, GError **error)
{
  g_return_val_if_fail (self != NULL, NULL);
  g_return_val_if_fail (region != NULL, NULL);

  return choose_in_region (self, (Choice){ KEEP_BUILT_KINDS, region, .is_for_build = TRUE }, error);
}

#define AS_NUMBER 1
#define AS_TEXT 2

/* In which of those ways @records have @id in a field. */
static int
find_spellings (KeepSnapshot *self, GPtrArray *records, KeepRole role, const char *id)
{
  int spellings = 0;

  for (guint i = 0; i < records->len; i++)
    {
      KeepJson field =
          keep_profile_find_field (self->profile, keep_record_get_kind (records->pdata[i]),
                                   keep_record_get_json (records->pdata[i]), role);

      if (keep_json_is_string (field, id))
        spellings |= AS_TEXT;
      else if (keep_json_same_text (field, keep_json_wrap (id)))
        spellings |= AS_NUMBER;
    }
  return spellings;
}

/* 7 and "7" are one owner only where just one of them is a player. */
static gboolean
require_one_owner (KeepSnapshot *self, GPtrArray *records, const char *owner, GError **error)
{
  g_autoptr (GPtrArray) players = NULL;
  int spellings;

  if (!g_ascii_isdigit (*owner) && *owner != '-')
    return TRUE;
  players = keep_snapshot_share_records (self, KEEP_KIND_PLAYERS, error);
  if (players == NULL)
    return FALSE;
  spellings = find_spellings (self, players, KEEP_ROLE_ID, owner)
                  ?: find_spellings (self, records, KEEP_ROLE_OWNER, owner);
  return spellings != (AS_NUMBER | AS_TEXT) ||
         keep_fail (error, KEEP_ERROR_INVALID,
                    _ ("The number %s and the text “%s” are two owners in this room. Give one of "
                       "them another id first"),
                    owner, owner);
}

/**
 * keep_snapshot_select_owned:
 * @self: a snapshot
 * @owner: a player's id
 *
 * Selects records by their owner. It fails where the id is one player's as a number, and another's
 * as a text.
 *
 * Returns: (transfer full) (nullable): what that owner has built
 */
KeepSelection *
keep_snapshot_select_owned (KeepSnapshot *self, const char *owner, GError **error)
{
  g_return_val_if_fail (self != NULL, NULL);
  g_return_val_if_fail (owner != NULL, NULL);

  g_autoptr (GPtrArray) records = keep_record_list_new ();

  for (KeepKind kind = 0; kind < keep_profile_count_kinds (keep_snapshot_get_profile (self));
       kind++)
    {
      GPtrArray *some = (KEEP_BUILT_KINDS & KEEP_KIND_BIT (kind)) != 0
                            ? keep_snapshot_share_records (self, kind, error)
                            : keep_record_list_new ();

      if (some == NULL)
        return NULL;
      for (guint i = 0; i < some->len; i++)
        g_ptr_array_add (records, keep_record_ref (some->pdata[i]));
      g_ptr_array_unref (some);
    }
  if (!require_one_owner (self, records, owner, error))
    return NULL;
  return choose (self, records, (Choice){ KEEP_BUILT_KINDS, NULL, owner, .is_for_build = TRUE });
}
