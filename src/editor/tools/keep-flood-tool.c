/* Fill, wand and same tile: the tools that spread from a cell to the cells with the same tile. */

#include "config.h"

#include "document/keep-document-layers.h"
#include "document/keep-edits.h"
#include "tools/keep-flood-tool.h"

/* Zoomed far out, the view holds more cells than one fill may paint. So the tools reach only this
 * many cells from the pointer. */
#define MOST_REACH 2047
#define MOST_PREVIEW_CELLS (1 << 21)
#define SELECT_HINT N_ ("Within the view. Shift adds, Ctrl subtracts")

/* The cells that a click would take, and the state that they were found for. */
typedef struct
{
  KeepRegion *region; /* NULL while a worker looks for them */
  guint64 revision;
  KeepLayer layer;
  GQuark terrain_set;
  KeepRect fence;
  gint64 n_fenced;
  gint64 column;
  gint64 row;
} Preview;

struct _KeepFloodTool
{
  KeepTool parent_instance;

  KeepFloodMode mode;
  Preview preview;
};

G_DEFINE_FINAL_TYPE (KeepFloodTool, keep_flood_tool, KEEP_TYPE_TOOL)

typedef struct
{
  KeepSnapshot *snapshot;
  KeepInk ink;
  KeepRegion *fence;
  KeepPoint point;
  gboolean floods;
  KeepRegion *found;
} Search;

/* The cells that the tool stays within: for a fill the selection, if there is one; else the view.
 */
static KeepRegion *
make_fence (KeepFloodTool *self, const KeepPoint *point)
{
  const KeepRegion *selected = keep_document_get_region (keep_tool_get_document (KEEP_TOOL (self)));
  KeepRect near = keep_rect_intersection (
      keep_rect_grow ((KeepRect){ point->column, point->row, 1, 1 }, MOST_REACH),
      KEEP_RECT_EVERYWHERE);
  KeepRegion *view;

  if (self->mode == KEEP_FLOOD_FILL && selected != NULL)
    return keep_region_ref (selected);
  view = keep_region_new_shape (KEEP_SHAPE_RECTANGLE,
                                keep_rect_intersection (near, keep_view_get_cells (&point->view)),
                                NULL);
  return view != NULL ? view : keep_region_new (keep_runs_new ());
}

/* The tools that select lay nothing down, so their ink only names the layer. */
static KeepInk
get_ink (KeepFloodTool *self)
{
  KeepToolSettings *settings = keep_tool_get_settings (KEEP_TOOL (self));

  return keep_tool_settings_get_ink (settings, self->mode == KEEP_FLOOD_FILL
                                                   ? keep_tool_settings_get_ink_mode (settings)
                                                   : KEEP_INK_REVERT);
}

