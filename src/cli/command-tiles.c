#include "config.h"

#include "cli-output.h"
#include "cli-room.h"

/* Tiles are read this many at a time, so any rectangle takes little memory. */
#define BATCH (1 << 18)
/* More than the whole of a default overworld, and less than a slip of the finger. */
#define MOST_CELLS (G_GINT64_CONSTANT (1) << 30)

static char *rect_option;
static char *layer_option;
static gboolean base_only;

static const GOptionEntry options[] = {
  { "rect", 0, 0, CLI_ARG_TEXT, &rect_option, N_ ("The tiles to print"), "X,Y,W,H" },
  { "layer", 0, 0, CLI_ARG_TEXT, &layer_option, N_ ("Print this layer, not the main one"),
    N_ ("ID") },
  { "base", 0, 0, G_OPTION_ARG_NONE, &base_only, N_ ("Leave out the overlay"), NULL },
  G_OPTION_ENTRY_NULL,
};

static gboolean
print_grid (KeepSnapshot *snapshot, const KeepGrid *grid, gboolean ends_rows, GError **error)
{
  g_autofree KeepTile *tiles = g_new (KeepTile, keep_grid_get_size (grid));
  g_autoptr (GString) out = g_string_new (NULL);
  gboolean has_texts = keep_snapshot_has_text_tiles (snapshot, grid->layer);

  if (!(base_only ? keep_snapshot_read_base : keep_snapshot_read_tiles) (snapshot, grid, tiles,
                                                                         error))
    return FALSE;

  for (gsize i = 0; i < keep_grid_get_size (grid); i++)
    {
      g_autofree char *text = keep_tile_is_text (tiles[i]) ? keep_tile_dup_text (tiles[i]) : NULL;

      if (text != NULL)
        keep_csv_append_field (out, text, *keep_tile_get_text_json (tiles[i]).text != '"');
      else if (tiles[i] != KEEP_TILE_NONE || !has_texts)
        {
          char number[32];

          g_snprintf (number, sizeof number, "%" G_GINT64_FORMAT,
                      tiles[i] == KEEP_TILE_NONE ? 0 : tiles[i]);
          g_string_append (out, number);
        }
      g_string_append_c (out, ends_rows && (i + 1) % grid->columns == 0 ? '\n' : ',');
    }
  cli_print_data (out->str);
  return TRUE;
}

static gboolean
run_tiles (Cli *cli, GError **error)
{
  KeepSnapshot *snapshot;
  KeepLayer layer;
  KeepRect rect;
  gint64 rows;

  if (!cli_parse_rect (rect_option, &rect, error))
    return FALSE;
  if (rect.width * rect.height > MOST_CELLS)
    return cli_fail_usage (
        error, _ ("--rect: That is more than the limit of 1073741824 tiles printed at once"));
  snapshot = cli_load (cli, error);
  if (snapshot == NULL || !keep_snapshot_find_layer (snapshot, layer_option, &layer, error))
    return FALSE;

  keep_progress_set_stage (cli->progress, 0, 1);
  rows = MAX (1, BATCH / rect.width);
  for (gint64 y = 0; y < rect.height; y += rows)
    for (gint64 x = 0; x < rect.width; x += BATCH)
      {
        KeepGrid grid = { (gint32) (rect.x + x),
                          (gint32) (rect.y + y),
                          1,
                          (gint32) MIN (BATCH, rect.width - x),
                          (gint32) MIN (rows, rect.height - y),
                          layer };

        if (!keep_progress_report (cli->progress, (double) y / (double) rect.height, error) ||
            !print_grid (snapshot, &grid, x + BATCH >= rect.width, error))
          return FALSE;
      }
  if (layer == KEEP_MAIN_LAYER)
    cli_explain_base (snapshot);
  return TRUE;
}

const CliCommand cli_tiles = {
  .name = "tiles",
  .synopsis = N_ ("FILE --rect=X,Y,W,H"),
  .summary = N_ ("Print tiles, a comma-separated line per row"),
  .example = "tilekeep tiles rooms/homestead.json --rect=10,2,8,4",
  .least_arguments = 1,
  .most_arguments = 1,
  .traits = CLI_USES_PROFILE | CLI_READS_THE_PAST,
  .options = options,
  .run = run_tiles,
};
