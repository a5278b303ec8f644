/* The page of the terrain sets. Their tiles are marked in a dialog. */

#include "config.h"

#include "dialogs/keep-terrain-set-dialog.h"
#include "game/keep-topics.h"

static void
show_dialog (KeepSettingsPage *page, const char *name)
{
  keep_terrain_set_dialog_show (GTK_WIDGET (page), keep_settings_page_get_document (page), name);
}

static void
add (KeepSettingsPage *page)
{
  show_dialog (page, NULL);
}

static void
mark_tiles (gpointer page, const char *pointer)
{
  show_dialog (page, keep_settings_page_get_key (page));
}

static const KeepTerrainSet *
find_set (KeepSettingsPage *page, const char *key)
{
  return keep_profile_find_terrain_set (keep_settings_page_get_profile (page),
                                        g_quark_try_string (key));
}

static cairo_surface_t *
draw (KeepSettingsPage *page, const char *key, int size)
{
  const KeepTerrainSet *set = find_set (page, key);
  KeepTile tile = set != NULL ? set->terrains[set->n_terrains].tile : KEEP_TILE_NONE;

  return tile != KEEP_TILE_NONE
             ? keep_render_tile (keep_settings_page_get_profile (page), tile, size)
             : NULL;
}

static char *
dup_terrain_names (const KeepTerrainSet *set)
{
  GString *names = g_string_new (NULL);

  for (guint i = 1; set != NULL && i <= set->n_terrains; i++)
    g_string_append_printf (names, "%s%s", i > 1 ? ", " : "", set->terrains[i].name);
  return g_string_free (names, FALSE);
}

static void
fill (KeepSettingsPage *page, KeepSettingsForm *form, const char *key)
{
  g_autofree char *at = keep_dup_item_pointer ("terrainSets", key);
  g_autofree char *names = dup_terrain_names (find_set (page, key));

  keep_settings_form_add_group (form, NULL, NULL);
  keep_settings_page_add_name_row (page, NULL);
  keep_settings_form_add_button (form, &(KeepSetting){ _ ("Terrains"), .subtitle = names },
                                 _ ("Mark Tiles…"), mark_tiles);
  if (!keep_profile_has_flips (keep_settings_page_get_profile (page)))
    return;
  keep_settings_form_add_group (
      form, _ ("Variants"),
      _ ("The brush may also place a tile in these ways, if the game has bits for them."));
  keep_settings_form_add_switch (form,
                                 &(KeepSetting){ _ ("Flipped Sideways"), at, "/transform/flipX" });
  keep_settings_form_add_switch (
      form, &(KeepSetting){ _ ("Flipped Upside Down"), at, "/transform/flipY" });
  keep_settings_form_add_switch (form, &(KeepSetting){ _ ("Turned"), at, "/transform/turn" });
  keep_settings_form_add_switch (
      form, &(KeepSetting){ _ ("Only Where No Other Fits"), at, "/transform/preferPlain" });
}

const KeepTopic keep_terrain_sets_topic = {
  "terrainSets",
  N_ ("Terrain Sets"),
  fill,
  add,
  N_ ("Add a Terrain Set"),
  N_ ("Remove the Terrain Set"),
  N_ ("A terrain set says which tiles show grass, water and the like at their corners or edges. "
      "You then paint a terrain, and the tiles are chosen to fit."),
  .draw = draw,
};
