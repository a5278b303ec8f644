/* What a room remembers of the maps that were brought back, so that no change is made twice. It
 * lies in the room, and so is saved and undone with the changes.
 *
 * A note is packed like a baseline: JSON, a NUL, and the cells that differed from the export. The
 * JSON has:
 *
 * - header, layers: the settings that the map had
 * - tilesets: those that differed from the export, by name
 * - changed: by its place in the baseline, the text of a record that differed; empty if deleted
 * - added: by kind and id, the records of new objects
 * - deleted: what the room had of the records that maps deleted */

#include "config.h"

#include <zstd.h>

#include "base/keep-error-private.h"
#include "edit/keep-transaction-private.h"
#include "formats/tiled/keep-baseline-chunks-private.h"
#include "formats/tiled/keep-return-notes-private.h"
#include "formats/tiled/keep-tiled-baseline-private.h"
#include "formats/tiled/keep-tiled-json-private.h"
#include "formats/tiled/keep-tiled-tree-private.h"
#include "model/keep-record-private.h"
#include "model/keep-room-private.h"

#define MOST_NOTES 16

static char *
dup_export_key (const KeepTiledMap *map)
{
  return g_strdup_printf ("%016" G_GINT64_MODIFIER "x", keep_tiled_map_hash_baseline (map));
}

/* Takes the @cells of the layers that @json has out of their batch. */
KeepMapNote *
keep_map_note_new (JsonObject *json, KeepEditBatch *cells)
{
  g_autoptr (GArray) keys = keep_edit_batch_list_keys (cells);
  GString *out = g_string_new (NULL);
  guint index = 0;

  KEEP_TILED_FOREACH (entry, json, "layers")
    {
      KeepLayer layer = keep_layer_from_id (keep_tiled_get_text (entry, "id", ""));

      for (guint i = 0; i < keys->len; i++)
        if (g_array_index (keys, KeepChunkKey, i).layer == layer)
          {
            g_autoptr (KeepChunk) chunk =
                keep_edit_batch_take_chunk (cells, g_array_index (keys, KeepChunkKey, i), NULL);

            keep_baseline_append_chunk (out, chunk, index, KEEP_RECT_EVERYWHERE);
          }
      index++;
    }
  return g_memdup2 (&(KeepMapNote){ json_object_ref (json), g_string_free_to_bytes (out) },
                    sizeof (KeepMapNote));
}

void
keep_map_note_free (KeepMapNote *self)
{
  g_clear_pointer (&self->json, json_object_unref);
  g_clear_pointer (&self->cells, g_bytes_unref);
  g_free (self->file);
  g_free (self);
}

static KeepMapNote *
unpack_note (KeepJson listed, guint index)
{
  g_autoptr (JsonObject) members = keep_tiled_from_json (listed);
  g_autoptr (GBytes) text = NULL;
  KeepMapNote *self = g_new (KeepMapNote, 1);
  KeepJson json;

  *self = (KeepMapNote){ .file = g_strdup (keep_tiled_get_text (members, "file", "")),
                         .is_outdated = keep_tiled_is_on (members, "outdated"),
                         .index = index };
  if (keep_baseline_unpack (keep_tiled_get_text (members, "note", ""), &text, &self->cells) &&
      keep_json_parse (g_bytes_get_data (text, NULL), (gssize) g_bytes_get_size (text), &json,
                       NULL))
    self->json = keep_tiled_from_json (json);
  return self;
}

/* Whether the room's "tiled" is a value that cannot take members. */
gboolean
keep_header_has_games_tiled (KeepJson header)
{
  KeepJson tiled = keep_json_member (header, "tiled");

  return tiled.text != NULL && keep_json_get_kind (tiled) != KEEP_JSON_OBJECT;
}

/* The pointer of the room's list of notes. */
const char *
keep_header_locate_notes (KeepJson header)
{
  return keep_header_has_games_tiled (header) ||
                 keep_json_member (header, KEEP_TILED_SPARE_NOTES).text != NULL
             ? "/" KEEP_TILED_SPARE_NOTES
             : "/tiled/" KEEP_TILED_NOTES;
}

/* Those of the export of @map in the @header of its room, the newest first. */
GPtrArray *
keep_map_notes_read (KeepJson header, const KeepTiledMap *map)
{
  GPtrArray *notes = g_ptr_array_new_with_free_func ((GDestroyNotify) keep_map_note_free);
  g_autofree char *export = dup_export_key (map);

  for (KeepJsonIter iter =
           keep_json_iter (keep_json_lookup (header, keep_header_locate_notes (header)));
       keep_json_iter_next (&iter);)
    if (keep_json_is_string (keep_json_member (iter.value, "export"), export))
      g_ptr_array_add (notes, unpack_note (iter.value, iter.index));
  return notes;
}

