/* The "room" actions that export a picture of a room. */

#include "config.h"

#include "dialogs/keep-file-chooser.h"
#include "widgets/keep-thumbnail.h"
#include "workspace/keep-report-actions.h"

#define MOST_EXPORT_SIDE 8192

typedef struct
{
  KeepSnapshot *snapshot;
  KeepView view;
  KeepSelection *records; /* unless NULL, the view is to be fitted to these */
  char *path;
} Task;

static void
free_task (gpointer data)
{
  Task *task = data;

  keep_snapshot_unref (task->snapshot);
  g_clear_pointer (&task->records, keep_selection_free);
  g_free (task->path);
  g_free (task);
}

static void
start_task (KeepCanvas *canvas, const KeepJobClass *job, const char *label, Task task)
{
  task.snapshot =
      keep_snapshot_ref (keep_document_get_snapshot (keep_canvas_get_document (canvas)));
  keep_document_set_activity (keep_canvas_get_document (canvas), label,
                              keep_job_start (job, canvas, g_memdup2 (&task, sizeof task)));
}

/* Returns whether the task succeeded. If not, the user is told why. */
static gboolean
end_task (KeepCanvas *canvas, const GError *error)
{
  keep_document_set_activity (keep_canvas_get_document (canvas), NULL, NULL);
  if (error != NULL)
    keep_document_say (keep_canvas_get_document (canvas), error->message);
  return error == NULL;
}

static KeepView
fit_view (KeepSnapshot *snapshot, KeepRect cells)
{
  return keep_view_fit_for_profile (
      keep_snapshot_get_profile (snapshot), cells,
      (int) MIN (32 * MAX (cells.width, cells.height), MOST_EXPORT_SIDE));
}

static gboolean
fit_view_to_records (Task *task, GError **error)
{
  KeepRect cells = keep_selection_get_bounds (task->records, task->snapshot);
  KeepView wanted = task->view;

  if (keep_rect_is_empty (cells))
    {
      g_set_error_literal (error, KEEP_ERROR, KEEP_ERROR_INVALID,
                           _ ("What is selected has no position"));
      return FALSE;
    }
  task->view = fit_view (task->snapshot, keep_rect_grow (cells, 2));
  task->view.flags = wanted.flags;
  task->view.layer = wanted.layer;
  return TRUE;
}

static gboolean
render_to_file (gpointer data, KeepProgress *progress, GError **error)
{
  Task *task = data;

  if (task->records != NULL && !fit_view_to_records (task, error))
    return FALSE;
  return keep_save_picture (keep_render (task->snapshot, &task->view, progress, error), task->path,
                            error);
}

static void
on_picture_exported (gpointer canvas, gpointer data, const GError *error)
{
  if (end_task (canvas, error))
    keep_document_say (keep_canvas_get_document (canvas), _ ("The picture was exported"));
}

static void
export_picture (KeepCanvas *canvas, GFile *file, KeepView view, const KeepSelection *records)
{
  static const KeepJobClass job = { render_to_file, on_picture_exported, free_task };

  view.flags |= (keep_canvas_get_flags (canvas) & ~KEEP_SHOW_PARALLAX) | keep_get_theme_flags ();
  view.layer = keep_document_get_layer (keep_canvas_get_document (canvas));
  if (file == NULL || g_file_peek_path (file) == NULL)
    return;
  if (keep_path_names_room (g_file_peek_path (file)))
    keep_document_say (keep_canvas_get_document (canvas),
                       _ ("That is a name for a room. A picture’s ends in .png"));
  else
    start_task (canvas, &job, _ ("Exporting"),
                (Task){ .view = view,
                        .records = records != NULL ? keep_selection_copy (records) : NULL,
                        .path = g_file_get_path (file) });
}

static void
export_view (gpointer canvas, GFile *file)
{
  export_picture (canvas, file, keep_camera_get_view (keep_canvas_get_camera (canvas), 1), NULL);
}

static void
export_selection (gpointer canvas, GFile *file)
{
  KeepDocument *document = keep_canvas_get_document (canvas);
  const KeepRegion *region = keep_document_get_region (document);

  if (region != NULL)
    export_picture (
        canvas, file,
        fit_view (keep_document_get_snapshot (document), keep_region_get_bounds (region)), NULL);
  else
    export_picture (canvas, file, (KeepView){ 0 }, keep_document_get_selection (document));
}

static void
on_export (GSimpleAction *action, GVariant *parameter, gpointer canvas)
{
  keep_choose_file (canvas,
                    &(KeepFileRequest){ GTK_FILE_CHOOSER_ACTION_SAVE, _ ("Export a Picture"), FALSE,
                                        _ ("Pictures"), (const char *const[]){ "png", NULL },
                                        .name = "room.png" },
                    g_str_equal (g_action_get_name (G_ACTION (action)), "export-view")
                        ? export_view
                        : export_selection);
}

void
keep_add_report_actions (GActionMap *map, KeepCanvas *canvas)
{
  static const GActionEntry entries[] = {
    { "export-view", on_export },
    { "export-selection", on_export },
  };

  g_action_map_add_action_entries (map, entries, G_N_ELEMENTS (entries), canvas);
}
