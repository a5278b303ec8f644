/* A document follows its session: the file's name, and what other programs save. */

#include "config.h"

#include "document/keep-document-private.h"

static void
on_path_changed (KeepDocument *self)
{
  keep_checker_update (self->checker, keep_document_get_path (self));
  g_object_notify (G_OBJECT (self), "path");
}

/* Another program's changes may give records other handles, so the selection is carried over. */
static void
on_updated (KeepDocument *self, const KeepSessionUpdate *update)
{
  KeepRoom *rival = keep_session_get_rival (self->session);

  if (keep_selection_count (keep_document_get_selection (self)) > 0)
    keep_document_take_selection (self, keep_selection_copy (update->selection));
  if (rival != NULL)
    keep_document_compare (
        self, rival,
        keep_session_is_live (self->session) ? _ ("The game’s") : _ ("The other program’s"), TRUE);
}

static void
share_selection (KeepDocument *self)
{
  keep_session_set_selection (self->session, keep_document_get_selection (self));
}

KeepDocument *
keep_document_new_for_session (KeepSession *session)
{
  KeepDocument *self = keep_document_create (keep_session_get_room (session), session);

  g_signal_connect (self, "selection-changed", G_CALLBACK (share_selection), NULL);
  g_signal_connect_object (session, "updated", G_CALLBACK (on_updated), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (session, "notify::path", G_CALLBACK (on_path_changed), self,
                           G_CONNECT_SWAPPED);
  return self;
}

/* Tells a handler of the room's "changed" whether the changes are another program's. */
gboolean
keep_document_is_updating (KeepDocument *self)
{
  return self->session != NULL && keep_session_get_state (self->session) == KEEP_SESSION_UPDATING;
}
