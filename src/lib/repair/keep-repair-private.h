#pragma once

#include "base/keep-error-private.h"
#include "diff/keep-match-private.h"
#include "edit/keep-transaction-private.h"
#include "repair/keep-repair.h"
#include "repair/keep-salvage-private.h"
#include "storage/file/keep-replace-private.h"
#include "storage/file/keep-room-bytes-private.h"

struct _KeepRepair
{
  char *path;
  KeepProfile *profile;
  KeepStorage storage;
  KeepPredecessor file;
  gboolean is_needed;

  KeepRoom *room;
  GPtrArray *notes;
  GPtrArray *backups;
  const KeepBackup *backup; /* the one of them in use */

  /* While it is being made. */
  const KeepRepairChoices *choices;
  KeepProgress *progress;
  guint n_damaged; /* places */
  gboolean has_survivors;
  KeepLists whole;
  gboolean may_lack_members;
  GHashTable *lost; /* keep-repair-database.c: the names of what was lost; NULL for JSON */
};

/* keep-repair.c */
KeepRepair *keep_repair_allocate (const char *path,
                                  KeepProfile *profile,
                                  const KeepRepairChoices *choices,
                                  KeepProgress *progress);
gboolean keep_repair_salvage (KeepRepair *self, GBytes *bytes, GError **error);
gboolean keep_is_chosen (GStrv chosen, const char *subject);

gboolean keep_repair_complete (KeepRepair *self, KeepRoom *theirs, GError **error);

/* keep-repair-database.c */
gboolean keep_repair_try_database (KeepRepair *self, GBytes *image, GError **error);
gboolean keep_repair_salvage_database (KeepRepair *self, GBytes *image, GError **error);
/* keep-salvage-rows.c */
gboolean keep_repair_may_lack_cell (KeepRepair *self, KeepLayer layer, gint32 x, gint32 y);
gboolean keep_repair_may_lack_record (KeepRepair *self, const KeepRecord *record);

/* keep-repair-notes.c */
KeepRepairNote *keep_repair_note (KeepRepair *self, KeepNoteKind kind, const char *format, ...)
    G_GNUC_PRINTF (3, 4);
void keep_note_set_choice (KeepRepairNote *self, KeepChoice choice, const char *subject);
void keep_note_set_text (KeepRepairNote *self, KeepJson text, gboolean starts_anywhere);
void keep_note_free (KeepRepairNote *self);
void keep_repair_describe_salvage (KeepRepair *self, KeepSalvage *salvage, const char *origin);

/* keep-repair-conflicts.c */
GBytes *keep_take_conflict_side (GBytes *text, gboolean theirs);
gboolean keep_repair_join_sides (KeepRepair *self,
                                 KeepTransaction *transaction,
                                 KeepSnapshot *theirs,
                                 GError **error);

/* keep-repair-fill.c */
gboolean keep_repair_fill (KeepRepair *self, KeepTransaction *transaction, GError **error);
