/* It lists what was found and claims nothing more: ranges and stack sizes are for the game's people
 * to add. */

#include "config.h"

#include "base/keep-error-private.h"
#include "base/keep-secrets.h"
#include "check/keep-profile-file-private.h"
#include "check/keep-profile-proposal.h"
#include "guess/keep-layouts-proposal-private.h"
#include "guess/keep-read-any-private.h"
#include "model/keep-part.h"
#include "profile/keep-profile-private.h"
#include "json/keep-json-private.h"
#include "json/keep-outline-private.h"

/* More than this are packed values, which want "tileFields" and not a palette. */
#define MOST_TILES 4096

struct _KeepProfileProposal
{
  KeepProfile *builtin;
  KeepLayoutsProposal *layouts;
  gboolean has_own_rooms;
  gboolean uses_our_terrain;
  GTree *tiles;
  GTree *components;
  GTree *items;
  GTree *plugins;
  KeepOutline outline;
};

static int
compare_tiles (gconstpointer a, gconstpointer b)
{
  return (GPOINTER_TO_UINT (a) > GPOINTER_TO_UINT (b)) -
         (GPOINTER_TO_UINT (a) < GPOINTER_TO_UINT (b));
}

static int
compare_names (gconstpointer a, gconstpointer b, gpointer user_data)
{
  return strcmp (a, b);
}

/**
 * keep_profile_proposal_new:
 *
 * Returns: (transfer full): a draft that has seen no room
 */
KeepProfileProposal *
keep_profile_proposal_new (void)
{
  KeepProfileProposal *self = g_new0 (KeepProfileProposal, 1);

  self->builtin = keep_profile_new_builtin ();
  self->layouts = keep_layouts_proposal_new ();
  self->tiles = g_tree_new (compare_tiles);
  self->components = g_tree_new_full (compare_names, NULL, g_free, NULL);
  self->items = g_tree_new_full (compare_names, NULL, g_free, NULL);
  self->plugins = g_tree_new_full (compare_names, NULL, g_free, NULL);
  return self;
}

void
keep_profile_proposal_free (KeepProfileProposal *self)
{
  g_object_unref (self->builtin);
  keep_layouts_proposal_free (self->layouts);
  g_tree_unref (self->tiles);
  g_tree_unref (self->components);
  g_tree_unref (self->items);
  g_tree_unref (self->plugins);
  keep_outline_clear (&self->outline);
  g_free (self);
}

static void
add_name (GTree *names, KeepJson value)
{
  g_autofree char *name = keep_json_dup_text (value);

  if (name != NULL && !keep_text_holds_secret (name, strlen (name)))
    g_tree_insert (names, g_steal_pointer (&name), NULL);
}

static void
add_components (const KeepPart *part, gpointer user_data)
{
  KeepProfileProposal *self = user_data;

  for (KeepJsonIter iter = keep_json_iter (part->json);
       part->kind == KEEP_KIND_ENTITIES && keep_json_iter_next (&iter);)
    {
      g_autofree char *name = keep_json_dup_string (iter.key);

      if (name != NULL && !keep_is_common_member (name))
        add_name (self->components, iter.key);
    }
}

static void
add_record (KeepProfileProposal *self, const KeepRecord *record)
{
  const KeepNode *root = keep_outline_read (&self->outline, keep_record_get_json (record));

  keep_record_foreach_part (record, self->builtin, add_components, self);
  for (const KeepNode *node = root; node < root + root->size; node++)
    add_name (self->items, keep_node_get_json (keep_node_member (node, "item")));
}

static void
add_tiles (KeepProfileProposal *self, GArray *tiles)
{
  for (guint i = 0; i < tiles->len && g_tree_nnodes (self->tiles) < MOST_TILES; i++)
    g_tree_insert (self->tiles, GUINT_TO_POINTER ((guint32) g_array_index (tiles, KeepTile, i)),
                   NULL);
}

