/* A window: the 3 × 3 chunks around a player, which a game holds in local coordinates. */

#include "config.h"

#include "base/keep-error-private.h"
#include "host/keep-host-private.h"
#include "model/keep-part.h"
#include "model/keep-record-private.h"

#define SIDE ((gint64) KEEP_WINDOW_CHUNKS * KEEP_CHUNK_SIZE)
#define N_CHUNKS (KEEP_WINDOW_CHUNKS * KEEP_WINDOW_CHUNKS)
#define LISTED_KINDS (KEEP_ALL_KINDS & ~KEEP_KIND_BIT (KEEP_KIND_CHUNKS))

typedef struct
{
  KeepHostedRoom *room;
  KeepRoomWindow *window;
  GString *out;
} Listing;

static void
free_window (gpointer data)
{
  g_hash_table_unref (((KeepRoomWindow *) data)->held);
  g_free (data);
}

GHashTable *
keep_windows_new (void)
{
  return g_hash_table_new_full (g_str_hash, g_str_equal, g_free, free_window);
}

/* Sets @window to NULL for a task in the world's coordinates. */
gboolean
keep_task_find_window (KeepTask *self, KeepRoomWindow **window, GError **error)
{
  *window = self->window != NULL ? g_hash_table_lookup (self->room->windows, self->window) : NULL;
  return self->window == NULL || *window != NULL ||
         keep_fail (error, KEEP_ERROR_NOT_FOUND, _ ("There is no window “%s”"), self->window);
}

static KeepChunkKey
get_chunk (KeepRect cells, int index)
{
  KeepChunkKey corner = keep_chunk_key_at (cells.x, cells.y);

  return (KeepChunkKey){ corner.x + index % KEEP_WINDOW_CHUNKS,
                         corner.y + index / KEEP_WINDOW_CHUNKS };
}

/* Whether any window meets @cells, or holds @handle. */
static gboolean
is_in_any (KeepHostedRoom *self, KeepRect cells, KeepHandle handle)
{
  GHashTableIter iter;
  gpointer window;

  for (g_hash_table_iter_init (&iter, self->windows);
       g_hash_table_iter_next (&iter, NULL, &window);)
    if (keep_rect_overlaps (((KeepRoomWindow *) window)->cells, cells) ||
        g_hash_table_contains (((KeepRoomWindow *) window)->held, &handle))
      return TRUE;
  return FALSE;
}

/* @parent is what the part's position is relative to. */
static gboolean
list_part (const Listing *listing,
           KeepHandle handle,
           const KeepPart *part,
           const KeepPart *parent,
           GError **error)
{
  KeepRect cells = listing->window->cells;
  g_autofree char *moved =
      keep_part_dup_moved (part, listing->room->room->snapshot->profile,
                           parent->x - (double) cells.x, parent->y - (double) cells.y, error);
  g_autofree char *bare = moved != NULL && part->kind == KEEP_KIND_AREAS
                              ? keep_json_remove (keep_json_wrap (moved), "/entities", NULL)
                              : NULL;

  if (moved == NULL)
    return FALSE;
  keep_append_record (listing->out, listing->room, handle,
                      keep_json_wrap (bare != NULL ? bare : moved));
  if (parent->json.text != NULL)
    keep_json_append (g_string_truncate (listing->out, listing->out->len - 1), ",'area':%j}",
                      keep_json_member (parent->json, "id"));
  keep_handle_set_add (listing->window->held, handle);
  return TRUE;
}

static void
collect_part (const KeepPart *part, gpointer parts)
{
  if (!part->is_child)
    g_array_append_val (parts, *part);
}

