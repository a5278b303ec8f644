/* What the widgets around the canvas have in common: they follow one document. */

#include "config.h"

#include "panels/keep-panel.h"

typedef struct
{
  KeepToolbox *toolbox;
} KeepPanelPrivate;

G_DEFINE_ABSTRACT_TYPE_WITH_PRIVATE (KeepPanel, keep_panel, ADW_TYPE_BIN)

void
keep_panel_attach (gpointer self, KeepToolbox *toolbox)
{
  KeepPanelPrivate *priv = keep_panel_get_instance_private (self);
  const KeepPanelClass *klass = KEEP_PANEL_GET_CLASS (self);
  KeepDocument *document = keep_toolbox_get_document (toolbox);

  priv->toolbox = g_object_ref (toolbox);
  if (klass->selection_changed != NULL)
    g_signal_connect_object (document, "selection-changed", G_CALLBACK (klass->selection_changed),
                             self, G_CONNECT_SWAPPED);
  if (klass->checked != NULL)
    g_signal_connect_object (document, "checked", G_CALLBACK (klass->checked), self,
                             G_CONNECT_SWAPPED);
  if (klass->compared != NULL)
    g_signal_connect_object (document, "compared", G_CALLBACK (klass->compared), self,
                             G_CONNECT_SWAPPED);
  if (klass->layer_changed != NULL)
    g_signal_connect_object (document, "layer-changed", G_CALLBACK (klass->layer_changed), self,
                             G_CONNECT_SWAPPED);
  if (klass->refresh == NULL)
    return;
  g_signal_connect_object (document, "settled", G_CALLBACK (klass->refresh), self,
                           G_CONNECT_SWAPPED);
  klass->refresh (self, &(KeepDirtyRegion){ KEEP_RECT_EVERYWHERE, KEEP_RECT_EVERYWHERE,
                                            KEEP_ALL_KINDS, TRUE, TRUE });
}

/* NULL until the panel is attached. */
KeepToolbox *
keep_panel_get_toolbox (gpointer self)
{
  return ((KeepPanelPrivate *) keep_panel_get_instance_private (self))->toolbox;
}

KeepDocument *
keep_panel_get_document (gpointer self)
{
  return keep_toolbox_get_document (keep_panel_get_toolbox (self));
}

KeepSnapshot *
keep_panel_get_snapshot (gpointer self)
{
  return keep_document_get_snapshot (keep_panel_get_document (self));
}

KeepProfile *
keep_panel_get_profile (gpointer self)
{
  return keep_document_get_profile (keep_panel_get_document (self));
}

static void
keep_panel_dispose (GObject *object)
{
  keep_job_abandon (object, NULL);
  G_OBJECT_CLASS (keep_panel_parent_class)->dispose (object);
}

static void
keep_panel_finalize (GObject *object)
{
  KeepPanelPrivate *priv = keep_panel_get_instance_private (KEEP_PANEL (object));

  g_clear_object (&priv->toolbox);
  G_OBJECT_CLASS (keep_panel_parent_class)->finalize (object);
}

static void
keep_panel_class_init (KeepPanelClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = keep_panel_dispose;
  G_OBJECT_CLASS (klass)->finalize = keep_panel_finalize;
}

static void
keep_panel_init (KeepPanel *self)
{
}
