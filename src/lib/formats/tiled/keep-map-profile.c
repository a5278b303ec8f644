/* A profile as a tree: which cell of which tileset each tile is, and ids for those that a map adds.
 */

#include "config.h"

#include <math.h>

#include "formats/tiled/keep-map-profile-private.h"
#include "formats/tiled/keep-tiled-difference-private.h"
#include "formats/tiled/keep-tiled-json-private.h"
#include "formats/tiled/keep-tiled-paths-private.h"
#include "formats/tiled/keep-tiled-tilesets-private.h"
#include "formats/tiled/keep-tiled-tree-private.h"
#include "profile/keep-profile-private.h"
#include "json/keep-scanner-private.h"

/* In a profile that people wrote, new ids start at a multiple of this, away from those in saves. */
#define ID_STEP 1000

static void
free_tileset (gpointer data)
{
  KeepProfileTileset *self = data;

  g_free (self->name);
  g_hash_table_unref (self->entries);
  g_free (self);
}

/* Takes it in, with the ids that its @json gives it. */
KeepProfileTileset *
keep_map_profile_index_tileset (KeepMapProfile *self,
                                const char *name,
                                JsonObject *json,
                                guint32 n_cells)
{
  KeepProfileTileset *tileset = g_new (KeepProfileTileset, 1);
  gint64 n_ids =
      keep_tiled_has (json, "tileCount") ? keep_tiled_get_int (json, "tileCount") : n_cells;

  *tileset = (KeepProfileTileset){ g_strdup (name),
                                   json,
                                   keep_tiled_get_int (json, "firstId"),
                                   keep_tiled_has (json, "firstId")
                                       ? CLAMP (n_ids, 0, KEEP_MOST_SHEET_TILES)
                                       : 0,
                                   n_cells,
                                   g_hash_table_new (NULL, NULL) };
  tileset->n_cells = MAX (n_cells, tileset->n_ids);
  self->last_id = MAX (self->last_id, tileset->first_id + tileset->n_ids - 1);
  g_ptr_array_add (self->tilesets, tileset);
  return tileset;
}

/* Tiled draws a tile at its picture's size. Only since 1.9 can it stretch one over the cell. */
static gboolean
suits_tiled (const KeepMapProfile *self, JsonObject *json)
{
  double width = keep_tiled_get_number (json, "tileWidth", self->cell_size[0]);

  if (keep_tiled_is_text (json, "size", "image"))
    return TRUE;
  return !keep_tiled_has (json, "size") &&
         (keep_tiled_has (json, "tiled") ||
          (!keep_tiled_has (json, "images") && width == self->cell_size[0] &&
           keep_tiled_get_number (json, "tileHeight", width) == self->cell_size[1]));
}

static void
index_tilesets (KeepMapProfile *self)
{
  JsonObject *all = keep_tiled_get_object (self->json, "tilesets");

  KEEP_TILED_FOREACH_MEMBER (name, all)
    {
      JsonObject *json = keep_tiled_get_object (all, name);

      if (json == NULL)
        continue;
      keep_map_profile_index_tileset (self, name, json, keep_map_profile_count_cells (self, json));
      if (!suits_tiled (self, json))
        g_ptr_array_remove_index (self->tilesets, self->tilesets->len - 1);
    }
}

/* @name may be NULL. */
KeepProfileTileset *
keep_map_profile_find_tileset (const KeepMapProfile *self, const char *name)
{
  for (guint i = 0; i < self->tilesets->len; i++)
    if (g_strcmp0 (((KeepProfileTileset *) self->tilesets->pdata[i])->name, name) == 0)
      return self->tilesets->pdata[i];
  return NULL;
}

/* The tileset that has the tile @id as its @cell; NULL if the tile has another look. */
KeepProfileTileset *
keep_map_profile_find_cell (const KeepMapProfile *self, KeepTile id, guint32 *cell)
{
  gpointer owner;

  if (id < 0 || id > G_MAXUINT32)
    return NULL;
  *cell = GPOINTER_TO_UINT (g_hash_table_lookup (self->cells, GUINT_TO_POINTER (id)));
  if (g_hash_table_lookup_extended (self->owners, GUINT_TO_POINTER (id), NULL, &owner))
    return owner;
  for (guint i = 0; i < self->tilesets->len; i++)
    {
      KeepProfileTileset *tileset = self->tilesets->pdata[i];

      *cell = (guint32) (id - tileset->first_id);
      if (id >= tileset->first_id && id < tileset->first_id + tileset->n_ids)
        return tileset;
    }
  return NULL;
}

