/* The rules for versions: of the format, the generator, the map, and each record and component. */

#include "config.h"

#include "check/keep-check-versions-private.h"
#include "check/keep-checker-private.h"
#include "check/keep-report-private.h"
#include "migrate/keep-migrate-private.h"
#include "migrate/keep-migrate-version-private.h"

/* The versions in which one subject of migrations was found. */
typedef struct
{
  const char *subject;
  gboolean is_component;
  gint64 supported;
  gint64 oldest; /* 0 until one is found */
  gint64 newest;
} VersionRange;

static void
check_format (KeepChecker *self, const KeepNode *header)
{
  KeepVersion version = self->snapshot->version;
  const KeepNode *node = keep_node_member (header, "v");
  g_autofree char *found = node != NULL ? keep_node_dup_word (node) : g_strdup ("0");
  g_autofree char *listed =
      keep_json_dup_strict (keep_json_member (self->profile->json, "roomVersions"));
  g_autofree char *description = keep_version_describe (version);
  gboolean is_older =
      version.state == KEEP_VERSION_OLDER && !keep_profile_owns_version (self->profile);

  if (version.state == KEEP_VERSION_UNSUPPORTED || is_older)
    keep_checker_add (self, is_older ? "format-older" : "format-newer", node, "%s", description);
  keep_report_add_version (
      self->report, _ ("Format"), found,
      listed != NULL ? listed
                     : G_STRINGIFY (KEEP_FORMAT_VERSION),
                                    version.state != KEEP_VERSION_UNSUPPORTED && !is_older);
}

static void
check_generator (KeepChecker *self, const KeepNode *header)
{
  const KeepNode *name = keep_node_member (header, "gen");
  const KeepNode *stamp = keep_node_member (header, "genStamp");
  g_autofree char *gen = keep_json_dup_string (keep_node_get_json (name));
  g_autofree char *found = keep_node_dup_word (stamp);
  KeepGenerator *games_own = keep_profile_get_generator (self->profile, gen);
  const char *supported =
      games_own != NULL ? keep_generator_get_info (games_own)->stamp : KEEP_GENERATOR_STAMP;
  KeepBaseStatus status = keep_base_probe (self->snapshot->base);
  /* Without a profile, another game's stamp is only something that we do not know. */
  gboolean differs = stamp != NULL && supported != NULL && !g_str_equal (found, supported) &&
                     (games_own != NULL || g_str_has_prefix (found, "tilekeep/"));

  if (differs)
    keep_checker_add (self, "generator-stamp", stamp,
                      _ ("The base was made by “%s”, but the generator here is “%s”"), found,
                      supported);
  if (games_own != NULL && keep_generator_get_problem (games_own) != NULL &&
      !keep_profile_needs_trust (self->profile))
    keep_checker_add (self, "generator-failed", name, "%s", keep_generator_get_problem (games_own));
  else if (status != KEEP_BASE_EXACT && !differs)
    keep_checker_add (self, "base-inexact", name, "%s",
                      keep_base_get_reason (self->snapshot->base));
  keep_report_add_version (self->report, _ ("Generator"), stamp != NULL ? found : _ ("no stamp"),
                           supported != NULL ? supported : _ ("the profile’s"),
                           status == KEEP_BASE_EXACT && !differs);
}

static char *
dup_member_word (KeepJson object, const char *name)
{
  return keep_node_dup_word (&(KeepNode){ .value = keep_json_member (object, name) });
}

/* Returns whether the room and the registry agree about the map's @member. */
static gboolean
compare_with_package (KeepChecker *self, const KeepNode *map, KeepJson package, const char *member)
{
  g_autofree char *code = g_strconcat ("map-", member, NULL);
  g_autofree char *ours = dup_member_word (map->value, member);
  g_autofree char *theirs = dup_member_word (package, member);

  if (!keep_map_differs (map->value, package, member))
    return TRUE;
  keep_checker_add (self, code, keep_node_member (map, member),
                    _ ("The room was saved with the map’s “%s” at %s, but the registry has %s"),
                    member, ours, theirs);
  return FALSE;
}

