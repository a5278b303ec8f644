#pragma once

#include "widgets/keep-editor.h"

#define KEEP_TYPE_JOURNAL_FOLLOWER (keep_journal_follower_get_type ())
G_DECLARE_FINAL_TYPE (KeepJournalFollower, keep_journal_follower, KEEP, JOURNAL_FOLLOWER, GObject)

KeepJournalFollower *keep_journal_follower_new (KeepSession *session);
KeepJournal *keep_journal_follower_get_journal (KeepJournalFollower *self);
