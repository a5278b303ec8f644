#pragma once

#include "formats/tiled/keep-tiled-private.h"

JsonObject *keep_tiled_import_object (const KeepObjectSpace *space,
                                      JsonObject *object,
                                      KeepKind kind,
                                      const char *layer);
void
keep_tiled_carry_record (const KeepObjectSpace *space, const KeepPart *part, JsonObject *object);
JsonObject *keep_tiled_export_object (const KeepObjectSpace *space, const KeepPart *part);
KeepKind keep_tiled_get_object_kind (JsonObject *object, KeepProfile *profile, KeepKind layer_kind);
char *keep_tiled_dup_carried_id (JsonObject *object, KeepProfile *profile, KeepKind kind);
char *keep_tiled_dup_carried (JsonObject *object, GError **error);
char *keep_tiled_dup_changed_record (const KeepObjectSpace *space,
                                     const char *text,
                                     const KeepPart *exported,
                                     JsonObject *found,
                                     const char *layer);
char *keep_tiled_dup_updated_record (const KeepObjectSpace *space,
                                     const char *text,
                                     KeepKind kind,
                                     JsonObject *found,
                                     const char *layer);
char *keep_tiled_dup_new_record (const KeepObjectSpace *space,
                                 JsonObject *object,
                                 KeepKind kind,
                                 const char *layer,
                                 const char *id,
                                 KeepMapProfile *profile,
                                 GError **error);
