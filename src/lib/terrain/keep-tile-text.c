/* Layers' ids, and tiles that are not integers. Both are interned, so that they compare and hash as
 * numbers, in any room of this process. What is stored or sent is always their text. */

#include "config.h"

#include "terrain/keep-terrain.h"
#include "json/keep-json-private.h"

/* Quarks would not do: GLib leaks their table each time it grows, which is gigabytes for a million
 * texts. */
static struct
{
  GMutex lock;
  GStringChunk *storage;
  GHashTable *numbers;
  GPtrArray *texts;
} interned;

/* Numbers start at 1. */
static guint
intern_text (const char *text)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&interned.lock);
  guint number;
  char *copy;

  if (interned.texts == NULL)
    {
      interned.storage = g_string_chunk_new (4096);
      interned.numbers = g_hash_table_new (g_str_hash, g_str_equal);
      interned.texts = g_ptr_array_new ();
    }
  number = GPOINTER_TO_UINT (g_hash_table_lookup (interned.numbers, text));
  if (number != 0)
    return number;
  copy = g_string_chunk_insert (interned.storage, text);
  g_ptr_array_add (interned.texts, copy);
  g_hash_table_insert (interned.numbers, copy, GUINT_TO_POINTER (interned.texts->len));
  return interned.texts->len;
}

/* NULL for a number that no text has. */
static const char *
get_interned_text (gint64 number)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&interned.lock);

  return interned.texts != NULL && number >= 1 && number <= interned.texts->len
             ? interned.texts->pdata[number - 1]
             : NULL;
}

/**
 * keep_layer_from_id:
 * @id: a layer's id
 *
 * Gives a layer's id its number. The layer need not exist yet.
 *
 * Returns: the layer with this id, in whichever room has one
 *
 * Since: 0.2
 */
KeepLayer
keep_layer_from_id (const char *id)
{
  g_return_val_if_fail (id != NULL, KEEP_MAIN_LAYER);

  return g_str_equal (id, KEEP_MAIN_LAYER_ID) ? KEEP_MAIN_LAYER : intern_text (id);
}

/**
 * keep_layer_get_id:
 * @layer: a tile layer
 *
 * Is the reverse of keep_layer_from_id().
 *
 * Returns: (nullable): the id; %NULL for a number that is no layer's
 *
 * Since: 0.2
 */
const char *
keep_layer_get_id (KeepLayer layer)
{
  return layer == KEEP_MAIN_LAYER ? KEEP_MAIN_LAYER_ID : get_interned_text (layer);
}

static KeepTile
intern_tile (const char *json)
{
  return KEEP_FIRST_TEXT_TILE + intern_text (json);
}

/**
 * keep_tile_from_text:
 * @text: UTF-8
 *
 * Gives a text its number as a tile, for a game that saves its tiles as texts.
 *
 * Returns: the tile that a game saves as this text
 *
 * Since: 0.2
 */
KeepTile
keep_tile_from_text (const char *text)
{
  g_return_val_if_fail (text != NULL, KEEP_TILE_NONE);

  g_autofree char *json = keep_json_quote (text);

  return intern_tile (json);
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
  return intern_tile (text);
}

/**
 * keep_tile_get_text_json: (skip)
 *
 * Returns: a text tile as JSON, which is never freed; absent for any other tile
 */
KeepJson
keep_tile_get_text_json (KeepTile tile)
{
  return keep_json_wrap (keep_tile_is_text (tile) ? get_interned_text (tile - KEEP_FIRST_TEXT_TILE)
                                                  : NULL);
}

/* FALSE for a number in the range of text tiles that no text was given. */
gboolean
keep_tile_exists (KeepTile tile)
{
  return !keep_tile_is_text (tile) || keep_tile_get_text_json (tile).text != NULL;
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
 * @tile: a tile
 *
 * Spells a tile.
 *
 * Returns: (transfer full): the tile as a person types it: its number, or its text without quotes
 *
 * Since: 0.2
 */
char *
keep_tile_dup_text (KeepTile tile)
{
  g_return_val_if_fail (keep_tile_exists (tile), NULL);

  g_autoptr (GString) out = NULL;

  if (keep_json_get_kind (keep_tile_get_text_json (tile)) == KEEP_JSON_STRING)
    return keep_json_dup_string (keep_tile_get_text_json (tile));
  out = g_string_new (NULL);
  keep_tile_append_json (out, tile);
  return g_string_free (g_steal_pointer (&out), FALSE);
}
