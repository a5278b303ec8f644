/* A journal's member is named by its room, the version of that room's member, and the end of its
 * changes. So a restore can tell from the names alone whether it needs one. */

#include "config.h"

#include "storage/backup/keep-zip-journals-private.h"
#include "storage/backup/keep-zip-private.h"
#include "storage/file/keep-room-files.h"
#include "storage/journal/keep-carried-journal-private.h"
#include "storage/journal/keep-journal-copy-private.h"
#include "storage/journal/keep-journal-purge-private.h"
#include "storage/journal/keep-room-version-private.h"

struct _KeepZipJournals
{
  GPtrArray *ids;
  GByteArray **copies; /* by room; NULL where the room's own journal stays */
};

/* Without the file's extension, since a room is also found after it was converted. */
static char *
name_folder (const char *room_path, const char *room_id)
{
  g_autofree char *stem = keep_path_dup_room_id (room_path);
  g_autofree char *name = keep_journal_name_folder (stem, room_id);

  return g_strconcat (KEEP_ZIP_JOURNALS, name, "/", NULL);
}

static char *
name_start (const char *folder, guint64 version)
{
  return g_strdup_printf ("%s%016" G_GINT64_MODIFIER "x-", folder, version);
}

char *
keep_zip_name_journal (const char *room_path, const char *room_id, GByteArray *copy)
{
  KeepSegmentHead last = keep_journal_copy_get_last (copy);
  g_autofree char *folder = name_folder (room_path, room_id);
  g_autofree char *start = name_start (folder, last.versions[KEEP_AFTER]);

  return g_strdup_printf ("%s%" G_GUINT64_FORMAT ".journal", start,
                          keep_journal_copy_get_last_change (copy).end_seq);
}

/* The journal of a room in a zip, whose member has @version. NULL unless that has all the changes
 * in the journal of @room_path, and goes further. */
static GByteArray *
read_if_longer (const KeepBackup *backup,
                guint64 version,
                const char *room_path,
                const char *room_id)
{
  g_autofree char *folder = name_folder (backup->member, room_id);
  g_autofree char *start = name_start (folder, version);
  g_auto (GStrv) members = keep_zip_list_folder (backup->path, start, NULL);
  KeepSegmentHead own;
  g_autoptr (GByteArray) copy = NULL;
  GBytes *content;

  if (members == NULL || members[0] == NULL)
    return NULL;
  own = keep_journal_find_last_change (room_path, room_id);
  if (keep_journal_exists (room_path, room_id) &&
      g_ascii_strtoull (members[0] + strlen (start), NULL, 10) <= own.end_seq)
    return NULL;
  content = keep_zip_read (backup->path, members[0], NULL, NULL);
  copy = content != NULL ? g_bytes_unref_to_array (content) : NULL;
  if (copy == NULL || keep_journal_copy_get_last (copy).end_seq == 0 ||
      (own.n_entries > 0 && !keep_journal_copy_contains (copy, &own)))
    return NULL;
  if (keep_journal_copy_get_last (copy).versions[KEEP_AFTER] != version)
    keep_journal_copy_add_gap (copy, version, keep_journal_now ());
  return g_steal_pointer (&copy);
}

/* @member is the room's content in the zip, @profile what has read that, and @path the file that it
 * goes into. @profile must outlive the result. */
KeepZipJournals *
keep_zip_journals_read (const KeepBackup *backup,
                        GBytes *member,
                        const char *path,
                        KeepProfile *profile)
{
  KeepZipJournals *self = g_new (KeepZipJournals, 1);
  guint64 version = keep_room_version_of_bytes (member, backup->member);

  self->ids = keep_journal_list_room_ids (profile);
  self->copies = g_new0 (GByteArray *, self->ids->len);
  for (guint i = 0; i < self->ids->len && keep_journal_limits_read (profile).is_on; i++)
    self->copies[i] = read_if_longer (backup, version, path, self->ids->pdata[i]);
  return self;
}

void
keep_zip_journals_free (KeepZipJournals *self)
{
  for (guint i = 0; i < self->ids->len; i++)
    g_clear_pointer (&self->copies[i], g_byte_array_unref);
  g_free (self->copies);
  g_ptr_array_unref (self->ids);
  g_free (self);
}

/* Whether none of the file's own journals stays, so that none needs the restore as a change. */
gboolean
keep_zip_journals_are_all (KeepZipJournals *self)
{
  for (guint i = 0; self != NULL && i < self->ids->len; i++)
    if (self->copies[i] == NULL)
      return FALSE;
  return self != NULL;
}

/* Once the file has @content. One that cannot be written is still in the zip. */
void
keep_zip_journals_install (KeepZipJournals *self, const char *path, GBytes *content)
{
  for (guint i = 0; self != NULL && i < self->ids->len; i++)
    if (self->copies[i] != NULL)
      {
        guint64 version = keep_room_version_of_bytes (content, path);

        if (keep_journal_copy_get_last (self->copies[i]).versions[KEEP_AFTER] != version)
          keep_journal_copy_add (self->copies[i], NULL, version);
        keep_journal_install (path, self->ids->pdata[i], self->copies[i], NULL);
      }
}
