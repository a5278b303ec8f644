#include "config.h"

#include "base/keep-error-private.h"
#include "diff/keep-diff-private.h"
#include "profile/keep-profile-private.h"
#include "storage/journal/keep-game-saves-private.h"
#include "storage/journal/keep-journal-writer-private.h"
#include "storage/journal/keep-list-places-private.h"

struct _KeepJournalWriter
{
  KeepSnapshot *room;
  KeepDescriber describer;
  KeepListPlaces *places;
  KeepSegmentEncoder *encoder;
  guint64 next_seq;
  KeepAuthor extras_author; /* the last who may have changed the extras of a game's cells */
};

static void
add_pending (KeepJournalWriter *self, KeepPendingEntry pending)
{
  if (pending.is_removal)
    pending.entry.details.index = keep_list_places_remove (self->places, pending.handle);
  else if (pending.handle != 0)
    keep_list_places_add (self->places, pending.handle);
  if (keep_journal_entry_may_change_extras (&pending.entry, self->room))
    self->extras_author = (KeepAuthor){ pending.entry.by, pending.entry.operation };
  pending.entry.seq = self->next_seq;
  self->next_seq += keep_journal_entry_count (&pending.entry);
  keep_segment_encoder_add (self->encoder, &pending.entry);
}

static void
on_described (const KeepJournalEntry *entry, const KeepRecordChange *change, gpointer self)
{
  add_pending (self, keep_pending_entry (entry, change));
}

/* The source of @room is what the save replaces. @at is the time of the entries that have none of
 * their own, and their author is the default one at first. */
KeepJournalWriter *
keep_journal_writer_new (KeepSnapshot *room, gint64 at)
{
  KeepJournalWriter *self = g_new (KeepJournalWriter, 1);

  *self = (KeepJournalWriter){
    keep_snapshot_ref (room),
    { room->profile, { keep_get_default_author () }, at, FALSE, on_described, self },
    keep_list_places_new (room->source),
    keep_segment_encoder_new (0, at),
  };
  return self;
}

void
keep_journal_writer_free (KeepJournalWriter *self)
{
  keep_segment_encoder_free (self->encoder);
  keep_list_places_free (self->places);
  keep_snapshot_unref (self->room);
  g_free (self);
}

/* The name is borrowed. @is_game is as for KeepDescriber. */
void
keep_journal_writer_set_author (KeepJournalWriter *self, KeepAuthor author, gboolean is_game)
{
  self->describer.author = author;
  self->describer.is_game = is_game;
}

static gboolean
add_header (KeepJournalWriter *self, KeepSnapshot *before, KeepSnapshot *after, GError **error)
{
  g_autofree char *old = keep_snapshot_dup_remainder (before, error);
  g_autofree char *fresh = old != NULL ? keep_snapshot_dup_remainder (after, error) : NULL;

  if (fresh != NULL)
    keep_describe_header (&self->describer, old, fresh);
  return fresh != NULL;
}

static gboolean
add_unsaved_header (KeepJournalWriter *self, KeepSnapshot *saved, GError **error)
{
  g_autoptr (KeepSnapshot) stored = keep_snapshot_new (saved->source, saved->profile);

  return add_header (self, stored, saved, error);
}

static gboolean
add_bulk (KeepJournalWriter *self,
          const KeepChangeSet *changes,
          KeepProgress *progress,
          GError **error)
{
  g_autoptr (GPtrArray) records = keep_change_set_list_records (changes);

  keep_describe_cells (&self->describer, changes);
  for (guint i = 0; i < records->len; i++)
    {
      if (!keep_progress_report (progress, 0, error))
        return FALSE;
      keep_describe_record (&self->describer, records->pdata[i]);
    }
  return TRUE;
}

/* Adds all that @saved has changed since its source. It is the room as it is to be written. */
gboolean
keep_journal_writer_add_unsaved (KeepJournalWriter *self,
                                 KeepSnapshot *saved,
                                 KeepProgress *progress,
                                 GError **error)
{
  g_autoptr (KeepChangeSet) changes = keep_snapshot_dup_unsaved (saved);
  gboolean has_header = changes->header[KEEP_AFTER] != NULL;

  if ((has_header && !add_unsaved_header (self, saved, error)) ||
      !add_bulk (self, changes, progress, error))
    return FALSE;
  return has_header || self->extras_author.name == NULL || add_unsaved_header (self, saved, error);
}

/* The same for a hosted room, whose @buffers have noted each change with its author. */
gboolean
keep_journal_writer_add_buffers (KeepJournalWriter *self,
                                 GPtrArray *buffers,
                                 KeepSnapshot *saved,
                                 GError **error)
{
  KeepAuthor header_author = { 0 };

  for (guint i = 0; i < buffers->len; i++)
    {
      const GArray *entries = keep_journal_buffer_finish (buffers->pdata[i]);

      for (guint j = 0; j < entries->len; j++)
        add_pending (self, g_array_index (entries, KeepPendingEntry, j));
      if (keep_journal_buffer_get_header_author (buffers->pdata[i]).name != NULL)
        header_author = keep_journal_buffer_get_header_author (buffers->pdata[i]);
    }
  if (header_author.name == NULL)
    header_author = self->extras_author;
  if (header_author.name == NULL)
    {
      keep_describe_header (&self->describer, self->room->header_text, saved->header_text);
      return TRUE;
    }
  self->describer.author = header_author;
  return add_unsaved_header (self, saved, error);
}

/* Adds what differs between its room, which has no changes, and another. */
gboolean
keep_journal_writer_add_difference (KeepJournalWriter *self,
                                    KeepSnapshot *after,
                                    KeepProgress *progress,
                                    GError **error)
{
  g_autoptr (KeepDiff) diff = NULL;

  if (!keep_profile_has_same_layouts (self->room->profile, after->profile) ||
      self->room->n_kinds != after->n_kinds ||
      g_strcmp0 (self->room->profile->layout->room_pointer, after->profile->layout->room_pointer) !=
          0)
    return keep_fail (error, KEEP_ERROR_INVALID, _ ("The room now has another layout"));
  diff = keep_diff_new_with_limit (self->room, after, KEEP_MOVE_NEAR, progress, error);
  return diff != NULL && add_header (self, self->room, after, error) &&
         add_bulk (self, diff->changes, progress, error);
}

gboolean
keep_journal_writer_is_empty (KeepJournalWriter *self)
{
  return self->next_seq == 0;
}

/* It takes no entry after this. */
KeepSegmentEncoder *
keep_journal_writer_finish (KeepJournalWriter *self, GError **error)
{
  return keep_segment_encoder_finish (self->encoder, self->next_seq, error) ? self->encoder : NULL;
}
