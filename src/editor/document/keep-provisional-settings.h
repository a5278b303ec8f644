#pragma once

#include "document/keep-document.h"

gboolean keep_document_has_provisional_settings (KeepDocument *self);
KeepProfileEditor *keep_document_get_imported_settings (KeepDocument *self);
gboolean keep_document_has_unsaved_settings (KeepDocument *self);
