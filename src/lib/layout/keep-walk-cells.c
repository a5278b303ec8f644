#include "config.h"

#include <math.h>

#include "base/keep-error-private.h"
#include "layout/keep-conditions-private.h"
#include "layout/keep-game-text-private.h"
#include "layout/keep-packed-text-private.h"
#include "layout/keep-text-cells-private.h"
#include "layout/keep-walk-cells-private.h"
#include "layout/keep-walk-private.h"
#include "json/keep-delimited-private.h"
#include "json/keep-json-private.h"

/* A float that stands for 3 may be 2.9999998. */
#define ROUNDING 1e-5
#define FAR_AWAY 1e14

/* Most numbers are short and whole, and this is far quicker than strtod(). */
static inline gboolean
read_number (KeepJson value, double *number)
{
  gboolean is_negative;
  gint64 whole = 0;
  gsize i;

  if (value.text == NULL)
    return FALSE;
  is_negative = *value.text == '-';
  for (i = is_negative; i < MIN (value.length, 15) && g_ascii_isdigit (value.text[i]); i++)
    whole = whole * 10 + (value.text[i] - '0');
  if (!(i == value.length ||
        (i + 2 == value.length && value.text[i] == '.' && value.text[i + 1] == '0')))
    return keep_json_get_double (value, number);
  *number = (double) (is_negative ? -whole : whole);
  return TRUE;
}

static gint64
peek_size (KeepWalk *self, const char *pointer)
{
  g_autoptr (KeepPicker) picker = keep_picker_new ();
  KeepJson value;
  gint64 size = 0;

  keep_picker_add (picker, pointer, 0);
  keep_picker_peek (picker, &self->at_root, &value);
  keep_json_get_int (value, &size);
  return size <= KEEP_MAX_COORDINATE ? MAX (size, 0) : 0;
}

/* Looks up the widths and heights that the layout points at. */
void
keep_walk_measure (KeepWalk *self)
{
  GPtrArray *all = self->layout->cells;

  self->sizes = g_malloc0_n (all->len, sizeof *self->sizes);
  self->line_lengths = g_new0 (gint64, all->len);
  self->group_tiles = g_new0 (KeepTile, all->len);
  for (guint i = 0; i < all->len; i++)
    {
      const KeepCellLayout *cells = all->pdata[i];

      for (int axis = 0; axis < 2 && cells->has_index; axis++)
        {
          self->sizes[i][axis] = cells->size_pointers[axis] != NULL
                                     ? peek_size (self, cells->size_pointers[axis])
                                     : cells->size[axis];
          if (self->sizes[i][axis] == 0 && cells->chunks != NULL)
            self->sizes[i][axis] = cells->chunks->size[axis];
        }
      self->line_lengths[i] = self->sizes[i][cells->in_columns];
    }
}

static gint64
get_run_length (KeepJson count)
{
  double length = 1;

  read_number (count, &length);
  return (gint64) CLAMP (length, 0, KEEP_MAX_COORDINATE);
}

static gint64
count_cells (const KeepWalk *self, const KeepCellLayout *layout)
{
  KeepScanner ahead = self->scanner;
  KeepJson picked[KEEP_MAX_PICKS] = { 0 };
  g_autofree char *characters = NULL;
  gint64 count = 0;

  if (keep_scanner_peek (&ahead) == '"' && keep_scanner_read_value (&ahead, picked))
    {
      if (layout->packing.encoding != KEEP_ENCODING_NONE)
        {
          g_autoptr (GArray) tiles = keep_unpack_tiles (&layout->packing, picked[0]);

          return tiles != NULL ? tiles->len : 0;
        }
      if (layout->separator != NULL)
        return keep_delimited_count (picked[0], layout->separator);
      characters = keep_json_dup_string (picked[0]);
      return g_utf8_strlen (characters, -1);
    }
  if (keep_scanner_peek (&ahead) != '[' || !keep_scanner_enter (&ahead))
    return 0;
  for (gboolean first = TRUE; keep_scanner_next_element (&ahead, first); first = FALSE)
    if (keep_picker_read (layout->picker, &ahead, picked, &(gboolean){ FALSE }))
      count += get_run_length (picked[KEEP_PICK_COUNT]);
  return count;
}

/* At a flat list whose lines have no given length: that follows from its other side, or the list is
 * square. */
