/* Chooses tiles: from each of the game's sheets as it is laid out, from the tiles that are on none,
 * or from what a search finds. */

#include "config.h"

#include "game/keep-tile-chooser.h"
#include "game/keep-tile-grid.h"
#include "game/keep-tile-sheet.h"
#include "widgets/keep-drop-down.h"

#define MOST_FOUND 512

struct _KeepTileChooser
{
  AdwBin parent_instance;

  GtkStack *bar;
  GtkDropDown *sources;
  GtkToggleButton *search_button;
  GtkEditable *search;
  AdwBin *tools;
  GtkStack *views;
  KeepSheetView *sheet;
  KeepTileGrid *grid;
  AdwBin *footer;

  KeepDocument *document;
  KeepTileList *list;
  GStrv sheets; /* the names of the sources but the last, which has the other tiles */
  gboolean marks_solid;
  gboolean is_listing;

  KeepTile tile;  /* the one that is chosen, or the first of the block */
  KeepRect block; /* empty unless more than one cell is chosen */
  char *block_sheet;
};

G_DEFINE_FINAL_TYPE (KeepTileChooser, keep_tile_chooser, ADW_TYPE_BIN)

enum
{
  PROP_MARKS_SOLID = 1,
  PROP_TOOLS,
  PROP_FOOTER,
};

static KeepProfile *
get_profile (KeepTileChooser *self)
{
  return keep_document_get_profile (self->document);
}

KeepTileList *
keep_tile_chooser_get_list (KeepTileChooser *self)
{
  return self->list;
}

static gboolean
is_searching (KeepTileChooser *self)
{
  return *gtk_editable_get_text (self->search) != '\0';
}

/* The one that is shown; NULL while swatches are. */
const KeepTileset *
keep_tile_chooser_get_tileset (KeepTileChooser *self)
{
  guint index = gtk_drop_down_get_selected (self->sources);

  return !is_searching (self) && index < g_strv_length (self->sheets)
             ? keep_profile_find_tileset (get_profile (self), self->sheets[index])
             : NULL;
}

/* KEEP_TILE_NONE if there is none. */
KeepTile
keep_tile_chooser_get_tile (KeepTileChooser *self)
{
  return self->tile;
}

/* Empty unless more than one cell is chosen. */
KeepRect
keep_tile_chooser_get_block (KeepTileChooser *self)
{
  return self->block;
}

GArray *
keep_tile_chooser_list_chosen (KeepTileChooser *self)
{
  const KeepTileset *tileset = keep_profile_find_tileset (get_profile (self), self->block_sheet);
  GArray *tiles = g_array_new (FALSE, FALSE, sizeof (KeepTile));
  KeepRect block = self->block;

  if (keep_rect_is_empty (block) && self->tile != KEEP_TILE_NONE)
    g_array_append_val (tiles, self->tile);
  for (gint64 y = block.y; tileset != NULL && y < block.y + block.height; y++)
    for (gint64 x = block.x; x < block.x + block.width; x++)
      {
        KeepTile tile = keep_profile_get_cell_tile (get_profile (self), tileset,
                                                    (int) (y * tileset->columns + x));

        if (tile != KEEP_TILE_NONE)
          g_array_append_val (tiles, tile);
      }
  return tiles;
}

static GArray *
list_swatches (KeepTileChooser *self)
{
  const GArray *all = keep_tile_list_get_tiles (self->list);
  GArray *others;

  if (is_searching (self))
    return keep_search_tiles (get_profile (self), all, gtk_editable_get_text (self->search),
                              MOST_FOUND);
  others = g_array_new (FALSE, FALSE, sizeof (KeepTile));
  for (guint i = 0; i < all->len; i++)
    if (keep_document_has_games_layout (self->document) ||
        !keep_profile_lays_out_tile (get_profile (self), g_array_index (all, KeepTile, i)))
      g_array_append_val (others, g_array_index (all, KeepTile, i));
  return others;
}

/* NULL unless a cell of a sheet stands for the chosen tile. */
static const KeepTileset *
find_chosen_cell (KeepTileChooser *self, int *cell)
{
  return self->tile != KEEP_TILE_NONE && keep_profile_lays_out_tile (get_profile (self), self->tile)
             ? keep_profile_find_tile_cell (get_profile (self), self->tile, cell)
             : NULL;
}

