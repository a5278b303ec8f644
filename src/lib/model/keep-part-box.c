/* Where records are drawn. A position is often that of the feet, which lie in the cell below the
 * picture, so whatever marks or takes a record by its place asks here. */

#include "config.h"

#include <math.h>

#include "model/keep-figure.h"
#include "model/keep-part-box-private.h"
#include "profile/keep-blueprint.h"
#include "json/keep-json-private.h"

KeepBox
keep_box_from_rect (KeepRect cells)
{
  return (KeepBox){ (double) cells.x, (double) cells.y, (double) cells.width,
                    (double) cells.height };
}

/* The cells that @box touches; none if it is empty. */
KeepRect
keep_box_get_cells (KeepBox box)
{
  gint64 left = (gint64) floor (box.x);
  gint64 top = (gint64) floor (box.y);

  if (box.width <= 0)
    return (KeepRect){ 0 };
  return (KeepRect){ left, top, (gint64) ceil (box.x + box.width) - left,
                     (gint64) ceil (box.y + box.height) - top };
}

/* A plugin's "cooking.campfire" is a campfire, unless the profile has it by its full name. */
static const KeepSprite *
find_named_sprite (KeepProfile *profile, KeepJson value)
{
  g_autofree char *name = keep_json_dup_text (value);
  const KeepSprite *sprite = keep_profile_find_sprite (profile, name);

  if (sprite == NULL && name != NULL && strchr (name, '.') != NULL)
    return keep_profile_find_sprite (profile, strrchr (name, '.') + 1);
  return sprite;
}

static const KeepSprite *
find_stated_sprite (KeepProfile *profile, KeepJson record)
{
  const KeepSprite *sprite =
      find_named_sprite (profile, keep_json_lookup (record, "/sprite/shape"));

  return sprite != NULL ? sprite
                        : find_named_sprite (profile, keep_json_lookup (record, "/sprite"));
}

/* A record keeps its sprite's name when that is renamed in the profile. One of our blueprints
 * counts only if the record names it, since a type may be the same by chance. */
static const KeepSprite *
find_blueprints_sprite (const KeepPart *self)
{
  gboolean is_named = keep_json_member (self->json, "blueprint").text != NULL;
  const KeepBlueprint *blueprint =
      is_named || self->profile->path != NULL
          ? keep_profile_find_blueprint (self->profile, self->kind, self->json)
          : NULL;

  return blueprint != NULL && (is_named || !blueprint->is_built_in)
             ? find_stated_sprite (self->profile, keep_json_member (blueprint->json, "record"))
             : NULL;
}

/* Our player's sprite has the size of our game's, and so may be lost in another's room. */
gboolean
keep_part_is_drawn_as_person (const KeepPart *self)
{
  return self->kind == KEEP_KIND_PLAYERS && keep_profile_has_games_layout (self->profile) &&
         (self->profile->path == NULL ||
          (self->profile->has_built_in_sprites &&
           !g_hash_table_contains (self->profile->sprites, "player")));
}

static const KeepSprite *
find_tiles_sprite (const KeepPart *self)
{
  KeepJson id = keep_json_member (keep_part_find_figure_member (self), "tile");
  KeepTile tile = id.text != NULL ? keep_tile_from_json (id) : KEEP_TILE_NONE;
  const KeepTileType *type =
      tile != KEEP_TILE_NONE
          ? keep_profile_find_type (self->profile, keep_profile_get_id_tile (self->profile, tile))
          : NULL;

  return type != NULL && type->sprite.texture != NULL ? &type->sprite : NULL;
}

/* NULL if the part is drawn as a marker, a person or an outline. */
const KeepSprite *
keep_part_find_sprite (const KeepPart *self)
{
  KeepProfile *profile = self->profile;
  const KeepSprite *sprite;

  if (self->width > 0 || keep_part_is_drawn_as_person (self))
    return NULL;
  sprite = find_tiles_sprite (self);
  if (sprite == NULL)
    sprite = find_stated_sprite (profile, self->json);
  if (sprite == NULL)
    sprite = find_named_sprite (
        profile, keep_profile_find_field (profile, self->kind, self->json, KEEP_ROLE_TYPE));
  if (sprite == NULL && keep_json_member (self->json, "sprite").text != NULL)
    sprite = find_blueprints_sprite (self);
  for (KeepJsonIter iter = keep_json_iter (self->json);
       sprite == NULL && self->kind == KEEP_KIND_ENTITIES && keep_json_iter_next (&iter);)
    {
      g_autofree char *component = keep_json_dup_string (iter.key);

      sprite = keep_profile_find_sprite (profile, component);
    }
  return sprite == NULL && self->kind == KEEP_KIND_PLAYERS
             ? keep_profile_find_sprite (profile, "player")
             : sprite;
}

