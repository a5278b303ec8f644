/* Outlines, badges and tints that are drawn on top of a room's picture. */

#include "config.h"

#include <math.h>

#include "widgets/keep-marks.h"

/* In the interface's pixels. */
#define OUT_OF_SIGHT 128
#define LEAST_LIGHT 10
#define LIGHT_MARGIN 4
#define BADGE_SPACING 20
#define CAPTION_DISTANCE 18
#define CAPTION_PADDING 6

#define MOST_LIGHTS 5000
/* More render nodes than this would slow a frame down. */
#define MOST_OUTLINES 300

const GdkRGBA keep_selection_color = { 1, 0.85F, 0.2F, 1 };
const GdkRGBA keep_cursor_color = { 1, 1, 1, 1 };
const GdkRGBA keep_cell_cursor_color = { 0.21F, 0.52F, 0.89F, 1 };

static const GdkRGBA rim_color = { 0, 0, 0, 0.6F };

/* The same, with places in the cells of @layer or, without one, of the room. */
KeepMarks
keep_marks_for_layer (const KeepMarks *self, KeepSnapshot *snapshot, const KeepLayerInfo *layer)
{
  KeepMarks moved = *self;

  moved.view = keep_view_for_layer (&self->room_view, snapshot, layer);
  return moved;
}

/* What to add to a place in an object @layer to have it where the marks count. KEEP_MAIN_LAYER
 * stands for the room's own cells. */
KeepVector
keep_marks_find_shift (const KeepMarks *self, KeepSnapshot *snapshot, KeepLayer layer)
{
  return keep_view_find_shift (&self->view, &self->room_view, snapshot,
                               layer != KEEP_MAIN_LAYER ? keep_snapshot_get_layer (snapshot, layer)
                                                        : NULL);
}

/* Where @box is in the window, on whole pixels; FALSE if it is out of sight.
 * Far edges are brought near, since floats cannot hold them. */
gboolean
keep_marks_locate (const KeepMarks *self, KeepBox box, graphene_rect_t *bounds)
{
  const KeepView *view = &self->view;
  double x = floor (box.x * view->scale + 0.5) - (double) view->x;
  double y = floor (box.y * keep_view_get_row_scale (view) + 0.5) - (double) view->y;
  double left = fmax (x, -OUT_OF_SIGHT);
  double top = fmax (y, -OUT_OF_SIGHT);
  double right = fmin (x + fmax (1, round (box.width * view->scale)), view->width + OUT_OF_SIGHT);
  double bottom = fmin (y + fmax (1, round (box.height * keep_view_get_row_scale (view))),
                        view->height + OUT_OF_SIGHT);

  graphene_rect_init (bounds, (float) left, (float) top, (float) (right - left),
                      (float) (bottom - top));
  return left < right && top < bottom;
}

static void
append_ring (
    GtkSnapshot *snapshot, graphene_rect_t bounds, float outset, float width, const GdkRGBA *color)
{
  GskRoundedRect ring;

  gsk_rounded_rect_init_from_rect (&ring, graphene_rect_inset (&bounds, -outset, -outset), 0);
  gtk_snapshot_append_border (snapshot, &ring, (const float[]){ width, width, width, width },
                              (const GdkRGBA[]){ *color, *color, *color, *color });
}

/* The outline has a dark rim, so that it shows on any ground. */
void
keep_marks_outline (const KeepMarks *self, KeepBox box, const GdkRGBA *color)
{
  graphene_rect_t bounds;

  if (!keep_marks_locate (self, box, &bounds))
    return;
  append_ring (self->snapshot, bounds, 3, 1, &rim_color);
  append_ring (self->snapshot, bounds, 2, 2, color);
}

/* Goes through those KeepLayeredBox of an array that are in sight. */
typedef struct
{
  const KeepMarks *marks;
  KeepSnapshot *snapshot;
  GArray *places;
  KeepVector step; /* moves them all */
  guint next;
  KeepLayer layer; /* of the last one, since most lie in runs */
  KeepVector shift;
} Sight;

