/* Rooms keep the names that they were saved with, so what is renamed answers to its former ones. */

#include "config.h"

#include "profile/keep-former-names-private.h"

GStrv
keep_list_former_names (KeepJson entry)
{
  g_autoptr (GStrvBuilder) names = g_strv_builder_new ();

  for (KeepJsonIter iter = keep_json_iter (keep_json_member (entry, KEEP_FORMER_NAMES));
       keep_json_iter_next (&iter);)
    {
      g_autofree char *name = keep_json_dup_string (iter.value);

      if (name != NULL)
        g_strv_builder_add (names, name);
    }
  return g_strv_builder_end (names);
}

/* Puts a copy of @value into @table under each former name of @entry that is free there. */
void
keep_index_former_names (GHashTable *table, KeepJson entry, gconstpointer value, gsize size)
{
  g_auto (GStrv) names = keep_list_former_names (entry);

  for (char **name = names; *name != NULL; name++)
    if (!g_hash_table_contains (table, *name))
      g_hash_table_insert (table, g_strdup (*name), g_memdup2 (value, size));
}
