/* Builds in files, and the rules that keep players from duplicating goods with them. */

#include "config.h"

#include <fcntl.h>
#include <glib/gstdio.h>
#include <sys/file.h>

#include "base/keep-error-private.h"
#include "base/keep-file-private.h"
#include "base/keep-gzip-private.h"
#include "build/keep-build-private.h"
#include "build/keep-build-text-private.h"
#include "storage/file/keep-build-file-private.h"
#include "storage/file/keep-builds-folder-private.h"
#include "json/keep-scanner-private.h"

#define MOST_NAME_BYTES 160

#define REPLACED_FOLDER "replaced"
#define MOST_REPLACED 20

/* A name that no other @owner has, and that leads nowhere else. @owner is a player's id, or any
 * other text. */
char *
keep_build_dup_file_name (const char *owner, gboolean is_gzipped)
{
  g_autofree char *escaped = g_uri_escape_string (owner, " ", TRUE);
  g_autoptr (GString) name = g_string_new (escaped);

  /* Neither hidden, nor like an option. */
  if (*escaped == '.' || *escaped == '-')
    g_string_printf (name, "%%%02X%s", *escaped, escaped + 1);
  if (name->len > MOST_NAME_BYTES || name->len == 0)
    {
      g_autofree char *sum = g_compute_checksum_for_string (G_CHECKSUM_SHA256, owner, -1);

      g_string_printf (name, "+%s", sum);
    }
  return g_strconcat (name->str, KEEP_BUILD_SUFFIX, is_gzipped ? ".gz" : NULL, NULL);
}

static gboolean
is_gzipped (const char *path)
{
  return strlen (path) > 3 && g_ascii_strcasecmp (path + strlen (path) - 3, ".gz") == 0;
}

/* @root lies in the result. */
static GBytes *
read_text (const char *path, KeepJson *root, GError **error)
{
  g_autoptr (GBytes) bytes = keep_file_read (path, KEEP_MAX_BUILD_SIZE, NULL, error);
  g_autoptr (GBytes) text = NULL;

  if (bytes == NULL)
    return NULL;
  text = keep_gunzip (bytes, KEEP_MAX_BUILD_SIZE, NULL, NULL, error);
  if (text != NULL && keep_json_parse_file (text, root, error) && keep_require_build (*root, error))
    return g_steal_pointer (&text);
  keep_file_prefix_error (error, path);
  return NULL;
}

static KeepBuild *
parse_build (GBytes *text, const char *path, KeepProfile *profile, GError **error)
{
  KeepBuild *build = keep_build_parse (text, profile, error);

  if (build == NULL)
    keep_file_prefix_error (error, path);
  return build;
}

static gboolean
write_build (const char *path, GBytes *text, GError **error)
{
  g_autoptr (GBytes) bytes = is_gzipped (path) ? keep_gzip (text, NULL, error) : g_bytes_ref (text);

  return bytes != NULL &&
         g_file_set_contents_full (
             path, g_bytes_get_data (bytes, NULL), (gssize) g_bytes_get_size (bytes),
             G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_DURABLE, 0666, error);
}

/* Sets or, without @json, removes one value of the file whose text is @root. */
static gboolean
write_value (const char *path, KeepJson root, const char *pointer, const char *json, GError **error)
{
  g_autofree char *changed = json != NULL ? keep_json_set (root, pointer, json, error)
                                          : keep_json_remove (root, pointer, error);
  g_autoptr (GBytes) bytes =
      changed != NULL ? g_bytes_new_take (g_strconcat (changed, "\n", NULL), strlen (changed) + 1)
                      : NULL;

  return bytes != NULL && write_build (path, bytes, error);
}

/* Writers of a folder's builds take turns. Closing the result ends the turn. */
static int
lock_folder (const char *path, GError **error)
{
  g_autofree char *folder = g_path_get_dirname (path);
  int fd = open (folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);

  if (fd < 0 || flock (fd, LOCK_EX) != 0)
    {
      keep_set_errno (error, _ ("Could not lock the folder"), folder);
      keep_fd_clear (&fd);
    }
  return fd;
}

/**
 * keep_build_load:
 * @path: (type filename): gzipped if it ends in `.gz`
 * @profile: the game's
 *
 * Loads a build, whoever saved it and when. To place one, use keep_build_claim().
 *
 * Returns: (transfer full): the build
 */
KeepBuild *
keep_build_load (const char *path, KeepProfile *profile, GError **error)
{
  KeepJson root;
  g_autoptr (GBytes) text = NULL;

  g_return_val_if_fail (path != NULL, NULL);
  g_return_val_if_fail (KEEP_IS_PROFILE (profile), NULL);

  text = read_text (path, &root, error);
  return text != NULL ? parse_build (text, path, profile, error) : NULL;
}

