/* A folder of backups, each named PREFIX TIME.KIND SUFFIX, and the rule for which of them stay.
 *
 * The names alone give their order. After the clock was set back, TIME is just after that of the
 * backup before, and is followed by ".at-" and what the clock showed. */

#pragma once

#include "storage/backup/keep-backup.h"
#include "storage/file/keep-temporary-private.h"

#define KEEP_ZIPS "zips"
#define KEEP_ZIP_PREFIX "rooms-"
/* An empty file with this suffix lies among the zips, and records when the last zip was written to
 * the other folder that the profile names. */
#define KEEP_ELSEWHERE_SUFFIX ".elsewhere"

typedef struct
{
  gint64 keep;
  gint64 archive;
  double interval;   /* in seconds */
  gboolean is_exact; /* only `keep` stay, without the one from before a burst of saves */
} KeepRetention;

#define KEEP_RETAIN_ALL ((KeepRetention){ G_MAXINT64, G_MAXINT64 })

KeepRetention keep_retention_read (KeepProfile *profile);

typedef struct
{
  KeepFolder *folder; /* locked for as long as it is open */
  const char *prefix;
  const char *suffix;
  gint64 last_zipped; /* for a room's backups: when its folder was last zipped */
} KeepBackupRotation;

GPtrArray *keep_backup_rotation_list (const char *path, const char *prefix, const char *suffix);
void keep_sort_backups (GPtrArray *backups);
gint64 keep_backups_get_last_kept (GPtrArray *backups);
gboolean keep_backup_rotation_lock (KeepBackupRotation *self);
char *keep_backup_rotation_add (KeepBackupRotation *self,
                                KeepTemporary *file,
                                KeepBackupKind kind,
                                gint64 after,
                                GError **error);
void keep_backup_rotation_prune (KeepBackupRotation *self, KeepRetention retention);
void keep_backup_rotation_clear (KeepBackupRotation *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (KeepBackupRotation, keep_backup_rotation_clear)

/* The backups of one room. */
char *keep_locate_own_backups (const char *room_path);
GPtrArray *keep_list_own_backups (const char *room_path);

gboolean keep_backup_rotation_open (KeepBackupRotation *self,
                                    KeepFolder *ours,
                                    const char *room_name,
                                    GError **error);
char *keep_backup_rotation_add_copy (
    KeepBackupRotation *self, GBytes *content, int room, KeepBackupKind kind, GError **error);

char *keep_add_backup (const char *room_path,
                       GBytes *content,
                       gboolean is_unsaved,
                       KeepBackupKind kind,
                       KeepRetention retention,
                       GError **error);

static inline gint64
keep_get_mtime (const struct stat *info)
{
  return info->st_mtim.tv_sec * G_USEC_PER_SEC + info->st_mtim.tv_nsec / 1000;
}
