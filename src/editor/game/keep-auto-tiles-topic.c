#include "config.h"

#include "dialogs/keep-auto-tile-dialog.h"
#include "game/keep-topics.h"
#include "game/keep-variant-rows.h"
#include "widgets/keep-thumbnail.h"
#include "widgets/keep-widgets.h"

#define PREVIEW_CELL_SIDE 24
#define MOST_NAMED_TILES 8
/* On the page: the mask whose pictures are shown. */
#define MASK_KEY "keep-mask"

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

/* The choice changes only what the page shows, so the edit stays empty. */
static void
choose_mask (gpointer page, KeepProfileEdit *edit, const char *pointer, const char *json)
{
  g_object_set_data_full (
      page, MASK_KEY, keep_json_dup_string ((KeepJson){ json, json != NULL ? strlen (json) : 0 }),
      g_free);
  keep_settings_page_refresh (page);
}

static char *
describe_mask (guint mask, gboolean is_fullest)
{
  static const char *const arrows[] = { "↑", "↗", "→", "↘", "↓", "↙", "←", "↖" };
  g_autoptr (GString) sides = g_string_new (NULL);

  if (mask == 0 || is_fullest)
    return g_strdup (mask == 0 ? _ ("Alone") : _ ("Inside"));
  for (gsize i = 0; i < G_N_ELEMENTS (arrows); i++)
    g_string_append (sides, (mask >> i & 1) != 0 ? arrows[i] : "");
  /* Translators: %s is arrows, one for each side on which the tile has its like. */
  return g_strdup_printf (_ ("Joined %s"), sides->str);
}

static cairo_surface_t *
draw_mask (gpointer page, guint position, int size)
{
  KeepJson set = keep_json_member (keep_settings_page_look_up (page, "/autoTiles"),
                                   keep_settings_page_get_key (page));
  g_autoptr (GArray) masks = keep_list_masks (set);
  g_autofree char *pointer =
      position < masks->len ? g_strdup_printf ("/cells/%u", g_array_index (masks, guint, position))
                            : NULL;

  return pointer != NULL ? keep_render_variant (page, set, keep_json_lookup (set, pointer), size)
                         : NULL;
}

static void
add_variant_rows (KeepSettingsPage *page, KeepSettingsForm *form, const char *at, KeepJson set)
{
  g_autoptr (GArray) masks = keep_list_masks (set);
  g_autoptr (GPtrArray) values = g_ptr_array_new_null_terminated (1, g_free, TRUE);
  g_autoptr (GPtrArray) labels = g_ptr_array_new_null_terminated (1, g_free, TRUE);
  const char *chosen = g_object_get_data (G_OBJECT (page), MASK_KEY);
  g_autofree char *json = NULL;
  g_autofree char *variants = NULL;

  for (guint i = 0; i < masks->len; i++)
    {
      g_ptr_array_add (values, g_strdup_printf ("%u", g_array_index (masks, guint, i)));
      g_ptr_array_add (labels, describe_mask (g_array_index (masks, guint, i), i == 0));
    }
  if (masks->len == 0)
    return;
  if (chosen == NULL || !g_strv_contains ((const char *const *) values->pdata, chosen))
    chosen = values->pdata[0];
  json = keep_json_quote (chosen);
  variants = g_strconcat (at, "/cells/", chosen, NULL);
  keep_settings_form_add_group (form, _ ("Variants"), NULL);
  keep_settings_form_add_choice (
      form, &(KeepSetting){ _ ("Shape"), .write = choose_mask, .json = json, .draw = draw_mask },
      (const char *const *) values->pdata, (const char *const *) labels->pdata);
  keep_add_variant_rows (page, at, variants);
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
  add_variant_rows (page, form, at, set);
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
