#include "config.h"

#include "base/keep-error-private.h"
#include "check/keep-check-private.h"
#include "check/keep-checker-private.h"
#include "host/keep-room-settings-private.h"
#include "model/keep-room-private.h"
#include "profile/keep-profile-private.h"
#include "json/keep-json-private.h"

static const char *const filter_names[] = { "terrain", "placed", "all" };

/* A value of the header that our format gives a meaning. In a game's own layout none has one. */
KeepJson
keep_snapshot_find_setting (KeepSnapshot *snapshot, const char *pointer)
{
  return snapshot->game_text == NULL ? keep_json_lookup (snapshot->header, pointer)
                                     : KEEP_JSON_NONE;
}

/* For the text of a header in our own format. */
gboolean
keep_header_is_persistent (const char *text)
{
  KeepJson header = KEEP_JSON_NONE;

  keep_json_parse (text, -1, &header, NULL);
  return !keep_json_same_text (keep_json_member (header, "persistent"), keep_json_wrap ("false"));
}

/* Returns -1 for a value that names no filter. */
static int
read_filter (KeepJson persist)
{
  for (int i = 0; i < (int) G_N_ELEMENTS (filter_names); i++)
    if (keep_json_is_string (persist, filter_names[i]))
      return i;
  return persist.text == NULL ? KEEP_FILTER_PLACED : -1;
}

gboolean
keep_require_save_filter (KeepJson persist, GError **error)
{
  return read_filter (persist) >= 0 ||
         keep_fail (error, KEEP_ERROR_INVALID,
                    _ ("“persist” must be “terrain”, “placed” or “all”"));
}

/* An unknown value, which only a file can have, counts as the default. */
KeepSaveFilter
keep_save_filter_read (KeepJson persist)
{
  int filter = read_filter (persist);

  return filter >= 0 ? (KeepSaveFilter) filter : KEEP_FILTER_PLACED;
}

/* Whether the room could start with the map that it names. @log, which may be NULL, gets the
 * findings that are no errors. */
gboolean
keep_require_map (KeepSnapshot *snapshot, GPtrArray *log, GError **error)
{
  g_autoptr (KeepReport) report = NULL;

  if (snapshot->game_text != NULL)
    return TRUE;
  report = keep_check_versions (snapshot);
  if (keep_json_member (snapshot->header, "map").text != NULL &&
      keep_json_member (snapshot->profile->json, "mapRegistry").text != NULL &&
      snapshot->profile->registry.text == NULL)
    return keep_fail (error, KEEP_ERROR_PROFILE,
                      _ ("The map registry cannot be read, so the room’s map cannot be checked"));
  for (guint i = 0; i < report->findings->len; i++)
    {
      const KeepFinding *finding = report->findings->pdata[i];

      if (g_str_has_prefix (finding->code, "map-") && finding->severity == KEEP_SEVERITY_ERROR)
        return keep_fail (error, KEEP_ERROR_INVALID, "%s", finding->message);
      if (g_str_has_prefix (finding->code, "map-") && log != NULL)
        g_ptr_array_add (log, g_strdup (finding->message));
    }
  return TRUE;
}

/* The entry of @profile's map registry for the room's map; absent if there is none. */
KeepJson
keep_snapshot_find_map_package (KeepSnapshot *snapshot, KeepProfile *profile)
{
  return keep_profile_find_map (profile, keep_snapshot_find_setting (snapshot, "/map"));
}

/* A map's nodes are a list of ids or of objects with an id, or an object whose keys are the ids. */
static KeepJson
find_node_id (const KeepJsonIter *node)
{
  if (node->key.text != NULL)
    return node->key;
  return keep_json_get_kind (node->value) == KEEP_JSON_OBJECT ? keep_json_member (node->value, "id")
                                                              : node->value;
}

/* The ids of a map's resource nodes. */
static GHashTable *
dup_node_ids (KeepJson nodes)
{
  GHashTable *ids = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (KeepJsonIter iter = keep_json_iter (nodes); keep_json_iter_next (&iter);)
    {
      char *id = keep_json_dup_text (find_node_id (&iter));

      if (id != NULL)
        g_hash_table_add (ids, id);
    }
  return ids;
}

/* Returns NULL if the room's map package does not list its nodes. */
GHashTable *
keep_snapshot_dup_map_nodes (KeepSnapshot *snapshot, KeepProfile *profile)
{
  KeepJson nodes = keep_json_member (keep_snapshot_find_map_package (snapshot, profile), "nodes");

  return nodes.text != NULL ? dup_node_ids (nodes) : NULL;
}

/* Whether the map still has this resource's node. @nodes may be NULL. */
gboolean
keep_resource_is_on_map (KeepSnapshot *snapshot, KeepJson resource, GHashTable *nodes)
{
  g_autofree char *id = keep_json_dup_text (keep_json_member (resource, "id"));
  g_autofree char *its_map = keep_json_dup_text (keep_json_member (resource, "map"));
  g_autofree char *map = keep_json_dup_text (keep_snapshot_find_setting (snapshot, "/map/id"));

  return (its_map == NULL || map == NULL || g_str_equal (its_map, map)) &&
         (nodes == NULL || (id != NULL && g_hash_table_contains (nodes, id)));
}
