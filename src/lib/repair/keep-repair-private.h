#pragma once

#include "base/keep-error-private.h"
#include "base/keep-text.h"
#include "check/keep-report.h"
#include "diff/keep-match-private.h"
#include "edit/keep-transaction-private.h"
#include "profile/keep-layout-private.h"
#include "repair/keep-repair.h"
#include "repair/salvage/keep-salvage-private.h"
#include "storage/file/keep-replace-private.h"
#include "storage/file/keep-room-bytes-private.h"

struct _KeepRepair
{
  char *path;
  KeepProfile *profile;
  KeepStorage storage;
  KeepReplaceOptions file;
  KeepVerdict verdict;
  gboolean is_needed;

  KeepRoom *room;
  KeepReport *report; /* of the room; may be NULL */
  GPtrArray *notes;
  GPtrArray *backups;
  const KeepBackup *backup; /* the one of them in use */

  /* While it is being made. */
  const KeepRepairChoices *choices;
  KeepProgress *progress;
  KeepRoom *copy; /* what the backup holds */
  gboolean has_chosen_copy;
  gboolean has_lost_room; /* the file is sound JSON, but no longer the room */
  gboolean has_conflict;
  GHashTable *damaged_layers; /* as in KeepSalvage */
  GArray *orphans;            /* likewise; may be NULL */
  guint n_damaged;            /* places */
  gboolean has_survivors;
  KeepLists whole;
  gboolean may_lack_members;
  GHashTable *lost; /* the names of what was lost; NULL for JSON */
};

static inline KeepJson
keep_bytes_get_span (GBytes *bytes)
{
  return (KeepJson){ g_bytes_get_size (bytes) > 0 ? g_bytes_get_data (bytes, NULL) : "",
                     g_bytes_get_size (bytes) };
}

KeepRepair *keep_repair_allocate (const char *path,
                                  KeepProfile *profile,
                                  const KeepRepairChoices *choices,
                                  KeepProgress *progress);
