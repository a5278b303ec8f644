#include "config.h"

#include "cli.h"

/* How many tiles a picture shows around the changes. */
#define MARGIN 8

static gboolean as_json;
static char *output;
static char *rect_option;
static char *size_option;

static const GOptionEntry options[] = {
  { "json", 0, 0, G_OPTION_ARG_NONE, &as_json, N_ ("Print JSON"), NULL },
  { "output", 'o', 0, G_OPTION_ARG_FILENAME, &output,
    N_ ("Draw the changes over B, and print only their sum"), "OUT.png" },
  { "rect", 0, 0, CLI_ARG_TEXT, &rect_option,
    N_ ("The tiles to draw; those around the changes if absent"), "X,Y,W,H" },
  { "size", 0, 0, CLI_ARG_TEXT, &size_option, N_ ("The picture’s longer side"), N_ ("PIXELS") },
  G_OPTION_ENTRY_NULL,
};

static gboolean
draw (Cli *cli, KeepDiff *diff, CliPicture picture, GError **error)
{
  GPtrArray *differences = keep_diff_get_differences (diff);
  g_autofree char *warning = keep_diff_dup_warning (diff);
  g_autofree char *summary = keep_diff_dup_summary (diff);
  KeepView view;

  for (guint i = 0; rect_option == NULL && i < differences->len; i++)
    {
      const KeepDifference *difference = differences->pdata[i];

      picture.cells = keep_rect_union (
          picture.cells,
          keep_rect_grow (keep_rect_union (difference->cells, difference->old_cells), MARGIN));
    }
  if (keep_rect_is_empty (picture.cells) &&
      !keep_snapshot_find_home (keep_diff_get_after (diff), &picture.cells, error))
    return FALSE;
  view = cli_frame_picture (&picture, keep_diff_get_after (diff));
  if (!keep_save_picture (keep_render_diff (diff, &view, cli->progress, error), output, error))
    return FALSE;
  if (!as_json && warning != NULL)
    cli_print_line (_ ("!!! WARNING: %s !!!"), warning);
  if (!as_json)
    cli_print_line ("%s", summary);
  return TRUE;
}

static gboolean
run (Cli *cli, GError **error)
{
  CliPicture picture = { 0 };
  g_autoptr (KeepRoom) before = NULL;
  g_autoptr (KeepRoom) after = NULL;
  g_autoptr (KeepDiff) diff = NULL;

  if ((output != NULL || rect_option != NULL || size_option != NULL) &&
      !cli_parse_picture (output, rect_option, size_option, &picture, error))
    return FALSE;
  before = cli_load_version (cli, cli->arguments[0], cli->arguments[1], error);
  after =
      before != NULL ? cli_load_version (cli, cli->arguments[1], cli->arguments[0], error) : NULL;
  diff = after != NULL ? keep_diff_new (keep_room_get_snapshot (before),
                                        keep_room_get_snapshot (after), cli->progress, error)
                       : NULL;
  if (diff == NULL || (output != NULL && !draw (cli, diff, picture, error)))
    return FALSE;
  if (as_json || output == NULL)
    (as_json ? cli_print_diff_json : cli_print_diff) (diff);
  cli->status = keep_diff_get_differences (diff)->len > 0 ? CLI_EXIT_FINDINGS : CLI_EXIT_DONE;
  return TRUE;
}

const CliCommand cli_diff = {
  .name = "diff",
  .synopsis = N_ ("A B"),
  .summary = N_ ("Say what changed from one room or backup to another"),
  .example = "tilekeep diff yesterday/farm.json rooms/farm.sqlite -o changes.png",
  .least_arguments = 2,
  .most_arguments = 2,
  .traits = CLI_USES_PROFILE,
  .options = options,
  .run = run,
};
