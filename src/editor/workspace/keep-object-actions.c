/* The "room" actions that place objects, pick for their fields, arrange them, and make blueprints.
 */

#include "config.h"

#include "dialogs/keep-prompt.h"
#include "document/keep-field-edits.h"
#include "document/keep-object-edits.h"
#include "document/keep-profile-edits.h"
#include "tools/keep-field-tool.h"
#include "tools/keep-object-tool.h"
#include "widgets/keep-widgets.h"
#include "workspace/keep-object-actions.h"

/* In the order of KeepArrangeAction. */
static const char *const arrangements[] = { "to-front",     "to-back",        "forward",
                                            "backward",     "hide-records",   "show-records",
                                            "lock-records", "unlock-records", "show-hidden" };

static void
on_place (GSimpleAction *action, GVariant *object, gpointer canvas)
{
  KeepToolbox *toolbox = keep_canvas_get_toolbox (canvas);

  keep_toolbox_set_tool (toolbox, "object");
  keep_object_tool_load (KEEP_OBJECT_TOOL (keep_toolbox_get_tool (toolbox)), object);
  g_object_notify (G_OBJECT (toolbox), "tool");
  gtk_widget_grab_focus (canvas);
}

static void
on_pick (GSimpleAction *action, GVariant *parameter, gpointer canvas)
{
  KeepToolbox *toolbox = keep_canvas_get_toolbox (canvas);
  const char *field;
  int index;

  g_variant_get (parameter, "(&si)", &field, &index);
  gtk_widget_grab_focus (canvas);
  keep_toolbox_set_tool (toolbox, "field");
  keep_field_tool_aim (KEEP_FIELD_TOOL (keep_toolbox_get_tool (toolbox)), field, index);
}

static void
on_arrange (GSimpleAction *action, GVariant *parameter, gpointer canvas)
{
  /* The menu's item may be disabled by this, and would then swallow every key. */
  gtk_widget_grab_focus (canvas);
  for (KeepArrangeAction i = 0; i < G_N_ELEMENTS (arrangements); i++)
    if (g_str_equal (arrangements[i], g_action_get_name (G_ACTION (action))))
      keep_edit_arrange (keep_canvas_get_document (canvas), i);
}

static KeepRecord *
find_only_selected (KeepDocument *document, KeepPart *part)
{
  const KeepSelection *selection = keep_document_get_selection (document);

  return keep_selection_count (selection) == 1
             ? keep_part_ref_resolve (keep_selection_get (selection, 0),
                                      keep_document_get_snapshot (document), part)
             : NULL;
}

static void
on_joined (gpointer canvas, const char *pointer, const GError *error)
{
  if (error != NULL)
    keep_document_say (keep_canvas_get_document (canvas), error->message);
}

/* A record that has neither a `blueprint` nor fields joins its own, to get those that follow. */
static void
join_blueprint (KeepCanvas *canvas,
                const KeepRecord *record,
                const KeepPart *part,
                const char *name)
{
  KeepDocument *document = keep_canvas_get_document (canvas);
  g_autofree char *pointer = g_strconcat (part->pointer, "/blueprint", NULL);
  g_autofree char *json = keep_json_quote (name);
  const KeepBlueprint *old = keep_profile_find_blueprint (part->profile, part->kind, part->json);

  if (!keep_document_is_read_only (document) && !keep_document_has_games_layout (document) &&
      keep_json_member (part->json, "blueprint").text == NULL &&
      (old == NULL || old->fields->len == 0))
    keep_edit_set_field (document, keep_record_get_handle (record), pointer, json, on_joined,
                         canvas);
}

