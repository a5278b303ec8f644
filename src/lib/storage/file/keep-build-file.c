/* Builds in files, and the rule that keeps players from duplicating goods with them. */

#include "config.h"

#include <fcntl.h>
#include <sys/file.h>

#include "base/keep-error-private.h"
#include "base/keep-file-private.h"
#include "build/keep-build-private.h"
#include "storage/file/keep-build-file.h"
#include "json/keep-scanner-private.h"

#define MOST_BYTES ((gsize) 1 << 30)
#define MOST_NAME_BYTES 160

/**
 * keep_build_dup_file_name:
 * @owner: a player's id, or any other text
 *
 * Returns: (transfer full): a name that no other id has, and that leads nowhere else
 */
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

/* Takes @converter. */
static GBytes *
convert (GBytes *bytes, gpointer converter, GError **error)
{
  g_autoptr (GConverter) owned = converter;
  g_autoptr (GInputStream) plain = g_memory_input_stream_new_from_bytes (bytes);
  g_autoptr (GInputStream) stream = g_converter_input_stream_new (plain, owned);
  g_autoptr (GString) out = g_string_new (NULL);
  char block[16384];
  gssize length;

  while ((length = g_input_stream_read (stream, block, sizeof block, NULL, error)) > 0)
    if (g_string_append_len (out, block, length)->len > MOST_BYTES)
      {
        keep_set_error (error, KEEP_ERROR_LIMIT,
                        _ ("This build is larger than the limit of 1 GiB"));
        return NULL;
      }
  return length == 0 ? g_string_free_to_bytes (g_steal_pointer (&out)) : NULL;
}

/* Sets @text too, on success. */
static KeepBuild *
read_build (const char *path, KeepProfile *profile, GBytes **text, GError **error)
{
  g_autoptr (GBytes) bytes = keep_file_read (path, MOST_BYTES, NULL, error);
  KeepBuild *build;

  if (bytes == NULL)
    return NULL;
  *text = is_gzipped (path)
              ? convert (bytes, g_zlib_decompressor_new (G_ZLIB_COMPRESSOR_FORMAT_GZIP), error)
              : g_bytes_ref (bytes);
  build = *text != NULL ? keep_build_parse (*text, profile, error) : NULL;
  if (build == NULL)
    keep_file_prefix_error (error, path);
  return build;
}

static gboolean
write_build (const char *path, GBytes *text, GError **error)
{
  g_autoptr (GBytes) bytes =
      is_gzipped (path)
          ? convert (text, g_zlib_compressor_new (G_ZLIB_COMPRESSOR_FORMAT_GZIP, -1), error)
          : g_bytes_ref (text);

  return bytes != NULL &&
         g_file_set_contents_full (
             path, g_bytes_get_data (bytes, NULL), (gssize) g_bytes_get_size (bytes),
             G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_DURABLE, 0666, error);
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
 *
 * Returns: (transfer full) (nullable): the build, whoever saved it and when
 */
KeepBuild *
keep_build_load (const char *path, KeepProfile *profile, GError **error)
{
  g_autoptr (GBytes) text = NULL;

  return read_build (path, profile, &text, error);
}

/**
 * keep_build_save:
 * @path: (type filename): gzipped if it ends in `.gz`
 * @owner: (nullable):
 * @session: (nullable):
 *
 * Replaces only a sound build, never a room or anything else.
 *
 * Returns: whether it is on the disk
 */
gboolean
keep_build_save (
    const KeepBuild *self, const char *path, const char *owner, const char *session, GError **error)
{
  g_autoptr (GBytes) text = keep_build_dup_text (self, owner, session);
  g_auto (KeepFd) lock = lock_folder (path, error);
  g_autoptr (KeepBuild) old = NULL;

  if (lock < 0)
    return FALSE;
  if (g_file_test (path, G_FILE_TEST_EXISTS) &&
      (old = keep_build_load (path, self->profile, error)) == NULL)
    {
      g_prefix_error (error, "%s: ", _ ("Nothing was replaced"));
      return FALSE;
    }
  return write_build (path, text, error);
}

static gboolean
is_session (KeepJson value, const char *session)
{
  g_autofree char *text = keep_json_dup_text (value);

  return g_strcmp0 (text, session) == 0;
}

static gboolean
check_session (KeepJson root, const char *session, GError **error)
{
  if (is_session (keep_json_member (root, "session"), session))
    return keep_fail (error, KEEP_ERROR_BUSY,
                      _ ("A player’s build cannot be placed in the run that saved it"));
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
  g_autofree char *value = keep_json_quote (session);
  g_autofree char *list = g_strconcat ("[", value, "]", NULL);
  gboolean has_list = keep_json_member (root, "placedIn").text != NULL;
  char *text =
      keep_json_set (root, has_list ? "/placedIn/-" : "/placedIn", has_list ? value : list, error);
  g_autoptr (GBytes) bytes = text != NULL ? g_bytes_new_take (text, strlen (text)) : NULL;

  return bytes != NULL && write_build (path, bytes, error);
}

/**
 * keep_build_claim:
 * @session: names this run of the server
 * @dry_run: to ask only
 *
 * Loads a build for a server to place. One with an owner is refused in the run that saved it, and
 * in one that has claimed it before. The claim is on the disk before this returns, so that a crash
 * can lose a placement but never repeat one.
 *
 * Returns: (transfer full) (nullable): the build
 */
KeepBuild *
keep_build_claim (
    const char *path, KeepProfile *profile, const char *session, gboolean dry_run, GError **error)
{
  g_auto (KeepFd) lock = lock_folder (path, error);
  g_autoptr (GBytes) text = NULL;
  g_autoptr (KeepBuild) build = lock >= 0 ? read_build (path, profile, &text, error) : NULL;
  KeepJson root;

  if (build == NULL || !keep_json_parse_file (text, &root, error))
    return NULL;
  if (keep_json_get_kind (keep_json_member (root, "owner")) > KEEP_JSON_NULL &&
      (!check_session (root, session, error) ||
       (!dry_run && !note_session (path, root, session, error))))
    return NULL;
  return g_steal_pointer (&build);
}