void
keep_walk_measure_line (KeepWalk *self, const KeepCellLayout *layout)
{
  gint64 *length = &self->line_lengths[layout->number];
  gint64 across = self->sizes[layout->number][!layout->in_columns];
  gint64 count;

  if (!layout->has_index || *length > 0 || self->visitor->cell == NULL)
    return;
  count = layout->step->lone == KEEP_CAPTURE_INDEX ? count_cells (self, layout) : 0;
  *length = across > 0 ? (count + across - 1) / across : llround (sqrt ((double) count));
  if (across == 0 && *length * *length != count)
    *length = 0;
}

/* Rounds down to whole units. A huge number is clamped, but stays beyond the limit of coordinates.
 */
static inline gint64
count_units (double number, double units)
{
  double exact = CLAMP ((units == 1 ? number : number / units) + ROUNDING, -FAR_AWAY, FAR_AWAY);
  gint64 whole = (gint64) exact;

  return whole - ((double) whole > exact);
}

/* Reads a place along one axis: from the path if that has it, else from the item's members, and
 * else 0. */
G_ALWAYS_INLINE static inline gboolean
read_place (const KeepWalk *self,
            const KeepStep *step,
            KeepCapture capture,
            char *const *pointers,
            const KeepJson *picked,
            double units,
            gint64 *place)
{
  int axis = capture == KEEP_CAPTURE_Y || capture == KEEP_CAPTURE_CHUNK_Y;
  double in_text[2];
  double number = 0;

  if ((step->captures & KEEP_CAPTURE_BIT (capture)) != 0)
    {
      number = self->captured[capture];
      units = (self->from_indexes & KEEP_CAPTURE_BIT (capture)) != 0 ? 1 : units;
    }
  else if (pointers[KEEP_PICK_X + axis] != NULL)
    {
      if (!read_number (picked[KEEP_PICK_X + axis], &number))
        return FALSE;
    }
  else if (pointers[KEEP_PICK_POSITION] != NULL)
    {
      if (!keep_read_position_text (picked[KEEP_PICK_POSITION], in_text))
        return FALSE;
      number = in_text[axis];
    }
  *place = count_units (number, units);
  return TRUE;
}

/* With the cursor at a chunk, captures its place in chunks. */
gboolean
keep_walk_place_chunk (KeepWalk *self, const KeepChunkLayout *layout)
{
  const KeepStep *item = layout->step->parent;
  char opener = keep_scanner_peek (&self->scanner);
  KeepJson picked[KEEP_N_PLACE_PICKS];
  gint64 x;
  gint64 y;

  keep_picker_peek (layout->picker, &self->scanner, picked);
  if ((opener != '{' && opener != '[' && opener != '"') ||
      !read_place (self, item, KEEP_CAPTURE_CHUNK_X, layout->pointers, picked, layout->units[0],
                   &x) ||
      !read_place (self, item, KEEP_CAPTURE_CHUNK_Y, layout->pointers, picked, layout->units[1],
                   &y))
    return FALSE;
  self->captured[KEEP_CAPTURE_CHUNK_X] = (double) x;
  self->captured[KEEP_CAPTURE_CHUNK_Y] = (double) y;
  return TRUE;
}

static gboolean
place_by_index (KeepWalk *self, const KeepCell *cell, gint64 n, gint64 *x, gint64 *y)
{
  const KeepCellLayout *layout = cell->layout;
  gint64 length = self->line_lengths[layout->number];
  double number = self->captured[KEEP_CAPTURE_INDEX];
  gint64 index;

  if (((layout->step->captures & KEEP_CAPTURE_BIT (KEEP_CAPTURE_INDEX)) == 0 &&
       !read_number (cell->picked[KEEP_PICK_INDEX], &number)) ||
      number < 0)
    return FALSE;
  if (length == 0)
    return keep_scanner_fail (&self->scanner, cell->value.text, KEEP_ERROR_PROFILE,
                              N_ ("The layout gives no width for these cells, or points at none, "
                                  "and they do not make a square"));
  index = count_units (number, 1) + n;
  *x = layout->in_columns ? index / length : index % length;
  *y = layout->in_columns ? index % length : index / length;
  return TRUE;
}

static inline gint64
read_side (const KeepCell *cell, KeepPick pick)
{
  const KeepCellLayout *layout = cell->layout;
  int axis = pick == KEEP_PICK_HEIGHT;
  double start = 0;
  double side;

  if (layout->pointers[pick] == NULL || !read_number (cell->picked[pick], &side))
    return 1;
  if (layout->extent != KEEP_EXTENT_SIZE)
    read_number (cell->picked[KEEP_PICK_X + axis], &start);
  return (layout->extent == KEEP_EXTENT_LAST ? count_units (side, layout->units[axis]) + 1
                                             : -count_units (-side, layout->units[axis])) -
         count_units (start, layout->units[axis]);
}

