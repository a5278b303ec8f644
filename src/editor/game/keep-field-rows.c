/* The rows of a blueprint's typed fields. */

#include "config.h"

#include "dialogs/keep-prompt.h"
#include "game/keep-field-rows.h"

/* On the page: the pointer to the fields that are being added to, and then to the new one. */
#define FIELDS_KEY "keep-fields"
#define NEW_FIELD_KEY "keep-new-field"

static const struct
{
  const char *name;
  const char *label;
  KeepTyped typed; /* its default value */
} types[] = {
  { "number", N_ ("Number"), KEEP_TYPED_NUMBER },     { "text", N_ ("Text"), KEEP_TYPED_TEXT },
  { "switch", N_ ("Switch"), KEEP_TYPED_JSON },       { "choice", N_ ("Choice"), KEEP_TYPED_TEXT },
  { "color", N_ ("Colour"), KEEP_TYPED_COLOR },       { "point", N_ ("Point"), KEEP_TYPED_JSON },
  { "tile", N_ ("Tile"), KEEP_TYPED_JSON },           { "item", N_ ("Item"), KEEP_TYPED_TEXT },
  { "reference", N_ ("Reference"), KEEP_TYPED_JSON },
};

static char *
dup_text (const char *json)
{
  return keep_json_dup_string ((KeepJson){ json, json != NULL ? strlen (json) : 0 });
}

static void
write_name (gpointer page, KeepProfileEdit *edit, const char *pointer, const char *json)
{
  g_autofree char *name = dup_text (json);

  keep_profile_edit_rename_member (edit, pointer, name);
}

static void
write_type (gpointer page, KeepProfileEdit *edit, const char *pointer, const char *json)
{
  g_autofree char *type = dup_text (json);

  keep_profile_edit_set_field_type (edit, pointer, type != NULL ? type : "text");
}

/* The default of one value is none of a list, nor the other way round. */
static void
write_list (gpointer page, KeepProfileEdit *edit, const char *pointer, const char *json)
{
  g_autofree char *list = keep_json_pointer_append (pointer, "list");
  g_autofree char *usual = keep_json_pointer_append (pointer, "default");

  keep_profile_edit_set (edit, list, json);
  keep_profile_edit_remove (edit, usual);
}

static void
remove_field (gpointer page, const char *pointer)
{
  g_autoptr (KeepProfileEdit) edit = keep_settings_page_begin (page, _ ("Remove the Field"));

  keep_profile_edit_remove (edit, pointer);
  keep_settings_page_commit (page, edit);
}

static void
add_type_row (KeepSettingsForm *form, const char *at, KeepJson field)
{
  g_autofree char *json = keep_json_dup_strict (keep_json_member (field, "type"));
  const char *names[G_N_ELEMENTS (types) + 1] = { NULL };
  const char *labels[G_N_ELEMENTS (types) + 1] = { NULL };

  for (gsize i = 0; i < G_N_ELEMENTS (types); i++)
    {
      names[i] = types[i].name;
      labels[i] = _ (types[i].label);
    }
  keep_settings_form_add_choice (
      form, &(KeepSetting){ _ ("Type"), at, .write = write_type, .json = json }, names, labels);
}

static void
add_target_row (KeepSettingsPage *page, KeepSettingsForm *form, const char *at)
{
  g_autoptr (GPtrArray) names = g_ptr_array_new_null_terminated (1, g_free, TRUE);
  g_autofree const char **labels = NULL;

  g_ptr_array_add (names, g_strdup (""));
  for (KeepJsonIter iter = keep_json_iter (keep_settings_page_look_up (page, "/blueprints"));
       keep_json_iter_next (&iter);)
    g_ptr_array_add (names, keep_typed_dup_text (KEEP_TYPED_TEXT, iter.key));
  labels = g_memdup2 (names->pdata, (names->len + 1) * sizeof *labels);
  labels[0] = _ ("Any Record");
  keep_settings_form_add_choice (form, &(KeepSetting){ _ ("Refers To"), at, "/to" },
                                 (const char *const *) names->pdata, labels);
}

static void
add_options (KeepSettingsPage *page, KeepSettingsForm *form, const char *at, const char *type)
{
  if (g_str_equal (type, "number"))
    {
      keep_settings_form_add_entry (form, KEEP_TYPED_NUMBER,
                                    &(KeepSetting){ _ ("Least"), at, "/min" });
      keep_settings_form_add_entry (form, KEEP_TYPED_NUMBER,
                                    &(KeepSetting){ _ ("Most"), at, "/max" });
      keep_settings_form_add_switch (form, &(KeepSetting){ _ ("Whole Numbers"), at, "/whole" });
    }
  else if (g_str_equal (type, "choice"))
    keep_settings_form_add_entry (
        form, KEEP_TYPED_WORDS,
        &(KeepSetting){ _ ("Choices"), at, "/choices", _ ("With commas between them") });
  else if (g_str_equal (type, "point"))
    keep_settings_form_add_switch (form, &(KeepSetting){ _ ("Fixed in the Room"), at, "/absolute",
                                                         _ ("Else it moves with its record") });
  else if (g_str_equal (type, "reference"))
    add_target_row (page, form, at);
}

