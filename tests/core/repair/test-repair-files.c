/* Repair as a program calls it: on files, with their backups, and with the user's choices. */

#include "config.h"

#include "support.h"

#define HEAD "{'v':1,'id':'camp','seed':7,'gen':'flat','genStamp':'tilekeep/1',"
#define EDITS "[[1,0,3],[5,2,4],[2,9,5],[8,1,6],[3,3,7]]"
#define PLAYERS "[{'id':'a','name':'Ana'},{'id':'b','name':'Bo'}]"
#define ROOM HEAD "'terrain':" EDITS ",'players':" PLAYERS "}"
#define CUT_ROOM HEAD "'terrain':" EDITS ",'players':[{'id':'a','name':'Ana'},{'id':'b','na"

/* In @text, ~ stands for a NUL. */
static const char *
write_damaged (const char *name, const char *text)
{
  g_autofree char *bytes = g_strdelimit (g_strdup (json (text)), "~", '\0');

  assert_ok (g_file_set_contents (scratch_path (name), bytes, (gssize) strlen (text), &error));
  return scratch_path (name);
}

static KeepRepair *
repair_file (const char *path, const KeepRepairChoices *choices)
{
  KeepRepair *repair;

  assert_ok (repair = keep_repair_new (path, NULL, choices, NULL, &error));
  return repair;
}

static const KeepRepairNote *
find_question (KeepRepair *repair, KeepChoice choice)
{
  GPtrArray *notes = keep_repair_get_notes (repair);

  for (guint i = 0; i < notes->len; i++)
    {
      const KeepRepairNote *note = notes->pdata[i];

      if (note->kind == KEEP_NOTE_QUESTION && note->choice == choice)
        return note;
    }
  return NULL;
}

static void
test_a_sound_file_is_left_alone (void)
{
  const char *path = write_damaged ("camp.json", ROOM);
  g_autoptr (KeepRepair) repair = repair_file (path, NULL);

  g_assert_cmpint (keep_repair_get_verdict (repair), ==, KEEP_VERDICT_ROOM);
  g_assert_false (keep_repair_is_needed (repair));
  assert_ok (keep_repair_save (repair, NULL, NULL, NULL, &error));
  assert_taken (dup_file (path), ROOM);
}

static void
test_the_original_is_kept (void)
{
  const char *path = write_damaged ("camp.json", CUT_ROOM);
  g_autoptr (KeepRepair) repair = repair_file (path, NULL);
  g_autofree char *original = NULL;

  g_assert_cmpint (keep_repair_get_verdict (repair), ==, KEEP_VERDICT_DAMAGED);
  g_assert_false (keep_repair_is_settled (repair));
  assert_taken (dup_file (path), CUT_ROOM);
  assert_ok (keep_repair_save (repair, NULL, &original, NULL, &error));
  assert_taken (dup_file (original), CUT_ROOM);
  assert_taken (dup_stored (path, "/players"), "[{'id':'a','name':'Ana'}]");
}

static void
test_writing_elsewhere (void)
{
  const char *path = write_damaged ("camp.json", CUT_ROOM);
  const char *other = write_damaged ("other.json", "{'v':1,'id':'other','seed':1}");
  g_autoptr (KeepRepair) repair = repair_file (path, NULL);

  assert_fails (keep_repair_save (repair, other, NULL, NULL, &error), KEEP_ERROR_OTHER_ROOM,
                "another room");
  assert_ok (keep_repair_save (repair, scratch_path ("out.sqlite"), NULL, NULL, &error));
  assert_taken (dup_stored (scratch_path ("out.sqlite"), "/players"), "[{'id':'a','name':'Ana'}]");
  assert_taken (dup_file (path), CUT_ROOM);
}

static void
test_a_later_save_is_not_overwritten (void)
{
  const char *path = write_damaged ("camp.json", CUT_ROOM);
  g_autoptr (KeepRepair) repair = repair_file (path, NULL);

  write_damaged ("camp.json", ROOM);
  assert_fails (keep_repair_save (repair, NULL, NULL, NULL, &error), KEEP_ERROR_CHANGED, "camp");
  assert_taken (dup_file (path), ROOM);
}

