/* A document that shows its room as it was. Meanwhile it is read-only. */

#include "config.h"

#include "document/keep-document-past.h"
#include "document/keep-document-private.h"

/* NULL while the present is shown. The document announces each change with "moment-changed". */
KeepPast *
keep_document_get_past (KeepDocument *self)
{
  return self->past;
}

KeepRoom *
keep_document_get_shown_room (KeepDocument *self)
{
  return self->past != NULL && keep_past_get_room (self->past) != NULL
             ? keep_past_get_room (self->past)
             : self->room;
}

/* The one that was last asked for, which the shown room may not have reached yet. */
gint64
keep_document_get_moment (KeepDocument *self)
{
  return self->past != NULL ? keep_past_get_wanted (self->past) : KEEP_PRESENT;
}

static void
announce (KeepDocument *self)
{
  g_signal_emit_by_name (self, "moment-changed");
}

static void
on_failed (KeepDocument *self, const GError *error)
{
  keep_document_show_moment (self, KEEP_PRESENT);
  keep_document_say (self, error->message);
}

/* A comparison is of the present. */
static void
on_compared (KeepPast *past, GParamSpec *pspec, KeepDocument *self)
{
  keep_document_show_moment (self, KEEP_PRESENT);
}

static gboolean
enter_past (KeepDocument *self)
{
  if (keep_document_get_path (self) == NULL || keep_document_is_editing (self))
    return FALSE;
  if (keep_document_has_conflicts (self))
    {
      keep_document_say (self, _ ("Settle the conflicts first"));
      return FALSE;
    }
  keep_document_stop_comparing (self);
  if (keep_selection_count (keep_document_get_selection (self)) > 0)
    keep_document_select (self, 0, NULL);
  self->past = keep_past_new (self->session);
  g_signal_connect_swapped (self->past, "changed", G_CALLBACK (announce), self);
  g_signal_connect_swapped (self->past, "failed", G_CALLBACK (on_failed), self);
  g_signal_connect_object (self, "notify::comparison", G_CALLBACK (on_compared), self->past,
                           G_CONNECT_SWAPPED);
  return TRUE;
}

/* KEEP_PRESENT leads back, at once, and ends a seek that is under way. */
void
keep_document_show_moment (KeepDocument *self, gint64 at)
{
  gboolean was_past = self->past != NULL;

  if (at == keep_document_get_moment (self) || (!was_past && !enter_past (self)))
    return;
  if (at != KEEP_PRESENT)
    keep_past_seek (self->past, at);
  else
    {
      g_signal_handlers_disconnect_by_data (self->past, self);
      g_clear_object (&self->past);
    }
  /* What offers edits looks again whether the room is read-only. */
  if (was_past != (self->past != NULL))
    keep_document_unsettle (self, &(KeepDirtyRegion){ .header = TRUE });
  announce (self);
}

/* The journal with its room, not yet open. If it cannot be had now, this tells the user why and
 * returns NULL. */
KeepJournal *
keep_document_dup_journal (KeepDocument *self)
{
  KeepJournal *journal = keep_session_dup_journal (self->session);

  if (journal == NULL)
    keep_document_say (self, _ ("Try again once the room is saved"));
  return journal;
}
