/* Sprites, markers, outlines and labels, drawn over the terrain. */

#include "config.h"

#include <glib/gi18n-lib.h>
#include <math.h>
#include <pango/pangocairo.h>

#include "render/keep-render-private.h"

/* In the interface's pixels. */
#define LEAST_SCALE_FOR_LABELS 12
#define LEAST_SCALE_FOR_PLAYER_LABELS 3
#define LEAST_AREA_FOR_LABEL 48
#define LABEL_FONT_SIZE 11
#define LABEL_PADDING 3
#define CLUSTER_FONT_SIZE 10

#define FEW_PLAYERS 8

typedef struct
{
  char *text;
  double x; /* its middle */
  double y; /* its bottom */
} Label;

typedef struct
{
  cairo_t *cr;
  const KeepView *view;
  KeepProfile *profile;
  GArray *labels;
  gboolean has_few_players; /* so that their names do not crowd a view from afar */
} Canvas;

static void
set_kind_color (cairo_t *cr, KeepKind kind)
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
  guint32 color = kind < KEEP_N_OWN_KINDS
                      ? colors[kind]
                      : games_colors[(kind - KEEP_N_OWN_KINDS) % KEEP_N_GAMES_KIND_COLORS];

  cairo_set_source_rgb (cr, (color >> 16) / 255.0, ((color >> 8) & 255) / 255.0,
                        (color & 255) / 255.0);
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
  set_kind_color (cr, kind);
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
  set_kind_color (cr, kind);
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

  if (part->kind == KEEP_KIND_PLAYERS && canvas->has_few_players)
    return view->scale >= LEAST_SCALE_FOR_PLAYER_LABELS * view->density;
  if (style == KEEP_MARK_OUTLINE)
    return box.width >= LEAST_AREA_FOR_LABEL * view->density;
  return view->scale >= LEAST_SCALE_FOR_LABELS * view->density &&
         (style == KEEP_MARK_MARKER || part->kind == KEEP_KIND_PLAYERS);
}

static gboolean
is_near (const KeepView *view, KeepBox box)
{
  double reach = KEEP_LABEL_REACH * view->density;

  return box.x < view->width + reach && box.y < view->height + reach &&
         box.x + box.width > -reach && box.y + box.height > -reach;
}

static void
draw_part (const KeepPart *part, gpointer user_data)
{
  Canvas *canvas = user_data;
  const KeepView *view = canvas->view;
  KeepMark mark = keep_mark_new (part, canvas->profile, view);
  KeepBox box = keep_view_to_pixels (view, mark.box);
  Label label = { NULL, box.x + floor (box.width / 2), box.y };

  if (!part->is_placed || !is_near (view, box))
    return;

  if (mark.style == KEEP_MARK_SPRITE)
    keep_draw_sprite (canvas->cr, mark.sprite, box);
  else if (mark.style == KEEP_MARK_MARKER)
    draw_marker (canvas->cr, part->kind, box, view->density);
  else if (mark.style == KEEP_MARK_PERSON)
    draw_person (canvas->cr, box, view->density);
  else if (mark.style == KEEP_MARK_OUTLINE)
    draw_outline (canvas->cr, part->kind, box, view);
  else if (mark.style == KEEP_MARK_DOT)
    draw_dot (canvas->cr, part->kind, box, view->density);

  if (wants_label (canvas, part, mark.style, box) && is_near (view, (KeepBox){ label.x, label.y }))
    {
      label.text = keep_part_dup_title (part);
      g_array_append_val (canvas->labels, label);
    }
}

