/* Shows a sheet as it is laid out, and picks a cell or a block of it. It belongs in a scrolled
 * window, and needs an accessible label. */

#include "config.h"

#include <math.h>

#include "widgets/keep-sheet-input.h"
#include "widgets/keep-sheet-view.h"

#define ZOOM_STEP 1.25
#define LEAST_ZOOM (1 / 32.0)
#define MOST_ZOOM 16
/* In screen pixels: the largest cell without zooming in, and the least that has grid lines. */
#define MOST_FITTED_CELL 64
#define LEAST_LINED_CELL 6

struct _KeepSheetView
{
  GtkWidget parent_instance;

  GdkPixbuf *image;
  gboolean has_key;
  guint32 key;
  KeepSheetGrid grid;
  int columns;
  int rows;
  KeepRect block;
  KeepSheetInput *input;

  gboolean picks_blocks;
  gboolean is_preview;
  gboolean has_grid;
  int least_cell;
  double zoom;  /* 0 to fit */
  double scale; /* screen pixels to one of the image */
  GtkAdjustment *adjustments[2];
  KeepRect wanted; /* the block to scroll to, once there is a size */
};

G_DEFINE_FINAL_TYPE_WITH_CODE (KeepSheetView,
                               keep_sheet_view,
                               GTK_TYPE_WIDGET,
                               G_IMPLEMENT_INTERFACE (GTK_TYPE_SCROLLABLE, NULL))

enum
{
  PROP_PICKS_BLOCKS = 1,
  PROP_IS_PREVIEW,
  PROP_HAS_GRID,
  PROP_LEAST_CELL,
  PROP_HADJUSTMENT,
  PROP_VADJUSTMENT,
  PROP_HSCROLL_POLICY,
  PROP_VSCROLL_POLICY,
};

static int
get_image_length (KeepSheetView *self, GtkOrientation axis)
{
  if (self->image == NULL)
    return 0;
  return axis == GTK_ORIENTATION_HORIZONTAL ? gdk_pixbuf_get_width (self->image)
                                            : gdk_pixbuf_get_height (self->image);
}

/* Where the image starts in the widget. A preview that has room to spare is centred. */
static double
get_origin (KeepSheetView *self, GtkOrientation axis)
{
  double spare =
      gtk_widget_get_size (GTK_WIDGET (self), axis) - get_image_length (self, axis) * self->scale;

  if (spare > 0)
    return self->is_preview ? floor (spare / 2) : 0;
  return self->adjustments[axis] != NULL
             ? -round (gtk_adjustment_get_value (self->adjustments[axis]))
             : 0;
}

/* Where a block lies in the widget. */
graphene_rect_t
keep_sheet_view_get_bounds (KeepSheetView *self, KeepRect block)
{
  KeepRect pixels = keep_sheet_grid_get_block (&self->grid, block);
  float left = (float) round ((double) pixels.x * self->scale);
  float top = (float) round ((double) pixels.y * self->scale);

  return GRAPHENE_RECT_INIT (
      (float) get_origin (self, GTK_ORIENTATION_HORIZONTAL) + left,
      (float) get_origin (self, GTK_ORIENTATION_VERTICAL) + top,
      (float) round ((double) (pixels.x + pixels.width) * self->scale) - left,
      (float) round ((double) (pixels.y + pixels.height) * self->scale) - top);
}

/* The column or row at a place in the widget, which may be beyond the sheet. */
static gint64
find_line (KeepSheetView *self, GtkOrientation axis, double place)
{
  int cell = axis == GTK_ORIENTATION_HORIZONTAL ? self->grid.cell_width : self->grid.cell_height;

  return (gint64) floor (((place - get_origin (self, axis)) / self->scale - self->grid.margin +
                          self->grid.spacing / 2.0) /
                         (cell + self->grid.spacing));
}

/* The cells that a part of the widget touches, also beyond the sheet. */
static KeepRect
find_block (KeepSheetView *self, double x, double y, double width, double height)
{
  gint64 left = find_line (self, GTK_ORIENTATION_HORIZONTAL, x);
  gint64 top = find_line (self, GTK_ORIENTATION_VERTICAL, y);

  return (KeepRect){ left, top, find_line (self, GTK_ORIENTATION_HORIZONTAL, x + width) - left + 1,
                     find_line (self, GTK_ORIENTATION_VERTICAL, y + height) - top + 1 };
}

static KeepRect
get_sheet (KeepSheetView *self)
{
  return (KeepRect){ 0, 0, self->columns, self->rows };
}

