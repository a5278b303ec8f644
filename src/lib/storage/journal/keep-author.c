#include "config.h"

#include "base/keep-error-private.h"
#include "storage/journal/keep-author.h"

static const char *default_author; /* atomic, and interned */

gboolean
keep_author_require_valid (const char *name, GError **error)
{
  return (*name != '\0' && strlen (name) <= KEEP_MOST_AUTHOR_BYTES &&
          g_utf8_validate (name, -1, NULL)) ||
         keep_fail (error, KEEP_ERROR_INVALID,
                    _ ("An author’s name is a text in UTF-8, of 1 to %d bytes"),
                    KEEP_MOST_AUTHOR_BYTES);
}

/* Names the author of all that this program writes, where a store or a host names no other. */
void
keep_set_default_author (const char *name)
{
  g_atomic_pointer_set (&default_author, g_intern_string (name));
}

/* Unless it was set, this is the login name, which under sudo is the user's own. */
const char *
keep_get_default_author (void)
{
  if (g_atomic_pointer_get (&default_author) == NULL)
    {
      const char *login = geteuid () == 0 ? g_getenv ("SUDO_USER") : NULL;
      g_autofree char *name =
          g_utf8_make_valid (login != NULL && *login != '\0' ? login : g_get_user_name (), -1);

      keep_set_default_author (name);
    }
  return g_atomic_pointer_get (&default_author);
}
