#pragma once

#include "widgets/keep-editor.h"

#define KEEP_TYPE_START_PAGE (keep_start_page_get_type ())
G_DECLARE_FINAL_TYPE (KeepStartPage, keep_start_page, KEEP, START_PAGE, AdwBin)
