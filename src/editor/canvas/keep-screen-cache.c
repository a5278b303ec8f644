/* The room's picture, in square pieces that workers render, nearest first.
 *
 * GSK blurs a texture that it scales, so pieces are rendered in the screen's own pixels and
 * placed on whole ones. Until a piece arrives, a coarser level stands in for it. */

#include "config.h"

#include <math.h>

#include "canvas/keep-screen-cache.h"
#include "widgets/keep-thumbnail.h"

#define PIECE 256
#define COARSENESS 8
#define STRIPE 32
/* Pieces this far out of sight are kept for panning back. */
#define KEPT_MARGIN 2
/* How soon an animation that is late is looked at again, in milliseconds. */
#define LATE_FRAME_WAIT 50

/* A sheet is the pieces of one zoom level. The sheets are drawn in this order. */
enum
{
  SHEET_COARSE,
  SHEET_PREVIOUS, /* the zoom before this one */
  SHEET_SHARP,
  N_SHEETS
};

typedef struct
{
  gint64 column;
  gint64 row;
  GdkTexture *texture; /* may be outdated, or NULL */
  gboolean is_blank;   /* the texture is transparent, as most of a plane's are */
  gboolean is_current; /* nothing has changed since it was requested */
  GObject *request;    /* the owner of the job that is rendering the piece; else NULL */
  guint32 time;        /* of the texture's view */
  KeepMotion motion;
} Piece;

typedef struct
{
  KeepView view;
  GHashTable *pieces;
} Sheet;

struct _KeepScreenCache
{
  GObject parent_instance;

  KeepRoom *room;
  KeepDiff *diff; /* if set, its changes are drawn in place of the room */
  KeepPlane plane;
  Sheet sheets[N_SHEETS];
  guint n_requests;
  guint32 time_left; /* from the last drawing to the next frame of an animation in sight */
};

G_DEFINE_FINAL_TYPE (KeepScreenCache, keep_screen_cache, G_TYPE_OBJECT)

static guint updated_signal;

typedef struct
{
  KeepScreenCache *cache;
  Piece *piece; /* valid while the job is not abandoned */
  KeepSnapshot *snapshot;
  KeepDiff *diff;
  KeepView view;
  KeepPlane plane;
  GdkTexture *texture;
  gboolean is_blank;
  KeepMotion motion;
} Request;

static void request_pieces (KeepScreenCache *self);

static guint
hash_piece (gconstpointer data)
{
  const Piece *piece = data;

  return (guint) (piece->column * 7919 + piece->row);
}

static gboolean
equal_pieces (gconstpointer a, gconstpointer b)
{
  return memcmp (a, b, offsetof (Piece, texture)) == 0;
}

static void
free_piece (gpointer data)
{
  Piece *piece = data;

  g_clear_object (&piece->texture);
  g_clear_object (&piece->request);
  g_free (piece);
}

static KeepView
get_piece_view (const Sheet *sheet, const Piece *piece)
{
  KeepView view = sheet->view;

  view.x = piece->column * PIECE;
  view.y = piece->row * PIECE;
  view.width = view.height = PIECE;
  return view;
}

/* The columns and rows of the pieces in sight. */
static KeepRect
get_visible (const Sheet *sheet)
{
  const KeepView *view = &sheet->view;
  gint64 left = keep_floor_div (view->x, PIECE);
  gint64 top = keep_floor_div (view->y, PIECE);

  return (KeepRect){ left, top, keep_floor_div (view->x + view->width - 1, PIECE) - left + 1,
                     keep_floor_div (view->y + view->height - 1, PIECE) - top + 1 };
}

/* Red stripes stand for a piece that cannot be read, which must not pass for untouched ground. */
static cairo_surface_t *
draw_stripes (void)
{
  cairo_surface_t *surface = cairo_image_surface_create (CAIRO_FORMAT_ARGB32, PIECE, PIECE);
  guint32 *pixels = (guint32 *) cairo_image_surface_get_data (surface);

  for (int i = 0; i < PIECE * PIECE; i++)
    pixels[i] = (i / PIECE + i % PIECE) % STRIPE < STRIPE / 2 ? 0xffc01c28 : 0xff3d1014;
  cairo_surface_mark_dirty (surface);
  return surface;
}

static gboolean
is_blank (cairo_surface_t *picture)
{
  const guint32 *pixels = (const guint32 *) cairo_image_surface_get_data (picture);

  for (int i = 0; i < PIECE * PIECE; i++)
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
  request->texture =
      keep_surface_to_texture (keep_error_is_damage (*error) ? draw_stripes () : picture);
  return picture != NULL;
}

