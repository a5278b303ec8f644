#pragma once

#include "storage/backup/keep-backup-policy-private.h"
#include "storage/journal/keep-journal-save-private.h"

/* Which file a write expects to replace, and how that file is to be backed up. */
typedef struct
{
  KeepFingerprint expected;
  KeepBackupKind kind;
  KeepRetention retention;
  int mode; /* for a file that is new; 0 for the usual one */
  KeepChangeCauses causes;
  gboolean is_hosted;       /* a server writes, and holds the lock already */
  gboolean is_small_step;   /* one of many in a row, so a backup is made only when one is due */
  KeepJournalSave *journal; /* borrowed; NULL for a file that has none */
} KeepReplaceOptions;

/* Without @content, the file is only backed up and removed. @kept_as may be NULL. */
gboolean keep_replace_file (const char *path,
                            GBytes *content,
                            const KeepReplaceOptions *old,
                            char **kept_as,
                            KeepProgress *progress,
                            GError **error);
gboolean
keep_require_replaceable (KeepFolder *folder, const char *name, const char *path, GError **error);
KeepBackupPlan keep_replace_options_plan_backup (const KeepReplaceOptions *self,
                                                 const char *path,
                                                 gboolean is_incremental);
