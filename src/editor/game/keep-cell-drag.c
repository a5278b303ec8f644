/* A sheet's cell that is dragged onto a tile without a look, and becomes its look. */

#include "config.h"

#include <math.h>

#include "document/keep-probe.h"
#include "document/keep-profile-edits.h"
#include "game/keep-cell-drag.h"
#include "widgets/keep-thumbnail.h"

#define ICON_SIZE 32
/* On the canvas's drop target: the cell that waits for the tile under it to be read. */
#define DROPPED_KEY "keep-dropped-cell"

struct _KeepSheetCell
{
  char *tileset;
  int cell;
};

static KeepSheetCell *
copy_cell (const KeepSheetCell *self)
{
  return g_memdup2 (&(KeepSheetCell){ g_strdup (self->tileset), self->cell }, sizeof *self);
}

static void
free_cell (KeepSheetCell *self)
{
  g_free (self->tileset);
  g_free (self);
}

G_DEFINE_BOXED_TYPE (KeepSheetCell, keep_sheet_cell, copy_cell, free_cell)

/* For a sheet view's "prepare-drag". */
GdkContentProvider *
keep_offer_sheet_cell (const KeepTileset *tileset, int cell)
{
  GdkContentProvider *content = gdk_content_provider_new_typed (
      KEEP_TYPE_SHEET_CELL, &(KeepSheetCell){ tileset->name, cell });

  g_object_set_data_full (
      G_OBJECT (content), "icon",
      keep_surface_to_texture (keep_render_sheet_cell (tileset, cell, ICON_SIZE)), g_object_unref);
  return content;
}

/* A look that the game has given is left alone, so that a slip of the hand changes nothing. */
void
keep_give_tile_look (KeepDocument *document, KeepTile tile, const KeepSheetCell *cell)
{
  KeepProfile *profile = keep_document_get_profile (document);
  g_autoptr (KeepProfileEdit) edit = NULL;
  g_autoptr (GError) error = NULL;
  g_autofree char *name = NULL;
  g_autofree char *message = NULL;

  if (tile == KEEP_TILE_NONE)
    {
      keep_document_say (document, _ ("This layer has no tile there"));
      return;
    }
  name = keep_profile_dup_tile_label (profile, tile);
  if (keep_profile_draws_tile (profile, tile))
    {
      message = g_strdup_printf (_ ("%s has a look already. Game Settings can change it"), name);
      keep_document_say (document, message);
      return;
    }
  edit = keep_document_begin_profile_edit (document, _ ("Choose a Picture"));
  keep_profile_edit_set_tile_cell (edit, profile, tile, cell->tileset, cell->cell);
  message = g_strdup_printf (_ ("%s now has this look in every room"), name);
  if (keep_document_commit_profile_edit (document, edit, &error))
    g_signal_emit_by_name (document, "profile-step-message", message);
  else
    keep_document_say (document, error->message);
}

static void
on_probed (gpointer target, const KeepCell *found)
{
  GtkWidget *canvas = gtk_event_controller_get_widget (target);

  if (canvas != NULL)
    keep_give_tile_look (keep_canvas_get_document (KEEP_CANVAS (canvas)),
                         keep_cell_get_tile (found), g_object_get_data (target, DROPPED_KEY));
}

static gboolean
on_dropped (GtkDropTarget *target, const GValue *value, double x, double y, KeepCanvas *canvas)
{
  KeepPoint point =
      keep_viewport_locate (keep_canvas_get_viewport (canvas),
                            keep_document_get_layer_info (keep_canvas_get_document (canvas)), x, y);

  g_object_set_data_full (G_OBJECT (target), DROPPED_KEY, g_value_dup_boxed (value),
                          (GDestroyNotify) free_cell);
  keep_probe (keep_canvas_get_document (canvas), point.column, point.row, on_probed, target);
  return TRUE;
}

/* The tile is that of the current layer. */
void
keep_canvas_accept_sheet_cells (KeepCanvas *canvas)
{
  GtkDropTarget *target = gtk_drop_target_new (KEEP_TYPE_SHEET_CELL, GDK_ACTION_COPY);

  g_signal_connect (target, "drop", G_CALLBACK (on_dropped), canvas);
  gtk_widget_add_controller (GTK_WIDGET (canvas), GTK_EVENT_CONTROLLER (target));
}
