/* The fields that blueprints declare: their defaults, controls, checks and arrows. */

#include "config.h"

#include "forms.h"

#define PROFILE                                                                                    \
  "{'tiles':[{'id':1}],'items':{'key':{}},'components':{},'blueprints':{"                          \
  "'door':{'record':{'sprite':'sign'},'fields':{'leadsTo':{'type':'reference','to':'door'}}},"     \
  "'guard':{'record':{'sprite':'npc'},'fields':{"                                                  \
  "'speed':{'type':'number','min':0,'max':10,'default':2},"                                        \
  "'lives':{'type':'number','whole':true},"                                                        \
  "'line':{'type':'text','at':'/talk/line','label':'Says'},"                                       \
  "'armed':{'type':'switch'},"                                                                     \
  "'mood':{'type':'choice','choices':['calm','7'],'default':'calm'},"                              \
  "'cloak':{'type':'color'},'floor':{'type':'tile'},'drops':{'type':'item'},"                      \
  "'patrol':{'type':'point','list':true},'home':{'type':'point','absolute':true},"                 \
  "'waits':{'type':'number','min':1,'list':true},'wards':{'type':'reference','list':true}}}}}"

static KeepRoom *
load (const char *entities)
{
  g_autoptr (KeepProfile) profile = load_profile (PROFILE);
  g_autofree char *text = g_strdup_printf ("{'v':1,'terrain':[],'entities':[%s]}", entities);

  g_assert_null (keep_profile_get_problems (profile)[0]);
  return try_room (json (text), profile, NULL);
}

#define GUARD(members) "{'blueprint':'guard','pos':{'x':64,'y':32}" members "}"
#define DOOR(x) "{'blueprint':'door','pos':{'x':" #x ",'y':0}}"

static KeepPartRef
get_entity (KeepRoom *room, guint index)
{
  return (KeepPartRef){ get_handle (room, KEEP_KIND_ENTITIES, index), (char *) "" };
}

static void
test_placing (void)
{
  g_autoptr (KeepRoom) room = load ("");
  g_autoptr (KeepTransaction) transaction = keep_transaction_new (room, "", NULL);

  assert_ok (keep_transaction_place (transaction, KEEP_KIND_ENTITIES, "guard", 1, 2, &error));
  assert_taken (
      dup_value (room, "/entities/0"),
      "{'sprite':'npc','blueprint':'guard','speed':2,'mood':'calm','pos':{'x':32,'y':64}}");
}

static void
test_controls (void)
{
  static const struct
  {
    const char *label;
    KeepControlType type;
    const char *typed;
    const char *pointer;
    const char *stored;
  } cases[] = {
    { "Speed", KEEP_CONTROL_SLIDER, "2.5", "/entities/0/speed", "2.5" },
    { "Lives", KEEP_CONTROL_NUMBER, "3", "/entities/0/lives", "3" },
    { "Says", KEEP_CONTROL_TEXT, "12", "/entities/0/talk", "{'line':'12'}" },
    { "Armed", KEEP_CONTROL_SWITCH, "true", "/entities/0/armed", "true" },
    { "Mood", KEEP_CONTROL_CHOICE, "7", "/entities/0/mood", "'7'" },
    { "Cloak", KEEP_CONTROL_PICKER, "#00ff00", "/entities/0/cloak", "'#00ff0080'" },
    { "Floor", KEEP_CONTROL_PICKER, "1", "/entities/0/floor", "1" },
    { "Drops", KEEP_CONTROL_PICKER, "key", "/entities/0/drops", "'key'" },
    { "Add to Waits", KEEP_CONTROL_CREATE, "", "/entities/0/waits", "[1]" },
    { "Add to Waits", KEEP_CONTROL_CREATE, "", "/entities/0/waits", "[1,1]" },
    { "Entry 2", KEEP_CONTROL_NUMBER, "5", "/entities/0/waits", "[1,5]" },
    { "Entry 1", KEEP_CONTROL_NUMBER, NULL, "/entities/0/waits", "[5]" },
  };
  g_autoptr (KeepRoom) room = load (GUARD (",'speed':1,'cloak':'#ff000080'"));
  KeepHandle guard = get_entity (room, 0).handle;

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (KeepForm) form = make_form (room, guard, KEEP_FORM_READABLE);

      g_assert_cmpint (find_control (form, cases[i].label)->type, ==, cases[i].type);
      g_assert_true (keep_control_is_picked_on_canvas (find_control (form, "Home")));
      assert_ok (submit_to (room, form, cases[i].label, cases[i].typed, &error));
      assert_taken (dup_value (room, cases[i].pointer), cases[i].stored);
    }
  assert_fails (submit (room, guard, "Speed", "11", &error), KEEP_ERROR_INVALID, "at most 10");
  assert_fails (submit (room, guard, "Lives", "1.5", &error), KEEP_ERROR_INVALID, "whole");
  assert_fails (submit (room, guard, "Lives", "1,5", &error), KEEP_ERROR_INVALID, "number");
  assert_fails (submit (room, guard, "Mood", "sad", &error), KEEP_ERROR_INVALID, "choices");
}

