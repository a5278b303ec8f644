/* The "room" actions that use the journal. The inspector's side also holds the list of the inspect
 * tool and the form of a rollback, and this turns to whichever is wanted. */

#include "config.h"

#include "timeline/keep-rollback-form.h"
#include "widgets/keep-widgets.h"
#include "workspace/keep-journal-actions.h"
#include "workspace/keep-panel-actions.h"

static KeepRollbackForm *
get_form (GtkStack *pages)
{
  return KEEP_ROLLBACK_FORM (gtk_stack_get_child_by_name (pages, "rollback"));
}

static void
show_tools_page (GtkStack *pages)
{
  keep_turn_to_page (pages,
                     keep_toolbox_is_using (keep_panel_get_toolbox (get_form (pages)), "inspect")
                         ? "touches"
                         : "inspector");
}

/* The form stays while cells are selected for it. */
static void
on_tool_changed (GtkStack *pages)
{
  if (gtk_stack_get_visible_child (pages) != GTK_WIDGET (get_form (pages)) ||
      !keep_toolbox_has_option (keep_panel_get_toolbox (get_form (pages)), KEEP_TOOL_HAS_REGION))
    show_tools_page (pages);
}

static void
on_inspected (GtkStack *pages)
{
  keep_show_page (pages, "touches");
}

static void
on_roll_back (GSimpleAction *action, GVariant *author, gpointer pages)
{
  KeepRollbackForm *form = get_form (pages);

  if (keep_document_get_path (keep_panel_get_document (form)) == NULL)
    {
      keep_document_say (keep_panel_get_document (form),
                         _ ("The journal starts when the room is first saved"));
      return;
    }
  keep_rollback_form_start (form, author != NULL ? g_variant_get_string (author, NULL) : NULL);
  keep_show_page (pages, "rollback");
  gtk_widget_child_focus (GTK_WIDGET (form), GTK_DIR_TAB_FORWARD);
}

static void
on_close_rollback (GSimpleAction *action, GVariant *parameter, gpointer pages)
{
  gtk_widget_activate_action (pages, "room.focus-canvas", NULL);
  show_tools_page (pages);
}

static void
on_color_by (GSimpleAction *action, GVariant *state, gpointer canvas)
{
  static const char *const names[] = {
    [KEEP_COLOR_BY_NOTHING] = "nothing",
    [KEEP_COLOR_BY_AUTHOR] = "author",
    [KEEP_COLOR_BY_AGE] = "age",
  };

  for (KeepColorBy by = 0; by < G_N_ELEMENTS (names); by++)
    if (g_str_equal (names[by], g_variant_get_string (state, NULL)))
      keep_canvas_set_color_by (canvas, by);
  g_simple_action_set_state (action, state);
}

void
keep_add_journal_actions (GActionMap *map, KeepCanvas *canvas, GtkStack *pages)
{
  static const GActionEntry entries[] = {
    { "roll-back", on_roll_back },
    { "roll-back-author", on_roll_back, "s" },
    { "close-rollback", on_close_rollback },
  };
  static const GActionEntry color_by = { "color-by", NULL, "s", "'nothing'", on_color_by };
  KeepToolbox *toolbox = keep_canvas_get_toolbox (canvas);

  g_action_map_add_action_entries (map, entries, G_N_ELEMENTS (entries), pages);
  g_action_map_add_action_entries (map, &color_by, 1, canvas);
  keep_enable_action (map, "color-by",
                      keep_document_get_session (keep_canvas_get_document (canvas)) != NULL);
  g_signal_connect_object (toolbox, "notify::tool", G_CALLBACK (on_tool_changed), pages,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (keep_toolbox_find_tool (toolbox, "inspect"), "inspected",
                           G_CALLBACK (on_inspected), pages, G_CONNECT_SWAPPED);
}
