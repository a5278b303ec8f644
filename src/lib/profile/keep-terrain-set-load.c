/* Reads a profile's `terrainSets`. */

#include "config.h"

#include <glib/gi18n-lib.h>

#include "profile/keep-profile-private.h"
#include "profile/keep-terrain-set-private.h"
#include "profile/keep-tileset-private.h"

#define MOST_WEIGHT 1e9

/* How a tile lies. As in drawing, the diagonal flip comes first. */
enum
{
  FLIP_X = 1,
  FLIP_Y = 2,
  FLIP_DIAGONAL = 4,
  N_ORIENTATIONS = 8
};

typedef struct
{
  KeepTile tile;
  KeepWangId wang;
  double weight;
} Entry;

/* Reads a list of eight terrains. What is no terrain's number becomes 255. */
KeepWangId
keep_wang_from_json (KeepJson list)
{
  KeepWangId wang = 0;

  for (guint spot = 0; spot < KEEP_N_SPOTS; spot++)
    {
      gint64 terrain = -1;

      keep_json_get_int (keep_json_element (list, spot), &terrain);
      wang = keep_wang_set (wang, spot, (guint) MIN ((guint64) terrain, G_MAXUINT8));
    }
  return wang;
}

static double
get_weight (KeepJson json)
{
  double weight = 1;

  keep_json_get_double (keep_json_member (json, "weight"), &weight);
  return CLAMP (weight, 0, MOST_WEIGHT);
}

static void
read_terrain (KeepProfile *self, KeepJson json, guint number, KeepTerrain *terrain)
{
  terrain->name = keep_json_dup_string (keep_json_member (json, "name"));
  if (terrain->name == NULL || *terrain->name == '\0')
    {
      g_free (terrain->name);
      terrain->name = g_strdup_printf (_ ("Terrain %u"), number);
    }
  if (!keep_profile_read_color (self, keep_json_member (json, "color"), &terrain->color))
    terrain->color = keep_invent_color (number);
  terrain->tile = keep_tile_from_json (keep_json_member (json, "tile"));
  terrain->weight = get_weight (json);
}

static gboolean
read_entry (KeepProfile *self, KeepTerrainSet *set, KeepJson json, Entry *entry)
{
  KeepJson list = keep_json_member (json, "terrains");
  gboolean is_sound = keep_json_count (list) == KEEP_N_SPOTS;

  *entry = (Entry){ keep_tile_from_json (keep_json_member (json, "id")), keep_wang_from_json (list),
                    get_weight (json) };
  if (entry->tile == KEEP_TILE_NONE || list.text == NULL)
    return FALSE;
  for (guint spot = 0; spot < KEEP_N_SPOTS; spot++)
    is_sound &= keep_wang_get (entry->wang, spot) <= set->n_terrains;
  entry->wang &= keep_wang_fill (set->type, 0xff);
  if (!is_sound)
    keep_profile_complain (self, list, _ ("This must be a list of eight numbers from 0 to %u"),
                           set->n_terrains);
  else if (keep_terrain_set_add_tile (set, entry->tile, entry->wang))
    return TRUE;
  else
    keep_profile_complain (self, json, _ ("An earlier tile has the same id"));
  return FALSE;
}

/* Each flip takes spot n to spot @sum - n. */
static KeepWangId
mirror (KeepWangId wang, guint sum)
{
  KeepWangId mirrored = 0;

  for (guint spot = 0; spot < KEEP_N_SPOTS; spot++)
    mirrored = keep_wang_set (mirrored, (sum - spot) % KEEP_N_SPOTS, keep_wang_get (wang, spot));
  return mirrored;
}

/* FALSE if the game cannot store the tile that way. */
static gboolean
orient (const KeepProfile *self, guint orientation, Entry *entry)
{
  const struct
  {
    guint flip;
    guint32 bit;
    guint sum;
  } flips[] = { { FLIP_DIAGONAL, self->flip_diagonal, 14 },
                { FLIP_X, self->flip_x, 8 },
                { FLIP_Y, self->flip_y, 12 } };

  if (keep_tile_is_text (entry->tile) ||
      ((guint32) entry->tile & (self->flip_x | self->flip_y | self->flip_diagonal)) != 0)
    return FALSE;
  for (gsize i = 0; i < G_N_ELEMENTS (flips); i++)
    {
      if ((orientation & flips[i].flip) == 0)
        continue;
      if (flips[i].bit == 0)
        return FALSE;
      entry->tile |= flips[i].bit;
      entry->wang = mirror (entry->wang, flips[i].sum);
    }
  return TRUE;
}

