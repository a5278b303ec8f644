/* The menu of a canvas, and of the table of records. Most of its items are "room" actions, which
 * work on the selection. */

#include "config.h"

#include "canvas/keep-context-menu.h"

/* The menu becomes a child of @canvas. */
GtkPopover *
keep_context_menu_new (GtkWidget *canvas)
{
  g_autoptr (GtkBuilder) builder =
      gtk_builder_new_from_resource (KEEP_RESOURCE ("canvas/keep-context-menu.ui"));
  GtkPopover *self = GTK_POPOVER (gtk_builder_get_object (builder, "menu"));

  gtk_widget_set_parent (GTK_WIDGET (self), canvas);
  return self;
}

void
keep_context_menu_open (GtkPopover *self, const KeepPoint *point)
{
  const KeepView *view = &point->view;
  GdkRectangle place = { (int) (point->x * view->scale - (double) view->x),
                         (int) (point->y * keep_view_get_row_scale (view) - (double) view->y), 1,
                         1 };

  gtk_popover_set_pointing_to (self, &place);
  gtk_popover_popup (self);
}
