#pragma once

#include "panels/keep-panel.h"

#define KEEP_TYPE_BACKUP_LIST (keep_backup_list_get_type ())

G_DECLARE_FINAL_TYPE (KeepBackupList, keep_backup_list, KEEP, BACKUP_LIST, KeepPanel)
