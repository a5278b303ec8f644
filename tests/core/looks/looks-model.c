#include "config.h"

#include <math.h>

#include "looks-model.h"

#define N_SETS 4
#define N_RULES 3
#define SHEET_COLUMNS 32
#define N_CELLS (SHEET_COLUMNS * SHEET_COLUMNS)

static const char *const types[] = { "blob", "edges", "corners", "dualGrid" };

typedef struct
{
  int n;
  int cells[3];
  int weights[3];
} Choice;

typedef struct
{
  int tile; /* 0 for none */
  gboolean takes_odd;
  gboolean takes_any;
} List;

typedef struct
{
  const char *type;
  List joins;
  int under;
  Choice masks[256];
} Set;

typedef struct
{
  int width;
  int height;
  char rows[5][6]; /* "a" is in the list, and "b" is not */
  List list;
  int percent;
  gboolean flip_x;
  gboolean flip_y;
  gboolean replace;
  Choice choice;
} Rule;

struct _Model
{
  int set_of[N_MODEL_TILES]; /* -1 for none */
  Set sets[N_SETS];
  Rule rules[N_RULES];
};

typedef struct
{
  const Model *model;
  TileAtFunc tile_at;
  gpointer data;
} World;

static Choice
make_choice (GRand *random)
{
  Choice choice = { g_rand_int_range (random, 1, 4) };

  for (int i = 0; i < choice.n; i++)
    {
      choice.cells[i] = g_rand_int_range (random, N_MODEL_TILES, N_CELLS);
      choice.weights[i] = g_rand_int_range (random, 1, 5);
    }
  return choice;
}

static List
make_list (GRand *random)
{
  List list = { g_rand_int_range (random, 0, N_MODEL_TILES) };

  list.takes_odd = g_rand_int_range (random, 0, 3) == 0;
  list.takes_any = g_rand_int_range (random, 0, 8) == 0;
  return list;
}

static gboolean
has_mask (const char *type, int mask)
{
  if (g_str_equal (type, "edges"))
    return (mask & 170) == 0;
  if (!g_str_equal (type, "blob"))
    return (mask & 85) == 0 && (mask != 0 || g_str_equal (type, "corners"));
  for (int corner = 1; corner < 8; corner += 2)
    if ((mask >> corner & 1) && !((mask >> (corner - 1) & 1) && (mask >> (corner + 1) % 8 & 1)))
      return FALSE;
  return TRUE;
}

static void
make_rule (GRand *random, Rule *rule)
{
  rule->width = 2 * g_rand_int_range (random, 0, 3) + 1;
  rule->height = 2 * g_rand_int_range (random, 0, 3) + 1;
  for (int y = 0; y < rule->height; y++)
    memset (rule->rows[y], '?', rule->width);
  for (int i = 0; i < 3; i++)
    {
      char *row = rule->rows[g_rand_int_range (random, 0, rule->height)];
      int x = g_rand_int_range (random, 0, rule->width);

      row[x] = "ab.#"[i == 2 ? 3 : g_rand_int_range (random, 0, 4)];
    }
  rule->list = make_list (random);
  rule->percent = g_rand_int_range (random, 0, 4) == 0 ? 100 : g_rand_int_range (random, 0, 100);
  rule->flip_x = g_rand_boolean (random);
  rule->flip_y = g_rand_boolean (random);
  rule->replace = g_rand_int_range (random, 0, 4) == 0;
  rule->choice = make_choice (random);
}

Model *
model_new (GRand *random)
{
  Model *self = g_new0 (Model, 1);

  for (int tile = 0; tile < N_MODEL_TILES; tile++)
    self->set_of[tile] = tile == 0 ? -1 : g_rand_int_range (random, -1, N_SETS);
  for (Set *set = self->sets; set < self->sets + N_SETS; set++)
    {
      set->type = types[g_rand_int_range (random, 0, G_N_ELEMENTS (types))];
      set->joins = make_list (random);
      set->under = g_rand_boolean (random) ? g_rand_int_range (random, 1, N_MODEL_TILES) : 0;
      for (int mask = 0; mask < 256; mask++)
        if (has_mask (set->type, mask) && g_rand_int_range (random, 0, 10) > 0)
          set->masks[mask] = make_choice (random);
    }
  for (int i = 0; i < N_RULES; i++)
    make_rule (random, &self->rules[i]);
  return self;
}

