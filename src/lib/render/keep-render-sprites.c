/* One picture in a box: as it is, turned or flipped, and with its collision shapes. */

#include "config.h"

#include <math.h>

#include "render/keep-render-private.h"

#define COLLISION_COLOR 0xff00e0ff
/* Collision shapes are traced this many times as large, since tracing rounds to whole units. */
#define FINENESS 16

static KeepBox
fit_picture (const KeepSprite *sprite, KeepBox box)
{
  const KeepTexture *texture = sprite->texture;
  double scale = fmin (box.width / texture->width, box.height / texture->height);

  if (!sprite->keeps_aspect)
    return box;
  return (KeepBox){ box.x + (box.width - texture->width * scale) / 2,
                    box.y + (box.height - texture->height * scale) / 2, texture->width * scale,
                    texture->height * scale };
}

/* From here on, @cr counts the pixels of @picture, which is its source and fills @box. */
static void
enter_picture (cairo_t *cr, const KeepPicture *picture, KeepBox box, cairo_filter_t filter)
{
  cairo_surface_t *image =
      cairo_image_surface_create_for_data ((guchar *) picture->pixels, CAIRO_FORMAT_ARGB32,
                                           picture->width, picture->height, picture->width * 4);

  cairo_save (cr);
  cairo_translate (cr, box.x, box.y);
  cairo_scale (cr, box.width / picture->width, box.height / picture->height);
  cairo_set_source_surface (cr, image, 0, 0);
  cairo_pattern_set_filter (cairo_get_source (cr), filter);
  cairo_surface_destroy (image);
}

void
keep_draw_faded_sprite (cairo_t *cr, const KeepSprite *sprite, KeepBox box, double opacity)
{
  box = fit_picture (sprite, box);
  enter_picture (cr, keep_texture_pick (sprite->texture, box.width), box, CAIRO_FILTER_NEAREST);
  cairo_paint_with_alpha (cr, keep_opacity_to_alpha (opacity) / 255.0);
  cairo_restore (cr);
}

void
keep_draw_sprite (cairo_t *cr, const KeepSprite *sprite, KeepBox box)
{
  keep_draw_faded_sprite (cr, sprite, box, 1);
}

/* As Tiled does it: between the texels, from as many as the @zoom shows, and with a sharp edge. */
static void
draw_smoothly (cairo_t *cr, const KeepSprite *sprite, KeepBox box, double zoom)
{
  const KeepPicture *picture =
      keep_texture_pick (sprite->texture, fmax (box.width, sprite->texture->width * zoom));

  enter_picture (cr, picture, fit_picture (sprite, box), CAIRO_FILTER_BILINEAR);
  cairo_pattern_set_extend (cairo_get_source (cr), CAIRO_EXTEND_PAD);
  cairo_set_antialias (cr, CAIRO_ANTIALIAS_NONE);
  cairo_rectangle (cr, 0, 0, picture->width, picture->height);
  cairo_fill (cr);
  cairo_restore (cr);
}

/* Outlines the shapes of a tile whose picture fills @box. */
void
keep_draw_collision (cairo_t *cr, const KeepSprite *sprite, KeepBox box, double density)
{
  if (sprite->texture == NULL)
    return;
  box = fit_picture (sprite, box);
  for (KeepJsonIter iter = keep_json_iter (sprite->collision); keep_json_iter_next (&iter);)
    {
      KeepFigure shape = keep_figure_read_shape (iter.value, 1);

      cairo_save (cr);
      cairo_translate (cr, box.x, box.y);
      cairo_scale (cr, box.width / sprite->texture->width / FINENESS,
                   box.height / sprite->texture->height / FINENESS);
      keep_trace_figure (cr, &shape, &(KeepView){ FINENESS });
      cairo_restore (cr);
      keep_set_source_argb (cr, COLLISION_COLOR, 0.25);
      if (shape.type != KEEP_FIGURE_PATH)
        cairo_fill_preserve (cr);
      keep_set_source_argb (cr, COLLISION_COLOR, 1);
      cairo_set_line_width (cr, 1.5 * density);
      cairo_stroke (cr);
    }
}

/* A tile that is turned, flipped or resized is smoothed, unless the view magnifies the game's
 * pixels. */
static gboolean
is_smoothed (const KeepFigure *figure, const KeepSprite *sprite, const KeepView *view)
{
  return view->scale <= figure->pixels && keep_json_member (figure->json, "tile").text != NULL &&
         (figure->rotation != 0 || figure->flips_x || figure->flips_y ||
          fabs (figure->box.width * figure->pixels - sprite->texture->width) > 1e-6 ||
          fabs (figure->box.height * figure->pixels - sprite->texture->height) > 1e-6);
}

void
keep_draw_figure_sprite (cairo_t *cr,
                         const KeepFigure *figure,
                         const KeepSprite *sprite,
                         const KeepView *view)
{
  gboolean is_smooth = is_smoothed (figure, sprite, view);
  KeepBox own = figure->box;
  KeepBox box = { own.x * view->scale, own.y * view->scale, own.width * view->scale,
                  own.height * view->scale };
  KeepVector origin = keep_view_project (view, figure->position.x, figure->position.y);

  if (is_smooth && fmin (box.width, box.height) >= 1)
    {
      cairo_save (cr);
      cairo_translate (cr, origin.x, origin.y);
      cairo_rotate (cr, figure->rotation * G_PI / 180);
    }
  else if (figure->rotation != 0)
    {
      keep_enter_figure (cr, figure, view);
      box = keep_figure_get_own_pixels (figure, view);
    }
  else
    {
      cairo_save (cr);
      box = keep_view_to_pixels (view, keep_figure_get_bounds (figure));
    }
  cairo_translate (cr, box.x + (figure->flips_x ? box.width : 0),
                   box.y + (figure->flips_y ? box.height : 0));
  cairo_scale (cr, figure->flips_x ? -1 : 1, figure->flips_y ? -1 : 1);
  box.x = box.y = 0;
  if (keep_json_is_true (keep_json_member (figure->json, "flipDiagonal")))
    {
      cairo_transform (cr, &(cairo_matrix_t){ .yx = 1, .xy = 1 });
      box = (KeepBox){ .width = box.height, .height = box.width };
    }
  if (is_smooth)
    draw_smoothly (cr, sprite, box, view->scale / figure->pixels);
  else
    keep_draw_sprite (cr, sprite, box);
  if ((view->flags & KEEP_SHOW_COLLISION) != 0)
    keep_draw_collision (cr, sprite, box, view->density);
  cairo_restore (cr);
}
