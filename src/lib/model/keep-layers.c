/* Which layers a room has: from its header or its layout, and from its generator. */

#include "config.h"

#include "base/keep-error-private.h"
#include "model/keep-game-text-private.h"
#include "model/keep-snapshot-private.h"
#include "profile/keep-profile-private.h"

/* Whether a room's member `layers` has our shape. Any other is the game's, and only carried. */
gboolean
keep_are_our_layers (KeepJson list)
{
  g_autoptr (GHashTable) ids = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (KeepJsonIter iter = keep_json_iter (list); keep_json_iter_next (&iter);)
    {
      char *id = keep_json_dup_string (keep_json_member (iter.value, "id"));

      if (id == NULL || !g_hash_table_add (ids, id) || *id == '\0' ||
          keep_json_get_kind (keep_json_member (iter.value, "terrain")) !=
              (g_str_equal (id, KEEP_MAIN_LAYER_ID) ||
                       keep_layer_entry_get_type (iter.value) != KEEP_LAYER_TILES
                   ? KEEP_JSON_ABSENT
                   : KEEP_JSON_ARRAY))
        return FALSE;
    }
  return keep_json_get_kind (list) == KEEP_JSON_ARRAY;
}

static void
clear_info (gpointer data)
{
  KeepLayerInfo *info = data;

  g_free (info->name);
  g_free ((char *) info->json.text);
}

static KeepJson
copy_json (KeepJson json)
{
  return (KeepJson){ g_strndup (json.text, json.length), json.length };
}

static KeepLayerInfo *
copy_info (const KeepLayerInfo *info)
{
  KeepLayerInfo *copy = g_memdup2 (info, sizeof *info);

  copy->name = g_strdup (info->name);
  copy->json = copy_json (info->json);
  return copy;
}

static void
free_info (KeepLayerInfo *info)
{
  clear_info (info);
  g_free (info);
}

G_DEFINE_BOXED_TYPE (KeepLayerInfo, keep_layer_info, copy_info, free_info)

static KeepLayerLook *
copy_layer_look (const KeepLayerLook *self)
{
  return g_memdup2 (self, sizeof *self);
}

G_DEFINE_BOXED_TYPE (KeepLayerLook, keep_layer_look, copy_layer_look, g_free)

static KeepLayerInfo *
find_info (GArray *layers, KeepLayer layer)
{
  for (guint i = 0; i < layers->len; i++)
    if (g_array_index (layers, KeepLayerInfo, i).layer == layer)
      return &g_array_index (layers, KeepLayerInfo, i);
  return NULL;
}

static KeepLayerInfo
make_info (KeepLayer layer, const char *name, gboolean is_stored, KeepJson entry)
{
  KeepLayerStyle style = keep_layer_style_read (entry);

  if (name == NULL || *name == '\0')
    name = layer == KEEP_MAIN_LAYER ? _ ("Terrain") : keep_layer_get_id (layer);
  return (KeepLayerInfo){
    layer,           g_strdup (name),   { style.opacity, style.is_visible, style.is_locked },
    is_stored,       KEEP_TILE_NONE,    keep_layer_entry_get_type (entry),
    KEEP_MAIN_LAYER, copy_json (entry), style
  };
}

static void
add_own_layers (GArray *layers, KeepJson list)
{
  for (KeepJsonIter iter = keep_json_iter (keep_are_our_layers (list) ? list : KEEP_JSON_NONE);
       keep_json_iter_next (&iter);)
    {
      g_autofree char *id = keep_json_dup_string (keep_json_member (iter.value, "id"));
      g_autofree char *name = keep_json_dup_string (keep_json_member (iter.value, "name"));
      KeepLayerInfo info = make_info (keep_layer_from_id (id), name, TRUE, iter.value);

      g_array_append_val (layers, info);
    }
  if (find_info (layers, KEEP_MAIN_LAYER) == NULL)
    g_array_prepend_vals (
        layers, (KeepLayerInfo[]){ make_info (KEEP_MAIN_LAYER, NULL, TRUE, KEEP_JSON_NONE) }, 1);
}

