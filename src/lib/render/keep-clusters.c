/* Zoomed out, a crowd of records is one disc with its count, drawn without reading any of them.
 * Crowds are counted in squares of the picture, so that its pieces agree. */

#include "config.h"

#include <math.h>

#include "model/keep-snapshot-private.h"
#include "render/keep-render-private.h"

/* In the interface's pixels. A square and a disc together stay within KEEP_LABEL_REACH. */
#define MOST_SCALE 3
#define SQUARE 52
#define LEAST_CROWD 5

/* Players and areas are what people look for, so they always show. */
#define CROWDING_KINDS                                                                             \
  (KEEP_DRAWN_KINDS & ~KEEP_KIND_BIT (KEEP_KIND_PLAYERS) & ~KEEP_KIND_BIT (KEEP_KIND_AREAS))

/* Kinds of one colour are counted together. */
#define N_COLORS (KEEP_N_OWN_KINDS + KEEP_N_GAMES_KIND_COLORS)

typedef struct
{
  guint counts[N_COLORS];
  guint total;
  gint64 sum_x;
  gint64 sum_y;
} Square;

typedef struct
{
  double side; /* in tiles */
  KeepRect range;
  Square *squares;
} Tally;

/* The square whose cluster a record joins; NULL for a record that is always drawn by itself. */
static Square *
find_square (const Tally *self, const KeepSpot *spot)
{
  gint64 column = (gint64) floor ((double) spot->bounds.x / self->side);
  gint64 row = (gint64) floor ((double) spot->bounds.y / self->side);

  if ((CROWDING_KINDS & KEEP_KIND_BIT (keep_handle_get_kind (spot->handle))) == 0 ||
      !keep_rect_contains (self->range, column, row))
    return NULL;
  return &self->squares[(row - self->range.y) * self->range.width + column - self->range.x];
}

static KeepCluster
sum_up (const Square *square)
{
  KeepCluster cluster = { (double) square->sum_x / square->total + 0.5,
                          (double) square->sum_y / square->total + 0.5, square->total };

  for (KeepKind kind = 0; kind < N_COLORS; kind++)
    if (square->counts[kind] > square->counts[cluster.kind])
      cluster.kind = kind;
  return cluster;
}

/* Takes out of @spots, which are all those within @reach, the ones that are drawn as @clusters. */
void
keep_gather_clusters (GArray *spots, const KeepView *view, KeepRect reach, GArray *clusters)
{
  Tally tally = { SQUARE * view->density / view->scale };
  g_autofree Square *squares = NULL;

  if (view->scale >= MOST_SCALE * view->density || spots->len < LEAST_CROWD)
    return;
  tally.range = (KeepRect){ (gint64) floor ((double) reach.x / tally.side),
                            (gint64) floor ((double) reach.y / tally.side),
                            (gint64) ((double) reach.width / tally.side) + 2,
                            (gint64) ((double) reach.height / tally.side) + 2 };
  tally.squares = squares = g_new0 (Square, tally.range.width * tally.range.height);

  for (guint i = 0; i < spots->len; i++)
    {
      const KeepSpot *spot = &g_array_index (spots, KeepSpot, i);
      Square *square = find_square (&tally, spot);
      KeepKind kind = keep_handle_get_kind (spot->handle);

      if (square == NULL)
        continue;
      if (kind >= N_COLORS)
        kind = KEEP_N_OWN_KINDS + (kind - KEEP_N_OWN_KINDS) % KEEP_N_GAMES_KIND_COLORS;
      square->counts[kind]++;
      square->total++;
      square->sum_x += spot->bounds.x;
      square->sum_y += spot->bounds.y;
    }
  for (guint i = spots->len; i-- > 0;)
    {
      const Square *square = find_square (&tally, &g_array_index (spots, KeepSpot, i));

      if (square != NULL && square->total >= LEAST_CROWD)
        g_array_remove_index_fast (spots, i);
    }
  for (gint64 i = 0; clusters != NULL && i < tally.range.width * tally.range.height; i++)
    if (squares[i].total >= LEAST_CROWD)
      {
        KeepCluster cluster = sum_up (&squares[i]);

        g_array_append_val (clusters, cluster);
      }
}
