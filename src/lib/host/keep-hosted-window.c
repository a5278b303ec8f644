/* The game's calls that move and close a window, and what they answer. */

#include "config.h"

#include "base/keep-error-private.h"
#include "host/keep-chunk-json-private.h"
#include "host/keep-chunk-records-private.h"
#include "host/keep-hosted-room-private.h"
#include "host/keep-result-json-private.h"
#include "model/keep-part.h"
#include "model/keep-record-private.h"
#include "json/keep-json-private.h"

#define SIDE_IN_CHUNKS 3
#define SIDE ((gint64) SIDE_IN_CHUNKS * KEEP_CHUNK_SIZE)
#define N_CHUNKS (SIDE_IN_CHUNKS * SIDE_IN_CHUNKS)
#define LISTED_KINDS (KEEP_ALL_KINDS & ~KEEP_KIND_BIT (KEEP_KIND_CHUNKS))

typedef struct
{
  char *name;
  KeepRect cells; /* that it moves to; empty when it closes */
} WindowCall;

/* The answer to a move, while it is written. */
typedef struct
{
  KeepHostedRoom *room;
  KeepRoomWindow *window;
  GString *out;
} Listing;

static void
clear_window_call (gpointer args)
{
  g_free (((WindowCall *) args)->name);
}

static KeepChunkKey
get_chunk (KeepRect cells, int index)
{
  KeepChunkKey corner = keep_chunk_key_at (cells.x, cells.y);

  return (KeepChunkKey){ corner.x + index % SIDE_IN_CHUNKS, corner.y + index / SIDE_IN_CHUNKS };
}

/* @parent is what the part's position is relative to: a resident's area, or else all zeroes. */
static gboolean
list_part (const Listing *listing,
           KeepHandle handle,
           const KeepPart *part,
           const KeepPart *parent,
           GError **error)
{
  KeepRect cells = listing->window->cells;
  g_autofree char *moved =
      keep_part_dup_moved (part, listing->room->content->room->snapshot->profile,
                           parent->x - (double) cells.x, parent->y - (double) cells.y, error);
  g_autofree char *bare = moved != NULL && part->kind == KEEP_KIND_AREAS
                              ? keep_json_remove (keep_json_wrap (moved), "/entities", NULL)
                              : NULL;

  if (moved == NULL)
    return FALSE;
  keep_append_record (listing->out, listing->room->content, handle,
                      keep_json_wrap (bare != NULL ? bare : moved));
  if (parent->json.text != NULL)
    keep_json_append (g_string_truncate (listing->out, listing->out->len - 1), ",'area':%j}",
                      keep_json_member (parent->json, "id"));
  keep_windows_add_held (listing->room->windows, listing->window, handle);
  return TRUE;
}

static void
collect_part (const KeepPart *part, gpointer parts)
{
  if (!part->is_child)
    g_array_append_val (parts, *part);
}

/* A resident that has a handle already keeps it. @known is from keep_residents_group_by_text(). */
static KeepHandle
ensure_resident (KeepHostedRoom *room, GHashTable *known, KeepHandle area, KeepJson json)
{
  g_autofree char *text = g_strndup (json.text, json.length);
  GQueue *alike = g_hash_table_lookup (known, text);
  const KeepResident *resident = alike != NULL ? g_queue_pop_head (alike) : NULL;

  if (resident == NULL)
    resident = keep_residents_register (
        room->residents, keep_room_content_make_handle (room->content, KEEP_KIND_ENTITIES), area,
        json);
  return resident->handle;
}

/* A record's first part is the record itself, and any further ones are an area's residents. */
static gboolean
list_record (const Listing *listing, const KeepRecord *record, GError **error)
{
  KeepHostedRoom *room = listing->room;
  KeepHandle handle = keep_record_get_handle (record);
  g_autoptr (GArray) parts = g_array_new (FALSE, FALSE, sizeof (KeepPart));
  g_autoptr (GHashTable) known = keep_record_get_kind (record) == KEEP_KIND_AREAS
                                     ? keep_residents_group_by_text (room->residents, handle)
                                     : NULL;

  keep_record_foreach_part (record, room->content->room->snapshot->profile, collect_part, parts);
  for (guint i = 0; i < parts->len; i++)
    {
      const KeepPart *part = &g_array_index (parts, KeepPart, i);
      const KeepPart *parent = i > 0 ? &g_array_index (parts, KeepPart, 0) : &(KeepPart){ 0 };
      KeepHandle listed = handle;

      if (!keep_rect_overlaps (keep_part_get_cells (part), listing->window->cells))
        continue;
      if (i > 0)
        listed = ensure_resident (room, known, handle, part->json);
      if (!list_part (listing, listed, part, parent, error))
        return FALSE;
    }
  return TRUE;
}

