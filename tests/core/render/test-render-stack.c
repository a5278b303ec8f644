/* Pictures of image layers, object layers, offsets, parallax and cells that are not square. */

#include "config.h"

#include <math.h>

#include "support.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC (cairo_surface_t, cairo_surface_destroy)

#define RED 0xffff0000
#define GREEN 0xff00ff00
#define BLUE 0xff0000ff
#define GREY 0xff808080

/* Cells are 16 × 8. The art has a red and a green square of 8 pixels, side by side. */
#define PROFILE                                                                                    \
  "{'tileSize':16,'tileHeight':8,'images':{'both':{'image':'art.png'}},"                           \
  "'tilesets':{'art':{'firstId':1,'size':'image','images':{"                                       \
  "'0':{'image':'art.png','rect':{'x':0,'y':0,'w':8,'h':8}},"                                      \
  "'1':{'image':'art.png','rect':{'x':8,'y':0,'w':8,'h':8}},'3':{'image':'art.png'}}}},"           \
  "'tiles':[{'id':2,'size':{'w':32,'h':16},'collision':[{'shape':'rectangle','x':0,'y':0,"         \
  "'size':{'w':4,'h':8}}]},{'id':5,'color':'#0000ff'},{'id':6,'tileset':'art','cell':0,"           \
  "'frames':[0,1]},{'id':7,'tileset':'art','cell':0,'size':{'w':16,'h':8},'keepAspect':true}]}"

static KeepRoom *
open_room (const char *order, const char *members)
{
  g_autoptr (GdkPixbuf) art = gdk_pixbuf_new (GDK_COLORSPACE_RGB, TRUE, 8, 16, 8);
  g_autoptr (GdkPixbuf) right = gdk_pixbuf_new_subpixbuf (art, 8, 0, 8, 8);
  g_autofree char *text = g_strdup_printf ("{'seed':1,'gen':'empty','genStamp':'tilekeep/"
                                           "1','tilekeep':{'background':'#808080','renderOrder':'%"
                                           "s','parallaxOrigin':{'x':8,'y':0}},%s}",
                                           order, members);
  g_autoptr (KeepProfile) profile = NULL;
  KeepRoom *room = NULL;

  gdk_pixbuf_fill (art, 0xff0000ff);
  gdk_pixbuf_fill (right, 0x00ff00ff);
  assert_ok (gdk_pixbuf_save (art, scratch_path ("art.png"), "png", &error, NULL));
  profile = load_profile (PROFILE);
  g_assert_cmpstr (keep_profile_get_problems (profile)[0], ==, NULL);
  assert_ok (room = try_room (json (text), profile, &error));
  return room;
}

static guint32
get_pixel (cairo_surface_t *picture, int x, int y)
{
  return ((guint32 *) cairo_image_surface_get_data (
      picture))[y * cairo_image_surface_get_width (picture) + x];
}

/* One of the game's pixels. */
static guint32
look_with (KeepRoom *room, int x, int y, KeepShowFlags flags, guint32 time)
{
  KeepView view = { 16, x, y, 1, 1, 1, flags, .time = time, .aspect = 0.5 };
  g_autoptr (cairo_surface_t) picture =
      keep_render (keep_room_get_snapshot (room), &view, NULL, NULL);

  return get_pixel (picture, 0, 0);
}

#define assert_pixel(room, x, y, color) g_assert_cmphex (look_with (room, x, y, 0, 0), ==, color)

static void
test_images_repeat_move_and_blend (void)
{
  g_autoptr (KeepRoom) room = open_room (
      "right-down",
      "'terrain':[[0,2,5]],'layers':[{'id':'terrain'},{'id':'a','type':'image','image':'both',"
      "'repeatX':true,'blend':'add','offset':{'x':4,'y':16}},"
      "{'id':'b','type':'image','image':'both','tint':'#800000'}]");

  assert_pixel (room, 0, 0, 0xff800000);
  assert_pixel (room, 16, 0, GREY);
  assert_pixel (room, 4, 15, GREY);
  assert_pixel (room, 3, 16, BLUE | GREEN);
  assert_pixel (room, 4, 23, BLUE | RED);
  assert_pixel (room, 164, 16, GREY | RED);
}

