/* build save and build place. */

#include "config.h"

#include "cli-output.h"
#include "cli-room.h"

static char *rect_option;
static char *at_option;
static char *owner;
static char *session;
static char *output;
static char *folder;
static gboolean gzip;
static gboolean take;

static const GOptionEntry save_options[] = {
  { "rect", 0, 0, CLI_ARG_TEXT, &rect_option, N_ ("Take these cells, and what is on them"),
    "X,Y,W,H" },
  { "owner", 0, 0, CLI_ARG_TEXT, &owner,
    N_ ("The player whose build it is; without --rect, take all that they own"), N_ ("ID") },
  { "take", 0, 0, G_OPTION_ARG_NONE, &take,
    N_ ("Take it out of the room; it can then be placed once, with its goods"), NULL },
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
    N_ ("As this run of a server: place a player’s build once, with empty containers"),
    N_ ("TEXT") },
  G_OPTION_ENTRY_NULL,
};

static gboolean
check_text (const char *text, GError **error)
{
  return text == NULL || g_utf8_validate (text, -1, NULL) ||
         cli_fail_usage (error, _ ("“%s” is not in UTF-8"), text);
}

static char *
dup_output_path (void)
{
  g_autofree char *name = NULL;

  if (output != NULL)
    return g_strdup (output);
  name = keep_build_dup_file_name (owner, gzip);
  return g_build_filename (folder != NULL ? folder : "builds", name, NULL);
}

/* The goods are in the build before they leave the room, and free to be placed only after. */
static gboolean
write_build (Cli *cli, const KeepBuild *build, KeepTransaction *taking, GError **error)
{
  g_autofree char *path = dup_output_path ();
  g_autofree char *home = g_path_get_dirname (path);
  g_autofree char *kept = NULL;

  if (cli->dry_run)
    {
      cli_print_line (_ ("Would write %s"), path);
      return taking == NULL || cli_commit (cli, taking, error);
    }
  /* Saving reports a folder that could not be made. */
  if (output == NULL)
    g_mkdir_with_parents (home, 0777);
  if (!keep_build_replace (build, path, owner, session, &kept, error))
    return FALSE;
  if (kept != NULL)
    cli_say (_ ("The build that was there is kept as %s"), kept);
  if (taking != NULL && (!cli_commit (cli, taking, error) ||
                         !keep_build_mark_taken (build, path, owner, session,
                                                 keep_store_get_path (cli->store), error)))
    return FALSE;
  cli_print_line ("%s", path);
  return TRUE;
}

static gboolean
run_save (Cli *cli, GError **error)
{
  g_autoptr (KeepTransaction) taking = NULL;
  g_autoptr (KeepBuild) build = NULL;
  KeepSnapshot *snapshot;
  KeepRect rect = { 0 };

  if (owner == NULL && (rect_option == NULL || output == NULL))
    return cli_fail_usage (error, _ ("Give --owner, or --rect and -o"));
  if (output != NULL && (gzip || folder != NULL))
    return cli_fail_usage (error, _ ("With -o, its name decides the folder and the compression"));
  if (!check_text (owner, error) || !check_text (session, error) ||
      (rect_option != NULL && !cli_parse_rect (rect_option, &rect, error)) ||
      (take ? (taking = cli_begin (cli, error)) == NULL : cli_load (cli, error) == NULL))
    return FALSE;
  snapshot = keep_room_get_snapshot (cli->room);
  if (rect_option != NULL && keep_base_probe (keep_snapshot_get_base (snapshot)) != KEEP_BASE_EXACT)
    cli_say ("%s", _ ("The base is not exact, so only edited tiles were taken"));
  build = keep_build_new_for_owner (snapshot, &rect, owner, taking, cli->progress, error);
  return build != NULL && write_build (cli, build, taking, error);
}

static void
tell_of_locked_layers (KeepSnapshot *snapshot, const KeepBuild *build)
{
  guint n_layers;
  const KeepLayerInfo *layers = keep_snapshot_get_layers (snapshot, &n_layers);

  for (guint i = 0; i < n_layers; i++)
    if (layers[i].shown.is_locked && keep_build_has_layer (build, layers[i].layer))
      cli_say (_ ("The layer “%s” is locked, and was left as it is"), layers[i].name);
}

static gboolean
run_place (Cli *cli, GError **error)
{
  const char *path = cli->arguments[1];
  g_autofree char *as_rect = g_strconcat (at_option, ",1,1", NULL);
  g_autoptr (KeepTransaction) transaction = NULL;
  g_autoptr (KeepBuild) build = NULL;
  g_autoptr (KeepSelection) placed = NULL;
  g_autoptr (GError) failure = NULL;
  KeepRect at;

  if (at_option == NULL || !keep_rect_parse (as_rect, &at, NULL))
    return cli_fail_usage (error, _ ("Give the cell as --at=X,Y"));
  if (!check_text (session, error) || (transaction = cli_begin (cli, error)) == NULL)
    return FALSE;
  build = keep_build_claim (path, keep_snapshot_get_profile (keep_room_get_snapshot (cli->room)),
                            session, cli->dry_run, error);
  if (build == NULL)
    return FALSE;
  placed = keep_transaction_place_build (transaction, build, at.x, at.y, cli->progress, error);
  if (placed != NULL && cli_commit (cli, transaction, error))
    {
      tell_of_locked_layers (keep_room_get_snapshot (cli->room), build);
      return TRUE;
    }
  if (!cli->dry_run && !keep_build_release (path, session, &failure))
    cli_say ("%s", failure->message);
  return FALSE;
}

const CliCommand cli_build_save = {
  .name = "build save",
  .synopsis = N_ ("FILE"),
  .summary = N_ ("Save a rectangle, or all that a player owns, as a build"),
  .example = "tilekeep build save rooms/river-farm.json --owner p-ana --gzip",
  .least_arguments = 1,
  .most_arguments = 1,
  .traits = CLI_USES_PROFILE | CLI_CHANGES_ROOMS,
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
