#pragma once

#include "panels/keep-panel.h"

#define KEEP_TYPE_VERSION_LIST (keep_version_list_get_type ())
G_DECLARE_FINAL_TYPE (KeepVersionList, keep_version_list, KEEP, VERSION_LIST, KeepPanel)
