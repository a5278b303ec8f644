/* A terrain set: which terrains each tile shows, and which tiles show given terrains. */

#include "config.h"

#include "profile/keep-profile-private.h"
#include "profile/keep-terrain-set-private.h"

typedef struct
{
  KeepTile tile;
  double end; /* the sum of its weight and those of the variants before it */
} Variant;

typedef struct
{
  KeepTile tile;
  KeepWangId wang;
} Member;

/* The Wang id that has @terrain at @spots, a bit each, and none elsewhere. */
KeepWangId
keep_wang_fill (guint spots, guint terrain)
{
  KeepWangId wang = 0;

  for (guint spot = 0; spot < KEEP_N_SPOTS; spot++)
    if ((spots >> spot & 1) != 0)
      wang = keep_wang_set (wang, spot, terrain);
  return wang;
}

/* The spots that have @terrain, a bit each. */
guint
keep_wang_find (KeepWangId wang, guint terrain)
{
  guint spots = 0;

  for (guint spot = 0; spot < KEEP_N_SPOTS; spot++)
    spots |= (guint) (keep_wang_get (wang, spot) == terrain) << spot;
  return spots;
}

static int
count_spots (KeepWangId wang, guint terrain)
{
  return terrain != 0 ? __builtin_popcount (keep_wang_find (wang, terrain)) : 0;
}

/* The terrain that has the most spots; 0 only if there is none at all. */
guint
keep_wang_get_commonest (KeepWangId wang)
{
  guint commonest = 0;

  for (guint spot = 0; spot < KEEP_N_SPOTS; spot++)
    if (count_spots (wang, keep_wang_get (wang, spot)) > count_spots (wang, commonest))
      commonest = keep_wang_get (wang, spot);
  return commonest;
}

/* GLib's hash of 64 bits takes only the low half, where most Wang ids are alike. */
static guint
hash_wang (gconstpointer wang)
{
  return (guint) ((*(const KeepWangId *) wang * G_GUINT64_CONSTANT (0x9e3779b97f4a7c15)) >> 32);
}

static void
free_group (gpointer data)
{
  g_array_unref (((KeepWangGroup *) data)->variants);
  g_free (data);
}

KeepTerrainSet *
keep_terrain_set_new (const char *name, KeepTerrainSetType type, guint n_terrains)
{
  KeepTerrainSet *self = g_new0 (KeepTerrainSet, 1);

  self->name = g_quark_from_string (name);
  self->type = type;
  self->n_terrains = n_terrains;
  self->terrains = g_new0 (KeepTerrain, n_terrains + 1);
  for (guint i = 0; i <= n_terrains; i++)
    self->terrains[i] = (KeepTerrain){ .tile = KEEP_TILE_NONE, .weight = 1 };
  self->groups = g_ptr_array_new_with_free_func (free_group);
  self->groups_by_wang = g_hash_table_new (hash_wang, g_int64_equal);
  self->wangs_by_tile = g_hash_table_new_full (g_int64_hash, g_int64_equal, g_free, NULL);
  self->tile_bits = G_MAXUINT32;
  return self;
}

void
keep_terrain_set_free (KeepTerrainSet *self)
{
  for (guint i = 0; i <= self->n_terrains; i++)
    g_free (self->terrains[i].name);
  g_free (self->terrains);
  g_hash_table_unref (self->groups_by_wang);
  g_hash_table_unref (self->wangs_by_tile);
  g_ptr_array_unref (self->groups);
  g_free (self->distances);
  g_free (self);
}

static const Member *
find_member (const KeepTerrainSet *self, KeepTile tile, guint32 bits)
{
  KeepTile key = keep_tile_is_text (tile) ? tile : (guint32) tile & bits;

  return g_hash_table_lookup (self->wangs_by_tile, &key);
}

/* Lets the set know @tile where it lies. FALSE if it knows that tile already. */
gboolean
keep_terrain_set_add_tile (KeepTerrainSet *self, KeepTile tile, KeepWangId wang)
{
  Member member = { keep_tile_is_text (tile) ? tile : (guint32) tile, wang };

  return find_member (self, tile, G_MAXUINT32) == NULL &&
         g_hash_table_add (self->wangs_by_tile, g_memdup2 (&member, sizeof member));
}

static double
get_total_weight (const KeepWangGroup *group)
{
  guint count = group->variants->len;

  return count > 0 ? g_array_index (group->variants, Variant, count - 1).end : 0;
}

/* Lets the brush place @tile. The terrains' weights must have been set. */
void
keep_terrain_set_offer_tile (KeepTerrainSet *self, KeepTile tile, KeepWangId wang, double weight)
{
  KeepWangGroup *group = g_hash_table_lookup (self->groups_by_wang, &wang);
  Variant variant = { tile, weight };

  if (group == NULL)
    {
      group = g_new (KeepWangGroup, 1);
      *group = (KeepWangGroup){ wang, g_array_new (FALSE, FALSE, sizeof (Variant)), 1 };
      for (guint spot = 0; spot < KEEP_N_SPOTS; spot++)
        group->weight *= self->terrains[keep_wang_get (wang, spot)].weight;
      g_ptr_array_add (self->groups, group);
      g_hash_table_add (self->groups_by_wang, group);
    }
  variant.end += get_total_weight (group);
  g_array_append_val (group->variants, variant);
}

