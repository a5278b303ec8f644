/* From afar, a crowd of records is one disc with its count, drawn without reading any of them, and
 * a group of players is one of them. Both are counted in fixed squares of the picture, so that its
 * pieces agree. */

#include "config.h"

#include <math.h>

#include "model/keep-snapshot-private.h"
#include "render/keep-render-private.h"

/* In the interface's pixels. Nearer than FAR_SCALE, only a dense crowd is gathered. */
#define FAR_SCALE 3
#define MOST_GATHERED_SIDE 12

#define LEAST_CROWD 10
#define LEAST_NEAR_CROWD 80
/* The records of object layers are the scenery, which a picture from afar should still show. */
#define LEAST_CROWD_WITH_LAYERS 2000
#define LEAST_GROUP 3
#define LEAST_NEAR_GROUP 7

/* Kinds of one colour are counted together. */
#define N_COLORS (KEEP_N_OWN_KINDS + KEEP_N_GAMES_KIND_COLORS)

typedef struct
{
  guint counts[N_COLORS];
  guint total; /* without the players */
  gint64 sum_x;
  gint64 sum_y;
  KeepHandle first_player;
} Square;

typedef struct
{
  const KeepView *view;
  KeepRect range;
  Square *squares;
  guint least_crowd;
  guint least_group;
} Tally;

/* The square that a record is counted in; NULL for one that is drawn by itself. */
static Square *
find_square (const Tally *self, const KeepSpot *spot)
{
  const KeepView *view = self->view;
  gint64 column = keep_view_find_square (view, (double) spot->bounds.x * view->scale);
  gint64 row =
      keep_view_find_square (view, (double) spot->bounds.y * keep_view_get_row_scale (view));

  if ((double) MAX (spot->bounds.width, spot->bounds.height) * view->scale >
          fmax (MOST_GATHERED_SIDE * view->density, view->scale) ||
      !keep_rect_contains (self->range, column, row))
    return NULL;
  return &self->squares[(row - self->range.y) * self->range.width + column - self->range.x];
}

static void
count_spot (Square *square, const KeepSpot *spot)
{
  KeepKind kind = keep_handle_get_kind (spot->handle);

  if (kind >= N_COLORS)
    kind = KEEP_N_OWN_KINDS + (kind - KEEP_N_OWN_KINDS) % KEEP_N_GAMES_KIND_COLORS;
  square->counts[kind]++;
  if (kind != KEEP_KIND_PLAYERS)
    {
      square->total++;
      square->sum_x += spot->bounds.x;
      square->sum_y += spot->bounds.y;
    }
  else if (square->first_player == 0 || spot->handle < square->first_player)
    square->first_player = spot->handle;
}

static gboolean
is_gathered (const Tally *self, const KeepSpot *spot)
{
  const Square *square = find_square (self, spot);

  if (square == NULL)
    return FALSE;
  if (keep_handle_get_kind (spot->handle) != KEEP_KIND_PLAYERS)
    return square->total >= self->least_crowd;
  return square->counts[KEEP_KIND_PLAYERS] >= self->least_group &&
         spot->handle != square->first_player;
}

static void
list_clusters (const Tally *self, const Square *square, GArray *clusters)
{
  KeepCluster group = { .count = square->counts[KEEP_KIND_PLAYERS],
                        .kind = KEEP_KIND_PLAYERS,
                        .leader = square->first_player };
  KeepCluster crowd = { .count = square->total, .kind = KEEP_KIND_ENTITIES };

  if (group.count >= self->least_group)
    g_array_append_val (clusters, group);
  if (crowd.count < self->least_crowd)
    return;
  crowd.x = (double) square->sum_x / square->total;
  crowd.y = (double) square->sum_y / square->total;
  for (KeepKind kind = 0; kind < N_COLORS; kind++)
    if (kind != KEEP_KIND_PLAYERS && square->counts[kind] > square->counts[crowd.kind])
      crowd.kind = kind;
  g_array_append_val (clusters, crowd);
}

/* Takes out of @spots, which are all those within the view's reach, the ones that @clusters stand
 * for. @clusters may be NULL. */
void
keep_gather_clusters (GArray *spots,
                      const KeepView *view,
                      gboolean has_object_layers,
                      GArray *clusters)
{
  gboolean is_far = view->scale < FAR_SCALE * view->density;
  Tally tally = { view, .least_crowd = is_far ? LEAST_CROWD : LEAST_NEAR_CROWD,
                  .least_group = is_far ? LEAST_GROUP : LEAST_NEAR_GROUP };
  g_autofree Square *squares = NULL;

  if (!keep_view_shows_only_dots (view) || spots->len < tally.least_group)
    return;
  if (has_object_layers)
    tally.least_crowd = LEAST_CROWD_WITH_LAYERS;
  tally.range = keep_view_get_squares (view, KEEP_DOT_REACH * view->density);
  tally.squares = squares = g_new0 (Square, tally.range.width * tally.range.height);

  for (guint i = 0; i < spots->len; i++)
    {
      Square *square = find_square (&tally, &g_array_index (spots, KeepSpot, i));

      if (square != NULL)
        count_spot (square, &g_array_index (spots, KeepSpot, i));
    }
  for (guint i = spots->len; i-- > 0;)
    if (is_gathered (&tally, &g_array_index (spots, KeepSpot, i)))
      g_array_remove_index_fast (spots, i);
  for (gint64 i = 0; clusters != NULL && i < tally.range.width * tally.range.height; i++)
    list_clusters (&tally, &squares[i], clusters);
}
