/* The tiles are chosen as in the palette. A block of them shares the rows that can be the same. */

#include "config.h"

#include "dialogs/keep-prompt.h"
#include "game/keep-cell-dialog.h"
#include "game/keep-tile-chooser.h"
#include "game/keep-topics.h"
#include "widgets/keep-thumbnail.h"
#include "widgets/keep-widgets.h"

/* Each gets an entry in the profile. */
#define MOST_TILES_AT_ONCE 1024
#define PICTURE_SIZE 64

static GArray *
list_chosen (KeepSettingsPage *page)
{
  return keep_tile_chooser_list_chosen (keep_settings_page_get_chooser (page));
}

static KeepTile
get_tile (KeepSettingsPage *page)
{
  return keep_tile_chooser_get_tile (keep_settings_page_get_chooser (page));
}

/* The pointer's one step is the member of the tiles' entries. */
static void
write_member (gpointer page, KeepProfileEdit *edit, const char *pointer, const char *json)
{
  g_autoptr (GArray) tiles = list_chosen (page);

  keep_profile_edit_set_shared_setting (edit, keep_settings_page_get_profile (page), tiles,
                                        pointer + 1, json);
}

/* NULL unless all have the same. */
static char *
dup_shared (KeepSettingsPage *page, const GArray *tiles, const char *member, gboolean *is_mixed)
{
  return keep_dup_shared_setting (keep_settings_page_get_profile (page),
                                  keep_settings_page_look_up (page, ""), tiles, member, is_mixed);
}

static void
add_entry (KeepSettingsPage *page, const GArray *tiles, KeepTyped type, KeepSetting setting)
{
  gboolean is_mixed;
  g_autofree char *json = dup_shared (page, tiles, setting.at + 1, &is_mixed);

  setting.write = write_member;
  setting.json = json;
  setting.usual = is_mixed ? _ ("Mixed") : setting.usual;
  keep_settings_form_add_entry (keep_settings_page_get_form (page), type, &setting);
}

static gboolean
parse_tile (KeepSettingsPage *page, const char *text, KeepTile *tile, GError **error)
{
  KeepDocument *document = keep_settings_page_get_document (page);

  return keep_snapshot_parse_tile (keep_document_get_snapshot (document),
                                   keep_document_get_layer (document), text, tile, error);
}

static gboolean
commit_and_show (KeepSettingsPage *page, KeepProfileEdit *edit, KeepTile tile, GError **error)
{
  if (!keep_document_commit_profile_edit (keep_settings_page_get_document (page), edit, error))
    return FALSE;
  keep_tile_chooser_show_tile (keep_settings_page_get_chooser (page), tile);
  keep_settings_page_refresh (page);
  return TRUE;
}

static gboolean
on_new_value_given (gpointer page, const char *const *texts, gboolean is_on, GError **error)
{
  g_autoptr (KeepProfileEdit) edit = keep_settings_page_begin (page, _ ("Add a Tile"));
  KeepTile tile;

  if (!parse_tile (page, texts[0], &tile, error))
    return FALSE;
  keep_profile_edit_add_tile (edit, keep_settings_page_get_profile (page), tile);
  return commit_and_show (page, edit, tile, error);
}

static void
add (KeepSettingsPage *page)
{
  keep_prompt_show (page,
                    &(KeepPrompt){ _ ("Add a Tile"),
                                   _ ("_Add"),
                                   _ ("The value that rooms hold where this tile is"),
                                   { _ ("Saved Value") } },
                    on_new_value_given);
}

static gboolean
on_value_given (gpointer page, const char *const *texts, gboolean is_on, GError **error)
{
  g_autoptr (KeepProfileEdit) edit = keep_settings_page_begin (page, _ ("Change the Saved Value"));
  KeepTile tile;

  if (!parse_tile (page, texts[0], &tile, error))
    return FALSE;
  keep_profile_edit_move_tile (edit, keep_settings_page_get_profile (page), get_tile (page), tile);
  return commit_and_show (page, edit, tile, error);
}

static void
change_value (gpointer page, const char *pointer)
{
  g_autofree char *value = keep_tile_dup_text (get_tile (page));

  keep_prompt_show (
      page,
      &(KeepPrompt){ _ ("Change the Saved Value"),
                     _ ("C_hange"),
                     _ ("The tile’s name and look go to the new value. Rooms keep the "
                        "values that they hold."),
                     { _ ("Saved Value") },
                     { value } },
      on_value_given);
}

static void
remove_tiles (KeepSettingsPage *page, const char *key)
{
  g_autoptr (KeepProfileEdit) edit =
      keep_settings_page_begin (page, _ ("Remove the Tile’s Settings"));
  g_autoptr (GArray) tiles = list_chosen (page);

  keep_profile_edit_remove_tiles (edit, keep_settings_page_get_profile (page), tiles);
  keep_settings_page_commit (page, edit);
}

static gboolean
on_picture_chosen (gpointer page, const KeepTileset *tileset, KeepRect block, GError **error)
{
  g_autoptr (KeepProfileEdit) edit = keep_settings_page_begin (page, _ ("Choose a Picture"));

  keep_profile_edit_set_tile_cell (edit, keep_settings_page_get_profile (page), get_tile (page),
                                   tileset->name, (int) (block.y * tileset->columns + block.x));
  return commit_and_show (page, edit, get_tile (page), error);
}

static KeepJson
get_entry (KeepSettingsPage *page)
{
  return keep_find_tile_entry (
      keep_settings_page_look_up (page, ""),
      keep_profile_get_tile_id (keep_settings_page_get_profile (page), get_tile (page)), NULL);
}

static void
choose_picture (gpointer page, const char *pointer)
{
  keep_cell_dialog_show (page, keep_settings_page_get_document (page), FALSE, get_entry (page),
                         on_picture_chosen);
}

