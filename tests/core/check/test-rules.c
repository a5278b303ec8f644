/* Each rule fires on a room with its fault, stays quiet on the sound one beside it, and is mended
 * by its fix. */

#include "config.h"

#include "check/keep-rules-private.h"
#include "support.h"

#define PROFILE                                                                                    \
  "{'tiles':[{'id':1,'solid':true},{'id':2,'solid':true},{'id':4,'solid':true}],'plugins':['p'],'" \
  "items':{'wood':{'stack':9}},"                                                                   \
  "'stats':{'survival':{'health':{'min':0,'max':100}}},'components':{'fire':{},'bolt':{'"          \
  "transient':true},'body':{'runtime':true}},"                                                     \
  "'blueprints':{'door':{'fields':{'to':{'type':'reference'},'size':{'type':'number','max':3}}}}," \
  "'layout':{'layers':[{'at':'/grid/{y}/{x}'}]},"                                                  \
  "'mapRegistry':'maps.json','allowSecrets':['/containers/*/"                                      \
  "lock'],'migrations':[{'for':'resources','to':2,'steps':[]}]}"
#define REMAP "{'migrations':[{'for':'terrain','to':2,'steps':[{'op':'remap','values':{'9':1}}]}]}"
#define MAPS "[{'id':'m','version':2,'schema':1,'checksum':'c'},{'id':'old','deprecated':true}]"
#define ROOM(members)                                                                              \
  "{'v':1,'id':'camp','seed':1,'gen':'flat','genStamp':'tilekeep/1'," members "}"
#define PLAYER(members) ROOM ("'players':[{'id':'p'," members "}]")

typedef struct
{
  const char *code;
  const char *pointer;
  const char *room; /* with %s where the two differ */
  const char *faulty;
  const char *sound;
} Case;

