#include "config.h"

#include <math.h>

#include "render/keep-camera.h"

/* At this level, every cell that a room can hold fits in 512 pixels. */
#define LAST_LEVEL 54

static double
get_level_scale (int level)
{
  static const double close[] = { 64, 48, 32, 24, 16, 12, 8, 6, 4, 3, 2, 1 };
  int far = level - (int) G_N_ELEMENTS (close);

  return far < 0 ? close[level] : 1 / ldexp (2 + far % 2, far / 2);
}

/**
 * keep_camera_get_scale:
 *
 * Returns: the interface's pixels per tile
 */
double
keep_camera_get_scale (const KeepCamera *self)
{
  return get_level_scale (self->level);
}

static double
get_aspect (const KeepCamera *self)
{
  return self->aspect > 0 ? self->aspect : 1;
}

double
keep_camera_get_row_scale (const KeepCamera *self)
{
  return keep_camera_get_scale (self) * get_aspect (self);
}

/**
 * keep_camera_get_view:
 * @density: the screen's pixels for one of the interface's
 *
 * Returns: the picture that fills the window
 */
KeepView
keep_camera_get_view (const KeepCamera *self, int density)
{
  double scale = keep_camera_get_scale (self);

  return (KeepView){
    .scale = scale * density,
    .x = llround (self->x * scale - self->width / 2.0) * density,
    .y = llround (self->y * keep_camera_get_row_scale (self) - self->height / 2.0) * density,
    .width = self->width * density,
    .height = self->height * density,
    .density = density,
    .flags = self->has_parallax ? KEEP_SHOW_PARALLAX : 0,
    .aspect = self->aspect,
  };
}

/**
 * keep_camera_locate:
 * @x: (out): what is drawn at that point of the window, in tiles
 * @y: (out): likewise
 */
void
keep_camera_locate (const KeepCamera *self, double window_x, double window_y, double *x, double *y)
{
  KeepView view = keep_camera_get_view (self, 1);

  *x = ((double) view.x + window_x) / view.scale;
  *y = ((double) view.y + window_y) / keep_view_get_row_scale (&view);
}

/**
 * keep_camera_pan:
 * @dx: in the interface's pixels
 * @dy: likewise
 */
void
keep_camera_pan (KeepCamera *self, double dx, double dy)
{
  double scale = keep_camera_get_scale (self);

  self->x = fmin (fmax (self->x + dx / scale, -KEEP_MAX_COORDINATE), KEEP_MAX_COORDINATE);
  self->y = fmin (fmax (self->y + dy / keep_camera_get_row_scale (self), -KEEP_MAX_COORDINATE),
                  KEEP_MAX_COORDINATE);
}

/**
 * keep_camera_zoom:
 *
 * Goes to @level, and keeps what is at that point of the window in its place.
 */
void
keep_camera_zoom (KeepCamera *self, int level, double window_x, double window_y)
{
  double dx = window_x - self->width / 2.0;
  double dy = window_y - self->height / 2.0;

  keep_camera_pan (self, dx, dy);
  self->level = CLAMP (level, 0, LAST_LEVEL);
  keep_camera_pan (self, -dx, -dy);
}

/**
 * keep_camera_find_level:
 *
 * Returns: the closest level at which all of @cells fit in the window
 */
int
keep_camera_find_level (const KeepCamera *self, KeepRect cells)
{
  int level = 0;

  while (level < LAST_LEVEL &&
         ((double) cells.width * get_level_scale (level) > self->width ||
          (double) cells.height * get_aspect (self) * get_level_scale (level) > self->height))
    level++;
  return level;
}

/**
 * keep_camera_frame:
 *
 * Shows all of @cells in the middle, from no closer than @closest_level.
 */
void
keep_camera_frame (KeepCamera *self, KeepRect cells, int closest_level)
{
  self->level = MAX (keep_camera_find_level (self, cells), closest_level);
  self->x = (double) cells.x + (double) cells.width / 2;
  self->y = (double) cells.y + (double) cells.height / 2;
}
