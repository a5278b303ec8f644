/* Shapes and turned sprites in pictures, and under the pointer. */

#include "config.h"

#include "support.h"

#define SIDE 256
#define BENCH(figure) "{'sprite':'workbench','pos':{'x':128,'y':128}" figure "}"
#define BOX(color)                                                                                 \
  "{'pos':{'x':32,'y':32},'tilekeep':{'shape':'rectangle','size':{'w':192,'h':192},'color':"       \
  "'" color "'}}"

static const KeepView whole = { 32, 0, 0, SIDE, SIDE, 1, KEEP_SHOW_NO_GROUND };

static KeepRoom *
load (const char *entities)
{
  g_autofree char *text = g_strdup_printf ("{'v':1,'terrain':[],'entities':[%s]}", entities);

  return load_room (text);
}

static guint32 *
dup_pixels (KeepRoom *room, const KeepView *view)
{
  cairo_surface_t *surface = keep_render (keep_room_get_snapshot (room), view, NULL, NULL);
  guint32 *pixels =
      g_memdup2 (cairo_image_surface_get_data (surface), (gsize) view->width * view->height * 4);

  cairo_surface_destroy (surface);
  return pixels;
}

static guint32 *
draw (const char *entities)
{
  g_autoptr (KeepRoom) room = load (entities);

  return dup_pixels (room, &whole);
}

static void
test_a_games_members_do_nothing (void)
{
  g_autofree guint32 *plain = draw (BENCH (""));
  g_autofree guint32 *other =
      draw (BENCH (",'shape':'ellipse','size':{'w':90,'h':90},'rot':45,'rotation':45,'flipX':true,'"
                   "visible':false,'points':[],'a':{'tilekeep':{'visible':false}}"));

  g_assert_cmpmem (plain, SIDE * SIDE * 4, other, SIDE * SIDE * 4);
}

static void
test_sprites (void)
{
  g_autofree guint32 *plain = draw (BENCH (""));
  g_autofree guint32 *flipped = draw (BENCH (",'tilekeep':{'flipX':true}"));
  g_autofree guint32 *turned = draw (BENCH (",'tilekeep':{'rotation':90}"));
  g_autofree guint32 *large = draw (BENCH (",'tilekeep':{'size':{'w':64,'h':64}}"));
  g_autofree guint32 *hidden =
      draw (BENCH (",'tilekeep':{'visible':false},'children':[{'pos':{'x':9,'y':0}}]"));
  guint n_drawn = 0;

  for (int y = 64; y < 192; y++)
    for (int x = 64; x < 192; x++)
      {
        guint32 pixel = plain[y * SIDE + x];

        g_assert_cmphex (flipped[y * SIDE + SIDE - 1 - x], ==, pixel);
        g_assert_cmphex (turned[x * SIDE + SIDE - 1 - y], ==, pixel);
        g_assert_cmphex (large[(2 * y - 128) * SIDE + 2 * x - 128], ==, pixel);
        g_assert_cmphex (hidden[y * SIDE + x], ==, 0);
        n_drawn += pixel != 0;
      }
  g_assert_cmpuint (n_drawn, >, 100);
}

/* The shapes have their positions far outside the pieces that they cross. */
static void
test_pieces_fit (void)
{
  g_autoptr (KeepRoom) room = load ("{'pos':{'x':-900,'y':-800},'tilekeep':{'shape':'path','points'"
                                    ":[{'x':0,'y':0},{'x':1100,'y':1000}]}},"
                                    "{'pos':{'x':-900,'y':20},'tilekeep':{'shape':'ellipse','size':"
                                    "{'w':1000,'h':90},'rotation':3}},"
                                    "{'pos':{'x':90,'y':110},'tilekeep':{'shape':'text','text':'"
                                    "Inn <b>','size':{'w':99,'h':40}}}");
  g_autofree guint32 *all = dup_pixels (room, &whole);

  g_assert_cmphex (all[200 * SIDE + 200] >> 24, >, 0xc0);
  g_assert_cmphex (all[117 * SIDE + 30], !=, 0);
  for (int piece = 0; piece < 4; piece++)
    {
      KeepView view = {
        32, piece % 2 == 0 ? 0 : 128, piece < 2 ? 0 : 128, 128, 128, 1, whole.flags
      };
      g_autofree guint32 *pixels = dup_pixels (room, &view);

      /* cairo clips an edge before it rounds it. */
      for (int i = 0; i < 128 * 128; i++)
        g_assert_cmpint (ABS ((int) (pixels[i] >> 24) -
                              (int) (all[(view.y + i / 128) * SIDE + view.x + i % 128] >> 24)),
                         <, 24);
    }
}

static KeepHandle
pick (KeepRoom *room, double x, double y, gboolean skips_locked)
{
  g_autofree char *part = NULL;

  return keep_pick_near (keep_room_get_snapshot (room), &whole, x, y, 0, skips_locked, &part);
}

static void
assert_on_top (KeepRoom *room, KeepHandle handle, guint32 color)
{
  g_autofree guint32 *pixels = dup_pixels (room, &whole);

  g_assert_cmphex (pixels[100 * SIDE + 32], ==, color);
  g_assert_cmpuint (pick (room, 1, 3, FALSE), ==, handle);
}

static void
test_arranging (void)
{
  g_autoptr (KeepRoom) room = load (BENCH ("") "," BOX ("#ff0000") "," BOX ("#0000ff"));
  g_autoptr (KeepTransaction) transaction = keep_transaction_new (room, "", NULL);
  g_autoptr (KeepSelection) selection = keep_selection_new ();
  g_autoptr (KeepSelection) hidden = NULL;
  KeepHandle red = get_handle (room, KEEP_KIND_ENTITIES, 1);
  KeepHandle blue = get_handle (room, KEEP_KIND_ENTITIES, 2);

  keep_selection_add (selection, red, "");
  assert_on_top (room, blue, 0xff0000ff);
  assert_ok (keep_transaction_reorder (transaction, selection, TRUE, &error));
  assert_on_top (room, red, 0xffff0000);
  g_assert_cmpuint (pick (room, 4, 3.5, FALSE), ==, get_handle (room, KEEP_KIND_ENTITIES, 0));
  g_assert_cmpuint (pick (room, 2, 2, FALSE), ==, red);

  assert_ok (keep_transaction_set_locked (transaction, selection, TRUE, &error));
  g_assert_cmpuint (pick (room, 1, 3, TRUE), ==, blue);
  assert_on_top (room, red, 0xffff0000);
  assert_fails (keep_selection_require_unlocked (selection, keep_room_get_snapshot (room), &error),
                KEEP_ERROR_INVALID, "“Rectangle” is locked");

  assert_ok (keep_transaction_set_hidden (transaction, selection, TRUE, &error));
  assert_on_top (room, blue, 0xff0000ff);
  assert_ok (hidden = keep_snapshot_select_hidden (keep_room_get_snapshot (room), &error));
  assert_ok (keep_transaction_set_hidden (transaction, hidden, FALSE, &error));
  assert_on_top (room, red, 0xffff0000);
  assert_ok (keep_transaction_reorder (transaction, selection, FALSE, &error));
  assert_on_top (room, blue, 0xff0000ff);
}

int
main (int argc, char **argv)
{
  init_tests (&argc, &argv);
  add_test ("/figures/a-games-members-do-nothing", test_a_games_members_do_nothing);
  add_test ("/figures/sprites", test_sprites);
  add_test ("/figures/pieces-fit", test_pieces_fit);
  add_test ("/figures/arranging", test_arranging);
  return g_test_run ();
}