/* One of the variants, by their weights. If all weigh nothing, it is the first. */
KeepTile
keep_wang_group_pick (const KeepWangGroup *self, guint32 random)
{
  double place = get_total_weight (self) * random / 4294967296.0;

  for (guint i = 0; i < self->variants->len; i++)
    if (place < g_array_index (self->variants, Variant, i).end)
      return g_array_index (self->variants, Variant, i).tile;
  return g_array_index (self->variants, Variant, 0).tile;
}

static void
measure_distances (KeepTerrainSet *self)
{
  gsize n = self->n_terrains + 1;
  guint8 *distances = memset (g_malloc (n * n), KEEP_NO_TRANSITION, n * n);

  for (guint i = 0; i < self->groups->len; i++)
    {
      KeepWangId wang = ((const KeepWangGroup *) self->groups->pdata[i])->wang;

      for (guint a = 0; a < KEEP_N_SPOTS; a++)
        for (guint b = 0; b < KEEP_N_SPOTS; b++)
          if ((self->type >> a & self->type >> b & 1) != 0)
            distances[keep_wang_get (wang, a) * n + keep_wang_get (wang, b)] = 1;
    }
  for (gsize via = 0; via < n; via++)
    {
      distances[via * n + via] = 0;
      for (gsize a = 0; a < n; a++)
        for (gsize b = 0; distances[a * n + via] != KEEP_NO_TRANSITION && b < n; b++)
          distances[a * n + b] =
              MIN (distances[a * n + b], distances[a * n + via] + distances[via * n + b]);
    }
  self->distances = distances;
}

static KeepTile
find_commonest_variant (const KeepWangGroup *group)
{
  const Variant *variants = (const Variant *) group->variants->data;
  KeepTile commonest = variants[0].tile;
  double most = variants[0].end;

  for (guint i = 1; i < group->variants->len; i++)
    if (variants[i].end - variants[i - 1].end > most)
      {
        commonest = variants[i].tile;
        most = variants[i].end - variants[i - 1].end;
      }
  return commonest;
}

/* A tile that shows the most of @terrain. */
static KeepTile
find_typical_tile (const KeepTerrainSet *self, guint terrain)
{
  const KeepWangGroup *best = NULL;
  int most = 0;

  for (guint i = 0; i < self->groups->len; i++)
    {
      const KeepWangGroup *group = self->groups->pdata[i];
      int count = count_spots (group->wang, terrain);

      if (count > most)
        {
          best = group;
          most = count;
        }
    }
  return best != NULL ? find_commonest_variant (best) : KEEP_TILE_NONE;
}

/* Call this once all tiles are in. */
void
keep_terrain_set_finish (KeepTerrainSet *self)
{
  measure_distances (self);
  for (guint i = 1; i <= self->n_terrains; i++)
    if (self->terrains[i].tile == KEEP_TILE_NONE)
      self->terrains[i].tile = find_typical_tile (self, i);
}

/* Whether @tile is one of the set's, also if it is flipped or has other fields set. */
gboolean
keep_terrain_set_read_tile (const KeepTerrainSet *self, KeepTile tile, KeepWangId *wang)
{
  const Member *member = NULL;

  if (tile != KEEP_TILE_NONE)
    member = find_member (self, tile, G_MAXUINT32);
  if (tile != KEEP_TILE_NONE && member == NULL)
    member = find_member (self, tile, self->tile_bits);
  *wang = member != NULL ? member->wang : 0;
  return member != NULL;
}

/* NULL if no tile can be placed for @wang. */
const KeepWangGroup *
keep_terrain_set_find_group (const KeepTerrainSet *self, KeepWangId wang)
{
  return g_hash_table_lookup (self->groups_by_wang, &wang);
}

/* How many transitions lead from one terrain to another, or KEEP_NO_TRANSITION. */
guint
keep_terrain_set_get_distance (const KeepTerrainSet *self, guint from, guint to)
{
  return self->distances[from * (self->n_terrains + 1) + to];
}

/* The terrain that lies @distance transitions along a shortest way from @from to @to. It is @to if
 * that is no further, or cannot be reached. */
guint
keep_terrain_set_find_between (const KeepTerrainSet *self, guint from, guint to, guint distance)
{
  guint whole = keep_terrain_set_get_distance (self, from, to);
  guint best = to;

  for (guint i = 0; whole > distance && i <= self->n_terrains; i++)
    if (keep_terrain_set_get_distance (self, from, i) == distance &&
        keep_terrain_set_get_distance (self, i, to) == whole - distance &&
        (best == to || self->terrains[i].weight > self->terrains[best].weight))
      best = i;
  return best;
}

/* Whether some tile leads from a terrain to none. */
gboolean
keep_terrain_set_has_blanks (const KeepTerrainSet *self)
{
  return memchr (self->distances, 1, self->n_terrains + 1) != NULL;
}

/* Each is a KeepTerrainSet. They are in the file's order. */
GPtrArray *
keep_profile_get_terrain_sets (KeepProfile *self)
{
  return self->terrain_sets;
}

const KeepTerrainSet *
keep_profile_find_terrain_set (KeepProfile *self, GQuark name)
{
  for (guint i = 0; i < self->terrain_sets->len; i++)
    if (((const KeepTerrainSet *) self->terrain_sets->pdata[i])->name == name)
      return self->terrain_sets->pdata[i];
  return NULL;
}
