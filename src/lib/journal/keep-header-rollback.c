#include "config.h"

#include "base/keep-error-private.h"
#include "diff/keep-cell-extras-private.h"
#include "diff/keep-diff-text-private.h"
#include "edit/keep-transaction-private.h"
#include "journal/keep-header-rollback-private.h"
#include "journal/keep-leftover-private.h"
#include "journal/keep-record-rollback-private.h"
#include "journal/keep-value-rollback-private.h"
#include "layout/keep-game-text-private.h"
#include "storage/journal/keep-game-saves-private.h"
#include "json/keep-json-private.h"
#include "json/keep-splices-private.h"

typedef struct
{
  KeepMaker maker;
  guint8 *details;
  guint32 length;
} HeaderEntry;

static void
clear_entry (gpointer entry)
{
  g_free (((HeaderEntry *) entry)->details);
}

GArray *
keep_header_entries_new (void)
{
  GArray *self = g_array_new (FALSE, FALSE, sizeof (HeaderEntry));

  g_array_set_clear_func (self, clear_entry);
  return self;
}

/* Takes anyone's entries, the newest first. */
void
keep_header_entries_add (GArray *self, const KeepJournalEntry *entry, KeepMaker maker)
{
  HeaderEntry copy = { maker, g_memdup2 (entry->details.data, entry->details.length),
                       entry->details.length };

  g_array_append_val (self, copy);
}

/* A save may respell the header, so a step that does not fit is no fault. */
static char *
dup_before (const HeaderEntry *self, const char *after, gboolean is_own_format)
{
  g_auto (KeepJournalDetails) details = { 0 };
  gboolean fits;
  KeepJson json;
  char *text;

  keep_journal_details_read (&details,
                             &(KeepJournalEntry){ .details = { self->details, self->length } });
  for (guint i = details.steps->len; is_own_format && i-- > 0;)
    if (keep_patch_step_is_bookkeeping (&g_array_index (details.steps, KeepPatchStep, i)))
      g_array_remove_index (details.steps, i);
  text = keep_patch_apply (details.steps, keep_json_wrap (after), KEEP_BEFORE, &fits);
  if (text != NULL && keep_json_parse (text, -1, &json, NULL))
    return text;
  g_free (text);
  return g_strdup (after);
}

static void
on_left_field (const char *pointer, const KeepMaker *later, gpointer leftovers)
{
  keep_leftover_list_add (leftovers,
                          (KeepLeftover){ KEEP_LEFT_CHANGED_LATER,
                                          .subject = keep_dup_field_subject (_ ("Room"), pointer),
                                          .by = later->by, .at = later->at });
}

static char *
dup_owner (KeepJson key)
{
  char *name = keep_json_dup_key (key);
  char *last = strrchr (name, '/');

  if (last != NULL)
    *last = '\0';
  return name;
}

/* A game's cell that has come back was written like a neighbour. If one of the first @n entries has
 * removed its extras, this gives @taken_result without those that it has only copied. */
static char *
drop_copied_extras (
    const GArray *self, guint n, KeepSnapshot *base, char *taken_result, GError **error)
{
  g_autofree char *result = taken_result;
  g_autoptr (GHashTable) owners = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (KeepSplices) splices = keep_splices_new (keep_json_wrap (result));
  KeepJson extras = keep_json_member (keep_json_wrap (result), KEEP_WITHIN);
  g_auto (KeepCellExtras) stored = { 0 };
  g_auto (KeepCellExtras) past = { 0 };
  g_autofree char *text = NULL;

  if (!keep_cell_extras_read (&stored, base, NULL, error))
    return NULL;
  text = g_strdup (stored.remainder);
  for (guint i = 0; i < n; i++)
    {
      g_autofree char *later = text;

      text = dup_before (&g_array_index (self, HeaderEntry, i), later, FALSE);
    }
  keep_cell_extras_read (&past, base, text, NULL);
  for (guint i = 0; i < past.entries.all->len; i++)
    g_hash_table_add (owners, dup_owner (keep_entries_get (&past.entries, i)->key));
  for (KeepJsonIter iter = keep_json_iter (extras); keep_json_iter_next (&iter);)
    {
      g_autofree char *owner = dup_owner (iter.key);

      if (g_hash_table_contains (owners, owner) &&
          keep_entries_find (&past.entries, iter.key).text == NULL &&
          keep_entries_find (&stored.entries, iter.key).text == NULL)
        keep_splices_remove (splices, extras.text, iter.value.text);
    }
  return keep_splices_apply (splices, keep_json_wrap (result));
}

