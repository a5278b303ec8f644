/* The remainder of a save in a game's own layout. Its cells may hold several layers and other
 * members, and one that is removed takes all of that along. */

#include "config.h"

#include <glib/gi18n-lib.h>

#include "base/keep-text.h"
#include "diff/keep-conflict-private.h"
#include "diff/keep-diff-fields-private.h"
#include "diff/keep-diff-text-private.h"
#include "diff/keep-merge-cells-private.h"
#include "diff/keep-merge-game-private.h"
#include "diff/keep-merge-private.h"
#include "diff/keep-merge-values-private.h"
#include "layout/keep-game-text-private.h"
#include "layout/keep-room-reader-private.h"
#include "layout/keep-room-text-private.h"

void
keep_game_merger_clear (KeepGameMerger *self)
{
  for (KeepParty party = KEEP_BASE; party <= KEEP_THEIRS; party++)
    keep_cell_extras_clear (&self->parties[party]);
}

/* A change set's header is a whole save. */
static gboolean
read_side (const KeepMerger *self, KeepSide side, KeepCellExtras *extras, GError **error)
{
  const char *text = self->changes->header[side];
  g_autoptr (GBytes) bytes = NULL;
  g_autoptr (KeepSource) source = NULL;
  g_autoptr (KeepSnapshot) snapshot = NULL;

  if (self->diff != NULL)
    return keep_cell_extras_read (extras, self->diff->sides[side], self->diff->remainders[side],
                                  error);
  bytes = g_bytes_new (text, strlen (text));
  source = keep_read_by_layout (bytes, self->profile, NULL, NULL, error);
  snapshot = source != NULL ? keep_snapshot_new (source, self->profile) : NULL;
  return snapshot != NULL && keep_cell_extras_read (extras, snapshot, NULL, error);
}

/* The layers that lie in the same cells as @layer. The first has a tile wherever there is a cell.
 */
static GPtrArray *
get_sharers (const KeepMerger *self, KeepLayer layer)
{
  return keep_layout_find_layer (self->transaction->room->snapshot->game_text->layout, layer)
      ->cells->layers;
}

/* If @party has changed something in the cell, and the other side has removed it, the cell stays or
 * goes whole. */
static void
settle_cell (KeepMerger *self,
             KeepGameMerger *game,
             KeepParty party,
             KeepChunkKey cell,
             KeepEditBatch *batch)
{
  const KeepCellExtras *winner =
      &game->parties[keep_merger_takes_theirs (self) ? KEEP_THEIRS : KEEP_OURS];
  GPtrArray *sharers = get_sharers (self, cell.layer);
  KeepTile tiles[3];

  cell.layer = ((const KeepLayerLayout *) sharers->pdata[0])->layer;
  for (KeepParty each = KEEP_BASE; each <= KEEP_THEIRS; each++)
    tiles[each] = keep_snapshot_get_cell (game->parties[each].snapshot, &cell);
  if (tiles[KEEP_BASE] == KEEP_TILE_NONE || tiles[party] == KEEP_TILE_NONE ||
      tiles[party == KEEP_OURS ? KEEP_THEIRS : KEEP_OURS] != KEEP_TILE_NONE ||
      g_hash_table_contains (self->held_cells, &cell))
    return;
  keep_merger_add_cell_conflict (self, cell.layer, (KeepRect){ cell.x, cell.y, 1, 1 },
                                 &tiles[KEEP_OURS]);
  for (guint i = 0; i < sharers->len; i++)
    {
      cell.layer = ((const KeepLayerLayout *) sharers->pdata[i])->layer;
      g_hash_table_add (self->held_cells, g_memdup2 (&cell, sizeof cell));
      keep_edit_batch_add (batch, cell.layer, cell.x, cell.y,
                           keep_snapshot_get_cell (winner->snapshot, &cell));
    }
}

typedef struct
{
  KeepMerger *merger;
  KeepGameMerger *game;
  KeepEditBatch *batch;
} Settling;

static void
settle_shared (
    KeepLayer layer, gint32 x, gint32 y, KeepTile base, KeepTile theirs, gpointer user_data)
{
  const Settling *self = user_data;
  KeepChunkKey cell = { x, y, layer };
  GPtrArray *sharers = get_sharers (self->merger, layer);
  KeepChunkKey first = { x, y, ((const KeepLayerLayout *) sharers->pdata[0])->layer };

  /* Where a cell can be without its first tile, its layers come and go apart. */
  if (sharers->len == 1 ||
      (self->game->parties[KEEP_OURS]
           .snapshot->game_text->seen[((const KeepLayerLayout *) sharers->pdata[0])->number] &
       (KEEP_SEEN_NULL_TILE | KEEP_SEEN_NO_TILE)) != 0)
    return;
  settle_cell (self->merger, self->game, KEEP_THEIRS, cell, self->batch);
  for (guint i = 0; layer == first.layer && theirs == KEEP_TILE_NONE && i < sharers->len; i++)
    {
      cell.layer = ((const KeepLayerLayout *) sharers->pdata[i])->layer;
      if (keep_snapshot_get_cell (self->game->parties[KEEP_OURS].snapshot, &cell) !=
          keep_snapshot_get_cell (self->game->parties[KEEP_BASE].snapshot, &cell))
        settle_cell (self->merger, self->game, KEEP_OURS, cell, self->batch);
    }
}

