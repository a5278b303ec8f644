/* Adding, changing and removing a profile's tilesets. */

#include "config.h"

#include "profile/keep-profile-private.h"
#include "settings/keep-settings-edits.h"
#include "json/keep-json-private.h"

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

/* Takes @json. A value that means the same keeps its spelling. */
static void
set_member (KeepProfileEdit *self, const char *owner, const char *member, char *json)
{
  g_autofree char *pointer = keep_json_pointer_append (owner, member);
  KeepJson old = keep_json_lookup (keep_profile_edit_get_json (self), pointer);

  if (json == NULL || old.text == NULL ||
      !keep_json_means_same (KEEP_JSON_NONE, old, keep_json_wrap (json)))
    keep_profile_edit_set (self, pointer, json);
  g_free (json);
}

/* What is as usual is left out, unless the file has it. */
static void
set_number (
    KeepProfileEdit *self, const char *owner, const char *member, gint64 number, gint64 usual)
{
  KeepJson tileset = keep_json_lookup (keep_profile_edit_get_json (self), owner);

  if (number != usual || keep_json_member (tileset, member).text != NULL)
    set_member (self, owner, member, number >= 0 ? keep_json_format ("%l", number) : NULL);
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
    set_member (self, pointer, "image", keep_json_quote (settings->image));
  set_number (self, pointer, "tileWidth", grid->cell_width, 0);
  set_number (self, pointer, "tileHeight", grid->cell_height, grid->cell_width);
  set_number (self, pointer, "margin", grid->margin, 0);
  set_number (self, pointer, "spacing", grid->spacing, 0);
  set_member (self, pointer, "colorKey",
              settings->color_key != NULL ? keep_json_quote (settings->color_key) : NULL);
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

static void
remove_member (KeepProfileEdit *self, const char *owner, const char *member)
{
  set_member (self, owner, member, NULL);
}

/* A tile that has an id of its own keeps that, its name and the like, and loses only its look. */
static void
forget_in_tile (KeepProfileEdit *self, const char *pointer, const KeepTileset *tileset)
{
  KeepJson root = keep_profile_edit_get_json (self);
  KeepJson entry = keep_json_lookup (root, pointer);
  g_autofree char *set = keep_json_dup_string (keep_json_member (entry, "autoTile"));
  gboolean shows_it = keep_json_is_string (keep_json_member (entry, "tileset"), tileset->name);
  gboolean loses_set =
      set != NULL &&
      keep_json_is_string (
          keep_json_member (keep_json_member (keep_json_member (root, "autoTiles"), set),
                            "tileset"),
          tileset->name);

  if (only_adds_to_cell (entry, tileset))
    {
      keep_profile_edit_remove (self, pointer);
      return;
    }
  if (loses_set)
    remove_member (self, pointer, "autoTile");
  if (!shows_it)
    return;
  remove_member (self, pointer, "tileset");
  remove_member (self, pointer, "cell");
  remove_member (self, pointer, "frames");
}

/* The sprites, sets and rules that are cut from it go too. */
void
keep_profile_edit_remove_tileset (KeepProfileEdit *self, const KeepTileset *tileset)
{
  g_autofree char *pointer = keep_dup_item_pointer ("tilesets", tileset->name);
  g_autoptr (GPtrArray) tiles = keep_json_expand (keep_profile_edit_get_json (self), "/tiles/*");
  g_autoptr (GPtrArray) users = NULL;

  for (guint i = tiles->len; i > 0; i--)
    forget_in_tile (self, tiles->pdata[i - 1], tileset);
  users = keep_json_expand (keep_profile_edit_get_json (self), "/*/*/tileset");
  for (guint i = users->len; i > 0; i--)
    {
      char *user = users->pdata[i - 1];
      KeepJson name = keep_json_lookup (keep_profile_edit_get_json (self), user);

      *strrchr (user, '/') = '\0';
      if (keep_json_is_string (name, tileset->name))
        keep_profile_edit_remove (self, user);
    }
  keep_profile_edit_remove (self, pointer);
}
