#include "config.h"

#include "host/keep-room-journal-private.h"

/* Forgets everything, which also frees it. */
void
keep_room_journal_reset (KeepRoomJournal *self)
{
  keep_room_journal_mark_saved (self);
  g_clear_pointer (&self->buffer, keep_journal_buffer_free);
  self->has_missed = FALSE;
}

/* For a change to a room that is not journalled now, whose entries would pile up. Should it be
 * saved after all, the journal gets the sum of the changes. */
void
keep_room_journal_skip (KeepRoomJournal *self)
{
  g_clear_pointer (&self->buffer, keep_journal_buffer_free);
  self->has_missed = TRUE;
}

/* See keep_journal_buffer_add(). */
void
keep_room_journal_add (KeepRoomJournal *self,
                       KeepProfile *profile,
                       const KeepChangeSet *changes,
                       KeepAuthor author,
                       gint64 at,
                       gboolean is_game)
{
  if (self->has_missed)
    return;
  if (self->buffer == NULL)
    self->buffer = keep_journal_buffer_new (profile);
  keep_journal_buffer_add (self->buffer, changes, author, at, is_game);
}

/* Roughly how many bytes wait to be saved. */
gsize
keep_room_journal_get_size (const KeepRoomJournal *self)
{
  return self->earlier_size +
         (self->buffer != NULL ? keep_journal_buffer_get_size (self->buffer) : 0);
}

/* The buffers with all unsaved changes, which the save has to itself. NULL if they lack some. */
GPtrArray *
keep_room_journal_begin_save (KeepRoomJournal *self)
{
  if (self->earlier == NULL)
    self->earlier = g_ptr_array_new_with_free_func ((GDestroyNotify) keep_journal_buffer_free);
  self->earlier_size = keep_room_journal_get_size (self);
  if (self->buffer != NULL)
    g_ptr_array_add (self->earlier, g_steal_pointer (&self->buffer));
  self->had_missed |= self->has_missed;
  self->has_missed = FALSE;
  return self->had_missed ? NULL : self->earlier;
}

void
keep_room_journal_mark_saved (KeepRoomJournal *self)
{
  g_clear_pointer (&self->earlier, g_ptr_array_unref);
  self->earlier_size = 0;
  self->had_missed = FALSE;
}
