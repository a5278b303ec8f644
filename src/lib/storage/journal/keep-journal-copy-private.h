/* A copy of a room's journal: its segments, one after another, in memory. */

#pragma once

#include "storage/journal/keep-journal-folder-private.h"
#include "storage/journal/keep-segment-encoder-private.h"

GByteArray *keep_journal_copy_read (const char *room_path, const char *room_id, guint64 version);
KeepSegmentHead keep_journal_copy_get_last (GByteArray *self);
KeepSegmentHead keep_journal_copy_get_last_change (GByteArray *self);
void keep_journal_copy_add (GByteArray *self, KeepSegmentEncoder *encoder, guint64 version);
void keep_journal_copy_add_gap (GByteArray *self, guint64 version, gint64 until);
void keep_journal_copy_cut (GByteArray *self, gint64 at);
gboolean keep_journal_copy_contains (GByteArray *self, const KeepSegmentHead *head);
gboolean
keep_journal_copy_write (GByteArray *self, KeepFolder *folder, int room_fd, GError **error);

KeepSegmentHead keep_journal_find_last_change (const char *room_path, const char *room_id);
