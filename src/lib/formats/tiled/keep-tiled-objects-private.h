#pragma once

#include "formats/tiled/keep-tiled-private.h"

char *keep_map_object_dup_sprite (const KeepMapObject *self, const KeepTiledMap *map);
const char *keep_map_object_get_carried (const KeepMapObject *self);
KeepKind keep_map_object_get_kind (const KeepMapObject *self, KeepProfile *profile);
char *keep_map_object_dup_id (const KeepMapObject *self, KeepProfile *profile);
void keep_text_set (char **text, const char *pointer, const char *value, GError **error);
void keep_text_set_number (
    char **text, const char *pointer, const char *name, double number, GError **error);
void keep_map_object_add_properties (const KeepMapObject *self, char **text, GError **error);
char *keep_map_object_dup_carried (const KeepMapObject *self, GError **error);
void keep_map_object_place (const KeepMapObject *self,
                            const KeepTiledMap *map,
                            KeepProfile *profile,
                            KeepRect cells,
                            KeepKind kind,
                            char **text,
                            GError **error);
gboolean keep_transaction_add_object (KeepTransaction *self,
                                      const KeepTiledMap *map,
                                      const KeepMapObject *object,
                                      KeepRect cells,
                                      const char *id,
                                      GError **error);
