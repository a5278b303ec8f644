#include "config.h"

#include "cli-journal.h"
#include "cli-output.h"
#include "cli-room.h"

static CliChoice choice;

static const GOptionEntry options[] = {
  { "by", 0, 0, CLI_ARG_TEXT, &choice.by, N_ ("The author whose changes are taken back"),
    N_ ("ID") },
  { "since", 0, 0, CLI_ARG_TEXT, &choice.since,
    N_ ("From then on: a time, a date, or an age such as 90m"), N_ ("TIME") },
  { "until", 0, 0, CLI_ARG_TEXT, &choice.until, N_ ("Up to then"), N_ ("TIME") },
  { "rect", 0, 0, CLI_ARG_TEXT, &choice.rect, N_ ("Only these tiles, and the records in them"),
    "X,Y,W,H" },
  G_OPTION_ENTRY_NULL,
};

/* A live room is read again, since its journal may have come to hold more than was read. */
static gboolean
save (Cli *cli, const KeepRollback *rollback, GError **error)
{
  g_autoptr (KeepTransaction) transaction =
      keep_rollback_is_for (rollback, keep_room_get_snapshot (cli->room))
          ? keep_transaction_new (cli->room, "", error)
          : cli_begin (cli, error);

  return transaction != NULL && keep_rollback_apply (rollback, transaction, cli->progress, error) &&
         cli_commit (cli, transaction, error);
}

static void
print_counts (const KeepRollback *rollback)
{
  gulong n_cells = keep_change_set_count_cells (rollback->changes);
  gulong n_records = keep_change_set_count_records (rollback->changes);

  if (n_cells > 0)
    cli_print_line (ngettext ("Changed %lu cell", "Changed %lu cells", n_cells), n_cells);
  if (n_records > 0)
    cli_print_line (ngettext ("Changed %lu record", "Changed %lu records", n_records), n_records);
  if (n_cells == 0 && n_records == 0)
    cli_print_line ("%s", _ ("Changed the header"));
}

static void
print_lists (Cli *cli, const KeepRollback *rollback)
{
  for (guint i = 0; i < rollback->transfers->len; i++)
    cli_print_line ("%s", ((const KeepTransfer *) rollback->transfers->pdata[i])->message);
  for (guint i = 0; i < rollback->leftovers->len; i++)
    {
      g_autofree char *line =
          keep_leftover_describe (&g_array_index (rollback->leftovers, KeepLeftover, i));

      cli_print_line ("%s", line);
      cli->status = CLI_EXIT_FINDINGS;
    }
}

static gboolean
note_time (const KeepJournalEntry *entry, gpointer at)
{
  if (entry->operation == KEEP_OPERATION_ROLLBACK)
    *(gint64 *) at = entry->at;
  return entry->operation != KEEP_OPERATION_ROLLBACK;
}

/* The entries of one step share their time, which only the journal knows. */
static char *
dup_saved_time (Cli *cli, KeepJournal *before)
{
  g_autoptr (KeepJournal) journal = keep_journal_new (
      cli->arguments[0], keep_snapshot_get_profile (keep_room_get_snapshot (cli->room)));
  KeepJournalFilter filter = keep_journal_filter_all (KEEP_JOURNAL_CHANGES);
  gint64 at = 0;

  filter.by = keep_get_default_author ();
  filter.first_seq = keep_journal_get_extent (before)->last_seq + 1;
  if (keep_journal_open (journal, NULL, NULL))
    keep_journal_read (journal, &filter, note_time, &at, NULL, NULL);
  return at != 0 ? keep_journal_time_format (at) : NULL;
}

static void
print_way_back (Cli *cli, KeepJournal *journal)
{
  g_autofree char *time = dup_saved_time (cli, journal);
  g_autofree char *by = g_strconcat ("--by=", keep_get_default_author (), NULL);
  g_autofree char *command = NULL;

  if (time == NULL)
    {
      cli_say (_ ("The journal lacks this rollback, so only a backup can take it back"));
      return;
    }
  command = keep_text_dup_command ((const char *const[]){
      "tilekeep", "rollback", cli->arguments[0], by, "--since", time, "--until", time,
      cli->profile_path != NULL ? "--profile" : NULL, cli->profile_path, NULL });
  cli_print_line ("%s", _ ("To take this back:"));
  cli_print_line ("  %s", command);
}

static gboolean
run_rollback (Cli *cli, GError **error)
{
  g_autoptr (KeepJournal) journal = NULL;
  g_autoptr (KeepRollback) rollback = NULL;
  KeepJournalFilter filter;
  gboolean is_saved;

  if (choice.by == NULL)
    return cli_fail_usage (error, _ ("Say whose changes, with --by ID"));
  if (cli_parse_choice (&choice, &filter, error))
    journal = cli_open_journal (cli, TRUE, error);
  if (journal != NULL)
    rollback = keep_rollback_new (
        journal, &(KeepRollbackChoice){ filter.by, filter.since, filter.until, filter.cells },
        cli->progress, error);
  if (rollback == NULL)
    return FALSE;
  is_saved = !cli->dry_run && !keep_change_set_is_empty (rollback->changes);
  if (keep_change_set_is_empty (rollback->changes))
    cli_print_line ("%s", rollback->n_chosen == 0 ? _ ("No such changes were found")
                                                  : _ ("There is nothing to take back"));
  else if (!save (cli, rollback, error))
    return FALSE;
  if (is_saved)
    print_counts (rollback);
  print_lists (cli, rollback);
  if (is_saved)
    print_way_back (cli, journal);
  if (!keep_journal_get_extent (journal)->exists)
    cli->status = CLI_EXIT_FINDINGS;
  return TRUE;
}

const CliCommand cli_rollback = {
  .name = "rollback",
  .synopsis = N_ ("FILE --by ID"),
  .summary = N_ ("Take back one author’s changes, and spare those of others"),
  .example = "tilekeep rollback rooms/farm.json --by p-mal --since 12h --dry-run",
  .least_arguments = 1,
  .most_arguments = 1,
  .traits = CLI_USES_PROFILE | CLI_CHANGES_ROOMS,
  .options = options,
  .run = run_rollback,
};
