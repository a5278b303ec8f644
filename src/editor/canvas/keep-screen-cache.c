/* The room's picture, in square pieces that workers render, nearest first.
 *
 * GSK blurs a texture that it scales, so pieces are rendered in the screen's own pixels and
 * placed on whole ones. Until a piece arrives, a coarser level stands in for it. */

#include "config.h"

#include <math.h>

#include "canvas/keep-mosaic.h"
#include "canvas/keep-screen-cache.h"
#include "widgets/keep-thumbnail.h"

#define COARSENESS 8
#define STRIPE 32
/* How soon an animation that is late is looked at again, in milliseconds. */
#define LATE_FRAME_WAIT 50

/* In the order in which they are drawn. */
enum
{
  MOSAIC_COARSE,
  MOSAIC_PREVIOUS, /* the zoom before this one */
  MOSAIC_SHARP,
  N_MOSAICS
};

struct _KeepScreenCache
{
  GObject parent_instance;

  KeepRoom *room;
  KeepDiff *diff; /* if set, its changes are drawn in place of the room */
  KeepPlane plane;
  KeepMosaic mosaics[N_MOSAICS];
  guint n_requests;
  guint32 time_left; /* from the last drawing to the next frame of an animation in sight */
};

G_DEFINE_FINAL_TYPE (KeepScreenCache, keep_screen_cache, G_TYPE_OBJECT)

static guint updated_signal;

typedef struct
{
  KeepScreenCache *cache;
  KeepPiece *piece; /* valid while the job is not abandoned */
  KeepSnapshot *snapshot;
  KeepDiff *diff;
  KeepView view;
  KeepPlane plane;
  GdkTexture *texture;
  gboolean is_blank;
  KeepMotion motion;
} Request;

static void request_pieces (KeepScreenCache *self);

/* Red stripes stand for a piece that cannot be read, which must not pass for untouched ground. */
static cairo_surface_t *
draw_stripes (void)
{
  cairo_surface_t *surface =
      cairo_image_surface_create (CAIRO_FORMAT_ARGB32, KEEP_PIECE_SIDE, KEEP_PIECE_SIDE);
  guint32 *pixels = (guint32 *) cairo_image_surface_get_data (surface);

  for (int i = 0; i < KEEP_PIECE_SIDE * KEEP_PIECE_SIDE; i++)
    pixels[i] =
        (i / KEEP_PIECE_SIDE + i % KEEP_PIECE_SIDE) % STRIPE < STRIPE / 2 ? 0xffc01c28 : 0xff3d1014;
  cairo_surface_mark_dirty (surface);
  return surface;
}

static gboolean
is_blank (cairo_surface_t *picture)
{
  const guint32 *pixels = (const guint32 *) cairo_image_surface_get_data (picture);

  for (int i = 0; i < KEEP_PIECE_SIDE * KEEP_PIECE_SIDE; i++)
    if (pixels[i] != 0)
      return FALSE;
  return TRUE;
}

static gboolean
render_piece (gpointer data, KeepProgress *progress, GError **error)
{
  Request *request = data;
  cairo_surface_t *picture =
      request->diff != NULL ? keep_render_changes (request->diff, &request->view)
                            : keep_render_plane (request->snapshot, &request->view, &request->plane,
                                                 &request->motion, progress, error);

  request->is_blank = picture != NULL && is_blank (picture);
  if (request->is_blank)
    {
      cairo_surface_destroy (picture);
      return TRUE;
    }
  request->texture =
      keep_surface_to_texture (keep_error_is_damage (*error) ? draw_stripes () : picture);
  return picture != NULL;
}

static void
on_piece_rendered (gpointer owner, gpointer data, const GError *error)
{
  Request *request = data;

  if (request->texture != NULL || request->is_blank)
    {
      g_set_object (&request->piece->texture, request->texture);
      request->piece->has_arrived = TRUE;
    }
  request->piece->time = request->view.time;
  request->piece->motion = error == NULL ? request->motion : (KeepMotion){ 0 };
  g_clear_object (&request->piece->request);
  g_signal_emit (request->cache, updated_signal, 0, error);
}

static void
free_request (gpointer data)
{
  Request *request = data;

  request->cache->n_requests--;
  keep_snapshot_unref (request->snapshot);
  g_clear_pointer (&request->diff, keep_diff_unref);
  request_pieces (request->cache);
  g_object_unref (request->cache);
  g_clear_object (&request->texture);
  g_free (request);
}

