#pragma once

#include "profile/keep-profile-edit.h"
#include "profile/keep-terrain-set.h"

G_BEGIN_DECLS

typedef struct
{
  char *name;
  guint32 color;
  gssize source; /* its place in the profile's list; -1 if it is new */
} KeepMarkedTerrain;

typedef struct
{
  KeepTile tile;
  KeepWangId wang;
  double weight;
} KeepMarkedTile;

/* A terrain set while the user marks its tiles. The profile changes only when it is written. */
typedef struct
{
  KeepTerrainSetType type;
  GArray *terrains;   /* of KeepMarkedTerrain; terrain n is at n - 1 */
  GArray *tiles;      /* of KeepMarkedTile, in the profile's order */
  gboolean is_marked; /* since it was read */

  /*< private >*/
  char *set;             /* as it was read; NULL for a new one */
  GHashTable *positions; /* by tile, its place in `tiles` */
  GPtrArray *earlier;    /* copies of `tiles`, for undo */
} KeepTerrainMarking;

KeepTerrainMarking *keep_terrain_marking_new (KeepJson set);
void keep_terrain_marking_free (KeepTerrainMarking *self);

gboolean keep_terrain_marking_add_terrain (KeepTerrainMarking *self, GError **error);
void keep_terrain_marking_remove_terrain (KeepTerrainMarking *self, guint terrain);

guint keep_terrain_marking_find_spot (const KeepTerrainMarking *self, double x, double y);
KeepMarkedTile *keep_terrain_marking_find_tile (const KeepTerrainMarking *self, KeepTile tile);
void
keep_terrain_marking_mark (KeepTerrainMarking *self, KeepTile tile, guint spots, guint terrain);
void keep_terrain_marking_begin_step (KeepTerrainMarking *self);
gboolean keep_terrain_marking_undo (KeepTerrainMarking *self);

void keep_terrain_marking_write (const KeepTerrainMarking *self,
                                 KeepProfileEdit *edit,
                                 const char *old_name,
                                 const char *name);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KeepTerrainMarking, keep_terrain_marking_free)

G_END_DECLS