/* The id of the tile that a cell is; -1 if it is none. */
gint64
keep_map_profile_get_id (const KeepMapProfile *self,
                         const KeepProfileTileset *tileset,
                         guint32 cell)
{
  JsonObject *entry = g_hash_table_lookup (tileset->entries, GUINT_TO_POINTER (cell));

  if (entry != NULL)
    return keep_tiled_get_int (entry, "id");
  return cell < tileset->n_ids &&
                 !g_hash_table_contains (self->owners, GUINT_TO_POINTER (tileset->first_id + cell))
             ? tileset->first_id + cell
             : -1;
}

static void
note_entry (KeepMapProfile *self, JsonObject *entry, KeepProfileTileset *tileset, guint32 cell)
{
  gint64 id = keep_tiled_get_int (entry, "id");

  g_hash_table_insert (self->owners, GUINT_TO_POINTER (id), tileset);
  g_hash_table_insert (self->cells, GUINT_TO_POINTER (id), GUINT_TO_POINTER (cell));
  if (tileset != NULL)
    g_hash_table_insert (tileset->entries, GUINT_TO_POINTER (cell), entry);
  self->last_id = MAX (self->last_id, id);
}

/* A cell is one tile at most, so that a map comes back with the tiles that it went with. */
static void
index_entry (KeepMapProfile *self, JsonObject *entry)
{
  gint64 id = keep_tiled_get_int (entry, "id");
  guint32 cell = (guint32) keep_tiled_get_int (entry, "cell");
  KeepProfileTileset *tileset =
      keep_tiled_has (entry, "tileset")
          ? keep_map_profile_find_tileset (self, keep_tiled_get_text (entry, "tileset", NULL))
          : keep_map_profile_find_cell (self, id, &cell);
  gint64 rival = tileset != NULL ? keep_map_profile_get_id (self, tileset, cell) : -1;

  KEEP_TILED_FOREACH_MEMBER (name, entry)
    if (keep_is_one_of (name, "image like size offset anchor keepAspect"))
      tileset = NULL;
  note_entry (self, entry,
              tileset != NULL && cell < tileset->n_cells && (rival < 0 || rival == id) ? tileset
                                                                                       : NULL,
              cell);
}

/* Whether an import drafted it. */
gboolean
keep_profile_is_imported (KeepJson profile)
{
  return keep_json_lookup (profile, "/tiled/folder").text != NULL;
}

/* @json is absent for a new profile. @folder, which is absolute, is where it lies or will. */
KeepMapProfile *
keep_map_profile_new (KeepJson json, const char *folder)
{
  KeepMapProfile *self = g_new (KeepMapProfile, 1);

  *self = (KeepMapProfile){
    .json = keep_tiled_from_json (json),
    .folder = g_strdup (folder),
    .tilesets = g_ptr_array_new_with_free_func (free_tileset),
    .owners = g_hash_table_new (NULL, NULL),
    .cells = g_hash_table_new (NULL, NULL),
    .files =
        g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) g_bytes_unref),
  };
  self->is_imported = keep_profile_is_imported (json);
  self->base = g_canonicalize_filename (
      keep_tiled_get_text (keep_tiled_get_object (self->json, "tiled"), "folder", "."), folder);
  self->cell_size[0] = keep_tiled_get_number (self->json, "tileSize", 32);
  self->cell_size[1] = keep_tiled_get_number (self->json, "tileHeight", self->cell_size[0]);
  for (int axis = 0; axis < 2; axis++)
    self->cell_size[axis] = CLAMP (round (self->cell_size[axis]), 1, G_MAXINT16);
  index_tilesets (self);
  KEEP_TILED_FOREACH (entry, self->json, "tiles")
    if (keep_tiled_is_number (keep_tiled_get (entry, "id")) &&
        keep_tiled_get_int (entry, "id") >= 0)
      index_entry (self, entry);
  return self;
}

/* That of a room. The built-in profile has no tilesets that another program could open. */
KeepMapProfile *
keep_map_profile_new_for (KeepProfile *profile)
{
  g_autofree char *folder =
      profile->path != NULL ? g_path_get_dirname (profile->path) : g_strdup ("/");
  KeepMapProfile *self =
      keep_map_profile_new (profile->path != NULL ? profile->json : KEEP_JSON_NONE, folder);

  if (profile->path != NULL && !profile->unreadable)
    self->text = g_bytes_ref (profile->bytes);
  return self;
}

