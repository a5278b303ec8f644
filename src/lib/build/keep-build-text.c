/* A build as JSON. */

#include "config.h"

#include "base/keep-error-private.h"
#include "base/keep-text.h"
#include "build/keep-build-private.h"
#include "build/keep-build-text-private.h"
#include "json/keep-scanner-private.h"

#define BUILD_VERSION 1
#define CELLS_PER_LINE 8
#define MOST_LAYERS 1024

static void
append_text_member (GString *out, const char *name, const char *text)
{
  g_autofree char *value = text != NULL ? keep_json_quote (text) : g_strdup ("null");

  g_string_append_printf (out, "  \"%s\": %s,\n", name, value);
}

/* Our own kinds are members of the build. A game's lie under `records`, where no name can clash. */
static gboolean
is_games_kind (KeepProfile *profile, KeepKind kind)
{
  return kind >= KEEP_N_OWN_KINDS || keep_profile_has_games_layout (profile);
}

static void
append_records (const KeepBuild *self, KeepKind kind, GString *out)
{
  guint count = 0;

  for (guint i = 0; i < self->records->len; i++)
    if (keep_record_get_kind (self->records->pdata[i]) == kind)
      {
        g_autofree char *text =
            keep_json_dup_strict (keep_record_get_json (self->records->pdata[i]));

        if (count++ == 0)
          keep_json_append (out, ",\n  %s: [", keep_profile_get_kind_name (self->profile, kind));
        g_string_append_printf (out, "%s%s", count > 1 ? ",\n    " : "\n    ", text);
      }
  if (count > 0)
    g_string_append (out, "\n  ]");
}

/* @layer may be NULL. */
static void
append_cells (const KeepBuildLayer *layer, GString *out)
{
  guint n_cells = layer != NULL ? layer->cells->len : 0;

  g_string_append (out, "\"terrain\": [");
  for (guint i = 0; i < n_cells; i++)
    {
      KeepBuildCell cell = g_array_index (layer->cells, KeepBuildCell, i);

      g_string_append_printf (out, "%s%s[%d,%d,", i > 0 ? "," : "",
                              i % CELLS_PER_LINE == 0 ? "\n    " : "", cell.x, cell.y);
      keep_tile_append_json (out, cell.tile);
      g_string_append_c (out, ']');
    }
  g_string_append (out, n_cells > 0 ? "\n  ]" : "]");
}

/* The layers are written as a room's are. */
static void
append_layers (const KeepBuild *self, GString *out)
{
  g_string_append (out, ",\n  \"layers\": [");
  for (guint i = 0; i < self->layers->len; i++)
    {
      const KeepBuildLayer *layer = self->layers->pdata[i];
      g_autofree char *opacity = keep_text_dup_number (layer->look.opacity);

      g_string_append (out, i > 0 ? ", " : "");
      keep_json_append (out, "{'id': %s", keep_layer_get_id (layer->layer));
      if (layer->name != NULL)
        keep_json_append (out, ", 'name': %s", layer->name);
      if (layer->look.opacity < 1)
        g_string_append_printf (out, ", \"opacity\": %s", opacity);
      if (!layer->look.is_visible)
        g_string_append (out, ", \"visible\": false");
      if (layer->layer != KEEP_MAIN_LAYER)
        append_cells (layer, g_string_append (out, ", "));
      g_string_append_c (out, '}');
    }
  g_string_append_c (out, ']');
}

/**
 * keep_build_dup_text:
 * @self: a build
 * @owner: (nullable): the player whose build it is
 * @session: (nullable): the server's run that saves it
 *
 * Writes it as the content of a `.build.json` file.
 *
 * Returns: (transfer full): strict JSON
 */