static void
test_large_tiles_take_their_turn (void)
{
  static const char cells[] = "'terrain':[[0,1,2],[1,1,5],[1,0,5],[4,0,7]]";
  g_autoptr (KeepRoom) usual = open_room ("right-down", cells);
  g_autoptr (KeepRoom) opposite = open_room ("left-up", cells);

  assert_pixel (usual, 20, 4, GREEN);
  assert_pixel (usual, 20, 12, BLUE);
  assert_pixel (opposite, 20, 4, BLUE);
  assert_pixel (opposite, 20, 12, GREEN);
  assert_pixel (usual, 67, 4, GREY);
  assert_pixel (usual, 68, 4, RED);
  g_assert_cmphex (look_with (usual, 8, 8, KEEP_SHOW_COLLISION, 0), !=, GREEN);
  g_assert_cmphex (look_with (usual, 24, 4, KEEP_SHOW_COLLISION, 0), ==, GREEN);
}

static void
test_records_lie_in_their_layers (void)
{
  g_autoptr (KeepRoom) room = open_room (
      "right-down",
      "'terrain':[[1,1,5]],'layers':[{'id':'o','type':'objects','drawOrder':'topdown'},"
      "{'id':'terrain'}],'entities':["
      "{'pos':{'x':0,'y':20},'tilekeep':{'layer':'o','tile':2}},"
      "{'pos':{'x':0,'y':10},'tilekeep':{'layer':'o','tile':1}},"
      "{'pos':{'x':64,'y':0},'tilekeep':{'layer':'o','tile':4,'rotation':90,'flipX':true}},"
      "{'pos':{'x':96,'y':8},'tilekeep':{'layer':'o','tile':6}}]");

  assert_pixel (room, 4, 3, RED);
  assert_pixel (room, 4, 6, GREEN);
  assert_pixel (room, 20, 12, BLUE);
  assert_pixel (room, 68, 4, GREEN);
  assert_pixel (room, 68, 12, RED);
  assert_pixel (room, 100, 4, RED);
  g_assert_cmphex (look_with (room, 100, 4, 0, 250), ==, GREEN);
}

#define BUSY_ROOM                                                                                  \
  "'terrain':[[0,1,2],[1,1,5],[17,9,2],[5,30,5]],'layers':["                                       \
  "{'id':'sky','type':'image','image':'both','repeatX':true,'parallax':{'x':0.25,'y':0.5}},"       \
  "{'id':'terrain','offset':{'x':-5,'y':3}},"                                                      \
  "{'id':'o','type':'objects','offset':{'x':70,'y':90},'parallax':{'x':2,'y':0.5}},"               \
  "{'id':'t','tint':'#8080ff','terrain':[[3,3,1],[15,31,2]]}],"                                    \
  "'entities':[{'pos':{'x':100,'y':50},'tilekeep':{'layer':'o','tile':1,'size':{'w':24,'h':24}}}]"

static KeepView
choose_view (GRand *random)
{
  static const double scales[] = { 4, 16, 24, 48 };

  return (KeepView){ scales[g_rand_int_range (random, 0, 4)],
                     g_rand_int_range (random, -100, 100),
                     g_rand_int_range (random, -100, 50),
                     300,
                     280,
                     1,
                     KEEP_SHOW_PARALLAX,
                     .aspect = 0.5 };
}

/* As the canvas does it: each plane by itself, in pieces. */
static void
paint_planes (cairo_t *cr, KeepSnapshot *snapshot, const KeepView *view)
{
  g_autoptr (GArray) planes = keep_snapshot_list_planes (snapshot);

  g_assert_cmpuint (planes->len, ==, 5);
  for (guint i = 0; i < planes->len; i++)
    for (int left = 0; left < view->width; left += 100)
      {
        const KeepPlane *plane = &g_array_index (planes, KeepPlane, i);
        KeepView piece = keep_view_for_parallax (view, snapshot, plane->parallax);
        g_autoptr (cairo_surface_t) picture = NULL;

        piece.x += left;
        piece.width = 100;
        picture = keep_render_plane (snapshot, &piece, plane, NULL, NULL, NULL);
        cairo_set_source_surface (cr, picture, left, 0);
        cairo_paint (cr);
      }
}

