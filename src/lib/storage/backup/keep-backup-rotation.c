#include "config.h"

#include <fcntl.h>
#include <stdio.h>
#include <sys/file.h>

#include "base/keep-error-private.h"
#include "storage/backup/keep-backup-rotation-private.h"

#define ARCHIVE_PERIOD (12 * G_TIME_SPAN_HOUR)
#define TIME_LENGTH 23
#define CLOCK_MARK ".at-"
#define BACKUPS "backups"
#define TEMPORARY "backup"

/* @profile may be NULL. */
KeepRetention
keep_retention_read (KeepProfile *profile)
{
  KeepJson settings = profile != NULL
                          ? keep_json_member (keep_profile_get_json (profile), "backups")
                          : KEEP_JSON_NONE;
  KeepRetention retention = { 5, 14 };
  double minutes = 30;

  keep_json_get_int (keep_json_member (settings, "keep"), &retention.keep);
  keep_json_get_int (keep_json_member (settings, "archive"), &retention.archive);
  keep_json_get_double (keep_json_member (settings, "intervalMinutes"), &minutes);
  return (KeepRetention){ MAX (retention.keep, 1), MAX (retention.archive, 0), minutes * 60 };
}

static void
append_time (GString *name, gint64 time)
{
  g_autoptr (GDateTime) date = g_date_time_new_from_unix_utc (time / G_USEC_PER_SEC);
  g_autofree char *seconds = g_date_time_format (date, "%Y%m%dT%H%M%S");

  g_string_append_printf (name, "%s-%06dZ", seconds, (int) (time % G_USEC_PER_SEC));
}

static char *
make_name (const char *prefix, const KeepBackup *backup, const char *suffix)
{
  GString *name = g_string_new (prefix);

  append_time (name, backup->kept);
  if (backup->clock != backup->kept)
    append_time (g_string_append (name, CLOCK_MARK), backup->clock);
  g_string_append_printf (name, ".%s%s", keep_backup_kind_get_name (backup->kind), suffix);
  return g_string_free (name, FALSE);
}

/* Negative if @text starts with no time. */
static gint64
parse_time (const char *text)
{
  g_autofree char *seconds = g_strdup_printf ("%.15sZ", text);
  g_autoptr (GDateTime) time =
      strlen (text) > TIME_LENGTH ? g_date_time_new_from_iso8601 (seconds, NULL) : NULL;

  if (time == NULL)
    return -1;
  return g_date_time_to_unix (time) * G_USEC_PER_SEC +
         (gint64) (g_ascii_strtoull (text + 16, NULL, 10) % G_USEC_PER_SEC);
}

/* Only a name that we would have made counts, so that rotation deletes nobody else's file. */
static gboolean
parse_name (const char *name, const char *prefix, const char *suffix, KeepBackup *backup)
{
  const char *text = g_str_has_prefix (name, prefix) ? name + strlen (prefix) : "";

  backup->kept = backup->clock = parse_time (text);
  if (backup->kept >= 0 && g_str_has_prefix (text + TIME_LENGTH, CLOCK_MARK))
    backup->clock = parse_time (text + TIME_LENGTH + strlen (CLOCK_MARK));
  for (backup->kind = 0; backup->clock >= 0 && backup->kind <= KEEP_BACKUP_UNSAVED; backup->kind++)
    {
      g_autofree char *expected = make_name (prefix, backup, suffix);

      if (backup->kind != KEEP_BACKUP_STRAY && g_str_equal (name, expected))
        return TRUE;
    }
  return FALSE;
}

static int
compare_newest_first (gconstpointer a, gconstpointer b)
{
  gint64 first = (*(KeepBackup *const *) a)->kept;
  gint64 second = (*(KeepBackup *const *) b)->kept;

  return (first < second) - (first > second);
}

/* The newest first. */
void
keep_sort_backups (GPtrArray *backups)
{
  g_ptr_array_sort (backups, compare_newest_first);
}