static void
append_choice (GString *out, const Choice *choice)
{
  g_string_append (out, "[");
  for (int i = 0; i < choice->n; i++)
    if (choice->weights[i] == 1)
      g_string_append_printf (out, "%d,", choice->cells[i]);
    else
      g_string_append_printf (out, "{'cell':%d,'weight':%d},", choice->cells[i],
                              choice->weights[i]);
  g_string_append (out, "]");
}

static void
append_list (GString *out, List list)
{
  g_string_append_printf (out, "[%s%s", list.takes_odd ? "'odd'," : "",
                          list.takes_any ? "'*'," : "");
  if (list.tile != 0)
    g_string_append_printf (out, "%d", list.tile);
  g_string_append (out, "]");
}

static void
append_set (GString *out, const Set *set)
{
  g_string_append_printf (out, "{'type':'%s','tileset':'s','joins':", set->type);
  append_list (out, set->joins);
  if (set->under != 0)
    g_string_append_printf (out, ",'under':%d", set->under);
  g_string_append (out, ",'cells':{");
  for (int mask = 0; mask < 256; mask++)
    if (set->masks[mask].n > 0)
      {
        g_string_append_printf (out, "'%d':", mask);
        append_choice (out, &set->masks[mask]);
        g_string_append (out, ",");
      }
  g_string_append (out, "}},");
}

static void
append_rule (GString *out, const Rule *rule)
{
  g_string_append_printf (
      out, "{'tileset':'s','chance':%de-2,'flipX':%s,'flipY':%s,'replace':%s,'pattern':[",
      rule->percent, rule->flip_x ? "true" : "false", rule->flip_y ? "true" : "false",
      rule->replace ? "true" : "false");
  for (int y = 0; y < rule->height; y++)
    g_string_append_printf (out, "'%s',", rule->rows[y]);
  append_list (g_string_append (out, "],'key':{'a':"), rule->list);
  append_list (g_string_append (out, ",'b':{'not':"), rule->list);
  append_choice (g_string_append (out, "}},'cells':"), &rule->choice);
  g_string_append (out, "},");
}

/* A tile's own picture is the cell of its number. */
KeepProfile *
model_load_profile (const Model *self)
{
  g_autoptr (GString) out =
      g_string_new ("{'tileSize':6,'view':'top','tilesets':{'s':{'image':'sheet.png'}},'tiles':[");
  KeepProfile *profile;

  for (int tile = 1; tile < N_MODEL_TILES; tile++)
    {
      g_string_append_printf (out, "{'id':%d,'tileset':'s','cell':%d,'groups':['%s']", tile, tile,
                              tile % 2 == 1 ? "odd" : "even");
      if (self->set_of[tile] >= 0)
        g_string_append_printf (out, ",'autoTile':'set %d'", self->set_of[tile]);
      g_string_append (out, "},");
    }
  g_string_append (out, "],'autoTiles':{");
  for (int i = 0; i < N_SETS; i++)
    {
      g_string_append_printf (out, "'set %d':", i);
      append_set (out, &self->sets[i]);
    }
  g_string_append (out, "},'tileRules':[");
  for (int i = 0; i < N_RULES; i++)
    append_rule (out, &self->rules[i]);
  profile = load_profile (g_string_append (out, "]}")->str);
  g_assert_cmpstr (keep_profile_get_problems (profile)[0], ==, NULL);
  return profile;
}

/* Games rely on these numbers, so the library's own function is not used. */
static guint32
hash (guint32 key, int x, int y)
{
  guint32 h = key + (guint32) x * 2654435761U + (guint32) y * 1821285621U;

  h = (h ^ h >> 16) * 2146121005U;
  h = (h ^ h >> 15) * 2221713035U;
  return h ^ h >> 16;
}

