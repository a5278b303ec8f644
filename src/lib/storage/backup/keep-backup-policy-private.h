/* The one place that decides when a room is backed up, and as which kind. */

#pragma once

#include "model/keep-change-causes-private.h"
#include "storage/backup/keep-backup-rotation-private.h"

/* A write that is about to replace what is stored. */
typedef struct
{
  /* What is stored: KEEP_BACKUP_RECENT, unless it is damaged or in a form that the write ends. */
  KeepBackupKind kind;
  KeepChangeCauses causes;
  gboolean is_hosted;      /* a server writes, and does so every few seconds */
  gboolean is_incremental; /* the write costs far less than a backup does */
  double interval;         /* the least time between routine backups, in seconds */
} KeepBackupOccasion;

typedef struct
{
  gboolean is_wanted;
  KeepBackupKind kind;
  gboolean may_prune; /* older backups and leftover files may be deleted after the write */
} KeepBackupPlan;

KeepBackupPlan keep_backup_policy_decide (const char *room_path,
                                          const KeepBackupOccasion *occasion);
KeepBackupKind keep_backup_plan_get_kind (const KeepBackupPlan *self, gboolean is_sound);
gboolean keep_backup_is_due (const char *room_path, double interval);
