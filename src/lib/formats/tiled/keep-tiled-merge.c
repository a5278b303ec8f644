/* Joins what was changed here and in Tiled, for the trees that the merge of rooms does not see:
 * tilesets, and the settings of layers and of the map. */

#include "config.h"

#include "base/keep-secrets.h"
#include "base/keep-wording.h"
#include "diff/keep-conflict-private.h"
#include "diff/keep-diff-fields-private.h"
#include "diff/keep-diff-text-private.h"
#include "formats/tiled/keep-tiled-json-private.h"
#include "formats/tiled/keep-tiled-merge-private.h"
#include "formats/tiled/keep-tiled-tree-private.h"

enum
{
  BASE,
  OURS,
  THEIRS,
  N_SIDES
};

/* A side that has removed the value is absent. */
void
keep_tiled_add_conflict (GPtrArray *conflicts, const char *pointer, KeepJson ours, KeepJson theirs)
{
  KeepConflict *conflict = keep_conflict_list_add (
      conflicts, (KeepConflict){ keep_text_dup_masked (pointer, -1),
                                 .ours = keep_dup_shown_value (pointer, ours),
                                 .theirs = keep_dup_shown_value (pointer, theirs) });
  g_autofree char *subject = keep_dup_field_text (conflict->pointer);

  conflict->message = keep_conflict_describe (conflict, subject, KEEP_CONFLICT_VALUE);
}

/* The items of the list @name, by their ids or else their names. */
static JsonObject *
index_items (JsonObject *owner, const char *name)
{
  JsonObject *index = json_object_new ();

  KEEP_TILED_FOREACH (item, owner, name)
    {
      g_autofree char *key = keep_tiled_has (item, "id")
                                 ? keep_tiled_dup_node_json (keep_tiled_get (item, "id"))
                                 : g_strdup (keep_tiled_get_text (item, "name", ""));

      /* Terrain sets may have the same name. */
      while (keep_tiled_has (index, key))
        {
          g_autofree char *taken = key;

          key = g_strconcat (taken, "'", NULL);
        }
      json_object_set_object_member (index, key, json_object_ref (item));
    }
  return index;
}

/* A tileset lists only the tiles that it says something of, but it has the others too. */
static void
add_plain_tiles (JsonObject *const indexes[N_SIDES])
{
  for (int from = 0; from < N_SIDES; from++)
    KEEP_TILED_FOREACH_MEMBER (key, indexes[from])
      for (int to = 0; to < N_SIDES; to++)
        if (!keep_tiled_has (indexes[to], key))
          keep_tiled_copy_member (keep_tiled_ensure_object (indexes[to], key), "id",
                                  keep_tiled_get_object (indexes[from], key), "id");
}

static JsonNode *
merge_items (JsonObject *const sides[N_SIDES],
             const char *name,
             const char *pointer,
             GPtrArray *conflicts)
{
  g_autoptr (JsonObject) base = index_items (sides[BASE], name);
  g_autoptr (JsonObject) ours = index_items (sides[OURS], name);
  g_autoptr (JsonObject) theirs = index_items (sides[THEIRS], name);
  g_autoptr (JsonObject) merged = NULL;
  g_autoptr (JsonArray) list = json_array_new ();

  if (g_str_equal (name, "tiles"))
    add_plain_tiles ((JsonObject *const[]){ base, ours, theirs });
  merged = keep_tiled_dup_merged (base, ours, theirs, pointer, conflicts);
  KEEP_TILED_FOREACH_MEMBER (key, merged)
    json_array_add_element (list, json_node_copy (keep_tiled_get (merged, key)));
  return json_node_init_array (json_node_alloc (), list);
}

/* NULL if the member goes. */
static JsonNode *
merge_member (JsonObject *const sides[N_SIDES],
              const char *name,
              const char *parent,
              GPtrArray *conflicts)
{
  JsonNode *base = keep_tiled_get (sides[BASE], name);
  JsonNode *ours = keep_tiled_get (sides[OURS], name);
  JsonNode *theirs = keep_tiled_get (sides[THEIRS], name);
  g_autofree char *pointer = keep_json_pointer_append (parent, name);
  g_autofree char *our_text = NULL;
  g_autofree char *their_text = NULL;

  if (keep_tiled_equal (base, ours) || keep_tiled_equal (ours, theirs))
    return keep_tiled_copy_node (theirs);
  if (keep_tiled_equal (base, theirs))
    return keep_tiled_copy_node (ours);
  if (keep_tiled_as_object (ours) != NULL && keep_tiled_as_object (theirs) != NULL)
    {
      g_autoptr (JsonObject) merged =
          keep_tiled_dup_merged (keep_tiled_as_object (base), keep_tiled_as_object (ours),
                                 keep_tiled_as_object (theirs), pointer, conflicts);

      return json_node_init_object (json_node_alloc (), merged);
    }
  if (keep_is_one_of (name, "tiles properties wangsets") &&
      keep_tiled_get_list (sides[ours != NULL ? OURS : THEIRS], name) != NULL)
    return merge_items (sides, name, pointer, conflicts);
  our_text = ours != NULL ? keep_tiled_dup_node_json (ours) : NULL;
  their_text = theirs != NULL ? keep_tiled_dup_node_json (theirs) : NULL;
  keep_tiled_add_conflict (conflicts, pointer, keep_json_wrap (our_text),
                           keep_json_wrap (their_text));
  return keep_tiled_copy_node (theirs);
}

/* @base, which may be NULL, with the changes of both sides. Where they disagree theirs is taken,
 * and @conflicts gets one below @pointer. */
JsonObject *
keep_tiled_dup_merged (JsonObject *base,
                       JsonObject *ours,
                       JsonObject *theirs,
                       const char *pointer,
                       GPtrArray *conflicts)
{
  JsonObject *const sides[N_SIDES] = { base, ours, theirs };
  JsonObject *merged = json_object_new ();

  KEEP_TILED_FOREACH_MEMBER (name, theirs)
    keep_tiled_put (merged, name, merge_member (sides, name, pointer, conflicts));
  KEEP_TILED_FOREACH_MEMBER (name, ours)
    if (!keep_tiled_has (theirs, name))
      keep_tiled_put (merged, name, merge_member (sides, name, pointer, conflicts));
  return merged;
}
