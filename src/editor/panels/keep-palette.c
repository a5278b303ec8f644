/* The tiles to paint with. The list model holds each KeepTile in decimal. For a tile that is a text
 * in the file, that is its interned number, which the user never sees. */

#include "config.h"

#include "panels/keep-palette.h"
#include "widgets/keep-thumbnail.h"
#include "widgets/keep-widgets.h"

#define SWATCH_SIZE 32
/* A game that packs damage into its tiles has thousands of values; the rarest can be picked or
 * typed. */
#define MOST_ROOM_TILES 256

struct _KeepPalette
{
  KeepPanel parent_instance;

  GtkLabel *name;
  GtkEditable *number;
  GtkSingleSelection *selection;
  GtkStringList *tiles;
  GtkWidget *guess_note;

  GArray *used;           /* the tiles that the current layer uses; NULL until they are counted */
  gboolean has_suggested; /* a first tile to paint with, for this layer */
  gboolean is_syncing;
};

G_DEFINE_FINAL_TYPE (KeepPalette, keep_palette, KEEP_TYPE_PANEL)

typedef struct
{
  KeepSnapshot *snapshot;
  KeepLayer layer;
  GArray *used;
  KeepTile chosen; /* the tool's tile when the count began */
} TileCount;

static KeepToolSettings *
get_settings (KeepPalette *self)
{
  return keep_toolbox_get_settings (keep_panel_get_toolbox (self));
}

static KeepTile
get_item_tile (gpointer item)
{
  return g_ascii_strtoll (gtk_string_object_get_string (item), NULL, 10);
}

static void
show_chosen_tile (KeepPalette *self)
{
  KeepTile tile = keep_tool_settings_get_tile (get_settings (self));
  g_autofree char *number = g_strdup_printf ("%" G_GINT64_FORMAT, tile);
  g_autofree char *text = keep_tile_dup_text (tile);
  g_autofree char *name = keep_profile_describe_tile (keep_panel_get_profile (self), tile);
  guint position = 0;

  gtk_label_set_text (self->name, name);
  gtk_editable_set_text (self->number, text);
  gtk_widget_remove_css_class (GTK_WIDGET (self->number), "error");

  while (gtk_string_list_get_string (self->tiles, position) != NULL &&
         !g_str_equal (gtk_string_list_get_string (self->tiles, position), number))
    position++;
  self->is_syncing = TRUE;
  if (gtk_string_list_get_string (self->tiles, position) == NULL)
    gtk_string_list_append (self->tiles, number);
  gtk_single_selection_set_selected (self->selection, position);
  self->is_syncing = FALSE;
}

static void
on_swatch_selected (KeepPalette *self)
{
  gpointer item = gtk_single_selection_get_selected_item (self->selection);

  if (!self->is_syncing && item != NULL)
    keep_toolbox_choose_tile (keep_panel_get_toolbox (self), get_item_tile (item));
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
      gtk_widget_activate_action (GTK_WIDGET (self), "room.focus-canvas", NULL);
      return;
    }
  gtk_widget_add_css_class (GTK_WIDGET (self->number), "error");
  keep_document_say (keep_panel_get_document (self),
                     _ ("A tile is an integer of 32 bits, such as 12 or 0x1f"));
}

/* A click on the swatch that is selected already still takes up the brush. */
static void
on_swatch_clicked (GtkGesture *gesture, int n_presses, double x, double y, GtkListItem *item)
{
  GtkWidget *palette = gtk_widget_get_ancestor (gtk_list_item_get_child (item), KEEP_TYPE_PALETTE);

  keep_toolbox_choose_tile (keep_panel_get_toolbox (palette),
                            get_item_tile (gtk_list_item_get_item (item)));
  gtk_gesture_set_state (gesture, GTK_EVENT_SEQUENCE_CLAIMED);
  gtk_widget_activate_action (palette, "room.focus-canvas", NULL);
}

static void
on_setup (KeepPalette *self, GtkListItem *item)
{
  GtkWidget *image =
      g_object_new (GTK_TYPE_IMAGE, "pixel-size", SWATCH_SIZE, "halign", GTK_ALIGN_CENTER, NULL);
  GtkGesture *click = gtk_gesture_click_new ();

  g_signal_connect_object (click, "pressed", G_CALLBACK (on_swatch_clicked), item, 0);
  gtk_widget_add_controller (image, GTK_EVENT_CONTROLLER (click));
  gtk_list_item_set_child (item, image);
}

static void
on_bind (KeepPalette *self, GtkListItem *item)
{
  GtkWidget *image = gtk_list_item_get_child (item);
  KeepTile tile = get_item_tile (gtk_list_item_get_item (item));
  g_autoptr (GdkTexture) texture = keep_surface_to_texture (keep_render_tile (
      keep_panel_get_profile (self), tile, SWATCH_SIZE * gtk_widget_get_scale_factor (image)));
  g_autofree char *label = keep_profile_dup_tile_label (keep_panel_get_profile (self), tile);

  gtk_image_set_from_paintable (GTK_IMAGE (image), GDK_PAINTABLE (texture));
  gtk_widget_set_tooltip_text (image, label);
  keep_set_accessible_label (image, label);
}

/* The first of @tiles that would show when painted: in our format a solid one, and in a game's
 * layout any but the empty one. */
static KeepTile
suggest_tile (KeepPalette *self, GArray *tiles)
{
  KeepDocument *document = keep_panel_get_document (self);
  KeepTile empty = keep_snapshot_get_empty_tile (keep_panel_get_snapshot (self),
                                                 keep_document_get_layer (document));

  for (guint i = 0; i < tiles->len; i++)
    {
      KeepTile tile = g_array_index (tiles, KeepTile, i);

      if (keep_document_has_games_layout (document)
              ? tile != empty
              : keep_profile_is_solid (keep_panel_get_profile (self), tile))
        return tile;
    }
  return tiles->len > 0 ? g_array_index (tiles, KeepTile, 0) : 1;
}

