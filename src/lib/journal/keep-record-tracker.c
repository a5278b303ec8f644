#include "config.h"

#include "base/keep-error-private.h"
#include "journal/keep-record-tracker-private.h"
#include "model/keep-part.h"
#include "model/keep-record-private.h"
#include "storage/journal/keep-journal-entry-private.h"
#include "json/keep-json-private.h"

struct _KeepRecordTracker
{
  KeepSnapshot *room;
  /* By kind, once it is needed: a GSList of the records under each hash of their id or content. */
  GHashTable *records[KEEP_MAX_KINDS];
  guint64 last_serial;
  KeepRecord *replaced; /* by the last step */
};

KeepRecordTracker *
keep_record_tracker_new (KeepSnapshot *room)
{
  KeepRecordTracker *self = g_new0 (KeepRecordTracker, 1);

  self->room = keep_snapshot_ref (room);
  self->last_serial = room->last_serial;
  return self;
}

static void
free_twins (gpointer hash, gpointer twins, gpointer unused)
{
  g_slist_free_full (twins, (GDestroyNotify) keep_record_unref);
}

void
keep_record_tracker_free (KeepRecordTracker *self)
{
  for (KeepKind kind = 0; kind < KEEP_MAX_KINDS; kind++)
    if (self->records[kind] != NULL)
      {
        g_hash_table_foreach (self->records[kind], free_twins, NULL);
        g_hash_table_unref (self->records[kind]);
      }
  keep_record_unref (self->replaced);
  keep_snapshot_unref (self->room);
  g_free (self);
}

static gpointer
get_hash (const KeepJournalRecord *record)
{
  return GUINT_TO_POINTER (record->id.text != NULL ? (guint) keep_json_digest (record->id, NULL)
                                                   : record->digest);
}

/* Takes @record. */
static void
add (GHashTable *records, gpointer hash, KeepRecord *record)
{
  g_hash_table_insert (records, hash,
                       g_slist_prepend (g_hash_table_lookup (records, hash), record));
}

static GHashTable *
get_records (KeepRecordTracker *self, KeepKind kind, GError **error)
{
  g_autoptr (GPtrArray) list = NULL;

  if (self->records[kind] != NULL)
    return self->records[kind];
  list = keep_snapshot_share_records (self->room, kind, error);
  if (list == NULL)
    return NULL;
  self->records[kind] = g_hash_table_new (NULL, NULL);
  for (guint i = 0; i < list->len; i++)
    {
      KeepJournalRecord known = keep_journal_identify (list->pdata[i], self->room->profile);

      add (self->records[kind], get_hash (&known), keep_record_ref (list->pdata[i]));
    }
  return self->records[kind];
}

static gboolean
lies_at (KeepRecordTracker *self, const KeepRecord *record, KeepRect cells)
{
  KeepRect bounds = keep_record_get_bounds (record, self->room->profile);

  return bounds.x == cells.x && bounds.y == cells.y;
}

static gboolean
has_id (KeepRecordTracker *self, const KeepRecord *record, KeepJson id)
{
  return id.text == NULL ||
         keep_json_means_same (KEEP_JSON_NONE, id,
                               keep_journal_identify (record, self->room->profile).id);
}

/* The record that has the entry's values on the other side than @side. @text gets it as it is on
 * @side. Of several, which are twins or share an id, one at the entry's place is taken. */
static KeepRecord *
choose (KeepRecordTracker *self,
        const GSList *twins,
        const KeepJournalDetails *details,
        KeepSide side,
        char **text)
{
  const KeepJournalRecord *known = &details->sides[!side];
  KeepRecord *chosen = NULL;

  for (; twins != NULL; twins = twins->next)
    {
      gboolean fits;
      g_autofree char *patched =
          keep_patch_apply (details->steps, keep_record_get_json (twins->data), side, &fits);
      gboolean is_best = twins->next == NULL && chosen == NULL;

      if (!fits || !has_id (self, twins->data, known->id))
        continue;
      is_best = is_best || lies_at (self, twins->data, known->cells);
      if (is_best || chosen == NULL)
        {
          chosen = twins->data;
          g_free (*text);
          *text = g_steal_pointer (&patched);
        }
      if (is_best)
        break;
    }
  return chosen;
}

/**
 * keep_record_tracker_step:
 * @side: %KEEP_BEFORE to take the entry back, and %KEEP_AFTER to make it again
 * @change: gets the record's handle and its two sides, which last until the next step. One that
 *   comes into the room gets a handle that the room has not used.
 *
 * Returns: %FALSE, and changes nothing, with %KEEP_ERROR_NOT_FOUND if no record is as the entry
 *   says. That happens past a gap, or where later causes and moves have been purged.
 */
gboolean
keep_record_tracker_step (KeepRecordTracker *self,
                          const KeepJournalDetails *details,
                          KeepSide side,
                          KeepRecordChange *change,
                          GError **error)
{
  const KeepJournalRecord *known = &details->sides[!side];
  gpointer hash = get_hash (known);
  g_autofree char *text = NULL;
  KeepRecord *found = NULL;
  GHashTable *records;
  gboolean fits = FALSE;
  KeepKind kind;
  KeepJson json;

  if (!keep_profile_find_kind (self->room->profile, details->kind, &kind))
    return keep_fail (error, KEEP_ERROR_NOT_FOUND,
                      _ ("The layout of this save has no such kind of record"));
  records = get_records (self, kind, error);
  if (records == NULL)
    return FALSE;
  if (known->exists)
    found = choose (self, g_hash_table_lookup (records, hash), details, side, &text);
  else
    text = keep_patch_apply (details->steps, KEEP_JSON_NONE, side, &fits);
  if ((found == NULL && (!fits || text == NULL)) ||
      (text != NULL && !keep_json_parse (text, -1, &json, NULL)))
    return keep_fail (error, KEEP_ERROR_NOT_FOUND, _ ("The room has no such record"));

  *change = (KeepRecordChange){ found != NULL ? keep_record_get_handle (found)
                                              : keep_handle_new (kind, ++self->last_serial) };
  keep_record_unref (self->replaced);
  change->side[!side] = self->replaced = found;
  if (found != NULL && g_slist_next (g_hash_table_lookup (records, hash)) == NULL)
    {
      g_slist_free (g_hash_table_lookup (records, hash));
      g_hash_table_remove (records, hash);
    }
  else if (found != NULL)
    g_hash_table_insert (records, hash,
                         g_slist_remove (g_hash_table_lookup (records, hash), found));
  if (text == NULL)
    return TRUE;
  change->side[side] = keep_record_new_take (change->handle, g_steal_pointer (&text));
  add (records, get_hash (&details->sides[side]), change->side[side]);
  return TRUE;
}