/* When the newest of the sorted @backups was kept; 0 if there are none. */
gint64
keep_backups_get_last_kept (GPtrArray *backups)
{
  return backups->len > 0 ? ((KeepBackup *) backups->pdata[0])->kept : 0;
}

/* The newest first. */
GPtrArray *
keep_backup_rotation_list (const char *path, const char *prefix, const char *suffix)
{
  GPtrArray *backups = g_ptr_array_new_with_free_func ((GDestroyNotify) keep_backup_free);
  g_autoptr (GDir) dir = g_dir_open (path, 0, NULL);

  for (const char *name; dir != NULL && (name = g_dir_read_name (dir)) != NULL;)
    {
      g_autoptr (KeepBackup) backup = g_new0 (KeepBackup, 1);
      struct stat info;

      backup->path = g_build_filename (path, name, NULL);
      if (!parse_name (name, prefix, suffix, backup) || lstat (backup->path, &info) != 0 ||
          !S_ISREG (info.st_mode))
        continue;
      /* A copy of the folder may have given it a later time. */
      backup->written = MIN (keep_get_mtime (&info), backup->clock);
      g_ptr_array_add (backups, g_steal_pointer (&backup));
    }
  keep_sort_backups (backups);
  return backups;
}

/* This lock is not the room's, so that keeping a backup never makes a save fail. It only takes
 * turns with other backups, so a file system that cannot lock a folder does without. */
gboolean
keep_backup_rotation_lock (KeepBackupRotation *self)
{
  if (self->folder != NULL)
    TEMP_FAILURE_RETRY (flock (self->folder->fd, LOCK_EX));
  return self->folder != NULL;
}

void
keep_backup_rotation_clear (KeepBackupRotation *self)
{
  g_clear_pointer (&self->folder, keep_folder_close);
}

/* Gives a file that is synced and verified its place, behind all that were kept up to the time
 * @after. Returns its path. */
char *
keep_backup_rotation_add (KeepBackupRotation *self,
                          KeepTemporary *file,
                          KeepBackupKind kind,
                          gint64 after,
                          GError **error)
{
  g_autoptr (GPtrArray) backups =
      keep_backup_rotation_list (self->folder->path, self->prefix, self->suffix);
  gint64 last = MAX (after, keep_backups_get_last_kept (backups));
  gint64 now = g_get_real_time ();
  g_autofree char *name = make_name (
      self->prefix, &(KeepBackup){ .kind = kind, .kept = MAX (now, last + 1), .clock = now },
      self->suffix);

  if (renameat (self->folder->fd, file->name, self->folder->fd, name) == 0 &&
      keep_sync_folder (self->folder->fd))
    return g_build_filename (self->folder->path, name, NULL);
  keep_set_errno (error, _ ("Cannot keep a backup"), self->folder->path);
  return NULL;
}

static void
discard (KeepBackupRotation *self, const KeepBackup *backup)
{
  g_autofree char *name = g_path_get_basename (backup->path);

  unlinkat (self->folder->fd, name, 0);
}

/* A burst of saves starts with the backup of a version that had stood a while. The latest such
 * one stays, at two scales of "a while", however many saves follow it. */
static gboolean
starts_last_burst (GPtrArray *backups, guint index)
{
  static const gint64 whiles[] = { 2 * G_TIME_SPAN_SECOND, 5 * G_TIME_SPAN_MINUTE };

  for (gsize i = 0; i < G_N_ELEMENTS (whiles); i++)
    for (guint j = 0; j <= index; j++)
      {
        const KeepBackup *backup = backups->pdata[j];

        if (backup->kind > KEEP_BACKUP_ARCHIVE || backup->clock - backup->written < whiles[i])
          continue;
        if (j == index)
          return TRUE;
        break;
      }
  return FALSE;
}

/* Whether the backup at @index is far enough from the archived one before it. Older ones do not
 * count, since the clock may have been set back to their time. */
