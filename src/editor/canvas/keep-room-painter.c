/* Draws a room on a canvas, with a cache for each plane. So panning moves the layers that have a
 * parallax at their own speeds, and renders only what comes into sight. */

#include "config.h"

#include "canvas/keep-room-painter.h"
#include "canvas/keep-screen-cache.h"

#define LINES (KEEP_SHOW_GRID | KEEP_SHOW_CHUNK_BORDERS)

struct _KeepRoomPainter
{
  GObject parent_instance;

  KeepRoom *room;
  GPtrArray *caches; /* one for each plane that was last drawn */
};

G_DEFINE_FINAL_TYPE (KeepRoomPainter, keep_room_painter, G_TYPE_OBJECT)

static guint updated_signal;

static void
on_cache_updated (KeepRoomPainter *self, const GError *error)
{
  g_signal_emit (self, updated_signal, 0, error);
}

static void
set_n_caches (KeepRoomPainter *self, guint count)
{
  while (self->caches->len < count)
    {
      KeepScreenCache *cache = keep_screen_cache_new (self->room);

      g_signal_connect_object (cache, "updated", G_CALLBACK (on_cache_updated), self,
                               G_CONNECT_SWAPPED);
      g_ptr_array_add (self->caches, cache);
    }
  g_ptr_array_set_size (self->caches, (int) count);
}

/* What follows, up to the next pop, is what a plane blends with. GSK cannot add, but the sum of two
 * opaque pictures is twice their mean. */
static void
begin_blend (GtkSnapshot *snapshot, KeepBlend blend)
{
  static const GskBlendMode modes[KEEP_N_BLENDS] = {
    [KEEP_BLEND_MULTIPLY] = GSK_BLEND_MODE_MULTIPLY,
    [KEEP_BLEND_SCREEN] = GSK_BLEND_MODE_SCREEN,
    [KEEP_BLEND_OVERLAY] = GSK_BLEND_MODE_OVERLAY,
    [KEEP_BLEND_DARKEN] = GSK_BLEND_MODE_DARKEN,
    [KEEP_BLEND_LIGHTEN] = GSK_BLEND_MODE_LIGHTEN,
    [KEEP_BLEND_COLOR_DODGE] = GSK_BLEND_MODE_COLOR_DODGE,
    [KEEP_BLEND_COLOR_BURN] = GSK_BLEND_MODE_COLOR_BURN,
    [KEEP_BLEND_HARD_LIGHT] = GSK_BLEND_MODE_HARD_LIGHT,
    [KEEP_BLEND_SOFT_LIGHT] = GSK_BLEND_MODE_SOFT_LIGHT,
    [KEEP_BLEND_DIFFERENCE] = GSK_BLEND_MODE_DIFFERENCE,
    [KEEP_BLEND_EXCLUSION] = GSK_BLEND_MODE_EXCLUSION,
  };
  graphene_matrix_t twice;

  if (blend == KEEP_BLEND_ADD)
    {
      graphene_matrix_init_scale (&twice, 2, 2, 2);
      gtk_snapshot_push_color_matrix (snapshot, &twice, graphene_vec4_zero ());
      gtk_snapshot_push_cross_fade (snapshot, 0.5);
    }
  else if (blend != KEEP_BLEND_NORMAL)
    gtk_snapshot_push_blend (snapshot, modes[blend]);
}

static gboolean
draw_plane (KeepScreenCache *cache,
            GtkSnapshot *snapshot,
            const KeepPlane *plane,
            const KeepView *view)
{
  gboolean is_whole;

  if (plane->blend != KEEP_BLEND_NORMAL)
    gtk_snapshot_pop (snapshot);
  if (plane->blend == KEEP_BLEND_ADD)
    gtk_snapshot_append_color (snapshot, &(GdkRGBA){ 0, 0, 0, 1 },
                               &GRAPHENE_RECT_INIT (0, 0, (float) (view->width / view->density),
                                                    (float) (view->height / view->density)));
  keep_screen_cache_set_plane (cache, plane);
  is_whole = keep_screen_cache_draw (cache, snapshot, view);
  if (plane->blend != KEEP_BLEND_NORMAL)
    gtk_snapshot_pop (snapshot);
  if (plane->blend == KEEP_BLEND_ADD)
    gtk_snapshot_pop (snapshot);
  return is_whole;
}

