/* Flipping and turning shapes and sprites. */

#include "config.h"

#include <math.h>

#include "base/keep-error-private.h"
#include "build/keep-build-turn-private.h"
#include "edit/keep-edit-figures-private.h"
#include "edit/keep-transaction-private.h"

gboolean
keep_turn_is_quarter (KeepTurn turn)
{
  return turn == KEEP_TURN_RIGHT || turn == KEEP_TURN_LEFT;
}

KeepVector
keep_turn_vector (KeepTurn turn, KeepVector vector)
{
  KeepVector turned = keep_turn_is_quarter (turn) ? (KeepVector){ vector.y, vector.x } : vector;

  if (turn == KEEP_TURN_FLIP_X || turn == KEEP_TURN_RIGHT)
    return (KeepVector){ -turned.x, turned.y };
  return (KeepVector){ turned.x, -turned.y };
}

/* The point of the room that the turn carries to the figure's new position. A box is mirrored by
 * starting it from its other side. */
KeepVector
keep_figure_find_turned_origin (const KeepFigure *self, KeepTurn turn)
{
  KeepVector middle = keep_box_get_middle (self->box);

  if (keep_turn_is_quarter (turn) || keep_figure_type_has_points (self->type))
    return self->position;
  return keep_figure_to_room (self, turn == KEEP_TURN_FLIP_X ? (KeepVector){ 2 * middle.x, 0 }
                                                             : (KeepVector){ 0, 2 * middle.y });
}

static KeepVector
mirror (KeepVector point, gconstpointer turn)
{
  return keep_turn_vector (*(const KeepTurn *) turn, point);
}

/* Changes all but the position in a part's @text. A text stays readable. */
void
keep_figure_put_turned (const KeepFigure *self, KeepTurn turn, char **text, GError **error)
{
  if (keep_turn_is_quarter (turn))
    {
      keep_figure_put_rotation (self, self->rotation + (turn == KEEP_TURN_RIGHT ? 90 : -90), text,
                                error);
      return;
    }
  keep_figure_map_points (self, mirror, &turn, text, error);
  keep_figure_put_rotation (self, -self->rotation, text, error);
  if (self->type == KEEP_FIGURE_SPRITE && turn == KEEP_TURN_FLIP_X)
    keep_figure_put_switch (self, KEEP_FIGURE_FLIP_X, !self->flips_x, text, error);
  else if (self->type == KEEP_FIGURE_SPRITE)
    keep_figure_put_switch (self, KEEP_FIGURE_FLIP_Y, !self->flips_y, text, error);
}

typedef struct
{
  KeepTurn turn;
  KeepVector least; /* the corners of all that turns */
  KeepVector most;
  guint count;
  gboolean has_figure;
} Group;

static gboolean
add_to_group (const KeepRecord *record, const KeepPart *part, gpointer user_data, GError **error)
{
  Group *self = user_data;
  KeepBox box = keep_part_get_drawn_box (part);

  if (part->width > 0)
    return keep_fail (error, KEEP_ERROR_INVALID, _ ("To flip or turn an area, select its cells"));
  if (!part->is_placed)
    return TRUE;
  self->least = (KeepVector){ fmin (self->least.x, box.x), fmin (self->least.y, box.y) };
  self->most = (KeepVector){ fmax (self->most.x, box.x + box.width),
                             fmax (self->most.y, box.y + box.height) };
  self->has_figure |= keep_part_get_figure (part).type != KEEP_FIGURE_MARKER;
  self->count++;
  return TRUE;
}

static KeepVector
carry (KeepVector point, gconstpointer user_data)
{
  const Group *self = user_data;
  KeepVector pivot = { (self->least.x + self->most.x) / 2, (self->least.y + self->most.y) / 2 };
  KeepVector arm =
      keep_turn_vector (self->turn, (KeepVector){ point.x - pivot.x, point.y - pivot.y });

  return (KeepVector){ pivot.x + arm.x, pivot.y + arm.y };
}

static KeepShift
shift_part (const KeepPart *part,
            const KeepPart *parent,
            KeepShift parents_shift,
            gpointer user_data)
{
  const Group *self = user_data;
  KeepFigure figure = keep_part_get_figure (part);
  KeepVector place = carry (keep_figure_find_turned_origin (&figure, self->turn), self);

  return (KeepShift){ place.x - part->x, place.y - part->y };
}

/* A guard who is only made to face the other way keeps the path. */
static void
rewrite_part (
    const KeepPart *part, KeepShift shift, char **text, gpointer user_data, GError **error)
{
  const Group *self = user_data;
  KeepFigure figure = keep_part_get_figure (part);

  keep_part_map_points (part, shift, self->count > 1 ? carry : NULL, self, text, error);
  if (figure.type != KEEP_FIGURE_MARKER)
    keep_figure_put_turned (&figure, self->turn, text, error);
}

/* Flips or turns the records about the middle of what they cover, sprites included. */
gboolean
keep_transaction_turn_records (KeepTransaction *self,
                               const KeepSelection *selection,
                               KeepTurn turn,
                               GError **error)
{
  Group group = { turn, { INFINITY, INFINITY }, { -INFINITY, -INFINITY } };

  if (!keep_selection_foreach_part (selection, keep_transaction_get_snapshot (self), add_to_group,
                                    &group, self->progress, error))
    return FALSE;
  if (!group.has_figure && group.count < 2)
    return keep_fail (error, KEEP_ERROR_INVALID,
                      _ ("Only a shape or a record with a sprite can be flipped or turned"));
  return keep_transaction_rewrite_selection (self, selection, shift_part, rewrite_part, &group,
                                             error);
}
