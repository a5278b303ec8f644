/* Random worlds, written in random forms by a writer that knows nothing of layouts. The guess must
 * give back their cells, wherever the file has the evidence for that. */

#include "config.h"

#include <math.h>

#include "guess/keep-read-any-private.h"
#include "model/keep-room-private.h"
#include "support.h"

#define N_WORLDS 400
#define N_TILES 5

static const char *const tile_names[N_TILES] = { "sand", "grass", "mud", "stone", "water" };

typedef enum
{
  CELL_NUMBER,
  CELL_TEXT,
  CELL_OBJECT,
  N_CELL_STYLES
} CellStyle;

typedef struct
{
  GRand *random;
  GString *out;
  int left; /* the world's corner, for forms that can place it */
  int top;
  int width;
  int height;
  guint8 *tiles;
  CellStyle style;
  const char *tile_member;
} World;

#define pick(self, ...)                                                                            \
  ((const char *[]){ __VA_ARGS__ })[g_rand_int_range (                                             \
      (self)->random, 0, G_N_ELEMENTS (((const char *[]){ __VA_ARGS__ })))]

static int
roll (World *self, int least, int most)
{
  return g_rand_int_range (self->random, least, most + 1);
}

static void G_GNUC_PRINTF (2, 3) put (World *self, const char *format, ...)
{
  va_list args;

  va_start (args, format);
  g_string_append_vprintf (self->out, format, args);
  va_end (args);
}

/* A comma, unless a list or an object has just begun. */
static void
separate (World *self)
{
  if (strchr ("[{", self->out->str[self->out->len - 1]) == NULL)
    g_string_append_c (self->out, ',');
}

/* Patches of one tile around random points, with a few strays. */
static void
grow (World *self, int width, int height)
{
  int n_points = 6 + width * height / 40;
  g_autofree int *points = g_new (int, (gsize) n_points);

  self->width = width;
  self->height = height;
  self->tiles = g_new (guint8, (gsize) width * height);
  for (int i = 0; i < n_points; i++)
    points[i] = roll (self, 0, width * height - 1);
  for (int cell = 0; cell < width * height; cell++)
    {
      int nearest = G_MAXINT;

      for (int i = 0; i < n_points; i++)
        {
          int across = points[i] % width - cell % width;
          int down = points[i] / width - cell / width;

          if (across * across + down * down < nearest)
            {
              nearest = across * across + down * down;
              self->tiles[cell] = i % N_TILES;
            }
        }
      if (roll (self, 0, 40) == 0)
        self->tiles[cell] = roll (self, 0, N_TILES - 1);
    }
}

static int
get_tile (const World *self, int x, int y)
{
  return self->tiles[y * self->width + x];
}

static void
put_tile (World *self, int x, int y)
{
  if (self->style == CELL_NUMBER)
    put (self, "%d", get_tile (self, x, y) + 1);
  else
    put (self, "'%s'", tile_names[get_tile (self, x, y)]);
}

static void
put_cell (World *self, int x, int y)
{
  if (self->style == CELL_OBJECT)
    put (self, "{'wet':%s,'%s':", roll (self, 0, 1) ? "true" : "false", self->tile_member);
  put_tile (self, x, y);
  if (self->style == CELL_OBJECT)
    put (self, ",'light':%d}", roll (self, 0, 15));
}

/* The cells of a part of the world, as a list of lines or as one list. */
static void
put_grid (World *self, KeepRect part, gboolean in_columns, gboolean is_flat, const char *wrapper)
{
  put (self, "[");
  for (int line = 0; line < (in_columns ? part.width : part.height); line++)
    {
      if (!is_flat)
        {
          separate (self);
          put (self, wrapper != NULL ? "{'%s':[" : "[%.0s", wrapper != NULL ? wrapper : "");
        }
      for (int along = 0; along < (in_columns ? part.height : part.width); along++)
        {
          separate (self);
          put_cell (self, (int) part.x + (in_columns ? line : along),
                    (int) part.y + (in_columns ? along : line));
        }
      put (self, "%s", is_flat ? "" : wrapper != NULL ? "]}" : "]");
    }
  put (self, "]");
}

static void
put_size (World *self)
{
  switch (roll (self, 0, 3))
    {
    case 0:
      put (self, "'width':%d,'height':%d,", self->width, self->height);
      break;
    case 1:
      put (self, "'rows':%d,'cols':%d,", self->height, self->width);
      break;
    case 2:
      put (self, "'mapSize':{'x':%d,'y':%d},", self->width, self->height);
      break;
    default:
      put (self, "'size':[%d,%d],", self->width, self->height);
    }
}

