/* What the game's settings change in a profile, beyond setting one value. */

#pragma once

#include <cairo.h>

#include "edit/keep-transaction.h"
#include "profile/keep-profile-edit.h"
#include "profile/keep-tileset.h"

/* keep-tileset-settings.c */

typedef struct
{
  const char *image; /* NULL to leave it */
  KeepSheetGrid grid;
  const char *color_key; /* NULL for none */
  gint64 first_id;       /* -1 for none */
} KeepTilesetSettings;

char *keep_propose_tileset_name (KeepJson profile, const char *image_path);
void keep_profile_edit_set_tileset (KeepProfileEdit *self,
                                    const char *name,
                                    const KeepTilesetSettings *settings);
void keep_profile_edit_remove_tileset (KeepProfileEdit *self, const KeepTileset *tileset);

/* keep-tile-settings.c. @profile is the room's, and tells what the text does not. */

char *keep_dup_shared_setting (KeepProfile *profile,
                               KeepJson text,
                               const GArray *tiles,
                               const char *member,
                               gboolean *is_mixed);
char *
keep_dup_tile_setting (KeepProfile *profile, KeepJson text, KeepTile tile, const char *member);
void keep_profile_edit_set_tile_setting (KeepProfileEdit *self,
                                         KeepProfile *profile,
                                         KeepTile tile,
                                         const char *member,
                                         const char *json);
gboolean keep_profile_draws_tile (KeepProfile *profile, KeepTile tile);
void keep_profile_edit_set_shared_setting (KeepProfileEdit *self,
                                           KeepProfile *profile,
                                           const GArray *tiles,
                                           const char *member,
                                           const char *json);
void keep_profile_edit_set_tile_cell (
    KeepProfileEdit *self, KeepProfile *profile, KeepTile tile, const char *tileset, int cell);
void keep_profile_edit_add_tile (KeepProfileEdit *self, KeepProfile *profile, KeepTile tile);
void keep_profile_edit_move_tile (KeepProfileEdit *self,
                                  KeepProfile *profile,
                                  KeepTile from,
                                  KeepTile to);
void
keep_profile_edit_remove_tiles (KeepProfileEdit *self, KeepProfile *profile, const GArray *tiles);
void keep_profile_edit_add_flips (KeepProfileEdit *self);

/* keep-record-settings.c */

char *keep_dup_item_pointer (const char *section, const char *name);
void keep_profile_edit_add_named (KeepProfileEdit *self,
                                  const char *parent,
                                  const char *name,
                                  const char *json);
void keep_profile_edit_rename_member (KeepProfileEdit *self, const char *pointer, const char *name);
void keep_profile_edit_rename_named (KeepProfileEdit *self,
                                     const char *section,
                                     const char *old_name,
                                     const char *name);
void keep_profile_edit_remove_named (KeepProfileEdit *self, const char *section, const char *name);
void keep_profile_edit_set_sprite_block (KeepProfileEdit *self,
                                         KeepProfile *profile,
                                         const char *sprite,
                                         const KeepTileset *tileset,
                                         KeepRect block);
char *keep_dup_blueprint_sprite (KeepJson blueprint);
void keep_profile_edit_set_blueprint_sprite (KeepProfileEdit *self,
                                             const char *blueprint,
                                             const char *sprite);
void keep_profile_edit_set_field_type (KeepProfileEdit *self, const char *field, const char *type);
cairo_surface_t *keep_profile_dup_sprite_picture (KeepProfile *profile, const char *name);

/* keep-layer-settings.c */

void keep_profile_edit_add_layer (KeepProfileEdit *self, const char *name);
void keep_profile_edit_take_layers (KeepProfileEdit *self, KeepSnapshot *snapshot);
gboolean
keep_transaction_add_profile_layers (KeepTransaction *self, KeepJson profile, GError **error);
