#include "config.h"

#include "profile/keep-profile-private.h"
#include "support.h"
#include "json/keep-json-private.h"

#define SHEET "'tilesets':{'art':{'image':'art.png','tileWidth':2,'firstId':100}}"

/* Four by two cells of 2 × 2 pixels. Cell n has the blue 10 + n, and the last is blank. */
static void
write_sheet (void)
{
  guint32 pixels[4][8] = { { 0 } };
  cairo_surface_t *image;

  for (int y = 0; y < 4; y++)
    for (int x = 0; x < 8; x++)
      pixels[y][x] = y >= 2 && x >= 6 ? 0 : 0xff000000 + 10 + y / 2 * 4 + x / 2;
  image = cairo_image_surface_create_for_data ((guchar *) pixels, CAIRO_FORMAT_ARGB32, 8, 4,
                                               sizeof pixels[0]);
  cairo_surface_write_to_png (image, scratch_path ("art.png"));
  cairo_surface_destroy (image);
}

static KeepProfile *
load_game (const char *text)
{
  write_sheet ();
  return load_profile (text);
}

static guint32
get_color (KeepProfile *profile, KeepTile tile)
{
  cairo_surface_t *surface = keep_render_tile (profile, tile, 2);
  guint32 color = *(const guint32 *) (gpointer) cairo_image_surface_get_data (surface);

  cairo_surface_destroy (surface);
  return color;
}

static KeepProfileEdit *
begin (void)
{
  g_autoptr (KeepProfileEditor) editor =
      keep_profile_editor_open (scratch_path ("tilekeep.profile"));

  return keep_profile_editor_begin (editor, "Step");
}

/* Frees @edit, and loads the profile anew, which must have no fault. */
static void
commit (KeepProfileEdit *edit, KeepProfile **profile)
{
  g_autoptr (KeepProfileEditor) editor =
      keep_profile_editor_open (scratch_path ("tilekeep.profile"));

  assert_ok (keep_profile_editor_commit (editor, edit, &error));
  keep_profile_edit_free (edit);
  g_clear_object (profile);
  *profile = keep_profile_load (scratch_path ("tilekeep.profile"));
  g_assert_cmpstr (keep_profile_get_problems (*profile)[0], ==, NULL);
}

static GArray *
list_tiles (KeepTile first, int count)
{
  GArray *tiles = g_array_new (FALSE, FALSE, sizeof (KeepTile));

  for (KeepTile tile = first; tile < first + count; tile++)
    g_array_append_val (tiles, tile);
  return tiles;
}

static void
set_tiles (KeepProfileEdit *edit,
           KeepProfile *profile,
           KeepTile first,
           int count,
           const char *member,
           const char *value)
{
  g_autoptr (GArray) tiles = list_tiles (first, count);

  keep_profile_edit_set_shared_setting (edit, profile, tiles, member, value);
}

static void
assert_value (KeepProfile *profile, const char *pointer, const char *expected)
{
  assert_taken (keep_json_dup_strict (keep_json_lookup (keep_profile_get_json (profile), pointer)),
                expected);
}

static void
test_every_cell_is_a_tile (void)
{
  g_autoptr (KeepProfile) profile =
      load_game ("{" SHEET ",'tiles':[{'id':102,'name':'Wall','solid':true},"
                 "{'id':103,'tileset':'art','cell':0}]}");
  g_autoptr (GArray) tiles = keep_profile_list_tiles (profile);

  g_assert_null (keep_profile_get_problems (profile)[0]);
  g_assert_cmpuint (tiles->len, ==, 8);
  g_assert_cmphex (get_color (profile, 105), ==, 0xff00000f);
  g_assert_cmphex (get_color (profile, 102), ==, 0xff00000c);
  g_assert_cmphex (get_color (profile, 103), ==, 0xff00000a);
  g_assert_true (keep_profile_is_solid (profile, 102));
  g_assert_false (keep_profile_knows_tile (profile, 108));
  g_assert_false (keep_profile_knows_tile (profile, 1));
}

