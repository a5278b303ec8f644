#include "config.h"

#include "support.h"

#define ROOM                                                                                       \
  "{'v':1,'id':'camp','seed':1,'genStamp':'tilekeep/"                                              \
  "1','players':[{'id':'a','pos':{'x':1,'y':2}}]}"

static const char *const remains[] = {
  "null",
  "{}",
  "[]",
  "0",
  "'[object Object]'",
  "[" ROOM "]",
  "{'ok':true,'data':{'room':" ROOM "}}",
  "'{\\'seed\\':1}'",
  "{'error':'timeout','code':504}",
};

/* Every way to read the file must agree. */
static void
assert_verdict (const char *name, const char *text, KeepVerdict expected)
{
  const char *path = write_scratch (name, json (text));

  g_test_message ("%s", text);
  g_assert_cmpint (keep_judge_file (path, NULL, NULL, NULL, NULL), ==, expected);
  for (int takes_any = FALSE; takes_any <= TRUE; takes_any++)
    {
      g_autoptr (KeepStore) store = keep_store_new (path);
      g_autoptr (GError) error = NULL;
      g_autoptr (KeepRoom) room = NULL;

      keep_store_set_takes_any (store, takes_any);
      room = keep_store_load (store, NULL, NULL, &error);
      g_assert_cmpint (keep_judge_load (room, error), ==, expected);
    }
}

static char *
make_zip (void)
{
  g_auto (GStrv) complaints = NULL;
  char *zip;

  assert_ok (zip = keep_zip_create (scratch_path ("."), builtin_profile (), NULL, 0, &complaints,
                                    NULL, &error));
  return zip;
}

static void
test_sound_json_is_not_damaged (void)
{
  assert_verdict ("camp.json", ROOM, KEEP_VERDICT_ROOM);
  assert_verdict ("cut.json", "{'seed':", KEEP_VERDICT_DAMAGED);
  assert_verdict ("empty.json", "[]", KEEP_VERDICT_OTHER);
  assert_verdict ("text.json", "'{\\'name\\':1}'", KEEP_VERDICT_OTHER);
  assert_verdict ("package.json", "{'name':'game','version':'1.0.0'}", KEEP_VERDICT_OTHER);
  assert_ok (keep_back_up (scratch_path ("package.json"), NULL, NULL, &error));
  assert_verdict ("package.json", "{}", KEEP_VERDICT_OTHER);
  g_assert_cmpint (keep_judge_file (scratch_path ("none.json"), NULL, NULL, NULL, NULL), ==,
                   KEEP_VERDICT_UNKNOWN);
}

static void
test_a_backup_shows_that_it_held_a_room (void)
{
  assert_ok (keep_back_up (write_scratch ("camp.json", json (ROOM)), NULL, NULL, &error));
  for (gsize i = 0; i < G_N_ELEMENTS (remains); i++)
    {
      assert_verdict ("camp.json", remains[i], KEEP_VERDICT_DAMAGED);
      assert_fails (keep_back_up (scratch_path ("camp.json"), NULL, NULL, &error),
                    KEEP_ERROR_DAMAGED, "once held a room");
    }
}

static void
test_a_zip_without_it_is_partial (void)
{
  g_autofree char *whole = (write_scratch ("camp.json", json (ROOM)), make_zip ());

  for (gsize i = 0; i < G_N_ELEMENTS (remains); i++)
    {
      g_autofree char *zip = NULL;

      assert_verdict ("camp.json", remains[i], KEEP_VERDICT_DAMAGED);
      zip = make_zip ();
      assert_contains (zip, ".partial.");
    }
  g_assert_true (g_file_test (whole, G_FILE_TEST_EXISTS));
}

static void
test_without_a_backup (void)
{
  g_autoptr (KeepRoom) room = load_room (ROOM);

  assert_verdict ("camp.json", "[" ROOM "]", KEEP_VERDICT_DAMAGED);
  assert_verdict ("other.json", "{'data':" ROOM "}", KEEP_VERDICT_DAMAGED);
  assert_verdict ("camp.json", "{'ok':true,'data':" ROOM "}", KEEP_VERDICT_DAMAGED);
  assert_verdict ("camp.json", "[{'v':1,'id':'camp','seed':1}]", KEEP_VERDICT_DAMAGED);
  assert_verdict ("other.json", "'{\\'seed\\':1}'", KEEP_VERDICT_DAMAGED);
  assert_verdict ("other.json", "'\\'{\\\\\\'seed\\\\\\':1}\\''", KEEP_VERDICT_DAMAGED);
  write_room ("new.json", room);
  assert_verdict ("new.json", "null", KEEP_VERDICT_DAMAGED);
  assert_verdict ("new.json", "{'ok':true,'data':" ROOM "}", KEEP_VERDICT_DAMAGED);
  assert_verdict ("new.json", "{'name':'game'}", KEEP_VERDICT_OTHER);
}

