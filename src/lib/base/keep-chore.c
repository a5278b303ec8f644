/* A chore is work that the user did not ask for, and that gives way to all other work. */

#include "config.h"

#include <unistd.h>

#include "base/keep-chore-private.h"

#define CHORE_NICENESS 10

static GPrivate is_chore;

/* For good: Linux lets no thread win back the priority that it has given up. */
void
keep_thread_become_chore (void)
{
  G_GNUC_UNUSED int niceness = nice (CHORE_NICENESS);

  g_private_set (&is_chore, GINT_TO_POINTER (TRUE));
}

gboolean
keep_thread_is_chore (void)
{
  return g_private_get (&is_chore) != NULL;
}
