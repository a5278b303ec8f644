/* Runs the real editor, and takes the steps that actions.py sends, a line each with tabs between
 * the words. When all that a step has started is over, it answers with a line: whether the step
 * could be taken, the longest turn of the main loop, and what the window offers now. */

#include "config.h"

#include <math.h>
#include <stdio.h>
#include <time.h>

#include "app/keep-action-index.h"
#include "app/keep-application.h"
#include "app/keep-window.h"
#include "holds.h"
#include "inspector-steps.h"
#include "panels/keep-cell-entry.h"
#include "panels/keep-record-view.h"
#include "widget-steps.h"

/* The editor is at rest once it has used less than IDLE_SECONDS in so many milliseconds. */
#define REST 200
#define IDLE_SECONDS 0.02

static KeepWindow *window;
static GPtrArray *offered; /* KeepActionItems */

static KeepWorkspace *
get_workspace (void)
{
  KeepPage *page = keep_window_get_page (window);

  return page != NULL ? keep_page_get_workspace (page) : NULL;
}

static KeepCanvas *
get_canvas (void)
{
  return keep_workspace_get_canvas (get_workspace ());
}

static KeepDocument *
get_document (void)
{
  return keep_canvas_get_document (get_canvas ());
}

static void
set_flag (gpointer flag)
{
  *(gboolean *) flag = TRUE;
}

static void
run_loop (guint milliseconds)
{
  gboolean is_over = FALSE;

  g_timeout_add_once (milliseconds, set_flag, &is_over);
  while (!is_over)
    g_main_context_iteration (NULL, TRUE);
}

static void
settle (void)
{
  clock_t before;

  do
    {
      before = clock ();
      run_loop (REST);
    }
  while ((double) (clock () - before) > IDLE_SECONDS * CLOCKS_PER_SEC || are_workers_busy ());
}

static int
to_number (const char *word)
{
  return (int) g_ascii_strtoll (word, NULL, 10);
}

static gboolean
activate (const char *action)
{
  KeepActionInfo info = { .action = action,
                          .is_enabled = TRUE,
                          .source = get_workspace () != NULL ? GTK_WIDGET (get_workspace ())
                                                             : GTK_WIDGET (window) };
  g_autoptr (KeepActionItem) item = NULL;

  /* Some actions exist only within a panel. */
  for (guint i = 0; i < offered->len; i++)
    {
      const KeepActionInfo *other = keep_action_item_get_info (offered->pdata[i]);

      if (g_str_equal (other->action, action))
        info = *other;
    }
  item = keep_action_item_new (&info);
  keep_action_item_activate (item);
  return info.is_enabled;
}

/* Finding the records is the benchmark's own work, so the timing begins anew after it. */
static gboolean
select_records (const char *which)
{
  g_autoptr (GPtrArray) all = keep_snapshot_query (
      keep_document_get_snapshot (get_document ()),
      &(KeepQuery){ .kinds = g_str_equal (which, "nothing") ? KEEP_KIND_BIT (KEEP_KIND_AREAS)
                                                            : KEEP_ALL_KINDS },
      NULL, NULL);
  KeepSelection *selection;

  if (g_str_equal (which, "the last"))
    g_ptr_array_remove_range (all, 0, all->len - 1);
  else if (!g_str_equal (which, "all"))
    g_ptr_array_set_size (all, g_str_equal (which, "one"));
  selection = keep_selection_new_from_records (all);
  g_clear_pointer (&all, g_ptr_array_unref);
  holds_begin ();
  keep_document_take_selection (get_document (), selection);
  return TRUE;
}

static gboolean
visit_selected (void)
{
  KeepPart part;
  g_autoptr (KeepRecord) record =
      keep_part_ref_resolve (keep_selection_get (keep_document_get_selection (get_document ()), 0),
                             keep_document_get_snapshot (get_document ()), &part);
  KeepBox box = keep_record_get_drawn_box (record, keep_document_get_profile (get_document ()));
  KeepCamera camera = *keep_canvas_get_camera (get_canvas ());

  camera.level = KEEP_USUAL_LEVEL;
  camera.x = box.x + box.width / 2;
  camera.y = box.y + box.height / 2;
  keep_canvas_set_camera (get_canvas (), &camera);
  return TRUE;
}

/* The point that lies @share of the way from the canvas's middle to its lower right corner. */
static KeepPoint
locate (const char *share)
{
  const KeepCamera *camera = keep_canvas_get_camera (get_canvas ());
  KeepPoint point = { .view = keep_camera_get_view (camera, 1) };
  double factor = (1 + g_ascii_strtod (share, NULL)) / 2;

  keep_camera_locate (camera, factor * camera->width, factor * camera->height, &point.x, &point.y);
  point.room_view = point.view;
  point.column = (gint64) floor (point.x);
  point.row = (gint64) floor (point.y);
  return point;
}

