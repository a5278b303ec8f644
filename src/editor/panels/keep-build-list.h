#pragma once

#include "panels/keep-panel.h"

#define KEEP_TYPE_BUILD_LIST (keep_build_list_get_type ())
G_DECLARE_FINAL_TYPE (KeepBuildList, keep_build_list, KEEP, BUILD_LIST, KeepPanel)

void keep_build_list_add_selection (KeepBuildList *self);
void keep_build_list_add_owned (KeepBuildList *self, const char *player);
