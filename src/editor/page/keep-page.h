#pragma once

#include "workspace/keep-workspace.h"

#define KEEP_TYPE_PAGE (keep_page_get_type ())
G_DECLARE_FINAL_TYPE (KeepPage, keep_page, KEEP, PAGE, AdwBin)

KeepPage *keep_page_new_for_path (const char *path);
KeepPage *keep_page_new_for_room (KeepRoom *room, gboolean is_worth_saving);
KeepPage *keep_page_new_for_draft (KeepDraft *draft);
KeepDocument *keep_page_get_document (KeepPage *self);
KeepWorkspace *keep_page_get_workspace (KeepPage *self);
gboolean keep_page_shows (KeepPage *self, const char *address);
gboolean keep_page_is_modified (KeepPage *self);
gboolean keep_page_can_close_at_once (KeepPage *self);
void keep_page_ask_to_close (KeepPage *self);