static gboolean
use_canvas (const char *verb, const char *share)
{
  KeepToolbox *toolbox = keep_canvas_get_toolbox (get_canvas ());
  KeepPoint point = locate (share);

  if (g_str_equal (verb, "press") || g_str_equal (verb, "right-click"))
    keep_toolbox_press (toolbox, &point, g_str_equal (verb, "right-click"));
  else if (g_str_equal (verb, "drag"))
    keep_toolbox_drag (toolbox, &point);
  else if (g_str_equal (verb, "nudge"))
    return keep_toolbox_nudge (toolbox, 1, 0);
  if (g_str_equal (verb, "lift") || g_str_equal (verb, "right-click"))
    keep_toolbox_lift (toolbox);
  return TRUE;
}

static gboolean
edit_cell (const char *text)
{
  KeepRecordView *view = find_in_sight ("KeepRecordTable", KEEP_TYPE_RECORD_VIEW);
  KeepCellEntry *entry;

  keep_record_view_focus_row (view, 0);
  settle ();
  keep_record_view_edit (view);
  entry = find_in_sight ("KeepRecordTable", KEEP_TYPE_CELL_ENTRY);
  if (entry == NULL)
    return FALSE;
  gtk_editable_set_text (GTK_EDITABLE (entry), text);
  keep_cell_entry_apply (entry);
  return TRUE;
}

static gboolean
inspect (const char *what)
{
  for (const InspectorStep *step = inspector_steps; step->what != NULL; step++)
    if (g_str_equal (step->what, what))
      return take_inspector_step (step, GTK_WIDGET (get_workspace ()));
  g_error ("The inspector has no step \"%s\"", what);
}

static gboolean
take_step (const char *verb, char **words)
{
  if (g_str_equal (verb, "do"))
    return activate (words[0]) && (words[1] == NULL || take_step (verb, words + 1));
  if (g_str_equal (verb, "select"))
    return select_records (words[0]);
  if (g_str_equal (verb, "visit"))
    return visit_selected ();
  if (g_str_equal (verb, "canvas"))
    return use_canvas (words[0], words[1] != NULL ? words[1] : "0");
  if (g_str_equal (verb, "edit cell"))
    return edit_cell (words[0]);
  if (g_str_equal (verb, "inspector"))
    return inspect (words[0]);
  if (g_str_equal (verb, "click"))
    return click_button (words[0], words[1]);
  if (g_str_equal (verb, "row"))
    return activate_row (words[0], to_number (words[1]));
  if (g_str_equal (verb, "scroll"))
    return scroll_to (words[0], g_ascii_strtod (words[1], NULL));
  if (g_str_equal (verb, "type"))
    return type_text (words[0], to_number (words[1]), words[2]);
  if (g_str_equal (verb, "choose"))
    return choose_file (words[0]);

  if (g_str_equal (verb, "open"))
    {
      g_autoptr (GFile) file = g_file_new_for_path (words[0]);

      g_application_open (g_application_get_default (), &file, 1, "");
    }
  else if (g_str_equal (verb, "close dialogs"))
    close_dialogs (GTK_WINDOW (window));
  else if (g_str_equal (verb, "wait"))
    run_loop (to_number (words[0]));
  else
    g_error ("There is no step \"%s\"", verb);
  return TRUE;
}

/* Each enabled action follows as a word, with + before it if it is switched on, else with -. */
static void
answer (gboolean is_taken, Hold hold)
{
  g_autoptr (GString) line = g_string_new (NULL);

  g_ptr_array_unref (offered);
  offered = keep_list_actions (GTK_WINDOW (window));
  for (guint i = 0; i < offered->len; i++)
    {
      const KeepActionInfo *info = keep_action_item_get_info (offered->pdata[i]);

      if (info->is_enabled)
        g_string_append_printf (line, "\t%c%s", info->is_active ? '+' : '-', info->action);
    }
  g_print ("%d\t%.0f\t%.0f\t%u%s\n", is_taken, 1000 * hold.working, 1000 * hold.in_all,
           get_workspace () != NULL
               ? keep_selection_count (keep_document_get_selection (get_document ()))
               : 0,
           line->str);
}

int
main (void)
{
  g_autoptr (KeepApplication) application = keep_application_new ();
  char line[4096];

  /* As g_application_run() does. */
  g_set_prgname ("tilekeep-editor");
  g_main_context_acquire (NULL);
  g_application_set_flags (G_APPLICATION (application),
                           G_APPLICATION_HANDLES_OPEN | G_APPLICATION_NON_UNIQUE);
  g_application_register (G_APPLICATION (application), NULL, NULL);
  g_application_activate (G_APPLICATION (application));
  window = KEEP_WINDOW (gtk_application_get_windows (GTK_APPLICATION (application))->data);
  offered = g_ptr_array_new ();
  settle ();
  while (fgets (line, sizeof line, stdin) != NULL)
    {
      g_auto (GStrv) words = g_strsplit (g_strdelimit (line, "\n", '\0'), "\t", -1);
      gboolean is_taken;

      holds_begin ();
      is_taken = take_step (words[0], words + 1);
      /* The items would keep a closed tab alive. */
      g_ptr_array_set_size (offered, 0);
      settle ();
      answer (is_taken, holds_end ());
    }
  _exit (0);
}
