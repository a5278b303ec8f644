/* The game's calls on tiles and chunks. */

#include "config.h"

#include "base/keep-error-private.h"
#include "host/keep-host-private.h"
#include "model/keep-base-private.h"
#include "model/keep-record-private.h"
#include "profile/keep-profile-private.h"

static gboolean
set_tiles (KeepErrand *errand, KeepTransaction *transaction, GError **error)
{
  const KeepEdit *edits = errand->count == 1 ? &errand->one_edit : errand->data;
  g_autoptr (KeepEditBatch) batch = keep_edit_batch_new ();
  KeepRoomWindow *window;
  gboolean adds_edits = FALSE;

  if (!keep_errand_find_window (errand, &window, error))
    return FALSE;
  for (guint i = 0; i < errand->count; i++)
    {
      KeepEdit edit = edits[i];
      KeepRect cell = { edit.x + (window != NULL ? window->cells.x : 0),
                        edit.y + (window != NULL ? window->cells.y : 0), 1, 1 };

      if (!keep_rect_check (cell, error))
        return FALSE;
      keep_edit_batch_add (batch, KEEP_MAIN_LAYER, (gint32) cell.x, (gint32) cell.y, edit.tile);
      adds_edits |= edit.tile != KEEP_TILE_NONE;
    }
  return keep_transaction_put_batch (transaction, batch, error);
}

/**
 * keep_hosted_room_set_tiles:
 * @window: (nullable): the window that the cells are local to
 * @edits: (array length=n_edits):
 * @reply: (nullable) (scope async):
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
  KeepErrand errand = { set_tiles, .count = n_edits, .free_data = g_free };

  for (guint i = 0; i < n_edits; i++)
    if (!keep_rect_check ((KeepRect){ edits[i].x, edits[i].y, 1, 1 }, error) ||
        (edits[i].tile != KEEP_TILE_NONE && !keep_tile_is_valid (edits[i].tile) &&
         !keep_fail (error, KEEP_ERROR_INVALID, _ ("A tile must fit in 32 bits"))))
      return FALSE;
  if (n_edits == 1)
    errand.one_edit = *edits;
  else
    errand.data = g_memdup2 (edits, n_edits * sizeof *edits);
  errand.window = g_strdup (window);
  keep_errand_call (self, reply, user_data, errand);
  return TRUE;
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
keep_append_edits (GString *out, KeepSnapshot *snapshot, KeepRect cells, GError **error)
{
  g_autoptr (GArray) edits = g_array_new (FALSE, FALSE, sizeof (KeepEdit));

  if (!keep_rect_is_empty (cells) &&
      !keep_snapshot_foreach_edit (snapshot, KEEP_MAIN_LAYER, cells, collect_edit, edits, error))
    return FALSE;
  g_array_sort (edits, compare_edits);
  g_string_append_c (out, '[');
  for (guint i = 0; i < edits->len; i++)
    {
      const KeepEdit *edit = &g_array_index (edits, KeepEdit, i);

      keep_json_append (out, "~[%l,%l,%l]", edit->x, edit->y, edit->tile);
    }
  g_string_append_c (out, ']');
  return TRUE;
}

static gboolean
list_edits (KeepErrand *errand, GError **error)
{
  return keep_append_edits (keep_errand_get_result (errand), errand->room->room->snapshot,
                            errand->cells, error);
}

/**
 * keep_hosted_room_list_edits:
 * @reply: (scope async): as for `terrain.edits`
 */
void
keep_hosted_room_list_edits (KeepHostedRoom *self,
                             KeepRect cells,
                             KeepReplyFunc reply,
                             gpointer user_data)
{
  keep_errand_call (self, reply, user_data, (KeepErrand){ .run = list_edits, .cells = cells });
}

/* Sets @record to NULL if the chunk has none. */
gboolean
keep_hosted_room_find_chunk (KeepHostedRoom *self,
                             KeepChunkKey key,
                             KeepRecord **record,
                             GError **error)
{
  g_autofree char *id = g_strdup_printf ("%d,%d", key.x, key.y);
  KeepHandle handle = keep_ledger_find (&self->ledger, KEEP_KIND_CHUNKS, id);

  *record = NULL;
  return keep_check_chunk (key, error) &&
         (handle == 0 ||
          keep_snapshot_look_up_record (self->room->snapshot, handle, record, error));
}

