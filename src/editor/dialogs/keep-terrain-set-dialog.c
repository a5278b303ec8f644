/* Makes or changes a terrain set. */

#include "config.h"

#include <math.h>

#include "dialogs/keep-dialog.h"
#include "dialogs/keep-question.h"
#include "dialogs/keep-terrain-set-dialog.h"
#include "document/keep-profile-edits.h"
#include "widgets/keep-terrain-sheet.h"
#include "widgets/keep-widgets.h"

G_DECLARE_FINAL_TYPE (
    KeepTerrainSetDialog, keep_terrain_set_dialog, KEEP, TERRAIN_SET_DIALOG, KeepDialog)

struct _KeepTerrainSetDialog
{
  KeepDialog parent_instance;

  KeepTerrainSheet *sheet;
  GtkEditable *name;
  AdwComboRow *tileset;
  AdwComboRow *type;
  GtkListBox *terrains;
  GtkCheckButton *clear;
  GtkWidget *weight_row;
  GtkSpinButton *weight;

  KeepDocument *document;
  KeepProfile *profile; /* as it was when the dialog opened; it owns the tilesets */
  char *old_name;       /* NULL for a new set */
  KeepTerrainMarking *marking;
};

G_DEFINE_FINAL_TYPE (KeepTerrainSetDialog, keep_terrain_set_dialog, KEEP_TYPE_DIALOG)

/* In the order of the choices. */
static const KeepTerrainSetType types[] = { KEEP_TERRAIN_CORNERS, KEEP_TERRAIN_EDGES,
                                            KEEP_TERRAIN_MIXED };

static void show_terrains (KeepTerrainSetDialog *self, guint chosen);

static KeepMarkedTile *
find_selected_tile (KeepTerrainSetDialog *self)
{
  return keep_terrain_marking_find_tile (self->marking, keep_terrain_sheet_get_tile (self->sheet));
}

static void
redraw (KeepTerrainSetDialog *self)
{
  gtk_widget_queue_draw (GTK_WIDGET (keep_terrain_sheet_get_view (self->sheet)));
}

static void
on_weight_changed (KeepTerrainSetDialog *self)
{
  KeepMarkedTile *tile = find_selected_tile (self);

  if (tile != NULL)
    tile->weight = gtk_spin_button_get_value (self->weight);
}

static void
on_sheet_changed (KeepTerrainSetDialog *self)
{
  const KeepMarkedTile *tile = find_selected_tile (self);
  g_autoptr (GError) error = NULL;

  if (keep_terrain_sheet_get_tile (self->sheet) == KEEP_TILE_NONE)
    error = g_error_new_literal (KEEP_ERROR, KEEP_ERROR_INVALID,
                                 _ ("That cell is not one of the game’s tiles"));
  keep_dialog_set_problem (self, error);
  gtk_widget_set_sensitive (self->weight_row, tile != NULL);
  g_signal_handlers_block_by_func (self->weight, on_weight_changed, self);
  gtk_spin_button_set_value (self->weight, tile != NULL ? tile->weight : 1);
  g_signal_handlers_unblock_by_func (self->weight, on_weight_changed, self);
}

/* The number of the terrain in whose row @widget is. */
static guint
find_terrain (gpointer widget)
{
  return 1 + gtk_list_box_row_get_index (
                 GTK_LIST_BOX_ROW (gtk_widget_get_ancestor (widget, GTK_TYPE_LIST_BOX_ROW)));
}

static KeepMarkedTerrain *
get_terrain (KeepTerrainSetDialog *self, guint terrain)
{
  return &g_array_index (self->marking->terrains, KeepMarkedTerrain, terrain - 1);
}

static void
on_terrain_toggled (KeepTerrainSetDialog *self, GtkCheckButton *button)
{
  if (gtk_check_button_get_active (button))
    keep_terrain_sheet_set_terrain (self->sheet, button == self->clear ? 0 : find_terrain (button));
}

static void
on_terrain_renamed (KeepTerrainSetDialog *self, GtkEditable *entry)
{
  KeepMarkedTerrain *terrain = get_terrain (self, find_terrain (entry));

  g_free (terrain->name);
  terrain->name = g_strdup (gtk_editable_get_text (entry));
}

