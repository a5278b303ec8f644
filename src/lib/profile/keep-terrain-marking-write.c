/* Writes a marked terrain set to the profile. What the user has not changed keeps its bytes. */

#include "config.h"

#include "base/keep-error-private.h"
#include "profile/keep-profile-private.h"
#include "profile/keep-terrain-marking.h"
#include "json/keep-json-private.h"
#include "json/keep-splices-private.h"

typedef struct
{
  const KeepTerrainMarking *now;
  const KeepTerrainMarking *before;
  KeepSplices *splices;
} Writer;

/* Takes @json. */
static void
put_member (const Writer *self, KeepJson entry, const char *name, char *json)
{
  keep_splices_set_member (self->splices, entry, name, json);
  g_free (json);
}

/* Takes each of the @entries' texts. A first one has no neighbour to be spaced like. */
static void
append (const Writer *self, KeepJson list, GPtrArray *entries)
{
  g_autofree char *joined = NULL;
  g_autofree char *whole = NULL;

  if (keep_json_count (list) > 0)
    for (guint i = 0; i < entries->len; i++)
      keep_splices_insert (self->splices, list.text, NULL, KEEP_JSON_NONE, entries->pdata[i]);
  else if (entries->len > 0)
    {
      joined = g_strjoinv (",", (GStrv) entries->pdata);
      whole = g_strdup_printf ("[%s]", joined);
      keep_splices_replace (self->splices, list, whole);
    }
}

static char *
dup_color (const KeepMarkedTerrain *terrain)
{
  return g_strdup_printf ("\"#%06x\"", terrain->color & 0xffffff);
}

static void
change_terrain (const Writer *self, KeepJson entry, const KeepMarkedTerrain *terrain)
{
  const KeepMarkedTerrain *old =
      &g_array_index (self->before->terrains, KeepMarkedTerrain, terrain->source);

  if (!g_str_equal (old->name, terrain->name))
    put_member (self, entry, "name", keep_json_quote (terrain->name));
  if (old->color != terrain->color)
    put_member (self, entry, "color", dup_color (terrain));
}

/* Terrains stay in their order, and new ones come last. */
static void
write_terrains (const Writer *self, KeepJson list)
{
  const GArray *terrains = self->now->terrains;
  g_autoptr (GPtrArray) added = g_ptr_array_new_null_terminated (1, g_free, TRUE);
  guint next = 0;

  for (KeepJsonIter iter = keep_json_iter (list); keep_json_iter_next (&iter);)
    if (next < terrains->len &&
        g_array_index (terrains, KeepMarkedTerrain, next).source == iter.index)
      change_terrain (self, iter.value, &g_array_index (terrains, KeepMarkedTerrain, next++));
    else
      keep_splices_remove (self->splices, list.text, iter.value.text);
  for (; next < terrains->len; next++)
    {
      const KeepMarkedTerrain *terrain = &g_array_index (terrains, KeepMarkedTerrain, next);
      g_autofree char *color = dup_color (terrain);

      g_ptr_array_add (added, keep_json_format ("{'name':%s,'color':%j}", terrain->name,
                                                keep_json_wrap (color)));
    }
  append (self, list, added);
}

/* The tile's terrains at the spots that the set's type uses. */
static KeepWangId
get_used (const KeepTerrainMarking *marking, const KeepMarkedTile *tile)
{
  return tile->wang & keep_wang_fill (marking->type, 0xff);
}

static char *
dup_wang (KeepWangId wang)
{
  GString *out = g_string_new ("[");

  for (guint spot = 0; spot < KEEP_N_SPOTS; spot++)
    keep_json_append (out, "~%d", (int) keep_wang_get (wang, spot));
  return g_string_free (g_string_append_c (out, ']'), FALSE);
}

/* NULL for the usual weight. */
static char *
dup_weight (const KeepMarkedTile *tile)
{
  char text[G_ASCII_DTOSTR_BUF_SIZE];

  return tile->weight != 1 ? g_strdup (g_ascii_formatd (text, sizeof text, "%.15g", tile->weight))
                           : NULL;
}

static char *
dup_tile (const KeepMarkedTile *tile, KeepWangId wang)
{
  GString *out = g_string_new ("{\"id\":");
  g_autofree char *terrains = dup_wang (wang);
  g_autofree char *weight = dup_weight (tile);

  keep_tile_append_json (out, tile->tile);
  g_string_append_printf (out, ",\"terrains\":%s", terrains);
  if (weight != NULL)
    g_string_append_printf (out, ",\"weight\":%s", weight);
  return g_string_free (g_string_append_c (out, '}'), FALSE);
}

