/* A build in hand, which each click places; and the right button, which picks a tile or takes a
 * stamp. */

#include "config.h"

#include "document/keep-document-layers.h"
#include "document/keep-edits.h"
#include "document/keep-probe.h"
#include "tools/keep-tool-private.h"
#include "widgets/keep-thumbnail.h"

/* In tiles: a sprite reaches beyond its cell. */
#define PICTURE_MARGIN 3
#define MOST_PICTURE_SIDE 2048

/* It starts from a build, a text or a path, and the worker makes the rest. */
typedef struct
{
  KeepStamp stamp;
  char *path;
  KeepProfile *profile;

} Making;

void
keep_stamp_clear (KeepStamp *self)
{
  g_clear_pointer (&self->build, keep_build_unref);
  g_clear_pointer (&self->text, g_bytes_unref);
  g_clear_object (&self->picture);
}

/* As it would look standing on cell @x, @y. */
void
keep_stamp_draw (const KeepStamp *self, const KeepOverlay *overlay, gint64 x, gint64 y)
{
  KeepRect cells = self->pictured;
  double scale = overlay->view.scale;

  if (self->picture == NULL)
    return;
  gtk_snapshot_push_opacity (overlay->snapshot, 0.75);
  gtk_snapshot_append_texture (
      overlay->snapshot, self->picture,
      &GRAPHENE_RECT_INIT ((float) ((double) (cells.x + x) * scale - (double) overlay->view.x),
                           (float) ((double) (cells.y + y) * scale - (double) overlay->view.y),
                           (float) ((double) cells.width * scale),
                           (float) ((double) cells.height * scale)));
  gtk_snapshot_pop (overlay->snapshot);
}

static gboolean
make (gpointer data, KeepProgress *progress, GError **error)
{
  Making *making = data;
  KeepStamp *stamp = &making->stamp;
  g_autoptr (KeepRoom) room = NULL;
  KeepView view;

  if (stamp->build == NULL)
    stamp->build = stamp->text != NULL ? keep_build_parse (stamp->text, making->profile, error)
                                       : keep_build_load (making->path, making->profile, error);
  if (stamp->build == NULL || (room = keep_build_dup_room (stamp->build, error)) == NULL)
    return FALSE;
  if (stamp->text == NULL)
    stamp->text = keep_build_dup_text (stamp->build, NULL, NULL);
  stamp->pictured = keep_rect_grow (keep_build_get_bounds (stamp->build, 0, 0), PICTURE_MARGIN);
  view = keep_view_fit (
      stamp->pictured,
      (int) MIN (32 * MAX (stamp->pictured.width, stamp->pictured.height), MOST_PICTURE_SIDE));
  view.flags = KEEP_SHOW_NO_GROUND;
  stamp->picture =
      keep_surface_to_texture (keep_render (keep_room_get_snapshot (room), &view, progress, error));
  return stamp->picture != NULL;
}

static void
free_making (gpointer data)
{
  Making *making = data;

  keep_stamp_clear (&making->stamp);
  g_object_unref (making->profile);
  g_free (making->path);
  g_free (making);
}

static void
hand_over (KeepToolbox *self, Making *making, KeepStamp *place)
{
  KeepStamp old = *place;

  *place = making->stamp;
  making->stamp = old;
  keep_toolbox_redraw (self);
}

static void
take_in_hand (gpointer owner, gpointer data, const GError *error)
{
  KeepToolbox *self = owner;
  g_autofree char *message =
      error != NULL ? g_strdup_printf (_ ("There is nothing to place: %s"), error->message) : NULL;

  if (error != NULL)
    {
      keep_document_say (self->document, message);
      return;
    }
  hand_over (self, data, &self->stamp);
  keep_toolbox_set_tool (self, keep_stamp_tool.name);
}

static const KeepJobClass taking = { make, take_in_hand, free_making };

static void
start_making (
    KeepToolbox *self, const KeepJobClass *job, KeepBuild *build, GBytes *text, const char *path)
{
  Making making = { { build != NULL ? keep_build_ref (build) : NULL,
                      text != NULL ? g_bytes_ref (text) : NULL },
                    g_strdup (path),
                    g_object_ref (keep_document_get_profile (self->document)) };

  keep_job_start (job, self, g_memdup2 (&making, sizeof making));
}

