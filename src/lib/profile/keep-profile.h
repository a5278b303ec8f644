#pragma once

#include "profile/keep-kind.h"
#include "terrain/keep-generator.h"
#include "json/keep-json.h"

G_BEGIN_DECLS

/**
 * KeepMigrateFunc:
 * @value: (array length=value_length) (element-type guint8): a record or a component, as JSON
 * @value_length: its length in bytes
 * @user_data: (closure): what was given with the function
 *
 * Brings a value from the version before to the next. It leaves the value's `rv` alone. In C, the
 * first two parameters are one `KeepJson`.
 *
 * Returns: (transfer full) (nullable): its new JSON; %NULL fails the whole migration
 */
typedef char *(*KeepMigrateFunc) (KEEP_JSON_PARAMETER (value), gpointer user_data, GError **error);

#define KEEP_TYPE_PROFILE (keep_profile_get_type ())
KEEP_API
G_DECLARE_FINAL_TYPE (KeepProfile, keep_profile, KEEP, PROFILE, GObject)

KEEP_API KeepProfile *keep_profile_new_builtin (void);
KEEP_API KeepProfile *keep_profile_load (const char *path);
KEEP_API char *keep_profile_locate (const char *folder);
KEEP_API KeepProfile *keep_profile_load_for (const char *room_path);

KEEP_API const char *keep_profile_get_path (KeepProfile *self);
KEEP_API const char *const *keep_profile_get_files (KeepProfile *self);
KEEP_API const char *const *keep_profile_get_problems (KeepProfile *self);
KEEP_API double keep_profile_get_tile_size (KeepProfile *self);

KEEP_API gboolean keep_profile_knows_tile (KeepProfile *self, KeepTile tile);
KEEP_API gboolean keep_profile_is_solid (KeepProfile *self, KeepTile tile);
KEEP_API char *keep_profile_describe_tile (KeepProfile *self, KeepTile tile);
KEEP_API char *keep_profile_dup_tile_label (KeepProfile *self, KeepTile tile);

KEEP_API void keep_profile_add_generator (KeepProfile *self, KeepGenerator *generator);
KEEP_API KeepGenerator *keep_profile_get_generator (KeepProfile *self, const char *name);
KEEP_API GStrv keep_profile_list_generators (KeepProfile *self);
KEEP_API GStrv keep_profile_list_commands (KeepProfile *self);
KEEP_API gboolean keep_profile_needs_trust (KeepProfile *self);
KEEP_API gboolean keep_profile_set_trusted (KeepProfile *self, gboolean is_trusted, GError **error);

KEEP_API gboolean keep_profile_get_stat_range (
    KeepProfile *self, const char *component, const char *stat, double *least, double *most);

KEEP_API void keep_profile_add_migration (KeepProfile *self,
                                          const char *subject,
                                          gboolean is_component,
                                          gint64 to,
                                          KeepMigrateFunc func,
                                          gpointer user_data,
                                          GDestroyNotify destroy);
KEEP_API gint64 keep_profile_get_version (KeepProfile *self,
                                          const char *subject,
                                          gboolean is_component);

G_END_DECLS

#ifdef KEEP_COMPILATION
#include "profile/keep-profile-internal.h"
#endif
