/* Trust is one file for each profile, in the user's own configuration, holding a digest of all
 * that was agreed to. Nothing in a game's folder can grant it. */

#include "config.h"

#include <glib/gstdio.h>

#include "base/keep-error-private.h"
#include "base/keep-file-private.h"
#include "base/keep-wording.h"
#include "profile/keep-trust-private.h"
#include "json/keep-json-private.h"

#define MOST_FILES 20000
#define MOST_FILE_BYTES ((gsize) 512 << 20)

/* Reference counted with g_atomic_rc_box_acquire(). */
KeepTrust *
keep_trust_new (const char *profile_path, KeepJson generators)
{
  KeepTrust *self = g_atomic_rc_box_new (KeepTrust);
  g_autofree char *real = realpath (profile_path, NULL);

  self->profile_path = g_strdup (real != NULL ? real : profile_path);
  self->folder = g_path_get_dirname (self->profile_path);
  self->commands = keep_json_dup_strict (generators);
  return self;
}

static void
clear_trust (gpointer data)
{
  KeepTrust *self = data;

  g_free (self->profile_path);
  g_free (self->folder);
  g_free (self->commands);
}

void
keep_trust_unref (gpointer self)
{
  g_atomic_rc_box_release_full (self, clear_trust);
}

/* In a folder, hidden entries and links to folders are passed over, and so are rooms, which
 * change with every save. */
static void
add_path (GHashTable *files, const char *path, gboolean is_named)
{
  g_autofree char *lower = g_ascii_strdown (path, -1);
  g_autoptr (GDir) dir =
      is_named || !g_file_test (path, G_FILE_TEST_IS_SYMLINK) ? g_dir_open (path, 0, NULL) : NULL;
  gboolean may_be_room =
      (g_str_has_suffix (lower, ".json") && !g_str_has_suffix (lower, "/package.json")) ||
      g_str_has_suffix (lower, ".sqlite");

  if (g_file_test (path, G_FILE_TEST_IS_REGULAR) && (is_named || !may_be_room))
    g_hash_table_add (files, g_strdup (path));
  while (dir != NULL && g_hash_table_size (files) <= MOST_FILES)
    {
      const char *name = g_dir_read_name (dir);
      g_autofree char *inner = NULL;

      if (name == NULL)
        break;
      inner = g_build_filename (path, name, NULL);
      if (name[0] != '.')
        add_path (files, inner, FALSE);
    }
}

/* The path is not made canonical: after a link, ".." must lead where it does for the command. */
static void
add_name (const KeepTrust *self, GHashTable *files, const char *name, gboolean only_file)
{
  g_autofree char *path =
      g_path_is_absolute (name) ? g_strdup (name) : g_build_filename (self->folder, name, NULL);

  if (*name != '\0' && (!only_file || g_file_test (path, G_FILE_TEST_IS_REGULAR)))
    add_path (files, path, TRUE);
}

/* A file may also be named within an argument, as in --script=gen.js or sh -c "node gen.js",
 * or without its extension, as in "node gen" or "python3 -m gen". */
static void
add_named (const KeepTrust *self, GHashTable *files, KeepJson list)
{
  static const char *const extensions[] = { "", ".js", ".py" };

  for (KeepJsonIter iter = keep_json_iter (list); keep_json_iter_next (&iter);)
    {
      g_autofree char *argument = keep_json_dup_text (iter.value);
      g_auto (GStrv) words =
          g_strsplit_set (argument != NULL ? argument : "", " \t\n=;,:|&<>()'\"`", -1);

      add_name (self, files, argument != NULL ? argument : "", FALSE);
      for (gsize i = 0; words[i] != NULL; i++)
        for (gsize j = 0; j < G_N_ELEMENTS (extensions); j++)
          {
            g_autofree char *name = g_strconcat (words[i], extensions[j], NULL);

            add_name (self, files, name, TRUE);
          }
    }
}

/* The files that the commands name and that exist, sorted. */
GPtrArray *
keep_trust_list_files (const KeepTrust *self)
{
  g_autoptr (GHashTable) files = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  GPtrArray *paths = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GList) sorted = NULL;

  for (KeepJsonIter iter = keep_json_iter (keep_json_wrap (self->commands));
       keep_json_iter_next (&iter);)
    {
      add_named (self, files, keep_json_member (iter.value, "command"));
      add_named (self, files, keep_json_member (iter.value, "files"));
    }
  sorted = g_list_sort (g_hash_table_get_keys (files), (GCompareFunc) g_strcmp0);
  for (const GList *link = sorted; link != NULL; link = link->next)
    g_ptr_array_add (paths, g_strdup (link->data));
  return paths;
}

static void
add_to_digest (GChecksum *digest, const char *text)
{
  g_checksum_update (digest, (const guchar *) text, (gssize) strlen (text) + 1);
}

static void
add_file_to_digest (GChecksum *digest, const char *path, GBytes *content)
{
  g_autofree char *sum = g_compute_checksum_for_bytes (G_CHECKSUM_SHA256, content);

  add_to_digest (digest, path);
  add_to_digest (digest, sum);
}

static char *
spell_certificate (const KeepTrust *self, GChecksum *digest)
{
  return g_strdup_printf ("%s %s\n", g_checksum_get_string (digest), self->profile_path);
}