/* Much quicker than keep_marks_locate(), for culling. */
static gboolean
is_in_sight (const KeepView *view, const KeepBox *box)
{
  double left = box->x * view->scale - (double) view->x;
  double top = box->y * keep_view_get_row_scale (view) - (double) view->y;

  return left < view->width && top < view->height && left + box->width * view->scale >= 0 &&
         top + box->height * keep_view_get_row_scale (view) >= 0;
}

static gboolean
find_next_in_sight (Sight *self, KeepBox *box)
{
  for (; self->next < self->places->len; self->next++)
    {
      const KeepLayeredBox *place = &g_array_index (self->places, KeepLayeredBox, self->next);

      if (self->next == 0 || place->layer != self->layer)
        self->shift = keep_marks_find_shift (self->marks, self->snapshot, place->layer);
      self->layer = place->layer;
      *box = place->box;
      box->x += self->shift.x + self->step.x;
      box->y += self->shift.y + self->step.y;
      if (is_in_sight (&self->marks->view, box))
        {
          self->next++;
          return TRUE;
        }
    }
  return FALSE;
}

/* Sets the pixels just around @box in an image as large as the view. */
static void
plot_outline (const KeepView *view, const KeepBox *box, guint32 *pixels, guint32 color)
{
  double x = box->x * view->scale - (double) view->x;
  double y = box->y * keep_view_get_row_scale (view) - (double) view->y;
  int left = (int) MAX (x - 1, 0);
  int top = (int) MAX (y - 1, 0);
  int right = (int) MIN (x + box->width * view->scale + 1, view->width - 1);
  int bottom = (int) MIN (y + box->height * keep_view_get_row_scale (view) + 1, view->height - 1);
  guint32 *first_row = pixels + (gsize) top * view->width;
  guint32 *last_row = pixels + (gsize) bottom * view->width;

  /* Records in a heap would have the same pixels set again and again. */
  if (first_row[left] != 0 && first_row[right] != 0 && last_row[left] != 0 && last_row[right] != 0)
    return;
  for (int column = left; column <= right; column++)
    first_row[column] = last_row[column] = color;
  for (guint32 *row = first_row; row < last_row; row += view->width)
    row[left] = row[right] = color;
}

static void
plot_outlines (const KeepMarks *self, Sight sight, const GdkRGBA *color)
{
  const KeepView *view = &self->view;
  gsize pitch = view->width * sizeof (guint32);
  guint32 *pixels = g_malloc0_n (view->height, pitch);
  g_autoptr (GBytes) bytes = g_bytes_new_take (pixels, view->height * pitch);
  guint32 packed = 0xff000000 | (guint32) (color->red * 255) << 16 |
                   (guint32) (color->green * 255) << 8 | (guint32) (color->blue * 255);
  g_autoptr (GdkTexture) texture = NULL;
  KeepBox box;

  while (find_next_in_sight (&sight, &box))
    plot_outline (view, &box, pixels, packed);
  texture = gdk_memory_texture_new (view->width, view->height, GDK_MEMORY_DEFAULT, bytes, pitch);
  gtk_snapshot_append_texture (self->snapshot, texture,
                               &GRAPHENE_RECT_INIT (0, 0, view->width, view->height));
}

/* Outlines each KeepLayeredBox of @places, a @step away. Where many are in sight, the lines are
 * thin. */
void
keep_marks_outline_each (const KeepMarks *self,
                         KeepSnapshot *snapshot,
                         GArray *places,
                         KeepVector step,
                         const GdkRGBA *color)
{
  Sight sight = { self, snapshot, places, step };
  KeepBox boxes[MOST_OUTLINES + 1];
  guint count = 0;

  while (count <= MOST_OUTLINES && find_next_in_sight (&sight, &boxes[count]))
    count++;
  if (count > MOST_OUTLINES)
    plot_outlines (self, (Sight){ self, snapshot, places, step }, color);
  else
    for (guint i = 0; i < count; i++)
      keep_marks_outline (self, boxes[i], color);
}

