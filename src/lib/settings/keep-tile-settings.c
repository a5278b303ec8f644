/* A tile's settings, whether it has an entry, is only a cell of a sheet, or is built in. */

#include "config.h"

#include "base/keep-error-private.h"
#include "profile/keep-profile-private.h"
#include "settings/keep-settings-edits.h"
#include "json/keep-json-private.h"

static KeepJson
find_entry (KeepProfileEdit *self, KeepTile id, char **pointer)
{
  gssize index;
  KeepJson entry = keep_find_tile_entry (keep_profile_edit_get_json (self), id, &index);

  if (pointer != NULL)
    *pointer = index >= 0 ? g_strdup_printf ("/tiles/%" G_GSSIZE_FORMAT, index) : NULL;
  return entry;
}

/* NULL unless the tile is ours, and not the game's. */
static const KeepTileType *
find_built_in (KeepProfile *profile, KeepTile tile)
{
  const KeepTileType *type = keep_profile_find_type (profile, tile);

  return type != NULL && (profile->path == NULL || !g_hash_table_contains (profile->types, type))
             ? type
             : NULL;
}

/* The JSON of a member of the tile's entry in @text, or of what a built-in tile has. NULL if it is
 * not set. */
char *
keep_dup_tile_setting (KeepProfile *profile, KeepJson text, KeepTile tile, const char *member)
{
  KeepJson entry = keep_find_tile_entry (text, keep_profile_get_tile_id (profile, tile), NULL);
  const KeepTileType *ours = entry.text == NULL ? find_built_in (profile, tile) : NULL;
  KeepJson value = keep_json_member (ours != NULL ? ours->entry : entry, member);

  if (ours != NULL && g_str_equal (member, "name"))
    return keep_json_quote (ours->name);
  return value.text != NULL ? keep_json_dup_strict (value) : NULL;
}

/* Whether the palette gives the tile its look, which is else only guessed. */
gboolean
keep_profile_draws_tile (KeepProfile *profile, KeepTile tile)
{
  const KeepTileType *type = keep_profile_find_type (profile, tile);

  return type != NULL && (type->texture != NULL || type->color != 0);
}

/* An entry takes the place of a built-in tile, so it starts out just like that. */
static void
adopt_built_in (KeepProfileEdit *self, KeepProfile *profile, KeepTile tile)
{
  const KeepTileType *ours = find_built_in (profile, tile);
  g_autoptr (GString) entry = g_string_new (NULL);

  if (ours == NULL || find_entry (self, ours->type, NULL).text != NULL)
    return;
  keep_json_append (entry, "{'id':%l,'like':%l,'name':%s", ours->type, ours->type, ours->name);
  if (ours->solid)
    keep_json_append (entry, ",'solid':true");
  keep_profile_edit_set (self, "/tiles/-", g_string_append_c (entry, '}')->str);
}

static gboolean
is_cell (KeepProfile *profile, KeepTile id)
{
  const KeepTileType *type =
      keep_profile_find_type (profile, keep_profile_get_id_tile (profile, id));

  return type != NULL && type->tileset != NULL && type->tileset->first_id >= 0 &&
         type->tileset->first_id + type->cell == id;
}

/* NULL for @json unsets it. A cell's entry goes once it has nothing to add. */
void
keep_profile_edit_set_tile_setting (KeepProfileEdit *self,
                                    KeepProfile *profile,
                                    KeepTile tile,
                                    const char *member,
                                    const char *json)
{
  KeepTile id = keep_profile_get_tile_id (profile, tile);
  g_autofree char *pointer = NULL;

  adopt_built_in (self, profile, tile);
  keep_profile_edit_set_tile (self, id, member, json);
  if (json == NULL && keep_json_count (find_entry (self, id, &pointer)) == 1 &&
      is_cell (profile, id))
    keep_profile_edit_remove (self, pointer);
}

