/* A map as a room in memory. */

#include "config.h"

#include "base/keep-error-private.h"
#include "base/keep-file-private.h"
#include "edit/keep-transaction-private.h"
#include "formats/tiled/keep-export-content-private.h"
#include "formats/tiled/keep-map-tiles-private.h"
#include "formats/tiled/keep-tiled-baseline-private.h"
#include "formats/tiled/keep-tiled-cells-private.h"
#include "formats/tiled/keep-tiled-enums-private.h"
#include "formats/tiled/keep-tiled-json-private.h"
#include "formats/tiled/keep-tiled-layers-private.h"
#include "formats/tiled/keep-tiled-map-private.h"
#include "formats/tiled/keep-tiled-objects-private.h"
#include "formats/tiled/keep-tiled-room-cells-private.h"
#include "formats/tiled/keep-tiled-room-private.h"
#include "formats/tiled/keep-tiled-tree-private.h"
#include "model/keep-room-private.h"
#include "profile/keep-profile-private.h"
#include "storage/keep-store.h"

typedef struct
{
  const KeepTiledMap *map;
  const KeepMapLayer *chosen; /* NULL for all */
  KeepMapProfile *profile;
  KeepMapTiles *tiles;
  KeepTransaction *transaction;
  const char **ids; /* for each of the map's layers: that of the room's, or NULL */
  gboolean is_export;
} Importer;

static KeepProfile *
get_profile (const Importer *self)
{
  return self->transaction->room->snapshot->profile;
}

/* The one that was the main layer in an export, or is called as that; else the lowest. */
static const KeepMapLayer *
find_main_layer (const KeepTiledMap *map)
{
  for (int way = 0; way < 3; way++)
    for (guint i = 0; i < map->layers->len; i++)
      {
        const KeepMapLayer *layer = keep_tiled_map_get_layer (map, i);
        const char *const ids[] = { keep_tiled_get_property (layer->json, KEEP_PROPERTY_LAYER),
                                    layer->path, KEEP_MAIN_LAYER_ID };

        if (layer->type == KEEP_LAYER_TILES && g_strcmp0 (ids[way], KEEP_MAIN_LAYER_ID) == 0)
          return layer;
      }
  return NULL;
}

/* Whether the layer is, or holds, one that the room gets. Beside a chosen one, those have objects.
 */
static gboolean
is_wanted (const Importer *self, guint index)
{
  const KeepMapLayer *layer = keep_tiled_map_get_layer (self->map, index);
  KeepKind kind;

  if (self->is_export && keep_map_layer_find_kind (layer, get_profile (self), &kind))
    return FALSE;
  if (self->chosen == NULL || layer == self->chosen || layer->type == KEEP_LAYER_OBJECTS)
    return TRUE;
  for (guint i = 0; layer->type == KEEP_LAYER_GROUP && i < index; i++)
    if (keep_tiled_map_get_layer (self->map, i)->group == index && is_wanted (self, i))
      return TRUE;
  return FALSE;
}

/* Tile layers choose first, since commands name them most. */
static void
name_layers (Importer *self, GHashTable *taken)
{
  const KeepMapLayer *main = self->chosen != NULL ? self->chosen : find_main_layer (self->map);

  g_hash_table_add (taken, g_strdup (KEEP_MAIN_LAYER_ID));
  for (int has_tiles = TRUE; has_tiles >= FALSE; has_tiles--)
    for (guint i = 0; i < self->map->layers->len; i++)
      {
        const KeepMapLayer *layer = keep_tiled_map_get_layer (self->map, i);

        if ((layer->type == KEEP_LAYER_TILES) == has_tiles && is_wanted (self, i))
          self->ids[i] = layer == main ? KEEP_MAIN_LAYER_ID : keep_map_layer_take_id (layer, taken);
      }
}

static gboolean
holds_chosen (const Importer *self, guint index)
{
  gint64 at = self->chosen != NULL ? self->chosen - keep_tiled_map_get_layer (self->map, 0) : -1;

  while (at >= 0 && at != index)
    at = keep_tiled_map_get_layer (self->map, (guint) at)->group;
  return at >= 0;
}

/* A layer that was chosen is shown, whatever it was in the map. */
static JsonObject *
make_entry (const Importer *self, guint index)
{
  const KeepMapLayer *layer = keep_tiled_map_get_layer (self->map, index);
  g_autoptr (JsonObject) settings = keep_map_layer_dup_settings (layer, self->profile);
  JsonObject *entry;

  /* An export names the id of a layer that never had a number of Tiled's, or is called like a kind.
   */
  if (keep_tiled_get_property (settings, KEEP_PROPERTY_LAYER) != NULL &&
      layer->type != KEEP_LAYER_OBJECTS)
    keep_tiled_remove (settings, "id");
  if (holds_chosen (self, index))
    keep_tiled_remove (settings, "visible");
  if (layer == self->chosen)
    json_object_set_string_member (settings, "name", KEEP_MAIN_LAYER_ID);
  entry = keep_tiled_import_layer (settings, layer->type, self->ids[index], self->profile,
                                   (KeepRect){ 0 });
  if (layer->group >= 0)
    json_object_set_string_member (entry, "group", self->ids[layer->group]);
  if (layer->type == KEEP_LAYER_TILES && !g_str_equal (self->ids[index], KEEP_MAIN_LAYER_ID))
    keep_tiled_ensure_list (entry, "terrain");
  return entry;
}

