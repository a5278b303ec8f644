#pragma once

#include "document/keep-document.h"

/* Each is one undo step, and all but the first act on the current layer. */
void keep_edit_add_layer (KeepDocument *document, const char *name);
void keep_edit_rename_layer (KeepDocument *document, const char *name);
void keep_edit_move_layer (KeepDocument *document, guint position);
void keep_edit_remove_layer (KeepDocument *document);
