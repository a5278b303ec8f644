/* Where a record's handles are. */

#include "config.h"

#include <math.h>

#include "edit/keep-edit-fields.h"
#include "edit/keep-figure-grips.h"

/* In the interface's pixels. */
#define LEAST_SIDE_FOR_CORNERS 20
#define LEAST_SIDE_FOR_MIDDLE 56
#define LEAST_GAP_FOR_POINT 40
#define ROTATION_DISTANCE 24
#define POINT_CLEARANCE 14

/* More handles would slow a frame down. */
#define MOST_POINTS 1000

/* @points are in the room. Those that have no place have a NAN. */
static void
add_points (GArray *grips, GArray *points, int field, gboolean is_closed, double scale)
{
  for (guint i = 0; points->len <= MOST_POINTS && i < points->len; i++)
    {
      KeepVector a = g_array_index (points, KeepVector, i);
      KeepVector b = g_array_index (points, KeepVector, (i + 1) % points->len);
      KeepFigureGrip point = { KEEP_GRIP_POINT, a, .field = field, .index = (int) i };
      KeepFigureGrip between = { KEEP_GRIP_NEW_POINT,
                                 { (a.x + b.x) / 2, (a.y + b.y) / 2 },
                                 .field = field,
                                 .index = (int) i + 1 };

      if (!isnan (a.x))
        g_array_append_val (grips, point);
      if ((is_closed || i + 1 < points->len) &&
          hypot (b.x - a.x, b.y - a.y) * scale >= LEAST_GAP_FOR_POINT)
        g_array_append_val (grips, between);
    }
}

static void
add_field (
    GArray *grips, const KeepPart *part, const KeepTypedField *field, int index, double scale)
{
  g_autoptr (GArray) values = keep_typed_field_list_values (field, part->json);
  g_autoptr (GArray) points = g_array_new (FALSE, FALSE, sizeof (KeepVector));

  for (guint i = 0; i < values->len; i++)
    {
      KeepVector point;

      if (!keep_part_locate_point (part, field, g_array_index (values, KeepJson, i), &point))
        point = (KeepVector){ NAN, NAN };
      g_array_append_val (points, point);
    }
  add_points (grips, points, index, FALSE, scale);
}

/* Those of a polygon lie a little outside, clear of its points. */
static void
add_frame (GArray *grips, const KeepFigure *figure, double scale)
{
  gboolean has_points = keep_figure_type_has_points (figure->type);
  KeepVector middle = keep_box_get_middle (figure->box);
  double margin = has_points ? POINT_CLEARANCE / scale : 0;
  KeepVector half = { figure->box.width / 2 + margin, figure->box.height / 2 + margin };
  char *const *pointers = figure->layout->pointers;
  gboolean has_size =
      has_points || (pointers[KEEP_FIGURE_WIDTH] != NULL && pointers[KEEP_FIGURE_HEIGHT] != NULL);
  KeepFigureGrip grip = { KEEP_GRIP_SIZE };

  if (fmax (figure->box.width, figure->box.height) * scale < LEAST_SIDE_FOR_CORNERS)
    return;
  for (grip.down = 1; has_size && grip.down >= -1; grip.down--)
    for (grip.across = 1; grip.across >= -1; grip.across--)
      {
        double side = grip.across == 0 ? figure->box.width : figure->box.height;

        grip.direction = figure->rotation + atan2 (grip.down, grip.across) * 180 / G_PI;
        grip.place = keep_figure_to_room (
            figure, (KeepVector){ middle.x + grip.across * half.x, middle.y + grip.down * half.y });
        if ((grip.across != 0 && grip.down != 0) ||
            (grip.across != grip.down && !has_points && side * scale >= LEAST_SIDE_FOR_MIDDLE))
          g_array_append_val (grips, grip);
      }
  grip = (KeepFigureGrip){
    KEEP_GRIP_ROTATION,
    keep_figure_to_room (figure,
                         (KeepVector){ middle.x, middle.y - half.y - ROTATION_DISTANCE / scale })
  };
  if (pointers[KEEP_FIGURE_ROTATION] != NULL)
    g_array_append_val (grips, grip);
}

/* Each KeepFigureGrip that the part has at @scale pixels a tile. */
GArray *
keep_part_list_grips (const KeepPart *self, double scale)
{
  const KeepBlueprint *blueprint =
      keep_profile_find_blueprint (self->profile, self->kind, self->json);
  GArray *grips = g_array_new (FALSE, FALSE, sizeof (KeepFigureGrip));
  KeepFigure figure = keep_part_get_figure (self);
  g_autoptr (GArray) points = keep_figure_list_points (&figure);

  if (!self->is_placed || keep_part_is_locked (self) || keep_part_is_hidden (self))
    return grips;
  for (guint i = 0; i < points->len; i++)
    g_array_index (points, KeepVector, i) =
        keep_figure_to_room (&figure, g_array_index (points, KeepVector, i));
  add_points (grips, points, -1, figure.type == KEEP_FIGURE_POLYGON, scale);
  for (guint i = 0; blueprint != NULL && i < blueprint->fields->len; i++)
    if (((KeepTypedField *) blueprint->fields->pdata[i])->type == KEEP_FIELD_POINT)
      add_field (grips, self, blueprint->fields->pdata[i], (int) i, scale);
  if (figure.type != KEEP_FIGURE_MARKER)
    add_frame (grips, &figure, scale);
  return grips;
}
