#include "config.h"

#include "base/keep-error-private.h"
#include "storage/file/keep-replace-private.h"
#include "storage/file/keep-room-bytes-private.h"
#include "storage/keep-table-merge.h"
#include "storage/sqlite/keep-database-private.h"
#include "storage/sqlite/keep-image-private.h"
#include "storage/sqlite/keep-user-tables-private.h"

struct _KeepTableMerge
{
  KeepImages sides; /* all NULL if there is nothing to merge */
};

/**
 * keep_table_merge_new: (skip)
 * @base: as keep_backup_load() gave it
 * @ours: (type filename): our side's file, still without their changes
 * @theirs: like @base
 *
 * Returns: (transfer full): the merge, even where no side is a database
 */
KeepTableMerge *
keep_table_merge_new (KeepSnapshot *base, const char *ours, KeepSnapshot *theirs, GError **error)
{
  g_autoptr (KeepTableMerge) self = g_new0 (KeepTableMerge, 1);
  KeepImages sides = { keep_source_get_image (base->source), NULL,
                       keep_source_get_image (theirs->source) };

  if (sides.theirs == NULL || keep_storage_from_file (ours) != KEEP_STORAGE_SQLITE ||
      !keep_images_have_user_objects (&sides))
    return g_steal_pointer (&self);
  self->sides =
      (KeepImages){ sides.base != NULL ? g_bytes_ref (sides.base) : NULL,
                    keep_database_read_image (ours, NULL, error), g_bytes_ref (sides.theirs) };
  return self->sides.ours != NULL ? g_steal_pointer (&self) : NULL;
}

void
keep_table_merge_free (KeepTableMerge *self)
{
  g_bytes_unref (self->sides.base);
  g_bytes_unref (self->sides.ours);
  g_bytes_unref (self->sides.theirs);
  g_free (self);
}

/**
 * keep_table_merge_apply: (skip)
 * @path: (type filename): the file that now holds the merged room
 * @profile: (nullable):
 *
 * Returns: (transfer full): the names of those that stay as ours are, although their side has
 * changed them
 */
GStrv
keep_table_merge_apply (KeepTableMerge *self,
                        const char *path,
                        KeepProfile *profile,
                        GError **error)
{
  g_autoptr (GStrvBuilder) conflicts = g_strv_builder_new ();
  g_autoptr (GBytes) before = NULL;
  g_autoptr (GBytes) after = NULL;

  if (self->sides.ours == NULL || keep_storage_from_file (path) != KEEP_STORAGE_SQLITE)
    return g_strv_builder_end (conflicts);
  before = keep_database_read_image (path, NULL, error);
  after = before != NULL
              ? keep_database_merge_user_tables (before, &self->sides, path, conflicts, error)
              : NULL;
  if (after != NULL &&
      (g_bytes_equal (before, after) ||
       keep_replace_file (path, after,
                          &(KeepReplaceOptions){ keep_fingerprint (before),
                                                 .retention = keep_retention_read (profile) },
                          NULL, NULL, error)))
    return g_strv_builder_end (conflicts);
  g_prefix_error (error, _ ("The room was merged, but not the tables that were added to it. "));
  return NULL;
}
