/* The "room" actions that work on the selection, the clipboard and the stamps. */

#include "config.h"

#include "dialogs/keep-prompt.h"
#include "document/keep-edits.h"
#include "workspace/keep-workspace-private.h"

static void
on_copied (gpointer self, KeepBuild *build, GBytes *text)
{
  g_autofree char *copy = g_strndup (g_bytes_get_data (text, NULL), g_bytes_get_size (text));

  gdk_clipboard_set_text (gtk_widget_get_clipboard (self), copy);
}

static void
on_copy (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  KeepWorkspace *self = data;

  keep_capture (self->document, NULL, on_copied, self);
}

/* Nothing goes until it is on the clipboard, and then only if it is still what is selected. */
static void
on_copied_for_cut (gpointer data, KeepBuild *build, GBytes *text)
{
  KeepWorkspace *self = data;

  on_copied (self, build, text);
  if (self->is_cutting)
    keep_edit_cut (self->document);
}

static void
on_cut (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  KeepWorkspace *self = data;

  self->is_cutting = TRUE;
  keep_capture (self->document, NULL, on_copied_for_cut, self);
}

static void
on_clipboard_read (GObject *clipboard, GAsyncResult *result, gpointer data)
{
  g_autoptr (KeepToolbox) toolbox = data;
  g_autofree char *text = gdk_clipboard_read_text_finish (GDK_CLIPBOARD (clipboard), result, NULL);
  g_autoptr (GBytes) bytes = text != NULL ? g_bytes_new (text, strlen (text)) : NULL;

  if (text != NULL && strchr (text, '{') != NULL)
    keep_toolbox_load_stamp (toolbox, bytes, NULL);
  else
    keep_document_say (keep_toolbox_get_document (toolbox),
                       _ ("The clipboard holds no piece of a room"));
}

static void
on_paste (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  gdk_clipboard_read_text_async (gtk_widget_get_clipboard (self), NULL, on_clipboard_read,
                                 g_object_ref (KEEP_WORKSPACE (self)->toolbox));
}

static void
on_delete (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  keep_edit_clear (KEEP_WORKSPACE (self)->document);
}

static void
on_duplicate (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  keep_edit_duplicate (KEEP_WORKSPACE (self)->document);
}

static void
on_paint_selection (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  KeepWorkspace *self = data;
  const KeepRegion *region = keep_document_get_region (self->document);

  if (g_str_equal (g_action_get_name (G_ACTION (action)), "fill-selection"))
    keep_edit_paint (self->document, _ ("Fill"), region, keep_toolbox_get_mix (self->toolbox));
  else
    keep_edit_paint (self->document, _ ("Revert"), region, KEEP_INK (KEEP_TILE_NONE));
}

static gboolean
parse_tile (KeepDocument *document, const char *text, KeepTile *tile)
{
  KeepProfile *profile = keep_document_get_profile (document);
  g_autoptr (GArray) tiles = keep_profile_list_tiles (profile);
  g_autofree char *wanted = g_utf8_casefold (text, -1);

  if (keep_snapshot_parse_tile (keep_document_get_snapshot (document),
                                keep_document_get_layer (document), text, tile, NULL))
    return TRUE;
  for (guint i = 0; i < tiles->len; i++)
    {
      g_autofree char *name =
          keep_profile_describe_tile (profile, g_array_index (tiles, KeepTile, i));
      g_autofree char *folded = g_utf8_casefold (name, -1);

      *tile = g_array_index (tiles, KeepTile, i);
      if (g_str_equal (folded, wanted))
        return TRUE;
    }
  return FALSE;
}

static gboolean
replace (gpointer owner, const char *const *texts, gboolean is_on, GError **error)
{
  KeepDocument *document = KEEP_WORKSPACE (owner)->document;
  KeepTile old_tile;
  KeepTile new_tile;

  if (!parse_tile (document, texts[0], &old_tile) || !parse_tile (document, texts[1], &new_tile))
    return keep_prompt_refuse (error,
                               _ ("Give each tile by its number, or its name in the palette"));
  if (keep_document_get_region (document) != NULL)
    keep_edit_replace (document, keep_document_get_region (document), old_tile,
                       KEEP_INK (new_tile));
  return TRUE;
}

static void
on_replace (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  g_autofree char *chosen =
      keep_tile_dup_text (keep_toolbox_get_tile (KEEP_WORKSPACE (self)->toolbox));

  keep_prompt_show (self,
                    &(KeepPrompt){ _ ("Replace a Tile"),
                                   _ ("_Replace"),
                                   _ ("Within the selection. Give each by name or number"),
                                   { _ ("Replace"), _ ("With") },
                                   { NULL, chosen } },
                    replace);
}

static gboolean
change_records (gpointer owner, const char *const *texts, gboolean removes, GError **error)
{

  g_autofree char *json = NULL;

  if (*texts[0] == '\0')
    return keep_prompt_refuse (error, _ ("The field needs a name"));
  if (!removes && (json = keep_field_parse_text (KEEP_JSON_NONE, texts[1], error)) == NULL)
    return FALSE;
  keep_edit_set_in_selection (KEEP_WORKSPACE (owner)->document, texts[0], json);
  return TRUE;
}

static void
on_change_records (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  keep_prompt_show (self,
                    &(KeepPrompt){ _ ("Change a Field in Each"),
                                   _ ("C_hange"),
                                   _ ("Name it as in a search: owner, or survival.health"),
                                   { _ ("Field"), _ ("Value") },
                                   { NULL },
                                   _ ("Remove the Field") },
                    change_records);
}

