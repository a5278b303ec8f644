/* The journal that goes along with a copy of a room's file: one for each room in that file. It is
 * read only when it is written, so many can wait. Its damage stops nothing, and shows as a gap. */

#pragma once

#include "model/keep-snapshot.h"

typedef struct _KeepCarriedJournal KeepCarriedJournal;

KeepCarriedJournal *
keep_carried_journal_new (const char *path, KeepProfile *profile, guint64 version);
void keep_carried_journal_free (KeepCarriedJournal *self);
void keep_carried_journal_set_end (KeepCarriedJournal *self, gint64 at);
void keep_carried_journal_add_changes (KeepCarriedJournal *self,
                                       KeepSnapshot *stored,
                                       KeepSnapshot *copied,
                                       const char *author);
GError *keep_carried_journal_steal_error (KeepCarriedJournal *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KeepCarriedJournal, keep_carried_journal_free)
