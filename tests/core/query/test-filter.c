#include "config.h"

#include "support.h"

#define PLAYERS                                                                                    \
  "{'seed':1,'players':["                                                                          \
  "{'id':'a','name':'=1+1','pos':{'x':0,'y':0},'survival':{'health':5},'inventory':[{'item':'"     \
  "wood','count':60},{'item':'bag','container':[{'item':'wood','count':50}]}]},"                   \
  "{'id':76561198000000001,'name':'Änne, Jr','pos':{'x':320,'y':0},'survival':{'health':80}}]}"

static void
test_matches (void)
{
  static const char *const cases[][2] = {
    { "item:wood > 100", "10" },
    { "item:wood>110", "00" },
    { "survival.health<=5 or änne", "11" },
    { "not has:inventory", "01" },
    { "id=76561198000000000", "00" },
    { "id:76561198000000001", "01" },
    { "kind:players (in:5,0,10,1)", "01" },
    { "name != '=1+1'", "01" },
    { "", "11" },
  };
  g_autoptr (KeepRoom) room = load_room (PLAYERS);
  g_autoptr (GPtrArray) players =
      keep_snapshot_list_records (keep_room_get_snapshot (room), KEEP_KIND_PLAYERS, NULL);

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (KeepFilter) filter = NULL;

      assert_ok (filter = keep_filter_new (cases[i][0], &error));
      for (guint j = 0; j < players->len; j++)
        g_assert_cmpint (keep_filter_matches (filter, players->pdata[j], builtin_profile ()), ==,
                         cases[i][1][j] == '1');
    }
}

static void
test_faults (void)
{
  assert_fails (keep_filter_new ("(a", &error), KEEP_ERROR_INVALID, "closing bracket");
  assert_fails (keep_filter_new ("a >", &error), KEEP_ERROR_INVALID, "missing");
  assert_fails (keep_filter_new ("item:wood > lots", &error), KEEP_ERROR_INVALID,
                "must be a number");
}

static void
test_csv_holds_no_formulas (void)
{
  g_autoptr (KeepRoom) room =
      load_room ("{'seed':1,'players':[{'name':'=1+1','pos':{'x':-1}},{'name':'a, b'}]}");
  g_autoptr (GPtrArray) players =
      keep_snapshot_list_records (keep_room_get_snapshot (room), KEEP_KIND_PLAYERS, NULL);
  g_autofree char *csv = keep_records_to_csv (players, NULL);

  g_assert_cmpstr (csv, ==, "name,pos.x\r\n'=1+1,-1\r\n\"a, b\",\r\n");
}

int
main (int argc, char **argv)
{
  init_tests (&argc, &argv);
  add_test ("/filter/matches", test_matches);
  add_test ("/filter/faults", test_faults);
  add_test ("/filter/csv-holds-no-formulas", test_csv_holds_no_formulas);
  return g_test_run ();
}