static void
on_color_set (KeepTerrainSetDialog *self, GtkColorChooser *button)
{
  GdkRGBA color;

  gtk_color_chooser_get_rgba (button, &color);
  get_terrain (self, find_terrain (button))->color = 0xff000000 | lroundf (255 * color.red) << 16 |
                                                     lroundf (255 * color.green) << 8 |
                                                     lroundf (255 * color.blue);
  redraw (self);
}

static void
on_remove_clicked (KeepTerrainSetDialog *self, GtkWidget *button)
{
  keep_terrain_marking_remove_terrain (self->marking, find_terrain (button));
  show_terrains (self, MIN (1, self->marking->terrains->len));
}

static void
focus_name (KeepTerrainSetDialog *self, guint number)
{
  GtkListBoxRow *row = gtk_list_box_get_row_at_index (self->terrains, (int) number - 1);

  for (GtkWidget *child = gtk_widget_get_first_child (gtk_list_box_row_get_child (row));
       child != NULL; child = gtk_widget_get_next_sibling (child))
    if (GTK_IS_ENTRY (child))
      gtk_widget_grab_focus (child);
}

static void
on_add_clicked (KeepTerrainSetDialog *self)
{
  g_autoptr (GError) error = NULL;

  if (keep_terrain_marking_add_terrain (self->marking, &error))
    {
      show_terrains (self, self->marking->terrains->len);
      focus_name (self, self->marking->terrains->len);
    }
  keep_dialog_set_problem (self, error);
}

/* Takes @label. */
static void
add_control (KeepTerrainSetDialog *self,
             GtkWidget *box,
             GtkWidget *control,
             char *label,
             const char *signal,
             GCallback callback)
{
  keep_set_accessible_label (control, label);
  gtk_widget_set_tooltip_text (control, label);
  g_signal_connect_object (control, signal, callback, self, G_CONNECT_SWAPPED);
  gtk_box_append (GTK_BOX (box), control);
  g_free (label);
}

static void
add_row (KeepTerrainSetDialog *self, guint number, gboolean is_chosen)
{
  const KeepMarkedTerrain *terrain = get_terrain (self, number);
  GdkRGBA color = { (float) (terrain->color >> 16 & 255) / 255,
                    (float) (terrain->color >> 8 & 255) / 255, (float) (terrain->color & 255) / 255,
                    1 };
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 6);
  GtkWidget *choice = g_object_new (GTK_TYPE_CHECK_BUTTON, "group", self->clear, NULL);
  GtkWidget *swatch = gtk_color_button_new_with_rgba (&color);
  g_autofree char *swatch_label = g_strdup_printf (_ ("Colour of Terrain %u"), number);

  add_control (self, box, choice, g_strdup_printf (_ ("Mark with Terrain %u"), number), "toggled",
               G_CALLBACK (on_terrain_toggled));
  add_control (self, box, swatch, g_strdup (swatch_label), "color-set", G_CALLBACK (on_color_set));
  keep_set_accessible_label (gtk_widget_get_first_child (swatch), swatch_label);
  add_control (
      self, box,
      g_object_new (GTK_TYPE_ENTRY, "text", terrain->name, "hexpand", TRUE, "width-chars", 8, NULL),
      g_strdup_printf (_ ("Name of Terrain %u"), number), "changed",
      G_CALLBACK (on_terrain_renamed));
  add_control (
      self, box,
      g_object_new (GTK_TYPE_BUTTON, "icon-name", "user-trash-symbolic", "has-frame", FALSE, NULL),
      g_strdup_printf (_ ("Remove Terrain %u"), number), "clicked", G_CALLBACK (on_remove_clicked));
  gtk_list_box_append (self->terrains,
                       g_object_new (GTK_TYPE_LIST_BOX_ROW, "child", box, "activatable", FALSE,
                                     "focusable", FALSE, NULL));
  gtk_check_button_set_active (GTK_CHECK_BUTTON (choice), is_chosen);
}

static void
show_terrains (KeepTerrainSetDialog *self, guint chosen)
{
  gtk_check_button_set_active (self->clear, TRUE);
  keep_list_box_truncate (self->terrains, 0);
  for (guint number = 1; number <= self->marking->terrains->len; number++)
    add_row (self, number, number == chosen);
  redraw (self);
}