/* What an export needs to lie where the map did, and to number its tiles alike. */
static void
describe_source (const Importer *self, JsonObject *tiled, KeepRect cells, const char *world)
{
  g_autofree char *rect =
      keep_json_format ("[%l,%l,%l,%l]", cells.x, cells.y, cells.width, cells.height);
  JsonObject *tilesets = keep_tiled_ensure_object (tiled, "tilesets");

  keep_tiled_put (tiled, "rect", keep_tiled_node_from_json (keep_json_wrap (rect)));
  keep_tiled_put (tiled, "world", keep_tiled_node_from_json (keep_json_wrap (world)));
  /* Those that only its templates name come after the map's own. */
  for (guint i = 0;
       i < MIN (keep_tiled_count (self->map->json, "tilesets"), self->map->tilesets->len); i++)
    json_object_set_int_member (tilesets, self->tiles->tilesets[i]->name,
                                keep_tiled_map_get_tileset (self->map, i)->first_gid);
  if (find_main_layer (self->map) == NULL)
    json_object_set_boolean_member (tiled, "lacksMainLayer", TRUE);
  if (keep_tiled_map_is_infinite (self->map))
    for (int axis = 0; axis < 2; axis++)
      {
        const char *side = axis == 0 ? "width" : "height";

        json_object_set_boolean_member (keep_tiled_ensure_object (tiled, "map"), "infinite", TRUE);
        json_object_set_int_member (
            keep_tiled_get_object (tiled, "map"), side,
            CLAMP (keep_tiled_get_int (self->map->json, side), 1, KEEP_MAX_MAP_SIDE));
      }
}

static gboolean
add_header (const Importer *self, KeepRect cells, const char *world, GError **error)
{
  g_autoptr (JsonObject) header = keep_tiled_import_header (self->map->json, NULL, self->profile);

  describe_source (self, keep_tiled_get_object (header, "tiled"), cells, world);
  keep_tiled_ensure_list (header, "layers");
  for (guint i = 0; i < self->map->layers->len; i++)
    if (self->ids[i] != NULL)
      keep_tiled_add (header, "layers", make_entry (self, i));
  KEEP_TILED_FOREACH_MEMBER (name, header)
    {
      g_autofree char *pointer = g_strconcat ("/", name, NULL);
      g_autofree char *json = keep_tiled_dup_node_json (keep_tiled_get (header, name));
      gboolean is_usual =
          g_str_equal (json, "[]") || g_str_equal (json, "[{\"id\":\"" KEEP_MAIN_LAYER_ID "\"}]");

      if ((!is_usual ||
           keep_json_member (self->transaction->room->snapshot->header, name).text != NULL) &&
          !keep_transaction_put_header (self->transaction, pointer, json, error))
        return FALSE;
    }
  return TRUE;
}

/* The id for the record of @object, as JSON: the one that it carries, or else the object's own
 * number, by which others refer to it. NULL if it needs none. */
static char *
choose_id (KeepProfile *profile, JsonObject *object, KeepKind kind, GHashTable *taken)
{
  g_autofree char *id = keep_tiled_dup_carried_id (object, profile, kind);

  if (keep_tiled_get_property (object, KEEP_PROPERTY_JSON) == NULL &&
      keep_tiled_get_int (object, "id") > 0)
    id = g_strdup_printf ("%" G_GINT64_FORMAT, keep_tiled_get_int (object, "id"));
  if (id != NULL && g_hash_table_add (taken, g_strdup_printf ("%u:%s", kind, id)))
    return g_steal_pointer (&id);
  return id != NULL || keep_profile_kind_needs_id (profile, kind) ? keep_make_id (profile, kind)
                                                                  : NULL;
}

static KeepKind
get_kind (const Importer *self, guint layer, JsonObject *object)
{
  KeepKind kind = KEEP_KIND_ENTITIES;

  if (self->ids[layer] == NULL)
    keep_map_layer_find_kind (keep_tiled_map_get_layer (self->map, layer), get_profile (self),
                              &kind);
  return keep_tiled_get_object_kind (object, get_profile (self), kind);
}

static gboolean
add_object (const Importer *self,
            const KeepObjectSpace *space,
            guint layer,
            JsonObject *object,
            const char *id,
            GError **error)
{
  g_autoptr (JsonObject) json = keep_map_tiles_dup_object (self->tiles, object, error);
  KeepKind kind = get_kind (self, layer, object);
  g_autofree char *text = NULL;

  if (json == NULL)
    return FALSE;
  if (self->ids[layer] == NULL)
    keep_tiled_map_add_offsets (self->map, keep_tiled_map_get_layer (self->map, layer), json);
  text = keep_tiled_dup_new_record (space, json, kind, self->ids[layer], id, self->profile, error);
  return text != NULL && keep_transaction_add_record (self->transaction, kind, text, error) != 0;
}

