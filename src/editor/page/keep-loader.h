#pragma once

#include "page/keep-page-frame.h"

#define KEEP_TYPE_LOADER (keep_loader_get_type ())
G_DECLARE_FINAL_TYPE (KeepLoader, keep_loader, KEEP, LOADER, GObject)

KeepLoader *keep_loader_new (KeepPageFrame *frame);
void keep_loader_set_address (KeepLoader *self, const char *path, const char *room);
const char *keep_loader_get_path (KeepLoader *self);
char *keep_loader_dup_address (KeepLoader *self);
void keep_loader_set_draft (KeepLoader *self, KeepDraft *draft);
gboolean keep_loader_is_busy (KeepLoader *self);

void keep_loader_load (KeepLoader *self);
void keep_loader_load_room (KeepLoader *self, const char *room);
void keep_loader_stop (KeepLoader *self);

void keep_loader_show_guess (KeepLoader *self, KeepRoom *room);
void keep_loader_keep_guess (KeepLoader *self);
void keep_loader_use_guess (KeepLoader *self);
void keep_loader_forget_guess (KeepLoader *self);
