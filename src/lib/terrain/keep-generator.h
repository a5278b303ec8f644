#pragma once

#include "terrain/keep-terrain.h"

G_BEGIN_DECLS

/* The `genStamp` of our generators. Their terrain never changes under it. */
#define KEEP_GENERATOR_STAMP "tilekeep/1"
/* The layer in which those that are seen from the side put a wall behind their ground. */
#define KEEP_BACKDROP_LAYER_ID "backdrop"

/**
 * KeepGenerateFunc:
 * @tiles: room for a tile per sample of @grid
 *
 * Makes base terrain. It must be a pure function of @world and cell, and may be
 * called on several threads at once.
 *
 * Returns: whether @tiles was filled
 */
typedef gboolean (*KeepGenerateFunc) (const KeepWorld *world,
                                      const KeepGrid *grid,
                                      guint32 *tiles,
                                      gpointer user_data,
                                      GError **error);

/**
 * KeepGeneratorInfo:
 * @name: the room's `gen`
 * @stamp: (nullable): the `genStamp` of rooms that it made
 * @viewpoint: how its worlds are seen
 * @floor: for a room that names none
 * @width: for a room without a size
 * @height: likewise
 * @layers: (nullable) (array zero-terminated=1): the ids of the layers behind the main one that it
 *   also fills, back to front. Only for those is it given a grid of another layer.
 */
typedef struct
{
  const char *name;
  const char *stamp;
  KeepViewpoint viewpoint;
  const char *floor;
  gint32 width;
  gint32 height;
  const char *const *layers;
} KeepGeneratorInfo;

#define KEEP_TYPE_GENERATOR (keep_generator_get_type ())
KEEP_API
G_DECLARE_FINAL_TYPE (KeepGenerator, keep_generator, KEEP, GENERATOR, GObject)

KEEP_API KeepGenerator *keep_generator_new (const KeepGeneratorInfo *info,
                                            KeepGenerateFunc func,
                                            gpointer user_data,
                                            GDestroyNotify destroy);
KEEP_API KeepGenerator *keep_generator_new_builtin (const char *name);
KEEP_API const char *const *keep_generator_list_builtin (void);
KEEP_API const char *const *keep_generator_list_floors (void);
KEEP_API const KeepGeneratorInfo *keep_generator_get_info (KeepGenerator *self);
KEEP_API const char *keep_generator_get_problem (KeepGenerator *self);
KEEP_API void keep_generator_set_problem (KeepGenerator *self, const char *problem);
KEEP_API gboolean keep_generator_fill (KeepGenerator *self,
                                       const KeepWorld *world,
                                       const KeepGrid *grid,
                                       guint32 *tiles,
                                       GError **error);
KEEP_API gboolean keep_generator_has_our_backdrop (KeepGenerator *self, KeepLayer layer);
KEEP_API KeepRect keep_generator_find_home (KeepGenerator *self, const KeepWorld *world);

G_END_DECLS
