#pragma once

#include "document/keep-document.h"

/* A change to the game's settings:
 *
 *   g_autoptr (KeepProfileEdit) edit = keep_document_begin_profile_edit (document, label);
 *
 *   keep_profile_edit_set (edit, "/items/rope", "{\"stack\":20}");
 *   keep_document_commit_profile_edit (document, edit, &error);
 *
 * The profile is made if there is none. Its editor has the new text at once. The document has the
 * new KeepProfile a moment later, and then settles with `everything` changed. */
KeepProfileEdit *keep_document_begin_profile_edit (KeepDocument *self, const char *label);
gboolean
keep_document_commit_profile_edit (KeepDocument *self, KeepProfileEdit *edit, GError **error);
