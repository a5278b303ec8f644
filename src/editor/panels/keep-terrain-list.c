/* The terrains to paint with, set by set, and the game's auto-tiles. It is hidden while the game
 * has none. */

#include "config.h"

#include "dialogs/keep-terrain-set-dialog.h"
#include "panels/keep-terrain-list.h"
#include "widgets/keep-thumbnail.h"
#include "widgets/keep-widgets.h"

#define SWATCH_SIZE 32
#define MOST_AUTO_TILES 64

typedef struct
{
  KeepTile tile;
  GQuark set; /* 0 for an auto-tile */
  guint terrain;
  GtkWidget *button;
} Swatch;

struct _KeepTerrainList
{
  KeepPanel parent_instance;

  GtkBox *sets;

  GArray *swatches;
};

G_DEFINE_FINAL_TYPE (KeepTerrainList, keep_terrain_list, KEEP_TYPE_PANEL)

static void
show_chosen_terrain (KeepTerrainList *self)
{
  KeepToolSettings *settings = keep_toolbox_get_settings (keep_panel_get_toolbox (self));
  guint terrain;
  const KeepTerrainSet *set = keep_tool_settings_get_terrain (settings, &terrain);

  for (guint i = 0; i < self->swatches->len; i++)
    {
      const Swatch *swatch = &g_array_index (self->swatches, Swatch, i);

      gtk_toggle_button_set_active (
          GTK_TOGGLE_BUTTON (swatch->button),
          set != NULL ? set->name == swatch->set && terrain == swatch->terrain
                      : swatch->set == 0 && swatch->tile == keep_tool_settings_get_tile (settings));
    }
}

static void
on_swatch_clicked (KeepTerrainList *self, GtkWidget *button)
{
  for (guint i = 0; i < self->swatches->len; i++)
    {
      const Swatch *swatch = &g_array_index (self->swatches, Swatch, i);

      if (swatch->button == button && swatch->set == 0)
        keep_toolbox_choose_tile (keep_panel_get_toolbox (self), swatch->tile);
      else if (swatch->button == button)
        keep_toolbox_choose_terrain (keep_panel_get_toolbox (self), swatch->set, swatch->terrain);
    }
  gtk_widget_activate_action (GTK_WIDGET (self), "room.focus-canvas", NULL);
}

/* Takes @picture, which is NULL for the eraser. */
static GtkWidget *
new_image (cairo_surface_t *picture)
{
  GtkWidget *image = g_object_new (GTK_TYPE_IMAGE, "width-request", SWATCH_SIZE, "height-request",
                                   SWATCH_SIZE, "icon-name", "keep-eraser-symbolic", NULL);
  g_autoptr (GdkTexture) texture = NULL;

  if (picture == NULL)
    return image;
  texture = keep_surface_to_texture (picture);
  g_object_set (image, "paintable", texture, "pixel-size", SWATCH_SIZE, NULL);
  return image;
}

static cairo_surface_t *
render_swatch (KeepTerrainList *self, const Swatch *swatch)
{
  KeepProfile *profile = keep_panel_get_profile (self);
  int size = SWATCH_SIZE * gtk_widget_get_scale_factor (GTK_WIDGET (self));

  if (swatch->set == 0)
    return keep_render_auto_tile_icon (profile, swatch->tile, size);
  return swatch->tile != KEEP_TILE_NONE ? keep_render_tile (profile, swatch->tile, size) : NULL;
}

static void
add_swatch (KeepTerrainList *self, GtkFlowBox *box, const char *name, Swatch swatch)
{
  GtkWidget *content = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 6);

  swatch.button = g_object_new (GTK_TYPE_TOGGLE_BUTTON, "has-frame", FALSE, "child", content,
                                "tooltip-text", name, NULL);
  gtk_box_append (GTK_BOX (content), new_image (render_swatch (self, &swatch)));
  gtk_box_append (GTK_BOX (content),
                  g_object_new (GTK_TYPE_LABEL, "label", name, "xalign", 0.0, "ellipsize",
                                PANGO_ELLIPSIZE_END, "max-width-chars", 7, "hexpand", TRUE, NULL));
  keep_set_accessible_label (swatch.button, name);
  g_signal_connect_object (swatch.button, "clicked", G_CALLBACK (on_swatch_clicked), self,
                           G_CONNECT_SWAPPED);
  gtk_flow_box_append (box, swatch.button);
  gtk_widget_set_focusable (gtk_widget_get_parent (swatch.button), FALSE);
  g_array_append_val (self->swatches, swatch);
}

static void
on_edit_clicked (KeepTerrainList *self, GtkWidget *button)
{
  keep_terrain_set_dialog_show (
      GTK_WIDGET (self), keep_panel_get_document (self),
      gtk_label_get_text (GTK_LABEL (gtk_widget_get_prev_sibling (button))));
}

