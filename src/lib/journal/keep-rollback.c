/* The journal is read up to three times, each time the newest first: for the chosen changes, for
 * all that has happened since, and for the chosen ones that lie before a barrier. A barrier is a
 * gap or a migration, across which nothing is taken back. */

#include "config.h"

#include "base/keep-error-private.h"
#include "diff/keep-transfer-private.h"
#include "edit/keep-transaction-private.h"
#include "journal/keep-cell-rollback-private.h"
#include "journal/keep-entry-text.h"
#include "journal/keep-header-rollback-private.h"
#include "journal/keep-journal-private.h"
#include "journal/keep-ledger-private.h"
#include "journal/keep-leftover-private.h"
#include "journal/keep-record-rollback-private.h"

typedef struct
{
  KeepRollback *rollback;
  KeepJournal *journal;
  KeepJournalFilter chosen;
  KeepJournalDetails details;
  GError *error;

  KeepJournalTypes types; /* of the chosen entries */
  guint64 first_seq;      /* likewise */
  gint64 first_at;
  KeepJournalEntry barrier; /* its type is 0 if there is none */
  const char *last_author;  /* interned */
  gboolean has_returns;     /* another rollback has moved goods since the first chosen entry */

  KeepCellRollback *cells;
  KeepLives lives;
  GArray *header_entries;
} Planner;

static void
clear_planner (Planner *self)
{
  g_array_unref (self->header_entries);
  keep_lives_clear (&self->lives);
  keep_cell_rollback_free (self->cells);
  keep_journal_details_clear (&self->details);
  g_clear_error (&self->error);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Planner, clear_planner)

static gboolean
note_chosen (const KeepJournalEntry *entry, gpointer user_data)
{
  Planner *self = user_data;

  if (entry->type == KEEP_JOURNAL_GAP)
    {
      self->barrier = self->barrier.type == 0 ? *entry : self->barrier;
      return TRUE;
    }
  self->rollback->n_chosen += keep_journal_entry_count (entry);
  if (self->barrier.type != 0)
    return TRUE;
  self->types |= entry->type;
  self->first_seq = entry->seq;
  self->first_at = entry->at;
  if (entry->type == KEEP_JOURNAL_CELLS)
    keep_cell_rollback_mark (self->cells, entry);
  return TRUE;
}

/* A row of cells that is chosen only in part counts too, since only the marked cells are judged. */
static KeepMaker
get_maker (Planner *self, const KeepJournalEntry *entry)
{
  const KeepJournalFilter *chosen = &self->chosen;

  if (g_strcmp0 (entry->by, self->last_author) != 0)
    self->last_author = g_intern_string (entry->by);
  return (KeepMaker){
    self->last_author, entry->at,
    self->last_author == chosen->by && entry->at >= chosen->since && entry->at <= chosen->until &&
        (keep_rect_is_empty (chosen->cells) || keep_journal_entry_meets (entry, chosen->cells)),
    entry->operation == KEEP_OPERATION_ROLLBACK
  };
}

static void
leave (Planner *self, const KeepJournalEntry *entry, KeepLeftReason reason)
{
  KeepLeftover leftover = { reason, keep_journal_entry_get_cells (entry), entry->layer };

  if (entry->type != KEEP_JOURNAL_CELLS && keep_journal_details_read (&self->details, entry))
    leftover.subject =
        keep_journal_entry_describe (entry, &self->details, self->rollback->base->profile);
  else if (entry->type != KEEP_JOURNAL_CELLS)
    return;
  keep_leftover_list_add (self->rollback->leftovers, leftover);
}

static gboolean
add_record (Planner *self, const KeepJournalEntry *entry, KeepMaker maker)
{
  if (maker.is_rollback && !maker.is_chosen && entry->seq >= self->first_seq)
    self->has_returns |= self->details.gains->len > 0;
  if (keep_lives_add (&self->lives, entry, &self->details, maker, &self->error))
    return TRUE;
  if (!g_error_matches (self->error, KEEP_ERROR, KEEP_ERROR_NOT_FOUND))
    return FALSE;
  g_clear_error (&self->error);
  if (maker.is_chosen)
    leave (self, entry, KEEP_LEFT_UNTRACED);
  return TRUE;
}

/* Goes a little further back than the chosen entries, for the other end of a transfer. The
 * transfers that another rollback took back may be of any age, so then all records are read. */
static gboolean
note_later (const KeepJournalEntry *entry, gpointer user_data)
{
  Planner *self = user_data;
  gboolean is_earlier = entry->seq < self->first_seq + (entry->type == KEEP_JOURNAL_GAP);
  gboolean is_long_before = is_earlier && entry->at < self->first_at - KEEP_MOST_TRANSFER_TIME;
  KeepMaker maker = get_maker (self, entry);
  KeepJournalEntry barrier = { 0 };

  if (entry->seq < self->barrier.seq || (is_earlier && (self->types & KEEP_JOURNAL_RECORD) == 0) ||
      (is_long_before && !self->has_returns))
    return FALSE;
  if (entry->type == KEEP_JOURNAL_GAP)
    barrier = *entry;
  else if (entry->operation == KEEP_OPERATION_MIGRATION && !maker.is_chosen)
    barrier = (KeepJournalEntry){ entry->seq + 1, entry->at, "", entry->type };
  else if (is_long_before && (entry->type & KEEP_JOURNAL_RECORDS) == 0)
    return TRUE;
  else if (entry->type == KEEP_JOURNAL_CELLS)
    keep_cell_rollback_add (self->cells, entry, maker);
  else if (!keep_journal_details_read (&self->details, entry))
    barrier = keep_journal_gap (entry->seq + 1, entry->at, entry->at, TRUE);
  else if (entry->type == KEEP_JOURNAL_HEADER)
    keep_header_entries_add (self->header_entries, entry, maker);
  else
    return add_record (self, entry, maker);
  if (barrier.type != 0 && !is_earlier)
    self->barrier = barrier;
  return barrier.type == 0;
}

