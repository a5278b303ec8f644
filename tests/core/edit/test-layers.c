/* Tile layers in our own format. */

#include "config.h"

#include "support.h"

#define LAYERED                                                                                    \
  "{'terrain':[[0,0,1]],'layers':[{'id':'walls','terrain':[[12,3,7]]},{'id':'terrain'},"           \
  "{'terrain':[[12,3,40],'odd'],'id':'decor','name':'Decoration','opacity':0.8}]}"

static char *
dup_order (KeepRoom *room)
{
  GString *out = g_string_new (NULL);
  guint n_layers;
  const KeepLayerInfo *layers = keep_snapshot_get_layers (keep_room_get_snapshot (room), &n_layers);

  for (guint i = 0; i < n_layers; i++)
    g_string_append_printf (out, "%s%s", i > 0 ? " " : "", keep_layer_get_id (layers[i].layer));
  return g_string_free (out, FALSE);
}

static KeepTile
read_edit (KeepRoom *room, const char *id, gint32 x, gint32 y)
{
  KeepTile tile;

  assert_ok (keep_snapshot_read_edits (keep_room_get_snapshot (room),
                                       &(KeepGrid){ x, y, 1, 1, 1, keep_layer_from_id (id) }, &tile,
                                       &error));
  return tile;
}

static void
test_reading_and_writing (void)
{
  g_autoptr (KeepRoom) room = load_room (LAYERED);
  const KeepLayerInfo *decor =
      keep_snapshot_get_layer (keep_room_get_snapshot (room), keep_layer_from_id ("decor"));

  assert_taken (dup_order (room), "walls terrain decor");
  g_assert_cmpstr (decor->name, ==, "Decoration");
  g_assert_cmpfloat (decor->look.opacity, ==, 0.8);
  g_assert_cmpint (read_edit (room, "walls", 12, 3), ==, 7);
  g_assert_cmpint (read_edit (room, "terrain", 12, 3), ==, KEEP_TILE_NONE);
  set (room, "/layers/0/terrain/-", "[1,1,2]");
  g_assert_cmpint (read_edit (room, "walls", 1, 1), ==, 2);
  assert_taken (dup_room_text (room), "{\n  'terrain': [\n    [0,0,1]\n  ],\n  'layers': [\n    "
                                      "{\n      'id': 'walls',\n      'terrain': [\n"
                                      "        [1,1,2],\n        [12,3,7]\n      ]\n    },\n    "
                                      "{'id':'terrain'},\n    {\n      'terrain': [\n"
                                      "        [12,3,40],\n        'odd'\n      ],\n      'id': "
                                      "'decor',\n      'name': 'Decoration',\n"
                                      "      'opacity': 0.8\n    }\n  ]\n}\n");
  set (room, "/layers", NULL);
  g_assert_cmpuint (keep_snapshot_count_edits (keep_room_get_snapshot (room)), ==, 1);
}

static void
test_a_games_own_layers_are_carried (void)
{
  static const char *const others[] = { "[{'id':'a','terrain':[[1,1,1]]},{'id':'a','terrain':[]}]",
                                        "[{'id':'a','terrain':[[2,1,1],[1,1,1]]},{'name':'sky'}]",
                                        "[{'id':'terrain','terrain':[[1,1,1]]}]", "{'sky':1}" };

  for (gsize i = 0; i < G_N_ELEMENTS (others); i++)
    {
      g_autofree char *text = g_strdup_printf ("{'seed':1,'layers':%s}", others[i]);
      g_autoptr (KeepRoom) room = load_room (text);
      g_autoptr (KeepTransaction) edit = NULL;

      paint (room, (KeepRect){ 0, 0, 1, 1 }, 1);
      g_assert_cmpuint (keep_snapshot_count_edits (keep_room_get_snapshot (room)), ==, 1);
      assert_taken (dup_value (room, "/layers"), others[i]);
      edit = keep_transaction_new (room, "", NULL);
      assert_fails (keep_transaction_add_layer (edit, "b", NULL, &error), KEEP_ERROR_INVALID,
                    "the game’s own");
    }
}

