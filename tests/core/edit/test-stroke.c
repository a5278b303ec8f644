#include "config.h"

#include "support.h"

/* Paints the tile 9 over @cells of a grid, and gives the grid. */
static char *
dup_painted (const char *text, KeepRect cells, GError **refusal)
{
  g_autoptr (KeepProfile) profile = keep_profile_new_with_layout (
      builtin_profile (), json ("{'layers':[{'at':'/map/{y}/{x}'}]}"), KEEP_LAYOUT_SAVED, NULL);
  g_autoptr (KeepRoom) room = try_room (json (text), profile, NULL);
  g_autoptr (KeepTransaction) transaction = keep_transaction_new (room, "", NULL);
  g_autoptr (KeepRegion) region = keep_region_new_shape (KEEP_SHAPE_RECTANGLE, cells, NULL);

  assert_ok (keep_transaction_paint_stroke (transaction, region, &KEEP_INK (9), refusal, &error));
  keep_change_set_free (keep_transaction_commit (transaction));
  return dup_value (room, "/map");
}

static void
test_inside_the_grid (void)
{
  GError *refusal = NULL;

  assert_taken (dup_painted ("{'map':[[1,2],[3,4]]}", (KeepRect){ 0, 1, 2, 1 }, &refusal),
                "[[1,2],[9,9]]");
  g_assert_no_error (refusal);
}

static void
test_over_the_edge (void)
{
  g_autoptr (GError) refusal = NULL;

  assert_taken (dup_painted ("{'map':[[1,2,null],[3,4,5]]}", (KeepRect){ 1, -1, 4, 5 }, &refusal),
                "[[1,9,9],[3,9,9]]");
  assert_contains (refusal->message, "outside");
}

static void
test_widest_brush (void)
{
  g_autoptr (GError) refusal = NULL;
  KeepRect cells = { 1, -30, KEEP_MAX_BRUSH_SIZE, KEEP_MAX_BRUSH_SIZE };

  assert_taken (dup_painted ("{'map':[[1,2],[3,4]]}", cells, &refusal), "[[1,9],[3,9]]");
  g_assert_nonnull (refusal);
}

int
main (int argc, char **argv)
{
  init_tests (&argc, &argv);
  add_test ("/stroke/inside-the-grid", test_inside_the_grid);
  add_test ("/stroke/over-the-edge", test_over_the_edge);
  add_test ("/stroke/widest-brush", test_widest_brush);
  return g_test_run ();
}
