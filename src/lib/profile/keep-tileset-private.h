#pragma once

#include "profile/keep-texture-private.h"
#include "profile/keep-tileset.h"

#define KEEP_MOST_IMAGE_BYTES ((gsize) 256 << 20)

/* These are for a profile that is being loaded. Each complains to it of what is faulty. */
KeepTileset *keep_tileset_load (KeepProfile *profile, KeepJson json, int cell_size);
void keep_tileset_free (KeepTileset *self);
const KeepTexture *
keep_tileset_cut (KeepTileset *self, KeepProfile *profile, gint64 cell, KeepJson place);
const KeepTexture *
keep_tileset_cut_block (KeepTileset *self, KeepProfile *profile, KeepRect block, KeepJson place);
gboolean keep_profile_read_color (KeepProfile *self, KeepJson value, guint32 *color);
