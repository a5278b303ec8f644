/* Repair and the file system: which text is repaired, and how the result is written. */

#include "config.h"

#include "base/keep-gzip-private.h"
#include "layout/keep-room-text-private.h"
#include "repair/keep-repair-private.h"
#include "storage/sqlite/keep-database-private.h"

#include "repair/keep-repair-database-private.h"
#include "repair/keep-repair-findings-private.h"
#include "repair/keep-repair-notes-private.h"
#include "repair/keep-repair-text-private.h"
#include "storage/file/keep-wrapping-private.h"
#include "storage/keep-copy.h"
#include "storage/keep-overwrite-private.h"
#include "storage/keep-store-private.h"
#include "storage/keep-verdict-private.h"

/* Beside the backups, this file holds the fingerprint of what the last repair in place wrote. */
static char *
locate_mark (const char *path)
{
  g_autofree char *rotation = keep_locate_own_backups (path);

  return g_build_filename (rotation, "repaired", NULL);
}

static char *
make_mark (KeepFingerprint fingerprint)
{
  return g_strdup_printf ("%016" G_GINT64_MODIFIER "x%016" G_GINT64_MODIFIER "x\n",
                          fingerprint.hash[0], fingerprint.hash[1]);
}

/* Starting again would throw away whatever was saved since, so it is refused after that. */
static GBytes *
read_original (KeepRepair *self, GError **error)
{
  g_autoptr (GPtrArray) backups = keep_list_own_backups (self->path);
  g_autofree char *path = locate_mark (self->path);
  g_autofree char *expected = make_mark (self->file.expected);
  g_autofree char *mark = NULL;

  self->file.kind = KEEP_BACKUP_RECENT;
  g_file_get_contents (path, &mark, NULL, NULL);
  for (guint i = 0; g_strcmp0 (mark, expected) == 0 && i < backups->len; i++)
    if (((KeepBackup *) backups->pdata[i])->kind == KEEP_BACKUP_DAMAGED)
      return keep_file_read (((KeepBackup *) backups->pdata[i])->path, KEEP_MAX_DATABASE_SIZE,
                             self->progress, error);
  keep_set_error (error, KEEP_ERROR_CHANGED,
                  _ ("The file is not as a repair left it, so that repair cannot be done again"));
  return NULL;
}

/* Copies made since the damage was put aside are only earlier tries at this repair. */
static void
list_backups (KeepRepair *self)
{
  g_autoptr (GPtrArray) all = keep_list_backups (self->path, self->profile);
  gboolean has_chosen = self->choices->from == NULL;
  gint64 set_aside = 0;

  for (guint i = 0; i < all->len; i++)
    if (((KeepBackup *) all->pdata[i])->kind == KEEP_BACKUP_DAMAGED)
      set_aside = MAX (set_aside, ((KeepBackup *) all->pdata[i])->kept);
  while (all->len > 0)
    {
      g_autoptr (KeepBackup) backup = g_ptr_array_steal_index (all, 0);

      if (backup->kind == KEEP_BACKUP_DAMAGED || (self->choices->again && backup->kept > set_aside))
        continue;
      has_chosen |= g_strcmp0 (backup->path, self->choices->from) == 0;
      g_ptr_array_add (self->backups, g_steal_pointer (&backup));
    }
  if (!has_chosen)
    g_ptr_array_add (self->backups, keep_backup_new (self->choices->from, self->path));
}

