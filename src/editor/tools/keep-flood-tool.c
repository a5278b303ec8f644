/* Fill, wand and same tile: the tools that spread from a cell to its like. */

#include "config.h"

#include "document/keep-document-layers.h"
#include "document/keep-edits.h"
#include "tools/keep-tool-private.h"

/* Zoomed far out, the view holds too many cells. These many each way are the most that fit a fill.
 */
#define MOST_REACH 2047
#define MOST_PREVIEW_CELLS (1 << 21)

typedef struct
{
  KeepSnapshot *snapshot;
  KeepLayer layer;
  KeepRegion *fence;
  KeepPoint point;
  gboolean floods;
  KeepRegion *found;
} Search;

/* The selection, for a fill; else the view. */
static KeepRegion *
make_fence (KeepToolbox *self, const KeepPoint *point)
{
  const KeepRegion *selected =
      self->tool == &keep_fill_tool ? keep_document_get_region (self->document) : NULL;
  KeepRect near = keep_rect_intersection (
      keep_rect_grow ((KeepRect){ point->column, point->row, 1, 1 }, MOST_REACH),
      KEEP_RECT_EVERYWHERE);
  KeepRegion *view;

  if (selected != NULL)
    return keep_region_ref (selected);
  view = keep_region_new_shape (KEEP_SHAPE_RECTANGLE,
                                keep_rect_intersection (near, keep_view_get_cells (&point->view)),
                                NULL);
  return view != NULL ? view : keep_region_new (keep_runs_new ());
}

static gboolean
run_search (gpointer data, KeepProgress *progress, GError **error)
{
  Search *search = data;
  g_autoptr (KeepRegion) alike =
      keep_snapshot_find_alike (search->snapshot, search->layer, search->fence,
                                search->point.column, search->point.row, progress, error);

  if (alike != NULL)
    search->found = search->floods
                        ? keep_region_flood (alike, search->point.column, search->point.row)
                        : keep_region_ref (alike);
  return alike != NULL;
}

static void
free_search (gpointer data)
{
  Search *search = data;

  keep_snapshot_unref (search->snapshot);
  keep_region_unref (search->fence);
  g_clear_pointer (&search->found, keep_region_unref);
  g_free (search);
}

static void
start_search (KeepToolbox *self, const KeepJobClass *job, const KeepPoint *point)
{
  Search search = { keep_snapshot_ref (keep_document_get_snapshot (self->document)),
                    keep_document_get_layer (self->document), make_fence (self, point), *point,
                    self->tool != &keep_same_tool };

  keep_job_start (job, self, g_memdup2 (&search, sizeof search));
}

static void
finish_preview (gpointer owner, gpointer data, const GError *error)
{
  KeepToolbox *self = owner;

  g_clear_pointer (&self->reach.region, keep_region_unref);
  self->reach.region = g_steal_pointer (&((Search *) data)->found);
  keep_toolbox_redraw (self);
}

/* NULL while it is being worked out. */
static const KeepRegion *
get_reach (KeepToolbox *self, const KeepPoint *hover)
{
  static const KeepJobClass job = { run_search, finish_preview, free_search };
  g_autoptr (KeepRegion) fence = make_fence (self, hover);
  KeepReach *old = &self->reach;
  KeepReach now = { NULL,
                    self->tool,
                    keep_snapshot_get_revision (keep_document_get_snapshot (self->document)),
                    keep_document_get_layer (self->document),
                    keep_region_get_bounds (fence),
                    keep_region_count (fence),
                    hover->column,
                    hover->row };

  if (now.tool == old->tool && now.revision == old->revision && now.layer == old->layer &&
      now.n_fenced == old->n_fenced && now.fence.x == old->fence.x && now.fence.y == old->fence.y &&
      (old->region != NULL && keep_region_count (old->region) > 0
           ? keep_region_contains (old->region, now.column, now.row)
           : now.column == old->column && now.row == old->row))
    return old->region;
  g_clear_pointer (&old->region, keep_region_unref);
  *old = now;
  keep_job_abandon (self, &job);
  if (now.n_fenced <= MOST_PREVIEW_CELLS)
    start_search (self, &job, hover);
  return NULL;
}

static void
draw (KeepToolbox *self, const KeepOverlay *overlay, const KeepPoint *hover)
{
  const KeepRegion *reach = get_reach (self, hover);

  if (self->tool == &keep_fill_tool)
    keep_toolbox_preview_ink (self, overlay, reach);
  else if (reach != NULL)
    keep_overlay_outline_region (overlay, reach, &keep_cursor_color);
}

static void
fill (KeepToolbox *self, GError **error)
{
  g_autoptr (KeepRegion) fence = make_fence (self, &self->last);

  if (keep_region_contains (fence, self->last.column, self->last.row))
    keep_edit_flood (self->document, fence, self->last.column, self->last.row,
                     keep_toolbox_get_ink (self));
  else if (keep_document_get_region (self->document) != NULL)
    keep_document_say (self->document,
                       _ ("A fill stays within the selection. Esc selects nothing"));
}

static void
finish_selecting (gpointer owner, gpointer data, const GError *error)
{
  KeepToolbox *self = owner;
  const Search *search = data;

  if (error != NULL)
    keep_document_say (self->document, error->message);
  else
    keep_toolbox_select (self, search->found, search->point.modifiers);
}

static void
select_alike (KeepToolbox *self, GError **error)
{
  static const KeepJobClass job = { run_search, finish_selecting, free_search };

  if (keep_document_may_read_layer (self->document))
    start_search (self, &job, &self->last);
}

#define SELECT_HINT N_ ("Within the view. Shift adds, Ctrl subtracts")

const KeepTool keep_fill_tool = { "fill",
                                  "crosshair",
                                  keep_tool_await_lift,
                                  keep_tool_await_lift,
                                  draw,
                                  fill,
                                  KEEP_TOOL_HAS_INK | KEEP_TOOL_HAS_MIX,
                                  N_ ("Within the selection, else the view") };
const KeepTool keep_wand_tool = { "wand", "crosshair",  keep_tool_await_lift, keep_tool_await_lift,
                                  draw,   select_alike, KEEP_TOOL_HAS_REGION, SELECT_HINT };
const KeepTool keep_same_tool = { "same", "crosshair",  keep_tool_await_lift, keep_tool_await_lift,
                                  draw,   select_alike, KEEP_TOOL_HAS_REGION, SELECT_HINT };
