/* Looks against the model: in any order of painting, across chunks, on base and edits, and in
 * pictures. */

#include "config.h"

#include "looks-model.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC (cairo_surface_t, cairo_surface_destroy)

#define SIDE 14
/* The cells this far around the painted square are checked too. */
#define RIM 3

/* A square of tiles, with nothing around it. */
typedef struct
{
  int x;
  int y;
  int tiles[SIDE][SIDE];
} Patch;

static int
get_patch_tile (int x, int y, gpointer data)
{
  const Patch *patch = data;

  x -= patch->x;
  y -= patch->y;
  return x >= 0 && x < SIDE && y >= 0 && y < SIDE ? patch->tiles[y][x] : 0;
}

/* It lies on or near the corner of four chunks. Rectangles give it insides as well as edges. */
static Patch
make_patch (GRand *random)
{
  static const int corners[] = { 0, 64, -128, 1 << 29 };
  Patch patch = { 0 };

  patch.x = corners[g_rand_int_range (random, 0, 4)];
  patch.x -= g_rand_int_range (random, 0, SIDE + 1);
  patch.y = corners[g_rand_int_range (random, 0, 4)];
  patch.y -= g_rand_int_range (random, 0, SIDE + 1);
  for (int side = 40; side > 0; side--)
    {
      int left = g_rand_int_range (random, -2, SIDE);
      int top = g_rand_int_range (random, -2, SIDE);
      int tile = g_rand_int_range (random, 0, N_MODEL_TILES);

      for (int y = MAX (top, 0); y <= MIN (top + side / 7, SIDE - 1); y++)
        for (int x = MAX (left, 0); x <= MIN (left + side / 7, SIDE - 1); x++)
          patch.tiles[y][x] = tile;
    }
  return patch;
}

static void
paint_cell (KeepRoom *room, const char *layer, int x, int y, KeepTile tile)
{
  g_autoptr (KeepTransaction) transaction = keep_transaction_new (room, "", NULL);

  assert_ok (keep_transaction_paint_layer (transaction, keep_layer_from_id (layer),
                                           &(KeepRect){ x, y, 1, 1 }, tile, &error));
  keep_change_set_free (keep_transaction_commit (transaction));
}

/* Cell by cell in a random order, over some wrong strokes. */
static void
paint_patch (KeepRoom *room, const char *layer, const Patch *patch, GRand *random)
{
  int order[SIDE * SIDE] = { 0 };

  for (int i = 0; i < SIDE * SIDE; i++)
    {
      int other = g_rand_int_range (random, 0, i + 1);

      order[i] = order[other];
      order[other] = i;
      if (i % 5 == 0)
        paint_cell (room, layer, patch->x + other % SIDE, patch->y + other / SIDE, i % 7);
    }
  for (int i = 0; i < SIDE * SIDE; i++)
    paint_cell (room, layer, patch->x + order[i] % SIDE, patch->y + order[i] / SIDE,
                patch->tiles[order[i] / SIDE][order[i] % SIDE]);
}

static void
assert_looks (KeepRoom *room, const char *layer, const Model *model, Patch *patch)
{
  for (int y = patch->y - RIM; y < patch->y + SIDE + RIM; y++)
    for (int x = patch->x - RIM; x < patch->x + SIDE + RIM; x++)
      {
        g_autofree char *expected = model_dup_look (model, x, y, get_patch_tile, patch);
        g_autofree char *actual = dup_look (room, layer, x, y, 0);

        g_assert_cmpstr (actual, ==, expected);
      }
}

static KeepRoom *
open_room (KeepProfile *profile, const char *text)
{
  KeepRoom *room = NULL;

  assert_ok (room = try_room (json (text), profile, &error));
  return room;
}

static void
test_any_order_any_layer_any_chunk (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (17);

  write_sheet ();
  for (int round = 0; round < 12; round++)
    {
      g_autoptr (Model) model = model_new (random);
      g_autoptr (KeepProfile) profile = model_load_profile (model);
      g_autoptr (KeepRoom) room =
          open_room (profile, "{'terrain':[],'layers':[{'id':'top','terrain':[]}]}");
      Patch patch = make_patch (random);

      paint_patch (room, "terrain", &patch, random);
      paint_patch (room, "top", &patch, random);
      assert_looks (room, "terrain", model, &patch);
      assert_looks (room, "top", model, &patch);
    }
}

static gboolean
generate (
    const KeepWorld *world, const KeepGrid *grid, guint32 *tiles, gpointer data, GError **error)
{
  for (int y = 0; y < grid->rows; y++)
    for (int x = 0; x < grid->columns; x++)
      *tiles++ = get_patch_tile (grid->x + x * grid->stride, grid->y + y * grid->stride, data);
  return TRUE;
}

static void
test_base_and_edits_alike (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (18);

  write_sheet ();
  for (int round = 0; round < 12; round++)
    {
      g_autoptr (Model) model = model_new (random);
      g_autoptr (KeepProfile) profile = model_load_profile (model);
      Patch base = make_patch (random);
      Patch edited = base;
      g_autoptr (KeepGenerator) generator = keep_generator_new (
          &(KeepGeneratorInfo){ "patch", .floor = "none", .width = 64, .height = 64 }, generate,
          &base, NULL);
      g_autoptr (KeepRoom) room = NULL;

      keep_profile_add_generator (profile, generator);
      room = open_room (profile, "{'gen':'patch','seed':1}");
      assert_looks (room, "terrain", model, &base);
      for (int i = 0; i < 40; i++)
        {
          int cell = g_rand_int_range (random, 0, SIDE * SIDE);

          edited.tiles[cell / SIDE][cell % SIDE] = i % N_MODEL_TILES;
          paint_cell (room, "terrain", base.x + cell % SIDE, base.y + cell / SIDE,
                      i % N_MODEL_TILES);
        }
      assert_looks (room, "terrain", model, &edited);
    }
}