/* A field of one blueprint says nothing of another's member of that name. */
static void
test_several (void)
{
  g_autoptr (KeepRoom) room =
      load (GUARD (",'mood':'calm'") "," GUARD (",'mood':'7'") ",{'mood':'x'}");
  g_autoptr (KeepSelection) selection = keep_selection_new ();

  for (guint i = 0; i < 3; i++)
    {
      g_autoptr (KeepForm) form = NULL;

      keep_selection_add (selection, get_entity (room, i).handle, "");
      form = keep_form_new (keep_room_get_snapshot (room), selection, KEEP_FORM_READABLE, NULL,
                            NULL, NULL);
      g_assert_cmpint (find_control (form, "Mood")->type, ==,
                       i < 2 ? KEEP_CONTROL_CHOICE : KEEP_CONTROL_FIELD);
    }
}

static char *
dup_findings (KeepRoom *room)
{
  g_autoptr (KeepReport) report = keep_check (keep_room_get_snapshot (room), NULL, NULL, NULL);
  GPtrArray *findings = keep_report_get_findings (report);
  GString *all = g_string_new (NULL);

  for (guint i = 0; i < findings->len; i++)
    {
      const KeepFinding *finding = findings->pdata[i];

      if (finding->handle != 0)
        g_string_append_printf (all, "%s %s;", finding->code, finding->field);
    }
  return g_string_free (all, FALSE);
}

