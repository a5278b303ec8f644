#include "config.h"

#include "game/keep-topics.h"

/* The pointer's last step is the name that the list `builtIn` has or lacks. */
static void
write_built_in (gpointer page, KeepProfileEdit *edit, const char *pointer, const char *json)
{
  keep_profile_edit_set_built_in (edit, pointer + 1, json != NULL);
}

/* Without any of the game's own, the built-in ones serve anyway. */
static void
add_built_in_row (KeepSettingsPage *page, KeepSettingsForm *form, const char *title, const char *at)
{
  KeepJson profile = keep_settings_page_look_up (page, "");
  gboolean is_on = profile.text == NULL || keep_names_built_in (profile, at + 1);

  if (g_str_equal (at, "/blueprints") || keep_has_own_art (profile, at + 1))
    keep_settings_form_add_switch (
        form, &(KeepSetting){ title, at, .write = write_built_in, .json = is_on ? "true" : NULL });
}

static void
add_flips (gpointer page, const char *pointer)
{
  g_autoptr (KeepProfileEdit) edit = keep_settings_page_begin (page, _ ("Allow Flipped Tiles"));

  keep_profile_edit_add_flips (edit);
  keep_settings_page_commit (page, edit);
}

static void
fill (KeepSettingsPage *page, KeepSettingsForm *form, const char *key)
{
  keep_settings_form_add_group (form, NULL, NULL);
  keep_settings_form_add_entry (form, KEEP_TYPED_TEXT, &(KeepSetting){ _ ("Name"), "/name" });
  keep_settings_form_add_choice (
      form, &(KeepSetting){ _ ("View"), "/view" }, (const char *const[]){ "", "side", "top", NULL },
      (const char *const[]){ _ ("As Each Room’s Generator"), _ ("From the Side"), _ ("From Above"),
                             NULL });
  keep_settings_form_add_entry (
      form, KEEP_TYPED_NUMBER,
      &(KeepSetting){ _ ("Pixels to a Tile"), "/tileSize", .usual = "32",
                      .subtitle = _ ("Records’ positions count in these, so a change shifts the "
                                     "records of every room") });
  if (keep_settings_page_look_up (page, "/tileFields").text == NULL)
    keep_settings_form_add_button (
        form,
        &(KeepSetting){ _ ("Flipped and Turned Tiles"),
                        .subtitle = _ ("They are saved in a value’s top three bits, as in Tiled. "
                                       "The game must know that") },
        _ ("Allow"), add_flips);

  if (keep_document_has_games_layout (keep_settings_page_get_document (page)))
    return;
  keep_settings_form_add_group (form, _ ("Built-In Parts"),
                                _ ("They serve beside the game’s own. The built-in generators need "
                                   "the built-in tiles."));
  add_built_in_row (page, form, _ ("Built-In Blueprints"), "/blueprints");
  add_built_in_row (page, form, _ ("Built-In Sprites"), "/sprites");
  add_built_in_row (page, form, _ ("Built-In Tiles"), "/tiles");
}

const KeepTopic keep_general_topic = { "general", N_ ("General"), fill };
