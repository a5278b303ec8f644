/* A build that was taken out of a room holds goods that no room has. So a folder's zip has those,
 * and its restore brings back just those. */

#include "config.h"

#include "base/keep-error-private.h"
#include "base/keep-gzip-private.h"
#include "build/keep-build-private.h"
#include "diff/keep-goods-private.h"
#include "storage/backup/keep-zip-internal.h"
#include "storage/backup/keep-zip-private.h"
#include "storage/file/keep-build-file-private.h"
#include "storage/file/keep-builds-folder-private.h"

static char *
dup_member (const char *path)
{
  g_autofree char *name = g_path_get_basename (path);

  return g_strconcat (KEEP_ZIP_BUILDS, name, KEEP_ZIP_BUILD_SUFFIX, NULL);
}

/* Returns a sentence for each build that it has changed. */
GStrv
keep_zip_restore_builds (const char *zip, const char *folder, GError **error)
{
  g_autofree char *builds_folder = keep_locate_builds_folder (folder);
  g_auto (GStrv) present = keep_list_waiting_builds (folder);
  g_auto (GStrv) members = keep_zip_list_folder (zip, KEEP_ZIP_BUILDS, error);
  g_autoptr (GStrvBuilder) done = g_strv_builder_new ();

  if (members == NULL)
    return NULL;
  for (gsize i = 0; present[i] != NULL; i++)
    {
      g_autofree char *member = dup_member (present[i]);
      g_autofree char *kept = NULL;
      g_autofree char *line = NULL;

      if (g_strv_contains ((const char *const *) members, member))
        continue;
      if (!keep_build_restore (present[i], NULL, &kept, error))
        return NULL;
      line = g_strdup_printf (_ ("%s: This was taken after the backup, so its goods are back in "
                                 "their room. It is kept as %s"),
                              present[i], kept);
      g_strv_builder_add (done, line);
    }
  for (gsize i = 0; members[i] != NULL; i++)
    {
      const char *name = members[i] + strlen (KEEP_ZIP_BUILDS);
      g_autofree char *path = g_build_filename (builds_folder, name, NULL);
      g_autoptr (GBytes) content = NULL;
      g_autofree char *kept = NULL;
      g_autofree char *line = NULL;

      if (!g_str_has_suffix (name, KEEP_ZIP_BUILD_SUFFIX))
        continue;
      path[strlen (path) - strlen (KEEP_ZIP_BUILD_SUFFIX)] = '\0';
      content = keep_zip_read (zip, members[i], NULL, error);
      if (content == NULL || !keep_build_restore (path, content, &kept, error))
        return NULL;
      line = g_strdup_printf (_ ("%s: Restored"), path);
      g_strv_builder_add (done, line);
    }
  return g_strv_builder_end (done);
}

/* Takes @build, which may be NULL. */
static void
tally_build (GHashTable *tally, KeepBuild *build, int sign)
{
  g_autoptr (KeepBuild) owned = build;

  for (guint i = 0; owned != NULL && i < owned->records->len; i++)
    keep_tally_add_record (tally, owned->profile, keep_record_get_kind (owned->records->pdata[i]),
                           keep_record_get_json (owned->records->pdata[i]), sign);
}

/* Adds to @tally what keep_zip_restore_builds() would change of the builds' goods. */
gboolean
keep_zip_tally_builds (
    const char *zip, const char *folder, KeepProfile *profile, GHashTable *tally, GError **error)
{
  g_auto (GStrv) present = keep_list_waiting_builds (folder);
  g_auto (GStrv) members = keep_zip_list_folder (zip, KEEP_ZIP_BUILDS, error);

  for (gsize i = 0; present[i] != NULL; i++)
    tally_build (tally, keep_build_load (present[i], profile, NULL), -1);
  for (gsize i = 0; members != NULL && members[i] != NULL; i++)
    {
      g_autoptr (GBytes) content = keep_zip_read (zip, members[i], NULL, error);
      g_autoptr (GBytes) text =
          content != NULL ? keep_gunzip (content, KEEP_MAX_BUILD_SIZE, NULL, NULL, error) : NULL;

      if (text == NULL)
        return FALSE;
      tally_build (tally, keep_build_parse (text, profile, NULL), 1);
    }
  return members != NULL;
}