static void
draw_labels (const Canvas *canvas)
{
  double density = canvas->view->density;
  double padding = LABEL_PADDING * density;
  g_autoptr (PangoLayout) layout = pango_cairo_create_layout (canvas->cr);
  g_autoptr (PangoFontDescription) font =
      pango_font_description_from_string ("Cantarell, Sans Bold");

  pango_font_description_set_absolute_size (font, LABEL_FONT_SIZE * density * PANGO_SCALE);
  pango_layout_set_font_description (layout, font);
  pango_layout_set_auto_dir (layout, FALSE);
  pango_layout_set_width (layout,
                          (int) (2 * (KEEP_LABEL_REACH * density - 2 * padding) * PANGO_SCALE));
  pango_layout_set_ellipsize (layout, PANGO_ELLIPSIZE_END);

  for (guint i = 0; i < canvas->labels->len; i++)
    {
      const Label *label = &g_array_index (canvas->labels, Label, i);
      int width;
      int height;

      pango_layout_set_text (layout, label->text, -1);
      pango_layout_get_pixel_size (layout, &width, &height);
      cairo_set_source_rgba (canvas->cr, 0.08, 0.08, 0.1, 0.72);
      cairo_rectangle (canvas->cr, label->x - (width >> 1) - padding, label->y - height - padding,
                       width + 2 * padding, height);
      cairo_fill (canvas->cr);
      cairo_set_source_rgb (canvas->cr, 1, 1, 1);
      cairo_move_to (canvas->cr, label->x - (width >> 1), label->y - height - padding);
      pango_cairo_show_layout (canvas->cr, layout);
    }
}

/* cairo's own text is enough for digits, and spares a picture without labels the loading of Pango's
 * fonts. */
static void
draw_cluster (const Canvas *canvas, const KeepCluster *cluster)
{
  double density = canvas->view->density;
  KeepBox place = keep_view_to_pixels (canvas->view, (KeepBox){ cluster->x, cluster->y });
  g_autofree char *count = cluster->count < 1000
                               ? g_strdup_printf ("%u", cluster->count)
                               : g_strdup_printf (_ ("%uk"), cluster->count / 1000);
  cairo_text_extents_t text;

  cairo_new_path (canvas->cr);
  cairo_arc (canvas->cr, place.x, place.y, (5 + 2 * (double) MIN (strlen (count), 5)) * density, 0,
             2 * G_PI);
  cairo_set_source_rgba (canvas->cr, 0.08, 0.08, 0.1, 0.72);
  cairo_fill_preserve (canvas->cr);
  cairo_set_line_width (canvas->cr, 1.5 * density);
  set_kind_color (canvas->cr, cluster->kind);
  cairo_stroke (canvas->cr);

  cairo_select_font_face (canvas->cr, "Cantarell", CAIRO_FONT_SLANT_NORMAL, CAIRO_FONT_WEIGHT_BOLD);
  cairo_set_font_size (canvas->cr, CLUSTER_FONT_SIZE * density);
  cairo_text_extents (canvas->cr, count, &text);
  cairo_move_to (canvas->cr, place.x - round (text.x_advance / 2),
                 place.y + round (text.height / 2));
  cairo_set_source_rgb (canvas->cr, 1, 1, 1);
  cairo_show_text (canvas->cr, count);
}

static void
clear_label (gpointer data)
{
  g_free (((Label *) data)->text);
}

gboolean
keep_draw_records (KeepSnapshot *snapshot, const KeepView *view, cairo_t *cr, GError **error)
{
  g_autoptr (GArray) clusters = g_array_new (FALSE, FALSE, sizeof (KeepCluster));
  g_autoptr (GArray) records = keep_find_drawn_records (snapshot, view, clusters, error);
  g_autoptr (GArray) labels = g_array_new (FALSE, FALSE, sizeof (Label));
  Canvas canvas = { cr, view, keep_snapshot_get_profile (snapshot), labels,
                    keep_snapshot_count_records (snapshot, KEEP_KIND_PLAYERS) <= FEW_PLAYERS };

  if (records == NULL)
    return FALSE;

  g_array_set_clear_func (labels, clear_label);

  for (guint i = 0; i < records->len; i++)
    keep_record_foreach_part (g_array_index (records, KeepPlaced, i).record, canvas.profile,
                              draw_part, &canvas);
  for (guint i = 0; i < clusters->len; i++)
    draw_cluster (&canvas, &g_array_index (clusters, KeepCluster, i));
  if (labels->len > 0)
    draw_labels (&canvas);
  return TRUE;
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

  if (mark.style == KEEP_MARK_SPRITE)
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