static gboolean
list_record (const Listing *listing, const KeepRecord *record, GError **error)
{
  KeepHostedRoom *room = listing->room;
  KeepHandle handle = keep_record_get_handle (record);
  g_autoptr (GArray) parts = g_array_new (FALSE, FALSE, sizeof (KeepPart));
  g_autoptr (GHashTable) known = keep_record_get_kind (record) == KEEP_KIND_AREAS
                                     ? keep_hosted_room_index_residents (room, handle)
                                     : NULL;

  keep_record_foreach_part (record, room->room->snapshot->profile, collect_part, parts);
  for (guint i = 0; i < parts->len; i++)
    {
      const KeepPart *part = &g_array_index (parts, KeepPart, i);
      g_autofree char *text = i > 0 ? g_strndup (part->json.text, part->json.length) : NULL;
      GQueue *alike = text != NULL ? g_hash_table_lookup (known, text) : NULL;
      const KeepResident *resident = NULL;

      if (!keep_rect_overlaps (keep_part_get_cells (part), listing->window->cells))
        continue;
      if (i > 0 && (alike == NULL || (resident = g_queue_pop_head (alike)) == NULL))
        resident = keep_hosted_room_enrol (
            room, keep_hosted_room_make_handle (room, KEEP_KIND_ENTITIES), handle, part->json);
      if (!list_part (listing, i > 0 ? resident->handle : handle, part,
                      i > 0 ? &g_array_index (parts, KeepPart, 0) : &(KeepPart){ 0 }, error))
        return FALSE;
    }
  return TRUE;
}

static gboolean
list_records (const Listing *listing, GError **error)
{
  g_autoptr (GArray) placed = keep_snapshot_find_records (
      listing->room->room->snapshot, LISTED_KINDS, listing->window->cells, error);
  g_autoptr (GHashTable) nodes = keep_hosted_room_dup_nodes (listing->room, KEEP_JSON_NONE);
  GHashTableIter iter;
  gpointer transient;

  for (guint i = 0; placed != NULL && i < placed->len; i++)
    {
      const KeepRecord *record = g_array_index (placed, KeepPlaced, i).record;

      if ((keep_record_get_kind (record) != KEEP_KIND_RESOURCES ||
           keep_resource_applies (listing->room, keep_record_get_json (record), nodes)) &&
          !list_record (listing, record, error))
        return FALSE;
    }
  for (g_hash_table_iter_init (&iter, listing->room->transients);
       placed != NULL && g_hash_table_iter_next (&iter, NULL, &transient);)
    if (!list_record (listing, transient, error))
      return FALSE;
  return placed != NULL;
}

/* Appends "dropped" and "stored" for what only @old had, which is no window any more. */
static void
leave (KeepHostedRoom *self, const KeepRoomWindow *old, const KeepRoomWindow *next, GString *out)
{
  g_autoptr (GString) stored = g_string_new ("[");
  GHashTableIter iter;
  gpointer item;

  keep_json_append (out, "~'dropped':[");
  for (g_hash_table_iter_init (&iter, old->held); g_hash_table_iter_next (&iter, &item, NULL);)
    {
      KeepHandle handle = *(KeepHandle *) item;
      const KeepRecord *transient = g_hash_table_lookup (self->transients, &handle);
      KeepRect cells = transient != NULL
                           ? keep_record_get_bounds (transient, self->room->snapshot->profile)
                           : (KeepRect){ 0 };
      g_autoptr (KeepRecord) record = NULL;

      if ((next != NULL && g_hash_table_contains (next->held, &handle)) ||
          (transient != NULL && keep_rect_is_empty (cells)))
        continue;
      keep_snapshot_look_up_record (self->room->snapshot, handle, &record, NULL);
      if (transient != NULL || record != NULL || g_hash_table_contains (self->residents, &handle))
        keep_json_append (transient != NULL ? out : stored, "~%l",
                          keep_room_index_export (&self->index, handle));
      if (transient != NULL && !is_in_any (self, cells, 0))
        keep_hosted_room_drop_transient (self, handle);
      if (!is_in_any (self, (KeepRect){ 0 }, handle))
        keep_hosted_room_release_resident (self, handle);
    }
  g_string_append_printf (out, "],\"stored\":%s]}", stored->str);
  for (int i = 0; i < N_CHUNKS && !keep_rect_is_empty (old->cells); i++)
    if (!is_in_any (self, keep_chunk_key_get_cells (get_chunk (old->cells, i)), 0))
      keep_room_index_set_chunk_flags (&self->index, get_chunk (old->cells, i), KEEP_CHUNK_TICKING,
                                       0);
}