static void
test_faulty_ids_have_a_message (void)
{
  static const char *const cases[][2] = {
    { "{" SHEET ",'tileFields':{'type':{'shift':0,'bits':6}}}", "do not fit" },
    { "{'tilesets':{'a':{'image':'art.png','tileWidth':2,'firstId':1},"
      "'b':{'image':'art.png','tileWidth':2,'firstId':8}}}",
      "same ids" },
    { "{" SHEET ",'tiles':[{'id':100},{'id':100}]}", "same id" },
    { "{" SHEET ",'sprites':{'a':{'tileset':'art','cell':3,'span':{'w':2}}}}", "reach beyond" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (KeepProfile) profile = load_game (cases[i][0]);

      assert_contains (keep_profile_get_problems (profile)[0], cases[i][1]);
    }
}

static GBytes *
draw_room (KeepRoom *room)
{
  KeepView view = keep_view_fit ((KeepRect){ 0, -4, 16, 12 }, 256);
  cairo_surface_t *surface = keep_render (keep_room_get_snapshot (room), &view, NULL, NULL);
  GBytes *pixels = g_bytes_new (cairo_image_surface_get_data (surface),
                                (gsize) cairo_image_surface_get_stride (surface) *
                                    cairo_image_surface_get_height (surface));

  cairo_surface_destroy (surface);
  return pixels;
}

/* With no profile, and with one that has neither tiles nor sprites. */
static void
test_rooms_look_the_same (gconstpointer start)
{
  g_autoptr (KeepProfile) profile = start != NULL ? load_game (start) : keep_profile_new_builtin ();
  g_autoptr (KeepRoom) room = try_room (
      json ("{'seed':1,'gen':'flat','genStamp':'tilekeep/1','terrain':[[1,1,14],[2,1,1003]],"
            "'entities':[{'pos':{'x':160,'y':64},'sprite':{'shape':'torch'}}]}"),
      profile, NULL);
  g_autoptr (GBytes) before = draw_room (room);
  g_autoptr (GBytes) after = NULL;
  g_autoptr (GArray) taken = NULL;
  KeepProfileEdit *edit;

  write_sheet ();
  write_scratch ("other.json", json ("{'seed':1,'terrain':[[0,0,2007]]}"));
  assert_ok (taken = keep_list_taken_ids (keep_room_get_snapshot (room), scratch_path ("room.json"),
                                          NULL, &error));
  g_assert_cmpint (keep_propose_first_id (profile, taken, 8), ==, 3000);
  g_assert_cmpuint (keep_count_taken_ids (taken, 1000, 2000), ==, 2);

  edit = begin ();
  keep_profile_edit_set_tileset (edit, "art",
                                 &(KeepTilesetSettings){ "art.png", { 2, 2 }, NULL, 3000 });
  commit (edit, &profile);
  edit = begin ();
  keep_profile_edit_set_sprite_block (
      edit, profile, "hut", keep_profile_find_tileset (profile, "art"), (KeepRect){ 1, 0, 2, 2 });
  set_tiles (edit, profile, 14, 1, "name", "\"Pond\"");
  commit (edit, &profile);
  assert_value (profile, "/sprites/hut",
                "{'tileset':'art','cell':1,'span':{'w':2,'h':2},'size':{'w':64,'h':64}}");
  keep_room_set_profile (room, profile);
  after = draw_room (room);
  g_assert_true (g_bytes_equal (before, after));
  g_assert_cmphex (get_color (profile, 3001), ==, 0xff00000b);
}

static void
test_ids_fit_the_type_field (void)
{
  g_autoptr (KeepProfile) profile =
      load_game ("{" SHEET ",'tileFields':{'type':{'shift':0,'bits':8}}}");
  g_autoptr (KeepRoom) room = try_room (json ("{'seed':1}"), profile, NULL);
  g_autoptr (GArray) taken = keep_list_taken_ids (keep_room_get_snapshot (room), NULL, NULL, NULL);

  g_assert_cmpint (keep_propose_first_id (profile, taken, 40), ==, 200);
  g_assert_cmpint (keep_propose_first_id (profile, taken, 148), ==, 108);
  g_assert_cmpint (keep_propose_first_id (profile, taken, 149), ==, -1);
  assert_ok (keep_require_free_ids (profile, "art", 104, 8, &error));
  assert_fails (keep_require_free_ids (profile, NULL, 104, 8, &error), KEEP_ERROR_INVALID, "“art”");
  assert_fails (keep_require_free_ids (profile, NULL, 250, 8, &error), KEEP_ERROR_LIMIT, "255");
}

static void
test_tile_settings (void)
{
  g_autoptr (KeepProfile) profile = load_game ("{" SHEET "}");
  g_autoptr (KeepProfileEdit) refused = NULL;
  KeepProfileEdit *edit = begin ();

  set_tiles (edit, profile, 101, 1, "name", "\"Moss\"");
  set_tiles (edit, profile, 102, 1, "solid", "true");
  set_tiles (edit, profile, 102, 1, "solid", NULL);
  keep_profile_edit_move_tile (edit, profile, 101, 7);
  keep_profile_edit_set_tile_cell (edit, profile, keep_tile_from_text ("mud"), "art", 4);
  commit (edit, &profile);
  assert_value (profile, "/tiles",
                "[{'id':7,'name':'Moss','tileset':'art','cell':1},"
                "{'id':'mud','tileset':'art','cell':4}]");
  g_assert_cmphex (get_color (profile, 101), ==, get_color (profile, 7));
  g_assert_cmpint (
      keep_profile_get_cell_tile (profile, keep_profile_find_tileset (profile, "art"), 1), ==, 7);

  refused = begin ();
  keep_profile_edit_move_tile (refused, profile, 7, 103);
  assert_fails (keep_profile_edit_finish (refused, &error), KEEP_ERROR_INVALID, "already stands");
}

/* Runs of cells are set, unset and removed. Just those that have a setting have an entry. */
static void
test_blocks_follow_the_model (void)
{
  static const char *const members[] = { "name", "solid" };
  static const char *const values[][3] = { { NULL, "\"a\"", "\"b\"" }, { NULL, "true", NULL } };
  g_autoptr (KeepProfile) profile = load_game ("{" SHEET "}");
  g_autoptr (KeepProfileEdit) edit = begin ();
  g_autoptr (GRand) random = g_rand_new_with_seed (3);
  const char *model[8][2] = { { NULL } };

  for (int step = 0; step < 300; step++)
    {
      int first = g_rand_int_range (random, 0, 8);
      int count = g_rand_int_range (random, 1, 9 - first);
      int member = g_rand_int_range (random, 0, 2);
      const char *value = values[member][g_rand_int_range (random, 0, 3)];
      g_autoptr (GArray) tiles = list_tiles (100 + first, count);
      g_autoptr (GBytes) text = NULL;
      gsize n_entries = 0;

      if (step % 9 == 8)
        {
          keep_profile_edit_remove_tiles (edit, profile, tiles);
          memset (model[first], 0, count * sizeof *model);
        }
      else
        keep_profile_edit_set_shared_setting (edit, profile, tiles, members[member], value);
      for (int i = first; step % 9 != 8 && i < first + count; i++)
        model[i][member] = value;

      assert_ok (text = keep_profile_edit_finish (edit, &error));
      for (int i = 0; i < 8; i++)
        {
          g_autoptr (GArray) one = list_tiles (100 + i, 1);
          gboolean is_mixed;
          g_autofree char *found = keep_dup_shared_setting (
              profile, keep_profile_edit_get_json (edit), one, members[member], &is_mixed);

          g_assert_cmpstr (found, ==, model[i][member]);
          n_entries += model[i][0] != NULL || model[i][1] != NULL;
        }
      g_assert_cmpuint (
          keep_json_count (keep_json_member (keep_profile_edit_get_json (edit), "tiles")), ==,
          n_entries);
    }
}

static void
test_references_follow (void)
{
  g_autoptr (KeepProfile) profile = load_game (
      "{" SHEET ",'tiles':[{'id':100,'name':'a'},{'id':5,'name':'b','tileset':'art','cell':1}],"
      "'sprites':{'key':{'tileset':'art'}},'items':{'key':{}},'blueprints':{'door':{'record':"
      "{'sprite':'key'},'fields':{'to':{'type':'reference','to':'door'}}}}}");
  KeepProfileEdit *edit = begin ();

  keep_profile_edit_rename_named (edit, "tilesets", "art", "town");
  keep_profile_edit_rename_named (edit, "items", "key", "pass");
  keep_profile_edit_rename_named (edit, "sprites", "key", "lock");
  keep_profile_edit_rename_named (edit, "blueprints", "door", "gate");
  commit (edit, &profile);
  assert_value (profile, "/sprites",
                "{'lock':{'tileset':'town','formerNames':['key']},'pass':{'tileset':'town'}}");
  assert_value (profile, "/blueprints/gate",
                "{'record':{'sprite':'lock'},'fields':{'to':{'type':'reference','to':'gate'}},'"
                "formerNames':['door']}");

  edit = begin ();
  keep_profile_edit_set_field_type (edit, "/blueprints/gate/fields/to", "number");
  keep_profile_edit_remove_tileset (edit, keep_profile_find_tileset (profile, "town"));
  commit (edit, &profile);
  assert_value (profile, "/blueprints/gate/fields/to", "{'type':'number'}");
  assert_value (profile, "/tiles", "[{'id':5,'name':'b'}]");
  assert_value (profile, "/sprites", "{}");
}

static void
test_records_outlast_renaming (void)
{
  g_autoptr (KeepProfile) profile =
      load_game ("{" SHEET ",'sprites':{'arch':{'tileset':'art'}},'items':{'key':{'stack':3}},"
                 "'blueprints':{'door':{'fields':{'to':{'type':'reference'}}}}}");
  KeepJson record = keep_json_wrap ("{\"blueprint\":\"door\",\"to\":\"e1\"}");
  g_autoptr (KeepProfileEdit) refused = NULL;
  g_autoptr (GError) error = NULL;
  KeepProfileEdit *edit = begin ();
  const KeepBlueprint *blueprint;

  keep_profile_edit_rename_member (edit, "/blueprints/door/fields/to", "leadsTo");
  keep_profile_edit_rename_named (edit, "blueprints", "door", "gate");
  keep_profile_edit_rename_named (edit, "blueprints", "gate", "portal");
  keep_profile_edit_rename_named (edit, "sprites", "arch", "bow");
  keep_profile_edit_rename_named (edit, "items", "key", "pass");
  commit (edit, &profile);
  blueprint = keep_profile_find_blueprint (profile, KEEP_KIND_ENTITIES, record);
  g_assert_cmpstr (blueprint->name, ==, "portal");
  g_assert_cmpstr (keep_blueprint_find_field (blueprint, "leadsTo")->pointer, ==, "/to");
  g_assert_nonnull (keep_profile_find_sprite (profile, "arch"));
  g_assert_nonnull (keep_profile_look_up (profile, KEEP_SECTION_ITEMS, "key").text);

  refused = begin ();
  keep_profile_edit_add_named (refused, "/blueprints", "gate", "{}");
  g_assert_null (keep_profile_edit_finish (refused, &error));
  g_assert_cmpstr (error->message, ==, "In records, “gate” still stands for “portal”");

  edit = begin ();
  keep_profile_edit_rename_member (edit, "/blueprints/portal/fields/leadsTo", "to");
  keep_profile_edit_rename_named (edit, "blueprints", "portal", "door");
  commit (edit, &profile);
  assert_value (profile, "/blueprints/door",
                "{'fields':{'to':{'type':'reference'}},'formerNames':['gate','portal']}");
}

static void
test_sets_and_rules_follow_a_tile (void)
{
  g_autoptr (KeepProfile) profile = load_game (
      "{" SHEET ",'tiles':[{'id':5,'name':'b'}],'autoTiles':{'a':{'type':'edges','tileset':'art','"
      "joins':[5,6],'under':5,'cells':{'5':5}}},"
      "'tileRules':[{'pattern':['aba'],'key':{'a':[5],'b':{'not':[5]}},'tileset':'art','cells':5}],"
      "'terrainSets':{'t':{'terrains':[{'tile':5}],'tiles':[{'id':5,'terrains':[1,1,1,1,1,1,1,1]}]}"
      "},'items':{'key':{}},"
      "'blueprints':{'a':{'record':{'inventory':[{'item':'key'}]},'fields':{'t':{'type':'tile','"
      "default':5},'n':{'type':'number','default':5},"
      "'i':{'type':'item','list':true,'default':['key']},'r':{'type':'reference','to':'b'}}},'b':{}"
      "}}");
  KeepProfileEdit *edit = begin ();

  keep_profile_edit_move_tile (edit, profile, 5, 9);
  keep_profile_edit_rename_named (edit, "items", "key", "pass");
  keep_profile_edit_remove_named (edit, "blueprints", "b");
  commit (edit, &profile);
  assert_value (profile, "/autoTiles/a",
                "{'type':'edges','tileset':'art','joins':[9,6],'under':9,'cells':{'5':5}}");
  assert_value (profile, "/tileRules/0/key", "{'a':[9],'b':{'not':[9]}}");
  assert_value (profile, "/terrainSets/t",
                "{'terrains':[{'tile':9}],'tiles':[{'id':9,'terrains':[1,1,1,1,1,1,1,1]}]}");
  assert_value (profile, "/blueprints",
                "{'a':{'record':{'inventory':[{'item':'pass'}]},'fields':{'t':{'type':'tile','"
                "default':9},'n':{'type':'number','default':5},"
                "'i':{'type':'item','list':true,'default':['pass']},'r':{'type':'reference'}}}}");
}

static void
test_rules (void)
{
  g_autoptr (KeepProfile) profile =
      load_game ("{" SHEET ",'tileRules':[{'pattern':['#'],'tileset':'art','cells':5}]}");
  KeepProfileEdit *edit = begin ();

  keep_profile_edit_add_rule (edit, keep_profile_find_tileset (profile, "art"),
                              (KeepRect){ 1, 1, 2, 1 });
  keep_profile_edit_set_demand (edit, 1, 0, 0, KEEP_DEMAND_ONE_OF, "[100]");
  keep_profile_edit_set_demand (edit, 1, 0, -1, KEEP_DEMAND_EMPTY, NULL);
  keep_profile_edit_set_weight (edit, "/tileRules/1/cells/1", "3");
  keep_profile_edit_add_variants (edit, "/tileRules/0", "/tileRules/0/cells",
                                  keep_profile_find_tileset (profile, "art"),
                                  (KeepRect){ 2, 0, 1, 1 });
  keep_profile_edit_remove_variant (edit, "/tileRules/0/cells/0");
  keep_profile_edit_swap_rules (edit, 0, 1);
  commit (edit, &profile);
  assert_value (profile, "/tileRules",
                "[{'pattern':['.','a','?'],'chance':0.1,'seed':1,'tileset':'art','cells':[5,{'cell'"
                ":6,'weight':3}],'key':{'a':[100]}},"
                "{'pattern':['#'],'tileset':'art','cells':[2],'seed':0}]");

  edit = begin ();
  keep_profile_edit_set_demand (edit, 1, 0, 0, KEEP_DEMAND_EMPTY, NULL);
  assert_fails (keep_profile_edit_finish (edit, &error), KEEP_ERROR_INVALID, "at least one tile");
  keep_profile_edit_free (edit);
}

static void
test_patterns_follow_the_model (void)
{
  static const char *const lists[] = { "[100]", "[101]", "[100,102]" };
  g_autoptr (KeepProfile) profile =
      load_game ("{" SHEET ",'tileRules':[{'pattern':['#'],'tileset':'art','cells':5}]}");
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  KeepProfileEdit *edit = begin ();
  KeepDemand demands[25] = { [12] = KEEP_DEMAND_ANY_TILE };
  const char *tiles[25] = { NULL };

  for (int round = 0; round < 300; round++)
    {
      int changed = (13 + g_rand_int_range (random, 0, 24)) % 25;

      demands[changed] = g_rand_int_range (random, 0, KEEP_DEMAND_NONE_OF + 1);
      tiles[changed] = lists[g_rand_int_range (random, 0, G_N_ELEMENTS (lists))];
      keep_profile_edit_set_demand (edit, 0, changed % 5 - 2, changed / 5 - 2, demands[changed],
                                    tiles[changed]);
      for (int i = 0; i < 25; i++)
        {
          KeepJson found;

          g_assert_cmpint (keep_rule_get_demand (
                               keep_json_lookup (keep_profile_edit_get_json (edit), "/tileRules/0"),
                               i % 5 - 2, i / 5 - 2, &found),
                           ==, demands[i]);
          if (demands[i] >= KEEP_DEMAND_ONE_OF)
            assert_taken (keep_json_dup_strict (found), tiles[i]);
        }
    }
  commit (edit, &profile);
}

static void
assert_layers (KeepRoom *room, const char *expected)
{
  g_auto (GStrv) ids = keep_snapshot_dup_layer_ids (keep_room_get_snapshot (room));

  assert_taken (g_strjoinv (" ", ids), expected);
}

static void
test_layers (void)
{
  g_autoptr (KeepProfile) profile = load_game ("{}");
  g_autoptr (KeepRoom) old =
      load_room ("{'seed':1,'layers':[{'id':'terrain'},{'id':'roofs','terrain':[]}]}");
  g_autoptr (KeepTransaction) transaction = keep_transaction_new (old, "Step", NULL);
  g_autoptr (KeepRoom) new = NULL;
  KeepProfileEdit *edit = begin ();

  keep_profile_edit_add_layer (edit, "Deep Sea");
  keep_profile_edit_add_layer (edit, "Trees");
  keep_profile_edit_swap (edit, "/layers", 1, 0);
  commit (edit, &profile);
  assert_ok (new = keep_room_new (&(KeepRoomSettings){ .generator = "empty" }, profile, &error));
  assert_layers (new, "deep-sea terrain trees");
  assert_ok (
      keep_transaction_add_profile_layers (transaction, keep_profile_get_json (profile), &error));
  assert_layers (old, "deep-sea terrain roofs trees");

  edit = begin ();
  keep_profile_edit_take_layers (edit, keep_room_get_snapshot (old));
  commit (edit, &profile);
  assert_value (profile, "/layers",
                "[{'id':'deep-sea','name':'Deep Sea'},{'id':'terrain'},{'id':'roofs'},"
                "{'id':'trees','name':'Trees'}]");
}

static void
test_block_is_a_stamp (void)
{
  g_autoptr (KeepProfile) profile = load_game ("{" SHEET "}");
  g_autoptr (KeepRoom) room = try_room (json ("{'seed':1,'terrain':[[5,5,100]]}"), profile, NULL);
  const KeepTileset *tileset = keep_profile_find_tileset (profile, "art");
  KeepSnapshot *snapshot = keep_room_get_snapshot (room);
  g_autoptr (KeepBuild) picked = keep_build_new_for_block (snapshot, keep_layer_from_id ("trees"),
                                                           tileset, (KeepRect){ 2, 0, 2, 2 });
  g_autoptr (KeepBuild) build = keep_build_dup_on_layer (picked, KEEP_MAIN_LAYER);
  g_autoptr (KeepTransaction) transaction = NULL;
  g_autoptr (KeepSelection) placed = NULL;

  g_assert_null (keep_build_new_for_block (snapshot, 0, tileset, (KeepRect){ 3, 1, 1, 1 }));
  transaction = keep_transaction_new (room, "Step", NULL);
  assert_ok (placed = keep_transaction_place_build (transaction, build, 5, 6, NULL, &error));
  assert_layers (room, "terrain");
  g_assert_cmpint (get_edit (room, 4, 4), ==, 102);
  g_assert_cmpint (get_edit (room, 5, 4), ==, 103);
  g_assert_cmpint (get_edit (room, 4, 5), ==, 106);
  g_assert_cmpint (get_edit (room, 5, 5), ==, 100);
}

static void
test_search (void)
{
  static const struct
  {
    const char *query;
    guint count;
  } cases[] = { { "WALL", 2 }, { "wall old", 1 }, { "stone", 1 },
                { "10", 5 },   { "106", 1 },      { "x", 0 } };
  g_autoptr (KeepProfile) profile = load_game (
      "{" SHEET ",'tiles':[{'id':101,'name':'Old Wall'},{'id':102,'groups':['stone','walls']}]}");
  g_autoptr (GArray) tiles = keep_profile_list_tiles (profile);

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (GArray) found = keep_search_tiles (profile, tiles, cases[i].query, 5);

      g_assert_cmpuint (found->len, ==, cases[i].count);
    }
}