static gboolean
archive_has_room_for (GPtrArray *backups, guint index)
{
  const KeepBackup *wanted = backups->pdata[index];

  for (guint i = index + 1; i < backups->len; i++)
    {
      const KeepBackup *backup = backups->pdata[i];

      if (backup->kind == KEEP_BACKUP_ARCHIVE)
        return ABS (backup->clock - wanted->clock) >= ARCHIVE_PERIOD;
    }
  return TRUE;
}

static void
move_to_archive (KeepBackupRotation *self, KeepBackup *backup)
{
  g_autofree char *from = g_path_get_basename (backup->path);
  g_autofree char *to = make_name (
      self->prefix,
      &(KeepBackup){ .kind = KEEP_BACKUP_ARCHIVE, .kept = backup->kept, .clock = backup->clock },
      self->suffix);

  if (renameat (self->folder->fd, from, self->folder->fd, to) != 0)
    return;
  g_free (backup->path);
  backup->path = g_build_filename (self->folder->path, to, NULL);
  backup->kind = KEEP_BACKUP_ARCHIVE;
}

static gint64
count_newer_alike (GPtrArray *backups, guint index)
{
  gint64 count = 0;

  for (guint i = 0; i < index; i++)
    count +=
        ((KeepBackup *) backups->pdata[i])->kind == ((KeepBackup *) backups->pdata[index])->kind;
  return count;
}

/* What cannot be moved or deleted only stays longer, so nothing here is an error. */
void
keep_backup_rotation_prune (KeepBackupRotation *self, KeepRetention retention)
{
  g_autoptr (GPtrArray) backups =
      keep_backup_rotation_list (self->folder->path, self->prefix, self->suffix);

  for (guint i = backups->len; i-- > 0;)
    {
      KeepBackup *backup = backups->pdata[i];

      if ((backup->kind != KEEP_BACKUP_RECENT && backup->kind != KEEP_BACKUP_PARTIAL) ||
          count_newer_alike (backups, i) < retention.keep)
        continue;
      if (backup->kind == KEEP_BACKUP_RECENT && retention.archive > 0 &&
          archive_has_room_for (backups, i))
        move_to_archive (self, backup);
      else if (retention.is_exact || !starts_last_burst (backups, i))
        discard (self, backup);
    }
  for (guint i = 0; i < backups->len; i++)
    if (((KeepBackup *) backups->pdata[i])->kind == KEEP_BACKUP_ARCHIVE &&
        count_newer_alike (backups, i) >= retention.archive && !starts_last_burst (backups, i))
      discard (self, backups->pdata[i]);
}

/* The folder is not named like a room, so that a search for *.json finds nothing of ours. */
static char *
name_rotation (const char *room_name)
{
  return g_strdup_printf ("%.240s.d", room_name);
}

char *
keep_locate_own_backups (const char *room_path)
{
  g_autofree char *room_name = NULL;
  g_autofree char *folder = keep_resolve_room_path (room_path, &room_name);
  g_autofree char *name = name_rotation (room_name);

  return g_build_filename (folder, KEEP_FOLDER_NAME, BACKUPS, name, NULL);
}

GPtrArray *
keep_list_own_backups (const char *room_path)
{
  g_autofree char *path = keep_locate_own_backups (room_path);

  return keep_backup_rotation_list (path, "", ".bak");
}

gboolean
keep_backup_rotation_open (KeepBackupRotation *self,
                           KeepFolder *ours,
                           const char *room_name,
                           GError **error)
{
  g_autoptr (KeepFolder) all = keep_folder_open_child (ours, BACKUPS, error);
  g_autofree char *name = name_rotation (room_name);
  g_autofree char *zips_path = g_build_filename (ours->path, KEEP_ZIPS, NULL);
  g_autoptr (GPtrArray) zips = keep_backup_rotation_list (zips_path, KEEP_ZIP_PREFIX, ".zip");
  g_autoptr (GPtrArray) others =
      keep_backup_rotation_list (zips_path, KEEP_ZIP_PREFIX, KEEP_ELSEWHERE_SUFFIX);

  *self = (KeepBackupRotation){
    all != NULL ? keep_folder_open_child (all, name, error) : NULL, "", ".bak",
    MAX (keep_backups_get_last_kept (zips), keep_backups_get_last_kept (others))
  };
  return keep_backup_rotation_lock (self);
}

