#pragma once

#include "document/keep-document.h"

void keep_document_reveal (KeepDocument *self, KeepRect cells);
void keep_document_visit (KeepDocument *self, KeepRect cells);
void keep_document_reveal_field (KeepDocument *self, KeepHandle handle, const char *pointer);
