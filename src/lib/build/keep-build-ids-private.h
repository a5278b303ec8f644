#pragma once

#include "build/keep-build-private.h"

typedef struct _KeepIdRemap KeepIdRemap;

KeepIdRemap *keep_id_remap_new (const KeepBuild *build, KeepSnapshot *room, GError **error);
void keep_id_remap_free (KeepIdRemap *self);
char *keep_id_remap_apply (KeepIdRemap *self, KeepKind kind, KeepJson record, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KeepIdRemap, keep_id_remap_free)