static gboolean
allows (KeepJson transform, guint orientation)
{
  guint flips = (keep_json_is_true (keep_json_member (transform, "flipX")) ? FLIP_X : 0) |
                (keep_json_is_true (keep_json_member (transform, "flipY")) ? FLIP_Y : 0);

  /* An even number of flips is a turn. */
  if (keep_json_is_true (keep_json_member (transform, "turn")))
    return flips != 0 || __builtin_parity (orientation) == 0;
  return (orientation & ~flips) == 0;
}

/* A flipped tile is always known where it lies, but placed only if @transform allows it. */
static void
add_flipped_tiles (KeepProfile *self, KeepTerrainSet *set, GArray *entries, KeepJson transform)
{
  gboolean prefers_plain = keep_json_is_true (keep_json_member (transform, "preferPlain"));

  for (guint orientation = 1; orientation < N_ORIENTATIONS; orientation++)
    {
      gboolean is_allowed = allows (transform, orientation);

      for (guint i = 0; i < entries->len; i++)
        {
          Entry entry = g_array_index (entries, Entry, i);

          if (orient (self, orientation, &entry) &&
              keep_terrain_set_add_tile (set, entry.tile, entry.wang) && is_allowed &&
              !(prefers_plain && keep_terrain_set_find_group (set, entry.wang) != NULL))
            keep_terrain_set_offer_tile (set, entry.tile, entry.wang, entry.weight);
        }
    }
}

KeepTerrainSetType
keep_terrain_set_type_from_json (KeepJson json)
{
  KeepJson type = keep_json_member (json, "type");

  if (keep_json_is_string (type, "edge"))
    return KEEP_TERRAIN_EDGES;
  return keep_json_is_string (type, "mixed") ? KEEP_TERRAIN_MIXED : KEEP_TERRAIN_CORNERS;
}

static void
read_set (KeepProfile *self, const char *name, KeepJson json)
{
  KeepJson terrains = keep_json_member (json, "terrains");
  g_autoptr (GArray) entries = g_array_new (FALSE, FALSE, sizeof (Entry));
  KeepTerrainSet *set;
  KeepJsonIter iter;
  Entry entry;

  if (keep_json_count (terrains) > KEEP_MAX_TERRAINS)
    {
      keep_profile_complain (self, terrains, _ ("A terrain set can have at most %d terrains"),
                             KEEP_MAX_TERRAINS);
      return;
    }
  set = keep_terrain_set_new (name, keep_terrain_set_type_from_json (json),
                              keep_json_count (terrains));
  set->tile_bits = self->type_field.mask << self->type_field.shift | self->flip_x | self->flip_y |
                   self->flip_diagonal;
  for (iter = keep_json_iter (terrains); keep_json_iter_next (&iter);)
    read_terrain (self, iter.value, iter.index + 1, &set->terrains[iter.index + 1]);
  for (iter = keep_json_iter (keep_json_member (json, "tiles")); keep_json_iter_next (&iter);)
    if (read_entry (self, set, iter.value, &entry))
      {
        keep_terrain_set_offer_tile (set, entry.tile, entry.wang, entry.weight);
        g_array_append_val (entries, entry);
      }
  add_flipped_tiles (self, set, entries, keep_json_member (json, "transform"));
  keep_terrain_set_finish (set);
  g_ptr_array_add (self->terrain_sets, set);
}

void
keep_profile_load_terrain_sets (KeepProfile *self)
{
  self->terrain_sets = g_ptr_array_new_with_free_func ((GDestroyNotify) keep_terrain_set_free);
  for (KeepJsonIter iter = keep_json_iter (keep_json_member (self->json, "terrainSets"));
       keep_json_iter_next (&iter) && iter.key.text != NULL;)
    {
      g_autofree char *name = keep_json_dup_string (iter.key);

      if (name != NULL)
        read_set (self, name, iter.value);
    }
}
