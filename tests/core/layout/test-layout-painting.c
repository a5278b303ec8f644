/* Painting in the forms of terrain that the random layouts leave out. */

#include "config.h"

#include "model/keep-room-private.h"
#include "saves.h"

/* Without @after, the change is refused with @words. */
typedef struct
{
  const char *layers;
  const char *before;
  const char *layer;
  KeepRect cells;
  const char *tile;
  const char *after;
  const char *words;
} Painting;

#define STACKS                                                                                     \
  "{'at':'/{i}','stack':0},{'id':'b','at':'/{i}','stack':1},{'id':'c','at':'/{i}','stack':2}"
#define FIELDS "{'at':'/{y}/{x}','separator':','}"

static const Painting paintings[] = {
  { "{'at':'/m/{i}','width':3,'encoding':'base64'}",
    "{'m':'AAD\\/\\nAAAA'}",
    "terrain",
    { 2, 1, 1, 1 },
    "255",
    "{'m':'AAD\\/\\nAAD\\/'}" },
  { "{'at':'/m/{i}','width':3,'encoding':'base64'}",
    "{'m':'AAAA'}",
    "terrain",
    { 0, 0, 1, 1 },
    "256",
    NULL,
    "cannot hold" },
  { "{'at':'/m/{i}','width':3,'encoding':'base64'}",
    "{'m':'AAAA'}",
    "terrain",
    { 0, 1, 1, 1 },
    "1",
    NULL,
    "outside the game’s grid" },
  { "{'at':'/m/{i}','encoding':'base64-zlib','bytes':4}",
    "{'m':'eJxjZGBgYAJiZgaGBiDFAAAC0ACH'}",
    "terrain",
    { 1, 0, 1, 1 },
    "300",
    "{'m':'eJxjZGBg0GFkYGBmYGgAMhkABNMAsg=='}" },
  { "{'at':'/m/{i}','width':9,'encoding':'count-tile','separator':'x'}",
    "{'m':'2x0x3x0x4x6'}",
    "terrain",
    { 3, 0, 1, 1 },
    "6",
    "{'m':'2x0x1x0x1x6x1x0x4x6'}" },
  { "{'at':'/m/{i}','width':9,'encoding':'tile-count','separator':':,'}",
    "{'m':'mud:4, ore:5'}",
    "terrain",
    { 8, 0, 1, 1 },
    "'mud'",
    "{'m':'mud:4, ore:4, mud:1'}" },
  { "{'at':'/m/{i}','width':9,'encoding':'count-tile'}",
    "{'m':'#7.#'}",
    "terrain",
    { 2, 0, 1, 1 },
    "'#'",
    "{'m':'#.#5.#'}" },
  { "{'at':'/m/{i}','width':9,'encoding':'count-tile'}",
    "{'m':'#7.#'}",
    "terrain",
    { 2, 0, 1, 1 },
    "3",
    NULL,
    "cannot hold" },
  { "{'at':'/m/{tile}/*','x':'/x','y':'/y'}",
    "{'m':{'mud':[{'x':0,'y':0,'age':3},{'x':1,'y':0}],'ore':[]}}",
    "terrain",
    { 0, 0, 1, 1 },
    "'ore'",
    "{'m':{'mud':[{'x':1,'y':0}],'ore':[{'x':0,'y':0,'age':3}]}}" },
  { "{'at':'/m/{tile}/*','x':'/x','y':'/y'}",
    "{'m':{'mud':[{'x':0,'y':0}]}}",
    "terrain",
    { 0, 0, 1, 1 },
    "'ore'",
    NULL,
    "has none for" },
  { "{'at':'/m/*','x':'/x','y':'/y'}",
    "{'m':[{'x':0,'y':0,'gold':5}]}",
    "terrain",
    { 1, 0, 1, 1 },
    "true",
    "{'m':[{'x':0,'y':0,'gold':5},{'x':1,'y':0,'gold':0}]}" },
  { FIELDS,
    "['1,20,3', '4, 5 ,6,']",
    "terrain",
    { 1, 0, 2, 2 },
    "-17",
    "['1,-17,-17', '4, -17 ,-17,']" },
  { "{'at':'/m/{y}/{x}'}",
    "{'m':'ab\\r\\n\\n\\\\n12'}",
    "terrain",
    { 3, 2, 1, 1 },
    "'#'",
    "{'m':'ab\\r\\n\\n\\\\n1#'}" },
  { "{'at':'/m/{y}/{x}'}",
    "{'m':'12\\n345'}",
    "terrain",
    { 2, 0, 1, 1 },
    "1",
    NULL,
    "outside the game’s grid" },
  { "{'at':'/m/{y}/{x}','separator':','}",
    "{'m':'1,2\\n3,4,5'}",
    "terrain",
    { 1, 0, 1, 2 },
    "77",
    "{'m':'1,77\\n3,77,5'}" },
  { "{'at':'/m/{i}','encoding':'hex'}",
    "{'m':'0A0b 01\\nFF'}",
    "terrain",
    { 0, 1, 1, 1 },
    "28",
    "{'m':'0A0b 1C\\nFF'}" },
  { "{'at':'/{y}/{x}','encoding':'hex','bytes':2}",
    "['0001000a']",
    "terrain",
    { 0, 0, 1, 1 },
    "300",
    "['012c000a']" },
  { "{'at':'/{y}/{x}','encoding':'hex'}",
    "['0001']",
    "terrain",
    { 0, 0, 1, 1 },
    "256",
    NULL,
    "cannot hold" },
  { "{'at':'/*','position':''}",
    "['(3, 4)', '(4, 3)']",
    "terrain",
    { -1, 2, 1, 1 },
    "true",
    "['(3, 4)', '(4, 3)', '(-1, 2)']" },
  { "{'at':'/*','position':''}",
    "['(3, 4)', '(4, 3)']",
    "terrain",
    { 3, 4, 1, 1 },
    NULL,
    "['(4, 3)']" },
  { "{'at':'/*','position':'/at'}",
    "[{'at':'3,4'}]",
    "terrain",
    { 1, 2, 1, 1 },
    "true",
    "[{'at':'3,4'},{'at':'1,2'}]" },
  { "{'at':'/{y}/{x}','empty':7}",
    "[[1,2]]",
    "terrain",
    { 0, 0, 1, 1 },
    NULL,
    NULL,
    "its empty tile, “7”" },
  { "{'at':'/*','x':'/0','y':'/1','w':'/2','h':'/3','tile':'/4','extent':'end','unitsPerTile':10}",
    "[[20,50,50,60,1]]",
    "terrain",
    { 3, 5, 1, 1 },
    "2",
    "[[20,50,30,60,1],[40,50,50,60,1],[30,50,40,60,2]]" },
  { "{'at':'/*','x':'/0','y':'/1','w':'/2','h':'/3','tile':'/4','extent':'last'}",
    "[[-2,5,-1,7,1]]",
    "terrain",
    { -2, 7, 2, 1 },
    "2",
    "[[-2,5,-1,6,1],[-2,7,-1,7,2]]" },
  { "{'at':'/*','x':'/x','y':'/y','where':{'/solid':'*'}}",
    "[{'x':0,'y':0},{'x':1,'y':0,'solid':2}]",
    "terrain",
    { 0, 0, 1, 1 },
    "true",
    "[{'x':0,'y':0},{'x':1,'y':0,'solid':2},{'x':0,'y':0,'solid':2}]" },
  { FIELDS, "['1,,3']", "terrain", { 1, 0, 1, 1 }, "2", "['1,2,3']" },
  { FIELDS, "['mud,07']", "terrain", { 0, 0, 1, 1 }, "'wet \\'sand\\''", "['wet \\'sand\\',07']" },
  { FIELDS, "['mud,ore']", "terrain", { 0, 0, 1, 1 }, "'a,b'", NULL, "between separators" },
  { FIELDS, "['mud,ore']", "terrain", { 0, 0, 1, 1 }, "'7'", NULL, "between separators" },
  { FIELDS, "['1,2']", "terrain", { 0, 0, 1, 1 }, "'mud'", NULL, "are numbers" },
  { FIELDS, "['1,2,']", "terrain", { 2, 0, 1, 1 }, "3", NULL, "outside the game’s grid" },
  { "{'at':'/m/{i}','separator':','}",
    "{'m':'\\n1,2,\\r\\n3,4\\n'}",
    "terrain",
    { 0, 1, 1, 1 },
    "55",
    "{'m':'\\n1,2,\\r\\n55,4\\n'}" },
  { "{'at':'/m/{i}','separator':' ;','width':2}",
    "{'m':' 1  2 ;3\\t4'}",
    "terrain",
    { 1, 1, 1, 1 },
    "9",
    "{'m':' 1  2 ;3\\t9'}" },
  { "{'at':'/{x},{y}','unitsPerTile':[64,48]}",
    "{'0,0':1}",
    "terrain",
    { 1, 2, 1, 1 },
    "5",
    "{'0,0':1,'64,96':5}" },
  { "{'at':'/*','x':'/0','y':'/1','w':'/2','h':'/3','tile':'/"
    "4','anchor':'center','unitsPerTile':[10,4]}",
    "[[15,2,30,4,1]]",
    "terrain",
    { 2, 0, 1, 1 },
    "2",
    "[[10,2,20,4,1],[25,2,10,4,2]]" },
  { "{'at':'/m/{i}','width':3}",
    "{'m':'ab\\ncd'}",
    "terrain",
    { 2, 0, 1, 1 },
    "'a'",
    NULL,
    "outside the game’s grid" },
  { "{'at':'/{x},{y}','tile':'/t'}",
    "{'0,0':{'t':1,'hp':5,'Coins':7}}",
    "terrain",
    { 1, 0, 1, 1 },
    "1",
    "{'0,0':{'t':1,'hp':5,'Coins':7},'1,0':{'t':1,'hp':5,'Coins':0}}" },
  { "{'at':'/{y}/{x}'}", "[[true]]", "terrain", { 0, 0, 1, 1 }, "1", NULL, "same type" },
  { "{'at':'/{y}/{x}'}", "[[1]]", "terrain", { 0, 0, 1, 1 }, "1.5", NULL, "not an integer" },
  { "{'at':'/{y}/{x}'}",
    "\xef\xbb\xbf[ [1.0, 2.0], // top\r\n [3.0,4.0,], ]\r\n",
    "terrain",
    { 1, 0, 1, 2 },
    "9",
    "\xef\xbb\xbf[ [1.0, 9.0], // top\r\n [3.0,9.0,], ]\r\n" },
  { "{'at':'/{y}/{x}'}",
    "[[1,2],[3]]",
    "terrain",
    { 1, 1, 1, 1 },
    "9",
    NULL,
    "outside the game’s grid" },
  { "{'at':'/{y}/{x}'}", "[[1,2]]", "terrain", { 1, 0, 1, 1 }, "null", NULL, "cannot be removed" },
  { "{'at':'/{y}/{x}'}", "[[1,2]]", "terrain", { 1, 0, 1, 1 }, "'a'", NULL, "are numbers" },
  { "{'at':'/{y}/{x}'}", "[['a']]", "terrain", { 0, 0, 1, 1 }, "0", NULL, "are texts" },
  { "{'at':'/{y}/{x}'}", "[[1]]", "walls", { 0, 0, 1, 1 }, "1", NULL, "no layer “walls”" },
  { "{'at':'/{y}/{x}'}", "[[1,null]]", "terrain", { 0, 0, 1, 1 }, "null", "[[null,null]]" },
  { "{'at':'/{y}/{x}'}", "[[0.25,true]]", "terrain", { 0, 0, 2, 1 }, "3", "[[3,3]]" },
  { "{'at':'/{y}/{x}','tile':'/t','x':'/x','y':'/y'}",
    "[[{'x': 0, 'y': 0, 't': 1, 'bag': ['gold']}, null]]",
    "terrain",
    { 1, 0, 1, 1 },
    "1",
    "[[{'x': 0, 'y': 0, 't': 1, 'bag': ['gold']}, {'x': 1, 'y': 0, 't': 1, 'bag': []}]]" },
  { "{'at':'/{y}/{x}'}", "['#é\\\\','.1#']", "terrain", { 2, 0, 1, 2 }, "'/'", "['#é/','.1/']" },
  { "{'at':'/{y}/{x}'}", "['01']", "terrain", { 0, 0, 1, 1 }, "12", NULL, "one character" },
  { STACKS, "[1,[2,3],0,0]", "b", { 0, 0, 2, 1 }, "7", "[[1,7],[2,7],0,0]" },
  { STACKS, "[1,[2,3],0,0]", "b", { 1, 0, 1, 1 }, "null", "[1,[2],0,0]" },
  { STACKS, "[1,[2,3],0,0]", "c", { 0, 0, 1, 1 }, "7", NULL, "no gap" },
  { "{'at':'/{i}','tile':'/0','count':'/1','width':3}",
    "[ 'a', [ 'b', 5 ] ]",
    "terrain",
    { 2, 0, 1, 1 },
    "'c'",
    "[ 'a', 'b', 'c', [ 'b', 3 ] ]" },
  { "{'at':'/*','x':'/0','y':'/1','w':'/2','h':'/3','tile':'/4'}",
    "[[0,0,3,3,1]]",
    "terrain",
    { 1, 1, 2, 1 },
    "2",
    "[[0,0,3,1,1],[0,1,1,1,1],[0,2,3,1,1],[1,1,2,1,2]]" },
  { "{'at':'/m/{x}:{y}:0'},{'id':'b','at':'/m/{x}:{y}:1'}",
    "{'m':{'1:1:0':4}}",
    "b",
    { 1, 1, 1, 1 },
    "5",
    "{'m':{'1:1:0':4,'1:1:1':5}}" },
  { "{'at':'/{x},{y}'}",
    "{'seed': 1, '0,0': 4}",
    "terrain",
    { -1, 0, 1, 1 },
    "5",
    "{'seed': 1, '0,0': 4, '-1,0': 5}" },
  { "{'at':'/m/{x}/{y}'}",
    "{'m':{'1':{'1':4}}}",
    "terrain",
    { 1, 2, 2, 1 },
    "5",
    "{'m':{'1':{'1':4,'2':5},'2':{'2':5}}}" },
  { "{'at':'/m/*','x':'/0','y':'/1','tile':'/2'}",
    "{'m':[]}",
    "terrain",
    { 3, 4, 1, 1 },
    "5",
    "{'m':[[3,4,5]]}" },
  { "{'at':'/m/*','x':'/x','y':'/y'}",
    "{'m':[{'x':1,'y':1}]}",
    "terrain",
    { 3, 4, 1, 1 },
    "true",
    "{'m':[{'x':1,'y':1},{'x':3,'y':4}]}" },
  { "{'at':'/*','position':'/p','tile':'/t','unitsPerTile':32,'where':{'/z':1}}",
    "[{'p':'Vector2(48.0, 16.0)','z':1,'t':1},{'p':'(1e-05, 0)','z':2,'t':1}]",
    "terrain",
    { 0, 0, 1, 1 },
    "2",
    "[{'p':'Vector2(48.0, 16.0)','z':1,'t':1},{'p':'(1e-05, 0)','z':2,'t':1},{'p':'Vector2(16.0, "
    "16.0)','z':1,'t':2}]" },
  { "{" CHUNKS "},'at':'/a/{i}','empty':0},{'id':'b'," CHUNKS "},'at':'/b/{i}'}",
    "{'c':[{'p':[0,0],'a':[1,2],'b':[6,6],'biome':'sea','chests':[{'gold':9}]}]}",
    "terrain",
    { 3, 0, 1, 1 },
    "5",
    "{'c':[{'p':[0,0],'a':[1,2],'b':[6,6],'biome':'sea','chests':[{'gold':9}]},"
    "{'p':[1,0],'a':[0,5],'b':[6,6],'biome':'sea','chests':[]}]}" },
  { "{" CHUNKS ",'absolute':true},'at':'/{i}'}",
    "{'c':[]}",
    "terrain",
    { 0, 0, 1, 1 },
    "5",
    NULL,
    "no chunk yet" },
  { "{'chunks':{'at':'/{y}/{x}','size':[1,1]},'at':'/{i}'}",
    "[[[1]]]",
    "terrain",
    { 1, 0, 1, 1 },
    "5",
    NULL,
    "fixed size" },
};

