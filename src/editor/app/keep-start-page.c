/* What a window shows while no room is open. */

#include "config.h"

#include "app/keep-start-page.h"
#include "page/keep-recent.h"
#include "widgets/keep-sample-card.h"
#include "widgets/keep-widgets.h"

struct _KeepStartPage
{
  AdwBin parent_instance;

  GtkFlowBox *samples;
  GtkListBox *recent;
};

G_DEFINE_FINAL_TYPE (KeepStartPage, keep_start_page, ADW_TYPE_BIN)

static void
list_samples (KeepStartPage *self)
{
  static const char *const names[] = { "hillside.json", "lakeside.json", "sky-harbour.json",
                                       "deep-mine.json" };

  for (gsize i = 0; i < G_N_ELEMENTS (names); i++)
    gtk_flow_box_append (self->samples,
                         g_object_new (GTK_TYPE_FLOW_BOX_CHILD, "focusable", FALSE, "child",
                                       keep_sample_card_new (names[i]), NULL));
}

static void
list_recent (KeepStartPage *self)
{
  g_auto (GStrv) paths = keep_recent_list ();

  keep_list_box_truncate (self->recent, 0);
  for (gsize i = 0; paths[i] != NULL; i++)
    {
      g_autofree char *name = g_filename_display_basename (paths[i]);
      g_autofree char *folder = g_path_get_dirname (paths[i]);
      g_autofree char *place = keep_path_dup_label (folder);
      AdwActionRow *row = keep_new_text_row (name, place);

      gtk_actionable_set_action_target (GTK_ACTIONABLE (row), "^ay", paths[i]);
      gtk_actionable_set_action_name (GTK_ACTIONABLE (row), "win.open-path");
      gtk_list_box_append (self->recent, GTK_WIDGET (row));
    }
  gtk_widget_set_visible (GTK_WIDGET (self->recent), paths[0] != NULL);
}

/* Nothing is drawn or listed for a window that opens straight onto a room. */
static void
keep_start_page_map (GtkWidget *widget)
{
  KeepStartPage *self = KEEP_START_PAGE (widget);

  if (gtk_flow_box_get_child_at_index (self->samples, 0) == NULL)
    list_samples (self);
  list_recent (self);
  GTK_WIDGET_CLASS (keep_start_page_parent_class)->map (widget);
}

static void
keep_start_page_class_init (KeepStartPageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  widget_class->map = keep_start_page_map;
  gtk_widget_class_set_template_from_resource (widget_class,
                                               KEEP_RESOURCE ("app/keep-start-page.ui"));
  gtk_widget_class_bind_template_child (widget_class, KeepStartPage, samples);
  gtk_widget_class_bind_template_child (widget_class, KeepStartPage, recent);
}

static void
keep_start_page_init (KeepStartPage *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
