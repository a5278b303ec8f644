/* The enums of the Tiled project that a map lies in. */

#include "config.h"

#include "formats/tiled/keep-tiled-enums-private.h"
#include "formats/tiled/keep-tiled-file-private.h"
#include "formats/tiled/keep-tiled-tree-private.h"
#include "storage/keep-store.h"

/* How many folders above the map's are looked at. */
#define MOST_LEVELS 3

/* Of several in @folder, the first by name. NULL if it has none. */
static char *
find_project (const char *folder)
{
  g_autoptr (GDir) dir = g_dir_open (folder, 0, NULL);
  g_autofree char *first = NULL;

  for (const char *name; dir != NULL && (name = g_dir_read_name (dir)) != NULL;)
    if (keep_path_has_suffix (name, ".tiled-project") &&
        (first == NULL || strcmp (name, first) < 0))
      {
        g_free (first);
        first = g_strdup (name);
      }
  return first != NULL ? g_build_filename (folder, first, NULL) : NULL;
}

/* The list of values of each enum that is stored as one text, by its name. */
JsonObject *
keep_tiled_dup_enums (const char *map_path)
{
  g_autofree char *folder = g_path_get_dirname (map_path);
  g_autofree char *path = find_project (folder);
  g_autoptr (JsonObject) project = NULL;
  JsonObject *enums = json_object_new ();

  for (int level = 0; path == NULL && level < MOST_LEVELS; level++)
    {
      g_autofree char *below = folder;

      folder = g_path_get_dirname (below);
      path = find_project (folder);
    }
  project = path != NULL ? keep_tiled_read_file (path, "project", NULL, NULL, NULL) : NULL;
  KEEP_TILED_FOREACH (type, project, "propertyTypes")
    if (keep_tiled_is_text (type, "storageType", "string") &&
        !keep_tiled_is_on (type, "valuesAsFlags") && keep_tiled_count (type, "values") > 0)
      keep_tiled_copy_member (enums, keep_tiled_get_text (type, "name", ""), type, "values");
  return enums;
}