static void
test_planes_make_the_whole (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (3);
  g_autoptr (KeepRoom) room = open_room ("right-down", BUSY_ROOM);

  for (int round = 0; round < 10; round++)
    {
      KeepView view = choose_view (random);
      g_autoptr (cairo_surface_t) whole =
          keep_render (keep_room_get_snapshot (room), &view, NULL, NULL);
      g_autoptr (cairo_surface_t) joined =
          cairo_image_surface_create (CAIRO_FORMAT_ARGB32, view.width, view.height);
      cairo_t *cr = cairo_create (joined);

      paint_planes (cr, keep_room_get_snapshot (room), &view);
      cairo_destroy (cr);
      for (int i = 0; i < view.width * view.height; i++)
        g_assert_cmphex (get_pixel (joined, i, 0), ==, get_pixel (whole, i, 0));
    }
}

/* The place is worked out here by Tiled's formula. */
static void
test_picks_follow_the_parallax (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (4);
  g_autoptr (KeepRoom) room = open_room ("right-down", BUSY_ROOM);

  for (int round = 0; round < 40; round++)
    {
      KeepView view = choose_view (random);
      double zoom = view.scale / 16;
      double x = 112 + 70 - (((double) view.x + 150) / zoom - 8);
      double y = 38 + 90 + 0.5 * ((double) view.y + 140) / zoom;
      g_autofree char *part = NULL;
      g_autofree char *none = NULL;

      g_assert_cmpuint (keep_pick (keep_room_get_snapshot (room), &view, x / 16, y / 8, &part), ==,
                        get_handle (room, KEEP_KIND_ENTITIES, 0));
      g_assert_cmpuint (keep_pick (keep_room_get_snapshot (room), &view, x / 16 + 3, y / 8, &none),
                        ==, 0);
    }
}

static void
test_scenery_does_not_widen_a_level (void)
{
  g_autoptr (KeepRoom) room = open_room ("right-down", "'size':{'w':20,'h':40}," BUSY_ROOM);
  KeepRect cells;

  set (room, "/entities/0/tilekeep/size/w", "900");
  assert_ok (keep_snapshot_find_whole (keep_room_get_snapshot (room), &cells, &error));
  g_assert_cmpmem (&cells, sizeof cells, &((KeepRect){ 0, 0, 20, 40 }), sizeof cells);
}

static void
test_a_sprite_is_flipped_diagonally (void)
{
  g_autoptr (KeepRoom) room =
      open_room ("right-down", "'entities':[{'pos':{'x':0,'y':16},'tilekeep':{'tile':4,'"
                               "flipDiagonal':true,'size':{'w':16,'h':16}}}]");

  assert_pixel (room, 13, 2, RED);
  assert_pixel (room, 2, 13, GREEN);
}

/* Its edges are further away than cairo can count. */
static void
test_a_huge_shape_is_translucent (void)
{
  g_autoptr (KeepRoom) room =
      open_room ("right-down", "'layers':[{'id':'o','type':'objects','opacity':0.5}],'entities':[{'"
                               "pos':{'x':-9000,'y':-9000},"
                               "'tilekeep':{'layer':'o','shape':'rectangle','color':'#ff0000','"
                               "size':{'w':18000,'h':18000}}}]");
  KeepView view = { 16000, 0, 0, 1, 1, 1, .aspect = 0.5 };
  g_autoptr (cairo_surface_t) picture =
      keep_render (keep_room_get_snapshot (room), &view, NULL, NULL);

  g_assert_cmphex (look_with (room, 0, 0, 0, 0), !=, GREY);
  g_assert_cmphex (get_pixel (picture, 0, 0), ==, look_with (room, 0, 0, 0, 0));
}

#define FAR_ROOM                                                                                   \
  "'layers':[{'id':'o','type':'objects','offset':{'x':160000,'y':-80}}],"                          \
  "'entities':[{'pos':{'x':-160000,'y':88},'tilekeep':{'layer':'o','tile':1}}]"

static void
test_nothing_is_read_on_the_way_to_a_far_layer (void)
{
  g_autoptr (KeepRoom) room = open_room ("right-down", FAR_ROOM);
  KeepSnapshot *snapshot = keep_room_get_snapshot (room);
  KeepView view = { 16, 0, 0, 64, 64, 1, .aspect = 0.5 };

  assert_pixel (room, 4, 4, RED);
  g_assert_true (keep_view_is_reached_from (&view, snapshot, (KeepRect){ -10000, 10, 1, 1 }));
  g_assert_false (keep_view_is_reached_from (&view, snapshot, (KeepRect){ -5000, 5, 1, 1 }));
}