static char *
pack_note (const KeepReturn *self)
{
  g_autoptr (KeepMapNote) note = keep_map_note_new (self->note, self->painted);
  g_autoptr (GString) plain = g_string_new (NULL);
  g_autofree guchar *packed = NULL;
  gsize room;

  keep_tiled_print_open (plain, note->json);
  g_string_append_len (plain, "}", 2);
  g_string_append_len (plain, g_bytes_get_data (note->cells, NULL),
                       (gssize) g_bytes_get_size (note->cells));
  room = ZSTD_compressBound (plain->len);
  packed = g_malloc (room);
  return g_base64_encode (packed, ZSTD_compress (packed, room, plain->str, plain->len, 1));
}

/* Of a note that is too old, only its export is kept, so that a map of that is never taken for a
 * first one. The successor of an outdated one stands for that. */
static void
append_older (GString *list, KeepJson listed, gboolean is_corrected, gboolean is_too_old)
{
  g_autoptr (JsonObject) members = keep_tiled_from_json (listed);
  g_autofree char *text = NULL;

  if (members == NULL)
    return;
  if (is_corrected)
    json_object_set_boolean_member (members, "outdated", TRUE);
  if (is_too_old && keep_tiled_is_on (members, "outdated"))
    return;
  if (is_too_old)
    keep_tiled_remove (members, "file note");
  text = keep_tiled_dup_json (members);
  keep_json_append (list, ",%j", keep_json_wrap (text));
}

/* The new note takes the place of @previous, which may be NULL. If the map @corrects_it, that stays
 * to know an old copy by. */
gboolean
keep_return_write_note (KeepReturn *self,
                        const KeepMapNote *previous,
                        gboolean corrects_it,
                        KeepTransaction *room,
                        GError **error)
{
  KeepJson header = room->room->snapshot->header;
  const char *pointer = keep_header_locate_notes (header);
  g_autofree char *export = dup_export_key (self->map);
  g_autofree char *file = g_filename_display_basename (self->map->path);
  g_autofree char *note = pack_note (self);
  g_autoptr (GString) list = g_string_new (NULL);
  guint n_notes = 1;

  keep_json_append (list, "[{'export':%s,'file':%s,'note':%s}", export, file, note);
  for (KeepJsonIter iter = keep_json_iter (keep_json_lookup (header, pointer));
       keep_json_iter_next (&iter);)
    {
      gboolean is_previous = previous != NULL && previous->index == iter.index;

      if (is_previous && keep_json_is_string (keep_json_member (iter.value, "note"), note))
        return TRUE;
      if (!is_previous || corrects_it)
        append_older (list, iter.value, is_previous, n_notes++ >= MOST_NOTES);
    }
  return (keep_json_member (header, "tiled").text != NULL ||
          keep_transaction_set (room, "/tiled", "{}", error)) &&
         keep_transaction_set (room, pointer, g_string_append_c (list, ']')->str, error);
}

/* What a note says of the new record with that identity; NULL if nothing. */
static JsonObject *
get_added (JsonObject *note, const char *identity)
{
  return keep_tiled_get_object (keep_tiled_get_object (note, "added"), identity);
}

static JsonObject *
ensure_added (const KeepReturn *self, const char *identity)
{
  return keep_tiled_ensure_object (keep_tiled_ensure_object (self->note, "added"), identity);
}

/* Two copies of an export give their new objects the same numbers, and so their records the same
 * ids. The note says which were passed over, since it may outlast the other's. */
gboolean
keep_return_is_from_other_copy (const KeepReturn *self, const char *identity)
{
  JsonObject *own = get_added (keep_return_get_last (self), identity);
  gboolean is_other = keep_tiled_is_on (own, "isOther");

  for (guint i = 0; own == NULL && i < self->notes->len; i++)
    is_other |= get_added (((KeepMapNote *) self->notes->pdata[i])->json, identity) != NULL;
  if (is_other)
    json_object_set_boolean_member (ensure_added (self, identity), "isOther", TRUE);
  return is_other;
}

