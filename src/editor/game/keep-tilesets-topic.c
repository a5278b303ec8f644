#include "config.h"

#include "dialogs/keep-auto-tile-dialog.h"
#include "dialogs/keep-file-chooser.h"
#include "dialogs/keep-question.h"
#include "game/keep-tileset-dialog.h"
#include "game/keep-topics.h"
#include "widgets/keep-sheet-view.h"
#include "widgets/keep-widgets.h"

#define PREVIEW_HEIGHT 180

/* NULL for the moment until the room's profile has it. */
static const KeepTileset *
get_tileset (KeepSettingsPage *page)
{
  KeepProfile *profile = keep_settings_page_get_profile (page);

  return keep_profile_get_path (profile) != NULL
             ? keep_profile_find_tileset (profile, keep_settings_page_get_key (page))
             : NULL;
}

static void
add (KeepSettingsPage *page)
{
  keep_tileset_dialog_choose (GTK_WIDGET (page), keep_settings_page_get_document (page),
                              (KeepTilesetAddedFunc) keep_settings_page_select);
}

static void
on_removal_answered (gpointer page, const char *id)
{
  g_autoptr (KeepProfileEdit) edit = NULL;

  if (!g_str_equal (id, "remove") || get_tileset (page) == NULL)
    return;
  edit = keep_settings_page_begin (page, _ ("Remove the Tileset"));
  keep_profile_edit_remove_tileset (edit, get_tileset (page));
  keep_settings_page_commit (page, edit);
}

static void
ask_to_remove (KeepSettingsPage *page, const char *key)
{
  const KeepAnswer answers[] = {
    { "cancel", _ ("_Cancel") },
    { "remove", _ ("_Remove"), ADW_RESPONSE_DESTRUCTIVE },
  };

  keep_ask (page, _ ("Remove the Tileset?"),
            _ ("Its tiles lose their looks in every room, and its sprites and sets go with it. "
               "The rooms and the image are not changed."),
            answers, G_N_ELEMENTS (answers), on_removal_answered);
}

static void
on_image_chosen (gpointer page, GFile *file)
{
  const char *path = file != NULL ? g_file_peek_path (file) : NULL;
  g_autoptr (KeepProfileEdit) edit = NULL;
  g_autofree char *tileset = NULL;
  g_autofree char *pointer = NULL;
  g_autofree char *name = NULL;
  GError *error = NULL;

  if (path == NULL || keep_settings_page_get_key (page) == NULL)
    return;
  edit = keep_settings_page_begin (page, _ ("Replace the Image"));
  tileset = keep_dup_item_pointer ("tilesets", keep_settings_page_get_key (page));
  pointer = keep_json_pointer_append (tileset, "image");
  if (gdk_pixbuf_get_file_info (path, NULL, NULL) == NULL)
    g_set_error_literal (&error, KEEP_ERROR, KEEP_ERROR_INVALID, _ ("The file holds no image"));
  else
    name = keep_profile_editor_adopt_image (
        keep_document_get_profile_editor (keep_settings_page_get_document (page)), path, &error);
  if (name != NULL)
    keep_profile_edit_take (edit, pointer, keep_json_quote (name));
  else
    keep_profile_edit_fail (edit, error);
  keep_settings_page_commit (page, edit);
}

static void
replace_image (gpointer page, const char *pointer)
{
  keep_choose_file (page,
                    &(KeepFileRequest){
                        GTK_FILE_CHOOSER_ACTION_OPEN, _ ("Choose the Tileset’s Image"),
                        .beside = keep_document_get_path (keep_settings_page_get_document (page)) },
                    on_image_chosen);
}

static void
change_grid (gpointer page, const char *pointer)
{
  keep_tileset_dialog_change (page, keep_settings_page_get_document (page),
                              keep_settings_page_get_key (page));
}

static void
add_auto_tile (gpointer page, const char *pointer)
{
  if (get_tileset (page) != NULL)
    keep_auto_tile_dialog_show (page, keep_settings_page_get_document (page),
                                keep_settings_page_get_key (page), NULL);
}

static char *
describe_grid (const KeepTileset *tileset)
{
  GString *text = g_string_new (NULL);

  if (tileset == NULL || keep_tileset_get_image (tileset) == NULL)
    return g_string_free (text, FALSE);
  g_string_printf (text, _ ("%d × %d cells of %d × %d pixels"), tileset->columns, tileset->rows,
                   tileset->grid.cell_width, tileset->grid.cell_height);
  if (tileset->first_id >= 0)
    g_string_append_printf (g_string_append_c (text, '\n'), _ ("Saved as the values %u to %u"),
                            (guint) tileset->first_id,
                            (guint) tileset->first_id + tileset->columns * tileset->rows - 1);
  return g_string_free (text, FALSE);
}

static void
add_preview (KeepSettingsForm *form, const KeepTileset *tileset)
{
  gboolean is_new;
  KeepSheetView *view = keep_settings_form_add_widget (form, KEEP_TYPE_SHEET_VIEW, &is_new);

  g_object_set (view, "is-preview", TRUE, "has-grid", FALSE, "focusable", FALSE, "height-request",
                PREVIEW_HEIGHT, NULL);
  keep_set_accessible_label (view, _ ("Preview"));
  keep_sheet_view_set_tileset (view, tileset);
}

static void
fill (KeepSettingsPage *page, KeepSettingsForm *form, const char *key)
{
  g_autofree char *at = keep_dup_item_pointer ("tilesets", key);
  g_autofree char *image =
      keep_json_dup_string (keep_json_member (keep_settings_page_look_up (page, at), "image"));
  g_autofree char *grid = describe_grid (get_tileset (page));

  add_preview (form, get_tileset (page));
  keep_settings_form_add_group (form, NULL, NULL);
  keep_settings_page_add_name_row (page, NULL);
  /* A collection has neither one image nor a grid. */
  if (get_tileset (page) != NULL && get_tileset (page)->is_collection)
    return;
  keep_settings_form_add_button (form, &(KeepSetting){ _ ("Image"), .subtitle = image },
                                 _ ("Replace…"), replace_image);
  keep_settings_form_add_button (form, &(KeepSetting){ _ ("Grid"), .subtitle = grid },
                                 _ ("Change…"), change_grid);

  keep_settings_form_add_group (form, _ ("Edges and Corners"), NULL);
  keep_settings_form_add_button (
      form,
      &(KeepSetting){ _ ("New Auto-Tile"),
                      .subtitle =
                          _ ("One tile, such as water, that is drawn to suit its neighbours") },
      _ ("Add…"), add_auto_tile);
}

const KeepTopic keep_tilesets_topic = {
  "tilesets",
  N_ ("Tilesets"),
  fill,
  add,
  N_ ("Add a Tileset"),
  N_ ("Remove the Tileset"),
  N_ ("A tileset is an image of tiles in a grid. Drop one on this window, and each of its cells is "
      "a tile to paint with."),
  .remove = ask_to_remove,
};
