#include "config.h"

#include "dialogs/keep-prompt.h"
#include "game/keep-cell-dialog.h"
#include "game/keep-field-rows.h"
#include "game/keep-topics.h"

static gboolean
on_name_given (gpointer page, const char *const *texts, gboolean is_on, GError **error)
{
  return keep_settings_page_add_named (page, texts[0], "{\"persist\":true,\"record\":{}}", error);
}

static void
add (KeepSettingsPage *page)
{
  keep_prompt_show (page,
                    &(KeepPrompt){ _ ("Add a Blueprint"), _ ("_Add"), .labels = { _ ("Name") } },
                    on_name_given);
}

static KeepJson
get_blueprint (KeepSettingsPage *page, const char *key)
{
  return keep_json_member (keep_settings_page_look_up (page, "/blueprints"), key);
}

static cairo_surface_t *
draw (KeepSettingsPage *page, const char *key, int size)
{
  /* The text would be searched anew for each row. */
  const KeepBlueprint *blueprint =
      keep_profile_get_blueprint (keep_settings_page_get_profile (page), key);
  g_autofree char *sprite = blueprint != NULL ? keep_dup_blueprint_sprite (blueprint->json) : NULL;

  return keep_render_value (keep_document_get_snapshot (keep_settings_page_get_document (page)),
                            KEEP_VALUE_SPRITE, KEEP_MAIN_LAYER, sprite != NULL ? sprite : key,
                            size);
}

/* The picture becomes the sprite of the blueprint's name, which leaves any other as it is. */
static gboolean
on_picture_chosen (gpointer page, const KeepTileset *tileset, KeepRect block, GError **error)
{
  g_autoptr (KeepProfileEdit) edit = keep_settings_page_begin (page, _ ("Choose a Picture"));
  const char *key = keep_settings_page_get_key (page);

  keep_profile_edit_set_sprite_block (edit, keep_settings_page_get_profile (page), key, tileset,
                                      block);
  keep_profile_edit_set_blueprint_sprite (edit, key, key);
  return keep_document_commit_profile_edit (keep_settings_page_get_document (page), edit, error);
}

static KeepJson
get_own_sprite (KeepSettingsPage *page)
{
  return keep_json_member (keep_settings_page_look_up (page, "/sprites"),
                           keep_settings_page_get_key (page));
}

static void
choose_picture (gpointer page, const char *pointer)
{
  keep_cell_dialog_show (page, keep_settings_page_get_document (page), TRUE, get_own_sprite (page),
                         on_picture_chosen);
}

static void
write_sprite (gpointer page, KeepProfileEdit *edit, const char *pointer, const char *json)
{
  g_autofree char *sprite =
      keep_json_dup_string ((KeepJson){ json, json != NULL ? strlen (json) : 0 });

  keep_profile_edit_set_blueprint_sprite (edit, keep_settings_page_get_key (page), sprite);
}

static void
remove_sprite (gpointer page, const char *pointer)
{
  g_autoptr (KeepProfileEdit) edit = keep_settings_page_begin (page, _ ("Remove the Sprite"));

  write_sprite (page, edit, pointer, NULL);
  keep_settings_page_commit (page, edit);
}

static void
add_sprite_row (KeepSettingsPage *page, KeepSettingsForm *form, const char *key)
{
  g_autofree char *sprite = keep_dup_blueprint_sprite (get_blueprint (page, key));

  keep_settings_form_add_picker (form, &(KeepSetting){ _ ("Sprite"), .write = write_sprite },
                                 KEEP_VALUE_SPRITE, sprite, sprite == NULL ? _ ("None") : NULL);
  keep_settings_form_add_picture (form, NULL, remove_sprite);
}

/* Without a kind, its records are entities. */
static void
add_kind_row (KeepSettingsPage *page, KeepSettingsForm *form, const char *at, KeepJson blueprint)
{
  KeepProfile *profile = keep_settings_page_get_profile (page);
  g_autoptr (GPtrArray) values = g_ptr_array_new_null_terminated (1, NULL, TRUE);
  g_autoptr (GPtrArray) labels = g_ptr_array_new_null_terminated (1, NULL, TRUE);
  gboolean has_kind = keep_json_member (blueprint, "kind").text != NULL;

  for (KeepKind kind = 0; kind < keep_profile_count_kinds (profile); kind++)
    if (keep_profile_has_kind (profile, kind))
      {
        g_ptr_array_add (values, (char *) (kind == KEEP_KIND_ENTITIES && !has_kind
                                               ? ""
                                               : keep_profile_get_kind_name (profile, kind)));
        g_ptr_array_add (labels, (char *) keep_profile_get_kind_title (profile, kind));
      }
  keep_settings_form_add_choice (form, &(KeepSetting){ _ ("Kind"), at, "/kind" },
                                 (const char *const *) values->pdata,
                                 (const char *const *) labels->pdata);
}

static void
fill (KeepSettingsPage *page, KeepSettingsForm *form, const char *key)
{
  g_autofree char *at = keep_dup_item_pointer ("blueprints", key);
  g_autofree char *look = keep_describe_look (get_own_sprite (page));

  keep_settings_form_add_group (form, NULL, NULL);
  keep_settings_page_add_name_row (page, NULL);
  keep_settings_form_add_button (form, &(KeepSetting){ _ ("Picture"), .subtitle = look },
                                 _ ("Choose…"), choose_picture);
  add_sprite_row (page, form, key);
  add_kind_row (page, form, at, get_blueprint (page, key));
  keep_add_field_rows (page, form, at);

  keep_settings_form_add_group (form, _ ("New Records"), NULL);
  keep_settings_form_add_entry (form, KEEP_TYPED_JSON,
                                &(KeepSetting){ _ ("Start As"), at, "/record", _ ("As JSON") });
  keep_settings_form_add_switch (form, &(KeepSetting){ _ ("Saved by a Server"), at, "/persist" });
}

const KeepTopic keep_blueprints_topic = {
  "blueprints",
  N_ ("Blueprints"),
  fill,
  add,
  N_ ("Add a Blueprint"),
  N_ ("Remove the Blueprint"),
  N_ ("A blueprint is an object to place, such as a door, with its picture and its fields."),
  .draw = draw,
};
