/* Reads a profile's `autoTiles`, and its tiles' `groups`, `autoTile` and `frames`. */

#include "config.h"

#include <glib/gi18n-lib.h>

#include "profile/keep-looks-reader-private.h"

#define MOST_SETS 256

static void
read_groups (KeepLooksReader *self, KeepJson tile)
{
  for (KeepJsonIter iter = keep_json_iter (keep_json_member (tile, "groups"));
       keep_json_iter_next (&iter);)
    {
      g_autofree char *name = keep_json_dup_string (iter.value);
      KeepTileTraits *traits = keep_looks_reader_find_traits (self, keep_json_member (tile, "id"));

      if (name == NULL || traits == NULL)
        continue;
      if (!g_hash_table_contains (self->groups, name))
        g_hash_table_insert (self->groups, g_strdup (name), g_ptr_array_new ());
      g_ptr_array_add (g_hash_table_lookup (self->groups, name), traits);
    }
}

static void
read_mask (KeepLooksReader *self,
           KeepAutoTile *set,
           const KeepPictureSource *source,
           const KeepJsonIter *member)
{
  g_autofree char *text = keep_json_dup_string (member->key);
  guint64 mask;

  if (!g_ascii_string_to_unsigned (text, 10, 0, KEEP_N_MASKS - 1, &mask, NULL) ||
      !keep_mask_is_possible (set->type, mask))
    {
      keep_profile_complain (self->profile, member->key,
                             _ ("A set of the type “%s” has no mask “%s”"),
                             keep_auto_tile_type_get_name (set->type), text);
      return;
    }
  g_clear_pointer (&set->cells[mask].pictures, g_ptr_array_unref);
  set->cells[mask] = keep_looks_reader_read_variants (self, source, member->value);
}

/* NULL if it is of no use. The schema has complained of its type. */
static KeepAutoTile *
read_set (KeepLooksReader *self, KeepJson json)
{
  KeepAutoTileType type = 0;
  KeepPictureSource source;
  KeepAutoTile *set;

  while (
      type < KEEP_N_AUTO_TILE_TYPES &&
      !keep_json_is_string (keep_json_member (json, "type"), keep_auto_tile_type_get_name (type)))
    type++;
  if (type == KEEP_N_AUTO_TILE_TYPES || !keep_looks_reader_read_source (self, json, &source))
    return NULL;

  set = g_new0 (KeepAutoTile, 1);
  set->type = type;
  set->order = self->looks->sets->len;
  set->joins = keep_looks_reader_read_test (self, keep_json_member (json, "joins"));
  set->under = keep_looks_reader_find_traits (self, keep_json_member (json, "under"));
  g_ptr_array_add (self->looks->sets, set);
  for (KeepJsonIter iter = keep_json_iter (keep_json_member (json, "cells"));
       keep_json_iter_next (&iter) && iter.key.text != NULL;)
    read_mask (self, set, &source, &iter);
  self->looks->reach = MAX (self->looks->reach, 1);
  return set;
}

/* By name, with NULL for those that are faulty. */
static GHashTable *
read_sets (KeepLooksReader *self)
{
  GHashTable *sets = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (KeepJsonIter iter = keep_json_iter (keep_json_member (self->profile->json, "autoTiles"));
       keep_json_iter_next (&iter) && iter.key.text != NULL;)
    {
      if (iter.index == MOST_SETS)
        keep_profile_complain (self->profile, iter.key,
                               _ ("A profile may have at most %d auto-tile sets"), MOST_SETS);
      g_hash_table_insert (sets, keep_json_dup_string (iter.key),
                           iter.index < MOST_SETS ? read_set (self, iter.value) : NULL);
    }
  return sets;
}

/* Of the masks with the most directions, the highest. */
static const KeepTilePicture *
find_fullest_picture (const KeepAutoTile *set)
{
  const KeepTilePicture *picture = NULL;
  int most = 0;

  for (guint mask = 0; mask < KEEP_N_MASKS; mask++)
    if (set->cells[mask].pictures != NULL && __builtin_popcount (mask) >= most)
      {
        most = __builtin_popcount (mask);
        picture = set->cells[mask].pictures->pdata[0];
      }
  return picture;
}

static void
read_membership (KeepLooksReader *self, GHashTable *sets, KeepJson tile, KeepTileTraits *traits)
{
  KeepJson reference = keep_json_member (tile, "autoTile");
  g_autofree char *name = keep_json_dup_string (reference);

  if (name == NULL)
    return;
  if (!g_hash_table_contains (sets, name))
    keep_profile_complain (self->profile, reference,
                           _ ("The profile has no auto-tile set called “%s”"), name);
  traits->set = g_hash_table_lookup (sets, name);
  if (traits->set != NULL)
    keep_tile_test_add (traits->set->joins, traits->index);
}

static const KeepTilePicture *
read_frames (KeepLooksReader *self, KeepJson tile, const KeepTileset *tileset)
{
  KeepJson frames = keep_json_member (tile, "frames");
  KeepPictureSource source;

  if (keep_json_get_kind (frames) != KEEP_JSON_ARRAY || keep_json_count (frames) == 0)
    return NULL;
  if (tileset == NULL && keep_json_member (tile, "tileset").text == NULL)
    keep_profile_complain (self->profile, frames, _ ("A tile with frames needs a tileset"));
  if (tileset == NULL)
    return NULL;
  source = keep_picture_source_new (tile, tileset->name);
  return keep_looks_reader_read_picture (self, &source, tile);
}