void
keep_marks_handle (const KeepMarks *self, KeepBox box)
{
  graphene_rect_t bounds;

  if (!keep_marks_locate (self, box, &bounds))
    return;
  gtk_snapshot_append_color (self->snapshot, &keep_cursor_color, &bounds);
  append_ring (self->snapshot, bounds, 1, 1, &(GdkRGBA){ 0, 0, 0, 0.85F });
}

/* Writes @text beside the point @x, @y, within the view. */
void
keep_marks_caption (const KeepMarks *self, double x, double y, const char *text)
{
  const KeepView *view = &self->view;
  g_autoptr (PangoLayout) layout = gtk_widget_create_pango_layout (self->widget, text);
  GskRoundedRect plate;
  int width;
  int height;

  pango_layout_get_pixel_size (layout, &width, &height);
  x = fmin (x * view->scale - (double) view->x, view->width - width - 2 * CAPTION_DISTANCE);
  y = fmin (y * keep_view_get_row_scale (view) - (double) view->y,
            view->height - height - 2 * CAPTION_DISTANCE);
  gsk_rounded_rect_init_from_rect (&plate, &GRAPHENE_RECT_INIT (0, 0, width, height),
                                   CAPTION_PADDING);
  graphene_rect_inset (&plate.bounds, -CAPTION_PADDING, -CAPTION_PADDING / 2.0F);
  gtk_snapshot_save (self->snapshot);
  gtk_snapshot_translate (self->snapshot,
                          &GRAPHENE_POINT_INIT ((float) round (fmax (x, 0)) + CAPTION_DISTANCE,
                                                (float) round (fmax (y, 0)) + CAPTION_DISTANCE));
  gtk_snapshot_push_rounded_clip (self->snapshot, &plate);
  gtk_snapshot_append_color (self->snapshot, &(GdkRGBA){ 0, 0, 0, 0.8F }, &plate.bounds);
  gtk_snapshot_pop (self->snapshot);
  gtk_snapshot_append_layout (self->snapshot, layout, &keep_cursor_color);
  gtk_snapshot_restore (self->snapshot);
}

/* Draws an exclamation mark at the bottom right corner of @box, unless it would touch one of those
 * at the graphene_point_t in @taken. Adds its own. */
void
keep_marks_badge (const KeepMarks *self, KeepBox box, gboolean is_error, GArray *taken)
{
  static const GdkRGBA colors[] = { { 0.9F, 0.42F, 0, 1 }, { 0.85F, 0.1F, 0.14F, 1 } };
  graphene_rect_t bounds;
  float x;
  float y;

  if (!keep_marks_locate (self, box, &bounds))
    return;
  x = bounds.origin.x + bounds.size.width - 6;
  y = bounds.origin.y + bounds.size.height - 6;
  for (guint i = 0; i < taken->len; i++)
    if (fabsf (g_array_index (taken, graphene_point_t, i).x - x) < BADGE_SPACING &&
        fabsf (g_array_index (taken, graphene_point_t, i).y - y) < BADGE_SPACING)
      return;
  g_array_append_vals (taken, &GRAPHENE_POINT_INIT (x, y), 1);
  gtk_snapshot_append_color (self->snapshot, &keep_cursor_color,
                             &GRAPHENE_RECT_INIT (x - 1, y - 1, 16, 16));
  gtk_snapshot_append_color (self->snapshot, &colors[is_error], &GRAPHENE_RECT_INIT (x, y, 14, 14));
  gtk_snapshot_append_color (self->snapshot, &keep_cursor_color,
                             &GRAPHENE_RECT_INIT (x + 6, y + 2, 2, 6));
  gtk_snapshot_append_color (self->snapshot, &keep_cursor_color,
                             &GRAPHENE_RECT_INIT (x + 6, y + 10, 2, 2));
}

cairo_t *
keep_marks_begin_cairo (const KeepMarks *self)
{
  return gtk_snapshot_append_cairo (
      self->snapshot, &GRAPHENE_RECT_INIT (0, 0, self->view.width, self->view.height));
}

