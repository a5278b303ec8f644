/* Sprites, markers and outlines, drawn over the terrain. */

#include "config.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "render/keep-render-private.h"

/* In the interface's pixels. */
#define LEAST_AREA_FOR_LABEL 48

typedef struct
{
  cairo_t *cr;
  const KeepView *view;
  KeepProfile *profile;
  GArray *clusters;
  GArray *labels;
  const KeepPlaced *placed; /* the record that is being drawn */
  GArray *queue;            /* of QueuedPart, in the order of drawing */
  KeepStanding owners[2];
} Canvas;

typedef struct
{
  KeepPart part;
  const KeepPlaced *placed;
  double order;
} QueuedPart;

void
keep_set_kind_color (cairo_t *cr, KeepKind kind)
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

  keep_set_source_color (cr,
                         kind < KEEP_N_OWN_KINDS
                             ? colors[kind]
                             : games_colors[(kind - KEEP_N_OWN_KINDS) % KEEP_N_GAMES_KIND_COLORS]);
}

void
keep_draw_sprite (cairo_t *cr, const KeepSprite *sprite, KeepBox box)
{
  const KeepPicture *picture = keep_texture_pick (sprite->texture, box.width);
  cairo_surface_t *image =
      cairo_image_surface_create_for_data ((guchar *) picture->pixels, CAIRO_FORMAT_ARGB32,
                                           picture->width, picture->height, picture->width * 4);

  cairo_save (cr);
  cairo_translate (cr, box.x, box.y);
  cairo_scale (cr, box.width / picture->width, box.height / picture->height);
  cairo_set_source_surface (cr, image, 0, 0);
  cairo_pattern_set_filter (cairo_get_source (cr), CAIRO_FILTER_NEAREST);
  cairo_paint (cr);
  cairo_restore (cr);
  cairo_surface_destroy (image);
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

static gboolean
wants_label (const Canvas *canvas, const KeepPart *part, KeepMarkStyle style, KeepBox box)
{
  const KeepView *view = canvas->view;

  if (style == KEEP_MARK_SHAPE)
    return !keep_view_has_squares (view) && keep_json_member (part->json, "name").text != NULL;
  if (style == KEEP_MARK_OUTLINE)
    return box.width >= LEAST_AREA_FOR_LABEL * view->density;
  return part->kind == KEEP_KIND_PLAYERS ||
         (style == KEEP_MARK_MARKER && !keep_view_has_squares (view));
}

static gboolean
is_near (const KeepView *view, KeepBox box)
{
  double reach = KEEP_LABEL_REACH * view->density;

  return box.x < view->width + reach && box.y < view->height + reach &&
         box.x + box.width > -reach && box.y + box.height > -reach;
}

/* The name of a group's leader says how many more there are. */
static char *
dup_label_text (const Canvas *canvas, const KeepPart *part)
{
  g_autofree char *title = keep_part_dup_title (part);

  for (guint i = 0; part->kind == KEEP_KIND_PLAYERS && i < canvas->clusters->len; i++)
    {
      const KeepCluster *group = &g_array_index (canvas->clusters, KeepCluster, i);

      if (group->leader == keep_record_get_handle (canvas->placed->record))
        return g_strdup_printf ("%s +%u", title, group->count - 1);
    }
  return g_steal_pointer (&title);
}

/* @box is where the part is drawn in the view. An outline is labelled in the middle of its top. */
static void
add_label (Canvas *canvas, const KeepPart *part, KeepMark mark, KeepBox box)
{
  const KeepView *view = canvas->view;
  gboolean is_outline = mark.style == KEEP_MARK_OUTLINE;
  KeepLabel label = { part->kind == KEEP_KIND_PLAYERS ? KEEP_LABEL_NAME : KEEP_LABEL_TITLE };

  if (is_outline || mark.style == KEEP_MARK_SHAPE)
    box = (KeepBox){ box.x + floor (box.width / 2), box.y };
  if (view->density == 0 || (!keep_view_has_squares (view) && !is_near (view, box)))
    return;
  label.text = dup_label_text (canvas, part);
  label.subject = (KeepBox){ (box.x + (double) view->x) / view->density,
                             (box.y + (double) view->y) / view->density, box.width / view->density,
                             box.height / view->density };
  label.column = keep_view_find_square (view, is_outline ? mark.box.x + mark.box.width / 2
                                                         : (double) canvas->placed->bounds.x);
  label.row =
      keep_view_find_square (view, is_outline ? mark.box.y : (double) canvas->placed->bounds.y);
  g_array_append_val (canvas->labels, label);
}

static void
add_count (Canvas *canvas, const KeepCluster *cluster)
{
  const KeepView *view = canvas->view;
  KeepLabel label = { KEEP_LABEL_COUNT,
                      cluster->count < 1000 ? g_strdup_printf ("%u", cluster->count)
                                            : g_strdup_printf (_ ("%uk"), cluster->count / 1000),
                      cluster->kind,
                      { (cluster->x + 0.5) * view->scale / view->density,
                        (cluster->y + 0.5) * view->scale / view->density },
                      keep_view_find_square (view, cluster->x),
                      keep_view_find_square (view, cluster->y) };

  g_array_append_val (canvas->labels, label);
}

static void
draw_mark (cairo_t *cr, KeepKind kind, const KeepMark *mark, const KeepView *view)
{
  KeepBox box = keep_view_to_pixels (view, mark->box);
  const KeepFigure *figure = &mark->figure;

  if (!is_near (view, box))
    return;
  if (mark->style == KEEP_MARK_SPRITE &&
      (figure->rotation != 0 || figure->flips_x || figure->flips_y))
    keep_draw_turned_sprite (cr, figure, mark->sprite, view);
  else if (mark->style == KEEP_MARK_SPRITE)
    keep_draw_sprite (cr, mark->sprite, box);
  else if (mark->style == KEEP_MARK_SHAPE)
    keep_draw_shape (cr, figure, kind, view);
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

  draw_mark (cr, part->kind, &mark, view);
}

static void
queue_part (const KeepPart *part, gpointer user_data)
{
  Canvas *canvas = user_data;
  KeepStanding standing = keep_part_get_standing (part, canvas->owners);
  QueuedPart queued = { *part, canvas->placed, standing.order };

  queued.part.pointer = NULL;
  if (part->is_placed && !standing.is_hidden)
    g_array_append_val (canvas->queue, queued);
}

static int
compare_orders (gconstpointer a, gconstpointer b)
{
  double first = ((const QueuedPart *) a)->order;
  double second = ((const QueuedPart *) b)->order;

  return (first > second) - (first < second);
}

static void
draw_queued (Canvas *canvas, const QueuedPart *queued)
{
  const KeepPart *part = &queued->part;
  KeepMark mark = keep_mark_new (part, canvas->profile, canvas->view);
  KeepBox box = keep_view_to_pixels (canvas->view, mark.box);

  canvas->placed = queued->placed;
  if (wants_label (canvas, part, mark.style, box))
    add_label (canvas, part, mark, box);
  draw_mark (canvas->cr, part->kind, &mark, canvas->view);
}

/* Returns the KeepLabel of what was drawn, and of the clusters, for keep_draw_labels(). */
GArray *
keep_draw_records (KeepSnapshot *snapshot, const KeepView *view, cairo_t *cr, GError **error)
{
  g_autoptr (GArray) clusters = g_array_new (FALSE, FALSE, sizeof (KeepCluster));
  g_autoptr (GArray) records = keep_find_drawn_records (snapshot, view, clusters, error);
  g_autoptr (GArray) queue = g_array_new (FALSE, FALSE, sizeof (QueuedPart));
  Canvas canvas = { cr, view, keep_snapshot_get_profile (snapshot), clusters, .queue = queue };

  if (records == NULL)
    return NULL;

  canvas.labels = keep_label_list_new ();
  for (guint i = 0; i < records->len; i++)
    {
      canvas.placed = &g_array_index (records, KeepPlaced, i);
      keep_record_foreach_part (canvas.placed->record, canvas.profile, queue_part, &canvas);
    }
  /* The sort is stable. */
  g_array_sort (queue, compare_orders);
  for (guint i = 0; i < queue->len; i++)
    draw_queued (&canvas, &g_array_index (queue, QueuedPart, i));
  for (guint i = 0; i < clusters->len; i++)
    if (g_array_index (clusters, KeepCluster, i).leader == 0)
      add_count (&canvas, &g_array_index (clusters, KeepCluster, i));
  return canvas.labels;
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
  middle = keep_box_get_middle (mark.box);
  view.scale = (mark.style == KEEP_MARK_SHAPE ? 0.8 : 1) * size /
               fmax (fmax (mark.box.width, mark.box.height), 0.01);
  view.x = llround (middle.x * view.scale - size / 2.0);
  view.y = llround (middle.y * view.scale - size / 2.0);
  draw_mark (cr, kind, &mark, &view);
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
      double scale = size / fmax (mark.box.width, mark.box.height);
      KeepBox box = { 0, 0, mark.box.width * scale, mark.box.height * scale };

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