/* What the file that grants trust must hold. */
static char *
write_certificate (const KeepTrust *self, GError **error)
{
  g_autoptr (GPtrArray) files = keep_trust_list_files (self);
  g_autoptr (GChecksum) digest = g_checksum_new (G_CHECKSUM_SHA256);

  if (files->len > MOST_FILES)
    {
      keep_set_error (error, KEEP_ERROR_LIMIT,
                      _ ("The commands name more than the limit of %d files"), MOST_FILES);
      return NULL;
    }
  add_to_digest (digest, self->commands);
  for (guint i = 0; i < files->len; i++)
    {
      g_autoptr (GBytes) content = keep_file_read (files->pdata[i], MOST_FILE_BYTES, NULL, error);

      if (content == NULL)
        return NULL;
      add_file_to_digest (digest, files->pdata[i], content);
    }
  return spell_certificate (self, digest);
}

static char *
locate_certificate (const KeepTrust *self)
{
  g_autofree char *name = g_compute_checksum_for_string (G_CHECKSUM_SHA256, self->profile_path, -1);

  return g_build_filename (g_get_user_config_dir (), "tilekeep", "trusted", name, NULL);
}

gboolean
keep_trust_check (gpointer self, GError **error)
{
  g_autofree char *path = locate_certificate (self);
  g_autofree char *granted = NULL;
  g_autofree char *needed = NULL;

  if (!g_file_get_contents (path, &granted, NULL, NULL))
    return keep_fail_advising (
        error, KEEP_ERROR_GENERATOR, KEEP_ADVICE_TRUST,
        _ ("The profile’s generator is a command, and runs only once you trust it"));
  needed = write_certificate (self, error);
  return needed != NULL && (g_str_equal (granted, needed) ||
                            keep_fail_advising (error, KEEP_ERROR_GENERATOR, KEEP_ADVICE_TRUST,
                                                _ ("The profile’s command, or a file that it "
                                                   "names, has changed since you trusted it")));
}

gboolean
keep_trust_grant (const KeepTrust *self, GError **error)
{
  g_autofree char *path = locate_certificate (self);
  g_autofree char *folder = g_path_get_dirname (path);
  g_autofree char *certificate = write_certificate (self, error);

  return certificate != NULL &&
         (g_mkdir_with_parents (folder, 0700) == 0 ||
          keep_fail_errno (error, _ ("Cannot write in this folder"), folder)) &&
         g_file_set_contents_full (path, certificate, -1, G_FILE_SET_CONTENTS_CONSISTENT, 0600,
                                   error);
}

gboolean
keep_trust_revoke (const KeepTrust *self, GError **error)
{
  g_autofree char *path = locate_certificate (self);

  return g_unlink (path) == 0 || errno == ENOENT ||
         keep_fail_errno (error, _ ("Cannot remove the file"), path);
}

static gboolean
is_file (const char *path, const char *real_path)
{
  g_autofree char *real = realpath (path, NULL);

  return g_strcmp0 (real, real_path) == 0;
}

/* Commands may name a folder that holds the profile or its images. When the user has had us change
 * the file @path there from @old, which is NULL for a new file, to @new, trust stays as it was.
 * Both digests come from one reading of the other files, so no other change can slip in. */
void
keep_trust_follow_own_write (
    const char *profile_path, KeepJson generators, const char *path, GBytes *old, GBytes *new)
{
  g_autofree char *real = realpath (path, NULL);
  g_autoptr (GChecksum) before = g_checksum_new (G_CHECKSUM_SHA256);
  g_autoptr (GChecksum) after = g_checksum_new (G_CHECKSUM_SHA256);
  g_autoptr (KeepTrust) self = NULL;
  g_autoptr (GPtrArray) files = NULL;
  g_autofree char *store = NULL;
  g_autofree char *granted = NULL;
  g_autofree char *needed = NULL;
  g_autofree char *certificate = NULL;

  if (real == NULL || new == NULL || keep_json_count (generators) == 0)
    return;
  self = keep_trust_new (profile_path, generators);
  store = locate_certificate (self);
  if (!g_file_get_contents (store, &granted, NULL, NULL))
    return;
  files = keep_trust_list_files (self);
  if (files->len > MOST_FILES ||
      !g_ptr_array_find_with_equal_func (files, real, (GEqualFunc) is_file, NULL))
    return;

  add_to_digest (before, self->commands);
  add_to_digest (after, self->commands);
  for (guint i = 0; i < files->len; i++)
    {
      gboolean is_written = is_file (files->pdata[i], real);
      g_autoptr (GBytes) content =
          is_written ? g_bytes_ref (new)
                     : keep_file_read (files->pdata[i], MOST_FILE_BYTES, NULL, NULL);

      if (content == NULL)
        return;
      if (!is_written || old != NULL)
        add_file_to_digest (before, files->pdata[i], is_written ? old : content);
      add_file_to_digest (after, files->pdata[i], content);
    }
  needed = spell_certificate (self, before);
  certificate = spell_certificate (self, after);
  if (g_str_equal (granted, needed))
    g_file_set_contents_full (store, certificate, -1, G_FILE_SET_CONTENTS_CONSISTENT, 0600, NULL);
}