static void
show_source (KeepTileChooser *self)
{
  const KeepTileset *tileset;
  g_autoptr (GArray) swatches = NULL;
  int cell = -1;

  if (self->is_listing || self->list == NULL)
    return;
  tileset = keep_tile_chooser_get_tileset (self);
  keep_tile_sheet_show (self->sheet, get_profile (self), tileset);
  if (tileset == NULL)
    {
      swatches = list_swatches (self);
      keep_tile_grid_set_tiles (self->grid, swatches);
      keep_tile_grid_select (self->grid, self->tile);
      gtk_stack_set_visible_child_name (
          self->views, swatches->len > 0 || !is_searching (self) ? "grid" : "nothing");
    }
  else
    {
      gtk_stack_set_visible_child_name (self->views, "sheet");
      if (!keep_rect_is_empty (self->block) && g_strcmp0 (tileset->name, self->block_sheet) == 0)
        keep_sheet_view_set_block (self->sheet, self->block);
      else
        keep_sheet_view_set_cell (self->sheet,
                                  find_chosen_cell (self, &cell) == tileset ? cell : -1);
    }
  g_signal_emit_by_name (self, "shown");
}

/* @name is NULL for the tiles that are on no sheet. */
static void
select_source (KeepTileChooser *self, const char *name)
{
  guint index = 0;

  while (self->sheets[index] != NULL && g_strcmp0 (self->sheets[index], name) != 0)
    index++;
  self->is_listing = TRUE;
  gtk_drop_down_set_selected (self->sources, index);
  self->is_listing = FALSE;
}

/* In a game's layout the swatches have every tile, and a sheet is where looks come from. So neither
 * gives way to the other. */
static void
bring_into_sight (KeepTileChooser *self)
{
  int cell;
  const KeepTileset *tileset = find_chosen_cell (self, &cell);

  if (!keep_document_has_games_layout (self->document) ||
      (tileset != NULL && keep_tile_chooser_get_tileset (self) != NULL))
    select_source (self, tileset != NULL ? tileset->name : NULL);
}

/* Chooses a tile, without a signal, and stays on the sheet that is shown. */
void
keep_tile_chooser_set_tile (KeepTileChooser *self, KeepTile tile)
{
  self->tile = tile;
  self->block = (KeepRect){ 0 };
  show_source (self);
}

/* Chooses a tile, without a signal, and goes to where it is. */
void
keep_tile_chooser_show_tile (KeepTileChooser *self, KeepTile tile)
{
  self->tile = tile;
  self->block = (KeepRect){ 0 };
  keep_tile_list_add (self->list, tile);
  bring_into_sight (self);
  show_source (self);
}

/* Only a game's layout has a use for a sheet without tiles. */
static GStrv
list_sheets (KeepProfile *profile)
{
  g_autoptr (GStrvBuilder) names = g_strv_builder_new ();

  for (guint i = 0;
       keep_profile_get_path (profile) != NULL && i < keep_profile_count_tilesets (profile); i++)
    {
      const KeepTileset *tileset = keep_profile_get_tileset (profile, i);

      if (tileset->name != NULL && keep_tileset_get_image (tileset) != NULL &&
          (keep_tileset_has_tiles (tileset) || keep_profile_has_games_layout (profile)))
        g_strv_builder_add (names, tileset->name);
    }
  return g_strv_builder_end (names);
}

