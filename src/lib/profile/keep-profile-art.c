/* A profile's tilesets, and the palette and sprites that are cut from them. */

#include "config.h"

#include <math.h>

#include "base/keep-error-private.h"
#include "base/keep-file-private.h"
#include "profile/keep-profile-private.h"
#include "terrain/keep-tiles-private.h"

#define MOST_IMAGE_BYTES ((gsize) 256 << 20)
#define MOST_IMAGE_SIDE 8192
#define MOST_SPRITE_TILES 64

typedef struct
{
  GdkPixbuf *image; /* NULL if it did not load */
  gint64 cell_width;
  gint64 cell_height;
  gint64 margin;
  gint64 spacing;
  GHashTable *cut; /* textures by cell, so that none is cut twice */
} Tileset;

static void
free_tileset (gpointer data)
{
  Tileset *tileset = data;

  g_clear_object (&tileset->image);
  g_hash_table_unref (tileset->cut);
  g_free (tileset);
}

/* Reads "#rrggbb" as opaque ARGB. */
static gboolean
get_color (KeepProfile *self, KeepJson value, guint32 *color)
{
  g_autofree char *text = keep_json_dup_string (value);
  guint64 rgb;

  if (text == NULL)
    return FALSE;
  if (strlen (text) != 7 || text[0] != '#' ||
      !g_ascii_string_to_unsigned (text + 1, 16, 0, 0xffffff, &rgb, NULL))
    {
      keep_profile_complain (self, value, _ ("A colour is written as “#rrggbb”"));
      return FALSE;
    }
  *color = 0xff000000 | rgb;
  return TRUE;
}

/* A small file can declare a vast image; a size of zero stops the loader before it allocates. */
static void
limit_size (GdkPixbufLoader *loader, int width, int height, gboolean *too_large)
{
  *too_large = width > MOST_IMAGE_SIDE || height > MOST_IMAGE_SIDE;
  if (*too_large)
    gdk_pixbuf_loader_set_size (loader, 0, 0);
}

static GdkPixbuf *
load_image (KeepProfile *self, const char *name, GError **error)
{
  g_autofree char *path = keep_profile_resolve_file (self, name);
  g_autoptr (GBytes) bytes = self->path != NULL
                                 ? keep_file_read (path, MOST_IMAGE_BYTES, NULL, error)
                                 : g_resources_lookup_data (path, 0, error);
  g_autoptr (GdkPixbufLoader) loader = NULL;
  g_autoptr (GError) failure = NULL;
  gboolean too_large = FALSE;

  if (bytes == NULL)
    return NULL;

  loader = gdk_pixbuf_loader_new ();
  g_signal_connect (loader, "size-prepared", G_CALLBACK (limit_size), &too_large);
  if (g_bytes_get_size (bytes) > 0)
    gdk_pixbuf_loader_write_bytes (loader, bytes, &failure);
  gdk_pixbuf_loader_close (loader, failure == NULL ? &failure : NULL);
  if (failure == NULL && !too_large && gdk_pixbuf_loader_get_pixbuf (loader) != NULL)
    return g_object_ref (gdk_pixbuf_loader_get_pixbuf (loader));

  if (too_large)
    keep_set_error (error, KEEP_ERROR_LIMIT,
                    _ ("The image is larger than the limit of %d pixels a side"), MOST_IMAGE_SIDE);
  else
    keep_set_error (error, KEEP_ERROR_PROFILE, "%s",
                    failure != NULL ? failure->message : _ ("The file holds no image"));
  keep_file_prefix_error (error, path);
  return NULL;
}

static gint64
get_length (KeepJson object, const char *name, gint64 least, gint64 usual)
{
  gint64 length = usual;

  keep_json_get_int (keep_json_member (object, name), &length);
  return CLAMP (length, least, MOST_IMAGE_SIDE);
}

