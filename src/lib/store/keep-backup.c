#include "config.h"

#include "store/keep-backup.h"

void
keep_backup_free (KeepBackup *self)
{
  g_free (self->path);
  g_free (self->member);
  g_free (self);
}