/* A sheet that is new comes to the front. */
static void
list_sources (KeepTileChooser *self)
{
  g_auto (GStrv) old = g_steal_pointer (&self->sheets);
  guint before = gtk_drop_down_get_selected (self->sources);
  const char *wanted = old != NULL && before < g_strv_length (old) ? old[before] : NULL;
  gboolean has_new = FALSE;

  self->sheets = list_sheets (get_profile (self));
  if (old == NULL || !g_strv_equal ((const char *const *) old, (const char *const *) self->sheets))
    {
      g_autoptr (GtkStringList) labels = gtk_string_list_new ((const char *const *) self->sheets);
      gboolean lists_all =
          self->sheets[0] == NULL || keep_document_has_games_layout (self->document);

      gtk_string_list_append (labels, lists_all ? _ ("All Tiles") : _ ("Other Tiles"));
      for (gsize i = g_strv_length (self->sheets); i > 0; i--)
        if (old == NULL ? !lists_all
                        : !g_strv_contains ((const char *const *) old, self->sheets[i - 1]))
          {
            wanted = self->sheets[i - 1];
            has_new = old != NULL;
          }
      self->is_listing = TRUE;
      gtk_drop_down_set_model (self->sources, G_LIST_MODEL (labels));
      select_source (self, wanted);
    }
  show_source (self);
  if (has_new)
    g_signal_emit_by_name (self, "sheet-added");
}

static void
on_sheet_picked (KeepTileChooser *self, gboolean is_final)
{
  const KeepTileset *tileset = keep_tile_chooser_get_tileset (self);
  KeepRect block = keep_sheet_view_get_block (self->sheet);
  g_autoptr (GArray) tiles = NULL;

  if (tileset == NULL)
    return;
  g_signal_emit_by_name (self, "choosing");
  g_free (self->block_sheet);
  self->block_sheet = g_strdup (tileset->name);
  self->block = block;
  tiles = keep_tile_chooser_list_chosen (self);
  self->tile = tiles->len > 0 ? g_array_index (tiles, KeepTile, 0) : KEEP_TILE_NONE;
  if (block.width * block.height == 1)
    self->block = (KeepRect){ 0 };
  g_signal_emit_by_name (self, "chosen", is_final);
}

static void
on_swatch_picked (KeepTileChooser *self, gboolean is_final)
{
  g_signal_emit_by_name (self, "choosing");
  self->tile = keep_tile_grid_get_tile (self->grid);
  self->block = (KeepRect){ 0 };
  g_signal_emit_by_name (self, "chosen", is_final);
}

static void
on_search_toggled (KeepTileChooser *self)
{
  gboolean is_on = gtk_toggle_button_get_active (self->search_button);

  gtk_stack_set_visible_child_name (self->bar, is_on ? "search" : "sources");
  if (is_on)
    {
      gtk_widget_grab_focus (GTK_WIDGET (self->search));
      return;
    }
  gtk_editable_set_text (self->search, "");
  bring_into_sight (self);
  show_source (self);
}

static void
on_search_stopped (KeepTileChooser *self)
{
  gtk_toggle_button_set_active (self->search_button, FALSE);
  gtk_widget_grab_focus (GTK_WIDGET (self->search_button));
}

/* Takes the first that was found. */
static void
on_search_activated (KeepTileChooser *self)
{
  g_autoptr (GArray) found = list_swatches (self);

  if (!is_searching (self) || found->len == 0)
    return;
  show_source (self);
  keep_tile_grid_select (self->grid, g_array_index (found, KeepTile, 0));
  on_swatch_picked (self, TRUE);
}

static void
on_zoom (GtkWidget *widget, const char *action, GVariant *steps)
{
  KeepTileChooser *self = KEEP_TILE_CHOOSER (widget);

  if (keep_tile_chooser_get_tileset (self) != NULL)
    keep_sheet_view_zoom (self->sheet, g_variant_get_int32 (steps));
  else
    keep_tile_grid_zoom (self->grid, g_variant_get_int32 (steps));
}

void
keep_tile_chooser_attach (KeepTileChooser *self, KeepDocument *document)
{
  self->document = g_object_ref (document);
  self->list = keep_tile_list_new (document);
  keep_tile_sheet_set_up (self->sheet, self->marks_solid);
  keep_tile_grid_attach (self->grid, document, _ ("Palette"));
  g_signal_connect_swapped (self->list, "changed", G_CALLBACK (list_sources), self);
  list_sources (self);
}

static void
keep_tile_chooser_set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  KeepTileChooser *self = KEEP_TILE_CHOOSER (object);

  if (id == PROP_MARKS_SOLID)
    self->marks_solid = g_value_get_boolean (value);
  else
    adw_bin_set_child (id == PROP_TOOLS ? self->tools : self->footer, g_value_get_object (value));
}

