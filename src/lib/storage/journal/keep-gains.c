/* The goods that a record has gained and lost in one change. */

#include "config.h"

#include <math.h>

#include "diff/keep-goods-private.h"
#include "storage/journal/keep-gains-private.h"
#include "json/keep-json-private.h"

/* One side's text, as far as it has been copied. */
typedef struct
{
  GString *out;
  const char *end;
} Copy;

/* Puts null for each object that both sides have at the same place in a list. Counting a stack
 * costs far more than skipping it, and most puts change one of many. */
static void
blank_shared (Copy copies[2], KeepJson before, KeepJson after)
{
  KeepJsonIter items[2] = { keep_json_iter (before), keep_json_iter (after) };

  while (keep_json_iter_next (&items[KEEP_BEFORE]) && keep_json_iter_next (&items[KEEP_AFTER]) &&
         keep_json_same_text (items[KEEP_BEFORE].key, items[KEEP_AFTER].key))
    {
      KeepJson value = items[KEEP_BEFORE].value;

      if (keep_json_get_kind (value) < KEEP_JSON_ARRAY ||
          *value.text != *items[KEEP_AFTER].value.text)
        continue;
      if (*before.text == '{' || *value.text == '[' ||
          !keep_json_same_text (value, items[KEEP_AFTER].value))
        {
          blank_shared (copies, value, items[KEEP_AFTER].value);
          continue;
        }
      for (KeepSide side = KEEP_BEFORE; side <= KEEP_AFTER; side++)
        {
          g_string_append_len (copies[side].out, copies[side].end,
                               items[side].value.text - copies[side].end);
          g_string_append (copies[side].out, "null");
          copies[side].end = keep_json_end (items[side].value);
        }
    }
}

/* Whether no stack takes its item or its count from an object within it. */
static gboolean
has_flat_slots (KeepProfile *profile, KeepKind kind)
{
  guint n_inventories;
  const KeepInventory *inventories = keep_profile_get_inventories (profile, kind, &n_inventories);

  for (guint i = 0; i < n_inventories; i++)
    if ((inventories[i].item != NULL && keep_json_pointer_depth (inventories[i].item) > 1) ||
        (inventories[i].count != NULL && keep_json_pointer_depth (inventories[i].count) > 1))
      return FALSE;
  return TRUE;
}

static GHashTable *
tally_change (const KeepRecordChange *change, KeepProfile *profile)
{
  KeepKind kind = keep_handle_get_kind (change->handle);
  KeepJson sides[2] = { keep_record_change_get_json (change, KEEP_BEFORE),
                        keep_record_change_get_json (change, KEEP_AFTER) };
  Copy copies[2] = { { g_string_new (NULL), sides[KEEP_BEFORE].text },
                     { g_string_new (NULL), sides[KEEP_AFTER].text } };
  GHashTable *tally = keep_tally_new ();

  if (keep_json_get_kind (sides[KEEP_BEFORE]) == KEEP_JSON_OBJECT &&
      keep_json_get_kind (sides[KEEP_AFTER]) == KEEP_JSON_OBJECT && has_flat_slots (profile, kind))
    blank_shared (copies, sides[KEEP_BEFORE], sides[KEEP_AFTER]);
  for (KeepSide side = KEEP_BEFORE; side <= KEEP_AFTER; side++)
    {
      g_autoptr (GString) text = copies[side].out;

      if (sides[side].text == NULL)
        continue;
      g_string_append_len (text, copies[side].end, keep_json_end (sides[side]) - copies[side].end);
      keep_tally_add_record (tally, profile, kind, (KeepJson){ text->str, text->len },
                             side == KEEP_AFTER ? 1 : -1);
    }
  return tally;
}

static void
clear_gain (gpointer gain)
{
  g_free ((char *) ((KeepJournalGain *) gain)->item);
}

static int
compare_gains (gconstpointer a, gconstpointer b)
{
  return strcmp (((const KeepJournalGain *) a)->item, ((const KeepJournalGain *) b)->item);
}

/* KeepJournalGain that own their texts, by item. */
GArray *
keep_record_change_list_gains (const KeepRecordChange *change, KeepProfile *profile)
{
  g_autoptr (GHashTable) tally = tally_change (change, profile);
  GArray *gains = g_array_new (FALSE, FALSE, sizeof (KeepJournalGain));
  GHashTableIter iter;
  gpointer item;
  gpointer count;

  g_array_set_clear_func (gains, clear_gain);
  for (g_hash_table_iter_init (&iter, tally); g_hash_table_iter_next (&iter, &item, &count);)
    if (fabs (*(double *) count) >= KEEP_GOODS_TOLERANCE)
      g_array_append_vals (gains, &(KeepJournalGain){ g_strdup (item), *(double *) count }, 1);
  g_array_sort (gains, compare_gains);
  return gains;
}
