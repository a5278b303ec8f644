#include "config.h"

#include "base/keep-error-private.h"
#include "diff/keep-diff-private.h"
#include "edit/keep-transaction-private.h"
#include "journal/keep-journal-time.h"
#include "journal/keep-record-order-private.h"
#include "journal/keep-record-tracker-private.h"
#include "journal/keep-rewind.h"
#include "layout/keep-emptied-chunks-private.h"
#include "layout/keep-remainder-private.h"
#include "layout/keep-room-reader-private.h"
#include "storage/journal/keep-game-saves-private.h"
#include "json/keep-json-private.h"

/* The cells of a long way are laid over the room in several batches, which bounds their memory. */
#define MOST_BATCHED_CELLS (1 << 22)

struct _KeepRewind
{
  KeepJournal *journal;
  KeepRoom *room;
  KeepRecordTracker *tracker; /* NULL after a seek that failed */
  KeepRecordOrder *order;     /* NULL unless the records' order is kept */
  guint64 seq;                /* of the last change that the room has */
  gint64 at;
};

/* The room starts as the journal's, which is open. */
KeepRewind *
keep_rewind_new (KeepJournal *journal)
{
  KeepRewind self = { keep_journal_ref (journal),
                      keep_room_new_for_snapshot (keep_journal_get_room (journal)),
                      .seq = keep_journal_get_extent (journal)->last_seq, .at = G_MAXINT64 };

  return g_memdup2 (&self, sizeof self);
}

void
keep_rewind_free (KeepRewind *self)
{
  g_clear_pointer (&self->order, keep_record_order_free);
  g_clear_pointer (&self->tracker, keep_record_tracker_free);
  g_object_unref (self->room);
  keep_journal_unref (self->journal);
  g_free (self);
}

KeepRoom *
keep_rewind_get_room (KeepRewind *self)
{
  return self->room;
}

typedef struct
{
  KeepRewind *rewind;
  KeepTransaction *transaction;
  KeepSide side; /* that each entry is brought to */
  gint64 at;
  guint64 seq;
  KeepEditBatch *batch;
  guint n_batched;
  gboolean has_new_or_gone_cells;
  KeepJournalDetails details;
  GPtrArray *header_entries; /* the details of each, as GBytes */
  GError *error;
} Seek;

static void
clear_seek (Seek *self)
{
  g_clear_error (&self->error);
  g_ptr_array_unref (self->header_entries);
  keep_journal_details_clear (&self->details);
  keep_edit_batch_free (self->batch);
  g_clear_pointer (&self->transaction, keep_transaction_free);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Seek, clear_seek)

static gboolean
fail_incomplete (GError **error, gint64 at)
{
  g_autofree char *time = keep_journal_time_format (at);

  return keep_fail (error, KEEP_ERROR_NOT_FOUND,
                    _ ("The room as it was then is not known: its journal has every change only "
                       "since %s"),
                    time);
}

static gboolean
step_cells (Seek *self, const KeepJournalEntry *entry)
{
  for (gint32 i = 0; i < (gint32) entry->width; i++)
    keep_edit_batch_add (self->batch, entry->layer, entry->x + i, entry->y,
                         entry->tiles[self->side]);
  self->has_new_or_gone_cells |=
      entry->tiles[KEEP_BEFORE] == KEEP_TILE_NONE || entry->tiles[KEEP_AFTER] == KEEP_TILE_NONE;
  self->n_batched += entry->width;
  if (self->n_batched < MOST_BATCHED_CELLS)
    return TRUE;
  self->n_batched = 0;
  return keep_transaction_replay_batch (self->transaction, self->batch, &self->error);
}

static gboolean
step_record (Seek *self, const KeepJournalEntry *entry)
{
  KeepRewind *rewind = self->rewind;
  KeepRecordChange change;

  if (!keep_record_tracker_step (rewind->tracker, &self->details, self->side, &change,
                                 &self->error))
    {
      if (!g_error_matches (self->error, KEEP_ERROR, KEEP_ERROR_NOT_FOUND))
        return FALSE;
      g_clear_error (&self->error);
      return fail_incomplete (&self->error, entry->at);
    }
  keep_transaction_put_record (self->transaction, change.handle, change.side[!self->side],
                               change.side[self->side]);
  return rewind->order == NULL ||
         keep_record_order_take_back (rewind->order, &change, entry->details.index, &self->error);
}