static void
check_map (KeepChecker *self, const KeepNode *map)
{
  KeepJson package = keep_profile_find_map (self->profile, map->value);
  KeepJson deprecated = keep_json_member (package, "deprecated");
  g_autofree char *id = dup_member_word (map->value, "id");
  g_autofree char *title = g_strdup_printf (_ ("Map “%s”"), id);
  g_autofree char *found = dup_member_word (map->value, "version");
  g_autofree char *supported = dup_member_word (package, "version");
  guint n_before = self->report->findings->len;

  self->map_id = keep_json_dup_text (keep_json_member (map->value, "id"));
  if (self->map_id == NULL)
    keep_checker_add (self, "malformed-member", map, _ ("“%s” is missing here"), "id");
  else if (self->profile->registry.text != NULL && package.text == NULL)
    keep_checker_add (self, "map-unknown", keep_node_member (map, "id"),
                      _ ("The registry has no map “%s”"), id);

  /* Another version has another checksum anyway. */
  if (compare_with_package (self, map, package, "version"))
    compare_with_package (self, map, package, "checksum");
  compare_with_package (self, map, package, "schema");
  if (keep_json_is_true (deprecated) || keep_json_get_kind (deprecated) == KEEP_JSON_STRING)
    keep_checker_add (self, "map-deprecated", keep_node_member (map, "id"),
                      _ ("The map package “%s” is deprecated"), id);
  keep_report_add_version (self->report, title, found,
                           package.text != NULL ? supported : _ ("in no registry"),
                           self->report->findings->len == n_before);
}

/* @version is the member that holds the version; if it is NULL, a finding goes to @object. */
static void
check_version (KeepChecker *self,
               VersionRange *range,
               const KeepNode *version,
               const KeepNode *object)
{
  gint64 number = keep_read_version (keep_node_get_json (version));

  if (number == 0)
    {
      keep_checker_add (self, "malformed-member", version,
                        _ ("A version must be a whole number from 1 up"));
      return;
    }
  if (number > range->supported)
    keep_checker_add (
        self, "record-newer", version,
        _ ("This is version %lld of “%s”, and only %lld is known; it is kept as it is"),
        (long long) number, range->subject, (long long) range->supported);
  else if (number < range->supported)
    keep_checker_add (self, "record-older", version != NULL ? version : object,
                      _ ("This is version %lld of “%s”, and the profile is at %lld"),
                      (long long) number, range->subject, (long long) range->supported);
  range->oldest = range->oldest == 0 ? number : MIN (range->oldest, number);
  range->newest = MAX (range->newest, number);
}

static void
add_range (KeepChecker *self, const char *subject, gboolean is_component)
{
  g_array_append_vals (
      self->ranges,
      &(VersionRange){ subject, is_component,
                       keep_profile_get_version (self->profile, subject, is_component) },
      1);
}

/* One for each kind, then the terrain, then each component that has migrations. */
static void
make_ranges (KeepChecker *self)
{
  g_autoptr (GHashTable) seen = g_hash_table_new (g_str_hash, g_str_equal);

  self->ranges = g_array_new (FALSE, FALSE, sizeof (VersionRange));
  for (KeepKind kind = 0; kind < self->snapshot->n_kinds; kind++)
    add_range (self, keep_profile_get_kind_name (self->profile, kind), FALSE);
  add_range (self, "terrain", FALSE);
  for (guint i = 0; i < self->profile->migrations->len; i++)
    {
      const KeepMigration *migration = &g_array_index (self->profile->migrations, KeepMigration, i);

      if (migration->is_component && g_hash_table_add (seen, migration->subject))
        add_range (self, migration->subject, TRUE);
    }
}

/* Returns whether the tiles' version is not known, and that matters. */
static gboolean
check_doubt (KeepChecker *self, const KeepNode *node)
{
  g_autoptr (GError) doubt = NULL;

  if (keep_snapshot_get_terrain_version (self->snapshot) != 0
          ? keep_snapshot_require_unmigrated (self->snapshot, &doubt)
          : keep_snapshot_require_version (self->snapshot, &doubt))
    return FALSE;
  keep_checker_add (self, "unknown-version", node, "%s", doubt->message);
  return TRUE;
}

/* A null `terrainRv` marks a lost version. Where no tile depends on it, a migration just sets it.
 */
static void
check_terrain_version (KeepChecker *self, const KeepNode *header)
{
  const KeepNode *version = keep_node_member (header, "terrainRv");
  const KeepNode *terrain = keep_node_member (header, "terrain");

  if (!check_doubt (self, version != NULL ? version : terrain))
    check_version (self, &g_array_index (self->ranges, VersionRange, self->snapshot->n_kinds),
                   keep_node_get_type (version) != KEEP_JSON_NULL ? version : NULL, terrain);
}

/* A game counts its versions itself, so one that is newer than every migration is as it should be.
 */
