/* get, set and remove: one value, by its JSON Pointer. */

#include "config.h"

#include "cli.h"

static gboolean
name_pointer (Cli *cli, GError **error)
{
  g_prefix_error (error, "%s: ", cli->arguments[1]);
  return FALSE;
}

static gboolean
run_get (Cli *cli, GError **error)
{
  KeepSnapshot *snapshot = cli_load (cli, error);
  g_autofree char *value = NULL;

  if (snapshot == NULL)
    return FALSE;
  value = keep_snapshot_dup_value (snapshot, cli->arguments[1], error);
  if (value == NULL)
    return name_pointer (cli, error);

  cli_print_data (value);
  cli_print ("\n");
  return TRUE;
}

/* For remove there is no third argument, and a NULL value is what removes. */
static gboolean
run_change (Cli *cli, GError **error)
{
  g_autoptr (KeepTransaction) transaction = cli_begin (cli, error);

  if (transaction == NULL)
    return FALSE;
  if (!keep_transaction_set (transaction, cli->arguments[1], cli->arguments[2], error))
    return name_pointer (cli, error);
  return cli_commit (cli, transaction, error);
}

const CliCommand cli_get = {
  .name = "get",
  .synopsis = N_ ("FILE POINTER"),
  .summary = N_ ("Print one value as JSON"),
  .example = "tilekeep get rooms/homestead.json /entities/1/crop/stage",
  .least_arguments = 2,
  .most_arguments = 2,
  .traits = CLI_USES_PROFILE,
  .run = run_get,
};

const CliCommand cli_set = {
  .name = "set",
  .synopsis = N_ ("FILE POINTER JSON"),
  .summary = N_ ("Change or add one value; a pointer that ends in /- appends"),
  .example = "tilekeep set rooms/homestead.json /name '\"Old Homestead\"'",
  .least_arguments = 3,
  .most_arguments = 3,
  .traits = CLI_USES_PROFILE | CLI_CHANGES_ROOMS,
  .run = run_change,
};

const CliCommand cli_remove = {
  .name = "remove",
  .synopsis = N_ ("FILE POINTER"),
  .summary = N_ ("Remove one value or record"),
  .example = "tilekeep remove rooms/homestead.json /entities/0",
  .least_arguments = 2,
  .most_arguments = 2,
  .traits = CLI_USES_PROFILE | CLI_CHANGES_ROOMS,
  .run = run_change,
};