static void
on_piece_rendered (gpointer owner, gpointer data, const GError *error)
{
  Request *request = data;

  if (request->texture != NULL)
    {
      g_set_object (&request->piece->texture, request->texture);
      request->piece->is_blank = request->is_blank;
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

static Piece *
find_nearest_wanted (const Sheet *sheet)
{
  KeepRect visible = get_visible (sheet);
  gint64 least = G_MAXINT64;
  Piece *nearest = NULL;
  GHashTableIter iter;
  gpointer item;

  for (g_hash_table_iter_init (&iter, sheet->pieces); g_hash_table_iter_next (&iter, &item, NULL);)
    {
      Piece *piece = item;
      gint64 distance = ABS (2 * (piece->column - visible.x) + 1 - visible.width) +
                        ABS (2 * (piece->row - visible.y) + 1 - visible.height);

      if (!piece->is_current && piece->request == NULL && distance < least &&
          keep_rect_contains (visible, piece->column, piece->row))
        {
          least = distance;
          nearest = piece;
        }
    }
  return nearest;
}

static void
request_piece (KeepScreenCache *self, const Sheet *sheet, Piece *piece)
{
  static const KeepJobClass job = { render_piece, on_piece_rendered, free_request };
  Request *request = g_new (Request, 1);

  *request = (Request){ g_object_ref (self),
                        piece,
                        keep_snapshot_ref (keep_room_get_snapshot (self->room)),
                        self->diff != NULL ? keep_diff_ref (self->diff) : NULL,
                        get_piece_view (sheet, piece),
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
      const Sheet *sheet = &self->sheets[SHEET_COARSE];
      Piece *piece = find_nearest_wanted (sheet);

      if (piece == NULL)
        {
          sheet = &self->sheets[SHEET_SHARP];
          piece = find_nearest_wanted (sheet);
        }
      if (piece == NULL)
        return;
      request_piece (self, sheet, piece);
    }
}

static void
on_room_changed (KeepScreenCache *self, const KeepDirtyRegion *changes)
{
  KeepSnapshot *snapshot = keep_room_get_snapshot (self->room);
  KeepProfile *profile = keep_snapshot_get_profile (snapshot);
  GHashTableIter iter;
  gpointer item;

  for (const Sheet *sheet = self->sheets; sheet < self->sheets + N_SHEETS; sheet++)
    for (g_hash_table_iter_init (&iter, sheet->pieces);
         g_hash_table_iter_next (&iter, &item, NULL);)
      {
        KeepView view = get_piece_view (sheet, item);

        if (changes->everything ||
            keep_rect_overlaps (keep_profile_add_look_reach (profile, changes->tiles),
                                keep_view_get_layers_sources (&view, snapshot)) ||
            keep_rect_overlaps (changes->records, keep_view_get_layers_reach (&view, snapshot)))
          ((Piece *) item)->is_current = FALSE;
      }
  g_signal_emit (self, updated_signal, 0, NULL);
}

static gboolean
is_far_off (gpointer item, gpointer value, gpointer kept)
{
  return !keep_rect_contains (*(KeepRect *) kept, ((Piece *) item)->column, ((Piece *) item)->row);
}

static void
mark_outdated (gpointer item, gpointer value, gpointer user_data)
{
  ((Piece *) item)->is_current = FALSE;
}

/* Makes the sheet hold the pieces of @view. Returns whether each has a picture. */
static gboolean
set_sheet_view (Sheet *sheet, KeepView view)
{
  gboolean is_whole = TRUE;
  KeepRect visible;
  KeepRect kept;

  if (view.scale != sheet->view.scale || view.aspect != sheet->view.aspect)
    g_hash_table_remove_all (sheet->pieces);
  if (view.flags != sheet->view.flags || view.layer != sheet->view.layer ||
      view.density != sheet->view.density)
    g_hash_table_foreach (sheet->pieces, mark_outdated, NULL);
  sheet->view = view;
  visible = get_visible (sheet);
  kept = keep_rect_grow (visible, KEPT_MARGIN);
  g_hash_table_foreach_remove (sheet->pieces, is_far_off, &kept);

  for (Piece key = { .row = visible.y }; key.row < visible.y + visible.height; key.row++)
    for (key.column = visible.x; key.column < visible.x + visible.width; key.column++)
      {
        const Piece *piece = g_hash_table_lookup (sheet->pieces, &key);

        if (piece == NULL)
          g_hash_table_add (sheet->pieces, g_memdup2 (&key, sizeof key));
        is_whole = is_whole && piece != NULL && piece->texture != NULL;
      }
  return is_whole;
}

/* Outdates the pieces that show a past frame. That waits until no piece is being rendered, or on a
 * slow machine those in the middle would keep the others from ever being drawn. */
static void
follow_time (KeepScreenCache *self, const Sheet *sheet)
{
  KeepRect cells = keep_view_get_cells (&sheet->view);
  GHashTableIter iter;
  gpointer item;

  self->time_left = G_MAXUINT32;
  for (g_hash_table_iter_init (&iter, sheet->pieces); g_hash_table_iter_next (&iter, &item, NULL);)
    {
      Piece *piece = item;
      guint32 age = sheet->view.time - piece->time;
      gboolean is_late = age >= piece->motion.time_left;

      if (!keep_rect_overlaps (piece->motion.cells, cells) ||
          !keep_rect_contains (get_visible (sheet), piece->column, piece->row))
        continue;
      if (is_late && self->n_requests == 0)
        piece->is_current = FALSE;
      self->time_left =
          MIN (self->time_left, is_late ? LATE_FRAME_WAIT : piece->motion.time_left - age);
    }
}

/* The view of the coarse sheet. It reaches a little past the window, so that a pan finds it ready.
 */
static KeepView
coarsen (const KeepView *view)
{
  return (KeepView){ view->scale / COARSENESS,
                     (view->x - PIECE) / COARSENESS,
                     (view->y - PIECE) / COARSENESS,
                     (view->width + 2 * PIECE) / COARSENESS,
                     (view->height + 2 * PIECE) / COARSENESS,
                     view->density / COARSENESS,
                     view->flags & ~(KEEP_SHOW_GRID | KEEP_SHOW_CHUNK_BORDERS | KEEP_SHOW_EDGE),
                     view->layer,
                     .aspect = view->aspect };
}

static void
draw_sheet (const Sheet *sheet, GtkSnapshot *snapshot, const KeepView *view)
{
  double side = PIECE * view->scale / sheet->view.scale;
  GHashTableIter iter;
  gpointer item;

  for (g_hash_table_iter_init (&iter, sheet->pieces); g_hash_table_iter_next (&iter, &item, NULL);)
    {
      const Piece *piece = item;
      double x = (double) piece->column * side - (double) view->x;
      double y = (double) piece->row * side - (double) view->y;
      graphene_rect_t bounds =
          GRAPHENE_RECT_INIT ((float) (x / view->density), (float) (y / view->density),
                              (float) (side / view->density), (float) (side / view->density));

      if (piece->texture != NULL && !piece->is_blank && side <= 2 * COARSENESS * PIECE &&
          x < view->width && y < view->height && x > -side && y > -side)
        gtk_snapshot_append_texture (snapshot, piece->texture, &bounds);
    }
}

/* A transparent piece would let its stand-in show through, so those are drawn only in the gaps. */
static void
fill_gaps (KeepScreenCache *self, GtkSnapshot *snapshot, const KeepView *view)
{
  GHashTableIter iter;
  gpointer item;

  for (g_hash_table_iter_init (&iter, self->sheets[SHEET_SHARP].pieces);
       g_hash_table_iter_next (&iter, &item, NULL);)
    {
      const Piece *piece = item;
      float side = (float) (PIECE / view->density);

      if (piece->texture != NULL)
        continue;
      gtk_snapshot_push_clip (
          snapshot,
          &GRAPHENE_RECT_INIT ((float) ((double) (piece->column * PIECE - view->x) / view->density),
                               (float) ((double) (piece->row * PIECE - view->y) / view->density),
                               side, side));
      draw_sheet (
          &self->sheets[g_hash_table_size (self->sheets[SHEET_PREVIOUS].pieces) > 0 ? SHEET_PREVIOUS
                                                                                    : SHEET_COARSE],
          snapshot, view);
      gtk_snapshot_pop (snapshot);
    }
}

static void
draw_stand_ins (KeepScreenCache *self, GtkSnapshot *snapshot, const KeepView *view)
{
  set_sheet_view (&self->sheets[SHEET_COARSE], coarsen (view));
  if (!self->plane.has_ground)
    {
      fill_gaps (self, snapshot, view);
      return;
    }
  draw_sheet (&self->sheets[SHEET_COARSE], snapshot, view);
  draw_sheet (&self->sheets[SHEET_PREVIOUS], snapshot, view);
}

/* From now on it draws only that plane of the room. */
void
keep_screen_cache_set_plane (KeepScreenCache *self, const KeepPlane *plane)
{
  if (plane->first != self->plane.first || plane->end != self->plane.end ||
      plane->has_ground != self->plane.has_ground || plane->has_top != self->plane.has_top)
    for (int i = 0; i < N_SHEETS; i++)
      g_hash_table_foreach (self->sheets[i].pieces, mark_outdated, NULL);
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
  Sheet *sharp = &self->sheets[SHEET_SHARP];
  Sheet *previous = &self->sheets[SHEET_PREVIOUS];
  gboolean is_whole;

  if (view->scale != sharp->view.scale)
    {
      Sheet spare = *previous;

      *previous = *sharp;
      *sharp = spare;
    }
  is_whole = set_sheet_view (sharp, *view);
  /* A diff's pieces are transparent, so a stand-in beneath them would show through. */
  if (is_whole || self->diff != NULL)
    g_hash_table_remove_all (previous->pieces);
  else
    draw_stand_ins (self, snapshot, view);
  draw_sheet (sharp, snapshot, view);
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

  for (int i = 0; i < N_SHEETS; i++)
    g_hash_table_unref (self->sheets[i].pieces);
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
  for (int i = 0; i < N_SHEETS; i++)
    self->sheets[i].pieces = g_hash_table_new_full (hash_piece, equal_pieces, free_piece, NULL);
}

KeepScreenCache *
keep_screen_cache_new (KeepRoom *room)
{
  KeepScreenCache *self = g_object_new (KEEP_TYPE_SCREEN_CACHE, NULL);

  self->room = g_object_ref (room);
  g_signal_connect_object (room, "changed", G_CALLBACK (on_room_changed), self, G_CONNECT_SWAPPED);
  return self;
}