/* Makes a cell the tile's look, in place of any other. */
void
keep_profile_edit_set_tile_cell (
    KeepProfileEdit *self, KeepProfile *profile, KeepTile tile, const char *tileset, int cell)
{
  static const char *const looks[] = { "like", "image", "colorKey", "color", "frames", "autoTile" };
  KeepTile id = keep_profile_get_tile_id (profile, tile);
  g_autofree char *name = keep_json_quote (tileset);
  g_autofree char *number = keep_json_format ("%d", cell);

  adopt_built_in (self, profile, tile);
  keep_profile_edit_set_tile (self, id, "tileset", name);
  keep_profile_edit_set_tile (self, id, "cell", number);
  for (gsize i = 0; i < G_N_ELEMENTS (looks); i++)
    keep_profile_edit_set_tile (self, id, looks[i], NULL);
}

/* A cell that has no entry may give its value up to another look. */
static gboolean
require_free (KeepProfileEdit *self, KeepProfile *profile, KeepTile tile)
{
  g_autofree char *value = keep_tile_dup_text (tile);
  g_autofree char *name = keep_profile_describe_tile (profile, tile);
  KeepTile id = keep_profile_get_tile_id (profile, tile);
  GError *error = NULL;

  if (!keep_tile_is_text (tile) &&
      (guint32) keep_profile_get_id_tile (profile, id) != (guint32) tile)
    keep_set_error (&error, KEEP_ERROR_INVALID,
                    _ ("The value %s has bits set that do not belong to a tile’s type"), value);
  else if (id == 0 && !keep_profile_has_games_layout (profile))
    keep_set_error (&error, KEEP_ERROR_INVALID, _ ("The value 0 means an empty cell"));
  else if (find_entry (self, id, NULL).text != NULL || is_cell (profile, id))
    keep_set_error (&error, KEEP_ERROR_INVALID, _ ("The value %s already stands for “%s”"), value,
                    name);
  else
    return TRUE;
  keep_profile_edit_fail (self, error);
  return FALSE;
}

/* A negative value keeps its sign, as the game's saves have it. */
static char *
dup_id (KeepProfile *profile, KeepTile tile)
{
  GString *json = g_string_new (NULL);

  keep_tile_append_json (json, profile->type_field.mask == G_MAXUINT32
                                   ? tile
                                   : keep_profile_get_tile_id (profile, tile));
  return g_string_free (json, FALSE);
}

void
keep_profile_edit_add_tile (KeepProfileEdit *self, KeepProfile *profile, KeepTile tile)
{
  g_autofree char *id = dup_id (profile, tile);

  if (!require_free (self, profile, tile))
    return;
  adopt_built_in (self, profile, tile);
  keep_profile_edit_set_tile (self, keep_profile_get_tile_id (profile, tile), "id", id);
}

/* Makes the tile's name, look and all stand for another saved value. No room is changed. */
void
keep_profile_edit_move_tile (KeepProfileEdit *self,
                             KeepProfile *profile,
                             KeepTile from,
                             KeepTile to)
{
  KeepTile id = keep_profile_get_tile_id (profile, from);
  g_autofree char *new_id = dup_id (profile, to);
  int cell = 0;
  const KeepTileset *tileset = keep_profile_find_tile_cell (profile, from, &cell);

  if (id == keep_profile_get_tile_id (profile, to) || !require_free (self, profile, to))
    return;
  adopt_built_in (self, profile, from);
  if (is_cell (profile, id))
    {
      g_autofree char *name = keep_json_quote (tileset->name);
      g_autofree char *number = keep_json_format ("%d", cell);

      keep_profile_edit_set_tile (self, id, "tileset", name);
      keep_profile_edit_set_tile (self, id, "cell", number);
    }
  keep_profile_edit_set_tile (self, id, "id", new_id);
}

/* A cell or a built-in tile is then as it was without its entry. */
void
keep_profile_edit_remove_tile (KeepProfileEdit *self, KeepProfile *profile, KeepTile tile)
{
  g_autofree char *pointer = NULL;

  if (find_entry (self, keep_profile_get_tile_id (profile, tile), &pointer).text != NULL)
    keep_profile_edit_remove (self, pointer);
}

/* Gives the flips the top bits, as Tiled does. */
void
keep_profile_edit_add_flips (KeepProfileEdit *self)
{
  keep_profile_edit_set (self, "/tileFields/flipX", "{\"shift\":31}");
  keep_profile_edit_set (self, "/tileFields/flipY", "{\"shift\":30}");
  keep_profile_edit_set (self, "/tileFields/flipDiagonal", "{\"shift\":29}");
}
