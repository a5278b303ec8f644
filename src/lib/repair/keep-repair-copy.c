/* The sound copy that a repair draws on, and the versions that must agree before it does. */

#include "config.h"

#include "base/keep-wording.h"
#include "migrate/keep-migrate-private.h"
#include "migrate/keep-migrate-version-private.h"
#include "repair/keep-repair-copy-private.h"
#include "repair/keep-repair-notes-private.h"
#include "repair/keep-repair-private.h"
#include "storage/backup/keep-restore-private.h"

/* The damage may have taken it. */
static gboolean
has_seed (KeepSnapshot *snapshot)
{
  return keep_read_seed (keep_snapshot_get_seed (snapshot), &(guint64){ 0 });
}

static gboolean
require_like_room (KeepSnapshot *copy, KeepSnapshot *ours, gboolean needs_ours, GError **error)
{
  if (keep_profile_has_games_layout (copy->profile) &&
      (needs_ours || (keep_profile_get_layout_origin (copy->profile) == KEEP_LAYOUT_NONE &&
                      (keep_profile_get_layout_origin (ours->profile) != KEEP_LAYOUT_NONE ||
                       keep_json_count (copy->header) == 0))))
    return keep_fail (error, KEEP_ERROR_NOT_A_ROOM,
                      _ ("This holds no room like the one being repaired"));
  return TRUE;
}

static gboolean
require_same_world (const KeepBackup *backup,
                    KeepSnapshot *copy,
                    KeepSnapshot *ours,
                    gboolean needs_ours,
                    GError **error)
{
  if ((!has_seed (ours) || !has_seed (copy) || keep_snapshot_require_seed_of (copy, ours, error)) &&
      require_like_room (copy, ours, needs_ours, error))
    return TRUE;
  keep_file_prefix_error (error, backup->path);
  return FALSE;
}

static KeepRoom *
load_copy (KeepRepair *self, const KeepBackup *backup, KeepSnapshot *ours, GError **error)
{
  g_autoptr (KeepRoom) copy = keep_backup_load (backup, self->profile, self->progress, error);

  if (copy == NULL ||
      !keep_backup_require_same_room (backup, copy->snapshot->header, self->path, ours->header,
                                      error) ||
      !keep_version_require_writable (copy->snapshot->version, error) ||
      !require_same_world (backup, copy->snapshot, ours, self->room != NULL, error))
    return NULL;
  return g_steal_pointer (&copy);
}

/* Takes the copy that the user named, which must serve, or else the latest that does, if any. @ours
 * is what is known of the room so far. Only the first call counts. */
gboolean
keep_repair_choose_copy (KeepRepair *self, KeepSnapshot *ours, GError **error)
{
  const char *from = self->choices->from;

  for (guint i = 0; !self->has_chosen_copy && self->copy == NULL && i < self->backups->len; i++)
    {
      const KeepBackup *backup = self->backups->pdata[i];
      g_autoptr (GError) refusal = NULL;

      if (from != NULL && !g_str_equal (backup->path, from))
        continue;
      self->copy = load_copy (self, backup, ours, &refusal);
      if (self->copy != NULL)
        self->backup = backup;
      else if (from != NULL || g_error_matches (refusal, G_IO_ERROR, G_IO_ERROR_CANCELLED))
        {
          g_propagate_error (error, g_steal_pointer (&refusal));
          return FALSE;
        }
      else
        keep_repair_add_note (self, KEEP_NOTE_BACKUP, _ ("Not used: %s"), refusal->message);
    }
  self->has_chosen_copy = TRUE;
  return TRUE;
}

/* Sets @migrated to the copy in the versions of @target, or says why nothing can be taken from it.
 * That fails the repair only if the user has asked for something. */
gboolean
keep_repair_migrate_copy (KeepRepair *self,
                          KeepSnapshot *target,
                          KeepSnapshot **migrated,
                          GError **error)
{
  g_autoptr (GError) refusal = NULL;

  *migrated = keep_snapshot_dup_migrated (self->copy->snapshot, target, self->progress, &refusal);
  if (*migrated == NULL && refusal->domain == KEEP_ERROR)
    keep_repair_add_note (self, KEEP_NOTE_BACKUP, _ ("Nothing can be filled in from %s: %s"),
                          self->backup->path, refusal->message);
  else if (*migrated == NULL)
    {
      g_propagate_error (error, g_steal_pointer (&refusal));
      return FALSE;
    }
  return TRUE;
}

/* A room without `terrainRv` counts as version 1, so one that has lost it would be remapped twice.
 * Only a copy in the newest version proves which it was: an older one may have been migrated since.
 */
gboolean
keep_repair_settle_version (KeepRepair *self, KeepTransaction *transaction, GError **error)
{
  gint64 newest = keep_profile_get_terrain_goal (self->profile);
  gint64 old = self->copy != NULL ? keep_snapshot_get_terrain_version (self->copy->snapshot) : 0;
  gint64 given = self->choices->terrain_version != NULL
                     ? g_ascii_strtoll (self->choices->terrain_version, NULL, 10)
                     : 0;

  if (!self->may_lack_members || MAX (newest, old) <= 1 ||
      keep_json_member (transaction->room->snapshot->header, "terrainRv").text != NULL)
    return TRUE;
  if (self->choices->terrain_version != NULL)
    {
      keep_note_set_choice (keep_repair_add_note (self, KEEP_NOTE_MENDED,
                                                  _ ("The room’s “%s” is now %s, as you gave it"),
                                                  "terrainRv", self->choices->terrain_version),
                            KEEP_CHOICE_MEMBER, "terrainRv");
      return keep_transaction_set_terrain_version (transaction, given, error);
    }
  if (old >= newest)
    {
      keep_repair_note_taken (self, "/terrainRv");
      return keep_transaction_set_terrain_version (transaction, old, error);
    }
  keep_note_set_choice (
      keep_repair_add_note (
          self, KEEP_NOTE_QUESTION,
          _ ("The room may have lost its “terrainRv”, so its tiles are not remapped "
             "until you say which version they are in: from 1 to %lld"),
          (long long) newest),
      KEEP_CHOICE_MEMBER, "terrainRv");
  return keep_transaction_put_header (transaction, "/terrainRv", "null", error);
}

void
keep_repair_note_copy (KeepRepair *self)
{
  g_autofree char *date = keep_backup_dup_date (self->backup);

  keep_repair_add_note (self, KEEP_NOTE_BACKUP, _ ("%s is a sound copy of this room, from %s"),
                        self->backup->path, date);
}

void
keep_repair_note_taken (KeepRepair *self, const char *pointer)
{
  g_autofree char *date = keep_backup_dup_date (self->backup);
  g_autofree char *field = keep_dup_field_text (pointer);

  keep_repair_add_note (self, KEEP_NOTE_BACKUP, _ ("%s was taken from the backup of %s"), field,
                        date);
}

/* Notes that the copy has @what for @list, and returns whether the user has chosen to take it. */
gboolean
keep_repair_offer (KeepRepair *self, const char *list, const char *what)
{
  g_autofree char *date = keep_backup_dup_date (self->backup);
  gboolean is_taken = keep_is_chosen (self->choices->fill, list);

  keep_note_set_choice (
      keep_repair_add_note (
          self, is_taken ? KEEP_NOTE_BACKUP : KEEP_NOTE_QUESTION,
          is_taken ? _ ("%s: filled in from the backup of %s")
                   : _ ("%s: in the backup of %s, and lost here or else removed since"),
          what, date),
      KEEP_CHOICE_FILL, list);
  return is_taken;
}