static void
test_painting (void)
{
  for (const Painting *each = paintings; each < paintings + G_N_ELEMENTS (paintings); each++)
    {
      g_autofree char *layout = g_strdup_printf ("{'layers':[%s]}", each->layers);
      g_autoptr (KeepRoom) room = open_save (layout, each->before);
      KeepTile tile = each->tile != NULL ? keep_tile_from_json (span (each->tile)) : KEEP_TILE_NONE;

      if (each->after != NULL)
        assert_ok (try_paint (room, each->layer, each->cells, tile, &error));
      else
        assert_fails (try_paint (room, each->layer, each->cells, tile, &error), KEEP_ERROR_INVALID,
                      each->words);
      assert_taken (dup_room_text (room), each->after != NULL ? each->after : each->before);
    }
}

static void
test_a_guess_cannot_be_painted (void)
{
  g_autoptr (KeepProfile) profile = keep_profile_new_with_layout (
      builtin_profile (), json ("{'layers':[{'at':'/{y}/{x}'}]}"), KEEP_LAYOUT_GUESSED, NULL);
  g_autoptr (KeepRoom) room = try_room ("[[1]]", profile, NULL);
  g_autoptr (KeepRoom) passes_for_ours = load_room ("{'seed':1,'terrain':[[1,2,3,4],[1,2,3,4]]}");

  assert_fails (try_paint (room, "terrain", (KeepRect){ 0, 0, 1, 1 }, 2, &error),
                KEEP_ERROR_INVALID, "only a guess");
  assert_fails (try_paint (passes_for_ours, "terrain", (KeepRect){ 0, 0, 1, 1 }, 2, &error),
                KEEP_ERROR_INVALID, "layout");
}

static void
test_the_eraser_invents_no_tile (void)
{
  g_autoptr (KeepRoom) plain = open_save ("{'layers':[{'at':'/{y}/{x}'}]}", "[[1,2]]");
  g_autoptr (KeepRoom) told = open_save ("{'layers':[{'at':'/{y}/{x}','empty':7}]}", "[[1,2]]");

  assert_fails (try_paint (plain, "terrain", (KeepRect){ 0, 0, 1, 1 },
                           keep_snapshot_get_empty_tile (plain->snapshot, KEEP_MAIN_LAYER), &error),
                KEEP_ERROR_INVALID, "“empty” in the layout");
  g_assert_cmpint (keep_snapshot_get_empty_tile (told->snapshot, KEEP_MAIN_LAYER), ==, 7);
}

int
main (int argc, char **argv)
{
  init_tests (&argc, &argv);
  add_test ("/layout-painting/painting", test_painting);
  add_test ("/layout-painting/a-guess-cannot-be-painted", test_a_guess_cannot_be_painted);
  add_test ("/layout-painting/the-eraser-invents-no-tile", test_the_eraser_invents_no_tile);
  return g_test_run ();
}