static gboolean
is_taken (KeepJson root)
{
  return keep_json_is_true (keep_json_member (root, "taken"));
}

static gboolean
is_placed (KeepJson root)
{
  return keep_json_count (keep_json_member (root, "placedIn")) > 0;
}

/* A build that was taken and not yet placed is all that is left of its goods. */
static gboolean
is_waiting (KeepJson root)
{
  return is_taken (root) && !is_placed (root);
}

static void
discard_replaced (const char *path)
{
  KeepJson root;
  g_autoptr (GBytes) text = read_text (path, &root, NULL);

  if (text != NULL && !is_waiting (root))
    g_unlink (path);
}

static gboolean
require_none_waiting (const char *path, GError **error)
{
  KeepJson root;
  g_autoptr (GBytes) text = read_text (path, &root, NULL);

  if (text == NULL || !is_waiting (root))
    return TRUE;
  keep_set_error (error, KEEP_ERROR_BUSY,
                  _ ("This build was taken out of its room, and has not been placed yet. Place it "
                     "before another is saved"));
  keep_file_prefix_error (error, path);
  return FALSE;
}

static char *
dup_replaced_path (const char *folder, guint64 number, const char *path)
{
  return g_strdup_printf ("%s/%" G_GUINT64_FORMAT KEEP_BUILD_SUFFIX "%s", folder, number,
                          is_gzipped (path) ? ".gz" : "");
}

/* Copies the build at @path to replaced/NAME/, under the next number. Returns where. */
static char *
set_aside (const char *path, GError **error)
{
  KeepJson root;
  g_autoptr (GBytes) text = read_text (path, &root, error);
  g_autofree char *parent = g_path_get_dirname (path);
  g_autofree char *name = g_path_get_basename (path);
  g_autofree char *folder = g_strconcat (parent, "/" REPLACED_FOLDER "/", name, ".d", NULL);
  g_autoptr (GDir) dir = g_dir_open (folder, 0, NULL);
  g_autofree char *kept = NULL;
  g_autofree char *oldest = NULL;
  guint64 last = 0;

  if (text == NULL)
    return NULL;
  for (const char *entry; dir != NULL && (entry = g_dir_read_name (dir)) != NULL;)
    last = MAX (last, MIN (g_ascii_strtoull (entry, NULL, 10), G_MAXINT64));
  kept = dup_replaced_path (folder, last + 1, path);
  /* Writing reports a folder that could not be made. */
  g_mkdir_with_parents (folder, 0777);
  if (!write_build (kept, text, error))
    return NULL;
  if (last >= MOST_REPLACED)
    {
      oldest = dup_replaced_path (folder, last + 1 - MOST_REPLACED, path);
      discard_replaced (oldest);
    }
  return g_steal_pointer (&kept);
}

/* As keep_build_save(). @kept gets where the build that was at @path is now, or NULL if there was
 * none. */
gboolean
keep_build_replace (const KeepBuild *self,
                    const char *path,
                    const char *owner,
                    const char *session,
                    char **kept,
                    GError **error)
{
  g_autoptr (GBytes) text = keep_build_dup_text (self, owner, session);
  g_auto (KeepFd) lock = lock_folder (path, error);
  g_autofree char *gzipped = g_strconcat (path, ".gz", NULL);

  *kept = NULL;
  /* A server prefers the plain file, which would hide the gzipped one. */
  if (lock < 0 || !require_none_waiting (path, error) || !require_none_waiting (gzipped, error))
    return FALSE;
  if (g_file_test (path, G_FILE_TEST_EXISTS))
    {
      *kept = set_aside (path, error);
      if (*kept == NULL)
        {
          g_prefix_error (error, "%s: ", _ ("Nothing was replaced"));
          return FALSE;
        }
    }
  if (write_build (path, text, error))
    return TRUE;
  if (*kept != NULL)
    g_unlink (*kept);
  g_clear_pointer (kept, g_free);
  return FALSE;
}

/**
 * keep_build_save:
 * @self: a build
 * @path: (type filename): gzipped if it ends in `.gz`
 * @owner: (nullable): the id of the player whose build it is
 * @session: (nullable): names this run of the server
 *
 * Saves a build. It replaces only another build, never a room or anything else, and keeps that in
 * the folder `replaced` beside it. It is refused while that was taken and has not been placed.
 *
 * Returns: whether it is on the disk
 */
