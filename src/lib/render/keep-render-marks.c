/* One record as a sprite, a shape, a marker or an outline. */

#include "config.h"

#include <math.h>

#include "render/keep-render-private.h"

/* Opaque ARGB. */
guint32
keep_get_kind_color (KeepKind kind)
{
  static const guint32 colors[KEEP_N_OWN_KINDS] = {
    [KEEP_KIND_ENTITIES] = 0xff8a1e,   [KEEP_KIND_PLAYERS] = 0xffffff,
    [KEEP_KIND_STRUCTURES] = 0xc88bff, [KEEP_KIND_CONTAINERS] = 0xffe14a,
    [KEEP_KIND_RESOURCES] = 0x5df2a0,  [KEEP_KIND_AREAS] = 0xff6b6b,
    [KEEP_KIND_CHUNKS] = 0xffd23f,
  };
  static const guint32 games_colors[KEEP_N_GAMES_KIND_COLORS] = {
    0xff5c8a, 0x4fd8ff, 0xffb347, 0xb6f24a, 0xa88bff, 0x3df2d0, 0xfff07a, 0xff8ff0,
  };

  return 0xff000000 | (kind < KEEP_N_OWN_KINDS
                           ? colors[kind]
                           : games_colors[(kind - KEEP_N_OWN_KINDS) % KEEP_N_GAMES_KIND_COLORS]);
}

void
keep_set_kind_color (cairo_t *cr, KeepKind kind)
{
  keep_set_source_argb (cr, keep_get_kind_color (kind), 1);
}

static void
draw_dot (cairo_t *cr, KeepKind kind, KeepBox box, double edge)
{
  cairo_set_source_rgb (cr, 0.1, 0.1, 0.12);
  cairo_rectangle (cr, box.x, box.y, box.width, box.height);
  cairo_fill (cr);
  keep_set_kind_color (cr, kind);
  cairo_rectangle (cr, box.x + edge, box.y + edge, box.width - 2 * edge, box.height - 2 * edge);
  cairo_fill (cr);
}

static void
stroke_edged (cairo_t *cr, KeepKind kind, double width)
{
  cairo_set_line_width (cr, 2 * width);
  cairo_set_source_rgba (cr, 0.1, 0.1, 0.12, 0.7);
  cairo_stroke_preserve (cr);
  cairo_set_line_width (cr, width);
  keep_set_kind_color (cr, kind);
}

static void
draw_marker (cairo_t *cr, KeepKind kind, KeepBox box, double density)
{
  cairo_move_to (cr, box.x + box.width / 2, box.y);
  cairo_line_to (cr, box.x + box.width, box.y + box.height / 2);
  cairo_line_to (cr, box.x + box.width / 2, box.y + box.height);
  cairo_line_to (cr, box.x, box.y + box.height / 2);
  cairo_close_path (cr);
  stroke_edged (cr, kind, 1.5 * density);
  cairo_fill (cr);
}

/* A head and shoulders on a disc, which shows on any ground. */
static void
draw_person (cairo_t *cr, KeepBox box, double density)
{
  double x = box.x + box.width / 2;
  double y = box.y + box.height / 2;
  double radius = box.width / 2 - density;

  cairo_new_path (cr);
  cairo_arc (cr, x, y, radius, 0, 2 * G_PI);
  cairo_set_source_rgb (cr, 0.11, 0.44, 0.85);
  cairo_fill_preserve (cr);
  stroke_edged (cr, KEEP_KIND_PLAYERS, 1.25 * density);
  cairo_stroke (cr);
  cairo_arc (cr, x, y - 0.25 * radius, 0.3 * radius, 0, 2 * G_PI);
  cairo_new_sub_path (cr);
  cairo_arc (cr, x, y + 0.65 * radius, 0.52 * radius, G_PI, 2 * G_PI);
  cairo_fill (cr);
}

static void
draw_outline (cairo_t *cr, KeepKind kind, KeepBox box, const KeepView *view)
{
  /* cairo's coordinates overflow past 2^23, so edges out of sight are brought near. */
  double margin = 8 * view->density;
  double left = fmax (box.x, -margin);
  double top = fmax (box.y, -margin);
  double right = fmin (box.x + box.width, view->width + margin);
  double bottom = fmin (box.y + box.height, view->height + margin);

  cairo_rectangle (cr, left, top, right - left, bottom - top);
  stroke_edged (cr, kind, 2 * view->density);
  cairo_stroke (cr);
}

/* Whether what is drawn in those @pixels, or its label, can show. */
gboolean
keep_view_is_near (const KeepView *self, KeepBox pixels)
{
  double reach = KEEP_LABEL_REACH * self->density;

  return pixels.x < self->width + reach && pixels.y < self->height + reach &&
         pixels.x + pixels.width > -reach && pixels.y + pixels.height > -reach;
}

