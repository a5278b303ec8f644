/* Which rows a form has: each value once, under a readable label; and what records share. */

#include "config.h"

#include "forms.h"

#include "json/keep-json-private.h"

#define PICK(random, list) ((list)[g_rand_int_range (random, 0, G_N_ELEMENTS (list))])

static void
append_outline (GString *out, GPtrArray *controls)
{
  for (guint i = 0; i < controls->len; i++)
    {
      const KeepControl *control = controls->pdata[i];

      g_string_append_printf (out, "%s%s", i > 0 ? ", " : "", control->label);
      if (control->children == NULL && control->shows_value)
        g_string_append_printf (out, "=%s%s", control->is_mixed ? "?" : control->text,
                                control->unit != NULL ? control->unit : "");
      if (control->note != NULL)
        g_string_append_printf (out, " <%s>", control->note);
      if (control->children != NULL && control->type != KEEP_CONTROL_GRID)
        {
          g_string_append (out, " [");
          append_outline (out, control->children);
          g_string_append_c (out, ']');
        }
    }
}

static char *
dup_outline (KeepForm *form)
{
  GString *out = g_string_new (NULL);

  append_outline (out, form->controls);
  return g_string_free (out, FALSE);
}

static void
test_a_games_record_reads_as_words (void)
{
  g_autoptr (KeepProfile) profile =
      load_profile ("{'layout':{'records':[{'kind':'players','at':'/P/*','id':'/PlayerId','x':'/"
                    "LastAt/X','y':'/LastAt/Y','unitsPerTile':100}]}}");
  g_autoptr (KeepRoom) room = try_room (json ("{'P':[{'maxHealth':5,'LastAt':{'X':250,'Y':-1,'Z':9,"
                                              "'facing':2},'PlayerId':'a','last_seen':[]}]}"),
                                        profile, NULL);
  g_autoptr (KeepForm) form =
      make_form (room, get_handle (room, KEEP_KIND_PLAYERS, 0), KEEP_FORM_READABLE);
  g_autoptr (KeepForm) raw = make_form (room, form->handle, KEEP_FORM_RAW);

  assert_taken (dup_outline (form), "General [ID=a, Max Health=5, Last Seen=Empty], Position <Cell "
                                    "2,-1> [X=250units, Y=-1units, Z=9units], Last At [Facing=2]");
  assert_taken (dup_outline (raw),
                "maxHealth=5, LastAt [X=250, Y=-1, Z=9, facing=2], PlayerId=a, last_seen=Empty");
  g_assert_cmpint (find_control (form, "ID")->type, ==, KEEP_CONTROL_FIELD);
}

static void
test_a_games_kinds_types_and_other_rooms (void)
{
  g_autoptr (KeepProfile) profile = load_profile (
      "{'layout':{'rooms':{'at':'/maps/*','id':'/name'},'records':[{'kind':'placedobjects','at':'{"
      "room}/PlacedObjects/*','type':'/T'},{'kind':'containers','at':'{room}/boxes/*'}]}}");
  g_autoptr (KeepRoom) room =
      try_room (json ("{'maps':[{'name':'a','PlacedObjects':[{'T':'oven'},{'T':'loom'}],'boxes':[]}"
                      ",{'name':'b'}]}"),
                profile, NULL);
  KeepSnapshot *snapshot = keep_room_get_snapshot (room);
  KeepKind objects = KEEP_N_OWN_KINDS;
  g_autoptr (KeepForm) form = make_form (room, get_handle (room, objects, 0), KEEP_FORM_READABLE);
  g_autoptr (KeepForm) rooms = make_form (room, 0, KEEP_FORM_READABLE);
  g_autoptr (GPtrArray) types = keep_snapshot_list_options (
      snapshot, find_control (form, "Type")->value_type, KEEP_MAIN_LAYER, NULL, NULL);

  g_assert_cmpstr (keep_profile_get_kind_title (keep_snapshot_get_profile (snapshot), objects), ==,
                   "Placed Objects");
  g_assert_cmpstr (keep_profile_get_kind_noun (keep_snapshot_get_profile (snapshot), objects + 1),
                   ==, "Container");
  g_assert_cmpuint (types->len, ==, 2);
  g_assert_cmpstr (((KeepOption *) types->pdata[1])->value, ==, "loom");
  g_assert_true (find_control (rooms, "1. a")->starts_open);
  g_assert_false (find_control (rooms, "2. b")->starts_open);
}

