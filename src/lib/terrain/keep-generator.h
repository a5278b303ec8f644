#pragma once

#include "terrain/keep-terrain.h"

G_BEGIN_DECLS

/**
 * KEEP_GENERATOR_STAMP:
 *
 * The `genStamp` of our generators. Their terrain never changes under it.
 */
#define KEEP_GENERATOR_STAMP "tilekeep/1"
/**
 * KEEP_BACKDROP_LAYER_ID:
 *
 * The layer in which our generators of worlds seen from the side put a wall behind the ground.
 */
#define KEEP_BACKDROP_LAYER_ID "backdrop"

/**
 * KeepGenerateFunc: (skip)
 * @world: the seed and the size
 * @grid: which cells to make
 * @tiles: room for a tile per sample of @grid
 * @user_data: what was given with the function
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
 *
 * What a generator is called, and what it makes. Leave zero what you do not fill in.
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
  /*< private >*/
  gpointer padding[8];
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
KEEP_API const char *keep_generator_get_problem (KeepGenerator *self);

G_END_DECLS

#ifdef KEEP_COMPILATION
#include "terrain/keep-generator-internal.h"
#endif