/* Sets or, without @json, removes a value in a chunk's record, which is made if need be. */
static gboolean
set_in_chunk (KeepHostedRoom *self,
              KeepTransaction *transaction,
              KeepChunkKey key,
              const char *pointer,
              const char *json,
              GError **error)
{
  g_autofree char *blank = keep_json_format ("{'x':%d,'y':%d}", key.x, key.y);
  g_autoptr (KeepRecord) before = NULL;
  KeepJson old;
  char *text;

  if (!keep_hosted_room_find_chunk (self, key, &before, error))
    return FALSE;
  old = before != NULL ? keep_record_get_json (before) : keep_json_wrap (blank);
  if (json == NULL && keep_json_lookup (old, pointer).text == NULL)
    return TRUE;
  if (before == NULL && !keep_transaction_ensure_list (transaction, "chunks", error))
    return FALSE;
  text = json != NULL ? keep_json_set_with_parents (old, pointer, json, error)
                      : keep_json_remove (old, pointer, error);
  if (before == NULL && text != NULL)
    keep_profile_stamp_versions (self->host->profile, KEEP_KIND_CHUNKS, &text);
  return keep_transaction_put_text (transaction,
                                    before != NULL
                                        ? keep_record_get_handle (before)
                                        : keep_hosted_room_make_handle (self, KEEP_KIND_CHUNKS),
                                    before, text, error);
}

static gboolean
set_component (KeepErrand *errand, KeepTransaction *transaction, GError **error)
{
  KeepProfile *profile = errand->host->profile;
  g_autofree char *pointer = keep_json_pointer_append ("/components", errand->name);
  g_autofree char *wrapped = NULL;
  KeepJson value = KEEP_JSON_NONE;

  if (errand->text != NULL &&
      (!keep_admit_value (profile, KEEP_KIND_CHUNKS, pointer, errand->text, error) ||
       !keep_json_parse (errand->text, -1, &value, error)))
    return FALSE;
  if (keep_profile_is_runtime (profile, errand->name))
    return TRUE;
  /* As a member of a record, it gets its version. */
  wrapped = keep_json_format ("{%s:%j}", errand->name, value);
  keep_profile_stamp_versions (profile, KEEP_KIND_CHUNKS, &wrapped);
  g_free (errand->text);
  errand->text =
      value.text != NULL
          ? keep_json_dup_strict (keep_json_member (keep_json_wrap (wrapped), errand->name))
          : NULL;
  return set_in_chunk (errand->room, transaction, errand->key, pointer, errand->text, error);
}

/**
 * keep_hosted_room_set_component:
 * @x: the chunk
 * @y: likewise
 * @json: (nullable): %NULL to remove the component
 * @reply: (nullable) (scope async):
 */
void
keep_hosted_room_set_component (KeepHostedRoom *self,
                                gint32 x,
                                gint32 y,
                                const char *component,
                                const char *json,
                                KeepReplyFunc reply,
                                gpointer user_data)
{
  keep_errand_call (self, reply, user_data,
                    (KeepErrand){ set_component, .key = { x, y }, .name = g_strdup (component),
                                  .text = g_strdup (json) });
}

static gboolean
freezes_chunks (KeepHostedRoom *self)
{
  KeepSnapshot *snapshot = self->room->snapshot;
  KeepJson setting = keep_json_lookup (snapshot->header, "/config/saveNewChunks");

  if (setting.text != NULL ? !keep_json_is_true (setting) : !self->host->settings.saves_new_chunks)
    return FALSE;
  if (keep_base_get_status (snapshot->base) == KEEP_BASE_EXACT)
    return TRUE;
  if (!self->has_told_base)
    keep_hosted_room_say (
        self, g_strdup_printf (_ ("No chunk is frozen, since the base is not exact. %s"),
                               keep_base_get_reason (snapshot->base)));
  self->has_told_base = TRUE;
  return FALSE;
}