/* -1 where there is none. */
int
keep_sheet_view_find_cell (KeepSheetView *self, double x, double y)
{
  KeepRect found = find_block (self, x, y, 0, 0);

  return keep_rect_contains (get_sheet (self), found.x, found.y)
             ? (int) (found.y * self->columns + found.x)
             : -1;
}

KeepRect
keep_sheet_view_get_visible_block (KeepSheetView *self)
{
  GtkWidget *widget = GTK_WIDGET (self);

  return keep_rect_intersection (
      get_sheet (self),
      find_block (self, 0, 0, gtk_widget_get_width (widget), gtk_widget_get_height (widget)));
}

KeepRect
keep_sheet_view_get_block (KeepSheetView *self)
{
  return self->block;
}

static void
show_block (KeepSheetView *self, KeepRect block, KeepRect wanted)
{
  self->block = keep_rect_intersection (block, get_sheet (self));
  self->wanted = keep_rect_intersection (wanted, get_sheet (self));
  gtk_widget_queue_allocate (GTK_WIDGET (self));
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

/* Selects a block and scrolls to it, without a signal. */
void
keep_sheet_view_set_block (KeepSheetView *self, KeepRect block)
{
  if (memcmp (&block, &self->block, sizeof block) != 0)
    show_block (self, block, block);
}

/* The block's first cell; -1 if nothing is selected. */
int
keep_sheet_view_get_cell (KeepSheetView *self)
{
  return keep_rect_is_empty (self->block) ? -1
                                          : (int) (self->block.y * self->columns + self->block.x);
}

void
keep_sheet_view_set_cell (KeepSheetView *self, int cell)
{
  keep_sheet_view_set_block (self,
                             cell >= 0 && self->columns > 0
                                 ? (KeepRect){ cell % self->columns, cell / self->columns, 1, 1 }
                                 : (KeepRect){ 0 });
}

/* Without an image, it shows nothing. The selection stays, as far as it fits. */
void
keep_sheet_view_set_image (KeepSheetView *self, GdkPixbuf *image, const KeepSheetGrid *grid)
{
  g_set_object (&self->image, image);
  self->grid = image != NULL ? *grid : (KeepSheetGrid){ 1, 1 };
  self->columns = keep_sheet_grid_count_columns (
      &self->grid, get_image_length (self, GTK_ORIENTATION_HORIZONTAL));
  self->rows =
      keep_sheet_grid_count_rows (&self->grid, get_image_length (self, GTK_ORIENTATION_VERTICAL));
  show_block (self, self->block, self->wanted);
  gtk_widget_queue_resize (GTK_WIDGET (self));
}

/* Shows the colour "#rrggbb" as transparent. Any other text shows all. */
void
keep_sheet_view_set_color_key (KeepSheetView *self, const char *color)
{
  self->has_key = keep_color_parse (color, &self->key);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

/* @tileset may be NULL, and need not outlive the call. */
void
keep_sheet_view_set_tileset (KeepSheetView *self, const KeepTileset *tileset)
{
  keep_sheet_view_set_image (self, tileset != NULL ? keep_tileset_get_image (tileset) : NULL,
                             tileset != NULL ? &tileset->grid : NULL);
}

/* Zooms in by @steps, or out if that is negative. 0 fits the sheet to the widget again. */
void
keep_sheet_view_zoom (KeepSheetView *self, int steps)
{
  double zoom = self->zoom > 0 ? self->zoom : self->scale;

  for (int i = 0; i < abs (steps); i++)
    if (steps > 0)
      zoom = zoom < 1 ? fmin (zoom * ZOOM_STEP, 1) : floor (zoom * 2 + (zoom < 2 ? 1 : 2)) / 2;
    else
      zoom = zoom <= 1 ? zoom / ZOOM_STEP : ceil (zoom * 2 - (zoom <= 2 ? 1 : 2)) / 2;
  self->zoom = steps != 0 ? CLAMP (zoom, LEAST_ZOOM, MOST_ZOOM) : 0;
  show_block (self, self->block, self->block);
  gtk_widget_queue_resize (GTK_WIDGET (self));
}

static double
fit_scale (KeepSheetView *self, int width, int height)
{
  double cell = MAX (self->grid.cell_width, self->grid.cell_height);
  double scale = (double) width / MAX (1, get_image_length (self, GTK_ORIENTATION_HORIZONTAL));

  if (self->is_preview)
    scale =
        fmin (scale, (double) height / MAX (1, get_image_length (self, GTK_ORIENTATION_VERTICAL)));
  else
    scale = fmin (scale, fmax (MOST_FITTED_CELL / cell, 1));
  /* Pixel art is even only at whole multiples. */
  scale = fmax (scale >= 2 ? floor (scale) : scale, self->least_cell / cell);
  return CLAMP (scale, LEAST_ZOOM, MOST_ZOOM);
}

static GtkSizeRequestMode
keep_sheet_view_get_request_mode (GtkWidget *widget)
{
  return GTK_SIZE_REQUEST_HEIGHT_FOR_WIDTH;
}

/* The natural size tells a scrolled window which bars it needs. One that learns it only from the
 * adjustments resizes while it is being allocated, and GTK may then never draw it again. */
static void
keep_sheet_view_measure (GtkWidget *widget,
                         GtkOrientation axis,
                         int for_size,
                         int *minimum,
                         int *natural,
                         int *minimum_baseline,
                         int *natural_baseline)
{
  KeepSheetView *self = KEEP_SHEET_VIEW (widget);
  int width = axis == GTK_ORIENTATION_VERTICAL ? MAX (for_size, 0) : 0;

  *minimum = 0;
  *natural = (int) (get_image_length (self, axis) *
                    (self->zoom > 0 ? self->zoom : fit_scale (self, width, 0)));
}

static void
keep_sheet_view_size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  KeepSheetView *self = KEEP_SHEET_VIEW (widget);
  KeepRect wanted = keep_sheet_grid_get_block (&self->grid, self->wanted);
  double before = self->scale;

  self->scale = self->zoom > 0 ? self->zoom : fit_scale (self, width, height);
  for (GtkOrientation axis = 0; axis < 2; axis++)
    {
      GtkAdjustment *adjustment = self->adjustments[axis];
      gboolean is_x = axis == GTK_ORIENTATION_HORIZONTAL;
      double page = is_x ? width : height;
      double start = (double) (is_x ? wanted.x : wanted.y) * self->scale;

      if (adjustment == NULL)
        continue;
      gtk_adjustment_configure (
          adjustment, gtk_adjustment_get_value (adjustment) * self->scale / before, 0,
          fmax (page, floor (get_image_length (self, axis) * self->scale)), page / 10, page, page);
      if (!keep_rect_is_empty (self->wanted))
        gtk_adjustment_clamp_page (adjustment, start,
                                   start + (double) (is_x ? wanted.width : wanted.height) *
                                               self->scale);
    }
  self->wanted = (KeepRect){ 0 };
}

/* The toolkit would blur a texture that it scales, so the part in view is scaled here. */
static void
draw_image (KeepSheetView *self, GtkSnapshot *snapshot, const graphene_rect_t *part)
{
  int factor = gtk_widget_get_scale_factor (GTK_WIDGET (self));
  int width = (int) part->size.width * factor;
  int height = (int) part->size.height * factor;
  g_autoptr (GdkPixbuf) scaled = gdk_pixbuf_new (GDK_COLORSPACE_RGB, TRUE, 8, width, height);
  g_autoptr (GdkPixbuf) keyed = NULL;
  g_autoptr (GdkTexture) texture = NULL;

  gdk_pixbuf_scale (self->image, scaled, 0, 0, width, height,
                    (get_origin (self, GTK_ORIENTATION_HORIZONTAL) - part->origin.x) * factor,
                    (get_origin (self, GTK_ORIENTATION_VERTICAL) - part->origin.y) * factor,
                    self->scale * factor, self->scale * factor, GDK_INTERP_NEAREST);
  if (self->has_key)
    keyed = gdk_pixbuf_add_alpha (scaled, TRUE, self->key >> 16 & 255, self->key >> 8 & 255,
                                  self->key & 255);
  texture = gdk_texture_new_for_pixbuf (keyed != NULL ? keyed : scaled);
  gtk_snapshot_append_color (snapshot, &(GdkRGBA){ 0.5F, 0.5F, 0.5F, 0.18F }, part);
  gtk_snapshot_append_texture (snapshot, texture, part);
}

/* A line before each column and row. It covers the spacing, so a wrong one shows at once. */
static void
draw_grid (KeepSheetView *self, GtkSnapshot *snapshot)
{
  const GdkRGBA *color = self->is_preview ? &(GdkRGBA){ 0.95F, 0.1F, 0.6F, 0.8F }
                                          : &(GdkRGBA){ 0.1F, 0.1F, 0.1F, 0.3F };
  KeepRect seen = keep_sheet_view_get_visible_block (self);
  graphene_rect_t all = keep_sheet_view_get_bounds (self, seen);
  float gap = (float) (self->grid.spacing * self->scale);

  if (keep_rect_is_empty (seen) ||
      MIN (self->grid.cell_width, self->grid.cell_height) * self->scale < LEAST_LINED_CELL)
    return;
  for (gint64 x = seen.x; x <= seen.x + seen.width; x++)
    gtk_snapshot_append_color (
        snapshot, color,
        &GRAPHENE_RECT_INIT (keep_sheet_view_get_bounds (self, (KeepRect){ x, 0, 1, 1 }).origin.x -
                                 roundf (gap),
                             all.origin.y, fmaxf (1, roundf (gap)), all.size.height));
  for (gint64 y = seen.y; y <= seen.y + seen.height; y++)
    gtk_snapshot_append_color (
        snapshot, color,
        &GRAPHENE_RECT_INIT (all.origin.x,
                             keep_sheet_view_get_bounds (self, (KeepRect){ 0, y, 1, 1 }).origin.y -
                                 roundf (gap),
                             all.size.width, fmaxf (1, roundf (gap))));
}

static void
draw_frame (GtkSnapshot *snapshot, graphene_rect_t bounds, float width, GdkRGBA color)
{
  GskRoundedRect outline;

  gtk_snapshot_append_border (snapshot, gsk_rounded_rect_init_from_rect (&outline, &bounds, 0),
                              (float[4]){ width, width, width, width },
                              (GdkRGBA[4]){ color, color, color, color });
}

static void
keep_sheet_view_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  KeepSheetView *self = KEEP_SHEET_VIEW (widget);
  graphene_rect_t part = GRAPHENE_RECT_INIT (
      (float) get_origin (self, GTK_ORIENTATION_HORIZONTAL),
      (float) get_origin (self, GTK_ORIENTATION_VERTICAL),
      (float) floor (get_image_length (self, GTK_ORIENTATION_HORIZONTAL) * self->scale),
      (float) floor (get_image_length (self, GTK_ORIENTATION_VERTICAL) * self->scale));

  if (!graphene_rect_intersection (&part,
                                   &GRAPHENE_RECT_INIT (0, 0, (float) gtk_widget_get_width (widget),
                                                        (float) gtk_widget_get_height (widget)),
                                   &part))
    return;
  draw_image (self, snapshot, &part);
  if (self->has_grid)
    draw_grid (self, snapshot);
  g_signal_emit_by_name (self, "draw-marks", snapshot);
  if (keep_rect_is_empty (self->block))
    return;
  /* Two colours, so that one shows on any art. */
  part = keep_sheet_view_get_bounds (self, self->block);
  draw_frame (snapshot, part, 2, (GdkRGBA){ 1, 1, 1, 1 });
  draw_frame (snapshot, *graphene_rect_inset (&part, -2, -2), 3,
              (GdkRGBA){ 0.21F, 0.52F, 0.89F, 1 });
}

