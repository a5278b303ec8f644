/* The rooms that were opened last. */

#include "config.h"

#include "page/keep-recent.h"
#include "widgets/keep-settings.h"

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