/* From @text or, if that is NULL, from a file. */
void
keep_toolbox_load_stamp (KeepToolbox *self, GBytes *text, const char *path)
{
  start_making (self, &taking, NULL, text, path);
}

/* The build turns at once, so that no key is lost while its picture is drawn. */
void
keep_toolbox_turn_stamp (KeepToolbox *self, KeepTurn turn)
{
  g_autoptr (KeepBuild) old = NULL;

  if (self->tool != &keep_stamp_tool || self->stamp.build == NULL)
    return;
  old = self->stamp.build;
  self->stamp.build = keep_build_turn (old, turn);
  start_making (self, &taking, self->stamp.build, NULL, NULL);
}

/* NULL unless one is in hand. */
GBytes *
keep_toolbox_get_stamp_text (KeepToolbox *self)
{
  return self->tool == &keep_stamp_tool ? self->stamp.text : NULL;
}

static void
show_lifted (gpointer owner, gpointer data, const GError *error)
{
  hand_over (owner, data, &KEEP_TOOLBOX (owner)->lifted);
}

void
keep_toolbox_picture_lifted (gpointer self, KeepBuild *build, GBytes *text)
{
  static const KeepJobClass job = { make, show_lifted, free_making };

  start_making (self, &job, build, text, NULL);
}

/* The pointer holds the stamp by the middle of its bottom row. */
static void
place (KeepToolbox *self, GError **error)
{
  if (self->stamp.build != NULL)
    keep_edit_place (self->document, self->stamp.build, self->last.column, self->last.row + 1);
}

static void
draw_stamp (KeepToolbox *self, const KeepOverlay *overlay, const KeepPoint *hover)
{
  if (self->stamp.build == NULL)
    return;
  keep_stamp_draw (&self->stamp, overlay, hover->column, hover->row + 1);
  keep_overlay_outline (
      overlay,
      keep_box_from_rect (keep_build_get_bounds (self->stamp.build, hover->column, hover->row + 1)),
      &keep_cursor_color);
}

const KeepTool keep_stamp_tool = { "stamp",
                                   "crosshair",
                                   keep_tool_await_lift,
                                   keep_tool_await_lift,
                                   draw_stamp,
                                   place,
                                   KEEP_TOOL_HAS_STAMP,
                                   N_ ("Click to place it. Ctrl+1–9 stores it, Esc puts it away") };

static void
on_picked (gpointer owner, const KeepCell *cell)
{
  KeepToolbox *self = owner;

  if (keep_cell_get_tile (cell) != KEEP_TILE_NONE)
    keep_toolbox_choose_tile (self, keep_cell_get_tile (cell));
  else
    keep_document_say (self->document, _ ("This layer has no tile here to pick"));
}

static void
pick (KeepToolbox *self, gint64 x, gint64 y)
{
  if (keep_document_may_read_layer (self->document))
    keep_probe (self->document, x, y, on_picked, self);
}

static void
on_captured (gpointer self, KeepBuild *build, GBytes *text)
{
  start_making (self, &taking, build, text, NULL);
}

static void
capture (KeepToolbox *self, GError **error)
{
  KeepRect dragged = keep_toolbox_get_dragged (self);
  g_autoptr (KeepRegion) region = NULL;

  if (dragged.width == 1 && dragged.height == 1)
    pick (self, dragged.x, dragged.y);
  else if ((region = keep_region_new_shape (KEEP_SHAPE_RECTANGLE, dragged, error)) != NULL)
    keep_capture (self->document, region, on_captured, self);
}

static void
draw_capture (KeepToolbox *self, const KeepOverlay *overlay, const KeepPoint *hover)
{
  keep_overlay_outline (overlay, keep_box_from_rect (keep_toolbox_get_dragged (self)),
                        &keep_cursor_color);
}

const KeepTool keep_capture_tool = {
  "capture", "crosshair", keep_tool_await_lift, keep_tool_await_lift, draw_capture, capture
};
