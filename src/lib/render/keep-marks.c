/* How each record appears, and which one is under the pointer. Drawing and picking
 * both ask here, so that what you click is what you see. */

#include "config.h"

#include <math.h>

#include "model/keep-part-box-private.h"
#include "model/keep-record-private.h"
#include "model/keep-snapshot-private.h"
#include "render/keep-render-private.h"

/* In the interface's pixels. */
#define LEAST_SCALE_FOR_SPRITES 6
#define DOT_SIZE 5
#define LEAST_PERSON_SIZE 13
#define LEAST_MARKER_SIZE 10
#define PICK_SLACK 3
#define LEAST_FAR_FIGURE 12

/* Reading all of a crowd from a database takes long, so a pick looks only this many records below
 * the first that it hits for one with a higher order. */
#define MOST_PICKED_BELOW 500

gboolean
keep_view_shows_only_dots (const KeepView *view)
{
  return view->scale < LEAST_SCALE_FOR_SPRITES * view->density;
}

static int
compare_spots (gconstpointer a, gconstpointer b)
{
  return keep_handle_compare_stacking (((const KeepSpot *) a)->handle,
                                       ((const KeepSpot *) b)->handle);
}

static int
compare_ranks (gconstpointer a, gconstpointer b)
{
  return keep_handle_compare_stacking (keep_record_get_handle (((const KeepPlaced *) a)->record),
                                       keep_record_get_handle (((const KeepPlaced *) b)->record));
}

static GArray *
find_drawn_spots (KeepSnapshot *snapshot, const KeepView *view, GArray *clusters, GError **error)
{
  KeepRect reach = keep_view_get_reach (view, keep_snapshot_get_profile (snapshot));
  /* When edits are highlighted from afar, records would cover the very edits that are being looked
   * for. */
  gboolean makes_way = (view->flags & KEEP_SHOW_EDITS) != 0 && keep_view_shows_only_dots (view);
  g_autoptr (GArray) spots =
      keep_snapshot_find_spots (snapshot, makes_way ? 0 : KEEP_DRAWN_KINDS, reach, error);

  if (spots != NULL)
    keep_gather_clusters (spots, view, clusters);
  return g_steal_pointer (&spots);
}

/* The KeepPlaced that can show in @view, from the bottom up. @clusters, which may be NULL, gets
 * those that stand for the others. */
GArray *
keep_find_drawn_records (KeepSnapshot *snapshot,
                         const KeepView *view,
                         GArray *clusters,
                         GError **error)
{
  g_autoptr (GArray) spots = find_drawn_spots (snapshot, view, clusters, error);
  GArray *found = spots != NULL ? keep_snapshot_read_spots (snapshot, spots, error) : NULL;

  if (found != NULL)
    g_array_sort (found, compare_ranks);
  return found;
}

static KeepMark
make_square_mark (KeepMarkStyle style, const KeepPart *part, double side)
{
  return (KeepMark){ style, NULL, keep_part_surround (part, side, side) };
}

/* For each part of a record in turn. @owners has the record's own and the last resident's. */
KeepStanding
keep_part_get_standing (const KeepPart *self, KeepStanding owners[2])
{
  KeepStanding own = { self->json };

  if (keep_part_has_figure (self))
    own = (KeepStanding){ self->json, keep_part_get_order (self), keep_part_is_hidden (self),
                          keep_part_is_locked (self) };
  if (*self->pointer == '\0')
    owners[0] = own;
  if (self->is_child)
    {
      const KeepStanding *owner =
          &owners[self->json.text > owners[1].json.text &&
                  self->json.text < owners[1].json.text + owners[1].json.length];

      return (KeepStanding){ self->json, owner->order + own.order,
                             owner->is_hidden || own.is_hidden, owner->is_locked };
    }
  owners[1] = own;
  return own;
}

/* From afar, only a large figure is drawn as it is. */
static gboolean
mark_figure (const KeepPart *part, const KeepView *view, KeepMark *mark)
{
  if (!keep_part_has_figure (part))
    return FALSE;
  mark->figure = keep_part_get_figure (part);
  if (mark->figure.type == KEEP_FIGURE_MARKER)
    return FALSE;
  mark->style = keep_figure_is_shape (&mark->figure) ? KEEP_MARK_SHAPE : KEEP_MARK_SPRITE;
  mark->sprite = keep_part_find_sprite (part);
  mark->box = keep_figure_get_bounds (&mark->figure);
  return !keep_view_shows_only_dots (view) ||
         (mark->style == KEEP_MARK_SHAPE && fmax (mark->box.width, mark->box.height) * view->scale >
                                                LEAST_FAR_FIGURE * view->density);
}

KeepMark
keep_mark_new (const KeepPart *part, KeepProfile *profile, const KeepView *view)
{
  double pixel = view->density / view->scale;
  gboolean is_far = keep_view_shows_only_dots (view);
  const KeepSprite *sprite;
  KeepMark mark;

  if (mark_figure (part, view, &mark))
    return mark;
  if (part->width > 0)
    return (KeepMark){ KEEP_MARK_OUTLINE, NULL, { part->x, part->y, part->width, part->height } };
  if (is_far ? part->kind == KEEP_KIND_PLAYERS : keep_part_is_drawn_as_person (part))
    return make_square_mark (KEEP_MARK_PERSON, part,
                             fmax (KEEP_PERSON_SIDE, LEAST_PERSON_SIZE * pixel));
  if (is_far)
    return make_square_mark (part->is_child ? KEEP_MARK_NONE : KEEP_MARK_DOT, part,
                             DOT_SIZE * pixel);

  sprite = keep_part_find_sprite (part);
  if (sprite == NULL)
    return make_square_mark (KEEP_MARK_MARKER, part,
                             fmax (KEEP_MARKER_SIDE, LEAST_MARKER_SIZE * pixel));
  return (KeepMark){ KEEP_MARK_SPRITE, sprite, keep_part_place_sprite (part, sprite) };
}

