/* The table of commands, and what is common to running any of them. */

#include "config.h"

#include <locale.h>

#include "cli-advice.h"
#include "cli-output.h"
#include "cli-rerun.h"
#include "cli-signals.h"

static const CliCommand *const commands[] = {
  &cli_new,           &cli_info,          &cli_tiles,
  &cli_paint,         &cli_layer_list,    &cli_layer_add,
  &cli_layer_remove,  &cli_layer_rename,  &cli_layer_move,
  &cli_layer_set,     &cli_list,          &cli_get,
  &cli_set,           &cli_remove,        &cli_render,
  &cli_check,         &cli_migrate,       &cli_repair,
  &cli_backup_create, &cli_backup_list,   &cli_backup_restore,
  &cli_backup_watch,  &cli_convert,       &cli_diff,
  &cli_merge,         &cli_log,           &cli_rollback,
  &cli_git_setup,     &cli_git_diff,      &cli_git_text,
  &cli_git_merge,     &cli_build_save,    &cli_build_place,
  &cli_profile_init,  &cli_profile_trust, &cli_serve,
  &cli_ctl,
};

static void
print_overview (void (*print) (const char *format, ...))
{
  print ("%s\n\n", _ ("Usage: tilekeep COMMAND [ARGUMENT…]\n\nInspects and edits the rooms of 2D "
                      "games with persistent worlds."));
  for (gsize i = 0; i < G_N_ELEMENTS (commands); i++)
    print ("  %-16s%s\n", commands[i]->name, _ (commands[i]->summary));
  print ("\n%s\n", _ ("“tilekeep COMMAND --help” gives a command’s options and an example."));
}

/* Returns the command, and how many of @words name it. */
static const CliCommand *
find_command (char **words, int *n_words)
{
  g_autofree char *pair = g_strconcat (words[0], " ", words[1], NULL);

  for (gsize i = 0; i < G_N_ELEMENTS (commands); i++)
    {
      *n_words = strchr (commands[i]->name, ' ') != NULL ? 2 : 1;
      if (g_str_equal (commands[i]->name, *n_words == 2 ? pair : words[0]) &&
          words[*n_words - 1] != NULL)
        return commands[i];
    }
  return NULL;
}

static GOptionContext *
new_context (const CliCommand *command, Cli *cli)
{
  const GOptionEntry profile[] = {
    { "profile", 0, 0, G_OPTION_ARG_FILENAME, &cli->profile_path,
      N_ ("Use this profile, not the nearest tilekeep.profile"), N_ ("FILE") },
    G_OPTION_ENTRY_NULL,
  };
  const GOptionEntry changes[] = {
    { "dry-run", 0, 0, G_OPTION_ARG_NONE, &cli->dry_run,
      N_ ("Say what would change, and write nothing"), NULL },
    { "as", 0, 0, CLI_ARG_TEXT, &cli->author,
      N_ ("The author that the journal names; your login name if absent"), N_ ("NAME") },
    G_OPTION_ENTRY_NULL,
  };
  const GOptionEntry past[] = {
    { "at", 0, 0, CLI_ARG_TEXT, &cli->at,
      N_ ("The room as it was then: a time, a date, or an age such as 90m"), N_ ("TIME") },
    G_OPTION_ENTRY_NULL,
  };
  GOptionContext *context = g_option_context_new (_ (command->synopsis));
  g_autofree char *example = g_strdup_printf ("%s\n  %s\n", _ ("Example:"), command->example);

  g_option_context_set_summary (context, _ (command->summary));
  g_option_context_set_description (context, example);
  /* A negative number looks like an option, so take_arguments() tells them apart. */
  g_option_context_set_ignore_unknown_options (context, TRUE);
  if (command->set_defaults != NULL)
    command->set_defaults ();
  if (command->options != NULL)
    g_option_context_add_main_entries (context, command->options, GETTEXT_PACKAGE);
  if ((command->traits & CLI_CHANGES_ROOMS) != 0)
    g_option_context_add_main_entries (context, changes, GETTEXT_PACKAGE);
  if ((command->traits & CLI_READS_THE_PAST) != 0)
    g_option_context_add_main_entries (context, past, GETTEXT_PACKAGE);
  if ((command->traits & CLI_USES_PROFILE) != 0)
    g_option_context_add_main_entries (context, profile, GETTEXT_PACKAGE);
  return context;
}

