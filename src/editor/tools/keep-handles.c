/* The handles by which the selected area is resized or, while nothing is selected, the room. */

#include "config.h"

#include <math.h>

#include "tools/keep-handles.h"

/* In the interface's pixels. */
#define HANDLE_SIDE 10
#define HANDLE_REACH 8
#define LEAST_SIDE_FOR_HANDLES 16

#define N_PLACES 9

/* Sets the area and the cells of @grip. FALSE if nothing can be resized now. */
static gboolean
find_target (KeepDocument *document, const KeepView *view, KeepGrip *grip)
{
  KeepSnapshot *snapshot = keep_document_get_snapshot (document);
  const KeepSelection *selection = keep_document_get_selection (document);
  const KeepPartRef *ref =
      keep_selection_count (selection) == 1 ? keep_selection_get (selection, 0) : NULL;
  g_autoptr (KeepRecord) area = NULL;

  *grip = (KeepGrip){ 0 };
  if (keep_document_is_read_only (document) || keep_document_has_games_layout (document))
    return FALSE;
  if (keep_selection_count (selection) == 0 && keep_document_get_region (document) == NULL)
    grip->cells = keep_base_get_extent (keep_snapshot_get_base (snapshot));
  else if (ref != NULL && *ref->part == '\0' &&
           keep_handle_get_kind (ref->handle) == KEEP_KIND_AREAS)
    area = keep_snapshot_dup_record (snapshot, ref->handle, NULL);
  if (area != NULL)
    {
      KeepPart part = keep_record_get_part (area, keep_snapshot_get_profile (snapshot));

      *grip = (KeepGrip){ ref->handle, keep_part_get_cells (&part) };
    }
  return (double) MAX (grip->cells.width, grip->cells.height) * view->scale >=
         LEAST_SIDE_FOR_HANDLES;
}

/* Makes @grip the handle at one of the N_PLACES, if there is one. The room begins at 0, 0, so it
 * has none on its left and its top. */
static gboolean
choose_place (KeepGrip *grip, int place)
{
  grip->across = place % 3 - 1;
  grip->down = place / 3 - 1;
  return (grip->across != 0 || grip->down != 0) &&
         (grip->area != 0 || (grip->across >= 0 && grip->down >= 0));
}

/* One coordinate of a handle. That of a side lies in the middle of what is in sight of the side. */
static double
place_handle (int end, gint64 start, gint64 length, double view_start, double view_length)
{
  double first = (double) start;
  double last = (double) (start + length);

  if (end != 0)
    return end < 0 ? first : last;
  return (CLAMP (view_start, first, last) + CLAMP (view_start + view_length, first, last)) / 2;
}

/* A square of @side pixels around the handle. */
static KeepBox
surround_handle (const KeepGrip *grip, const KeepView *view, double side)
{
  double scale = view->scale;
  double row_scale = keep_view_get_row_scale (view);
  double x = place_handle (grip->across, grip->cells.x, grip->cells.width, (double) view->x / scale,
                           view->width / scale);
  double y = place_handle (grip->down, grip->cells.y, grip->cells.height,
                           (double) view->y / row_scale, view->height / row_scale);

  return (KeepBox){ x - side / scale / 2, y - side / row_scale / 2, side / scale,
                    side / row_scale };
}

/* Whether @point is on a handle. */
gboolean
keep_handles_find (KeepDocument *document, const KeepPoint *point, KeepGrip *grip)
{
  KeepPoint in_room = keep_point_for_layer (point, keep_document_get_snapshot (document), NULL);

  point = &in_room;
  if (point->is_cell_cursor || !find_target (document, &point->view, grip))
    return FALSE;
  for (int place = N_PLACES; place-- > 0;)
    if (choose_place (grip, place))
      {
        KeepBox box = surround_handle (grip, &point->view, 2 * HANDLE_REACH);

        if (point->x >= box.x && point->x < box.x + box.width && point->y >= box.y &&
            point->y < box.y + box.height)
          return TRUE;
      }
  return FALSE;
}

void
keep_handles_draw (KeepDocument *document, const KeepMarks *marks)
{
  KeepMarks in_room = keep_marks_for_layer (marks, keep_document_get_snapshot (document), NULL);
  KeepGrip grip;

  marks = &in_room;
  if (!find_target (document, &marks->view, &grip))
    return;
  for (int place = 0; place < N_PLACES; place++)
    if (choose_place (&grip, place))
      keep_marks_handle (marks, surround_handle (&grip, &marks->view, HANDLE_SIDE));
}

static void
drag_end (int end, gint64 distance, gint64 *start, gint64 *length)
{
  gint64 new_length = MAX (1, *length + end * distance);

  if (end < 0)
    *start += *length - new_length;
  *length = new_length;
}

/* The cells after the handle has been dragged. At least one is left each way. */
KeepRect
keep_grip_drag (const KeepGrip *self, const KeepPoint *from, const KeepPoint *to)
{
  KeepRect cells = self->cells;

  drag_end (self->across, llround (to->x - from->x), &cells.x, &cells.width);
  drag_end (self->down, llround (to->y - from->y), &cells.y, &cells.height);
  return cells;
}

const char *
keep_grip_get_cursor (const KeepGrip *self)
{
  if (self->across == 0 || self->down == 0)
    return self->across == 0 ? "ns-resize" : "ew-resize";
  return self->across == self->down ? "nwse-resize" : "nesw-resize";
}
