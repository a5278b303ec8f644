/* The layers of an export that was edited in Tiled, back onto its room: which they are, their
 * settings and their order. */

#include "config.h"

#include "base/keep-error-private.h"
#include "edit/keep-edit-layers.h"
#include "edit/keep-transaction-private.h"
#include "formats/tiled/keep-export-content-private.h"
#include "formats/tiled/keep-tiled-apply-layers-private.h"
#include "formats/tiled/keep-tiled-difference-private.h"
#include "formats/tiled/keep-tiled-json-private.h"
#include "formats/tiled/keep-tiled-layers-private.h"
#include "formats/tiled/keep-tiled-map-private.h"
#include "formats/tiled/keep-tiled-merge-private.h"
#include "formats/tiled/keep-tiled-pair-layers-private.h"
#include "formats/tiled/keep-tiled-tree-private.h"
#include "model/keep-room-private.h"

#define MAIN_ENTRY "{\"id\":\"" KEEP_MAIN_LAYER_ID "\"}"

/* An entry of the room's `layers`. */
typedef struct
{
  const char *id;
  char *text;
} Entry;

static void
clear_entry (gpointer data)
{
  g_free (((Entry *) data)->text);
}

/* If the one chosen layer was added in Tiled, its cells go to the main layer. */
static void
narrow_to (KeepReturn *self, const KeepMapLayer *chosen)
{
  for (guint i = 0; i < self->map->layers->len; i++)
    if (keep_tiled_map_get_layer (self->map, i) == chosen && self->layer_ids[i] == NULL)
      self->layer_ids[i] = KEEP_MAIN_LAYER_ID;
    else if (keep_tiled_map_get_layer (self->map, i) != chosen &&
             keep_tiled_map_get_layer (self->map, i)->type == KEEP_LAYER_TILES)
      self->layer_ids[i] = NULL;
}

/* The baseline gets the new tile layers too, so that only cells and records are left to merge. */
static gboolean
name_new_layers (KeepReturn *self, GError **error)
{
  g_autoptr (KeepTransaction) transaction = keep_transaction_new (self->baseline.room, "", error);
  KeepKind kind;

  for (guint i = 0; transaction != NULL && i < self->map->layers->len; i++)
    {
      const KeepMapLayer *layer = keep_tiled_map_get_layer (self->map, i);

      if (self->layer_ids[i] != NULL || keep_map_layer_find_kind (layer, self->tiles.rooms, &kind))
        continue;
      self->layer_ids[i] = keep_map_layer_take_id (layer, self->taken_ids);
      if (layer->type == KEEP_LAYER_TILES &&
          !keep_transaction_add_layer (transaction, self->layer_ids[i], NULL, error))
        return FALSE;
    }
  if (transaction != NULL)
    keep_change_set_free (keep_transaction_commit (transaction));
  return transaction != NULL;
}

static char *
dup_bare_entry (const char *id, KeepLayerType type)
{
  return keep_json_format (type == KEEP_LAYER_TILES && !g_str_equal (id, KEEP_MAIN_LAYER_ID)
                               ? "{'id':%s,'terrain':[]}"
                               : "{'id':%s}",
                           id);
}

/* The room's entries, and one for each layer that it only implies and the map has. */
static GArray *
list_entries (const KeepReturn *self, KeepSnapshot *room)
{
  GArray *entries = g_array_new (FALSE, FALSE, sizeof (Entry));
  guint n_layers;
  const KeepLayerInfo *layers = keep_snapshot_get_layers (room, &n_layers);

  g_array_set_clear_func (entries, clear_entry);
  for (guint i = 0; i < n_layers; i++)
    {
      const char *id = keep_layer_get_id (layers[i].layer);

      if (layers[i].json.text != NULL)
        g_array_append_vals (
            entries, &(Entry){ id, g_strndup (layers[i].json.text, layers[i].json.length) }, 1);
      else if (layers[i].is_stored || keep_return_find_layer (self, id) >= 0)
        g_array_append_vals (entries, &(Entry){ id, dup_bare_entry (id, KEEP_LAYER_TILES) }, 1);
    }
  return entries;
}

static Entry *
find_entry (GArray *entries, const char *id)
{
  for (guint i = 0; i < entries->len; i++)
    if (g_str_equal (g_array_index (entries, Entry, i).id, id))
      return &g_array_index (entries, Entry, i);
  return NULL;
}

/* @group may be NULL. */
static JsonObject *
import_layer (const KeepReturn *self,
              JsonObject *settings,
              KeepLayerType type,
              const char *id,
              const char *group)
{
  JsonObject *entry =
      keep_tiled_import_layer (settings, type, id, self->profile, self->baseline.cells);

  if (group != NULL)
    json_object_set_string_member (entry, "group", group);
  return entry;
}

/* The entry that an import would make of the layer that an export makes of @entry. */
static JsonObject *
dup_as_imported (const KeepReturn *self, JsonObject *entry)
{
  g_autoptr (JsonObject) exported =
      keep_tiled_export_layer (entry, self->profile, self->baseline.cells);

  keep_tiled_remove (exported, "id");
  return import_layer (self, exported, keep_tiled_get_entry_type (entry),
                       keep_tiled_get_text (entry, "id", ""),
                       keep_tiled_get_text (entry, "group", NULL));
}

