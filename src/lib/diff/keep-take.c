/* Takes some of a diff's differences into the room that it starts from. */

#include "config.h"

#include "base/keep-error-private.h"
#include "diff/keep-diff-private.h"
#include "model/keep-record-private.h"

typedef struct
{
  KeepEditBatch *batch;
  const KeepRegion *region; /* or else */
  KeepChunkKey square;
  gboolean adds_edits;
} Taking;

static void
take_cell (KeepLayer layer, gint32 x, gint32 y, KeepTile before, KeepTile after, gpointer user_data)
{
  Taking *self = user_data;

  if (keep_tile_equal (before, after) ||
      !(self->region != NULL
            ? keep_region_contains (self->region, x, y)
            : x >> KEEP_SQUARE_BITS == self->square.x && y >> KEEP_SQUARE_BITS == self->square.y))
    return;
  keep_edit_batch_add (self->batch, layer, x, y, after);
  self->adds_edits |= after != KEEP_TILE_NONE;
}

static gboolean
take_region (KeepTransaction *self, KeepDiff *diff, const KeepDifference *region, GError **error)
{
  g_autoptr (KeepEditBatch) batch = keep_edit_batch_new ();
  Taking taking = { batch };
  int shift = KEEP_CHUNK_BITS - KEEP_SQUARE_BITS;

  for (guint i = 0; i < region->squares->len; i++)
    {
      taking.square = g_array_index (region->squares, KeepChunkKey, i);
      keep_chunk_change_foreach (
          g_hash_table_lookup (diff->changes->chunks, &(KeepChunkKey){ taking.square.x >> shift,
                                                                       taking.square.y >> shift }),
          take_cell, &taking);
    }
  return keep_transaction_put_batch (self, batch, error);
}

/* The overlay's member holds only its malformed entries, and must stay a list while it has edits.
 */
static gboolean
take_field (KeepTransaction *self, KeepDiff *diff, const char *pointer, GError **error)
{
  KeepSnapshot *snapshot = self->room->snapshot;
  KeepJson value = keep_json_lookup (diff->sides[KEEP_AFTER]->header, pointer);
  g_autofree char *text = keep_json_dup_strict (value);
  KeepKind kind;
  gboolean is_list = keep_kind_from_name (pointer + 1, &kind);
  gboolean is_in_use = is_list ? snapshot->n_records[kind] > 0
                               : g_str_equal (pointer, "/terrain") && snapshot->n_edits > 0;

  if (is_in_use && text != NULL && *text != '[')
    return keep_fail (
        error, KEEP_ERROR_INVALID,
        _ ("“%s” is no list in the other room; take the removal of its entries first"),
        pointer + 1);
  if (g_str_equal (pointer, "/seed") && text == NULL &&
      !keep_transaction_ensure_list (self, "terrain", error))
    return FALSE;
  return keep_transaction_put_header (
      self, pointer,
      (is_list && text != NULL && *text == '[') ||
              (text == NULL && (is_in_use || g_str_equal (pointer, "/terrain")))
          ? "[]"
          : text,
      error);
}

static gboolean
take (KeepTransaction *self, KeepDiff *diff, const KeepDifference *difference, GError **error)
{
  if (difference->type == KEEP_DIFFERENCE_FIELD)
    return take_field (self, diff, difference->pointer, error);
  if (difference->type == KEEP_DIFFERENCE_REGION)
    return take_region (self, diff, difference, error);
  if (difference->before == NULL)
    return keep_transaction_copy_record (self, difference->after, error) != 0;
  if (difference->after != NULL)
    return keep_transaction_put_text (
        self, keep_record_get_handle (difference->before), difference->before,
        keep_json_dup_strict (keep_record_get_json (difference->after)), error);
  keep_transaction_put_record (self, keep_record_get_handle (difference->before),
                               difference->before, NULL);
  return TRUE;
}

/**
 * keep_transaction_take:
 * @diff: from the room as it is now
 * @differences: (element-type KeepDifference): some of its own
 *
 * Returns: whether the room now has those as the diff's second room does
 */