static int
choose (const Choice *choice, guint32 number)
{
  int lots[12];
  int n_lots = 0;

  for (int i = 0; i < choice->n; i++)
    for (int j = 0; j < choice->weights[i]; j++)
      lots[n_lots++] = choice->cells[i];
  return n_lots > 0 ? lots[number % n_lots] : -1;
}

static gboolean
is_listed (List list, int tile)
{
  return tile != 0 && (list.takes_any || tile == list.tile || (list.takes_odd && tile % 2 == 1));
}

static int
set_at (const World *world, int x, int y)
{
  return world->model->set_of[world->tile_at (x, y, world->data)];
}

static int
joins (const World *world, int set, int x, int y)
{
  return set_at (world, x, y) == set ||
         is_listed (world->model->sets[set].joins, world->tile_at (x, y, world->data));
}

static int
find_mask (const World *world, int set, int x, int y)
{
  const char *type = world->model->sets[set].type;
  int n = joins (world, set, x, y - 1);
  int e = joins (world, set, x + 1, y);
  int s = joins (world, set, x, y + 1);
  int w = joins (world, set, x - 1, y);
  int edges = n + 4 * e + 16 * s + 64 * w;
  int corners = 2 * n * e * joins (world, set, x + 1, y - 1) +
                8 * s * e * joins (world, set, x + 1, y + 1) +
                32 * s * w * joins (world, set, x - 1, y + 1) +
                128 * n * w * joins (world, set, x - 1, y - 1);

  return (g_str_equal (type, "corners") ? 0 : edges) + (g_str_equal (type, "edges") ? 0 : corners);
}

/* The picture at the top left corner of a cell; -1 if the set lacks it, -2 if it is not there. */
static int
find_dual_cell (const World *world, int set, int x, int y)
{
  int mask = 2 * joins (world, set, x, y - 1) + 8 * joins (world, set, x, y) +
             32 * joins (world, set, x - 1, y) + 128 * joins (world, set, x - 1, y - 1);

  if (!g_str_equal (world->model->sets[set].type, "dualGrid") ||
      (set_at (world, x, y) != set && set_at (world, x - 1, y) != set &&
       set_at (world, x, y - 1) != set && set_at (world, x - 1, y - 1) != set))
    return -2;
  return choose (&world->model->sets[set].masks[mask], hash (0, x, y));
}

static void
append_ground (GString *out, const World *world, int x, int y)
{
  int tile = world->tile_at (x, y, world->data);
  int own = set_at (world, x, y);
  const Set *set = own >= 0 ? &world->model->sets[own] : NULL;
  g_autoptr (GString) corners = g_string_new (NULL);
  gboolean shows_own = set == NULL && tile != 0;

  if (set != NULL && set->under != 0)
    g_string_append_printf (out, "tile %d; ", set->under);
  if (set != NULL && !g_str_equal (set->type, "dualGrid"))
    {
      int cell = choose (&set->masks[find_mask (world, own, x, y)], hash (0, x, y));

      shows_own = cell < 0;
      if (cell >= 0)
        g_string_append_printf (out, "%d; ", cell);
    }
  for (int down = 0; down < 2; down++)
    for (int right = 0; right < 2; right++)
      for (int i = 0; i < N_SETS; i++)
        {
          int cell = find_dual_cell (world, i, x + right, y + down);

          shows_own |= cell == -1 && i == own;
          if (cell >= 0 && (i == own || !joins (world, i, x, y)))
            g_string_append_printf (corners, "%d %c%c; ", cell, "NS"[down], "WE"[right]);
        }
  if (shows_own)
    g_string_append_printf (out, "tile %d; ", tile);
  g_string_append (out, corners->str);
}

