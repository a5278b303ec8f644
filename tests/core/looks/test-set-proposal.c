/* The assistant, on sheets that are drawn here from their masks. */

#include "config.h"

#include "looks-model.h"
#include "profile/keep-profile-private.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC (cairo_surface_t, cairo_surface_destroy)

#define SIDE 12
#define SHEET_SIDE 20
#define NEW_TILE 1000
#define WATER 0xff2040c0
#define GRASS 0xff30a030
#define PROFILE "{'tileSize':12,'tilesets':{'s':{'image':'sheet.png','firstId':1}}}"

/* Clockwise from the north, by where a pixel lies each way: before, within or after the middle. */
static const int bits[3][3] = { { 128, 1, 2 }, { 64, 0, 4 }, { 32, 16, 8 } };

static gboolean
is_by_corners (KeepAutoTileType type)
{
  return type == KEEP_AUTO_TILE_DUAL_GRID || type == KEEP_AUTO_TILE_CORNERS;
}

/* A picture by corners has four quarters. Any other has a rim of two pixels. */
static gboolean
is_water (KeepAutoTileType type, int mask, int x, int y)
{
  int rim = is_by_corners (type) ? SIDE / 2 : 2;
  int column = (x >= rim) + (x >= SIDE - rim);
  int row = (y >= rim) + (y >= SIDE - rim);
  int wanted = type == KEEP_AUTO_TILE_EDGES ? bits[row][1] | bits[1][column] : bits[row][column];

  return (mask & wanted) == wanted;
}

static cairo_surface_t *
new_sheet (void)
{
  return cairo_image_surface_create (CAIRO_FORMAT_ARGB32, SHEET_SIDE * SIDE, SHEET_SIDE * SIDE);
}

/* With some grain, as real art has. */
static void
draw_cell (cairo_surface_t *sheet, gint64 column, gint64 row, KeepAutoTileType type, int mask)
{
  guint32 *pixels = (guint32 *) cairo_image_surface_get_data (sheet);

  for (int y = 0; mask >= 0 && y < SIDE; y++)
    for (int x = 0; x < SIDE; x++)
      pixels[(row * SIDE + y) * SHEET_SIDE * SIDE + column * SIDE + x] =
          (is_water (type, mask, x, y) ? WATER : GRASS) +
          (column * 7 + row + (gint64) x * y) % 5 * 0x040404;
}

static void
draw_block (cairo_surface_t *sheet, KeepRect block, const KeepArrangement *arrangement)
{
  for (int row = 0; row < block.height; row++)
    for (int column = 0; column < block.width; column++)
      draw_cell (sheet, block.x + column, block.y + row, arrangement->type,
                 keep_arrangement_get_mask (arrangement, block, column, row));
}

static KeepProfile *
load_sheet (cairo_surface_t *sheet)
{
  cairo_surface_mark_dirty (sheet);
  assert_ok (
      keep_save_picture (cairo_surface_reference (sheet), scratch_path ("sheet.png"), &error));
  return load_profile (PROFILE);
}

static const KeepArrangement *
find_arrangement (const char *title)
{
  guint n_arrangements;
  const KeepArrangement *arrangement = keep_get_arrangements (&n_arrangements);

  while (!g_str_equal (arrangement->title, title))
    arrangement++;
  return arrangement;
}

static KeepSetProposal
propose (KeepProfile *profile, KeepRect block)
{
  const KeepTileset *tileset = keep_profile_find_tileset (profile, "s");
  g_autoptr (GPtrArray) ranked = keep_rank_arrangements (tileset, block);

  g_assert_cmpuint (ranked->len, >, 0);
  return (KeepSetProposal){ tileset, block, ranked->pdata[0] };
}

static KeepProfile *
finish (KeepProfile *profile, KeepProfileEdit *edit, GError **error)
{
  g_autoptr (GBytes) text = keep_profile_edit_finish (edit, error);
  KeepProfile *changed;

  if (text == NULL)
    return NULL;
  changed = keep_profile_new_from_text (text, keep_profile_get_path (profile));
  g_assert_cmpstr (keep_profile_get_problems (changed)[0], ==, NULL);
  return changed;
}

