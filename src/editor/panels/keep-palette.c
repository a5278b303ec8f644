/* The tiles to paint with. One tile goes to the tools that paint, and a block of them to the stamp.
 */

#include "config.h"

#include "game/keep-tile-chooser.h"
#include "game/keep-tile-grid.h"
#include "panels/keep-palette.h"
#include "widgets/keep-widgets.h"

#define MOST_RECENT_TILES 16

struct _KeepPalette
{
  KeepPanel parent_instance;

  GtkLabel *name;
  GtkEditable *number;
  KeepTileChooser *chooser;
  KeepTileGrid *recent_row;
  GtkWidget *unknown_box;
  KeepTileGrid *unknown_row;
  GtkWidget *guess_note;

  GArray *recent;
  gboolean has_tile;    /* one was suggested or chosen, for this layer */
  gboolean is_choosing; /* the tile that the tools get comes from the palette itself */
};

G_DEFINE_FINAL_TYPE (KeepPalette, keep_palette, KEEP_TYPE_PANEL)

static KeepToolSettings *
get_settings (KeepPalette *self)
{
  return keep_toolbox_get_settings (keep_panel_get_toolbox (self));
}

/* A tile that is among them keeps its place, so that a second click hits the same. */
static void
note_recent (KeepPalette *self, KeepTile tile)
{
  guint i = 0;

  while (i < self->recent->len && g_array_index (self->recent, KeepTile, i) != tile)
    i++;
  if (i == self->recent->len)
    g_array_prepend_val (self->recent, tile);
  keep_tile_grid_set_tiles (
      self->recent_row,
      g_array_set_size (self->recent, MIN (self->recent->len, MOST_RECENT_TILES)));
  keep_tile_grid_select (self->recent_row, tile);
}

static void
name_tile (KeepPalette *self)
{
  KeepTile tile = keep_tool_settings_get_tile (get_settings (self));
  g_autofree char *text = keep_tile_dup_text (tile);
  g_autofree char *name = keep_profile_describe_tile (keep_panel_get_profile (self), tile);
  guint terrain;
  const KeepTerrainSet *set = keep_tool_settings_get_terrain (get_settings (self), &terrain);

  gtk_label_set_text (self->name, set == NULL    ? name
                                  : terrain != 0 ? set->terrains[terrain].name
                                                 : _ ("No Terrain"));
  gtk_editable_set_text (self->number, set == NULL ? text : "");
  gtk_widget_remove_css_class (GTK_WIDGET (self->number), "error");
  keep_tile_grid_select (self->recent_row, tile);
  keep_tile_grid_select (self->unknown_row, tile);
}

/* The game's auto-tiles are offered above the palette, so the sheet need not give way to them. */
static void
show_tile (KeepPalette *self, KeepTile tile)
{
  KeepProfile *profile = keep_panel_get_profile (self);
  /* The text has a new one a moment before the room's profile. */
  g_autoptr (GArray) offered =
      keep_list_auto_tile_users (profile,
                                 keep_profile_editor_get_json (keep_document_get_profile_editor (
                                     keep_panel_get_document (self))),
                                 NULL);
  gboolean is_offered = FALSE;

  for (guint i = 0; i < offered->len; i++)
    is_offered |= g_array_index (offered, KeepTile, i) == tile;
  if (is_offered && !keep_profile_lays_out_tile (profile, tile))
    keep_tile_chooser_set_tile (self->chooser, tile);
  else
    keep_tile_chooser_show_tile (self->chooser, tile);
}

static void
on_tile_changed (KeepPalette *self)
{
  KeepTile tile = keep_tool_settings_get_tile (get_settings (self));

  self->has_tile = TRUE;
  name_tile (self);
  if (self->is_choosing)
    return;
  show_tile (self, tile);
  note_recent (self, tile);
}

static void
choose (KeepPalette *self, KeepTile tile, gboolean is_final)
{
  /* Passing over a tile with the arrow keys does not add it to the mix. */
  if (!is_final && keep_tool_settings_is_random (get_settings (self)))
    return;
  self->is_choosing = TRUE;
  keep_toolbox_choose_tile (keep_panel_get_toolbox (self), tile);
  self->is_choosing = FALSE;
  name_tile (self);
  if (is_final)
    note_recent (self, tile);
}

/* While tiles are mixed, each of the block's joins the mix. */
static void
choose_block (KeepPalette *self, gboolean is_final)
{
  KeepToolbox *toolbox = keep_panel_get_toolbox (self);
  KeepRect block = keep_tile_chooser_get_block (self->chooser);
  g_autoptr (KeepBuild) build = NULL;
  g_autoptr (GArray) tiles = NULL;

  if (keep_tool_settings_is_random (get_settings (self)))
    {
      tiles = keep_tile_chooser_list_chosen (self->chooser);
      for (guint i = 0; is_final && i < MIN (tiles->len, MOST_RECENT_TILES); i++)
        choose (self, g_array_index (tiles, KeepTile, i), TRUE);
      return;
    }
  build = keep_build_new_for_block (keep_panel_get_snapshot (self),
                                    keep_document_get_layer (keep_panel_get_document (self)),
                                    keep_tile_chooser_get_tileset (self->chooser), block);
  if (build == NULL && is_final)
    keep_document_say (keep_panel_get_document (self), _ ("These cells are all blank"));
  if (build == NULL)
    return;
  keep_stamp_load_block (keep_toolbox_get_stamp (toolbox), build);
  keep_label_printf (self->name, _ ("Block of %d × %d"), (int) block.width, (int) block.height);
}