/* All get their ids first, since they refer to each other. */
static gboolean
add_objects (const Importer *self, KeepProgress *progress, GError **error)
{
  g_autoptr (GHashTable) taken = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GPtrArray) ids = g_ptr_array_new_with_free_func (g_free);
  g_auto (KeepObjectSpace) space = { 0 };
  guint n_added = 0;

  keep_object_space_init (&space, get_profile (self), self->profile, (KeepRect){ 0 });
  space.is_imported = TRUE;
  space.is_plain = keep_tiled_map_is_old_export (self->map);
  for (guint i = 0; i < self->map->layers->len; i++)
    KEEP_TILED_FOREACH (object, keep_tiled_map_get_layer (self->map, i)->json, "objects")
      {
        char *id = choose_id (space.profile, object, get_kind (self, i, object), taken);
        gpointer number = GUINT_TO_POINTER (keep_tiled_get_int (object, "id"));

        g_ptr_array_add (ids, id);
        if (id != NULL && number != NULL && !g_hash_table_contains (space.record_ids, number))
          g_hash_table_insert (space.record_ids, number, g_strdup (id));
      }
  for (guint i = 0; i < self->map->layers->len; i++)
    KEEP_TILED_FOREACH (object, keep_tiled_map_get_layer (self->map, i)->json, "objects")
      if (!keep_progress_report (progress, 1, error) ||
          !add_object (self, &space, i, object, ids->pdata[n_added++], error))
        return FALSE;
  return TRUE;
}

/* The profile without its art, which a room can be made and saved without. */
static KeepProfile *
load_rules (const KeepMapProfile *profile)
{
  g_autoptr (JsonObject) json = keep_tiled_copy (
      profile->json, "tilesets tiles images sprites terrainSets autoTiles tileRules");
  g_autofree char *path = g_build_filename (profile->folder, KEEP_PROFILE_FILE_NAME, NULL);
  char *text = keep_tiled_dup_json (json);
  g_autoptr (GBytes) bytes = g_bytes_new_take (text, strlen (text));

  return keep_profile_new_from_text (bytes, path);
}

static KeepRoom *
make_empty_room (const KeepTiledMap *map,
                 const KeepMapProfile *profile,
                 KeepRect cells,
                 GError **error)
{
  g_autoptr (KeepProfile) rules = load_rules (profile);
  g_autofree char *name = keep_path_dup_room_id (map->path);

  if (!keep_rect_require_valid (cells, error))
    return NULL;
  return keep_room_new (
      &(KeepRoomSettings){
          name, "1", "empty", "none",
          MAX (cells.x + cells.width, MAX (keep_tiled_get_int (map->json, "width"), 1)),
          MAX (cells.y + cells.height, MAX (keep_tiled_get_int (map->json, "height"), 1)) },
      rules, error);
}

static KeepRoom *
make_room (Importer *self, const char *world, KeepProgress *progress, GError **error)
{
  KeepRect cells = keep_tiled_map_get_cells (self->map);
  g_autoptr (KeepRoom) room = make_empty_room (self->map, self->profile, cells, error);
  g_autoptr (KeepTransaction) transaction =
      room != NULL ? keep_transaction_new (room, "", error) : NULL;
  g_autoptr (GHashTable) taken = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  if (transaction == NULL)
    return NULL;
  self->transaction = transaction;
  name_layers (self, taken);
  if (!add_header (self, cells, world, error) ||
      !keep_transaction_import_cells (transaction, self->tiles, self->ids, progress, error) ||
      !add_objects (self, progress, error))
    return NULL;
  keep_change_set_free (keep_transaction_commit (transaction));
  return g_steal_pointer (&room);
}

/* Gives @profile what the room needs. The room's own profile has none of its art. */
KeepRoom *
keep_tiled_map_make_room (const KeepTiledMap *self,
                          KeepMapProfile *profile,
                          const KeepImportOptions *options,
                          KeepProgress *progress,
                          GError **error)
{
  g_auto (KeepMapTiles) tiles = { 0 };
  g_autofree const char **ids = g_new0 (const char *, self->layers->len + 1);
  Importer importer = { self,
                        NULL,
                        profile,
                        &tiles,
                        NULL,
                        ids,
                        keep_tiled_get_property (self->json, KEEP_PROPERTY_BASELINE) != NULL };
  KeepRoom *room;

  if (options->layer != NULL &&
      !keep_tiled_map_choose_layer (self, options->layer, &importer.chosen, error))
    return NULL;
  profile->enums = keep_tiled_dup_enums (self->path);
  keep_map_tiles_init (&tiles, self, profile, NULL, NULL);
  room = make_room (&importer, options->world, progress, error);
  if (room == NULL)
    keep_file_prefix_error (error, self->path);
  return room;
}
