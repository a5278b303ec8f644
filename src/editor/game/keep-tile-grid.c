/* Tiles as swatches, in a grid or in one row. The list model holds each KeepTile in decimal. For a
 * tile that is a text in the file, that is its interned number, which the user never sees. */

#include "config.h"

#include "game/keep-cell-drag.h"
#include "game/keep-tile-grid.h"
#include "widgets/keep-list-picture.h"
#include "widgets/keep-thumbnail.h"
#include "widgets/keep-widgets.h"

#define SIZE_STEP 16
#define USUAL_SIZE 32
#define MOST_SIZE 96
#define ROW_SIZE 24

struct _KeepTileGrid
{
  AdwBin parent_instance;

  GtkScrolledWindow *scroller;
  GtkGridView *grid;
  GtkSingleSelection *selection;
  GtkStringList *numbers;

  KeepDocument *document;
  GArray *tiles;
  int size;
  gboolean is_syncing;
  guint fit_source;
};

G_DEFINE_FINAL_TYPE (KeepTileGrid, keep_tile_grid, ADW_TYPE_BIN)

enum
{
  PROP_IS_ROW = 1,
};

static KeepTile
get_item_tile (gpointer item)
{
  return item != NULL ? g_ascii_strtoll (gtk_string_object_get_string (item), NULL, 10)
                      : KEEP_TILE_NONE;
}

/* KEEP_TILE_NONE if none is selected. */
KeepTile
keep_tile_grid_get_tile (KeepTileGrid *self)
{
  return get_item_tile (gtk_single_selection_get_selected_item (self->selection));
}

/* Without a signal. A tile that is not listed leaves none selected. */
void
keep_tile_grid_select (KeepTileGrid *self, KeepTile tile)
{
  guint position = 0;

  while (position < self->tiles->len && g_array_index (self->tiles, KeepTile, position) != tile)
    position++;
  self->is_syncing = TRUE;
  gtk_single_selection_set_selected (
      self->selection, position < self->tiles->len ? position : GTK_INVALID_LIST_POSITION);
  self->is_syncing = FALSE;
}

/* The swatches at the start that stay the same keep their widgets. */
void
keep_tile_grid_set_tiles (KeepTileGrid *self, const GArray *tiles)
{
  g_autoptr (GPtrArray) numbers = g_ptr_array_new_null_terminated (1, g_free, TRUE);
  guint n_same = 0;

  while (n_same < MIN (tiles->len, self->tiles->len) &&
         g_array_index (tiles, KeepTile, n_same) == g_array_index (self->tiles, KeepTile, n_same))
    n_same++;
  for (guint i = n_same; i < tiles->len; i++)
    g_ptr_array_add (numbers,
                     g_strdup_printf ("%" G_GINT64_FORMAT, g_array_index (tiles, KeepTile, i)));
  self->is_syncing = TRUE;
  gtk_string_list_splice (self->numbers, n_same, self->tiles->len - n_same,
                          (const char *const *) numbers->pdata);
  self->is_syncing = FALSE;
  g_array_append_vals (g_array_set_size (self->tiles, 0), tiles->data, tiles->len);
}

static void
fit_columns (gpointer data)
{
  KeepTileGrid *self = data;

  self->fit_source = 0;
  gtk_grid_view_set_max_columns (self->grid,
                                 MAX (1, gtk_widget_get_width (GTK_WIDGET (self)) / self->size));
}

/* A grid keeps widgets for 30 rows of the most columns that it may have, so it may have no more
 * than fit. That cannot be set while it is laid out. */
static void
fit_columns_soon (KeepTileGrid *self)
{
  if (self->fit_source == 0 && gtk_widget_get_mapped (GTK_WIDGET (self)) &&
      gtk_orientable_get_orientation (GTK_ORIENTABLE (self->grid)) == GTK_ORIENTATION_VERTICAL)
    self->fit_source = g_timeout_add_once (0, fit_columns, self);
}

void
keep_tile_grid_zoom (KeepTileGrid *self, int steps)
{
  self->size = CLAMP (self->size + steps * SIZE_STEP, SIZE_STEP, MOST_SIZE);
  keep_redraw_list_pictures (GTK_WIDGET (self->grid), self->size);
  fit_columns_soon (self);
}