static void
test_filling_is_asked_for_and_can_come_later (void)
{
  const char *path = write_damaged ("camp.json", ROOM);
  g_autoptr (KeepRepairChoices) choices = keep_repair_choices_new ();
  g_autoptr (KeepRepair) first = NULL;
  g_autoptr (KeepRepair) second = NULL;

  assert_ok (keep_back_up (path, NULL, NULL, &error));
  first = repair_file (write_damaged ("camp.json", CUT_ROOM), NULL);
  g_assert_cmpstr (find_question (first, KEEP_CHOICE_FILL)->subject, ==, "players");
  assert_ok (keep_repair_save (first, NULL, NULL, NULL, &error));
  assert_taken (dup_stored (path, "/players"), "[{'id':'a','name':'Ana'}]");

  keep_repair_choices_set_fill (choices, (const char *const[]){ "players", NULL });
  choices->again = TRUE;
  second = repair_file (path, choices);
  assert_ok (keep_repair_save (second, NULL, NULL, NULL, &error));
  assert_taken (dup_stored (path, "/players"), PLAYERS);

  write_damaged ("camp.json", ROOM);
  assert_fails (keep_repair_new (path, NULL, choices, NULL, &error), KEEP_ERROR_CHANGED, "again");
}

static void
test_nothing_survives (void)
{
  static const char *const texts[] = { "", "~~~~~~~~", "null" };

  for (gsize i = 0; i < G_N_ELEMENTS (texts); i++)
    {
      g_autoptr (KeepRepair) repair = repair_file (write_damaged ("camp.json", texts[i]), NULL);

      g_assert_null (keep_repair_get_room (repair));
      assert_fails (keep_repair_save (repair, NULL, NULL, NULL, &error), KEEP_ERROR_DAMAGED,
                    "nothing was written");
    }
}

static void
test_a_lost_seed_is_given_not_guessed (void)
{
  const char *path = write_damaged ("camp.json", "~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~,'gen':'flat',"
                                                 "'genStamp':'tilekeep/1','terrain':" EDITS "}");
  g_autoptr (KeepRepairChoices) choices = keep_repair_choices_new ();
  g_autoptr (KeepRepair) asking = repair_file (path, NULL);
  g_autoptr (KeepRepair) answered = NULL;

  g_assert_cmpstr (find_question (asking, KEEP_CHOICE_MEMBER)->subject, ==, "seed");
  keep_repair_choices_set_seed (choices, "7");
  keep_repair_choices_set_id (choices, "camp");
  answered = repair_file (path, choices);
  g_assert_null (find_question (answered, KEEP_CHOICE_MEMBER));
  assert_taken (dup_value (keep_repair_get_room (answered), "/seed"), "7");
}

/* The hole has taken every trace of the layers, and the cut their end. */
static void
test_edits_without_a_layer (void)
{
  const char *whole = HEAD "'terrain':[[0,0,1]],'layers':[{'id':'walls','terrain':" EDITS "}]}";
  const char *damaged = HEAD "'terrain':[[0,0,1]~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~"
                             ",[5,2,4],[2,9,5],[8,1,6],[3,";
  const char *path = write_damaged ("camp.json", damaged);
  g_autoptr (KeepRepairChoices) choices = keep_repair_choices_new ();
  g_autoptr (KeepRepair) asking = repair_file (path, NULL);
  g_autoptr (KeepRepair) answered = NULL;
  g_autoptr (KeepRepair) informed = NULL;

  assert_taken (dup_value (keep_repair_get_room (asking), "/terrain"), "[[0,0,1]]");
  keep_repair_choices_set_layers (
      choices, (const char *const[]){ find_question (asking, KEEP_CHOICE_LAYER)->subject, NULL });
  answered = repair_file (path, choices);
  g_assert_cmpint (get_edit (keep_repair_get_room (answered), 2, 9), ==, 5);

  assert_ok (keep_back_up (write_damaged ("camp.json", whole), NULL, NULL, &error));
  informed = repair_file (write_damaged ("camp.json", damaged), NULL);
  assert_taken (dup_value (keep_repair_get_room (informed), "/terrain"), "[[0,0,1]]");
  assert_taken (dup_value (keep_repair_get_room (informed), "/layers/0/terrain"),
                "[[8,1,6],[5,2,4],[2,9,5]]");
}