static gboolean
find_alike_cells (gpointer data, KeepProgress *progress, GError **error)
{
  Search *search = data;
  g_autoptr (KeepRegion) alike =
      keep_snapshot_find_fillable (search->snapshot, &search->ink, search->fence,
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
start_search (KeepFloodTool *self, const KeepJobClass *job, const KeepPoint *point)
{
  KeepDocument *document = keep_tool_get_document (KEEP_TOOL (self));
  Search search = { keep_snapshot_ref (keep_document_get_snapshot (document)), get_ink (self),
                    make_fence (self, point), *point, self->mode != KEEP_FLOOD_SELECT_SAME };

  keep_job_start (job, self, g_memdup2 (&search, sizeof search));
}

static void
on_preview_found (gpointer owner, gpointer data, const GError *error)
{
  KeepFloodTool *self = owner;
  Search *search = data;

  g_clear_pointer (&self->preview.region, keep_region_unref);
  self->preview.region = g_steal_pointer (&search->found);
  keep_tool_redraw (owner);
}

/* Whether a search for @wanted would find what @old has found, or is about to find. */
static gboolean
is_still_valid (const Preview *old, const Preview *wanted)
{
  if (wanted->revision != old->revision || wanted->layer != old->layer ||
      wanted->terrain_set != old->terrain_set || wanted->n_fenced != old->n_fenced ||
      wanted->fence.x != old->fence.x || wanted->fence.y != old->fence.y)
    return FALSE;
  if (old->region != NULL && keep_region_count (old->region) > 0)
    return keep_region_contains (old->region, wanted->column, wanted->row);
  return wanted->column == old->column && wanted->row == old->row;
}

/* Starts a search for the cells that a click at @hover would take, unless they are known. */
static void
update_preview (KeepFloodTool *self, const KeepPoint *hover)
{
  static const KeepJobClass job = { find_alike_cells, on_preview_found, free_search };
  KeepDocument *document = keep_tool_get_document (KEEP_TOOL (self));
  g_autoptr (KeepRegion) fence = make_fence (self, hover);
  Preview wanted = {
    .revision = keep_snapshot_get_revision (keep_document_get_snapshot (document)),
    .layer = keep_document_get_layer (document),
    .terrain_set = get_ink (self).terrain_set,
    .fence = keep_region_get_bounds (fence),
    .n_fenced = keep_region_count (fence),
    .column = hover->column,
    .row = hover->row,
  };

  if (is_still_valid (&self->preview, &wanted))
    return;
  g_clear_pointer (&self->preview.region, keep_region_unref);
  self->preview = wanted;
  keep_job_abandon (self, &job);
  if (wanted.n_fenced <= MOST_PREVIEW_CELLS)
    start_search (self, &job, hover);
}

static void
keep_flood_tool_draw (KeepTool *tool,
                      const KeepMarks *marks,
                      const KeepGesture *gesture,
                      const KeepPoint *hover)
{
  KeepFloodTool *self = KEEP_FLOOD_TOOL (tool);
  KeepToolSettings *settings = keep_tool_get_settings (tool);

  update_preview (self, hover);
  if (self->mode == KEEP_FLOOD_FILL)
    keep_tool_settings_preview_ink (settings, keep_tool_settings_get_ink_mode (settings), marks,
                                    self->preview.region);
  else if (self->preview.region != NULL)
    keep_marks_outline_region (marks, self->preview.region, &keep_cursor_color);
}

static void
fill_from (KeepTool *tool, const KeepPoint *point)
{
  KeepDocument *document = keep_tool_get_document (tool);
  g_autoptr (KeepRegion) fence = make_fence (KEEP_FLOOD_TOOL (tool), point);

  if (keep_region_contains (fence, point->column, point->row))
    keep_edit_flood (document, fence, point->column, point->row, get_ink (KEEP_FLOOD_TOOL (tool)));
  else if (keep_document_get_region (document) != NULL)
    keep_document_say (document, _ ("A fill stays within the selection. Esc selects nothing"));
}

static void
on_selection_found (gpointer tool, gpointer data, const GError *error)
{
  const Search *search = data;

  if (error != NULL)
    keep_document_say (keep_tool_get_document (tool), error->message);
  else
    keep_tool_select (tool, search->found, search->point.modifiers);
}

static void
keep_flood_tool_lift (KeepTool *tool, KeepGesture *gesture, GError **error)
{
  static const KeepJobClass job = { find_alike_cells, on_selection_found, free_search };
  KeepFloodTool *self = KEEP_FLOOD_TOOL (tool);

  if (self->mode == KEEP_FLOOD_FILL)
    fill_from (tool, &gesture->last);
  else if (keep_document_may_read_layer (gesture->document))
    start_search (self, &job, &gesture->last);
}

static void
keep_flood_tool_finalize (GObject *object)
{
  KeepFloodTool *self = KEEP_FLOOD_TOOL (object);

  g_clear_pointer (&self->preview.region, keep_region_unref);
  G_OBJECT_CLASS (keep_flood_tool_parent_class)->finalize (object);
}

static void
keep_flood_tool_class_init (KeepFloodToolClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = keep_flood_tool_finalize;
  KEEP_TOOL_CLASS (klass)->lift = keep_flood_tool_lift;
  KEEP_TOOL_CLASS (klass)->draw = keep_flood_tool_draw;
}

static void
keep_flood_tool_init (KeepFloodTool *self)
{
}

KeepTool *
keep_flood_tool_new (KeepToolSettings *settings, KeepFloodMode mode)
{
  static const KeepToolInfo infos[] = {
    [KEEP_FLOOD_FILL] = { "fill", "crosshair",
                          KEEP_TOOL_HAS_INK | KEEP_TOOL_HAS_MIX | KEEP_TOOL_PAINTS,
                          N_ ("Within the selection, else the view") },
    [KEEP_FLOOD_SELECT_JOINED] = { "wand", "crosshair", KEEP_TOOL_HAS_REGION, SELECT_HINT },
    [KEEP_FLOOD_SELECT_SAME] = { "same", "crosshair", KEEP_TOOL_HAS_REGION, SELECT_HINT },
  };
  KeepFloodTool *self = keep_tool_new (KEEP_TYPE_FLOOD_TOOL, &infos[mode], settings);

  self->mode = mode;
  return KEEP_TOOL (self);
}