#define PLAIN_ROOM "{'v':1,'id':'camp','seed':1,'gen':'flat','terrain':[[0,2,1]]}"

static void
test_a_wrapper_under_any_name (void)
{
  static const char *const wrapped[] = {
    "{'data':" PLAIN_ROOM "}",
    "[" PLAIN_ROOM "]",
    "{'ok':true,'data':{'room':" PLAIN_ROOM "}}",
    "{'data':{'seed':1,'gen':'flat','terrain':[]}}",
    "{'data':{'v':1,'seed':1,'players':[{'id':'a','pos':{'x':1,'y':2}}]}}",
  };

  for (gsize i = 0; i < G_N_ELEMENTS (wrapped); i++)
    {
      assert_verdict ("farm.json", wrapped[i], KEEP_VERDICT_DAMAGED);
      assert_fails (keep_back_up (scratch_path ("farm.json"), NULL, NULL, &error),
                    KEEP_ERROR_DAMAGED, "is wrapped");
    }
  assert_verdict ("settings.json", "{'random':{'v':1,'seed':42}}", KEEP_VERDICT_OTHER);
}

/* These still open, so that they can be looked at and put right. */
static void
test_json_that_has_lost_its_content (void)
{
  static const struct
  {
    const char *text;
    KeepVerdict verdict;
  } files[] = {
    { "null", KEEP_VERDICT_DAMAGED },
    { "{'seed':1,'players':['@{id=a}']}", KEEP_VERDICT_DAMAGED },
    { "{'seed':1,'players':[{'pos':'@{x=1; y=2}'}]}", KEEP_VERDICT_DAMAGED },
    { "{'seed':1,'players':[{'pos':{},'inventory':['@{item=tin}']}]}", KEEP_VERDICT_DAMAGED },
    { "{'seed':1,'entities':[{'fire':'System.Collections.Hashtable'}]}", KEEP_VERDICT_DAMAGED },
    { "{'seed':1,'players':[{'name':'@{x=1}'}]}", KEEP_VERDICT_ROOM },
    { "{'seed':1,'players':[{'pos':{},'clan':'System.Object[]'}]}", KEEP_VERDICT_ROOM },
    { "{'seed':1,'entities':[{'says':'@{x=1}'},{'says':'hello'}]}", KEEP_VERDICT_ROOM },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (files); i++)
    {
      const char *path = write_scratch ("camp.json", json (files[i].text));
      g_autoptr (KeepStore) store = keep_store_new (path);
      g_autoptr (KeepRoom) room = NULL;

      g_test_message ("%s", files[i].text);
      g_assert_cmpint (keep_judge_file (path, NULL, NULL, NULL, NULL), ==, files[i].verdict);
      keep_store_set_takes_any (store, TRUE);
      assert_ok (room = keep_store_load (store, NULL, NULL, &error));
    }
}

static void
test_a_games_save (void)
{
  write_scratch ("tilekeep.profile", json ("{'layout':{'layers':[{'at':'/map/{y}/{x}'}]}}"));
  assert_verdict ("w.json", "{'map':[[1,2]]}", KEEP_VERDICT_ROOM);
  assert_ok (keep_back_up (scratch_path ("w.json"), NULL, NULL, &error));
  assert_verdict ("w.json", "{'map':[[3,4]],'day':2}", KEEP_VERDICT_ROOM);
}

int
main (int argc, char **argv)
{
  init_tests (&argc, &argv);
  add_test ("/verdict/sound-json-is-not-damaged", test_sound_json_is_not_damaged);
  add_test ("/verdict/a-backup-shows-that-it-held-a-room", test_a_backup_shows_that_it_held_a_room);
  add_test ("/verdict/a-zip-without-it-is-partial", test_a_zip_without_it_is_partial);
  add_test ("/verdict/without-a-backup", test_without_a_backup);
  add_test ("/verdict/a-wrapper-under-any-name", test_a_wrapper_under_any_name);
  add_test ("/verdict/json-that-has-lost-its-content", test_json_that_has_lost_its_content);
  add_test ("/verdict/a-games-save", test_a_games_save);
  return g_test_run ();
}
