/* Compiles a layout's kinds of record. */

#pragma once

#include "profile/keep-layout-compiler-private.h"

void keep_compiler_require_own_members (KeepLayoutCompiler *self, KeepJson json);
void keep_compiler_read_kind (KeepLayoutCompiler *self, KeepJson json);
void keep_kind_layout_free (gpointer data);
KeepKindLayout *keep_layout_add_kind (KeepLayout *layout);
void keep_layout_make_own_kind (KeepLayout *layout, KeepKindLayout *kind, const char *position);

/* keep-figure-layout.c */
KeepFigureLayout *keep_compiler_read_figure (KeepLayoutCompiler *self, KeepJson json);
void keep_figure_layout_free (KeepFigureLayout *self);
