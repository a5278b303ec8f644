/* Where the zips of a rooms folder are kept, and what they are called. */

#include "config.h"

#include "profile/keep-profile-private.h"
#include "storage/backup/keep-backup-rotation-private.h"
#include "storage/backup/keep-zip-list-private.h"

/* The folder for zips that the caller or the profile names; NULL for the usual one in .tilekeep. */
char *
keep_zips_locate_outside (KeepProfile *profile, const char *destination)
{
  g_autofree char *setting =
      profile != NULL ? keep_json_dup_string (keep_json_lookup (profile->json, "/backups/folder"))
                      : NULL;
  g_autofree char *beside = setting != NULL ? g_path_get_dirname (profile->path) : NULL;

  if (destination != NULL || setting == NULL)
    return g_strdup (destination);
  return g_canonicalize_filename (setting, beside);
}

/* Several rooms folders may share a destination, and must not rotate each other's zips. */
char *
keep_zips_dup_prefix (const char *folder, gboolean is_shared)
{
  g_autofree char *real = realpath (folder, NULL);
  g_autofree char *name = g_path_get_basename (real != NULL ? real : folder);
  g_autofree char *sum =
      g_compute_checksum_for_string (G_CHECKSUM_SHA256, real != NULL ? real : folder, -1);

  return is_shared ? g_strdup_printf ("%.100s-%.8s-", name, sum) : g_strdup (KEEP_ZIP_PREFIX);
}

/**
 * keep_list_zips:
 * @folder: (type filename): a folder of rooms
 * @profile: (nullable): says where zips are kept; %NULL for the usual place
 * @destination: (nullable) (type filename): as for keep_zip_create()
 *
 * Lists the zips of a folder, without reading them.
 *
 * Returns: (transfer container) (element-type KeepBackup): the newest first
 */
GPtrArray *
keep_list_zips (const char *folder, KeepProfile *profile, const char *destination)
{
  g_autofree char *outside = NULL;
  g_autofree char *usual = NULL;
  g_autofree char *prefix = NULL;

  g_return_val_if_fail (folder != NULL, NULL);

  outside = keep_zips_locate_outside (profile, destination);
  usual = g_build_filename (folder, KEEP_FOLDER_NAME, KEEP_ZIPS, NULL);
  prefix = keep_zips_dup_prefix (folder, outside != NULL);
  return keep_backup_rotation_list (outside != NULL ? outside : usual, prefix, ".zip");
}
