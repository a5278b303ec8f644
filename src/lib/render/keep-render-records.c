/* The records of a picture in their order: those of each object layer, and then the others with
 * their labels. */

#include "config.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "render/keep-render-private.h"

/* In the interface's pixels. */
#define LEAST_AREA_FOR_LABEL 48

struct _KeepRecordQueue
{
  const KeepDrawing *drawing;
  const KeepView *view;
  KeepProfile *profile;
  GArray *records;
  GArray *clusters;
  GArray *labels;
  const KeepPlaced *placed; /* the record that is being queued or drawn */
  KeepStanding owners[2];
  GArray *top;        /* of QueuedPart, in the order of drawing */
  GHashTable *layers; /* by KeepLayerInfo: an array of LayeredPart, likewise */
};

typedef struct
{
  KeepStanding standing;
  KeepPart part;
  const KeepPlaced *placed;
} QueuedPart;

/* Each piece of the picture goes through these, so their marks are made once. */
typedef struct
{
  KeepStanding standing;
  KeepMark mark;
  KeepKind kind;
} LayeredPart;

static gboolean
wants_label (const KeepRecordQueue *self, const KeepPart *part, KeepMarkStyle style, KeepBox box)
{
  const KeepView *view = self->view;

  if (style == KEEP_MARK_SHAPE)
    return !keep_view_has_squares (view) && keep_json_member (part->json, "name").text != NULL;
  if (style == KEEP_MARK_OUTLINE)
    return box.width >= LEAST_AREA_FOR_LABEL * view->density;
  return part->kind == KEEP_KIND_PLAYERS ||
         (style == KEEP_MARK_MARKER && !keep_view_has_squares (view));
}

/* The name of a group's leader says how many more there are. */
static char *
dup_label_text (const KeepRecordQueue *self, const KeepPart *part)
{
  g_autofree char *title = keep_part_dup_title (part);

  for (guint i = 0; part->kind == KEEP_KIND_PLAYERS && i < self->clusters->len; i++)
    {
      const KeepCluster *group = &g_array_index (self->clusters, KeepCluster, i);

      if (group->leader == keep_record_get_handle (self->placed->record))
        return g_strdup_printf ("%s +%u", title, group->count - 1);
    }
  return g_steal_pointer (&title);
}

/* @box is where the part is drawn in the view. An outline is labelled in the middle of its top. */
static void
add_label (KeepRecordQueue *self, const KeepPart *part, KeepMark mark, KeepBox box)
{
  const KeepView *view = self->view;
  gboolean is_outline = mark.style == KEEP_MARK_OUTLINE;
  KeepLabel label = { part->kind == KEEP_KIND_PLAYERS ? KEEP_LABEL_NAME : KEEP_LABEL_TITLE };

  if (is_outline || mark.style == KEEP_MARK_SHAPE)
    box = (KeepBox){ box.x + floor (box.width / 2), box.y };
  if (view->density == 0 || (!keep_view_has_squares (view) && !keep_view_is_near (view, box)))
    return;
  label.text = dup_label_text (self, part);
  label.subject = (KeepBox){ (box.x + (double) view->x) / view->density,
                             (box.y + (double) view->y) / view->density, box.width / view->density,
                             box.height / view->density };
  label.column =
      keep_view_find_square (view, view->scale * (is_outline ? mark.box.x + mark.box.width / 2
                                                             : (double) self->placed->bounds.x));
  label.row =
      keep_view_find_square (view, keep_view_get_row_scale (view) *
                                       (is_outline ? mark.box.y : (double) self->placed->bounds.y));
  g_array_append_val (self->labels, label);
}

static void
add_count (KeepRecordQueue *self, const KeepCluster *cluster)
{
  const KeepView *view = self->view;
  KeepLabel label = { KEEP_LABEL_COUNT,
                      cluster->count < 1000 ? g_strdup_printf ("%u", cluster->count)
                                            : g_strdup_printf (_ ("%uk"), cluster->count / 1000),
                      cluster->kind,
                      { (cluster->x + 0.5) * view->scale / view->density,
                        (cluster->y + 0.5) * keep_view_get_row_scale (view) / view->density },
                      keep_view_find_square (view, cluster->x * view->scale),
                      keep_view_find_square (view, cluster->y * keep_view_get_row_scale (view)) };

  g_array_append_val (self->labels, label);
}

