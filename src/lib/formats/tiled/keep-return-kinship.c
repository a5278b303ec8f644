/* Which of the changes in a note a returning map has too. Only content can tell how two maps of one
 * export are related, since files are copied, moved and saved over each other. */

#include "config.h"

#include "edit/keep-transaction-private.h"
#include "formats/tiled/keep-return-kinship-private.h"
#include "formats/tiled/keep-return-notes-private.h"
#include "formats/tiled/keep-tiled-baseline-private.h"
#include "formats/tiled/keep-tiled-difference-private.h"
#include "formats/tiled/keep-tiled-json-private.h"
#include "formats/tiled/keep-tiled-layers-private.h"
#include "formats/tiled/keep-tiled-pair-layers-private.h"
#include "formats/tiled/keep-tiled-tree-private.h"
#include "model/keep-figure.h"
#include "model/keep-record-private.h"

static JsonObject *
dup_common (KeepKinship *self, JsonObject *exported, JsonObject *noted, JsonObject *found);

static void
compare_member (
    KeepKinship *self, JsonObject *common, const char *name, JsonNode *noted, JsonNode *found)
{
  if (keep_tiled_equal (keep_tiled_get (common, name), noted))
    return;
  if (keep_tiled_as_object (noted) != NULL && keep_tiled_as_object (found) != NULL)
    json_object_set_object_member (common, name,
                                   dup_common (self, keep_tiled_get_object (common, name),
                                               keep_tiled_as_object (noted),
                                               keep_tiled_as_object (found)));
  else if (!keep_tiled_equal (noted, found))
    self->n_lacking++;
  else
    {
      self->n_shared++;
      if (noted != NULL)
        keep_tiled_put (common, name, keep_tiled_copy_node (noted));
      else
        json_object_remove_member (common, name);
    }
}

/* @exported, which may be NULL, with the changes that both the others have. */
static JsonObject *
dup_common (KeepKinship *self, JsonObject *exported, JsonObject *noted, JsonObject *found)
{
  JsonObject *common = keep_tiled_copy (exported, "");

  KEEP_TILED_FOREACH_MEMBER (name, noted)
    compare_member (self, common, name, keep_tiled_get (noted, name), keep_tiled_get (found, name));
  KEEP_TILED_FOREACH_MEMBER (name, exported)
    if (!keep_tiled_has (noted, name))
      compare_member (self, common, name, NULL, keep_tiled_get (found, name));
  return common;
}

/* The same for the texts of a record. */
static char *
dup_common_text (KeepKinship *self, KeepJson exported, const char *noted, const char *found)
{
  KeepJson text = keep_json_wrap (found);
  g_autoptr (JsonObject) before = keep_tiled_from_json (exported);
  g_autoptr (JsonObject) then = keep_tiled_from_json (keep_json_wrap (noted));
  g_autoptr (JsonObject) now = keep_tiled_from_json (text);
  g_autoptr (JsonObject) common = dup_common (self, before, then, now);
  char *patched = keep_tiled_dup_patched (text, text, now, common, FALSE);

  return patched != NULL ? patched : g_strdup (found);
}

static gboolean
has_same (JsonObject *a, JsonObject *b, const char *name)
{
  return keep_tiled_equal (keep_tiled_get (a, name), keep_tiled_get (b, name));
}

static void
count_in_layer (KeepKinship *self, KeepLayer layer, gboolean is_shared)
{
  if (is_shared || !g_hash_table_contains (self->layers, GUINT_TO_POINTER (layer)))
    g_hash_table_insert (self->layers, GUINT_TO_POINTER (layer), GINT_TO_POINTER (is_shared));
}

/* @text is a record's, and may be NULL. */
static void
count_in_its_layer (KeepKinship *self, const char *text, gboolean is_shared)
{
  g_autofree char *id =
      keep_json_dup_string (keep_json_lookup (keep_json_wrap (text), KEEP_FIGURE_POINTER "/layer"));

  if (id != NULL)
    count_in_layer (self, keep_layer_from_id (id), is_shared);
}

/* The text of a record that was deleted is empty. */
static void
compare_changed (KeepKinship *self, const KeepReturn *coming, JsonObject *common)
{
  g_autoptr (GPtrArray) records = keep_baseline_list_records (&coming->baseline);
  JsonObject *noted = keep_tiled_get_object (self->note->json, "changed");

  KEEP_TILED_FOREACH_MEMBER (index, noted)
    {
      const char *then = keep_tiled_get_text (noted, index, "");
      const char *now =
          keep_tiled_get_text (keep_tiled_get_object (coming->note, "changed"), index, NULL);
      g_autofree char *text = NULL;

      if (now == NULL || (*then == '\0') != (*now == '\0'))
        {
          self->n_lacking++;
          continue;
        }
      if (*now == '\0')
        self->n_shared++;
      else
        text = dup_common_text (
            self, keep_record_get_json (records->pdata[g_ascii_strtoull (index, NULL, 10)]), then,
            now);
      json_object_set_string_member (common, index, text != NULL ? text : "");
    }
}