static void
find_conflicts (const KeepReturn *self,
                KeepSnapshot *room,
                const char *id,
                JsonObject *before,
                JsonObject *after)
{
  const KeepLayerInfo *layer = keep_snapshot_get_layer (room, keep_layer_from_id (id));
  g_autoptr (JsonObject) entry = keep_layer_info_dup_entry (layer, room->header);
  g_autoptr (JsonObject) ours = dup_as_imported (self, entry);
  g_autofree char *pointer = keep_json_pointer_append ("/layers", id);

  json_object_unref (keep_tiled_dup_merged (before, ours, after, pointer, self->conflicts));
}

/* The text of @entry with what was changed in the map's layer; NULL if nothing was. */
static char *
dup_changed (const KeepReturn *self, guint index, const Entry *entry, KeepSnapshot *room)
{
  const KeepMapLayer *layer = keep_tiled_map_get_layer (self->map, index);
  JsonObject *known = keep_return_find_known (self, entry->id);
  g_autoptr (JsonObject) found = keep_map_layer_dup_settings (layer, self->profile);
  g_autoptr (JsonObject) before = NULL;
  g_autoptr (JsonObject) after = NULL;

  if (known != NULL)
    {
      g_autoptr (JsonObject) exported =
          keep_tiled_export_layer (known, self->profile, self->baseline.cells);

      keep_tiled_undo_rounding (found, exported);
      before = dup_as_imported (self, known);
    }
  else
    {
      before = keep_tiled_from_json (keep_json_wrap (entry->text));
      keep_tiled_remove (before, "terrain");
    }
  if (known != NULL || !keep_header_is_imported (self->baseline.room->snapshot->header))
    keep_tiled_remove (found, "id");
  after = import_layer (self, found, layer->type, entry->id,
                        layer->group >= 0 ? self->layer_ids[layer->group] : NULL);
  if (known != NULL && keep_snapshot_get_layer (room, keep_layer_from_id (entry->id)) != NULL &&
      !keep_tiled_equal_objects (before, after))
    find_conflicts (self, room, entry->id, before, after);
  return keep_tiled_dup_patched (keep_json_wrap (entry->text), keep_json_wrap (entry->text), before,
                                 after, TRUE);
}

/* The map's layers take the places that they have among the room's, in the map's order. */
static void
reorder (const KeepReturn *self, GArray *entries)
{
  guint place = 0;

  for (guint i = 0; i < self->map->layers->len; i++)
    {
      Entry *entry = self->layer_ids[i] != NULL ? find_entry (entries, self->layer_ids[i]) : NULL;
      Entry moved;

      if (entry == NULL)
        continue;
      while (keep_return_find_layer (self, g_array_index (entries, Entry, place).id) < 0)
        place++;
      moved = *entry;
      *entry = g_array_index (entries, Entry, place);
      g_array_index (entries, Entry, place++) = moved;
    }
}

/* A generator's terrain stays. */
static void
list_deleted (KeepReturn *self)
{
  KEEP_TILED_FOREACH (known, self->baseline.facts, "layers")
    {
      const char *id = keep_tiled_get_text (known, "id", "");

      if (keep_return_find_layer (self, id) < 0 &&
          (!g_str_equal (id, KEEP_MAIN_LAYER_ID) ||
           keep_header_is_imported (self->baseline.room->snapshot->header)))
        g_ptr_array_add (self->deleted, known);
    }
}

/* A new layer goes behind the one that follows it in the map. */
static guint
find_place (const KeepReturn *self, GArray *entries, guint index)
{
  for (guint i = index + 1; i < self->map->layers->len; i++)
    if (self->layer_ids[i] != NULL && find_entry (entries, self->layer_ids[i]) != NULL)
      return (guint) (find_entry (entries, self->layer_ids[i]) -
                      &g_array_index (entries, Entry, 0));
  return entries->len;
}

/* Those that the map has, in its order, and then those that it has lost. */
static void
note_layers (KeepReturn *self)
{
  for (guint i = 0; i < self->map->layers->len; i++)
    if (self->layer_ids[i] != NULL)
      {
        const KeepMapLayer *layer = keep_tiled_map_get_layer (self->map, i);
        g_autoptr (JsonObject) settings = keep_map_layer_dup_settings (layer, self->profile);
        JsonObject *entry = import_layer (self, settings, layer->type, self->layer_ids[i],
                                          layer->group >= 0 ? self->layer_ids[layer->group] : NULL);

        keep_tiled_copy_member (
            entry, KEEP_ENTRY_EXPORTED_ID,
            keep_tiled_find (self->baseline.facts, "layers", "id", self->layer_ids[i]),
            KEEP_ENTRY_EXPORTED_ID);
        keep_tiled_add (self->note, "layers", entry);
      }
  KEEP_TILED_FOREACH (known, self->baseline.facts, "layers")
    if (keep_return_find_layer (self, keep_tiled_get_text (known, "id", "")) < 0)
      {
        JsonObject *entry = keep_tiled_copy (known, "terrain");

        json_object_set_boolean_member (entry, KEEP_ENTRY_DELETED, TRUE);
        keep_tiled_add (self->note, "layers", entry);
      }
}