static GArray *
list_planes (KeepSnapshot *room, const KeepView *view)
{
  if ((view->flags & KEEP_SHOW_PARALLAX) != 0)
    return keep_snapshot_list_planes (room);
  return g_array_append_vals (g_array_new (FALSE, FALSE, sizeof (KeepPlane)), &KEEP_WHOLE_PLANE, 1);
}

/* Draws what there is of @view, and requests the rest. Returns whether that was all of it. The grid
 * is that of the @current layer, which may be NULL. */
gboolean
keep_room_painter_draw (KeepRoomPainter *self,
                        GtkSnapshot *snapshot,
                        const KeepView *view,
                        const KeepLayerInfo *current)
{
  KeepSnapshot *room = keep_room_get_snapshot (self->room);
  g_autoptr (GArray) planes = list_planes (room, view);
  KeepView lines = keep_view_for_layer (view, room, current);
  gboolean has_own_lines = (view->flags & LINES) != 0 && (lines.x != view->x || lines.y != view->y);
  gboolean is_whole = TRUE;

  set_n_caches (self, planes->len + has_own_lines);
  for (guint i = planes->len; i-- > 0;)
    begin_blend (snapshot, g_array_index (planes, KeepPlane, i).blend);
  for (guint i = 0; i < planes->len; i++)
    {
      const KeepPlane *plane = &g_array_index (planes, KeepPlane, i);
      KeepView moved = keep_view_for_parallax (view, room, plane->parallax);

      if (has_own_lines || !plane->has_top)
        moved.flags &= ~LINES;
      is_whole &= draw_plane (self->caches->pdata[i], snapshot, plane, &moved);
    }
  if (has_own_lines)
    is_whole &= draw_plane (self->caches->pdata[planes->len], snapshot, &(KeepPlane){ 0 }, &lines);
  return is_whole;
}

/* How many milliseconds the last drawing holds; G_MAXUINT32 if nothing in it moves. */
guint32
keep_room_painter_get_time_left (KeepRoomPainter *self)
{
  guint32 time_left = G_MAXUINT32;

  for (guint i = 0; i < self->caches->len; i++)
    time_left = MIN (time_left, keep_screen_cache_get_time_left (self->caches->pdata[i]));
  return time_left;
}

static void
keep_room_painter_finalize (GObject *object)
{
  KeepRoomPainter *self = KEEP_ROOM_PAINTER (object);

  g_ptr_array_unref (self->caches);
  g_object_unref (self->room);
  G_OBJECT_CLASS (keep_room_painter_parent_class)->finalize (object);
}

static void
keep_room_painter_class_init (KeepRoomPainterClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = keep_room_painter_finalize;
  /* (GError *) As that of a KeepScreenCache. */
  updated_signal = g_signal_new ("updated", KEEP_TYPE_ROOM_PAINTER, G_SIGNAL_RUN_LAST, 0, NULL,
                                 NULL, NULL, G_TYPE_NONE, 1, G_TYPE_POINTER);
}

static void
keep_room_painter_init (KeepRoomPainter *self)
{
  self->caches = g_ptr_array_new_with_free_func (g_object_unref);
}

KeepRoomPainter *
keep_room_painter_new (KeepRoom *room)
{
  KeepRoomPainter *self = g_object_new (KEEP_TYPE_ROOM_PAINTER, NULL);

  self->room = g_object_ref (room);
  set_n_caches (self, 1);
  return self;
}
