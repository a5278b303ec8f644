/* For a file that holds many rooms: which of them is open, and the way to another. */

#include "config.h"

#include "panels/keep-room-bar.h"
#include "widgets/keep-widgets.h"

#define MOST_NAME_CHARACTERS 40

struct _KeepRoomBar
{
  KeepPanel parent_instance;

  GtkDropDown *rooms;
  GtkLabel *count;

  guint open; /* the open room's position in the list */
  gboolean is_syncing;
};

G_DEFINE_FINAL_TYPE (KeepRoomBar, keep_room_bar, KEEP_TYPE_PANEL)

/* The chosen room opens in a workspace of its own, so this drop-down goes back to the room that is
 * open here. */
static void
on_room_chosen (KeepRoomBar *self)
{
  guint chosen = gtk_drop_down_get_selected (self->rooms);

  if (self->is_syncing || chosen == self->open || chosen == GTK_INVALID_LIST_POSITION)
    return;
  gtk_drop_down_set_selected (self->rooms, self->open);
  gtk_widget_activate_action (GTK_WIDGET (self), "page.open-room", "^ay",
                              keep_profile_get_rooms (keep_panel_get_profile (self))[chosen]);
}

static void
keep_room_bar_refresh (KeepPanel *panel, const KeepDirtyRegion *changes)
{
  KeepRoomBar *self = KEEP_ROOM_BAR (panel);
  KeepProfile *profile = keep_panel_get_profile (self);
  const char *const *ids = keep_profile_get_rooms (profile);
  g_autoptr (GtkStringList) names = gtk_string_list_new (NULL);
  guint count = 0;

  for (; ids != NULL && ids[count] != NULL; count++)
    {
      gtk_string_list_take (names, keep_text_dup_printable (ids[count], MOST_NAME_CHARACTERS));
      if (g_strcmp0 (ids[count], keep_profile_get_room (profile)) == 0)
        self->open = count;
    }
  self->is_syncing = TRUE;
  gtk_drop_down_set_model (self->rooms, G_LIST_MODEL (names));
  gtk_drop_down_set_selected (self->rooms, self->open);
  self->is_syncing = FALSE;
  keep_label_printf (self->count,
                     ngettext ("This file holds %'u room", "This file holds %'u rooms", count),
                     count);
  gtk_widget_set_visible (GTK_WIDGET (self), count > 1);
}

static void
keep_room_bar_class_init (KeepRoomBarClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  KEEP_PANEL_CLASS (klass)->refresh = keep_room_bar_refresh;
  gtk_widget_class_set_template_from_resource (widget_class,
                                               KEEP_RESOURCE ("panels/keep-room-bar.ui"));
  gtk_widget_class_bind_template_child (widget_class, KeepRoomBar, rooms);
  gtk_widget_class_bind_template_child (widget_class, KeepRoomBar, count);
  gtk_widget_class_bind_template_callback (widget_class, on_room_chosen);
}

static void
keep_room_bar_init (KeepRoomBar *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
