/* The page of `tileRules`. A rule's key is its number, from 1, and its name. */

#include "config.h"

#include "game/keep-cell-dialog.h"
#include "game/keep-pattern-view.h"
#include "game/keep-topics.h"
#include "game/keep-variant-rows.h"

/* On the page: its pattern's view. */
#define VIEW_KEY "keep-pattern-view"

static char *
dup_key (gsize index, KeepJson rule)
{
  g_autofree char *name = keep_json_dup_string (keep_json_member (rule, "name"));

  return g_strdup_printf ("%u. %s", (guint) index + 1, name != NULL ? name : _ ("Decoration"));
}

static gsize
get_index (const char *key)
{
  return g_ascii_strtoull (key, NULL, 10) - 1;
}

static gsize
get_selected (KeepSettingsPage *page)
{
  return get_index (keep_settings_page_get_key (page));
}

static KeepJson
get_rule (KeepSettingsPage *page, gsize index)
{
  return keep_json_element (keep_settings_page_look_up (page, "/tileRules"), index);
}

static GStrv
list (KeepSettingsPage *page)
{
  g_autoptr (GStrvBuilder) keys = g_strv_builder_new ();

  for (KeepJsonIter iter = keep_json_iter (keep_settings_page_look_up (page, "/tileRules"));
       keep_json_iter_next (&iter);)
    {
      g_autofree char *key = dup_key (iter.index, iter.value);

      g_strv_builder_add (keys, key);
    }
  return g_strv_builder_end (keys);
}

static void
select_rule (KeepSettingsPage *page, gsize index)
{
  g_autofree char *key = dup_key (index, get_rule (page, index));

  if (get_rule (page, index).text != NULL)
    keep_settings_page_select (page, key);
}

static cairo_surface_t *
draw (KeepSettingsPage *page, const char *key, int size)
{
  KeepJson rule = get_rule (page, get_index (key));

  return keep_render_variant (page, rule, keep_json_member (rule, "cells"), size);
}

static gboolean
on_first_pictures_chosen (gpointer page, const KeepTileset *tileset, KeepRect block, GError **error)
{
  g_autoptr (KeepProfileEdit) edit = keep_settings_page_begin (page, _ ("Add a Decoration"));

  keep_profile_edit_add_rule (edit, tileset, block);
  if (!keep_document_commit_profile_edit (keep_settings_page_get_document (page), edit, error))
    return FALSE;
  select_rule (page, keep_json_count (keep_settings_page_look_up (page, "/tileRules")) - 1);
  return TRUE;
}

static void
add (KeepSettingsPage *page)
{
  keep_cell_dialog_show (GTK_WIDGET (page), keep_settings_page_get_document (page), TRUE,
                         KEEP_JSON_NONE, on_first_pictures_chosen);
}

static void
remove_rule (KeepSettingsPage *page, const char *key)
{
  g_autoptr (KeepProfileEdit) edit = keep_settings_page_begin (page, _ ("Remove the Decoration"));

  keep_profile_edit_remove_rule (edit, get_index (key));
  keep_settings_page_commit (page, edit);
}

static void
move (KeepSettingsPage *page, gsize to)
{
  g_autoptr (KeepProfileEdit) edit = keep_settings_page_begin (page, _ ("Move the Decoration"));

  keep_profile_edit_swap_rules (edit, get_selected (page), to);
  if (keep_settings_page_commit (page, edit))
    select_rule (page, to);
}

static void
move_up (gpointer page, const char *pointer)
{
  move (page, get_selected (page) - 1);
}

static void
move_down (gpointer page, const char *pointer)
{
  move (page, get_selected (page) + 1);
}

/* What the pattern asks of its selected cell. */
typedef struct
{
  int dx;
  int dy;
  KeepDemand demand;
  KeepJson tiles;
} Cell;

static Cell
get_cell (KeepSettingsPage *page)
{
  Cell cell;

  keep_pattern_view_get_cell (g_object_get_data (G_OBJECT (page), VIEW_KEY), &cell.dx, &cell.dy);
  cell.demand =
      keep_rule_get_demand (get_rule (page, get_selected (page)), cell.dx, cell.dy, &cell.tiles);
  return cell;
}