gboolean
keep_transaction_take (KeepTransaction *self,
                       KeepDiff *diff,
                       GPtrArray *differences,
                       GError **error)
{
  if (diff->sides[KEEP_BEFORE]->revision != self->room->snapshot->revision)
    return keep_fail (error, KEEP_ERROR_CHANGED, _ ("The room has changed meanwhile; try again"));
  /* A list must be one before it gets entries, and be empty before it becomes something else. */
  for (int is_late = 0; is_late <= 1; is_late++)
    for (guint i = 0; i < differences->len; i++)
      {
        const KeepDifference *difference = differences->pdata[i];
        gboolean waits =
            difference->type == KEEP_DIFFERENCE_FIELD && difference->verb != KEEP_VERB_REMOVED &&
            keep_json_get_kind (keep_json_lookup (diff->sides[KEEP_AFTER]->header,
                                                  difference->pointer)) != KEEP_JSON_ARRAY;

        if (waits == is_late && !take (self, diff, difference, error))
          return FALSE;
      }
  keep_transaction_announce (self);
  return TRUE;
}

static gboolean
lies_in (KeepRect cells, const KeepRegion *region)
{
  return !keep_rect_is_empty (cells) && keep_region_contains (region, cells.x, cells.y) &&
         keep_region_contains (region, cells.x + cells.width - 1, cells.y + cells.height - 1);
}

static gboolean
is_player (const KeepRecord *record, const char *id)
{
  g_autofree char *own =
      record != NULL && keep_record_get_kind (record) == KEEP_KIND_PLAYERS
          ? keep_json_dup_text (keep_json_member (keep_record_get_json (record), "id"))
          : NULL;

  return own != NULL && g_str_equal (own, id);
}

static gboolean
is_restored (const KeepDifference *difference, const KeepRegion *region, const char *player)
{
  const KeepRecord *record = difference->after != NULL ? difference->after : difference->before;

  if (region == NULL && player == NULL)
    return record != NULL || difference->pointer == NULL ||
           !(g_str_equal (difference->pointer, "/saved") ||
             g_str_has_prefix (difference->pointer, "/saved/") ||
             g_str_equal (difference->pointer, "/id"));
  if (record == NULL)
    return FALSE;
  if (keep_record_get_kind (record) == KEEP_KIND_PLAYERS)
    return player != NULL && is_player (record, player);
  return region != NULL &&
         (lies_in (difference->cells, region) || lies_in (difference->old_cells, region));
}

static gboolean
check_has_player (KeepSnapshot *backup, const char *id, GError **error)
{
  g_autoptr (GPtrArray) players = keep_snapshot_list_records (backup, KEEP_KIND_PLAYERS, error);

  for (guint i = 0; players != NULL && i < players->len; i++)
    if (is_player (players->pdata[i], id))
      return TRUE;
  return players != NULL && keep_fail (error, KEEP_ERROR_NOT_FOUND,
                                       _ ("The backup has no player with the id “%s”"), id);
}

/**
 * keep_transaction_restore:
 * @region: (nullable): the cells whose terrain and records come back. What has moved out of them or
 *   into them goes back to where it was. Players stay as they are.
 * @player: (nullable): the id of a player who comes back
 * @progress: (nullable):
 *
 * With neither, the whole room comes back, but for `id` and `saved`. The next save keeps a backup.
 *
 * Returns: whether it was done
 */
gboolean
keep_transaction_restore (KeepTransaction *self,
                          KeepSnapshot *backup,
                          const KeepRegion *region,
                          const char *player,
                          KeepProgress *progress,
                          GError **error)
{
  g_autoptr (KeepDiff) diff = keep_version_check_writable (backup->version, error) &&
                                      (player == NULL || check_has_player (backup, player, error))
                                  ? keep_diff_new (self->room->snapshot, backup, progress, error)
                                  : NULL;
  g_autoptr (GPtrArray) chosen = g_ptr_array_new ();
  g_autoptr (KeepEditBatch) batch = keep_edit_batch_new ();
  Taking taking = { batch, region };
  GHashTableIter iter;
  gpointer change;

  if (diff == NULL)
    return FALSE;
  for (guint i = 0; i < diff->differences->len; i++)
    if (is_restored (diff->differences->pdata[i], region, player))
      g_ptr_array_add (chosen, diff->differences->pdata[i]);
  for (g_hash_table_iter_init (&iter, diff->changes->chunks);
       region != NULL && g_hash_table_iter_next (&iter, &change, NULL);)
    keep_chunk_change_foreach (change, take_cell, &taking);
  self->room->is_restored = TRUE;
  return keep_transaction_put_batch (self, batch, error) &&
         keep_transaction_take (self, diff, chosen, error);
}
