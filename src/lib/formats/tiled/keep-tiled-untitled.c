/* A map as a room that has no file yet. Its profile is a provisional one, until the room is saved.
 */

#include "config.h"

#include <glib/gstdio.h>
#include <unistd.h>

#include "base/keep-error-private.h"
#include "base/keep-file-private.h"
#include "formats/tiled/keep-map-profile-private.h"
#include "formats/tiled/keep-tiled-import-private.h"
#include "formats/tiled/keep-tiled-json-private.h"
#include "formats/tiled/keep-tiled-paths-private.h"
#include "formats/tiled/keep-tiled-room-private.h"
#include "formats/tiled/keep-tiled-tree-private.h"
#include "model/keep-room-private.h"
#include "profile/keep-profile-private.h"
#include "session/keep-provisional-profile.h"

/* The folder beside the maps that is proposed for their rooms. */
#define ROOMS_FOLDER "rooms"
#define MOST_FOLDERS_TRIED 100
/* Under "tiled": the digest of the profile that a provisional one started as. */
#define ORIGIN "origin"

typedef struct
{
  const KeepMapProfile *profile;
  const char *folder;
  GHashTable *files;
} Move;

/* An image in a provisional profile's own folder goes with it. */
static void
move_image (const Move *self, JsonObject *owner)
{
  const char *name = keep_tiled_get_text (owner, "image", "");
  g_autofree char *path = g_build_filename (self->profile->folder, name, NULL);
  GBytes *content = self->files != NULL && *name != '\0' && strchr (name, '/') == NULL
                        ? keep_file_read (path, KEEP_MOST_IMAGE_BYTES, NULL, NULL)
                        : NULL;

  if (content != NULL)
    g_hash_table_insert (self->files, g_strdup (name), content);
  else
    keep_tiled_move_path (owner, "image", self->profile->folder, self->folder);
}

static void
move_images (const Move *self, JsonObject *owner, const char *section)
{
  JsonObject *all = keep_tiled_get_object (owner, section);

  KEEP_TILED_FOREACH_MEMBER (name, all)
    {
      move_image (self, keep_tiled_get_object (all, name));
      move_images (self, keep_tiled_get_object (all, name), "images");
    }
}

/* The same profile as a new one in @folder. */
static KeepMapProfile *
dup_moved (const KeepMapProfile *profile, const char *folder, gboolean is_provisional)
{
  g_autoptr (JsonObject) json = keep_tiled_copy (profile->json, "");
  g_autoptr (GHashTable) files =
      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) g_bytes_unref);
  Move move = { profile, folder, is_provisional ? files : NULL };
  g_autofree char *text = NULL;
  KeepMapProfile *moved;

  move_images (&move, json, "tilesets");
  move_images (&move, json, "images");
  move_images (&move, json, "sprites");
  KEEP_TILED_FOREACH (entry, json, "tiles")
    move_image (&move, entry);
  keep_tiled_move_path (keep_tiled_get_object (json, "tiled"), "folder", profile->folder, folder);
  keep_tiled_remove (keep_tiled_get_object (json, "tiled"), ORIGIN);
  text = keep_tiled_dup_json (json);
  moved = keep_map_profile_new (keep_json_wrap (text), folder);
  g_hash_table_unref (moved->files);
  moved->files = g_steal_pointer (&files);
  return moved;
}

static char *
dup_digest (const KeepMapProfile *profile)
{
  return g_compute_checksum_for_bytes (G_CHECKSUM_SHA256, profile->text);
}

/* It starts as the profile of the maps that were saved before, so that the room can join them. */
static KeepMapProfile *
start_profile (const KeepTiledMap *map, const char *folder)
{
  g_autofree char *beside = g_path_get_dirname (map->path);

  for (int is_within = FALSE; is_within <= TRUE; is_within++)
    {
      g_autofree char *home = g_build_filename (beside, is_within ? ROOMS_FOLDER : NULL, NULL);
      g_autoptr (KeepMapProfile) project = keep_map_profile_load_imported (home);

      if (project != NULL && keep_map_profile_has_cells_of (project, map))
        {
          g_autofree char *digest = dup_digest (project);
          KeepMapProfile *profile = dup_moved (project, folder, FALSE);

          json_object_set_string_member (keep_tiled_get_object (profile->json, "tiled"), ORIGIN,
                                         digest);
          return profile;
        }
    }
  return keep_map_profile_new_for_map (map, folder);
}

