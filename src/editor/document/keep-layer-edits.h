#pragma once

#include "document/keep-document.h"

/* Each is one undo step, and all but the first act on the current layer. */
void keep_edit_add_layer (KeepDocument *document, KeepLayerType type, const char *name);
void keep_edit_rename_layer (KeepDocument *document, const char *name);
void keep_edit_move_layer (KeepDocument *document, gboolean is_forward);
void keep_edit_remove_layer (KeepDocument *document);

gboolean
keep_edit_add_image (KeepDocument *document, const char *path, char **name, GError **error);