/* Takes from older backups any permission that the room has lost since. Returns the newest, if
 * it is @content already: a save that keeps failing must not push out the others. */
static char *
tighten_and_find_same (KeepBackupRotation *self,
                       GBytes *content,
                       const struct stat *room,
                       KeepBackupKind kind)
{
  g_autoptr (GPtrArray) backups =
      keep_backup_rotation_list (self->folder->path, self->prefix, self->suffix);
  char *same = NULL;

  for (guint i = 0; i < backups->len; i++)
    {
      const KeepBackup *backup = backups->pdata[i];
      g_autofree char *name = g_path_get_basename (backup->path);
      g_auto (KeepFd) fd =
          openat (self->folder->fd, name, O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
      KeepFingerprint found;
      struct stat info;

      if (fd < 0 || fstat (fd, &info) != 0)
        continue;
      if ((info.st_mode & ~room->st_mode & 077) != 0)
        fchmod (fd, info.st_mode & (room->st_mode | 0700) & 0777);
      if (i == 0 && backup->kind == kind && backup->kept > self->last_zipped &&
          (gsize) info.st_size == g_bytes_get_size (content) &&
          keep_fingerprint_file (fd, &found) &&
          keep_fingerprint_equal (found, keep_fingerprint (content)))
        same = g_strdup (backup->path);
    }
  return same;
}

/* Keeps @content, which is that of the open file @room, with its permissions and time. Returns the
 * backup's path. */
char *
keep_backup_rotation_add_copy (
    KeepBackupRotation *self, GBytes *content, int room, KeepBackupKind kind, GError **error)
{
  g_auto (KeepTemporary) file = { self->folder, self->folder->path };
  struct stat info = { .st_mode = 0666,
                       .st_atim.tv_nsec = UTIME_NOW,
                       .st_mtim.tv_nsec = UTIME_NOW };
  char *same;

  /* Without @room, the content has never been in the file. */
  if (room >= 0 && fstat (room, &info) != 0)
    {
      keep_set_errno (error, _ ("Cannot keep a backup"), self->folder->path);
      return NULL;
    }
  keep_clear_temporaries (self->folder, TEMPORARY);
  same = tighten_and_find_same (self, content, &info, kind);
  if (same != NULL)
    return same;
  /* Someone who may read a room but does not own it gets a backup that only they can read. */
  if (!keep_temporary_create (&file, TEMPORARY,
                              geteuid () == 0 || geteuid () == info.st_uid ? room : -1, 0600,
                              error) ||
      !keep_temporary_write (&file, content, NULL, error))
    return NULL;
  futimens (file.fd, (struct timespec[]){ info.st_atim, info.st_mtim });
  return keep_backup_rotation_add (self, &file, kind, self->last_zipped, error);
}

/* Keeps @content as a backup. Unless @is_unsaved, it is that of the file. Returns its path. */
char *
keep_add_backup (const char *room_path,
                 GBytes *content,
                 gboolean is_unsaved,
                 KeepBackupKind kind,
                 KeepRetention retention,
                 GError **error)
{
  g_autofree char *name = NULL;
  g_autofree char *parent = keep_resolve_room_path (room_path, &name);
  /* Closing any other kind of descriptor would drop SQLite's locks. */
  g_auto (KeepFd) fd = is_unsaved ? -1 : open (room_path, O_PATH | O_CLOEXEC);
  g_autoptr (KeepFolder) folder = keep_folder_open (parent, error);
  g_auto (KeepBackupRotation) rotation = { 0 };
  char *kept = NULL;

  if (folder != NULL && keep_backup_rotation_open (&rotation, folder, name, error))
    kept = keep_backup_rotation_add_copy (&rotation, content, fd, kind, error);
  if (kept != NULL)
    keep_backup_rotation_prune (&rotation, retention);
  return kept;
}
