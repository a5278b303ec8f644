/* A rule's pattern, as a square of cells of which one is selected. */

#include "config.h"

#include "game/keep-pattern-view.h"
#include "widgets/keep-thumbnail.h"
#include "widgets/keep-widgets.h"

#define REACH (KEEP_NEIGHBOURHOOD_SIDE / 2)
#define PICTURE_SIZE 24

struct _KeepPatternView
{
  GtkGrid parent_instance;

  int dx;
  int dy;
};

G_DEFINE_FINAL_TYPE (KeepPatternView, keep_pattern_view, GTK_TYPE_GRID)

const char *
keep_demand_get_label (KeepDemand demand)
{
  static const char *const labels[] = { N_ ("Anything"), N_ ("Empty"), N_ ("Any Tile"),
                                        N_ ("One of These"), N_ ("None of These") };

  return _ (labels[demand]);
}

/* The selected one, counted from the middle. */
void
keep_pattern_view_get_cell (KeepPatternView *self, int *dx, int *dy)
{
  *dx = self->dx;
  *dy = self->dy;
}

/* The first of its @tiles, unless that is a group; else a sign. */
static GtkWidget *
new_face (GtkWidget *button, KeepProfile *profile, KeepDemand demand, KeepJson tiles)
{
  static const char *const signs[] = { "", "□", "■", "…", "…" };
  GtkWidget *face = gtk_overlay_new ();
  g_autoptr (GdkTexture) texture = NULL;
  gint64 id;

  if (keep_json_get_int (keep_json_element (tiles, 0), &id))
    texture = keep_surface_to_texture (
        keep_render_tile (profile, keep_profile_get_id_tile (profile, id),
                          PICTURE_SIZE * gtk_widget_get_scale_factor (button)));
  gtk_overlay_set_child (GTK_OVERLAY (face),
                         g_object_new (GTK_TYPE_IMAGE, "paintable", texture, "pixel-size",
                                       PICTURE_SIZE, "accessible-role",
                                       GTK_ACCESSIBLE_ROLE_PRESENTATION, NULL));
  if (demand == KEEP_DEMAND_NONE_OF || texture == NULL)
    gtk_overlay_add_overlay (GTK_OVERLAY (face),
                             gtk_label_new (demand == KEEP_DEMAND_NONE_OF ? "✕" : signs[demand]));
  return face;
}

void
keep_pattern_view_show (KeepPatternView *self, KeepProfile *profile, KeepJson rule)
{
  for (int dy = -REACH; dy <= REACH; dy++)
    for (int dx = -REACH; dx <= REACH; dx++)
      {
        GtkWidget *button = gtk_grid_get_child_at (GTK_GRID (self), dx, dy);
        KeepJson tiles;
        KeepDemand demand = keep_rule_get_demand (rule, dx, dy, &tiles);

        gtk_button_set_child (GTK_BUTTON (button), new_face (button, profile, demand, tiles));
        gtk_accessible_update_property (GTK_ACCESSIBLE (button),
                                        GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                        keep_demand_get_label (demand), -1);
      }
}

static void
on_toggled (KeepPatternView *self, GtkToggleButton *button)
{
  if (!gtk_toggle_button_get_active (button))
    return;
  g_signal_emit_by_name (self, "selecting");
  gtk_grid_query_child (GTK_GRID (self), GTK_WIDGET (button), &self->dx, &self->dy, NULL, NULL);
}

static void
keep_pattern_view_class_init (KeepPatternViewClass *klass)
{
  /* Another cell is about to be the selected one. */
  keep_add_signal (KEEP_TYPE_PATTERN_VIEW, "selecting", G_TYPE_NONE);
}

static void
keep_pattern_view_init (KeepPatternView *self)
{
  g_object_set (self, "halign", GTK_ALIGN_CENTER, "row-spacing", 2, "column-spacing", 2, NULL);
  gtk_widget_add_css_class (GTK_WIDGET (self), "pattern");
  for (int dy = -REACH; dy <= REACH; dy++)
    for (int dx = -REACH; dx <= REACH; dx++)
      {
        gboolean is_middle = dx == 0 && dy == 0;
        GtkWidget *button = g_object_new (GTK_TYPE_TOGGLE_BUTTON, "group",
                                          gtk_widget_get_first_child (GTK_WIDGET (self)), "active",
                                          is_middle, NULL);
        g_autofree char *name = g_strdup_printf (_ ("Neighbour %d, %d"), dx, dy);

        keep_set_accessible_label (button, is_middle ? _ ("Decorated Cell") : name);
        keep_set_css_class (button, "middle", is_middle);
        g_signal_connect_object (button, "toggled", G_CALLBACK (on_toggled), self,
                                 G_CONNECT_SWAPPED);
        gtk_grid_attach (GTK_GRID (self), button, dx, dy, 1, 1);
      }
}