/* The room counts as unmodified, since the map has all of it. */
KeepRoom *
keep_tiled_open_untitled (const char *map_path, KeepProgress *progress, GError **error)
{
  g_autoptr (KeepTiledMap) map = keep_tiled_map_load (map_path, progress, error);
  g_autofree char *path = keep_make_provisional_profile_path ();
  g_autofree char *folder = g_path_get_dirname (path);
  g_autoptr (KeepMapProfile) draft = map != NULL ? start_profile (map, folder) : NULL;
  g_autoptr (KeepRoom) room =
      draft != NULL
          ? keep_tiled_map_make_room (map, draft, &(KeepImportOptions){ 0 }, progress, error)
          : NULL;
  g_autoptr (KeepProfile) profile = NULL;

  if (room == NULL || !keep_map_profile_save (draft, error))
    return NULL;
  profile = keep_profile_load (path);
  keep_room_set_profile (room, profile);
  room->saved_revision = room->snapshot->revision;
  return g_steal_pointer (&room);
}

/* Gives @to what only @from has. FALSE if they disagree about anything. */
static gboolean
add_members (JsonObject *to, JsonObject *from, const char *left_out)
{
  KEEP_TILED_FOREACH_MEMBER (name, from)
    if (keep_is_one_of (name, left_out))
      continue;
    else if (!keep_tiled_has (to, name))
      keep_tiled_copy_member (to, name, from, name);
    else if (keep_tiled_get_object (to, name) != NULL && keep_tiled_get_object (from, name) != NULL
                 ? !add_members (keep_tiled_get_object (to, name),
                                 keep_tiled_get_object (from, name), "")
                 : !keep_tiled_equal (keep_tiled_get (to, name), keep_tiled_get (from, name)))
      return FALSE;
  return TRUE;
}

/* Whether each tile of @ours is the same in @theirs, or has an id that is free there. */
static gboolean
add_tiles (KeepMapProfile *theirs, const KeepMapProfile *ours)
{
  g_autoptr (GHashTable) known = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (guint i = 0; i < ours->tilesets->len; i++)
    {
      const KeepProfileTileset *tileset = ours->tilesets->pdata[i];

      if (keep_map_profile_find_tileset (theirs, tileset->name) == NULL && tileset->n_ids > 0 &&
          tileset->first_id <= theirs->last_id)
        return FALSE;
    }
  KEEP_TILED_FOREACH (entry, theirs->json, "tiles")
    g_hash_table_add (known, keep_tiled_dup_json (entry));
  KEEP_TILED_FOREACH (entry, ours->json, "tiles")
    if (g_hash_table_add (known, keep_tiled_dup_json (entry)))
      {
        if (keep_tiled_get_int (entry, "id") <= theirs->last_id)
          return FALSE;
        keep_tiled_add (theirs->json, "tiles", keep_tiled_copy (entry, ""));
      }
  return TRUE;
}

/* Adds @ours to @theirs. Where a class differs, that of the folder stays. */
static gboolean
join (KeepMapProfile *theirs, const KeepMapProfile *ours)
{
  JsonObject *blueprints = keep_tiled_get_object (ours->json, "blueprints");

  KEEP_TILED_FOREACH_MEMBER (name, blueprints)
    if (!keep_tiled_has (keep_tiled_get_object (theirs->json, "blueprints"), name))
      keep_tiled_copy_member (keep_tiled_ensure_object (theirs->json, "blueprints"), name,
                              blueprints, name);
  return theirs->cell_size[1] == ours->cell_size[1] && add_tiles (theirs, ours) &&
         add_members (theirs->json, ours->json, "tiles blueprints");
}