static void
request_piece (KeepScreenCache *self, const KeepMosaic *mosaic, KeepPiece *piece)
{
  static const KeepJobClass job = { render_piece, on_piece_rendered, free_request };
  Request *request = g_new (Request, 1);

  *request = (Request){ g_object_ref (self),
                        piece,
                        keep_snapshot_ref (keep_room_get_snapshot (self->room)),
                        self->diff != NULL ? keep_diff_ref (self->diff) : NULL,
                        keep_mosaic_get_piece_view (mosaic, piece),
                        self->plane };
  piece->is_current = TRUE;
  piece->request = g_object_new (G_TYPE_OBJECT, NULL);
  self->n_requests++;
  keep_job_start (&job, piece->request, request);
}

/* Keeps two requests going for each processor, so that none waits for the main loop between two
 * pieces. */
static void
request_pieces (KeepScreenCache *self)
{
  guint most = MIN (2 * g_get_num_processors (), 8);

  while (self->n_requests < most)
    {
      const KeepMosaic *mosaic = &self->mosaics[MOSAIC_COARSE];
      KeepPiece *piece = keep_mosaic_find_nearest_wanted (mosaic);

      if (piece == NULL)
        {
          mosaic = &self->mosaics[MOSAIC_SHARP];
          piece = keep_mosaic_find_nearest_wanted (mosaic);
        }
      if (piece == NULL)
        return;
      request_piece (self, mosaic, piece);
    }
}

static void
on_room_changed (KeepScreenCache *self, const KeepDirtyRegion *changes)
{
  KeepSnapshot *snapshot = keep_room_get_snapshot (self->room);
  KeepProfile *profile = keep_snapshot_get_profile (snapshot);
  GHashTableIter iter;
  gpointer item;

  for (const KeepMosaic *mosaic = self->mosaics; mosaic < self->mosaics + N_MOSAICS; mosaic++)
    for (g_hash_table_iter_init (&iter, mosaic->pieces);
         g_hash_table_iter_next (&iter, &item, NULL);)
      {
        KeepView view = keep_mosaic_get_piece_view (mosaic, item);

        if (changes->everything ||
            keep_rect_overlaps (keep_profile_add_look_reach (profile, changes->tiles),
                                keep_view_get_layers_sources (&view, snapshot)) ||
            (!keep_rect_is_empty (changes->records) &&
             keep_view_is_reached_from (&view, snapshot, changes->records)))
          ((KeepPiece *) item)->is_current = FALSE;
      }
  g_signal_emit (self, updated_signal, 0, NULL);
}

/* Outdates the pieces that show a past frame. That waits until no piece is being rendered, or on a
 * slow machine those in the middle would keep the others from ever being drawn. */
static void
follow_time (KeepScreenCache *self, const KeepMosaic *mosaic)
{
  KeepRect cells = keep_view_get_cells (&mosaic->view);
  GHashTableIter iter;
  gpointer item;

  self->time_left = G_MAXUINT32;
  for (g_hash_table_iter_init (&iter, mosaic->pieces); g_hash_table_iter_next (&iter, &item, NULL);)
    {
      KeepPiece *piece = item;
      guint32 age = mosaic->view.time - piece->time;
      gboolean is_late = age >= piece->motion.time_left;

      if (!keep_rect_overlaps (piece->motion.cells, cells) ||
          !keep_rect_contains (keep_mosaic_get_visible (mosaic), piece->column, piece->row))
        continue;
      if (is_late && self->n_requests == 0)
        piece->is_current = FALSE;
      self->time_left =
          MIN (self->time_left, is_late ? LATE_FRAME_WAIT : piece->motion.time_left - age);
    }
}

/* The view of the coarse mosaic. It reaches a little past the window, so that a pan finds it ready.
 */
static KeepView
coarsen (const KeepView *view)
{
  return (KeepView){ view->scale / COARSENESS,
                     (view->x - KEEP_PIECE_SIDE) / COARSENESS,
                     (view->y - KEEP_PIECE_SIDE) / COARSENESS,
                     (view->width + 2 * KEEP_PIECE_SIDE) / COARSENESS,
                     (view->height + 2 * KEEP_PIECE_SIDE) / COARSENESS,
                     view->density / COARSENESS,
                     view->flags & ~(KEEP_SHOW_GRID | KEEP_SHOW_CHUNK_BORDERS | KEEP_SHOW_EDGE),
                     view->layer,
                     .aspect = view->aspect };
}

