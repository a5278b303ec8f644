#include "config.h"

#include "support.h"

static void
test_faults_have_a_place (void)
{
  static const char *const cases[][2] = {
    { "{\n'tileSize':'big'}", "tilekeep.profile:2:12: This must be a number" },
    { "{'tilesize':16}", "1:2: “tilesize” has no meaning" },
    { "{'tiles':[{'name':'x'}]}", "1:11: “id” is missing" },
    { "{'view':'up'}", "one of [\"side\",\"top\"]" },
    { "{'sprites':{'a':{'image':'gone.png'}}}", "1:26: " },
    { "{'mapRegistry':'gone.json'}", "gone.json: Cannot read" },
    { "{'tiles':[", "cut short" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (KeepProfile) profile = load_profile (cases[i][0]);
      g_autoptr (KeepRoom) room = try_room (json ("{'seed':1}"), profile, NULL);

      assert_contains (keep_profile_get_problems (profile)[0], cases[i][1]);
      g_assert_nonnull (room);
    }
}

static void
assert_corners (KeepProfile *profile, KeepTile tile, const guint32 expected[4])
{
  cairo_surface_t *surface = keep_render_tile (profile, tile, 2);

  g_assert_cmpmem (cairo_image_surface_get_data (surface), 16, expected, 16);
  cairo_surface_destroy (surface);
}

static void
test_tilesets_and_flips (void)
{
  const guint32 r = 0xffff0000;
  const guint32 g = 0xff00ff00;
  const guint32 b = 0xff0000ff;
  /* Two cells of 2 × 2, with a margin and a spacing of 1. White is the colour key. */
  guint32 pixels[4][7] = { { 0 }, { 0, 0, 0, 0, r, g }, { 0, 0, 0, 0, b, 0xffffffff } };
  cairo_surface_t *image = cairo_image_surface_create_for_data (
      (guchar *) pixels, CAIRO_FORMAT_RGB24, 7, 4, sizeof pixels[0]);
  g_autoptr (KeepProfile) profile = NULL;

  cairo_surface_write_to_png (image, scratch_path ("art.png"));
  cairo_surface_destroy (image);
  profile =
      load_profile ("{'tileSize':2,'tilesets':{'a':{'image':'art.png','margin':1,'spacing':1,'"
                    "colorKey':'#ffffff'}},'tiles':[{'id':5,'name':'Wall','tileset':'a','cell':1}],"
                    "'tileFields':{'type':{'shift':0,'bits':8},'flipX':{'shift':31},'flipY':{'"
                    "shift':9},'flipDiagonal':{'shift':10},'damage':{'shift':12,'bits':4}}}");
  assert_corners (profile, 5, (guint32[]){ r, g, b, 0 });
  assert_corners (profile, G_MININT32 + 5, (guint32[]){ g, r, 0, b });
  assert_corners (profile, 0x205, (guint32[]){ b, 0, r, g });
  assert_corners (profile, 0x405, (guint32[]){ r, b, g, 0 });
  assert_taken (keep_profile_describe_tile (profile, 0x3205), "Wall, flipY, damage 3");
}

static gboolean
make_stripes (const KeepWorld *world,
              const KeepGrid *grid,
              guint32 *tiles,
              gpointer user_data,
              GError **error)
{
  for (gsize i = 0; i < keep_grid_get_size (grid); i++)
    tiles[i] = world->seed + grid->x + i % grid->columns * grid->stride;
  return TRUE;
}

static void
test_a_generator_in_c (void)
{
  g_autoptr (KeepProfile) profile = keep_profile_new_builtin ();
  g_autoptr (KeepGenerator) generator =
      keep_generator_new (&(KeepGeneratorInfo){ "caves" }, make_stripes, NULL, NULL);
  g_autoptr (KeepRoom) room = NULL;
  KeepTile tiles[2];

  keep_profile_add_generator (profile, generator);
  room = try_room (json ("{'seed':100,'gen':'caves'}"), profile, NULL);
  g_assert_cmpint (keep_base_probe (keep_snapshot_get_base (keep_room_get_snapshot (room))), ==,
                   KEEP_BASE_EXACT);
  assert_ok (keep_snapshot_read_base (keep_room_get_snapshot (room), &(KeepGrid){ -3, 0, 5, 2, 1 },
                                      tiles, &error));
  g_assert_cmpmem (tiles, sizeof tiles, ((KeepTile[]){ 97, 102 }), sizeof tiles);
}

/* It answers once, with the stride that it was asked for, and then ends. */
#define ONE_ANSWER "{'generators':{'g':{'command':['sh','gen.sh']}}}"
#define GEN_SH                                                                                     \
  "read -r line; s=${line#*stride\\\":}; echo \"[$(yes ${s%%,*} | head -n 4096 | paste -sd,)]\""

static void
test_a_commands_answers_are_cached (void)
{
  g_autoptr (KeepProfile) untrusted = load_profile (ONE_ANSWER);
  g_autoptr (KeepProfile) profile = NULL;
  KeepWorld world = { .floor = "none" };
  guint32 tile;

  write_scratch ("gen.sh", GEN_SH);
  assert_ok (keep_profile_set_trusted (untrusted, TRUE, &error));
  profile = load_profile (ONE_ANSWER);
  for (gint32 x = -8; x >= -512; x *= 8)
    {
      assert_ok (keep_generator_fill (keep_profile_get_generator (profile, "g"), &world,
                                      &(KeepGrid){ x, 0, 8, 1, 1 }, &tile, &error));
      g_assert_cmpuint (tile, ==, 8);
    }
  assert_fails (keep_generator_fill (keep_profile_get_generator (profile, "g"), &world,
                                     &(KeepGrid){ 0, 0, 8, 1, 1 }, &tile, &error),
                KEEP_ERROR_GENERATOR, "ended");
}

static void
test_trust_is_checked_again_at_the_start (void)
{
  g_autoptr (KeepProfile) untrusted = load_profile (ONE_ANSWER);
  g_autoptr (KeepProfile) profile = NULL;
  guint32 tile;

  assert_ok (keep_profile_set_trusted (untrusted, TRUE, &error));
  profile = load_profile (ONE_ANSWER);
  g_assert_false (keep_profile_needs_trust (profile));
  write_scratch ("gen.sh", GEN_SH);
  assert_fails (keep_generator_fill (keep_profile_get_generator (profile, "g"),
                                     &(KeepWorld){ .floor = "none" }, &(KeepGrid){ 0, 0, 1, 1, 1 },
                                     &tile, &error),
                KEEP_ERROR_GENERATOR, "changed since you trusted");
}

int
main (int argc, char **argv)
{
  init_tests (&argc, &argv);
  add_test ("/profile/faults-have-a-place", test_faults_have_a_place);
  add_test ("/profile/tilesets-and-flips", test_tilesets_and_flips);
  add_test ("/profile/a-generator-in-c", test_a_generator_in_c);
  add_test ("/profile/a-commands-answers-are-cached", test_a_commands_answers_are_cached);
  add_test ("/profile/trust-is-checked-again-at-the-start",
            test_trust_is_checked_again_at_the_start);
  return g_test_run ();
}
