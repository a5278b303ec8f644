/* News about a page's file, which stays until it is dealt with. */

#include "config.h"

#include "widgets/keep-banner.h"

struct _KeepBanner
{
  AdwBin parent_instance;

  GtkLabel *label;
  GtkButton *button;
};

G_DEFINE_FINAL_TYPE (KeepBanner, keep_banner, ADW_TYPE_BIN)

/* @button and its @action may be NULL. */
void
keep_banner_show (KeepBanner *self, const char *text, const char *button, const char *action)
{
  g_autofree char *printable = keep_text_dup_printable (text, 600);

  gtk_label_set_text (self->label, printable);
  gtk_button_set_label (self->button, button != NULL ? button : "");
  gtk_actionable_set_action_name (GTK_ACTIONABLE (self->button), action);
  gtk_widget_set_visible (GTK_WIDGET (self->button), button != NULL);
  gtk_widget_set_visible (GTK_WIDGET (self), TRUE);
}

void
keep_banner_hide (KeepBanner *self)
{
  gtk_widget_set_visible (GTK_WIDGET (self), FALSE);
}

static void
keep_banner_class_init (KeepBannerClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  gtk_widget_class_set_template_from_resource (widget_class,
                                               KEEP_RESOURCE ("widgets/keep-banner.ui"));
  gtk_widget_class_bind_template_child (widget_class, KeepBanner, label);
  gtk_widget_class_bind_template_child (widget_class, KeepBanner, button);
  gtk_widget_class_bind_template_callback (widget_class, keep_banner_hide);
}

static void
keep_banner_init (KeepBanner *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
