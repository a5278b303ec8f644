/* Changing which records are drawn over which. */

#include "config.h"

#include <math.h>

#include "base/keep-error-private.h"
#include "base/keep-text.h"
#include "edit/keep-edit-fields.h"
#include "edit/keep-edit-figures-private.h"
#include "edit/keep-selection-private.h"
#include "edit/keep-transaction-private.h"
#include "model/keep-record-private.h"
#include "model/keep-snapshot-private.h"
#include "profile/keep-profile-private.h"
#include "json/keep-json-private.h"

/* One step may have to renumber so many records, to keep them in their order. */
#define MOST_RENUMBERED 1000

/* Orders are multiplied by the direction, so that going to the back is the same as to the front. */
typedef struct
{
  const KeepSelection *selection;
  KeepHandle handle;
  double direction;
  KeepRect cells;
  double hindmost; /* of the selected */
  double foremost; /* of the others */
} Ordering;

static gboolean
survey_selected (const KeepRecord *record, const KeepPart *part, gpointer user_data, GError **error)
{
  Ordering *self = user_data;

  self->cells = keep_rect_union (self->cells, keep_box_get_cells (keep_part_get_drawn_box (part)));
  self->hindmost = fmin (self->hindmost, self->direction * keep_part_get_order (part));
  return TRUE;
}

static void
survey_other (const KeepPart *part, gpointer user_data)
{
  Ordering *self = user_data;

  if (!keep_selection_contains (self->selection, self->handle, part->pointer))
    self->foremost = fmax (self->foremost, self->direction * keep_part_get_order (part));
}

static void
put_order (const KeepPart *part, KeepShift shift, char **text, gpointer user_data, GError **error)
{
  const Ordering *self = user_data;
  KeepFigure figure = keep_part_get_figure (part);
  double rise = fmax (0, self->foremost + 1 - self->hindmost);

  keep_figure_put_number (&figure, KEEP_FIGURE_ORDER,
                          keep_part_get_order (part) + self->direction * rise, text, error);
}

/* Puts the records before, or behind, all that lie near them. They keep their own order. */
gboolean
keep_transaction_reorder (KeepTransaction *self,
                          const KeepSelection *selection,
                          gboolean is_to_front,
                          GError **error)
{
  KeepSnapshot *snapshot = self->room->snapshot;
  Ordering ordering = { selection, 0, is_to_front ? 1 : -1, .hindmost = INFINITY };
  g_autoptr (GArray) near = NULL;

  if (keep_selection_foreach_part (selection, snapshot, survey_selected, &ordering, self->progress,
                                   error))
    near = keep_snapshot_find_records (
        snapshot, KEEP_ALL_KINDS, keep_profile_add_sprite_reach (snapshot->profile, ordering.cells),
        error);
  if (near == NULL)
    return FALSE;
  for (guint i = 0; i < near->len; i++)
    {
      const KeepRecord *record = g_array_index (near, KeepPlaced, i).record;

      ordering.handle = keep_record_get_handle (record);
      keep_record_foreach_part (record, snapshot->profile, survey_other, &ordering);
    }
  return keep_transaction_rewrite_selection (self, selection, NULL, put_order, &ordering, error);
}

/* A part's place in the order of drawing. */
typedef struct
{
  KeepHandle handle;
  char *pointer;
  gsize offset; /* within its record */
  KeepBox box;
  double order; /* times the direction, as is the next */
  double new_order;
  const KeepLayerInfo *layer; /* only for comparing */
  double y;
} Place;

typedef struct
{
  int direction;
  const KeepRecord *record; /* whose parts are being listed */
  GPtrArray *places;
  KeepSnapshot *snapshot;
} Lister;

static void
free_place (gpointer data)
{
  g_free (((Place *) data)->pointer);
  g_free (data);
}

/* Which of two with the same order lies further in the @direction. */
static int
break_tie (const Place *a, const Place *b, int direction)
{
  int difference = a->y != b->y ? (a->y > b->y) - (a->y < b->y)
                                : keep_handle_compare_stacking (a->handle, b->handle);

  return direction *
         (difference != 0 ? difference : (a->offset > b->offset) - (a->offset < b->offset));
}