/* What the profile of @folder has to become, for a room of @provisional to be saved there. */
static KeepMapProfile *
fit_into (const KeepMapProfile *provisional, const char *folder, GError **error)
{
  g_autoptr (KeepMapProfile) theirs = keep_map_profile_load_imported (folder);
  g_autoptr (KeepMapProfile) ours = dup_moved (provisional, folder, TRUE);
  g_autofree char *digest = theirs != NULL ? dup_digest (theirs) : NULL;

  if (theirs == NULL)
    return keep_require_folder_for_profile (folder, error) ? g_steal_pointer (&ours) : NULL;
  ours->text = g_bytes_ref (theirs->text);
  if (keep_tiled_is_text (keep_tiled_get_object (provisional->json, "tiled"), ORIGIN, digest))
    return g_steal_pointer (&ours);
  if (!join (theirs, ours))
    {
      g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_EXISTS,
                           _ ("The Folder Has Its Own Game Settings"));
      return NULL;
    }
  json_object_unref (ours->json);
  ours->json = json_object_ref (theirs->json);
  return g_steal_pointer (&ours);
}

static KeepMapProfile *
load_provisional (const char *profile_path, GError **error)
{
  g_autofree char *folder = g_path_get_dirname (profile_path);
  KeepMapProfile *profile = keep_map_profile_load_imported (folder);

  if (profile == NULL)
    keep_set_error (error, KEEP_ERROR_PROFILE, _ ("A profile must be a JSON object"));
  return profile;
}

/* Gives @folder the provisional profile at @profile_path, or adds that to the one that it has.
 * Fails with G_IO_ERROR_EXISTS if the folder's own settings or rooms are in the way. */
gboolean
keep_untitled_import_save_profile (const char *profile_path, const char *folder, GError **error)
{
  g_autoptr (KeepMapProfile) provisional = load_provisional (profile_path, error);
  g_autoptr (KeepMapProfile) profile =
      provisional != NULL ? fit_into (provisional, folder, error) : NULL;

  return profile != NULL && keep_map_profile_save (profile, error);
}

static gboolean
can_take (const KeepMapProfile *provisional, const char *folder)
{
  g_autofree char *parent = g_path_get_dirname (folder);
  gboolean exists = g_file_test (folder, G_FILE_TEST_EXISTS | G_FILE_TEST_IS_SYMLINK);
  g_autoptr (KeepMapProfile) profile = NULL;

  if (!g_file_test (exists ? folder : parent, G_FILE_TEST_IS_DIR) ||
      g_access (exists ? folder : parent, W_OK) != 0)
    return FALSE;
  profile = fit_into (provisional, folder, NULL);
  return profile != NULL;
}

/* A folder where keep_untitled_import_save_profile() works, which need not exist yet: with the
 * maps' other rooms, in a new folder beside the maps, or else in one at home. NULL if there is
 * none. */
char *
keep_untitled_import_propose_folder (const char *profile_path)
{
  g_autoptr (KeepMapProfile) provisional = load_provisional (profile_path, NULL);
  g_autoptr (KeepMapProfile) beside =
      provisional != NULL ? keep_map_profile_load_imported (provisional->base) : NULL;

  if (beside != NULL && can_take (provisional, provisional->base))
    return g_strdup (provisional->base);
  for (int is_at_home = FALSE; provisional != NULL && is_at_home <= TRUE; is_at_home++)
    for (guint number = 1; number <= MOST_FOLDERS_TRIED; number++)
      {
        g_autofree char *name =
            number == 1 ? g_strdup (ROOMS_FOLDER) : g_strdup_printf (ROOMS_FOLDER "-%u", number);
        g_autofree char *folder =
            g_build_filename (is_at_home ? g_get_home_dir () : provisional->base, name, NULL);

        if (can_take (provisional, folder))
          return g_steal_pointer (&folder);
      }
  return NULL;
}
