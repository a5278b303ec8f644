#pragma once

#include "widgets/keep-editor.h"

#define KEEP_TYPE_TREE_MODEL (keep_tree_model_get_type ())
G_DECLARE_FINAL_TYPE (KeepTreeModel, keep_tree_model, KEEP, TREE_MODEL, GObject)

KeepFieldTree *keep_tree_model_get_tree (KeepTreeModel *self);
void keep_tree_model_take_tree (KeepTreeModel *self, KeepFieldTree *tree);