static int
compare_places (gconstpointer a, gconstpointer b, gpointer direction)
{
  const Place *first = *(const Place *const *) a;
  const Place *second = *(const Place *const *) b;

  if (first->order != second->order)
    return first->order < second->order ? -1 : 1;
  return break_tie (first, second, GPOINTER_TO_INT (direction));
}

/* A child goes with its owner. */
static void
list_part (const KeepPart *part, gpointer user_data)
{
  Lister *self = user_data;
  double order = self->direction * keep_part_get_order (part);
  const KeepLayerInfo *layer = keep_snapshot_find_parts_layer (self->snapshot, part);

  if (part->is_placed && !part->is_child)
    g_ptr_array_add (
        self->places,
        g_memdup2 (&(Place){ keep_record_get_handle (self->record), g_strdup (part->pointer),
                             part->json.text - keep_record_get_json (self->record).text,
                             keep_part_get_drawn_box (part), order, order, layer,
                             keep_layer_info_sorts_by_y (layer) ? part->y : 0 },
                   sizeof (Place)));
}

static void
list_unless_hidden (const KeepPart *part, gpointer lister)
{
  if (!keep_part_is_hidden (part))
    list_part (part, lister);
}

static gboolean
list_selected (const KeepRecord *record, const KeepPart *part, gpointer user_data, GError **error)
{
  ((Lister *) user_data)->record = record;
  list_part (part, user_data);
  return TRUE;
}

static gboolean
overlap (KeepBox a, KeepBox b)
{
  return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
}

/* Those of its layer that overlap @place and lie beyond it, the nearest first. */
static GPtrArray *
list_beyond (KeepSnapshot *snapshot, const Place *place, int direction, GError **error)
{
  g_autoptr (GArray) near = keep_snapshot_find_records (
      snapshot, KEEP_ALL_KINDS,
      keep_profile_add_sprite_reach (snapshot->profile, keep_box_get_cells (place->box)), error);
  Lister lister = { direction, .snapshot = snapshot };

  if (near == NULL)
    return NULL;
  lister.places = g_ptr_array_new_with_free_func (free_place);
  for (guint i = 0; i < near->len; i++)
    {
      lister.record = g_array_index (near, KeepPlaced, i).record;
      if (keep_record_get_kind (lister.record) != KEEP_KIND_CHUNKS)
        keep_record_foreach_part (lister.record, snapshot->profile, list_unless_hidden, &lister);
    }
  for (guint i = lister.places->len; i-- > 0;)
    if (place->layer != ((Place *) lister.places->pdata[i])->layer ||
        !overlap (place->box, ((Place *) lister.places->pdata[i])->box) ||
        compare_places (&lister.places->pdata[i], &place, GINT_TO_POINTER (direction)) <= 0)
      g_ptr_array_remove_index_fast (lister.places, i);
  g_ptr_array_sort_with_data (lister.places, compare_places, GINT_TO_POINTER (direction));
  return lister.places;
}

static gboolean
is_same_part (gconstpointer a, gconstpointer b)
{
  return break_tie (a, b, 1) == 0;
}

/* Adds @place to @raised, or raises it further there, if it would not lie beyond @other. */
static void
raise_beyond (GPtrArray *raised, const Place *place, const Place *other, int direction)
{
  double least = other->new_order + (break_tie (place, other, direction) < 0);
  Place *entry;
  guint index;

  if (least <= place->order)
    return;
  if (!g_ptr_array_find_with_equal_func (raised, place, is_same_part, &index))
    {
      entry = g_memdup2 (place, sizeof *place);
      entry->pointer = g_strdup (place->pointer);
      index = raised->len;
      g_ptr_array_add (raised, entry);
    }
  entry = raised->pdata[index];
  entry->new_order = fmax (entry->new_order, least);
}

static void
put_new_order (const KeepPart *part, KeepShift shift, char **text, gpointer order, GError **error)
{
  KeepFigure figure = keep_part_get_figure (part);

  keep_figure_put_number (&figure, KEEP_FIGURE_ORDER, *(const double *) order, text, error);
}

