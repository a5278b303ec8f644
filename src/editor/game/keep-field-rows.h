#pragma once

#include "game/keep-settings-page.h"

void keep_add_field_rows (KeepSettingsPage *page, KeepSettingsForm *form, const char *blueprint);