static void
test_typed_values (void)
{
  char *value = NULL;

  assert_ok (keep_typed_parse (KEEP_TYPED_WORDS, " a, b c ,,a", &value, &error));
  assert_taken (keep_typed_dup_text (KEEP_TYPED_WORDS, (KeepJson){ value, strlen (value) }),
                "a, b c");
  assert_taken (value, "['a','b c']");
  assert_ok (keep_typed_parse (KEEP_TYPED_NUMBER, "  ", &value, &error));
  g_assert_null (value);
  assert_fails (keep_typed_parse (KEEP_TYPED_NUMBER, "1,5", &value, &error), KEEP_ERROR_INVALID,
                "1,5");
  assert_fails (keep_typed_parse (KEEP_TYPED_WHOLE, "1.5", &value, &error), KEEP_ERROR_INVALID,
                "whole");
  assert_fails (keep_typed_parse (KEEP_TYPED_COLOR, "red", &value, &error), KEEP_ERROR_INVALID,
                "#rr");
}

int
main (int argc, char **argv)
{
  init_tests (&argc, &argv);
  add_test ("/game-settings/every-cell-is-a-tile", test_every_cell_is_a_tile);
  add_test ("/game-settings/faulty-ids-have-a-message", test_faulty_ids_have_a_message);
  add_data_test ("/game-settings/rooms-look-the-same/no-profile", NULL, test_rooms_look_the_same);
  add_data_test ("/game-settings/rooms-look-the-same/no-art", "{'name':'x'}",
                 test_rooms_look_the_same);
  add_test ("/game-settings/ids-fit-the-type-field", test_ids_fit_the_type_field);
  add_test ("/game-settings/tile-settings", test_tile_settings);
  add_test ("/game-settings/blocks-follow-the-model", test_blocks_follow_the_model);
  add_test ("/game-settings/references-follow", test_references_follow);
  add_test ("/game-settings/records-outlast-renaming", test_records_outlast_renaming);
  add_test ("/game-settings/sets-and-rules-follow-a-tile", test_sets_and_rules_follow_a_tile);
  add_test ("/game-settings/rules", test_rules);
  add_test ("/game-settings/patterns-follow-the-model", test_patterns_follow_the_model);
  add_test ("/game-settings/layers", test_layers);
  add_test ("/game-settings/block-is-a-stamp", test_block_is_a_stamp);
  add_test ("/game-settings/search", test_search);
  add_test ("/game-settings/typed-values", test_typed_values);
  return g_test_run ();
}
