#include "config.h"

#include "support.h"

#define WIDTH 7
#define HEIGHT 5
#define MAP_START "<map orientation='orthogonal' width='2' height='1' tilewidth='8' tileheight='8'>"
#define TILESET "<tileset firstgid='1' tilewidth='8' tileheight='8' tilecount='4'/>"
#define LAYER(data) "<layer name='a' width='2' height='1'>" data "</layer>"

static KeepRoom *
import_map (const char *path, const char *layer, GError **error)
{
  static guint n_imports;
  g_autofree char *name = g_strdup_printf ("import-%u/room.json", n_imports++);
  g_autoptr (KeepTiledMap) map = keep_tiled_map_load (path, NULL, error);
  g_autoptr (KeepStore) store = keep_store_new (scratch_path (name));

  if (map == NULL || !keep_tiled_map_import (map, layer, scratch_path (name), FALSE, NULL, error))
    return NULL;
  return keep_store_load (store, NULL, NULL, error);
}

static KeepRoom *
import_sample (const char *name, const char *suffix, const char *layer)
{
  g_autofree char *file = g_strconcat (name, suffix, NULL);
  KeepRoom *room;

  assert_ok (room = import_map (g_test_get_filename (G_TEST_DIST, "fuzz", "maps", file, NULL),
                                layer, &error));
  return room;
}

static void
assert_value (KeepRoom *room, const char *pointer, const char *expected)
{
  g_autofree char *value = dup_value (room, pointer);
  g_autoptr (JsonNode) actual = json_from_string (value, NULL);
  g_autoptr (JsonNode) wanted = json_from_string (json (expected), NULL);

  if (!json_node_equal (actual, wanted))
    g_error ("%s is %s, not %s", pointer, value, expected);
}

static void
test_groups_and_objects (gconstpointer suffix)
{
  g_autoptr (KeepRoom) room = import_sample ("objects", suffix, NULL);

  assert_value (room, "/terrain", "[[0,0,1],[2,0,2147483656],[0,1,4],[1,1,12],[2,1,6]]");
  assert_value (room, "/layers/1",
                "{'id':'house/"
                "roof','name':'roof','group':'house','opacity':0.5,'tint':'#ff0000','tiled':{'id':"
                "2},'terrain':[[0,"
                "0,3],[2,1,5]]}");
  assert_value (room, "/layers/3",
                "{'id':'house','type':'group','opacity':0.5,'offset':{'x':8,'y':0}}");
  assert_value (room, "/tiled/properties", "{'music':'rain'}");
  assert_value (room, "/entities/0/pos", "{'x':4,'y':6}");
  assert_value (room, "/entities/0/properties",
                "{'depth':12,'dry':false,'wear':36.6,'lid':{'open':true}}");
  assert_value (room, "/entities/1/tilekeep/points", "[{'x':0,'y':0},{'x':8,'y':0},{'x':4,'y':6}]");
  assert_value (room, "/entities/2/tilekeep/text", "'Keep out'");
}

static void
test_compressions (gconstpointer suffix)
{
  static const char *const layers[] = { "plain", "zlib", "gzip", "zstd" };

  for (gsize i = 0; i < G_N_ELEMENTS (layers); i++)
    {
      g_autoptr (KeepRoom) room = import_sample ("infinite", suffix, layers[i]);

      assert_value (room, "/terrain", "[[-2,4,1],[-1,4,2],[-1,5,3]]");
    }
}

static void
test_template (void)
{
  g_autoptr (KeepRoom) room = NULL;

  write_scratch ("well.tx", "<template><object name='Well' type='prop'><properties>"
                            "<property name='a' value='1'/><property name='b' value='2'/>"
                            "</properties></object></template>");
  write_scratch ("map.tmx", MAP_START "<objectgroup><object id='1' template='well.tx' name='Mine'>"
                                      "<properties><property name='b' value='3'/></properties>"
                                      "</object></objectgroup></map>");
  assert_ok (room = import_map (scratch_path ("map.tmx"), NULL, &error));
  assert_value (room, "/entities/0/name", "'Mine'");
  assert_value (room, "/entities/0/type", "'prop'");
  assert_value (room, "/entities/0/properties", "{'a':'1','b':'3'}");
}