/* Without a size of cell, a tileset has cells of @cell_size, or is one cell if that is 0. */
static Tileset *
load_tileset (KeepProfile *self, KeepJson json, gint64 cell_size)
{
  Tileset *tileset = g_new0 (Tileset, 1);
  KeepJson file = keep_json_member (json, "image");
  g_autofree char *name = keep_json_dup_string (file);
  g_autoptr (GError) error = NULL;
  g_autoptr (GdkPixbuf) image = name != NULL ? load_image (self, name, &error) : NULL;
  guint32 key = 0;
  gboolean has_key = get_color (self, keep_json_member (json, "colorKey"), &key);

  tileset->cut = g_hash_table_new_full (g_int64_hash, g_int64_equal, g_free, NULL);
  if (error != NULL)
    keep_profile_complain (self, file, "%s", error->message);
  if (image == NULL)
    return tileset;

  tileset->image =
      gdk_pixbuf_add_alpha (image, has_key, (key >> 16) & 255, (key >> 8) & 255, key & 255);
  tileset->cell_width =
      get_length (json, "tileWidth", 1, cell_size > 0 ? cell_size : gdk_pixbuf_get_width (image));
  tileset->cell_height = get_length (
      json, "tileHeight", 1, cell_size > 0 ? tileset->cell_width : gdk_pixbuf_get_height (image));
  tileset->margin = get_length (json, "margin", 0, 0);
  tileset->spacing = get_length (json, "spacing", 0, 0);
  return tileset;
}

static const KeepTexture *
cut_cell (KeepProfile *self, Tileset *tileset, gint64 cell, KeepJson place)
{
  gint64 step_x = tileset->cell_width + tileset->spacing;
  gint64 step_y = tileset->cell_height + tileset->spacing;
  gint64 columns = MAX (
      0, (gdk_pixbuf_get_width (tileset->image) - tileset->margin + tileset->spacing) / step_x);
  gint64 rows = MAX (
      0, (gdk_pixbuf_get_height (tileset->image) - tileset->margin + tileset->spacing) / step_y);
  KeepTexture *texture;

  if (cell < 0 || cell >= columns * rows)
    {
      keep_profile_complain (self, place,
                             _ ("The tileset has no such cell: it has %d, counted from 0"),
                             (int) (columns * rows));
      return NULL;
    }

  texture = g_hash_table_lookup (tileset->cut, &cell);
  if (texture == NULL)
    {
      KeepRect part = { tileset->margin + cell % columns * step_x,
                        tileset->margin + cell / columns * step_y, tileset->cell_width,
                        tileset->cell_height };

      texture = keep_texture_new (tileset->image, part);
      g_ptr_array_add (self->textures, texture);
      g_hash_table_insert (tileset->cut, g_memdup2 (&cell, sizeof cell), texture);
    }
  return texture;
}

/* @name is one of @tilesets. NULL if its image did not load, or has no such cell. */
const KeepTexture *
keep_profile_cut_cell (
    KeepProfile *self, GHashTable *tilesets, const char *name, gint64 cell, KeepJson place)
{
  Tileset *tileset = g_hash_table_lookup (tilesets, name);

  return tileset->image != NULL ? cut_cell (self, tileset, cell, place) : NULL;
}

/* The picture of a tile or sprite: a cell of a tileset, or an image of its own. */
static const KeepTexture *
find_texture (KeepProfile *self, GHashTable *tilesets, KeepJson owner)
{
  KeepJson reference = keep_json_member (owner, "tileset");
  g_autofree char *name = keep_json_dup_string (reference);
  Tileset *tileset =
      name != NULL ? g_hash_table_lookup (tilesets, name) : load_tileset (self, owner, 0);
  const KeepTexture *texture = NULL;
  gint64 cell = 0;

  if (tileset == NULL)
    {
      keep_profile_complain (self, reference, _ ("The profile has no tileset called “%s”"), name);
      return NULL;
    }
  keep_json_get_int (keep_json_member (owner, "cell"), &cell);
  if (tileset->image != NULL)
    texture = cut_cell (self, tileset, cell, owner);

  if (name == NULL)
    free_tileset (tileset);
  return texture;
}

static const KeepTexture *
borrow_texture (KeepProfile *self, KeepJson like)
{
  gint64 number = 0;
  const KeepTileType *ours =
      keep_json_get_int (like, &number) ? keep_profile_find_type (self->fallback, number) : NULL;

  if (ours == NULL)
    keep_profile_complain (self, like, _ ("There is no such built-in tile"));
  return ours != NULL ? ours->texture : NULL;
}

static double
get_number (KeepJson json, const char *pointer, double usual)
{
  keep_json_get_double (keep_json_lookup (json, pointer), &usual);
  return usual;
}

