#pragma once

#include "storage/journal/keep-carried-journal.h"

KeepProfile *keep_carried_journal_get_profile (KeepCarriedJournal *self);
gboolean keep_carried_journal_is_of (KeepCarriedJournal *self, const char *path);
GByteArray *
keep_carried_journal_dup_copy (KeepCarriedJournal *self, const char *room_id, guint64 version);
void keep_carried_journal_install (KeepCarriedJournal *self, const char *path, guint64 version);

gboolean
keep_journal_install (const char *path, const char *room_id, GByteArray *copy, GError **error);