static KeepGrid
get_grid (KeepChunkKey key)
{
  return (KeepGrid){ key.x * KEEP_CHUNK_SIZE, key.y * KEEP_CHUNK_SIZE, 1, KEEP_CHUNK_SIZE,
                     KEEP_CHUNK_SIZE };
}

/* Freezes the chunk's base, if the room does that. A generator that fails leaves it for next time.
 */
gboolean
keep_hosted_room_visit (KeepHostedRoom *self,
                        KeepTransaction *transaction,
                        KeepChunkKey key,
                        GError **error)
{
  g_autoptr (KeepRecord) record = NULL;
  g_autoptr (GString) runs = g_string_new ("[");
  KeepTile tiles[KEEP_CHUNK_CELLS];
  KeepGrid grid;

  if (!freezes_chunks (self))
    return TRUE;
  if (!keep_hosted_room_find_chunk (self, key, &record, error))
    return FALSE;
  if (record != NULL && keep_json_member (keep_record_get_json (record), "base").text != NULL)
    return TRUE;
  grid = get_grid (key);
  if (!keep_snapshot_read_base (self->room->snapshot, &grid, tiles, error))
    return FALSE;
  for (int start = 0, end = 1; end <= KEEP_CHUNK_CELLS; end++)
    if (end == KEEP_CHUNK_CELLS || tiles[end] != tiles[start])
      {
        keep_json_append (runs, "~%d,%l", end - start, tiles[start]);
        start = end;
      }
  return tiles[0] == KEEP_TILE_NONE ||
         set_in_chunk (self, transaction, key, "/base", g_string_append_c (runs, ']')->str, error);
}

/* A chunk as the game gets it. Where the base is unknown to us, a tile without an edit is null. */
gboolean
keep_hosted_room_append_chunk (KeepHostedRoom *self, GString *out, KeepChunkKey key, GError **error)
{
  g_autoptr (KeepRecord) record = NULL;
  KeepSnapshot *snapshot = self->room->snapshot;
  KeepTile tiles[KEEP_CHUNK_CELLS];
  KeepGrid grid;

  if (!keep_hosted_room_find_chunk (self, key, &record, error))
    return FALSE;
  grid = get_grid (key);
  /* A preview is not the game's terrain. */
  if (!(keep_base_get_status (snapshot->base) == KEEP_BASE_EXACT ||
                (record != NULL &&
                 keep_json_member (keep_record_get_json (record), "base").text != NULL)
            ? keep_snapshot_read_tiles
            : keep_snapshot_read_edits) (snapshot, &grid, tiles, error))
    return FALSE;
  keep_json_append (out, "{'x':%d,'y':%d,'components':%j,'tiles':[", key.x, key.y,
                    record != NULL ? keep_json_member (keep_record_get_json (record), "components")
                                   : KEEP_JSON_NONE);
  for (int i = 0; i < KEEP_CHUNK_CELLS; i++)
    keep_json_append (out, tiles[i] != KEEP_TILE_NONE ? "~%l" : "~null", tiles[i]);
  g_string_append_c (out, ']');
  if (!keep_append_chunk_flags (out, self, key, error))
    return FALSE;
  g_string_append_c (out, '}');
  keep_hosted_room_decode (self, record);
  return TRUE;
}

static gboolean
visit (KeepErrand *errand, KeepTransaction *transaction, GError **error)
{
  return keep_hosted_room_visit (errand->room, transaction, errand->key, error);
}

static gboolean
load_chunk (KeepErrand *errand, GError **error)
{
  return keep_hosted_room_append_chunk (errand->room, keep_errand_get_result (errand), errand->key,
                                        error);
}

/**
 * keep_hosted_room_load_chunk:
 * @x: the chunk
 * @y: likewise
 * @reply: (scope async): as for `chunks.load`
 */
void
keep_hosted_room_load_chunk (
    KeepHostedRoom *self, gint32 x, gint32 y, KeepReplyFunc reply, gpointer user_data)
{
  keep_errand_call (self, reply, user_data, (KeepErrand){ visit, load_chunk, .key = { x, y } });
}
