/* Puts a proposed set into a profile. */

#include "config.h"

#include "base/keep-error-private.h"
#include "looks/keep-set-proposal.h"
#include "profile/keep-profile-private.h"

/* The names in the `groups` of a profile's tiles, in the order in which they first appear. */
GStrv
keep_list_tile_groups (KeepJson profile)
{
  g_autoptr (GHashTable) seen = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GStrvBuilder) names = g_strv_builder_new ();

  for (KeepJsonIter tile = keep_json_iter (keep_json_member (profile, "tiles"));
       keep_json_iter_next (&tile);)
    for (KeepJsonIter group = keep_json_iter (keep_json_member (tile.value, "groups"));
         keep_json_iter_next (&group);)
      {
        char *name = keep_json_dup_string (group.value);

        if (name != NULL && g_hash_table_add (seen, name))
          g_strv_builder_add (names, name);
      }
  return g_strv_builder_end (names);
}

/* The id after the highest. The text may be newer than @profile, and so have more entries. */
static gboolean
find_new_id (KeepProfileEdit *self, KeepProfile *profile, KeepTile *id, GError **error)
{
  g_autoptr (GArray) tiles = keep_profile_list_tiles (profile);

  *id = 1;
  for (guint i = 0; i < tiles->len; i++)
    if (!keep_tile_is_text (g_array_index (tiles, KeepTile, i)))
      *id = MAX (*id, keep_profile_get_tile_id (profile, g_array_index (tiles, KeepTile, i)) + 1);
  while (keep_find_tile_entry (keep_profile_edit_get_json (self), *id, NULL).text != NULL)
    ++*id;
  return *id <= profile->type_field.mask ||
         keep_fail (error, KEEP_ERROR_LIMIT,
                    _ ("No id is left for a new tile. Choose one that the game has"));
}

/* An entry takes the place of a built-in tile, which must not stop being solid by that. */
static void
take_over_tile (KeepProfileEdit *self, KeepProfile *profile, KeepTile tile, const char *name)
{
  const KeepTileType *type = keep_profile_find_type (profile, tile);
  KeepTile id = keep_profile_get_tile_id (profile, tile);
  KeepJson entry = keep_find_tile_entry (keep_profile_edit_get_json (self), id, NULL);
  g_autofree char *quoted =
      keep_json_quote (type != NULL && type->name != NULL ? type->name : name);
  gboolean is_solid = entry.text == NULL && type != NULL && type->solid;

  if (keep_json_member (entry, "name").text == NULL)
    keep_profile_edit_set_tile (self, id, "name", quoted);
  if (is_solid)
    keep_profile_edit_set_tile (self, id, "solid", "true");
}

static gboolean
require_addable (KeepProfileEdit *self,
                 const KeepSetProposal *proposal,
                 const char *name,
                 GError **error)
{
  g_autoptr (GArray) cells = keep_set_proposal_list_cells (proposal);
  KeepJson sets = keep_json_member (keep_profile_edit_get_json (self), "autoTiles");

  if (cells->len == 0)
    return keep_fail (error, KEEP_ERROR_INVALID, _ ("All those cells are blank"));
  if (*name == '\0')
    return keep_fail (error, KEEP_ERROR_INVALID, _ ("The set needs a name, such as “Water”"));
  return keep_json_member (sets, name).text == NULL ||
         keep_fail (error, KEEP_ERROR_INVALID, _ ("The name “%s” is taken"), name);
}

/* Adds the set, and makes it the look of @tile, or of a new tile for KEEP_TILE_NONE. Returns that
 * tile. */
KeepTile
keep_profile_edit_add_auto_tile (KeepProfileEdit *self,
                                 KeepProfile *profile,
                                 const KeepSetProposal *proposal,
                                 const char *name,
                                 KeepTile tile)
{
  g_autofree char *pointer = keep_json_pointer_append ("/autoTiles", name);
  g_autofree char *quoted = keep_json_quote (name);
  KeepTile id = tile != KEEP_TILE_NONE ? keep_profile_get_tile_id (profile, tile) : 0;
  GError *error = NULL;

  if (!require_addable (self, proposal, name, &error) ||
      (tile == KEEP_TILE_NONE && !find_new_id (self, profile, &id, &error)))
    {
      keep_profile_edit_fail (self, error);
      return KEEP_TILE_NONE;
    }
  tile = keep_profile_get_id_tile (profile, id);
  keep_profile_edit_take (self, pointer, keep_set_proposal_dup_json (proposal));
  take_over_tile (self, profile, tile, name);
  keep_profile_edit_set_tile (self, id, "autoTile", quoted);
  return tile;
}
