/* The "room" actions for getting around a world and taking stock of it. */

#include "config.h"

#include "dialogs/keep-base-dialog.h"
#include "dialogs/keep-file-chooser.h"
#include "dialogs/keep-prompt.h"
#include "dialogs/keep-question.h"
#include "widgets/keep-thumbnail.h"
#include "workspace/keep-workspace-private.h"

#define MOST_EXPORT_SIDE 8192

typedef struct
{
  KeepSnapshot *snapshot;
  KeepView view;
  char *path;
  char *text;
} Errand;

static void
free_errand (gpointer data)
{
  Errand *errand = data;

  keep_snapshot_unref (errand->snapshot);
  g_free (errand->path);
  g_free (errand->text);
  g_free (errand);
}

static void
start_errand (KeepWorkspace *self, const KeepJobClass *job, const char *label, Errand errand)
{
  errand.snapshot = keep_snapshot_ref (keep_document_get_snapshot (self->document));
  keep_document_set_activity (self->document, label,
                              keep_job_start (job, self, g_memdup2 (&errand, sizeof errand)));
}

static gboolean
end_errand (KeepWorkspace *self, const GError *error)
{
  keep_document_set_activity (self->document, NULL, NULL);
  if (error != NULL)
    keep_document_say (self->document, error->message);
  return error == NULL;
}

/* Two whole numbers, with a comma or a space between. */
static gboolean
parse_cell (const char *text, KeepRect *cell)
{
  g_auto (GStrv) words = g_regex_split_simple ("[,;\\s]+", text, 0, 0);

  *cell = (KeepRect){ 0, 0, 1, 1 };
  return g_strv_length (words) == 2 &&
         g_ascii_string_to_signed (words[0], 10, -KEEP_MAX_COORDINATE, KEEP_MAX_COORDINATE,
                                   &cell->x, NULL) &&
         g_ascii_string_to_signed (words[1], 10, -KEEP_MAX_COORDINATE, KEEP_MAX_COORDINATE,
                                   &cell->y, NULL);
}

static gboolean
go_to (gpointer owner, const char *const *texts, gboolean is_on, GError **error)
{
  KeepWorkspace *self = owner;
  KeepCamera camera = *keep_canvas_get_camera (self->canvas);
  g_autoptr (KeepRecord) record = NULL;
  KeepRect cells;

  if (parse_cell (texts[0], &cells))
    keep_document_take_region (self->document,
                               keep_region_new_shape (KEEP_SHAPE_RECTANGLE, cells, NULL));
  else
    {
      record =
          keep_snapshot_find_named (keep_document_get_snapshot (self->document), texts[0], error);
      if (record == NULL)
        return FALSE;
      cells = keep_record_get_bounds (record, keep_document_get_profile (self->document));
      keep_document_select (self->document, keep_record_get_handle (record), "");
    }
  if (!keep_rect_is_empty (cells))
    keep_camera_frame (&camera, cells, MIN (camera.level, KEEP_USUAL_LEVEL));
  keep_canvas_set_camera (self->canvas, &camera);
  return TRUE;
}

static void
on_go_to (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  keep_prompt_show (self,
                    &(KeepPrompt){ _ ("Go To"),
                                   _ ("_Go"),
                                   _ ("A cell such as 120, 45, or the name of a player or an area"),
                                   { _ ("Where") } },
                    go_to);
}

static void
on_heat (GSimpleAction *action, GVariant *state, gpointer self)
{
  keep_canvas_set_shows_heat (KEEP_WORKSPACE (self)->canvas, g_variant_get_boolean (state));
  g_simple_action_set_state (action, state);
}

/* A selection that is out of sight must not be there for Delete to act on. */
static void
on_tree (GSimpleAction *action, GVariant *state, gpointer data)
{
  KeepWorkspace *self = data;

  if (!keep_workspace_finish_input (self))
    return;
  keep_document_select (self->document, 0, NULL);
  gtk_stack_set_visible_child (self->views, g_variant_get_boolean (state) ? GTK_WIDGET (self->tree)
                                                                          : self->world);
  g_simple_action_set_state (action, state);
  gtk_widget_grab_focus (GTK_WIDGET (self));
}

static gboolean
run_statistics (gpointer data, KeepProgress *progress, GError **error)
{
  Errand *errand = data;

  errand->text = keep_snapshot_dup_statistics (errand->snapshot, error);
  return errand->text != NULL && keep_progress_report (progress, 1, error);
}

