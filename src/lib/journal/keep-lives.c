#include "config.h"

#include "base/keep-error-private.h"
#include "journal/keep-entry-text-private.h"
#include "journal/keep-lives-private.h"
#include "model/keep-part.h"
#include "storage/journal/keep-journal-entry-private.h"
#include "json/keep-json-private.h"

static void
free_change (gpointer data)
{
  KeepLifeChange *self = data;

  keep_record_unref (self->sides[KEEP_BEFORE]);
  keep_record_unref (self->sides[KEEP_AFTER]);
  g_free (self);
}

static void
free_life (gpointer life)
{
  g_ptr_array_unref (((KeepLife *) life)->changes);
  g_free (life);
}

/* @room is the journal's, and must outlive the result. */
KeepLives
keep_lives (KeepSnapshot *room)
{
  return (KeepLives){ room->profile,
                      g_ptr_array_new_with_free_func (free_change),
                      g_ptr_array_new_with_free_func (free_life),
                      keep_record_tracker_new (room),
                      g_hash_table_new (g_int64_hash, g_int64_equal),
                      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL) };
}

void
keep_lives_clear (KeepLives *self)
{
  g_hash_table_unref (self->untraced);
  g_hash_table_unref (self->oldest);
  keep_record_tracker_free (self->tracker);
  g_ptr_array_unref (self->lives);
  g_ptr_array_unref (self->changes);
}

static char *
dup_key (const char *kind, const KeepJournalRecord *record)
{
  return record->id.text != NULL ? g_strdup_printf ("%s id %" G_GINT64_MODIFIER "x", kind,
                                                    keep_json_digest (record->id, NULL))
                                 : g_strdup_printf ("%s content %x", kind, record->digest);
}

static char *
dup_record_key (const KeepRecord *record, KeepProfile *profile)
{
  KeepJournalRecord known = keep_journal_identify (record, profile);

  return dup_key (keep_profile_get_kind_name (profile, keep_record_get_kind (record)), &known);
}

/* The same for records of one kind with one id. NULL for one without, and for NULL. */
char *
keep_dup_id_key (const KeepRecord *record, KeepProfile *profile)
{
  return keep_journal_identify (record, profile).id.text != NULL ? dup_record_key (record, profile)
                                                                 : NULL;
}

/* Older entries might fit all the same, and would then pass over the one that did not. */
static gboolean
trace (KeepLives *self, const KeepJournalDetails *details, KeepRecordChange *change, GError **error)
{
  const KeepJournalRecord *last = keep_journal_details_get_last (details);
  g_autofree char *key =
      g_hash_table_size (self->untraced) > 0 ? dup_key (details->kind, last) : NULL;

  if (key != NULL && g_hash_table_contains (self->untraced, key))
    return keep_fail (error, KEEP_ERROR_NOT_FOUND, _ ("The room has no such record"));
  if (keep_record_tracker_step (self->tracker, details, KEEP_BEFORE, change, error))
    return TRUE;
  if (last->id.text != NULL)
    g_hash_table_add (self->untraced, dup_key (details->kind, last));
  return FALSE;
}

/* Takes anyone's entries, the newest first. Fails with KEEP_ERROR_NOT_FOUND for one whose record
 * cannot be traced, after which it takes further ones. */
gboolean
keep_lives_add (KeepLives *self,
                const KeepJournalEntry *entry,
                const KeepJournalDetails *details,
                KeepMaker maker,
                GError **error)
{
  KeepRecordChange traced;
  KeepLifeChange *change;

  if (!trace (self, details, &traced, error))
    return FALSE;
  change = g_hash_table_lookup (self->oldest, &traced.handle);
  /* A long walk is kept as one change, which bounds the memory. */
  if (change == NULL || !change->is_move || entry->type != KEEP_JOURNAL_MOVE ||
      change->maker.by != maker.by || change->maker.is_chosen != maker.is_chosen ||
      traced.side[KEEP_BEFORE] == NULL ||
      keep_json_same_text (keep_record_get_json (traced.side[KEEP_BEFORE]),
                           keep_life_change_get_json (change, KEEP_AFTER)))
    {
      change = g_new (KeepLifeChange, 1);
      *change = (KeepLifeChange){ maker, .handle = traced.handle,
                                  .is_move = entry->type == KEEP_JOURNAL_MOVE,
                                  .has_gains = details->gains->len > 0 };
      if (traced.side[KEEP_AFTER] != NULL)
        change->sides[KEEP_AFTER] = keep_record_ref (traced.side[KEEP_AFTER]);
      g_ptr_array_add (self->changes, change);
      g_hash_table_replace (self->oldest, &change->handle, change);
    }
  g_clear_pointer (&change->sides[KEEP_BEFORE], keep_record_unref);
  if (traced.side[KEEP_BEFORE] != NULL)
    change->sides[KEEP_BEFORE] = keep_record_ref (traced.side[KEEP_BEFORE]);
  return TRUE;
}