static gboolean
renumber (KeepTransaction *self, const Place *place, int direction, GError **error)
{
  g_autoptr (KeepSelection) one = keep_selection_new ();

  keep_selection_add (one, place->handle, place->pointer);
  return keep_transaction_rewrite_selection (self, one, NULL, put_new_order,
                                             &(double){ direction * place->new_order }, error);
}

static gboolean
require_few (guint count, GError **error)
{
  return count <= MOST_RENUMBERED ||
         keep_fail (error, KEEP_ERROR_LIMIT, _ ("One step can reorder at most %'d records"),
                    MOST_RENUMBERED);
}

/* Takes @place past @next. Whatever else it would pass on the way is pushed ahead of it. */
static gboolean
pass (KeepTransaction *self, const Place *place, const Place *next, int direction, GError **error)
{
  g_autoptr (GPtrArray) raised = g_ptr_array_new_with_free_func (free_place);

  raise_beyond (raised, place, next, direction);
  /* They are taken in their old order, in which none is pushed by a later one. */
  for (guint i = 0; i < raised->len; i++)
    {
      const Place *pusher = raised->pdata[i];
      g_autoptr (GPtrArray) beyond = list_beyond (self->room->snapshot, pusher, direction, error);

      if (beyond == NULL || !keep_progress_report (self->progress, (double) i / raised->len, error))
        return FALSE;
      for (guint j = 0; j < beyond->len && raised->len <= MOST_RENUMBERED; j++)
        if (!is_same_part (beyond->pdata[j], next))
          raise_beyond (raised, beyond->pdata[j], pusher, direction);
      if (!require_few (raised->len, error))
        return FALSE;
      g_ptr_array_sort_with_data (raised, compare_places, GINT_TO_POINTER (direction));
    }
  for (guint i = 0; i < raised->len; i++)
    if (!renumber (self, raised->pdata[i], direction, error))
      return FALSE;
  return TRUE;
}

/* Sets @has_moved if the part had one to pass that is not selected. */
static gboolean
step (KeepTransaction *self,
      const KeepSelection *selection,
      const Place *which,
      int direction,
      gboolean *has_moved,
      GError **error)
{
  g_autoptr (GPtrArray) places = g_ptr_array_new_with_free_func (free_place);
  KeepPart part;
  g_autoptr (KeepRecord) record = keep_part_ref_resolve (
      &(KeepPartRef){ which->handle, which->pointer }, self->room->snapshot, &part);
  g_autoptr (GPtrArray) beyond = NULL;
  const Place *next;

  if (record == NULL)
    return keep_fail (error, KEEP_ERROR_NOT_FOUND, _ ("The room has no such record"));
  /* An earlier step may have pushed it. */
  list_part (&part, &(Lister){ direction, record, places, self->room->snapshot });
  beyond = list_beyond (self->room->snapshot, places->pdata[0], direction, error);
  next = beyond != NULL && beyond->len > 0 ? beyond->pdata[0] : NULL;
  if (next == NULL || keep_selection_contains (selection, next->handle, next->pointer))
    return beyond != NULL;
  *has_moved = TRUE;
  return pass (self, places->pdata[0], next, direction, error);
}

/* Takes each record past the next one that it overlaps. No other two that overlap change places. */
gboolean
keep_transaction_reorder_by_one (KeepTransaction *self,
                                 const KeepSelection *selection,
                                 gboolean is_forward,
                                 GError **error)
{
  g_autoptr (GPtrArray) places = g_ptr_array_new_with_free_func (free_place);
  Lister lister = { is_forward ? 1 : -1, NULL, places, self->room->snapshot };
  gboolean has_moved = FALSE;

  if (!require_few (keep_selection_count (selection), error) ||
      !keep_selection_foreach_part (selection, self->room->snapshot, list_selected, &lister, NULL,
                                    error))
    return FALSE;
  g_ptr_array_sort_with_data (places, compare_places, GINT_TO_POINTER (lister.direction));
  for (guint i = places->len; i-- > 0;)
    if (!step (self, selection, places->pdata[i], lister.direction, &has_moved, error))
      return FALSE;
  return has_moved || keep_fail (error, KEEP_ERROR_INVALID, "%s",
                                 is_forward ? _ ("No other record lies over it")
                                            : _ ("No other record lies under it"));
}
