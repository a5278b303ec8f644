/* The bar over a canvas that shows the past: which moment that is, what can be had from it, and the
 * way back. */

#include "config.h"

#include "document/keep-compare-edits.h"
#include "document/keep-document-past.h"
#include "panels/keep-restore.h"
#include "timeline/keep-past-bar.h"
#include "widgets/keep-widgets.h"

struct _KeepPastBar
{
  KeepPanel parent_instance;

  GtkLabel *time;
  GtkLabel *state;
};

G_DEFINE_FINAL_TYPE (KeepPastBar, keep_past_bar, KEEP_TYPE_PANEL)

static void
on_moment_changed (KeepPastBar *self)
{
  KeepPast *past = keep_document_get_past (keep_panel_get_document (self));
  g_autofree char *time =
      past != NULL ? keep_journal_time_format_local (keep_past_get_wanted (past)) : NULL;

  if (past == NULL && gtk_widget_get_focus_child (GTK_WIDGET (self)) != NULL)
    gtk_widget_activate_action (GTK_WIDGET (self), "room.focus-canvas", NULL);
  gtk_widget_set_visible (GTK_WIDGET (self), past != NULL);
  if (past == NULL)
    return;
  gtk_label_set_text (self->time, time);
  gtk_label_set_text (self->state, keep_past_get_moment (past) == keep_past_get_wanted (past)
                                       ? _ ("The past, read-only")
                                       : _ ("Winding the room…"));
}

static void
on_restore (GtkWidget *self, const char *action, GVariant *flags)
{
  static const struct
  {
    const char *action;
    KeepRestoreFlags flags;
  } ways[] = {
    { "past.restore-terrain", KEEP_RESTORE_TERRAIN_ONLY },
    { "past.restore-exactly", KEEP_RESTORE_EXACT_GOODS },
  };
  KeepRestoreRequest request = { self, keep_panel_get_document (self) };

  request.at = keep_document_get_moment (request.document);
  for (gsize i = 0; i < G_N_ELEMENTS (ways); i++)
    if (g_str_equal (action, ways[i].action))
      request.flags = ways[i].flags;
  keep_restore_selection (request);
}

static void
on_compare (GtkWidget *self, const char *action, GVariant *parameter)
{
  KeepDocument *document = keep_panel_get_document (self);

  keep_document_compare_with_moment (document, keep_document_get_moment (document));
}

static void
on_present (KeepPastBar *self)
{
  keep_document_show_moment (keep_panel_get_document (self), KEEP_PRESENT);
}

static void
keep_past_bar_attached (KeepPanel *panel)
{
  g_signal_connect_object (keep_panel_get_document (panel), "moment-changed",
                           G_CALLBACK (on_moment_changed), panel, G_CONNECT_SWAPPED);
}

static void
keep_past_bar_class_init (KeepPastBarClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  KEEP_PANEL_CLASS (klass)->attached = keep_past_bar_attached;
  gtk_widget_class_set_template_from_resource (widget_class,
                                               KEEP_RESOURCE ("timeline/keep-past-bar.ui"));
  gtk_widget_class_bind_template_child (widget_class, KeepPastBar, time);
  gtk_widget_class_bind_template_child (widget_class, KeepPastBar, state);
  gtk_widget_class_bind_template_callback (widget_class, on_present);
  gtk_widget_class_install_action (widget_class, "past.restore", NULL, on_restore);
  gtk_widget_class_install_action (widget_class, "past.restore-terrain", NULL, on_restore);
  gtk_widget_class_install_action (widget_class, "past.restore-exactly", NULL, on_restore);
  gtk_widget_class_install_action (widget_class, "past.compare", NULL, on_compare);
}

static void
keep_past_bar_init (KeepPastBar *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