/* The ring around a window, so that crossing a border finds it in the cache. */
static gboolean
fetch_ahead (KeepTask *task, GError **error)
{
  KeepRect ring = { task->cells.x - KEEP_CHUNK_SIZE, task->cells.y - KEEP_CHUNK_SIZE,
                    SIDE + KEEP_CHUNK_SIZE + KEEP_CHUNK_SIZE,
                    SIDE + KEEP_CHUNK_SIZE + KEEP_CHUNK_SIZE };
  KeepSnapshot *snapshot = task->room->room->snapshot;
  g_autoptr (GArray) chunks =
      keep_snapshot_is_pending (snapshot, ring)
          ? keep_snapshot_list_chunks (snapshot, KEEP_ALL_LAYERS, ring, NULL)
          : NULL;
  G_GNUC_UNUSED g_autoptr (GArray) records =
      chunks != NULL ? keep_snapshot_find_records (snapshot, KEEP_ALL_KINDS, ring, NULL) : NULL;

  for (guint i = 0; chunks != NULL && i < chunks->len; i++)
    {
      G_GNUC_UNUSED g_autoptr (KeepChunk) chunk =
          keep_snapshot_dup_chunk (snapshot, g_array_index (chunks, KeepChunkSummary, i).key, NULL);
    }
  return TRUE;
}

static gboolean
visit (KeepTask *task, KeepTransaction *transaction, GError **error)
{
  for (int i = 0; i < N_CHUNKS; i++)
    if (!keep_hosted_room_visit (task->room, transaction, get_chunk (task->cells, i), error))
      return FALSE;
  return TRUE;
}

static gboolean
list_chunks (const Listing *listing, KeepRect old_cells, GError **error)
{
  for (int i = 0; i < N_CHUNKS; i++)
    {
      KeepChunkKey key = get_chunk (listing->window->cells, i);
      KeepChunkFlags flags;

      if (keep_rect_overlaps (keep_chunk_key_get_cells (key), old_cells))
        continue;
      if (!keep_hosted_room_survey_chunk (listing->room, key, &flags, error))
        return FALSE;
      keep_room_index_set_chunk_flags (&listing->room->index, key,
                                       KEEP_CHUNK_ON_DISK | KEEP_CHUNK_NEWLY_GENERATED,
                                       flags | KEEP_CHUNK_TICKING);
      keep_json_append (listing->out, "~");
      if (!keep_hosted_room_append_chunk (listing->room, listing->out, key, error))
        return FALSE;
    }
  return TRUE;
}

static KeepRoomWindow *
new_window (KeepRect cells)
{
  return g_memdup2 (&(KeepRoomWindow){ cells, keep_handle_set_new () }, sizeof (KeepRoomWindow));
}

/* Puts @window, which may be NULL, under the task's name. Returns the one that had that name,
 * which lasts as long as the batch, or an empty one. */
static const KeepRoomWindow *
swap_window (KeepTask *task, KeepRoomWindow *window)
{
  KeepHostedRoom *room = task->room;
  gsize size = strlen (task->window) + 1;
  const KeepRoomWindow *old;

  if (!g_hash_table_contains (room->windows, task->window))
    keep_undo_log_put (&room->undo, room->windows, task->window, size, new_window ((KeepRect){ 0 }),
                       free_window);
  old = g_hash_table_lookup (room->windows, task->window);
  keep_undo_log_put (&room->undo, room->windows, task->window, size, window, free_window);
  return old;
}

