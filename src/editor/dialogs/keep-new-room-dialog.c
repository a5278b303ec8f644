/* Asks for the name, the generator and the size of a new room, and previews it. */

#include "config.h"

#include "dialogs/keep-dialog.h"
#include "dialogs/keep-new-room-dialog.h"
#include "widgets/keep-seed-row.h"
#include "widgets/keep-thumbnail.h"
#include "widgets/keep-value-button.h"
#include "widgets/keep-widgets.h"

G_DECLARE_FINAL_TYPE (KeepNewRoomDialog, keep_new_room_dialog, KEEP, NEW_ROOM_DIALOG, KeepDialog)

struct _KeepNewRoomDialog
{
  KeepDialog parent_instance;

  GtkEditable *name;
  AdwComboRow *generator;
  GtkEditable *seed;
  KeepValueButton *floor;
  GtkSpinButton *width;
  GtkSpinButton *height;
  GtkEditable *mode;
  GtkEditable *plugins;
  GtkSwitch *keep;
  GtkPicture *whole;
  GtkPicture *close_up;

  KeepProfile *profile;
  KeepRoomCreatedFunc on_created;
  gboolean is_filled; /* FALSE while the rows are being set, when there is nothing to preview */
  gboolean has_own_width;
  gboolean has_own_height;
};

G_DEFINE_FINAL_TYPE (KeepNewRoomDialog, keep_new_room_dialog, KEEP_TYPE_DIALOG)

static GStrv
list_plugins (KeepNewRoomDialog *self)
{
  g_auto (GStrv) words = g_strsplit_set (gtk_editable_get_text (self->plugins), ",;", -1);
  g_autoptr (GStrvBuilder) plugins = g_strv_builder_new ();

  for (gsize i = 0; words[i] != NULL; i++)
    if (*g_strstrip (words[i]) != '\0')
      g_strv_builder_add (plugins, words[i]);
  return g_strv_builder_end (plugins);
}

static KeepRoom *
make_room (KeepNewRoomDialog *self, GError **error)
{
  g_auto (GStrv) plugins = list_plugins (self);
  KeepRoomSettings settings = {
    .name = gtk_editable_get_text (self->name),
    .seed = gtk_editable_get_text (self->seed),
    .generator = keep_combo_row_get_text (self->generator),
    .floor = keep_value_button_get_value (self->floor),
    .width = gtk_spin_button_get_value_as_int (self->width),
    .height = gtk_spin_button_get_value_as_int (self->height),
    .mode = gtk_editable_get_text (self->mode),
    .plugins = (const char *const *) plugins,
    .temporary = !gtk_switch_get_active (self->keep),
  };

  return keep_room_new (&settings, self->profile, error);
}

static void
update_preview (KeepNewRoomDialog *self)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (KeepRoom) room = self->is_filled ? make_room (self, &error) : NULL;
  KeepRect cells;

  keep_dialog_set_problem (self, error);
  if (room != NULL && keep_snapshot_find_extent (keep_room_get_snapshot (room), &cells, NULL))
    keep_thumbnail_fill (self->whole, keep_room_get_snapshot (room), cells);
  if (room != NULL && keep_snapshot_find_home (keep_room_get_snapshot (room), &cells, NULL))
    keep_thumbnail_fill (self->close_up, keep_room_get_snapshot (room), cells);
}

static void
on_size_typed (KeepNewRoomDialog *self, GtkSpinButton *side)
{
  if (self->is_filled)
    *(side == self->width ? &self->has_own_width : &self->has_own_height) = TRUE;
}

/* Choosing a generator brings its floor, and its size unless the user has given one. */
static void
on_generator_chosen (KeepNewRoomDialog *self)
{
  g_autoptr (KeepRoom) room = NULL;
  g_autoptr (GError) error = NULL;
  const KeepWorld *world;

  if (adw_combo_row_get_selected_item (self->generator) == NULL)
    return;
  room =
      keep_room_new (&(KeepRoomSettings){ .generator = keep_combo_row_get_text (self->generator) },
                     self->profile, &error);
  keep_dialog_set_problem (self, error);
  if (room == NULL)
    return;
  world = keep_base_get_world (keep_snapshot_get_base (keep_room_get_snapshot (room)));

  self->is_filled = FALSE;
  keep_value_button_offer (self->floor, room, KEEP_VALUE_FLOOR, KEEP_MAIN_LAYER);
  keep_value_button_show (self->floor, world->floor, NULL);
  if (!self->has_own_width)
    gtk_spin_button_set_value (self->width, world->width > 0 ? world->width : 256);
  if (!self->has_own_height)
    gtk_spin_button_set_value (self->height, world->height > 0 ? world->height : 256);
  self->is_filled = TRUE;
  update_preview (self);
}

