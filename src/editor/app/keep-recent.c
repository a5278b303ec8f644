/* The rooms that were opened last. */

#include "config.h"

#include "app/keep-application.h"
#include "app/keep-recent.h"

#define MOST_RECENT 8

GStrv
keep_recent_list (void)
{
  g_autoptr (GVariant) paths = g_settings_get_value (keep_get_settings (), "recent-files");

  return g_variant_dup_bytestring_array (paths, NULL);
}

void
keep_recent_add (const char *path)
{
  g_auto (GStrv) old = keep_recent_list ();
  const char *paths[MOST_RECENT] = { path };
  gssize count = 1;

  for (gsize i = 0; old[i] != NULL && count < MOST_RECENT; i++)
    if (!g_str_equal (old[i], path))
      paths[count++] = old[i];
  g_settings_set_value (keep_get_settings (), "recent-files",
                        g_variant_new_bytestring_array (paths, count));
}

/* A path as people read it, with "~" for the home folder. */
char *
keep_path_dup_label (const char *path)
{
  const char *home = g_get_home_dir ();
  gboolean is_at_home =
      g_str_has_prefix (path, home) && (path[strlen (home)] == '/' || path[strlen (home)] == '\0');
  g_autofree char *short_path =
      is_at_home ? g_strconcat ("~", path + strlen (home), NULL) : g_strdup (path);

  return keep_text_dup_printable (short_path, -1);
}