/* The first layer of that @type from index @first on that has the @id. */
static const KeepLayerInfo *
find_named (GArray *layers, guint first, KeepLayerType type, KeepJson id)
{
  for (guint i = first; id.text != NULL && i < layers->len; i++)
    {
      const KeepLayerInfo *info = &g_array_index (layers, KeepLayerInfo, i);

      if (info->type == type && keep_json_is_string (id, keep_layer_get_id (info->layer)))
        return info;
    }
  return NULL;
}

/* A group is listed after its members, so none can hold itself. */
static void
inherit_styles (GArray *layers)
{
  for (guint i = layers->len; i-- > 0;)
    {
      KeepLayerInfo *info = &g_array_index (layers, KeepLayerInfo, i);
      const KeepLayerInfo *group =
          find_named (layers, i + 1, KEEP_LAYER_GROUP, keep_json_member (info->json, "group"));

      info->style.opacity = info->look.opacity;
      info->style.is_visible = info->look.is_visible;
      info->style.is_locked = info->look.is_locked;
      info->group = group != NULL ? group->layer : KEEP_MAIN_LAYER;
      info->shown =
          group != NULL ? keep_layer_style_inherit (info->style, &group->shown) : info->style;
    }
}

/* Adds the generator's layers that the room does not list, at the very back. */
static void
add_generated_layers (GArray *layers, KeepGenerator *generator)
{
  const char *const *ids = generator != NULL ? keep_generator_get_info (generator)->layers : NULL;

  for (guint n_added = 0; ids != NULL && *ids != NULL; ids++)
    if (find_info (layers, keep_layer_from_id (*ids)) == NULL)
      {
        KeepLayerInfo info = make_info (keep_layer_from_id (*ids), NULL, FALSE, KEEP_JSON_NONE);

        g_array_insert_val (layers, n_added, info);
        n_added++;
      }
}

/* Works the list of layers out again, from the header, the base and the looks that were set for
 * this room alone. */
void
keep_snapshot_update_layers (KeepSnapshot *self)
{
  GPtrArray *games = self->profile->layout->layers;
  GArray *layers = g_array_new (FALSE, FALSE, sizeof (KeepLayerInfo));

  g_array_set_clear_func (layers, clear_info);
  for (guint i = 0; i < games->len; i++)
    {
      const KeepLayerLayout *layer = games->pdata[i];
      KeepLayerInfo info = make_info (layer->layer, layer->name, TRUE, KEEP_JSON_NONE);

      info.look.is_visible = !layer->is_hidden;
      info.clear_tile = layer->layer != KEEP_MAIN_LAYER ? layer->empty : KEEP_TILE_NONE;
      g_array_append_val (layers, info);
    }
  if (self->game_text == NULL)
    {
      add_own_layers (layers, keep_json_member (self->header, "layers"));
      add_generated_layers (layers, keep_base_get_generator (self->base));
    }
  for (guint i = 0; self->looks != NULL && i < self->looks->len; i++)
    {
      const KeepLayerInfo *wanted = &g_array_index (self->looks, KeepLayerInfo, i);
      KeepLayerInfo *info = find_info (layers, wanted->layer);

      if (info != NULL)
        info->look = wanted->look;
    }
  inherit_styles (layers);
  self->look = keep_room_look_read (self->game_text == NULL ? self->header : KEEP_JSON_NONE);
  g_clear_pointer (&self->layers, g_array_unref);
  self->layers = layers;
}

/* Whether a picture of the room would be put together in the same way. */
gboolean
keep_layers_look_alike (GArray *a, GArray *b)
{
  for (guint i = 0; i < MIN (a->len, b->len); i++)
    {
      const KeepLayerInfo *first = &g_array_index (a, KeepLayerInfo, i);
      const KeepLayerInfo *second = &g_array_index (b, KeepLayerInfo, i);

      if (first->layer != second->layer || first->type != second->type ||
          !keep_layer_style_looks_alike (&first->shown, &second->shown) ||
          (first->type > KEEP_LAYER_GROUP && !keep_json_same_text (first->json, second->json)))
        return FALSE;
    }
  return a->len == b->len;
}

/**
 * keep_snapshot_get_layers: (skip)
 * @n_layers: (out): 0 for a file in which no terrain is understood
 *
 * Returns: (array length=n_layers) (transfer none): the layers of every type, back to front
 */
