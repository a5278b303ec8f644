#pragma once

#include "repair/tree/keep-tree-writer-private.h"

KeepJson keep_get_space_before (const char *start, const char *at);
void
keep_tree_writer_separate (KeepTreeWriter *self, const KeepValueShape *container, const char *item);
