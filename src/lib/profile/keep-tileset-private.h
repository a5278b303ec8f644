#pragma once

#include "profile/keep-texture-private.h"
#include "profile/keep-tileset.h"

#define KEEP_MOST_IMAGE_BYTES ((gsize) 256 << 20)

/* These are for a profile that is being loaded. Each complains to it of what is faulty. */
KeepTileset *keep_tileset_load (KeepProfile *profile, KeepJson json);
void keep_tileset_free (KeepTileset *self);
const KeepTexture *
keep_tileset_cut (KeepTileset *self, KeepProfile *profile, gint64 cell, KeepJson place);
const KeepTexture *
keep_tileset_cut_block (KeepTileset *self, KeepProfile *profile, KeepRect block, KeepJson place);
gboolean keep_profile_read_color (KeepProfile *self, KeepJson value, guint32 *color);
KeepArtImage *keep_profile_load_sheet (KeepProfile *self, KeepJson json, int *width, int *height);

/* keep-image-collection.c */
const KeepTexture *keep_profile_load_picture (KeepProfile *self, KeepJson json);
void keep_tileset_load_collection (KeepTileset *self, KeepProfile *profile, KeepJson images);

/* keep-tile-placement.c */
KeepTilePlacement
keep_tile_placement_read (KeepProfile *profile, KeepJson json, const KeepTilePlacement *inherited);