static gboolean
note_barred (const KeepJournalEntry *entry, gpointer user_data)
{
  Planner *self = user_data;

  leave (self, entry,
         self->barrier.type == KEEP_JOURNAL_GAP ? KEEP_LEFT_BEFORE_GAP
                                                : KEEP_LEFT_BEFORE_MIGRATION);
  return TRUE;
}

/* Damage is listed even with nothing before it, since it may hide chosen changes. */
static gboolean
list_barred (Planner *self, KeepProgress *progress, GError **error)
{
  GArray *leftovers = self->rollback->leftovers;
  guint first = leftovers->len;
  KeepJournalFilter filter = self->chosen;
  KeepLeftover gap = { KEEP_LEFT_GAP };

  filter.types = KEEP_JOURNAL_CHANGES;
  filter.last_seq = self->barrier.seq - 1;
  if (self->barrier.seq > 0 &&
      !keep_journal_read (self->journal, &filter, note_barred, self, progress, error))
    return FALSE;
  if (self->barrier.type != KEEP_JOURNAL_GAP ||
      (!self->barrier.gap.is_damage && leftovers->len == first && self->types != 0))
    return TRUE;
  gap.subject = keep_journal_entry_describe (&self->barrier, NULL, NULL);
  g_array_insert_val (leftovers, first, gap);
  return TRUE;
}

static gboolean
read_journal (Planner *self, KeepProgress *progress, GError **error)
{
  KeepJournalFilter all =
      keep_journal_filter_all (KEEP_JOURNAL_CELLS | KEEP_JOURNAL_HEADER | KEEP_JOURNAL_GAP);

  if (!keep_journal_read (self->journal, &self->chosen, note_chosen, self, progress, error))
    return FALSE;
  if ((self->types & KEEP_JOURNAL_RECORDS) != 0)
    all.types |= KEEP_JOURNAL_RECORDS;
  if ((self->types & KEEP_JOURNAL_RECORD) == 0)
    all.first_seq = self->first_seq;
  if (self->types != 0 &&
      !keep_journal_read (self->journal, &all, note_later, self, progress, error))
    return FALSE;
  if (self->error == NULL)
    return self->barrier.type == 0 || list_barred (self, progress, error);
  g_propagate_error (error, g_steal_pointer (&self->error));
  return FALSE;
}

/* In our own format cells need their layer, while a game's other values name its cells. */
static gboolean
make_changes (Planner *self, KeepTransaction *transaction, KeepProgress *progress, GError **error)
{
  KeepRollback *rollback = self->rollback;
  GArray *leftovers = rollback->leftovers;
  gboolean is_own_format = rollback->base->game_text == NULL;
  g_autoptr (KeepSnapshot) with_header = NULL;

  if (is_own_format && !keep_header_entries_roll_back (self->header_entries, rollback->base,
                                                       transaction, leftovers, error))
    return FALSE;
  with_header = keep_snapshot_ref (transaction->room->snapshot);
  if (!keep_cell_rollback_apply (self->cells, transaction, leftovers, progress, error) ||
      !keep_lives_roll_back (&self->lives, transaction, rollback, progress, error))
    return FALSE;
  if (is_own_format)
    return keep_transaction_spare_used_layers (transaction, rollback->base, with_header, leftovers,
                                               error);
  return keep_header_entries_roll_back (self->header_entries, rollback->base, transaction,
                                        leftovers, error);
}

KeepRollback *
keep_rollback_new (KeepJournal *journal,
                   const KeepRollbackChoice *choice,
                   KeepProgress *progress,
                   GError **error)
{
  KeepRollback empty = { keep_snapshot_ref (keep_journal_get_room (journal)),
                         .leftovers = keep_leftover_list_new (),
                         .transfers = keep_transfer_list_new () };
  g_autoptr (KeepRollback) self = g_memdup2 (&empty, sizeof empty);
  g_autoptr (KeepRoom) room = keep_room_new_for_snapshot (self->base);
  g_autoptr (KeepTransaction) transaction = keep_transaction_new (room, "", error);
  g_auto (Planner) planner = { self,
                               journal,
                               { KEEP_JOURNAL_CHANGES | KEEP_JOURNAL_GAP,
                                 g_intern_string (choice->by), choice->since, choice->until, 0,
                                 G_MAXUINT64, choice->cells },
                               .cells = keep_cell_rollback_new (),
                               .lives = keep_lives (self->base),
                               .header_entries = keep_header_entries_new () };

  if (transaction == NULL || !read_journal (&planner, progress, error) ||
      !make_changes (&planner, transaction, progress, error))
    return NULL;
  keep_transaction_announce (transaction);
  self->changes = keep_transaction_commit (transaction);
  self->result = keep_snapshot_ref (room->snapshot);
  return g_steal_pointer (&self);
}

void
keep_rollback_free (KeepRollback *self)
{
  g_ptr_array_unref (self->transfers);
  g_array_unref (self->leftovers);
  g_clear_pointer (&self->changes, keep_change_set_free);
  g_clear_pointer (&self->result, keep_snapshot_unref);
  keep_snapshot_unref (self->base);
  g_free (self);
}
