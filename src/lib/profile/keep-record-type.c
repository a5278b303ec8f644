/* What sort of thing a record is, where no layout says so. */

#include "config.h"

#include "profile/keep-record-type.h"
#include "json/keep-json-private.h"

/* Whether any record may have a member of this name. In an entity, all others are components. */
gboolean
keep_is_common_member (const char *name)
{
  static const char *const common[] = { "id",      "rv",       "name",     "type", "blueprint",
                                        "sprite",  "pos",      "rot",      "map",  "owner",
                                        "persist", "children", "tilekeep", NULL };

  return g_strv_contains (common, name);
}

/* The record's `type`, else its sprite; NULL if it has neither. */
char *
keep_dup_stated_type (KeepJson record)
{
  static const char *const pointers[] = { "/type", "/sprite/shape", "/sprite", NULL };

  return keep_json_dup_first_text (record, pointers);
}

/* The name of the entity's first component; NULL if it has none. */
char *
keep_dup_first_component (KeepJson entity)
{
  for (KeepJsonIter iter = keep_json_iter (entity); keep_json_iter_next (&iter);)
    {
      g_autofree char *name = keep_json_dup_string (iter.key);

      if (name != NULL && !keep_is_common_member (name))
        return g_steal_pointer (&name);
    }
  return NULL;
}
