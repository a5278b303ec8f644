/* Where a server keeps players' builds. A zip needs the taken ones, so a server that keeps them
 * outside the usual place leaves a note for the commands. */

#include "config.h"

#include <unistd.h>

#include "storage/file/keep-builds-folder-private.h"
#include "storage/file/keep-temporary-private.h"

#define NOTE_NAME "builds-folder"

/* The note begins with the real path of the folder that it is in, and a NUL. So it does not hold
 * in a copy of the rooms, whose restore must not touch the builds of the original. */
static char *
dup_real_path_of_ours (const char *rooms_folder)
{
  g_autofree char *path = g_build_filename (rooms_folder, KEEP_FOLDER_NAME, NULL);

  return realpath (path, NULL);
}

/* @builds_folder is NULL for the usual one. */
gboolean
keep_note_builds_folder (KeepFolder *ours, const char *builds_folder, GError **error)
{
  g_autofree char *here = realpath (ours->path, NULL);
  g_autofree char *there = NULL;
  g_autoptr (GBytes) note = NULL;
  GString *text;

  if (builds_folder == NULL)
    {
      unlinkat (ours->fd, NOTE_NAME, 0);
      return TRUE;
    }
  there = g_canonicalize_filename (builds_folder, NULL);
  text = g_string_new (here);
  note = g_string_free_to_bytes (g_string_append (g_string_append_c (text, '\0'), there));
  return keep_folder_put_file (ours, NOTE_NAME, note, 0666, error);
}

char *
keep_locate_builds_folder (const char *rooms_folder)
{
  g_autofree char *here = dup_real_path_of_ours (rooms_folder);
  g_autofree char *path = here != NULL ? g_build_filename (here, NOTE_NAME, NULL) : NULL;
  g_autofree char *note = NULL;
  gsize length;

  if (path != NULL && g_file_get_contents (path, &note, &length, NULL) &&
      g_str_equal (note, here) && length > strlen (here) + 1)
    return g_strdup (note + strlen (here) + 1);
  return g_build_filename (rooms_folder, KEEP_BUILDS_FOLDER, NULL);
}
