/* The records and inventories of games' saves. */

#include "config.h"

#include "model/keep-game-text-private.h"
#include "model/keep-room-private.h"
#include "saves.h"
#include "json/keep-json-private.h"

#define RECORDS                                                                                    \
  "{'yUp':true,'records':[{'kind':'players','at':'/hero','position':'/at','unitsPerTile':10},"     \
  "{'kind':'mobs','at':'/mobs/{id}','x':'/p/0','y':'/p/1','inventory':{'at':'/bag'}},"             \
  "{'kind':'guilds','at':'/social/guilds/*','id':'/n'},{'kind':'drops','at':'/zones/*/drops/*'}]}"

static void
test_records (void)
{
  g_autoptr (KeepRoom) room =
      open_save (RECORDS, "{\n  'hero': {'at': '(10, 20.5)'},\n  'mobs': {\n"
                          "    'a': { 'p': [0, 0], 'bag': {'egg': 2} },\n"
                          "    'b': { 'p': [64, 0] }\n  },\n"
                          "  'zones': [{'drops': [null, {'k': 1}]}, {'drops': [{'k': 2}]}]\n}");
  KeepKind mobs = find_kind (room, "Mobs");
  KeepKind drops = find_kind (room, "drops");
  KeepHandle hero = get_handle (room, KEEP_KIND_PLAYERS, 0);
  g_autoptr (KeepTransaction) edit = keep_transaction_new (room, "", NULL);
  g_autoptr (KeepRecord) record =
      keep_snapshot_dup_record (keep_room_get_snapshot (room), hero, NULL);

  g_assert_cmpint (keep_record_get_bounds (record, room->snapshot->profile).y, ==, -3);
  assert_taken (keep_snapshot_dup_field (room->snapshot, get_handle (room, mobs, 1), "/@key"),
                "'b'");
  assert_ok (keep_transaction_move (edit, hero, "", 1, 1, &error));
  assert_ok (
      keep_transaction_set_field (edit, get_handle (room, mobs, 0), "/bag/egg", "3", &error));
  assert_ok (keep_transaction_set_field (edit, get_handle (room, mobs, 1), "", NULL, &error));
  assert_ok (keep_transaction_add_record (edit, mobs, json ("{'@key':'c','p':[1,2]}"), &error));
  assert_ok (keep_transaction_add_record (edit, drops, json ("{'k':3}"), &error));
  assert_ok (
      keep_transaction_add_record (edit, find_kind (room, "guilds"), json ("{'n':1}"), &error));
  assert_taken (keep_snapshot_dup_record_pointer (room->snapshot, drops, 2), "/zones/0/drops/2");
  assert_taken (dup_room_text (room),
                "{\n  'hero': {'at': '(20, 10.5)'},\n  'mobs': {\n    'a': { 'p': [0, 0], 'bag': "
                "{'egg': 3} },\n"
                "    'c': { 'p': [1, 2] }\n  },\n  'zones': [{'drops': [null, {'k': 1}, {'k': "
                "3}]}, {'drops': [{'k': 2}]}],\n"
                "  'social': {\n    'guilds': [\n      {\n        'n': 1\n      }\n    ]\n  }\n}");
  assert_fails (keep_transaction_add_record (edit, KEEP_KIND_PLAYERS, "{}", &error),
                KEEP_ERROR_INVALID, "only one");
  assert_fails (keep_transaction_add_record (edit, KEEP_KIND_AREAS, "{}", &error),
                KEEP_ERROR_INVALID, "no such kind");
  assert_ok (keep_transaction_add_record (edit, mobs, json ("{'@key':'a'}"), &error));
  assert_fails (keep_snapshot_dup_text (room->snapshot, NULL, &error), KEEP_ERROR_INVALID,
                "have the key “a”");
}