static void
settle_extras (KeepMerger *self, KeepGameMerger *game, KeepParty party, KeepEditBatch *batch)
{
  for (int is_removal = 0; is_removal <= 1; is_removal++)
    {
      KeepCellExtras *listed = &game->parties[is_removal ? KEEP_BASE : party];

      for (guint i = 0; i < listed->entries.all->len; i++)
        {
          KeepJson key = keep_entries_get (&listed->entries, i)->key;
          const KeepChunkKey *cell =
              keep_json_means_same (key, keep_entries_find (&game->parties[KEEP_BASE].entries, key),
                                    keep_entries_find (&game->parties[party].entries, key))
                  ? NULL
                  : keep_cell_extras_find_cell (listed, key);

          if (cell != NULL)
            settle_cell (self, game, party, *cell, batch);
        }
    }
}

/* Reports their changes that the layout cannot show. Only the tiles of such a cell are merged. */
static void
note_hidden (KeepMerger *self)
{
  for (guint i = 0; self->diff != NULL && i < self->diff->differences->len; i++)
    {
      const KeepDifference *difference = self->diff->differences->pdata[i];
      g_autofree char *subject = NULL;
      g_autofree char *shown = NULL;
      KeepConflict *conflict;

      if (difference->field == NULL || difference->field->aspect != KEEP_ASPECT_HIDDEN)
        continue;
      conflict = keep_merger_add_conflict (
          self, (KeepConflict){ g_strdup (difference->pointer), difference->cells,
                                .theirs = keep_dup_shown_value (
                                    "", keep_json_wrap (difference->field->values[KEEP_AFTER])),
                                .layer = difference->layer });
      subject = keep_text_dup_printable (conflict->pointer, -1);
      shown = keep_dup_short_value (conflict->theirs);
      conflict->message = g_strdup_printf (_ ("%s: theirs has %s, but the layout sees only one "
                                              "whole tile there, and only that was merged"),
                                           subject, shown);
    }
}

/* Call this before the cells are merged. */
gboolean
keep_merger_begin_game (KeepMerger *self, KeepGameMerger *game, GError **error)
{
  g_autoptr (KeepEditBatch) batch = keep_edit_batch_new ();
  GHashTableIter iter;
  gpointer change;

  if (self->diff == NULL && self->changes->header[KEEP_AFTER] == NULL)
    return TRUE;
  if (!read_side (self, KEEP_BEFORE, &game->parties[KEEP_BASE], error) ||
      !read_side (self, KEEP_AFTER, &game->parties[KEEP_THEIRS], error) ||
      !keep_cell_extras_read (&game->parties[KEEP_OURS], self->transaction->room->snapshot, NULL,
                              error))
    return FALSE;
  note_hidden (self);
  settle_extras (self, game, KEEP_OURS, batch);
  settle_extras (self, game, KEEP_THEIRS, batch);
  for (g_hash_table_iter_init (&iter, self->chunks);
       self->diff != NULL && g_hash_table_iter_next (&iter, &change, NULL);)
    keep_chunk_change_foreach (change, settle_shared, &(Settling){ self, game, batch });
  return keep_transaction_put_batch (self->transaction, batch, error);
}

/* What to merge one extra as, now that the cells are settled: by its value in the base and theirs.
 * A cell that only one side had has the extras of that side; so has a new chunk. */
static KeepMergeValues
view_extra (KeepGameMerger *game, KeepCellExtras *present, KeepJson key)
{
  KeepCellExtras *theirs = &game->parties[KEEP_THEIRS];
  KeepMergeValues values = { keep_entries_find (&game->parties[KEEP_BASE].entries, key),
                             keep_entries_find (&present->entries, key),
                             keep_entries_find (&theirs->entries, key) };
  gboolean was_ours = keep_entries_find (&game->parties[KEEP_OURS].entries, key).text != NULL;
  const KeepChunkKey *cell = NULL;

  if (keep_json_same_text (values.ours, values.theirs))
    return (KeepMergeValues){ 0 };
  cell = keep_cell_extras_find_cell (values.ours.text != NULL ? present : theirs, key);
  if (cell != NULL &&
      keep_cell_extras_has_cell (present, cell) != keep_cell_extras_has_cell (theirs, cell))
    return (KeepMergeValues){ 0 };
  if (cell != NULL ? keep_cell_extras_has_cell (present, cell) !=
                         keep_cell_extras_has_cell (&game->parties[KEEP_OURS], cell)
                   : !was_ours && values.ours.text != NULL)
    values.base = cell != NULL || values.theirs.text != NULL ? values.ours : KEEP_JSON_NONE;
  return values;
}