static void
test_refusals (void)
{
  static const struct
  {
    const char *text;
    int code;
    const char *words;
  } cases[] = {
    { "<html/>", KEEP_ERROR_NOT_A_ROOM, "not a Tiled map" },
    { "<map orientation='isometric' tilewidth='8' tileheight='8'/>", KEEP_ERROR_NOT_A_ROOM,
      "isometric" },
    { MAP_START TILESET, KEEP_ERROR_SYNTAX, "map.tmx:1:" },
    { "<!DOCTYPE map [<!ENTITY a 'b'>]>" MAP_START "</map>", KEEP_ERROR_SYNTAX, "entities" },
    { MAP_START TILESET LAYER ("<data>1</data>") "</map>", KEEP_ERROR_SYNTAX, "damaged" },
    { MAP_START TILESET LAYER ("<data>1,2,3</data>") "</map>", KEEP_ERROR_SYNTAX, "damaged" },
    { MAP_START TILESET LAYER ("<data>1,5</data>") "</map>", KEEP_ERROR_SYNTAX, "tile 5" },
    { MAP_START LAYER ("<data encoding='base64' compression='zlib'>eJw=</data>") "</map>",
      KEEP_ERROR_SYNTAX, "damaged" },
    { MAP_START LAYER ("<data encoding='base64' compression='lz4'/>") "</map>", KEEP_ERROR_SYNTAX,
      "lz4" },
    { MAP_START "<layer width='65537' height='1'/></map>", KEEP_ERROR_LIMIT, "65536" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    assert_fails (import_map (write_scratch ("map.tmx", cases[i].text), NULL, &error),
                  cases[i].code, cases[i].words);
}

/* Paints the same random cells in the room and in the model. */
static void
paint_randomly (GRand *random, KeepRoom *room, KeepTile model[HEIGHT][WIDTH])
{
  for (int i = 0; i < 8; i++)
    {
      int x = g_rand_int_range (random, 0, WIDTH);
      int y = g_rand_int_range (random, 0, HEIGHT);

      model[y][x] = g_rand_int_range (random, 1, 6);
      paint (room, (KeepRect){ x, y, 1, 1 }, model[y][x]);
    }
}

static GPtrArray *
bring_back (KeepRoom *room, const char *path, GError **error)
{
  g_autoptr (KeepTiledMap) map = keep_tiled_map_load (path, NULL, error);
  g_autoptr (KeepTransaction) transaction = keep_transaction_new (room, "", NULL);
  GPtrArray *conflicts = keep_transaction_apply_map (transaction, map, NULL, NULL, error);

  if (conflicts != NULL)
    keep_change_set_free (keep_transaction_commit (transaction));
  return conflicts;
}

static char *
dup_export (KeepRoom *room, const char *path)
{
  assert_ok (keep_tiled_export (keep_room_get_snapshot (room), (KeepRect){ 0, 0, WIDTH, HEIGHT },
                                path, NULL, &error));
  return dup_file (path);
}

/* An edited map is the cells of a later export under the baseline of an earlier one. */
static void
write_edited_map (const char *path, const char *earlier, const char *later)
{
  const char *mark = g_str_has_suffix (path, ".tmx") ? "<tileset" : "\"tilesets\"";
  g_autofree char *start = g_strndup (earlier, strstr (earlier, mark) - earlier);
  g_autofree char *text = g_strconcat (start, strstr (later, mark), NULL);

  assert_ok (g_file_set_contents (path, text, -1, &error));
}

/* A designer edits the map while the game goes on. The map wins where it was changed. */
static void
test_bringing_back (gconstpointer name)
{
  for (guint32 seed = 0; seed < 20; seed++)
    {
      g_autoptr (GRand) random = g_rand_new_with_seed (seed);
      g_autoptr (KeepRoom) room = load_room ("{'id':'a','seed':1,'gen':'empty','floor':'none',"
                                             "'genStamp':'tilekeep/1','terrain':[]}");
      g_autoptr (KeepRoom) design = NULL;
      g_autoptr (GPtrArray) conflicts = NULL;
      g_autofree char *earlier = NULL;
      g_autofree char *later = NULL;
      KeepTile exported[HEIGHT][WIDTH] = { 0 };
      KeepTile designed[HEIGHT][WIDTH];
      KeepTile played[HEIGHT][WIDTH];

      paint_randomly (random, room, exported);
      memcpy (designed, exported, sizeof exported);
      memcpy (played, exported, sizeof exported);
      earlier = dup_export (room, scratch_path (name));
      design = keep_room_fork (room);
      paint_randomly (random, design, designed);
      later = dup_export (design, scratch_path (name));
      write_edited_map (scratch_path (name), earlier, later);
      paint_randomly (random, room, played);

      assert_ok (conflicts = bring_back (room, scratch_path (name), &error));
      for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++)
          {
            KeepTile expected = designed[y][x] != exported[y][x] ? designed[y][x] : played[y][x];

            g_assert_cmpint (get_edit (room, x, y), ==, expected != 0 ? expected : KEEP_TILE_NONE);
          }
    }
}

/* Control characters, markup and 64-bit numbers all pass through either format. */
static void
test_records_survive (gconstpointer name)
{
  static const char record[] = "{'id':'e1','name':'<a>&\\u0001\\n','big':18446744073709551615,"
                               "'pos':{'x':16,'y':32}}";
  g_autofree char *text = g_strdup_printf ("{'id':'a','seed':1,'entities':[%s]}", record);
  g_autoptr (KeepRoom) room = load_room (text);
  g_autoptr (KeepRoom) other = load_room ("{'id':'b','seed':1}");
  g_autoptr (KeepRoom) imported = NULL;
  g_autoptr (GPtrArray) conflicts = NULL;

  g_free (dup_export (room, scratch_path (name)));
  assert_ok (imported = import_map (scratch_path (name), NULL, &error));
  assert_taken (dup_value (imported, "/entities/0"), record);
  assert_ok (conflicts = bring_back (room, scratch_path (name), &error));
  g_assert_cmpuint (conflicts->len, ==, 0);
  g_assert_false (keep_room_is_modified (room));
  assert_fails (bring_back (other, scratch_path (name), &error), KEEP_ERROR_OTHER_ROOM,
                "another room");
}

int
main (int argc, char **argv)
{
  init_tests (&argc, &argv);
  add_data_test ("/tiled/tmx/groups-and-objects", ".tmx", test_groups_and_objects);
  add_data_test ("/tiled/tmj/groups-and-objects", ".tmj", test_groups_and_objects);
  add_data_test ("/tiled/tmx/compressions", ".tmx", test_compressions);
  add_data_test ("/tiled/tmj/compressions", ".tmj", test_compressions);
  add_data_test ("/tiled/tmx/bringing-back", "map.tmx", test_bringing_back);
  add_data_test ("/tiled/tmj/bringing-back", "map.tmj", test_bringing_back);
  add_data_test ("/tiled/tmx/records-survive", "map.tmx", test_records_survive);
  add_data_test ("/tiled/tmj/records-survive", "map.tmj", test_records_survive);
  add_test ("/tiled/template", test_template);
  add_test ("/tiled/refusals", test_refusals);
  return g_test_run ();
}
