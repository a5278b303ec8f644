/* Several maps, a folder of them or a world, as rooms under one profile. */

#include "config.h"

#include "base/keep-error-private.h"
#include "base/keep-file-private.h"
#include "formats/tiled/keep-map-profile-private.h"
#include "formats/tiled/keep-tiled-cells-private.h"
#include "formats/tiled/keep-tiled-file-private.h"
#include "formats/tiled/keep-tiled-import-private.h"
#include "formats/tiled/keep-tiled-paths-private.h"
#include "formats/tiled/keep-tiled-tree-private.h"
#include "profile/keep-profile-private.h"
#include "storage/keep-store.h"

#define MOST_DEPTH 16
/* A map with more cells than this, in all its layers, becomes a database. */
#define MOST_JSON_CELLS 16000000

typedef struct
{
  char *path;
  char *place; /* the room's folder, from the project's */
} Source;

typedef struct
{
  GArray *sources;
  GHashTable *paths;
  GHashTable *worlds; /* by a map's path: where it lies in its world, as JSON */
  const char *folder;
} Project;

static void
clear_source (gpointer data)
{
  Source *source = data;

  g_free (source->path);
  g_free (source->place);
}

gboolean
keep_path_names_world (const char *path)
{
  return keep_path_has_suffix (path, ".world");
}

/* A map keeps its place below @root, if it lies there. */
static char *
dup_place (const char *path, const char *root)
{
  g_autofree char *parent = g_path_get_dirname (path);
  g_autofree char *place = keep_path_dup_relative (parent, root);
  gboolean is_below = *place != '/' && !g_str_has_prefix (place, "..");

  return g_strdup (is_below ? place : ".");
}

/* Takes @world, which may be NULL. Without a @root, only that is noted. */
static void
add_map (Project *self, const char *path, const char *root, char *world)
{
  if (world != NULL && !g_hash_table_contains (self->worlds, path))
    g_hash_table_insert (self->worlds, g_strdup (path), world);
  else
    g_free (world);
  if (root != NULL && g_hash_table_add (self->paths, g_strdup (path)))
    g_array_append_vals (self->sources, &(Source){ g_strdup (path), dup_place (path, root) }, 1);
}

static int
compare_names (gconstpointer a, gconstpointer b)
{
  return strcmp (*(char *const *) a, *(char *const *) b);
}

/* In order, and without those that are hidden. */
static GPtrArray *
list_names (const char *folder, GError **error)
{
  g_autoptr (GDir) dir = g_dir_open (folder, 0, error);
  GPtrArray *names = dir != NULL ? g_ptr_array_new_with_free_func (g_free) : NULL;

  for (const char *name; dir != NULL && (name = g_dir_read_name (dir)) != NULL;)
    if (*name != '.')
      g_ptr_array_add (names, g_strdup (name));
  if (names != NULL)
    g_ptr_array_sort (names, compare_names);
  return names;
}

static gboolean
add_matches (Project *self,
             JsonObject *pattern,
             const char *name,
             const char *folder,
             const char *root,
             GError **error)
{
  const char *text = keep_tiled_get_text (pattern, "regexp", "");
  g_autoptr (GRegex) regex = g_regex_new (text, 0, 0, NULL);
  g_autoptr (GPtrArray) names = list_names (folder, NULL);

  if (regex == NULL || g_regex_get_capture_count (regex) != 2)
    return keep_fail (error, KEEP_ERROR_SYNTAX,
                      _ ("%s: The pattern “%s” is no regular expression with two groups"), name,
                      text);
  for (guint i = 0; names != NULL && i < names->len; i++)
    {
      g_autoptr (GMatchInfo) match = NULL;
      g_autofree char *path = g_build_filename (folder, names->pdata[i], NULL);
      gint64 place[2];

      if (!g_utf8_validate (names->pdata[i], -1, NULL) ||
          !g_regex_match (regex, names->pdata[i], 0, &match) || !keep_file_is_map (path))
        continue;
      for (int axis = 0; axis < 2; axis++)
        {
          g_autofree char *number = g_match_info_fetch (match, axis + 1);
          double pixels =
              (number != NULL ? g_ascii_strtod (number, NULL) : 0) *
                  keep_tiled_get_number (pattern, axis == 0 ? "multiplierX" : "multiplierY", 1) +
              keep_tiled_get_number (pattern, axis == 0 ? "offsetX" : "offsetY", 0);

          place[axis] = pixels >= G_MININT32 && pixels <= G_MAXINT32 ? (gint64) pixels : 0;
        }
      add_map (self, path, root,
               keep_json_format ("{'name':%s,'x':%l,'y':%l}", name, place[0], place[1]));
    }
  return TRUE;
}

static gboolean
add_world (Project *self, const char *path, const char *root, GError **error)
{
  g_autoptr (JsonObject) world = keep_tiled_read_file (path, "world", NULL, NULL, error);
  g_autofree char *folder = g_path_get_dirname (path);
  g_autofree char *name = g_filename_display_basename (path);

  KEEP_TILED_FOREACH (map, world, "maps")
    {
      g_autofree char *file =
          keep_path_dup_moved (keep_tiled_get_text (map, "fileName", ""), folder, NULL);

      add_map (self, file, root,
               keep_json_format ("{'name':%s,'x':%l,'y':%l}", name, keep_tiled_get_int (map, "x"),
                                 keep_tiled_get_int (map, "y")));
    }
  KEEP_TILED_FOREACH (pattern, world, "patterns")
    if (!add_matches (self, pattern, name, folder, root, error))
      return FALSE;
  return world != NULL;
}