/* Stops at the first entry on the far side of the time, so a clock that jumped skips none. */
static gboolean
step (const KeepJournalEntry *entry, gpointer user_data)
{
  Seek *self = user_data;

  if (self->side == KEEP_BEFORE ? entry->at <= self->at : entry->at > self->at)
    return FALSE;
  if (entry->type == KEEP_JOURNAL_GAP && self->side == KEEP_AFTER && entry->at <= self->rewind->at)
    return TRUE;
  self->seq = entry->seq + (self->side == KEEP_AFTER ? keep_journal_entry_count (entry) : 0) - 1;
  if (entry->type == KEEP_JOURNAL_CELLS)
    return step_cells (self, entry);
  if (entry->type == KEEP_JOURNAL_GAP || !keep_journal_details_read (&self->details, entry))
    return fail_incomplete (&self->error, entry->at);
  if ((entry->type & KEEP_JOURNAL_RECORDS) != 0)
    return step_record (self, entry);
  g_ptr_array_add (self->header_entries, g_bytes_new (entry->details.data, entry->details.length));
  return TRUE;
}

/* Takes @text. A save may respell the header, so a step that does not fit is no fault. */
static char *
patch_header (Seek *self, char *text)
{
  for (guint i = 0; text != NULL && i < self->header_entries->len; i++)
    {
      GBytes *bytes = self->header_entries->pdata[i];
      KeepJournalEntry entry = { .details = { g_bytes_get_data (bytes, NULL),
                                              g_bytes_get_size (bytes) } };
      g_autofree char *old = text;
      gboolean fits;

      keep_journal_details_read (&self->details, &entry);
      text = keep_patch_apply (self->details.steps, keep_json_wrap (old), self->side, &fits);
    }
  return text;
}

/* The remainder of @snapshot, with the header's entries taken. */
static char *
dup_stepped_remainder (Seek *self, KeepSnapshot *snapshot, GError **error)
{
  g_autofree char *text = keep_snapshot_dup_remainder (snapshot, error);

  if (text == NULL)
    return NULL;
  text = patch_header (self, text);
  if (text != NULL && keep_json_parse (text, -1, &(KeepJson){ 0 }, NULL))
    return g_steal_pointer (&text);
  fail_incomplete (error, self->rewind->at);
  return NULL;
}

static gboolean
drop_emptied_chunks (Seek *self, KeepJson remainder, GError **error)
{
  KeepSnapshot *room = self->rewind->room->snapshot;
  g_autoptr (KeepSharedText) text =
      keep_dup_without_emptied_chunks (room, keep_json_member (remainder, KEEP_WITHIN));
  g_autoptr (KeepGameText) game =
      text != NULL ? keep_game_text_new (text, room->game_text->layout, error) : NULL;

  if (game != NULL)
    keep_transaction_put_read_header (self->transaction, text, game);
  return text == NULL || game != NULL;
}

/* A cell that comes back is written like its neighbours, and the remainder then gives it its own
 * extras. The pieces of a run keep the copies that they have got. */
static gboolean
step_games_header (Seek *self, KeepSnapshot *first, GError **error)
{
  g_autofree char *remainder = NULL;
  g_autoptr (KeepSharedText) text = NULL;
  gboolean has_runs = keep_snapshot_has_runs (first);
  gboolean is_due = self->header_entries->len > 0 ||
                    (self->has_new_or_gone_cells && first->game_text->has_cell_extras);

  if (is_due && (remainder = dup_stepped_remainder (self, first, error)) == NULL)
    return FALSE;
  if (self->has_new_or_gone_cells && !drop_emptied_chunks (self, keep_json_wrap (remainder), error))
    return FALSE;
  if (!is_due)
    return TRUE;
  if (has_runs)
    {
      g_free (remainder);
      remainder = dup_stepped_remainder (self, self->rewind->room->snapshot, error);
    }
  text = remainder != NULL ? keep_apply_past_game_remainder (self->rewind->room->snapshot,
                                                             keep_json_wrap (remainder), error)
                           : NULL;
  return text != NULL && keep_transaction_put_game_text (self->transaction, text, error);
}

