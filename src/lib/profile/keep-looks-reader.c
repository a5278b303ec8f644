/* Reads what sets and rules both have: lists of tiles, and pictures. */

#include "config.h"

#include <glib/gi18n-lib.h>

#include "profile/keep-looks-reader-private.h"

/* In milliseconds. */
#define LEAST_FRAME_DURATION 10
#define MOST_FRAME_DURATION 600000

#define MOST_WEIGHT 1000000

/* NULL unless @id is one that a tile can have. */
KeepTileTraits *
keep_looks_reader_find_traits (KeepLooksReader *self, KeepJson id)
{
  KeepTile type = keep_tile_from_json (id);

  if (type == KEEP_TILE_NONE ||
      (keep_json_get_kind (id) == KEEP_JSON_NUMBER && keep_tile_is_text (type)))
    return NULL;
  return keep_looks_ensure_traits (self->looks, self->traits,
                                   keep_tile_is_text (type) ? type : (guint32) type);
}

static gboolean
names_empty_tile (KeepProfile *profile, KeepTile type)
{
  return (type == 0 || keep_tile_is_text (type)) &&
         keep_profile_find_type (profile, type) == NULL && keep_profile_knows_tile (profile, type);
}

/* A text stands for a group, and for the tile that a game saves as that text. */
static void
add_to_test (KeepLooksReader *self, KeepTileTest *test, KeepJson item)
{
  g_autofree char *name = keep_json_dup_string (item);
  const GPtrArray *group = name != NULL ? g_hash_table_lookup (self->groups, name) : NULL;
  const KeepTileTraits *traits = keep_looks_reader_find_traits (self, item);

  if (traits == NULL)
    {
      keep_profile_complain (self->profile, item,
                             _ ("This must be a tile’s id or the name of a group"));
      return;
    }
  keep_tile_test_add (test, traits->index);
  for (guint i = 0; group != NULL && i < group->len; i++)
    keep_tile_test_add (test, ((const KeepTileTraits *) group->pdata[i])->index);
  if (group == NULL && names_empty_tile (self->profile, traits->type))
    keep_tile_test_add (test, KEEP_TRAITS_EMPTY);
  /* Only in a game's own layout can a tile be a text. */
  else if (group == NULL && name != NULL &&
           keep_json_member (self->profile->json, "layout").text == NULL &&
           keep_profile_find_type (self->profile, traits->type) == NULL)
    keep_profile_complain (self->profile, item, _ ("No tile is in a group called “%s”"), name);
}

KeepTileTest *
keep_looks_reader_read_test (KeepLooksReader *self, KeepJson list)
{
  KeepTileTest *test = keep_looks_add_test (self->looks);

  for (KeepJsonIter iter = keep_json_iter (list);
       keep_json_iter_next (&iter) && iter.key.text == NULL;)
    if (keep_json_is_string (iter.value, "*"))
      test->takes_any = TRUE;
    else
      add_to_test (self, test, iter.value);
  return test;
}

static gint64
get_int (KeepJson object, const char *name, gint64 usual, gint64 least, gint64 most)
{
  keep_json_get_int (keep_json_member (object, name), &usual);
  return CLAMP (usual, least, most);
}

static gint64
get_duration (KeepJson object, const char *name, gint64 usual)
{
  return get_int (object, name, usual, LEAST_FRAME_DURATION, MOST_FRAME_DURATION);
}

KeepPictureSource
keep_picture_source_new (KeepJson owner, const char *tileset)
{
  return (KeepPictureSource){ g_intern_string (tileset), keep_json_member (owner, "frameOffsets"),
                              get_duration (owner, "frameDuration", KEEP_USUAL_FRAME_DURATION) };
}

/* Returns whether @owner names a tileset that the profile has. */
gboolean
keep_looks_reader_read_source (KeepLooksReader *self, KeepJson owner, KeepPictureSource *source)
{
  KeepJson reference = keep_json_member (owner, "tileset");
  g_autofree char *name = keep_json_dup_string (reference);

  *source = keep_picture_source_new (owner, name);
  if (name != NULL && keep_profile_find_tileset (self->profile, name) == NULL)
    keep_profile_complain (self->profile, reference, _ ("The profile has no tileset called “%s”"),
                           name);
  return keep_profile_find_tileset (self->profile, name) != NULL;
}