static void
name_swatch (KeepTileGrid *self, KeepListPicture *swatch)
{
  KeepTile tile = get_item_tile (keep_list_picture_get_item (swatch));
  g_autofree char *label = NULL;

  if (tile == KEEP_TILE_NONE)
    return;
  label = keep_profile_dup_tile_label (keep_document_get_profile (self->document), tile);
  keep_set_accessible_label (swatch, label);
}

static void
on_settled (KeepTileGrid *self, const KeepDirtyRegion *changes)
{
  if (!changes->everything)
    return;
  keep_redraw_list_pictures (GTK_WIDGET (self->grid), self->size);
  /* The cells of a grid that is in no window have no swatches. */
  for (GtkWidget *cell = gtk_widget_get_first_child (GTK_WIDGET (self->grid)); cell != NULL;
       cell = gtk_widget_get_next_sibling (cell))
    if (gtk_widget_get_first_child (cell) != NULL)
      name_swatch (self, KEEP_LIST_PICTURE (gtk_widget_get_first_child (cell)));
}

static void
on_selected (KeepTileGrid *self)
{
  if (!self->is_syncing && keep_tile_grid_get_tile (self) != KEEP_TILE_NONE)
    g_signal_emit_by_name (self, "picked", FALSE);
}

static void
on_activated (KeepTileGrid *self, guint position)
{
  keep_tile_grid_select (self, g_array_index (self->tiles, KeepTile, position));
  g_signal_emit_by_name (self, "picked", TRUE);
}

static KeepTileGrid *
get_item_grid (GtkListItem *item)
{
  return KEEP_TILE_GRID (
      gtk_widget_get_ancestor (gtk_list_item_get_child (item), KEEP_TYPE_TILE_GRID));
}

/* A click on the swatch that is selected already counts too. */
static void
on_clicked (GtkGesture *gesture, int n_presses, double x, double y, GtkListItem *item)
{
  gtk_gesture_set_state (gesture, GTK_EVENT_SEQUENCE_CLAIMED);
  on_activated (get_item_grid (item), gtk_list_item_get_position (item));
}

static gboolean
on_cell_dropped (GtkListItem *item, const GValue *value)
{
  keep_give_tile_look (get_item_grid (item)->document,
                       get_item_tile (gtk_list_item_get_item (item)), g_value_get_boxed (value));
  return TRUE;
}

/* Setting each swatch's tooltip would ask the display where the pointer is, each time. */
static gboolean
on_query_tooltip (
    GtkWidget *image, int x, int y, gboolean is_by_key, GtkTooltip *tooltip, GtkListItem *item)
{
  g_autofree char *label =
      keep_profile_dup_tile_label (keep_document_get_profile (get_item_grid (item)->document),
                                   get_item_tile (gtk_list_item_get_item (item)));

  gtk_tooltip_set_text (tooltip, label);
  return TRUE;
}

static cairo_surface_t *
render_swatch (gpointer owner, gpointer item, int pixels)
{
  return keep_render_tile (keep_document_get_profile (KEEP_TILE_GRID (owner)->document),
                           get_item_tile (item), pixels);
}

static void
on_setup (KeepTileGrid *self, GtkListItem *item)
{
  GtkWidget *image =
      keep_list_picture_new (GTK_ACCESSIBLE_ROLE_IMG, self->size, render_swatch, self);
  GtkGesture *click = gtk_gesture_click_new ();
  GtkDropTarget *target = gtk_drop_target_new (KEEP_TYPE_SHEET_CELL, GDK_ACTION_COPY);

  gtk_widget_set_has_tooltip (image, TRUE);
  g_signal_connect_object (image, "query-tooltip", G_CALLBACK (on_query_tooltip), item, 0);
  g_signal_connect_object (click, "pressed", G_CALLBACK (on_clicked), item, 0);
  g_signal_connect_object (target, "drop", G_CALLBACK (on_cell_dropped), item, G_CONNECT_SWAPPED);
  gtk_widget_add_controller (image, GTK_EVENT_CONTROLLER (click));
  gtk_widget_add_controller (image, GTK_EVENT_CONTROLLER (target));
  gtk_list_item_set_child (item, image);
}

