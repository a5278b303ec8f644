#include "config.h"

#include "cli-output.h"
#include "cli-room.h"

static gboolean as_json;
static gboolean list_each;
static GStrv fixes;

static const GOptionEntry options[] = {
  { "json", 0, 0, G_OPTION_ARG_NONE, &as_json, N_ ("Print JSON"), NULL },
  { "all", 0, 0, G_OPTION_ARG_NONE, &list_each,
    N_ ("List every finding, without folding like ones"), NULL },
  { "fix", 0, 0, G_OPTION_ARG_STRING_ARRAY, &fixes,
    N_ ("First apply the fix of every finding with this code"), N_ ("CODE") },
  G_OPTION_ENTRY_NULL,
};

static JsonArray *json_findings;
static GHashTable *claims;
static gulong n_rooms;
static gulong totals[KEEP_N_SEVERITIES];

static void
add_to_json (const char *path, const KeepFindingGroup *group)
{
  const KeepFinding *first = group->findings->pdata[0];
  g_autofree char *file = g_utf8_make_valid (path, -1);
  JsonObject *object = json_object_new ();

  json_object_set_string_member (object, "file", file);
  json_object_set_string_member (object, "severity", keep_severity_get_name (first->severity));
  json_object_set_string_member (object, "code", first->code);
  json_object_set_string_member (object, "pointer", first->pointer);
  json_object_set_int_member (object, "line", (gint64) first->line);
  json_object_set_string_member (object, "message", group->message);
  json_object_set_boolean_member (object, "fixable", first->fix_label != NULL);
  json_object_set_int_member (object, "count", (gint64) group->count);
  json_array_add_object_element (json_findings, object);
}

static void
print_text (const char *path, const KeepFindingGroup *group)
{
  const KeepFinding *first = group->findings->pdata[0];
  g_autofree char *fix = first->fix_label != NULL
                             ? g_strdup_printf (_ (", fix: %s"), first->fix_label)
                             : g_strdup ("");
  g_autofree char *place =
      first->line > 0 ? g_strdup_printf ("%s:%zu", path, first->line) : g_strdup (path);

  cli_print_line ("%s: %s: %s%s%s [%s%s]", place, keep_severity_get_name (first->severity),
                  first->pointer, *first->pointer != '\0' ? ": " : "", group->message, first->code,
                  fix);
}

static gboolean
apply_fix (
    Cli *cli, const char *path, const char *code, KeepTransaction *transaction, GError **error)
{
  g_autoptr (KeepReport) report =
      keep_check (keep_room_get_snapshot (cli->room), path, cli->progress, error);
  const KeepFinding *finding = report != NULL ? keep_report_find_fixable (report, code) : NULL;

  if (finding == NULL)
    return report != NULL;
  cli_say ("%s: %s: %s (%u)", path, code, finding->fix_label,
           keep_report_count_fixable (report, code));
  return keep_transaction_fix (transaction, report, finding, TRUE, cli->progress, error);
}

static gboolean
fix_room (Cli *cli, const char *path, GError **error)
{
  g_autoptr (KeepTransaction) transaction = keep_transaction_new (cli->room, "", error);

  for (gsize i = 0; transaction != NULL && fixes[i] != NULL; i++)
    if (!apply_fix (cli, path, fixes[i], transaction, error))
      return FALSE;
  if (transaction == NULL)
    return FALSE;
  keep_change_set_free (keep_transaction_commit (transaction));
  return cli->dry_run || cli_save (cli, error);
}

/* What does not load gets its finding from the check that follows. */
static gboolean
fix_if_sound (Cli *cli, const char *path, GError **error)
{
  g_autoptr (GError) fault = NULL;

  if (cli_load_path (cli, path, &fault) != NULL)
    return fix_room (cli, path, error);
  if (keep_judge_load (NULL, fault) != KEEP_VERDICT_UNKNOWN)
    return TRUE;
  g_propagate_error (error, g_steal_pointer (&fault));
  return FALSE;
}

static KeepReport *
fix_and_check (Cli *cli, const char *path, GError **error)
{
  g_autoptr (KeepProfile) profile = cli_load_profile (cli, path, error);

  return profile != NULL && (fixes == NULL || fix_if_sound (cli, path, error))
             ? keep_check_file (path, profile, cli->progress, error)
             : NULL;
}