/* An empty one for maps with cells of that size, whose paths count from @base. */
KeepMapProfile *
keep_map_profile_new_empty (const char *folder, const char *base, const double cell_size[2])
{
  g_autofree char *relative = keep_path_dup_relative (base, folder);
  g_autoptr (GString) text = g_string_new (NULL);

  keep_json_append (text, "{'tileSize':%l", (gint64) cell_size[0]);
  if (cell_size[1] != cell_size[0])
    keep_json_append (text, ",'tileHeight':%l", (gint64) cell_size[1]);
  keep_json_append (
      text,
      ",'view':'top','tileFields':{'type':{'shift':0,'bits':28},'flipDiagonal':{'shift':29},"
      "'flipY':{'shift':30},'flipX':{'shift':31}},'tiled':{'folder':%s}}",
      relative);
  return keep_map_profile_new (keep_json_wrap (text->str), folder);
}

void
keep_map_profile_free (KeepMapProfile *self)
{
  json_object_unref (self->json);
  g_clear_pointer (&self->text, g_bytes_unref);
  g_free (self->folder);
  g_free (self->base);
  g_ptr_array_unref (self->tilesets);
  g_hash_table_unref (self->owners);
  g_hash_table_unref (self->cells);
  g_hash_table_unref (self->files);
  g_clear_pointer (&self->enums, json_object_unref);
  g_free (self);
}

/* The first of some ids that no tile has. A map's own number is taken where it can be. */
gint64
keep_map_profile_find_free_id (KeepMapProfile *self, gint64 wanted)
{
  if (self->is_imported)
    return MAX (wanted, self->last_id + 1);
  return (self->last_id / ID_STEP + 1) * ID_STEP;
}

/* The cell's entry in `tiles`, which is made if need be. */
JsonObject *
keep_map_profile_ensure_entry (KeepMapProfile *self, KeepProfileTileset *tileset, guint32 cell)
{
  JsonObject *entry = g_hash_table_lookup (tileset->entries, GUINT_TO_POINTER (cell));
  gint64 id = keep_map_profile_get_id (self, tileset, cell);

  if (entry != NULL)
    return entry;
  entry = keep_tiled_append (self->json, "tiles");
  json_object_set_int_member (entry, "id",
                              id >= 0                    ? id
                              : self->last_id >= ID_STEP ? self->last_id + 1
                                                         : keep_map_profile_find_free_id (self, 0));
  if (id < 0)
    {
      json_object_set_string_member (entry, "tileset", tileset->name);
      json_object_set_int_member (entry, "cell", cell);
    }
  note_entry (self, entry, tileset, cell);
  return entry;
}

/* A cell that a tileset has gained gets an id of its own, so that no other tile shifts. */
gint64
keep_map_profile_ensure_id (KeepMapProfile *self, KeepProfileTileset *tileset, guint32 cell)
{
  gint64 id = keep_map_profile_get_id (self, tileset, cell);

  return id >= 0 ? id
                 : keep_tiled_get_int (keep_map_profile_ensure_entry (self, tileset, cell), "id");
}

/* A name like @wanted that the profile's member @section does not have. */
char *
keep_map_profile_dup_free_name (const KeepMapProfile *self, const char *section, const char *wanted)
{
  char *name = g_strdup (*wanted != '\0' ? wanted : section);

  for (guint number = 2; keep_tiled_has (keep_tiled_get_object (self->json, section), name);
       number++)
    {
      g_free (name);
      name = g_strdup_printf ("%s (%u)", *wanted != '\0' ? wanted : section, number);
    }
  return name;
}

/* The text with all that was added. What it had before keeps its spelling. */
GBytes *
keep_map_profile_dup_text (const KeepMapProfile *self)
{
  g_autoptr (JsonObject) start = NULL;
  KeepJson whole;
  KeepJson root;
  char *text;

  if (self->text == NULL)
    {
      g_autofree char *json = keep_tiled_dup_json (self->json);
      g_autofree char *indented = keep_json_dup_indented (keep_json_wrap (json));

      text = g_strconcat (indented, "\n", NULL);
      return g_bytes_new_take (text, strlen (text));
    }
  whole.text = g_bytes_get_data (self->text, &whole.length);
  keep_json_parse_file (self->text, &root, NULL);
  start = keep_tiled_from_json (root);
  text = keep_tiled_dup_patched (whole, root, start, self->json, FALSE);
  return text != NULL ? g_bytes_new_take (text, strlen (text)) : g_bytes_ref (self->text);
}