/* The first column or row of a rectangle that is placed by its middle. */
static gboolean
read_edge (const KeepCell *cell, int axis, gint64 *edge)
{
  double middle;
  double side;

  if (!read_number (cell->picked[KEEP_PICK_X + axis], &middle) ||
      !read_number (cell->picked[KEEP_PICK_WIDTH + axis], &side))
    return FALSE;
  *edge = count_units (middle - side / 2, cell->layout->units[axis]);
  return TRUE;
}

/* Within its chunk, and with the game's y. */
G_ALWAYS_INLINE static inline gboolean
read_corner (KeepWalk *self, const KeepCell *cell, gint64 n, gint64 *x, gint64 *y)
{
  const KeepCellLayout *layout = cell->layout;

  if (layout->has_index)
    return place_by_index (self, cell, n, x, y);
  if (layout->is_centred)
    return read_edge (cell, 0, x) && read_edge (cell, 1, y);
  return read_place (self, layout->step, KEEP_CAPTURE_X, layout->pointers, cell->picked,
                     layout->units[0], x) &&
         read_place (self, layout->step, KEEP_CAPTURE_Y, layout->pointers, cell->picked,
                     layout->units[1], y);
}

/* Gives the cells of @cell, or of its @n-th if it is a run. FALSE if it has no place. */
gboolean
keep_walk_place_in_run (KeepWalk *self, const KeepCell *cell, gint64 n, KeepRect *cells)
{
  const KeepCellLayout *layout = cell->layout;
  const KeepStep *step = layout->step;
  gint64 width = read_side (cell, KEEP_PICK_WIDTH);
  gint64 height = read_side (cell, KEEP_PICK_HEIGHT);
  gint64 x = 0;
  gint64 y = 0;

  if (width < 1 || height < 1 || !read_corner (self, cell, n, &x, &y))
    return FALSE;
  x += step->lone == KEEP_CAPTURE_X ? n : 0;
  y += step->lone == KEEP_CAPTURE_Y ? n : 0;
  if (layout->chunks != NULL && !layout->chunks->is_absolute)
    {
      x += (gint64) self->captured[KEEP_CAPTURE_CHUNK_X] * layout->chunks->size[0];
      y += (gint64) self->captured[KEEP_CAPTURE_CHUNK_Y] * layout->chunks->size[1];
    }
  y = self->layout->is_y_up ? -y - height : y;
  if (MIN (x, y) < -KEEP_MAX_COORDINATE || MAX (x + width, y + height) - 1 > KEEP_MAX_COORDINATE)
    return keep_scanner_fail (
        &self->scanner, cell->value.text, KEEP_ERROR_LIMIT,
        N_ ("Columns and rows must lie within the limit of ±1073741824 (2^30)"));
  cells->x = x;
  cells->y = y;
  cells->width = width;
  cells->height = height;
  return TRUE;
}

/* With the cursor at an item that @step stands for, notes the tile that it gives its cells. */
void
keep_walk_read_group_tiles (KeepWalk *self, const KeepStep *step)
{
  KeepJson key = self->frame->key;

  for (guint i = 0; i < self->layout->cells->len; i++)
    {
      const KeepCellLayout *cells = self->layout->cells->pdata[i];
      KeepJson tile;

      if (cells->group != step)
        continue;
      if (cells->group_picker != NULL)
        {
          keep_picker_peek (cells->group_picker, &self->scanner, &tile);
          self->group_tiles[i] = keep_tile_from_json (tile);
        }
      else
        self->group_tiles[i] =
            key.text != NULL ? keep_text_cell_read ((KeepJson){ key.text + 1, key.length - 2 })
                             : self->frame->index;
    }
}

/* Reads the cell at the cursor or, if one is given, a @character of the text just read. For a tile
 * that was @unpacked, that is the whole text. */
