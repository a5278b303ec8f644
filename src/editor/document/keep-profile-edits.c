/* Edits of the profile that governs a document. They have their own undo steps, apart from the
 * room's, since many rooms share one profile. */

#include "config.h"

#include "document/keep-profile-edits.h"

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
