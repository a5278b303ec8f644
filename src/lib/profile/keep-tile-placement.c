/* Where a tile's picture lies: in a cell, and about a record that is drawn as the tile. */

#include "config.h"

#include <math.h>

#include "base/keep-error-private.h"
#include "profile/keep-profile-private.h"

#define MOST_REACH 256

static void
read_pair (KeepJson json, const char *first, const char *second, KeepVector *pair)
{
  keep_json_get_double (keep_json_member (json, first), &pair->x);
  keep_json_get_double (keep_json_member (json, second), &pair->y);
}

/* What @json, a tileset or a tile, says lies over @inherited, which may be NULL. */
KeepTilePlacement
keep_tile_placement_read (KeepProfile *profile, KeepJson json, const KeepTilePlacement *inherited)
{
  KeepTilePlacement self = { { profile->tile_size, profile->tile_height }, .anchor = { 0, 1 } };
  KeepJson size = keep_json_member (json, "size");
  KeepJson keeps_aspect = keep_json_member (json, "keepAspect");

  if (inherited != NULL)
    self = *inherited;
  if (size.text != NULL)
    self.has_own_size = keep_json_is_string (size, "image");
  if (keep_json_get_kind (size) == KEEP_JSON_STRING && !self.has_own_size)
    keep_profile_complain (profile, size, _ ("A size is an object with “w” and “h”, or “image”"));
  if (keeps_aspect.text != NULL)
    self.keeps_aspect = keep_json_is_true (keeps_aspect);
  read_pair (size, "w", "h", &self.size);
  read_pair (keep_json_member (json, "offset"), "x", "y", &self.offset);
  read_pair (keep_json_member (json, "anchor"), "x", "y", &self.anchor);
  self.anchor = (KeepVector){ CLAMP (self.anchor.x, 0, 1), CLAMP (self.anchor.y, 0, 1) };
  return self;
}

/* How many cells away the picture can show, also when it is turned. */
static double
measure_reach (KeepProfile *self, KeepVector size, KeepVector offset)
{
  return (fmax (size.x, size.y) + fmax (fabs (offset.x), fabs (offset.y))) /
         fmin (self->tile_size, self->tile_height);
}

/* As in Tiled, a picture of another size stands on its cell's bottom left corner. */
void
keep_profile_place_tile (KeepProfile *self, KeepTileType *type, const KeepTilePlacement *placement)
{
  const KeepTexture *texture = type->texture;
  KeepVector cell = { self->tile_size, self->tile_height };
  KeepVector size = placement->has_own_size && texture != NULL
                        ? (KeepVector){ texture->width, texture->height }
                        : placement->size;
  KeepVector offset = placement->offset;
  KeepSprite *picture = &type->in_cell;
  double reach = measure_reach (self, size, offset);

  if (reach > MOST_REACH)
    keep_profile_complain (self, type->entry.text != NULL ? type->entry : self->json,
                           _ ("A tile’s picture may reach at most %d cells"), MOST_REACH);
  if (!(reach <= MOST_REACH) || fmin (size.x, size.y) <= 0)
    {
      size = cell;
      offset = (KeepVector){ 0 };
      reach = measure_reach (self, size, offset);
    }
  *picture = (KeepSprite){ texture,
                           offset.x / cell.x,
                           1 - size.y / cell.y + offset.y / cell.y,
                           size.x / cell.x,
                           size.y / cell.y,
                           placement->keeps_aspect,
                           .collision = keep_json_member (type->entry, "collision") };
  type->sprite = *picture;
  type->sprite.left = (offset.x - placement->anchor.x * size.x) / cell.x;
  type->sprite.top = (offset.y - placement->anchor.y * size.y) / cell.y;
  type->is_loose = texture != NULL &&
                   (!keep_vector_equal (size, cell) || offset.x != 0 || offset.y != 0 ||
                    (picture->keeps_aspect && texture->width * cell.y != texture->height * cell.x));
  if (type->is_loose || (cell.x != cell.y && self->flip_diagonal != 0))
    self->tile_reach = MAX (self->tile_reach, (gint64) ceil (reach));
  self->sprite_reach = fmax (self->sprite_reach, G_SQRT2 * reach);
}