static gboolean
change_entries (KeepReturn *self, GArray *entries, KeepSnapshot *room, GError **error)
{
  for (guint i = 0; i < self->map->layers->len; i++)
    {
      const char *id = self->layer_ids[i];
      KeepLayerType type = keep_tiled_map_get_layer (self->map, i)->type;
      const KeepLayerInfo *present =
          id != NULL ? keep_snapshot_get_layer (room, keep_layer_from_id (id)) : NULL;
      Entry *entry;
      char *changed;

      if (present != NULL && present->type != type)
        return keep_fail (error, KEEP_ERROR_OTHER_ROOM, _ ("The room has a layer “%s” already"),
                          id);
      if (id != NULL && find_entry (entries, id) == NULL &&
          keep_return_find_known (self, id) == NULL)
        g_array_insert_vals (entries, find_place (self, entries, i),
                             &(Entry){ id, dup_bare_entry (id, type) }, 1);
      entry = id != NULL ? find_entry (entries, id) : NULL;
      changed = entry != NULL ? dup_changed (self, i, entry, room) : NULL;
      if (changed != NULL)
        {
          g_free (entry->text);
          entry->text = changed;
        }
    }
  list_deleted (self);
  note_layers (self);
  if (keep_return_compare_order (self, room))
    reorder (self, entries);
  return TRUE;
}

/* The main layer needs no entry at the back. */
static char *
dup_list (GArray *entries)
{
  GString *list = g_string_new ("[");

  for (guint i = 0; i < entries->len; i++)
    if (i > 0 || !g_str_equal (g_array_index (entries, Entry, i).text, MAIN_ENTRY))
      g_string_append (g_string_append (list, list->len > 1 ? "," : ""),
                       g_array_index (entries, Entry, i).text);
  return g_string_free (g_string_append_c (list, ']'), FALSE);
}

static gboolean
apply_entries (KeepReturn *self, KeepTransaction *room, GError **error)
{
  KeepJson old = keep_json_member (room->room->snapshot->header, "layers");
  g_autoptr (GArray) entries = list_entries (self, room->room->snapshot);
  g_autofree char *before = dup_list (entries);
  g_autofree char *after =
      change_entries (self, entries, room->room->snapshot, error) ? dup_list (entries) : NULL;

  if (after == NULL || g_str_equal (before, after))
    return after != NULL;
  if (old.text != NULL && !keep_are_our_layers (old))
    return keep_fail (error, KEEP_ERROR_INVALID,
                      _ ("The room’s “layers” is the game’s own and is kept as it is, so the room "
                         "can have no other tile layers"));
  if (!keep_transaction_put_header (room, "/layers", g_str_equal (after, "[]") ? NULL : after,
                                    error))
    return FALSE;
  keep_transaction_announce (room);
  return TRUE;
}

/* Finds the room's layer for each of the map's, and gives the room the layers, settings and order
 * that were changed there. With @only, which names one of the map's, it changes none. */
gboolean
keep_return_apply_layers (KeepReturn *self, KeepTransaction *room, const char *only, GError **error)
{
  const KeepMapLayer *chosen;

  self->taken_ids = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  self->deleted = g_ptr_array_new ();
  if (!keep_return_pair_layers (self, room->room->snapshot, error))
    return FALSE;
  keep_return_reserve_ids (self, room->room->snapshot);
  if (only == NULL)
    return name_new_layers (self, error) && apply_entries (self, room, error);
  if (!keep_tiled_map_choose_layer (self->map, only, &chosen, error))
    return FALSE;
  narrow_to (self, chosen);
  keep_tiled_copy_member (self->note, "layers", self->baseline.facts, "layers");
  return TRUE;
}

/* Gives the room the entry of the map's layer at @index again, which it has removed. */
gboolean
keep_return_restore_entry (const KeepReturn *self,
                           guint index,
                           KeepTransaction *room,
                           GError **error)
{
  const char *id = self->layer_ids[index];
  g_autoptr (JsonObject) known =
      keep_tiled_copy (keep_return_find_known (self, id), "terrain " KEEP_ENTRY_EXPORTED_ID);
  g_autoptr (GArray) entries = list_entries (self, room->room->snapshot);
  g_autofree char *text = NULL;
  g_autofree char *list = NULL;
  char *changed;

  if (keep_tiled_get_entry_type (known) == KEEP_LAYER_TILES)
    keep_tiled_ensure_list (known, "terrain");
  text = keep_tiled_dup_json (known);
  changed = dup_changed (self, index, &(Entry){ id, text }, room->room->snapshot);
  g_array_insert_vals (entries, find_place (self, entries, index),
                       &(Entry){ id, changed != NULL ? changed : g_steal_pointer (&text) }, 1);
  list = dup_list (entries);
  if (!keep_transaction_put_header (room, "/layers", list, error))
    return FALSE;
  keep_transaction_announce (room);
  return TRUE;
}