/* Adds the runs that are in sight to the path. Where many rows share a pixel, only one is added. */
static void
trace_region (const KeepMarks *self, const KeepRegion *region, cairo_t *cr)
{
  gint64 stride = (gint64) fmax (1, 1 / keep_view_get_row_scale (&self->view));
  guint n_runs;
  const KeepRun *runs = keep_region_get_runs (region, &n_runs);
  graphene_rect_t bounds;

  for (guint i = 0; i < n_runs; i++)
    if ((runs[i].y - runs[0].y) % stride == 0 &&
        keep_marks_locate (self,
                           keep_box_from_rect ((KeepRect){ runs[i].start, runs[i].y,
                                                           runs[i].end - runs[i].start, stride }),
                           &bounds))
      cairo_rectangle (cr, bounds.origin.x, bounds.origin.y, bounds.size.width, bounds.size.height);
}

void
keep_marks_fill_region (const KeepMarks *self,
                        const KeepRegion *region,
                        cairo_pattern_t *pattern,
                        double opacity)
{
  cairo_t *cr = keep_marks_begin_cairo (self);

  trace_region (self, region, cr);
  cairo_clip (cr);
  cairo_set_source (cr, pattern);
  cairo_paint_with_alpha (cr, opacity);
  cairo_destroy (cr);
}

/* The outline is what remains of the shape, spread a little each way, once the shape is cut out. */
void
keep_marks_outline_region (const KeepMarks *self, const KeepRegion *region, const GdkRGBA *color)
{
  cairo_t *cr = keep_marks_begin_cairo (self);
  cairo_path_t *path;

  trace_region (self, region, cr);
  path = cairo_copy_path (cr);
  cairo_new_path (cr);
  for (int spread = 3; spread >= 2; spread--)
    {
      gdk_cairo_set_source_rgba (cr, spread == 3 ? &(GdkRGBA){ 0.15F, 0.15F, 0.15F, 1 } : color);
      for (int corner = 0; corner < 4; corner++)
        {
          cairo_save (cr);
          cairo_translate (cr, corner % 2 == 0 ? spread : -spread, corner < 2 ? spread : -spread);
          cairo_append_path (cr, path);
          cairo_fill (cr);
          cairo_restore (cr);
        }
    }
  cairo_append_path (cr, path);
  cairo_set_operator (cr, CAIRO_OPERATOR_SOURCE);
  cairo_set_source_rgba (cr, color->red, color->green, color->blue, 0.12);
  cairo_fill (cr);
  cairo_path_destroy (path);
  cairo_destroy (cr);
}

/* Dims the whole view, except around each KeepLayeredBox of @places. */
void
keep_marks_light_up (const KeepMarks *self, KeepSnapshot *snapshot, GArray *places)
{
  Sight sight = { self, snapshot, places };
  cairo_t *cr = keep_marks_begin_cairo (self);
  graphene_rect_t bounds;
  guint n_drawn = 0;
  KeepBox box;

  cairo_set_source_rgba (cr, 0, 0, 0, 0.35);
  cairo_paint (cr);
  cairo_set_operator (cr, CAIRO_OPERATOR_SOURCE);
  while (n_drawn < MOST_LIGHTS && find_next_in_sight (&sight, &box))
    if (keep_marks_locate (self, box, &bounds))
      {
        float growth = fmaxf (LIGHT_MARGIN, (LEAST_LIGHT - bounds.size.width) / 2);

        graphene_rect_inset (&bounds, -ceilf (growth), -ceilf (growth));
        cairo_rectangle (cr, bounds.origin.x, bounds.origin.y, bounds.size.width,
                         bounds.size.height);
        n_drawn++;
      }
  cairo_set_source_rgb (cr, 0.3, 1, 0.9);
  cairo_set_line_width (cr, 4);
  cairo_stroke_preserve (cr);
  cairo_set_source_rgba (cr, 0, 0, 0, 0);
  cairo_fill (cr);
  cairo_destroy (cr);
}