static gboolean
take_arguments (const CliCommand *command, char **words, Cli *cli, GError **error)
{
  g_autoptr (GStrvBuilder) arguments = g_strv_builder_new ();
  gboolean past_options = FALSE;
  guint count;

  for (; *words != NULL; words++)
    if (!past_options && g_str_equal (*words, "--"))
      past_options = TRUE;
    else if (!past_options && (*words)[0] == '-' && !g_ascii_isdigit ((*words)[1]))
      return cli_fail_usage (error, _ ("There is no option %s"), *words);
    else
      g_strv_builder_add (arguments, *words);

  cli->arguments = g_strv_builder_end (arguments);
  count = g_strv_length (cli->arguments);
  if (count < command->least_arguments || count > command->most_arguments)
    return cli_fail_usage (error, _ ("Usage: tilekeep %s %s"), command->name,
                           _ (command->synopsis));
  return TRUE;
}

static gboolean
take_author (const Cli *cli, GError **error)
{
  g_autoptr (GError) cause = NULL;

  if (cli->author != NULL && !keep_author_require_valid (cli->author, &cause))
    return cli_fail_usage (error, "--as: %s", cause->message);
  keep_set_default_author (cli->author);
  return TRUE;
}

static gboolean
run_until_current (const CliCommand *command, Cli *cli, GError **error)
{
  for (int n_runs = 1; !command->run (cli, error); n_runs++)
    {
      if ((command->traits & CLI_CHANGES_ROOMS) == 0 || !cli_prepare_rerun (cli, n_runs, *error))
        return FALSE;
      g_clear_error (error);
      cli->status = CLI_EXIT_DONE;
    }
  return TRUE;
}

static gboolean
run (const CliCommand *command, char **argv, Cli *cli, GError **error)
{
  g_autofree char *name = g_strconcat ("tilekeep ", command->name, NULL);
  g_autoptr (GOptionContext) context = new_context (command, cli);
  g_auto (GStrv) words = g_strdupv (argv);

  g_set_prgname (name);
  if (!g_option_context_parse_strv (context, &words, error) ||
      !take_arguments (command, words + 1, cli, error) || !take_author (cli, error))
    return FALSE;

  cli_handle_signals (G_CANCELLABLE (cli->progress));
  /* A read from a live room waits on this. */
  g_cancellable_push_current (G_CANCELLABLE (cli->progress));
  cli_show_progress (cli->progress);
  return run_until_current (command, cli, error) && cli_output_finish (error);
}

/* For a first word such as "backup", on its own. */
static gboolean
is_family (const char *word)
{
  g_autofree char *prefix = g_strconcat (word, " ", NULL);

  for (gsize i = 0; i < G_N_ELEMENTS (commands); i++)
    if (g_str_has_prefix (commands[i]->name, prefix))
      return TRUE;
  return FALSE;
}

static CliExit
run_without_command (char **words)
{
  const char *word = words[0] != NULL && is_family (words[0]) ? words[1] : words[0];

  if (g_strcmp0 (word, "--version") == 0)
    cli_print ("tilekeep %s\n", PACKAGE_VERSION);
  else if (word != NULL &&
           g_strv_contains ((const char *const[]){ "--help", "-h", "help", NULL }, word))
    print_overview (cli_print);
  else
    {
      if (word != NULL)
        cli_say (_ ("There is no command “%s”"), word);
      print_overview (g_printerr);
      return CLI_EXIT_USAGE;
    }
  return CLI_EXIT_DONE;
}

int
main (int argc, char **argv)
{
  g_autoptr (GError) error = NULL;
  const CliCommand *command = NULL;
  Cli cli = { 0 };
  int n_words = 0;

  (void) setlocale (LC_ALL, "");
  textdomain (GETTEXT_PACKAGE);
  cli_output_init ();
  keep_set_adviser (cli_advise);

  if (argc > 1)
    command = find_command (argv + 1, &n_words);
  if (command == NULL)
    return run_without_command (argv + 1);

  cli.progress = keep_progress_new ();
  if (!run (command, argv + n_words, &cli, &error))
    cli_report_failure (&cli, error);
  if (error != NULL && error->domain == G_OPTION_ERROR)
    cli_say (_ ("See “tilekeep %s --help”"), command->name);

  g_clear_pointer (&cli.carried, keep_carried_journal_free);
  g_clear_object (&cli.room);
  g_clear_object (&cli.store);
  g_clear_object (&cli.profile);
  g_strfreev (cli.arguments);
  g_free (cli.profile_path);
  g_free (cli.author);
  g_free (cli.at);
  return cli.status;
}
