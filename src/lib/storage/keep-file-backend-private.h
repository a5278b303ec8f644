#pragma once

#include "storage/keep-backend-private.h"

typedef KeepSource *(*KeepFileWriteFunc) (KeepBackend *self,
                                          KeepStoreState *state,
                                          KeepSnapshot *snapshot,
                                          KeepProgress *progress,
                                          GError **error);

gboolean keep_file_backend_claim (KeepBackend *self,
                                  KeepStoreState *state,
                                  KeepSnapshot *snapshot,
                                  gboolean may_replace,
                                  GError **error);
KeepSource *keep_file_backend_commit (KeepBackend *self,
                                      KeepFileWriteFunc write,
                                      KeepStoreState *state,
                                      KeepSnapshot *snapshot,
                                      KeepProgress *progress,
                                      GError **error);
