/* What the restore of a folder from a zip will do. */

#pragma once

#include "storage/backup/keep-backup.h"

typedef struct
{
  KeepBackup *backup;
  char *path;         /* the file that it goes into */
  gboolean is_served; /* a running server holds that room */
} KeepZipStep;

typedef struct
{
  char *zip;
  char *folder;
  GArray *steps;     /* KeepZipStep */
  GPtrArray *spared; /* the paths of the folder's rooms that the zip lacks */
  GHashTable *names; /* of the steps' files, in the zip and now */
} KeepZipPlan;

KeepZipPlan *
keep_zip_plan_new (const char *zip, GStrv names, const char *folder, KeepProfile *profile);
void keep_zip_plan_free (KeepZipPlan *self);
gboolean keep_zip_plan_restores_file (const KeepZipPlan *self, const char *name);
GStrv keep_zip_plan_list_doubled_items (const KeepZipPlan *self,
                                        KeepProfile *profile,
                                        KeepProgress *progress,
                                        GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KeepZipPlan, keep_zip_plan_free)
