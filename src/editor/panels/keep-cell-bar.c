/* The cell under the pointer, with its tile and its base tile. */

#include "config.h"

#include "document/keep-probe.h"
#include "panels/keep-cell-bar.h"
#include "widgets/keep-widgets.h"

struct _KeepCellBar
{
  KeepPanel parent_instance;

  GtkLabel *cell;
  GtkLabel *tile;
  GtkLabel *base_tile;
};

G_DEFINE_FINAL_TYPE (KeepCellBar, keep_cell_bar, KEEP_TYPE_PANEL)

static char *
describe_tile (KeepCellBar *self, KeepTile tile)
{
  return tile != KEEP_TILE_NONE ? keep_profile_dup_tile_label (keep_panel_get_profile (self), tile)
                                : g_strdup (_ ("unknown"));
}

/* Whether the current layer's tiles are edits over a base, even an unknown one. */
static gboolean
has_base (KeepCellBar *self)
{
  KeepDocument *document = keep_panel_get_document (self);

  return !keep_document_has_games_layout (document) &&
         keep_snapshot_get_empty_tile (keep_panel_get_snapshot (self),
                                       keep_document_get_layer (document)) != KEEP_TILE_NONE;
}

static void
on_cell_read (gpointer owner, const KeepCell *cell)
{
  KeepCellBar *self = owner;
  g_autofree char *tile = describe_tile (self, keep_cell_get_tile (cell));
  g_autofree char *base = describe_tile (self, cell->base);

  if (has_base (self))
    {
      keep_label_printf (self->tile,
                         cell->edit != KEEP_TILE_NONE ? _ ("Tile: %s, edited") : _ ("Tile: %s"),
                         cell->edit == 0 ? _ ("Hole (0)") : tile);
      keep_label_printf (self->base_tile, _ ("Base: %s"), base);
      return;
    }
  if (cell->edit != KEEP_TILE_NONE)
    keep_label_printf (self->tile, _ ("Tile: %s"), tile);
  else
    gtk_label_set_text (self->tile, _ ("No tile"));
  gtk_label_set_text (self->base_tile, "");
}

static void
show_hover (KeepCellBar *self)
{
  const KeepPoint *hover = keep_canvas_get_hover (keep_panel_get_canvas (self));

  if (hover != NULL)
    {
      KeepPoint point =
          keep_point_for_layer (hover, keep_panel_get_snapshot (self),
                                keep_document_get_layer_info (keep_panel_get_document (self)));

      keep_label_printf (self->cell, _ ("Cell: %lld, %lld"), (long long) point.column,
                         (long long) point.row);
      keep_probe (keep_panel_get_document (self), point.column, point.row, on_cell_read, self);
      return;
    }
  keep_probe_abandon (self);
  gtk_label_set_text (self->cell, "");
  gtk_label_set_text (self->tile, "");
  gtk_label_set_text (self->base_tile, "");
}

static void
keep_cell_bar_refresh (KeepPanel *panel, const KeepDirtyRegion *changes)
{
  show_hover (KEEP_CELL_BAR (panel));
}

static void
keep_cell_bar_attached (KeepPanel *panel)
{
  g_signal_connect_object (keep_panel_get_canvas (panel), "hover-moved", G_CALLBACK (show_hover),
                           panel, G_CONNECT_SWAPPED);
  g_signal_connect_object (keep_panel_get_document (panel), "moment-changed",
                           G_CALLBACK (show_hover), panel, G_CONNECT_SWAPPED);
}

static void
keep_cell_bar_class_init (KeepCellBarClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  KEEP_PANEL_CLASS (klass)->attached = keep_cell_bar_attached;
  KEEP_PANEL_CLASS (klass)->refresh = keep_cell_bar_refresh;
  gtk_widget_class_set_template_from_resource (widget_class,
                                               KEEP_RESOURCE ("panels/keep-cell-bar.ui"));
  gtk_widget_class_bind_template_child (widget_class, KeepCellBar, cell);
  gtk_widget_class_bind_template_child (widget_class, KeepCellBar, tile);
  gtk_widget_class_bind_template_child (widget_class, KeepCellBar, base_tile);
}

static void
keep_cell_bar_init (KeepCellBar *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
