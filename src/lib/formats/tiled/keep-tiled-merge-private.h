#pragma once

#include "formats/tiled/keep-tiled-private.h"

void
keep_tiled_add_conflict (GPtrArray *conflicts, const char *pointer, KeepJson ours, KeepJson theirs);
JsonObject *keep_tiled_dup_merged (JsonObject *base,
                                   JsonObject *ours,
                                   JsonObject *theirs,
                                   const char *pointer,
                                   GPtrArray *conflicts);
