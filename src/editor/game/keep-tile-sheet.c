/* Makes a sheet view know which tiles its cells are: it names them, dims those that are none, and
 * lets a cell be dragged onto a tile of a game's layout. */

#include "config.h"

#include "game/keep-cell-drag.h"
#include "game/keep-tile-sheet.h"

#define SHEET_KEY "keep-tile-sheet"
/* With more cells in view than this, they are too small for marks. */
#define MOST_MARKED_CELLS 4096

typedef struct
{
  KeepProfile *profile;
  const KeepTileset *tileset; /* may be NULL */
  gboolean marks_solid;
} Sheet;

static void
free_sheet (gpointer data)
{
  g_clear_object (&((Sheet *) data)->profile);
  g_free (data);
}

static KeepTile
get_tile (const Sheet *self, int cell)
{
  return self->tileset != NULL && cell >= 0
             ? keep_profile_get_cell_tile (self->profile, self->tileset, cell)
             : KEEP_TILE_NONE;
}

/* In a game's layout a cell that is no tile waits to be dragged, so it stays as it is. */
static void
on_draw_marks (KeepSheetView *view, GtkSnapshot *snapshot, Sheet *self)
{
  KeepRect seen = keep_sheet_view_get_visible_block (view);

  if (self->tileset == NULL || seen.width * seen.height > MOST_MARKED_CELLS)
    return;
  for (gint64 y = seen.y; y < seen.y + seen.height; y++)
    for (gint64 x = seen.x; x < seen.x + seen.width; x++)
      {
        KeepTile tile = get_tile (self, (int) (y * self->tileset->columns + x));
        graphene_rect_t box = keep_sheet_view_get_bounds (view, (KeepRect){ x, y, 1, 1 });
        float side = MAX (4, (int) box.size.width / 4);

        if (tile == KEEP_TILE_NONE && !keep_profile_has_games_layout (self->profile))
          gtk_snapshot_append_color (snapshot, &(GdkRGBA){ 0.5F, 0.5F, 0.5F, 0.6F }, &box);
        if (tile == KEEP_TILE_NONE || !self->marks_solid ||
            !keep_profile_is_solid (self->profile, tile))
          continue;
        box = GRAPHENE_RECT_INIT (box.origin.x + 1, box.origin.y + 1, side + 1, side + 1);
        gtk_snapshot_append_color (snapshot, &(GdkRGBA){ 1, 1, 1, 1 }, &box);
        box.size = (graphene_size_t){ side, side };
        gtk_snapshot_append_color (snapshot, &(GdkRGBA){ 0.88F, 0.11F, 0.14F, 1 }, &box);
      }
}

static gboolean
on_query_tooltip (
    KeepSheetView *view, int x, int y, gboolean is_by_key, GtkTooltip *tooltip, Sheet *self)
{
  KeepTile tile = get_tile (self, is_by_key ? keep_sheet_view_get_cell (view)
                                            : keep_sheet_view_find_cell (view, x, y));
  g_autofree char *label =
      tile != KEEP_TILE_NONE ? keep_profile_dup_tile_label (self->profile, tile) : NULL;

  gtk_tooltip_set_text (tooltip, label);
  return label != NULL;
}

static void
describe_selection (KeepSheetView *view, gboolean is_final, Sheet *self)
{
  KeepTile tile = get_tile (self, keep_sheet_view_get_cell (view));
  g_autofree char *label =
      tile != KEEP_TILE_NONE ? keep_profile_dup_tile_label (self->profile, tile) : NULL;

  gtk_accessible_update_property (GTK_ACCESSIBLE (view), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                  label != NULL ? label : "", -1);
}

/* A drag over cells that are tiles picks a block, until it leaves the sheet. */
static GdkContentProvider *
on_prepare_drag (KeepSheetView *view, int cell, gboolean has_left, Sheet *self)
{
  if (self->tileset == NULL || !keep_profile_has_games_layout (self->profile) ||
      (!has_left && get_tile (self, cell) != KEEP_TILE_NONE))
    return NULL;
  return keep_offer_sheet_cell (self->tileset, cell);
}

void
keep_tile_sheet_set_up (KeepSheetView *view, gboolean marks_solid)
{
  Sheet *self = g_memdup2 (&(Sheet){ .marks_solid = marks_solid }, sizeof *self);

  g_object_set_data_full (G_OBJECT (view), SHEET_KEY, self, free_sheet);
  gtk_widget_set_has_tooltip (GTK_WIDGET (view), TRUE);
  g_signal_connect (view, "draw-marks", G_CALLBACK (on_draw_marks), self);
  g_signal_connect (view, "query-tooltip", G_CALLBACK (on_query_tooltip), self);
  g_signal_connect (view, "picked", G_CALLBACK (describe_selection), self);
  g_signal_connect (view, "prepare-drag", G_CALLBACK (on_prepare_drag), self);
}

/* @tileset is one of @profile's, or NULL. */
void
keep_tile_sheet_show (KeepSheetView *view, KeepProfile *profile, const KeepTileset *tileset)
{
  Sheet *self = g_object_get_data (G_OBJECT (view), SHEET_KEY);

  g_set_object (&self->profile, profile);
  self->tileset = tileset;
  keep_sheet_view_set_tileset (view, tileset);
}
