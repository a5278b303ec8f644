#include "config.h"

#include "storage/backup/keep-backup-policy-private.h"

/* Whether the last backup is at least @interval seconds old, or the clock was set back since. */
gboolean
keep_backup_is_due (const char *room_path, double interval)
{
  g_autoptr (GPtrArray) backups = keep_list_own_backups (room_path);

  for (guint i = 0; i < backups->len; i++)
    {
      const KeepBackup *backup = backups->pdata[i];
      gint64 age = g_get_real_time () - backup->clock;

      if (backup->kind != KEEP_BACKUP_DAMAGED)
        return age < 0 || (double) age >= interval * G_USEC_PER_SEC;
    }
  return TRUE;
}

KeepBackupPlan
keep_backup_policy_decide (const char *room_path, const KeepBackupOccasion *occasion)
{
  gboolean is_restore = (occasion->causes & KEEP_CAUSE_RESTORE) != 0;
  gboolean is_by_person = !occasion->is_hosted || (occasion->causes & KEEP_CAUSE_OUTSIDE_EDIT) != 0;
  KeepBackupPlan plan = { .kind = occasion->kind };

  if (plan.kind == KEEP_BACKUP_RECENT && (occasion->causes & KEEP_CAUSE_MIGRATION) != 0)
    plan.kind = KEEP_BACKUP_MIGRATION;
  /* A person's save is always backed up, unless the backup would cost far more than the save. */
  plan.is_wanted = plan.kind != KEEP_BACKUP_RECENT || is_restore ||
                   (is_by_person && !occasion->is_incremental) ||
                   keep_backup_is_due (room_path, occasion->interval);
  /* Any backup may be the source of a restore, or the best copy of a damaged room. */
  plan.may_prune = plan.is_wanted && !is_restore && plan.kind != KEEP_BACKUP_DAMAGED;
  return plan;
}

/* For a room that can be saved although it is damaged in places. Its copy must not displace a sound
 * one. */
KeepBackupKind
keep_backup_plan_get_kind (const KeepBackupPlan *self, gboolean is_sound)
{
  return is_sound || self->kind != KEEP_BACKUP_RECENT ? self->kind : KEEP_BACKUP_PARTIAL;
}