static void
test_a_record_of_loose_members (void)
{
  g_autoptr (KeepRoom) room = open_save (
      "{'records':[{'kind':'players','at':'','members':['px','py','bag','hp'],'x':'/px','y':'/py',"
      "'unitsPerTile':[64,48],'inventory':{'at':'/bag'}}]}",
      "{\n  'px': 128,\n  'day': 3,\n  'bag': { 'egg': 2 },\n  'py': 96.0\n}");
  KeepHandle hero = get_handle (room, KEEP_KIND_PLAYERS, 0);
  g_autoptr (KeepRecord) record = keep_snapshot_dup_record (room->snapshot, hero, NULL);
  g_autoptr (KeepTransaction) edit = keep_transaction_new (room, "", NULL);
  g_autofree char *remainder = keep_snapshot_dup_remainder (room->snapshot, NULL);

  g_assert_cmpint (keep_record_get_bounds (record, room->snapshot->profile).x, ==, 2);
  g_assert_cmpint (keep_record_get_bounds (record, room->snapshot->profile).y, ==, 2);
  assert_taken (keep_json_dup_strict (keep_json_wrap (remainder)), "{'@within':{},'day':3}");
  assert_ok (keep_transaction_move (edit, hero, "", 1, 1, &error));
  assert_ok (keep_transaction_set_field (edit, hero, "/bag/egg", "3", &error));
  assert_ok (keep_transaction_set_field (edit, hero, "/hp", "9", &error));
  assert_fails (keep_transaction_set_field (edit, hero, "/day", "4", &error), KEEP_ERROR_INVALID,
                "px, py, bag, hp");
  assert_ok (keep_transaction_set_remainder (edit, span ("{'@within':{},'day':4}"), &error));
  assert_taken (keep_snapshot_dup_record_pointer (room->snapshot, KEEP_KIND_PLAYERS, 0), "");
  assert_taken (
      dup_room_text (room),
      "{\n  'px': 192,\n  'day': 4,\n  'bag': { 'egg': 3 },\n  'py': 144.0,\n  'hp': 9\n}");
  assert_ok (keep_transaction_set_field (edit, hero, "", NULL, &error));
  assert_taken (dup_room_text (room), "{\n  'day': 4\n}");
}

static void
test_kinds_that_share_a_list (void)
{
  static const char *const marks[][2] = { { "'/type':'hero'", "'type':'hero'" },
                                          { "'/parts/Input':'*'", "'parts':{'Input':{}}" },
                                          { "'/parts/*/is':'hero'",
                                            "'parts':[{},{'is':'hero'}]" } };

  for (gsize i = 0; i < G_N_ELEMENTS (marks); i++)
    {
      g_autofree char *layout =
          g_strdup_printf ("{'records':[{'kind':'things','at':'/all/"
                           "{id}'},{'kind':'players','at':'/all/{id}','where':{%s}}]}",
                           marks[i][0]);
      g_autofree char *save = g_strdup_printf ("{'all':{'a':{},'b':{%s},'c':{}}}", marks[i][1]);
      g_autofree char *marked = g_strdup_printf ("{'@key':'d',%s}", marks[i][1]);
      g_autofree char *after =
          g_strdup_printf ("{'all':{'a':{},'b':{%s},'c':{},'d':{%s}}}", marks[i][1], marks[i][1]);
      g_autoptr (KeepRoom) room = open_save (layout, save);
      g_autoptr (KeepTransaction) edit = keep_transaction_new (room, "", NULL);
      KeepKind things = find_kind (room, "things");

      g_assert_cmpuint (room->snapshot->n_records[KEEP_KIND_PLAYERS], ==, 1);
      g_assert_cmpuint (room->snapshot->n_records[things], ==, 2);
      assert_fails (keep_transaction_add_record (edit, things, json (marked), &error),
                    KEEP_ERROR_INVALID, "one of “players”");
      assert_ok (keep_transaction_add_record (edit, KEEP_KIND_PLAYERS, json (marked), &error));
      assert_taken (dup_room_text (room), after);
      assert_ok (keep_transaction_add_record (edit, things, json ("{'@key':'b'}"), &error));
      assert_fails (keep_snapshot_dup_text (room->snapshot, NULL, &error), KEEP_ERROR_INVALID,
                    "have the key “b”");
    }
}

static void
test_records_and_cells_follow_their_chunks (void)
{
  g_autoptr (GString) text =
      g_string_new ("{'c':[{'p':[1,0],'m':[],'a':[]},{'p':[0,0],'m':[{'x':1,'y':0}],'a':[]}]}");
  g_autoptr (KeepRoom) room = NULL;
  g_autoptr (KeepTransaction) edit = NULL;

  for (int i = 0; i < 50; i++)
    {
      g_autofree char *cell = g_strdup_printf ("[%d,%d,1],", i % 5, i / 5 % 5);

      g_string_insert (text,
                       (i < 25 ? strstr (text->str, "'a':[") : g_strrstr (text->str, "'a':[")) -
                           text->str + 5,
                       cell);
    }
  room =
      open_save ("{'layers':[{'chunks':{'at':'/c/*','x':'/p/0','y':'/p/1','size':[5,5]},'at':'/a/"
                 "*','x':'/0','y':'/1','tile':'/2'}],"
                 "'records':[{'kind':'mobs','at':'/c/*/m/*','x':'/x','y':'/y','unitsPerTile':1}]}",
                 text->str);
  paint (room, (KeepRect){ 10, 0, 1, 1 }, 2);
  edit = keep_transaction_new (room, "", NULL);
  assert_ok (keep_transaction_move (edit, get_handle (room, find_kind (room, "mobs"), 0), "", 5, 0,
                                    &error));
  assert_ok (
      keep_transaction_add_record (edit, find_kind (room, "mobs"), json ("{'x':2,'y':2}"), &error));
  assert_taken (dup_value (room, "/c/0/m"), "[{'x':6,'y':0}]");
  assert_taken (dup_value (room, "/c/1/m"), "[{'x':2,'y':2}]");
  assert_taken (dup_value (room, "/c/2/a/24"), "[4,4,1]");
}

