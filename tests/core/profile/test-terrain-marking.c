#include "config.h"

#include "profile/keep-terrain-marking.h"
#include "support.h"
#include "json/keep-json-private.h"

#define PROFILE                                                                                    \
  "{'terrainSets':{'Other':{},'Land':{'type':'mixed','class':'Soft','transform':{'turn':true},"    \
  "'terrains':[{'name':'Sand','color':'#112233'},{'name':'Mud','color':'#445566','weight':2}],"    \
  "'tiles':[{'id':7,'terrains':[1,1,2,2,0,0,0,0],'weight':0.25},"                                  \
  "{'id':'dune','terrains':[1,1,1,1,1,1,1,1]},{'id':9,'terrains':[0,0,0,0,0,0,0,0]}]}}}"

static KeepTerrainMarking *
open_land (void)
{
  return keep_terrain_marking_new (keep_json_lookup (span (PROFILE), "/terrainSets/Land"));
}

/* The set as it is written, without white space. */
static char *
dup_written (KeepTerrainMarking *marking, const char *old_name, const char *name, GError **error)
{
  g_autoptr (GBytes) before = g_bytes_new_static (json (PROFILE), strlen (PROFILE));
  g_autoptr (KeepProfileEdit) edit = keep_profile_edit_new (before, "");
  g_autoptr (GBytes) after = NULL;
  g_autoptr (JsonNode) node = NULL;

  keep_terrain_marking_write (marking, edit, old_name, name);
  after = keep_profile_edit_finish (edit, error);
  if (after == NULL)
    return NULL;
  node = keep_json_dup_node (
      keep_json_member (keep_json_member (keep_profile_edit_get_json (edit), "terrainSets"), name));
  return json_to_string (node, FALSE);
}

static void
test_nothing_is_lost (void)
{
  g_autoptr (KeepTerrainMarking) marking = open_land ();
  KeepJson land = keep_json_lookup (span (PROFILE), "/terrainSets/Land");
  g_autofree char *before = g_strndup (land.text, land.length);

  assert_taken (dup_written (marking, "Land", "A/B", NULL), before);
}

#define COMMENTED(terrains)                                                                        \
  "{'terrainSets':{'L':{'terrains':[{} /* sand */],'tiles':[ // shore\n"                           \
  "{'id':7, 'terrains':[1, 1, 0, 0, 0, 0, 0, 0], 'weight':2.50}, {'id':8, 'terrains':" terrains    \
  "}]}}}"

static void
test_other_bytes_stay (void)
{
  const char *text = json (COMMENTED ("[0,1,0,0,0,0,0,0]"));
  g_autoptr (GBytes) before = g_bytes_new_static (text, strlen (text));
  g_autoptr (KeepProfileEdit) edit = keep_profile_edit_new (before, "");
  g_autoptr (KeepTerrainMarking) marking =
      keep_terrain_marking_new (keep_json_lookup (keep_json_wrap (text), "/terrainSets/L"));

  keep_terrain_marking_mark (marking, 8, 1 << 3, 1);
  keep_terrain_marking_write (marking, edit, "L", "L");
  g_assert_cmpstr (keep_profile_edit_get_json (edit).text, ==,
                   json (COMMENTED ("[0,1,0,1,0,0,0,0]")));
  keep_terrain_marking_write (marking, edit, "L", "L");
  assert_fails (keep_profile_edit_finish (edit, &error), KEEP_ERROR_CHANGED, "Another program");
}

static void
test_a_new_set (void)
{
  g_autoptr (KeepTerrainMarking) marking = keep_terrain_marking_new (KEEP_JSON_NONE);
  g_autofree char *text = NULL;

  keep_terrain_marking_mark (marking, 4, KEEP_TERRAIN_MIXED, 1);
  keep_terrain_marking_mark (marking, 4, 1 << 3, 2);
  keep_terrain_marking_begin_step (marking);
  keep_terrain_marking_mark (marking, 4, 1 << 5, 0);
  keep_terrain_marking_mark (marking, 5, 1 << 1, 2);
  g_assert_true (keep_terrain_marking_undo (marking));
  g_assert_false (keep_terrain_marking_undo (marking));
  text = dup_written (marking, NULL, "New", NULL);
  assert_contains (text, json ("'type':'corner'"));
  assert_contains (text, json ("'tiles':[{'id':4,'terrains':[0,1,0,2,0,1,0,1]}]"));
  assert_fails (dup_written (marking, NULL, "Other", &error), KEEP_ERROR_INVALID, "already");
  assert_fails (dup_written (marking, NULL, "", &error), KEEP_ERROR_INVALID, "needs a name");
}

static void
test_removing_a_terrain (void)
{
  g_autoptr (KeepTerrainMarking) marking = open_land ();
  g_autofree char *text = NULL;

  keep_terrain_marking_remove_terrain (marking, 1);
  text = dup_written (marking, "Land", "Land", NULL);
  assert_contains (text, json ("[{'name':'Mud','color':'#445566','weight':2}],'tiles':["
                               "{'id':7,'terrains':[0,0,1,1,0,0,0,0],'weight':0.25},{'id':9,"));
}

static void
test_spots (void)
{
  static const double points[KEEP_N_SPOTS][2] = { { -1, -4 }, { 3, -4 }, { 4, 1 },   { 4, 3 },
                                                  { 1, 4 },   { -3, 4 }, { -4, -1 }, { -3, -4 } };
  g_autoptr (KeepTerrainMarking) marking = open_land ();

  for (guint spot = 0; spot < KEEP_N_SPOTS; spot++)
    for (int is_mixed = 0; is_mixed < 2; is_mixed++)
      {
        marking->type = is_mixed ? KEEP_TERRAIN_MIXED : KEEP_TERRAIN_EDGES << spot % 2;
        g_assert_cmpuint (
            keep_terrain_marking_find_spot (marking, points[spot][0], points[spot][1]), ==, spot);
      }
}

int
main (int argc, char **argv)
{
  init_tests (&argc, &argv);
  add_test ("/terrain-marking/nothing-is-lost", test_nothing_is_lost);
  add_test ("/terrain-marking/other-bytes-stay", test_other_bytes_stay);
  add_test ("/terrain-marking/a-new-set", test_a_new_set);
  add_test ("/terrain-marking/removing-a-terrain", test_removing_a_terrain);
  add_test ("/terrain-marking/spots", test_spots);
  return g_test_run ();
}