static void
keep_tile_chooser_dispose (GObject *object)
{
  g_clear_object (&KEEP_TILE_CHOOSER (object)->list);
  G_OBJECT_CLASS (keep_tile_chooser_parent_class)->dispose (object);
}

static void
keep_tile_chooser_finalize (GObject *object)
{
  KeepTileChooser *self = KEEP_TILE_CHOOSER (object);

  g_clear_object (&self->document);
  g_strfreev (self->sheets);
  g_free (self->block_sheet);
  G_OBJECT_CLASS (keep_tile_chooser_parent_class)->finalize (object);
}

static void
keep_tile_chooser_class_init (KeepTileChooserClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  object_class->set_property = keep_tile_chooser_set_property;
  object_class->dispose = keep_tile_chooser_dispose;
  object_class->finalize = keep_tile_chooser_finalize;
  g_object_class_install_property (
      object_class, PROP_MARKS_SOLID,
      g_param_spec_boolean ("marks-solid", NULL, NULL, FALSE, G_PARAM_WRITABLE));
  /* The owner's widgets, beside the search's button and beside the zoom's. */
  g_object_class_install_property (
      object_class, PROP_TOOLS,
      g_param_spec_object ("tools", NULL, NULL, GTK_TYPE_WIDGET, G_PARAM_WRITABLE));
  g_object_class_install_property (
      object_class, PROP_FOOTER,
      g_param_spec_object ("footer", NULL, NULL, GTK_TYPE_WIDGET, G_PARAM_WRITABLE));
  /* The user is about to choose other tiles. */
  keep_add_signal (KEEP_TYPE_TILE_CHOOSER, "choosing", G_TYPE_NONE);
  /* (gboolean is_final) As a sheet view's "picked". */
  keep_add_signal (KEEP_TYPE_TILE_CHOOSER, "chosen", G_TYPE_BOOLEAN);
  /* It may show another sheet, or other tiles. */
  keep_add_signal (KEEP_TYPE_TILE_CHOOSER, "shown", G_TYPE_NONE);
  /* The game has a new sheet, which has come to the front. */
  keep_add_signal (KEEP_TYPE_TILE_CHOOSER, "sheet-added", G_TYPE_NONE);
  gtk_widget_class_install_action (widget_class, "tiles.zoom", "i", on_zoom);

  g_type_ensure (KEEP_TYPE_SHEET_VIEW);
  g_type_ensure (KEEP_TYPE_TILE_GRID);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               KEEP_RESOURCE ("game/keep-tile-chooser.ui"));
  gtk_widget_class_bind_template_child (widget_class, KeepTileChooser, bar);
  gtk_widget_class_bind_template_child (widget_class, KeepTileChooser, sources);
  gtk_widget_class_bind_template_child (widget_class, KeepTileChooser, search_button);
  gtk_widget_class_bind_template_child (widget_class, KeepTileChooser, search);
  gtk_widget_class_bind_template_child (widget_class, KeepTileChooser, tools);
  gtk_widget_class_bind_template_child (widget_class, KeepTileChooser, views);
  gtk_widget_class_bind_template_child (widget_class, KeepTileChooser, sheet);
  gtk_widget_class_bind_template_child (widget_class, KeepTileChooser, grid);
  gtk_widget_class_bind_template_child (widget_class, KeepTileChooser, footer);
  gtk_widget_class_bind_template_callback (widget_class, show_source);
  gtk_widget_class_bind_template_callback (widget_class, on_sheet_picked);
  gtk_widget_class_bind_template_callback (widget_class, on_swatch_picked);
  gtk_widget_class_bind_template_callback (widget_class, on_search_toggled);
  gtk_widget_class_bind_template_callback (widget_class, on_search_stopped);
  gtk_widget_class_bind_template_callback (widget_class, on_search_activated);
}

static void
keep_tile_chooser_init (KeepTileChooser *self)
{
  self->tile = KEEP_TILE_NONE;
  gtk_widget_init_template (GTK_WIDGET (self));
  keep_shorten_drop_down (self->sources);
  keep_name_drop_down (self->sources, _ ("Tileset"));
}
