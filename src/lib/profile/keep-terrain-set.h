#pragma once

#include "profile/keep-profile.h"

G_BEGIN_DECLS

#define KEEP_MAX_TERRAINS 254
/* A tile's edges and corners are its spots. They count clockwise from the top edge, so the odd ones
 * are corners. */
#define KEEP_N_SPOTS 8
#define KEEP_NO_TRANSITION G_MAXUINT8

/* The terrain at each spot of a tile, a byte each. Terrains count from 1, and 0 is none. */
typedef guint64 KeepWangId;

/* Which spots a set uses, a bit each. */
typedef enum
{
  KEEP_TERRAIN_EDGES = 0x55,
  KEEP_TERRAIN_CORNERS = 0xaa,
  KEEP_TERRAIN_MIXED = 0xff,
} KeepTerrainSetType;

typedef struct
{
  char *name;
  guint32 color; /* opaque ARGB */
  KeepTile tile; /* stands for the terrain in lists; KEEP_TILE_NONE if no tile has it */
  double weight;
} KeepTerrain;

/* The tiles that can be placed for one Wang id. */
typedef struct
{
  KeepWangId wang;
  GArray *variants;
  double weight; /* the product of its terrains' weights */
} KeepWangGroup;

/* Tiles that fit together by the terrains at their spots. It belongs to its profile. */
typedef struct
{
  GQuark name;
  KeepTerrainSetType type;
  guint n_terrains;
  KeepTerrain *terrains; /* by number, so the first is "none" */
  GPtrArray *groups;

  /*< private >*/
  GHashTable *groups_by_wang;
  GHashTable *wangs_by_tile;
  guint32 tile_bits; /* those that tell the set's tiles apart */
  guint8 *distances;
} KeepTerrainSet;

static inline guint
keep_wang_get (KeepWangId wang, guint spot)
{
  return (wang >> (8 * spot)) & 0xff;
}

static inline KeepWangId
keep_wang_set (KeepWangId wang, guint spot, guint terrain)
{
  return (wang & ~((KeepWangId) 0xff << (8 * spot))) | (KeepWangId) terrain << (8 * spot);
}

KeepWangId keep_wang_fill (guint spots, guint terrain);
guint keep_wang_find (KeepWangId wang, guint terrain);
guint keep_wang_get_commonest (KeepWangId wang);
KeepWangId keep_wang_from_json (KeepJson list);

GPtrArray *keep_profile_get_terrain_sets (KeepProfile *self);
const KeepTerrainSet *keep_profile_find_terrain_set (KeepProfile *self, GQuark name);

gboolean keep_terrain_set_read_tile (const KeepTerrainSet *self, KeepTile tile, KeepWangId *wang);
const KeepWangGroup *keep_terrain_set_find_group (const KeepTerrainSet *self, KeepWangId wang);
guint keep_terrain_set_get_distance (const KeepTerrainSet *self, guint from, guint to);
guint
keep_terrain_set_find_between (const KeepTerrainSet *self, guint from, guint to, guint distance);
gboolean keep_terrain_set_has_blanks (const KeepTerrainSet *self);
KeepTile keep_wang_group_pick (const KeepWangGroup *self, guint32 random);

G_END_DECLS
