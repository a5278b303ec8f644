/* build save and build place. */

#include "config.h"

#include "cli.h"

static char *rect_option;
static char *at_option;
static char *owner;
static char *session;
static char *output;
static char *folder;
static gboolean gzip;

static const GOptionEntry save_options[] = {
  { "rect", 0, 0, CLI_ARG_TEXT, &rect_option, N_ ("Take these cells, and what is on them"),
    "X,Y,W,H" },
  { "owner", 0, 0, CLI_ARG_TEXT, &owner,
    N_ ("The player whose build it is; without --rect, take all that they own"), N_ ("ID") },
  { "session", 0, 0, CLI_ARG_TEXT, &session, N_ ("The run of the server that saves it"),
    N_ ("TEXT") },
  { "output", 'o', 0, G_OPTION_ARG_FILENAME, &output,
    N_ ("Write this file; gzipped if it ends in .gz"), N_ ("FILE") },
  { "dir", 0, 0, G_OPTION_ARG_FILENAME, &folder,
    N_ ("Else keep it here under the player’s id; “builds” if absent"), N_ ("DIR") },
  { "gzip", 0, 0, G_OPTION_ARG_NONE, &gzip, N_ ("Compress what is kept under a player’s id"),
    NULL },
  G_OPTION_ENTRY_NULL,
};

static const GOptionEntry place_options[] = {
  { "at", 0, 0, CLI_ARG_TEXT, &at_option, N_ ("The cell that the middle of its bottom stands on"),
    N_ ("X,Y") },
  { "session", 0, 0, CLI_ARG_TEXT, &session,
    N_ ("As this run of a server: refuse a player’s build that it has saved or placed"),
    N_ ("TEXT") },
  G_OPTION_ENTRY_NULL,
};

static gboolean
check_text (const char *text, GError **error)
{
  return text == NULL || g_utf8_validate (text, -1, NULL) ||
         cli_fail_usage (error, _ ("“%s” is not in UTF-8"), text);
}

static KeepBuild *
take_build (Cli *cli, const KeepRegion *region, GError **error)
{
  KeepSnapshot *snapshot = cli_load (cli, error);
  g_autoptr (KeepSelection) records = NULL;

  if (snapshot == NULL)
    return NULL;
  records = region != NULL ? keep_snapshot_select_built (snapshot, region, error)
                           : keep_snapshot_select_owned (snapshot, owner, error);
  if (records == NULL)
    return NULL;
  if (region == NULL && keep_selection_count (records) == 0)
    {
      g_set_error (error, KEEP_ERROR, KEEP_ERROR_NOT_FOUND,
                   _ ("Nothing in this room has the owner “%s”"), owner);
      return NULL;
    }
  if (region != NULL && keep_base_probe (keep_snapshot_get_base (snapshot)) != KEEP_BASE_EXACT)
    cli_say ("%s", _ ("The base is not exact, so only edited tiles were taken"));
  return keep_build_new (snapshot, region, records, cli->progress, error);
}

static gboolean
run_save (Cli *cli, GError **error)
{
  g_autoptr (KeepRegion) region = NULL;
  g_autoptr (KeepBuild) build = NULL;
  g_autofree char *name = NULL;
  g_autofree char *path = g_strdup (output);
  const char *home = folder != NULL ? folder : "builds";
  KeepRect rect;

  if (owner == NULL && (rect_option == NULL || output == NULL))
    return cli_fail_usage (error, _ ("Give --owner, or --rect and -o"));
  if (output != NULL && (gzip || folder != NULL))
    return cli_fail_usage (error, _ ("With -o, its name decides the folder and the compression"));
  if (!check_text (owner, error) || !check_text (session, error) ||
      (rect_option != NULL &&
       (!cli_parse_rect (rect_option, &rect, error) ||
        (region = keep_region_new_shape (KEEP_SHAPE_RECTANGLE, rect, error)) == NULL)))
    return FALSE;
  build = take_build (cli, region, error);
  if (build == NULL)
    return FALSE;

  if (path == NULL)
    {
      name = keep_build_dup_file_name (owner, gzip);
      path = g_build_filename (home, name, NULL);
      /* Saving reports a folder that could not be made. */
      g_mkdir_with_parents (home, 0777);
    }
  if (!keep_build_save (build, path, owner, session, error))
    return FALSE;
  cli_print_line ("%s", path);
  return TRUE;
}

static gboolean
run_place (Cli *cli, GError **error)
{
  g_autofree char *as_rect = g_strconcat (at_option, ",1,1", NULL);
  g_autoptr (KeepTransaction) transaction = NULL;
  g_autoptr (KeepBuild) build = NULL;
  g_autoptr (KeepSelection) placed = NULL;
  KeepProfile *profile;
  KeepRect at;

  if (at_option == NULL || !keep_rect_parse (as_rect, &at, NULL))
    return cli_fail_usage (error, _ ("Give the cell as --at=X,Y"));
  if (!check_text (session, error) || (transaction = cli_begin (cli, error)) == NULL)
    return FALSE;
  profile = keep_snapshot_get_profile (keep_transaction_get_snapshot (transaction));
  build = session != NULL
              ? keep_build_claim (cli->arguments[1], profile, session, cli->dry_run, error)
              : keep_build_load (cli->arguments[1], profile, error);
  if (build != NULL)
    placed = keep_transaction_place_build (transaction, build, at.x, at.y, cli->progress, error);
  return placed != NULL && cli_commit (cli, transaction, error);
}

const CliCommand cli_build_save = {
  .name = "build save",
  .synopsis = N_ ("FILE"),
  .summary = N_ ("Save a rectangle, or all that a player owns, as a build"),
  .example = "tilekeep build save rooms/river-farm.json --owner p-ana --gzip",
  .least_arguments = 1,
  .most_arguments = 1,
  .traits = CLI_USES_PROFILE,
  .options = save_options,
  .run = run_save,
};

const CliCommand cli_build_place = {
  .name = "build place",
  .synopsis = N_ ("FILE BUILD"),
  .summary = N_ ("Stand a build on a cell of a room"),
  .example = "tilekeep build place rooms/hill.json builds/p-ana.build.json.gz --at=40,12",
  .least_arguments = 2,
  .most_arguments = 2,
  .traits = CLI_USES_PROFILE | CLI_CHANGES_ROOMS,
  .options = place_options,
  .run = run_place,
};
