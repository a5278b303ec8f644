/* Makes in a JSON text the changes that lead from one tree to another, and leaves all else as it is
 * spelled. */

#include "config.h"

#include <math.h>

#include "formats/tiled/keep-tiled-difference-private.h"
#include "formats/tiled/keep-tiled-json-private.h"
#include "formats/tiled/keep-tiled-tree-private.h"
#include "json/keep-splices-private.h"

typedef struct
{
  KeepSplices *splices;
  gboolean is_from_tiled;
  gboolean is_in_types;
} Patcher;

static void
patch (const Patcher *self, KeepJson target, JsonNode *before, JsonNode *after, gboolean is_rest);

/* Tiled's XML keeps six digits of a number. */
static gboolean
is_same_number (double exported, double found)
{
  char digits[G_ASCII_DTOSTR_BUF_SIZE];

  return fabs (found - exported) < 1e-9 ||
         (g_ascii_strtod (g_ascii_formatd (digits, sizeof digits, "%.6g", found), NULL) == found &&
          fabs (found - exported) <= 0.5000001 * pow (10, floor (log10 (fabs (exported))) - 5));
}

/* Gives each number of @found the value that @exported has, where only Tiled's rounding is between
 * them. Both are objects in a map. */
void
keep_tiled_undo_rounding (JsonObject *found, JsonObject *exported)
{
  KEEP_TILED_FOREACH_MEMBER (name, exported)
    {
      guint next = 0;

      if (keep_is_one_of (
              name, "x y width height rotation opacity offsetx offsety parallaxx parallaxy") &&
          keep_tiled_has (found, name) &&
          is_same_number (keep_tiled_get_number (exported, name, 0),
                          keep_tiled_get_number (found, name, 0)))
        keep_tiled_copy_member (found, name, exported, name);
      else if (keep_is_one_of (name, "polygon polyline"))
        KEEP_TILED_FOREACH (point, exported, name)
          keep_tiled_undo_rounding (keep_tiled_next (found, name, &next), point);
    }
}

static void
insert (const Patcher *self, KeepJson container, const char *name, JsonNode *value)
{
  g_autofree char *key = name != NULL ? keep_json_quote (name) : NULL;
  g_autofree char *json = keep_tiled_dup_node_json (value);

  keep_splices_insert (self->splices, container.text, NULL, keep_json_wrap (key), json);
}

static void
patch_member (
    const Patcher *self, KeepJson target, const char *name, JsonNode *before, JsonNode *after)
{
  KeepJson member = keep_json_member (target, name);
  g_autoptr (JsonNode) present = after == NULL ? keep_tiled_node_from_json (member) : NULL;
  gboolean is_rest = self->is_from_tiled && keep_is_one_of (name, "tiled map");
  Patcher inner = { self->splices, self->is_from_tiled,
                    self->is_in_types || g_str_equal (name, "propertytypes") };

  /* Tiled's JSON has no types for the members of a class. */
  if (self->is_in_types && after == NULL && g_str_equal (name, "properties"))
    return;
  if (member.text == NULL && after != NULL)
    insert (self, target, name, after);
  /* An object that has gone may have members here that the trees do not know. */
  else if (after != NULL ||
           (keep_tiled_as_object (before) != NULL && keep_tiled_as_object (present) != NULL &&
            (is_rest || !keep_tiled_equal (present, before))))
    patch (&inner, member, before, after, is_rest);
  else if (member.text != NULL)
    keep_splices_remove (self->splices, target.text, member.text);
}

static void
patch_object (
    const Patcher *self, KeepJson target, JsonObject *before, JsonObject *after, gboolean is_rest)
{
  KEEP_TILED_FOREACH_MEMBER (name, after)
    if (!keep_tiled_equal (keep_tiled_get (before, name), keep_tiled_get (after, name)))
      patch_member (self, target, name, keep_tiled_get (before, name),
                    keep_tiled_get (after, name));
  KEEP_TILED_FOREACH_MEMBER (name, before)
    if (!keep_tiled_has (after, name) && (!is_rest || keep_is_one_of (name, KEEP_TILED_KNOWN_REST)))
      patch_member (self, target, name, keep_tiled_get (before, name), NULL);
}

static void
patch_list (const Patcher *self, KeepJson target, JsonArray *before, JsonArray *after)
{
  for (KeepJsonIter iter = keep_json_iter (target); keep_json_iter_next (&iter);)
    if (!keep_tiled_equal (json_array_get_element (before, iter.index),
                           json_array_get_element (after, iter.index)))
      patch (self, iter.value, json_array_get_element (before, iter.index),
             json_array_get_element (after, iter.index), FALSE);
  for (guint i = json_array_get_length (before); i < json_array_get_length (after); i++)
    insert (self, target, NULL, json_array_get_element (after, i));
}

static void
patch (const Patcher *self, KeepJson target, JsonNode *before, JsonNode *after, gboolean is_rest)
{
  g_autofree char *json = NULL;

  if (keep_json_get_kind (target) == KEEP_JSON_OBJECT &&
      (after == NULL || JSON_NODE_HOLDS_OBJECT (after)))
    patch_object (self, target, keep_tiled_as_object (before), keep_tiled_as_object (after),
                  is_rest);
  else if (keep_json_get_kind (target) == KEEP_JSON_ARRAY &&
           keep_tiled_get_value_type (before) == JSON_TYPE_ARRAY &&
           keep_tiled_get_value_type (after) == JSON_TYPE_ARRAY &&
           keep_json_count (target) == json_array_get_length (json_node_get_array (before)) &&
           keep_json_count (target) <= json_array_get_length (json_node_get_array (after)))
    patch_list (self, target, json_node_get_array (before), json_node_get_array (after));
  else
    {
      json = keep_tiled_dup_node_json (after);
      keep_splices_replace (self->splices, target, json);
    }
}

/* @whole with the changes from @before to @after made in @root, which is an object within it. NULL
 * if there are none. @is_from_tiled if @after may have passed through Tiled. */
char *
keep_tiled_dup_patched (
    KeepJson whole, KeepJson root, JsonObject *before, JsonObject *after, gboolean is_from_tiled)
{
  g_autoptr (KeepSplices) splices = keep_splices_new (root);

  patch_object (&(Patcher){ splices, is_from_tiled }, root, before, after, FALSE);
  return !keep_splices_is_empty (splices) ? keep_splices_apply (splices, whole) : NULL;
}
