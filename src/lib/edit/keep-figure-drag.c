/* What dragging a record's handle does. */

#include "config.h"

#include <math.h>

#include "base/keep-error-private.h"
#include "edit/keep-edit-fields.h"
#include "edit/keep-edit-figures-private.h"
#include "edit/keep-figure-grips.h"
#include "edit/keep-transaction-private.h"
#include "model/keep-snapshot-private.h"
#include "profile/keep-profile-private.h"
#include "json/keep-json-private.h"

#define ANGLE_STEP 15
/* In tiles. Points nearer than this are in one place, and a box thinner than this is a line. */
#define NOTHING 1e-3

/* To the corners and the middles of cells or, if @is_free, to pixels. */
KeepVector
keep_profile_snap (KeepProfile *self, KeepVector point, gboolean is_free)
{
  double steps = is_free ? self->tile_size : 2;
  double row_steps = is_free ? self->tile_height : 2;

  return (KeepVector){ round (point.x * steps) / steps, round (point.y * row_steps) / row_steps };
}

/* A figure's new size and angle. */
typedef struct
{
  KeepFigure before;
  KeepVector growth; /* a factor each way */
  double rotation;
  KeepVector position;
} Reshaping;

static KeepVector
stretch (KeepVector point, gconstpointer user_data)
{
  const Reshaping *self = user_data;

  return (KeepVector){ point.x * self->growth.x, point.y * self->growth.y };
}

/* Finds the position at which @fixed, in the figure's old coordinates, stays where it is. */
static void
hold_still (Reshaping *self, KeepVector fixed)
{
  KeepVector place = keep_figure_to_room (&self->before, fixed);
  KeepVector arm = keep_figure_to_cells (
      &self->before, keep_vector_rotate (stretch (fixed, self), self->rotation));

  self->position = (KeepVector){ place.x - arm.x, place.y - arm.y };
}

static double
find_growth (KeepProfile *profile, double side, int end, double distance, gboolean is_free)
{
  double wanted = keep_profile_snap (profile, (KeepVector){ side + end * distance }, is_free).x;

  if (end == 0 || side < NOTHING)
    return 1;
  return fmax (wanted, is_free ? 1 / profile->tile_size : fmin (side, 0.5)) / side;
}

static void
plan_resizing (Reshaping *self,
               KeepProfile *profile,
               const KeepFigureGrip *grip,
               KeepVector distance,
               gboolean is_free)
{
  KeepBox box = self->before.box;
  KeepVector middle = keep_box_get_middle (box);
  KeepVector own =
      keep_vector_rotate (keep_figure_to_widths (&self->before, distance), -self->rotation);

  self->growth = (KeepVector){ find_growth (profile, box.width, grip->across, own.x, is_free),
                               find_growth (profile, box.height, grip->down, own.y, is_free) };
  hold_still (self, (KeepVector){ middle.x - grip->across * box.width / 2,
                                  middle.y - grip->down * box.height / 2 });
}

static void
plan_rotation (Reshaping *self, KeepVector pointer, gboolean is_free)
{
  KeepVector middle = keep_box_get_middle (self->before.box);
  KeepVector pivot = keep_figure_to_room (&self->before, middle);
  double degrees =
      atan2 (pointer.x - pivot.x, (pivot.y - pointer.y) * self->before.aspect) * 180 / G_PI;
  double step = is_free ? 1 : ANGLE_STEP;

  self->rotation = round (degrees / step) * step;
  hold_still (self, middle);
}

static double
round_to_thousandths (double tiles, double units)
{
  return round (tiles * units * 1000) / 1000 / units;
}

static KeepShift
shift_figure (const KeepPart *part,
              const KeepPart *parent,
              KeepShift parents_shift,
              gpointer user_data)
{
  const Reshaping *self = user_data;

  return (
      KeepShift){ round_to_thousandths (self->position.x - part->x, keep_part_get_units (part).x),
                  round_to_thousandths (self->position.y - part->y, keep_part_get_units (part).y) };
}

static void
put_figure (const KeepPart *part, KeepShift shift, char **text, gpointer user_data, GError **error)
{
  const Reshaping *self = user_data;
  const KeepFigure *before = &self->before;
  KeepVector size = stretch ((KeepVector){ before->box.width, before->box.height }, self);
  gboolean is_resized = self->growth.x != 1 || self->growth.y != 1;

  keep_part_map_points (part, shift, NULL, NULL, text, error);
  keep_figure_put_rotation (before, self->rotation, text, error);
  if (is_resized && keep_figure_type_has_points (before->type))
    keep_figure_map_points (before, stretch, self, text, error);
  else if (is_resized)
    {
      keep_figure_put_number (before, KEEP_FIGURE_WIDTH, size.x * before->units.x, text, error);
      keep_figure_put_number (before, KEEP_FIGURE_HEIGHT, size.y * fabs (before->units.y), text,
                              error);
    }
}

static gboolean
reshape (KeepTransaction *self, const KeepPartRef *subject, Reshaping *plan, GError **error)
{
  g_autoptr (KeepSelection) selection = keep_selection_new ();
  KeepBox box = plan->before.box;

  keep_selection_add (selection, subject->handle, subject->part);
  return keep_require_figure_size (stretch ((KeepVector){ box.width, box.height }, plan), error) &&
         keep_transaction_rewrite_selection (self, selection, shift_figure, put_figure, plan,
                                             error);
}

/* The points of a polygon, of a path or of a field. */
typedef struct
{
  const KeepPart *part;
  KeepFigure figure;
  const KeepTypedField *field; /* NULL for the figure's own */
  KeepJson list;
} Points;