/**
 * keep_part_get_box:
 *
 * Returns: where a placed part is drawn at the scale of @view
 */
KeepBox
keep_part_get_box (const KeepPart *self, KeepProfile *profile, const KeepView *view)
{
  return keep_mark_new (self, profile, view).box;
}

/* What lies within a shape can be seen through it, and so is picked before it. */
typedef enum
{
  HIT_NONE,
  HIT_INSIDE,
  HIT_FULL,
} Hit;

typedef struct
{
  KeepProfile *profile;
  const KeepView *view;
  double x;
  double y;
  double reach;
  gboolean skips_locked;
  KeepHandle current;
  KeepStanding owners[2];
  KeepHandle found;
  Hit hit;
  double order;
  char *part;
} Pick;

static gboolean
is_within (const Pick *pick, KeepBox box, double margin)
{
  return pick->x >= box.x - margin && pick->x < box.x + box.width + margin &&
         pick->y >= box.y - margin && pick->y < box.y + box.height + margin;
}

static Hit
find_hit (const Pick *pick, const KeepPart *part)
{
  double slack = fmax (pick->reach, PICK_SLACK * pick->view->density / pick->view->scale);
  KeepMark mark = keep_mark_new (part, pick->profile, pick->view);
  KeepVector point = { pick->x, pick->y };

  /* An area is picked by its edge, so that it does not hide what lies in it. */
  if (!is_within (pick, mark.box, mark.style == KEEP_MARK_SHAPE ? 2 * slack : slack) ||
      (mark.style == KEEP_MARK_OUTLINE && is_within (pick, mark.box, -2 * slack)))
    return HIT_NONE;
  if (mark.figure.type == KEEP_FIGURE_MARKER ||
      keep_figure_measure_distance (&mark.figure, point) <= 2 * slack)
    return HIT_FULL;
  if (!keep_figure_contains (&mark.figure, point))
    return HIT_NONE;
  return mark.style == KEEP_MARK_SPRITE || mark.figure.type == KEEP_FIGURE_TEXT ? HIT_FULL
                                                                                : HIT_INSIDE;
}

/* Records come from the top down, and the parts of each from the bottom up. */
static void
try_part (const KeepPart *part, gpointer user_data)
{
  Pick *pick = user_data;
  KeepStanding standing = keep_part_get_standing (part, pick->owners);
  Hit hit = part->is_placed && !standing.is_hidden && !(standing.is_locked && pick->skips_locked)
                ? find_hit (pick, part)
                : HIT_NONE;

  if (hit == HIT_NONE || hit < pick->hit ||
      (hit == pick->hit && (pick->found == pick->current ? standing.order < pick->order
                                                         : standing.order <= pick->order)))
    return;

  pick->hit = hit;
  pick->order = standing.order;
  g_free (pick->part);
  pick->part = g_strdup (part->pointer);
  pick->found = pick->current;
  /* A child is picked as the thing that it belongs to. */
  if (part->is_child)
    *strstr (pick->part, "/children") = '\0';
}

/**
 * keep_pick:
 * @view: gives the scale
 * @x: a point, in tiles
 * @y: likewise
 * @part: (out) (transfer full) (nullable): "" for the record itself, or the pointer to an
 *   area's resident
 *
 * Returns: the topmost record drawn at that point, or 0
 */
KeepHandle
keep_pick (KeepSnapshot *snapshot, const KeepView *view, double x, double y, char **part)
{
  return keep_pick_near (snapshot, view, x, y, 0, FALSE, part);
}

/* As keep_pick(), but the record may lie up to @reach away, which is less than a tile. */
KeepHandle
keep_pick_near (KeepSnapshot *snapshot,
                const KeepView *view,
                double x,
                double y,
                double reach,
                gboolean skips_locked,
                char **part)
{
  KeepView spot = { view->scale,  llround (x * view->scale), llround (y * view->scale), 1, 1,
                    view->density };
  g_autoptr (GArray) spots = find_drawn_spots (snapshot, &spot, NULL, NULL);
  Pick pick = { keep_snapshot_get_profile (snapshot), view, x, y, reach, skips_locked };
  guint n_below = 0;

  if (spots != NULL)
    g_array_sort (spots, compare_spots);
  for (guint i = spots != NULL ? spots->len : 0; i > 0 && n_below < MOST_PICKED_BELOW; i--)
    {
      g_autoptr (KeepRecord) record = NULL;

      pick.current = g_array_index (spots, KeepSpot, i - 1).handle;
      record = keep_snapshot_dup_record (snapshot, pick.current, NULL);
      if (record == NULL)
        break;
      keep_record_foreach_part (record, pick.profile, try_part, &pick);
      n_below += pick.hit == HIT_FULL;
    }
  *part = pick.part;
  return pick.found;
}
