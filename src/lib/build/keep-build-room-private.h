#pragma once

#include "build/keep-build-private.h"

KeepBuild *keep_build_dup_for_room (const KeepBuild *self,
                                    KeepSnapshot *room,
                                    KeepProgress *progress,
                                    GError **error);
