#include "config.h"

#include "game/keep-anchor-view.h"
#include "game/keep-cell-dialog.h"
#include "game/keep-topics.h"

static gboolean
set_picture (KeepSettingsPage *page,
             const char *label,
             const char *name,
             const KeepTileset *tileset,
             KeepRect block,
             GError **error)
{
  g_autoptr (KeepProfileEdit) edit = keep_settings_page_begin (page, label);

  keep_profile_edit_set_sprite_block (edit, keep_settings_page_get_profile (page), name, tileset,
                                      block);
  return keep_document_commit_profile_edit (keep_settings_page_get_document (page), edit, error);
}

static gboolean
on_first_picture_chosen (gpointer page, const KeepTileset *tileset, KeepRect block, GError **error)
{
  g_autofree char *name = NULL;

  for (int i = 1;
       name == NULL ||
       keep_json_member (keep_settings_page_look_up (page, "/sprites"), name).text != NULL;
       i++)
    {
      g_free (name);
      name = g_strdup_printf ("sprite-%d", i);
    }
  if (!set_picture (page, _ ("Add a Sprite"), name, tileset, block, error))
    return FALSE;
  keep_settings_page_select (page, name);
  return TRUE;
}

static void
add (KeepSettingsPage *page)
{
  keep_cell_dialog_show (GTK_WIDGET (page), keep_settings_page_get_document (page), TRUE,
                         KEEP_JSON_NONE, on_first_picture_chosen);
}

static cairo_surface_t *
draw (KeepSettingsPage *page, const char *key, int size)
{
  return keep_render_value (keep_document_get_snapshot (keep_settings_page_get_document (page)),
                            KEEP_VALUE_SPRITE, KEEP_MAIN_LAYER, key, size);
}

static gboolean
on_picture_chosen (gpointer page, const KeepTileset *tileset, KeepRect block, GError **error)
{
  return set_picture (page, _ ("Choose a Picture"), keep_settings_page_get_key (page), tileset,
                      block, error);
}

static void
choose_picture (gpointer page, const char *pointer)
{
  keep_cell_dialog_show (page, keep_settings_page_get_document (page), TRUE,
                         keep_settings_page_look_up (page, pointer), on_picture_chosen);
}

static void
on_anchor_moved (KeepSettingsPage *page, const char *json)
{
  g_autoptr (KeepProfileEdit) edit = keep_settings_page_begin (page, _ ("Move the Anchor"));
  g_autofree char *sprite = keep_dup_item_pointer ("sprites", keep_settings_page_get_key (page));
  g_autofree char *pointer = keep_json_pointer_append (sprite, "anchor");

  keep_profile_edit_set (edit, pointer, json);
  keep_settings_page_commit (page, edit);
}

static void
fill (KeepSettingsPage *page, KeepSettingsForm *form, const char *key)
{
  g_autofree char *at = keep_dup_item_pointer ("sprites", key);
  KeepJson sprite = keep_settings_page_look_up (page, at);
  g_autofree char *look = keep_describe_look (sprite);
  cairo_surface_t *picture =
      keep_profile_dup_sprite_picture (keep_settings_page_get_profile (page), key);
  g_autofree char *width =
      picture != NULL ? g_strdup_printf ("%d", cairo_image_surface_get_width (picture)) : NULL;
  g_autofree char *height =
      picture != NULL ? g_strdup_printf ("%d", cairo_image_surface_get_height (picture)) : NULL;
  gboolean is_new;
  KeepAnchorView *view = keep_settings_form_add_widget (form, KEEP_TYPE_ANCHOR_VIEW, &is_new);

  if (is_new)
    g_signal_connect_swapped (view, "moved", G_CALLBACK (on_anchor_moved), page);
  keep_anchor_view_show (view, picture, keep_json_member (sprite, "anchor"));

  keep_settings_form_add_group (
      form, NULL, _ ("The dot is the anchor, where the record’s position lies. Click to move it."));
  keep_settings_page_add_name_row (page, _ ("A record’s sprite or type names it"));
  keep_settings_form_add_button (form, &(KeepSetting){ _ ("Picture"), at, .subtitle = look },
                                 _ ("Choose…"), choose_picture);
  keep_settings_form_add_entry (
      form, KEEP_TYPED_NUMBER,
      &(KeepSetting){ _ ("Anchor X"), at, "/anchor/x", _ ("0 is left, and 1 right"), "0.5" });
  keep_settings_form_add_entry (form, KEEP_TYPED_NUMBER,
                                &(KeepSetting){ _ ("Anchor Y"), at, "/anchor/y",
                                                _ ("0 is the top, and 1 the bottom"), "0.5" });
  keep_settings_form_add_entry (
      form, KEEP_TYPED_NUMBER,
      &(KeepSetting){ _ ("Width"), at, "/size/w", _ ("In the game’s pixels"), width });
  keep_settings_form_add_entry (form, KEEP_TYPED_NUMBER,
                                &(KeepSetting){ _ ("Height"), at, "/size/h", .usual = height });
}

const KeepTopic keep_sprites_topic = {
  "sprites",
  N_ ("Sprites"),
  fill,
  add,
  N_ ("Add a Sprite"),
  N_ ("Remove the Sprite"),
  N_ ("A sprite is the picture of a record, such as a door or a guard, cut from a tileset."),
  .draw = draw,
};
