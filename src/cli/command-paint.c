#include "config.h"

#include "cli.h"

static char *rect_option;
static char *tile_option;
static gboolean revert;

static const GOptionEntry options[] = {
  { "rect", 0, 0, CLI_ARG_TEXT, &rect_option, N_ ("The tiles to change"), "X,Y,W,H" },
  { "tile", 0, 0, CLI_ARG_TEXT, &tile_option,
    N_ ("Paint this tile, in decimal or as 0x…; 0 leaves a hole"), "N" },
  { "revert", 0, 0, G_OPTION_ARG_NONE, &revert,
    N_ ("Remove the edits, so that the base comes back"), NULL },
  G_OPTION_ENTRY_NULL,
};

static gboolean
run (Cli *cli, GError **error)
{
  g_autoptr (KeepTransaction) transaction = NULL;
  KeepTile tile = KEEP_TILE_NONE;
  KeepRect rect;

  if (!cli_parse_rect (rect_option, &rect, error))
    return FALSE;
  if (revert == (tile_option != NULL))
    return cli_fail_usage (error, _ ("Give either --tile N or --revert"));
  if (!revert && !keep_tile_parse (tile_option, &tile))
    return cli_fail_usage (error, _ ("--tile: “%s” is not an integer of 32 bits"), tile_option);

  transaction = cli_begin (cli, error);
  return transaction != NULL && keep_transaction_paint (transaction, rect, tile, error) &&
         cli_commit (cli, transaction, error);
}

const CliCommand cli_paint = {
  .name = "paint",
  .synopsis = N_ ("FILE --rect=X,Y,W,H (--tile N | --revert)"),
  .summary = N_ ("Record edits to the terrain, or remove them"),
  .example = "tilekeep paint rooms/homestead.json --rect=14,1,5,1 --tile 3",
  .least_arguments = 1,
  .most_arguments = 1,
  .traits = CLI_USES_PROFILE | CLI_CHANGES_ROOMS,
  .options = options,
  .run = run,
};
