/* The "room" actions that change the selected cells or records, add a record, or change the base.
 */

#include "config.h"

#include <math.h>

#include "dialogs/keep-base-dialog.h"
#include "dialogs/keep-prompt.h"
#include "dialogs/keep-replace-dialog.h"
#include "document/keep-document-layers.h"
#include "document/keep-edits.h"
#include "panels/keep-object-list.h"
#include "widgets/keep-widgets.h"
#include "workspace/keep-edit-actions.h"

static KeepToolSettings *
get_settings (KeepCanvas *canvas)
{
  return keep_toolbox_get_settings (keep_canvas_get_toolbox (canvas));
}

/* Adds a record at a point of the canvas. It is selected, and ready to be dragged. */
static void
add_record (KeepCanvas *canvas, GVariant *object, double x, double y)
{
  KeepDocument *document = keep_canvas_get_document (canvas);
  KeepPoint point = keep_viewport_locate (keep_canvas_get_viewport (canvas),
                                          keep_document_get_object_layer (document), x, y);
  const char *blueprint;
  guint32 kind;

  g_variant_get (object, "(um&s)", &kind, &blueprint);
  keep_edit_add (document, kind, blueprint, point.column, point.row);
  keep_toolbox_set_tool (keep_canvas_get_toolbox (canvas), "pointer");
}

/* A new room has its ground in the middle of the view, so on a line the cell above it is taken. */
static void
on_add (GSimpleAction *action, GVariant *object, gpointer canvas)
{
  const KeepCamera *camera = keep_canvas_get_camera (canvas);
  KeepView view = keep_camera_get_view (camera, 1);
  KeepVector middle = keep_view_project (&view, floor (camera->x) + 0.5, ceil (camera->y) - 0.5);

  add_record (canvas, object, middle.x, middle.y);
}

static gboolean
on_object_dropped (KeepCanvas *canvas, const GValue *value, double x, double y)
{
  GVariant *object = keep_object_list_read_drop (value, canvas);

  if (object == NULL)
    return FALSE;
  gtk_widget_grab_focus (GTK_WIDGET (canvas));
  add_record (canvas, object, x, y);
  return TRUE;
}

static void
on_delete (GSimpleAction *action, GVariant *parameter, gpointer canvas)
{
  keep_edit_clear (keep_canvas_get_document (canvas));
}

/* A copy of cells would cover whatever lies beside them, so it becomes the stamp. */
static void
on_duplicate (GSimpleAction *action, GVariant *parameter, gpointer canvas)
{
  const KeepRegion *region = keep_document_get_region (keep_canvas_get_document (canvas));

  if (region != NULL)
    keep_stamp_capture (keep_toolbox_get_stamp (keep_canvas_get_toolbox (canvas)), region);
  else
    keep_edit_duplicate (keep_canvas_get_document (canvas));
}

static void
on_paint_selection (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  KeepCanvas *canvas = data;
  KeepDocument *document = keep_canvas_get_document (canvas);
  const KeepRegion *region = keep_document_get_region (document);

  if (g_str_equal (g_action_get_name (G_ACTION (action)), "fill-selection"))
    keep_edit_paint (document, _ ("Fill"), region,
                     keep_tool_settings_get_mix (get_settings (canvas)));
  else
    keep_edit_paint (document, _ ("Revert"), region, KEEP_INK (KEEP_TILE_NONE));
}

static void
on_replace (GSimpleAction *action, GVariant *parameter, gpointer canvas)
{
  keep_replace_dialog_show (canvas, keep_canvas_get_document (canvas),
                            keep_tool_settings_get_tile (get_settings (canvas)));
}

static gboolean
on_change_records_accepted (gpointer owner,
                            const char *const *texts,
                            gboolean removes,
                            GError **error)
{
  g_autofree char *json = NULL;

  if (*texts[0] == '\0')
    return keep_prompt_refuse (error, _ ("The field needs a name"));
  if (!removes)
    {
      json = keep_field_parse_text (KEEP_JSON_NONE, texts[1], error);
      if (json == NULL)
        return FALSE;
    }
  keep_edit_set_in_selection (keep_canvas_get_document (owner), texts[0], json);
  return TRUE;
}

static void
on_change_records (GSimpleAction *action, GVariant *parameter, gpointer canvas)
{
  keep_prompt_show (canvas,
                    &(KeepPrompt){ _ ("Change a Field in Each"),
                                   _ ("C_hange"),
                                   _ ("Name it as in a search: owner, or survival.health"),
                                   { _ ("Field"), _ ("Value") },
                                   { NULL },
                                   _ ("Remove the Field") },
                    on_change_records_accepted);
}

static void
on_change_base (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  KeepCanvas *canvas = data;
  KeepView view = keep_camera_get_view (keep_canvas_get_camera (canvas), 1);
  const char *pointer = NULL;
  const char *proposal = NULL;

  if (parameter != NULL)
    g_variant_get (parameter, "(&s&s)", &pointer, &proposal);
  keep_base_dialog_show (data, keep_canvas_get_document (canvas),
                         keep_rect_grow (keep_view_get_cells (&view), 16), pointer, proposal);
}

void
keep_add_edit_actions (GActionMap *map, KeepCanvas *canvas)
{
  static const GActionEntry entries[] = {
    { "add", on_add, "(ums)" },
    { "delete", on_delete },
    { "duplicate", on_duplicate },
    { "fill-selection", on_paint_selection },
    { "revert-selection", on_paint_selection },
    { "replace", on_replace },
    { "change-records", on_change_records },
    { "change-base", on_change_base },
    { "propose-base", on_change_base, "(ss)" },
  };
  GtkDropTarget *target = gtk_drop_target_new (GTK_TYPE_FLOW_BOX_CHILD, GDK_ACTION_COPY);

  g_signal_connect_swapped (target, "drop", G_CALLBACK (on_object_dropped), canvas);
  gtk_widget_add_controller (GTK_WIDGET (canvas), GTK_EVENT_CONTROLLER (target));
  g_action_map_add_action_entries (map, entries, G_N_ELEMENTS (entries), canvas);
  keep_enable_action (map, "change-base",
                      !keep_document_has_games_layout (keep_canvas_get_document (canvas)));
}