/**
 * keep_profile_proposal_add_room:
 * @snapshot: of a room in Tilekeep's own format
 */
gboolean
keep_profile_proposal_add_room (KeepProfileProposal *self, KeepSnapshot *snapshot, GError **error)
{
  g_autoptr (GArray) used = keep_snapshot_list_used_tiles (snapshot, KEEP_ALL_LAYERS, error);
  g_autoptr (GArray) ours = keep_profile_list_tiles (self->builtin);

  if (used == NULL)
    return FALSE;
  self->has_own_rooms = TRUE;
  keep_layouts_proposal_add_own_room (self->layouts, keep_snapshot_get_header (snapshot));
  /* Our generators place our tiles, which would lose their look if the palette lacked them. */
  if (keep_base_get_generator (keep_snapshot_get_base (snapshot)) != NULL)
    {
      self->uses_our_terrain = TRUE;
      add_tiles (self, ours);
    }
  add_tiles (self, used);
  for (KeepJsonIter iter = keep_json_iter (
           keep_json_lookup (keep_snapshot_get_header (snapshot), "/config/plugins"));
       keep_json_iter_next (&iter);)
    add_name (self->plugins, iter.value);

  for (KeepKind kind = 0; kind < KEEP_N_OWN_KINDS; kind++)
    {
      g_autoptr (GPtrArray) records = keep_snapshot_list_records (snapshot, kind, error);

      if (records == NULL)
        return FALSE;
      for (guint i = 0; i < records->len; i++)
        add_record (self, records->pdata[i]);
    }
  return TRUE;
}

/**
 * keep_profile_proposal_add_guess:
 * @guess: of a game's save; see keep_guess_is_save()
 * @name: what the notes call its file
 *
 * Saves that are alike share a layout, which has what any of them has.
 */
void
keep_profile_proposal_add_guess (KeepProfileProposal *self, KeepGuess *guess, const char *name)
{
  keep_layouts_proposal_add_guess (self->layouts, guess, name);
}

/**
 * keep_profile_proposal_list_notes:
 *
 * Returns: (transfer full): lines that say what was found in the saves, and what is unsure
 */
GStrv
keep_profile_proposal_list_notes (KeepProfileProposal *self)
{
  return keep_layouts_proposal_list_notes (self->layouts);
}

static void
write_tile (KeepProfileProposal *self, GString *out, guint32 tile)
{
  const KeepTileType *ours =
      self->uses_our_terrain ? keep_profile_find_type (self->builtin, tile) : NULL;
  g_autofree char *plain = g_strdup_printf ("Tile %u", tile);
  g_autofree char *name = keep_json_quote (ours != NULL ? ours->name : plain);

  g_string_append_printf (out, "{\"id\": %u, \"name\": %s, \"solid\": %s, ", tile, name,
                          ours == NULL || ours->solid ? "true" : "false");
  if (ours != NULL)
    g_string_append_printf (out, "\"like\": %u}", tile);
  else
    g_string_append_printf (out, "\"color\": \"#%06x\"}", keep_invent_color (tile) & 0xffffff);
}

static void
write_names (GString *out, const char *member, GTree *names, gboolean is_object)
{
  g_string_append_printf (out, ",\n  \"%s\": %c", member, is_object ? '{' : '[');
  for (GTreeNode *node = g_tree_node_first (names); node != NULL; node = g_tree_node_next (node))
    {
      g_autofree char *name = keep_json_quote (g_tree_node_key (node));

      g_string_append_printf (out, "\n    %s%s%s", name, is_object ? ": {}" : "",
                              g_tree_node_next (node) != NULL ? "," : "\n  ");
    }
  g_string_append_c (out, is_object ? '}' : ']');
}