static void
test_values_get_their_pickers_and_links (void)
{
  g_autoptr (KeepRoom) room =
      load_room ("{'seed':1,'players':[{'id':7,'name':'Ana'}],'structures':[{'id':'hut','name':'"
                 "Home'}],'entities':[{'owner':7,'sprite':{'shape':'crop'},'sleepsIn':'hut','level'"
                 ":7,'glow':'#11223380','tint':16711680,'groundTile':3,'wants':{'item':'ore'},'"
                 "apiKey':'hunter2','text':'hut'}]}");
  KeepHandle entity = get_handle (room, KEEP_KIND_ENTITIES, 0);
  g_autoptr (KeepForm) form = make_form (room, entity, KEEP_FORM_READABLE);

  g_assert_cmpstr (find_control (form, "Owner")->target_name, ==, "Ana");
  g_assert_cmpuint (find_control (form, "Sleeps In")->target.handle, ==,
                    get_handle (room, KEEP_KIND_STRUCTURES, 0));
  g_assert_cmpint (find_control (form, "Level")->type, ==, KEEP_CONTROL_FIELD);
  g_assert_cmpint (find_control (form, "Text")->type, ==, KEEP_CONTROL_FIELD);
  g_assert_cmpint (find_control (form, "Sprite")->value_type, ==, KEEP_VALUE_SPRITE);
  g_assert_cmpint (find_control (form, "Item")->value_type, ==, KEEP_VALUE_ITEM);
  g_assert_cmpstr (find_control (form, "Tint")->text, ==, "#ff0000");
  g_assert_true (find_control (form, "API Key")->is_secret);

  assert_ok (submit (room, entity, "Glow", "#abc", &error));
  assert_ok (submit (room, entity, "Tint", "#000100", &error));
  assert_fails (submit (room, entity, "Ground Tile", "lawn", &error), KEEP_ERROR_INVALID, "number");
  assert_fails (submit (room, entity, "Level", "1,5", &error), KEEP_ERROR_INVALID, "0.5");
  assert_taken (dup_value (room, "/entities/0/glow"), "'#aabbcc80'");
  assert_taken (dup_value (room, "/entities/0/tint"), "256");
}

static void
test_a_long_group_is_split_into_ranges (void)
{
  g_autoptr (GString) text = g_string_new ("{'seed':1,'world':{'flag0':0");
  g_autoptr (KeepRoom) room = NULL;
  g_autoptr (KeepForm) form = NULL;
  g_autoptr (GPtrArray) all = NULL;
  g_autoptr (GPtrArray) way = NULL;

  for (int i = 1; i < 4000; i++)
    g_string_append_printf (text, ",'flag%d':%d", i, i);
  room = load_room (g_string_append (text, "}}")->str);
  form = make_form (room, 0, KEEP_FORM_READABLE);
  all = list_controls (form);
  for (guint i = 0; i < all->len; i++)
    if (((KeepControl *) all->pdata[i])->children != NULL)
      g_assert_cmpuint (((KeepControl *) all->pdata[i])->children->len, <=, KEEP_MOST_GROUP_ROWS);
  way = keep_form_trace (form, "/world/flag1641");
  g_assert_cmpuint (way->len, ==, 4);
  g_assert_cmpstr (((KeepControl *) way->pdata[2])->label, ==, "Flag 1640 – Flag 1679");
  g_assert_cmpstr (((KeepControl *) way->pdata[3])->text, ==, "1641");
}