/* The window moves even if a read fails, since the game's later calls count from its new corner. */
static gboolean
move (KeepTask *task, GError **error)
{
  Listing listing = { task->room, new_window (task->cells), keep_task_get_result (task) };
  const KeepRoomWindow *old = swap_window (task, listing.window);
  KeepRect from = keep_rect_is_empty (old->cells) ? task->cells : old->cells;
  gboolean is_listed;

  keep_json_append (listing.out, "{'origin':{'x':%l,'y':%l},'shift':{'x':%l,'y':%l},'chunks':[",
                    task->cells.x, task->cells.y, from.x - task->cells.x, from.y - task->cells.y);
  is_listed = list_chunks (&listing, old->cells, error);
  keep_json_append (listing.out, "],'records':[");
  is_listed = is_listed && list_records (&listing, error);
  keep_json_append (listing.out, "]");
  leave (task->room, old, listing.window, listing.out);
  keep_task_enqueue (keep_task_new (task->host, task->room,
                                    (KeepTask){ .run = fetch_ahead, .cells = task->cells }));
  return is_listed;
}

static void
finish_moving (KeepTask *task)
{
  for (int i = 0; task->error != NULL && i < N_CHUNKS; i++)
    keep_room_index_set_chunk_flags (&task->room->index, get_chunk (task->cells, i),
                                     KEEP_CHUNK_INITIALISING, 0);
}

/**
 * keep_hosted_room_move_window:
 * @window: any name, such as its player's id
 * @x: the player's cell in the world
 * @y: likewise
 * @cells: (out) (optional): the window's cells. Later calls are local to their corner.
 * @reply: (scope async): as for `window.move`
 *
 * Opens a window, or moves it so that this cell is in its middle chunk. Put what has moved first.
 *
 * Returns: whether a window can lie there
 */
gboolean
keep_hosted_room_move_window (KeepHostedRoom *self,
                              const char *window,
                              gint64 x,
                              gint64 y,
                              KeepRect *cells,
                              KeepReplyFunc reply,
                              gpointer user_data,
                              GError **error)
{
  g_autoptr (GError) fault = NULL;
  KeepRect around;

  if (!keep_rect_check ((KeepRect){ x, y, 1, 1 }, &fault))
    return keep_hosted_room_refuse (self, fault, error);
  around = (KeepRect){ (keep_floor_div (x, KEEP_CHUNK_SIZE) - 1) * KEEP_CHUNK_SIZE,
                       (keep_floor_div (y, KEEP_CHUNK_SIZE) - 1) * KEEP_CHUNK_SIZE, SIDE, SIDE };
  if (!keep_rect_check (around, &fault))
    return keep_hosted_room_refuse (self, fault, error);
  if (cells != NULL)
    *cells = around;
  keep_hosted_room_encode (self);
  for (int i = 0; i < N_CHUNKS; i++)
    keep_room_index_set_chunk_flags (&self->index, get_chunk (around, i), 0,
                                     KEEP_CHUNK_INITIALISING);
  keep_task_call (self, reply, user_data,
                  (KeepTask){ visit, move, finish_moving, .role = KEEP_TASK_FRAME, .cells = around,
                              .window = g_strdup (window) });
  return TRUE;
}

static gboolean
close_window (KeepTask *task, GError **error)
{
  const KeepRoomWindow *old = swap_window (task, NULL);

  leave (task->room, old, NULL, g_string_append_c (keep_task_get_result (task), '{'));
  return TRUE;
}

/**
 * keep_hosted_room_close_window:
 * @reply: (nullable) (scope async): as for `window.close`
 */
void
keep_hosted_room_close_window (KeepHostedRoom *self,
                               const char *window,
                               KeepReplyFunc reply,
                               gpointer user_data)
{
  keep_hosted_room_encode (self);
  keep_task_call (self, reply, user_data,
                  (KeepTask){ .run = close_window, .window = g_strdup (window) });
}
