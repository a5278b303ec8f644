/* What the files that compile a layout share. The first fault is kept, and ends the work. */

#pragma once

#include "profile/keep-layout-private.h"

typedef struct
{
  KeepLayout *layout;
  KeepJson fault;
  GError *error;
} KeepLayoutCompiler;

/* keep-layout-load.c */
gboolean keep_compiler_reject (KeepLayoutCompiler *self, KeepJson place, const char *message);
char *keep_compiler_dup_pointer (KeepLayoutCompiler *self, KeepJson object, const char *name);
KeepStep *keep_compiler_follow_path (KeepLayoutCompiler *self,
                                     KeepStep *start,
                                     KeepJson object,
                                     gboolean to_chunks);
void keep_compiler_read_units (KeepLayoutCompiler *self, KeepJson object, double units[2]);
GArray *keep_compiler_read_conditions (KeepLayoutCompiler *self, KeepJson object);

/* keep-layout-layers.c */
void keep_compiler_read_layers (KeepLayoutCompiler *self, KeepJson list);
void keep_cell_layout_free (gpointer data);
void keep_layer_layout_free (gpointer data);

/* keep-layout-kinds.c */
void keep_compiler_require_own_members (KeepLayoutCompiler *self, KeepJson json);
void keep_compiler_read_kind (KeepLayoutCompiler *self, KeepJson json);
void keep_kind_layout_free (gpointer data);
KeepKindLayout *keep_layout_add_kind (KeepLayout *layout);
void keep_layout_make_own_kind (KeepLayout *layout, KeepKindLayout *kind, const char *position);