static void
test_records_share_fields (void)
{
  g_autoptr (KeepRoom) room = load_room (
      "{'seed':1,'containers':[{'id':'a','type':'chest','size':2,'hp':1,'odd':1,'inventory':[{'"
      "item':'ore'}]},{'id':'b','type':'chest','size':2.0,'hp':3,'odd':{},'own':1,'inventory':[{'"
      "item':'ore'}]}],'areas':[{'id':'t','entities':[{'hp':4},{'hp':5}]}]}");
  g_autoptr (KeepSelection) selection = keep_selection_new ();
  g_autoptr (KeepForm) form = NULL;
  g_autoptr (KeepForm) wider = NULL;

  keep_selection_add (selection, get_handle (room, KEEP_KIND_CONTAINERS, 0), "");
  keep_selection_add (selection, get_handle (room, KEEP_KIND_CONTAINERS, 1), "");
  form = keep_form_new (keep_room_get_snapshot (room), selection, KEEP_FORM_READABLE, NULL, NULL,
                        NULL);
  assert_taken (dup_outline (form), "General [Type=chest, Size=2, HP=?]");

  keep_selection_add (selection, get_handle (room, KEEP_KIND_AREAS, 0), "/entities/1");
  wider = keep_form_new (keep_room_get_snapshot (room), selection, KEEP_FORM_READABLE, NULL, NULL,
                         NULL);
  assert_taken (dup_outline (wider), "General [HP=?]");
  assert_fails (submit_to (room, wider, "HP", "1,5", &error), KEEP_ERROR_INVALID, "0.5");
  assert_ok (submit_to (room, wider, "HP", "9", &error));
  assert_taken (dup_value (room, "/containers/0/hp"), "9");
  assert_taken (dup_value (room, "/containers/1/hp"), "9");
  assert_taken (dup_value (room, "/areas/0/entities"), "[{'hp':4},{'hp':9}]");
}

static gboolean
set_settings (KeepRoom *room, const char *settings, GError **error)
{
  g_autoptr (KeepTransaction) transaction = keep_transaction_new (room, "", NULL);

  if (!keep_transaction_set_settings (transaction, json (settings), error))
    return FALSE;
  keep_change_set_free (keep_transaction_commit (transaction));
  return TRUE;
}

static void
test_the_settings_as_text_spare_the_bulk (void)
{
  g_autoptr (KeepProfile) profile =
      load_profile ("{'layout':{'layers':[{'at':'/W/map/{y}/{x}'}]}}");
  g_autoptr (KeepRoom) game =
      try_room (json ("{'W':{'map':[[1]],'day':3.0},'a':1}"), profile, NULL);
  g_autoptr (KeepRoom) room = load_room ("{'seed':1,'terrain':[[0,0,1]],'mode':'coop'}");

  assert_taken (keep_snapshot_dup_settings (keep_room_get_snapshot (game)),
                "{'W':{'day':3.0},'a':1}");
  assert_fails (set_settings (game, "{'a':1}", &error), KEEP_ERROR_INVALID, "holds tiles");
  assert_ok (set_settings (game, "{'W':{'day':3.0,'moon':2}}", &error));
  assert_taken (dup_room_text (game), "{'W':{'map':[[1]],'day':3.0,'moon':2}}");
  assert_fails (set_settings (room, "{'seed':1,'terrain':[]}", &error), KEEP_ERROR_INVALID,
                "holds tiles");
  assert_ok (set_settings (room, "{'seed':1,'mode':'solo'}", &error));
  assert_taken (dup_value (room, "/mode"), "'solo'");
  g_assert_cmpint (get_edit (room, 0, 0), ==, 1);
}

