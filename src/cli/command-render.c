#include "config.h"

#include "cli-picture.h"
#include "cli-room.h"

static char *output;
static char *rect_option;
static char *size_option;
static char *layer_option;
static gboolean no_records;
static gboolean grid;
static gboolean chunk_borders;
static gboolean base_only;
static gboolean edits;
static gboolean parallax;
static gboolean collision;

static const GOptionEntry options[] = {
  { "output", 'o', 0, G_OPTION_ARG_FILENAME, &output, N_ ("The picture to write"), "OUT.png" },
  { "rect", 0, 0, CLI_ARG_TEXT, &rect_option, N_ ("The tiles to draw; the whole world if absent"),
    "X,Y,W,H" },
  { "size", 0, 0, CLI_ARG_TEXT, &size_option, N_ ("The picture’s longer side"), N_ ("PIXELS") },
  { "layer", 0, 0, CLI_ARG_TEXT, &layer_option,
    N_ ("Draw only this layer; all that are visible if absent"), N_ ("ID") },
  { "no-records", 0, 0, G_OPTION_ARG_NONE, &no_records, N_ ("Draw only tiles"), NULL },
  { "grid", 0, 0, G_OPTION_ARG_NONE, &grid, N_ ("Draw the grid"), NULL },
  { "chunks", 0, 0, G_OPTION_ARG_NONE, &chunk_borders, N_ ("Draw chunk borders"), NULL },
  { "base", 0, 0, G_OPTION_ARG_NONE, &base_only, N_ ("Draw only the base"), NULL },
  { "edits", 0, 0, G_OPTION_ARG_NONE, &edits, N_ ("Highlight edits and holes"), NULL },
  { "parallax", 0, 0, G_OPTION_ARG_NONE, &parallax,
    N_ ("Move layers by their parallax, as seen from the picture’s middle"), NULL },
  { "collision", 0, 0, G_OPTION_ARG_NONE, &collision, N_ ("Draw tiles’ collision shapes"), NULL },
  G_OPTION_ENTRY_NULL,
};

static gboolean
run_render (Cli *cli, GError **error)
{
  CliPicture picture;
  KeepSnapshot *snapshot = cli_parse_picture (output, rect_option, size_option, &picture, error)
                               ? cli_load (cli, error)
                               : NULL;
  KeepView view;

  if (snapshot == NULL ||
      (rect_option == NULL && !keep_snapshot_find_whole (snapshot, &picture.cells, error)))
    return FALSE;
  if (rect_option == NULL)
    picture.cells = keep_snapshot_add_moved_layers (snapshot, picture.cells);
  view = cli_frame_picture (&picture, snapshot);
  view.flags = (grid ? KEEP_SHOW_GRID : 0) | (chunk_borders ? KEEP_SHOW_CHUNK_BORDERS : 0) |
               (base_only ? KEEP_SHOW_BASE_ONLY : 0) | (edits ? KEEP_SHOW_EDITS : 0) |
               (layer_option != NULL ? KEEP_SHOW_ONE_LAYER : 0) |
               (parallax ? KEEP_SHOW_PARALLAX : 0) | (collision ? KEEP_SHOW_COLLISION : 0) |
               (no_records ? KEEP_SHOW_NO_RECORDS : 0);
  if (layer_option != NULL &&
      !keep_snapshot_find_layer (snapshot, layer_option, &view.layer, error))
    return FALSE;

  keep_progress_set_stage (cli->progress, 0, 1);
  if (!keep_save_picture (keep_render (snapshot, &view, cli->progress, error), output, error))
    return FALSE;
  cli_explain_base (snapshot);
  return TRUE;
}

const CliCommand cli_render = {
  .name = "render",
  .synopsis = N_ ("FILE -o OUT.png"),
  .summary = N_ ("Draw a room as the editor does"),
  .example = "tilekeep render rooms/homestead.json -o homestead.png --rect=4,-4,32,18 --size 1024",
  .least_arguments = 1,
  .most_arguments = 1,
  .traits = CLI_USES_PROFILE | CLI_READS_THE_PAST,
  .options = options,
  .run = run_render,
};
