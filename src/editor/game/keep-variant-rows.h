#pragma once

#include "game/keep-settings-page.h"

void keep_add_variant_rows (KeepSettingsPage *page, const char *owner, const char *variants);
cairo_surface_t *
keep_render_variant (KeepSettingsPage *page, KeepJson owner, KeepJson picture, int size);