/* A game that counts in whole tiles means a cell, not its corner. */
gboolean
keep_part_names_a_cell (const KeepPart *self)
{
  return keep_profile_has_games_layout (self->profile) && self->x == floor (self->x) &&
         self->y == floor (self->y) &&
         keep_profile_get_units_per_tile (self->profile, self->kind) == 1;
}

/* A box of that size around the part's position. */
KeepBox
keep_part_surround (const KeepPart *self, double width, double height)
{
  double shift = keep_part_names_a_cell (self) ? 0.5 : 0;

  return (KeepBox){ self->x + shift - width / 2,
                    self->y + (self->profile->layout->is_y_up ? -shift : shift) - height / 2, width,
                    height };
}

KeepBox
keep_part_place_sprite (const KeepPart *self, const KeepSprite *sprite)
{
  if (keep_part_names_a_cell (self))
    return keep_part_surround (self, sprite->width, sprite->height);
  return (KeepBox){ self->x + sprite->left, self->y + sprite->top, sprite->width, sprite->height };
}

/* Sets @box if the part is a shape, or a sprite that may be turned or resized. */
static gboolean
find_figure_box (const KeepPart *self, KeepBox *box)
{
  KeepFigure figure;

  if (!self->is_placed || !keep_part_has_figure (self))
    return FALSE;
  figure = keep_part_get_figure (self);
  if (figure.type != KEEP_FIGURE_MARKER)
    *box = keep_figure_get_bounds (&figure);
  return figure.type != KEEP_FIGURE_MARKER;
}

/* Where the part is drawn when it is seen from close up; empty if it has no position. */
KeepBox
keep_part_get_drawn_box (const KeepPart *self)
{
  const KeepSprite *sprite = self->is_placed ? keep_part_find_sprite (self) : NULL;
  double side = keep_part_is_drawn_as_person (self) ? KEEP_PERSON_SIDE : KEEP_MARKER_SIDE;
  KeepBox box;

  if (find_figure_box (self, &box))
    return box;
  if (!self->is_placed)
    return (KeepBox){ 0 };
  if (self->width > 0)
    return (KeepBox){ self->x, self->y, self->width, self->height };
  return sprite != NULL ? keep_part_place_sprite (self, sprite)
                        : keep_part_surround (self, side, side);
}

/* The cells by which the part counts as being somewhere: all those of an area, and else the one
 * under the middle of what is drawn. */
KeepRect
keep_part_get_drawn_cells (const KeepPart *self)
{
  const KeepSprite *sprite = self->is_placed ? keep_part_find_sprite (self) : NULL;
  KeepPart middle = *self;
  KeepBox box = sprite != NULL ? keep_part_place_sprite (self, sprite) : (KeepBox){ 0 };

  if (find_figure_box (self, &box) || sprite != NULL)
    {
      middle.x = box.x + box.width / 2;
      middle.y = box.y + box.height / 2;
    }
  return keep_part_get_cells (&middle);
}

/* The cells by which people are told where the part is. A sprite that stands on the floor of a cell
 * has its position on the edge of the one below. */
KeepRect
keep_part_get_standing_cells (const KeepPart *self)
{
  KeepRect cells = keep_part_get_cells (self);
  KeepRect drawn = self->y == floor (self->y) ? keep_box_get_cells (keep_part_get_drawn_box (self))
                                              : (KeepRect){ 0 };

  if (drawn.height > 0 && cells.y == drawn.y + drawn.height)
    cells.y--;
  return cells;
}

/* The cells in which a record that is drawn in @cells can have its position. */
KeepRect
keep_profile_add_sprite_reach (KeepProfile *self, KeepRect cells)
{
  return keep_rect_grow (cells, 1 + (gint64) self->sprite_reach);
}

/* The cells whose look can change with the tiles in @cells. */
KeepRect
keep_profile_add_look_reach (KeepProfile *self, KeepRect cells)
{
  const KeepLooks *looks = keep_profile_get_looks (self);

  return keep_rect_grow (cells, looks != NULL ? looks->reach : 0);
}

/* Whether selecting the cells of @region takes the part. */
gboolean
keep_part_is_drawn_in (const KeepPart *self, const KeepRegion *region)
{
  KeepRect cells = keep_part_get_drawn_cells (self);

  return self->is_placed && keep_region_contains (region, cells.x, cells.y) &&
         keep_region_contains (region, cells.x + cells.width - 1, cells.y + cells.height - 1);
}

/* As keep_part_get_drawn_box(), for the record itself. */
KeepBox
keep_record_get_drawn_box (const KeepRecord *self, KeepProfile *profile)
{
  KeepPart part = keep_record_get_part (self, profile);

  return keep_part_get_drawn_box (&part);
}
