#pragma once

#include "document/keep-document.h"
#include "page/keep-page-frame.h"

typedef void (*KeepImportedFunc) (gpointer owner, const char *room_path);

void
keep_import_map (KeepPageFrame *frame, const char *path, KeepImportedFunc func, gpointer owner);
void keep_export_map (KeepPageFrame *frame, KeepDocument *document);
void keep_bring_back_map (KeepPageFrame *frame, KeepDocument *document);
void keep_abandon_map_exchange (KeepPageFrame *frame);
