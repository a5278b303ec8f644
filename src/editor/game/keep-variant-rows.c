/* The rows of the pictures that a set or a rule chooses from, each with its weight. */

#include "config.h"

#include "game/keep-cell-dialog.h"
#include "game/keep-setting-row.h"
#include "game/keep-variant-rows.h"

/* On the page: the pointers that the rows are about. */
#define OWNER_KEY "keep-variants-owner"
#define VARIANTS_KEY "keep-variants"
/* More rows would hold the window up. */
#define MOST_ROWS 48

/* Of a list of pictures it draws the first. NULL if there is none. */
cairo_surface_t *
keep_render_variant (KeepSettingsPage *page, KeepJson owner, KeepJson picture, int size)
{
  g_autofree char *name = keep_json_dup_string (keep_json_member (owner, "tileset"));

  if (keep_json_get_kind (picture) == KEEP_JSON_ARRAY)
    picture = keep_json_element (picture, 0);
  if (picture.text == NULL)
    return NULL;
  return keep_render_sheet_cell (
      keep_profile_find_tileset (keep_settings_page_get_profile (page), name),
      keep_picture_get_first_cell (picture), size);
}

static void
write_weight (gpointer page, KeepProfileEdit *edit, const char *pointer, const char *json)
{
  keep_profile_edit_set_weight (edit, pointer, json);
}

static void
remove_picture (gpointer page, const char *pointer)
{
  g_autoptr (KeepProfileEdit) edit = keep_settings_page_begin (page, _ ("Remove the Picture"));

  keep_profile_edit_remove_variant (edit, pointer);
  keep_settings_page_commit (page, edit);
}

static gboolean
on_pictures_chosen (gpointer page, const KeepTileset *tileset, KeepRect block, GError **error)
{
  g_autoptr (KeepProfileEdit) edit = keep_settings_page_begin (page, _ ("Add Pictures"));

  keep_profile_edit_add_variants (edit, g_object_get_data (page, OWNER_KEY),
                                  g_object_get_data (page, VARIANTS_KEY), tileset, block);
  return keep_document_commit_profile_edit (keep_settings_page_get_document (page), edit, error);
}

static void
choose_pictures (gpointer page, const char *pointer)
{
  keep_cell_dialog_show (page, keep_settings_page_get_document (page), TRUE,
                         keep_settings_page_look_up (page, pointer), on_pictures_chosen);
}

static void
add_row (KeepSettingsPage *page, KeepJson owner, KeepJson picture, const char *pointer)
{
  KeepSettingsForm *form = keep_settings_page_get_form (page);
  KeepJson weight = keep_json_member (picture, "weight");
  g_autofree char *json = weight.text != NULL ? keep_json_dup_strict (weight) : NULL;
  g_autofree char *title =
      g_strdup_printf (_ ("Weight of Cell %d"), (int) keep_picture_get_first_cell (picture));
  int size = KEEP_ROW_PICTURE_SIZE * gtk_widget_get_scale_factor (GTK_WIDGET (page));

  keep_settings_form_add_entry (
      form, KEEP_TYPED_WHOLE,
      &(KeepSetting){ title, pointer, .usual = "1", .write = write_weight, .json = json });
  keep_settings_form_add_picture (form, keep_render_variant (page, owner, picture, size),
                                  remove_picture);
}

/* @owner is the pointer to the set or the rule, and @variants that to its picture or list. */
void
keep_add_variant_rows (KeepSettingsPage *page, const char *owner, const char *variants)
{
  KeepSettingsForm *form = keep_settings_page_get_form (page);
  KeepJson json = keep_settings_page_look_up (page, owner);
  KeepJson list = keep_settings_page_look_up (page, variants);

  g_object_set_data_full (G_OBJECT (page), OWNER_KEY, g_strdup (owner), g_free);
  g_object_set_data_full (G_OBJECT (page), VARIANTS_KEY, g_strdup (variants), g_free);
  keep_settings_form_add_button (
      form,
      &(KeepSetting){ _ ("Pictures"), owner,
                      .subtitle =
                          _ ("One is chosen for each cell, more often if its weight is higher") },
      _ ("Add…"), choose_pictures);
  if (keep_json_get_kind (list) != KEEP_JSON_ARRAY)
    {
      if (list.text != NULL)
        add_row (page, json, list, variants);
      return;
    }
  for (KeepJsonIter iter = keep_json_iter (list);
       keep_json_iter_next (&iter) && iter.index < MOST_ROWS;)
    {
      g_autofree char *pointer = keep_json_iter_dup_pointer (&iter, variants);

      add_row (page, json, iter.value, pointer);
    }
  if (keep_json_count (list) > MOST_ROWS)
    keep_settings_form_add_note (form, _ ("More Pictures"),
                                 _ ("The others are changed in the profile’s file"));
}
