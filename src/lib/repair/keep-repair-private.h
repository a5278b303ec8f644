#pragma once

#include "base/keep-error-private.h"
#include "base/keep-text.h"
#include "check/keep-report.h"
#include "diff/keep-match-private.h"
#include "edit/keep-transaction-private.h"
#include "profile/keep-layout-private.h"
#include "repair/keep-repair.h"
#include "repair/keep-salvage-private.h"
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
  GHashTable *torn_layers; /* as in KeepSalvage */
  GArray *strays;          /* likewise; may be NULL */
  guint n_damaged;         /* places */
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

/* keep-repair-text.c */
gboolean keep_repair_salvage (KeepRepair *self, GBytes *bytes, GError **error);

/* keep-repair-complete.c */
gboolean keep_repair_complete (KeepRepair *self, KeepRoom *theirs, GError **error);

/* keep-repair-wrapping.c */
GBytes *keep_repair_unwrap (KeepRepair *self, GBytes *bytes, GError **error);
GBytes *keep_repair_decode (KeepRepair *self, GBytes *bytes, GError **error);

/* keep-brackets.c */
GBytes *keep_repair_mend_bracket (KeepRepair *self, GBytes *bytes);

/* keep-repair-layout.c */
gboolean
keep_repair_choose_layout (KeepRepair *self, KeepJson text, KeepRoom **draft, GError **error);
KeepLayout *keep_layout_new_for_all_rooms (KeepLayout *layout, gboolean with_layers);
KeepRoom *
keep_read_as_plain (GBytes *text, KeepProfile *profile, KeepProgress *progress, GError **error);

/* keep-repair-game.c */
KeepRoom *keep_repair_salvage_game (
    KeepRepair *self, KeepJson text, KeepRoom *draft, gboolean is_reported, GError **error);

/* keep-repair-strays.c */
gboolean keep_repair_place_strays (KeepRepair *self, KeepTransaction *transaction, GError **error);

/* keep-repair-copy.c */
gboolean keep_repair_choose_copy (KeepRepair *self, KeepSnapshot *ours, GError **error);
gboolean keep_repair_migrate_copy (KeepRepair *self,
                                   KeepSnapshot *target,
                                   KeepSnapshot **migrated,
                                   GError **error);
gboolean
keep_repair_settle_version (KeepRepair *self, KeepTransaction *transaction, GError **error);
void keep_repair_note_copy (KeepRepair *self);
void keep_repair_note_taken (KeepRepair *self, const char *pointer);
gboolean keep_repair_offer (KeepRepair *self, const char *list, const char *what);

/* keep-repair-database.c */
gboolean keep_repair_try_database (KeepRepair *self, GBytes *image, GError **error);
gboolean keep_repair_salvage_database (KeepRepair *self, GBytes *image, GError **error);
/* keep-salvage-rows.c */
gboolean keep_repair_may_lack_cell (KeepRepair *self, KeepLayer layer, gint32 x, gint32 y);
gboolean keep_repair_may_lack_record (KeepRepair *self, const KeepRecord *record);

/* keep-repair-notes.c */
KeepRepairNote *keep_repair_add_note (KeepRepair *self, KeepNoteKind kind, const char *format, ...)
    G_GNUC_PRINTF (3, 4);
void keep_note_set_choice (KeepRepairNote *self, KeepChoice choice, const char *subject);
void keep_note_set_text (KeepRepairNote *self, KeepJson text, gboolean starts_anywhere);
void keep_note_free (KeepRepairNote *self);
void keep_repair_describe_salvage (KeepRepair *self, KeepSalvage *salvage, const char *origin);

/* keep-repair-conflicts.c */
GBytes *keep_take_conflict_side (GBytes *text, gboolean theirs);
gboolean keep_repair_turn_to_second (KeepRepair *self, KeepSalvage *salvage, gboolean is_reported);
void keep_remove_blanked_lines (GString *text);
gboolean keep_repair_join_sides (KeepRepair *self,
                                 KeepTransaction *transaction,
                                 KeepSnapshot *theirs,
                                 GError **error);

/* keep-repair-findings.c */
gboolean keep_repair_list_findings (KeepRepair *self, GError **error);

/* keep-repair-goods.c */
gboolean keep_repair_withhold_goods (KeepRepair *self,
                                     KeepTransaction *transaction,
                                     KeepSnapshot *copy,
                                     GArray *filled,
                                     GError **error);

/* keep-repair-missing.c */
GPtrArray *keep_repair_list_missing (KeepRepair *self,
                                     KeepProfile *profile,
                                     GPtrArray *survivors,
                                     GPtrArray *old,
                                     GPtrArray *doubtful);

/* keep-repair-fill.c */
gboolean keep_repair_fill (KeepRepair *self, KeepTransaction *transaction, GError **error);
gboolean keep_repair_fill_records (KeepRepair *self,
                                   KeepTransaction *transaction,
                                   KeepSnapshot *copy,
                                   KeepKinds torn,
                                   KeepKinds filled,
                                   GError **error);

static inline KeepJson
keep_bytes_get_span (GBytes *bytes)
{
  return (KeepJson){ g_bytes_get_size (bytes) > 0 ? g_bytes_get_data (bytes, NULL) : "",
                     g_bytes_get_size (bytes) };
}
