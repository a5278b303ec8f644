/* Repair and the file system: which text is repaired, and how the result is written. */

#include "config.h"

#include "check/keep-report.h"
#include "repair/keep-repair-private.h"
#include "storage/sqlite/keep-database-private.h"

#include "storage/backup/keep-backup-private.h"
#include "storage/keep-store-private.h"

/**
 * keep_error_is_damage:
 *
 * Returns: whether a load failed in a way that repair can help with
 */
gboolean
keep_error_is_damage (const GError *error)
{
  return g_error_matches (error, KEEP_ERROR, KEEP_ERROR_SYNTAX) ||
         g_error_matches (error, KEEP_ERROR, KEEP_ERROR_ENCODING) ||
         g_error_matches (error, KEEP_ERROR, KEEP_ERROR_DAMAGED);
}

/* Beside the backups, this file holds the fingerprint of what the last repair in place wrote. */
static char *
locate_mark (const char *path)
{
  g_autofree char *shelves = keep_room_shelves_locate (path);

  return g_build_filename (shelves, "repaired", NULL);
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
  g_autoptr (GPtrArray) backups = keep_room_shelves_list (self->path);
  g_autofree char *path = locate_mark (self->path);
  g_autofree char *expected = make_mark (self->file.expected);
  g_autofree char *mark = NULL;

  self->file.shelf = KEEP_SHELF_RECENT;
  g_file_get_contents (path, &mark, NULL, NULL);
  for (guint i = 0; g_strcmp0 (mark, expected) == 0 && i < backups->len; i++)
    if (((KeepBackup *) backups->pdata[i])->shelf == KEEP_SHELF_DAMAGED)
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
    if (((KeepBackup *) all->pdata[i])->shelf == KEEP_SHELF_DAMAGED)
      set_aside = MAX (set_aside, ((KeepBackup *) all->pdata[i])->kept);
  while (all->len > 0)
    {
      g_autoptr (KeepBackup) backup = g_ptr_array_steal_index (all, 0);

      if (backup->shelf == KEEP_SHELF_DAMAGED || (self->choices->again && backup->kept > set_aside))
        continue;
      has_chosen |= g_strcmp0 (backup->path, self->choices->from) == 0;
      g_ptr_array_add (self->backups, g_steal_pointer (&backup));
    }
  if (!has_chosen)
    g_ptr_array_add (self->backups, keep_backup_new (self->choices->from, self->path));
}

/* Sets the room if the text needs no repair. FALSE for a fault that repair cannot help with. */
static gboolean
try_as_it_is (KeepRepair *self, GBytes *text, GError **error)
{
  g_autoptr (GError) fault = NULL;
  const char *const *quirks;

  self->is_needed = TRUE;
  /* A NUL settles it without a first pass. */
  if (g_bytes_get_size (text) > 0 &&
      memchr (g_bytes_get_data (text, NULL), '\0', g_bytes_get_size (text)) != NULL)
    {
      keep_repair_note (self, KEEP_NOTE_PROBLEM,
                        _ ("The file has NUL bytes in it: a crash or a power cut has left a hole, "
                           "or it is not in UTF-8"));
      return TRUE;
    }
  self->room = keep_room_new_from_text (text, self->profile, self->progress, &fault);
  if (self->room == NULL && !keep_error_is_damage (fault))
    {
      g_propagate_error (error, g_steal_pointer (&fault));
      return FALSE;
    }
  if (self->room == NULL)
    {
      keep_repair_note (self, KEEP_NOTE_PROBLEM, "%s", fault->message);
      return TRUE;
    }

  quirks = keep_snapshot_get_source_info (self->room->snapshot)->map.first_quirk;
  self->is_needed = quirks[KEEP_QUIRK_BYTE_ORDER_MARK] != NULL ||
                    quirks[KEEP_QUIRK_COMMENT] != NULL || quirks[KEEP_QUIRK_TRAILING_COMMA] != NULL;
  if (!self->is_needed)
    return TRUE;
  keep_repair_note (self, KEEP_NOTE_PROBLEM,
                    _ ("The file has comments, trailing commas or a byte-order mark, which a "
                       "game’s JSON.parse rejects"));
  g_clear_object (&self->room);
  return TRUE;
}

/* A fix that would change or remove a surviving value is listed, not applied. */
static gboolean
list_fixes (KeepRepair *self, GError **error)
{
  g_autoptr (KeepReport) report = keep_check (self->room->snapshot, NULL, self->progress, error);
  g_autoptr (GArray) groups = report != NULL ? keep_report_fold (report, FALSE) : NULL;

  for (guint i = 0; groups != NULL && i < groups->len; i++)
    {
      const KeepFindingGroup *group = &g_array_index (groups, KeepFindingGroup, i);
      const KeepFinding *first = group->findings->pdata[0];

      if (first->fix_label != NULL && first->severity != KEEP_SEVERITY_NOTE)
        keep_note_set_choice (keep_repair_note (self, KEEP_NOTE_QUESTION,
                                                _ ("%s: %s. Not applied: %s"), first->pointer,
                                                group->message, first->fix_label),
                              KEEP_CHOICE_FIX, first->code);
    }
  return groups != NULL;
}