static void
on_tileset_chosen (KeepTerrainSetDialog *self)
{
  keep_terrain_sheet_show (
      self->sheet, self->marking, self->profile,
      keep_profile_get_tileset (self->profile, adw_combo_row_get_selected (self->tileset)));
}

static void
on_type_chosen (KeepTerrainSetDialog *self)
{
  if (self->marking == NULL)
    return;
  self->marking->type = types[adw_combo_row_get_selected (self->type)];
  redraw (self);
}

static void
on_undo (GtkWidget *widget, const char *action, GVariant *parameter)
{
  KeepTerrainSetDialog *self = KEEP_TERRAIN_SET_DIALOG (widget);

  if (!keep_terrain_marking_undo (self->marking))
    gtk_widget_error_bell (widget);
  redraw (self);
}

static void
on_zoom (GtkWidget *widget, const char *action, GVariant *steps)
{
  keep_sheet_view_zoom (keep_terrain_sheet_get_view (KEEP_TERRAIN_SET_DIALOG (widget)->sheet),
                        g_variant_get_int32 (steps));
}

static gboolean
keep_terrain_set_dialog_accept (KeepDialog *dialog, GError **error)
{
  KeepTerrainSetDialog *self = KEEP_TERRAIN_SET_DIALOG (dialog);
  g_autofree char *name = g_strstrip (g_strdup (gtk_editable_get_text (self->name)));
  g_autoptr (KeepProfileEdit) edit = keep_document_begin_profile_edit (
      self->document, self->old_name != NULL ? _ ("Change Terrain Set") : _ ("Add Terrain Set"));

  keep_terrain_marking_write (self->marking, edit, self->old_name, name);
  return keep_document_commit_profile_edit (self->document, edit, error);
}

static void
destroy_and_unref (gpointer self)
{
  gtk_window_destroy (self);
  g_object_unref (self);
}

/* The question still needs its parent while it closes. */
static void
on_close_answered (gpointer self, const char *id)
{
  if (g_str_equal (id, "discard"))
    g_idle_add_once (destroy_and_unref, g_object_ref (self));
}

/* Marking a sheet takes minutes, which a stray Escape must not cost. */
static gboolean
keep_terrain_set_dialog_close_request (GtkWindow *window)
{
  const KeepAnswer answers[] = {
    { "cancel", _ ("_Keep Editing") },
    { "discard", _ ("_Discard"), ADW_RESPONSE_DESTRUCTIVE },
  };

  if (!KEEP_TERRAIN_SET_DIALOG (window)->marking->is_marked)
    return GDK_EVENT_PROPAGATE;
  keep_ask (window, _ ("Discard Changes?"), _ ("The marks that you have made are not saved."),
            answers, G_N_ELEMENTS (answers), on_close_answered);
  return GDK_EVENT_STOP;
}

static void
keep_terrain_set_dialog_finalize (GObject *object)
{
  KeepTerrainSetDialog *self = KEEP_TERRAIN_SET_DIALOG (object);

  g_clear_object (&self->document);
  g_clear_object (&self->profile);
  g_clear_pointer (&self->marking, keep_terrain_marking_free);
  g_free (self->old_name);
  G_OBJECT_CLASS (keep_terrain_set_dialog_parent_class)->finalize (object);
}

static void
keep_terrain_set_dialog_class_init (KeepTerrainSetDialogClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = keep_terrain_set_dialog_finalize;
  GTK_WINDOW_CLASS (klass)->close_request = keep_terrain_set_dialog_close_request;
  KEEP_DIALOG_CLASS (klass)->accept = keep_terrain_set_dialog_accept;
  g_type_ensure (KEEP_TYPE_TERRAIN_SHEET);
  gtk_widget_class_install_action (widget_class, "marks.undo", NULL, on_undo);
  gtk_widget_class_install_action (widget_class, "marks.zoom", "i", on_zoom);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_z, GDK_CONTROL_MASK, "marks.undo",
                                       NULL);
  gtk_widget_class_set_template_from_resource (
      widget_class, KEEP_RESOURCE ("dialogs/keep-terrain-set-dialog.ui"));
  gtk_widget_class_bind_template_child (widget_class, KeepTerrainSetDialog, sheet);
  gtk_widget_class_bind_template_child (widget_class, KeepTerrainSetDialog, name);
  gtk_widget_class_bind_template_child (widget_class, KeepTerrainSetDialog, tileset);
  gtk_widget_class_bind_template_child (widget_class, KeepTerrainSetDialog, type);
  gtk_widget_class_bind_template_child (widget_class, KeepTerrainSetDialog, terrains);
  gtk_widget_class_bind_template_child (widget_class, KeepTerrainSetDialog, clear);
  gtk_widget_class_bind_template_child (widget_class, KeepTerrainSetDialog, weight_row);
  gtk_widget_class_bind_template_child (widget_class, KeepTerrainSetDialog, weight);
  gtk_widget_class_bind_template_callback (widget_class, on_add_clicked);
  gtk_widget_class_bind_template_callback (widget_class, on_sheet_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_terrain_toggled);
  gtk_widget_class_bind_template_callback (widget_class, on_tileset_chosen);
  gtk_widget_class_bind_template_callback (widget_class, on_type_chosen);
  gtk_widget_class_bind_template_callback (widget_class, on_weight_changed);
}

