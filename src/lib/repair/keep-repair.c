/* The result of a repair, and what can be asked of it. */

#include "config.h"

#include "repair/keep-repair-notes-private.h"
#include "repair/keep-repair-private.h"

G_DEFINE_BOXED_TYPE (KeepRepair, keep_repair, keep_repair_ref, keep_repair_free)

KeepRepair *
keep_repair_allocate (const char *path,
                      KeepProfile *profile,
                      const KeepRepairChoices *choices,
                      KeepProgress *progress)
{
  KeepRepair *self = g_atomic_rc_box_new0 (KeepRepair);

  self->path = g_strdup (path);
  self->profile = g_object_ref (profile);
  self->notes = g_ptr_array_new_with_free_func ((GDestroyNotify) keep_note_free);
  self->backups = g_ptr_array_new_with_free_func ((GDestroyNotify) keep_backup_free);
  self->damaged_layers = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  self->choices = choices;
  self->progress = progress;
  return self;
}

static void
clear_repair (gpointer data)
{
  KeepRepair *self = data;

  g_clear_object (&self->room);
  g_clear_object (&self->copy);
  g_clear_pointer (&self->report, keep_report_unref);
  g_clear_pointer (&self->orphans, g_array_unref);
  g_hash_table_unref (self->damaged_layers);
  g_clear_pointer (&self->lost, g_hash_table_unref);
  g_object_unref (self->profile);
  g_ptr_array_unref (self->notes);
  g_ptr_array_unref (self->backups);
  g_free (self->path);
}

/**
 * keep_repair_ref:
 * @self: a repair
 *
 * Adds a reference.
 *
 * Returns: (transfer full): @self
 *
 * Since: 0.2
 */
KeepRepair *
keep_repair_ref (KeepRepair *self)
{
  g_return_val_if_fail (self != NULL, NULL);

  return g_atomic_rc_box_acquire (self);
}

/**
 * keep_repair_free:
 * @self: (transfer full): a repair
 *
 * Drops a reference. The last one frees the repair and its notes.
 */
void
keep_repair_free (KeepRepair *self)
{
  g_return_if_fail (self != NULL);

  g_atomic_rc_box_release_full (self, clear_repair);
}

/**
 * keep_repair_get_room:
 * @self: a repair
 *
 * Gets the salvaged room, which has not been written yet.
 *
 * Returns: (transfer none) (nullable): the room; %NULL if nothing survived
 */
KeepRoom *
keep_repair_get_room (KeepRepair *self)
{
  g_return_val_if_fail (self != NULL, NULL);

  return self->room;
}

/**
 * keep_repair_get_notes:
 * @self: a repair
 *
 * Gets the report, ordered by the kinds of its notes.
 *
 * Returns: (transfer none) (element-type KeepRepairNote): the notes
 */
GPtrArray *
keep_repair_get_notes (KeepRepair *self)
{
  g_return_val_if_fail (self != NULL, NULL);

  return self->notes;
}

/**
 * keep_repair_get_backups:
 * @self: a repair
 *
 * Gets the copies that the room could be filled from, the latest first.
 *
 * Returns: (transfer none) (element-type KeepBackup): the copies
 */
GPtrArray *
keep_repair_get_backups (KeepRepair *self)
{
  g_return_val_if_fail (self != NULL, NULL);

  return self->backups;
}

/**
 * keep_repair_get_backup:
 * @self: a repair
 *
 * Gets the sound copy that the repair draws on.
 *
 * Returns: (transfer none) (nullable): the copy; %NULL if there is none
 */
const KeepBackup *
keep_repair_get_backup (KeepRepair *self)
{
  g_return_val_if_fail (self != NULL, NULL);

  return self->backup;
}

/**
 * keep_repair_is_needed:
 * @self: a repair
 *
 * Tells whether saving would change the file.
 *
 * Returns: %FALSE if the file reads as it is, and if JSON then is strict
 */
gboolean
keep_repair_is_needed (KeepRepair *self)
{
  g_return_val_if_fail (self != NULL, FALSE);

  return self->is_needed;
}

/**
 * keep_repair_get_verdict:
 * @self: a repair
 *
 * Gets what [func@Keep.judge_file] says of the file.
 *
 * Returns: the verdict
 *
 * Since: 0.2
 */
KeepVerdict
keep_repair_get_verdict (KeepRepair *self)
{
  g_return_val_if_fail (self != NULL, KEEP_VERDICT_UNKNOWN);

  return self->verdict;
}

/**
 * keep_repair_is_settled:
 * @self: a repair
 *
 * Tells whether the result needs no further attention.
 *
 * Returns: whether nothing was lost, and nothing is left to decide
 */
gboolean
keep_repair_is_settled (KeepRepair *self)
{
  g_return_val_if_fail (self != NULL, FALSE);

  for (guint i = 0; i < self->notes->len; i++)
    if (((KeepRepairNote *) self->notes->pdata[i])->kind == KEEP_NOTE_LOST ||
        ((KeepRepairNote *) self->notes->pdata[i])->kind == KEEP_NOTE_QUESTION)
      return FALSE;
  return TRUE;
}
