/* Turns change sets into a journal's entries. */

#pragma once

#include "edit/keep-change-set-private.h"
#include "storage/journal/keep-journal-entry-private.h"

/* The entry has no seq yet, and lasts only for the call. @change is that of its record, or NULL. */
typedef void (*KeepDescribedFunc) (const KeepJournalEntry *entry,
                                   const KeepRecordChange *change,
                                   gpointer user_data);

typedef struct
{
  KeepProfile *profile;
  KeepAuthor author;
  gint64 at;
  gboolean is_game; /* so what only moves a record is a move, and not an edit */
  KeepDescribedFunc func;
  gpointer user_data;
} KeepDescriber;

void keep_describe_cells (const KeepDescriber *self, const KeepChangeSet *changes);
void keep_describe_record (const KeepDescriber *self, const KeepRecordChange *change);
void keep_describe_patched (const KeepDescriber *self,
                            const KeepRecordChange *change,
                            const KeepPatch *patch);
void keep_describe_header (const KeepDescriber *self, const char *before, const char *after);
GPtrArray *keep_change_set_list_records (const KeepChangeSet *changes);
KeepPatch keep_record_change_make_patch (const KeepRecordChange *change);
gboolean keep_patch_only_moves (const KeepPatch *patch, KeepKind kind, KeepProfile *profile);
