/* A survivor may have got goods from a lost record since the backup was made. Filling in that
 * record must not bring them into the world a second time. */

#include "config.h"

#include "diff/keep-goods-private.h"
#include "diff/keep-record-goods-private.h"
#include "repair/keep-repair-goods-private.h"
#include "repair/keep-repair-notes-private.h"
#include "repair/keep-repair-private.h"

static void
note_withheld (KeepRepair *self,
               const KeepRecord *record,
               KeepProfile *profile,
               const char *item,
               double count)
{
  g_autofree char *number = keep_text_dup_number (count);
  g_autofree char *title = NULL;
  KeepPart part;

  keep_record_find_part (record, profile, "", &part);
  title = keep_part_dup_title (&part);
  keep_repair_add_note (
      self, KEEP_NOTE_LOST,
      _ ("“%s” comes back without %s of “%s”: others have gained that much since the "
         "backup, perhaps from it"),
      title, number, item);
}

/* Takes out of one record what the room has more of than the backup had. */
static gboolean
withhold (KeepRepair *self,
          KeepTransaction *transaction,
          KeepRecord *record,
          GHashTable *surplus,
          GError **error)
{
  KeepProfile *profile = transaction->room->snapshot->profile;
  KeepKind kind = keep_record_get_kind (record);
  KeepJson json = keep_record_get_json (record);
  KeepRecordGoods holdings = { profile, kind, g_strndup (json.text, json.length) };
  g_autoptr (GArray) stacks = keep_list_stacks (profile, kind, json);
  g_autoptr (GHashTable) removed = keep_tally_new ();

  for (guint i = 0; i < stacks->len && holdings.text != NULL; i++)
    {
      const char *item = g_array_index (stacks, KeepStack, i).item;

      if (keep_tally_get (surplus, item) < KEEP_GOODS_TOLERANCE)
        continue;
      g_hash_table_remove_all (removed);
      keep_tally_add_record (removed, profile, kind, keep_json_wrap (holdings.text), 1);
      keep_record_goods_remove (&holdings, item, keep_tally_get (surplus, item), KEEP_JSON_NONE,
                                FALSE);
      keep_tally_add_record (removed, profile, kind, keep_json_wrap (holdings.text), -1);
      keep_tally_add (surplus, item, -keep_tally_get (removed, item));
      if (keep_tally_get (removed, item) > 0)
        note_withheld (self, record, profile, item, keep_tally_get (removed, item));
    }
  if (holdings.text != NULL)
    return keep_transaction_put_text (transaction, keep_record_get_handle (record), record,
                                      holdings.text, error);
  keep_transaction_put_record (transaction, keep_record_get_handle (record), record, NULL);
  return TRUE;
}

/* @filled has the handles of the records that came from @copy. */
gboolean
keep_repair_withhold_goods (KeepRepair *self,
                            KeepTransaction *transaction,
                            KeepSnapshot *copy,
                            GArray *filled,
                            GError **error)
{
  g_autoptr (GHashTable) surplus = keep_tally_new ();

  if (!keep_tally_add_room (surplus, transaction->room->snapshot, 1, error) ||
      !keep_tally_add_room (surplus, copy, -1, error))
    return FALSE;
  for (guint i = 0; i < filled->len; i++)
    {
      g_autoptr (KeepRecord) record = keep_snapshot_dup_record (
          transaction->room->snapshot, g_array_index (filled, KeepHandle, i), error);

      if (record == NULL || !withhold (self, transaction, record, surplus, error))
        return FALSE;
    }
  return TRUE;
}
