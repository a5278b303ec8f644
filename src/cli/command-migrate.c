#include "config.h"

#include "cli-output.h"
#include "cli-room.h"

static gint64 from;

static const GOptionEntry options[] = {
  { "from", 0, 0, G_OPTION_ARG_INT64, &from,
    N_ ("The version of the tiles and records that have lost theirs"), N_ ("N") },
  G_OPTION_ENTRY_NULL,
};

/* What is newer than we know stays as it is, and is something to look at. */
static gboolean
report_newer (Cli *cli, const char *path, GError **error)
{
  g_autoptr (KeepReport) report =
      keep_check (keep_room_get_snapshot (cli->room), path, cli->progress, error);
  g_autoptr (GArray) groups = report != NULL ? keep_report_fold (report, FALSE) : NULL;

  for (guint i = 0; groups != NULL && i < groups->len; i++)
    {
      const KeepFindingGroup *group = &g_array_index (groups, KeepFindingGroup, i);
      const KeepFinding *first = group->findings->pdata[0];

      if (!g_str_equal (first->code, "record-newer"))
        continue;
      cli_print_line ("%s: %s: %s", path, first->pointer, group->message);
      cli->status = MAX (cli->status, CLI_EXIT_FINDINGS);
    }
  return groups != NULL;
}

static gboolean
migrate_room (Cli *cli, const char *path, gboolean is_named, GError **error)
{
  g_autoptr (KeepTransaction) transaction = NULL;
  g_auto (GStrv) log = NULL;
  gboolean has_changed;

  if (cli_load_path (cli, path, error) == NULL)
    return FALSE;
  transaction = keep_transaction_new (cli->room, "", error);
  if (transaction != NULL)
    log = from > 0 ? keep_transaction_migrate_from (transaction, from, cli->progress, error)
                   : keep_transaction_migrate (transaction, cli->progress, error);
  if (log == NULL)
    {
      g_prefix_error (error, _ ("%s: Nothing was changed. "), path);
      return FALSE;
    }
  keep_change_set_free (keep_transaction_commit (transaction));
  has_changed = keep_room_is_modified (cli->room);
  if (!cli->dry_run && !cli_save (cli, error))
    return FALSE;

  for (gsize i = 0; log[i] != NULL; i++)
    cli_print_line ("%s: %s", path, log[i]);
  if (!has_changed)
    cli_print_line (_ ("%s: Nothing to migrate"), path);
  else if (log[0] == NULL && !cli->dry_run)
    cli_print_line (_ ("%s: Its version is noted, and there was nothing to migrate"), path);
  else
    cli_print_line (cli->dry_run
                        ? _ ("%s: Would be migrated")
                        : _ ("%s: Migrated; “tilekeep backup list” shows the copy from before"),
                    path);
  return report_newer (cli, path, error);
}

static gboolean
run_migrate (Cli *cli, GError **error)
{
  if (from < 0)
    return cli_fail_usage (error, "--from: %s", _ ("A version is a whole number from 1 up"));
  cli_foreach_room (cli, migrate_room);
  return TRUE;
}

const CliCommand cli_migrate = {
  .name = "migrate",
  .synopsis = N_ ("PATH…"),
  .summary = N_ ("Bring the format and the records up to date"),
  .example = "tilekeep migrate rooms/ --dry-run",
  .least_arguments = 1,
  .most_arguments = G_MAXUINT,
  .traits = CLI_USES_PROFILE | CLI_CHANGES_ROOMS,
  .options = options,
  .run = run_migrate,
};
