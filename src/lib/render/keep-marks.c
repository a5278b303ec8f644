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

/* Sorts them from the bottom up. */
static void
drop_repeated_spots (GArray *spots)
{
  KeepSpot *all = (KeepSpot *) (gpointer) spots->data;
  guint n_kept = 0;

  g_array_sort (spots, compare_spots);
  for (guint i = 0; i < spots->len; i++)
    if (n_kept == 0 || all[n_kept - 1].handle != all[i].handle)
      all[n_kept++] = all[i];
  g_array_set_size (spots, n_kept);
}

static GArray *
find_drawn_spots (KeepSnapshot *snapshot,
                  const KeepView *view,
                  const KeepRect *reaches,
                  guint n_reaches,
                  GArray *clusters,
                  GError **error)
{
  /* When edits are highlighted from afar, records would cover the very edits that are being looked
   * for. */
  gboolean makes_way = (view->flags & KEEP_SHOW_EDITS) != 0 && keep_view_shows_only_dots (view);
  KeepKinds kinds = makes_way ? 0 : KEEP_DRAWN_KINDS;
  g_autoptr (GArray) spots = keep_snapshot_find_spots (snapshot, kinds, reaches[0], error);

  if (spots == NULL)
    return NULL;
  for (guint i = 1; i < n_reaches; i++)
    {
      g_autoptr (GArray) more = keep_snapshot_find_spots (snapshot, kinds, reaches[i], error);

      if (more == NULL)
        return NULL;
      g_array_append_vals (spots, more->data, more->len);
    }
  if (n_reaches > 1)
    drop_repeated_spots (spots);
  keep_gather_clusters (spots, view, keep_snapshot_has_object_layers (snapshot), clusters);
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
  g_autoptr (GArray) reaches = keep_view_list_reaches (view, snapshot);
  g_autoptr (GArray) spots = find_drawn_spots (
      snapshot, view, (const KeepRect *) (gpointer) reaches->data, reaches->len, clusters, error);
  GArray *found = spots != NULL ? keep_snapshot_read_spots (snapshot, spots, error) : NULL;

  if (found != NULL)
    g_array_sort (found, compare_ranks);
  return found;
}

static KeepMark
make_square_mark (KeepMarkStyle style, const KeepPart *part, double side)
{
  return (KeepMark){
    style, NULL, keep_part_surround (part, side, side / keep_profile_get_aspect (part->profile))
  };
}

/* For each part of a record in turn. @owners has the record's own and the last resident's. */
KeepStanding
keep_part_get_standing (const KeepPart *self, KeepSnapshot *snapshot, KeepStanding owners[2])
{
  KeepStanding own = { self->json };

  if (keep_part_has_figure (self))
    own = (KeepStanding){ self->json, keep_part_get_order (self), keep_part_is_hidden (self),
                          keep_part_is_locked (self),
                          keep_snapshot_find_parts_layer (snapshot, self) };
  if (keep_layer_info_sorts_by_y (own.layer))
    own.y = self->y;
  if (*self->pointer == '\0')
    owners[0] = own;
  if (self->is_child)
    {
      const KeepStanding *owner =
          &owners[self->json.text > owners[1].json.text &&
                  self->json.text < owners[1].json.text + owners[1].json.length];

      return (KeepStanding){ self->json,
                             owner->order + own.order,
                             owner->is_hidden || own.is_hidden,
                             owner->is_locked,
                             owner->layer,
                             owner->y };
    }
  owners[1] = own;
  return own;
}

/* Above 0 if @a is drawn over @b. */
int
keep_standing_compare (const KeepStanding *a, const KeepStanding *b)
{
  if (a->layer != b->layer)
    return a->layer == NULL || (b->layer != NULL && a->layer > b->layer) ? 1 : -1;
  if (a->order != b->order)
    return a->order > b->order ? 1 : -1;
  return (a->y > b->y) - (a->y < b->y);
}

/* From afar, only a large shape and what is in a layer are drawn as they are. */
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
         keep_json_member (mark->figure.json, "layer").text != NULL ||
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
  KeepSnapshot *snapshot;
  const KeepView *view;
  double x;
  double y;
  double reach;
  gboolean skips_locked;
  KeepHandle current;
  KeepStanding owners[2];
  KeepHandle found;
  Hit hit;
  KeepStanding standing;
  char *part;
} Pick;

static gboolean
is_within (KeepVector point, KeepBox box, double margin)
{
  return point.x >= box.x - margin && point.x < box.x + box.width + margin &&
         point.y >= box.y - margin && point.y < box.y + box.height + margin;
}