static const Case cases[] = {
  { "format-newer", "/v", ROOM ("'v':%s"), "2", "1" },
  { "format-older", "/v", ROOM ("'v':%s"), "0", "1" },
  { "record-newer", "/players/0/rv", PLAYER ("'rv':%s"), "2", "1" },
  { "record-older", "/resources/0/rv", ROOM ("'resources':[{'id':1,'rv':%s}]"), "1", "2" },
  { "uneven-grid", "", "{'grid':[[1,2],[%s]]}", "1", "1,2" },
  { "base-inexact", "/gen", ROOM ("'gen':'%s'"), "theirs", "caves" },
  { "generator-stamp", "/genStamp", ROOM ("'genStamp':'tilekeep/%s'"), "9", "1" },
  { "generator-failed", "/gen", ROOM ("'gen':'%s'"), "broken", "flat" },
  { "map-unknown", "/map/id", ROOM ("'map':{'id':'%s'}"), "x", "m" },
  { "map-version", "/map/version", ROOM ("'map':{'id':'m','version':%s}"), "1", "2.0" },
  { "map-schema", "/map/schema", ROOM ("'map':{'id':'m','schema':%s}"), "2", "1" },
  { "map-checksum", "/map/checksum", ROOM ("'map':{'id':'m','version':2,'checksum':'%s'}"), "d",
    "c" },
  { "map-deprecated", "/map/id", ROOM ("'map':{'id':'%s'}"), "old", "m" },
  { "other-map", "/players/0/map", ROOM ("'map':{'id':'m'},'players':[{'id':1,'map':'%s'}]"), "n",
    "m" },
  { "malformed-terrain", "/terrain/1", ROOM ("'terrain':[[9,9,1],%s,[0,0,1]]"), "[1,2]",
    "[1,2.0,'1']" },
  { "malformed-record", "/entities/0/children/0", ROOM ("'entities':[{'children':[%s]}]"), "5",
    "{}" },
  { "malformed-member", "/players", ROOM ("'players':%s"), "5", "{}" },
  { "malformed-terrain", "/layers/0/terrain/1",
    ROOM ("'layers':[{'id':'a','terrain':[[9,9,1],%s]}]"), "[1,2]", "[1,2,1]" },
  { "split-number", "/terrain/0", ROOM ("'terrain':[%s]"), "[1,200,2,1]", "[1,20,2,1]" },
  { "unknown-tile", "/layers/1/terrain",
    ROOM ("'layers':[{'id':'terrain'},{'id':'a','terrain':[[0,0,%s]]}]"), "3", "1" },
  { "unknown-version", "/terrainRv", ROOM ("'terrainRv':null,'terrain':[[0,0,%s]]"), "9", "1" },
  { "rounded-seed", "/seed", ROOM ("'seed':%s"), "1.4618190009221e+18", "1461819000922100001" },
  { "flattened-value", "/players/0/stats", PLAYER ("'stats':'%s'"), "@{x=1; y=2}", "@ana" },
  { "bad-number", "/players/0/a/0", PLAYER ("'a':[%s]"), "1e999", "1e99" },
  { "bad-position", "/players/0/pos", PLAYER ("'pos':'%s'"), "(nan, 4)", "Vector2(3, 4)" },
  { "alike-ids", "/containers/1/id", ROOM ("'containers':[{'id':7},{'id':'%s'}]"), "7", "7.0" },
  { "repeated-id", "/containers/1/id", ROOM ("'containers':[{'id':7},{'id':%s}]"), "7.0", "'7'" },
  { "owner-type", "/entities/0/owner", ROOM ("'entities':[{'owner':%s}],'players':[{'id':7}]"),
    "'7'", "7" },
  { "malformed-member", "/seed", ROOM ("'seed':%s"), "1.5", "'text'" },
  { "malformed-member", "/players/0/inventory/0", PLAYER ("'inventory':[%s]"), "'wood'", "null" },
  { "repeated-key", "/players/0/a", PLAYER ("'a':1,'%s':2"), "\\u0061", "b" },
  { "repeated-key", "/a", ROOM ("'a':1,'%s':2"), "a", "b" },
  { "bad-position", "/players/0/pos/x", PLAYER ("'pos':{'x':%s,'y':0}"), "null", "1e1" },
  { "bad-position", "/areas/0/entities/0/pos",
    ROOM ("'areas':[{'id':1,'origin':{'x':0,'y':0},'entities':[{'pos':%s}]}]"), "null",
    "{'x':0,'y':0}" },
  { "bad-number", "/players/0/survival/hunger",
    PLAYER ("'survival':{'deathReason':null,'hunger':%s}"), "'full'", "5" },
  { "quoted-number", "/players/0/pos/y", PLAYER ("'pos':{'x':0,'y':%s}"), "'12'", "12" },
  { "bad-time", "/players/0/updatedAt", PLAYER ("'updatedAt':'%s'"), "2026-13-01T00:00:00Z",
    "2026-12-01t19:30:00.25+01:00" },
  { "bad-time", "/saved/at", ROOM ("'saved':{'at':'%s'}"), "2026-12-01T18:30:00",
    "2016-12-31 23:59:60z" },
  { "negative-amount", "/players/0/inventory/0/count",
    PLAYER ("'inventory':[{'item':'wood','count':%s}]"), "-1", "0" },
  { "missing-id", "/structures/0/id", ROOM ("'entities':[{}],'structures':[{%s}]"), "", "'id':7" },
  { "repeated-id", "/containers/1/id", ROOM ("'containers':[{'id':'a'},{'id':'%s'}]"), "a", "b" },
  { "comments", "", PLAYER ("'a':%s"), "/* why */1", "'/* why */'" },
  { "byte-order-mark", "", "%s" ROOM ("'a':1"), "\xef\xbb\xbf", " " },
  { "trailing-comma", "", PLAYER ("'a':[1%s]"), ",", "" },
  { "id-differs", "/id", ROOM ("'id':'%s'"), "other", "camp" },
  { "unknown-owner", "/entities/0/owner", ROOM ("'entities':[{'owner':'q'}]%s"),
    ",'players':[{'id':'p'}]", "" },
  { "record-outside", "/entities/0/pos",
    ROOM ("'size':{'w':9,'h':9},'entities':[{'pos':{'x':%s,'y':0}}]"), "288", "287.9" },
  { "terrain-outside", "/terrain", ROOM ("'size':{'w':9,'h':9},'terrain':[[%s,0,1]]"), "9", "8" },
  { "player-stuck", "/players/0/pos", PLAYER ("'pos':{'x':64,'y':%s}"), "200", "128" },
  { "player-stuck", "/players/0/pos",
    ROOM ("'players':[{'id':1,'pos':{'x':0,'y':200}}],'genStamp':%s"), "'tilekeep/1'", "null" },
  { "stat-range", "/players/0/survival/health", PLAYER ("'survival':{'health':%s}"), "100.5",
    "100" },
  { "stack-size", "/players/0/inventory/0/count",
    PLAYER ("'inventory':[{'item':'wood','count':%s}]"), "10", "9" },
  { "unknown-tile", "/terrain", ROOM ("'terrain':[[0,0,%s]]"), "3", "0" },
  { "unknown-item", "/entities/0/fire/item", ROOM ("'entities':[{'fire':{'item':'%s'}}]"), "coal",
    "wood" },
  { "unknown-plugin", "/config/plugins/0", ROOM ("'config':{'plugins':['%s']}"), "q", "p" },
  { "field-value", "/entities/0/size", ROOM ("'entities':[{'type':'door','size':%s}]"), "4", "3" },
  { "dangling-reference", "/entities/0/to",
    ROOM ("'entities':[{'type':'door','to':'%s'},{'id':'a'}]"), "b", "a" },
  { "unknown-component", "/entities/0/ice", ROOM ("'entities':[{'%s':{}}]"), "ice", "fire" },
  { "transient-entity", "/entities/0", ROOM ("'entities':[{'bolt':{}}],'persist':'%s'"), "placed",
    "all" },
  { "runtime-component", "/entities/0/body", ROOM ("'entities':[{'%s':{}}]"), "body", "fire" },
  { "secret", "/players/0/identity/Pass_Word", PLAYER ("'identity':{'Pass_Word':%s}"), "'hunter2'",
    "null" },
  { "secret", "/players/0/token", PLAYER ("'token':'%s'"), "hunter2hunter2", "gold" },
  { "secret", "/structures/0/lock/password", ROOM ("'%s':[{'id':1,'lock':{'password':'hunter2'}}]"),
    "structures", "containers" },
  { "secret", "/url", ROOM ("'url':'https://example.org/?%s=hunter2hunter2'"), "api_key", "city" },
  { "secret", "/note", ROOM ("'note':'-----BEGIN %s-----\\nhunter2'"), "RSA PRIVATE KEY",
    "PUBLIC KEY" },
  { "email-address", "/players/0/name", PLAYER ("'name':'%s'"), "hunter2@example.org",
    "@admin icon@2x.png" },
};