/* Whether a sound file is one that a game would not read, which is then noted. */
static gboolean
needs_rewriting (KeepRepair *self, GBytes *text)
{
  KeepSnapshot *snapshot = self->room->snapshot;
  const char *const *quirks = keep_snapshot_get_source_info (snapshot)->map.first_quirk;
  const char *wrapping = NULL;
  g_autoptr (GBytes) inner =
      self->verdict == KEEP_VERDICT_OTHER ? keep_unwrap_text (text, &wrapping) : NULL;

  /* A game may well pack its own saves under any name. */
  if (self->storage == KEEP_STORAGE_GZIP &&
      keep_storage_from_name (self->path) != KEEP_STORAGE_GZIP &&
      !keep_profile_has_games_layout (snapshot->profile))
    {
      self->storage = KEEP_STORAGE_JSON;
      keep_repair_add_note (self, KEEP_NOTE_PROBLEM,
                            _ ("The file is packed with gzip, though its name does not say so"));
    }
  else if (inner != NULL)
    keep_repair_add_note (self, KEEP_NOTE_PROBLEM, _ ("The file’s JSON is wrapped in %s"),
                          wrapping);
  /* A game that has its own layout may write the mark itself. */
  else if ((quirks[KEEP_QUIRK_BYTE_ORDER_MARK] != NULL &&
            !keep_profile_has_games_layout (snapshot->profile)) ||
           quirks[KEEP_QUIRK_COMMENT] != NULL || quirks[KEEP_QUIRK_TRAILING_COMMA] != NULL)
    keep_repair_add_note (self, KEEP_NOTE_PROBLEM,
                          _ ("The file has comments, trailing commas or a byte-order mark, which a "
                             "game’s JSON.parse rejects"));
  else
    return FALSE;
  return TRUE;
}

/* What is wrong with a file whose JSON, @root, is sound. */
static const char *
describe_remains (KeepJson root, KeepProfile *profile)
{
  g_autoptr (KeepRoom) room = keep_unwrap_room (root, profile);

  if (room != NULL)
    return _ ("The file’s room is wrapped in another value");
  return keep_json_get_kind (root) == KEEP_JSON_NULL
             ? _ ("The file holds only “null”, as a failed save leaves it")
             : _ ("The file once held a room, and now holds something else");
}

/* The verdict's message, without the file's name and the advice to repair it. */
static void
note_problem (KeepRepair *self, GBytes *text, const GError *fault)
{
  KeepJson root;
  g_autoptr (GBytes) plain = keep_gunzip (text, KEEP_MAX_ROOM_SIZE, NULL, self->progress, NULL);
  const char *wrapping = NULL;
  g_autoptr (GBytes) inner = plain != NULL ? keep_unwrap_text (plain, &wrapping) : NULL;
  g_autoptr (GError) cause = NULL;

  if (plain != NULL &&
      memchr (keep_bytes_get_span (plain).text, '\0', g_bytes_get_size (plain)) != NULL)
    keep_repair_add_note (
        self, KEEP_NOTE_PROBLEM,
        _ ("The file has NUL bytes in it: a crash or a power cut has left a hole, "
           "or it is not in UTF-8"));
  else if (plain == NULL)
    keep_repair_add_note (self, KEEP_NOTE_PROBLEM, _ ("The file is packed with gzip, and damaged"));
  else if (inner != NULL)
    keep_repair_add_note (self, KEEP_NOTE_PROBLEM, _ ("The file’s JSON is wrapped in %s"),
                          wrapping);
  else if (!keep_json_parse_file (plain, &root, &cause))
    keep_repair_add_note (self, KEEP_NOTE_PROBLEM, "%s", cause->message);
  else
    {
      self->has_lost_room = g_error_matches (fault, KEEP_ERROR, KEEP_ERROR_DAMAGED);
      keep_repair_add_note (self, KEEP_NOTE_PROBLEM, "%s", describe_remains (root, self->profile));
    }
}

/* Whether @bytes start as a JSON object, and have a NUL, which no JSON can. */
static gboolean
has_hole (GBytes *bytes)
{
  KeepJson text = keep_bytes_get_span (bytes);

  return *text.text == '{' && memchr (text.text, '\0', text.length) != NULL;
}

/* Sets the room if the text needs no repair. FALSE for a fault that repair cannot help with. */
static gboolean
try_as_it_is (KeepRepair *self, GBytes *text, GError **error)
{
  g_autoptr (GError) fault = NULL;

  /* Loading a large file only to fail at its hole would take much of the repair's time. */
  if (has_hole (text))
    self->verdict = KEEP_VERDICT_DAMAGED;
  else
    self->verdict = keep_judge_readable_bytes (text, self->path, self->profile, &self->room,
                                               self->progress, &fault);
  if (self->room == NULL && self->verdict != KEEP_VERDICT_DAMAGED)
    {
      g_propagate_error (error, g_steal_pointer (&fault));
      return FALSE;
    }
  if (self->room == NULL)
    note_problem (self, text, fault);
  self->is_needed = self->room == NULL || needs_rewriting (self, text);
  if (self->is_needed)
    g_clear_object (&self->room);
  return TRUE;
}

