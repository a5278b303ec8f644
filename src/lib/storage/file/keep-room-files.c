/* Which files are rooms, going by their names. */

#include "config.h"

#include "base/keep-error-private.h"
#include "base/keep-file-private.h"
#include "storage/file/keep-room-files.h"

/* Whether the file's name is something and then @suffix, in any case. @suffix is in lower case. */
gboolean
keep_path_has_suffix (const char *path, const char *suffix)
{
  g_autofree char *name = g_path_get_basename (path);
  g_autofree char *lower = g_ascii_strdown (name, -1);

  return strlen (lower) > strlen (suffix) && g_str_has_suffix (lower, suffix);
}

/* Whether a server would take a file of this name for a room. */
gboolean
keep_path_names_room (const char *path)
{
  return keep_path_has_suffix (path, ".sqlite") ||
         (keep_path_has_suffix (path, ".json") && !keep_path_has_suffix (path, ".build.json")) ||
         (keep_path_has_suffix (path, ".json.gz") &&
          !keep_path_has_suffix (path, ".build.json.gz"));
}

gboolean
keep_path_names_zip (const char *path)
{
  return keep_path_has_suffix (path, ".zip");
}

/* Fails unless @path is a room's name, and not taken. */
gboolean
keep_require_new_room_path (const char *path, GError **error)
{
  if (!keep_path_names_room (path))
    keep_set_error (error, KEEP_ERROR_INVALID,
                    _ ("A room’s file name must end in .json, .json.gz or .sqlite"));
  else if (g_file_test (path, G_FILE_TEST_EXISTS | G_FILE_TEST_IS_SYMLINK))
    g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_EXISTS, _ ("The file already exists"));
  else
    return TRUE;
  keep_file_prefix_error (error, path);
  return FALSE;
}

/* The id that goes with this file: its name without the extension. */
char *
keep_path_dup_room_id (const char *path)
{
  char *name = g_filename_display_basename (path);
  char *dot = keep_path_has_suffix (name, ".json.gz") ? name + strlen (name) - strlen (".json.gz")
                                                      : strrchr (name, '.');

  if (dot != NULL && dot != name)
    *dot = '\0';
  return name;
}

/* The file that @path names. For FILE#ID, which is one room of a file with many, @room gets the id,
 * and else NULL. A file that has the whole name wins. @room may be NULL. */
char *
keep_path_split_room (const char *path, char **room)
{
  const char *mark = g_file_test (path, G_FILE_TEST_EXISTS) ? NULL : strchr (path, '#');

  for (; mark != NULL; mark = strchr (mark + 1, '#'))
    {
      g_autofree char *file = g_strndup (path, mark - path);

      if (g_file_test (file, G_FILE_TEST_IS_REGULAR))
        break;
    }
  if (room != NULL)
    *room = mark != NULL ? g_strdup (mark + 1) : NULL;
  return mark != NULL ? g_strndup (path, mark - path) : g_strdup (path);
}

static int
compare_paths (gconstpointer a, gconstpointer b)
{
  return strcmp (*(char *const *) a, *(char *const *) b);
}

static void
add_room_file (GHashTable *paths, const char *folder, const char *name)
{
  if (name[0] != '.' && keep_path_names_room (name))
    g_hash_table_add (paths, g_build_filename (folder, name, NULL));
}

/* As keep_list_room_files(), as if the files called @names were there too. @names may be NULL. */
GStrv
keep_list_room_files_with (const char *folder, GStrv names, GError **error)
{
  g_autoptr (GDir) dir = g_dir_open (folder, 0, error);
  g_autoptr (GHashTable) set = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  guint n_paths;
  GStrv paths;

  if (dir == NULL)
    return NULL;

  for (const char *name; (name = g_dir_read_name (dir)) != NULL;)
    add_room_file (set, folder, name);
  for (gsize i = 0; names != NULL && names[i] != NULL; i++)
    add_room_file (set, folder, names[i]);
  paths = (GStrv) g_hash_table_get_keys_as_array (set, &n_paths);
  g_hash_table_steal_all (set);
  qsort (paths, n_paths, sizeof *paths, compare_paths);
  return paths;
}

/* The sorted paths of the files in @folder that are named like rooms. Hidden ones are left out. */
GStrv
keep_list_room_files (const char *folder, GError **error)
{
  return keep_list_room_files_with (folder, NULL, error);
}