GBytes *
keep_build_dup_text (const KeepBuild *self, const char *owner, const char *session)
{
  g_autofree char *tile_size = NULL;
  g_autoptr (GString) games = g_string_new (NULL);
  const KeepBuildLayer *terrain;
  GString *out;

  g_return_val_if_fail (self != NULL, NULL);

  tile_size = keep_text_dup_number (self->profile->tile_size);
  terrain = keep_build_find_layer (self, KEEP_MAIN_LAYER);
  out = g_string_new (NULL);
  g_string_printf (out, "{\n  \"v\": %d,\n  \"kind\": \"build\",\n", BUILD_VERSION);
  append_text_member (out, "owner", owner);
  append_text_member (out, "session", session);
  g_string_append_printf (out, "  \"size\": {\"w\":%d,\"h\":%d},\n  \"tileSize\": %s,\n  ",
                          (int) self->width, (int) self->height, tile_size);
  if (self->profile->tile_height != self->profile->tile_size)
    {
      g_autofree char *height = keep_text_dup_number (self->profile->tile_height);

      g_string_append_printf (out, "\"tileHeight\": %s,\n  ", height);
    }
  if (self->terrain_version > 0)
    g_string_append_printf (out, "\"terrainRv\": %" G_GINT64_FORMAT ",\n  ", self->terrain_version);
  append_cells (terrain, out);
  if (self->layers->len > (terrain != NULL))
    append_layers (self, out);
  for (KeepKind kind = 0; kind < keep_profile_count_kinds (self->profile); kind++)
    append_records (self, kind, is_games_kind (self->profile, kind) ? games : out);
  if (games->len > 0)
    g_string_append_printf (out, ",\n  \"records\": {%s}", games->str + 1);
  return g_string_free_to_bytes (g_string_append (out, "\n}\n"));
}

static gboolean
check_list (KeepJson list, const char *pointer, GError **error)
{
  KeepJsonType type = keep_json_get_kind (list);

  return type == KEEP_JSON_ABSENT || type == KEEP_JSON_ARRAY ||
         keep_fail (error, KEEP_ERROR_INVALID, _ ("%s is not a list"), pointer);
}

static gboolean
get_coordinate (KeepJson value, gint64 *number)
{
  return keep_json_get_int (value, number) && *number >= -KEEP_MAX_COORDINATE &&
         *number <= KEEP_MAX_COORDINATE;
}

/* Only a game's layout has tiles that are not integers. */
static gboolean
get_tile (KeepProfile *profile, KeepJson value, KeepTile *tile)
{
  *tile = keep_tile_from_json (value);
  return keep_tile_is_text (*tile) ? keep_profile_has_games_layout (profile)
                                   : *tile != KEEP_TILE_NONE;
}

static gboolean
read_cells (
    KeepBuild *self, KeepBuildLayer *layer, KeepJson list, const char *pointer, GError **error)
{
  if (!check_list (list, pointer, error))
    return FALSE;
  for (KeepJsonIter iter = keep_json_iter (list); keep_json_iter_next (&iter);)
    {
      gint64 x;
      gint64 y;
      KeepTile tile;

      if (keep_json_get_kind (iter.value) != KEEP_JSON_ARRAY || keep_json_count (iter.value) != 3 ||
          !get_coordinate (keep_json_element (iter.value, 0), &x) ||
          !get_coordinate (keep_json_element (iter.value, 1), &y) ||
          !get_tile (self->profile, keep_json_element (iter.value, 2), &tile))
        return keep_fail (error, KEEP_ERROR_INVALID,
                          _ ("%s/%zd is not [column, row, tile] in whole numbers"), pointer,
                          iter.index);
      if (!keep_require_cell_limit (iter.index + 1, error))
        return FALSE;
      g_array_append_vals (layer->cells, &(KeepBuildCell){ (gint32) x, (gint32) y, tile }, 1);
    }
  return TRUE;
}

