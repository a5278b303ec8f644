#include "config.h"

#include "journal/keep-activity.h"

/* A time outside the period counts for the bar at that end. */
guint
keep_activity_find_bar (const KeepActivity *self, gint64 at)
{
  KeepPeriod period = self->period;

  return (CLAMP (at, period.since, period.until) - period.since) * KEEP_N_ACTIVITY_BARS /
         (period.until - period.since + 1);
}

static gboolean
count_entry (const KeepJournalEntry *entry, gpointer user_data)
{
  KeepActivity *self = user_data;
  KeepActivityBar *bar = &self->bars[keep_activity_find_bar (self, entry->at)];

  if (entry->type == KEEP_JOURNAL_GAP)
    {
      KeepPeriod gap = { entry->gap.since, entry->at };

      g_array_append_val (self->gaps, gap);
      return TRUE;
    }
  bar->n_changes += keep_journal_entry_count (entry);
  bar->latest = MAX (bar->latest, entry->at);
  return TRUE;
}

/* Counts the changes of @period in bars of equal length. */
KeepActivity *
keep_activity_new (KeepJournal *journal, KeepPeriod period, KeepProgress *progress, GError **error)
{
  g_autoptr (KeepActivity) self = g_new0 (KeepActivity, 1);
  KeepJournalFilter filter = keep_journal_filter_all (KEEP_JOURNAL_CHANGES | KEEP_JOURNAL_GAP);

  self->period = period;
  self->gaps = g_array_new (FALSE, FALSE, sizeof (KeepPeriod));
  filter.since = period.since;
  filter.until = period.until;
  return keep_journal_read (journal, &filter, count_entry, self, progress, error)
             ? g_steal_pointer (&self)
             : NULL;
}

void
keep_activity_free (KeepActivity *self)
{
  g_array_unref (self->gaps);
  g_free (self);
}

static gboolean
note_time (const KeepJournalEntry *entry, gpointer at)
{
  *(gint64 *) at = entry->at;
  return FALSE;
}

/* Moves @at to the nearest moment at which the room is another: that of the next change, or the one
 * just before the last. It stays if there is none. */
gboolean
keep_journal_find_step (
    KeepJournal *self, gboolean is_forward, gint64 *at, KeepProgress *progress, GError **error)
{
  KeepJournalFilter filter = keep_journal_filter_all (KEEP_JOURNAL_CHANGES);
  gint64 found = G_MININT64;

  filter.is_oldest_first = is_forward;
  if (is_forward)
    filter.since = MIN (*at, G_MAXINT64 - 1) + 1;
  else
    filter.until = *at;
  if (!keep_journal_read (self, &filter, note_time, &found, progress, error))
    return FALSE;
  if (found != G_MININT64)
    *at = is_forward ? found : found - 1;
  return TRUE;
}

typedef struct
{
  GHashTable *seen;
  GStrvBuilder *names;
} Authors;

static gboolean
note_author (const KeepJournalEntry *entry, gpointer user_data)
{
  Authors *authors = user_data;

  if (!g_hash_table_contains (authors->seen, entry->by))
    {
      g_hash_table_add (authors->seen, g_strdup (entry->by));
      g_strv_builder_add (authors->names, entry->by);
    }
  return TRUE;
}

/* All who did more than move about, the one with the latest change first. */
GStrv
keep_journal_list_authors (KeepJournal *self, KeepProgress *progress, GError **error)
{
  KeepJournalFilter filter = keep_journal_filter_all (KEEP_JOURNAL_CHANGES & ~KEEP_JOURNAL_MOVE);
  g_autoptr (GHashTable) seen = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GStrvBuilder) names = g_strv_builder_new ();

  return keep_journal_read (self, &filter, note_author, &(Authors){ seen, names }, progress, error)
             ? g_strv_builder_end (names)
             : NULL;
}
