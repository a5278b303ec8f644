#include "config.h"

#include "support.h"

#define ROOM                                                                                       \
  "{'terrain':[],'entities':[{'pos':{'x':40,'y':70},'sprite':{'shape':'crop'},'owner':'p17'}],"    \
  "'players':[{'id':'p170','name':'Bo','pos':{'x':0,'y':0}},{'id':'p2','name':'P17'},"             \
  "{'id':'p17','rv':1,'name':'Old Ana','pos':{'x':0,'y':0},'survival':{'health':80,'dead':false}," \
  "'password':'hunter2','credentials':{'user':'ana'},'links':['Bearer abcdefgh12345678'],"         \
  "'inventory':[{'item':'wood','count':2},{'item':'stone_axe'},{'item':'wood','count':3}]}]}"
#define GAME                                                                                       \
  "{'layout':{'records':[{'kind':'players','at':'/P/*','id':'/Key','name':'/Nick','x':'/At/0',"    \
  "'y':'/At/1','stats':'/Body'}]}}"

static KeepMatches *
find (KeepRoom *room, const char *kind, const char *text)
{
  g_autoptr (KeepFilter) filter = keep_filter_new (text, NULL);
  KeepMatches *matches;

  assert_ok (matches = keep_matches_new (keep_room_get_snapshot (room),
                                         &(KeepSearch){ kind, filter, .flags = KEEP_SEARCH_RANKED },
                                         NULL, &error));
  return matches;
}

static char *
dup_column (KeepRoom *room, const char *text, const char *column)
{
  g_autoptr (KeepMatches) matches = find (room, NULL, text);
  GString *all = g_string_new (NULL);

  for (guint i = 0; i < keep_matches_count (matches); i++)
    {
      g_autofree char *one = keep_found_record_dup_text (keep_matches_get (matches, i), column);

      g_string_append_printf (all, "%s%s", i > 0 ? ";" : "", one);
    }
  return g_string_free (all, FALSE);
}

/* Takes @words. */
static char *
join (GStrv words)
{
  char *text = g_strjoinv (" ", words);

  g_strfreev (words);
  return text;
}

static gboolean
type (KeepRoom *room, const char *text, const char *column, const char *typed, GError **error)
{
  g_autoptr (KeepMatches) matches = find (room, NULL, text);
  g_autoptr (KeepTransaction) transaction = keep_transaction_new (room, "Type", NULL);

  if (!keep_transaction_type_in_column (
          transaction, keep_record_get_handle (keep_matches_get (matches, 0)->record), column,
          typed, error))
    return FALSE;
  keep_change_set_free (keep_transaction_commit (transaction));
  return TRUE;
}

static void
test_ids_and_names_come_first (void)
{
  g_autoptr (KeepRoom) room = load_room (ROOM);

  assert_taken (dup_column (room, "p17", "title"), "Old Ana;P17;Bo;crop");
  assert_taken (dup_column (room, "crop or old ana", "title"), "Old Ana;crop");
  assert_taken (dup_column (room, "p17 not bo", "title"), "Old Ana;P17;crop");
}

static void
test_a_filter_names_columns (void)
{
  g_autoptr (KeepFilter) filter = keep_filter_new (
      "ana (a.b > 1 or not a.b < 0) item:wood>2 kind:players has:lock title:x in:0,0,1,1", NULL);

  assert_taken (join (keep_filter_list_columns (filter)), "a.b item:wood lock /title x y");
}

static void
test_titles (void)
{
  const char *const columns[] = { "care.injury", "survival.injury", "survival.maxHealth", NULL };

  assert_taken (keep_column_dup_title (columns[0], columns), "Care Injury");
  assert_taken (keep_column_dup_title (columns[2], columns), "Max Health");
  assert_taken (keep_column_dup_title ("item:stone_axe", columns), "Stone Axe");
  assert_taken (keep_column_dup_title ("item:ghp_abcdefghijklmnopqrstuvwx", columns), KEEP_MASK);
}