static char *
dup_tiles (const Cell *cell)
{
  return cell->tiles.text != NULL ? keep_json_dup_strict (cell->tiles) : NULL;
}

/* The choice's values are the demands' numbers. */
static void
write_demand (gpointer page, KeepProfileEdit *edit, const char *pointer, const char *json)
{
  Cell cell = get_cell (page);
  g_autofree char *tiles = dup_tiles (&cell);

  keep_profile_edit_set_demand (edit, get_selected (page), cell.dx, cell.dy,
                                g_ascii_digit_value (json[1]), tiles);
}

static void
write_tiles (gpointer page, KeepProfileEdit *edit, const char *pointer, const char *json)
{
  Cell cell = get_cell (page);
  g_autofree char *tiles = json != NULL ? keep_dup_joins ((KeepJson){ json, strlen (json) }) : NULL;

  keep_profile_edit_set_demand (edit, get_selected (page), cell.dx, cell.dy,
                                MAX (cell.demand, KEEP_DEMAND_ONE_OF), tiles);
}

/* Adds to the tiles of the pattern's selected cell. */
static void
write_more_tiles (gpointer page, KeepProfileEdit *edit, const KeepTile *tiles, gsize n_tiles)
{
  g_autoptr (GString) words = g_string_new ("[");

  for (KeepJsonIter iter = keep_json_iter (get_cell (page).tiles); keep_json_iter_next (&iter);)
    keep_json_append (words, "~%j", iter.value);
  for (gsize i = 0; i < n_tiles; i++)
    {
      g_autofree char *id = keep_tile_dup_text (
          keep_profile_get_tile_id (keep_settings_page_get_profile (page), tiles[i]));

      keep_json_append (words, "~%s", id);
    }
  g_string_append_c (words, ']');
  write_tiles (page, edit, NULL, words->str);
}

static gboolean
on_tiles_chosen (gpointer page, const KeepTileset *tileset, KeepRect block, GError **error)
{
  g_autoptr (KeepProfileEdit) edit = keep_settings_page_begin (page, _ ("Add a Tile"));
  g_autoptr (GArray) tiles = g_array_new (FALSE, FALSE, sizeof (KeepTile));

  for (gint64 y = block.y; y < block.y + block.height; y++)
    for (gint64 x = block.x; x < block.x + block.width; x++)
      {
        KeepTile tile = keep_profile_get_cell_tile (keep_settings_page_get_profile (page), tileset,
                                                    (int) (y * tileset->columns + x));

        if (tile != KEEP_TILE_NONE)
          g_array_append_val (tiles, tile);
      }
  if (tiles->len == 0)
    {
      g_set_error_literal (error, KEEP_ERROR, KEEP_ERROR_INVALID,
                           _ ("These cells are only pictures, not tiles"));
      return FALSE;
    }
  write_more_tiles (page, edit, &g_array_index (tiles, KeepTile, 0), tiles->len);
  return keep_document_commit_profile_edit (keep_settings_page_get_document (page), edit, error);
}

static void
choose_tiles (gpointer page, const char *pointer)
{
  keep_cell_dialog_show (page, keep_settings_page_get_document (page), TRUE,
                         get_rule (page, get_selected (page)), on_tiles_chosen);
}

static void
add_tile (gpointer page, KeepProfileEdit *edit, const char *pointer, const char *json)
{
  KeepDocument *document = keep_settings_page_get_document (page);
  g_autofree char *value =
      keep_json_dup_string ((KeepJson){ json, json != NULL ? strlen (json) : 0 });
  GError *error = NULL;
  KeepTile tile;

  if (!keep_snapshot_parse_tile (keep_document_get_snapshot (document),
                                 keep_document_get_layer (document), value != NULL ? value : "",
                                 &tile, &error))
    {
      keep_profile_edit_fail (edit, error);
      return;
    }
  write_more_tiles (page, edit, &tile, 1);
}

