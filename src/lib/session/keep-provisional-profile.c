/* A room that has no file yet has no folder for a profile either. Until it is saved, its profile
 * lies among the user's own state, and names its images where they are. */

#include "config.h"

#include <glib/gstdio.h>

#include "base/keep-error-private.h"
#include "base/keep-file-private.h"
#include "profile/keep-profile-private.h"
#include "session/keep-provisional-profile.h"
#include "storage/file/keep-replace-private.h"
#include "json/keep-json-private.h"

#define FOLDER_KEY "keep-provisional-folder"
#define MOST_NAMES_TRIED 1000

static char *
locate_home (void)
{
  return g_canonicalize_filename ("tilekeep/untitled", g_get_user_state_dir ());
}

/* Nothing is made there until the first step is committed. */
char *
keep_make_provisional_profile_path (void)
{
  g_autofree char *home = locate_home ();
  g_autofree char *name = g_uuid_string_random ();

  return g_build_filename (home, name, KEEP_PROFILE_FILE_NAME, NULL);
}

/* NULL unless @path lies in @folder or below it. */
static char *
dup_relative (const char *folder, const char *path)
{
  g_autoptr (GFile) outer = g_file_new_for_path (folder);
  g_autoptr (GFile) inner = g_file_new_for_path (path);
  g_autofree char *relative = g_file_get_relative_path (outer, inner);

  return relative != NULL && g_utf8_validate (relative, -1, NULL) ? g_steal_pointer (&relative)
                                                                  : NULL;
}

/* @path may be NULL. */
gboolean
keep_profile_path_is_provisional (const char *path)
{
  g_autofree char *home = locate_home ();
  g_autofree char *relative = path != NULL ? dup_relative (home, path) : NULL;
  g_auto (GStrv) steps = g_strsplit (relative != NULL ? relative : "", "/", -1);

  return g_strv_length (steps) == 2 && g_uuid_string_is_valid (steps[0]) &&
         g_str_equal (steps[1], KEEP_PROFILE_FILE_NAME);
}

/* Links are not followed. */
static void
remove_tree (const char *path)
{
  g_autoptr (GDir) dir =
      !g_file_test (path, G_FILE_TEST_IS_SYMLINK) ? g_dir_open (path, 0, NULL) : NULL;

  for (const char *name; dir != NULL && (name = g_dir_read_name (dir)) != NULL;)
    {
      g_autofree char *inner = g_build_filename (path, name, NULL);

      remove_tree (inner);
    }
  (void) g_remove (path);
}

static void
remove_folder (gpointer folder)
{
  remove_tree (folder);
  g_free (folder);
}

/* A provisional profile goes when its last room lets go of the editor. After a crash it is still
 * there, for the room's draft. */
void
keep_provisional_profile_own (KeepProfileEditor *editor)
{
  const char *path = keep_profile_editor_get_path (editor);

  if (keep_profile_path_is_provisional (path) &&
      g_object_get_data (G_OBJECT (editor), FOLDER_KEY) == NULL)
    g_object_set_data_full (G_OBJECT (editor), FOLDER_KEY, g_path_get_dirname (path),
                            remove_folder);
}

/* "art.png", "art-2.png" and so on. */
static char *
dup_numbered (const char *name, int number)
{
  const char *dot = strrchr (name, '.');
  int stem = (int) (dot != NULL ? (gsize) (dot - name) : strlen (name));

  return number == 1 ? g_strdup (name)
                     : g_strdup_printf ("%.*s-%d%s", stem, name, number, name + stem);
}