static void
test_texts_hide_secrets (void)
{
  g_autoptr (KeepRoom) room = load_room (ROOM);

  assert_taken (dup_column (room, "ana", KEEP_COLUMN_ITEMS), "5 Wood, 1 Stone Axe");
  assert_taken (dup_column (room, "ana", "survival.dead"), "No");
  assert_taken (dup_column (room, "crop", KEEP_COLUMN_POSITION), "1, 2");
  assert_taken (dup_column (room, "ana", "password"), KEEP_MASK);
  assert_taken (dup_column (room, "ana", "credentials.user"), KEEP_MASK);
  assert_taken (dup_column (room, "ana", "links"), "['Bearer " KEEP_MASK "']");
  assert_fails (type (room, "ana", "password", "x", &error), KEEP_ERROR_INVALID, "cannot");
}

static void
test_typing (void)
{
  g_autoptr (KeepProfile) profile = load_profile ("{'stats':{'survival':{'health':{'max':100}}}}");
  g_autoptr (KeepRoom) room = try_room (json (ROOM), profile, NULL);

  assert_ok (type (room, "ana", "survival.health", "1.50", &error));
  assert_taken (dup_value (room, "/players/2/survival/health"), "1.50");
  assert_fails (type (room, "ana", "survival.health", "1,5", &error), KEEP_ERROR_INVALID, "0.5");
  assert_fails (type (room, "ana", "survival.health", "101", &error), KEEP_ERROR_INVALID,
                "at most");
  assert_fails (type (room, "ana", "survival.dead", "1", &error), KEEP_ERROR_INVALID, "Yes");
  assert_ok (type (room, "ana", "survival.dead", "yes", &error));
  assert_taken (dup_value (room, "/players/2/survival/dead"), "true");
  assert_ok (type (room, "bo", "survival.health", "7", &error));
  assert_taken (dup_value (room, "/players/0/survival"), "{'health':7}");
  assert_ok (type (room, "bo", "title", "12", &error));
  assert_taken (dup_value (room, "/players/0/name"), "'12'");
  assert_ok (type (room, "crop", KEEP_COLUMN_POSITION, "-1, 3", &error));
  assert_ok (type (room, "crop", "y", "5", &error));
  assert_taken (dup_value (room, "/entities/0/pos"), "{'x':-24,'y':5}");
  assert_fails (type (room, "crop", KEEP_COLUMN_POSITION, "1", &error), KEEP_ERROR_INVALID, "two");
  assert_fails (type (room, "crop", "type", "tree", &error), KEEP_ERROR_INVALID, "cannot");
  assert_fails (type (room, "crop", "item:wood", "9", &error), KEEP_ERROR_INVALID, "cannot");
}

static void
test_usual_columns (void)
{
  g_autoptr (KeepRoom) room = load_room (ROOM);
  g_autoptr (KeepMatches) ana = find (room, "players", "ana");
  g_autoptr (KeepMatches) crops = find (room, "entities", "");

  assert_taken (join (keep_matches_list_usual_columns (ana)),
                "title id @position survival.health survival.dead @items");
  assert_taken (join (keep_matches_list_usual_columns (crops)), "title owner @position");
}

static void
test_a_games_layout (void)
{
  g_autoptr (KeepProfile) profile = load_profile (GAME);
  g_autoptr (KeepRoom) room =
      try_room (json ("{'P':[{'Key':8,'Nick':'7 up','At':[1,2],'Body':{'HP':3}},"
                      "{'Key':7,'Nick':'Ana','At':[3,4],'Body':{'HP':5}}]}"),
                profile, NULL);
  g_autoptr (KeepMatches) players = find (room, "players", "");

  assert_taken (join (keep_matches_list_usual_columns (players)), "title id @position Body.HP");
  assert_taken (dup_column (room, "7", "title"), "Ana;7 up");
  assert_ok (type (room, "ana", "title", "Anna", &error));
  assert_ok (type (room, "anna", "stats.HP", "6", &error));
  assert_ok (type (room, "anna", "x", "9", &error));
  assert_taken (dup_value (room, "/P/1"), "{'Key':7,'Nick':'Anna','At':[9,4],'Body':{'HP':6}}");
}

int
main (int argc, char **argv)
{
  init_tests (&argc, &argv);
  add_test ("/columns/ids-and-names-come-first", test_ids_and_names_come_first);
  add_test ("/columns/a-filter-names-columns", test_a_filter_names_columns);
  add_test ("/columns/titles", test_titles);
  add_test ("/columns/texts-hide-secrets", test_texts_hide_secrets);
  add_test ("/columns/typing", test_typing);
  add_test ("/columns/usual", test_usual_columns);
  add_test ("/columns/a-games-layout", test_a_games_layout);
  return g_test_run ();
}