gboolean
keep_build_save (
    const KeepBuild *self, const char *path, const char *owner, const char *session, GError **error)
{
  g_autofree char *kept = NULL;

  g_return_val_if_fail (self != NULL, FALSE);
  g_return_val_if_fail (path != NULL, FALSE);

  return keep_build_replace (self, path, owner, session, &kept, error);
}

/* The paths of the builds that were taken out of rooms, and not yet placed. */
GStrv
keep_list_waiting_builds (const char *rooms_folder)
{
  g_autofree char *folder = keep_locate_builds_folder (rooms_folder);
  g_autoptr (GDir) dir = g_dir_open (folder, 0, NULL);
  g_autoptr (GStrvBuilder) paths = g_strv_builder_new ();

  for (const char *name; dir != NULL && (name = g_dir_read_name (dir)) != NULL;)
    {
      g_autofree char *path = g_build_filename (folder, name, NULL);
      KeepJson root;
      g_autoptr (GBytes) text = *name != '.' && strstr (name, KEEP_BUILD_SUFFIX) != NULL
                                    ? read_text (path, &root, NULL)
                                    : NULL;

      if (text != NULL && is_waiting (root))
        g_strv_builder_add (paths, path);
    }
  return g_strv_builder_end (paths);
}

/* Makes the file hold @content, or with NULL removes it. @kept gets where what it held is now. */
gboolean
keep_build_restore (const char *path, GBytes *content, char **kept, GError **error)
{
  g_autofree char *folder = g_path_get_dirname (path);
  g_autoptr (GBytes) text =
      content != NULL ? keep_gunzip (content, KEEP_MAX_BUILD_SIZE, NULL, NULL, error) : NULL;
  g_auto (KeepFd) lock = -1;

  *kept = NULL;
  if (content != NULL && text == NULL)
    return FALSE;
  /* Locking reports a folder that could not be made. */
  g_mkdir_with_parents (folder, 0777);
  lock = lock_folder (path, error);
  if (lock < 0)
    return FALSE;
  if (g_file_test (path, G_FILE_TEST_EXISTS))
    {
      *kept = set_aside (path, error);
      if (*kept == NULL)
        return FALSE;
    }
  if (text != NULL)
    return write_build (path, text, error);
  return g_unlink (path) == 0 || keep_fail_errno (error, _ ("Cannot write the file"), path);
}

/* Undoes keep_build_replace(), which has set @kept. */
gboolean
keep_build_put_back (const char *path, const char *kept, GError **error)
{
  g_auto (KeepFd) lock = lock_folder (path, error);

  return lock >= 0 && ((kept != NULL ? g_rename (kept, path) : g_unlink (path)) == 0 ||
                       keep_fail_errno (error, _ ("Cannot put the old build back"), path));
}

/**
 * keep_build_mark_taken:
 * @self: a build
 * @path: (type filename): where it was saved
 * @owner: (nullable): as it was saved
 * @session: (nullable): likewise
 * @room_path: (type filename): the file of the room that it was taken from
 *
 * Lets the build be placed once, with its goods. Call this only when its room has been saved
 * without them, so that no crash can leave them in both.
 *
 * Returns: whether it was done
 *
 * Since: 0.2
 */
gboolean
keep_build_mark_taken (const KeepBuild *self,
                       const char *path,
                       const char *owner,
                       const char *session,
                       const char *room_path,
                       GError **error)
{
  g_autofree char *room = NULL;
  g_autofree char *room_json = NULL;
  g_autofree char *noted = NULL;
  g_autoptr (GBytes) saved = NULL;
  g_auto (KeepFd) lock = -1;
  KeepJson root;
  g_autoptr (GBytes) text = NULL;

  g_return_val_if_fail (self != NULL, FALSE);
  g_return_val_if_fail (path != NULL, FALSE);
  g_return_val_if_fail (room_path != NULL, FALSE);

  room = g_filename_display_basename (room_path);
  room_json = keep_json_quote (room);
  saved = keep_build_dup_text (self, owner, session);
  lock = lock_folder (path, error);
  text = lock >= 0 ? read_text (path, &root, error) : NULL;
  if (text != NULL && !g_bytes_equal (text, saved))
    return keep_fail (error, KEEP_ERROR_BUSY,
                      _ ("The build was replaced while it was being taken. It is kept, with its "
                         "goods, in the folder “%s”"),
                      REPLACED_FOLDER);
  noted = text != NULL ? keep_json_set (root, "/takenFrom", room_json, error) : NULL;
  return noted != NULL && write_value (path, keep_json_wrap (noted), "/taken", "true", error);
}

