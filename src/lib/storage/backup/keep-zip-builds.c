/* A build that was taken out of a room holds goods that no room has. So a folder's zip has those,
 * and its restore brings back just those. */

#include "config.h"

#include "base/keep-error-private.h"
#include "base/keep-gzip-private.h"
#include "build/keep-build-private.h"
#include "diff/keep-goods-private.h"
#include "storage/backup/keep-zip-builds.h"
#include "storage/backup/keep-zip-private.h"
#include "storage/file/keep-build-file-private.h"
#include "storage/file/keep-builds-folder-private.h"

static char *
dup_member (const char *path)
{
  g_autofree char *name = g_path_get_basename (path);

  return g_strconcat (KEEP_ZIP_BUILDS, name, KEEP_ZIP_BUILD_SUFFIX, NULL);
}

/* The builds that wait now, and that the restore replaces or makes void. One that was taken from a
 * room which the zip lacks stays, as that room does. */
static GStrv
list_outdated_builds (const KeepZipPlan *plan)
{
  g_auto (GStrv) present = keep_list_waiting_builds (plan->folder);
  g_autoptr (GStrvBuilder) outdated = g_strv_builder_new ();

  for (gsize i = 0; present[i] != NULL; i++)
    {
      g_autofree char *room = keep_build_dup_taken_from (present[i]);

      if (room == NULL || keep_zip_plan_restores_file (plan, room))
        g_strv_builder_add (outdated, present[i]);
    }
  return g_strv_builder_end (outdated);
}

/* Where the server kept the zip's builds, if the restore puts them elsewhere; else NULL. */
char *
keep_zip_dup_other_builds_folder (const KeepZipPlan *plan)
{
  g_autofree char *used = keep_locate_builds_folder (plan->folder);
  g_autoptr (GBytes) note = keep_zip_read (plan->zip, KEEP_ZIP_BUILDS_FOLDER, NULL, NULL);
  g_autofree char *noted =
      note != NULL ? g_strndup (g_bytes_get_data (note, NULL), g_bytes_get_size (note)) : NULL;

  return g_strcmp0 (noted, used) != 0 ? g_steal_pointer (&noted) : NULL;
}

/* Returns a sentence for each build that it has changed. */
GStrv
keep_zip_restore_builds (const KeepZipPlan *plan, GError **error)
{
  g_autofree char *builds_folder = keep_locate_builds_folder (plan->folder);
  g_auto (GStrv) present = list_outdated_builds (plan);
  g_auto (GStrv) members = keep_zip_list_folder (plan->zip, KEEP_ZIP_BUILDS, error);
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
      content = keep_zip_read (plan->zip, members[i], NULL, error);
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
keep_zip_tally_builds (const KeepZipPlan *plan,
                       KeepProfile *profile,
                       GHashTable *tally,
                       GError **error)
{
  g_auto (GStrv) present = list_outdated_builds (plan);
  g_auto (GStrv) members = keep_zip_list_folder (plan->zip, KEEP_ZIP_BUILDS, error);

  for (gsize i = 0; present[i] != NULL; i++)
    tally_build (tally, keep_build_load (present[i], profile, NULL), -1);
  for (gsize i = 0; members != NULL && members[i] != NULL; i++)
    {
      g_autoptr (GBytes) content = keep_zip_read (plan->zip, members[i], NULL, error);
      g_autoptr (GBytes) text =
          content != NULL ? keep_gunzip (content, KEEP_MAX_BUILD_SIZE, NULL, NULL, error) : NULL;

      if (text == NULL)
        return FALSE;
      tally_build (tally, keep_build_parse (text, profile, NULL), 1);
    }
  return members != NULL;
}
