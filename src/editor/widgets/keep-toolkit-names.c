/* In GTK 4.8 and libadwaita 1.2, some inner parts of widgets have no name for a screen reader, and
 * no template can reach them. They get one when they are shown. */

#include "config.h"

#include "widgets/keep-toolkit-names.h"
#include "widgets/keep-widgets.h"

static void
name_menu (GtkWidget *menu, GtkWidget *button)
{
  const char *label =
      GTK_IS_MENU_BUTTON (menu) ? gtk_menu_button_get_label (GTK_MENU_BUTTON (menu)) : NULL;
  const char *name = label != NULL ? label : gtk_widget_get_tooltip_text (menu);

  /* A label already names the inner button. */
  if (name != NULL && label == NULL)
    keep_set_accessible_label (button, name);
  if (name != NULL && GTK_IS_MENU_BUTTON (menu))
    keep_set_accessible_label (menu, name);
}

static void
name_button (GtkWidget *button)
{
  GtkWidget *parent = gtk_widget_get_parent (button);

  if (GTK_IS_MENU_BUTTON (parent) || GTK_IS_DROP_DOWN (parent))
    name_menu (parent, button);
  else if (gtk_widget_has_css_class (button, "tab-close-button"))
    keep_set_accessible_label (button, _ ("Close Tab"));
  else if (g_str_equal (gtk_widget_get_css_name (parent), "toast") &&
           gtk_button_get_icon_name (GTK_BUTTON (button)) != NULL)
    keep_set_accessible_label (button, _ ("Dismiss"));
  else if (gtk_widget_has_css_class (button, "app-version"))
    keep_set_accessible_label (button, _ ("Copy the Version"));
  else if (ADW_IS_PREFERENCES_WINDOW (gtk_widget_get_root (button)) &&
           GTK_IS_TOGGLE_BUTTON (button) && gtk_button_get_icon_name (GTK_BUTTON (button)) != NULL)
    keep_set_accessible_label (button, _ ("Search"));
}

/* The title of the row or group that a list is a part of; else NULL. */
static const char *
find_title (GtkWidget *list)
{
  GtkWidget *part = list;

  while ((part = gtk_widget_get_parent (part)) != NULL && !GTK_IS_POPOVER (part))
    {
      if (ADW_IS_COMBO_ROW (part) || ADW_IS_EXPANDER_ROW (part))
        return adw_preferences_row_get_title (ADW_PREFERENCES_ROW (part));
      if (ADW_IS_PREFERENCES_GROUP (part) &&
          *adw_preferences_group_get_title (ADW_PREFERENCES_GROUP (part)) == '\0')
        return _ ("Fields");
    }
  return NULL;
}

static void
name_list (GtkWidget *list)
{
  GtkWidget *parent = gtk_widget_get_parent (list);
  const char *title = find_title (list);

  if (GTK_IS_COLUMN_VIEW (parent))
    keep_set_accessible_label (list, _ ("Rows"));
  else if (gtk_widget_get_ancestor (list, GTK_TYPE_STACK_SIDEBAR) != NULL)
    keep_set_accessible_label (list, _ ("Pages"));
  else if (title != NULL)
    keep_set_accessible_label (list, title);
}

static gboolean
on_map (GSignalInvocationHint *hint, guint n_values, const GValue *values, gpointer data)
{
  GtkWidget *widget = g_value_get_object (values);

  if (GTK_IS_BUTTON (widget))
    name_button (widget);
  else if (GTK_IS_LIST_VIEW (widget) || GTK_IS_LIST_BOX (widget))
    name_list (widget);
  return TRUE;
}

void
keep_name_toolkit_parts (void)
{
  g_type_class_unref (g_type_class_ref (GTK_TYPE_WIDGET));
  g_signal_add_emission_hook (g_signal_lookup ("map", GTK_TYPE_WIDGET), 0, on_map, NULL, NULL);
}