static void
add_stack (const KeepStack *stack, gpointer out)
{
  g_string_append_printf (out, "%s %g at %s; ", stack->item, stack->count, stack->pointer);
}

static void
test_inventories (void)
{
  static const char *const cases[][3] = {
    { "'item':'/id','count':'/n'", "[{'id':'bag','in':[{'id':7,'n':2}]},null]",
      "bag 1 at /b/0; 7 2 at /b/0/in/0; " },
    { "'item':'/0','count':'/1'", "{'hand':['axe',1],'belt':null}", "axe 1 at /b/hand; " },
    { "'item':'/id'", "[{'id':'ore','n':3},{'id':'ore','number':9,'Stack_Count':4}]",
      "ore 3 at /b/0; ore 4 at /b/1; " },
    { "'count':'/n'", "{'egg':{'n':4}}", "egg 4 at /b/egg; " },
    { "'x':0", "{'egg':4,'hat':null}", "egg 4 at /b/egg; " },
    { "'x':0", "['egg',null,'egg']", "egg 1 at /b/0; egg 1 at /b/2; " },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *layout = g_strdup_printf (
          "{'records':[{'kind':'players','at':'/p','inventory':{'at':'/b',%s}}]}", cases[i][0]);
      g_autofree char *record = g_strdup_printf ("{'b':%s}", cases[i][1]);
      g_autoptr (KeepProfile) profile =
          keep_profile_new_with_layout (builtin_profile (), json (layout), KEEP_LAYOUT_SAVED, NULL);
      g_autoptr (GString) found = g_string_new (NULL);

      keep_profile_foreach_stack (profile, KEEP_KIND_PLAYERS, span (record), add_stack, found);
      g_assert_cmpstr (found->str, ==, cases[i][2]);
    }
}

static void
test_slots_in_our_format (void)
{
  g_autoptr (GString) found = g_string_new (NULL);

  keep_profile_foreach_stack (
      builtin_profile (), KEEP_KIND_PLAYERS,
      span ("{'id':'a','hand':{'item':'axe'},'pets':[{'id':'cat'}],"
            "'inventory':[{'id':'ore','n':2},['egg',3],'hat',null,{'item':'gem','amount':4}]}"),
      add_stack, found);
  g_assert_cmpstr (found->str, ==,
                   "axe 1 at /hand; ore 2 at /inventory/0; egg 3 at /inventory/1; hat 1 at "
                   "/inventory/2; gem 4 at /inventory/4; ");
}

static void
test_any_number_of_kinds (void)
{
  g_autoptr (GString) layout = g_string_new ("{'extends':'tilekeep','records':[");
  g_autoptr (KeepRoom) room = NULL;

  for (int i = 0; i < KEEP_MAX_KINDS - KEEP_N_OWN_KINDS; i++)
    g_string_append_printf (layout, "{'kind':'k%d'},", i);
  room =
      open_save (g_string_append (layout, "]}")->str, "{'seed':1,'k248':[{'id':1}],'chunks':[{}]}");
  set (room, "/k100/-", json ("{'id':2}"));
  g_assert_cmpuint (keep_handle_get_kind (get_handle (room, find_kind (room, "k248"), 0)), ==,
                    KEEP_MAX_KINDS - 1);
  g_assert_cmpuint (get_handle (room, KEEP_MAX_KINDS - 1, 0), <, G_GUINT64_CONSTANT (1) << 53);
  assert_taken (dup_value (room, ""),
                "{'seed':1,'k248':[{'id':1}],'chunks':[{}],'k100':[{'id':2}]}");
}

int
main (int argc, char **argv)
{
  init_tests (&argc, &argv);
  add_test ("/layout-records/records", test_records);
  add_test ("/layout-records/a-record-of-loose-members", test_a_record_of_loose_members);
  add_test ("/layout-records/kinds-that-share-a-list", test_kinds_that_share_a_list);
  add_test ("/layout-records/records-and-cells-follow-their-chunks",
            test_records_and_cells_follow_their_chunks);
  add_test ("/layout-records/inventories", test_inventories);
  add_test ("/layout-records/slots-in-our-format", test_slots_in_our_format);
  add_test ("/layout-records/any-number-of-kinds", test_any_number_of_kinds);
  return g_test_run ();
}
