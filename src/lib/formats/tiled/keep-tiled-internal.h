#pragma once

#include "formats/tiled/keep-tiled.h"

typedef struct
{
  const char *layer; /* the one tile layer to take; NULL for all */
  gboolean is_dry_run;
  gboolean may_replace;
  const char *home;  /* absolute: where a new profile goes, if above the room's folder; else NULL */
  const char *world; /* as JSON, the map's place in a world; may be NULL */
  KeepMapRelation relation; /* for a map that comes back */
  const char
      *follows; /* the name or number of the map that it is a later version of; may be NULL */
} KeepImportOptions;

/* Tells of one map of a project. @error is NULL if it became @room_path. */
typedef void (*KeepImportedMapFunc) (const char *room_path,
                                     const GError *error,
                                     gpointer user_data);

gboolean keep_path_names_map (const char *path);
gboolean keep_path_names_world (const char *path);
gboolean keep_file_is_map (const char *path);

gboolean keep_tiled_map_import_with (const KeepTiledMap *self,
                                     const char *room_path,
                                     const KeepImportOptions *options,
                                     KeepProgress *progress,
                                     GError **error);
GPtrArray *keep_transaction_apply_map_with (KeepTransaction *self,
                                            const KeepTiledMap *map,
                                            const KeepImportOptions *options,
                                            KeepProgress *progress,
                                            GError **error);
gboolean keep_tiled_export_with (KeepSnapshot *snapshot,
                                 KeepRect cells,
                                 const char *path,
                                 GPtrArray *warnings,
                                 KeepProgress *progress,
                                 GError **error);
gboolean keep_tiled_import_project (const char *const *sources,
                                    const char *folder,
                                    const KeepImportOptions *options,
                                    KeepImportedMapFunc func,
                                    gpointer user_data,
                                    KeepProgress *progress,
                                    GError **error);

KeepRoom *keep_tiled_open_untitled (const char *map_path, KeepProgress *progress, GError **error);
gboolean keep_profile_is_imported (KeepJson profile);
char *keep_untitled_import_propose_folder (const char *profile_path);
gboolean
keep_untitled_import_save_profile (const char *profile_path, const char *folder, GError **error);