/* Paints one texel of a look that is in the words of dup_look(). */
static guint32
paint_texel (char **parts, int x, int y)
{
  guint32 color = 0;

  for (char **part = parts; *part != NULL && **part != '\0'; part++)
    {
      int cell = (int) g_ascii_strtoll (*part + strspn (*part, "tile "), NULL, 10);
      int half = MODEL_CELL_SIDE / 2;
      int u = strchr (*part, 'W') ? x + half : strchr (*part, 'E') ? x - half : x;
      int v = strchr (*part, 'N') ? y + half : strchr (*part, 'S') ? y - half : y;

      u = strchr (*part, 'x') ? MODEL_CELL_SIDE - 1 - u : u;
      v = strchr (*part, 'y') ? MODEL_CELL_SIDE - 1 - v : v;
      if (MIN (u, v) >= 0 && MAX (u, v) < MODEL_CELL_SIDE && get_texel (cell, u, v) != 0)
        color = get_texel (cell, u, v);
    }
  return color;
}

static void
assert_picture (KeepRoom *room, const Model *model, Patch *patch, KeepRect cells)
{
  KeepView view = keep_view_fit (cells, (int) MAX (cells.width, cells.height) * MODEL_CELL_SIDE);
  g_autoptr (cairo_surface_t) picture = NULL;
  const guint32 *pixels;

  view.flags = KEEP_SHOW_NO_GROUND;
  picture = keep_render (keep_room_get_snapshot (room), &view, NULL, NULL);
  pixels = (const guint32 *) cairo_image_surface_get_data (picture);
  for (int row = 0; row < cells.height; row++)
    for (int column = 0; column < cells.width; column++)
      {
        g_autofree char *look = model_dup_look (model, (int) cells.x + column, (int) cells.y + row,
                                                get_patch_tile, patch);
        g_auto (GStrv) parts = g_strsplit (look, "; ", -1);

        for (int y = 0; y < MODEL_CELL_SIDE; y++)
          for (int x = 0; x < MODEL_CELL_SIDE; x++)
            g_assert_cmphex (
                pixels[(row * MODEL_CELL_SIDE + y) * view.width + column * MODEL_CELL_SIDE + x], ==,
                paint_texel (parts, x, y));
      }
}

/* The small views end at chunks' borders, some with the tiles that decide them just outside. */
static void
test_pictures_and_their_pieces (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (19);

  write_sheet ();
  for (int round = 0; round < 12; round++)
    {
      g_autoptr (Model) model = model_new (random);
      g_autoptr (KeepProfile) profile = model_load_profile (model);
      g_autoptr (KeepRoom) room =
          open_room (profile, "{'terrain':[],'layers':[{'id':'top','terrain':[]}]}");
      Patch patch = make_patch (random);

      patch.x = round % 2 == 0 ? 64 : patch.x;
      paint_patch (room, "top", &patch, random);
      assert_picture (room, model, &patch,
                      keep_rect_grow ((KeepRect){ patch.x, patch.y, SIDE, SIDE }, RIM));
      assert_picture (room, model, &patch, (KeepRect){ patch.x - 2, patch.y, 2, SIDE });
      assert_picture (room, model, &patch, (KeepRect){ patch.x + 5, patch.y + 5, 1, 1 });
    }
}

static void
on_changed (KeepRoom *room, const KeepDirtyRegion *changes, KeepRect *dirty)
{
  *dirty = changes->tiles;
}

static void
test_an_edit_announces_every_look_that_it_changes (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (20);
  int n_changed = 0;

  write_sheet ();
  for (int round = 0; round < 12; round++)
    {
      g_autoptr (Model) model = model_new (random);
      g_autoptr (KeepProfile) profile = model_load_profile (model);
      g_autoptr (KeepRoom) room = open_room (profile, "{'terrain':[]}");
      Patch before = make_patch (random);
      Patch after = before;
      KeepRect dirty = { 0 };

      paint_patch (room, "terrain", &before, random);
      g_signal_connect (room, "changed", G_CALLBACK (on_changed), &dirty);
      after.tiles[7][7] = (before.tiles[7][7] + 1) % N_MODEL_TILES;
      paint_cell (room, "terrain", after.x + 7, after.y + 7, after.tiles[7][7]);
      dirty = keep_profile_add_look_reach (
          keep_snapshot_get_profile (keep_room_get_snapshot (room)), dirty);
      for (int y = after.y; y < after.y + SIDE; y++)
        for (int x = after.x; x < after.x + SIDE; x++)
          {
            g_autofree char *was = model_dup_look (model, x, y, get_patch_tile, &before);
            g_autofree char *is = model_dup_look (model, x, y, get_patch_tile, &after);

            n_changed += !g_str_equal (was, is);
            g_assert_true (g_str_equal (was, is) || keep_rect_contains (dirty, x, y));
          }
    }
  g_assert_cmpint (n_changed, >, 24);
}

int
main (int argc, char **argv)
{
  init_tests (&argc, &argv);
  add_test ("/looks/any-order-any-layer-any-chunk", test_any_order_any_layer_any_chunk);
  add_test ("/looks/base-and-edits-alike", test_base_and_edits_alike);
  add_test ("/looks/pictures-and-their-pieces", test_pictures_and_their_pieces);
  add_test ("/looks/an-edit-announces-every-look-that-it-changes",
            test_an_edit_announces_every_look_that_it_changes);
  return g_test_run ();
}