static int
compare_notes (gconstpointer a, gconstpointer b)
{
  return (int) (*(KeepRepairNote *const *) a)->kind - (int) (*(KeepRepairNote *const *) b)->kind;
}

static gboolean
run (KeepRepair *self, GBytes *file, GError **error)
{
  g_autoptr (GBytes) text = self->choices->again ? read_original (self, error) : g_bytes_ref (file);

  if (text == NULL || !keep_check_not_other_format (text, error))
    return FALSE;
  self->storage = keep_storage_from_bytes (text, self->path);
  if (!(self->storage == KEEP_STORAGE_SQLITE ? keep_repair_try_database : try_as_it_is) (self, text,
                                                                                         error))
    return FALSE;
  if (self->is_needed)
    list_backups (self);
  if (self->is_needed &&
      !(self->storage == KEEP_STORAGE_SQLITE ? keep_repair_salvage_database
                                             : keep_repair_salvage) (self, text, error))
    return FALSE;
  keep_progress_set_stage (self->progress, 0.8, 1);
  return self->room == NULL ||
         (keep_version_check_writable (self->room->snapshot->version, error) &&
          list_fixes (self, error));
}

/**
 * keep_repair_new:
 * @path: (type filename):
 * @progress: (nullable):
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
  g_autoptr (KeepRepair) self = keep_repair_allocate (path, profile, choices, progress);
  g_autoptr (GBytes) file = NULL;

  keep_progress_set_stage (progress, 0, 0);
  file = keep_read_room_bytes (path, progress, error);
  if (file == NULL)
    return NULL;
  self->file = (KeepPredecessor){ keep_fingerprint (file), KEEP_SHELF_DAMAGED,
                                  keep_retention_read (profile) };
  if (!run (self, file, error))
    {
      keep_file_prefix_error (error, path);
      return NULL;
    }
  g_ptr_array_sort (self->notes, compare_notes);
  self->choices = NULL;
  self->progress = NULL;
  return g_steal_pointer (&self);
}

/**
 * keep_repair_dup_store:
 *
 * Returns: (transfer full): a store whose first save puts the damaged file aside and replaces it
 */
KeepStore *
keep_repair_dup_store (KeepRepair *self)
{
  KeepStore *store = keep_store_new (self->path);

  keep_store_get_place (store)->known = self->file;
  return store;
}

/* What is there is kept as a backup, but another room is not replaced at all. */
static gboolean
prepare_output (KeepRepair *self, const char *output, KeepPredecessor *old, GError **error)
{
  g_autoptr (KeepRoom) present = NULL;
  struct stat info;

  if (!keep_read_predecessor (output, self->profile, old, &present, error))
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

/* If this fails, only starting again is lost. It goes by descriptor like all else in our folder. */
static void
leave_mark (KeepRepair *self, GBytes *text)
{
  g_autofree char *name = NULL;
  g_autofree char *parent = keep_resolve_room_path (self->path, &name);
  g_autofree char *mark = make_mark (keep_fingerprint (text));
  g_autoptr (KeepFolder) folder = keep_folder_open (parent, NULL);
  g_auto (KeepShelves) shelves = { 0 };
  g_auto (KeepFd) fd = -1;

  if (folder == NULL || !keep_room_shelves_open (&shelves, folder, name, NULL))
    return;
  unlinkat (shelves.folder->fd, "repaired", 0);
  fd = keep_folder_create_file (shelves.folder, "repaired", 0600);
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
 * @output: (nullable) (type filename): %NULL to repair in place
 * @original: (out) (nullable) (type filename): where the damaged file was put aside, if it was
 * @progress: (nullable):
 *
 * Writes the room, as strict JSON or a new database. Nothing is stamped: a version or a time would
 * be made up.
 *
 * Returns: whether it was done
 */
gboolean
keep_repair_save (
    KeepRepair *self, const char *output, char **original, KeepProgress *progress, GError **error)
{
  gboolean is_in_place = output == NULL || is_same_file (output, self->path);
  KeepPredecessor old = self->file;
  g_autoptr (GBytes) text = NULL;

  *original = NULL;
  g_return_val_if_fail (self->room != NULL, FALSE);
  if (is_in_place && !self->is_needed)
    return TRUE;
  if (!is_in_place && !prepare_output (self, output, &old, error))
    return FALSE;
  text = keep_encode_room (self->room->snapshot,
                           is_in_place ? self->storage : keep_storage_from_name (output),
                           is_in_place ? self->path : output, progress, error);
  if (text == NULL ||
      !keep_replace_file (is_in_place ? self->path : output, text, &old,
                          is_in_place && old.shelf == KEEP_SHELF_DAMAGED ? original : NULL,
                          progress, error))
    return FALSE;
  if (is_in_place)
    leave_mark (self, text);
  return TRUE;
}