static void
put_holder (World *self)
{
  put (self,
       "'%s':", pick (self, "tiles", "map", "Terrain", "blockData", "grid", "data", "kachel"));
}

static void
grow_oblong (World *self)
{
  int width = roll (self, 20, 48);
  int height = roll (self, 16, 36);

  grow (self, width + (width == height), height);
}

static void
write_grid (World *self)
{
  grow_oblong (self);
  put_size (self);
  put_holder (self);
  put_grid (self, (KeepRect){ 0, 0, self->width, self->height }, roll (self, 0, 1),
            roll (self, 0, 1), roll (self, 0, 2) == 0 ? "cells" : NULL);
}

static void
write_bare_list (World *self)
{
  int side = roll (self, 20, 40);

  grow (self, side, roll (self, 0, 1) ? side : roll (self, 20, 40));
  put_holder (self);
  put_grid (self, (KeepRect){ 0, 0, self->width, self->height }, FALSE, TRUE, NULL);
}

static void
write_digits (World *self)
{
  gboolean has_lines = roll (self, 0, 1);

  grow_oblong (self);
  self->style = CELL_NUMBER;
  put (self, "'terrain':%s", has_lines ? "['" : "'");
  for (int cell = 0; cell < self->width * self->height; cell++)
    put (self, "%s%d", has_lines && cell > 0 && cell % self->width == 0 ? "','" : "",
         self->tiles[cell] + 1);
  put (self, has_lines ? "']" : "'");
}

static void
write_runs (World *self)
{
  gboolean is_count_first = roll (self, 0, 1);
  int end;

  grow_oblong (self);
  put_size (self);
  put_holder (self);
  put (self, "[");
  for (int start = 0; start < self->width * self->height; start = end)
    {
      for (end = start; end < self->width * self->height && self->tiles[end] == self->tiles[start];)
        end++;
      separate (self);
      put (self, is_count_first ? "[%d," : "[%.0d", is_count_first ? end - start : 0);
      put_tile (self, start % self->width, start / self->width);
      put (self, is_count_first ? "%.0d]" : ",%d]", is_count_first ? 0 : end - start);
    }
  put (self, "]");
}

static void
write_indexed (World *self)
{
  grow_oblong (self);
  put_size (self);
  put_holder (self);
  put (self, "[");
  for (int cell = 0; cell < self->width * self->height; cell++)
    {
      separate (self);
      put (self, "[%d,", cell);
      put_tile (self, cell % self->width, cell / self->width);
      put (self, "]");
    }
  put (self, "]");
}

/* Puts @x for "X" and @y for "Y", and the tile for "T". */
static void
put_pattern (World *self, const char *pattern, int column, int row, int units)
{
  separate (self);
  for (const char *at = pattern; *at != '\0'; at++)
    if (*at == 'X' || *at == 'Y')
      put (self, "%d", units * (*at == 'X' ? self->left + column : self->top + row));
    else if (*at == 'T')
      put_tile (self, column, row);
    else if (*at == 'C')
      put_cell (self, column, row);
    else
      g_string_append_c (self->out, *at);
}

static void
write_sparse (World *self)
{
  gboolean is_keyed = roll (self, 0, 1);
  const char *pattern = is_keyed
                            ? pick (self, "'X,Y':C", "'(X, Y)':C", "'X:Y':C", "'X;Y;0':C",
                                    "'X_Y':{'x':X,'y':Y,'type':T}")
                            : pick (self, "[X,Y,T]", "{'x':X,'y':Y,'type':T}",
                                    "{'id':T,'pos':{'x':X.0,'y':Y.0}}", "{'loc':[X,Y],'name':T}",
                                    "{'position':'(X, Y)','tile':T}", "{'row':Y,'col':X,'kind':T}");
  int units = roll (self, 0, 2) == 0 ? 8 << roll (self, 0, 3) : 1;

  grow_oblong (self);
  self->left = roll (self, -40, 40);
  self->top = roll (self, -40, 40);
  put_holder (self);
  put (self, is_keyed ? "{" : "[");
  for (int cell = 0; cell < self->width * self->height; cell++)
    put_pattern (self, pattern, cell % self->width, cell / self->width, units);
  put (self, is_keyed ? "}" : "]");
}

static void
write_rectangles (World *self)
{
  int units = roll (self, 0, 1) ? 16 : 1;
  int end;

  grow_oblong (self);
  put (self, "'%s':[", pick (self, "platforms", "walls", "tiles"));
  for (int y = 0; y < self->height; y++)
    for (int x = 0; x < self->width; x = end)
      {
        for (end = x; end < self->width && get_tile (self, end, y) == get_tile (self, x, y);)
          end++;
        put_pattern (self, "{'x':X,'y':Y,'type':T", x, y, units);
        put (self, ",'width':%d,'height':%d}", (end - x) * units, units);
      }
  put (self, "]");
}

