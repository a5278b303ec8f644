#pragma once

/* Where a room's unsaved changes come from, other than play or ordinary editing. */
typedef enum
{
  KEEP_CAUSE_OUTSIDE_EDIT = 1 << 0, /* the editor or a command has changed a hosted room */
  KEEP_CAUSE_RESTORE = 1 << 1,
  KEEP_CAUSE_MIGRATION = 1 << 2,
  KEEP_CAUSE_ROLLBACK = 1 << 3,
} KeepChangeCauses;
