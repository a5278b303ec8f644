#pragma once

#include "panels/keep-panel.h"

#define KEEP_TYPE_TREE_VIEW (keep_tree_view_get_type ())
G_DECLARE_FINAL_TYPE (KeepTreeView, keep_tree_view, KEEP, TREE_VIEW, KeepPanel)

void keep_tree_view_focus_search (KeepTreeView *self);