static void
write_chunks (World *self)
{
  int side = 8 << roll (self, 0, 1);
  gboolean in_columns = roll (self, 0, 1);
  gboolean is_flat = roll (self, 0, 1);
  const char *pattern = pick (self, "'X,Y':", "'X_Y':{'dirty':false,'blocks':",
                              "{'cx':X,'cy':Y,'tiles':", "{'position':[X,Y],'cells':");
  int step = *pattern == '{' && roll (self, 0, 1) ? side : 1;
  int first[2] = { roll (self, -3, 1), roll (self, -3, 1) };

  grow (self, side * roll (self, 3, 4), side * roll (self, 2, 3));
  put (self, "'%s':%c", pick (self, "chunks", "regions", "world"), *pattern == '{' ? '[' : '{');
  self->left = first[0];
  self->top = first[1];
  for (int y = 0; y < self->height / side; y++)
    for (int x = 0; x < self->width / side; x++)
      {
        put_pattern (self, pattern, x, y, step);
        put_grid (self, (KeepRect){ (gint64) x * side, (gint64) y * side, side, side }, in_columns,
                  is_flat, NULL);
        put (self, "%s", strchr (pattern, '{') != NULL ? "}" : "");
      }
  put (self, *pattern == '{' ? "]" : "}");
  self->left = first[0] * side;
  self->top = first[1] * side;
}

/* Among other things that a save has, some of which look a little like grids. */
static void
write_save (World *self)
{
  static void (*const writers[]) (World *) = {
    write_grid,   write_grid,   write_bare_list,  write_digits, write_runs,   write_indexed,
    write_sparse, write_sparse, write_rectangles, write_chunks, write_chunks,
  };
  gboolean is_wrapped = roll (self, 0, 1);

  put (self, "{%s'screen':{'width':800,'height':600},", roll (self, 0, 1) ? "'seed':7," : "");
  put (self, "'scores':[1,1,2,3,5,8,8,8,9,9,9,9,9,9,9,9],%s", is_wrapped ? "'level':{" : "");
  writers[roll (self, 0, G_N_ELEMENTS (writers) - 1)](self);
  put (self, "%s,'player':{'x':%d,'y':%d,'inventory':[['wood',3],null]}}", is_wrapped ? "}" : "",
       self->left + 2, self->top + 3);
}

static void
assert_reads_back (World *self, const char *text)
{
  g_autoptr (GBytes) bytes = g_bytes_new_static (text, strlen (text));
  g_autoptr (KeepSource) source = NULL;
  g_autoptr (KeepRoom) room = NULL;
  KeepSnapshot *snapshot;

  assert_ok (source = keep_read_any_room (bytes, builtin_profile (), NULL, NULL, &error));
  room = keep_room_new_for_source (source, builtin_profile ());
  snapshot = keep_room_get_snapshot (room);
  for (int y = -1; y <= self->height; y++)
    for (int x = -1; x <= self->width; x++)
      {
        KeepTile expected = KEEP_TILE_NONE;

        if (keep_rect_contains ((KeepRect){ 0, 0, self->width, self->height }, x, y))
          expected = self->style == CELL_NUMBER
                         ? get_tile (self, x, y) + 1
                         : keep_tile_from_text (tile_names[get_tile (self, x, y)]);
        if (get_edit (room, self->left + x, self->top + y) != expected)
          g_error ("Cell %d,%d of %d × %d is wrong in %.200s by %s", x, y, self->width,
                   self->height, text,
                   keep_profile_get_layout_text (keep_snapshot_get_profile (snapshot)));
      }
  g_assert_cmpuint (keep_snapshot_count_records (snapshot, KEEP_KIND_PLAYERS), ==, 1);
}

static void
test_random_worlds (void)
{
  for (guint seed = 1; seed <= (g_test_thorough () ? 20 * N_WORLDS : N_WORLDS); seed++)
    {
      g_autoptr (GRand) random = g_rand_new_with_seed (seed);
      g_autoptr (GString) out = g_string_new (NULL);
      World world = { random, out, .style = g_rand_int_range (random, 0, N_CELL_STYLES) };

      world.tile_member = pick (&world, "type", "tileId", "name", "material", "art");
      write_save (&world);
      assert_reads_back (&world, g_strdelimit (out->str, "'", '"'));
      g_free (world.tiles);
    }
}

int
main (int argc, char **argv)
{
  init_tests (&argc, &argv);
  add_test ("/guess/random-worlds", test_random_worlds);
  return g_test_run ();
}