static void
write_what_rooms_hold (KeepProfileProposal *self, GString *out)
{
  g_string_append (out, ",\n  \"tiles\": [");
  for (GTreeNode *node = g_tree_node_first (self->tiles); node != NULL;
       node = g_tree_node_next (node))
    {
      write_tile (self, g_string_append (out, "\n    "), GPOINTER_TO_UINT (g_tree_node_key (node)));
      g_string_append (out, g_tree_node_next (node) != NULL ? "," : "\n  ");
    }
  g_string_append_c (out, ']');
  write_names (out, "components", self->components, TRUE);
  write_names (out, "items", self->items, TRUE);
  write_names (out, "plugins", self->plugins, FALSE);
}

/**
 * keep_profile_proposal_dup_text:
 *
 * Returns: (transfer full): the content for a tilekeep.profile
 */
char *
keep_profile_proposal_dup_text (KeepProfileProposal *self)
{
  g_auto (GStrv) layouts = keep_layouts_proposal_list_layouts (self->layouts);
  GString *out = g_string_new (NULL);
  g_autoptr (GBytes) text = NULL;

  /* Our own rooms count their positions in these pixels, and take their view from their base. */
  if (self->has_own_rooms || layouts[0] == NULL)
    write_what_rooms_hold (self, g_string_append (out, "{\n  \"tileSize\": 32"));
  else
    g_string_printf (out, "{\n  \"tileSize\": %u,\n  \"view\": \"%s\"",
                     keep_layouts_proposal_get_tile_size (self->layouts),
                     keep_layouts_proposal_get_view (self->layouts));
  g_string_append (out, "\n}\n");
  if (layouts[0] == NULL)
    return g_string_free (out, FALSE);
  text = g_string_free_to_bytes (out);
  return keep_profile_text_add_layouts (text, (const char *const *) layouts, NULL, NULL);
}

static gboolean
save_as (KeepProfileProposal *self, const char *path, const char *outdated, GError **error)
{
  g_auto (GStrv) layouts = keep_layouts_proposal_list_layouts (self->layouts);
  g_autofree char *text = keep_profile_proposal_dup_text (self);

  if (layouts[0] != NULL && g_file_test (path, G_FILE_TEST_EXISTS))
    return keep_profile_file_add_layouts (path, (const char *const *) layouts, outdated, error);
  return keep_profile_file_create (path, text, error);
}

/**
 * keep_profile_proposal_save:
 *
 * Makes it the profile in @folder. A profile that is there keeps every byte, and gains only the
 * draft's layouts; if the draft has none, this fails with `G_IO_ERROR_EXISTS`.
 */
gboolean
keep_profile_proposal_save (KeepProfileProposal *self, const char *folder, GError **error)
{
  g_autofree char *path = g_build_filename (folder, KEEP_PROFILE_FILE_NAME, NULL);

  return save_as (self, path, NULL, error);
}

/**
 * keep_guess_save:
 * @room_path: the file that it is a guess of
 * @profile_path: (nullable): the profile to write to, if not the one that governs that file
 *
 * Puts the layout, by the present choices, into the profile, in place of one that the file had
 * there. Every other byte stays. Where there is no profile, one is drafted beside the file.
 */
gboolean
keep_guess_save (KeepGuess *self, const char *room_path, const char *profile_path, GError **error)
{
  g_autoptr (KeepProfileProposal) draft = keep_profile_proposal_new ();
  g_autofree char *folder = g_path_get_dirname (room_path);
  g_autofree char *path =
      profile_path != NULL ? g_strdup (profile_path) : keep_profile_locate (folder);
  g_autoptr (KeepProfile) profile = path != NULL ? keep_profile_load (path) : NULL;
  g_autofree char *outdated = profile != NULL ? keep_guess_dup_saved_layout (self, profile) : NULL;

  if (!keep_guess_is_save (self))
    return keep_fail (error, KEEP_ERROR_INVALID,
                      _ ("There is no layout to keep, since no terrain and no records were found"));
  keep_profile_proposal_add_guess (draft, self, room_path);
  return path != NULL ? save_as (draft, path, outdated, error)
                      : keep_profile_proposal_save (draft, folder, error);
}