/* The name of the file of the room that the build was taken from; NULL if it does not say. */
char *
keep_build_dup_taken_from (const char *path)
{
  KeepJson root;
  g_autoptr (GBytes) text = read_text (path, &root, NULL);

  return text != NULL ? keep_json_dup_string (keep_json_member (root, "takenFrom")) : NULL;
}

static gboolean
is_session (KeepJson value, const char *session)
{
  g_autofree char *text = keep_json_dup_text (value);

  return g_strcmp0 (text, session) == 0;
}

static gboolean
require_other_session (KeepJson root, const char *session, GError **error)
{
  if (is_session (keep_json_member (root, "session"), session))
    return keep_fail (error, KEEP_ERROR_BUSY,
                      _ ("A player’s build cannot be placed in the run that saved it, unless it "
                         "was taken out of its room"));
  for (KeepJsonIter iter = keep_json_iter (keep_json_member (root, "placedIn"));
       keep_json_iter_next (&iter);)
    if (is_session (iter.value, session))
      return keep_fail (error, KEEP_ERROR_BUSY,
                        _ ("This build has been placed in this run already"));
  return TRUE;
}

static gboolean
note_session (const char *path, KeepJson root, const char *session, GError **error)
{
  g_autofree char *value = keep_json_quote (session != NULL ? session : "");
  g_autofree char *list = g_strconcat ("[", value, "]", NULL);

  return is_placed (root) ? write_value (path, root, "/placedIn/-", value, error)
                          : write_value (path, root, "/placedIn", list, error);
}

/**
 * keep_build_claim:
 * @path: (type filename): a build's file
 * @profile: the game's
 * @session: (nullable): names this run of the server; %NULL for an administrator, who may copy
 * goods
 * @dry_run: to ask only
 *
 * Loads a build in order to place it. One that was taken out of its room can be claimed once. Any
 * other with an owner comes to a server without its goods, and is refused in the run that saved it
 * or has claimed it before.
 *
 * The claim is on the disk before this returns, so that a crash can lose a placement but never
 * repeat one. If the placement is then refused, call keep_build_release().
 *
 * Returns: (transfer full): the build
 */
KeepBuild *
keep_build_claim (
    const char *path, KeepProfile *profile, const char *session, gboolean dry_run, GError **error)
{
  g_auto (KeepFd) lock = -1;
  KeepJson root;
  g_autoptr (GBytes) text = NULL;
  g_autoptr (KeepBuild) build = NULL;

  g_return_val_if_fail (path != NULL, NULL);
  g_return_val_if_fail (KEEP_IS_PROFILE (profile), NULL);

  lock = lock_folder (path, error);
  text = lock >= 0 ? read_text (path, &root, error) : NULL;
  build = text != NULL ? parse_build (text, path, profile, error) : NULL;
  if (build == NULL)
    return NULL;
  if (is_taken (root) && is_placed (root))
    {
      keep_set_error (error, KEEP_ERROR_BUSY,
                      _ ("This build was taken out of its room, and has been placed already"));
      return NULL;
    }
  if (!is_taken (root) &&
      (session == NULL || keep_json_get_kind (keep_json_member (root, "owner")) <= KEEP_JSON_NULL))
    return g_steal_pointer (&build);
  if ((!is_taken (root) && !require_other_session (root, session, error)) ||
      (!dry_run && !note_session (path, root, session, error)))
    return NULL;
  return is_taken (root) ? g_steal_pointer (&build) : keep_build_dup_without_goods (build);
}

/**
 * keep_build_release:
 * @path: (type filename): a build's file
 * @session: (nullable): as it was claimed
 *
 * Takes back a keep_build_claim() whose build was not placed.
 *
 * Returns: whether it was done
 *
 * Since: 0.2
 */
gboolean
keep_build_release (const char *path, const char *session, GError **error)
{
  g_auto (KeepFd) lock = -1;
  KeepJson root = KEEP_JSON_NONE;
  g_autoptr (GBytes) text = NULL;
  KeepJson list;

  g_return_val_if_fail (path != NULL, FALSE);

  lock = lock_folder (path, error);
  text = lock >= 0 ? read_text (path, &root, error) : NULL;
  list = text != NULL ? keep_json_member (root, "placedIn") : KEEP_JSON_NONE;
  for (KeepJsonIter iter = keep_json_iter (list); keep_json_iter_next (&iter);)
    if (is_session (iter.value, session != NULL ? session : ""))
      {
        g_autofree char *pointer = keep_json_iter_dup_pointer (&iter, "/placedIn");

        return write_value (path, root, keep_json_count (list) > 1 ? pointer : "/placedIn", NULL,
                            error);
      }
  return text != NULL;
}
