#pragma once

#include "document/keep-document.h"
#include "page/keep-page-frame.h"

typedef struct
{
  void (*opened) (gpointer owner, KeepRoom *room);
  void (*imported) (gpointer owner, const char *first_room_path);
} KeepImportFuncs;

void keep_import_map (KeepPageFrame *frame,
                      const char *path,
                      const KeepImportFuncs *funcs,
                      gpointer owner);
void keep_export_map (KeepPageFrame *frame, KeepDocument *document);
void keep_bring_back_map (KeepPageFrame *frame, KeepDocument *document);
void keep_abandon_map_exchange (KeepPageFrame *frame);
