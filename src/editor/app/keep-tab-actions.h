#pragma once

#include "page/keep-page.h"

#define KEEP_TYPE_TAB_ACTIONS (keep_tab_actions_get_type ())
G_DECLARE_FINAL_TYPE (KeepTabActions, keep_tab_actions, KEEP, TAB_ACTIONS, GObject)

KeepTabActions *keep_tab_actions_new (GActionMap *map);
void keep_tab_actions_set_page (KeepTabActions *self, KeepPage *page);