static GtkWidget *
new_title (KeepTerrainList *self, const char *name)
{
  g_autofree char *tip = g_strdup_printf (_ ("Edit the Terrain Set “%s”"), name);
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 6);
  GtkWidget *label = g_object_new (GTK_TYPE_LABEL, "label", name, "xalign", 0.0, "hexpand", TRUE,
                                   "ellipsize", PANGO_ELLIPSIZE_END, NULL);
  GtkWidget *button = g_object_new (GTK_TYPE_BUTTON, "icon-name", "document-edit-symbolic",
                                    "has-frame", FALSE, "tooltip-text", tip, NULL);

  keep_set_accessible_label (button, tip);
  g_signal_connect_object (button, "clicked", G_CALLBACK (on_edit_clicked), self,
                           G_CONNECT_SWAPPED);
  gtk_widget_add_css_class (box, "set-title");
  gtk_widget_add_css_class (label, "caption-heading");
  gtk_box_append (GTK_BOX (box), label);
  gtk_box_append (GTK_BOX (box), button);
  return box;
}

static GtkFlowBox *
add_box (KeepTerrainList *self, GtkWidget *title, const char *name)
{
  GtkFlowBox *box = g_object_new (GTK_TYPE_FLOW_BOX, "selection-mode", GTK_SELECTION_NONE,
                                  "homogeneous", TRUE, "min-children-per-line", 2, NULL);

  keep_set_accessible_label (box, name);
  gtk_box_append (self->sets, title);
  gtk_box_append (self->sets, GTK_WIDGET (box));
  return box;
}

static void
add_auto_tiles (KeepTerrainList *self, const GArray *tiles)
{
  GtkWidget *title = g_object_new (GTK_TYPE_LABEL, "label", _ ("Auto-Tiles"), "xalign", 0.0,
                                   "margin-top", 4, "margin-bottom", 4, NULL);
  GtkFlowBox *box = add_box (self, title, _ ("Auto-Tiles"));

  gtk_widget_add_css_class (title, "set-title");
  gtk_widget_add_css_class (title, "caption-heading");
  /* A lone one has the whole row for its name. */
  if (tiles->len == 1)
    g_object_set (box, "min-children-per-line", 1, "max-children-per-line", 1, NULL);
  for (guint i = 0; i < MIN (tiles->len, MOST_AUTO_TILES); i++)
    {
      KeepTile tile = g_array_index (tiles, KeepTile, i);
      g_autofree char *name = keep_profile_describe_tile (keep_panel_get_profile (self), tile);

      add_swatch (self, box, name, (Swatch){ tile });
    }
}

static void
add_set (KeepTerrainList *self, const KeepTerrainSet *set)
{
  const char *name = g_quark_to_string (set->name);
  GtkFlowBox *box = add_box (self, new_title (self, name), name);

  for (guint terrain = 1; terrain <= set->n_terrains; terrain++)
    if (set->terrains[terrain].tile != KEEP_TILE_NONE)
      add_swatch (self, box, set->terrains[terrain].name,
                  (Swatch){ set->terrains[terrain].tile, set->name, terrain });
  if (keep_terrain_set_has_blanks (set))
    add_swatch (self, box, _ ("No Terrain"), (Swatch){ set->terrains[0].tile, set->name });
}

static void
keep_terrain_list_refresh (KeepPanel *panel, const KeepDirtyRegion *changes)
{
  KeepTerrainList *self = KEEP_TERRAIN_LIST (panel);
  GPtrArray *sets = keep_profile_get_terrain_sets (keep_panel_get_profile (self));
  g_autoptr (GArray) auto_tiles = NULL;

  if (!changes->everything)
    return;
  auto_tiles = keep_list_own_auto_tiles (keep_panel_get_profile (self));
  g_array_set_size (self->swatches, 0);
  keep_box_empty (self->sets);
  for (guint i = 0; i < sets->len; i++)
    add_set (self, sets->pdata[i]);
  if (auto_tiles->len > 0)
    add_auto_tiles (self, auto_tiles);
  gtk_widget_set_visible (adw_bin_get_child (ADW_BIN (self)), sets->len + auto_tiles->len > 0);
  show_chosen_terrain (self);
}

static void
keep_terrain_list_attached (KeepPanel *panel)
{
  KeepToolSettings *settings = keep_toolbox_get_settings (keep_panel_get_toolbox (panel));

  g_signal_connect_object (settings, "notify::tile", G_CALLBACK (show_chosen_terrain), panel,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (settings, "notify::terrain-set", G_CALLBACK (show_chosen_terrain), panel,
                           G_CONNECT_SWAPPED);
}

static void
keep_terrain_list_finalize (GObject *object)
{
  g_array_unref (KEEP_TERRAIN_LIST (object)->swatches);
  G_OBJECT_CLASS (keep_terrain_list_parent_class)->finalize (object);
}

static void
keep_terrain_list_class_init (KeepTerrainListClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = keep_terrain_list_finalize;
  KEEP_PANEL_CLASS (klass)->attached = keep_terrain_list_attached;
  KEEP_PANEL_CLASS (klass)->refresh = keep_terrain_list_refresh;
  gtk_widget_class_set_template_from_resource (widget_class,
                                               KEEP_RESOURCE ("panels/keep-terrain-list.ui"));
  gtk_widget_class_bind_template_child (widget_class, KeepTerrainList, sets);
}

static void
keep_terrain_list_init (KeepTerrainList *self)
{
  self->swatches = g_array_new (FALSE, FALSE, sizeof (Swatch));
  gtk_widget_init_template (GTK_WIDGET (self));
}
