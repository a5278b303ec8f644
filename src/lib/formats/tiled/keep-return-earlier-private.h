#pragma once

#include "formats/tiled/keep-return-kinship-private.h"

gboolean keep_return_find_earlier (const KeepReturn *self,
                                   KeepRoom *room,
                                   const KeepImportOptions *options,
                                   KeepKinship *earlier,
                                   KeepProgress *progress,
                                   GError **error);
