/* Making a rollback, which was worked out on the journal's room, in the open room. */

#include "config.h"

#include "base/keep-error-private.h"
#include "diff/keep-merge.h"
#include "diff/keep-take-private.h"
#include "edit/keep-transaction-private.h"
#include "journal/keep-rollback.h"
#include "storage/journal/keep-describer-private.h"

/* Whether @room was read from the very state that the rollback was worked out on, whatever it has
 * changed since. A live room never is. */
gboolean
keep_rollback_is_for (const KeepRollback *self, KeepSnapshot *room)
{
  return room->source == self->base->source;
}

/* For a room without unsaved changes, which needs no merge, and so gets the very same texts. */
static gboolean
copy_changes (const KeepChangeSet *changes, KeepTransaction *transaction, GError **error)
{
  g_autoptr (GPtrArray) records = keep_change_set_list_records (changes);
  KeepRoom *room = transaction->room;
  GHashTableIter iter;
  const KeepChunkChange *chunk;

  for (g_hash_table_iter_init (&iter, changes->chunks);
       g_hash_table_iter_next (&iter, (gpointer *) &chunk, NULL);)
    {
      keep_change_set_note_chunk (transaction->done, chunk->side[KEEP_BEFORE],
                                  chunk->side[KEEP_AFTER]);
      keep_room_swap_chunk (room, chunk->side[KEEP_BEFORE], chunk->side[KEEP_AFTER],
                            &transaction->unannounced);
    }
  if (changes->header[KEEP_AFTER] != NULL)
    keep_transaction_put_read_header (transaction, changes->header[KEEP_AFTER],
                                      changes->game_text[KEEP_AFTER]);
  for (guint i = 0; i < records->len; i++)
    {
      const KeepRecordChange *change = records->pdata[i];
      g_autofree char *text =
          change->side[KEEP_AFTER] != NULL ? keep_record_dup_text (change->side[KEEP_AFTER]) : NULL;

      if (!keep_transaction_take_record (transaction, keep_handle_get_kind (change->handle),
                                         change->side[KEEP_BEFORE], text, error))
        return FALSE;
    }
  keep_transaction_announce (transaction);
  return TRUE;
}

static gboolean
merge_changes (const KeepRollback *self,
               KeepTransaction *transaction,
               KeepProgress *progress,
               GError **error)
{
  gboolean has_same_handles = keep_rollback_is_for (self, transaction->room->snapshot);
  g_autoptr (GPtrArray) conflicts = keep_transaction_merge_changes (
      transaction, self->changes, self->base,
      KEEP_MERGE_WHOLE_BASE | (has_same_handles ? KEEP_MERGE_SAME_HANDLES : 0), progress, error);

  return conflicts != NULL &&
         (conflicts->len == 0 ||
          keep_fail (error, KEEP_ERROR_CHANGED,
                     _ ("The room has changed meanwhile, so nothing was taken back. %s"),
                     ((KeepConflict *) conflicts->pdata[0])->message));
}

gboolean
keep_rollback_apply (const KeepRollback *self,
                     KeepTransaction *transaction,
                     KeepProgress *progress,
                     GError **error)
{
  KeepRoom *room = transaction->room;
  gboolean is_base = keep_rollback_is_for (self, room->snapshot) && !keep_room_is_modified (room);

  if (!(is_base ? copy_changes (self->changes, transaction, error)
                : merge_changes (self, transaction, progress, error)))
    return FALSE;
  if (!keep_change_set_is_empty (self->changes))
    room->causes |= KEEP_CAUSE_ROLLBACK;
  return TRUE;
}