static gboolean
read_layers (KeepBuild *self, KeepJson root, GError **error)
{
  KeepJson list = keep_json_member (root, "layers");
  gboolean lists_main = FALSE;

  if (list.text != NULL && !keep_are_our_layers (list))
    return keep_fail (
        error, KEEP_ERROR_INVALID,
        _ ("The build’s “layers” is not a list of layers, each with its own “id” and a “terrain”"));
  if (keep_json_count (list) > MOST_LAYERS)
    return keep_fail (error, KEEP_ERROR_LIMIT,
                      _ ("This build has more than the limit of %d layers"), MOST_LAYERS);
  for (KeepJsonIter iter = keep_json_iter (list); keep_json_iter_next (&iter);)
    {
      g_autofree char *id = keep_json_dup_string (keep_json_member (iter.value, "id"));
      g_autofree char *pointer = g_strdup_printf ("/layers/%zd/terrain", iter.index);
      KeepBuildLayer *layer = keep_build_add_layer (self, keep_layer_from_id (id));
      KeepJson visible = keep_json_member (iter.value, "visible");

      lists_main |= layer->layer == KEEP_MAIN_LAYER;
      layer->name = keep_json_dup_string (keep_json_member (iter.value, "name"));
      keep_json_get_double (keep_json_member (iter.value, "opacity"), &layer->look.opacity);
      layer->look.opacity = CLAMP (layer->look.opacity, 0, 1);
      layer->look.is_visible = visible.text == NULL || keep_json_is_true (visible);
      if (!read_cells (self, layer, keep_json_member (iter.value, "terrain"), pointer, error))
        return FALSE;
    }
  if (!lists_main)
    {
      keep_build_add_layer (self, KEEP_MAIN_LAYER);
      g_ptr_array_insert (self->layers, 0,
                          g_ptr_array_steal_index (self->layers, self->layers->len - 1));
    }
  return read_cells (self, keep_build_find_layer (self, KEEP_MAIN_LAYER),
                     keep_json_member (root, "terrain"), "/terrain", error);
}

/* A build from a game with another tile size keeps its records on their cells. */
static gboolean
read_record (KeepBuild *self, KeepKind kind, KeepJson json, KeepVector tile_size, GError **error)
{
  const KeepKindLayout *layout = self->profile->layout->kinds->pdata[kind];
  KeepVector growth = kind == KEEP_KIND_AREAS || layout->units[0] > 0
                          ? (KeepVector){ 0 }
                          : (KeepVector){ self->profile->tile_size / tile_size.x - 1,
                                          self->profile->tile_height / tile_size.y - 1 };
  g_autoptr (KeepRecord) record =
      keep_record_new_take (keep_handle_new (kind, 1), keep_json_dup_strict (json));
  KeepPart part;

  keep_record_find_part (record, self->profile, "", &part);
  return keep_build_take_record (
      self, kind,
      keep_part_dup_moved (&part, self->profile, part.x * growth.x, part.y * growth.y, error));
}

/* @parent is the pointer to what holds the list: "" or "/records". */
static gboolean
read_records (KeepBuild *self,
              const char *parent,
              const char *name,
              KeepJson list,
              KeepVector tile_size,
              GError **error)
{
  g_autofree char *pointer = keep_json_pointer_append (parent, name);
  KeepJsonType least =
      keep_profile_has_games_layout (self->profile) ? KEEP_JSON_ARRAY : KEEP_JSON_OBJECT;
  KeepKind kind = 0;
  gboolean fits = keep_profile_find_kind (self->profile, name, &kind) &&
                  is_games_kind (self->profile, kind) == (*parent != '\0');

  if (!check_list (list, pointer, error))
    return FALSE;
  for (KeepJsonIter iter = keep_json_iter (list); keep_json_iter_next (&iter);)
    {
      if (!fits)
        return keep_fail (error, KEEP_ERROR_INVALID,
                          _ ("This build has “%s” of another layout, which the room cannot hold"),
                          name);
      if (keep_json_get_kind (iter.value) < least)
        return keep_fail (error, KEEP_ERROR_INVALID, _ ("%s/%zd is not a record"), pointer,
                          iter.index);
      if (!read_record (self, kind, iter.value, tile_size, error))
        return FALSE;
    }
  return TRUE;
}