static gboolean
on_frames_chosen (gpointer page, const KeepTileset *tileset, KeepRect block, GError **error)
{
  g_autoptr (KeepProfileEdit) edit = keep_settings_page_begin (page, _ ("Choose the Frames"));

  keep_profile_edit_set_tile_frames (edit, keep_settings_page_get_profile (page), get_tile (page),
                                     tileset, block);
  return commit_and_show (page, edit, get_tile (page), error);
}

static void
choose_frames (gpointer page, const char *pointer)
{
  int cell = 0;
  const KeepTileset *tileset =
      keep_profile_find_tile_cell (keep_settings_page_get_profile (page), get_tile (page), &cell);
  g_autofree char *look = tileset != NULL
                              ? keep_json_format ("{'tileset':%s,'cell':%d}", tileset->name, cell)
                              : g_strdup ("{}");

  keep_cell_dialog_show (page, keep_settings_page_get_document (page), TRUE,
                         (KeepJson){ look, strlen (look) }, on_frames_chosen);
}

static void
add_animation_rows (KeepSettingsPage *page, KeepSettingsForm *form, const GArray *tiles)
{
  guint n_frames = keep_json_count (keep_json_member (get_entry (page), "frames"));
  g_autofree char *count = g_strdup_printf (ngettext ("%u frame", "%u frames", n_frames), n_frames);

  keep_settings_form_add_button (
      form, &(KeepSetting){ _ ("Animation"), .subtitle = n_frames > 0 ? count : _ ("None") },
      _ ("Frames…"), choose_frames);
  if (n_frames > 0)
    add_entry (page, tiles, KEEP_TYPED_WHOLE,
               (KeepSetting){ _ ("Frame Duration"), "/frameDuration", NULL, _ ("In milliseconds"),
                              G_STRINGIFY (KEEP_USUAL_FRAME_DURATION) });
}

static void
add_picture (KeepSettingsPage *page, KeepSettingsForm *form)
{
  gboolean is_new;
  GtkImage *image = keep_settings_form_add_widget (form, GTK_TYPE_IMAGE, &is_new);
  g_autoptr (GdkTexture) texture = keep_surface_to_texture (
      keep_render_tile (keep_settings_page_get_profile (page), get_tile (page),
                        PICTURE_SIZE * gtk_widget_get_scale_factor (GTK_WIDGET (page))));

  g_object_set (image, "pixel-size", PICTURE_SIZE, "paintable", texture, NULL);
  keep_set_accessible_label (image, _ ("Picture"));
}

static void
add_own_rows (KeepSettingsPage *page, KeepSettingsForm *form, const GArray *tiles)
{
  g_autofree char *value = keep_tile_dup_text (get_tile (page));
  g_autofree char *look = keep_describe_look (get_entry (page));

  keep_settings_form_add_button (form, &(KeepSetting){ _ ("Saved Value"), .subtitle = value },
                                 _ ("Change…"), change_value);
  keep_settings_form_add_button (form, &(KeepSetting){ _ ("Picture"), .subtitle = look },
                                 _ ("Choose…"), choose_picture);
  add_entry (page, tiles, KEEP_TYPED_COLOR,
             (KeepSetting){ _ ("Colour"), "/color", NULL, _ ("From afar, or without a picture"),
                            "#rrggbb" });
  add_animation_rows (page, form, tiles);
}

static void
fill (KeepSettingsPage *page, KeepSettingsForm *form, const char *key)
{
  g_autoptr (GArray) tiles = list_chosen (page);
  g_autofree char *count =
      g_strdup_printf (ngettext ("%u tile", "%u tiles", tiles->len), tiles->len);
  g_autofree char *solid = NULL;
  gboolean is_mixed;

  if (tiles->len == 0 || tiles->len > MOST_TILES_AT_ONCE)
    {
      g_autofree char *hint = g_strdup_printf (
          _ ("Click a tile, or drag over up to %d of a sheet. Solid ones have a red corner."),
          MOST_TILES_AT_ONCE);

      keep_settings_form_add_group (form, NULL, hint);
      return;
    }
  if (tiles->len == 1)
    add_picture (page, form);
  solid = dup_shared (page, tiles, "solid", &is_mixed);
  keep_settings_form_add_group (form, tiles->len > 1 ? count : NULL, NULL);
  add_entry (page, tiles, KEEP_TYPED_TEXT, (KeepSetting){ _ ("Name"), "/name" });
  keep_settings_form_add_switch (form, &(KeepSetting){ _ ("Solid"), "/solid", NULL,
                                                       is_mixed ? _ ("Mixed") : NULL,
                                                       .write = write_member, .json = solid });
  add_entry (page, tiles, KEEP_TYPED_WORDS,
             (KeepSetting){ _ ("Groups"), "/groups", NULL, _ ("With commas between them") });
  if (tiles->len == 1)
    add_own_rows (page, form, tiles);
}

static GtkWidget *
make_chooser (KeepSettingsPage *page)
{
  KeepTileChooser *chooser =
      g_object_new (KEEP_TYPE_TILE_CHOOSER, "marks-solid", TRUE, "margin-top", 6, NULL);

  keep_tile_chooser_attach (chooser, keep_settings_page_get_document (page));
  g_signal_connect_object (chooser, "choosing", G_CALLBACK (keep_settings_page_leave_subject), page,
                           G_CONNECT_SWAPPED);
  return GTK_WIDGET (chooser);
}

const KeepTopic keep_tiles_topic = {
  "tiles",
  N_ ("Tiles"),
  fill,
  add,
  N_ ("Add a Tile"),
  N_ ("Remove the Tile’s Settings"),
  .remove = remove_tiles,
  .make_chooser = make_chooser,
};
