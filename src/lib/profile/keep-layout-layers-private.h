/* Compiles a layout's tile layers. */

#pragma once

#include "profile/keep-layout-compiler-private.h"

void keep_compiler_read_layers (KeepLayoutCompiler *self, KeepJson list);
void keep_cell_layout_free (gpointer data);
void keep_layer_layout_free (gpointer data);
