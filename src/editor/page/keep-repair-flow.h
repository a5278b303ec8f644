#pragma once

#include "page/keep-page-frame.h"

#define KEEP_TYPE_REPAIR_FLOW (keep_repair_flow_get_type ())
G_DECLARE_FINAL_TYPE (KeepRepairFlow, keep_repair_flow, KEEP, REPAIR_FLOW, GObject)

/* What the user wants done with the repaired room. */
typedef enum
{
  KEEP_REPAIR_USE_NONE,
  KEEP_REPAIR_USE_OPEN,
  KEEP_REPAIR_USE_SAVE,
  KEEP_REPAIR_USE_SAVE_AS,
} KeepRepairUse;

KeepRepairFlow *keep_repair_flow_new (KeepPageFrame *frame);
void keep_repair_flow_start (KeepRepairFlow *self, const char *path, KeepProfile *profile);
void keep_repair_flow_stop (KeepRepairFlow *self);
void keep_repair_flow_redo (KeepRepairFlow *self);
void keep_repair_flow_accept (KeepRepairFlow *self, KeepRepairUse use);
void keep_repair_flow_set_aside (KeepRepairFlow *self);
gboolean keep_repair_flow_is_busy (KeepRepairFlow *self);
gboolean keep_repair_flow_has_room (KeepRepairFlow *self);
