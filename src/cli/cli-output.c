/* Results go to standard output and messages to standard error, always as UTF-8. Text
 * from a save never reaches a terminal with its control characters intact. */

#include "config.h"

#include <errno.h>
#include <stdio.h>
#include <unistd.h>

#include "cli-output.h"

#define BAR_WIDTH 30
/* Quick jobs show no bar at all. */
#define BAR_DELAY (G_USEC_PER_SEC / 4)

static gint64 started_at;
static gboolean bar_is_shown;

static void
hide_bar (void)
{
  if (bar_is_shown)
    (void) fputs ("\r\033[K", stderr);
  bar_is_shown = FALSE;
}

static void
draw_bar (KeepProgress *progress)
{
  double fraction = keep_progress_get_fraction (progress);
  g_autofree char *filled = g_strnfill ((gsize) (fraction * BAR_WIDTH), '#');

  if (g_get_monotonic_time () - started_at < BAR_DELAY)
    return;
  (void) fprintf (stderr, "\r[%-*s] %3d%%", BAR_WIDTH, filled, (int) (fraction * 100));
  bar_is_shown = TRUE;
}

void
cli_show_progress (KeepProgress *progress)
{
  started_at = g_get_monotonic_time ();
  if (isatty (STDERR_FILENO))
    g_signal_connect (progress, "advanced", G_CALLBACK (draw_bar), NULL);
}

/* A failure shows in cli_output_finish(). */
static void
write_result (const char *text)
{
  hide_bar ();
  (void) fputs (text, stdout);
}

static void
write_message (const char *text)
{
  hide_bar ();
  (void) fflush (stdout);
  (void) fputs (text, stderr);
}

void
cli_output_init (void)
{
  g_set_print_handler (write_result);
  g_set_printerr_handler (write_message);
}

gboolean
cli_output_finish (GError **error)
{
  hide_bar ();
  if (fflush (stdout) == 0 && !ferror (stdout))
    return TRUE;
  g_set_error (error, G_IO_ERROR, G_IO_ERROR_FAILED, _ ("Cannot write the result: %s"),
               g_strerror (errno));
  return FALSE;
}

#define FORMAT_INTO(text, format)                                                                  \
  G_STMT_START                                                                                     \
  {                                                                                                \
    va_list args;                                                                                  \
    va_start (args, format);                                                                       \
    (text) = g_strdup_vprintf (format, args);                                                      \
    va_end (args);                                                                                 \
  }                                                                                                \
  G_STMT_END

/* For text of our own. */
void
cli_print (const char *format, ...)
{
  g_autofree char *text = NULL;

  FORMAT_INTO (text, format);
  write_result (text);
}

/* For a line that quotes a save or a file's name. */
void
cli_print_line (const char *format, ...)
{
  g_autofree char *text = NULL;
  g_autofree char *printable = NULL;

  FORMAT_INTO (text, format);
  printable = keep_text_dup_printable (text, -1);
  cli_print ("%s\n", printable);
}

void
cli_say (const char *format, ...)
{
  g_autofree char *text = NULL;
  g_autofree char *printable = NULL;

  FORMAT_INTO (text, format);
  printable = keep_text_dup_printable (text, -1);
  g_printerr ("tilekeep: %s\n", printable);
}

void
cli_set_usage_error (GError **error, const char *format, ...)
{
  g_autofree char *text = NULL;

  FORMAT_INTO (text, format);
  g_set_error_literal (error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE, text);
}

/* For JSON and CSV: exact for a program, and escaped for a terminal. */
void
cli_print_data (const char *text)
{
  g_auto (GStrv) lines = isatty (STDOUT_FILENO) ? g_strsplit (text, "\n", -1) : NULL;

  if (lines == NULL)
    write_result (text);
  for (gsize i = 0; lines != NULL && lines[i] != NULL; i++)
    {
      g_autofree char *printable = keep_text_dup_printable (g_strchomp (lines[i]), -1);

      cli_print ("%s%s", printable, lines[i + 1] != NULL ? "\n" : "");
    }
}

/* Tells the error, and makes the exit status at least what it calls for. */
void
cli_report_failure (Cli *cli, const GError *error)
{
  CliExit status = CLI_EXIT_FAILED;

  if (error->domain == G_OPTION_ERROR || g_error_matches (error, KEEP_ERROR, KEEP_ERROR_INVALID) ||
      g_error_matches (error, KEEP_ERROR, KEEP_ERROR_NOT_FOUND) ||
      g_error_matches (error, KEEP_ERROR, KEEP_ERROR_VERSION_UNKNOWN) ||
      g_error_matches (error, KEEP_ERROR, KEEP_ERROR_AMBIGUOUS))
    status = CLI_EXIT_USAGE;
  else if (g_error_matches (error, KEEP_ERROR, KEEP_ERROR_BUSY) ||
           g_error_matches (error, KEEP_ERROR, KEEP_ERROR_CHANGED) ||
           g_error_matches (error, KEEP_ERROR, KEEP_ERROR_UNCONFIRMED))
    status = CLI_EXIT_CONFLICT;
  cli_say ("%s", error->message);
  cli->status = MAX (cli->status, status);
}

/* Prints an object whose one member is @list. */
void
cli_print_json_list (const char *name, JsonArray *list)
{
  g_autoptr (JsonObject) object = json_object_new ();
  g_autoptr (JsonNode) root = json_node_init_object (json_node_alloc (), object);
  g_autofree char *compact = NULL;
  g_autofree char *text = NULL;

  json_object_set_array_member (object, name, json_array_ref (list));
  compact = json_to_string (root, FALSE);
  text = keep_json_dup_indented ((KeepJson){ compact, strlen (compact) });
  cli_print_data (text);
  cli_print ("\n");
}