static void
add_default_row (KeepSettingsForm *form, const char *at, gsize type, gboolean is_list)
{
  KeepSetting setting = { _ ("Default"), at, "/default" };

  if (g_str_equal (types[type].name, "reference") || g_str_equal (types[type].name, "point"))
    return;
  if (is_list)
    {
      setting.subtitle = _ ("A list, as JSON");
      keep_settings_form_add_entry (form, KEEP_TYPED_JSON, &setting);
    }
  else if (g_str_equal (types[type].name, "switch"))
    keep_settings_form_add_switch (form, &setting);
  else
    keep_settings_form_add_entry (form, types[type].typed, &setting);
}

static void
add_field (KeepSettingsPage *page,
           KeepSettingsForm *form,
           const char *fields,
           const KeepJsonIter *member)
{
  g_autofree char *at = keep_json_iter_dup_pointer (member, fields);
  g_autofree char *name = keep_json_dup_string (member->key);
  g_autofree char *name_json = keep_json_dup_strict (member->key);
  gboolean is_list = keep_json_is_true (keep_json_member (member->value, "list"));
  gboolean has_place = keep_json_member (member->value, "at").text != NULL;
  g_autofree char *summary = NULL;
  AdwExpanderRow *expander;
  gsize type = G_N_ELEMENTS (types) - 1;

  if (at == NULL || name == NULL)
    return;
  while (type > 0 &&
         !keep_json_is_string (keep_json_member (member->value, "type"), types[type].name))
    type--;
  summary = g_strdup_printf (is_list ? _ ("%s, a list") : "%s", _ (types[type].label));
  expander = keep_settings_form_open_expander (form, name, summary);
  if (g_strcmp0 (g_object_get_data (G_OBJECT (page), NEW_FIELD_KEY), at) == 0)
    {
      adw_expander_row_set_expanded (expander, TRUE);
      g_object_set_data (G_OBJECT (page), NEW_FIELD_KEY, NULL);
    }
  add_type_row (form, at, member->value);
  keep_settings_form_add_switch (form,
                                 &(KeepSetting){ _ ("A List of Them"), at, .write = write_list,
                                                 .json = is_list ? "true" : NULL });
  add_options (page, form, at, types[type].name);
  add_default_row (form, at, type, is_list);
  keep_settings_form_add_entry (form, KEEP_TYPED_TEXT,
                                &(KeepSetting){ _ ("Field’s Name"), at, NULL,
                                                has_place ? NULL : _ ("As records have it"),
                                                .write = write_name, .json = name_json });
  if (has_place)
    keep_settings_form_add_entry (
        form, KEEP_TYPED_TEXT,
        &(KeepSetting){ _ ("Saved At"), at, "/at",
                        _ ("Where records have its value. Changing this moves no values") });
  keep_settings_form_add_entry (form, KEEP_TYPED_TEXT,
                                &(KeepSetting){ _ ("Label"), at, "/label", .usual = name });
  keep_settings_form_add_button (
      form, &(KeepSetting){ _ ("This Field"), at, .subtitle = _ ("Records keep their values") },
      _ ("Remove"), remove_field);
  keep_settings_form_close_expander (form);
}

static gboolean
on_name_given (gpointer page, const char *const *texts, gboolean is_on, GError **error)
{
  const char *fields = g_object_get_data (page, FIELDS_KEY);
  g_autoptr (KeepProfileEdit) edit = keep_settings_page_begin (page, _ ("Add a Field"));

  keep_profile_edit_add_named (edit, fields, texts[0], "{\"type\":\"text\"}");
  if (!keep_document_commit_profile_edit (keep_settings_page_get_document (page), edit, error))
    return FALSE;
  g_object_set_data_full (page, NEW_FIELD_KEY, keep_json_pointer_append (fields, texts[0]), g_free);
  return TRUE;
}

static void
ask_for_field (gpointer page, const char *pointer)
{
  g_object_set_data_full (page, FIELDS_KEY, g_strdup (pointer), g_free);
  keep_prompt_show (page, &(KeepPrompt){ _ ("Add a Field"), _ ("_Add"), .labels = { _ ("Name") } },
                    on_name_given);
}

/* @blueprint is its pointer. */
void
keep_add_field_rows (KeepSettingsPage *page, KeepSettingsForm *form, const char *blueprint)
{
  g_autofree char *fields = keep_json_pointer_append (blueprint, "fields");

  keep_settings_form_add_group (form, _ ("Fields"), NULL);
  keep_settings_form_add_button (
      form,
      &(KeepSetting){ _ ("New Field"), fields,
                      .subtitle = _ ("A value that each such record has, with its own control") },
      _ ("Add…"), ask_for_field);
  for (KeepJsonIter iter = keep_json_iter (keep_settings_page_look_up (page, fields));
       keep_json_iter_next (&iter);)
    add_field (page, form, fields, &iter);
}