const KeepLayerInfo *
keep_snapshot_get_layers (KeepSnapshot *self, guint *n_layers)
{
  *n_layers = self->layers->len;
  return (const KeepLayerInfo *) (gpointer) self->layers->data;
}

/**
 * keep_snapshot_dup_layer_ids:
 * @self: a snapshot
 *
 * Lists the tile layers.
 *
 * Returns: (transfer full): their ids, back to front
 *
 * Since: 0.2
 */
GStrv
keep_snapshot_dup_layer_ids (KeepSnapshot *self)
{
  g_return_val_if_fail (self != NULL, NULL);

  guint n_layers;
  const KeepLayerInfo *layers = keep_snapshot_get_layers (self, &n_layers);
  GStrv ids = g_new0 (char *, n_layers + 1);

  for (guint i = 0, n_ids = 0; i < n_layers; i++)
    if (layers[i].type == KEEP_LAYER_TILES)
      ids[n_ids++] = g_strdup (keep_layer_get_id (layers[i].layer));
  return ids;
}

/* The object layer that the part's figure names; NULL if it lies over all layers. */
const KeepLayerInfo *
keep_snapshot_find_parts_layer (KeepSnapshot *self, const KeepPart *part)
{
  return find_named (self->layers, 0, KEEP_LAYER_OBJECTS,
                     keep_json_member (keep_part_find_figure_member (part), "layer"));
}

gboolean
keep_snapshot_has_object_layers (KeepSnapshot *self)
{
  for (guint i = 0; i < self->layers->len; i++)
    if (g_array_index (self->layers, KeepLayerInfo, i).type == KEEP_LAYER_OBJECTS)
      return TRUE;
  return FALSE;
}

/* Whether @layer is @group, or lies in it at any depth. KEEP_MAIN_LAYER stands for the room. */
gboolean
keep_snapshot_group_holds (KeepSnapshot *self, KeepLayer group, KeepLayer layer)
{
  /* A group is listed after its members, so one pass climbs through all of them. */
  for (guint i = 0; layer != group && i < self->layers->len; i++)
    {
      const KeepLayerInfo *info = &g_array_index (self->layers, KeepLayerInfo, i);

      if (info->layer == layer && info->group != KEEP_MAIN_LAYER)
        layer = info->group;
    }
  return layer == group || group == KEEP_MAIN_LAYER;
}

/* Whether an object layer draws its records from the top down. @self may be NULL. */
gboolean
keep_layer_info_sorts_by_y (const KeepLayerInfo *self)
{
  return self != NULL &&
         keep_json_is_string (keep_json_member (self->json, "drawOrder"), "topdown");
}

gboolean
keep_layer_info_require_tiles (const KeepLayerInfo *self, GError **error)
{
  return self->type == KEEP_LAYER_TILES ||
         keep_fail (error, KEEP_ERROR_INVALID, _ ("“%s” is not a tile layer"), self->name);
}

/**
 * keep_snapshot_get_layer:
 * @self: a snapshot
 * @layer: a tile layer
 *
 * Describes a tile layer.
 *
 * Returns: (nullable) (transfer none): that layer, if the room has it
 *
 * Since: 0.2
 */
const KeepLayerInfo *
keep_snapshot_get_layer (KeepSnapshot *self, KeepLayer layer)
{
  g_return_val_if_fail (self != NULL, NULL);

  return find_info (self->layers, layer);
}

/**
 * keep_snapshot_find_layer:
 * @self: a snapshot
 * @id: (nullable): a layer's id, or else its name; %NULL for the main one
 * @layer: (out): a tile layer
 *
 * Finds a tile layer as a user names it.
 *
 * Returns: whether the room has that layer. If not, the message names those that it has.
 *
 * Since: 0.2
 */
