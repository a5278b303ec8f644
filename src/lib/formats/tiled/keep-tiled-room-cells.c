/* A map's cells as the edits of a new room. Its layers are decoded side by side. */

#include "config.h"

#include "base/keep-error-private.h"
#include "edit/keep-transaction-private.h"
#include "formats/tiled/keep-map-tiles-private.h"
#include "formats/tiled/keep-parallel-private.h"
#include "formats/tiled/keep-tiled-cells-private.h"
#include "formats/tiled/keep-tiled-room-cells-private.h"

/* More would not fit in most machines' memory. */
#define MOST_EDITS (1 << 28)

typedef struct
{
  KeepMapTiles *tiles;
  const char *const *ids;
  KeepTransaction *transaction;
  KeepProgress *progress;
  GThread *caller; /* the only one that may report to it */
  GMutex lock;     /* for the transaction */
  int n_edits;     /* atomic */
} Importer;

typedef struct
{
  Importer *importer;
  KeepLayer layer;
  KeepEditBatch *batch;
  KeepTile *known;
  KeepTile *row;
} Reader;

static gboolean
add_row (KeepRect cells, const guint32 *gids, gpointer user_data, GError **error)
{
  const Reader *self = user_data;
  KeepTile *row = self->row;
  int n_edits = 0;

  if (g_cancellable_set_error_if_cancelled ((GCancellable *) self->importer->progress, error) ||
      !keep_map_tiles_convert (self->importer->tiles, self->known, cells, gids, row, error))
    return FALSE;
  row[cells.width] = 0;
  for (gint64 start = 0, end; start < cells.width; start = end + 1)
    {
      for (end = start; row[end] != 0;)
        end++;
      if (end == start + 1)
        keep_edit_batch_add (self->batch, self->layer, (gint32) (cells.x + start), (gint32) cells.y,
                             row[start]);
      else if (end > start)
        keep_edit_batch_add_line (self->batch,
                                  &(KeepLine){ self->layer, (gint32) (cells.x + start),
                                               (gint32) cells.y, 0, end - start },
                                  row + start, 1);
      n_edits += (int) (end - start);
    }
  return g_atomic_int_add (&self->importer->n_edits, n_edits) + n_edits <= MOST_EDITS ||
         keep_fail (error, KEEP_ERROR_LIMIT, _ ("The map has more than the limit of %d tiles"),
                    MOST_EDITS);
}

static gboolean
add_layer (guint index, gpointer user_data, GError **error)
{
  Importer *self = user_data;
  const KeepMapLayer *layer = keep_tiled_map_get_layer (self->tiles->map, index);
  g_autoptr (KeepEditBatch) batch = keep_edit_batch_new ();
  g_autofree KeepTile *known = NULL;
  g_autofree KeepTile *row = g_new (KeepTile, KEEP_MAX_MAP_SIDE + 1);
  gboolean is_done;

  if (self->ids[index] == NULL || layer->type != KEEP_LAYER_TILES)
    return TRUE;
  known = keep_map_tiles_new_memory (self->tiles);
  if (!keep_tiled_map_read_cells (
          self->tiles->map, layer->json, add_row,
          &(Reader){ self, keep_layer_from_id (self->ids[index]), batch, known, row },
          g_thread_self () == self->caller ? self->progress : NULL, error))
    return FALSE;
  g_mutex_lock (&self->lock);
  is_done = keep_transaction_put_batch (self->transaction, batch, error);
  g_mutex_unlock (&self->lock);
  return is_done;
}

/* @ids has the room's layer for each of the map's, or NULL for one that is left out. */
gboolean
keep_transaction_import_cells (KeepTransaction *self,
                               KeepMapTiles *tiles,
                               const char *const *ids,
                               KeepProgress *progress,
                               GError **error)
{
  Importer importer = { tiles, ids, self, progress, g_thread_self () };
  gboolean is_done;

  g_mutex_init (&importer.lock);
  keep_progress_set_stage (progress, 0, 0.5);
  is_done = keep_run_parallel (tiles->map->layers->len, add_layer, &importer, error);
  g_mutex_clear (&importer.lock);
  return is_done;
}
