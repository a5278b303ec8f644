/* The log of a migration: a line for each step, with how many things it changed. */

#include "config.h"

#include "base/keep-error-private.h"
#include "base/keep-secrets.h"
#include "base/keep-text.h"
#include "migrate/keep-migrate-log-private.h"
#include "migrate/keep-migrate-private.h"

/* Counts one more use of a line of the log. */
void
keep_migrator_note (
    KeepMigrator *self, const char *subject, gint64 to, const char *what, guint64 count)
{
  char *line = g_strdup_printf (_ ("%s to version %lld: %s"), subject, (long long) to, what);
  gsize before = GPOINTER_TO_SIZE (g_hash_table_lookup (self->counts, line));

  if (!g_hash_table_contains (self->counts, line))
    g_ptr_array_add (self->lines, g_strdup (line));
  g_hash_table_insert (self->counts, line, GSIZE_TO_POINTER (before + count));
}

/* Each line with its count, masked and printable. */
GStrv
keep_migrator_dup_log (KeepMigrator *self)
{
  g_autoptr (GStrvBuilder) log = g_strv_builder_new ();

  for (guint i = 0; i < self->lines->len; i++)
    {
      g_autofree char *masked = keep_text_dup_masked (self->lines->pdata[i], -1);
      g_autofree char *printable = keep_text_dup_printable (masked, 300);
      g_autofree char *line = g_strdup_printf (
          "%s (%zu)", printable,
          GPOINTER_TO_SIZE (g_hash_table_lookup (self->counts, self->lines->pdata[i])));

      g_strv_builder_add (log, line);
    }
  return g_strv_builder_end (log);
}