/* @base is the room from before the rollback. */
gboolean
keep_header_entries_roll_back (const GArray *self,
                               KeepSnapshot *base,
                               KeepTransaction *transaction,
                               GArray *leftovers,
                               GError **error)
{
  KeepSnapshot *room = transaction->room->snapshot;
  g_autoptr (GPtrArray) texts = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GArray) changes = g_array_new (FALSE, FALSE, sizeof (KeepValueChange));
  g_autofree char *remainder = NULL;
  g_autofree char *result = NULL;
  KeepJson present;
  guint n = self->len;

  while (n > 0 && !g_array_index (self, HeaderEntry, n - 1).maker.is_chosen)
    n--;
  if (n == 0)
    return TRUE;
  remainder = keep_snapshot_dup_remainder (room, error);
  if (remainder == NULL || !keep_json_parse (remainder, -1, &present, error))
    return FALSE;
  g_ptr_array_add (texts, g_strndup (present.text, present.length));
  g_array_set_size (changes, n);
  for (guint i = 0; i < n; i++)
    {
      const HeaderEntry *entry = &g_array_index (self, HeaderEntry, i);

      g_ptr_array_add (texts, dup_before (entry, texts->pdata[i], room->game_text == NULL));
      g_array_index (changes, KeepValueChange, n - 1 - i) = (KeepValueChange){
        &entry->maker, { keep_json_wrap (texts->pdata[i + 1]), keep_json_wrap (texts->pdata[i]) }
      };
    }
  result = keep_value_roll_back (present, changes, on_left_field, leftovers);
  if (room->game_text != NULL && !keep_snapshot_has_runs (room) &&
      (result = drop_copied_extras (self, n, base, result, error)) == NULL)
    return FALSE;
  return keep_json_same_text (present, keep_json_wrap (result)) ||
         keep_transaction_set_remainder (transaction, keep_json_wrap (result), error);
}

/* A layer that @before has and @after lacks stays if it still has edits, which are other people's.
 */
gboolean
keep_transaction_spare_used_layers (KeepTransaction *self,
                                    KeepSnapshot *before,
                                    KeepSnapshot *after,
                                    GArray *leftovers,
                                    GError **error)
{
  guint n_layers;
  const KeepLayerInfo *layers = keep_snapshot_get_layers (before, &n_layers);

  for (guint i = 0; i < n_layers; i++)
    {
      KeepLayer layer = layers[i].layer;
      const KeepLayerInfo *info = keep_snapshot_get_layer (after, layer);
      g_autoptr (GArray) chunks = NULL;

      if (layer == KEEP_MAIN_LAYER || (info != NULL && info->is_stored))
        continue;
      chunks = keep_snapshot_list_chunks (self->room->snapshot, layer, KEEP_RECT_EVERYWHERE, error);
      if (chunks == NULL ||
          (chunks->len > 0 && !keep_transaction_ensure_layer (self, layer, error)))
        return FALSE;
      if (chunks->len > 0)
        keep_leftover_list_add (leftovers,
                                (KeepLeftover){ KEEP_LEFT_IN_USE, .layer = layer,
                                                .subject = keep_dup_layer_subject (layer, NULL) });
    }
  return TRUE;
}