static void
check_games_version (KeepChecker *self, const KeepNode *node)
{
  long long version = keep_snapshot_get_terrain_version (self->snapshot);
  long long goal = keep_profile_get_terrain_goal (self->profile);
  g_autofree char *found = keep_node_dup_word (node);
  g_autofree char *listed =
      keep_json_dup_strict (keep_json_member (self->profile->json, "roomVersions"));
  g_autofree char *supported = goal > 1 ? g_strdup_printf ("%lld", goal) : g_strdup (listed);
  guint n_before = self->report->findings->len;

  if (self->snapshot->version.state == KEEP_VERSION_UNSUPPORTED)
    keep_checker_add (self, "format-newer", node,
                      _ ("The profile does not list version %s under “roomVersions”, so the save "
                         "is read-only"),
                      found);
  else if (keep_profile_get_layout_origin (self->profile) == KEEP_LAYOUT_SAVED &&
           !check_doubt (self, node) && version > 0 && version < goal)
    keep_checker_add (self, "record-older", node,
                      _ ("This is version %s of the save, and the profile is at %lld"), found,
                      goal);
  if (node != NULL)
    keep_report_add_version (self->report, C_ ("noun", "Save"), found,
                             supported != NULL ? supported : _ ("any"),
                             self->report->findings->len == n_before);
}

/* A game's header can be large, so it is not outlined. */
void
keep_check_games_header (KeepChecker *self)
{
  const char *pointer = self->profile->layout->version;
  KeepNode node = { .value = keep_layout_look_up (self->snapshot->header, pointer), .size = 1 };
  GPtrArray *findings = self->report->findings;
  guint first = findings->len;

  check_games_version (self, node.value.text != NULL ? &node : NULL);
  if (findings->len > first && node.value.text != NULL)
    keep_finding_set_pointer (findings->pdata[first], g_strdup (pointer));
}

void
keep_check_header_versions (KeepChecker *self, const KeepNode *header)
{
  const KeepNode *map = keep_node_member (header, "map");

  make_ranges (self);
  check_format (self, header);
  if (self->snapshot->version.state == KEEP_VERSION_UNSUPPORTED)
    return;
  check_generator (self, header);
  if (keep_node_get_type (map) == KEEP_JSON_OBJECT)
    check_map (self, map);
  check_terrain_version (self, header);
}

void
keep_check_part_versions (KeepChecker *self, const KeepCheckedPart *part)
{
  const KeepNode *map = self->map_id != NULL ? keep_node_member (part->node, "map") : NULL;
  const KeepNode *components =
      part->kind == KEEP_KIND_CHUNKS ? keep_node_member (part->node, "components") : part->node;
  g_autofree char *id = keep_json_dup_text (keep_node_get_json (map));
  g_autofree char *word =
      id != NULL && g_strcmp0 (id, self->map_id) != 0 ? keep_node_dup_word (map) : NULL;

  if (word != NULL)
    keep_checker_add (self, "other-map", map,
                      _ ("This record lies on the map “%s”, which is not the room’s"), word);
  check_version (self, &g_array_index (self->ranges, VersionRange, part->kind),
                 keep_node_member (part->node, "rv"), part->node);
  for (guint i = self->snapshot->n_kinds + 1; i < self->ranges->len; i++)
    {
      VersionRange *range = &g_array_index (self->ranges, VersionRange, i);
      const KeepNode *component = keep_node_member (components, range->subject);

      if (keep_node_get_type (component) == KEEP_JSON_OBJECT)
        check_version (self, range, keep_node_member (component, "rv"), component);
    }
}

static char *
dup_range_title (KeepChecker *self, const VersionRange *range, guint index)
{
  if (range->is_component)
    return g_strdup_printf (_ ("Component “%s”"), range->subject);
  return g_strdup (index < self->snapshot->n_kinds
                       ? keep_profile_get_kind_title (self->profile, index)
                       : _ ("Tile numbers"));
}

void
keep_list_record_versions (KeepChecker *self)
{
  for (guint i = 0; i < self->ranges->len; i++)
    {
      const VersionRange *range = &g_array_index (self->ranges, VersionRange, i);
      g_autofree char *title = dup_range_title (self, range, i);
      g_autofree char *supported = g_strdup_printf ("%" G_GINT64_FORMAT, range->supported);
      g_autofree char *found = range->oldest == range->newest
                                   ? g_strdup_printf ("%" G_GINT64_FORMAT, range->oldest)
                                   : g_strdup_printf ("%" G_GINT64_FORMAT "–%" G_GINT64_FORMAT,
                                                      range->oldest, range->newest);

      if (range->oldest != 0)
        keep_report_add_version (self->report, title, found, supported,
                                 g_str_equal (found, supported));
    }
}