/* Two copies give their new objects the same numbers, so one is the same only with the same
 * description. */
static void
compare_added (KeepKinship *self, const KeepReturn *coming, JsonObject *common)
{
  JsonObject *noted = keep_tiled_get_object (self->note->json, "added");

  KEEP_TILED_FOREACH_MEMBER (identity, noted)
    {
      JsonObject *then = keep_tiled_get_object (noted, identity);
      JsonObject *now =
          keep_tiled_get_object (keep_tiled_get_object (coming->note, "added"), identity);
      g_autofree char *text = NULL;

      count_in_its_layer (self, keep_tiled_get_text (then, "text", NULL),
                          has_same (then, now, "object"));
      if (!has_same (then, now, "object"))
        {
          self->n_lacking++;
          continue;
        }
      keep_tiled_copy_member (common, identity, noted, identity);
      self->n_shared += keep_tiled_has (then, "object");
      if (!keep_tiled_has (then, "text") || !keep_tiled_has (now, "text"))
        continue;
      text = dup_common_text (self, KEEP_JSON_NONE, keep_tiled_get_text (then, "text", ""),
                              keep_tiled_get_text (now, "text", ""));
      json_object_set_string_member (keep_tiled_get_object (common, identity), "text", text);
    }
}

/* Of the layers that @noted and @found both have, the exported ids in the order of @owner. Only
 * those that @exported has too, unless that is NULL. */
static char *
dup_order (JsonObject *owner, JsonObject *noted, JsonObject *found, JsonObject *exported)
{
  GString *order = g_string_new (NULL);

  KEEP_TILED_FOREACH (entry, owner, "layers")
    {
      const char *id = keep_entry_get_exported_id (entry);

      if (keep_has_exported_layer (noted, id) && keep_has_exported_layer (found, id) &&
          (exported == NULL || keep_has_exported_layer (exported, id)))
        g_string_append_c (g_string_append (order, id), '\n');
    }
  return g_string_free (order, FALSE);
}

/* Returns whether the map has its layers as they were exported. */
static gboolean
compare_order (KeepKinship *self, JsonObject *exported, JsonObject *noted, JsonObject *found)
{
  g_autofree char *before = dup_order (exported, noted, found, NULL);
  g_autofree char *then = dup_order (noted, noted, found, NULL);
  g_autofree char *now = dup_order (found, noted, found, NULL);
  g_autofree char *now_without_new = dup_order (found, noted, found, exported);

  if (!g_str_equal (then, before))
    *(g_str_equal (then, now) ? &self->n_shared : &self->n_lacking) += 1;
  return g_str_equal (now_without_new, before);
}

/* Two designers get the same name and number for a new layer. It is the same one only if the map
 * has some of what the note had in it. */
static gboolean
is_same_new_layer (const KeepKinship *self, JsonObject *then, JsonObject *now)
{
  gpointer layer = GUINT_TO_POINTER (keep_layer_from_id (keep_tiled_get_text (then, "id", "")));

  return (!g_hash_table_contains (self->layers, layer) ||
          g_hash_table_lookup (self->layers, layer) != NULL) &&
         has_same (then, now, "name") && has_same (then, now, KEEP_ENTRY_DELETED) &&
         (!keep_tiled_has (then, "image") || has_same (then, now, "image"));
}

/* An export spells out usual values, and Tiled rounds numbers. Neither is a change. */
static JsonObject *
dup_comparable (const KeepReturn *coming, JsonObject *entry, JsonObject *exported)
{
  static const char *const members[] = { "group", KEEP_ENTRY_EXPORTED_ID, KEEP_ENTRY_DELETED };
  KeepRect cells = coming->baseline.cells;
  g_autoptr (JsonObject) layer =
      entry != NULL ? keep_tiled_export_layer (entry, coming->profile, cells) : NULL;
  g_autoptr (JsonObject) exact =
      exported != NULL ? keep_tiled_export_layer (exported, coming->profile, cells) : NULL;
  JsonObject *comparable;

  if (layer == NULL)
    return NULL;
  keep_tiled_undo_rounding (layer, exact);
  comparable =
      keep_tiled_import_layer (layer, keep_tiled_get_entry_type (entry),
                               keep_tiled_get_text (entry, "id", ""), coming->profile, cells);
  for (gsize i = 0; i < G_N_ELEMENTS (members); i++)
    keep_tiled_copy_member (comparable, members[i], entry, members[i]);
  return comparable;
}

