/* What a profile says of a game's records: items, stats, what is worth saving, and maps. */

#include "config.h"

#include <math.h>

#include "base/keep-error-private.h"
#include "base/keep-file-private.h"
#include "profile/keep-former-names-private.h"
#include "profile/keep-profile-private.h"
#include "json/keep-json-private.h"
#include "json/keep-scanner-private.h"

#define MOST_REGISTRY_BYTES ((gsize) 64 << 20)

/* The members of the profile's object @name, or the texts of that list; NULL if it has neither. */
static GHashTable *
index_section (KeepProfile *self, const char *name)
{
  KeepJson section = keep_json_member (self->json, name);
  GHashTable *table;

  if (keep_json_get_kind (section) < KEEP_JSON_ARRAY)
    return NULL;
  table = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  for (KeepJsonIter iter = keep_json_iter (section); keep_json_iter_next (&iter);)
    {
      char *key = keep_json_dup_text (iter.key.text != NULL ? iter.key : iter.value);

      if (key != NULL)
        g_hash_table_insert (table, key, g_memdup2 (&iter.value, sizeof iter.value));
      keep_index_former_names (table, iter.value, &iter.value, sizeof iter.value);
    }
  return table;
}

static gboolean
read_registry (KeepProfile *self, const char *path, GError **error)
{
  KeepJson whole;

  self->registry_bytes = keep_file_read (path, MOST_REGISTRY_BYTES, NULL, error);
  if (self->registry_bytes == NULL)
    return FALSE;
  if (keep_json_parse_file (self->registry_bytes, &whole, error))
    {
      self->registry =
          keep_json_member (whole, "maps").text != NULL ? keep_json_member (whole, "maps") : whole;
      if (keep_json_get_kind (self->registry) >= KEEP_JSON_ARRAY)
        return TRUE;
      keep_set_error (error, KEEP_ERROR_PROFILE,
                      _ ("A map registry must be a list of map packages"));
    }
  self->registry = KEEP_JSON_NONE;
  keep_file_prefix_error (error, path);
  return FALSE;
}

void
keep_profile_load_rules (KeepProfile *self)
{
  static const char *const names[KEEP_N_SECTIONS] = { "blueprints", "components", "items",
                                                      "plugins", "stats" };
  KeepJson setting = keep_json_member (self->json, "mapRegistry");
  g_autofree char *name = keep_json_dup_string (setting);
  g_autofree char *path = name != NULL ? keep_profile_resolve_file (self, name) : NULL;
  g_autoptr (GError) error = NULL;

  for (KeepSection section = 0; section < KEEP_N_SECTIONS; section++)
    self->sections[section] = index_section (self, names[section]);
  if (path != NULL && !read_registry (self, path, &error))
    keep_profile_complain (self, setting, "%s", error->message);
}

/* @name may be NULL. */
KeepJson
keep_profile_look_up (KeepProfile *self, KeepSection section, const char *name)
{
  const KeepJson *entry = self->sections[section] != NULL && name != NULL
                              ? g_hash_table_lookup (self->sections[section], name)
                              : NULL;

  return entry != NULL ? *entry : KEEP_JSON_NONE;
}

/**
 * keep_profile_get_stat_range:
 * @self: a profile
 * @component: such as "survival"
 * @stat: such as "health"
 * @least: (out): minus infinity where none is given
 * @most: (out): likewise, infinity
 *
 * Gives the bounds of a stat, such as a player's health.
 *
 * Returns: whether the profile lists that stat
 */
gboolean
keep_profile_get_stat_range (
    KeepProfile *self, const char *component, const char *stat, double *least, double *most)
{
  g_return_val_if_fail (KEEP_IS_PROFILE (self), FALSE);
  g_return_val_if_fail (component != NULL, FALSE);
  g_return_val_if_fail (stat != NULL, FALSE);
  g_return_val_if_fail (least != NULL, FALSE);
  g_return_val_if_fail (most != NULL, FALSE);

  KeepJson range =
      keep_json_member (keep_profile_look_up (self, KEEP_SECTION_STATS, component), stat);

  *least = -INFINITY;
  *most = INFINITY;
  keep_json_get_double (keep_json_member (range, "min"), least);
  keep_json_get_double (keep_json_member (range, "max"), most);
  return range.text != NULL;
}

