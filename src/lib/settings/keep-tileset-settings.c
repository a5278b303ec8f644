/* Adding, changing and removing a profile's tilesets. */

#include "config.h"

#include "profile/keep-profile-private.h"
#include "settings/keep-rule-settings.h"
#include "settings/keep-settings-edits.h"
#include "json/keep-json-private.h"
#include "json/keep-splices-private.h"

/* The image's name without its suffix, and with a number if that is taken. */
char *
keep_propose_tileset_name (KeepJson profile, const char *image_path)
{
  g_autofree char *stem = g_filename_display_basename (image_path);
  char *dot = strrchr (stem, '.');
  GString *name;

  if (dot != NULL && dot != stem)
    *dot = '\0';
  name = g_string_new (stem);
  for (int i = 2; keep_json_member (keep_json_member (profile, "tilesets"), name->str).text != NULL;
       i++)
    g_string_printf (name, "%s-%d", stem, i);
  return g_string_free (name, FALSE);
}

/* What is as usual is left out, unless the file has it. */
static void
set_number (
    KeepProfileEdit *self, const char *owner, const char *member, gint64 number, gint64 usual)
{
  KeepJson tileset = keep_json_lookup (keep_profile_edit_get_json (self), owner);

  if (number != usual || keep_json_member (tileset, member).text != NULL)
    keep_profile_edit_take_member (self, owner, member,
                                   number >= 0 ? keep_json_format ("%l", number) : NULL);
}

/* Adds the tileset if there is none of this name. */
void
keep_profile_edit_set_tileset (KeepProfileEdit *self,
                               const char *name,
                               const KeepTilesetSettings *settings)
{
  g_autofree char *pointer = keep_dup_item_pointer ("tilesets", name);
  const KeepSheetGrid *grid = &settings->grid;

  if (settings->image != NULL)
    keep_profile_edit_take_member (self, pointer, "image", keep_json_quote (settings->image));
  set_number (self, pointer, "tileWidth", grid->cell_width, 0);
  set_number (self, pointer, "tileHeight", grid->cell_height, grid->cell_width);
  set_number (self, pointer, "margin", grid->margin, 0);
  set_number (self, pointer, "spacing", grid->spacing, 0);
  keep_profile_edit_take_member (self, pointer, "colorKey",
                                 settings->color_key != NULL ? keep_json_quote (settings->color_key)
                                                             : NULL);
  set_number (self, pointer, "firstId", settings->first_id, -1);
}

static gboolean
only_adds_to_cell (KeepJson entry, const KeepTileset *tileset)
{
  static const char *const looks[] = { "tileset", "image", "like", "color" };
  gint64 id = -1;

  for (gsize i = 0; i < G_N_ELEMENTS (looks); i++)
    if (keep_json_member (entry, looks[i]).text != NULL)
      return FALSE;
  keep_json_get_int (keep_json_member (entry, "id"), &id);
  return tileset->first_id >= 0 && id >= tileset->first_id &&
         id < tileset->first_id + (gint64) tileset->columns * tileset->rows;
}

static gboolean
shows (KeepJson look, const KeepTileset *tileset)
{
  return keep_json_is_string (keep_json_member (look, "tileset"), tileset->name);
}

/* A tile that has an id of its own keeps that, its name and the like, and loses only its look. */
static void
forget_in_tiles (KeepSplices *splices, KeepJson root, const KeepTileset *tileset)
{
  KeepJson tiles = keep_json_member (root, "tiles");
  g_auto (KeepEntries) sets = keep_entries_read (keep_json_member (root, "autoTiles"));

  for (KeepJsonIter iter = keep_json_iter (tiles); keep_json_iter_next (&iter);)
    {
      KeepJson set = keep_json_member (iter.value, "autoTile");

      if (only_adds_to_cell (iter.value, tileset))
        {
          keep_splices_remove (splices, tiles.text, iter.value.text);
          continue;
        }
      if (keep_json_get_kind (set) == KEEP_JSON_STRING &&
          shows (keep_entries_find (&sets, set), tileset))
        keep_splices_set_member (splices, iter.value, "autoTile", NULL);
      if (!shows (iter.value, tileset))
        continue;
      keep_splices_set_member (splices, iter.value, "tileset", NULL);
      keep_splices_set_member (splices, iter.value, "cell", NULL);
      keep_splices_set_member (splices, iter.value, "frames", NULL);
    }
}

/* The sprites, sets and rules that are cut from it go too. */
void
keep_profile_edit_remove_tileset (KeepProfileEdit *self, const KeepTileset *tileset)
{
  g_autofree char *pointer = keep_dup_item_pointer ("tilesets", tileset->name);
  g_autoptr (KeepSplices) splices = NULL;
  KeepJson root;

  for (KeepJsonIter iter =
           keep_json_iter (keep_json_member (keep_profile_edit_get_json (self), "tileRules"));
       keep_json_iter_next (&iter);)
    if (shows (iter.value, tileset))
      {
        keep_profile_edit_fix_seeds (self, iter.index + 1, G_MAXSIZE);
        break;
      }
  root = keep_profile_edit_get_json (self);
  splices = keep_splices_new (root);
  forget_in_tiles (splices, root, tileset);
  for (KeepJsonIter section = keep_json_iter (root); keep_json_iter_next (&section);)
    for (KeepJsonIter iter = keep_json_iter (section.value);
         !keep_json_is_string (section.key, "tiles") && keep_json_iter_next (&iter);)
      if (shows (iter.value, tileset))
        keep_splices_remove (splices, section.value.text, iter.value.text);
  keep_profile_edit_splice (self, splices);
  keep_profile_edit_remove (self, pointer);
}