static gboolean
fits (const World *world, const Rule *rule, int x, int y, int way)
{
  for (int row = 0; row < rule->height; row++)
    for (int column = 0; column < rule->width; column++)
      {
        char symbol = rule->rows[way & 2 ? rule->height - 1 - row : row]
                                [way & 1 ? rule->width - 1 - column : column];
        int tile =
            world->tile_at (x + column - rule->width / 2, y + row - rule->height / 2, world->data);

        if ((symbol == '.' && tile != 0) || (symbol == '#' && tile == 0) ||
            (symbol == 'a' && !is_listed (rule->list, tile)) ||
            (symbol == 'b' && is_listed (rule->list, tile)))
          return FALSE;
      }
  return TRUE;
}

/* In the words of dup_look(). */
char *
model_dup_look (const Model *self, int x, int y, TileAtFunc tile_at, gpointer data)
{
  World world = { self, tile_at, data };
  GString *out = g_string_new (NULL);

  append_ground (out, &world, x, y);
  for (int i = 0; i < N_RULES; i++)
    {
      const Rule *rule = &self->rules[i];
      int ways[4];
      int n_ways = 0;
      int way;

      for (way = 0; way < 4; way++)
        if ((rule->flip_x || !(way & 1)) && (rule->flip_y || !(way & 2)) &&
            fits (&world, rule, x, y, way))
          ways[n_ways++] = way;
      if (n_ways == 0 || ldexp (hash (4 * i + 1, x, y), -32) >= rule->percent / 100.0)
        continue;
      way = ways[hash (4 * i + 2, x, y) % n_ways];
      g_string_append_printf (rule->replace ? g_string_truncate (out, 0) : out, "%d%s%s; ",
                              choose (&rule->choice, hash (4 * i + 3, x, y)), way & 1 ? " x" : "",
                              way & 2 ? " y" : "");
      break;
    }
  return g_string_free (out, FALSE);
}

guint32
get_texel (int cell, int x, int y)
{
  return cell >= N_MODEL_TILES && (cell + x + 2 * y) % 3 == 0
             ? 0
             : 0xff000000 | (guint32) cell << 12 | x << 6 | y;
}

void
write_sheet (void)
{
  int side = SHEET_COLUMNS * MODEL_CELL_SIDE;
  cairo_surface_t *sheet = cairo_image_surface_create (CAIRO_FORMAT_ARGB32, side, side);
  guint32 *pixels = (guint32 *) cairo_image_surface_get_data (sheet);

  for (int y = 0; y < side; y++)
    for (int x = 0; x < side; x++)
      *pixels++ = get_texel (y / MODEL_CELL_SIDE * SHEET_COLUMNS + x / MODEL_CELL_SIDE,
                             x % MODEL_CELL_SIDE, y % MODEL_CELL_SIDE);
  cairo_surface_mark_dirty (sheet);
  assert_ok (keep_save_picture (sheet, scratch_path ("sheet.png"), &error));
}

/* What the library says of a cell, as in "tile 2; 40 NW; 17 x; ". */
char *
dup_look (KeepRoom *room, const char *layer, int x, int y, guint32 time)
{
  g_autoptr (GError) error = NULL;
  GList *parts = keep_snapshot_dup_look (keep_room_get_snapshot (room), keep_layer_from_id (layer),
                                         x, y, time, &error);
  GString *out = g_string_new (NULL);

  g_assert_no_error (error);
  for (const GList *link = parts; link != NULL; link = link->next)
    {
      const KeepLookPart *part = link->data;

      if (part->tile != KEEP_TILE_NONE && (part->cell < 0 || part->cell == part->tile))
        g_string_append_printf (out, "tile %d", (int) part->tile);
      else
        g_string_append_printf (out, "%d", part->cell);
      if (part->x != 0)
        g_string_append_printf (out, " %c%c", "NS"[part->y > 0], "WE"[part->x > 0]);
      g_string_append_printf (out, "%s%s; ", part->flip_x ? " x" : "", part->flip_y ? " y" : "");
    }
  g_list_free_full (parts, g_free);
  return g_string_free (out, FALSE);
}
