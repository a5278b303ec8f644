/* Flipping and turning tiles and builds. */

#include "config.h"

#include <math.h>

#include "base/keep-error-private.h"
#include "build/keep-build-private.h"
#include "build/keep-build-turn-private.h"
#include "edit/keep-edit-figures-private.h"
#include "model/keep-part-box-private.h"

static gboolean
has_bits_for (const KeepProfile *profile, KeepTurn turn)
{
  if (keep_turn_is_quarter (turn))
    return profile->flip_x != 0 && profile->flip_y != 0 && profile->flip_diagonal != 0;
  return (turn == KEEP_TURN_FLIP_X ? profile->flip_x : profile->flip_y) != 0;
}

gboolean
keep_profile_has_flips (const KeepProfile *self)
{
  return has_bits_for (self, KEEP_TURN_FLIP_X) || has_bits_for (self, KEEP_TURN_FLIP_Y);
}

/* Leaves a tile as it is if the game has no bits for @turn. */
static KeepTile
turn_tile (const KeepProfile *profile, KeepLayer layer, KeepTurn turn, KeepTile tile)
{
  const KeepLayerLayout *layout = keep_layout_find_layer (profile->layout, layer);
  guint32 bits = (guint32) tile;

  if (tile == 0 || keep_tile_is_text (tile) || !has_bits_for (profile, turn) ||
      (layout != NULL && tile == layout->empty))
    return tile;
  if (keep_turn_is_quarter (turn))
    {
      if (((bits & profile->flip_x) != 0) != ((bits & profile->flip_y) != 0))
        bits ^= profile->flip_x | profile->flip_y;
      bits ^= profile->flip_diagonal;
    }
  bits ^= turn == KEEP_TURN_FLIP_X || turn == KEEP_TURN_RIGHT ? profile->flip_x : profile->flip_y;
  return tile < 0 ? (KeepTile) (gint32) bits : (KeepTile) bits;
}

/* Flips or turns the tiles of @ink. Where the game could not store that, @error says why. */
gboolean
keep_ink_turn (KeepInk *ink, KeepProfile *profile, KeepTurn turn, GError **error)
{
  if (!has_bits_for (profile, turn))
    return keep_fail (error, KEEP_ERROR_INVALID,
                      keep_turn_is_quarter (turn)
                          ? _ ("This game’s tiles have no bits for turning them")
                      : turn == KEEP_TURN_FLIP_X
                          ? _ ("This game’s tiles have no bit for flipping them sideways")
                          : _ ("This game’s tiles have no bit for flipping them upside down"));
  for (guint i = 0; i < ink->n_tiles; i++)
    if (keep_tile_is_text (ink->tiles[i]))
      return keep_fail (error, KEEP_ERROR_INVALID,
                        _ ("A tile that is a text cannot be flipped or turned"));
  for (guint i = 0; i < ink->n_tiles; i++)
    ink->tiles[i] = turn_tile (profile, ink->layer, turn, ink->tiles[i]);
  return TRUE;
}

/* How far @point goes when it turns about @pivot. */
static KeepShift
swing (KeepTurn turn, KeepVector point, KeepVector pivot)
{
  KeepVector arm = { point.x - pivot.x, point.y - pivot.y };
  KeepVector turned = keep_turn_vector (turn, arm);

  return (KeepShift){ turned.x - arm.x, turned.y - arm.y };
}

/* How far a point of the build goes. */
static KeepShift
follow (const KeepTurning *self, KeepVector point)
{
  KeepVector before = keep_box_get_middle (keep_box_from_rect (self->from));
  KeepVector after = keep_box_get_middle (keep_box_from_rect (self->to));
  KeepShift shift = swing (self->turn, point, before);

  return (KeepShift){ shift.dx + after.x - before.x, shift.dy + after.y - before.y };
}

static KeepVector
carry (KeepVector point, gconstpointer turning)
{
  KeepShift shift = follow (turning, point);

  return (KeepVector){ point.x + shift.dx, point.y + shift.dy };
}

KeepRect
keep_turning_move_cell (const KeepTurning *self, gint64 x, gint64 y)
{
  KeepShift shift = follow (self, (KeepVector){ (double) x + 0.5, (double) y + 0.5 });

  return (KeepRect){ x + (gint64) shift.dx, y + (gint64) shift.dy, 1, 1 };
}

static double
round_to_pixels (double tiles, double units_per_tile)
{
  return units_per_tile > 1 ? round (tiles * units_per_tile) / units_per_tile : tiles;
}

/* The middle of what is drawn, at whole pixels from the position so that whole numbers stay whole.
 */
static KeepVector
get_drawn_middle (const KeepPart *part)
{
  KeepVector middle = keep_box_get_middle (keep_part_get_drawn_box (part));

  if (part->width > 0)
    return middle;
  return (KeepVector){
    part->x + round_to_pixels (middle.x - part->x,
                               keep_profile_get_units_per_tile (part->profile, part->kind)),
    part->y + round_to_pixels (middle.y - part->y,
                               keep_profile_get_units_per_row (part->profile, part->kind)),
  };
}

/* Where a game keeps no angle, its shape stays upright, as a sprite does. */
static gboolean
turns_as_shape (const KeepTurning *self, const KeepPart *part, const KeepFigure *figure)
{
  return keep_figure_is_shape (figure) && !part->is_child &&
         (!keep_turn_is_quarter (self->turn) ||
          figure->layout->pointers[KEEP_FIGURE_ROTATION] != NULL);
}

