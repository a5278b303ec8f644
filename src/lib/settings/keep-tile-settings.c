/* A tile's settings, whether it has an entry, is only a cell of a sheet, or is built in. */

#include "config.h"

#include "base/keep-error-private.h"
#include "profile/keep-profile-private.h"
#include "settings/keep-references-private.h"
#include "settings/keep-settings-edits.h"
#include "json/keep-json-private.h"
#include "json/keep-splices-private.h"

static gboolean
has_entry (KeepProfileEdit *self, KeepTile id)
{
  return keep_find_tile_entry (keep_profile_edit_get_json (self), id, NULL).text != NULL;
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

/* The entries that count, by id, so that many tiles cost one pass over the text. */
static GHashTable *
index_entries (KeepJson text)
{
  GHashTable *entries = g_hash_table_new_full (g_int64_hash, g_int64_equal, g_free, g_free);

  for (KeepJsonIter iter = keep_json_iter (keep_json_member (text, "tiles"));
       keep_json_iter_next (&iter);)
    {
      KeepTile id = keep_tile_from_json (keep_json_member (iter.value, "id"));

      if (id == KEEP_TILE_NONE)
        continue;
      id = keep_tile_is_text (id) ? id : (guint32) id;
      g_hash_table_insert (entries, g_memdup2 (&id, sizeof id),
                           g_memdup2 (&iter.value, sizeof iter.value));
    }
  return entries;
}

static KeepJson
get_entry (GHashTable *entries, KeepProfile *profile, KeepTile tile)
{
  const KeepJson *entry =
      g_hash_table_lookup (entries, &(KeepTile){ keep_profile_get_tile_id (profile, tile) });

  return entry != NULL ? *entry : KEEP_JSON_NONE;
}

static char *
dup_setting (KeepProfile *profile, GHashTable *entries, KeepTile tile, const char *member)
{
  KeepJson entry = get_entry (entries, profile, tile);
  const KeepTileType *ours = entry.text == NULL ? find_built_in (profile, tile) : NULL;
  KeepJson value = keep_json_member (ours != NULL ? ours->entry : entry, member);

  if (ours != NULL && g_str_equal (member, "name"))
    return keep_json_quote (ours->name);
  return value.text != NULL ? keep_json_dup_strict (value) : NULL;
}

/* The JSON of a member that all @tiles have in @text, or as built-in tiles. NULL if it is not set,
 * or if they differ. */
char *
keep_dup_shared_setting (KeepProfile *profile,
                         KeepJson text,
                         const GArray *tiles,
                         const char *member,
                         gboolean *is_mixed)
{
  g_autoptr (GHashTable) entries = index_entries (text);
  g_autofree char *first = NULL;

  *is_mixed = FALSE;
  for (guint i = 0; i < tiles->len && !*is_mixed; i++)
    {
      g_autofree char *json =
          dup_setting (profile, entries, g_array_index (tiles, KeepTile, i), member);

      if (i == 0)
        first = g_steal_pointer (&json);
      else
        *is_mixed = g_strcmp0 (first, json) != 0;
    }
  return *is_mixed ? NULL : g_steal_pointer (&first);
}

char *
keep_dup_tile_setting (KeepProfile *profile, KeepJson text, KeepTile tile, const char *member)
{
  g_autoptr (GHashTable) entries = index_entries (text);

  return dup_setting (profile, entries, tile, member);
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

  if (ours == NULL || has_entry (self, ours->type))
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

/* Without a @member, this removes the tiles' entries. A new entry needs a list to go in. */
static void
splice_entries (KeepProfileEdit *self,
                KeepProfile *profile,
                const GArray *tiles,
                const char *member,
                const char *json)
{
  KeepJson root = keep_profile_edit_get_json (self);
  KeepJson list = keep_json_member (root, "tiles");
  g_autoptr (GHashTable) entries = index_entries (root);
  g_autoptr (KeepSplices) splices = keep_splices_new (root);

  if (keep_json_get_kind (list) != KEEP_JSON_ARRAY)
    return;
  for (guint i = 0; i < tiles->len; i++)
    {
      KeepTile id = keep_profile_get_tile_id (profile, g_array_index (tiles, KeepTile, i));
      KeepJson entry = get_entry (entries, profile, g_array_index (tiles, KeepTile, i));
      g_autoptr (GString) fresh = g_string_new ("{\"id\":");

      if (entry.text == NULL && json != NULL)
        {
          keep_tile_append_json (fresh, id);
          keep_json_append (fresh, ",%s:%j}", member, keep_json_wrap (json));
          keep_splices_insert (splices, list.text, NULL, KEEP_JSON_NONE, fresh->str);
        }
      else if (entry.text == NULL)
        continue;
      else if (member == NULL || (json == NULL && keep_json_member (entry, member).text != NULL &&
                                  keep_json_count (entry) == 2 && is_cell (profile, id)))
        keep_splices_remove (splices, list.text, entry.text);
      else
        keep_splices_set_member (splices, entry, member, json);
    }
  keep_profile_edit_splice (self, splices);
}

/* NULL for @json unsets it. A cell's entry goes once it has nothing to add. */
void
keep_profile_edit_set_shared_setting (KeepProfileEdit *self,
                                      KeepProfile *profile,
                                      const GArray *tiles,
                                      const char *member,
                                      const char *json)
{
  g_autoptr (GArray) rest = g_array_copy ((GArray *) tiles);

  for (guint i = 0; i < tiles->len; i++)
    adopt_built_in (self, profile, g_array_index (tiles, KeepTile, i));
  /* The first makes the list, and shows the others how an entry is spaced. */
  if (json != NULL && tiles->len > 0)
    {
      keep_profile_edit_set_tile (
          self, keep_profile_get_tile_id (profile, g_array_index (tiles, KeepTile, 0)), member,
          json);
      g_array_remove_index (rest, 0);
    }
  if (rest->len > 0)
    splice_entries (self, profile, rest, member, json);
}

void
keep_profile_edit_set_tile_setting (KeepProfileEdit *self,
                                    KeepProfile *profile,
                                    KeepTile tile,
                                    const char *member,
                                    const char *json)
{
  g_autoptr (GArray) tiles = g_array_new (FALSE, FALSE, sizeof (KeepTile));

  keep_profile_edit_set_shared_setting (self, profile, g_array_append_val (tiles, tile), member,
                                        json);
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
  else if (has_entry (self, id) || is_cell (profile, id))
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
  if (find_built_in (profile, tile) == NULL)
    {
      keep_profile_edit_take (self, "/tiles/-", g_strdup_printf ("{\"id\":%s}", id));
      return;
    }
  adopt_built_in (self, profile, tile);
  keep_profile_edit_set_tile (self, keep_profile_get_tile_id (profile, tile), "id", id);
}

/* Makes the tile's name, look and all stand for another saved value, also in sets and rules. No
 * room is changed. */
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
  keep_profile_edit_follow_id (self, id, new_id);
}

/* A cell or a built-in tile is then as it was without its entry. */
void
keep_profile_edit_remove_tiles (KeepProfileEdit *self, KeepProfile *profile, const GArray *tiles)
{
  splice_entries (self, profile, tiles, NULL, NULL);
}

/* Gives the flips the top bits, as Tiled does. */
void
keep_profile_edit_add_flips (KeepProfileEdit *self)
{
  keep_profile_edit_set (self, "/tileFields/flipX", "{\"shift\":31}");
  keep_profile_edit_set (self, "/tileFields/flipY", "{\"shift\":30}");
  keep_profile_edit_set (self, "/tileFields/flipDiagonal", "{\"shift\":29}");
}
