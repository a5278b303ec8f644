#pragma once

#include "tools/keep-toolbox.h"

#define KEEP_TYPE_PANEL (keep_panel_get_type ())
G_DECLARE_DERIVABLE_TYPE (KeepPanel, keep_panel, KEEP, PANEL, AdwBin)

struct _KeepPanelClass
{
  AdwBinClass parent_class;

  /* Called once at first, as if everything had changed, and then after each edit. */
  void (*refresh) (KeepPanel *self, const KeepDirtyRegion *changes);
  void (*selection_changed) (KeepPanel *self);
  void (*checked) (KeepPanel *self);
  void (*compared) (KeepPanel *self);
  void (*layer_changed) (KeepPanel *self);
};

void keep_panel_attach (gpointer self, KeepToolbox *toolbox);
KeepToolbox *keep_panel_get_toolbox (gpointer self);
KeepDocument *keep_panel_get_document (gpointer self);
KeepSnapshot *keep_panel_get_snapshot (gpointer self);
KeepProfile *keep_panel_get_profile (gpointer self);