static void
on_statistics_closed (gpointer self, const char *id)
{
  gtk_widget_grab_focus (self);
}

static void
show_statistics (gpointer self, gpointer data, const GError *error)
{
  if (end_errand (self, error))
    keep_question_add_details (keep_ask (self, _ ("Statistics"), "",
                                         &(KeepAnswer){ "close", _ ("_Close") }, 1,
                                         on_statistics_closed),
                               ((Errand *) data)->text);
}

static void
on_statistics (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  static const KeepJobClass job = { run_statistics, show_statistics, free_errand };

  start_errand (self, &job, _ ("Counting"), (Errand){ 0 });
}

static gboolean
run_export (gpointer data, KeepProgress *progress, GError **error)
{
  const Errand *errand = data;

  return keep_save_picture (keep_render (errand->snapshot, &errand->view, progress, error),
                            errand->path, error);
}

static void
finish_export (gpointer self, gpointer data, const GError *error)
{
  if (end_errand (self, error))
    keep_document_say (KEEP_WORKSPACE (self)->document, _ ("The picture was exported"));
}

static void
export_picture (KeepWorkspace *self, GFile *file, KeepView view)
{
  static const KeepJobClass job = { run_export, finish_export, free_errand };

  view.flags = keep_canvas_get_flags (self->canvas) | keep_get_theme_flags ();
  view.layer = keep_document_get_layer (self->document);
  if (file == NULL || g_file_peek_path (file) == NULL)
    return;
  if (keep_path_names_room (g_file_peek_path (file)))
    keep_document_say (self->document, _ ("That is a name for a room. A picture’s ends in .png"));
  else
    start_errand (self, &job, _ ("Exporting"),
                  (Errand){ .view = view, .path = g_file_get_path (file) });
}

static void
export_view (gpointer self, GFile *file)
{
  export_picture (self, file,
                  keep_camera_get_view (keep_canvas_get_camera (KEEP_WORKSPACE (self)->canvas), 1));
}

static void
export_selection (gpointer self, GFile *file)
{
  KeepDocument *document = KEEP_WORKSPACE (self)->document;
  const KeepRegion *region = keep_document_get_region (document);
  KeepRect cells = region != NULL
                       ? keep_region_get_bounds (region)
                       : keep_selection_get_bounds (keep_document_get_selection (document),
                                                    keep_document_get_snapshot (document));

  if (keep_rect_is_empty (cells))
    {
      keep_document_say (document, _ ("What is selected has no position"));
      return;
    }
  cells = keep_rect_grow (cells, region != NULL ? 0 : 2);
  export_picture (
      self, file,
      keep_view_fit (cells, (int) MIN (32 * MAX (cells.width, cells.height), MOST_EXPORT_SIDE)));
}

static void
on_export (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  keep_choose_file (self,
                    &(KeepFileRequest){ GTK_FILE_CHOOSER_ACTION_SAVE, _ ("Export a Picture"), FALSE,
                                        _ ("Pictures"), (const char *const[]){ "png", NULL },
                                        .name = "world.png" },
                    g_str_equal (g_action_get_name (G_ACTION (action)), "export-view")
                        ? export_view
                        : export_selection);
}

static void
on_change_base (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  KeepWorkspace *self = data;
  KeepView view = keep_camera_get_view (keep_canvas_get_camera (self->canvas), 1);
  const char *pointer = NULL;
  const char *proposal = NULL;

  if (parameter != NULL)
    g_variant_get (parameter, "(&s&s)", &pointer, &proposal);
  keep_base_dialog_show (data, self->document, keep_rect_grow (keep_view_get_cells (&view), 16),
                         pointer, proposal);
}

void
keep_workspace_init_view_actions (KeepWorkspace *self)
{
  static const GActionEntry entries[] = {
    { "go-to", on_go_to },
    { "heat", NULL, NULL, "false", on_heat },
    { "tree", NULL, NULL, "false", on_tree },
    { "statistics", on_statistics },
    { "export-view", on_export },
    { "export-selection", on_export },
    { "change-base", on_change_base },
    { "propose-base", on_change_base, "(ss)" },
  };

  g_action_map_add_action_entries (G_ACTION_MAP (self->actions), entries, G_N_ELEMENTS (entries),
                                   self);
  keep_enable_action (self->actions, "tree",
                      keep_document_has_games_layout (self->document) &&
                          keep_document_has_world (self->document));
  keep_enable_action (self->actions, "change-base",
                      !keep_document_has_games_layout (self->document));
}
