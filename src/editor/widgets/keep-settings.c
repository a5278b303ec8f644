/* The user's preferences, and how the editor was told to open rooms. */

#include "config.h"

#include "widgets/keep-settings.h"

static char *chosen_profile;

/* GSettings aborts without its schema, and looks neither in a build folder nor in a private prefix.
 */
static GSettings *
open_settings (void)
{
  static const char *const places[] = { "../share/glib-2.0/schemas", "." };
  g_autofree char *program = g_file_read_link ("/proc/self/exe", NULL);
  g_autofree char *folder = program != NULL ? g_path_get_dirname (program) : NULL;

  for (gsize i = 0; folder != NULL && i < G_N_ELEMENTS (places); i++)
    {
      g_autofree char *path = g_build_filename (folder, places[i], NULL);
      g_autoptr (GSettingsSchemaSource) source =
          g_settings_schema_source_new_from_directory (path, NULL, FALSE, NULL);
      g_autoptr (GSettingsSchema) schema =
          source != NULL ? g_settings_schema_source_lookup (source, APP_ID, FALSE) : NULL;

      if (schema != NULL)
        return g_settings_new_full (schema, NULL, NULL);
    }
  return g_settings_new (APP_ID);
}

GSettings *
keep_get_settings (void)
{
  static GSettings *settings;

  if (settings == NULL)
    settings = open_settings ();
  return settings;
}

/* Makes the profile at @path govern every room, as the option --profile asks. */
void
keep_choose_profile (const char *path)
{
  g_free (chosen_profile);
  chosen_profile = g_canonicalize_filename (path, NULL);
}

/* The profile that governs a room, or NULL for the built-in one. An untitled room has no path. */
char *
keep_locate_profile_for (const char *room_path)
{
  g_autofree char *folder = NULL;

  if (chosen_profile != NULL || room_path == NULL)
    return g_strdup (chosen_profile);
  folder = g_path_get_dirname (room_path);
  return keep_profile_locate (folder);
}

/* A store that opens any sound JSON, even if no room is recognised in it. */
KeepStore *
keep_make_store (const char *path)
{
  KeepStore *store = keep_store_new (path);

  keep_store_set_takes_any (store, TRUE);
  return store;
}
