/* What log and rollback share. */

#include "config.h"

#include "cli-journal.h"
#include "cli-output.h"
#include "cli-room.h"

gboolean
cli_parse_choice (const CliChoice *choice, KeepJournalFilter *filter, GError **error)
{
  g_autoptr (GError) cause = NULL;

  *filter = keep_journal_filter_all (KEEP_JOURNAL_CHANGES | KEEP_JOURNAL_GAP);
  filter->by = choice->by;
  if (choice->by != NULL && !keep_author_require_valid (choice->by, &cause))
    return cli_fail_usage (error, "--by: %s", cause->message);
  return (choice->since == NULL ||
          cli_parse_time ("--since", choice->since, FALSE, &filter->since, error)) &&
         (choice->until == NULL ||
          cli_parse_time ("--until", choice->until, TRUE, &filter->until, error)) &&
         (choice->rect == NULL || cli_parse_rect (choice->rect, &filter->cells, error)) &&
         (filter->since <= filter->until ||
          cli_fail_usage (error, _ ("--since is later than --until")));
}

/* The journal of the first argument. A look-up is quick only without the room. */
KeepJournal *
cli_open_journal (Cli *cli, gboolean with_room, GError **error)
{
  const char *path = cli->arguments[0];
  g_autoptr (KeepProfile) profile = cli_load_profile (cli, path, error);
  g_autoptr (KeepJournal) journal = NULL;

  if (profile == NULL || (with_room && cli_load (cli, error) == NULL))
    return NULL;
  journal = with_room ? keep_journal_new_for_room (cli->store, cli->room)
                      : keep_journal_new (path, profile);
  if (!keep_journal_open (journal, cli->progress, error))
    return NULL;
  if (!keep_journal_get_extent (journal)->exists)
    cli_say (_ ("%s: The room has no journal, so its changes are not known"), path);
  return g_steal_pointer (&journal);
}