static void
test_changing_the_list (void)
{
  g_autoptr (KeepRoom) room = load_room ("{'terrain':[]}");
  g_autoptr (KeepTransaction) edit = keep_transaction_new (room, "", NULL);
  KeepLayer a = keep_layer_from_id ("a");

  assert_ok (keep_transaction_add_layer (edit, "a", NULL, &error));
  assert_ok (keep_transaction_paint_layer (edit, keep_layer_from_id ("b"),
                                           &(KeepRect){ 1, 1, 1, 1 }, 5, &error));
  assert_taken (dup_order (room), "terrain a b");
  assert_ok (keep_transaction_move_layer (edit, keep_layer_from_id ("b"), 0, &error));
  assert_ok (keep_transaction_move_layer (edit, KEEP_MAIN_LAYER, 9, &error));
  assert_ok (keep_transaction_set_layer_id (edit, keep_layer_from_id ("b"), "c", &error));
  assert_ok (
      keep_transaction_set_layer_look (edit, a, &(KeepLayerLook){ 0.5, FALSE, TRUE }, &error));
  assert_taken (dup_value (room, "/layers"),
                "[{'id':'c','terrain':[[1,1,5]]},{'id':'a','terrain':[],'opacity':0.5,'visible':"
                "false,'locked':true},{'id':'terrain'}]");
  assert_fails (keep_transaction_add_layer (edit, "terrain", NULL, &error), KEEP_ERROR_INVALID,
                "already");
  assert_fails (keep_transaction_remove_layer (edit, KEEP_MAIN_LAYER, &error), KEEP_ERROR_INVALID,
                "main layer");
  assert_ok (keep_transaction_remove_layer (edit, a, &error));
  assert_ok (keep_transaction_remove_layer (edit, keep_layer_from_id ("c"), &error));
  assert_taken (dup_value (room, ""), "{'terrain':[]}");
}

static void
test_undo_and_the_text_of_changes (void)
{
  g_autoptr (KeepRoom) room = load_room (LAYERED);
  g_autofree char *before = dup_room_text (room);
  g_autoptr (KeepTransaction) edit = keep_transaction_new (room, "", NULL);
  g_autoptr (KeepChangeSet) changes = NULL;
  g_autoptr (KeepChangeSet) parsed = NULL;
  g_autofree char *text = NULL;

  assert_ok (keep_transaction_remove_layer (edit, keep_layer_from_id ("walls"), &error));
  changes = keep_transaction_commit (edit);
  text = keep_change_set_dup_text (changes);
  assert_contains (text, json ("[[12,3,1,7,null,'walls']]"));
  assert_ok (parsed = keep_change_set_parse ((KeepJson){ text, strlen (text) }, &error));
  assert_taken (keep_change_set_dup_text (parsed), text);
  assert_ok (keep_change_set_undo (changes, room, &error));
  assert_taken (dup_room_text (room), before);
}

static void
test_a_look_for_now_is_no_edit (void)
{
  g_autoptr (KeepRoom) room = load_room (LAYERED);

  keep_room_set_layer_look (room, KEEP_MAIN_LAYER, &(KeepLayerLook){ 1, FALSE, FALSE });
  g_assert_false (keep_room_is_modified (room));
  set (room, "/seed", "1");
  g_assert_false (
      keep_snapshot_get_layer (keep_room_get_snapshot (room), KEEP_MAIN_LAYER)->look.is_visible);
}

static void
test_bindings_list_the_layers (void)
{
  g_autoptr (KeepRoom) room = load_room (LAYERED);
  g_auto (GStrv) ids = keep_snapshot_dup_layer_ids (keep_room_get_snapshot (room));

  assert_taken (g_strjoinv (" ", ids), "walls terrain decor");
}

static void
test_many_text_tiles_keep_their_texts (void)
{
  for (int i = 0; i < 20000; i++)
    {
      g_autofree char *text = g_strdup_printf ("tile %d", i % 10000);
      KeepTile tile = keep_tile_from_text (text);

      g_assert_cmpint (tile, ==, keep_tile_from_text (text));
      assert_taken (keep_tile_dup_text (tile), text);
    }
}

int
main (int argc, char **argv)
{
  init_tests (&argc, &argv);
  add_test ("/layers/reading-and-writing", test_reading_and_writing);
  add_test ("/layers/a-games-own-layers-are-carried", test_a_games_own_layers_are_carried);
  add_test ("/layers/changing-the-list", test_changing_the_list);
  add_test ("/layers/undo-and-the-text-of-changes", test_undo_and_the_text_of_changes);
  add_test ("/layers/a-look-for-now-is-no-edit", test_a_look_for_now_is_no_edit);
  add_test ("/layers/bindings-list-the-layers", test_bindings_list_the_layers);
  add_test ("/layers/many-text-tiles-keep-their-texts", test_many_text_tiles_keep_their_texts);
  return g_test_run ();
}
