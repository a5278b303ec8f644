/* What a room remembers of the maps that were brought back, so that the next time only what has
 * changed in them since is made. It lies in the room, and so is saved and undone with the changes.
 *
 * A note is packed like a baseline: JSON, a NUL, and the cells that differed from the export.
 *
 *   header, layers  the settings that the map had
 *   tilesets        those that differed from the export, by name
 *   changed         by its place in the baseline, the text of a record that differed; empty if it
 * was deleted added           by kind and id, the records of new objects */

#include "config.h"

#include <xxhash.h>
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

#define MOST_NOTES 8

static char *
dup_export_key (const KeepReturn *self)
{
  return g_strdup_printf ("%016" G_GINT64_MODIFIER "x", self->baseline.digest);
}

/* Copies of one export are told apart by their paths. */
static char *
dup_file_key (const KeepReturn *self)
{
  return g_strdup_printf ("%016" G_GINT64_MODIFIER "x",
                          (guint64) XXH64 (self->map->path, strlen (self->map->path), 0));
}

/* NULL if it is damaged. */
static JsonObject *
unpack_note (JsonObject *listed, GBytes **cells)
{
  g_autoptr (GBytes) text = NULL;
  KeepJson json;

  return keep_baseline_unpack (keep_tiled_get_text (listed, "note", ""), &text, cells) &&
                 keep_json_parse (g_bytes_get_data (text, NULL), (gssize) g_bytes_get_size (text),
                                  &json, NULL)
             ? keep_tiled_from_json (json)
             : NULL;
}

/* Finds the notes of the map's export in the @header of its room, and starts a new one. */
void
keep_return_read_notes (KeepReturn *self, KeepJson header)
{
  g_autoptr (JsonObject) tiled = keep_tiled_from_json (keep_json_member (header, "tiled"));
  g_autofree char *export = dup_export_key (self);
  g_autofree char *file = dup_file_key (self);

  self->note = json_object_new ();
  self->painted = keep_edit_batch_new ();
  self->other_notes = g_ptr_array_new_with_free_func ((GDestroyNotify) json_object_unref);
  KEEP_TILED_FOREACH (listed, tiled, KEEP_TILED_NOTES)
    {
      g_autoptr (GBytes) cells = NULL;
      JsonObject *note =
          keep_tiled_is_text (listed, "export", export) ? unpack_note (listed, &cells) : NULL;

      if (note != NULL && self->last_note == NULL && keep_tiled_is_text (listed, "file", file))
        {
          self->last_note = note;
          self->last_cells = g_steal_pointer (&cells);
        }
      else if (note != NULL)
        g_ptr_array_add (self->other_notes, note);
    }
}

static void
append_cells (const KeepReturn *self, GString *out)
{
  g_autoptr (GArray) keys = keep_edit_batch_list_keys (self->painted);
  guint index = 0;

  KEEP_TILED_FOREACH (entry, self->note, "layers")
    {
      KeepLayer layer = keep_layer_from_id (keep_tiled_get_text (entry, "id", ""));

      for (guint i = 0; i < keys->len; i++)
        if (g_array_index (keys, KeepChunkKey, i).layer == layer)
          {
            g_autoptr (KeepChunk) chunk = keep_edit_batch_take_chunk (
                self->painted, g_array_index (keys, KeepChunkKey, i), NULL);

            keep_baseline_append_chunk (out, chunk, index, KEEP_RECT_EVERYWHERE);
          }
      index++;
    }
}

static char *
pack_note (const KeepReturn *self)
{
  g_autoptr (GString) plain = g_string_new (NULL);
  g_autofree guchar *packed = NULL;
  gsize room;

  keep_tiled_print_open (plain, self->note);
  append_cells (self, g_string_append_len (plain, "}", 2));
  room = ZSTD_compressBound (plain->len);
  packed = g_malloc (room);
  return g_base64_encode (packed, ZSTD_compress (packed, room, plain->str, plain->len, 1));
}

/* The note takes the place of the map's last one, or else of the oldest. A `tiled` that is the
 * game's own gets none. */
