#include "config.h"

#include <fcntl.h>
#include <stdio.h>
#include <xxhash.h>

#include "base/keep-error-private.h"
#include "profile/keep-layout.h"
#include "storage/journal/keep-journal-folder-private.h"

#define JOURNALS "journals"
#define SUFFIX ".journal"
#define N_DIGITS 16

/* The id of each room in the file that @profile has read, which is NULL if that has only one. They
 * last as long as @profile. */
GPtrArray *
keep_journal_list_room_ids (KeepProfile *profile)
{
  const char *const *rooms = keep_profile_get_rooms (profile);
  GPtrArray *ids = g_ptr_array_new ();

  for (gsize i = 0; rooms != NULL && rooms[i] != NULL; i++)
    g_ptr_array_add (ids, (gpointer) rooms[i]);
  if (ids->len == 0)
    g_ptr_array_add (ids, NULL);
  return ids;
}

char *
keep_journal_name_folder (const char *room_name, const char *room_id)
{
  if (room_id == NULL)
    return g_strdup_printf ("%.240s.d", room_name);
  return g_strdup_printf ("%.220s#%016llx.d", room_name,
                          (unsigned long long) XXH3_64bits (room_id, strlen (room_id)));
}

/* @room_id is that of one room of a file with many, and else NULL. */
char *
keep_journal_locate (const char *room_path, const char *room_id)
{
  g_autofree char *room_name = NULL;
  g_autofree char *rooms = keep_resolve_room_path (room_path, &room_name);
  g_autofree char *name = keep_journal_name_folder (room_name, room_id);

  return g_build_filename (rooms, KEEP_FOLDER_NAME, JOURNALS, name, NULL);
}

gboolean
keep_journal_exists (const char *room_path, const char *room_id)
{
  g_autofree char *folder = keep_journal_locate (room_path, room_id);

  return g_file_test (folder, G_FILE_TEST_EXISTS);
}

/* To read it. NULL with errno set if that cannot be done. */
KeepFolder *
keep_journal_folder_open (const char *room_path, const char *room_id)
{
  g_autofree char *path = keep_journal_locate (room_path, room_id);
  int fd = open (path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);

  return fd >= 0 ? g_memdup2 (&(KeepFolder){ g_steal_pointer (&path), -1, fd }, sizeof (KeepFolder))
                 : NULL;
}

/* To write it. */
KeepFolder *
keep_journal_folder_make (const char *room_path, const char *room_id, GError **error)
{
  g_autofree char *room_name = NULL;
  g_autofree char *rooms = keep_resolve_room_path (room_path, &room_name);
  g_autofree char *name = keep_journal_name_folder (room_name, room_id);
  g_autoptr (KeepFolder) ours = keep_folder_open (rooms, error);
  g_autoptr (KeepFolder) all = ours != NULL ? keep_folder_open_child (ours, JOURNALS, error) : NULL;

  return all != NULL ? keep_folder_open_child (all, name, error) : NULL;
}

char *
keep_journal_name_file (guint64 first_seq)
{
  return g_strdup_printf ("%0*" G_GUINT64_FORMAT SUFFIX, N_DIGITS, first_seq);
}

static int
compare_names (gconstpointer a, gconstpointer b)
{
  return (*(const guint64 *) a > *(const guint64 *) b) -
         (*(const guint64 *) a < *(const guint64 *) b);
}

/* The guint64 that each file is named by, in order. */
GArray *
keep_journal_folder_list_files (KeepFolder *self)
{
  g_autoptr (GDir) dir = g_dir_open (self->path, 0, NULL);
  GArray *names = g_array_new (FALSE, FALSE, sizeof (guint64));

  for (const char *name; dir != NULL && (name = g_dir_read_name (dir)) != NULL;)
    if (strspn (name, "0123456789") == N_DIGITS && g_str_equal (name + N_DIGITS, SUFFIX) &&
        g_ascii_strtoull (name, NULL, 10) < KEEP_MOST_JOURNAL_SEQ / 2)
      g_array_append_vals (names, &(guint64){ g_ascii_strtoull (name, NULL, 10) }, 1);
  g_array_sort (names, compare_names);
  return names;
}

/* To read it. It does nothing if @file is that one already. */
gboolean
keep_journal_folder_open_file (KeepFolder *self, guint64 name, KeepJournalFile *file)
{
  g_autofree char *text = NULL;

  if (file->window != NULL && file->name == name && file->fd >= 0)
    return TRUE;
  text = keep_journal_name_file (name);
  return keep_journal_file_start (
      file, openat (self->fd, text, O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC), name);
}

void
keep_journal_folder_remove_file (KeepFolder *self, guint64 name)
{
  g_autofree char *text = keep_journal_name_file (name);

  unlinkat (self->fd, text, 0);
}

/* The KeepSegment of all files. @is_damaged says whether something that is no segment lies before
 * the first, and after the last. NULL with errno set if a file cannot be read. */
GArray *
keep_journal_folder_list_segments (KeepFolder *self, gboolean is_damaged[2])
{
  g_autoptr (GArray) names = keep_journal_folder_list_files (self);
  g_autoptr (GArray) segments = g_array_new (FALSE, FALSE, sizeof (KeepSegment));
  g_auto (KeepJournalFile) file = { 0 };

  is_damaged[KEEP_BEFORE] = is_damaged[KEEP_AFTER] = FALSE;
  for (guint i = 0; i < names->len; i++)
    {
      gboolean is_first = segments->len == 0;
      gboolean is_open =
          keep_journal_folder_open_file (self, g_array_index (names, guint64, i), &file);
      guint64 end = is_open ? keep_journal_file_list (&file, segments) : 0;

      /* A writer removes a last file whose save did not happen. */
      if (file.failure == ENOENT)
        continue;
      errno = file.failure;
      if (file.failure != 0)
        return NULL;
      is_damaged[KEEP_AFTER] = end == 0 || end < file.size;
      is_damaged[KEEP_BEFORE] |=
          is_first &&
          (segments->len == 0 ? file.size > 0 : keep_segments_get (segments, 0)->offset > 0);
    }
  return g_steal_pointer (&segments);
}

/* Writes a file whole, or leaves it as it was. It is no more readable than the room. */
gboolean
keep_journal_folder_put_file (
    KeepFolder *self, const char *name, const GByteArray *content, int room_fd, GError **error)
{
  g_auto (KeepTemporary) file = { self, self->path, .is_only = TRUE };
  g_autoptr (GBytes) bytes = g_bytes_new_static (content->data, content->len);

  if (!keep_temporary_create (&file, "new", -1, 0600, error))
    return FALSE;
  keep_limit_permissions (file.fd, room_fd);
  return keep_temporary_write (&file, bytes, NULL, error) &&
         ((renameat (self->fd, file.name, self->fd, name) == 0 && keep_sync_folder (self->fd)) ||
          keep_fail_errno (error, _ ("Cannot write the file"), self->path));
}