/* A picture or a frame is the number of its cell, or an object that has one. */
static gboolean
read_cell (KeepLooksReader *self, KeepJson json, gint64 *cell)
{
  if (keep_json_get_int (json, cell) || keep_json_get_int (keep_json_member (json, "cell"), cell))
    {
      *cell = CLAMP (*cell, G_MININT32, G_MAXINT32);
      return TRUE;
    }
  keep_profile_complain (self->profile, json, _ ("This must be the number of a cell"));
  return FALSE;
}

static gboolean
add_frame (KeepLooksReader *self,
           const KeepPictureSource *source,
           KeepTilePicture *picture,
           gint64 cell,
           KeepJson json)
{
  guint32 start = picture->n_frames > 0 ? picture->frames[picture->n_frames - 1].end : 0;
  const KeepTexture *texture = keep_profile_cut_cell (self->profile, source->tileset, cell, json);

  picture->frames[picture->n_frames++] =
      (KeepTileFrame){ (gint32) cell,
                       start + get_duration (json, "duration", source->frame_duration), texture };
  return texture != NULL;
}

static gsize
count_items (KeepJson list)
{
  return keep_json_get_kind (list) == KEEP_JSON_ARRAY ? keep_json_count (list) : 0;
}

/* NULL if it is faulty. */
const KeepTilePicture *
keep_looks_reader_read_picture (KeepLooksReader *self,
                                const KeepPictureSource *source,
                                KeepJson json)
{
  gboolean has_own_frames = count_items (keep_json_member (json, "frames")) > 0;
  KeepJson frames = has_own_frames ? keep_json_member (json, "frames") : source->frame_offsets;
  gsize n_frames = count_items (frames);
  KeepTilePicture *picture;
  gint64 first = 0;
  gint64 cell;

  if (n_frames > KEEP_MOST_FRAMES)
    {
      keep_profile_complain (self->profile, frames, _ ("An animation may have at most %d frames"),
                             KEEP_MOST_FRAMES);
      return NULL;
    }
  if (!has_own_frames && !read_cell (self, json, &first))
    return NULL;

  picture = g_malloc0 (sizeof *picture + MAX (n_frames, 1) * sizeof (KeepTileFrame));
  picture->tileset = source->tileset;
  picture->weight = get_int (json, "weight", 1, 1, MOST_WEIGHT);
  g_ptr_array_add (self->looks->pictures, picture);
  if (n_frames == 0)
    return add_frame (self, source, picture, first, json) ? picture : NULL;
  for (KeepJsonIter iter = keep_json_iter (frames); keep_json_iter_next (&iter);)
    if (!read_cell (self, iter.value, &cell) ||
        !add_frame (self, source, picture, first + cell, iter.value))
      return NULL;
  return picture;
}

static void
add_variant (KeepVariants *variants, const KeepTilePicture *picture)
{
  if (picture == NULL)
    return;
  if (variants->pictures == NULL)
    variants->pictures = g_ptr_array_new ();
  g_ptr_array_add (variants->pictures, (gpointer) picture);
  variants->total_weight += picture->weight;
}

/* @json is a picture, or a list of them. */
KeepVariants
keep_looks_reader_read_variants (KeepLooksReader *self,
                                 const KeepPictureSource *source,
                                 KeepJson json)
{
  KeepVariants variants = { 0 };

  if (keep_json_get_kind (json) != KEEP_JSON_ARRAY)
    add_variant (&variants, keep_looks_reader_read_picture (self, source, json));
  else if (keep_json_count (json) > KEEP_MOST_VARIANTS)
    keep_profile_complain (self->profile, json, _ ("This list may have at most %d pictures"),
                           KEEP_MOST_VARIANTS);
  else
    for (KeepJsonIter iter = keep_json_iter (json); keep_json_iter_next (&iter);)
      add_variant (&variants, keep_looks_reader_read_picture (self, source, iter.value));
  return variants;
}
