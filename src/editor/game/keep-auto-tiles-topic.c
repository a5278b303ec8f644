#include "config.h"

#include "dialogs/keep-auto-tile-dialog.h"
#include "game/keep-topics.h"
#include "widgets/keep-thumbnail.h"
#include "widgets/keep-widgets.h"

#define PREVIEW_CELL_SIDE 24
#define MOST_NAMED_TILES 8

static GArray *
list_users (KeepSettingsPage *page, const char *key)
{
  return keep_list_auto_tile_users (keep_settings_page_get_profile (page),
                                    keep_settings_page_look_up (page, ""), key);
}

static void
add (KeepSettingsPage *page)
{
  KeepProfile *profile = keep_settings_page_get_profile (page);

  if (keep_profile_get_path (profile) == NULL || keep_profile_count_tilesets (profile) == 0)
    g_signal_emit_by_name (page, "message", _ ("First add a tileset that has its pictures"));
  else
    keep_auto_tile_dialog_show (GTK_WIDGET (page), keep_settings_page_get_document (page), NULL,
                                (KeepAutoTileAddedFunc) keep_settings_page_select);
}

static void
remove_set (KeepSettingsPage *page, const char *key)
{
  g_autoptr (KeepProfileEdit) edit = keep_settings_page_begin (page, _ ("Remove the Auto-Tile"));

  keep_profile_edit_remove_auto_tile (edit, keep_settings_page_get_profile (page), key);
  keep_settings_page_commit (page, edit);
}

static cairo_surface_t *
draw (KeepSettingsPage *page, const char *key, int size)
{
  g_autoptr (GArray) tiles = list_users (page, key);

  return keep_render_auto_tile_icon (keep_settings_page_get_profile (page),
                                     tiles->len > 0 ? g_array_index (tiles, KeepTile, 0) : 0, size);
}

static void
add_preview (KeepSettingsPage *page, KeepSettingsForm *form, KeepTile tile)
{
  gboolean is_new;
  GtkWidget *picture = keep_settings_form_add_widget (form, GTK_TYPE_PICTURE, &is_new);
  g_autoptr (GdkTexture) texture = keep_surface_to_texture (
      keep_render_auto_tile (keep_settings_page_get_profile (page), tile, PREVIEW_CELL_SIDE));

  g_object_set (picture, "paintable", texture, "can-shrink", FALSE, "content-fit",
                GTK_CONTENT_FIT_SCALE_DOWN, NULL);
  keep_set_accessible_label (picture, _ ("A shape painted with the set"));
}

static char *
describe_users (KeepSettingsPage *page, const GArray *tiles)
{
  GString *text = g_string_new (tiles->len == 0 ? _ ("None") : NULL);

  for (guint i = 0; i < MIN (tiles->len, MOST_NAMED_TILES); i++)
    {
      g_autofree char *label = keep_profile_dup_tile_label (keep_settings_page_get_profile (page),
                                                            g_array_index (tiles, KeepTile, i));

      g_string_append_printf (text, "%s%s", i > 0 ? ", " : "", label);
    }
  return g_string_free (g_string_append (text, tiles->len > MOST_NAMED_TILES ? ", …" : ""), FALSE);
}

static void
write_joins (gpointer page, KeepProfileEdit *edit, const char *pointer, const char *json)
{
  keep_profile_edit_take (edit, pointer,
                          json != NULL ? keep_dup_joins ((KeepJson){ json, strlen (json) }) : NULL);
}

static void
fill (KeepSettingsPage *page, KeepSettingsForm *form, const char *key)
{
  g_autofree char *at = keep_dup_item_pointer ("autoTiles", key);
  KeepJson set = keep_settings_page_look_up (page, at);
  KeepJson listed = keep_json_member (set, "joins");
  g_autofree char *joins = listed.text != NULL ? keep_json_dup_strict (listed) : NULL;
  g_autoptr (GArray) tiles = list_users (page, key);
  g_autofree char *users = describe_users (page, tiles);

  if (tiles->len > 0)
    add_preview (page, form, g_array_index (tiles, KeepTile, 0));
  keep_settings_form_add_group (form, NULL, NULL);
  keep_settings_page_add_name_row (page, NULL);
  keep_settings_form_add_note (form, _ ("Tile to Paint With"), users);
  keep_settings_form_add_entry (
      form, KEEP_TYPED_WORDS,
      &(KeepSetting){ _ ("Joins"), at, "/joins",
                      _ ("Groups and saved values, with commas between them, or * for all"),
                      _ ("Only Itself"), write_joins, joins });
  if (keep_json_member (set, "frameOffsets").text != NULL)
    keep_settings_form_add_entry (form, KEEP_TYPED_WHOLE,
                                  &(KeepSetting){ _ ("Frame Duration"), at, "/frameDuration",
                                                  _ ("In milliseconds"),
                                                  G_STRINGIFY (KEEP_USUAL_FRAME_DURATION) });
}

const KeepTopic keep_auto_tiles_topic = {
  "autoTiles",
  N_ ("Auto-Tiles"),
  fill,
  add,
  N_ ("Add an Auto-Tile"),
  N_ ("Remove the Auto-Tile"),
  N_ ("Paint with one tile, such as water, and its shores follow by themselves. Rooms save only "
      "that tile."),
  .draw = draw,
  .remove = remove_set,
};