/* A rollback may bring a record without an id back with other fields, but to one of its places. */
static char *
dup_place_key (const KeepRecord *record, KeepProfile *profile)
{
  KeepPart part = keep_record_get_part (record, profile);
  KeepRect cells = keep_record_get_bounds (record, profile);
  g_autofree char *type = keep_part_dup_type (&part);

  return g_strdup_printf ("%u place %" G_GINT64_FORMAT " %" G_GINT64_FORMAT " %s", part.kind,
                          cells.x, cells.y, type != NULL ? type : "");
}

/* @ended has an array of lives under each key. This takes @key. */
static void
file_under (GHashTable *ended, char *key, KeepLife *life)
{
  GPtrArray *lives = g_hash_table_lookup (ended, key);

  if (lives == NULL)
    g_hash_table_insert (ended, g_strdup (key), lives = g_ptr_array_new ());
  g_ptr_array_add (lives, life);
  g_free (key);
}

static void
end_life (GHashTable *ended, KeepLife *life, KeepProfile *profile)
{
  const KeepRecord *last = keep_life_get_last (life)->sides[KEEP_BEFORE];

  file_under (ended, dup_record_key (last, profile), life);
  if (keep_journal_identify (last, profile).id.text != NULL)
    return;
  for (guint i = 0; i < life->changes->len; i++)
    {
      const KeepRecord *record = ((KeepLifeChange *) life->changes->pdata[i])->sides[KEEP_BEFORE];

      if (record != NULL)
        file_under (ended, dup_place_key (record, profile), life);
    }
}

/* Takes @key. */
static KeepLife *
take_ended (GHashTable *ended, char *key)
{
  GPtrArray *lives = g_hash_table_lookup (ended, key);

  g_free (key);
  while (lives != NULL && lives->len > 0)
    {
      KeepLife *life = g_ptr_array_steal_index (lives, lives->len - 1);

      if (keep_life_get_last (life)->sides[KEEP_AFTER] == NULL)
        return life;
    }
  return NULL;
}

/* A record that comes goes on with the life of the same one that went. */
static KeepLife *
find_life (KeepLives *self, GHashTable *ended, const KeepLifeChange *first)
{
  const KeepRecord *added = first->sides[KEEP_BEFORE] == NULL ? first->sides[KEEP_AFTER] : NULL;
  KeepLife *life = added != NULL ? take_ended (ended, dup_record_key (added, self->profile)) : NULL;

  if (life == NULL && added != NULL && first->maker.is_rollback &&
      keep_journal_identify (added, self->profile).id.text == NULL)
    life = take_ended (ended, dup_place_key (added, self->profile));
  if (life != NULL)
    return life;
  life = g_new (KeepLife, 1);
  *life = (KeepLife){ keep_handle_get_kind (first->handle), g_ptr_array_new () };
  g_ptr_array_add (self->lives, life);
  return life;
}

/* Sorts the changes into lives, once all are added. */
void
keep_lives_finish (KeepLives *self)
{
  g_autoptr (GHashTable) by_handle = g_hash_table_new (g_int64_hash, g_int64_equal);
  g_autoptr (GHashTable) ended =
      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) g_ptr_array_unref);
  gpointer *changes = self->changes->pdata;

  for (guint i = 0, j = self->changes->len; i + 1 < j--; i++)
    {
      gpointer newer = changes[i];

      changes[i] = changes[j];
      changes[j] = newer;
    }
  for (guint i = 0; i < self->changes->len; i++)
    {
      KeepLifeChange *change = changes[i];

      change->life = g_hash_table_lookup (by_handle, &change->handle);
      if (change->life == NULL)
        g_hash_table_insert (by_handle, &change->handle,
                             change->life = find_life (self, ended, change));
      g_ptr_array_add (change->life->changes, change);
      change->life->is_chosen |= change->maker.is_chosen;
      if (change->sides[KEEP_AFTER] == NULL && change->sides[KEEP_BEFORE] != NULL)
        end_life (ended, change->life, self->profile);
    }
}
