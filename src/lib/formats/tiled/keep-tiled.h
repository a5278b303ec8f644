#pragma once

#include "diff/keep-merge.h"
#include "edit/keep-transaction.h"

G_BEGIN_DECLS

/**
 * KeepTiledMap:
 *
 * An orthogonal map of the editor Tiled, with its tilesets and templates. It never changes.
 */
typedef struct _KeepTiledMap KeepTiledMap;

/**
 * KeepMapRelation:
 * @KEEP_MAP_RELATION_UNKNOWN: fail with %KEEP_ERROR_AMBIGUOUS where it matters
 * @KEEP_MAP_RELATION_LATER: it is a later version of that map, so what it lacks is taken back. Of
 * several earlier maps it must have the file name of one
 * @KEEP_MAP_RELATION_COPY: it is another copy, or an older one, so only what is new in it is made
 *
 * What a map is to the most similar one of its export that was brought back before.
 *
 * Since: 0.2
 */
typedef enum
{
  KEEP_MAP_RELATION_UNKNOWN,
  KEEP_MAP_RELATION_LATER,
  KEEP_MAP_RELATION_COPY,
} KeepMapRelation;

KEEP_API GType keep_tiled_map_get_type (void);

KEEP_API KeepTiledMap *keep_tiled_map_ref (KeepTiledMap *self);
KEEP_API void keep_tiled_map_unref (KeepTiledMap *self);
KEEP_API KeepTiledMap *
keep_tiled_map_load (const char *path, KeepProgress *progress, GError **error);
KEEP_API GStrv keep_tiled_map_list_layers (const KeepTiledMap *self);
KEEP_API gboolean keep_tiled_map_import (const KeepTiledMap *self,
                                         const char *layer,
                                         const char *room_path,
                                         gboolean dry_run,
                                         KeepProgress *progress,
                                         GError **error);
KEEP_API GPtrArray *keep_transaction_apply_map (KeepTransaction *self,
                                                const KeepTiledMap *map,
                                                const char *layer,
                                                KeepProgress *progress,
                                                GError **error);
KEEP_API GPtrArray *keep_transaction_apply_map_as (KeepTransaction *self,
                                                   const KeepTiledMap *map,
                                                   const char *layer,
                                                   KeepMapRelation relation,
                                                   KeepProgress *progress,
                                                   GError **error);
KEEP_API gboolean keep_tiled_export (KeepSnapshot *snapshot,
                                     KeepRect cells,
                                     const char *path,
                                     KeepProgress *progress,
                                     GError **error);
KEEP_API gboolean keep_snapshot_export_map (KeepSnapshot *self,
                                            const KeepRect *cells,
                                            const char *path,
                                            KeepProgress *progress,
                                            GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KeepTiledMap, keep_tiled_map_unref)

G_END_DECLS

#ifdef KEEP_COMPILATION
#include "formats/tiled/keep-tiled-internal.h"
#endif