static int
compare_notes (gconstpointer a, gconstpointer b)
{
  return (int) (*(KeepRepairNote *const *) a)->kind - (int) (*(KeepRepairNote *const *) b)->kind;
}

/* Reads the file as it is, and salvages it where that fails. */
static gboolean
load_or_salvage (KeepRepair *self, GBytes *bytes, GError **error)
{
  gboolean is_database;

  self->storage = keep_storage_from_bytes (bytes, self->path);
  is_database = self->storage == KEEP_STORAGE_SQLITE;
  if (!(is_database ? keep_repair_try_database (self, bytes, error)
                    : try_as_it_is (self, bytes, error)))
    return FALSE;
  if (!self->is_needed)
    return TRUE;
  list_backups (self);
  if (!is_database)
    return keep_repair_salvage (self, bytes, error);
  self->verdict = KEEP_VERDICT_DAMAGED;
  return keep_repair_salvage_database (self, bytes, error);
}

static gboolean
repair_file (KeepRepair *self, GBytes *file, GError **error)
{
  g_autoptr (GBytes) text = self->choices->again ? read_original (self, error) : g_bytes_ref (file);

  if (text == NULL || !load_or_salvage (self, text, error))
    return FALSE;
  /* A JSON string is no room, but the text in it may have been one. */
  if (self->verdict == KEEP_VERDICT_OTHER &&
      keep_judge_load (self->room, NULL) == KEEP_VERDICT_ROOM)
    self->verdict = KEEP_VERDICT_DAMAGED;
  keep_progress_set_stage (self->progress, 0.8, 1);
  return self->room == NULL ||
         (keep_version_require_writable (self->room->snapshot->version, error) &&
          keep_repair_list_findings (self, error));
}

/**
 * keep_repair_new:
 * @path: (type filename): a room's file, a game's save or any other JSON
 * @profile: (nullable): %NULL for the one that governs the file's folder
 * @choices: (nullable): the answers to the questions of an earlier try; %NULL for none
 * @progress: (nullable): to follow and cancel the work
 *
 * Salvages what a file holds, and writes nothing. A file with many rooms is repaired as a whole.
 *
 * Returns: (transfer full): the repair, even of a file of which nothing survived
 */
KeepRepair *
keep_repair_new (const char *path,
                 KeepProfile *profile,
                 const KeepRepairChoices *choices,
                 KeepProgress *progress,
                 GError **error)
{
  static const KeepRepairChoices no_choices;
  g_autofree char *whole = NULL;
  g_autoptr (KeepProfile) found = NULL;
  g_autoptr (KeepRepair) self = NULL;
  g_autoptr (GBytes) file = NULL;

  g_return_val_if_fail (path != NULL, NULL);

  whole = keep_path_split_room (path, NULL);
  found = profile != NULL ? g_object_ref (profile) : keep_profile_load_for (whole);
  self = keep_repair_allocate (whole, found, choices ?: &no_choices, progress);
  keep_progress_set_stage (progress, 0, 0);
  file = keep_read_room_bytes (whole, progress, error);
  if (file == NULL)
    return NULL;
  self->file = (KeepReplaceOptions){ keep_fingerprint (file), KEEP_BACKUP_DAMAGED,
                                     keep_retention_read (found) };
  if (!repair_file (self, file, error))
    {
      if (error != NULL && strstr ((*error)->message, whole) == NULL)
        keep_file_prefix_error (error, whole);
      return NULL;
    }
  g_ptr_array_sort (self->notes, compare_notes);
  g_clear_object (&self->copy);
  self->choices = NULL;
  self->progress = NULL;
  return g_steal_pointer (&self);
}

/* A store whose first save puts the damaged file aside and replaces it. */
KeepStore *
keep_repair_dup_store (KeepRepair *self)
{
  KeepStore *store = keep_store_new (self->path);

  keep_store_set_takes_any (store, TRUE);
  keep_store_get_state (store)->known = self->file;
  return store;
}