static gboolean
fail_to_generate (const KeepWorld *world,
                  const KeepGrid *grid,
                  guint32 *tiles,
                  gpointer user_data,
                  GError **error)
{
  g_set_error_literal (error, KEEP_ERROR, KEEP_ERROR_GENERATOR, "no terrain today");
  return FALSE;
}

static KeepRoom *
load_variant (const Case *each, const char *variant)
{
  g_autoptr (GString) text = g_string_new (each->room);
  g_autoptr (KeepGenerator) broken =
      keep_generator_new (&(KeepGeneratorInfo){ "broken" }, fail_to_generate, NULL, NULL);
  g_autoptr (KeepProfile) profile = NULL;
  KeepRoom *room;

  write_scratch ("maps.json", json (MAPS));
  profile = load_profile (g_str_equal (each->code, "unknown-version") ? REMAP : PROFILE);
  g_assert_null (keep_profile_get_problems (profile)[0]);
  keep_profile_add_generator (profile, broken);
  g_string_replace (text, "%s", variant, 1);
  assert_ok (room = try_room (json (text->str), profile, &error));
  return room;
}

static KeepReport *
check (KeepRoom *room)
{
  KeepReport *report;

  assert_ok (report = keep_check (keep_room_get_snapshot (room), "camp.json", NULL, &error));
  return report;
}

static const KeepFinding *
find (KeepReport *report, const char *code, const char *pointer)
{
  for (guint i = 0; i < keep_report_get_findings (report)->len; i++)
    {
      const KeepFinding *finding = keep_report_get_findings (report)->pdata[i];

      g_assert_null (strstr (finding->message, "hunter2"));
      if (g_str_equal (finding->code, code) && g_str_equal (finding->pointer, pointer))
        return finding;
    }
  return NULL;
}

static void
run_case (gconstpointer data)
{
  const Case *each = data;
  g_autoptr (KeepRoom) faulty = load_variant (each, each->faulty);
  g_autoptr (KeepRoom) sound = load_variant (each, each->sound);
  g_autoptr (KeepReport) loud = check (faulty);
  g_autoptr (KeepReport) quiet = check (sound);
  const KeepFinding *finding = find (loud, each->code, each->pointer);

  g_assert_nonnull (finding);
  g_assert_null (find (quiet, each->code, each->pointer));
  if (finding->fix_label != NULL)
    {
      g_autoptr (KeepTransaction) transaction = keep_transaction_new (faulty, "", NULL);
      g_autoptr (KeepReport) after = NULL;
      g_autofree char *text = NULL;

      assert_ok (keep_transaction_fix (transaction, loud, finding, FALSE, NULL, &error));
      after = check (faulty);
      text = dup_room_text (faulty);
      g_assert_null (keep_report_find_fixable (after, each->code) != NULL
                         ? find (after, each->code, each->pointer)
                         : NULL);
      g_assert_null (strstr (text, "hunter2"));
    }
}

