/* get, set and remove: one value, by its JSON Pointer. */

#include "config.h"

#include "cli-output.h"
#include "cli-room.h"

static char *where;

static const GOptionEntry change_options[] = {
  { "where", 0, 0, CLI_ARG_TEXT, &where,
    N_ ("Do it to each record that matches; the pointer is then within the record"), N_ ("EXPR") },
  G_OPTION_ENTRY_NULL,
};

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

static gboolean
change_matches (Cli *cli, KeepTransaction *transaction, GError **error)
{
  const char *pointer = cli->arguments[1];
  KeepSnapshot *snapshot = keep_transaction_get_snapshot (transaction);
  g_autoptr (KeepFilter) filter = cli_parse_filter (where, error);
  g_autoptr (GPtrArray) matches = NULL;
  g_autoptr (KeepSelection) selection = NULL;

  if (filter == NULL)
    return FALSE;
  if (keep_filter_check_for_change (filter, snapshot, cli->progress, error))
    matches = keep_snapshot_query (snapshot, &(KeepQuery){ KEEP_ALL_KINDS, filter }, cli->progress,
                                   error);
  if (matches == NULL)
    {
      g_prefix_error (error, _ ("%s: Nothing was changed. "), cli->arguments[0]);
      return FALSE;
    }
  selection = keep_selection_new_from_records (matches);
  cli_say (ngettext ("%u record matches", "%u records match", matches->len), matches->len);
  if (pointer == NULL)
    return keep_transaction_delete_selection (transaction, selection, error);
  return keep_transaction_set_in_selection (transaction, selection, pointer, cli->arguments[2],
                                            cli->progress, error) ||
         name_pointer (cli, error);
}

/* For remove there is no third argument, and a NULL value is what removes. */
static gboolean
run_change (Cli *cli, GError **error)
{
  g_autoptr (KeepTransaction) transaction = NULL;

  if (where == NULL && cli->arguments[1] == NULL)
    return cli_fail_usage (error, _ ("Give a pointer, or --where with a filter"));
  /* An unset variable in a script must not turn a field into the whole record. */
  if (where != NULL && g_strcmp0 (cli->arguments[1], "") == 0 && cli->arguments[2] == NULL)
    return cli_fail_usage (error, _ ("The pointer is empty. To remove whole records, give none"));
  transaction = cli_begin (cli, error);
  if (transaction == NULL)
    return FALSE;
  if (where != NULL)
    return change_matches (cli, transaction, error) && cli_commit (cli, transaction, error);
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
  .traits = CLI_USES_PROFILE | CLI_READS_THE_PAST,
  .run = run_get,
};

const CliCommand cli_set = {
  .name = "set",
  .synopsis = N_ ("FILE POINTER JSON"),
  .summary = N_ ("Change or add one value; a pointer that ends in /- appends"),
  .example = "tilekeep set rooms/homestead.json /name '\"Old Homestead\"'",
  .least_arguments = 3,
  .most_arguments = 3,
  .options = change_options,
  .traits = CLI_USES_PROFILE | CLI_CHANGES_ROOMS,
  .run = run_change,
};

const CliCommand cli_remove = {
  .name = "remove",
  .synopsis = N_ ("FILE [POINTER]"),
  .summary = N_ ("Remove one value or record, or all that match"),
  .example = "tilekeep remove rooms/homestead.json /entities/0",
  .options = change_options,
  .least_arguments = 1,
  .most_arguments = 2,
  .traits = CLI_USES_PROFILE | CLI_CHANGES_ROOMS,
  .run = run_change,
};
