/* A room's journal is a folder in `.tilekeep/journals`. Each file in it is named by its first seq,
 * and only the last one grows. Whoever writes there holds the room's lock. */

#pragma once

#include "profile/keep-profile.h"
#include "storage/file/keep-temporary-private.h"
#include "storage/journal/keep-journal-file-private.h"

GPtrArray *keep_journal_list_room_ids (KeepProfile *profile);
char *keep_journal_name_folder (const char *room_name, const char *room_id);
char *keep_journal_locate (const char *room_path, const char *room_id);
gboolean keep_journal_exists (const char *room_path, const char *room_id);
KeepFolder *keep_journal_folder_open (const char *room_path, const char *room_id);
KeepFolder *keep_journal_folder_make (const char *room_path, const char *room_id, GError **error);
char *keep_journal_name_file (guint64 first_seq);
GArray *keep_journal_folder_list_files (KeepFolder *self);
gboolean keep_journal_folder_open_file (KeepFolder *self, guint64 name, KeepJournalFile *file);
void keep_journal_folder_remove_file (KeepFolder *self, guint64 name);
GArray *keep_journal_folder_list_segments (KeepFolder *self, gboolean is_damaged[2]);
gboolean keep_journal_folder_put_file (
    KeepFolder *self, const char *name, const GByteArray *content, int room_fd, GError **error);