static void
read_tile (KeepLooksReader *self, GHashTable *sets, KeepJson json)
{
  KeepTileTraits *traits = NULL;
  KeepTileType *type = NULL;

  if (keep_json_member (json, "autoTile").text != NULL ||
      keep_json_member (json, "frames").text != NULL)
    traits = keep_looks_reader_find_traits (self, keep_json_member (json, "id"));
  if (traits != NULL)
    type = g_hash_table_lookup (self->profile->types, &traits->type);
  if (type == NULL)
    return;

  read_membership (self, sets, json, traits);
  traits->picture = read_frames (self, json, type->tileset);
  if (traits->picture == NULL && traits->set != NULL && type->texture == NULL && type->color == 0)
    traits->picture = find_fullest_picture (traits->set);
  if (traits->picture == NULL)
    return;

  /* Whatever draws a tile without its neighbours shows this frame. */
  type->texture = traits->picture->frames[0].texture;
  type->in_cell.texture = type->sprite.texture = type->texture;
  type->sprite.frames = traits->picture;
}

static void
read_all_groups (KeepLooksReader *self)
{
  for (KeepJsonIter iter = keep_json_iter (keep_json_member (self->profile->json, "tiles"));
       keep_json_iter_next (&iter);)
    read_groups (self, iter.value);
}

static void
read_sets_and_tiles (KeepLooksReader *self)
{
  g_autoptr (GHashTable) sets = read_sets (self);

  for (KeepJsonIter iter = keep_json_iter (keep_json_member (self->profile->json, "tiles"));
       keep_json_iter_next (&iter);)
    read_tile (self, sets, iter.value);
}

static void
note_rules (KeepLooks *looks)
{
  for (guint i = 0; i < looks->traits->len; i++)
    {
      KeepTileTraits *traits = looks->traits->pdata[i];

      g_ptr_array_set_size (traits->rules, 0);
      for (guint j = 0; j < looks->rules->len; j++)
        if (keep_tile_test_passes (((const KeepTileRule *) looks->rules->pdata[j])->middle, traits))
          g_ptr_array_add (traits->rules, looks->rules->pdata[j]);
    }
}

/* The id of the built-in tile whose picture a tile has, in the size of a cell; else -1. */
static KeepTile
get_likeness (const KeepTileType *type)
{
  KeepTile like = -1;

  if (!type->is_loose)
    keep_json_get_int (keep_json_member (type->entry, "like"), &like);
  return like;
}

static gboolean
has_likenesses (KeepProfile *self)
{
  for (guint i = 0; i < self->palette->len; i++)
    if (get_likeness (self->palette->pdata[i]) >= 0)
      return TRUE;
  return FALSE;
}

/* Gives the built-in looks, which are by the ids in @ours, to the tiles that stand for ours. */
static void
hand_down (KeepProfile *self, KeepLooks *looks, GHashTable *ours, gboolean has_our_tiles)
{
  const KeepTileTraits *model;
  GHashTableIter iter;

  for (g_hash_table_iter_init (&iter, ours);
       has_our_tiles && g_hash_table_iter_next (&iter, (gpointer *) &model, NULL);)
    if (!g_hash_table_contains (self->types, &model->type))
      keep_looks_inherit (looks, model->type, model);
  for (guint i = 0; i < self->palette->len; i++)
    {
      const KeepTileType *type = self->palette->pdata[i];

      model = g_hash_table_lookup (ours, &(KeepTile){ get_likeness (type) });
      if (model != NULL)
        keep_looks_inherit (looks, type->type, model);
    }
}

/* A game's sets lie over the built-in ones, and its rules come first. */
static KeepLooks *
read_looks (KeepProfile *self, gboolean has_our_tiles)
{
  KeepLooks *looks = keep_looks_new ();
  g_autoptr (GHashTable) groups =
      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) g_ptr_array_unref);
  g_autoptr (GHashTable) our_traits = g_hash_table_new (g_int64_hash, g_int64_equal);
  KeepLooksReader own = { self, looks, groups, looks->traits_by_type };
  KeepLooksReader ours = { self->fallback, looks, groups, our_traits };
  gboolean needs_ours = has_our_tiles || has_likenesses (self);

  read_all_groups (&own);
  if (needs_ours)
    {
      read_all_groups (&ours);
      read_sets_and_tiles (&ours);
    }
  read_sets_and_tiles (&own);
  keep_looks_reader_read_rules (&own);
  if (needs_ours)
    {
      keep_looks_reader_read_rules (&ours);
      hand_down (self, looks, our_traits, has_our_tiles);
    }
  note_rules (looks);
  return looks;
}

/* Call this once the palette is read. A profile with built-in tiles gets its looks both ways, since
 * those tiles do not hold for a room in a game's layout. */
void
keep_profile_load_looks (KeepProfile *self)
{
  gboolean is_mixed =
      self->has_built_in_tiles &&
      (self->palette->len > 0 || keep_json_member (self->json, "autoTiles").text != NULL ||
       keep_json_member (self->json, "tileRules").text != NULL);
  guint n_problems;

  if (is_mixed)
    self->mixed_looks = read_looks (self, TRUE);
  n_problems = self->problems->len;
  self->looks = read_looks (self, FALSE);
  if (is_mixed)
    g_ptr_array_set_size (self->problems, (int) n_problems);
  if (self->looks->pictures->len == 0)
    g_clear_pointer (&self->looks, keep_looks_free);
}
