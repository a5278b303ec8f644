/* The game's calls on tiles. */

#include "config.h"

#include "base/keep-error-private.h"
#include "edit/keep-edit-layers.h"
#include "host/keep-host-private.h"

/* In our own format, a layer comes into being with its first edit. */
static gboolean
find_or_add_layer (KeepTransaction *transaction, const char *id, KeepLayer *layer, GError **error)
{
  KeepSnapshot *snapshot = transaction->room->snapshot;
  gboolean may_add = snapshot->game_text == NULL;

  if (keep_snapshot_find_layer (snapshot, id, layer, may_add ? NULL : error))
    return TRUE;
  return may_add && keep_transaction_add_layer (transaction, id, NULL, error) &&
         keep_snapshot_find_layer (transaction->room->snapshot, id, layer, error);
}

static gboolean
set_tiles (KeepTask *task, KeepTransaction *transaction, GError **error)
{
  const KeepEdit *edits = task->count == 1 ? &task->one_edit : task->data;
  g_autoptr (KeepEditBatch) batch = keep_edit_batch_new ();
  KeepRoomWindow *window;
  KeepLayer layer;

  if (!keep_task_find_window (task, &window, error) ||
      !find_or_add_layer (transaction, task->name, &layer, error))
    return FALSE;
  for (guint i = 0; i < task->count; i++)
    {
      KeepEdit edit = edits[i];
      KeepRect cell = { edit.x + (window != NULL ? window->cells.x : 0),
                        edit.y + (window != NULL ? window->cells.y : 0), 1, 1 };

      if (!keep_rect_check (cell, error))
        return FALSE;
      keep_edit_batch_add (batch, layer, (gint32) cell.x, (gint32) cell.y, edit.tile);
    }
  return keep_transaction_put_batch (transaction, batch, error);
}

static gboolean
check_edits (const KeepEdit *edits, guint n_edits, GError **error)
{
  for (guint i = 0; i < n_edits; i++)
    {
      KeepTile tile = edits[i].tile;

      if (!keep_rect_check ((KeepRect){ edits[i].x, edits[i].y, 1, 1 }, error))
        return FALSE;
      if (tile != KEEP_TILE_NONE && !keep_tile_is_valid (tile) &&
          keep_tile_get_text_json (tile).text == NULL)
        return keep_fail (error, KEEP_ERROR_INVALID, _ ("A tile must fit in 32 bits"));
    }
  return TRUE;
}

/**
 * keep_hosted_room_set_layer_tiles:
 * @window: (nullable): the window that the cells are local to
 * @layer: (nullable): a layer's id; %NULL for the main one. A room in our own format that lacks it
 *   gets it, in front.
 * @edits: (array length=n_edits):
 * @reply: (nullable) (scope async): fails for what a game's own layout cannot hold
 *
 * Returns: whether all are sound; otherwise none is made
 */
gboolean
keep_hosted_room_set_layer_tiles (KeepHostedRoom *self,
                                  const char *window,
                                  const char *layer,
                                  const KeepEdit *edits,
                                  guint n_edits,
                                  KeepReplyFunc reply,
                                  gpointer user_data,
                                  GError **error)
{
  KeepTask task = { set_tiles, .count = n_edits, .free_data = g_free };
  g_autoptr (GError) fault = NULL;

  if (!check_edits (edits, n_edits, &fault))
    return keep_hosted_room_refuse (self, fault, error);
  if (n_edits == 1)
    task.one_edit = *edits;
  else
    task.data = g_memdup2 (edits, n_edits * sizeof *edits);
  task.name = g_strdup (layer);
  task.window = g_strdup (window);
  keep_task_call (self, reply, user_data, task);
  return TRUE;
}

/**
 * keep_hosted_room_set_tiles:
 * @window: (nullable): the window that the cells are local to
 * @edits: (array length=n_edits):
 * @reply: (nullable) (scope async):
 *
 * Like keep_hosted_room_set_layer_tiles(), for the main layer.
 *
 * Returns: whether all are sound; otherwise none is made
 */
gboolean
keep_hosted_room_set_tiles (KeepHostedRoom *self,
                            const char *window,
                            const KeepEdit *edits,
                            guint n_edits,
                            KeepReplyFunc reply,
                            gpointer user_data,
                            GError **error)
{
  return keep_hosted_room_set_layer_tiles (self, window, NULL, edits, n_edits, reply, user_data,
                                           error);
}

static void
collect_edit (gint32 x, gint32 y, KeepTile tile, gpointer edits)
{
  g_array_append_vals (edits, &(KeepEdit){ x, y, tile }, 1);
}

static int
compare_edits (gconstpointer a, gconstpointer b)
{
  const KeepEdit *first = a;
  const KeepEdit *second = b;

  return first->y != second->y ? (first->y > second->y ? 1 : -1)
                               : (first->x > second->x) - (first->x < second->x);
}

/* A list of the edits in @cells, row by row. */
gboolean
keep_append_edits (
    GString *out, KeepSnapshot *snapshot, KeepLayer layer, KeepRect cells, GError **error)
{
  g_autoptr (GArray) edits = g_array_new (FALSE, FALSE, sizeof (KeepEdit));

  if (!keep_rect_is_empty (cells) &&
      !keep_snapshot_foreach_edit (snapshot, layer, cells, collect_edit, edits, error))
    return FALSE;
  g_array_sort (edits, compare_edits);
  g_string_append_c (out, '[');
  for (guint i = 0; i < edits->len; i++)
    {
      const KeepEdit *edit = &g_array_index (edits, KeepEdit, i);

      keep_json_append (out, "~[%l,%l,", edit->x, edit->y);
      keep_tile_append_json (out, edit->tile);
      g_string_append_c (out, ']');
    }
  g_string_append_c (out, ']');
  return TRUE;
}

static gboolean
list_edits (KeepTask *task, GError **error)
{
  KeepSnapshot *snapshot = task->room->room->snapshot;
  KeepLayer layer;

  return keep_snapshot_find_layer (snapshot, task->name, &layer, error) &&
         keep_append_edits (keep_task_get_result (task), snapshot, layer, task->cells, error);
}

/**
 * keep_hosted_room_list_layer_edits:
 * @layer: (nullable): a layer's id; %NULL for the main one
 * @reply: (scope async): as for `terrain.edits`
 */
void
keep_hosted_room_list_layer_edits (KeepHostedRoom *self,
                                   const char *layer,
                                   KeepRect cells,
                                   KeepReplyFunc reply,
                                   gpointer user_data)
{
  keep_task_call (self, reply, user_data,
                  (KeepTask){ .run = list_edits, .cells = cells, .name = g_strdup (layer) });
}

/**
 * keep_hosted_room_list_edits:
 * @reply: (scope async): as for `terrain.edits`, of the main layer
 */
void
keep_hosted_room_list_edits (KeepHostedRoom *self,
                             KeepRect cells,
                             KeepReplyFunc reply,
                             gpointer user_data)
{
  keep_hosted_room_list_layer_edits (self, NULL, cells, reply, user_data);
}
