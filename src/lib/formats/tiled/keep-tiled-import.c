/* A map as a new room's file, under a profile that it drafts or adds to. */

#include "config.h"

#include <glib/gstdio.h>

#include "base/keep-error-private.h"
#include "base/keep-file-private.h"
#include "formats/tiled/keep-map-profile-private.h"
#include "formats/tiled/keep-tiled-import-private.h"
#include "formats/tiled/keep-tiled-room-private.h"
#include "formats/tiled/keep-tiled-tree-private.h"
#include "profile/keep-profile-private.h"
#include "storage/keep-store-private.h"
#include "json/keep-scanner-private.h"

/* As JSON, more would pass the limit on a room's size. */
#define MOST_JSON_EDITS 50000000

/* A folder may hold other JSON too. */
static char *
find_room (const char *folder)
{
  g_auto (GStrv) paths = keep_list_room_files (folder, NULL);
  g_autoptr (KeepProfile) profile = keep_profile_new_builtin ();

  for (gsize i = 0; paths != NULL && paths[i] != NULL; i++)
    {
      g_autoptr (KeepStore) store = keep_store_new (paths[i]);
      g_autoptr (GError) fault = NULL;
      g_autoptr (KeepRoom) room =
          !keep_file_is_map (paths[i]) ? keep_store_load (store, profile, NULL, &fault) : NULL;

      if ((room != NULL || fault != NULL) &&
          !g_error_matches (fault, KEEP_ERROR, KEEP_ERROR_NOT_A_ROOM))
        return g_strdup (paths[i]);
    }
  return NULL;
}

static gboolean
has_profile (const char *folder)
{
  g_autofree char *path = g_build_filename (folder, KEEP_PROFILE_FILE_NAME, NULL);

  return g_file_test (path, G_FILE_TEST_EXISTS | G_FILE_TEST_IS_SYMLINK);
}

/* Fails unless a new profile in @folder would govern no room. The folders directly within it would
 * come under it too. */
gboolean
keep_require_folder_for_profile (const char *folder, GError **error)
{
  g_autofree char *other = has_profile (folder)
                               ? g_build_filename (folder, KEEP_PROFILE_FILE_NAME, NULL)
                               : find_room (folder);
  g_autoptr (GDir) dir = g_dir_open (folder, 0, NULL);

  for (const char *name; other == NULL && dir != NULL && (name = g_dir_read_name (dir)) != NULL;)
    {
      g_autofree char *inner = g_build_filename (folder, name, NULL);

      other = *name != '.' && g_file_test (inner, G_FILE_TEST_IS_DIR) && !has_profile (inner)
                  ? find_room (inner)
                  : NULL;
    }
  if (other == NULL)
    return TRUE;
  g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_EXISTS,
                       _ ("An import drafts a profile, and a profile governs its whole folder. So "
                          "import into a folder without other rooms or a profile"));
  keep_file_prefix_error (error, other);
  return FALSE;
}

/* The profile in @folder itself, if an import drafted it; else NULL. */
KeepMapProfile *
keep_map_profile_load_imported (const char *folder)
{
  g_autofree char *path = g_build_filename (folder, KEEP_PROFILE_FILE_NAME, NULL);
  g_autoptr (GBytes) text = keep_file_read (path, KEEP_MOST_PROFILE_BYTES, NULL, NULL);
  KeepMapProfile *self;
  KeepJson json;

  if (text == NULL || !keep_json_parse_file (text, &json, NULL) || !keep_profile_is_imported (json))
    return NULL;
  self = keep_map_profile_new (json, folder);
  self->text = g_steal_pointer (&text);
  return self;
}

gboolean
keep_map_profile_has_cells_of (const KeepMapProfile *self, const KeepTiledMap *map)
{
  return self->cell_size[0] == (double) keep_tiled_get_int (map->json, "tilewidth") &&
         self->cell_size[1] == (double) keep_tiled_get_int (map->json, "tileheight");
}

/* An empty profile in @folder, for @map and others beside it. */
KeepMapProfile *
keep_map_profile_new_for_map (const KeepTiledMap *map, const char *folder)
{
  g_autofree char *base = g_path_get_dirname (map->path);

  return keep_map_profile_new_empty (
      folder, base,
      (const double[]){ (double) keep_tiled_get_int (map->json, "tilewidth"),
                        (double) keep_tiled_get_int (map->json, "tileheight") });
}

/* The profile for a room in @folder: the imported one that governs it, or else a new one in @home,
 * which is that folder or one above it. */
static KeepMapProfile *
choose_profile (const KeepTiledMap *map, const char *folder, const char *home, GError **error)
{
  g_autofree char *path = keep_profile_locate (folder);
  g_autofree char *above = path != NULL ? g_path_get_dirname (path) : NULL;
  g_autoptr (KeepMapProfile) profile =
      above != NULL ? keep_map_profile_load_imported (above) : NULL;

  if (profile != NULL && keep_map_profile_has_cells_of (profile, map))
    return g_steal_pointer (&profile);
  if (profile != NULL && g_str_equal (above, folder))
    {
      keep_set_error (
          error, KEEP_ERROR_PROFILE,
          _ ("The rooms in this folder have cells of %g × %g pixels, and the map has others. "
             "Import it into another folder"),
          profile->cell_size[0], profile->cell_size[1]);
      keep_file_prefix_error (error, path);
      return NULL;
    }
  /* Any profile between the two would be the room's. */
  if (above != NULL && g_str_has_prefix (above, home))
    home = folder;
  return keep_require_folder_for_profile (home, error) ? keep_map_profile_new_for_map (map, home)
                                                       : NULL;
}