static gboolean
list_records (const Listing *listing, GError **error)
{
  KeepRoomContent *content = listing->room->content;
  g_autoptr (GArray) placed = keep_snapshot_find_records (content->room->snapshot, LISTED_KINDS,
                                                          listing->window->cells, error);
  g_autoptr (GHashTable) nodes =
      keep_snapshot_dup_map_nodes (content->room->snapshot, content->context->profile);
  GHashTableIter iter;
  gpointer transient;

  for (guint i = 0; placed != NULL && i < placed->len; i++)
    {
      const KeepRecord *record = g_array_index (placed, KeepPlaced, i).record;

      if ((keep_record_get_kind (record) != KEEP_KIND_RESOURCES ||
           keep_resource_is_on_map (content->room->snapshot, keep_record_get_json (record),
                                    nodes)) &&
          !list_record (listing, record, error))
        return FALSE;
    }
  for (g_hash_table_iter_init (&iter, content->transients);
       placed != NULL && g_hash_table_iter_next (&iter, NULL, &transient);)
    if (!list_record (listing, transient, error))
      return FALSE;
  return placed != NULL;
}

/* Lets go of what @old held and @next, which may be NULL, does not, and appends it as the members
 * "dropped" and "stored". Neither a transient nor a resident's handle outlasts the last window that
 * has it. */
static void
leave_window (KeepHostedRoom *self,
              const KeepRoomWindow *old,
              const KeepRoomWindow *next,
              GString *out)
{
  KeepRoomContent *content = self->content;
  g_autoptr (GString) stored = g_string_new ("[");
  GHashTableIter iter;
  gpointer item;

  keep_json_append (out, "~'dropped':[");
  for (g_hash_table_iter_init (&iter, old->held); g_hash_table_iter_next (&iter, &item, NULL);)
    {
      KeepHandle handle = *(KeepHandle *) item;
      const KeepRecord *transient = g_hash_table_lookup (content->transients, &handle);
      KeepRect cells = transient != NULL
                           ? keep_record_get_bounds (transient, content->room->snapshot->profile)
                           : (KeepRect){ 0 };
      g_autoptr (KeepRecord) record = NULL;

      if ((next != NULL && g_hash_table_contains (next->held, &handle)) ||
          (transient != NULL && keep_rect_is_empty (cells)))
        continue;
      keep_snapshot_look_up_record (content->room->snapshot, handle, &record, NULL);
      if (transient != NULL || record != NULL ||
          keep_residents_find (self->residents, handle) != NULL)
        keep_json_append (transient != NULL ? out : stored, "~%l",
                          keep_room_index_export (content->index, handle));
      if (transient != NULL && !keep_windows_overlap (self->windows, cells))
        keep_room_content_drop_transient (content, handle);
      if (!keep_windows_hold (self->windows, handle))
        keep_residents_release (self->residents, handle);
    }
  g_string_append_printf (out, "],\"stored\":%s]}", stored->str);
  for (int i = 0; i < N_CHUNKS && !keep_rect_is_empty (old->cells); i++)
    if (!keep_windows_overlap (self->windows, keep_chunk_key_get_cells (get_chunk (old->cells, i))))
      keep_chunk_states_set_flags (content->chunk_states, get_chunk (old->cells, i),
                                   KEEP_CHUNK_TICKING, 0);
}

/* Reads the ring of chunks around a window's cells, so that the next move finds them in the cache.
 */
