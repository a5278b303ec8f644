#pragma once

#include "formats/tiled/keep-tiled-private.h"

KeepProfileTileset *keep_map_profile_index_tileset (KeepMapProfile *self,
                                                    const char *name,
                                                    JsonObject *json,
                                                    guint32 n_cells);
KeepProfileTileset *keep_map_profile_find_tileset (const KeepMapProfile *self, const char *name);
KeepProfileTileset *
keep_map_profile_find_cell (const KeepMapProfile *self, KeepTile id, guint32 *cell);
gint64 keep_map_profile_get_id (const KeepMapProfile *self,
                                const KeepProfileTileset *tileset,
                                guint32 cell);
KeepMapProfile *keep_map_profile_new (KeepJson json, const char *folder);
KeepMapProfile *keep_map_profile_new_for (KeepProfile *profile);
KeepMapProfile *
keep_map_profile_new_empty (const char *folder, const char *base, const double cell_size[2]);
void keep_map_profile_free (KeepMapProfile *self);
gint64 keep_map_profile_find_free_id (KeepMapProfile *self, gint64 wanted);
JsonObject *
keep_map_profile_ensure_entry (KeepMapProfile *self, KeepProfileTileset *tileset, guint32 cell);
gint64 keep_map_profile_ensure_id (KeepMapProfile *self, KeepProfileTileset *tileset, guint32 cell);
char *keep_map_profile_dup_free_name (const KeepMapProfile *self,
                                      const char *section,
                                      const char *wanted);
GBytes *keep_map_profile_dup_text (const KeepMapProfile *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KeepMapProfile, keep_map_profile_free)
