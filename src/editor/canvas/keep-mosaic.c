/* A picture in square pieces, which arrive one by one. */

#include "config.h"

#include "canvas/keep-mosaic.h"

/* Pieces this far out of sight are kept for panning back. */
#define KEPT_MARGIN 2
/* Pieces that would be magnified more than this are not drawn. */
#define MOST_STRETCH 16

static guint
hash_piece (gconstpointer data)
{
  const KeepPiece *piece = data;

  return (guint) (piece->column * 7919 + piece->row);
}

static gboolean
equal_pieces (gconstpointer a, gconstpointer b)
{
  return memcmp (a, b, offsetof (KeepPiece, texture)) == 0;
}

static void
free_piece (gpointer data)
{
  KeepPiece *piece = data;

  g_clear_object (&piece->texture);
  g_clear_object (&piece->request);
  g_free (piece);
}

void
keep_mosaic_init (KeepMosaic *self)
{
  *self =
      (KeepMosaic){ .pieces = g_hash_table_new_full (hash_piece, equal_pieces, free_piece, NULL) };
}

void
keep_mosaic_clear (KeepMosaic *self)
{
  g_clear_pointer (&self->pieces, g_hash_table_unref);
}

KeepView
keep_mosaic_get_piece_view (const KeepMosaic *self, const KeepPiece *piece)
{
  KeepView view = self->view;

  view.x = piece->column * KEEP_PIECE_SIDE;
  view.y = piece->row * KEEP_PIECE_SIDE;
  view.width = view.height = KEEP_PIECE_SIDE;
  return view;
}

/* The columns and rows of the pieces in sight. */
KeepRect
keep_mosaic_get_visible (const KeepMosaic *self)
{
  const KeepView *view = &self->view;
  gint64 left = keep_floor_div (view->x, KEEP_PIECE_SIDE);
  gint64 top = keep_floor_div (view->y, KEEP_PIECE_SIDE);

  return (KeepRect){ left, top,
                     keep_floor_div (view->x + view->width - 1, KEEP_PIECE_SIDE) - left + 1,
                     keep_floor_div (view->y + view->height - 1, KEEP_PIECE_SIDE) - top + 1 };
}

KeepPiece *
keep_mosaic_find_nearest_wanted (const KeepMosaic *self)
{
  KeepRect visible = keep_mosaic_get_visible (self);
  gint64 least = G_MAXINT64;
  KeepPiece *nearest = NULL;
  GHashTableIter iter;
  gpointer item;

  for (g_hash_table_iter_init (&iter, self->pieces); g_hash_table_iter_next (&iter, &item, NULL);)
    {
      KeepPiece *piece = item;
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

static gboolean
is_far_off (gpointer item, gpointer value, gpointer kept)
{
  return !keep_rect_contains (*(KeepRect *) kept, ((KeepPiece *) item)->column,
                              ((KeepPiece *) item)->row);
}

static void
mark_outdated (gpointer item, gpointer value, gpointer user_data)
{
  ((KeepPiece *) item)->is_current = FALSE;
}

void
keep_mosaic_outdate (KeepMosaic *self)
{
  g_hash_table_foreach (self->pieces, mark_outdated, NULL);
}

/* Makes the mosaic hold the pieces of @view. Returns whether each has a picture. */
gboolean
keep_mosaic_set_view (KeepMosaic *self, KeepView view)
{
  gboolean is_whole = TRUE;
  KeepRect visible;
  KeepRect kept;

  if (view.scale != self->view.scale || view.aspect != self->view.aspect)
    g_hash_table_remove_all (self->pieces);
  if (view.flags != self->view.flags || view.layer != self->view.layer ||
      view.density != self->view.density)
    keep_mosaic_outdate (self);
  self->view = view;
  visible = keep_mosaic_get_visible (self);
  kept = keep_rect_grow (visible, KEPT_MARGIN);
  g_hash_table_foreach_remove (self->pieces, is_far_off, &kept);

  for (KeepPiece key = { .row = visible.y }; key.row < visible.y + visible.height; key.row++)
    for (key.column = visible.x; key.column < visible.x + visible.width; key.column++)
      {
        const KeepPiece *piece = g_hash_table_lookup (self->pieces, &key);

        if (piece == NULL)
          g_hash_table_add (self->pieces, g_memdup2 (&key, sizeof key));
        is_whole = is_whole && piece != NULL && piece->has_arrived;
      }
  return is_whole;
}

void
keep_mosaic_draw (const KeepMosaic *self, GtkSnapshot *snapshot, const KeepView *view)
{
  double side = KEEP_PIECE_SIDE * view->scale / self->view.scale;
  GHashTableIter iter;
  gpointer item;

  for (g_hash_table_iter_init (&iter, self->pieces); g_hash_table_iter_next (&iter, &item, NULL);)
    {
      const KeepPiece *piece = item;
      double x = (double) piece->column * side - (double) view->x;
      double y = (double) piece->row * side - (double) view->y;
      graphene_rect_t bounds =
          GRAPHENE_RECT_INIT ((float) (x / view->density), (float) (y / view->density),
                              (float) (side / view->density), (float) (side / view->density));

      if (piece->texture != NULL && side <= MOST_STRETCH * KEEP_PIECE_SIDE && x < view->width &&
          y < view->height && x > -side && y > -side)
        gtk_snapshot_append_texture (snapshot, piece->texture, &bounds);
    }
}

/* Draws @other only where pieces are missing, since it would show through a transparent one. */
void
keep_mosaic_fill_gaps (const KeepMosaic *self,
                       const KeepMosaic *other,
                       GtkSnapshot *snapshot,
                       const KeepView *view)
{
  GHashTableIter iter;
  gpointer item;

  for (g_hash_table_iter_init (&iter, self->pieces); g_hash_table_iter_next (&iter, &item, NULL);)
    {
      const KeepPiece *piece = item;
      float side = (float) (KEEP_PIECE_SIDE / view->density);

      if (piece->has_arrived)
        continue;
      gtk_snapshot_push_clip (
          snapshot,
          &GRAPHENE_RECT_INIT (
              (float) ((double) (piece->column * KEEP_PIECE_SIDE - view->x) / view->density),
              (float) ((double) (piece->row * KEEP_PIECE_SIDE - view->y) / view->density), side,
              side));
      keep_mosaic_draw (other, snapshot, view);
      gtk_snapshot_pop (snapshot);
    }
}
