/* profile init and profile trust. */

#include "config.h"

#include "cli.h"

static gboolean revoke_trust;
static KeepProfileDraft *draft;

static const GOptionEntry trust_options[] = {
  { "revoke", 0, 0, G_OPTION_ARG_NONE, &revoke_trust, N_ ("Take the trust back"), NULL },
  G_OPTION_ENTRY_NULL,
};

/* A damaged room is no reason to go without a draft. */
static gboolean
add_room (Cli *cli, const char *path, gboolean is_named, GError **error)
{
  g_autoptr (GError) failure = NULL;
  KeepSnapshot *snapshot = cli_load_path (cli, path, &failure);

  if (snapshot == NULL)
    cli_say ("%s", failure->message);
  return snapshot == NULL || keep_profile_draft_add_room (draft, snapshot, error);
}

static gboolean
run_init (Cli *cli, GError **error)
{
  g_autoptr (KeepProfileDraft) owned = keep_profile_draft_new ();

  if (!g_file_test (cli->arguments[0], G_FILE_TEST_IS_DIR))
    return cli_fail_usage (error, _ ("%s: This is not a folder"), cli->arguments[0]);
  draft = owned;
  cli_foreach_room (cli, add_room);
  if (cli->status != CLI_EXIT_DONE)
    return TRUE;
  if (cli->dry_run)
    {
      g_autofree char *text = keep_profile_draft_dup_text (draft);

      cli_print_data (text);
      return TRUE;
    }
  if (!keep_profile_draft_save (draft, cli->arguments[0], error))
    return FALSE;
  cli_print_line (_ ("Drafted tilekeep.profile in %s. Its tiles’ names, looks and solidity are "
                     "guesses, for you to correct"),
                  cli->arguments[0]);
  return TRUE;
}

static gboolean
run_trust (Cli *cli, GError **error)
{
  const char *place = cli->arguments[0] != NULL ? cli->arguments[0] : ".";
  g_autoptr (KeepProfile) profile = NULL;
  g_auto (GStrv) commands = NULL;

  if (!g_file_test (place, G_FILE_TEST_EXISTS))
    return cli_fail_usage (error, _ ("%s: There is no such profile"), place);
  if (cli->profile_path == NULL && g_file_test (place, G_FILE_TEST_IS_REGULAR) &&
      !keep_path_names_room (place))
    cli->profile_path = g_strdup (place);
  profile = cli_load_profile (cli, place, error);
  if (profile == NULL)
    return FALSE;
  if (keep_profile_get_path (profile) == NULL)
    return cli_fail_usage (error, _ ("%s: There is no tilekeep.profile here or above"), place);

  commands = keep_profile_list_commands (profile);
  if (commands[0] == NULL)
    {
      cli_print_line (_ ("%s has no commands, and needs no trust"),
                      keep_profile_get_path (profile));
      return TRUE;
    }
  if (!cli->dry_run && !keep_profile_set_trusted (profile, !revoke_trust, error))
    return FALSE;
  if (cli->dry_run)
    cli_print_line (_ ("%s has these commands:"), keep_profile_get_path (profile));
  else
    cli_print_line (revoke_trust
                        ? _ ("%s may no longer run:")
                        : _ ("%s may now run, until the command or a file that it names changes:"),
                    keep_profile_get_path (profile));
  for (gsize i = 0; commands[i] != NULL; i++)
    cli_print_line ("  %s", commands[i]);
  return TRUE;
}

const CliCommand cli_profile_init = {
  .name = "profile init",
  .synopsis = N_ ("DIR"),
  .summary = N_ ("Draft a profile from the rooms in a folder"),
  .example = "tilekeep profile init rooms/",
  .least_arguments = 1,
  .most_arguments = 1,
  .traits = CLI_CHANGES_ROOMS,
  .run = run_init,
};

const CliCommand cli_profile_trust = {
  .name = "profile trust",
  .synopsis = N_ ("[PROFILE | DIR | ROOM]"),
  .summary = N_ ("Let a profile run its generators’ commands; --dry-run only shows them"),
  .example = "tilekeep profile trust rooms/",
  .most_arguments = 1,
  .traits = CLI_USES_PROFILE | CLI_CHANGES_ROOMS,
  .options = trust_options,
  .run = run_trust,
};