/* Links to folders are not followed, and the project's own folder is passed over. */
static gboolean
add_folder (Project *self, const char *folder, const char *root, guint depth, GError **error)
{
  g_autoptr (GPtrArray) names = list_names (folder, error);

  for (guint i = 0; names != NULL && i < names->len; i++)
    {
      g_autofree char *path = g_build_filename (folder, names->pdata[i], NULL);

      if (!g_file_test (path, G_FILE_TEST_IS_DIR))
        {
          if (keep_file_is_map (path))
            add_map (self, path, root, NULL);
          else if (keep_path_names_world (path))
            add_world (self, path, NULL, NULL);
        }
      else if (depth < MOST_DEPTH && !g_file_test (path, G_FILE_TEST_IS_SYMLINK) &&
               !g_str_equal (path, self->folder) &&
               !add_folder (self, path, root, depth + 1, error))
        return FALSE;
    }
  return names != NULL;
}

static gboolean
add_source (Project *self, const char *source, GError **error)
{
  g_autofree char *path = g_canonicalize_filename (source, NULL);
  g_autofree char *parent = g_path_get_dirname (path);

  if (g_file_test (path, G_FILE_TEST_IS_DIR))
    return add_folder (self, path, path, 0, error);
  if (keep_path_names_world (path))
    return add_world (self, path, parent, error);
  add_map (self, path, parent, NULL);
  return TRUE;
}

/* A profile has one size of cell, so maps with another get a folder that is named after it. */
static char *
choose_home (const char *folder, const KeepTiledMap *map)
{
  g_autoptr (KeepMapProfile) profile = keep_map_profile_load_imported (folder);
  g_autofree char *size =
      g_strdup_printf ("%dx%d", (int) keep_tiled_get_int (map->json, "tilewidth"),
                       (int) keep_tiled_get_int (map->json, "tileheight"));

  return g_build_filename (
      folder, profile == NULL || keep_map_profile_has_cells_of (profile, map) ? NULL : size, NULL);
}

/* Of two maps with one name, such as a.tmx and a.tmj, the second room gets a number. */
static char *
choose_room_path (const char *home,
                  const Source *source,
                  const KeepTiledMap *map,
                  GHashTable *taken)
{
  g_auto (GStrv) layers = keep_tiled_map_list_layers (map);
  g_autofree char *folder = g_canonicalize_filename (source->place, home);
  g_autofree char *name = g_path_get_basename (source->path);
  KeepRect cells = keep_tiled_map_get_cells (map);
  const char *suffix =
      (double) cells.width * (double) cells.height * g_strv_length (layers) > MOST_JSON_CELLS
          ? "sqlite"
          : "json";
  char *path;

  if (strrchr (name, '.') != NULL)
    *strrchr (name, '.') = '\0';
  path = g_strdup_printf ("%s/%s.%s", folder, name, suffix);
  for (guint number = 2; !g_hash_table_add (taken, g_strdup (path)) || keep_file_is_map (path);
       number++)
    {
      g_free (path);
      path = g_strdup_printf ("%s/%s-%u.%s", folder, name, number, suffix);
    }
  return path;
}

static char *
import_source (const Source *source,
               const char *folder,
               KeepImportOptions options,
               GHashTable *taken,
               KeepProgress *progress,
               GError **error)
{
  g_autoptr (KeepTiledMap) map = keep_tiled_map_load (source->path, progress, error);
  g_autofree char *home = map != NULL ? choose_home (folder, map) : NULL;
  g_autofree char *path = map != NULL ? choose_room_path (home, source, map, taken) : NULL;

  options.home = home;
  return map != NULL && keep_tiled_map_import_with (map, path, &options, progress, error)
             ? g_steal_pointer (&path)
             : NULL;
}

/* Imports each map that @sources are or hold into @folder, and tells @func of it. One that fails
 * does not stop the others. Returns FALSE if there are none, the folder is unfit, or it was
 * cancelled. */
gboolean
keep_tiled_import_project (const char *const *sources,
                           const char *folder,
                           const KeepImportOptions *options,
                           KeepImportedMapFunc func,
                           gpointer user_data,
                           KeepProgress *progress,
                           GError **error)
{
  g_autofree char *absolute = g_canonicalize_filename (folder, NULL);
  g_autoptr (GArray) list = g_array_new (FALSE, FALSE, sizeof (Source));
  g_autoptr (GHashTable) paths = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GHashTable) worlds = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  g_autoptr (GHashTable) taken = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (KeepMapProfile) profile = keep_map_profile_load_imported (absolute);

  g_array_set_clear_func (list, clear_source);
  for (; *sources != NULL; sources++)
    if (!add_source (&(Project){ list, paths, worlds, absolute }, *sources, error))
      return FALSE;
  if (list->len == 0)
    return keep_fail (error, KEEP_ERROR_NOT_FOUND, _ ("There are no Tiled maps there"));
  if (profile == NULL && !keep_require_folder_for_profile (absolute, error))
    return FALSE;
  for (guint i = 0; i < list->len; i++)
    {
      const Source *source = &g_array_index (list, Source, i);
      KeepImportOptions own = *options;
      g_autoptr (GError) fault = NULL;
      g_autofree char *path = NULL;

      own.world = g_hash_table_lookup (worlds, source->path);
      path = import_source (source, absolute, own, taken, progress, &fault);
      if (g_cancellable_set_error_if_cancelled (G_CANCELLABLE (progress), error))
        return FALSE;
      func (path, fault, user_data);
    }
  return TRUE;
}