static char *
dup_point (const Points *self, KeepJson old, KeepVector place)
{
  if (self->field != NULL)
    return keep_part_dup_point (self->part, self->field, old, place);
  return keep_dup_point (self->figure.units, old, keep_figure_from_room (&self->figure, place));
}

/* Whether a point that is dropped at @place lies on one of its neighbours, and can be spared. */
static gboolean
meets_neighbor (const Points *self, const KeepFigureGrip *grip, KeepVector place)
{
  g_autoptr (GArray) grips = keep_part_list_grips (self->part, 1);
  int count = (int) keep_json_count (self->list);
  gboolean is_closed = self->field == NULL && self->figure.type == KEEP_FIGURE_POLYGON;

  if (self->field == NULL && count <= (is_closed ? 3 : 2))
    return FALSE;
  for (guint i = 0; i < grips->len; i++)
    {
      const KeepFigureGrip *other = &g_array_index (grips, KeepFigureGrip, i);
      KeepVector snapped = keep_profile_snap (self->part->profile, other->place, FALSE);
      int apart = abs (other->index - grip->index);

      if (other->role == KEEP_GRIP_POINT && other->field == grip->field &&
          (apart == 1 || (is_closed && apart == count - 1)) &&
          hypot (snapped.x - place.x, snapped.y - place.y) < NOTHING)
        return TRUE;
    }
  return FALSE;
}

/* @list with @json as its entry at @index, which is not the first. */
static char *
dup_with_entry (KeepJson list, int index, const char *json)
{
  const char *end = keep_json_end (keep_json_element (list, index - 1));

  return g_strdup_printf ("%.*s,%s%.*s", (int) (end - list.text), list.text, json,
                          (int) (keep_json_end (list) - end), end);
}

static gboolean
drag_point (KeepTransaction *self,
            const KeepPartRef *subject,
            const KeepPart *part,
            const KeepFigureGrip *grip,
            KeepVector place,
            gboolean may_remove,
            GError **error)
{
  const KeepBlueprint *blueprint =
      keep_profile_find_blueprint (part->profile, part->kind, part->json);
  Points points = { part, keep_part_get_figure (part) };
  g_autofree char *pointer = NULL;
  g_autofree char *json = NULL;
  g_autofree char *longer = NULL;
  const char *list;
  gboolean is_list;

  if (grip->field >= 0 && blueprint != NULL && grip->field < (int) blueprint->fields->len)
    points.field = blueprint->fields->pdata[grip->field];
  list = points.field != NULL ? points.field->pointer
                              : points.figure.layout->pointers[KEEP_FIGURE_POINTS];
  is_list = points.field == NULL || points.field->is_list;
  points.list = list != NULL ? keep_json_lookup (part->json, list) : KEEP_JSON_NONE;
  if (points.list.text == NULL ||
      (is_list &&
       keep_json_element (points.list, grip->index - (grip->role == KEEP_GRIP_NEW_POINT)).text ==
           NULL))
    return keep_fail (error, KEEP_ERROR_NOT_FOUND, _ ("The record has no such field"));
  if (points.field == NULL &&
      !keep_require_figure_size (keep_figure_from_room (&points.figure, place), error))
    return FALSE;

  if (grip->role == KEEP_GRIP_NEW_POINT)
    {
      pointer = g_strconcat (subject->part, list, NULL);
      /* A game gets a point like its others. */
      json = dup_point (&points,
                        points.figure.layout->is_games
                            ? keep_json_element (points.list, grip->index - 1)
                            : KEEP_JSON_NONE,
                        place);
      longer = dup_with_entry (points.list, grip->index, json);
      return keep_transaction_set_field (self, subject->handle, pointer, longer, error);
    }
  pointer = is_list ? g_strdup_printf ("%s%s/%d", subject->part, list, grip->index)
                    : g_strconcat (subject->part, list, NULL);
  if (!is_list || !may_remove || !meets_neighbor (&points, grip, place))
    json = dup_point (&points, is_list ? keep_json_element (points.list, grip->index) : points.list,
                      place);
  return keep_transaction_set_field (self, subject->handle, pointer, json, error);
}

/* Drags one of the handles that @subject has now. Unless it @is_free, lengths go by half tiles and
 * angles by 15 degrees, and a point that is dropped on its neighbour is removed. */
gboolean
keep_transaction_drag_grip (KeepTransaction *self,
                            const KeepPartRef *subject,
                            const KeepFigureGrip *grip,
                            KeepVector distance,
                            gboolean is_free,
                            GError **error)
{
  KeepVector place = { grip->place.x + distance.x, grip->place.y + distance.y };
  KeepPart part;
  g_autoptr (KeepRecord) record = keep_part_ref_resolve (subject, self->room->snapshot, &part);
  Reshaping plan = { .growth = { 1, 1 } };

  if (record == NULL)
    return keep_fail (error, KEEP_ERROR_NOT_FOUND, _ ("The room has no such record"));
  if (grip->role <= KEEP_GRIP_NEW_POINT)
    return drag_point (self, subject, &part, grip, keep_profile_snap (part.profile, place, is_free),
                       !is_free, error);
  plan.before = keep_part_get_figure (&part);
  plan.rotation = plan.before.rotation;
  if (grip->role == KEEP_GRIP_SIZE)
    plan_resizing (&plan, part.profile, grip, distance, is_free);
  else
    plan_rotation (&plan, place, is_free);
  return reshape (self, subject, &plan, error);
}
