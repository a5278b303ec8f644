#include "config.h"

#include "base/keep-error-private.h"
#include "diff/keep-diff-private.h"
#include "storage/file/keep-replace-private.h"
#include "storage/file/keep-room-bytes-private.h"
#include "storage/keep-table-merge-internal.h"
#include "storage/sqlite/keep-database-private.h"
#include "storage/sqlite/keep-image-private.h"
#include "storage/sqlite/keep-user-tables-private.h"

struct _KeepTableMerge
{
  KeepImages sides; /* all NULL if there is nothing to merge */
};

G_DEFINE_BOXED_TYPE (KeepTableMerge, keep_table_merge, keep_table_merge_ref, keep_table_merge_unref)

/**
 * keep_table_merge_new:
 * @base: as keep_backup_load() gave it
 * @ours: (type filename): our side's file, still without their changes
 * @theirs: like @base
 * @flags: %KEEP_MERGE_THEIRS to take their side where the two clash
 * @error: where to put a failure
 *
 * Notes what each side has added to its database.
 *
 * Returns: (transfer full): the merge, even where no side is a database
 *
 * Since: 0.2
 */
KeepTableMerge *
keep_table_merge_new (KeepSnapshot *base,
                      const char *ours,
                      KeepSnapshot *theirs,
                      KeepMergeFlags flags,
                      GError **error)
{
  g_autoptr (KeepTableMerge) self = NULL;
  KeepImages sides;

  g_return_val_if_fail (base != NULL && ours != NULL && theirs != NULL, NULL);

  self = g_atomic_rc_box_new0 (KeepTableMerge);
  sides = (KeepImages){ keep_source_get_image (base->source), NULL,
                        keep_source_get_image (theirs->source) };
  if (sides.theirs == NULL || keep_storage_from_file (ours) != KEEP_STORAGE_SQLITE ||
      !keep_images_have_user_objects (&sides))
    return g_steal_pointer (&self);
  self->sides = (KeepImages){ sides.base != NULL ? g_bytes_ref (sides.base) : NULL,
                              keep_database_read_image (ours, NULL, error),
                              g_bytes_ref (sides.theirs), (flags & KEEP_MERGE_THEIRS) != 0 };
  return self->sides.ours != NULL ? g_steal_pointer (&self) : NULL;
}

/**
 * keep_table_merge_ref:
 * @self: a merge
 *
 * Takes a reference.
 *
 * Returns: (transfer full): @self
 *
 * Since: 0.2
 */
KeepTableMerge *
keep_table_merge_ref (KeepTableMerge *self)
{
  g_return_val_if_fail (self != NULL, NULL);

  return g_atomic_rc_box_acquire (self);
}

static void
clear_table_merge (gpointer data)
{
  KeepTableMerge *self = data;

  g_bytes_unref (self->sides.base);
  g_bytes_unref (self->sides.ours);
  g_bytes_unref (self->sides.theirs);
}

/**
 * keep_table_merge_unref:
 * @self: (transfer full): a merge
 *
 * Drops a reference, and frees it with the last.
 *
 * Since: 0.2
 */
void
keep_table_merge_unref (KeepTableMerge *self)
{
  g_return_if_fail (self != NULL);

  g_atomic_rc_box_release_full (self, clear_table_merge);
}

/**
 * keep_table_merge_apply:
 * @self: a merge
 * @path: (type filename): the file that now holds the merged room
 * @profile: (nullable): its profile
 * @error: where to put a failure
 *
 * Brings their side's changes to the added tables, indexes, views and triggers into the file.
 *
 * Returns: (transfer full): the names of those in which the sides clash
 *
 * Since: 0.2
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

  g_return_val_if_fail (self != NULL && path != NULL, NULL);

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

/* Whether both sides are databases, read whole, that differ in what people have added. */
gboolean
keep_diff_has_other_tables (KeepDiff *diff)
{
  GBytes *before = keep_source_get_image (diff->sides[KEEP_BEFORE]->source);
  GBytes *after = keep_source_get_image (diff->sides[KEEP_AFTER]->source);

  return before != NULL && after != NULL && keep_images_differ_in_user_objects (before, after);
}