static void
queue_in_layer (KeepRecordQueue *self, const KeepPart *part, KeepStanding standing)
{
  GArray *parts = g_hash_table_lookup (self->layers, standing.layer);
  LayeredPart layered = { standing, keep_mark_new (part, self->profile, self->view), part->kind };

  if (parts == NULL)
    {
      parts = g_array_new (FALSE, FALSE, sizeof (LayeredPart));
      g_hash_table_insert (self->layers, (gpointer) standing.layer, parts);
    }
  g_array_append_val (parts, layered);
}

static void
queue_part (const KeepPart *part, gpointer user_data)
{
  KeepRecordQueue *self = user_data;
  QueuedPart queued = { keep_part_get_standing (part, self->drawing->snapshot, self->owners), *part,
                        self->placed };

  queued.part.pointer = NULL;
  if (!part->is_placed || queued.standing.is_hidden)
    return;
  if (queued.standing.layer != NULL)
    queue_in_layer (self, part, queued.standing);
  else
    g_array_append_val (self->top, queued);
}

/* The sort is stable, and both sorts of item begin with their standing. */
static void
sort_parts (gpointer layer, gpointer parts, gpointer user_data)
{
  g_array_sort (parts, (GCompareFunc) keep_standing_compare);
}

/* Reads the records that can show in the drawing, which must outlive the queue. */
KeepRecordQueue *
keep_record_queue_new (const KeepDrawing *drawing, GError **error)
{
  g_autoptr (KeepRecordQueue) self = g_new (KeepRecordQueue, 1);

  *self = (KeepRecordQueue){ drawing,
                             drawing->view,
                             keep_snapshot_get_profile (drawing->snapshot),
                             .clusters = g_array_new (FALSE, FALSE, sizeof (KeepCluster)),
                             .labels = keep_label_list_new (),
                             .top = g_array_new (FALSE, FALSE, sizeof (QueuedPart)),
                             .layers = g_hash_table_new_full (NULL, NULL, NULL,
                                                              (GDestroyNotify) g_array_unref) };
  self->records = keep_find_drawn_records (drawing->snapshot, self->view, self->clusters, error);
  if (self->records == NULL)
    return NULL;
  for (guint i = 0; i < self->records->len; i++)
    {
      self->placed = &g_array_index (self->records, KeepPlaced, i);
      keep_record_foreach_part (self->placed->record, self->profile, queue_part, self);
    }
  sort_parts (NULL, self->top, NULL);
  g_hash_table_foreach (self->layers, sort_parts, NULL);
  return g_steal_pointer (&self);
}

void
keep_record_queue_free (KeepRecordQueue *self)
{
  g_clear_pointer (&self->records, g_array_unref);
  g_array_unref (self->clusters);
  g_array_unref (self->labels);
  g_array_unref (self->top);
  g_hash_table_unref (self->layers);
  g_free (self);
}

gboolean
keep_record_queue_has_layer (KeepRecordQueue *self, const KeepLayerInfo *layer)
{
  return g_hash_table_contains (self->layers, layer);
}

static void
tint_group (cairo_t *cr, guint32 tint)
{
  cairo_surface_t *group = cairo_get_group_target (cr);
  guint32 factor = keep_premultiply (tint);
  guint32 *pixels;
  gsize count;

  cairo_surface_flush (group);
  pixels = (guint32 *) cairo_image_surface_get_data (group);
  count = cairo_image_surface_get_stride (group) / sizeof *pixels *
          cairo_image_surface_get_height (group);
  for (gsize i = 0; pixels != NULL && i < count; i++)
    pixels[i] = keep_multiply_colors (pixels[i], factor);
  cairo_surface_mark_dirty (group);
}

/* cairo's coordinates overflow past 2^23, so only what is in sight of the rectangle is traced. */
static void
trace_in_sight (cairo_t *cr, KeepBox box, double margin, const KeepView *view)
{
  double left = fmax (floor (box.x - margin), 0);
  double top = fmax (floor (box.y - margin), 0);
  double right = fmin (ceil (box.x + box.width + margin), view->width);
  double bottom = fmin (ceil (box.y + box.height + margin), view->height);

  cairo_rectangle (cr, left, top, fmax (right - left, 0), fmax (bottom - top, 0));
}