static void
assert_seen_at (KeepMatches *matches, gint64 x, gint64 y)
{
  KeepRect cells = keep_snapshot_get_seen_cells (
      keep_matches_get_snapshot (matches),
      g_array_index (keep_matches_get_places (matches), KeepLayeredBox, 0));

  g_assert_cmpint (cells.x, ==, x);
  g_assert_cmpint (cells.y, ==, y);
}

static void
test_matches_follow_their_layers (void)
{
  g_autoptr (KeepRoom) room = open_room ("right-down", FAR_ROOM);
  g_autoptr (KeepMatches) moved = keep_matches_new (
      keep_room_get_snapshot (room), &(KeepSearch){ .flags = KEEP_SEARCH_PLACES }, NULL, NULL);
  g_autoptr (KeepMatches) freed = NULL;
  g_autoptr (KeepMatches) back = NULL;

  assert_seen_at (moved, 0, 0);
  set (room, "/layers/0/type", "'group'");
  freed = keep_matches_new_updated (moved, keep_room_get_snapshot (room), NULL, NULL);
  assert_seen_at (freed, -10000, 10);
  set (room, "/layers/0/type", "'objects'");
  back = keep_matches_new_updated (freed, keep_room_get_snapshot (room), NULL, NULL);
  assert_seen_at (back, 0, 0);
}

static void
test_a_picture_has_room_for_moved_layers (void)
{
  g_autoptr (KeepRoom) room = NULL;
  KeepRect cells;

  assert_ok (
      room = try_room (
          json ("{'v':1,'terrain':[],'layers':[{'id':'a','offset':{'x':64,'y':-32},'terrain':[]},"
                "{'id':'b','offset':{'x':90000,'y':0},'terrain':[]}]}"),
          builtin_profile (), &error));
  cells =
      keep_snapshot_add_moved_layers (keep_room_get_snapshot (room), (KeepRect){ 0, 0, 10, 10 });
  g_assert_cmpmem (&cells, sizeof cells, &((KeepRect){ 0, -1, 12, 11 }), sizeof cells);
}

static gboolean
can_show_speeds (int count)
{
  g_autoptr (GString) layers = g_string_new ("'layers':[{'id':'terrain'}");
  g_autoptr (KeepRoom) room = NULL;

  for (int i = 0; i < count; i++)
    g_string_append_printf (layers, ",{'id':'%d','type':'image','parallax':{'x':%d,'y':0}}", i, i);
  room = open_room ("right-down", g_string_append_c (layers, ']')->str);
  return keep_snapshot_can_show_parallax (keep_room_get_snapshot (room));
}

static void
test_planes_are_limited (void)
{
  g_assert_true (can_show_speeds (30));
  g_assert_false (can_show_speeds (31));
}

int
main (int argc, char **argv)
{
  init_tests (&argc, &argv);
  add_test ("/render-stack/images-repeat-move-and-blend", test_images_repeat_move_and_blend);
  add_test ("/render-stack/large-tiles-take-their-turn", test_large_tiles_take_their_turn);
  add_test ("/render-stack/records-lie-in-their-layers", test_records_lie_in_their_layers);
  add_test ("/render-stack/planes-make-the-whole", test_planes_make_the_whole);
  add_test ("/render-stack/picks-follow-the-parallax", test_picks_follow_the_parallax);
  add_test ("/render-stack/scenery-does-not-widen-a-level", test_scenery_does_not_widen_a_level);
  add_test ("/render-stack/a-sprite-is-flipped-diagonally", test_a_sprite_is_flipped_diagonally);
  add_test ("/render-stack/a-huge-shape-is-translucent", test_a_huge_shape_is_translucent);
  add_test ("/render-stack/nothing-is-read-on-the-way-to-a-far-layer",
            test_nothing_is_read_on_the_way_to_a_far_layer);
  add_test ("/render-stack/matches-follow-their-layers", test_matches_follow_their_layers);
  add_test ("/render-stack/planes-are-limited", test_planes_are_limited);
  add_test ("/render-stack/a-picture-has-room-for-moved-layers",
            test_a_picture_has_room_for_moved_layers);
  return g_test_run ();
}
