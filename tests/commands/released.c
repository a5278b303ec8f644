/* Calls that the manual of 0.1 shows, written as a program of that time has them. */

#include <glib/gstdio.h>
#include <tilekeep.h>

static gboolean
generate (
    const KeepWorld *world, const KeepGrid *grid, guint32 *tiles, gpointer data, GError **error)
{
  for (gsize i = 0; i < keep_grid_get_size (grid); i++)
    tiles[i] = (guint32) world->seed;
  return TRUE;
}

static char *
double_health (KeepJson value, gpointer user_data, GError **error)
{
  gint64 health = 0;

  keep_json_get_int (keep_json_lookup (value, "/hp"), &health);
  return keep_json_format ("{'id':'p','hp':%l}", 2 * health);
}

static KeepRoom *
make_room (void)
{
  const char *json = "{\"v\":1,\"seed\":5,\"gen\":\"mine\",\"terrain\":[],"
                     "\"players\":[{\"id\":\"p\",\"hp\":4}]}";
  g_autoptr (GBytes) text = g_bytes_new_static (json, strlen (json));
  g_autoptr (KeepProfile) profile = keep_profile_new_builtin ();
  g_autoptr (KeepGenerator) generator =
      keep_generator_new (&(KeepGeneratorInfo){ "mine" }, generate, NULL, NULL);

  keep_profile_add_generator (profile, generator);
  keep_profile_add_migration (profile, "players", FALSE, 2, double_health, NULL, NULL);
  return keep_room_new_from_text (text, profile, NULL, NULL);
}

static void
test_paint_and_undo (void)
{
  g_autoptr (KeepRoom) room = make_room ();
  g_autoptr (KeepHistory) history = keep_history_new (room, KEEP_HISTORY_USUAL_BUDGET);
  g_autoptr (KeepTransaction) edit = keep_transaction_new (room, "Floor", NULL);
  KeepTile tiles[2];

  g_assert_true (keep_transaction_paint (edit, (KeepRect){ 0, 0, 8, 1 }, 3, NULL));
  keep_history_commit (history, edit);
  g_assert_true (keep_snapshot_read_tiles (keep_room_get_snapshot (room),
                                           &(KeepGrid){ 7, 0, 1, 2, 1 }, tiles, NULL));
  g_assert_cmpint (tiles[0], ==, 3);
  g_assert_cmpint (tiles[1], ==, 5);
  g_assert_true (keep_history_undo (history, NULL));
  g_assert_false (keep_room_is_modified (room));
}

static void
test_migrate (void)
{
  g_autoptr (KeepRoom) room = make_room ();
  g_autoptr (KeepTransaction) edit = keep_transaction_new (room, "Migrate", NULL);
  g_autoptr (GPtrArray) players = NULL;
  g_autoptr (JsonNode) node = NULL;

  g_strfreev (keep_transaction_migrate (edit, NULL, NULL));
  keep_change_set_free (keep_transaction_commit (edit));
  players = keep_snapshot_list_records (keep_room_get_snapshot (room), KEEP_KIND_PLAYERS, NULL);
  node = keep_json_dup_node (keep_record_get_json (players->pdata[0]));
  g_assert_cmpint (json_object_get_int_member (json_node_get_object (node), "hp"), ==, 8);
}

static void
test_check_and_merge (void)
{
  g_autoptr (KeepRoom) ours = make_room ();
  g_autoptr (KeepRoom) theirs = make_room ();
  g_autoptr (KeepTransaction) edit = keep_transaction_new (theirs, "Floor", NULL);
  g_autoptr (KeepTransaction) merge = keep_transaction_new (ours, "Merge", NULL);
  g_autoptr (KeepReport) report = keep_check (keep_room_get_snapshot (ours), NULL, NULL, NULL);
  g_autoptr (KeepDiff) diff = NULL;
  g_autoptr (GPtrArray) conflicts = NULL;

  g_assert_cmpuint (keep_report_count (report, KEEP_SEVERITY_ERROR), ==, 0);
  g_assert_true (keep_transaction_paint (edit, (KeepRect){ 0, 0, 8, 1 }, 3, NULL));
  diff = keep_diff_new (keep_room_get_snapshot (ours), keep_room_get_snapshot (theirs), NULL, NULL);
  conflicts = keep_transaction_merge (merge, diff, 0, NULL, NULL);
  g_assert_cmpuint (conflicts->len, ==, 0);
  g_assert_cmpuint (keep_snapshot_count_edits (keep_room_get_snapshot (ours)), ==, 8);
}

static void
test_render_and_export (void)
{
  g_autoptr (KeepRoom) room = make_room ();
  KeepView view = keep_view_fit ((KeepRect){ 0, 0, 8, 4 }, 64);
  cairo_surface_t *picture = keep_render (keep_room_get_snapshot (room), &view, NULL, NULL);
  g_autofree char *map = g_build_filename (g_get_user_data_dir (), "a.tmj", NULL);

  g_assert_cmpint (cairo_image_surface_get_height (picture), ==, 32);
  cairo_surface_destroy (picture);
  g_mkdir_with_parents (g_get_user_data_dir (), 0700);
  g_assert_true (
      keep_tiled_export (keep_room_get_snapshot (room), (KeepRect){ 0, 0, 8, 4 }, map, NULL, NULL));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func ("/released/paint-and-undo", test_paint_and_undo);
  g_test_add_func ("/released/migrate", test_migrate);
  g_test_add_func ("/released/check-and-merge", test_check_and_merge);
  g_test_add_func ("/released/render-and-export", test_render_and_export);
  return g_test_run ();
}
