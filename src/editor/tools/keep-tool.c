/* The base of every tool. A tool is made for one document, and keeps its own state. */

#include "config.h"

#include "tools/keep-tool.h"

typedef struct
{
  const KeepToolInfo *info;
  KeepToolSettings *settings;
} KeepToolPrivate;

G_DEFINE_ABSTRACT_TYPE_WITH_PRIVATE (KeepTool, keep_tool, G_TYPE_OBJECT)

static guint preview_changed_signal;
static guint finished_signal;

const KeepToolInfo *
keep_tool_get_info (KeepTool *self)
{
  return ((KeepToolPrivate *) keep_tool_get_instance_private (self))->info;
}

KeepToolSettings *
keep_tool_get_settings (KeepTool *self)
{
  return ((KeepToolPrivate *) keep_tool_get_instance_private (self))->settings;
}

KeepDocument *
keep_tool_get_document (KeepTool *self)
{
  return keep_tool_settings_get_document (keep_tool_get_settings (self));
}

/* Asks the canvas to draw the tool again, as when a preview has arrived from a worker. */
void
keep_tool_redraw (KeepTool *self)
{
  g_signal_emit (self, preview_changed_signal, 0);
}

/* Gives way to the pointer tool. */
void
keep_tool_finish (KeepTool *self)
{
  g_signal_emit (self, finished_signal, 0);
}

/* Selects @region. Shift adds it to the selected cells, Ctrl subtracts it, and both intersect. */
void
keep_tool_select (KeepTool *self, const KeepRegion *region, GdkModifierType modifiers)
{
  KeepDocument *document = keep_tool_get_document (self);
  const KeepRegion *old = keep_document_get_region (document);
  gboolean has_shift = (modifiers & GDK_SHIFT_MASK) != 0;
  gboolean has_control = (modifiers & GDK_CONTROL_MASK) != 0;
  KeepRegionOp op = KEEP_REGION_ADD;

  if (has_control)
    op = has_shift ? KEEP_REGION_INTERSECT : KEEP_REGION_SUBTRACT;
  if (old != NULL && (has_shift || has_control))
    keep_document_take_region (document, keep_region_combine (old, op, region));
  else if (!has_control)
    keep_document_take_region (document, keep_region_ref (region));
}

static void
keep_tool_finalize (GObject *object)
{
  KeepTool *self = KEEP_TOOL (object);

  g_object_unref (keep_tool_get_settings (self));
  G_OBJECT_CLASS (keep_tool_parent_class)->finalize (object);
}

static void
keep_tool_class_init (KeepToolClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = keep_tool_finalize;
  preview_changed_signal = g_signal_new ("preview-changed", KEEP_TYPE_TOOL, G_SIGNAL_RUN_LAST, 0,
                                         NULL, NULL, NULL, G_TYPE_NONE, 0);
  finished_signal = g_signal_new ("finished", KEEP_TYPE_TOOL, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                  NULL, G_TYPE_NONE, 0);
}

static void
keep_tool_init (KeepTool *self)
{
}

/* For the constructors of the tools. @info must be static. */
gpointer
keep_tool_new (GType type, const KeepToolInfo *info, KeepToolSettings *settings)
{
  KeepTool *self = g_object_new (type, NULL);
  KeepToolPrivate *priv = keep_tool_get_instance_private (self);

  priv->info = info;
  priv->settings = g_object_ref (settings);
  return self;
}