static gboolean
fetch_ahead (KeepTask *task, GError **error)
{
  KeepRect ring = keep_rect_grow (*(KeepRect *) keep_task_get_args (task), KEEP_CHUNK_SIZE);
  KeepSnapshot *snapshot = task->room->content->room->snapshot;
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
list_chunks (const Listing *listing, KeepRect old_cells, GError **error)
{
  KeepRoomContent *content = listing->room->content;

  for (int i = 0; i < N_CHUNKS; i++)
    {
      KeepChunkKey key = get_chunk (listing->window->cells, i);
      KeepChunkFlags flags;

      if (keep_rect_overlaps (keep_chunk_key_get_cells (key), old_cells))
        continue;
      if (!keep_read_stored_chunk_flags (content, key, &flags, error))
        return FALSE;
      keep_chunk_states_set_flags (content->chunk_states, key,
                                   KEEP_CHUNK_ON_DISK | KEEP_CHUNK_NEWLY_GENERATED,
                                   flags | KEEP_CHUNK_TICKING);
      keep_json_append (listing->out, "~");
      if (!keep_append_chunk (listing->out, content, listing->room->codecs, key, error))
        return FALSE;
    }
  return TRUE;
}

static gboolean
freeze_bases (KeepTask *task, KeepTransaction *transaction, GError **error)
{
  const WindowCall *args = keep_task_get_args (task);

  for (int i = 0; i < N_CHUNKS; i++)
    if (!keep_chunk_record_freeze_base (task->room->content, transaction,
                                        get_chunk (args->cells, i), error))
      return FALSE;
  return TRUE;
}

/* The window moves even if a read fails, since the game's later calls count from its new corner. */
static gboolean
move_window (KeepTask *task, GError **error)
{
  static const KeepTaskType fetch_task = { .work = fetch_ahead, .args_size = sizeof (KeepRect) };
  const WindowCall *args = keep_task_get_args (task);
  KeepHostedRoom *self = task->room;
  const KeepRoomWindow *old;
  KeepRoomWindow *window = keep_windows_move (self->windows, args->name, args->cells, &old);
  Listing listing = { self, window, keep_task_get_result (task) };
  KeepRect from = keep_rect_is_empty (old->cells) ? args->cells : old->cells;
  gboolean is_listed;

  keep_json_append (listing.out, "{'origin':{'x':%l,'y':%l},'shift':{'x':%l,'y':%l},'chunks':[",
                    args->cells.x, args->cells.y, from.x - args->cells.x, from.y - args->cells.y);
  is_listed = list_chunks (&listing, old->cells, error);
  keep_json_append (listing.out, "],'records':[");
  if (is_listed)
    is_listed = list_records (&listing, error);
  keep_json_append (listing.out, "]");
  leave_window (self, old, window, listing.out);
  keep_task_queue_push (&self->queue, &fetch_task, &args->cells);
  return is_listed;
}

static void
set_initialising (KeepHostedRoom *self, KeepRect cells, gboolean is_initialising)
{
  for (int i = 0; i < N_CHUNKS; i++)
    keep_chunk_states_set_flags (self->content->chunk_states, get_chunk (cells, i),
                                 KEEP_CHUNK_INITIALISING,
                                 is_initialising ? KEEP_CHUNK_INITIALISING : 0);
}

static void
complete_move (KeepTask *task)
{
  if (task->error != NULL)
    set_initialising (task->room, ((WindowCall *) keep_task_get_args (task))->cells, FALSE);
}

static const KeepTaskType move_task = { .edit = freeze_bases,
                                        .cause = KEEP_GENERATOR_AUTHOR,
                                        .work = move_window,
                                        .complete = complete_move,
                                        .clear_args = clear_window_call,
                                        .args_size = sizeof (WindowCall),
                                        .role = KEEP_TASK_SETS_ORIGIN };

/**
 * keep_hosted_room_move_window:
 * @self: a hosted room
 * @window: any name, such as its player's id
 * @x: the column of the player's cell in the world
 * @y: the row of that cell
 * @cells: (out caller-allocates) (optional): the window's cells. Later calls are local to their
 * corner.
 * @reply: (scope async) (closure user_data) (nullable): as for `window.move`
 * @user_data: passed to @reply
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

  g_return_val_if_fail (keep_hosted_room_has_host (self), FALSE);
  g_return_val_if_fail (window != NULL, FALSE);

  if (!keep_rect_require_valid ((KeepRect){ x, y, 1, 1 }, &fault))
    return keep_hosted_room_refuse (self, fault, error);
  around = (KeepRect){ (keep_floor_div (x, KEEP_CHUNK_SIZE) - 1) * KEEP_CHUNK_SIZE,
                       (keep_floor_div (y, KEEP_CHUNK_SIZE) - 1) * KEEP_CHUNK_SIZE, SIDE, SIDE };
  if (!keep_rect_require_valid (around, &fault))
    return keep_hosted_room_refuse (self, fault, error);
  if (cells != NULL)
    *cells = around;
  keep_room_codecs_encode (self->codecs, TRUE);
  set_initialising (self, around, TRUE);
  keep_hosted_room_call (self, &move_task, &(WindowCall){ g_strdup (window), around },
                         (KeepReply){ reply, user_data });
  return TRUE;
}

static gboolean
close_window (KeepTask *task, GError **error)
{
  const WindowCall *args = keep_task_get_args (task);
  const KeepRoomWindow *old = keep_windows_close (task->room->windows, args->name);

  leave_window (task->room, old, NULL, g_string_append_c (keep_task_get_result (task), '{'));
  return TRUE;
}

/**
 * keep_hosted_room_close_window:
 * @self: a hosted room
 * @window: the name that it was opened with
 * @reply: (scope async) (closure user_data) (nullable): as for `window.close`
 * @user_data: passed to @reply
 *
 * Closes a window. The entities in it that are not saved, and lie in no other window, are dropped.
 */
void
keep_hosted_room_close_window (KeepHostedRoom *self,
                               const char *window,
                               KeepReplyFunc reply,
                               gpointer user_data)
{
  static const KeepTaskType close_task = { .work = close_window,
                                           .clear_args = clear_window_call,
                                           .args_size = sizeof (WindowCall) };

  g_return_if_fail (keep_hosted_room_has_host (self));
  g_return_if_fail (window != NULL);

  keep_room_codecs_encode (self->codecs, TRUE);
  keep_hosted_room_call (self, &close_task, &(WindowCall){ g_strdup (window) },
                         (KeepReply){ reply, user_data });
}