/* @layer is NULL for a record that is in none. */
void
keep_draw_mark (cairo_t *cr,
                const KeepMark *mark,
                KeepKind kind,
                const KeepLayerInfo *layer,
                const KeepView *view)
{
  KeepBox box = keep_view_to_pixels (view, mark->box);
  const KeepFigure *figure = &mark->figure;

  if (!keep_view_is_near (view, box))
    return;
  if (mark->style == KEEP_MARK_SPRITE && figure->type == KEEP_FIGURE_SPRITE)
    keep_draw_figure_sprite (cr, figure, mark->sprite, view);
  else if (mark->style == KEEP_MARK_SPRITE)
    keep_draw_sprite (cr, mark->sprite, box);
  else if (mark->style == KEEP_MARK_SHAPE)
    keep_draw_shape (cr, figure, kind, layer, view);
  else if (mark->style == KEEP_MARK_MARKER)
    draw_marker (cr, kind, box, view->density);
  else if (mark->style == KEEP_MARK_PERSON)
    draw_person (cr, box, view->density);
  else if (mark->style == KEEP_MARK_OUTLINE)
    draw_outline (cr, kind, box, view);
  else if (mark->style == KEEP_MARK_DOT)
    draw_dot (cr, kind, box, view->density);
}

/* Draws a placed part as a picture of its room would, without its label. */
void
keep_draw_part (cairo_t *cr, const KeepPart *part, const KeepView *view)
{
  KeepMark mark = keep_mark_new (part, part->profile, view);

  keep_draw_mark (cr, &mark, part->kind, NULL, view);
}

/* Fits a shape, or a sprite as it is turned, into a square. A text would be too small to read. */
static void
draw_figure_icon (cairo_t *cr, KeepKind kind, KeepMark mark, int size)
{
  static const char letter[] = "{\"text\":\"T\",\"fontSize\":26}";
  KeepView view = { .width = size, .height = size, .density = size / 32.0 };
  KeepVector middle;

  if (mark.figure.type == KEEP_FIGURE_TEXT)
    {
      mark.box = (KeepBox){ 0, 0, 0.6, 1 };
      mark.figure = (KeepFigure){
        KEEP_FIGURE_TEXT, { letter, strlen (letter) }, .box = mark.box, .pixels = 32
      };
    }
  view.aspect = mark.figure.aspect;
  middle = keep_box_get_middle (mark.box);
  view.scale =
      (mark.style == KEEP_MARK_SHAPE ? 0.8 : 1) * size /
      fmax (fmax (mark.box.width,
                  keep_figure_to_widths (&mark.figure, (KeepVector){ 0, mark.box.height }).y),
            0.01);
  view.x = llround (middle.x * view.scale - size / 2.0);
  view.y = llround (middle.y * keep_view_get_row_scale (&view) - size / 2.0);
  keep_draw_mark (cr, &mark, kind, NULL, &view);
}

/**
 * keep_render_icon:
 *
 * Returns: (transfer full): a square picture of the part's sprite or marker, for a list
 */
cairo_surface_t *
keep_render_icon (KeepProfile *profile, const KeepPart *part, int size)
{
  cairo_surface_t *surface = cairo_image_surface_create (CAIRO_FORMAT_ARGB32, size, size);
  cairo_t *cr = cairo_create (surface);
  KeepView view = { .scale = size, .width = size, .height = size, .density = size / 32.0 };
  KeepMark mark = keep_mark_new (part, profile, &view);
  KeepBox inset = { size / 4.0, size / 4.0, size / 2.0, size / 2.0 };

  if (mark.figure.type != KEEP_FIGURE_MARKER)
    draw_figure_icon (cr, part->kind, mark, size);
  else if (mark.style == KEEP_MARK_SPRITE)
    {
      double height = mark.box.height * keep_profile_get_aspect (profile);
      double scale = size / fmax (mark.box.width, height);
      KeepBox box = { 0, 0, mark.box.width * scale, height * scale };

      box.x = floor ((size - box.width) / 2);
      box.y = floor ((size - box.height) / 2);
      keep_draw_sprite (cr, mark.sprite, box);
    }
  else if (mark.style == KEEP_MARK_PERSON)
    draw_person (cr, (KeepBox){ size / 8.0, size / 8.0, size * 0.75, size * 0.75 }, view.density);
  else if (mark.style == KEEP_MARK_OUTLINE)
    draw_outline (cr, part->kind, inset, &view);
  else
    draw_marker (cr, part->kind, inset, view.density);

  cairo_destroy (cr);
  cairo_surface_flush (surface);
  return surface;
}
