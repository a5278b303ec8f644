#include "config.h"

#include "base/keep-error-private.h"
#include "diff/keep-goods-private.h"
#include "journal/keep-log.h"
#include "layout/keep-address-private.h"
#include "model/keep-snapshot-private.h"
#include "storage/journal/keep-journal-entry-private.h"
#include "json/keep-json-private.h"

typedef struct
{
  const KeepLogQuery *query;
  KeepLogFunc func;
  gpointer user_data;
  KeepJournalDetails details;
  gboolean goes_on;

  /* The query's record, as it was before the entries so far. */
  const char *kind;
  gboolean exists;
  char *id;
  guint32 digest;

  /* The entries that share a time wait for the sum of their gains. */
  GArray *waiting; /* of KeepJournalEntry */
  GStringChunk *texts;
  gint64 at;
  double sum;
} Search;

static void
clear_search (Search *self)
{
  keep_journal_details_clear (&self->details);
  g_array_unref (self->waiting);
  g_string_chunk_free (self->texts);
  g_free (self->id);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Search, clear_search)

static void
follow (Search *self, const KeepJournalRecord *record)
{
  g_free (self->id);
  self->id = g_strndup (record->id.text, record->id.length);
  self->digest = record->digest;
  self->exists = record->exists;
}

/* A record without an id is followed from content to content, back to when it came. */
static gboolean
follows_record (Search *self)
{
  const KeepJournalRecord *before = &self->details.sides[KEEP_BEFORE];
  const KeepJournalRecord *after = &self->details.sides[KEEP_AFTER];
  const KeepJournalRecord *last = after->exists ? after : before;

  if (!g_str_equal (self->details.kind, self->kind) ||
      !(self->id != NULL
            ? keep_json_means_same (KEEP_JSON_NONE, last->id, keep_json_wrap (self->id))
            : self->exists && after->exists && after->id.text == NULL &&
                  after->digest == self->digest))
    return FALSE;
  if (before->exists || self->id == NULL)
    follow (self, before);
  return TRUE;
}

static gboolean
has_id (const KeepJournalDetails *details, const char *id)
{
  for (KeepSide side = KEEP_BEFORE; side <= KEEP_AFTER; side++)
    if (keep_json_is_string (details->sides[side].id, id) ||
        keep_json_same_text (details->sides[side].id, keep_json_wrap (id)))
      return TRUE;
  return FALSE;
}

static double
get_gain (const KeepJournalDetails *details, const char *item)
{
  for (guint i = 0; i < details->gains->len; i++)
    if (g_str_equal (g_array_index (details->gains, KeepJournalGain, i).item, item))
      return g_array_index (details->gains, KeepJournalGain, i).count;
  return 0;
}

/* For what the reader was not asked to filter by. */
static gboolean
passes (const KeepJournalFilter *filter, const KeepJournalEntry *entry)
{
  return (entry->type & filter->types) != 0 && entry->at <= filter->until &&
         entry->seq <= filter->last_seq &&
         (filter->by == NULL || g_str_equal (entry->by, filter->by)) &&
         (keep_rect_is_empty (filter->cells) || keep_journal_entry_meets (entry, filter->cells));
}

static void
report (Search *self, KeepLogMatch match)
{
  self->goes_on = self->goes_on && self->func (&match, self->user_data);
}

static void
report_waiting (Search *self)
{
  g_auto (KeepJournalDetails) details = { 0 };

  for (guint i = 0; i < self->waiting->len; i++)
    {
      KeepLogMatch match = { &g_array_index (self->waiting, KeepJournalEntry, i), &details };

      keep_journal_details_read (&details, match.entry);
      if (self->sum > KEEP_GOODS_TOLERANCE && get_gain (&details, self->query->item) > 0)
        {
          match.rise = self->sum;
          self->sum = 0;
        }
      report (self, match);
    }
  if (self->waiting->len > 0)
    g_string_chunk_clear (self->texts);
  g_array_set_size (self->waiting, 0);
  self->sum = 0;
}

static void
add_waiting (Search *self, KeepJournalEntry entry)
{
  entry.by = g_string_chunk_insert (self->texts, entry.by);
  entry.details.data = (const guint8 *) g_string_chunk_insert_len (
      self->texts, (const char *) entry.details.data, entry.details.length);
  g_array_append_val (self->waiting, entry);
}

