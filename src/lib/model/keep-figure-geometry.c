/* Where a figure lies in the room, and what it covers. */

#include "config.h"

#include <math.h>

#include "model/keep-figure.h"

#define ELLIPSE_CORNERS 256

/* In tiles: the thickness of a level or an upright path, since an empty box means no place. */
#define LEAST_SIDE 1e-6

/* Clockwise, since rows grow downwards. Quarter turns are exact. */
KeepVector
keep_vector_rotate (KeepVector self, double degrees)
{
  gboolean is_quarter = fmod (degrees, 90) == 0;
  double sine = sin (degrees * G_PI / 180);
  double cosine = cos (degrees * G_PI / 180);

  if (is_quarter)
    {
      sine = round (sine);
      cosine = round (cosine);
    }
  return (KeepVector){ self.x * cosine - self.y * sine, self.x * sine + self.y * cosine };
}

/* Converts a distance from tiles' widths both ways to columns and rows. */
KeepVector
keep_figure_to_cells (const KeepFigure *self, KeepVector widths)
{
  return (KeepVector){ widths.x, self->aspect > 0 ? widths.y / self->aspect : widths.y };
}

KeepVector
keep_figure_to_widths (const KeepFigure *self, KeepVector cells)
{
  return (KeepVector){ cells.x, self->aspect > 0 ? cells.y * self->aspect : cells.y };
}

KeepVector
keep_figure_to_room (const KeepFigure *self, KeepVector own)
{
  KeepVector turned = keep_figure_to_cells (self, keep_vector_rotate (own, self->rotation));

  return (KeepVector){ self->position.x + turned.x, self->position.y + turned.y };
}

KeepVector
keep_figure_from_room (const KeepFigure *self, KeepVector point)
{
  KeepVector way = { point.x - self->position.x, point.y - self->position.y };

  return keep_vector_rotate (keep_figure_to_widths (self, way), -self->rotation);
}

/* The corners of its outline, in its own coordinates. */
static GArray *
list_corners (const KeepFigure *self)
{
  GArray *corners = keep_figure_list_points (self);
  KeepBox box = self->box;
  KeepVector middle = keep_box_get_middle (box);
  double radius = fmin (box.width, box.height) / 2;
  KeepVector radii = self->type == KEEP_FIGURE_CAPSULE
                         ? (KeepVector){ radius, radius }
                         : (KeepVector){ box.width / 2, box.height / 2 };

  /* A capsule is a circle whose quarters are pulled apart. */
  if (self->type == KEEP_FIGURE_ELLIPSE || self->type == KEEP_FIGURE_CAPSULE)
    for (int i = 0; i < ELLIPSE_CORNERS; i++)
      {
        double angle = 2 * G_PI * i / ELLIPSE_CORNERS;
        KeepVector corner = {
          middle.x + cos (angle) * radii.x + copysign (box.width / 2 - radii.x, cos (angle)),
          middle.y + sin (angle) * radii.y + copysign (box.height / 2 - radii.y, sin (angle))
        };

        g_array_append_val (corners, corner);
      }
  else if (!keep_figure_type_has_points (self->type))
    g_array_append_vals (corners,
                         (KeepVector[]){ { box.x, box.y },
                                         { box.x + box.width, box.y },
                                         { box.x + box.width, box.y + box.height },
                                         { box.x, box.y + box.height } },
                         4);
  return corners;
}

static KeepBox
get_ellipse_bounds (const KeepFigure *self)
{
  KeepVector middle = keep_figure_to_room (self, keep_box_get_middle (self->box));
  KeepVector across = keep_vector_rotate ((KeepVector){ self->box.width, 0 }, self->rotation);
  KeepVector down = keep_vector_rotate ((KeepVector){ 0, self->box.height }, self->rotation);
  double width = hypot (across.x, down.x);
  double height = keep_figure_to_cells (self, (KeepVector){ 0, hypot (across.y, down.y) }).y;

  return (KeepBox){ middle.x - width / 2, middle.y - height / 2, width, height };
}

/* The least upright box around a shape or a sprite, in the room. */
KeepBox
keep_figure_get_bounds (const KeepFigure *self)
{
  g_autoptr (GArray) corners = NULL;
  KeepVector least = { INFINITY, INFINITY };
  KeepVector most = { -INFINITY, -INFINITY };

  if (self->type == KEEP_FIGURE_ELLIPSE)
    return get_ellipse_bounds (self);
  corners = list_corners (self);
  if (corners->len == 0)
    return (KeepBox){ self->position.x, self->position.y, LEAST_SIDE, LEAST_SIDE };
  for (guint i = 0; i < corners->len; i++)
    {
      KeepVector corner = keep_figure_to_room (self, g_array_index (corners, KeepVector, i));

      least = (KeepVector){ fmin (least.x, corner.x), fmin (least.y, corner.y) };
      most = (KeepVector){ fmax (most.x, corner.x), fmax (most.y, corner.y) };
    }
  return (KeepBox){ least.x, least.y, fmax (most.x - least.x, LEAST_SIDE),
                    fmax (most.y - least.y, LEAST_SIDE) };
}

/* By the even-odd rule. A path contains nothing. */
gboolean
keep_figure_contains (const KeepFigure *self, KeepVector point)
{
  g_autoptr (GArray) corners = list_corners (self);
  KeepVector own = keep_figure_from_room (self, point);
  gboolean is_inside = FALSE;

  for (guint i = 0; self->type != KEEP_FIGURE_PATH && i < corners->len; i++)
    {
      KeepVector a = g_array_index (corners, KeepVector, i);
      KeepVector b = g_array_index (corners, KeepVector, (i + 1) % corners->len);

      if ((a.y > own.y) != (b.y > own.y) && own.x < a.x + (own.y - a.y) * (b.x - a.x) / (b.y - a.y))
        is_inside = !is_inside;
    }
  return is_inside;
}

static double
measure_to_segment (KeepVector point, KeepVector a, KeepVector b)
{
  double dx = b.x - a.x;
  double dy = b.y - a.y;
  double square = dx * dx + dy * dy;
  double share = square > 0 ? ((point.x - a.x) * dx + (point.y - a.y) * dy) / square : 0;

  share = CLAMP (share, 0, 1);
  return hypot (point.x - a.x - share * dx, point.y - a.y - share * dy);
}

/* How far @point is from the outline, within or without. */
double
keep_figure_measure_distance (const KeepFigure *self, KeepVector point)
{
  g_autoptr (GArray) corners = list_corners (self);
  KeepVector own = keep_figure_from_room (self, point);
  double distance = INFINITY;

  for (guint i = self->type == KEEP_FIGURE_PATH; i < corners->len; i++)
    distance = fmin (distance, measure_to_segment (own, g_array_index (corners, KeepVector, i),
                                                   g_array_index (corners, KeepVector,
                                                                  (i > 0 ? i : corners->len) - 1)));
  return distance;
}