/* A file at @output is kept as a backup. If it holds another room, it is not replaced at all. */
static gboolean
prepare_output (KeepRepair *self, const char *output, KeepReplaceOptions *old, GError **error)
{
  g_autoptr (KeepRoom) present = NULL;
  struct stat info;

  if (!keep_replace_options_init (output, self->profile, old, &present, error))
    return FALSE;
  old->mode = stat (self->path, &info) == 0 ? (int) (info.st_mode & 0666) | 0600 : 0600;
  if (present != NULL)
    {
      KeepJson theirs = keep_json_member (present->snapshot->header, "id");
      KeepJson ours = keep_json_member (self->room->snapshot->header, "id");

      if (theirs.text != NULL && ours.text != NULL && !keep_json_same_text (ours, theirs))
        return keep_fail (error, KEEP_ERROR_OTHER_ROOM,
                          _ ("%s: This is another room, and is not replaced"), output);
    }
  return TRUE;
}

/* Notes what this repair wrote, so that it can be done again. A failure costs only that, and is
 * ignored. */
static void
leave_mark (KeepRepair *self, GBytes *text)
{
  g_autofree char *name = NULL;
  g_autofree char *parent = keep_resolve_room_path (self->path, &name);
  g_autofree char *mark = make_mark (keep_fingerprint (text));
  g_autoptr (KeepFolder) folder = keep_folder_open (parent, NULL);
  g_auto (KeepBackupRotation) rotation = { 0 };
  g_auto (KeepFd) fd = -1;

  if (folder == NULL || !keep_backup_rotation_open (&rotation, folder, name, NULL))
    return;
  unlinkat (rotation.folder->fd, "repaired", 0);
  fd = keep_folder_create_file (rotation.folder, "repaired", 0600);
  keep_write_all (fd, mark, strlen (mark));
}

static gboolean
is_same_file (const char *a, const char *b)
{
  g_autofree char *first = realpath (a, NULL);
  g_autofree char *second = realpath (b, NULL);

  return first != NULL && g_strcmp0 (first, second) == 0;
}

/**
 * keep_repair_save:
 * @self: a repair that has a room
 * @output: (nullable) (type filename): where to write; %NULL to repair in place
 * @original: (out) (optional) (nullable) (type filename): where the damaged file was put aside, if
 * it was
 * @progress: (nullable): to follow and cancel the work
 *
 * Writes the room, as strict JSON or a new database. It gets no version or time of saving, since
 * those would be made up.
 *
 * Returns: whether it was done
 */
gboolean
keep_repair_save (
    KeepRepair *self, const char *output, char **original, KeepProgress *progress, GError **error)
{
  g_autoptr (GBytes) text = NULL;
  g_autoptr (KeepRoom) present = NULL;
  gboolean is_in_place;
  KeepReplaceOptions old;

  if (original != NULL)
    *original = NULL;
  g_return_val_if_fail (self != NULL, FALSE);

  if (self->room == NULL)
    return keep_fail (error, KEEP_ERROR_DAMAGED,
                      _ ("%s: Nothing of a room survives in this file, so nothing was written"),
                      self->path);
  is_in_place = output == NULL || is_same_file (output, self->path);
  old = self->file;
  if (is_in_place && !self->is_needed)
    return TRUE;
  if (!is_in_place && !prepare_output (self, output, &old, error))
    return FALSE;
  text = keep_encode_room (self->room->snapshot,
                           is_in_place ? self->storage : keep_storage_from_name (output),
                           is_in_place ? self->path : output, progress, error);
  if (text != NULL && old.expected.exists && old.kind != KEEP_BACKUP_DAMAGED)
    present = keep_load_whole (is_in_place ? self->path : output, self->room->snapshot->profile,
                               NULL, NULL);
  if (text == NULL ||
      !keep_replace_room (
          is_in_place ? self->path : output, text, old, present, self->room->snapshot,
          is_in_place && old.kind == KEEP_BACKUP_DAMAGED ? original : NULL, progress, error))
    return FALSE;
  if (is_in_place)
    leave_mark (self, text);
  return TRUE;
}