static void
set_adjustment (KeepSheetView *self, GtkOrientation axis, GtkAdjustment *adjustment)
{
  if (self->adjustments[axis] != NULL)
    g_signal_handlers_disconnect_by_data (self->adjustments[axis], self);
  g_clear_object (&self->adjustments[axis]);
  if (adjustment == NULL)
    return;
  self->adjustments[axis] = g_object_ref_sink (adjustment);
  g_signal_connect_swapped (adjustment, "value-changed", G_CALLBACK (gtk_widget_queue_draw), self);
  gtk_widget_queue_allocate (GTK_WIDGET (self));
}

static void
keep_sheet_view_set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  KeepSheetView *self = KEEP_SHEET_VIEW (object);

  if (id == PROP_PICKS_BLOCKS)
    self->picks_blocks = g_value_get_boolean (value);
  else if (id == PROP_IS_PREVIEW)
    self->is_preview = g_value_get_boolean (value);
  else if (id == PROP_HAS_GRID)
    self->has_grid = g_value_get_boolean (value);
  else if (id == PROP_LEAST_CELL)
    self->least_cell = g_value_get_int (value);
  else if (id == PROP_HADJUSTMENT || id == PROP_VADJUSTMENT)
    set_adjustment (self, id - PROP_HADJUSTMENT, g_value_get_object (value));
}

