/* The bar over a game's save that says what is not understood in it, or only guessed. */

#include "config.h"

#include "panels/keep-layout-notice.h"

struct _KeepLayoutNotice
{
  KeepPanel parent_instance;

  GtkLabel *label;
  GtkWidget *tree_button;
  GtkWidget *guess_button;
};

G_DEFINE_FINAL_TYPE (KeepLayoutNotice, keep_layout_notice, KEEP_TYPE_PANEL)

static const char *
explain (KeepSnapshot *snapshot, KeepLayoutOrigin origin)
{
  guint n_layers;

  keep_snapshot_get_layers (snapshot, &n_layers);
  if (origin == KEEP_LAYOUT_BUILT_IN)
    return NULL;
  if (origin == KEEP_LAYOUT_NONE)
    return _ ("No terrain and no records were recognised in this file, so it is shown as a tree.");
  if (n_layers == 0)
    return _ ("No terrain was recognised in this save, so its records are shown on plain ground. "
              "The tree has everything that is in the file.");
  if (keep_snapshot_count_edits (snapshot) == 0)
    return _ ("This save has no tiles where its layout says that they are. The tree has everything "
              "that is in the file.");
  if (origin == KEEP_LAYOUT_GUESSED)
    return _ ("This save’s layout is only a guess. Its terrain can be changed once you keep that.");
  return NULL;
}

static void
keep_layout_notice_refresh (KeepPanel *panel, const KeepDirtyRegion *changes)
{
  KeepLayoutNotice *self = KEEP_LAYOUT_NOTICE (panel);
  KeepSnapshot *snapshot = keep_panel_get_snapshot (self);
  KeepLayoutOrigin origin = keep_profile_get_layout_origin (keep_panel_get_profile (self));
  const char *text = explain (snapshot, origin);

  gtk_widget_set_visible (GTK_WIDGET (self), text != NULL);
  gtk_label_set_text (self->label, text != NULL ? text : "");
  gtk_widget_set_visible (self->tree_button,
                          origin != KEEP_LAYOUT_NONE && keep_snapshot_count_edits (snapshot) == 0);
  gtk_widget_set_visible (self->guess_button, origin != KEEP_LAYOUT_NONE);
}

static void
keep_layout_notice_class_init (KeepLayoutNoticeClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  KEEP_PANEL_CLASS (klass)->refresh = keep_layout_notice_refresh;
  gtk_widget_class_set_template_from_resource (widget_class,
                                               KEEP_RESOURCE ("panels/keep-layout-notice.ui"));
  gtk_widget_class_bind_template_child (widget_class, KeepLayoutNotice, label);
  gtk_widget_class_bind_template_child (widget_class, KeepLayoutNotice, tree_button);
  gtk_widget_class_bind_template_child (widget_class, KeepLayoutNotice, guess_button);
}

static void
keep_layout_notice_init (KeepLayoutNotice *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