static void
change_tile (const Writer *self, KeepJson list, KeepJson entry)
{
  KeepTile id = keep_tile_from_json (keep_json_member (entry, "id"));
  const KeepMarkedTile *old = keep_terrain_marking_find_tile (self->before, id);
  const KeepMarkedTile *tile = keep_terrain_marking_find_tile (self->now, id);

  if (old == NULL || tile == NULL)
    return;
  if (get_used (self->now, tile) == 0 && get_used (self->before, old) != 0)
    {
      keep_splices_remove (self->splices, list.text, entry.text);
      return;
    }
  if (tile->wang != old->wang)
    put_member (self, entry, "terrains", dup_wang (get_used (self->now, tile)));
  if (tile->weight != old->weight)
    put_member (self, entry, "weight", dup_weight (tile));
}

static void
write_tiles (const Writer *self, KeepJson list)
{
  g_autoptr (GPtrArray) added = g_ptr_array_new_null_terminated (1, g_free, TRUE);

  for (KeepJsonIter iter = keep_json_iter (list); keep_json_iter_next (&iter);)
    change_tile (self, list, iter.value);
  for (guint i = self->before->tiles->len; i < self->now->tiles->len; i++)
    {
      const KeepMarkedTile *tile = &g_array_index (self->now->tiles, KeepMarkedTile, i);

      if (get_used (self->now, tile) != 0)
        g_ptr_array_add (added, dup_tile (tile, get_used (self->now, tile)));
    }
  append (self, list, added);
}

static void
write_lists (const KeepTerrainMarking *self,
             const KeepTerrainMarking *before,
             KeepProfileEdit *edit,
             const char *pointer)
{
  static const char *const names[] = { "terrains", "tiles" };
  g_autoptr (KeepSplices) splices = NULL;
  KeepJson set;

  for (gsize i = 0; i < G_N_ELEMENTS (names); i++)
    if (keep_json_get_kind (keep_json_member (keep_json_wrap (self->set), names[i])) !=
        KEEP_JSON_ARRAY)
      keep_profile_edit_take_member (edit, pointer, names[i], g_strdup ("[]"));
  set = keep_json_lookup (keep_profile_edit_get_json (edit), pointer);
  if (set.text == NULL)
    return;
  splices = keep_splices_new (keep_profile_edit_get_json (edit));
  write_terrains (&(Writer){ self, before, splices }, keep_json_member (set, "terrains"));
  write_tiles (&(Writer){ self, before, splices }, keep_json_member (set, "tiles"));
  keep_profile_edit_splice (edit, splices);
}

static gboolean
require_writable (const KeepTerrainMarking *self,
                  KeepJson sets,
                  const char *old_name,
                  const char *name,
                  GError **error)
{
  if (*name == '\0')
    return keep_fail (error, KEEP_ERROR_INVALID, _ ("The set needs a name"));
  if (g_strcmp0 (old_name, name) != 0 && keep_json_member (sets, name).text != NULL)
    return keep_fail (error, KEEP_ERROR_INVALID, _ ("There is a terrain set called “%s” already"),
                      name);
  return old_name == NULL ||
         keep_json_means_same (KEEP_JSON_NONE, keep_json_member (sets, old_name),
                               keep_json_wrap (self->set)) ||
         keep_fail (error, KEEP_ERROR_CHANGED,
                    _ ("Another program has changed the profile, so this was not done"));
}

/* Writes the set as @name. It replaces the one called @old_name, unless that is NULL. */
void
keep_terrain_marking_write (const KeepTerrainMarking *self,
                            KeepProfileEdit *edit,
                            const char *old_name,
                            const char *name)
{
  g_autofree char *pointer = keep_json_pointer_append ("/terrainSets", name);
  g_autofree char *old =
      old_name != NULL ? keep_json_pointer_append ("/terrainSets", old_name) : NULL;
  g_autoptr (KeepTerrainMarking) before = keep_terrain_marking_new (keep_json_wrap (self->set));
  const char *type = self->type == KEEP_TERRAIN_EDGES ? "edge" : "corner";
  GError *error = NULL;

  if (!require_writable (self, keep_json_member (keep_profile_edit_get_json (edit), "terrainSets"),
                         old_name, name, &error))
    {
      keep_profile_edit_fail (edit, error);
      return;
    }
  if (old != NULL)
    keep_profile_edit_rename (edit, old, name);
  if (old == NULL || self->type != before->type)
    keep_profile_edit_take_member (
        edit, pointer, "type", keep_json_quote (self->type == KEEP_TERRAIN_MIXED ? "mixed" : type));
  write_lists (self, before, edit, pointer);
}
