#include "config.h"

#include "dialogs/keep-prompt.h"
#include "document/keep-document-layers.h"
#include "game/keep-topics.h"

/* The front one first, as beside the canvas. */
static GStrv
list (KeepSettingsPage *page)
{
  KeepJson layers = keep_settings_page_look_up (page, "/layers");
  g_autoptr (GStrvBuilder) ids = g_strv_builder_new ();

  for (gsize i = keep_json_count (layers); i > 0; i--)
    {
      g_autofree char *id =
          keep_json_dup_string (keep_json_member (keep_json_element (layers, i - 1), "id"));

      if (id != NULL)
        g_strv_builder_add (ids, id);
    }
  if (keep_json_count (layers) == 0)
    g_strv_builder_add (ids, KEEP_MAIN_LAYER_ID);
  return g_strv_builder_end (ids);
}

/* -1 for the main layer of a profile that lists none. */
static gssize
find_selected (KeepSettingsPage *page)
{
  for (KeepJsonIter iter = keep_json_iter (keep_settings_page_look_up (page, "/layers"));
       keep_json_iter_next (&iter);)
    if (keep_json_is_string (keep_json_member (iter.value, "id"),
                             keep_settings_page_get_key (page)))
      return iter.index;
  return -1;
}

static gboolean
on_name_given (gpointer page, const char *const *texts, gboolean is_on, GError **error)
{
  g_autoptr (KeepProfileEdit) edit = keep_settings_page_begin (page, _ ("Add a Layer"));
  g_auto (GStrv) ids = NULL;

  keep_profile_edit_add_layer (edit, texts[0]);
  if (!keep_document_commit_profile_edit (keep_settings_page_get_document (page), edit, error))
    return FALSE;
  ids = list (page);
  keep_settings_page_select (page, ids[0]);
  return TRUE;
}

static void
add (KeepSettingsPage *page)
{
  keep_prompt_show (page, &(KeepPrompt){ _ ("Add a Layer"), _ ("_Add"), .labels = { _ ("Name") } },
                    on_name_given);
}

static void
remove_layer (KeepSettingsPage *page, const char *key)
{
  g_autoptr (KeepProfileEdit) edit = keep_settings_page_begin (page, _ ("Remove the Layer"));
  g_autofree char *pointer = g_strdup_printf ("/layers/%" G_GSSIZE_FORMAT, find_selected (page));

  if (g_str_equal (key, KEEP_MAIN_LAYER_ID))
    keep_profile_edit_fail (edit, g_error_new_literal (KEEP_ERROR, KEEP_ERROR_INVALID,
                                                       _ ("Every room has the main layer")));
  keep_profile_edit_remove (edit, pointer);
  keep_settings_page_commit (page, edit);
}

static void
move (KeepSettingsPage *page, int step)
{
  g_autoptr (KeepProfileEdit) edit = keep_settings_page_begin (page, _ ("Move Layer"));

  keep_profile_edit_swap (edit, "/layers", find_selected (page), find_selected (page) + step);
  keep_settings_page_commit (page, edit);
}

static void
move_forward (gpointer page, const char *pointer)
{
  move (page, 1);
}

static void
move_back (gpointer page, const char *pointer)
{
  move (page, -1);
}

static void
take_from_room (gpointer page, const char *pointer)
{
  g_autoptr (KeepProfileEdit) edit = keep_settings_page_begin (page, _ ("Take the Room’s Layers"));

  keep_profile_edit_take_layers (
      edit, keep_document_get_snapshot (keep_settings_page_get_document (page)));
  keep_settings_page_commit (page, edit);
}

static void
give_to_room (gpointer page, const char *pointer)
{
  KeepDocument *document = keep_settings_page_get_document (page);
  KeepTransaction *transaction = keep_document_begin (document, _ ("Add the Game’s Layers"));
  GError *error = NULL;

  if (transaction == NULL)
    return;
  keep_transaction_add_profile_layers (transaction, keep_settings_page_look_up (page, ""), &error);
  keep_document_end (document, error);
}

static void
add_layer_rows (KeepSettingsPage *page, KeepSettingsForm *form, const char *key, gssize index)
{
  g_autofree char *at = g_strdup_printf ("/layers/%" G_GSSIZE_FORMAT, index);

  keep_settings_form_add_entry (form, KEEP_TYPED_TEXT,
                                &(KeepSetting){ _ ("Name"), at, "/name", .usual = key });
  keep_settings_form_add_entry (
      form, KEEP_TYPED_NUMBER,
      &(KeepSetting){ _ ("Opacity"), at, "/opacity", _ ("From 0 to 1"), "1" });
  keep_settings_form_add_switch (form,
                                 &(KeepSetting){ _ ("Visible"), at, "/visible", .usual = "true" });
  keep_settings_form_add_switch (form, &(KeepSetting){ C_ ("layer", "Locked"), at, "/locked" });
  keep_settings_form_add_button (form, &(KeepSetting){ _ ("Further in Front") }, _ ("Move"),
                                 move_forward);
  keep_settings_form_add_button (form, &(KeepSetting){ _ ("Further Behind") }, _ ("Move"),
                                 move_back);
}

static void
fill (KeepSettingsPage *page, KeepSettingsForm *form, const char *key)
{
  g_autoptr (GError) reason = NULL;

  keep_settings_form_add_group (form, NULL, _ ("Each new room starts with these layers."));
  if (find_selected (page) >= 0)
    add_layer_rows (page, form, key, find_selected (page));
  if (!keep_document_stores_layers (keep_settings_page_get_document (page), &reason))
    {
      keep_settings_form_add_group (form, _ ("This Room"), reason != NULL ? reason->message : NULL);
      return;
    }
  keep_settings_form_add_group (form, _ ("This Room"), NULL);
  keep_settings_form_add_button (form, &(KeepSetting){ _ ("Give It the Layers That It Lacks") },
                                 _ ("Add"), give_to_room);
  keep_settings_form_add_button (form, &(KeepSetting){ _ ("Start New Rooms with Its Layers") },
                                 _ ("Take"), take_from_room);
}

const KeepTopic keep_layers_topic = {
  "layers",
  N_ ("Layers"),
  fill,
  add,
  N_ ("Add a Layer"),
  N_ ("Remove the Layer"),
  N_ ("Each new room starts with these layers."),
  list,
  .remove = remove_layer,
};
