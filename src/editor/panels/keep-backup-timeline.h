#pragma once

#include "document/keep-document.h"

#define KEEP_TYPE_BACKUP_TIMELINE (keep_backup_timeline_get_type ())
G_DECLARE_FINAL_TYPE (KeepBackupTimeline, keep_backup_timeline, KEEP, BACKUP_TIMELINE, GObject)

KeepBackupTimeline *keep_backup_timeline_new (KeepDocument *document);
void keep_backup_timeline_set_active (KeepBackupTimeline *self, gboolean is_active);
GPtrArray *keep_backup_timeline_get_backups (KeepBackupTimeline *self);
const char *keep_backup_timeline_get_summary (KeepBackupTimeline *self, guint index);