/* Any value under any of the names that a form understands, so that most have the wrong shape. */
static void
append_value (GString *out, GRand *random, int depth, gboolean is_object)
{
  static const char *const names[] = {
    "id",    "name",       "type",     "owner",        "pos",       "x",
    "y",     "z",          "sprite",   "shape",        "inventory", "item",
    "count", "durability", "survival", "dead",         "care",      "health",
    "lock",  "locked",     "allow",    "remaining",    "respawns",  "respawnAt",
    "size",  "w",          "children", "world",        "hours",     "weather",
    "state", "config",     "plugins",  "pluginConfig", "mode",      "a/b",
    "0",     "",           "password",
  };
  static const char *const likely[] = {
    "{\"item\":\"ore\",\"count\":2}",
    "[{\"item\":\"ore\",\"tag\":{\"a\":[]}},null,7,\"key\",[\"ore\",2]]",
    "{\"item\":\"\",\"count\":0}",
    "{\"x\":1,\"y\":2}",
    "{\"hours\":5,\"weather\":{\"state\":1,\"wind\":2}}",
    "{\"plugins\":[\"a\",{}],\"more\":1}",
    "{\"locked\":true,\"allow\":[]}",
    "\"#abc\"",
    "\"(1, 2)\"",
    "3",
  };
  int count =
      g_rand_int_range (random, 0, g_rand_int_range (random, 0, 30) == 0 && depth > 1 ? 90 : 7);

  g_string_append_c (out, is_object ? '{' : '[');
  for (int i = 0; i < count; i++)
    {
      int choice = g_rand_int_range (random, 0, depth > 0 ? 6 : 3);
      g_autofree char *plain = make_random_value (random, 1);

      g_string_append (out, i > 0 ? "," : "");
      if (is_object)
        g_string_append_printf (out, "\"%s\":", PICK (random, names));
      if (choice < 3)
        g_string_append (out, choice == 0 ? plain : PICK (random, likely));
      else
        append_value (out, random, depth - 1, choice > 3);
    }
  g_string_append_c (out, is_object ? '}' : ']');
}

/* Counts 1 for each plain value, empty list and empty object in @value, by where its text starts.
 */
static void
tally_leaves (GHashTable *tallies, KeepJson value, int step)
{
  if (keep_json_count (value) == 0)
    g_hash_table_insert (
        tallies, (gpointer) value.text,
        GINT_TO_POINTER (GPOINTER_TO_INT (g_hash_table_lookup (tallies, value.text)) + step));
  for (KeepJsonIter iter = keep_json_iter (value); keep_json_iter_next (&iter);)
    {
      g_autofree char *pointer = keep_json_iter_dup_pointer (&iter, "");

      if (keep_json_lookup (value, pointer).text == iter.value.text)
        tally_leaves (tallies, iter.value, step);
    }
}

/* @bulk is the pointer to what the form must leave out; else NULL. */
static void
assert_each_value_once (KeepRoom *room, KeepHandle handle, const char *bulk, KeepFormStyle style)
{
  g_autoptr (KeepForm) form = make_form (room, handle, style);
  g_autoptr (GPtrArray) controls = list_controls (form);
  g_autofree char *text = keep_snapshot_dup_field (keep_room_get_snapshot (room), handle, "");
  g_autoptr (GHashTable) tallies = g_hash_table_new (NULL, NULL);
  KeepJson root = keep_json_wrap (text);
  GHashTableIter iter;
  gpointer leaf;
  gpointer tally;

  tally_leaves (tallies, root, 1);
  if (bulk != NULL)
    tally_leaves (tallies, keep_json_lookup (root, bulk), -1);
  for (guint i = 0; i < controls->len; i++)
    {
      const KeepControl *control = controls->pdata[i];

      g_assert_true (*control->label != '\0' || control->type == KEEP_CONTROL_SLOT ||
                     style == KEEP_FORM_RAW);
      if (control->shows_value)
        tally_leaves (tallies, keep_json_lookup (root, control->pointer), -1);
    }
  for (g_hash_table_iter_init (&iter, tallies); g_hash_table_iter_next (&iter, &leaf, &tally);)
    if (tally != NULL && leaf != text)
      g_error ("Shown %d times: %.40s in %s", 1 - GPOINTER_TO_INT (tally), (char *) leaf, text);
}

