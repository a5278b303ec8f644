/* What the files that compile a layout share. The first fault is kept, and ends the work. */

#pragma once

#include "profile/keep-layout-private.h"

typedef struct
{
  KeepLayout *layout;
  KeepJson fault;
  GError *error;
} KeepLayoutCompiler;

gboolean keep_compiler_reject (KeepLayoutCompiler *self, KeepJson place, const char *message);
char *keep_compiler_dup_pointer (KeepLayoutCompiler *self, KeepJson object, const char *name);
KeepStep *keep_compiler_follow_path (KeepLayoutCompiler *self,
                                     KeepStep *start,
                                     KeepJson object,
                                     gboolean to_chunks);
void keep_compiler_read_units (KeepLayoutCompiler *self, KeepJson object, double units[2]);
GArray *keep_compiler_read_conditions (KeepLayoutCompiler *self, KeepJson object);