static void
keep_sheet_view_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  if (id == PROP_HADJUSTMENT || id == PROP_VADJUSTMENT)
    g_value_set_object (value, KEEP_SHEET_VIEW (object)->adjustments[id - PROP_HADJUSTMENT]);
  else
    g_value_set_enum (value, GTK_SCROLL_NATURAL);
}

static void
keep_sheet_view_finalize (GObject *object)
{
  KeepSheetView *self = KEEP_SHEET_VIEW (object);

  set_adjustment (self, GTK_ORIENTATION_HORIZONTAL, NULL);
  set_adjustment (self, GTK_ORIENTATION_VERTICAL, NULL);
  g_clear_object (&self->image);
  g_free (self->input);
  G_OBJECT_CLASS (keep_sheet_view_parent_class)->finalize (object);
}

static void
keep_sheet_view_class_init (KeepSheetViewClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  object_class->set_property = keep_sheet_view_set_property;
  object_class->get_property = keep_sheet_view_get_property;
  object_class->finalize = keep_sheet_view_finalize;
  widget_class->get_request_mode = keep_sheet_view_get_request_mode;
  widget_class->measure = keep_sheet_view_measure;
  widget_class->size_allocate = keep_sheet_view_size_allocate;
  widget_class->snapshot = keep_sheet_view_snapshot;
  gtk_widget_class_set_css_name (widget_class, "sheetview");
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_GRID);

  /* Whether a drag, or Shift with the arrow keys, selects more than one cell. */
  g_object_class_install_property (
      object_class, PROP_PICKS_BLOCKS,
      g_param_spec_boolean ("picks-blocks", NULL, NULL, FALSE, G_PARAM_WRITABLE));
  /* A preview shows the whole sheet with a strong grid, and picks nothing. */
  g_object_class_install_property (
      object_class, PROP_IS_PREVIEW,
      g_param_spec_boolean ("is-preview", NULL, NULL, FALSE, G_PARAM_WRITABLE));
  g_object_class_install_property (
      object_class, PROP_HAS_GRID,
      g_param_spec_boolean ("has-grid", NULL, NULL, TRUE, G_PARAM_WRITABLE | G_PARAM_CONSTRUCT));
  /* A wide sheet scrolls, rather than shrink its cells below this many pixels. */
  g_object_class_install_property (
      object_class, PROP_LEAST_CELL,
      g_param_spec_int ("least-cell", NULL, NULL, 0, 256, 0, G_PARAM_WRITABLE));
  g_object_class_override_property (object_class, PROP_HADJUSTMENT, "hadjustment");
  g_object_class_override_property (object_class, PROP_VADJUSTMENT, "vadjustment");
  g_object_class_override_property (object_class, PROP_HSCROLL_POLICY, "hscroll-policy");
  g_object_class_override_property (object_class, PROP_VSCROLL_POLICY, "vscroll-policy");

  /* (gboolean is_final) The user has selected a block: for good with a click or Enter, or in
   * passing with the arrow keys. */
  keep_add_signal (KEEP_TYPE_SHEET_VIEW, "picked", G_TYPE_BOOLEAN);
  /* (GtkSnapshot *) A handler may draw over the cells, by keep_sheet_view_get_bounds(). */
  keep_add_signal (KEEP_TYPE_SHEET_VIEW, "draw-marks", G_TYPE_POINTER);
  /* (int cell, gboolean has_left) A drag that began on this cell has moved. If a handler returns a
   * GdkContentProvider, that is dragged, with its data "icon" as a paintable, and nothing is
   * selected. */
  g_signal_new ("prepare-drag", KEEP_TYPE_SHEET_VIEW, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                GDK_TYPE_CONTENT_PROVIDER, 2, G_TYPE_INT, G_TYPE_BOOLEAN);
}

static KeepSheetState
get_state (GtkWidget *widget, double x, double y)
{
  KeepSheetView *self = KEEP_SHEET_VIEW (widget);

  return (KeepSheetState){ self->is_preview ? (KeepRect){ 0 } : get_sheet (self), self->block,
                           find_block (self, x, y, 0, 0), self->picks_blocks };
}

static void
select_block (GtkWidget *self, KeepRect block, KeepRect wanted)
{
  show_block (KEEP_SHEET_VIEW (self), block, wanted);
}

static void
zoom_by (GtkWidget *self, int steps)
{
  keep_sheet_view_zoom (KEEP_SHEET_VIEW (self), steps);
}

static void
keep_sheet_view_init (KeepSheetView *self)
{
  static const KeepSheetFuncs funcs = { get_state, select_block, zoom_by };

  self->grid = (KeepSheetGrid){ 1, 1 };
  self->scale = 1;
  self->input = keep_sheet_input_new (GTK_WIDGET (self), &funcs);
  gtk_widget_set_focusable (GTK_WIDGET (self), TRUE);
  gtk_widget_set_overflow (GTK_WIDGET (self), GTK_OVERFLOW_HIDDEN);
}