static void
test_wrappings_come_off (void)
{
  g_autofree char *base64 = g_base64_encode ((const guchar *) json (ROOM), strlen (ROOM));
  g_autofree char *quoted = keep_json_quote (json (ROOM));
  const char *const texts[] = { base64, quoted, json ("[" ROOM "]") };

  for (gsize i = 0; i < G_N_ELEMENTS (texts); i++)
    {
      g_autoptr (KeepRepair) repair = repair_file (write_scratch ("camp.json", texts[i]), NULL);

      g_assert_cmpint (keep_repair_get_verdict (repair), ==, KEEP_VERDICT_DAMAGED);
      g_assert_true (keep_repair_is_settled (repair));
      assert_taken (dup_value (keep_repair_get_room (repair), "/players"), PLAYERS);
    }
}

static void
test_a_conflict_takes_the_chosen_side (void)
{
  const char *path =
      write_damaged ("camp.json", HEAD "'terrain':[\n<<<<<<< ours\n[0,0,1],[1,0,1]\n"
                                       "=======\n[0,0,2],[2,0,2]\n>>>>>>> theirs\n]}");
  g_autoptr (KeepRepairChoices) choices = keep_repair_choices_new ();
  g_autoptr (KeepRepair) asking = repair_file (path, NULL);
  g_autoptr (KeepRepair) answered = NULL;

  assert_taken (dup_value (keep_repair_get_room (asking), "/terrain"), "[[0,0,1],[1,0,1],[2,0,2]]");
  keep_repair_choices_set_theirs (
      choices, (const char *const[]){ find_question (asking, KEEP_CHOICE_SIDE)->subject, NULL });
  answered = repair_file (path, choices);
  assert_taken (dup_value (keep_repair_get_room (answered), "/terrain"),
                "[[0,0,2],[1,0,1],[2,0,2]]");
}

/* Other languages copy each item of a list, and may drop the list's owner first. */
static void
test_results_outlive_their_owners (void)
{
  const char *path = write_damaged ("camp.json", CUT_ROOM);
  KeepRepair *repair = repair_file (path, NULL);
  KeepReport *report = keep_check_file (path, NULL, NULL, NULL);
  KeepRepairNote *note =
      g_boxed_copy (keep_repair_note_get_type (), keep_repair_get_notes (repair)->pdata[0]);
  KeepFinding *finding =
      g_boxed_copy (keep_finding_get_type (), keep_report_get_findings (report)->pdata[0]);

  keep_repair_free (repair);
  keep_report_unref (report);
  g_assert_cmpint (note->kind, ==, KEEP_NOTE_PROBLEM);
  g_assert_cmpstr (finding->code, ==, "damaged");
  g_boxed_free (keep_repair_note_get_type (), note);
  g_boxed_free (keep_finding_get_type (), finding);
}

int
main (int argc, char **argv)
{
  init_tests (&argc, &argv);
  add_test ("/repair/a-sound-file-is-left-alone", test_a_sound_file_is_left_alone);
  add_test ("/repair/the-original-is-kept", test_the_original_is_kept);
  add_test ("/repair/writing-elsewhere", test_writing_elsewhere);
  add_test ("/repair/a-later-save-is-not-overwritten", test_a_later_save_is_not_overwritten);
  add_test ("/repair/filling-is-asked-for-and-can-come-later",
            test_filling_is_asked_for_and_can_come_later);
  add_test ("/repair/nothing-survives", test_nothing_survives);
  add_test ("/repair/a-lost-seed-is-given-not-guessed", test_a_lost_seed_is_given_not_guessed);
  add_test ("/repair/edits-without-a-layer", test_edits_without_a_layer);
  add_test ("/repair/wrappings-come-off", test_wrappings_come_off);
  add_test ("/repair/a-conflict-takes-the-chosen-side", test_a_conflict_takes_the_chosen_side);
  add_test ("/repair/results-outlive-their-owners", test_results_outlive_their_owners);
  return g_test_run ();
}