static void
on_save_build (GSimpleAction *action, GVariant *player, gpointer self)
{
  if (player != NULL)
    keep_build_list_add_owned (KEEP_WORKSPACE (self)->builds, g_variant_get_string (player, NULL));
  else
    keep_build_list_add_selection (KEEP_WORKSPACE (self)->builds);
}

static void
on_turn (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  static const char *const names[] = { [KEEP_TURN_FLIP_X] = "x",
                                       [KEEP_TURN_FLIP_Y] = "y",
                                       [KEEP_TURN_RIGHT] = "right",
                                       [KEEP_TURN_LEFT] = "left" };

  for (KeepTurn turn = 0; turn < G_N_ELEMENTS (names); turn++)
    if (g_str_equal (names[turn], g_variant_get_string (parameter, NULL)))
      keep_toolbox_turn_stamp (KEEP_WORKSPACE (self)->toolbox, turn);
}

/* The application holds the stored stamps, so that all its rooms share them. */
static void
on_stamp_slot (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  KeepWorkspace *self = data;
  GObject *application = G_OBJECT (g_application_get_default ());
  g_autofree char *key = g_strdup_printf ("keep-stamp-%d", g_variant_get_int32 (parameter));
  gboolean stores = g_str_equal (g_action_get_name (G_ACTION (action)), "store-stamp");
  GBytes *text =
      stores ? keep_toolbox_get_stamp_text (self->toolbox) : g_object_get_data (application, key);

  if (text == NULL)
    keep_document_say (self->document, _ ("Right-drag takes a stamp, and Ctrl+1–9 then stores it"));
  else if (stores)
    {
      g_object_set_data_full (application, key, g_bytes_ref (text), (GDestroyNotify) g_bytes_unref);
      keep_document_say (self->document, _ ("The stamp is stored; its number brings it back"));
    }
  else
    keep_toolbox_load_stamp (self->toolbox, text, NULL);
}

/* A second press gives the other shape. */
static void
on_shape (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  KeepWorkspace *self = data;
  g_autofree char *tool = NULL;

  g_object_get (self->toolbox, "tool", &tool, NULL);
  if (g_str_equal (tool, "shape"))
    g_action_group_activate_action (G_ACTION_GROUP (self->actions), "round", NULL);
  keep_toolbox_set_tool (self->toolbox, "shape");
}

static void
on_resize_brush (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  KeepToolbox *toolbox = KEEP_WORKSPACE (self)->toolbox;
  int size;

  g_object_get (toolbox, "size", &size, NULL);
  size += g_variant_get_int32 (parameter);
  g_object_set (toolbox, "size", CLAMP (size, 1, KEEP_MAX_BRUSH_SIZE), NULL);
}

/* No build can hold a chunk's data, so cutting it would lose it. */
static gboolean
holds_chunk (const KeepSelection *selection)
{
  for (guint i = 0; i < keep_selection_count (selection); i++)
    if (keep_handle_get_kind (keep_selection_get (selection, i)->handle) == KEEP_KIND_CHUNKS)
      return TRUE;
  return FALSE;
}

static void
update_actions (KeepWorkspace *self)
{
  gboolean is_editable = !keep_document_is_read_only (self->document);
  gboolean has_cells = keep_document_get_region (self->document) != NULL;
  gboolean has_records = keep_selection_count (keep_document_get_selection (self->document)) > 0;

  gboolean can_copy =
      has_cells || (has_records && !holds_chunk (keep_document_get_selection (self->document)));

  self->is_cutting = FALSE;
  keep_enable_action (self->actions, "add", is_editable);
  keep_enable_action (self->actions, "paste", is_editable);
  keep_enable_action (self->actions, "copy", can_copy);
  keep_enable_action (self->actions, "save-build", can_copy);
  keep_enable_action (self->actions, "export-selection", has_cells || has_records);
  keep_enable_action (self->actions, "cut", is_editable && can_copy);
  keep_enable_action (self->actions, "delete", is_editable && (has_cells || has_records));
  keep_enable_action (self->actions, "duplicate", is_editable && has_records && can_copy);
  keep_enable_action (self->actions, "change-records", is_editable && has_records);
  keep_enable_action (self->actions, "fill-selection", is_editable && has_cells);
  keep_enable_action (self->actions, "revert-selection", is_editable && has_cells);
  keep_enable_action (self->actions, "replace", is_editable && has_cells);
}

void
keep_workspace_init_edit_actions (KeepWorkspace *self)
{
  static const GActionEntry entries[] = {
    { "cut", on_cut },
    { "copy", on_copy },
    { "paste", on_paste },
    { "delete", on_delete },
    { "duplicate", on_duplicate },
    { "fill-selection", on_paint_selection },
    { "revert-selection", on_paint_selection },
    { "replace", on_replace },
    { "change-records", on_change_records },
    { "save-build", on_save_build },
    { "save-owned", on_save_build, "s" },
    { "turn", on_turn, "s" },
    { "store-stamp", on_stamp_slot, "i" },
    { "recall-stamp", on_stamp_slot, "i" },
    { "shape", on_shape },
    { "resize-brush", on_resize_brush, "i" },
  };
  static const char *const settings[] = { "tool", "ink", "round", "random" };

  g_action_map_add_action_entries (G_ACTION_MAP (self->actions), entries, G_N_ELEMENTS (entries),
                                   self);
  for (gsize i = 0; i < G_N_ELEMENTS (settings); i++)
    {
      g_autoptr (GPropertyAction) action =
          g_property_action_new (settings[i], self->toolbox, settings[i]);

      g_action_map_add_action (G_ACTION_MAP (self->actions), G_ACTION (action));
    }
  g_signal_connect_object (self->document, "selection-changed", G_CALLBACK (update_actions), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->document, "settled", G_CALLBACK (update_actions), self,
                           G_CONNECT_SWAPPED);
  update_actions (self);
}