/* For a member of what the layout calls a kind's stats. The profile lists those under that object's
 * name, or under the kind's. */
gboolean
keep_profile_get_own_stat_range (
    KeepProfile *self, KeepKind kind, const char *stat, double *least, double *most)
{
  const char *pointer = keep_profile_get_pointer (self, kind, KEEP_ROLE_STATS);
  const char *last = pointer != NULL ? strrchr (pointer, '/') : NULL;
  g_autofree char *component = last != NULL ? keep_json_pointer_next (&last) : NULL;

  *least = -INFINITY;
  *most = INFINITY;
  /* The ranges of our sample game say nothing of another's. */
  if (self->path == NULL)
    return FALSE;
  return keep_profile_get_stat_range (self, component, stat, least, most) ||
         keep_profile_get_stat_range (self, keep_profile_get_kind_name (self, kind), stat, least,
                                      most);
}

/**
 * keep_profile_judge_entity:
 *
 * Returns: what the entity's own `persist` tag says; else a transient component; else its blueprint
 */
KeepPersistence
keep_profile_judge_entity (KeepProfile *self, KeepJson entity)
{
  KeepJson tag = keep_json_member (entity, "persist");
  const KeepBlueprint *blueprint;

  for (KeepJsonIter iter = keep_json_iter (entity);
       tag.text == NULL && self->sections[KEEP_SECTION_COMPONENTS] != NULL &&
       keep_json_iter_next (&iter);)
    {
      g_autofree char *name = keep_json_dup_string (iter.key);

      if (keep_json_is_true (keep_json_member (
              keep_profile_look_up (self, KEEP_SECTION_COMPONENTS, name), "transient")))
        return KEEP_PERSIST_NO;
    }
  blueprint = tag.text == NULL ? keep_profile_find_stated_blueprint (self, entity) : NULL;
  if (blueprint != NULL)
    tag = keep_json_member (blueprint->json, "persist");
  if (tag.text == NULL || keep_json_get_kind (tag) == KEEP_JSON_NULL)
    return KEEP_PERSIST_UNSAID;
  return tag.text[0] == 'f' ? KEEP_PERSIST_NO : KEEP_PERSIST_YES;
}

static gboolean
is_same_word (KeepJson a, KeepJson b)
{
  g_autofree char *first = keep_json_dup_text (a);
  g_autofree char *second = keep_json_dup_text (b);
  gint64 whole[2];

  if (keep_json_get_kind (a) == KEEP_JSON_NUMBER && keep_json_get_int (a, &whole[0]) &&
      keep_json_get_int (b, &whole[1]))
    return whole[0] == whole[1];
  return first != NULL && g_strcmp0 (first, second) == 0;
}

/* Whether @package differs from the room's @reference in a member that both have. */
gboolean
keep_map_differs (KeepJson reference, KeepJson package, const char *name)
{
  KeepJson ours = keep_json_member (reference, name);
  KeepJson theirs = keep_json_member (package, name);

  return ours.text != NULL && theirs.text != NULL && !is_same_word (ours, theirs);
}

/**
 * keep_profile_find_map:
 * @reference: a room's `map`
 *
 * Returns: the registry's package of that id and version, else its last of that id, else nothing
 */
KeepJson
keep_profile_find_map (KeepProfile *self, KeepJson reference)
{
  KeepJson id = keep_json_member (reference, "id");
  KeepJson found = KEEP_JSON_NONE;

  for (KeepJsonIter iter = keep_json_iter (self->registry); keep_json_iter_next (&iter);)
    if (is_same_word (id, iter.key.text != NULL ? iter.key : keep_json_member (iter.value, "id")))
      {
        found = iter.value;
        if (!keep_map_differs (reference, found, "version"))
          break;
      }
  return found;
}

/* Whether `allowSecrets` has a pattern for @pointer, which starts at the room. */
gboolean
keep_profile_allows_secret (KeepProfile *self, const char *pointer)
{
  for (KeepJsonIter iter = keep_json_iter (keep_json_member (self->json, "allowSecrets"));
       keep_json_iter_next (&iter);)
    {
      g_autofree char *pattern = keep_json_dup_string (iter.value);

      if (pattern != NULL && *pattern != '\0' && keep_json_pointer_matches (pattern, pointer))
        return TRUE;
    }
  return FALSE;
}