static void
on_bind (KeepTileGrid *self, GtkListItem *item)
{
  KeepListPicture *swatch = KEEP_LIST_PICTURE (gtk_list_item_get_child (item));

  keep_list_picture_set_item (swatch, gtk_list_item_get_item (item));
  name_swatch (self, swatch);
}

/* @label is what a screen reader calls it. */
void
keep_tile_grid_attach (KeepTileGrid *self, KeepDocument *document, const char *label)
{
  self->document = g_object_ref (document);
  g_signal_connect_swapped (document, "settled", G_CALLBACK (on_settled), self);
  keep_set_accessible_label (self->grid, label);
}

static void
keep_tile_grid_set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  KeepTileGrid *self = KEEP_TILE_GRID (object);

  if (!g_value_get_boolean (value))
    return;
  self->size = ROW_SIZE;
  g_object_set (self->grid, "orientation", GTK_ORIENTATION_HORIZONTAL, "max-columns", 1, NULL);
  gtk_scrolled_window_set_policy (self->scroller, GTK_POLICY_EXTERNAL, GTK_POLICY_NEVER);
  gtk_widget_set_size_request (GTK_WIDGET (self), -1, ROW_SIZE + 6);
}

static void
keep_tile_grid_dispose (GObject *object)
{
  KeepTileGrid *self = KEEP_TILE_GRID (object);

  if (self->document != NULL)
    g_signal_handlers_disconnect_by_data (self->document, self);
  self->is_syncing = TRUE;
  g_clear_handle_id (&self->fit_source, g_source_remove);
  G_OBJECT_CLASS (keep_tile_grid_parent_class)->dispose (object);
}

static void
keep_tile_grid_finalize (GObject *object)
{
  g_clear_object (&KEEP_TILE_GRID (object)->document);
  g_array_unref (KEEP_TILE_GRID (object)->tiles);
  G_OBJECT_CLASS (keep_tile_grid_parent_class)->finalize (object);
}

static void
keep_tile_grid_class_init (KeepTileGridClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->set_property = keep_tile_grid_set_property;
  G_OBJECT_CLASS (klass)->dispose = keep_tile_grid_dispose;
  G_OBJECT_CLASS (klass)->finalize = keep_tile_grid_finalize;
  g_object_class_install_property (
      G_OBJECT_CLASS (klass), PROP_IS_ROW,
      g_param_spec_boolean ("is-row", NULL, NULL, FALSE, G_PARAM_WRITABLE));
  /* (gboolean is_final) As a sheet view's. */
  keep_add_signal (KEEP_TYPE_TILE_GRID, "picked", G_TYPE_BOOLEAN);

  gtk_widget_class_set_template_from_resource (widget_class,
                                               KEEP_RESOURCE ("game/keep-tile-grid.ui"));
  gtk_widget_class_bind_template_child (widget_class, KeepTileGrid, scroller);
  gtk_widget_class_bind_template_child (widget_class, KeepTileGrid, grid);
  gtk_widget_class_bind_template_child (widget_class, KeepTileGrid, selection);
  gtk_widget_class_bind_template_child (widget_class, KeepTileGrid, numbers);
  gtk_widget_class_bind_template_callback (widget_class, on_selected);
  gtk_widget_class_bind_template_callback (widget_class, on_activated);
  gtk_widget_class_bind_template_callback (widget_class, on_setup);
  gtk_widget_class_bind_template_callback (widget_class, on_bind);
}

static void
keep_tile_grid_init (KeepTileGrid *self)
{
  self->tiles = g_array_new (FALSE, FALSE, sizeof (KeepTile));
  self->size = USUAL_SIZE;
  gtk_widget_init_template (GTK_WIDGET (self));
  g_signal_connect_object (gtk_scrolled_window_get_hadjustment (self->scroller), "changed",
                           G_CALLBACK (fit_columns_soon), self, G_CONNECT_SWAPPED);
}
