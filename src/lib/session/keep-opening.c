#include "config.h"

#include "session/keep-opening.h"

KeepOpening *
keep_opening_new (void)
{
  return g_new0 (KeepOpening, 1);
}

/* This and keep_opening_free() fit a KeepJobClass. */
gboolean
keep_opening_run (gpointer opening, KeepProgress *progress, GError **error)
{
  KeepOpening *self = opening;
  g_autoptr (KeepProfile) reader = NULL;

  self->profile = self->profile_path != NULL ? keep_profile_load (self->profile_path)
                                             : keep_profile_new_builtin ();
  if ((self->store == NULL && self->draft == NULL) ||
      (self->former != NULL && keep_profile_has_same_layouts (self->former, self->profile)))
    return TRUE;
  reader = self->layout != NULL ? keep_profile_new_with_layout (self->profile, self->layout,
                                                                self->layout_origin, error)
                                : g_object_ref (self->profile);
  if (reader == NULL)
    return FALSE;
  self->room = self->draft != NULL
                   ? keep_draft_load (self->draft, reader, &self->store, progress, error)
                   : keep_store_load (self->store, reader, progress, error);
  return self->room != NULL;
}

void
keep_opening_free (gpointer opening)
{
  KeepOpening *self = opening;

  g_clear_object (&self->room);
  g_clear_object (&self->profile);
  g_clear_object (&self->former);
  g_clear_object (&self->store);
  g_clear_pointer (&self->draft, keep_draft_unref);
  g_free (self->layout);
  g_free (self->profile_path);
  g_free (self);
}

/* Whether two snapshots' profiles read the same room of a file, and in the same way. */
gboolean
keep_profiles_read_alike (KeepProfile *a, KeepProfile *b)
{
  return keep_profile_get_layout_origin (a) == keep_profile_get_layout_origin (b) &&
         g_str_equal (keep_profile_get_layout_text (a), keep_profile_get_layout_text (b)) &&
         g_strcmp0 (keep_profile_get_room (a), keep_profile_get_room (b)) == 0;
}