static void
on_floor_picked (KeepNewRoomDialog *self, const char *floor)
{
  keep_value_button_show (self->floor, floor, NULL);
  update_preview (self);
}

static gboolean
keep_new_room_dialog_accept (KeepDialog *dialog, GError **error)
{
  KeepNewRoomDialog *self = KEEP_NEW_ROOM_DIALOG (dialog);
  g_autoptr (KeepRoom) room = NULL;

  gtk_spin_button_update (self->width);
  gtk_spin_button_update (self->height);
  room = make_room (self, error);
  if (room != NULL)
    self->on_created (gtk_window_get_transient_for (GTK_WINDOW (self)), room);
  return room != NULL;
}

static void
keep_new_room_dialog_dispose (GObject *object)
{
  KeepNewRoomDialog *self = KEEP_NEW_ROOM_DIALOG (object);

  self->is_filled = FALSE;
  G_OBJECT_CLASS (keep_new_room_dialog_parent_class)->dispose (object);
  g_clear_object (&self->profile);
}

static void
keep_new_room_dialog_class_init (KeepNewRoomDialogClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = keep_new_room_dialog_dispose;
  KEEP_DIALOG_CLASS (klass)->accept = keep_new_room_dialog_accept;
  g_type_ensure (KEEP_TYPE_SEED_ROW);
  g_type_ensure (KEEP_TYPE_VALUE_BUTTON);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               KEEP_RESOURCE ("dialogs/keep-new-room-dialog.ui"));
  gtk_widget_class_bind_template_child (widget_class, KeepNewRoomDialog, name);
  gtk_widget_class_bind_template_child (widget_class, KeepNewRoomDialog, generator);
  gtk_widget_class_bind_template_child (widget_class, KeepNewRoomDialog, seed);
  gtk_widget_class_bind_template_child (widget_class, KeepNewRoomDialog, floor);
  gtk_widget_class_bind_template_child (widget_class, KeepNewRoomDialog, width);
  gtk_widget_class_bind_template_child (widget_class, KeepNewRoomDialog, height);
  gtk_widget_class_bind_template_child (widget_class, KeepNewRoomDialog, mode);
  gtk_widget_class_bind_template_child (widget_class, KeepNewRoomDialog, plugins);
  gtk_widget_class_bind_template_child (widget_class, KeepNewRoomDialog, keep);
  gtk_widget_class_bind_template_child (widget_class, KeepNewRoomDialog, whole);
  gtk_widget_class_bind_template_child (widget_class, KeepNewRoomDialog, close_up);
  gtk_widget_class_bind_template_callback (widget_class, on_generator_chosen);
  gtk_widget_class_bind_template_callback (widget_class, update_preview);
  gtk_widget_class_bind_template_callback (widget_class, on_floor_picked);
  gtk_widget_class_bind_template_callback (widget_class, on_size_typed);
}

static void
keep_new_room_dialog_init (KeepNewRoomDialog *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

void
keep_new_room_dialog_show (GtkWindow *window, KeepProfile *profile, KeepRoomCreatedFunc on_created)
{
  KeepNewRoomDialog *self = g_object_new (keep_new_room_dialog_get_type (), NULL);
  g_auto (GStrv) names = keep_profile_list_generators (profile);
  g_autoptr (GtkStringList) generators = gtk_string_list_new ((const char *const *) names);

  self->profile = g_object_ref (profile);
  self->on_created = on_created;
  gtk_editable_set_text (self->name, _ ("New Room"));
  keep_seed_row_shuffle (KEEP_SEED_ROW (self->seed));
  keep_combo_row_use_labels (self->generator);
  adw_combo_row_set_model (self->generator, G_LIST_MODEL (generators));
  keep_dialog_present (self, GTK_WIDGET (window));
  gtk_widget_grab_focus (GTK_WIDGET (self->name));
  gtk_editable_select_region (self->name, 0, -1);
}