gboolean
keep_snapshot_find_layer (KeepSnapshot *self, const char *id, KeepLayer *layer, GError **error)
{
  g_return_val_if_fail (self != NULL, FALSE);
  g_return_val_if_fail (layer != NULL, FALSE);

  g_autoptr (GString) ids = g_string_new (NULL);
  const KeepLayerInfo *named = NULL;

  id = id != NULL ? id : KEEP_MAIN_LAYER_ID;
  for (guint i = 0; i < self->layers->len; i++)
    {
      const KeepLayerInfo *info = &g_array_index (self->layers, KeepLayerInfo, i);

      if (g_str_equal (id, keep_layer_get_id (info->layer)) ||
          (named == NULL && g_str_equal (id, info->name)))
        named = info;
      g_string_append_printf (ids, "%s%s", i > 0 ? ", " : "", keep_layer_get_id (info->layer));
    }
  if (named != NULL)
    {
      *layer = named->layer;
      return TRUE;
    }
  if (self->layers->len == 0)
    return keep_fail (error, KEEP_ERROR_NOT_FOUND,
                      _ ("No terrain is understood in this file. If it has some, say where under "
                         "“layout” in the profile"));
  return keep_fail (error, KEEP_ERROR_NOT_FOUND, _ ("The room has no layer “%s”; it has %s"), id,
                    ids->str);
}

/**
 * keep_snapshot_parse_tile:
 * @self: a snapshot
 * @layer: a tile layer
 * @text: a tile as typed
 * @tile: (out): a tile
 *
 * Reads a tile as a user types it. Where the layer's tiles are texts, "12" is a text too.
 *
 * Returns: whether @text is a tile of the sort that the layer holds
 *
 * Since: 0.2
 */
gboolean
keep_snapshot_parse_tile (
    KeepSnapshot *self, KeepLayer layer, const char *text, KeepTile *tile, GError **error)
{
  g_return_val_if_fail (self != NULL, FALSE);
  g_return_val_if_fail (text != NULL, FALSE);
  g_return_val_if_fail (tile != NULL, FALSE);

  if (self->game_text != NULL && keep_game_text_parse_tile (self->game_text, layer, text, tile))
    return TRUE;
  return keep_tile_parse (text, tile) ||
         keep_fail (error, KEEP_ERROR_INVALID, _ ("“%s” is not an integer of 32 bits"), text);
}

/**
 * keep_snapshot_has_text_tiles:
 *
 * Returns: whether the game saves some of the layer's tiles as texts
 */
gboolean
keep_snapshot_has_text_tiles (KeepSnapshot *self, KeepLayer layer)
{
  const KeepLayerLayout *layout = keep_layout_find_layer (self->profile->layout, layer);

  return layout != NULL && (self->game_text->seen[layout->number] & KEEP_SEEN_TEXT) != 0;
}

/**
 * keep_snapshot_get_empty_tile:
 * @self: a snapshot
 * @layer: a tile layer
 *
 * Tells how a cell is emptied.
 *
 * Returns: what an eraser paints on the layer: a hole, the game's own empty tile, or
 *   %KEEP_TILE_NONE where removing the cell is what empties it
 *
 * Since: 0.2
 */
KeepTile
keep_snapshot_get_empty_tile (KeepSnapshot *self, KeepLayer layer)
{
  g_return_val_if_fail (self != NULL, KEEP_TILE_NONE);

  if (self->game_text != NULL)
    return keep_game_text_get_empty_tile (self->game_text, layer);
  return layer == KEEP_MAIN_LAYER || keep_base_has_layer (self->base, layer) ? 0 : KEEP_TILE_NONE;
}

void
keep_snapshot_set_layer_look (KeepSnapshot *self, KeepLayer layer, const KeepLayerLook *look)
{
  g_autoptr (GArray) shared = self->looks;
  KeepLayerInfo *earlier;

  self->looks =
      shared != NULL ? g_array_copy (shared) : g_array_new (FALSE, FALSE, sizeof (KeepLayerInfo));
  earlier = find_info (self->looks, layer);
  if (earlier != NULL)
    earlier->look = *look;
  else
    g_array_append_vals (self->looks, &(KeepLayerInfo){ layer, .look = *look }, 1);
  keep_snapshot_update_layers (self);
}

/* Shows the layers as keep_snapshot_set_layer_look() has made @other show them. */
void
keep_snapshot_take_looks (KeepSnapshot *self, KeepSnapshot *other)
{
  g_clear_pointer (&self->looks, g_array_unref);
  self->looks = other->looks != NULL ? g_array_ref (other->looks) : NULL;
  keep_snapshot_update_layers (self);
}