/* Never replaces a file, but uses one that has the same content. */
static char *
copy_image (const char *profile_path, KeepJson profile, const char *path, GError **error)
{
  g_autofree char *folder = g_path_get_dirname (profile_path);
  g_autofree char *base = g_filename_display_basename (path);
  g_autoptr (GBytes) content = keep_file_read (path, KEEP_MOST_IMAGE_BYTES, NULL, error);

  for (int number = 1; content != NULL && number <= MOST_NAMES_TRIED; number++)
    {
      g_autofree char *name = dup_numbered (base, number);
      g_autofree char *target = g_build_filename (folder, name, NULL);
      g_autoptr (GBytes) there = keep_file_read (target, g_bytes_get_size (content), NULL, NULL);

      if (there != NULL && g_bytes_equal (there, content))
        return g_steal_pointer (&name);
      if (g_file_test (target, G_FILE_TEST_EXISTS | G_FILE_TEST_IS_SYMLINK))
        continue;
      if (!keep_replace_file (target, content, &(KeepReplaceOptions){ 0 }, NULL, NULL, error))
        return NULL;
      keep_trust_follow_own_write (profile_path, keep_json_member (profile, "generators"), target,
                                   NULL, content);
      return g_steal_pointer (&name);
    }
  if (content != NULL)
    keep_set_error (error, KEEP_ERROR_LIMIT, _ ("The folder has too many files called “%s”"), base);
  return NULL;
}

static char *
adopt_image (const char *profile_path, KeepJson profile, const char *path, GError **error)
{
  g_autofree char *folder = g_path_get_dirname (profile_path);
  char *name = dup_relative (folder, path);

  return name != NULL ? name : copy_image (profile_path, profile, path, error);
}

/* Whether keep_profile_editor_adopt_image() would put a copy beside the profile. */
gboolean
keep_profile_editor_would_copy (KeepProfileEditor *editor, const char *image_path)
{
  const char *profile_path = keep_profile_editor_get_path (editor);
  g_autofree char *folder = g_path_get_dirname (profile_path);
  g_autofree char *name = dup_relative (folder, image_path);

  return name == NULL && !keep_profile_path_is_provisional (profile_path);
}

/* The name by which the profile can refer to the image at @path, which is absolute. An image from
 * elsewhere is copied beside the profile, so that the game's folder holds all of the game. */
char *
keep_profile_editor_adopt_image (KeepProfileEditor *editor, const char *path, GError **error)
{
  const char *profile_path = keep_profile_editor_get_path (editor);

  if (!keep_profile_path_is_provisional (profile_path))
    return adopt_image (profile_path, keep_profile_editor_get_json (editor), path, error);
  if (g_utf8_validate (path, -1, NULL))
    return g_strdup (path);
  keep_set_error (error, KEEP_ERROR_PROFILE,
                  _ ("The image’s path is not valid Unicode. Save the room first, or rename it"));
  return NULL;
}

/* Gives @folder the provisional profile, with its images. Fails if it has a profile. */
gboolean
keep_provisional_profile_copy (KeepProfileEditor *editor, const char *folder, GError **error)
{
  g_autofree char *target = g_build_filename (folder, KEEP_PROFILE_FILE_NAME, NULL);
  g_autofree char *home = g_path_get_dirname (keep_profile_editor_get_path (editor));
  g_autoptr (KeepProfileEdit) edit = keep_profile_editor_begin (editor, NULL);
  g_autoptr (GPtrArray) pointers =
      keep_json_expand (keep_profile_edit_get_json (edit), "/*/*/image");
  g_autoptr (GBytes) text = NULL;

  for (guint i = 0; i < pointers->len; i++)
    {
      g_autofree char *old = keep_json_dup_string (
          keep_json_lookup (keep_profile_edit_get_json (edit), pointers->pdata[i]));
      g_autofree char *path = old != NULL ? g_canonicalize_filename (old, home) : NULL;
      g_autofree char *name = NULL;

      /* An image that has gone must not keep the room from being saved. */
      if (path == NULL || !g_file_test (path, G_FILE_TEST_IS_REGULAR))
        continue;
      name = adopt_image (target, KEEP_JSON_NONE, path, error);
      if (name == NULL)
        return FALSE;
      keep_profile_edit_take (edit, pointers->pdata[i], keep_json_quote (name));
    }
  text = keep_profile_edit_finish (edit, error);
  return text != NULL &&
         keep_replace_file (target, text, &(KeepReplaceOptions){ 0 }, NULL, NULL, error);
}
