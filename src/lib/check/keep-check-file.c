/* Checks a file, and its place among the others of its folder. */

#include "config.h"

#include "check/keep-checker-private.h"
#include "storage/keep-verdict.h"

/* The message starts with "path:line:column: " or "path: ", which a finding holds apart. */
static KeepReport *
report_failure (const char *path, const char *code, const GError *failure)
{
  KeepReport *report = keep_report_new (0);
  g_autofree char *file = keep_path_split_room (path, NULL);
  g_autofree char *name = g_filename_display_name (file);
  const char *rest =
      failure->message + (g_str_has_prefix (failure->message, name) ? strlen (name) + 1 : 0);
  char *after_line;
  gsize line = g_ascii_strtoull (rest, &after_line, 10);
  g_autofree char *message = *after_line == ':'
                                 ? g_strdup_printf (_ ("At column %s"), after_line + 1)
                                 : g_strchug (g_strdup (rest));

  keep_report_add (report, code, "", message)->line = MAX (line, 1);
  return report;
}

/* NULL where the file may well be sound. */
static const char *
choose_code (KeepVerdict verdict, const GError *failure)
{
  if (verdict != KEEP_VERDICT_UNKNOWN)
    return verdict == KEEP_VERDICT_OTHER ? "not-a-room" : "damaged";
  if (g_error_matches (failure, KEEP_ERROR, KEEP_ERROR_READ_ONLY))
    return "format-newer";
  return g_error_matches (failure, KEEP_ERROR, KEEP_ERROR_LIMIT) ||
                 g_error_matches (failure, KEEP_ERROR, KEEP_ERROR_INVALID)
             ? "unreadable"
             : NULL;
}

/**
 * keep_check_file:
 * @profile: (nullable): %NULL for the one that governs the file's folder
 * @progress: (nullable):
 *
 * Any sound JSON is checked. A file that is damaged, or in another format, is a finding; only one
 * that cannot be read is an error.
 *
 * Returns: (transfer full): the findings
 */
KeepReport *
keep_check_file (const char *path, KeepProfile *profile, KeepProgress *progress, GError **error)
{
  g_autoptr (GError) failure = NULL;
  g_autoptr (KeepRoom) room = NULL;
  KeepVerdict verdict = keep_judge_file (path, profile, &room, progress, &failure);
  KeepReport *report = NULL;

  keep_progress_set_stage (progress, 0, 1);
  if (room != NULL)
    report = keep_check (keep_room_get_snapshot (room), path, progress, error);
  else if (choose_code (verdict, failure) != NULL)
    report = report_failure (path, choose_code (verdict, failure), failure);
  else
    g_propagate_error (error, g_steal_pointer (&failure));
  if (report != NULL)
    report->is_of_other_file = verdict == KEEP_VERDICT_OTHER;
  if (report != NULL && room != NULL)
    report->snapshot = keep_snapshot_ref (keep_room_get_snapshot (room));
  return report;
}

/**
 * keep_report_get_snapshot:
 *
 * Returns: (transfer none) (nullable): what keep_check_file() read, if the file was sound
 */
KeepSnapshot *
keep_report_get_snapshot (KeepReport *self)
{
  return self->snapshot;
}

/**
 * keep_report_is_of_other_file:
 *
 * Returns: whether keep_check_file() found something other than a room, which is passed over in a
 *   folder
 */
gboolean
keep_report_is_of_other_file (KeepReport *self)
{
  return self->is_of_other_file;
}

/**
 * keep_report_claim_id: (skip)
 * @path: (type filename): the file that was checked
 * @claims: a table of texts that it owns, which starts empty and goes from each file to the next
 *
 * Adds a finding if an earlier file of the same folder has the room's id. A server loads neither.
 */
void
keep_report_claim_id (KeepReport *self, const char *path, GHashTable *claims)
{
  g_autofree char *whole = g_canonicalize_filename (path, NULL);
  g_autofree char *folder = g_path_get_dirname (whole);
  g_autofree char *claim = g_strdup_printf ("%zu:%s%s", strlen (folder), folder,
                                            self->room_id != NULL ? self->room_id : "");
  const char *first = g_hash_table_lookup (claims, claim);
  g_autofree char *name = first != NULL ? g_filename_display_basename (first) : NULL;
  g_autofree char *message = NULL;

  if (self->room_id == NULL || g_strcmp0 (first, whole) == 0)
    return;
  if (first == NULL)
    {
      g_hash_table_insert (claims, g_steal_pointer (&claim), g_steal_pointer (&whole));
      return;
    }
  message = g_strdup_printf (_ ("%s has the id “%s” too, so a server loads neither. Compare them "
                                "with “tilekeep diff”, and move one out of the folder"),
                             name, self->room_id);
  keep_report_add (self, "repeated-room", "", message)->line = 1;
}
