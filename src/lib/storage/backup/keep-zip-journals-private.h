/* The journals in a folder's zip. */

#pragma once

#include "storage/backup/keep-backup.h"

char *keep_zip_name_journal (const char *room_path, const char *room_id, GByteArray *copy);

/* Those that the restore of one file brings back. The last two functions take NULL for @self. */
typedef struct _KeepZipJournals KeepZipJournals;

KeepZipJournals *keep_zip_journals_read (const KeepBackup *backup,
                                         GBytes *member,
                                         const char *path,
                                         KeepProfile *profile);
void keep_zip_journals_free (KeepZipJournals *self);
gboolean keep_zip_journals_are_all (KeepZipJournals *self);
void keep_zip_journals_install (KeepZipJournals *self, const char *path, GBytes *content);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KeepZipJournals, keep_zip_journals_free)