/* As in Tiled, a picture of another size stands on its cell's bottom left corner. */
static void
read_loose_picture (KeepProfile *self, KeepJson json, KeepTileType *type)
{
  KeepSprite loose = { type->texture, get_number (json, "/offset/x", 0) / self->tile_size, 0,
                       get_number (json, "/size/w", self->tile_size) / self->tile_size,
                       get_number (json, "/size/h", self->tile_size) / self->tile_size };
  double reach;

  loose.top = 1 - loose.height + get_number (json, "/offset/y", 0) / self->tile_size;
  reach = fmax (loose.width, loose.height) +
          fmax (fabs (loose.left), fabs (loose.top + loose.height - 1));
  if (type->texture == NULL ||
      (loose.left == 0 && loose.top == 0 && loose.width == 1 && loose.height == 1) ||
      fmin (loose.width, loose.height) <= 0 || reach > MOST_SPRITE_TILES)
    return;
  type->loose = loose;
  self->tile_reach = MAX (self->tile_reach, (gint64) ceil (reach));
}

static void
read_tile (KeepProfile *self, GHashTable *tilesets, KeepJson json)
{
  KeepJson like = keep_json_member (json, "like");
  KeepTileType *type;
  KeepJson given = keep_json_member (json, "id");
  KeepTile id = keep_tile_from_json (given);

  if (id == KEEP_TILE_NONE ||
      (keep_json_get_kind (given) == KEEP_JSON_NUMBER && keep_tile_is_text (id)))
    return;
  if (!keep_tile_is_text (id) && ((guint32) id & ~self->type_field.mask) != 0)
    {
      keep_profile_complain (self, json, _ ("This tile’s id does not fit in the field “type”"));
      return;
    }

  type = g_new0 (KeepTileType, 1);
  type->type = keep_tile_is_text (id) ? id : (guint32) id;
  type->name = self->path != NULL ? keep_json_dup_string (keep_json_member (json, "name"))
                                  : g_strdup (keep_builtin_tile_name (id));
  type->solid = keep_json_is_true (keep_json_member (json, "solid"));
  type->texture =
      like.text != NULL ? borrow_texture (self, like) : find_texture (self, tilesets, json);
  if (!get_color (self, keep_json_member (json, "color"), &type->color) && type->texture != NULL)
    type->color = keep_texture_get_mean (type->texture);

  read_loose_picture (self, json, type);
  g_ptr_array_add (self->palette, type);
  if (!g_hash_table_add (self->types, type))
    keep_profile_complain (self, json, _ ("An earlier tile has the same id"));
}

static void
read_sprite (KeepProfile *self, GHashTable *tilesets, const KeepJsonIter *member)
{
  KeepSprite sprite = { find_texture (self, tilesets, member->value) };

  if (sprite.texture == NULL)
    return;

  sprite.width =
      get_number (member->value, "/size/w", sprite.texture->levels[0].width) / self->tile_size;
  sprite.height =
      get_number (member->value, "/size/h", sprite.texture->levels[0].height) / self->tile_size;
  sprite.left = -fmin (fmax (get_number (member->value, "/anchor/x", 0.5), -1), 2) * sprite.width;
  sprite.top = -fmin (fmax (get_number (member->value, "/anchor/y", 0.5), -1), 2) * sprite.height;
  if (MIN (sprite.width, sprite.height) <= 0 ||
      MAX (sprite.width, sprite.height) > MOST_SPRITE_TILES)
    {
      keep_profile_complain (self, member->value,
                             _ ("A sprite must measure more than nothing and at most %d tiles"),
                             MOST_SPRITE_TILES);
      return;
    }

  self->sprite_reach = fmax (self->sprite_reach, 2 * fmax (sprite.width, sprite.height));
  g_hash_table_insert (self->sprites, keep_json_dup_string (member->key),
                       g_memdup2 (&sprite, sizeof sprite));
}

void
keep_profile_load_art (KeepProfile *self)
{
  g_autoptr (GHashTable) tilesets =
      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, free_tileset);
  gint64 cell_size = (gint64) fmin (fmax (self->tile_size, 1), MOST_IMAGE_SIDE);
  KeepJsonIter iter;

  for (iter = keep_json_iter (keep_json_member (self->json, "tilesets"));
       keep_json_iter_next (&iter) && iter.key.text != NULL;)
    g_hash_table_insert (tilesets, keep_json_dup_string (iter.key),
                         load_tileset (self, iter.value, cell_size));
  for (iter = keep_json_iter (keep_json_member (self->json, "tiles")); keep_json_iter_next (&iter);)
    read_tile (self, tilesets, iter.value);
  for (iter = keep_json_iter (keep_json_member (self->json, "sprites"));
       keep_json_iter_next (&iter) && iter.key.text != NULL;)
    read_sprite (self, tilesets, &iter);
  keep_profile_load_looks (self, tilesets);
}