static KeepProfile *
add_set (KeepProfile *profile,
         const KeepSetProposal *proposal,
         const char *name,
         KeepTile tile,
         GError **error)
{
  g_autoptr (KeepProfileEdit) edit = keep_profile_edit_new (profile->bytes, "");

  keep_profile_edit_add_auto_tile (edit, profile, proposal, name, tile);
  return finish (profile, edit, error);
}

static void
assert_room_looks_as_the_preview (KeepProfile *profile, const KeepSetProposal *proposal)
{
  const char *const *shape = keep_get_set_preview_shape ();
  g_autoptr (KeepProfile) changed = add_set (profile, proposal, "Water", KEEP_TILE_NONE, NULL);
  g_autoptr (KeepRoom) room = try_room (json ("{'terrain':[]}"), changed, NULL);
  g_autoptr (GdkPixbuf) preview = keep_set_proposal_render_preview (proposal, SIDE);
  KeepView view = { SIDE, .width = gdk_pixbuf_get_width (preview),
                    .height = gdk_pixbuf_get_height (preview), .flags = KEEP_SHOW_NO_GROUND };
  g_autoptr (cairo_surface_t) picture = NULL;
  gboolean is_whole_dual_grid = proposal->arrangement->type == KEEP_AUTO_TILE_DUAL_GRID &&
                                keep_set_proposal_count_missing (proposal) == 0;
  const guint32 *drawn;

  for (int y = 0; shape[y] != NULL; y++)
    for (int x = 0; shape[y][x] != '\0'; x++)
      if (shape[y][x] == '#')
        paint (room, (KeepRect){ x, y, 1, 1 }, NEW_TILE);
  picture = keep_render (keep_room_get_snapshot (room), &view, NULL, NULL);
  drawn = (const guint32 *) cairo_image_surface_get_data (picture);
  for (int y = 0; y < view.height; y++)
    for (int x = 0; x < view.width; x++, drawn++)
      {
        const guint8 *pixel = gdk_pixbuf_read_pixels (preview) + (y * (gsize) view.width + x) * 4;
        gboolean is_tile = shape[y / SIDE] != NULL && shape[y / SIDE][x / SIDE] == '#';

        if (is_tile || *drawn != 0)
          g_assert_cmphex (*drawn, ==, 0xff000000 | pixel[0] << 16 | pixel[1] << 8 | pixel[2]);
        /* With all its pictures, a dual grid has water exactly where the tile is. */
        if (is_whole_dual_grid)
          g_assert_cmpint (pixel[2] > 0x80, ==, is_tile);
      }
}

static void
test_every_arrangement_is_recognised_and_drawn_as_previewed (void)
{
  guint n_arrangements;
  const KeepArrangement *arrangements = keep_get_arrangements (&n_arrangements);

  for (const KeepArrangement *each = arrangements; each < arrangements + n_arrangements; each++)
    {
      KeepRect block = { 2, 1, each->columns > 0 ? each->columns : 4,
                         each->columns > 0 ? each->rows : 4 };
      g_autoptr (cairo_surface_t) sheet = new_sheet ();
      g_autoptr (KeepProfile) profile = NULL;
      KeepSetProposal proposal;

      draw_block (sheet, block, each);
      profile = load_sheet (sheet);
      proposal = propose (profile, block);
      /* A dual grid and 16 corners have the same pictures. */
      g_assert_true (proposal.arrangement->masks == each->masks);
      proposal.arrangement = each;
      if (block.width * block.height >= 16 && each->columns > 0)
        g_assert_cmpuint (keep_set_proposal_count_missing (&proposal), ==, 0);
      assert_room_looks_as_the_preview (profile, &proposal);
    }
}

static int
find_mask (const KeepSetProposal *proposal, int column, int row)
{
  g_autoptr (GArray) cells = keep_set_proposal_list_cells (proposal);

  for (guint i = 0; i < cells->len; i++)
    if (g_array_index (cells, KeepSetCell, i).cell == row * SHEET_SIDE + column)
      return (int) g_array_index (cells, KeepSetCell, i).mask;
  return -1;
}

