/* Brush, eraser and revert: one stroke, with three things to lay down. */

#include "config.h"

#include "keep-thumbnail.h"
#include "tools/keep-tool-private.h"

static KeepTile
get_ink (KeepToolbox *self)
{
  if (self->tool == &keep_revert_tool)
    return KEEP_TILE_NONE;
  return self->tool == &keep_eraser_tool ? 0 : self->tile;
}

static const char *
get_label (KeepToolbox *self)
{
  if (self->tool == &keep_revert_tool)
    return _ ("Revert");
  return self->tool == &keep_eraser_tool ? _ ("Erase") : _ ("Paint");
}

/* Pointer moves are merged, so each point is joined to the last. */
static gboolean
drag (KeepToolbox *self, const KeepPoint *point, GError **error)
{
  if (point->column == self->last.column && point->row == self->last.row)
    return TRUE;
  return keep_transaction_paint_line (self->transaction, self->last.column, self->last.row,
                                      point->column, point->row, get_ink (self), error);
}

static gboolean
press (KeepToolbox *self, const KeepPoint *point, GError **error)
{
  return keep_toolbox_begin (self, get_label (self)) &&
         keep_transaction_paint (self->transaction, (KeepRect){ point->column, point->row, 1, 1 },
                                 get_ink (self), error);
}

static void
draw (KeepToolbox *self, const KeepOverlay *overlay, const KeepPoint *hover)
{
  KeepBox cell = keep_box_from_rect ((KeepRect){ hover->column, hover->row, 1, 1 });
  graphene_rect_t bounds;

  if (self->tool == &keep_brush_tool && keep_overlay_locate (overlay, cell, &bounds))
    {
      g_autoptr (GdkTexture) texture = keep_surface_to_texture (keep_render_tile (
          keep_document_get_profile (self->document), self->tile, (int) bounds.size.width));

      gtk_snapshot_push_opacity (overlay->snapshot, 0.7);
      gtk_snapshot_append_texture (overlay->snapshot, texture, &bounds);
      gtk_snapshot_pop (overlay->snapshot);
    }
  keep_overlay_outline (overlay, cell, &keep_cursor_color);
}

const KeepTool keep_brush_tool = { "brush", "crosshair", press, drag, draw };
const KeepTool keep_eraser_tool = { "eraser", "crosshair", press, drag, draw };
const KeepTool keep_revert_tool = { "revert", "crosshair", press, drag, draw };