static void
test_each_value_appears_once (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (16);
  g_autoptr (KeepProfile) game =
      load_profile ("{'layout':{'name':'/name','records':[{'kind':'players','at':'/P/*','id':'/"
                    "id','name':'/id','owner':'/owner','x':'/pos/x','y':'/pos/y','stats':'/"
                    "survival','inventory':[{'at':'/inventory','item':'/item','count':'/"
                    "count'},{'at':'/care'},{'at':'/lock/allow','item':'/0','count':'/1'}]}]}}");

  for (int round = 0; round < 400; round++)
    {
      gboolean is_games = round % 3 == 0;
      KeepKind kind = is_games ? KEEP_KIND_PLAYERS : g_rand_int_range (random, 0, KEEP_N_OWN_KINDS);
      g_autofree char *list = g_strconcat (
          "/", is_games ? "P" : keep_profile_get_kind_name (builtin_profile (), kind), NULL);
      g_autoptr (GString) text = g_string_new (NULL);
      g_autoptr (KeepRoom) room = NULL;

      append_value (text, random, 2, TRUE);
      g_string_truncate (text, text->len - 1);
      g_string_append_printf (text, "%s\"seed\":1,\"v\":1,\"%s\":[", text->len > 1 ? "," : "",
                              list + 1);
      append_value (text, random, 3, TRUE);
      room =
          try_room (g_string_append (text, "]}")->str, is_games ? game : builtin_profile (), NULL);
      for (KeepFormStyle style = KEEP_FORM_READABLE; style <= KEEP_FORM_RAW; style++)
        {
          assert_each_value_once (room, 0, list, style);
          assert_each_value_once (room, get_handle (room, kind, 0), NULL, style);
        }
    }
}

static void
test_the_rooms_look_has_controls (void)
{
  g_autoptr (KeepRoom) room = NULL;
  g_autofree char *look = NULL;

  assert_ok (room = try_room (json ("{'v':1,'terrain':[]}"), builtin_profile (), &error));
  assert_ok (submit (room, 0, "Parallax Origin Y", "-320", &error));
  assert_ok (submit (room, 0, "Background", "#27b99a", &error));
  assert_ok (submit (room, 0, "Tile Order", "left-up", &error));
  g_assert_false (submit (room, 0, "Tile Order", "sideways", NULL));
  g_assert_false (submit (room, 0, "Parallax Origin X", "1e9", NULL));
  look = keep_json_dup_strict (
      keep_json_member (keep_snapshot_get_header (keep_room_get_snapshot (room)), "tilekeep"));
  g_assert_cmpstr (
      look, ==,
      json ("{'parallaxOrigin':{'y':-320},'background':'#27b99a','renderOrder':'left-up'}"));
}

int
main (int argc, char **argv)
{
  init_tests (&argc, &argv);
  add_test ("/form-values/a-games-record-reads-as-words", test_a_games_record_reads_as_words);
  add_test ("/form-values/a-games-kinds-types-and-other-rooms",
            test_a_games_kinds_types_and_other_rooms);
  add_test ("/form-values/values-get-their-pickers-and-links",
            test_values_get_their_pickers_and_links);
  add_test ("/form-values/a-long-group-is-split-into-ranges",
            test_a_long_group_is_split_into_ranges);
  add_test ("/form-values/records-share-fields", test_records_share_fields);
  add_test ("/form-values/the-settings-as-text-spare-the-bulk",
            test_the_settings_as_text_spare_the_bulk);
  add_test ("/form-values/each-value-appears-once", test_each_value_appears_once);
  add_test ("/form-values/the-rooms-look-has-controls", test_the_rooms_look_has_controls);
  return g_test_run ();
}