static void
add_cell_rows (KeepSettingsPage *page, KeepSettingsForm *form)
{
  static const char *const values[] = { "0", "1", "2", "3", "4", NULL };
  const char *labels[G_N_ELEMENTS (values)] = { NULL };
  Cell cell = get_cell (page);
  g_autofree char *demand = keep_json_quote (values[cell.demand]);
  g_autofree char *tiles = dup_tiles (&cell);

  for (KeepDemand each = 0; values[each] != NULL; each++)
    labels[each] = keep_demand_get_label (each);
  keep_settings_form_add_group (form, NULL,
                                _ ("The framed cell gets the picture where the pattern fits. Click "
                                   "a cell to say what it must be."));
  keep_settings_form_add_choice (
      form, &(KeepSetting){ _ ("Must Be"), .write = write_demand, .json = demand }, values, labels);
  keep_settings_form_add_button (form, &(KeepSetting){ _ ("Add Tiles from a Sheet") },
                                 _ ("Choose…"), choose_tiles);
  keep_settings_form_add_picker (form,
                                 &(KeepSetting){ _ ("Add a Tile by Name"), .write = add_tile },
                                 KEEP_VALUE_TILE, NULL, _ ("Choose…"));
  keep_settings_form_add_entry (form, KEEP_TYPED_WORDS,
                                &(KeepSetting){ _ ("Tiles"),
                                                .subtitle = _ ("Groups and saved values"),
                                                .write = write_tiles, .json = tiles });
}

static void
add_pattern (KeepSettingsPage *page, KeepSettingsForm *form, KeepJson rule)
{
  gboolean is_new;
  KeepPatternView *view = keep_settings_form_add_widget (form, KEEP_TYPE_PATTERN_VIEW, &is_new);

  if (is_new)
    g_signal_connect_swapped (view, "selecting", G_CALLBACK (keep_settings_page_leave_subject),
                              page);
  g_object_set_data (G_OBJECT (page), VIEW_KEY, view);
  keep_pattern_view_show (view, keep_settings_page_get_profile (page), rule);
  add_cell_rows (page, form);
}

static void
fill (KeepSettingsPage *page, KeepSettingsForm *form, const char *key)
{
  g_autofree char *at = g_strdup_printf ("/tileRules/%" G_GSIZE_FORMAT, get_index (key));
  g_autofree char *variants = keep_json_pointer_append (at, "cells");

  add_pattern (page, form, get_rule (page, get_index (key)));
  keep_settings_form_add_group (form, NULL, NULL);
  keep_settings_form_add_entry (form, KEEP_TYPED_TEXT, &(KeepSetting){ _ ("Name"), at, "/name" });
  keep_settings_form_add_entry (
      form, KEEP_TYPED_NUMBER,
      &(KeepSetting){ _ ("Chance"), at, "/chance", _ ("From 0 to 1"), "1" });
  keep_settings_form_add_switch (form, &(KeepSetting){ _ ("Also Flipped Sideways"), at, "/flipX" });
  keep_settings_form_add_switch (form, &(KeepSetting){ _ ("Also Upside Down"), at, "/flipY" });
  keep_settings_form_add_switch (form,
                                 &(KeepSetting){ _ ("Hides the Tile Beneath"), at, "/replace" });
  keep_settings_form_add_entry (form, KEEP_TYPED_WORDS,
                                &(KeepSetting){ _ ("Layers"), at, "/layers",
                                                _ ("Their ids, with commas between them"),
                                                _ ("All") });
  keep_settings_form_add_group (form, _ ("Order"),
                                _ ("A cell gets only the first decoration that fits."));
  keep_settings_form_add_button (form, &(KeepSetting){ _ ("Earlier") }, _ ("Move"), move_up);
  keep_settings_form_add_button (form, &(KeepSetting){ _ ("Later") }, _ ("Move"), move_down);
  keep_settings_form_add_group (form, _ ("Variants"), NULL);
  keep_add_variant_rows (page, at, variants);
}

const KeepTopic keep_decorations_topic = {
  "tileRules",
  N_ ("Decorations"),
  fill,
  add,
  N_ ("Add a Decoration"),
  N_ ("Remove the Decoration"),
  N_ ("A decoration, such as flowers on grass, is drawn by itself wherever its pattern fits. Rooms "
      "do not save it."),
  list,
  draw,
  remove_rule,
};