/* @text is NULL for a record that the room had already. */
void
keep_return_note_added (const KeepReturn *self,
                        const char *identity,
                        JsonObject *object,
                        KeepKind kind,
                        const char *text)
{
  JsonObject *added = ensure_added (self, identity);
  JsonObject *description = keep_tiled_ensure_object (added, "object");

  KEEP_TILED_FOREACH_MEMBER (name, object)
    if (text == NULL || (keep_is_one_of (name, "name type gid x y") &&
                         g_strcmp0 (keep_tiled_get_text (object, name, NULL), "") != 0))
      keep_tiled_copy_member (description, name, object, name);
  json_object_set_int_member (added, "kind", kind);
  if (text != NULL)
    json_object_set_string_member (added, "text", text);
}

/* Whether the last note has this very @object, for a record that the room had already. */
gboolean
keep_return_had_object (const KeepReturn *self, const char *identity, JsonObject *object)
{
  JsonObject *added = get_added (keep_return_get_last (self), identity);

  return added != NULL && !keep_tiled_has (added, "text") &&
         keep_tiled_equal_objects (keep_tiled_get_object (added, "object"), object);
}

/* @records are the baseline's, and @edited is that with the map's changes. */
void
keep_return_note_changed (const KeepReturn *self, GPtrArray *records, KeepSnapshot *edited)
{
  for (guint i = 0; i < records->len; i++)
    {
      g_autoptr (KeepRecord) record =
          keep_snapshot_dup_record (edited, keep_record_get_handle (records->pdata[i]), NULL);
      KeepJson json = record != NULL ? keep_record_get_json (record) : keep_json_wrap ("");
      g_autofree char *index = NULL;
      g_autofree char *text = NULL;

      if (record != NULL && keep_json_same_text (json, keep_record_get_json (records->pdata[i])))
        continue;
      index = g_strdup_printf ("%u", i);
      text = g_strndup (json.text, json.length);
      json_object_set_string_member (keep_tiled_ensure_object (self->note, "changed"), index, text);
    }
}

static gboolean
recall_records (const KeepReturn *self, KeepTransaction *edits)
{
  JsonObject *changed = keep_tiled_get_object (self->last_note->json, "changed");
  JsonObject *added = keep_tiled_get_object (self->last_note->json, "added");
  g_autoptr (GPtrArray) records = keep_baseline_list_records (&self->baseline);

  KEEP_TILED_FOREACH_MEMBER (index, changed)
    {
      const char *text = keep_tiled_get_text (changed, index, "");
      guint64 i = g_ascii_strtoull (index, NULL, 10);

      if (i >= records->len)
        return FALSE;
      if (*text == '\0')
        keep_transaction_put_record (edits, keep_record_get_handle (records->pdata[i]),
                                     records->pdata[i], NULL);
      else if (!keep_transaction_set_field (edits, keep_record_get_handle (records->pdata[i]), "",
                                            text, NULL))
        return FALSE;
    }
  KEEP_TILED_FOREACH_MEMBER (identity, added)
    {
      const char *text =
          keep_tiled_get_text (get_added (self->last_note->json, identity), "text", NULL);
      guint64 kind = keep_tiled_get_int (get_added (self->last_note->json, identity), "kind");

      if (text != NULL && (kind >= edits->room->snapshot->n_kinds ||
                           keep_transaction_add_record (edits, (KeepKind) kind, text, NULL) == 0))
        return FALSE;
    }
  return TRUE;
}

/* As keep_baseline_read_chunks(). */
gboolean
keep_return_read_last_cells (const KeepReturn *self, KeepSnapshot *erased, KeepEditBatch *batch)
{
  return keep_baseline_read_chunks (
      self->last_note->cells, keep_tiled_get_list (self->baseline.facts, "layers"), erased, batch);
}

/* The baseline with the cells and records that the map had when it was last brought back. */
KeepSnapshot *
keep_return_dup_last (const KeepReturn *self, GError **error)
{
  g_autoptr (KeepTransaction) edits = keep_transaction_new (self->baseline.room, "", NULL);
  g_autoptr (KeepEditBatch) batch = keep_edit_batch_new ();

  if (edits != NULL && keep_return_read_last_cells (self, edits->room->snapshot, batch) &&
      keep_transaction_put_batch (edits, batch, NULL) && recall_records (self, edits))
    return keep_snapshot_ref (edits->room->snapshot);
  keep_set_error (error, KEEP_ERROR_SYNTAX,
                  _ ("The room’s “%s” is damaged. Remove it, and try again"),
                  "/tiled/" KEEP_TILED_NOTES);
  return NULL;
}
