/* Groups of layers: what they pass on, and that every move keeps them together. */

#include "config.h"

#include "support.h"

#define N_LAYERS 9

static const KeepLayerInfo *
get_info (KeepRoom *room, const char *id)
{
  return keep_snapshot_get_layer (keep_room_get_snapshot (room), keep_layer_from_id (id));
}

static void
test_styles_are_inherited (void)
{
  g_autoptr (KeepRoom) room = load_room (
      "{'terrain':[],'layers':[{'id':'a','group':'inner','opacity':0.5,'tint':'#ff8000',"
      "'offset':{'x':1,'y':2},'parallax':{'x':0.5},'terrain':[]},"
      "{'id':'inner','type':'group','group':'outer','locked':true,'offset':{'x':10,'y':20}},"
      "{'id':'outer','type':'group','group':'inner','opacity':0.5,'visible':false,"
      "'tint':'#80ffff80','parallax':{'x':0.5,'y':2}},"
      "{'id':'b','type':'group','group':'outer','tint':7,'blend':'odd','terrain':[]}]}");
  const KeepLayerStyle *shown = &get_info (room, "a")->shown;

  g_assert_cmpfloat (shown->opacity, ==, 0.25);
  g_assert_true (shown->is_locked && !shown->is_visible);
  g_assert_cmphex (shown->tint, ==, 0x80808000);
  g_assert_true (keep_vector_equal (shown->offset, (KeepVector){ 11, 22 }));
  g_assert_true (keep_vector_equal (shown->parallax, (KeepVector){ 0.25, 2 }));
  g_assert_cmpuint (get_info (room, "outer")->group, ==, KEEP_MAIN_LAYER);
  g_assert_cmpint (get_info (room, "b")->type, ==, KEEP_LAYER_TILES);
  g_assert_true (get_info (room, "b")->shown.is_visible);
  g_assert_cmphex (get_info (room, "b")->shown.tint, ==, KEEP_NO_TINT);
}

/* Reads the list from the front, as nested brackets. Each `group` must be one that is open. */
static void
assert_nested (KeepRoom *room)
{
  guint n_layers;
  const KeepLayerInfo *layers = keep_snapshot_get_layers (keep_room_get_snapshot (room), &n_layers);
  KeepLayer open[N_LAYERS + 2] = { KEEP_MAIN_LAYER };
  guint depth = 0;

  g_assert_cmpuint (n_layers, ==, N_LAYERS + 1);
  for (guint i = n_layers; i-- > 0;)
    {
      g_autofree char *id = keep_json_dup_string (keep_json_member (layers[i].json, "group"));

      while (open[depth] != (id != NULL ? keep_layer_from_id (id) : KEEP_MAIN_LAYER))
        g_assert_cmpuint (depth--, >, 0);
      if (layers[i].type == KEEP_LAYER_GROUP)
        open[++depth] = layers[i].layer;
    }
}

static KeepLayer
choose_layer (GRand *random, int count)
{
  char id[] = { (char) ('a' + g_rand_int_range (random, 0, count)), '\0' };

  return g_rand_int_range (random, 0, count + 1) == 0 ? KEEP_MAIN_LAYER : keep_layer_from_id (id);
}

static void
move_at_random (GRand *random, KeepRoom *room)
{
  g_autoptr (KeepTransaction) transaction = keep_transaction_new (room, "", NULL);
  KeepLayer layer = choose_layer (random, N_LAYERS);
  KeepLayer group = choose_layer (random, 4);
  int how = g_rand_int_range (random, 0, 3);
  KeepLayer parents[N_LAYERS + 1];
  KeepLayer ids[N_LAYERS + 1];
  guint n_layers;
  const KeepLayerInfo *layers = keep_snapshot_get_layers (keep_room_get_snapshot (room), &n_layers);

  for (guint i = 0; i < n_layers; i++)
    {
      ids[i] = layers[i].layer;
      parents[i] = layers[i].group;
    }
  if (how == 0)
    assert_ok (keep_transaction_move_layer (transaction, layer,
                                            g_rand_int_range (random, 0, N_LAYERS + 2), &error));
  else if (how == 1)
    assert_ok (keep_transaction_step_layer (transaction, layer, g_rand_boolean (random), &error));
  else if (layer != KEEP_MAIN_LAYER && group != KEEP_MAIN_LAYER &&
           keep_snapshot_group_holds (keep_room_get_snapshot (room), layer, group))
    assert_fails (keep_transaction_set_layer_group (transaction, layer, group, &error),
                  KEEP_ERROR_INVALID, "within itself");
  else
    {
      assert_ok (keep_transaction_set_layer_group (transaction, layer, group, &error));
      g_assert_cmpuint (get_info (room, keep_layer_get_id (layer))->group, ==, group);
    }
  for (guint i = 0; i < n_layers; i++)
    if (ids[i] != layer)
      g_assert_cmpuint (get_info (room, keep_layer_get_id (ids[i]))->group, ==, parents[i]);
  keep_change_set_free (keep_transaction_commit (transaction));
}

static void
test_moves_keep_groups_together (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (5);
  g_autoptr (KeepRoom) room =
      load_room ("{'terrain':[],'layers':[{'id':'a','type':'group'},{'id':'b','type':'group'},"
                 "{'id':'c','type':'group'},{'id':'d','type':'group'},{'id':'e','type':'image'},"
                 "{'id':'f','type':'objects'},{'id':'g','terrain':[]},{'id':'h','terrain':[]},"
                 "{'id':'i','terrain':[]}]}");

  for (int round = 0; round < 600; round++)
    {
      move_at_random (random, room);
      assert_nested (room);
    }
}

int
main (int argc, char **argv)
{
  init_tests (&argc, &argv);
  add_test ("/layer-groups/styles-are-inherited", test_styles_are_inherited);
  add_test ("/layer-groups/moves-keep-groups-together", test_moves_keep_groups_together);
  return g_test_run ();
}