static void
draw_stand_ins (KeepScreenCache *self, GtkSnapshot *snapshot, const KeepView *view)
{
  keep_mosaic_set_view (&self->mosaics[MOSAIC_COARSE], coarsen (view));
  if (!self->plane.has_ground)
    {
      gboolean has_zoomed = g_hash_table_size (self->mosaics[MOSAIC_PREVIOUS].pieces) > 0;

      keep_mosaic_fill_gaps (&self->mosaics[MOSAIC_SHARP],
                             &self->mosaics[has_zoomed ? MOSAIC_PREVIOUS : MOSAIC_COARSE], snapshot,
                             view);
      return;
    }
  keep_mosaic_draw (&self->mosaics[MOSAIC_COARSE], snapshot, view);
  keep_mosaic_draw (&self->mosaics[MOSAIC_PREVIOUS], snapshot, view);
}

/* From now on it draws only that plane of the room. */
void
keep_screen_cache_set_plane (KeepScreenCache *self, const KeepPlane *plane)
{
  if (plane->first != self->plane.first || plane->end != self->plane.end ||
      plane->has_ground != self->plane.has_ground || plane->has_top != self->plane.has_top)
    for (int i = 0; i < N_MOSAICS; i++)
      keep_mosaic_outdate (&self->mosaics[i]);
  self->plane = *plane;
}

void
keep_screen_cache_show_changes (KeepScreenCache *self, KeepDiff *diff)
{
  if (self->diff == diff)
    return;
  g_clear_pointer (&self->diff, keep_diff_unref);
  self->diff = keep_diff_ref (diff);
  on_room_changed (self, &(KeepDirtyRegion){ .everything = TRUE });
}

/* Draws what there is of @view, and requests the rest. Returns whether that was all of it. */
gboolean
keep_screen_cache_draw (KeepScreenCache *self, GtkSnapshot *snapshot, const KeepView *view)
{
  KeepMosaic *sharp = &self->mosaics[MOSAIC_SHARP];
  KeepMosaic *previous = &self->mosaics[MOSAIC_PREVIOUS];
  gboolean is_whole;

  if (view->scale != sharp->view.scale)
    {
      KeepMosaic spare = *previous;

      *previous = *sharp;
      *sharp = spare;
    }
  is_whole = keep_mosaic_set_view (sharp, *view);
  /* A diff's pieces are transparent, so a stand-in beneath them would show through. */
  if (is_whole || self->diff != NULL)
    g_hash_table_remove_all (previous->pieces);
  else
    draw_stand_ins (self, snapshot, view);
  keep_mosaic_draw (sharp, snapshot, view);
  follow_time (self, sharp);
  request_pieces (self);
  return is_whole;
}

/* How many milliseconds the last drawing holds; G_MAXUINT32 if nothing in it moves. */
guint32
keep_screen_cache_get_time_left (KeepScreenCache *self)
{
  return self->time_left;
}

static void
keep_screen_cache_finalize (GObject *object)
{
  KeepScreenCache *self = KEEP_SCREEN_CACHE (object);

  for (int i = 0; i < N_MOSAICS; i++)
    keep_mosaic_clear (&self->mosaics[i]);
  g_clear_pointer (&self->diff, keep_diff_unref);
  g_object_unref (self->room);
  G_OBJECT_CLASS (keep_screen_cache_parent_class)->finalize (object);
}

static void
keep_screen_cache_class_init (KeepScreenCacheClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = keep_screen_cache_finalize;
  /* (GError *) It is time to draw again. The error, if any, is why a piece is missing. */
  updated_signal = g_signal_new ("updated", KEEP_TYPE_SCREEN_CACHE, G_SIGNAL_RUN_LAST, 0, NULL,
                                 NULL, NULL, G_TYPE_NONE, 1, G_TYPE_POINTER);
}

static void
keep_screen_cache_init (KeepScreenCache *self)
{
  self->plane = KEEP_WHOLE_PLANE;
  for (int i = 0; i < N_MOSAICS; i++)
    keep_mosaic_init (&self->mosaics[i]);
}

KeepScreenCache *
keep_screen_cache_new (KeepRoom *room)
{
  KeepScreenCache *self = g_object_new (KEEP_TYPE_SCREEN_CACHE, NULL);

  self->room = g_object_ref (room);
  g_signal_connect_object (room, "changed", G_CALLBACK (on_room_changed), self, G_CONNECT_SWAPPED);
  return self;
}