static void
keep_terrain_set_dialog_init (KeepTerrainSetDialog *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  keep_combo_row_use_labels (self->tileset);
  keep_combo_row_use_labels (self->type);
}

/* It starts on the tileset of the set's first tile, or else on the newest that is all tiles. */
static void
show_tilesets (KeepTerrainSetDialog *self)
{
  g_autoptr (GtkStringList) names = gtk_string_list_new (NULL);
  /* The built-in art has no tiles for a terrain set. */
  guint count = keep_profile_get_path (self->profile) != NULL
                    ? keep_profile_count_tilesets (self->profile)
                    : 0;
  guint chosen = count - 1;
  const KeepTileset *used = NULL;
  int cell;

  if (count == 0)
    {
      g_autoptr (GError) error = g_error_new_literal (
          KEEP_ERROR, KEEP_ERROR_INVALID, _ ("First add a tileset whose cells are tiles"));

      gtk_widget_hide (GTK_WIDGET (self->tileset));
      gtk_widget_set_sensitive (GTK_WIDGET (self->sheet), FALSE);
      keep_dialog_set_problem (self, error);
      return;
    }
  if (self->marking->tiles->len > 0)
    used = keep_profile_find_tile_cell (
        self->profile, g_array_index (self->marking->tiles, KeepMarkedTile, 0).tile, &cell);
  for (guint i = 0; i < count; i++)
    {
      const KeepTileset *tileset = keep_profile_get_tileset (self->profile, i);

      gtk_string_list_append (names, tileset->name);
      if (used != NULL ? tileset == used : tileset->first_id >= 0)
        chosen = i;
    }
  adw_combo_row_set_model (self->tileset, G_LIST_MODEL (names));
  adw_combo_row_set_selected (self->tileset, chosen);
  gtk_widget_set_visible (GTK_WIDGET (self->tileset), count > 1);
}

static char *
dup_free_name (KeepJson sets)
{
  for (guint number = 1;; number++)
    {
      g_autofree char *name = g_strdup_printf (_ ("Terrain Set %u"), number);

      if (keep_json_member (sets, name).text == NULL)
        return g_steal_pointer (&name);
    }
}

/* Changes the set called @name, or for NULL makes one. */
void
keep_terrain_set_dialog_show (GtkWidget *parent, KeepDocument *document, const char *name)
{
  KeepTerrainSetDialog *self = g_object_new (keep_terrain_set_dialog_get_type (), NULL);
  KeepJson sets = keep_json_member (
      keep_profile_editor_get_json (keep_document_get_profile_editor (document)), "terrainSets");
  g_autofree char *shown_name = name != NULL ? g_strdup (name) : dup_free_name (sets);

  self->document = g_object_ref (document);
  self->profile = g_object_ref (keep_document_get_profile (document));
  self->old_name = g_strdup (name);
  self->marking = keep_terrain_marking_new (keep_json_member (sets, shown_name));
  gtk_editable_set_text (self->name, shown_name);
  for (guint i = 0; i < G_N_ELEMENTS (types); i++)
    if (types[i] == self->marking->type)
      adw_combo_row_set_selected (self->type, i);
  show_tilesets (self);
  show_terrains (self, MIN (1, self->marking->terrains->len));
  keep_dialog_present (self, parent);
}
