#pragma once

#include "document/keep-document.h"

void keep_document_take (KeepDocument *self, guint first, guint count);
void keep_document_compare_with_file (KeepDocument *self, const KeepBackup *file, const char *name);
void keep_document_compare_with_moment (KeepDocument *self, gint64 at);