/* The point as the records of @layer count it. */
static KeepVector
locate_in_layer (const Pick *pick, const KeepLayerInfo *layer)
{
  KeepVector shift = keep_view_find_shift (pick->view, pick->view, pick->snapshot, layer);

  return (KeepVector){ pick->x - shift.x, pick->y - shift.y };
}

static Hit
find_hit (const Pick *pick, const KeepPart *part, KeepVector point)
{
  double slack = fmax (pick->reach, PICK_SLACK * pick->view->density / pick->view->scale);
  KeepMark mark = keep_mark_new (part, part->profile, pick->view);

  /* An area is picked by its edge, so that it does not hide what lies in it. */
  if (!is_within (point, mark.box, mark.style == KEEP_MARK_SHAPE ? 2 * slack : slack) ||
      (mark.style == KEEP_MARK_OUTLINE && is_within (point, mark.box, -2 * slack)))
    return HIT_NONE;
  if (mark.figure.type == KEEP_FIGURE_MARKER ||
      keep_figure_measure_distance (&mark.figure, point) <= 2 * slack)
    return HIT_FULL;
  if (!keep_figure_contains (&mark.figure, point))
    return HIT_NONE;
  return mark.style == KEEP_MARK_SPRITE || mark.figure.type == KEEP_FIGURE_TEXT ? HIT_FULL
                                                                                : HIT_INSIDE;
}

static gboolean
may_pick (const Pick *pick, const KeepStanding *standing)
{
  const KeepLayerInfo *layer = standing->layer;

  return !standing->is_hidden && (layer == NULL || layer->shown.is_visible) &&
         !(pick->skips_locked &&
           (standing->is_locked || (layer != NULL && layer->shown.is_locked)));
}

/* Records come from the top down, and the parts of each from the bottom up. */
static void
try_part (const KeepPart *part, gpointer user_data)
{
  Pick *pick = user_data;
  KeepStanding standing = keep_part_get_standing (part, pick->snapshot, pick->owners);
  Hit hit = part->is_placed && may_pick (pick, &standing)
                ? find_hit (pick, part, locate_in_layer (pick, standing.layer))
                : HIT_NONE;
  int height = keep_standing_compare (&standing, &pick->standing);

  if (hit == HIT_NONE || hit < pick->hit ||
      (hit == pick->hit && (pick->found == pick->current ? height < 0 : height <= 0)))
    return;

  pick->hit = hit;
  pick->standing = standing;
  g_free (pick->part);
  pick->part = g_strdup (part->pointer);
  pick->found = pick->current;
  /* A child is picked as the thing that it belongs to. */
  if (part->is_child)
    *strstr (pick->part, "/children") = '\0';
}

/* Adds the records that can show at the point if they are in @layer. */
static void
add_candidates (const Pick *pick, const KeepLayerInfo *layer, GArray *candidates)
{
  const KeepView *view = pick->view;
  KeepProfile *profile = keep_snapshot_get_profile (pick->snapshot);
  KeepVector point = locate_in_layer (pick, layer);
  KeepView spot = { view->scale,
                    llround (point.x * view->scale),
                    llround (point.y * keep_view_get_row_scale (view)),
                    1,
                    1,
                    view->density,
                    .aspect = view->aspect };
  KeepRect reach = layer != NULL ? keep_view_get_layer_reach (&spot, profile)
                                 : keep_view_get_reach (&spot, profile);
  g_autoptr (GArray) spots = find_drawn_spots (pick->snapshot, &spot, &reach, 1, NULL, NULL);

  if (spots != NULL)
    g_array_append_vals (candidates, spots->data, spots->len);
}

/**
 * keep_pick:
 * @view: gives the scale, and where layers with a parallax lie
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
  g_autoptr (GArray) spots = g_array_new (FALSE, FALSE, sizeof (KeepSpot));
  Pick pick = { snapshot, view, x, y, reach, skips_locked };
  guint n_layers;
  const KeepLayerInfo *layers = keep_snapshot_get_layers (snapshot, &n_layers);
  guint n_below = 0;

  add_candidates (&pick, NULL, spots);
  for (guint i = 0; i < n_layers; i++)
    if (layers[i].type == KEEP_LAYER_OBJECTS && layers[i].shown.is_visible)
      add_candidates (&pick, &layers[i], spots);
  drop_repeated_spots (spots);
  for (guint i = spots->len; i > 0 && n_below < MOST_PICKED_BELOW; i--)
    {
      g_autoptr (KeepRecord) record = NULL;

      pick.current = g_array_index (spots, KeepSpot, i - 1).handle;
      record = keep_snapshot_dup_record (snapshot, pick.current, NULL);
      if (record == NULL)
        break;
      keep_record_foreach_part (record, keep_snapshot_get_profile (snapshot), try_part, &pick);
      n_below += pick.hit == HIT_FULL;
    }
  *part = pick.part;
  return pick.found;
}