/* Draws a mark with its frame at the view's time, its own opacity, and the style of its @layer. */
static void
draw_styled (
    cairo_t *cr, LayeredPart part, double opacity, const KeepView *view, KeepMotion *motion)
{
  const KeepLayerInfo *layer = part.standing.layer;
  guint32 tint =
      layer != NULL && part.mark.style == KEEP_MARK_SPRITE ? layer->shown.tint : KEEP_NO_TINT;
  KeepBox box = keep_view_to_pixels (view, part.mark.box);
  double margin = 4 * view->density + 1;
  guint32 time_left = G_MAXUINT32;
  double own_opacity = 1;
  KeepSprite frame;

  if (!keep_view_is_near (view, box))
    return;
  if (part.mark.style == KEEP_MARK_SPRITE && part.mark.sprite->frames != NULL)
    {
      frame = *part.mark.sprite;
      frame.texture = keep_tile_picture_get_frame (frame.frames, view->time, &time_left)->texture;
      part.mark.sprite = &frame;
    }
  if (motion != NULL && time_left != G_MAXUINT32)
    keep_motion_add (motion, keep_box_get_cells (part.mark.box), time_left);
  keep_json_get_double (keep_json_member (part.mark.figure.json, "opacity"), &own_opacity);
  opacity *= CLAMP (own_opacity, 0, 1);
  if (opacity == 1 && tint == KEEP_NO_TINT)
    {
      keep_draw_mark (cr, &part.mark, part.kind, layer, view);
      return;
    }
  cairo_save (cr);
  trace_in_sight (cr, box, margin, view);
  cairo_clip (cr);
  cairo_push_group (cr);
  keep_draw_mark (cr, &part.mark, part.kind, layer, view);
  if (tint != KEEP_NO_TINT)
    tint_group (cr, tint);
  cairo_pop_group_to_source (cr);
  cairo_paint_with_alpha (cr, keep_opacity_to_alpha (opacity) / 255.0);
  cairo_restore (cr);
}

/* Draws the records of a layer that has some, over what the sheet has. */
void
keep_record_queue_draw_layer (KeepRecordQueue *self,
                              const KeepSheet *sheet,
                              const KeepLayerInfo *layer,
                              double opacity)
{
  GArray *parts = g_hash_table_lookup (self->layers, layer);
  cairo_t *cr = keep_sheet_begin_cairo (sheet);

  for (guint i = 0; i < parts->len; i++)
    draw_styled (cr, g_array_index (parts, LayeredPart, i), opacity, sheet->view, sheet->motion);
  cairo_destroy (cr);
}

static void
draw_queued (KeepRecordQueue *self, cairo_t *cr, const QueuedPart *queued)
{
  const KeepPart *part = &queued->part;
  KeepMark mark = keep_mark_new (part, self->profile, self->view);
  KeepBox box = keep_view_to_pixels (self->view, mark.box);

  self->placed = queued->placed;
  if (wants_label (self, part, mark.style, box))
    add_label (self, part, mark, box);
  if (mark.figure.type == KEEP_FIGURE_MARKER)
    keep_draw_mark (cr, &mark, part->kind, NULL, self->view);
  else
    draw_styled (cr, (LayeredPart){ queued->standing, mark, part->kind }, 1, self->view,
                 self->drawing->motion);
}

/* Draws the records that are in no layer. Returns the KeepLabel of those and of the clusters, which
 * the queue owns. */
GArray *
keep_record_queue_draw_top (KeepRecordQueue *self, cairo_t *cr)
{
  for (guint i = 0; i < self->top->len; i++)
    draw_queued (self, cr, &g_array_index (self->top, QueuedPart, i));
  for (guint i = 0; i < self->clusters->len; i++)
    if (g_array_index (self->clusters, KeepCluster, i).leader == 0)
      add_count (self, &g_array_index (self->clusters, KeepCluster, i));
  return self->labels;
}