static void
test_check (void)
{
  static const char *const cases[][2] = {
    { GUARD (",'speed':null,'patrol':[],'floor':1,'drops':'key','talk':{'line':''}"), "" },
    { GUARD (",'speed':'2'"), "field-value /speed;" },
    { GUARD (",'lives':0.5"), "field-value /lives;" },
    { GUARD (",'talk':{'line':3}"), "field-value /talk/line;" },
    { GUARD (",'armed':1"), "field-value /armed;" },
    { GUARD (",'mood':7"), "field-value /mood;" },
    { GUARD (",'cloak':'red'"), "field-value /cloak;" },
    { GUARD (",'floor':2"), "field-value /floor;" },
    { GUARD (",'drops':'axe'"), "unknown-item /drops;" },
    { GUARD (",'patrol':[{'x':1,'y':2},{'x':1}]"), "field-value /patrol/1;" },
    { GUARD (",'waits':1"), "field-value /waits;" },
    { GUARD (",'id':'g','wards':['g','h']"), "dangling-reference /wards/1;" },
    { GUARD (",'id':'g'") ",{'blueprint':'door','leadsTo':'g'}", "field-value /leadsTo;" },
    { "{'tilekeep':{'shape':'star','rotation':'x'}}",
      "field-value /tilekeep/shape;field-value /tilekeep/rotation;" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (KeepRoom) room = load (cases[i][0]);

      assert_taken (dup_findings (room), cases[i][1]);
    }
}

static void
test_references (void)
{
  g_autoptr (KeepRoom) room = load (DOOR (0) "," DOOR (320) "," GUARD (""));
  g_autoptr (KeepTransaction) transaction = keep_transaction_new (room, "", NULL);
  g_autoptr (KeepSelection) doors = keep_selection_new ();
  g_autoptr (KeepSelection) copies = NULL;
  KeepPartRef first = get_entity (room, 0);
  KeepPartRef second = get_entity (room, 1);
  KeepPartRef guard = get_entity (room, 2);
  g_autoptr (GArray) arrows = NULL;

  assert_fails (keep_transaction_set_reference (transaction, &first, "leadsTo", -1, &guard, &error),
                KEEP_ERROR_INVALID, "only a “Door”");
  assert_fails (keep_transaction_set_reference (transaction, &first, "leadsTo", -1, &first, &error),
                KEEP_ERROR_INVALID, "other than");
  assert_ok (keep_transaction_set_reference (transaction, &first, "leadsTo", -1, &second, &error));
  assert_taken (dup_findings (room), "");

  /* The copy of a pair refers within itself. */
  keep_selection_add (doors, first.handle, "");
  keep_selection_add (doors, second.handle, "");
  assert_ok (copies = keep_transaction_duplicate (transaction, doors, 0, 5, &error));
  arrows = keep_snapshot_list_arrows (keep_room_get_snapshot (room), NULL, NULL);
  g_assert_cmpuint (arrows->len, ==, 2);
  for (guint i = 0; i < 2; i++)
    {
      KeepArrow arrow = g_array_index (arrows, KeepArrow, i);

      g_assert_true (arrow.is_reference);
      g_assert_cmpfloat (arrow.to.x - arrow.from.x, ==, 10);
      g_assert_cmpfloat (arrow.to.y, ==, 5 * i);
    }
  assert_ok (keep_transaction_set_field (transaction, second.handle, "", NULL, &error));
  assert_taken (dup_findings (room), "dangling-reference /leadsTo;");
}

/* Neither the name nor the look of this value says that it is a reference. */
static void
test_copying_numbered_references (void)
{
  g_autoptr (KeepRoom) room = load (GUARD (",'id':1,'wards':[2],'lives':2") "," GUARD (",'id':2"));
  g_autoptr (KeepTransaction) transaction = keep_transaction_new (room, "", NULL);
  g_autoptr (KeepSelection) guards =
      keep_snapshot_select_drawn (keep_room_get_snapshot (room), NULL, NULL);
  g_autoptr (KeepSelection) copies = NULL;

  assert_ok (copies = keep_transaction_duplicate (transaction, guards, 0, 5, &error));
  assert_taken (dup_value (room, "/entities/3/id"), "4");
  assert_taken (dup_value (room, "/entities/2/wards"), "[4]");
  assert_taken (dup_value (room, "/entities/2/lives"), "2");
}

static void
test_points (void)
{
  g_autoptr (KeepRoom) room = load (GUARD (""));
  g_autoptr (KeepTransaction) transaction = keep_transaction_new (room, "", NULL);
  KeepPartRef guard = get_entity (room, 0);
  g_autoptr (KeepRegion) region =
      keep_region_new_shape (KEEP_SHAPE_RECTANGLE, (KeepRect){ 0, 0, 5, 5 }, NULL);
  g_autoptr (KeepRegion) turned = NULL;
  g_autoptr (GArray) arrows = NULL;

  assert_ok (
      keep_transaction_set_point (transaction, &guard, "patrol", -1, (KeepVector){ 5, 1 }, &error));
  assert_ok (
      keep_transaction_set_point (transaction, &guard, "patrol", -1, (KeepVector){ 0, 0 }, &error));
  assert_ok (keep_transaction_set_point (transaction, &guard, "patrol", 1, (KeepVector){ 5, 3.5 },
                                         &error));
  assert_ok (
      keep_transaction_set_point (transaction, &guard, "home", -1, (KeepVector){ 1, 1 }, &error));
  assert_taken (dup_value (room, "/entities/0/patrol"), "[{'x':96,'y':0},{'x':96,'y':80}]");
  assert_taken (dup_value (room, "/entities/0/home"), "{'x':32,'y':32}");

  assert_ok (turned = keep_transaction_turn_region (transaction, region, KEEP_TURN_RIGHT, &error));
  arrows = keep_snapshot_list_arrows (keep_room_get_snapshot (room), NULL, NULL);
  g_assert_cmpuint (arrows->len, ==, 3);
  g_assert_cmpmem (&g_array_index (arrows, KeepArrow, 1).from, sizeof (KeepVector),
                   (&(KeepVector){ 4, 5 }), sizeof (KeepVector));
  g_assert_cmpmem (&g_array_index (arrows, KeepArrow, 1).to, sizeof (KeepVector),
                   (&(KeepVector){ 1.5, 5 }), sizeof (KeepVector));
}

static void
test_a_way_starts_at_the_position (void)
{
  g_autoptr (KeepRoom) room = load (GUARD (",'sprite':'npc','patrol':[{'x':96,'y':0}]"));
  g_autoptr (GArray) arrows = keep_snapshot_list_arrows (keep_room_get_snapshot (room), NULL, NULL);
  KeepArrow arrow = g_array_index (arrows, KeepArrow, 0);

  g_assert_cmpfloat (arrow.to.x - arrow.from.x, ==, 3);
  g_assert_cmpfloat (arrow.to.y, ==, arrow.from.y);
}

static void
test_naming_a_shape (void)
{
  g_autoptr (KeepRoom) room = load ("{'pos':{'x':0,'y':0},'tilekeep':{'shape':'ellipse'}}");

  assert_ok (submit (room, get_entity (room, 0).handle, "Name", "Pond", &error));
  assert_taken (dup_value (room, "/entities/0/name"), "'Pond'");
}

static void
test_new_blueprint (void)
{
  g_autoptr (KeepRoom) room = load ("{'id':'a','blueprint':'door','pos':{'x':5,'y':6},'leadsTo':'b'"
                                    ",'owner':'p','hp':1.50,'tilekeep':{'locked':true}}");
  KeepPartRef ref = get_entity (room, 0);
  KeepPart part;
  g_autoptr (KeepRecord) record =
      keep_part_ref_resolve (&ref, keep_room_get_snapshot (room), &part);

  g_assert_nonnull (record);
  assert_taken (
      keep_part_dup_blueprint (&part, "gate", FALSE, NULL),
      "{'persist':true,'record':{'blueprint':'gate','pos':{'x':0,'y':0},'leadsTo':null,'hp':1.50},"
      "'fields':{'leadsTo':{'type':'reference','to':'door'}}}");
}

static void
test_goods_are_copied_only_if_asked (void)
{
  g_autoptr (KeepRoom) room =
      load ("{'sprite':'chest','inventory':[{'item':'gold','count':9}]},"
            "{'loot':{'item':'gold','count':2}},{'sprite':'chest','inventory':[]}");
  g_autoptr (GPtrArray) records =
      g_ptr_array_new_with_free_func ((GDestroyNotify) keep_record_unref);
  KeepPart parts[3];

  for (guint i = 0; i < G_N_ELEMENTS (parts); i++)
    {
      KeepPartRef ref = get_entity (room, i);

      g_ptr_array_add (records,
                       keep_part_ref_resolve (&ref, keep_room_get_snapshot (room), &parts[i]));
      g_assert_cmpint (keep_part_holds_goods (&parts[i]), ==, i < 2);
    }
  assert_taken (keep_part_dup_blueprint (&parts[0], "a", FALSE, NULL),
                "{'persist':true,'record':{'sprite':'chest','inventory':[],'blueprint':'a'}}");
  assert_fails (keep_part_dup_blueprint (&parts[1], "a", FALSE, &error), KEEP_ERROR_INVALID,
                "goods");
  assert_taken (keep_part_dup_blueprint (&parts[1], "a", TRUE, NULL),
                "{'persist':true,'record':{'loot':{'item':'gold','count':2},'blueprint':'a'}}");
}

/* A game's own record must not get fields because it looks like one of ours. */
static void
test_built_in_blueprints (void)
{
  g_autoptr (KeepProfile) profile =
      load_profile ("{'builtIn':['blueprints'],'blueprints':{'crop':{'record':{'mine':1},'fields':{"
                    "'by':{'type':'reference','to':'sign'}}}}}");
  g_auto (GStrv) names = keep_profile_list_blueprints (profile, KEEP_KIND_ENTITIES);
  GPtrArray *all = keep_profile_get_blueprints (profile);

  g_assert_null (keep_profile_get_problems (profile)[0]);
  g_assert_cmpstr (names[0], ==, "crop");
  g_assert_false (g_strv_contains ((const char *const *) names + 1, "crop"));
  g_assert_true (g_strv_contains ((const char *const *) names, "campfire"));
  for (guint i = 0; i < all->len; i++)
    {
      const KeepBlueprint *blueprint = all->pdata[i];
      KeepKind kind = keep_blueprint_get_kind (blueprint, profile);
      g_autofree char *alike = keep_json_format ("{'type':%s}", blueprint->name);
      g_autofree char *placed = keep_blueprint_dup_record (blueprint, profile);

      g_assert_cmpint (keep_profile_find_typed_blueprint (
                           profile, kind, (KeepJson){ alike, strlen (alike) }) != NULL,
                       ==, i == 0);
      g_assert_cmpint (keep_profile_find_typed_blueprint (
                           profile, kind, (KeepJson){ placed, strlen (placed) }) != NULL,
                       ==, blueprint->fields->len > 0);
    }
}

static void
test_faulty_fields (void)
{
  static const char *const cases[][2] = {
    { "{'type':'number','min':2,'max':1}", "above the maximum" },
    { "{'type':'choice'}", "choices" },
    { "{'type':'text','at':''}", "whole record" },
    { "{'type':'switch','default':1}", "true or false" },
    { "{'type':'reference','to':'gone'}", "no blueprint" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *text =
          g_strdup_printf ("{'blueprints':{'a':{'fields':{'f':%s}}}}", cases[i][0]);
      g_autoptr (KeepProfile) profile = load_profile (text);

      assert_contains (keep_profile_get_problems (profile)[0], cases[i][1]);
    }
}

int
main (int argc, char **argv)
{
  init_tests (&argc, &argv);
  add_test ("/fields/placing", test_placing);
  add_test ("/fields/controls", test_controls);
  add_test ("/fields/several", test_several);
  add_test ("/fields/check", test_check);
  add_test ("/fields/references", test_references);
  add_test ("/fields/copying-numbered-references", test_copying_numbered_references);
  add_test ("/fields/points", test_points);
  add_test ("/fields/a-way-starts-at-the-position", test_a_way_starts_at_the_position);
  add_test ("/fields/naming-a-shape", test_naming_a_shape);
  add_test ("/fields/new-blueprint", test_new_blueprint);
  add_test ("/typed-fields/goods-are-copied-only-if-asked", test_goods_are_copied_only_if_asked);
  add_test ("/fields/built-in-blueprints", test_built_in_blueprints);
  add_test ("/fields/faulty", test_faulty_fields);
  return g_test_run ();
}
