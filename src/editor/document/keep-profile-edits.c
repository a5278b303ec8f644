/* Edits of the profile that governs a document. They have their own undo steps, apart from the
 * room's, since many rooms share one profile. */

#include "config.h"

#include "document/keep-document-private.h"
#include "document/keep-profile-edits.h"
#include "widgets/keep-settings.h"

/* Where the profile that governs the room is, or would be made. */
static char *
locate_profile (KeepDocument *self)
{
  const char *room = keep_document_get_path (self);
  g_autofree char *folder = room != NULL ? g_path_get_dirname (room) : NULL;
  const char *own = keep_profile_get_path (keep_document_get_profile (self));
  char *path = room == NULL && keep_profile_path_is_provisional (own)
                   ? g_strdup (own)
                   : keep_locate_profile_for (room);

  if (path == NULL && room != NULL)
    path = g_canonicalize_filename ("tilekeep.profile", folder);
  if (path == NULL)
    path = g_strdup (own);
  if (path == NULL && self->profile_editor != NULL)
    path = g_strdup (keep_profile_editor_get_path (self->profile_editor));
  return path != NULL ? path : keep_make_provisional_profile_path ();
}

static void
on_profile_edited (KeepDocument *self)
{
  g_signal_emit_by_name (self, "profile-edited");
}

static void
on_profile_stored (KeepDocument *self)
{
  g_signal_emit_by_name (self, "profile-stored");
}

static void
on_write_failed (KeepDocument *self, const GError *error)
{
  g_autofree char *text =
      g_strdup_printf (_ ("The change to the settings was taken back: %s"), error->message);

  g_signal_emit_by_name (self, "profile-message", text);
}

/* The profile need not exist yet. A room that is saved elsewhere gets another editor, so ask each
 * time. */
KeepProfileEditor *
keep_document_get_profile_editor (KeepDocument *self)
{
  g_autofree char *path = locate_profile (self);
  g_autoptr (KeepProfileEditor) editor = keep_profile_editor_open (path);

  if (editor != self->profile_editor)
    {
      if (self->profile_editor != NULL)
        g_signal_handlers_disconnect_by_data (self->profile_editor, self);
      g_set_object (&self->profile_editor, editor);
      keep_provisional_profile_own (editor);
      /* Saving the room reads a provisional profile's file, which so must not lag. */
      if (!keep_profile_path_is_provisional (path))
        keep_profile_editor_write_in_background (editor);
      g_signal_connect_object (editor, "stored", G_CALLBACK (on_profile_stored), self,
                               G_CONNECT_SWAPPED);
      g_signal_connect_object (editor, "failed", G_CALLBACK (on_write_failed), self,
                               G_CONNECT_SWAPPED);
      g_signal_connect_object (editor, "changed", G_CALLBACK (on_profile_edited), self,
                               G_CONNECT_SWAPPED);
    }
  return self->profile_editor;
}

KeepProfileEdit *
keep_document_begin_profile_edit (KeepDocument *self, const char *label)
{
  return keep_profile_editor_begin (keep_document_get_profile_editor (self), label);
}

gboolean
keep_document_commit_profile_edit (KeepDocument *self, KeepProfileEdit *edit, GError **error)
{
  return keep_profile_editor_commit (keep_document_get_profile_editor (self), edit, error);
}
