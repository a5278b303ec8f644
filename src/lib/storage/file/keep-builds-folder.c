/* Where a server keeps players' builds. A zip needs the taken ones, so a server that keeps them
 * outside the usual place leaves a note for the commands. */

#include "config.h"

#include <sys/stat.h>
#include <unistd.h>

#include "storage/file/keep-builds-folder-private.h"
#include "storage/file/keep-temporary-private.h"

#define NOTE_NAME "builds-folder"

/* The note's first line names the inode of the folder that it is in. So it holds after a rename,
 * but not in a copy of the rooms, whose restore must not touch the builds of the original. */
static char *
dup_first_line (const char *our_folder)
{
  struct stat info = { 0 };

  stat (our_folder, &info);
  return g_strdup_printf ("%" G_GUINT64_FORMAT "\n", (guint64) info.st_ino);
}

/* @builds_folder is NULL for the usual one. */
gboolean
keep_note_builds_folder (KeepFolder *ours, const char *builds_folder, GError **error)
{
  g_autofree char *first_line = dup_first_line (ours->path);
  g_autofree char *path = NULL;
  g_autoptr (GBytes) note = NULL;

  if (builds_folder == NULL)
    {
      unlinkat (ours->fd, NOTE_NAME, 0);
      return TRUE;
    }
  path = g_canonicalize_filename (builds_folder, NULL);
  note = g_string_free_to_bytes (g_string_append (g_string_new (first_line), path));
  return keep_folder_put_file (ours, NOTE_NAME, note, 0666, error);
}

/* NULL if the builds are in the usual folder. */
char *
keep_dup_noted_builds_folder (const char *rooms_folder)
{
  g_autofree char *ours = g_build_filename (rooms_folder, KEEP_FOLDER_NAME, NULL);
  g_autofree char *path = g_build_filename (ours, NOTE_NAME, NULL);
  g_autofree char *first_line = dup_first_line (ours);
  g_autofree char *note = NULL;

  return g_file_get_contents (path, &note, NULL, NULL) && g_str_has_prefix (note, first_line)
             ? g_strdup (note + strlen (first_line))
             : NULL;
}

/* @builds_folder is NULL for the usual one. */
char *
keep_choose_builds_folder (const char *rooms_folder, const char *builds_folder)
{
  return builds_folder != NULL ? g_strdup (builds_folder)
                               : g_build_filename (rooms_folder, "builds", NULL);
}

/* The one that the folder's last server has used. */
char *
keep_locate_builds_folder (const char *rooms_folder)
{
  g_autofree char *noted = keep_dup_noted_builds_folder (rooms_folder);

  return keep_choose_builds_folder (rooms_folder, noted);
}
