#pragma once

#include "canvas/keep-canvas.h"
#include "canvas/keep-screen-cache.h"

struct _KeepCanvas
{
  GtkWidget parent_instance;

  KeepToolbox *toolbox;
  KeepDocument *document;
  KeepScreenCache *cache;

  KeepCamera camera;
  gboolean is_framed;
  KeepRect world; /* zooming out ends once this fits */
  KeepShowFlags flags;
  gboolean is_sharp; /* the last frame lacked no piece */
  gboolean has_told_failure;
  gboolean had_generator;

  /* keep-canvas-compare.c */
  KeepScreenCache *other_cache;
  KeepScreenCache *changes_cache;

  /* keep-canvas-heat.c */
  gboolean shows_heat;
  GArray *heat;

  /* keep-canvas-input.c */
  gboolean has_pointer;
  double pointer_x;
  double pointer_y;
  KeepPoint hover;
  gboolean space_is_held;
  gboolean is_panning;
  double unspent_zoom;
  int pinch_level;
};

void keep_canvas_camera_moved (KeepCanvas *self);
void keep_canvas_hover_moved (KeepCanvas *self);
void keep_canvas_zoom_at (KeepCanvas *self, int level, double x, double y);

/* keep-canvas-input.c */
void keep_canvas_init_input (KeepCanvas *self);
void keep_canvas_follow_pointer (KeepCanvas *self);
void keep_canvas_update_cursor (KeepCanvas *self);

/* keep-canvas-heat.c */
void keep_canvas_update_heat (KeepCanvas *self);
void keep_canvas_draw_heat (KeepCanvas *self, const KeepOverlay *overlay);

/* keep-canvas-compare.c */
void keep_canvas_update_comparison (KeepCanvas *self);
void keep_canvas_draw_comparison (KeepCanvas *self, GtkSnapshot *snapshot, const KeepView *view);