static void
focus_canvas (KeepPalette *self)
{
  gtk_widget_activate_action (GTK_WIDGET (self), "room.focus-canvas", NULL);
}

static void
on_chosen (KeepPalette *self, gboolean is_final)
{
  KeepTile tile = keep_tile_chooser_get_tile (self->chooser);

  if (tile == KEEP_TILE_NONE && is_final)
    keep_document_say (keep_panel_get_document (self),
                       keep_document_has_games_layout (keep_panel_get_document (self))
                           ? _ ("No tile has this look yet. Drag it onto one that has none")
                           : _ ("No tile has this look"));
  if (tile == KEEP_TILE_NONE)
    return;
  if (keep_rect_is_empty (keep_tile_chooser_get_block (self->chooser)))
    choose (self, tile, is_final);
  else
    choose_block (self, is_final);
  if (is_final)
    focus_canvas (self);
}

static void
on_row_picked (KeepPalette *self, gboolean is_final, KeepTileGrid *row)
{
  KeepTile tile = keep_tile_grid_get_tile (row);

  choose (self, tile, is_final);
  show_tile (self, tile);
  if (is_final)
    focus_canvas (self);
}

static void
on_number_typed (KeepPalette *self)
{
  KeepTile tile;

  if (keep_snapshot_parse_tile (keep_panel_get_snapshot (self),
                                keep_document_get_layer (keep_panel_get_document (self)),
                                gtk_editable_get_text (self->number), &tile, NULL))
    {
      keep_toolbox_choose_tile (keep_panel_get_toolbox (self), tile);
      focus_canvas (self);
      return;
    }
  gtk_widget_add_css_class (GTK_WIDGET (self->number), "error");
  keep_document_say (keep_panel_get_document (self),
                     _ ("A tile is an integer of 32 bits, such as 12 or 0x1f"));
}

/* @tile if the sheet that is shown has it, else that sheet's first that is not blank. A game's
 * layout keeps @tile, since its sheets may be only pictures. */
static KeepTile
find_tile_in_sight (KeepPalette *self, KeepTile tile)
{
  KeepProfile *profile = keep_panel_get_profile (self);
  const KeepTileset *tileset = keep_tile_chooser_get_tileset (self->chooser);
  int cell;

  if (tileset == NULL || keep_document_has_games_layout (keep_panel_get_document (self)) ||
      (keep_profile_lays_out_tile (profile, tile) &&
       keep_profile_find_tile_cell (profile, tile, &cell) == tileset))
    return tile;
  for (cell = 0; cell < tileset->columns * tileset->rows; cell++)
    {
      KeepTile found = keep_profile_get_cell_tile (profile, tileset, cell);
      g_autoptr (KeepBuild) build = NULL;

      if (found == KEEP_TILE_NONE || found == 0)
        continue;
      build = keep_build_new_for_block (
          keep_panel_get_snapshot (self), KEEP_MAIN_LAYER, tileset,
          (KeepRect){ cell % tileset->columns, cell / tileset->columns, 1, 1 });
      if (build != NULL)
        return found;
    }
  return tile;
}

/* Unlike a choice, it leaves the tool and the recent tiles alone. */
static void
take_up_tile (KeepPalette *self, KeepTile tile)
{
  self->is_choosing = TRUE;
  keep_tool_settings_set_tile (get_settings (self), tile);
  self->is_choosing = FALSE;
  if (keep_tile_chooser_get_tileset (self->chooser) == NULL ||
      keep_profile_lays_out_tile (keep_panel_get_profile (self), tile))
    keep_tile_chooser_show_tile (self->chooser, tile);
}

static void
on_sheet_added (KeepPalette *self)
{
  KeepTile before = keep_tool_settings_get_tile (get_settings (self));
  KeepTile tile = find_tile_in_sight (self, before);

  if (tile != before)
    take_up_tile (self, tile);
}

/* Takes up the first of @tiles that would show when painted: in our format a solid one, and in a
 * game's layout any but the empty one. */
static void
suggest_tile (KeepPalette *self, const GArray *tiles)
{
  KeepDocument *document = keep_panel_get_document (self);
  KeepTile empty = keep_snapshot_get_empty_tile (keep_panel_get_snapshot (self),
                                                 keep_document_get_layer (document));
  KeepTile found = tiles->len > 0 ? g_array_index (tiles, KeepTile, 0) : 1;

  for (guint i = tiles->len; i > 0; i--)
    {
      KeepTile tile = g_array_index (tiles, KeepTile, i - 1);

      if (keep_document_has_games_layout (document)
              ? tile != empty
              : keep_profile_is_solid (keep_panel_get_profile (self), tile))
        found = tile;
    }
  take_up_tile (self, keep_profile_lays_out_tile (keep_panel_get_profile (self), found)
                          ? found
                          : find_tile_in_sight (self, found));
}

