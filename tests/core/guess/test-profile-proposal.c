/* Guesses on their way into a profile's file. */

#include "config.h"

#include "support.h"

#define MAP "'map':['#####','#...#','#####']"
#define MAP_LAYOUT "{'layers':[{'at':'/map/{y}/{x}'}]}"

static KeepGuess *
guess_file (const char *path)
{
  g_autoptr (GBytes) bytes = dup_bytes (path);
  KeepGuess *guess;

  assert_ok (guess = keep_guess_new (bytes, NULL, &error));
  return guess;
}

static void
assert_member (const char *text, const char *pointer, const char *expected)
{
  KeepJson root;

  assert_ok (keep_json_parse (text + strcspn (text, "{"), -1, &root, &error));
  assert_taken (keep_json_dup_strict (keep_json_lookup (root, pointer)), expected);
}

static void
test_new_profile (void)
{
  const char *path = write_scratch ("a.json", json ("{'tiles':{'16,32':'air','32,32':'mud'}}"));
  g_autoptr (KeepGuess) guess = guess_file (path);

  assert_ok (keep_guess_save (guess, path, NULL, &error));
  assert_taken (dup_file (scratch_path ("tilekeep.profile")),
                "{\n"
                "  'tileSize': 16,\n"
                "  'view': 'side',\n"
                "  'layout': {\n"
                "    'layers': [\n"
                "      {'at': '/tiles/{x},{y}', 'unitsPerTile': 16, 'empty': 'air'}\n"
                "    ]\n"
                "  }\n"
                "}\n");
}

static gboolean
is_subsequence (const char *part, const char *whole)
{
  for (; *whole != '\0'; whole++)
    part += *part == *whole;
  return *part == '\0';
}

static void
test_existing_profile (void)
{
  static const char *const profiles[][2] = {
    { "{}", MAP_LAYOUT },
    { "{'tileSize':8}", MAP_LAYOUT },
    { "\xef\xbb\xbf{\r\n\t'tileSize': 8.0 // ours\r\n}\r\n", MAP_LAYOUT },
    { "{\n 'tileSize': 8, /* , */\n}", MAP_LAYOUT },
    { "{'layout':[]}", "[" MAP_LAYOUT "]" },
    { "{'layout': {'records':[{'kind':'a','at':'/a/*'}]} /* } */, 'view':'top'}",
      "[" MAP_LAYOUT ",{'records':[{'kind':'a','at':'/a/*'}]}]" },
    { "{'layout':[ // first\n{'extends':'tilekeep'}]}", "[" MAP_LAYOUT ",{'extends':'tilekeep'}]" },
  };
  const char *path = write_scratch ("a.json", json ("{" MAP "}"));
  g_autoptr (KeepGuess) guess = guess_file (path);

  for (gsize i = 0; i < G_N_ELEMENTS (profiles); i++)
    {
      const char *profile_path = write_scratch ("tilekeep.profile", json (profiles[i][0]));
      g_autoptr (KeepProfile) profile = NULL;
      g_autofree char *text = NULL;

      assert_ok (keep_guess_save (guess, path, NULL, &error));
      text = dup_file (profile_path);
      g_assert_true (is_subsequence (json (profiles[i][0]), text));
      assert_member (text, "/layout", profiles[i][1]);
      if (strchr (text, '\r') != NULL)
        assert_contains (text, "8.0, // ours\r\n\t\"layout\": {\r\n");
      profile = keep_profile_load (profile_path);
      g_assert_cmpstr (keep_profile_get_problems (profile)[0], ==, NULL);
    }
}

static void
test_corrected_layout (void)
{
  const char *path = write_scratch ("a.json", json ("{" MAP "}"));
  const char *profile =
      write_scratch ("other.profile", json ("{'layout': [ // two\n {'extends':'tilekeep'},\n "
                                            "{'layers': [{'at': '/map/{x}/{y}'}]} ]}"));
  g_autoptr (KeepGuess) guess = guess_file (path);

  assert_ok (keep_guess_save (guess, path, profile, &error));
  assert_taken (dup_file (profile), "{'layout': [ // two\n {'extends':'tilekeep'},\n"
                                    " {\n   'layers': [\n     {'at': '/map/{y}/{x}'}\n   ]\n } ]}");
  g_assert_false (g_file_test (scratch_path ("tilekeep.profile"), G_FILE_TEST_EXISTS));
}

static void
test_refusals (void)
{
  const char *path = write_scratch ("a.json", json ("{" MAP "}"));
  const char *profile = write_scratch ("tilekeep.profile", "{\"tileSize\": ");
  g_autoptr (KeepGuess) guess = guess_file (path);
  g_autoptr (KeepGuess) of_nothing = guess_file (write_scratch ("b.json", "{}"));

  assert_fails (keep_guess_save (guess, path, NULL, &error), KEEP_ERROR_SYNTAX, "tilekeep.profile");
  assert_fails (keep_guess_save (of_nothing, path, NULL, &error), KEEP_ERROR_INVALID,
                "no layout to keep");
  assert_taken (dup_file (profile), "{'tileSize': ");
}

static void
test_several_saves (void)
{
  static const char *const saves[] = {
    "{" MAP ",'player':{'x':1,'y':1,'bag':[]},'mobs':[]}",
    "{" MAP ",'player':{'x':1,'y':1,'bag':[['wood',2]]},'mobs':[{'x':2,'y':1}],'boats':[{'id':1}]}",
    "{'tiles':{'0,0':1,'0,1':2}}",
  };
  g_autoptr (KeepProfileProposal) draft = keep_profile_proposal_new ();
  g_autoptr (KeepRoom) own = load_room ("{'terrain':[],'guilds':[{'id':1}],'notes':[{'text':''}]}");
  g_autofree char *text = NULL;
  g_auto (GStrv) notes = NULL;

  for (gsize i = 0; i < G_N_ELEMENTS (saves); i++)
    {
      g_autoptr (KeepGuess) guess = guess_file (write_scratch ("a.json", json (saves[i])));

      keep_profile_proposal_add_guess (draft, guess, "a.json");
    }
  assert_ok (keep_profile_proposal_add_room (draft, keep_room_get_snapshot (own), &error));
  text = keep_profile_proposal_dup_text (draft);
  assert_member (text, "/layout",
                 "[{'layers':[{'at':'/map/{y}/{x}'}],'records':["
                 "{'kind':'players','at':'/player','x':'/x','y':'/y','unitsPerTile':1,"
                 "'inventory':{'at':'/bag','item':'/0','count':'/1'}},"
                 "{'kind':'mobs','at':'/mobs/*','x':'/x','y':'/y','unitsPerTile':1},"
                 "{'kind':'boats','at':'/boats/*','id':'/id'}]},"
                 "{'layers':[{'at':'/tiles/{x},{y}'}]},"
                 "{'extends':'tilekeep','records':[{'kind':'guilds'}]}]");
  notes = keep_profile_proposal_list_notes (draft);
  g_assert_cmpstr (notes[0], ==, "a.json, and 1 save like it:");
  g_assert_cmpstr (notes[1], ==, "  The terrain is at /map: 5 × 3 tiles, in rows.");
}

int
main (int argc, char **argv)
{
  init_tests (&argc, &argv);
  add_test ("/profile-proposal/new", test_new_profile);
  add_test ("/profile-proposal/existing", test_existing_profile);
  add_test ("/profile-proposal/corrected", test_corrected_layout);
  add_test ("/profile-proposal/refusals", test_refusals);
  add_test ("/profile-proposal/several-saves", test_several_saves);
  return g_test_run ();
}