/* The rooms of one file share some of it. @printed holds what an earlier one has printed. */
static void
print_report (KeepReport *report, const char *path, GHashTable *printed)
{
  g_autoptr (GArray) groups = keep_report_fold (report, list_each);
  g_autoptr (GPtrArray) lines = g_ptr_array_new ();

  for (guint i = 0; i < groups->len; i++)
    {
      const KeepFindingGroup *group = &g_array_index (groups, KeepFindingGroup, i);
      const KeepFinding *first = group->findings->pdata[0];

      g_ptr_array_add (lines, g_strjoin ("\n", first->pointer, group->message, NULL));
      if (g_hash_table_contains (printed, lines->pdata[i]))
        continue;
      totals[first->severity] += group->count;
      if (as_json)
        add_to_json (path, group);
      else
        print_text (path, group);
    }
  for (guint i = 0; i < lines->len; i++)
    g_hash_table_add (printed, lines->pdata[i]);
  n_rooms++;
}

static gboolean
check_further_rooms (
    Cli *cli, const char *path, KeepProfile *first, GHashTable *printed, GError **error)
{
  const char *const *rooms = keep_profile_get_rooms (first);
  g_autofree char *named = NULL;
  g_autofree char *file = keep_path_split_room (path, &named);

  for (gsize i = 1; named == NULL && rooms != NULL && rooms[0] != NULL && rooms[i] != NULL; i++)
    {
      g_autofree char *room = g_strconcat (file, "#", rooms[i], NULL);
      g_autoptr (KeepReport) report = fix_and_check (cli, room, error);

      if (report == NULL)
        return FALSE;
      print_report (report, room, printed);
    }
  return TRUE;
}

static gboolean
check_room (Cli *cli, const char *path, gboolean is_named, GError **error)
{
  g_autoptr (GHashTable) printed = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (KeepReport) report = fix_and_check (cli, path, error);
  KeepSnapshot *snapshot = report != NULL ? keep_report_get_snapshot (report) : NULL;
  KeepProfile *profile = snapshot != NULL ? keep_snapshot_get_profile (snapshot) : NULL;

  if (report == NULL)
    return FALSE;
  if (!is_named && keep_report_is_of_other_file (report))
    {
      g_set_error_literal (error, KEEP_ERROR, KEEP_ERROR_NOT_A_ROOM, path);
      return FALSE;
    }
  if (fixes == NULL && profile != NULL &&
      keep_profile_get_layout_origin (profile) > KEEP_LAYOUT_SAVED)
    cli_explain_layout (snapshot, path);
  if (!is_named)
    keep_report_claim_id (report, path, claims);
  print_report (report, path, printed);
  return profile == NULL || check_further_rooms (cli, path, profile, printed, error);
}

static gboolean
run_check (Cli *cli, GError **error)
{
  g_autoptr (JsonArray) findings = json_array_new ();
  g_autoptr (GHashTable) ids = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);

  for (gsize i = 0; fixes != NULL && fixes[i] != NULL; i++)
    if (!keep_code_has_fix (fixes[i]))
      return cli_fail_usage (error, _ ("--fix: No finding with the code “%s” has a fix"), fixes[i]);
  json_findings = findings;
  claims = ids;
  cli->hides_profile_problems = TRUE;
  cli_foreach_room (cli, check_room);

  if (as_json)
    cli_print_json_list ("findings", findings);
  else
    cli_say (_ ("Rooms: %lu, errors: %lu, warnings: %lu, notes: %lu"), n_rooms,
             totals[KEEP_SEVERITY_ERROR], totals[KEEP_SEVERITY_WARNING],
             totals[KEEP_SEVERITY_NOTE]);
  if (totals[KEEP_SEVERITY_ERROR] + totals[KEEP_SEVERITY_WARNING] > 0)
    cli->status = MAX (cli->status, CLI_EXIT_FINDINGS);
  return TRUE;
}

const CliCommand cli_check = {
  .name = "check",
  .synopsis = N_ ("PATH…"),
  .summary = N_ ("Validate rooms, or folders of them"),
  .example = "tilekeep check rooms/ --json",
  .least_arguments = 1,
  .most_arguments = G_MAXUINT,
  .traits = CLI_USES_PROFILE | CLI_CHANGES_ROOMS,
  .options = options,
  .run = run_check,
};
