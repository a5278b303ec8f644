/* Sorts a game's cells into chunks. */

#include "config.h"

#include "base/keep-error-private.h"
#include "layout/keep-reader-private.h"

/* The skimmer stays this far from the end, and so need not look for it. */
#define MOST_PLAIN_CELL 128
#define MOST_PLAIN_SPACE 48
#define MOST_PLAIN_TEXT 64
#define MOST_PLAIN_DIGITS 9
#define PLAIN_RUN 4096

/* A game has few tiles, and interning one takes a lock. */
static inline KeepTile
look_up_tile (KeepReader *self, KeepJson json)
{
  guint hash = 0;

  for (gsize i = 0; i < json.length; i++)
    hash = hash * 31 + (guchar) json.text[i];
  hash %= KEEP_N_CACHED_TILES;
  if (self->cached[hash].json.length != json.length ||
      memcmp (self->cached[hash].json.text, json.text, json.length) != 0)
    {
      self->cached[hash].json = json;
      self->cached[hash].tile = keep_tile_from_json (json);
    }
  return self->cached[hash].tile;
}

static KeepSeen
describe (const KeepCell *cell, KeepJson json, KeepTile tile)
{
  if (cell->is_character)
    return KEEP_SEEN_CHARACTER | (keep_tile_is_text (tile) ? KEEP_SEEN_TEXT : KEEP_SEEN_NUMBER);
  if (*cell->value.text == 'n')
    return KEEP_SEEN_NULL_CELL;
  if (json.text == NULL)
    return KEEP_SEEN_NO_TILE;
  if (tile == KEEP_TILE_NONE)
    return *json.text == 'n' ? KEEP_SEEN_NULL_TILE : 0;
  return *json.text == '"' ? KEEP_SEEN_TEXT : KEEP_SEEN_NUMBER;
}

static void
add_cells (KeepReader *self, const KeepCell *cell, const KeepLayerLayout *layer, KeepTile tile)
{
  KeepEditBatch *batch =
      tile != KEEP_TILE_NONE ? self->batches->pdata[layer->number] : self->vacant;
  KeepRect cells = cell->cells;

  for (gint64 n = 0;
       n < cell->count && (n == 0 || keep_walk_place_in_run (&self->walk, cell, n, &cells)); n++)
    for (gint64 y = cells.y; y < cells.y + cells.height; y++)
      for (gint64 x = cells.x; x < cells.x + cells.width; x++)
        keep_edit_batch_add (batch, layer->layer, (gint32) x, (gint32) y,
                             tile != KEEP_TILE_NONE ? tile : 0);
}

void
keep_reader_read_cell (KeepWalk *walk, const KeepCell *cell)
{
  KeepReader *self = walk->data;
  GPtrArray *layers = cell->layout->layers;

  self->n_spare_cells -= cell->count * cell->cells.width * cell->cells.height - 1;
  if (self->n_spare_cells < 0)
    {
      keep_scanner_fail (&walk->scanner, cell->value.text, KEEP_ERROR_LIMIT,
                         N_ ("These runs or rectangles cover more cells than the limit of 16 "
                             "million, or 16 for each byte of the file"));
      return;
    }
  for (guint i = 0; i < layers->len; i++)
    {
      const KeepLayerLayout *layer = layers->pdata[i];
      KeepJson json = keep_cell_get_tile_json (cell, layer);
      KeepTile tile = cell->is_character || json.text == NULL ? keep_cell_get_tile (cell, layer)
                                                              : look_up_tile (self, json);

      self->game->seen[layer->number] |= describe (cell, json, tile);
      self->has_cells |= tile != KEEP_TILE_NONE;
      if (tile != KEEP_TILE_NONE || (i == 0 && self->game->cells[cell->layout->number].is_grid))
        add_cells (self, cell, layer, tile);
    }
}

/* Reads a comma and a small integer or a plain text, and is where that ends; else NULL. */
static inline const char *
read_plain_tile (KeepReader *self, const char *at, KeepTile *tile, KeepSeen *seen)
{
  const char *start;

  if (*at++ != ',')
    return NULL;
  for (int n = 0; G_UNLIKELY (*at <= ' ') && n < MOST_PLAIN_SPACE &&
                  (*at == ' ' || *at == '\n' || *at == '\r' || *at == '\t');
       n++)
    at++;
  start = at;
  if (*at == '"')
    {
      for (at++;
           at - start < MOST_PLAIN_TEXT && *at >= ' ' && *at < 0x7f && *at != '"' && *at != '\\';)
        at++;
      if (*at++ != '"')
        return NULL;
      *tile = look_up_tile (self, (KeepJson){ start, at - start });
      *seen |= KEEP_SEEN_TEXT;
      return at;
    }
  for (*tile = 0; (guchar) (*at - '0') <= 9 && at - start < MOST_PLAIN_DIGITS; at++)
    *tile = *tile * 10 + (*at - '0');
  if (at == start || (*start == '0' && at > start + 1) || (*at != ',' && *at != ']' && *at > ' '))
    return NULL;
  *seen |= KEEP_SEEN_NUMBER;
  return at;
}

/* How many cells from the next one on lie in one line; at most PLAIN_RUN. */
static gint64
measure_stretch (KeepWalk *walk, const KeepCellLayout *layout)
{
  gint64 length = walk->line_lengths[layout->number];

  if (layout->step->lone != KEEP_CAPTURE_INDEX)
    return PLAIN_RUN;
  return MIN (PLAIN_RUN, length - (walk->frame->index + 1) % length);
}

/* Most of a grid is bare tiles, one after the other. Anything else is left to the walk. */
void
keep_reader_skim_cells (KeepWalk *walk, const KeepCellLayout *layout)
{
  static const KeepJson nothing[KEEP_MAX_PICKS];
  KeepReader *self = walk->data;
  const KeepLayerLayout *layer = layout->layers->pdata[0];
  KeepScanner *scanner = &walk->scanner;
  KeepCell cell = { layout, { scanner->at, 0 }, nothing };
  int lone = layout->step->lone;
  gboolean goes_down = lone == KEEP_CAPTURE_INDEX ? layout->in_columns : lone == KEEP_CAPTURE_Y;
  KeepTile tiles[PLAIN_RUN];
  KeepSeen seen = 0;
  gint64 most;
  gint64 n = 0;

  if (lone < 0 || layout->layers->len > 1 || layer->tile != NULL || layer->stack >= 0 ||
      layout->conditions->len > 0 || layout->pointers[KEEP_PICK_COUNT] != NULL ||
      layout->has_index != (lone == KEEP_CAPTURE_INDEX))
    return;
  most = measure_stretch (walk, layout);
  if (!keep_walk_place_in_run (walk, &cell, 1, &cell.cells) ||
      MAX (ABS (cell.cells.x), ABS (cell.cells.y)) > KEEP_MAX_COORDINATE - PLAIN_RUN)
    return;
  for (const char *at; n < most && scanner->end - scanner->at > MOST_PLAIN_CELL &&
                       (at = read_plain_tile (self, scanner->at, &tiles[n], &seen)) != NULL;
       n++)
    scanner->at = at;

  keep_edit_batch_add_line (self->batches->pdata[layer->number], layer->layer,
                            (gint32) cell.cells.x, (gint32) cell.cells.y,
                            goes_down ? (walk->layout->is_y_up ? -1 : 1) : 0, tiles, n);
  self->game->seen[layer->number] |= seen;
  self->has_cells |= n > 0;
  walk->frame->index += n;
  walk->n_until_report -= MIN (walk->n_until_report, n / 16);
}
