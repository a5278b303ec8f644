#pragma once

#include "render/keep-render.h"

G_BEGIN_DECLS

/**
 * KeepCamera:
 * @level: the zoom: 0 is 64 pixels a tile, and each level shows more of the world
 * @x: the point in the middle of the window, in tiles
 * @y: likewise
 * @width: the window, in the interface's pixels
 * @height: likewise
 * @aspect: as in a view
 * @has_parallax: whether its views have %KEEP_SHOW_PARALLAX
 *
 * Where a window looks. At every level a tile has a whole number of pixels, or a pixel
 * a whole number of tiles, so that nothing is blurred or uneven.
 */
typedef struct
{
  int level;
  double x;
  double y;
  int width;
  int height;
  double aspect;
  gboolean has_parallax;
} KeepCamera;

double keep_camera_get_scale (const KeepCamera *self);
double keep_camera_get_row_scale (const KeepCamera *self);
KeepView keep_camera_get_view (const KeepCamera *self, int density);
void
keep_camera_locate (const KeepCamera *self, double window_x, double window_y, double *x, double *y);
void keep_camera_pan (KeepCamera *self, double dx, double dy);
void keep_camera_zoom (KeepCamera *self, int level, double window_x, double window_y);
int keep_camera_find_level (const KeepCamera *self, KeepRect cells);
void keep_camera_frame (KeepCamera *self, KeepRect cells, int closest_level);

G_END_DECLS