static void
visit_details (Search *self, const KeepJournalEntry *entry)
{
  const KeepLogQuery *query = self->query;
  double gain = query->item != NULL ? get_gain (&self->details, query->item) : 0;

  self->sum += gain;
  if ((query->record != NULL && !follows_record (self)) ||
      (query->id != NULL && !has_id (&self->details, query->id)) || !passes (&query->filter, entry))
    return;
  if (query->item == NULL)
    report (self, (KeepLogMatch){ entry, &self->details });
  else if (gain != 0)
    add_waiting (self, *entry);
}

static gboolean
visit (const KeepJournalEntry *entry, gpointer user_data)
{
  Search *self = user_data;

  if (self->query->item != NULL && (entry->at != self->at || entry->type == KEEP_JOURNAL_GAP))
    report_waiting (self);
  self->at = entry->at;
  if (entry->type == KEEP_JOURNAL_CELLS || entry->type == KEEP_JOURNAL_GAP)
    report (self, (KeepLogMatch){ entry });
  else if (keep_journal_details_read (&self->details, entry))
    visit_details (self, entry);
  else if ((self->query->filter.types & KEEP_JOURNAL_GAP) != 0)
    report (self, (KeepLogMatch){ &(KeepJournalEntry){ entry->seq, entry->at, "", KEEP_JOURNAL_GAP,
                                                       .gap = { entry->at, TRUE } } });
  return self->goes_on;
}

/* A total needs the gains of every holder, and a record without an id each of its changes. */
static KeepJournalFilter
widen (const Search *self)
{
  const KeepLogQuery *query = self->query;
  KeepJournalFilter filter = query->filter;
  gboolean follows_content = query->record != NULL && self->id == NULL;

  filter.is_oldest_first = FALSE;
  if (query->id != NULL || query->record != NULL)
    filter.types &= KEEP_JOURNAL_RECORDS | KEEP_JOURNAL_GAP;
  if (query->item != NULL)
    filter.types &= KEEP_JOURNAL_RECORD | KEEP_JOURNAL_GAP;
  if (query->item != NULL || follows_content)
    {
      filter.by = NULL;
      filter.cells = (KeepRect){ 0 };
    }
  if (follows_content)
    {
      filter.types |= KEEP_JOURNAL_RECORDS;
      filter.until = G_MAXINT64;
      filter.last_seq = G_MAXUINT64;
    }
  return filter;
}

/* Calls @func for each entry that @query asks for, the newest first. */
gboolean
keep_journal_query (KeepJournal *self,
                    const KeepLogQuery *query,
                    KeepLogFunc func,
                    gpointer user_data,
                    KeepProgress *progress,
                    GError **error)
{
  g_auto (Search) search = { query,
                             func,
                             user_data,
                             .goes_on = TRUE,
                             .waiting = g_array_new (FALSE, FALSE, sizeof (KeepJournalEntry)),
                             .texts = g_string_chunk_new (1024) };
  KeepJournalFilter filter;

  if (query->record != NULL)
    {
      KeepJournalRecord known = keep_journal_identify (query->record, query->profile);

      search.kind =
          keep_profile_get_kind_name (query->profile, keep_record_get_kind (query->record));
      follow (&search, &known);
    }
  filter = widen (&search);
  if (!keep_journal_read (self, &filter, visit, &search, progress, error))
    return FALSE;
  report_waiting (&search);
  return TRUE;
}

/* The record that @pointer names, in any layout. */
KeepRecord *
keep_snapshot_dup_record_at (KeepSnapshot *self, const char *pointer, GError **error)
{
  KeepAddress address;

  if (self->game_text == NULL && keep_snapshot_resolve (self, pointer, &address, NULL) &&
      address.type == KEEP_ADDRESS_RECORD && *address.rest == '\0')
    return keep_snapshot_dup_record (self, address.handle, error);
  for (KeepKind kind = 0; self->game_text != NULL && kind < self->n_kinds; kind++)
    {
      g_autoptr (GPtrArray) records = keep_snapshot_share_records (self, kind, error);

      if (records == NULL)
        return NULL;
      for (guint i = 0; i < records->len; i++)
        {
          g_autofree char *own = keep_snapshot_dup_record_pointer (self, kind, i);

          if (g_strcmp0 (own, pointer) == 0)
            return keep_record_ref (records->pdata[i]);
        }
    }
  keep_set_error (error, KEEP_ERROR_NOT_FOUND, _ ("The room has no such record"));
  return NULL;
}