static gboolean
read_all_records (KeepBuild *self, KeepJson root, KeepVector tile_size, GError **error)
{
  KeepJson games = keep_json_member (root, "records");

  for (KeepKind kind = 0; kind < KEEP_KIND_CHUNKS; kind++)
    {
      const char *name = keep_profile_get_kind_name (self->profile, kind);

      if (!read_records (self, "", name, keep_json_member (root, name), tile_size, error))
        return FALSE;
    }
  if (games.text != NULL && keep_json_get_kind (games) != KEEP_JSON_OBJECT)
    return keep_fail (error, KEEP_ERROR_INVALID, _ ("The build’s “records” is not an object"));
  for (KeepJsonIter iter = keep_json_iter (games); keep_json_iter_next (&iter);)
    {
      g_autofree char *name = keep_json_dup_string (iter.key);

      if (!read_records (self, "/records", name, iter.value, tile_size, error))
        return FALSE;
    }
  return TRUE;
}

gboolean
keep_require_build (KeepJson root, GError **error)
{
  gint64 version = 0;

  if (!keep_json_is_string (keep_json_member (root, "kind"), "build"))
    return keep_fail (error, KEEP_ERROR_NOT_A_ROOM,
                      _ ("This is not a build: its “kind” is not “build”"));
  keep_json_get_int (keep_json_member (root, "v"), &version);
  return version <= BUILD_VERSION ||
         keep_fail (error, KEEP_ERROR_READ_ONLY, _ ("This build is in a newer format"));
}

static gboolean
read_header (KeepBuild *self, KeepJson root, KeepVector *tile_size, GError **error)
{
  KeepJson size = keep_json_member (root, "tileSize");
  gint64 version = 0;

  if (!keep_require_build (root, error))
    return FALSE;
  if (!get_coordinate (keep_json_lookup (root, "/size/w"), &self->width) ||
      !get_coordinate (keep_json_lookup (root, "/size/h"), &self->height) || self->width < 1 ||
      self->height < 1)
    return keep_fail (error, KEEP_ERROR_INVALID,
                      _ ("The build’s “size” needs a “w” and an “h” in tiles"));
  if (size.text != NULL && (!keep_json_get_double (size, &tile_size->x) || tile_size->x <= 0))
    return keep_fail (error, KEEP_ERROR_INVALID,
                      _ ("The build’s “tileSize” is not a positive number"));
  if (size.text != NULL &&
      (!keep_json_get_double (keep_json_member (root, "tileHeight"), &tile_size->y) ||
       tile_size->y <= 0))
    tile_size->y = tile_size->x;
  if (keep_json_get_int (keep_json_member (root, "terrainRv"), &version) && version > 0)
    self->terrain_version = version;
  return TRUE;
}

/**
 * keep_build_parse:
 * @text: the content of a `.build.json` file
 * @profile: that of a snapshot of the room which it is meant for
 *
 * Reads a build.
 *
 * Returns: (transfer full): the build
 */
KeepBuild *
keep_build_parse (GBytes *text, KeepProfile *profile, GError **error)
{
  g_autoptr (KeepBuild) self = NULL;
  KeepVector tile_size;
  KeepJson root;

  g_return_val_if_fail (text != NULL, NULL);
  g_return_val_if_fail (KEEP_IS_PROFILE (profile), NULL);

  self = keep_build_allocate (profile, 1, 1);
  tile_size = (KeepVector){ profile->tile_size, profile->tile_height };
  if (!keep_json_parse_file (text, &root, error) || !read_header (self, root, &tile_size, error) ||
      !read_layers (self, root, error) || !read_all_records (self, root, tile_size, error))
    return NULL;
  return g_steal_pointer (&self);
}
