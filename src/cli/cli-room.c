/* Loading and saving the room that a command's first argument names. */

#include "config.h"

#include "cli.h"

/* A fault in a profile is told, and the command goes on. One asked for by name must exist. */
KeepProfile *
cli_load_profile (Cli *cli, const char *room_path, GError **error)
{
  KeepProfile *profile;

  if (cli->profile_path != NULL && !g_file_test (cli->profile_path, G_FILE_TEST_IS_REGULAR))
    {
      g_set_error (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND, _ ("%s: There is no such profile"),
                   cli->profile_path);
      return NULL;
    }

  profile = cli->profile_path != NULL ? keep_profile_load (cli->profile_path)
                                      : keep_profile_load_for (room_path);
  for (const char *const *problem = keep_profile_get_problems (profile); *problem != NULL;
       problem++)
    cli_say ("%s", *problem);
  return profile;
}

KeepSnapshot *
cli_load (Cli *cli, GError **error)
{
  g_autoptr (KeepProfile) profile = cli_load_profile (cli, cli->arguments[0], error);

  if (profile == NULL)
    return NULL;
  cli->store = keep_store_new (cli->arguments[0]);
  cli->room = keep_store_load (cli->store, profile, cli->progress, error);
  return cli->room != NULL ? keep_room_get_snapshot (cli->room) : NULL;
}

KeepTransaction *
cli_begin (Cli *cli, GError **error)
{
  KeepTransaction *transaction;

  if (cli_load (cli, error) == NULL)
    return NULL;
  transaction = keep_transaction_new (cli->room, "", error);
  if (transaction == NULL)
    g_prefix_error (error, "%s: ", cli->arguments[0]);
  return transaction;
}

static void
describe (const KeepChangeSet *changes)
{
  gulong n_cells = keep_change_set_count_cells (changes);
  gulong n_records = keep_change_set_count_records (changes);

  if (n_cells > 0)
    cli_print_line (ngettext ("Would change %lu cell", "Would change %lu cells", n_cells), n_cells);
  if (n_records > 0)
    cli_print_line (ngettext ("Would change %lu record", "Would change %lu records", n_records),
                    n_records);
  if (n_cells == 0 && n_records == 0)
    cli_print_line ("%s", keep_change_set_is_empty (changes) ? _ ("Would change nothing")
                                                             : _ ("Would change the header"));
}

gboolean
cli_commit (Cli *cli, KeepTransaction *transaction, GError **error)
{
  g_autoptr (KeepChangeSet) changes = keep_transaction_commit (transaction);

  if (!cli->dry_run)
    return keep_store_save (cli->store, cli->room, KEEP_SAVE_CHANGES, cli->progress, error);
  describe (changes);
  return TRUE;
}

gboolean
cli_parse_rect (const char *option, KeepRect *rect, GError **error)
{
  g_autoptr (GError) cause = NULL;

  if (option == NULL)
    return cli_fail_usage (error, _ ("Say which tiles, with --rect=X,Y,W,H"));
  return keep_rect_parse (option, rect, &cause) ||
         cli_fail_usage (error, "--rect: %s", cause->message);
}

/* Whoever is shown a base that may not be the game's is told so. */
void
cli_explain_base (KeepSnapshot *snapshot)
{
  const KeepBase *base = keep_snapshot_get_base (snapshot);

  if (keep_base_get_status (base) == KEEP_BASE_PREVIEW)
    cli_say (_ ("The base is a preview. %s"), keep_base_get_reason (base));
  else if (keep_base_get_status (base) == KEEP_BASE_UNKNOWN)
    cli_say (_ ("The base is unknown, and shown as empty. %s"), keep_base_get_reason (base));
}
