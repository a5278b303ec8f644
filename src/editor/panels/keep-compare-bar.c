/* The before-and-after slider over the canvas, and the legend of its symbols. */

#include "config.h"

#include "document/keep-comparison.h"
#include "panels/keep-compare-bar.h"
#include "widgets/keep-change-symbol.h"

struct _KeepCompareBar
{
  KeepPanel parent_instance;

  GtkLabel *name;
  GtkBox *legend;
  GtkRange *slider;
};

G_DEFINE_FINAL_TYPE (KeepCompareBar, keep_compare_bar, KEEP_TYPE_PANEL)

static void
keep_compare_bar_compared (KeepPanel *panel)
{
  KeepCompareBar *self = KEEP_COMPARE_BAR (panel);
  const KeepComparison *comparison = keep_document_get_comparison (keep_panel_get_document (self));

  gtk_widget_set_visible (GTK_WIDGET (self), comparison != NULL);
  if (comparison != NULL)
    gtk_label_set_text (self->name, keep_comparison_get_name (comparison));
}

static void
keep_compare_bar_attached (KeepPanel *panel)
{
  g_object_bind_property (keep_panel_get_canvas (panel), "split",
                          gtk_range_get_adjustment (KEEP_COMPARE_BAR (panel)->slider), "value",
                          G_BINDING_BIDIRECTIONAL | G_BINDING_SYNC_CREATE);
}

static void
keep_compare_bar_class_init (KeepCompareBarClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  KEEP_PANEL_CLASS (klass)->attached = keep_compare_bar_attached;
  KEEP_PANEL_CLASS (klass)->compared = keep_compare_bar_compared;
  gtk_widget_class_set_template_from_resource (widget_class,
                                               KEEP_RESOURCE ("panels/keep-compare-bar.ui"));
  gtk_widget_class_bind_template_child (widget_class, KeepCompareBar, name);
  gtk_widget_class_bind_template_child (widget_class, KeepCompareBar, legend);
  gtk_widget_class_bind_template_child (widget_class, KeepCompareBar, slider);
}

static void
keep_compare_bar_init (KeepCompareBar *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  for (KeepDiffAction action = 0; action < KEEP_N_DIFF_ACTIONS; action++)
    {
      GtkBox *entry = GTK_BOX (gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 3));
      KeepChangeSymbol *symbol = g_object_new (KEEP_TYPE_CHANGE_SYMBOL, NULL);

      keep_change_symbol_set_action (symbol, action);
      gtk_box_append (entry, GTK_WIDGET (symbol));
      gtk_box_append (entry,
                      g_object_new (GTK_TYPE_LABEL, "label", keep_diff_action_get_title (action),
                                    "ellipsize", PANGO_ELLIPSIZE_END, NULL));
      gtk_widget_set_tooltip_text (GTK_WIDGET (entry), keep_diff_action_get_title (action));
      gtk_box_append (self->legend, GTK_WIDGET (entry));
    }
}