/* Lists the layer's own tiles, once they are counted, and then the profile's. */
static void
list_tiles (KeepPalette *self, gboolean suggests)
{
  g_autoptr (GArray) tiles = keep_profile_list_tiles (keep_panel_get_profile (self));
  g_autoptr (GHashTable) listed = g_hash_table_new (g_int64_hash, g_int64_equal);
  g_autoptr (GPtrArray) numbers = g_ptr_array_new_null_terminated (1, g_free, TRUE);

  if (self->used != NULL)
    g_array_prepend_vals (tiles, self->used->data, MIN (self->used->len, MOST_ROOM_TILES));
  for (guint i = 0; i < tiles->len; i++)
    if (g_hash_table_add (listed, &g_array_index (tiles, KeepTile, i)))
      g_ptr_array_add (numbers,
                       g_strdup_printf ("%" G_GINT64_FORMAT, g_array_index (tiles, KeepTile, i)));

  self->is_syncing = TRUE;
  gtk_string_list_splice (self->tiles, 0, g_list_model_get_n_items (G_LIST_MODEL (self->tiles)),
                          (const char *const *) numbers->pdata);
  self->is_syncing = FALSE;
  if (suggests)
    keep_tool_settings_set_tile (get_settings (self), suggest_tile (self, tiles));
  show_chosen_tile (self);
}

static gboolean
list_used_tiles (gpointer data, KeepProgress *progress, GError **error)
{
  TileCount *count = data;

  count->used = keep_snapshot_list_used_tiles (count->snapshot, count->layer, error);
  return count->used != NULL;
}

static void
on_used_tiles_listed (gpointer owner, gpointer data, const GError *error)
{
  KeepPalette *self = owner;
  TileCount *count = data;
  gboolean suggests =
      !self->has_suggested && count->chosen == keep_tool_settings_get_tile (get_settings (self));

  g_clear_pointer (&self->used, g_array_unref);
  self->used = g_steal_pointer (&count->used);
  self->has_suggested = TRUE;
  list_tiles (self, suggests);
}

static void
free_tile_count (gpointer data)
{
  TileCount *count = data;

  keep_snapshot_unref (count->snapshot);
  g_clear_pointer (&count->used, g_array_unref);
  g_free (count);
}

/* Counts the tiles that the current layer uses. That is needless for a room in our format whose
 * profile has its own palette. */
static void
count_tiles (KeepPalette *self)
{
  static const KeepJobClass job = { list_used_tiles, on_used_tiles_listed, free_tile_count,
                                    .is_chore = TRUE };
  KeepDocument *document = keep_panel_get_document (self);
  TileCount count = { keep_panel_get_snapshot (self), keep_document_get_layer (document),
                      .chosen = keep_tool_settings_get_tile (get_settings (self)) };

  if (keep_document_has_games_layout (document) ||
      !keep_profile_has_own_palette (keep_panel_get_profile (self)))
    {
      keep_snapshot_ref (count.snapshot);
      keep_job_start (&job, self, g_memdup2 (&count, sizeof count));
      return;
    }
  keep_job_abandon (self, &job);
  g_clear_pointer (&self->used, g_array_unref);
}

/* In a game's layout, each layer has tiles of its own. */
static void
keep_palette_layer_changed (KeepPanel *panel)
{
  if (keep_document_has_games_layout (keep_panel_get_document (panel)))
    KEEP_PALETTE (panel)->has_suggested = FALSE;
  count_tiles (KEEP_PALETTE (panel));
}

static void
keep_palette_attached (KeepPanel *panel)
{
  KeepPalette *self = KEEP_PALETTE (panel);

  g_signal_connect_object (get_settings (self), "notify::tile", G_CALLBACK (show_chosen_tile), self,
                           G_CONNECT_SWAPPED);
  list_tiles (self, TRUE);
}

static void
keep_palette_refresh (KeepPanel *panel, const KeepDirtyRegion *changes)
{
  KeepPalette *self = KEEP_PALETTE (panel);

  if (!changes->everything)
    return;
  /* The note says that the tiles' names are guesses, which they are not if our own generator made
   * the world. */
  gtk_widget_set_visible (self->guess_note,
                          !keep_profile_has_own_palette (keep_panel_get_profile (self)) &&
                              !keep_snapshot_has_our_base (keep_panel_get_snapshot (self)));
  count_tiles (self);
  list_tiles (self, FALSE);
}

static void
keep_palette_finalize (GObject *object)
{
  g_clear_pointer (&KEEP_PALETTE (object)->used, g_array_unref);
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
  gtk_widget_class_set_template_from_resource (widget_class,
                                               KEEP_RESOURCE ("panels/keep-palette.ui"));
  gtk_widget_class_bind_template_child (widget_class, KeepPalette, name);
  gtk_widget_class_bind_template_child (widget_class, KeepPalette, number);
  gtk_widget_class_bind_template_child (widget_class, KeepPalette, selection);
  gtk_widget_class_bind_template_child (widget_class, KeepPalette, tiles);
  gtk_widget_class_bind_template_child (widget_class, KeepPalette, guess_note);
  gtk_widget_class_bind_template_callback (widget_class, on_number_typed);
  gtk_widget_class_bind_template_callback (widget_class, on_swatch_selected);
  gtk_widget_class_bind_template_callback (widget_class, on_setup);
  gtk_widget_class_bind_template_callback (widget_class, on_bind);
}

static void
keep_palette_init (KeepPalette *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
