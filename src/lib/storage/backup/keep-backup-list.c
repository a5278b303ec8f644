/* Finding every copy of one room. */

#include "config.h"

#include "storage/backup/keep-backup-list-private.h"
#include "storage/backup/keep-backup-rotation-private.h"
#include "storage/backup/keep-zip-private.h"
#include "storage/keep-store.h"

/* As servers and editors name their copies: farm.json.tmp, farm.json.1234.tmp, farm.bak,
 * .farm.json.tmp, farm.json~. */
gboolean
keep_names_copy_of (const char *candidate, const char *room_name)
{
  const char *dot =
      keep_path_has_suffix (room_name, ".json.gz")
          ? g_strrstr_len (room_name, (gssize) (strlen (room_name) - strlen (".gz")), ".")
          : strrchr (room_name, '.');
  const char *plain = candidate + (candidate[0] == '.');
  gsize stem = dot != NULL ? (gsize) (dot - room_name) : strlen (room_name);
  const char *rest;

  if (strncmp (plain, room_name, stem) != 0 || keep_path_names_room (plain))
    return FALSE;
  if (!g_str_has_prefix (plain, room_name))
    return g_str_equal (plain + stem, ".tmp") || g_str_equal (plain + stem, ".bak");
  rest = plain + strlen (room_name);
  return g_str_equal (rest, "~") ||
         (rest[0] == '.' && (strstr (rest, "tmp") != NULL || strstr (rest, "bak") != NULL ||
                             strstr (rest, "old") != NULL));
}

/* Takes a copy that is not ours, and puts it in order by its file's time, which is all that it has.
 */
static void
insert_stray (GPtrArray *backups, KeepBackup *stray)
{
  guint place = 0;

  while (place < backups->len && ((KeepBackup *) backups->pdata[place])->written >= stray->written)
    place++;
  g_ptr_array_insert (backups, (int) place, stray);
}

static void
add_strays (GPtrArray *backups, const char *folder, const char *room_name)
{
  g_autoptr (GDir) dir = g_dir_open (folder, 0, NULL);

  for (const char *name; dir != NULL && (name = g_dir_read_name (dir)) != NULL;)
    {
      g_autofree char *path =
          keep_names_copy_of (name, room_name) ? g_build_filename (folder, name, NULL) : NULL;

      if (path != NULL && g_file_test (path, G_FILE_TEST_IS_REGULAR))
        insert_stray (backups, keep_backup_new (path, room_name));
    }
}

/**
 * keep_list_backups:
 * @room_path: (type filename): a room's file, which need not exist
 * @profile: (nullable): says where zips are kept; %NULL for the usual place
 *
 * Lists our backups, the zips that hold the room, leftover temporary files, and a server's own
 * copies. They are not read, and may be damaged.
 *
 * Returns: (transfer container) (element-type KeepBackup): the latest version first
 */
GPtrArray *
keep_list_backups (const char *room_path, KeepProfile *profile)
{
  g_autofree char *room = NULL;
  g_autofree char *file = NULL;
  GPtrArray *backups;
  g_autofree char *name = NULL;
  g_autofree char *folder = NULL;
  g_autofree char *ours = NULL;

  g_return_val_if_fail (room_path != NULL, NULL);

  file = keep_path_split_room (room_path, &room);
  backups = keep_list_own_backups (file);
  folder = keep_resolve_room_path (file, &name);
  ours = g_build_filename (folder, KEEP_FOLDER_NAME, NULL);
  keep_zip_list_copies (file, profile, backups);
  keep_sort_backups (backups);
  add_strays (backups, ours, name);
  add_strays (backups, folder, name);
  for (guint i = 0; i < backups->len; i++)
    ((KeepBackup *) backups->pdata[i])->room = g_strdup (room);
  return backups;
}