static void
test_what_lies_within_a_patch_is_told_by_its_pictures (void)
{
  static const int within[] = { 162, 138, 170, 168, 42, -1, 34, 136, 170 };
  g_autoptr (cairo_surface_t) sheet = new_sheet ();
  g_autoptr (KeepProfile) profile = NULL;
  KeepRect block = { 0, 0, 5, 5 };
  KeepSetProposal proposal;

  draw_block (sheet, block, find_arrangement ("Patch"));
  for (int i = 0; i < 9; i++)
    draw_cell (sheet, 1 + i % 3, 1 + i / 3, KEEP_AUTO_TILE_DUAL_GRID, MAX (within[i], 0));
  profile = load_sheet (sheet);
  proposal = propose (profile, block);
  for (int i = 0; i < 9; i++)
    g_assert_cmpint (find_mask (&proposal, 1 + i % 3, 1 + i / 3), ==, within[i]);
  g_assert_false (keep_set_proposal_lacks_inner_corners (&proposal));
  g_assert_cmpuint (keep_set_proposal_count_missing (&proposal), ==, 0);
  assert_room_looks_as_the_preview (profile, &proposal);
}

static void
test_inner_corners_from_elsewhere (void)
{
  static const int orders[2][4] = { { 162, 138, 168, 42 }, { 42, 168, 138, 162 } };

  for (int order = 0; order < 2; order++)
    {
      g_autoptr (cairo_surface_t) sheet = new_sheet ();
      g_autoptr (KeepProfile) profile = NULL;
      KeepSetProposal proposal;

      draw_block (sheet, (KeepRect){ 0, 0, 3, 3 }, find_arrangement ("Patch"));
      for (int i = 0; i < 4; i++)
        draw_cell (sheet, 7 + i % 2, 9 + i / 2, KEEP_AUTO_TILE_DUAL_GRID, orders[order][i]);
      profile = load_sheet (sheet);
      proposal = propose (profile, (KeepRect){ 0, 0, 3, 3 });
      g_assert_true (keep_set_proposal_lacks_inner_corners (&proposal));
      g_assert_cmpuint (keep_set_proposal_count_missing (&proposal), ==, 6);
      proposal.inner_corners = (KeepRect){ 7, 9, 2, 2 };
      g_assert_cmpuint (keep_set_proposal_count_missing (&proposal), ==, 2);
      for (int i = 0; i < 4; i++)
        g_assert_cmpint (find_mask (&proposal, 7 + i % 2, 9 + i / 2), ==, orders[order][i]);
    }
}

static void
test_adding_to_a_profile (void)
{
  g_autoptr (cairo_surface_t) sheet = new_sheet ();
  g_autoptr (KeepProfile) profile = NULL;
  g_autoptr (KeepProfile) changed = NULL;
  g_autoptr (KeepRoom) room = NULL;
  g_autoptr (GPtrArray) none = NULL;
  KeepSetProposal proposal;
  KeepSetProposal blank;

  draw_block (sheet, (KeepRect){ 0, 0, 4, 4 }, find_arrangement ("16 Edges, Strip on the Right"));
  profile = load_sheet (sheet);
  proposal = propose (profile, (KeepRect){ 0, 0, 4, 4 });
  proposal.n_frames = 99;
  proposal.joins = "*";
  assert_ok (changed = add_set (profile, &proposal, "a/b", 77, &error));
  room = try_room (json ("{'terrain':[[0,0,77],[1,0,5]]}"), changed, NULL);
  assert_taken (dup_look (room, "terrain", 0, 0, 0), "60; ");
  assert_taken (dup_look (room, "terrain", 0, 0, 800), "76; ");
  assert_taken (dup_look (room, "terrain", 0, 0, 1000), "60; ");

  blank = propose (profile, (KeepRect){ 9, 9, 3, 3 });
  assert_fails (add_set (changed, &blank, "c", 1, &error), KEEP_ERROR_INVALID, "blank");
  assert_fails (add_set (changed, &proposal, "a/b", 1, &error), KEEP_ERROR_INVALID, "is taken");
  assert_fails (add_set (changed, &proposal, "", 1, &error), KEEP_ERROR_INVALID, "needs a name");
  assert_fails (add_set (changed, &proposal, "d", 0, &error), KEEP_ERROR_INVALID, "empty cell");
  none = keep_rank_arrangements (proposal.tileset, (KeepRect){ 18, 0, 3, 3 });
  g_assert_cmpuint (none->len, ==, 0);
}