static void
on_counted (KeepPalette *self, const GArray *used)
{
  if (!self->has_tile && used != NULL && used->len > 0)
    suggest_tile (self, used);
  self->has_tile = TRUE;
}

/* Beneath a sheet, a game's tiles that have no look wait for its cells. */
static void
on_shown (KeepPalette *self)
{
  KeepDocument *document = keep_panel_get_document (self);
  KeepTileList *list = keep_tile_chooser_get_list (self->chooser);
  const GArray *all = keep_tile_list_get_tiles (list);
  g_autoptr (GArray) unknown = g_array_new (FALSE, FALSE, sizeof (KeepTile));
  KeepTile empty = keep_snapshot_get_empty_tile (keep_panel_get_snapshot (self),
                                                 keep_document_get_layer (document));
  gboolean offers_looks = keep_document_has_games_layout (document) &&
                          keep_tile_chooser_get_tileset (self->chooser) != NULL;

  for (guint i = 0; offers_looks && i < all->len; i++)
    if (g_array_index (all, KeepTile, i) != empty &&
        !keep_profile_draws_tile (keep_panel_get_profile (self), g_array_index (all, KeepTile, i)))
      g_array_append_val (unknown, g_array_index (all, KeepTile, i));
  keep_tile_grid_set_tiles (self->unknown_row, unknown);
  gtk_widget_set_visible (self->unknown_box, unknown->len > 0);
  gtk_widget_set_visible (self->guess_note,
                          !offers_looks && keep_tile_list_has_only_guesses (list));
}

/* In a game's layout, each layer has tiles of its own. */
static void
keep_palette_layer_changed (KeepPanel *panel)
{
  if (keep_document_has_games_layout (keep_panel_get_document (panel)))
    KEEP_PALETTE (panel)->has_tile = FALSE;
}

static void
keep_palette_attached (KeepPanel *panel)
{
  KeepPalette *self = KEEP_PALETTE (panel);
  KeepDocument *document = keep_panel_get_document (panel);
  g_autoptr (GArray) tiles = keep_profile_list_tiles (keep_panel_get_profile (panel));

  keep_tile_grid_attach (self->recent_row, document, _ ("Recent Tiles"));
  keep_tile_grid_attach (self->unknown_row, document, _ ("Tiles Without a Look"));
  keep_tile_chooser_attach (self->chooser, document);
  g_signal_connect_object (keep_tile_chooser_get_list (self->chooser), "counted",
                           G_CALLBACK (on_counted), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (self->chooser, "sheet-added", G_CALLBACK (on_sheet_added), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (get_settings (self), "notify::tile", G_CALLBACK (on_tile_changed), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (get_settings (self), "notify::terrain-set", G_CALLBACK (name_tile), self,
                           G_CONNECT_SWAPPED);
  suggest_tile (self, tiles);
  self->has_tile = FALSE;
}

static void
keep_palette_refresh (KeepPanel *panel, const KeepDirtyRegion *changes)
{
  if (changes->everything)
    name_tile (KEEP_PALETTE (panel));
}

static void
keep_palette_finalize (GObject *object)
{
  g_array_unref (KEEP_PALETTE (object)->recent);
  G_OBJECT_CLASS (keep_palette_parent_class)->finalize (object);
}

static void
keep_palette_class_init (KeepPaletteClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = keep_palette_finalize;
  KEEP_PANEL_CLASS (klass)->attached = keep_palette_attached;
  KEEP_PANEL_CLASS (klass)->refresh = keep_palette_refresh;
  KEEP_PANEL_CLASS (klass)->layer_changed = keep_palette_layer_changed;
  g_type_ensure (KEEP_TYPE_TILE_CHOOSER);
  g_type_ensure (KEEP_TYPE_TILE_GRID);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               KEEP_RESOURCE ("panels/keep-palette.ui"));
  gtk_widget_class_bind_template_child (widget_class, KeepPalette, name);
  gtk_widget_class_bind_template_child (widget_class, KeepPalette, number);
  gtk_widget_class_bind_template_child (widget_class, KeepPalette, chooser);
  gtk_widget_class_bind_template_child (widget_class, KeepPalette, recent_row);
  gtk_widget_class_bind_template_child (widget_class, KeepPalette, unknown_box);
  gtk_widget_class_bind_template_child (widget_class, KeepPalette, unknown_row);
  gtk_widget_class_bind_template_child (widget_class, KeepPalette, guess_note);
  gtk_widget_class_bind_template_callback (widget_class, on_number_typed);
  gtk_widget_class_bind_template_callback (widget_class, on_chosen);
  gtk_widget_class_bind_template_callback (widget_class, on_shown);
  gtk_widget_class_bind_template_callback (widget_class, on_row_picked);
}

static void
keep_palette_init (KeepPalette *self)
{
  self->recent = g_array_new (FALSE, FALSE, sizeof (KeepTile));
  gtk_widget_init_template (GTK_WIDGET (self));
}
