/* The game's calls on tiles. */

#include "config.h"

#include "base/keep-error-private.h"
#include "edit/keep-edit-layers.h"
#include "host/keep-hosted-room-private.h"
#include "host/keep-result-json-private.h"

typedef struct
{
  KeepEdit only_edit; /* most calls have one, which then needs no allocation */
  KeepEdit *edits;    /* NULL where there is one */
  guint n_edits;
  char *window;
  char *layer;
} SetTiles;

static void
clear_set_tiles (gpointer data)
{
  SetTiles *args = data;

  g_free (args->edits);
  g_free (args->window);
  g_free (args->layer);
}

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
  const SetTiles *args = keep_task_get_args (task);
  const KeepEdit *edits = args->n_edits == 1 ? &args->only_edit : args->edits;
  g_autoptr (KeepEditBatch) batch = keep_edit_batch_new ();
  KeepRoomWindow *window;
  KeepLayer layer;

  if (!keep_windows_find (task->room->windows, args->window, &window, error) ||
      !find_or_add_layer (transaction, args->layer, &layer, error))
    return FALSE;
  for (guint i = 0; i < args->n_edits; i++)
    {
      KeepEdit edit = edits[i];
      KeepRect cell = { edit.x + (window != NULL ? window->cells.x : 0),
                        edit.y + (window != NULL ? window->cells.y : 0), 1, 1 };

      if (!keep_rect_require_valid (cell, error))
        return FALSE;
      keep_edit_batch_add (batch, layer, (gint32) cell.x, (gint32) cell.y, edit.tile);
    }
  return keep_transaction_put_batch (transaction, batch, error);
}

static const KeepTaskType set_tiles_task = { .edit = set_tiles,
                                             .clear_args = clear_set_tiles,
                                             .args_size = sizeof (SetTiles) };

static gboolean
require_valid_edits (const KeepEdit *edits, guint n_edits, GError **error)
{
  for (guint i = 0; i < n_edits; i++)
    {
      KeepTile tile = edits[i].tile;

      if (!keep_rect_require_valid ((KeepRect){ edits[i].x, edits[i].y, 1, 1 }, error))
        return FALSE;
      if (tile != KEEP_TILE_NONE && !keep_tile_is_valid (tile) &&
          keep_tile_get_text_json (tile).text == NULL)
        return keep_fail (error, KEEP_ERROR_INVALID, _ ("A tile must fit in 32 bits"));
    }
  return TRUE;
}

/**
 * keep_hosted_room_set_layer_tiles:
 * @self: a hosted room
 * @window: (nullable): the window that the cells are local to
 * @layer: (nullable): a layer's id; %NULL for the main one
 * @edits: (array length=n_edits): the cells and their new tiles
 * @n_edits: how many there are
 * @reply: (scope async) (closure user_data) (nullable): fails for what a game's own layout cannot
 * hold
 * @user_data: passed to @reply
 *
 * Changes tiles of a layer. A room in our own format that lacks the layer gets it, in front.
 *
 * Returns: whether all the edits are valid; otherwise none is made
 *
 * Since: 0.2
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
  SetTiles args = { .n_edits = n_edits };
  g_autoptr (GError) fault = NULL;

  g_return_val_if_fail (keep_hosted_room_has_host (self), FALSE);
  g_return_val_if_fail (edits != NULL || n_edits == 0, FALSE);

  if (!require_valid_edits (edits, n_edits, &fault))
    return keep_hosted_room_refuse (self, fault, error);
  if (n_edits == 1)
    args.only_edit = *edits;
  else
    args.edits = g_memdup2 (edits, n_edits * sizeof *edits);
  args.window = g_strdup (window);
  args.layer = g_strdup (layer);
  keep_hosted_room_call (self, &set_tiles_task, &args, (KeepReply){ reply, user_data });
  return TRUE;
}

/**
 * keep_hosted_room_set_tiles:
 * @self: a hosted room
 * @window: (nullable): the window that the cells are local to
 * @edits: (array length=n_edits): the cells and their new tiles
 * @n_edits: how many there are
 * @reply: (scope async) (closure user_data) (nullable): fails for what a game's own layout cannot
 * hold
 * @user_data: passed to @reply
 *
 * Changes tiles of the main layer.
 *
 * Returns: whether all the edits are valid; otherwise none is made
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
  g_return_val_if_fail (self != NULL, FALSE);
  g_return_val_if_fail (edits != NULL || n_edits == 0, FALSE);

  return keep_hosted_room_set_layer_tiles (self, window, NULL, edits, n_edits, reply, user_data,
                                           error);
}

typedef struct
{
  KeepRect cells;
  char *layer;
} ListEdits;

static void
clear_list_edits (gpointer args)
{
  g_free (((ListEdits *) args)->layer);
}

static gboolean
list_edits (KeepTask *task, GError **error)
{
  const ListEdits *args = keep_task_get_args (task);
  KeepSnapshot *snapshot = task->room->content->room->snapshot;
  KeepLayer layer;

  return keep_snapshot_find_layer (snapshot, args->layer, &layer, error) &&
         keep_append_edits (keep_task_get_result (task), snapshot, layer, args->cells, error);
}

static const KeepTaskType list_edits_task = { .work = list_edits,
                                              .clear_args = clear_list_edits,
                                              .args_size = sizeof (ListEdits) };

/**
 * keep_hosted_room_list_layer_edits:
 * @self: a hosted room
 * @layer: (nullable): a layer's id; %NULL for the main one
 * @cells: (nullable): where to look; %NULL for everywhere
 * @reply: (scope async) (closure user_data) (nullable): as for `terrain.edits`
 * @user_data: passed to @reply
 *
 * Lists the tiles of a layer that were edited, row by row.
 *
 * Since: 0.2
 */
void
keep_hosted_room_list_layer_edits (KeepHostedRoom *self,
                                   const char *layer,
                                   const KeepRect *cells,
                                   KeepReplyFunc reply,
                                   gpointer user_data)
{
  g_return_if_fail (keep_hosted_room_has_host (self));

  keep_hosted_room_call (
      self, &list_edits_task,
      &(ListEdits){ cells != NULL ? *cells : KEEP_RECT_EVERYWHERE, g_strdup (layer) },
      (KeepReply){ reply, user_data });
}

/**
 * keep_hosted_room_list_edits: (skip)
 * @self: a hosted room
 * @cells: where to look
 * @reply: (scope async) (closure user_data) (nullable): as for `terrain.edits`
 * @user_data: passed to @reply
 *
 * Lists the tiles of the main layer that were edited, row by row.
 */
void
keep_hosted_room_list_edits (KeepHostedRoom *self,
                             KeepRect cells,
                             KeepReplyFunc reply,
                             gpointer user_data)
{
  g_return_if_fail (keep_hosted_room_has_host (self));

  keep_hosted_room_list_layer_edits (self, NULL, &cells, reply, user_data);
}