static void
test_files_and_profiles (void)
{
  static const char *const texts[][2] = { { "damaged", "{\n'seed':" },
                                          { "not-a-room", "<?xml" },
                                          { "faulty-profile", "{'seed':1}" } };
  g_autoptr (KeepProfile) faulty = load_profile ("{'tilesize':16}");
  g_autoptr (KeepReport) quiet = keep_check_file (
      write_scratch ("camp.json", json (ROOM ("'a':1"))), builtin_profile (), NULL, NULL);

  g_assert_cmpuint (keep_report_get_findings (quiet)->len, ==, 0);
  for (gsize i = 0; i < G_N_ELEMENTS (texts); i++)
    {
      g_autoptr (KeepReport) report =
          keep_check_file (write_scratch ("camp.json", json (texts[i][1])), faulty, NULL, NULL);

      g_assert_cmpuint (find (report, texts[i][0], "")->line, ==, i == 0 ? 2 : 1);
    }
}

static void
test_every_rule_has_a_case (void)
{
  /* The first six are about files. */
  for (const KeepRule *rule = keep_rules + 6; rule->code != NULL; rule++)
    {
      gsize i = 0;

      while (i < G_N_ELEMENTS (cases) && !g_str_equal (cases[i].code, rule->code))
        i++;
      g_assert_cmpuint (i, <, G_N_ELEMENTS (cases));
    }
}

static void
test_lines (void)
{
  g_autoptr (KeepRoom) room =
      load_room ("{'terrain':[\r\n[1,1,1],\r\n[2]],\r\n'players':[\r\n{}],\r\n'size':5}");
  g_autoptr (KeepReport) report = check (room);

  g_assert_cmpuint (find (report, "malformed-terrain", "/terrain/1")->line, ==, 3);
  g_assert_cmpuint (find (report, "missing-id", "/players/0/id")->line, ==, 5);
  g_assert_cmpuint (find (report, "malformed-member", "/size")->line, ==, 6);
}

static void
test_thousands_fold_and_are_fixed_together (void)
{
  g_autoptr (GString) text = g_string_new (ROOM ("'entities':[{'children':[1,{},2]}"));
  g_autoptr (KeepRoom) room = NULL;
  g_autoptr (KeepReport) report = NULL;
  g_autoptr (GArray) groups = NULL;
  g_autoptr (KeepTransaction) transaction = NULL;

  g_string_truncate (text, text->len - 1);
  for (int i = 0; i < 3000; i++)
    g_string_append (text, ",null");
  room = load_room (g_string_append (text, "]}")->str);
  report = check (room);
  groups = keep_report_fold (report, FALSE);
  g_assert_cmpuint (groups->len, ==, 1);
  assert_contains (g_array_index (groups, KeepFindingGroup, 0).message, "3002 in all");
  g_assert_cmpuint (g_array_index (groups, KeepFindingGroup, 0).n_fixable, ==,
                    keep_report_get_findings (report)->len);

  transaction = keep_transaction_new (room, "", NULL);
  assert_ok (keep_transaction_fix (transaction, report,
                                   keep_report_find_fixable (report, "malformed-record"), TRUE,
                                   NULL, &error));
  assert_taken (dup_value (room, "/entities"), "[{'children':[{}]}]");
}

static void
test_masking (void)
{
  assert_taken (
      keep_text_dup_masked (json ("{'a':1,'password':'x\\'y','apiKey':{'k':[1]},'b':2}"), -1),
      "{'a':1,'password':'***','apiKey':'***','b':2}");
  assert_taken (keep_text_dup_masked (json ("ssword':1},{'authToken':'cut sho"), -1),
                "ssword':1},{'authToken':'***'");
  assert_taken (keep_text_dup_masked ("db://ana:hunter2@host", -1), "db://ana:***@host");
}

int
main (int argc, char **argv)
{
  init_tests (&argc, &argv);
  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *path = g_strdup_printf ("/rules/%s/%zu", cases[i].code, i);

      add_data_test (path, &cases[i], run_case);
    }
  add_test ("/rules/files-and-profiles", test_files_and_profiles);
  add_test ("/rules/every-rule-has-a-case", test_every_rule_has_a_case);
  add_test ("/rules/lines", test_lines);
  add_test ("/rules/thousands-fold-and-are-fixed-together",
            test_thousands_fold_and_are_fixed_together);
  add_test ("/rules/masking", test_masking);
  return g_test_run ();
}
