/* What the game's settings do with auto-tile sets and animations. @profile is the room's, and tells
 * what the text does not. */

#pragma once

#include <cairo.h>

#include "looks/keep-set-proposal.h"
#include "profile/keep-profile-edit.h"

GStrv keep_list_tile_groups (KeepJson text);
GArray *keep_list_auto_tile_users (KeepProfile *profile, KeepJson text, const char *name);
GArray *keep_list_own_auto_tiles (KeepProfile *profile);
GArray *keep_list_masks (KeepJson set);
char *keep_dup_joins (KeepJson words);
cairo_surface_t *keep_render_auto_tile (KeepProfile *profile, KeepTile tile, int cell_side);
cairo_surface_t *keep_render_auto_tile_icon (KeepProfile *profile, KeepTile tile, int size);

cairo_surface_t *keep_render_sheet_cell (const KeepTileset *tileset, gint64 cell, int size);

KeepTile keep_profile_edit_add_auto_tile (KeepProfileEdit *self,
                                          KeepProfile *profile,
                                          const KeepSetProposal *proposal,
                                          const char *name,
                                          KeepTile tile);
void
keep_profile_edit_remove_auto_tile (KeepProfileEdit *self, KeepProfile *profile, const char *name);
void keep_profile_edit_set_tile_frames (KeepProfileEdit *self,
                                        KeepProfile *profile,
                                        KeepTile tile,
                                        const KeepTileset *tileset,
                                        KeepRect block);
