/* Layers' ids, and tiles that are not integers. Both are interned, so that they compare and hash as
 * numbers, in any room of this process. What is stored or sent is always their text. */

#include "config.h"

#include "terrain/keep-terrain.h"
#include "json/keep-json-private.h"

/**
 * keep_layer_from_id:
 *
 * Returns: the layer with this id, in whichever room has one
 */
KeepLayer
keep_layer_from_id (const char *id)
{
  return g_str_equal (id, KEEP_MAIN_LAYER_ID) ? KEEP_MAIN_LAYER : g_quark_from_string (id);
}

const char *
keep_layer_get_id (KeepLayer layer)
{
  return layer == KEEP_MAIN_LAYER ? KEEP_MAIN_LAYER_ID : g_quark_to_string (layer);
}

static KeepTile
intern (const char *json)
{
  return KEEP_FIRST_TEXT_TILE + g_quark_from_string (json);
}

/**
 * keep_tile_from_text:
 *
 * Returns: the tile that a game saves as this text
 */
KeepTile
keep_tile_from_text (const char *text)
{
  g_autofree char *json = keep_json_quote (text);

  return intern (json);
}

/**
 * keep_tile_from_json: (skip)
 *
 * A number that is no integer of 32 bits, `true` and `false` count as text tiles.
 *
 * Returns: the tile; %KEEP_TILE_NONE for null, a list or an object
 */
KeepTile
keep_tile_from_json (KeepJson value)
{
  KeepJsonType type = keep_json_get_kind (value);
  g_autofree char *text = NULL;
  KeepTile number;

  if (type == KEEP_JSON_NUMBER && keep_json_get_int (value, &number) && keep_tile_is_valid (number))
    return number;
  if (type == KEEP_JSON_STRING)
    {
      text = keep_json_dup_string (value);
      return keep_tile_from_text (text);
    }
  if (type != KEEP_JSON_NUMBER && type != KEEP_JSON_BOOLEAN)
    return KEEP_TILE_NONE;
  text = g_strndup (value.text, value.length);
  return intern (text);
}

/**
 * keep_tile_get_text_json: (skip)
 *
 * Returns: a text tile as JSON, which is never freed; absent for any other tile
 */
KeepJson
keep_tile_get_text_json (KeepTile tile)
{
  return keep_json_wrap (keep_tile_is_text (tile) && tile - KEEP_FIRST_TEXT_TILE <= G_MAXUINT32
                             ? g_quark_to_string ((GQuark) (tile - KEEP_FIRST_TEXT_TILE))
                             : NULL);
}

/**
 * keep_tile_append_json:
 *
 * Appends what keep_tile_from_json() reads as @tile.
 */
void
keep_tile_append_json (GString *out, KeepTile tile)
{
  if (tile == KEEP_TILE_NONE)
    g_string_append (out, "null");
  else if (keep_tile_is_text (tile))
    g_string_append (out, keep_tile_get_text_json (tile).text);
  else
    g_string_append_printf (out, "%" G_GINT64_FORMAT, tile);
}

/**
 * keep_tile_dup_text:
 *
 * Returns: (transfer full): the tile as a person types it: its number, or its text without quotes
 */
char *
keep_tile_dup_text (KeepTile tile)
{
  g_autoptr (GString) out = NULL;

  if (keep_json_get_kind (keep_tile_get_text_json (tile)) == KEEP_JSON_STRING)
    return keep_json_dup_string (keep_tile_get_text_json (tile));
  out = g_string_new (NULL);
  keep_tile_append_json (out, tile);
  return g_string_free (g_steal_pointer (&out), FALSE);
}