/* Gives the remainders of the base and of theirs with their extras as view_extra() has them. */
static void
dup_views (KeepGameMerger *game, KeepCellExtras *present, char *views[3])
{
  g_autoptr (GString) base = g_string_new ("{");
  g_autoptr (GString) theirs = g_string_new ("{");

  for (int is_theirs = 0; is_theirs <= 1; is_theirs++)
    {
      const KeepEntries *listed =
          is_theirs ? &game->parties[KEEP_THEIRS].entries : &present->entries;

      for (guint i = 0; i < listed->all->len; i++)
        {
          KeepJson key = keep_entries_get (listed, i)->key;
          KeepMergeValues values =
              is_theirs && keep_entries_find (&present->entries, key).text != NULL
                  ? (KeepMergeValues){ 0 }
                  : view_extra (game, present, key);

          if (values.base.text != NULL)
            keep_json_append (base, "~%j:%j", key, values.base);
          if (values.theirs.text != NULL)
            keep_json_append (theirs, "~%j:%j", key, values.theirs);
        }
    }
  views[KEEP_BASE] = keep_cell_extras_dup_remainder_with (&game->parties[KEEP_BASE],
                                                          g_string_append_c (base, '}')->str);
  views[KEEP_THEIRS] = keep_cell_extras_dup_remainder_with (&game->parties[KEEP_THEIRS],
                                                            g_string_append_c (theirs, '}')->str);
}

static void
drop (char **view, const char *pointer)
{
  char *rest = keep_json_remove (keep_json_wrap (*view), pointer, NULL);

  if (rest != NULL)
    {
      g_free (*view);
      *view = rest;
    }
}

/* A game may write null for a list without records, or for a lone record that is gone. Whether that
 * is so here was settled with the records. */
static void
view_nulls (const KeepCellExtras *present, char *views[3])
{
  GPtrArray *kinds = present->snapshot->game_text->layout->kinds;

  for (KeepKind i = 0; i < kinds->len; i++)
    {
      const KeepKindLayout *kind = kinds->pdata[i];
      g_autofree char *pointer = kind->step == NULL || kind->step->is_in_bulk
                                     ? g_strdup (kind->list)
                                     : keep_step_dup_pointer (kind->step);
      gboolean has_any = present->snapshot->n_records[i] > 0;

      if (pointer == NULL || keep_json_get_kind (keep_json_lookup (
                                 keep_json_wrap (views[KEEP_THEIRS]), pointer)) != KEEP_JSON_NULL)
        continue;
      if (has_any ||
          (keep_json_lookup (keep_json_wrap (present->remainder), pointer).text == NULL &&
           keep_json_get_kind (keep_json_lookup (keep_json_wrap (views[KEEP_BASE]), pointer)) !=
               KEEP_JSON_NULL))
        drop (&views[KEEP_BASE], pointer);
      if (has_any)
        drop (&views[KEEP_THEIRS], pointer);
    }
}

/* Call this after the cells and the records are merged. */
gboolean
keep_merger_finish_game (KeepMerger *self, KeepGameMerger *game, GError **error)
{
  g_auto (KeepCellExtras) present = { 0 };
  g_autofree char *merged = NULL;
  char *views[3];

  if (game->parties[KEEP_BASE].snapshot == NULL)
    return TRUE;
  if (!keep_cell_extras_read (&present, self->transaction->room->snapshot, NULL, error))
    return FALSE;
  dup_views (game, &present, views);
  view_nulls (&present, views);
  merged = keep_merge_value (self, "", KEEP_JSON_NONE,
                             (KeepMergeValues){ keep_json_wrap (views[KEEP_BASE]),
                                                keep_json_wrap (present.remainder),
                                                keep_json_wrap (views[KEEP_THEIRS]) },
                             KEEP_VALUE_MEMBER);
  g_free (views[KEEP_BASE]);
  g_free (views[KEEP_THEIRS]);
  return g_str_equal (merged, present.remainder) ||
         keep_transaction_set_remainder (self->transaction, keep_json_wrap (merged), error);
}
