#pragma once

#include "terrain/keep-generator.h"

const KeepGeneratorInfo *keep_generator_get_info (KeepGenerator *self);
void keep_generator_set_problem (KeepGenerator *self, const char *problem);
gboolean keep_generator_fill (KeepGenerator *self,
                              const KeepWorld *world,
                              const KeepGrid *grid,
                              guint32 *tiles,
                              GError **error);
gboolean keep_generator_has_our_backdrop (KeepGenerator *self, KeepLayer layer);
KeepRect keep_generator_find_home (KeepGenerator *self, const KeepWorld *world);
