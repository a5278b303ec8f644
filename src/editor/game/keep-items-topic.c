/* An item's icon is the sprite of its name. */

#include "config.h"

#include "dialogs/keep-prompt.h"
#include "game/keep-cell-dialog.h"
#include "game/keep-topics.h"

static gboolean
on_name_given (gpointer page, const char *const *texts, gboolean is_on, GError **error)
{
  return keep_settings_page_add_named (page, texts[0], "{}", error);
}

static void
add (KeepSettingsPage *page)
{
  keep_prompt_show (
      page,
      &(KeepPrompt){
          _ ("Add an Item"), _ ("_Add"), _ ("Name it as inventories do"), { _ ("Name") } },
      on_name_given);
}

static cairo_surface_t *
draw (KeepSettingsPage *page, const char *key, int size)
{
  return keep_render_value (keep_document_get_snapshot (keep_settings_page_get_document (page)),
                            KEEP_VALUE_ITEM, KEEP_MAIN_LAYER, key, size);
}

static KeepJson
get_icon (KeepSettingsPage *page)
{
  return keep_json_member (keep_settings_page_look_up (page, "/sprites"),
                           keep_settings_page_get_key (page));
}

static gboolean
on_icon_chosen (gpointer page, const KeepTileset *tileset, KeepRect block, GError **error)
{
  g_autoptr (KeepProfileEdit) edit = keep_settings_page_begin (page, _ ("Choose a Picture"));

  keep_profile_edit_set_sprite_block (edit, keep_settings_page_get_profile (page),
                                      keep_settings_page_get_key (page), tileset, block);
  return keep_document_commit_profile_edit (keep_settings_page_get_document (page), edit, error);
}

static void
choose_icon (gpointer page, const char *pointer)
{
  keep_cell_dialog_show (page, keep_settings_page_get_document (page), TRUE, get_icon (page),
                         on_icon_chosen);
}

static void
fill (KeepSettingsPage *page, KeepSettingsForm *form, const char *key)
{
  g_autofree char *at = keep_dup_item_pointer ("items", key);
  g_autofree char *icon = keep_describe_look (get_icon (page));

  keep_settings_form_add_group (form, NULL, NULL);
  keep_settings_page_add_name_row (page, _ ("As inventories have it"));
  keep_settings_form_add_entry (form, KEEP_TYPED_TEXT,
                                &(KeepSetting){ _ ("Label"), at, "/name", .usual = key });
  keep_settings_form_add_button (form, &(KeepSetting){ _ ("Icon"), .subtitle = icon },
                                 _ ("Choose…"), choose_icon);
  keep_settings_form_add_entry (
      form, KEEP_TYPED_WHOLE,
      &(KeepSetting){ _ ("Stack Size"), at, "/stack", _ ("The most in one slot") });
}

const KeepTopic keep_items_topic = {
  "items",
  N_ ("Items"),
  fill,
  add,
  N_ ("Add an Item"),
  N_ ("Remove the Item"),
  N_ ("Items are what inventories hold. Once the game lists some, any other counts as a problem."),
  .draw = draw,
};