static gboolean
write_files (const KeepMapProfile *self, GError **error)
{
  GHashTableIter iter;
  gpointer name;
  gpointer content;

  for (g_hash_table_iter_init (&iter, self->files);
       g_hash_table_iter_next (&iter, &name, &content);)
    {
      g_autofree char *path = g_build_filename (self->folder, name, NULL);

      if (!g_file_test (path, G_FILE_TEST_EXISTS | G_FILE_TEST_IS_SYMLINK) &&
          !keep_replace_file (path, content, &(KeepReplaceOptions){ 0 }, NULL, NULL, error))
        return FALSE;
    }
  return TRUE;
}

/* Writes what was added, unless the file has changed since it was read. Its old text is backed up.
 */
gboolean
keep_map_profile_save (const KeepMapProfile *self, GError **error)
{
  g_autofree char *path = g_build_filename (self->folder, KEEP_PROFILE_FILE_NAME, NULL);
  g_autoptr (GBytes) text = keep_map_profile_dup_text (self);
  KeepReplaceOptions options = { .retention = keep_retention_read (NULL) };

  if (self->text != NULL && g_bytes_equal (text, self->text))
    return TRUE;
  if (g_bytes_get_size (text) > KEEP_MOST_PROFILE_BYTES)
    return keep_fail (error, KEEP_ERROR_LIMIT,
                      _ ("The profile would be larger than the limit of %s"), "16 MiB");
  if (self->text != NULL)
    options.expected = keep_fingerprint (self->text);
  /* Writing reports a folder that could not be made. */
  g_mkdir_with_parents (self->folder, 0777);
  return write_files (self, error) && keep_replace_file (path, text, &options, NULL, NULL, error);
}

/* A profile that was only added to does no harm, so only a new one is taken back. */
static gboolean
save (KeepMapProfile *profile,
      KeepRoom *room,
      const char *path,
      KeepSaveMode mode,
      KeepProgress *progress,
      GError **error)
{
  g_autofree char *profile_path = g_build_filename (profile->folder, KEEP_PROFILE_FILE_NAME, NULL);
  g_autofree char *folder = g_path_get_dirname (path);
  g_autoptr (KeepStore) store = keep_store_new (path);

  if (!keep_map_profile_save (profile, error))
    return FALSE;
  g_mkdir_with_parents (folder, 0777);
  if (keep_store_save (store, room, mode, progress, error))
    return TRUE;
  if (profile->text == NULL)
    g_unlink (profile_path);
  return FALSE;
}

/* A map or a tileset in JSON may have a room's name. */
static gboolean
is_tileds (const KeepTiledMap *map, const char *path)
{
  for (guint i = 0; i < map->tilesets->len; i++)
    if (g_strcmp0 (keep_tiled_map_get_tileset (map, i)->source, path) == 0)
      return TRUE;
  return keep_file_is_map (path);
}

/* As keep_tiled_map_import(), with more options. */
gboolean
keep_tiled_map_import_with (const KeepTiledMap *self,
                            const char *room_path,
                            const KeepImportOptions *options,
                            KeepProgress *progress,
                            GError **error)
{
  g_autofree char *absolute = g_canonicalize_filename (room_path, NULL);
  g_autofree char *folder = g_path_get_dirname (absolute);
  gboolean replaces = options->may_replace && keep_path_names_room (room_path) &&
                      g_file_test (room_path, G_FILE_TEST_EXISTS);
  g_autoptr (KeepMapProfile) profile = NULL;
  g_autoptr (KeepRoom) room = NULL;

  if (replaces && is_tileds (self, absolute))
    {
      keep_set_error (error, KEEP_ERROR_INVALID,
                      _ ("This is one of Tiled’s files, which a room never replaces"));
      keep_file_prefix_error (error, room_path);
      return FALSE;
    }
  if (!replaces && !keep_require_new_room_path (room_path, error))
    return FALSE;
  profile = choose_profile (self, folder, options->home != NULL ? options->home : folder, error);
  room =
      profile != NULL ? keep_tiled_map_make_room (self, profile, options, progress, error) : NULL;
  if (room == NULL)
    return FALSE;
  if (keep_snapshot_count_edits (keep_room_get_snapshot (room)) > MOST_JSON_EDITS &&
      !keep_path_has_suffix (room_path, ".sqlite"))
    return keep_fail (error, KEEP_ERROR_LIMIT,
                      _ ("The map has more than %d tiles, which only a database can hold. Give the "
                         "room a name that ends in .sqlite"),
                      MOST_JSON_EDITS);
  keep_progress_set_stage (progress, 0.5, 1);
  return options->is_dry_run ||
         save (profile, room, room_path, replaces ? KEEP_SAVE_REPLACE : KEEP_SAVE_NEW, progress,
               error);
}

/**
 * keep_tiled_map_import:
 * @self: a map
 * @layer: (nullable): the one tile layer to take; %NULL for all
 * @room_path: (type filename): a new file, in a folder of imported rooms, or one without rooms or a
 * profile
 * @dry_run: only to find out whether it would work
 * @progress: (nullable): to watch or cancel the work
 *
 * Writes the map as a room of its size on the `empty` generator, with its objects as entities. The
 * folder gets a profile that points at the tilesets, or its profile gets those that it lacks.
 *
 * Returns: whether the room was written
 */
gboolean
keep_tiled_map_import (const KeepTiledMap *self,
                       const char *layer,
                       const char *room_path,
                       gboolean dry_run,
                       KeepProgress *progress,
                       GError **error)
{
  g_return_val_if_fail (self != NULL, FALSE);
  g_return_val_if_fail (room_path != NULL, FALSE);

  return keep_tiled_map_import_with (self, room_path, &(KeepImportOptions){ layer, dry_run },
                                     progress, error);
}