gboolean
keep_return_write_note (KeepReturn *self, KeepTransaction *room, GError **error)
{
  KeepJson tiled = keep_json_member (room->room->snapshot->header, "tiled");
  g_autofree char *export = dup_export_key (self);
  g_autofree char *file = dup_file_key (self);
  g_autofree char *note = pack_note (self);
  g_autoptr (GString) list = g_string_new (NULL);
  guint n_notes = 1;

  if (tiled.text != NULL && keep_json_get_kind (tiled) != KEEP_JSON_OBJECT)
    return TRUE;
  keep_json_append (list, "[{'export':%s,'file':%s,'note':%s}", export, file, note);
  for (KeepJsonIter iter = keep_json_iter (keep_json_member (tiled, KEEP_TILED_NOTES));
       keep_json_iter_next (&iter);)
    {
      gboolean is_last_note =
          keep_json_is_string (keep_json_member (iter.value, "export"), export) &&
          keep_json_is_string (keep_json_member (iter.value, "file"), file);

      if (is_last_note && keep_json_is_string (keep_json_member (iter.value, "note"), note))
        return TRUE;
      if (!is_last_note && n_notes++ < MOST_NOTES)
        keep_json_append (list, ",%j", iter.value);
    }
  return (tiled.text != NULL || keep_transaction_set (room, "/tiled", "{}", error)) &&
         keep_transaction_set (room, "/tiled/" KEEP_TILED_NOTES, g_string_append_c (list, ']')->str,
                               error);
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

/* Two copies of an export give their new objects the same numbers. Only a name and a class tell one
 * of another copy's from this one. */
gboolean
keep_return_is_from_other_copy (const KeepReturn *self, JsonObject *object, const char *identity)
{
  JsonObject *own = get_added (self->last_note, identity);
  gboolean is_other = keep_tiled_is_on (own, "isOther");

  for (guint i = 0; own == NULL && i < self->other_notes->len; i++)
    {
      JsonObject *other = get_added (self->other_notes->pdata[i], identity);

      is_other |= keep_tiled_has (other, "name") &&
                  (!keep_tiled_is_text (other, "name", keep_tiled_get_text (object, "name", "")) ||
                   !keep_tiled_is_text (other, "type", keep_tiled_get_text (object, "type", "")));
    }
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

  json_object_set_string_member (added, "name", keep_tiled_get_text (object, "name", ""));
  json_object_set_string_member (added, "type", keep_tiled_get_text (object, "type", ""));
  json_object_set_int_member (added, "kind", kind);
  if (text != NULL)
    json_object_set_string_member (added, "text", text);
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
  JsonObject *changed = keep_tiled_get_object (self->last_note, "changed");
  JsonObject *added = keep_tiled_get_object (self->last_note, "added");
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
      const char *text = keep_tiled_get_text (get_added (self->last_note, identity), "text", NULL);
      guint64 kind = keep_tiled_get_int (get_added (self->last_note, identity), "kind");

      if (text != NULL && (kind >= edits->room->snapshot->n_kinds ||
                           keep_transaction_add_record (edits, (KeepKind) kind, text, NULL) == 0))
        return FALSE;
    }
  return TRUE;
}

/* The baseline with the cells and records that the map had when it was last brought back. */
KeepSnapshot *
keep_return_dup_last (const KeepReturn *self, GError **error)
{
  g_autoptr (KeepTransaction) edits = keep_transaction_new (self->baseline.room, "", NULL);
  g_autoptr (KeepEditBatch) batch = keep_edit_batch_new ();

  if (edits != NULL &&
      keep_baseline_read_chunks (self->last_cells,
                                 keep_tiled_get_list (self->baseline.facts, "layers"),
                                 edits->room->snapshot, batch) &&
      keep_transaction_put_batch (edits, batch, NULL) && recall_records (self, edits))
    return keep_snapshot_ref (edits->room->snapshot);
  keep_set_error (error, KEEP_ERROR_SYNTAX,
                  _ ("The room’s “%s” is damaged. Remove it, and try again"),
                  "/tiled/" KEEP_TILED_NOTES);
  return NULL;
}