/* A save is written by splicing, which neither resizes a grid nor makes up a cell's key. */
static gboolean
explain_misfit (GError *taken_fault, GError **error)
{
  g_autoptr (GError) fault = taken_fault;

  if (fault->domain == KEEP_ERROR && fault->code == KEEP_ERROR_INVALID)
    return keep_fail (error, KEEP_ERROR_INVALID,
                      _ ("The room as it was then does not fit the form that its file has now, as "
                         "when the game has resized its grid. A backup may have it"));
  g_propagate_error (error, g_steal_pointer (&fault));
  return FALSE;
}

/* The header is made from the @first one, since laying cells may have added to it. */
static gboolean
step_header (Seek *self, KeepSnapshot *first, GError **error)
{
  g_autoptr (KeepSharedText) header = NULL;
  g_autofree char *text = NULL;
  GError *fault = NULL;

  if (first->game_text != NULL)
    return step_games_header (self, first, &fault) || explain_misfit (fault, error);
  text = dup_stepped_remainder (self, first, error);
  if (text == NULL)
    return FALSE;
  header = keep_shared_text_new (text);
  if (!keep_json_same_text (keep_json_wrap (text), self->rewind->room->snapshot->header))
    keep_transaction_put_header_text (self->transaction, header);
  return TRUE;
}

static gboolean
run_seek (Seek *self, KeepProgress *progress, GError **error)
{
  g_autoptr (KeepSnapshot) first = keep_snapshot_ref (self->rewind->room->snapshot);
  KeepJournalFilter filter = keep_journal_filter_all (KEEP_JOURNAL_EVERYTHING);

  filter.is_oldest_first = self->side == KEEP_AFTER;
  if (filter.is_oldest_first)
    filter.first_seq = self->seq + 1;
  else
    filter.last_seq = self->seq;
  if (!keep_journal_read (self->rewind->journal, &filter, step, self, progress, error))
    return FALSE;
  if (self->error != NULL)
    {
      g_propagate_error (error, g_steal_pointer (&self->error));
      return FALSE;
    }
  return keep_transaction_replay_batch (self->transaction, self->batch, error) &&
         (self->rewind->order == NULL ||
          keep_record_order_apply (self->rewind->order, self->transaction, error)) &&
         step_header (self, first, error);
}

/**
 * keep_rewind_seek:
 *
 * Makes the room what it was at a time. A record that comes back gets a new handle, and so goes to
 * the end of its list. After a failure the room is as it was.
 *
 * Returns: (transfer full): what that changed. It fails with %KEEP_ERROR_NOT_FOUND for a time from
 *   before the journal has every change.
 */
KeepChangeSet *
keep_rewind_seek (KeepRewind *self, gint64 at, KeepProgress *progress, GError **error)
{
  gint64 whole_since = keep_journal_get_extent (self->journal)->whole_since;
  g_auto (Seek) seek = { self,
                         .side = at > self->at ? KEEP_AFTER : KEEP_BEFORE,
                         .at = at,
                         .seq = self->seq,
                         .batch = keep_edit_batch_new (),
                         .header_entries =
                             g_ptr_array_new_with_free_func ((GDestroyNotify) g_bytes_unref) };

  if (at < whole_since)
    {
      fail_incomplete (error, whole_since);
      return NULL;
    }
  if (self->tracker == NULL)
    self->tracker = keep_record_tracker_new (self->room->snapshot);
  seek.transaction = keep_transaction_new (self->room, "", error);
  if (seek.transaction == NULL || !run_seek (&seek, progress, error))
    {
      g_clear_pointer (&self->tracker, keep_record_tracker_free);
      return NULL;
    }
  self->seq = seek.seq;
  self->at = at;
  keep_transaction_announce (seek.transaction);
  return keep_transaction_commit (seek.transaction);
}

/* The room as it was at a time, with its records in the order that they had. */
KeepRoom *
keep_journal_load_at (KeepJournal *journal, gint64 at, KeepProgress *progress, GError **error)
{
  g_autoptr (KeepRewind) rewind = keep_rewind_new (journal);
  g_autoptr (KeepChangeSet) changes = NULL;

  rewind->order = keep_record_order_new (keep_journal_get_room (journal));
  changes = keep_rewind_seek (rewind, at, progress, error);
  if (changes == NULL)
    return NULL;
  /* The journal keeps a database readable while others save it. */
  g_object_set_data_full (G_OBJECT (rewind->room), "journal", keep_journal_ref (journal),
                          (GDestroyNotify) keep_journal_unref);
  return g_object_ref (rewind->room);
}