/* A KeepShiftFunc, whose @data is a KeepTurning. */
KeepShift
keep_turning_shift_part (const KeepPart *part,
                         const KeepPart *parent,
                         KeepShift parents_shift,
                         gpointer data)
{
  const KeepTurning *self = data;
  KeepFigure figure = keep_part_get_figure (part);
  KeepShift shift;

  if (turns_as_shape (self, part, &figure))
    {
      KeepVector place = carry (keep_figure_find_turned_origin (&figure, self->turn), self);

      return (KeepShift){ place.x - part->x, place.y - part->y };
    }
  if (part->is_child && parent->width == 0)
    {
      shift = swing (self->turn, get_drawn_middle (part), get_drawn_middle (parent));
      return (KeepShift){ parents_shift.dx + shift.dx, parents_shift.dy + shift.dy };
    }
  /* Without a sprite, nothing says which point of it the position is, so it keeps to its cell. */
  if (part->width == 0 && !keep_figure_is_shape (&figure) && keep_part_find_sprite (part) == NULL)
    return follow (self, keep_box_get_middle (keep_box_from_rect (keep_part_get_cells (part))));
  shift = follow (self, get_drawn_middle (part));
  if (keep_turn_is_quarter (self->turn))
    {
      shift.dx += (part->width - part->height) / 2;
      shift.dy += (part->height - part->width) / 2;
    }
  return shift;
}

/* A KeepRewriteFunc to go with that. Shapes and the points of fields turn; sprites stay upright. */
void
keep_turning_rewrite_part (
    const KeepPart *part, KeepShift shift, char **text, gpointer data, GError **error)
{
  const KeepTurning *self = data;
  KeepFigure figure = keep_part_get_figure (part);

  keep_part_map_points (part, shift, carry, self, text, error);
  if (turns_as_shape (self, part, &figure))
    keep_figure_put_turned (&figure, self->turn, text, error);
}

/* Swaps an area's width and height. Takes @text. */
char *
keep_swap_sides (char *text)
{
  static const char *const pointers[] = { "/size/w", "/size/h" };
  g_autofree char *before = text;
  char *swapped = g_strdup (text);

  for (int i = 0; swapped != NULL && i < 2; i++)
    {
      g_autofree char *side =
          keep_json_dup_strict (keep_json_lookup (keep_json_wrap (before), pointers[1 - i]));
      g_autofree char *half_done = swapped;

      swapped = keep_json_set (keep_json_wrap (half_done), pointers[i],
                               side != NULL && *side != '\0' ? side : "1", NULL);
    }
  return swapped != NULL ? swapped : g_steal_pointer (&before);
}

/* A record that cannot be rewritten stays as it is, since it must not be lost. */
static void
turn_record (KeepTurning *self, const KeepRecord *record, KeepBuild *turned)
{
  KeepPart part = keep_record_get_part (record, turned->profile);
  char *text = keep_record_dup_rewritten (record, turned->profile, keep_turning_shift_part,
                                          keep_turning_rewrite_part, self, NULL);

  if (text == NULL)
    text = g_strndup (part.json.text, part.json.length);
  else if (keep_turn_is_quarter (self->turn) && part.width != part.height)
    text = keep_swap_sides (text);
  keep_build_take_record (turned, part.kind, text);
}

static void
turn_layer (const KeepTurning *self, const KeepBuildLayer *layer, KeepBuild *turned)
{
  GArray *cells = keep_build_find_layer (turned, layer->layer)->cells;

  for (guint i = 0; i < layer->cells->len; i++)
    {
      KeepBuildCell cell = g_array_index (layer->cells, KeepBuildCell, i);
      KeepRect place = keep_turning_move_cell (self, cell.x, cell.y);

      cell = (KeepBuildCell){ (gint32) place.x, (gint32) place.y,
                              turn_tile (turned->profile, layer->layer, self->turn, cell.tile) };
      g_array_append_val (cells, cell);
    }
}

/**
 * keep_build_turn:
 * @self: a build
 * @turn: how to flip or turn it
 *
 * Flips a build, or turns it by a quarter. Records go with the cells that they are drawn in, and
 * stay upright. Areas turn with their residents, and children turn about their parents.
 *
 * Returns: (transfer full): the turned copy
 */
KeepBuild *
keep_build_turn (const KeepBuild *self, KeepTurn turn)
{
  KeepBuild *turned;
  KeepTurning turning;

  g_return_val_if_fail (self != NULL, NULL);
  g_return_val_if_fail (turn <= KEEP_TURN_LEFT, NULL);

  turned = keep_build_new_like (self, FALSE);
  if (keep_turn_is_quarter (turn))
    {
      turned->width = self->height;
      turned->height = self->width;
    }
  turning = (KeepTurning){ turn, keep_build_get_bounds (self, 0, 0),
                           keep_build_get_bounds (turned, 0, 0) };
  for (guint i = 0; i < self->layers->len; i++)
    turn_layer (&turning, self->layers->pdata[i], turned);
  for (guint i = 0; i < self->records->len; i++)
    turn_record (&turning, self->records->pdata[i], turned);
  return turned;
}