void
keep_walk_read_cell (KeepWalk *self,
                     const KeepCellLayout *layout,
                     KeepJson character,
                     KeepTile *unpacked)
{
  static const KeepJson nothing[KEEP_MAX_PICKS];
  KeepJson picked[KEEP_MAX_PICKS];
  KeepCell cell = { layout, character, nothing, character.text != NULL, 1, .given = unpacked };

  if (!cell.is_character)
    {
      cell.value.text = self->scanner.at;
      if (!keep_picker_read (layout->picker, &self->scanner, picked, &self->has_cell_extras))
        return;
      cell.value.length = self->scanner.at - cell.value.text;
      cell.picked = picked;
      cell.given = layout->group != NULL ? &self->group_tiles[layout->number] : NULL;
      if (cell.given != NULL && *cell.given == KEEP_TILE_NONE)
        return;
    }
  if (layout->pointers[KEEP_PICK_COUNT] != NULL)
    {
      cell.count = get_run_length (cell.picked[KEEP_PICK_COUNT]);
      self->frame->extra += cell.count - 1;
    }
  for (guint i = 0; i < layout->conditions->len; i++)
    {
      const KeepCondition *condition = &g_array_index (layout->conditions, KeepCondition, i);

      if (!keep_condition_holds (condition, cell.picked[condition->pick]))
        return;
    }
  if (cell.count > 0 && keep_walk_place_in_run (self, &cell, 0, &cell.cells))
    self->visitor->cell (self, &cell);
}

/* The text of the layer's tile in the cell; absent if the cell has no place for one. A bare tile
 * among runs, stacks or objects stands for the first layer. */
KeepJson
keep_cell_get_tile_json (const KeepCell *self, const KeepLayerLayout *layer)
{
  gboolean is_bare = self->is_character || (*self->value.text != '{' && *self->value.text != '[');
  KeepJson tile = layer->is_mark ? KEEP_JSON_NONE : self->picked[layer->pick];

  if (self->given != NULL)
    return KEEP_JSON_NONE;
  if (is_bare && !keep_cell_layout_has_bare_positions (self->layout))
    return layer->stack > 0 || (layer->stack < 0 && layer->pick > KEEP_N_PLACE_PICKS)
               ? KEEP_JSON_NONE
               : self->value;
  if (layer->is_mark)
    return keep_json_wrap ("true");
  if (layer->stack < 0 || keep_json_get_kind (tile) != KEEP_JSON_ARRAY)
    return layer->stack <= 0 ? tile : KEEP_JSON_NONE;
  return keep_json_element (tile, layer->stack);
}

KeepTile
keep_cell_get_tile (const KeepCell *self, const KeepLayerLayout *layer)
{
  KeepJson json = keep_cell_get_tile_json (self, layer);

  if (self->given != NULL)
    return *self->given;
  return self->is_character ? keep_text_cell_read (json) : keep_tile_from_json (json);
}

/* The reverse of placing a cell. FALSE if it lies beside the lines of a flat list. */
gboolean
keep_layout_address_cell (const KeepLayout *layout,
                          const KeepCellLayout *cells,
                          gint64 line_length,
                          gint64 x,
                          gint64 y,
                          KeepCellAddress *address)
{
  gint64 place[2] = { x, layout->is_y_up ? -y - 1 : y };

  *address = (KeepCellAddress){ 0 };
  for (int axis = 0; axis < 2; axis++)
    {
      gint64 chunk =
          cells->chunks != NULL ? keep_floor_div (place[axis], cells->chunks->size[axis]) : 0;

      /* Where chunks have no y, there is one row of them, as tall as its cells need. */
      if (cells->chunks != NULL && cells->chunks->pointers[KEEP_PICK_X + axis] == NULL &&
          cells->chunks->pointers[KEEP_PICK_POSITION] == NULL &&
          (cells->chunks->step->parent->captures &
           KEEP_CAPTURE_BIT (KEEP_CAPTURE_CHUNK_X + axis)) == 0)
        chunk = 0;
      if (cells->chunks != NULL && !cells->chunks->is_absolute)
        place[axis] -= chunk * cells->chunks->size[axis];
      address->captured[KEEP_CAPTURE_CHUNK_X + axis] = (double) chunk;
      address->captured[KEEP_CAPTURE_X + axis] = (double) place[axis];
    }
  address->captured[KEEP_CAPTURE_INDEX] =
      (double) (place[!cells->in_columns] * line_length + place[cells->in_columns]);
  return !cells->has_index ||
         (place[0] >= 0 && place[1] >= 0 && place[cells->in_columns] < line_length);
}

/* The list of @kind in the chunk that @cell lies in; NULL if there is none. */
const char *
keep_game_text_find_home (const KeepGameText *self, KeepKind kind, KeepRect cell)
{
  KeepCellAddress address;

  if (self->home_cells == NULL || keep_rect_is_empty (cell))
    return NULL;
  keep_layout_address_cell (self->layout, self->home_cells, 0, cell.x, cell.y, &address);
  return g_hash_table_lookup (
      self->homes, &(KeepChunkKey){ (gint32) address.captured[KEEP_CAPTURE_CHUNK_X],
                                    (gint32) address.captured[KEEP_CAPTURE_CHUNK_Y], kind });
}