static gboolean
on_blueprint_named (gpointer canvas, const char *const *texts, gboolean is_on, GError **error)
{
  KeepDocument *document = keep_canvas_get_document (canvas);
  g_autofree char *name = g_strstrip (g_strdup (texts[0]));
  g_autofree char *pointer = keep_json_pointer_append ("/blueprints", name);
  KeepPart part;
  g_autoptr (KeepRecord) record = find_only_selected (document, &part);
  g_autoptr (KeepProfileEdit) edit = NULL;
  g_autofree char *json = NULL;

  if (record == NULL)
    return keep_prompt_refuse (error, _ ("The room has no such record"));
  if (*name == '\0')
    return keep_prompt_refuse (error, _ ("The blueprint needs a name"));
  if (keep_profile_get_blueprint (part.profile, name) != NULL)
    return keep_prompt_refuse (error, _ ("There is a blueprint of that name already"));
  json = keep_part_dup_blueprint (&part, name, is_on, error);
  if (json == NULL)
    return FALSE;
  edit = keep_document_begin_profile_edit (document, _ ("Add a Blueprint"));
  keep_profile_edit_set (edit, pointer, json);
  if (!keep_document_commit_profile_edit (document, edit, error))
    return FALSE;
  join_blueprint (canvas, record, &part, name);
  gtk_widget_activate_action (canvas, "room.list", "s", "objects");
  return TRUE;
}

static void
on_save_blueprint (GSimpleAction *action, GVariant *parameter, gpointer canvas)
{
  KeepPart part;
  g_autoptr (KeepRecord) record = find_only_selected (keep_canvas_get_document (canvas), &part);
  g_autofree char *title = record != NULL ? keep_part_dup_title (&part) : NULL;
  g_autofree char *name = g_strdup (title);

  if (record == NULL)
    return;
  for (int number = 2; keep_profile_get_blueprint (part.profile, name) != NULL; number++)
    {
      g_free (name);
      name = g_strdup_printf ("%s %d", title, number);
    }
  keep_prompt_show (
      canvas,
      &(KeepPrompt){ _ ("New Blueprint"),
                     _ ("_Save"),
                     _ ("It will be among the objects in every room of this game"),
                     { _ ("Name") },
                     { name },
                     keep_part_holds_goods (&part) ? _ ("Each New One Gets Its Goods") : NULL },
      on_blueprint_named);
}

static gboolean
note_offers (const KeepRecord *record, const KeepPart *part, gpointer user_data, GError **error)
{
  gboolean *is_offered = user_data;

  is_offered[keep_part_is_hidden (part) ? KEEP_ARRANGE_SHOW : KEEP_ARRANGE_HIDE] = TRUE;
  is_offered[keep_part_is_locked (part) ? KEEP_ARRANGE_UNLOCK : KEEP_ARRANGE_LOCK] = TRUE;
  return TRUE;
}

/* Many records are not read for this, so for them all is offered. */
void
keep_update_object_actions (GActionMap *map, KeepDocument *document)
{
  const KeepSelection *selection = keep_document_get_selection (document);
  KeepSnapshot *snapshot = keep_document_get_snapshot (document);
  guint count = keep_selection_count (selection);
  gboolean is_small = keep_selection_is_small (selection, snapshot);
  gboolean is_editable = !keep_document_is_read_only (document);
  gboolean is_offered[G_N_ELEMENTS (arrangements)] = { [KEEP_ARRANGE_SHOW_ALL] = TRUE };

  for (KeepArrangeAction i = 0; i <= KEEP_ARRANGE_BACKWARD; i++)
    is_offered[i] = count > 0;
  if (is_small)
    keep_selection_foreach_part (selection, snapshot, note_offers, is_offered, NULL, NULL);
  for (gsize i = 0; i < G_N_ELEMENTS (arrangements); i++)
    keep_enable_action (map, arrangements[i], is_editable && (is_offered[i] || !is_small));
  keep_enable_action (map, "place", is_editable);
  keep_enable_action (map, "pick", is_editable);
  keep_enable_action (map, "save-blueprint", count == 1);
}

void
keep_add_object_actions (GActionMap *map, KeepCanvas *canvas)
{
  static const GActionEntry entries[] = {
    { "place", on_place, "(ums)" },
    { "pick", on_pick, "(si)" },
    { "save-blueprint", on_save_blueprint },
  };

  g_action_map_add_action_entries (map, entries, G_N_ELEMENTS (entries), canvas);
  for (gsize i = 0; i < G_N_ELEMENTS (arrangements); i++)
    g_action_map_add_action_entries (map, &(GActionEntry){ arrangements[i], on_arrange }, 1,
                                     canvas);
}
