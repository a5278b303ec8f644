/* Drop-downs of texts that users chose, which may be of any length. */

#include "config.h"

#include "widgets/keep-drop-down.h"
#include "widgets/keep-widgets.h"

#define MOST_CHARS 24

static void
on_setup (GtkListItemFactory *factory, GtkListItem *item)
{
  gtk_list_item_set_child (item,
                           g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, "ellipsize",
                                         PANGO_ELLIPSIZE_END, "max-width-chars", MOST_CHARS, NULL));
}

static void
on_bind (GtkListItemFactory *factory, GtkListItem *item)
{
  gtk_label_set_text (GTK_LABEL (gtk_list_item_get_child (item)),
                      gtk_string_object_get_string (gtk_list_item_get_item (item)));
}

/* Cuts the chosen text short where it does not fit. The list that opens has all of each. */
void
keep_shorten_drop_down (GtkDropDown *self)
{
  g_autoptr (GtkListItemFactory) whole = g_object_ref (gtk_drop_down_get_factory (self));
  g_autoptr (GtkListItemFactory) factory = gtk_signal_list_item_factory_new ();

  g_signal_connect (factory, "setup", G_CALLBACK (on_setup), NULL);
  g_signal_connect (factory, "bind", G_CALLBACK (on_bind), NULL);
  gtk_drop_down_set_factory (self, factory);
  gtk_drop_down_set_list_factory (self, whole);
}

GtkWidget *
keep_new_drop_down (void)
{
  GtkWidget *self = gtk_drop_down_new (NULL, NULL);

  keep_shorten_drop_down (GTK_DROP_DOWN (self));
  return self;
}

/* The button within it takes its name from the tooltip. */
void
keep_name_drop_down (GtkDropDown *self, const char *name)
{
  keep_set_accessible_label (self, name);
  gtk_widget_set_tooltip_text (GTK_WIDGET (self), name);
}
