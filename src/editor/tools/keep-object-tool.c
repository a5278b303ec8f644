/* Places a blueprint's record with each click, and shows it under the pointer. */

#include "config.h"

#include "document/keep-edits.h"
#include "tools/keep-object-tool.h"

#define PREVIEW_OPACITY 0.7

struct _KeepObjectTool
{
  KeepTool parent_instance;

  GVariant *object;    /* a kind and a blueprint, as "room.add" takes them */
  KeepRecord *preview; /* NULL until it is needed */
};

G_DEFINE_FINAL_TYPE (KeepObjectTool, keep_object_tool, KEEP_TYPE_TOOL)

void
keep_object_tool_load (KeepObjectTool *self, GVariant *object)
{
  g_variant_unref (self->object);
  self->object = g_variant_ref_sink (object);
  g_clear_pointer (&self->preview, keep_record_unref);
}

GVariant *
keep_object_tool_get_object (KeepObjectTool *self)
{
  return self->object;
}

static void
keep_object_tool_lift (KeepTool *tool, KeepGesture *gesture, GError **error)
{
  const char *blueprint;
  guint32 kind;

  g_variant_get (KEEP_OBJECT_TOOL (tool)->object, "(um&s)", &kind, &blueprint);
  keep_edit_add (gesture->document, kind, blueprint, gesture->last.column, gesture->last.row);
}

static void
keep_object_tool_draw (KeepTool *tool,
                       const KeepMarks *marks,
                       const KeepGesture *gesture,
                       const KeepPoint *hover)
{
  KeepObjectTool *self = KEEP_OBJECT_TOOL (tool);
  KeepSnapshot *snapshot = keep_document_get_snapshot (keep_tool_get_document (tool));
  const char *blueprint;
  guint32 kind;
  KeepPart part;
  cairo_t *cr;

  g_variant_get (self->object, "(um&s)", &kind, &blueprint);
  if (self->preview == NULL && keep_profile_has_kind (keep_snapshot_get_profile (snapshot), kind))
    self->preview = keep_snapshot_make_record (snapshot, kind, blueprint);
  keep_marks_outline (marks, keep_box_from_rect ((KeepRect){ hover->column, hover->row, 1, 1 }),
                      &keep_cursor_color);
  if (self->preview == NULL)
    return;
  part = keep_record_get_part (self->preview, keep_snapshot_get_profile (snapshot));
  keep_part_stand_in_cell (&part, hover->column, hover->row);
  gtk_snapshot_push_opacity (marks->snapshot, PREVIEW_OPACITY);
  cr = keep_marks_begin_cairo (marks);
  keep_draw_part (cr, &part, &marks->view);
  cairo_destroy (cr);
  gtk_snapshot_pop (marks->snapshot);
}

/* Only then may the profile be another. */
static void
on_settled (KeepObjectTool *self, const KeepDirtyRegion *changes)
{
  if (changes->everything)
    g_clear_pointer (&self->preview, keep_record_unref);
}

static void
keep_object_tool_finalize (GObject *object)
{
  KeepObjectTool *self = KEEP_OBJECT_TOOL (object);

  g_variant_unref (self->object);
  g_clear_pointer (&self->preview, keep_record_unref);
  G_OBJECT_CLASS (keep_object_tool_parent_class)->finalize (object);
}

static void
keep_object_tool_class_init (KeepObjectToolClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = keep_object_tool_finalize;
  KEEP_TOOL_CLASS (klass)->lift = keep_object_tool_lift;
  KEEP_TOOL_CLASS (klass)->draw = keep_object_tool_draw;
}

static void
keep_object_tool_init (KeepObjectTool *self)
{
  self->object = g_variant_ref_sink (g_variant_new ("(ums)", KEEP_KIND_ENTITIES, NULL));
}

KeepTool *
keep_object_tool_new (KeepToolSettings *settings)
{
  static const KeepToolInfo info = { "object", "crosshair", KEEP_TOOL_IS_PASSING,
                                     N_ ("Click to place it; right-click when you are done") };
  KeepTool *self = keep_tool_new (KEEP_TYPE_OBJECT_TOOL, &info, settings);

  g_signal_connect_object (keep_tool_get_document (self), "settled", G_CALLBACK (on_settled), self,
                           G_CONNECT_SWAPPED);
  return self;
}
