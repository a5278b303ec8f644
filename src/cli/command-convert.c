#include "config.h"

#include "cli.h"

static char *rect_option;
static gboolean force;

static const GOptionEntry options[] = {
  { "rect", 0, 0, CLI_ARG_TEXT, &rect_option,
    N_ ("The tiles to put in a map; the room’s size if absent"), "X,Y,W,H" },
  { "force", 0, 0, G_OPTION_ARG_NONE, &force, N_ ("Replace OUT; a room goes to the backups"),
    NULL },
  G_OPTION_ENTRY_NULL,
};

static gboolean
export_map (Cli *cli, KeepSnapshot *snapshot, const char *output, GError **error)
{
  KeepRect cells = keep_base_get_extent (keep_snapshot_get_base (snapshot));

  if (rect_option != NULL
          ? !cli_parse_rect (rect_option, &cells, error)
          : keep_rect_is_empty (cells) && !keep_snapshot_find_extent (snapshot, &cells, error))
    return FALSE;
  keep_progress_set_stage (cli->progress, 0, 1);
  cli_explain_base (snapshot);
  return keep_tiled_export (snapshot, cells, output, cli->progress, error);
}

static gboolean
run (Cli *cli, GError **error)
{
  const char *output = cli->arguments[1];
  gboolean is_map = keep_path_has_suffix (output, ".tmx");
  KeepSnapshot *snapshot;

  if (!is_map && !keep_path_names_room (output))
    return cli_fail_usage (error, _ ("%s: The name must end in .json, .sqlite or .tmx"), output);
  if (!is_map && rect_option != NULL)
    return cli_fail_usage (error, _ ("--rect is for a map"));
  if (!force && g_file_test (output, G_FILE_TEST_EXISTS | G_FILE_TEST_IS_SYMLINK))
    {
      g_set_error (error, G_IO_ERROR, G_IO_ERROR_EXISTS,
                   _ ("%s: The file already exists; --force replaces it"), output);
      return FALSE;
    }
  cli->room = cli_load_version (cli, cli->arguments[0], output, error);
  if (cli->room == NULL)
    return FALSE;
  snapshot = keep_room_get_snapshot (cli->room);
  if (!cli->dry_run)
    return is_map ? export_map (cli, snapshot, output, error)
                  : keep_write_copy (snapshot, output, force, cli->progress, error);
  cli_print_line (_ ("Would write %s"), output);
  return TRUE;
}

const CliCommand cli_convert = {
  .name = "convert",
  .synopsis = N_ ("IN OUT"),
  .summary = N_ ("Write a room as JSON, as an SQLite database, or as a Tiled map"),
  .example = "tilekeep convert rooms/farm.json farm.sqlite",
  .least_arguments = 2,
  .most_arguments = 2,
  .traits = CLI_USES_PROFILE | CLI_CHANGES_ROOMS,
  .options = options,
  .run = run,
};
