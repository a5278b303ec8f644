#include "config.h"

#include "cli.h"

/* Without --size, a tile gets its own size in pixels, unless that makes more than this. */
#define USUAL_MOST_SIDE 2048

static char *output;
static char *rect_option;
static char *size_option;
static gboolean grid;
static gboolean chunk_borders;
static gboolean base_only;
static gboolean edits;

static const GOptionEntry options[] = {
  { "output", 'o', 0, G_OPTION_ARG_FILENAME, &output, N_ ("The picture to write"), "OUT.png" },
  { "rect", 0, 0, CLI_ARG_TEXT, &rect_option, N_ ("The tiles to draw; the whole world if absent"),
    "X,Y,W,H" },
  { "size", 0, 0, CLI_ARG_TEXT, &size_option, N_ ("The picture’s longer side"), N_ ("PIXELS") },
  { "grid", 0, 0, G_OPTION_ARG_NONE, &grid, N_ ("Draw the grid"), NULL },
  { "chunks", 0, 0, G_OPTION_ARG_NONE, &chunk_borders, N_ ("Draw chunk borders"), NULL },
  { "base", 0, 0, G_OPTION_ARG_NONE, &base_only, N_ ("Draw only the base"), NULL },
  { "edits", 0, 0, G_OPTION_ARG_NONE, &edits, N_ ("Highlight edits and holes"), NULL },
  G_OPTION_ENTRY_NULL,
};

static gboolean
parse_options (KeepRect *rect, gint64 *side, GError **error)
{
  g_autofree char *lower = output != NULL ? g_ascii_strdown (output, -1) : NULL;

  /* This also keeps a slip from putting a picture over a room. */
  if (lower == NULL || !g_str_has_suffix (lower, ".png"))
    return cli_fail_usage (error, _ ("Name the picture to write, with -o OUT.png"));
  if (size_option != NULL &&
      !g_ascii_string_to_signed (size_option, 10, 1, KEEP_MAX_PICTURE_SIDE, side, NULL))
    return cli_fail_usage (error,
                           _ ("--size: “%s” is not a number of pixels from 1 to the limit of %d"),
                           size_option, KEEP_MAX_PICTURE_SIDE);
  return rect_option == NULL || cli_parse_rect (rect_option, rect, error);
}

static gboolean
run (Cli *cli, GError **error)
{
  KeepRect rect = { 0 };
  gint64 side = 0;
  KeepSnapshot *snapshot = parse_options (&rect, &side, error) ? cli_load (cli, error) : NULL;
  KeepView view;

  if (snapshot == NULL ||
      (rect_option == NULL && !keep_snapshot_find_extent (snapshot, &rect, error)))
    return FALSE;

  if (side == 0)
    side = (gint64) CLAMP ((double) MAX (rect.width, rect.height) *
                               keep_profile_get_tile_size (keep_snapshot_get_profile (snapshot)),
                           1, USUAL_MOST_SIDE);
  view = keep_view_fit (rect, (int) side);
  view.flags = (grid ? KEEP_SHOW_GRID : 0) | (chunk_borders ? KEEP_SHOW_CHUNK_BORDERS : 0) |
               (base_only ? KEEP_SHOW_BASE_ONLY : 0) | (edits ? KEEP_SHOW_EDITS : 0);

  keep_progress_set_stage (cli->progress, 0, 1);
  if (!keep_render_to_png (snapshot, &view, output, cli->progress, error))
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
  .traits = CLI_USES_PROFILE,
  .options = options,
  .run = run,
};