/* The baseline's facts have the note's layers by now, with the ids that they have in the room. */
static void
compare_layers (KeepKinship *self, const KeepReturn *coming, JsonObject *common)
{
  JsonObject *noted = coming->baseline.facts;
  JsonObject *found = coming->note;
  JsonObject *model = compare_order (self, coming->exported, noted, found) ? found : noted;

  KEEP_TILED_FOREACH (entry, model, "layers")
    {
      const char *id = keep_tiled_get_text (entry, "id", "");
      JsonObject *exported =
          keep_tiled_find (coming->exported, "layers", "id", keep_entry_get_exported_id (entry));
      g_autoptr (JsonObject) before = dup_comparable (coming, exported, NULL);
      g_autoptr (JsonObject) then =
          dup_comparable (coming, keep_tiled_find (noted, "layers", "id", id), exported);
      g_autoptr (JsonObject) now =
          dup_comparable (coming, keep_tiled_find (found, "layers", "id", id), exported);
      gboolean is_same = then == NULL || before != NULL || is_same_new_layer (self, then, now);

      if (then == NULL)
        continue;
      /* A group comes after what is in it. */
      if (keep_tiled_has (then, "group"))
        count_in_layer (self, keep_layer_from_id (keep_tiled_get_text (then, "group", "")),
                        is_same && has_same (then, now, "group"));
      if (is_same)
        keep_tiled_add (common, "layers", dup_common (self, before, then, now));
      else
        self->n_lacking++;
    }
}

static void
compare_tilesets (KeepKinship *self, const KeepReturn *coming, JsonObject *common)
{
  JsonObject *exported = keep_tiled_get_object (coming->exported, "tilesets");
  JsonObject *noted = keep_tiled_get_object (self->note->json, "tilesets");
  JsonObject *found = keep_tiled_get_object (coming->note, "tilesets");

  KEEP_TILED_FOREACH_MEMBER (name, noted)
    json_object_set_object_member (common, name,
                                   dup_common (self, keep_tiled_get_object (exported, name),
                                               keep_tiled_get_object (noted, name),
                                               keep_tiled_get_object (found, name)));
}

/* @found may be NULL. Both have their entries in order. */
static void
compare_chunk (KeepKinship *self,
               const KeepChunk *noted,
               const KeepChunk *found,
               KeepEditBatch *common)
{
  guint n_found = found != NULL ? found->summary.n_edits : 0;

  for (guint i = 0, j = 0; i < noted->summary.n_edits; i++)
    {
      while (j < n_found && found->entries[j] < noted->entries[i])
        j++;
      if (j == n_found || found->entries[j] != noted->entries[i])
        self->n_lacking++;
      else
        {
          self->n_shared++;
          keep_edit_batch_add (common, noted->summary.key.layer, keep_chunk_get_x (noted, i),
                               keep_chunk_get_y (noted, i),
                               keep_entry_get_tile (noted->entries[i]));
        }
    }
}

static void
compare_cells (KeepKinship *self, KeepReturn *coming, KeepEditBatch *common)
{
  g_autoptr (KeepEditBatch) noted = keep_edit_batch_new ();
  g_autoptr (GHashTable) found = keep_chunk_table_new ((GDestroyNotify) keep_chunk_unref);
  g_autoptr (GArray) keys = NULL;

  keep_return_read_last_cells (coming, NULL, noted);
  keep_edit_batch_take_chunks (coming->painted, found);
  keys = keep_edit_batch_list_keys (noted);
  for (guint i = 0; i < keys->len; i++)
    {
      KeepChunkKey key = g_array_index (keys, KeepChunkKey, i);
      g_autoptr (KeepChunk) chunk = keep_edit_batch_take_chunk (noted, key, NULL);
      guint64 n_shared = self->n_shared;

      compare_chunk (self, chunk, g_hash_table_lookup (found, &key), common);
      count_in_layer (self, key.layer, self->n_shared > n_shared);
    }
}

/* Compares the last note of @coming, which was found sound, with its new one, which is used up. */
void
keep_kinship_init (KeepKinship *self, KeepReturn *coming)
{
  g_autoptr (JsonObject) common = json_object_new ();
  g_autoptr (KeepEditBatch) cells = keep_edit_batch_new ();

  *self = (KeepKinship){ coming->last_note, .layers = g_hash_table_new (NULL, NULL) };
  json_object_set_object_member (common, "header",
                                 dup_common (self,
                                             keep_tiled_get_object (coming->exported, "header"),
                                             keep_tiled_get_object (self->note->json, "header"),
                                             keep_tiled_get_object (coming->note, "header")));
  compare_tilesets (self, coming, keep_tiled_ensure_object (common, "tilesets"));
  compare_changed (self, coming, keep_tiled_ensure_object (common, "changed"));
  compare_added (self, coming, keep_tiled_ensure_object (common, "added"));
  compare_cells (self, coming, cells);
  compare_layers (self, coming, common);
  g_clear_pointer (&self->layers, g_hash_table_unref);
  self->common = keep_map_note_new (common, cells);
}

void
keep_kinship_clear (KeepKinship *self)
{
  g_clear_pointer (&self->common, keep_map_note_free);
}