static void
assert_look (KeepProfile *profile, KeepTile tile, guint32 time, const char *look)
{
  g_autoptr (KeepRoom) room = try_room (json ("{'terrain':[]}"), profile, NULL);

  paint (room, (KeepRect){ 0, 0, 1, 1 }, tile);
  assert_taken (dup_look (room, "terrain", 0, 0, time), look);
}

static void
test_renaming_and_removing (void)
{
  g_autoptr (cairo_surface_t) sheet = new_sheet ();
  g_autoptr (KeepProfile) plain = NULL;
  g_autoptr (KeepProfile) added = NULL;
  g_autoptr (KeepProfile) renamed = NULL;
  g_autoptr (KeepProfile) removed = NULL;
  g_autoptr (KeepProfileEdit) renaming = NULL;
  g_autoptr (KeepProfileEdit) removal = NULL;
  KeepSetProposal proposal;

  draw_block (sheet, (KeepRect){ 0, 0, 4, 4 }, find_arrangement ("16 Edges, Strip on the Right"));
  plain = load_sheet (sheet);
  proposal = propose (plain, (KeepRect){ 0, 0, 4, 4 });
  added = add_set (plain, &proposal, "Wall", KEEP_TILE_NONE, NULL);
  renaming = keep_profile_edit_new (added->bytes, "");
  keep_profile_edit_rename_named (renaming, "autoTiles", "Wall", "Fence");
  renamed = finish (added, renaming, NULL);
  assert_look (renamed, NEW_TILE, 0, "63; ");

  removal = keep_profile_edit_new (renamed->bytes, "");
  keep_profile_edit_remove_auto_tile (removal, renamed, "Fence");
  removed = finish (renamed, removal, NULL);
  assert_look (removed, NEW_TILE, 0, "21; ");
  assert_taken (keep_profile_describe_tile (removed, NEW_TILE), "Wall");
  assert_taken (keep_dup_joins (span ("['14','rock','*']")), "[14,'rock','*']");
}

static void
test_frames_from_a_block (void)
{
  g_autoptr (cairo_surface_t) sheet = new_sheet ();
  g_autoptr (KeepProfile) still = load_sheet (sheet);
  g_autoptr (KeepProfile) moving = NULL;
  g_autoptr (KeepProfile) stopped = NULL;
  g_autoptr (KeepProfileEdit) start = keep_profile_edit_new (still->bytes, "");
  g_autoptr (KeepProfileEdit) stop = NULL;

  keep_profile_edit_set_tile_frames (start, still, 8, keep_profile_find_tileset (still, "s"),
                                     (KeepRect){ 5, 0, 2, 2 });
  moving = finish (still, start, NULL);
  assert_look (moving, 8, 200, "6; ");
  assert_look (moving, 8, 400, "25; ");
  stop = keep_profile_edit_new (moving->bytes, "");
  keep_profile_edit_set_tile_frames (stop, moving, 8, keep_profile_find_tileset (moving, "s"),
                                     (KeepRect){ 5, 0, 1, 1 });
  stopped = finish (moving, stop, NULL);
  assert_look (stopped, 8, 400, "7; ");
}

int
main (int argc, char **argv)
{
  init_tests (&argc, &argv);
  add_test ("/set-proposal/every-arrangement-is-recognised-and-drawn-as-previewed",
            test_every_arrangement_is_recognised_and_drawn_as_previewed);
  add_test ("/set-proposal/what-lies-within-a-patch-is-told-by-its-pictures",
            test_what_lies_within_a_patch_is_told_by_its_pictures);
  add_test ("/set-proposal/inner-corners-from-elsewhere", test_inner_corners_from_elsewhere);
  add_test ("/set-proposal/adding-to-a-profile", test_adding_to_a_profile);
  add_test ("/set-proposal/renaming-and-removing", test_renaming_and_removing);
  add_test ("/set-proposal/frames-from-a-block", test_frames_from_a_block);
  return g_test_run ();
}
