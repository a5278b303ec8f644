#pragma once

#include "build/keep-build-private.h"

KeepSelection *keep_transaction_put_build (KeepTransaction *self,
                                           const KeepBuild *build,
                                           gint64 x,
                                           gint64 y,
                                           KeepProgress *progress,
                                           GError **error);
