#include "config.h"

#include <errno.h>

#include "base/keep-error-private.h"
#include "config-paths.h"

/**
 * keep_error_quark:
 *
 * Gives the domain of the library's own errors.
 *
 * Returns: the domain of [error@Keep.Error]
 */
G_DEFINE_QUARK (keep_error, keep_error)

/* A game that links us should not have to know about our translations. */
__attribute__ ((constructor)) static void
bind_translations (void)
{
  bindtextdomain (GETTEXT_PACKAGE, LOCALEDIR);
  bind_textdomain_codeset (GETTEXT_PACKAGE, "UTF-8");
}

void
keep_set_error (GError **error, KeepError code, const char *format, ...)
{
  va_list args;

  va_start (args, format);
  g_propagate_error (error, g_error_new_valist (KEEP_ERROR, code, format, args));
  va_end (args);
}

/* Reports errno as "path: message: cause". */
void
keep_set_errno (GError **error, const char *message, const char *path)
{
  int cause = errno;
  g_autofree char *name = g_filename_display_name (path);

  g_set_error (error, G_IO_ERROR, g_io_error_from_errno (cause), "%s: %s: %s", name, message,
               g_strerror (cause));
}
