#include "config.h"

#include <glib/gstdio.h>

#include "support.h"

static gboolean
try_set (KeepProfileEditor *editor, const char *pointer, const char *value, GError **error)
{
  g_autoptr (KeepProfileEdit) edit = keep_profile_editor_begin (editor, pointer);

  keep_profile_edit_set (edit, pointer, value != NULL ? json (value) : NULL);
  return keep_profile_editor_commit (editor, edit, error);
}

static KeepProfileEditor *
open_text (const char *text)
{
  return keep_profile_editor_open (write_scratch ("tilekeep.profile", json (text)));
}

static void
assert_file (KeepProfileEditor *editor, const char *expected)
{
  g_autofree char *text = dup_file (keep_profile_editor_get_path (editor));

  g_assert_cmpstr (text, ==, json (expected));
}

static void
test_makes_a_readable_file (void)
{
  const char *path = scratch_path ("tilekeep.profile");
  g_autoptr (KeepProfileEditor) editor = keep_profile_editor_open (path);
  g_autoptr (KeepProfileEdit) edit = keep_profile_editor_begin (editor, "Step");

  keep_profile_edit_set (edit, "/items/rope", json ("{'stack':20}"));
  keep_profile_edit_set (edit, "/items/salt/stack", "5");
  keep_profile_edit_set_tile (edit, 1000, "name", json ("'Moss'"));
  keep_profile_edit_set_tile (edit, keep_tile_from_text ("mud"), "solid", "true");
  keep_profile_edit_set_tile (edit, 1000, "solid", "true");
  keep_profile_edit_set (edit, "/sprites/cat/anchor/x", "1");
  assert_ok (keep_profile_editor_commit (editor, edit, &error));
  assert_file (editor, "{\n"
                       "  'builtIn': ['tiles', 'sprites', 'blueprints'],\n"
                       "  'items': {\n"
                       "    'rope': {'stack': 20},\n"
                       "    'salt': {'stack': 5}\n"
                       "  },\n"
                       "  'tiles': [\n"
                       "    {'id': 1000, 'name': 'Moss', 'solid': true},\n"
                       "    {'id': 'mud', 'solid': true}\n"
                       "  ],\n"
                       "  'sprites': {\n"
                       "    'cat': {'anchor': {'x': 1}}\n"
                       "  }\n"
                       "}\n");
  g_assert_cmpstr (keep_profile_editor_get_undo_label (editor), ==, "Step");
  assert_ok (keep_profile_editor_undo (editor, &error));
  g_assert_false (g_file_test (path, G_FILE_TEST_EXISTS));
  assert_ok (keep_profile_editor_redo (editor, &error));
  g_assert_true (g_file_test (path, G_FILE_TEST_EXISTS));
}

static void
test_keeps_other_bytes (void)
{
  g_autoptr (KeepProfileEditor) editor =
      open_text ("// ours\r\n{\r\n\t'hoursPerDay':4.50, /* why */\r\n\t'tileSize':16\r\n}\r\n\r\n");

  assert_ok (try_set (editor, "/tileSize", "8", &error));
  assert_ok (try_set (editor, "/items/rope", "{'stack':2}", &error));
  assert_file (editor, "// ours\r\n{\r\n\t'hoursPerDay':4.50, /* why */\r\n\t'tileSize':8,\r\n"
                       "\t'items':{\r\n\t\t'rope':{'stack':2}\r\n\t}\r\n}\r\n\r\n");
}

static void
test_refusals_change_nothing (void)
{
  const char *text = "{'typo':1,'generators':{'g':{'command':['true']}}}";
  g_autoptr (KeepProfileEditor) editor = open_text (text);

  assert_fails (try_set (editor, "/tileSize", "'big'", &error), KEEP_ERROR_PROFILE, "a number");
  assert_fails (try_set (editor, "/generators/g/command/0", "'false'", &error), KEEP_ERROR_PROFILE,
                "only in its file");
  assert_fails (try_set (editor, "/typo/deeper", "1", &error), KEEP_ERROR_NOT_FOUND, "neither");
  g_assert_false (try_set (editor, "/name", "{", NULL));
  assert_file (editor, text);
  g_assert_null (keep_profile_editor_get_undo_label (editor));
  assert_ok (try_set (editor, "/name", "'A fault that was there is no obstacle'", &error));

  write_scratch ("tilekeep.profile", "{\"tiles\":[");
  g_assert_false (try_set (editor, "/name", "'x'", NULL));
  assert_file (editor, "{'tiles':[");
}

static void
test_outside_change_is_never_lost (void)
{
  g_autoptr (KeepProfileEditor) editor = open_text ("{'name':'a'}");
  g_autoptr (KeepProfileEdit) edit = NULL;

  assert_ok (try_set (editor, "/name", "'b'", &error));
  write_scratch ("tilekeep.profile", json ("{'name':'theirs'}"));
  assert_fails (keep_profile_editor_undo (editor, &error), KEEP_ERROR_CHANGED, "Another program");

  edit = keep_profile_editor_begin (editor, "Step");
  keep_profile_edit_set (edit, "/tileSize", "8");
  write_scratch ("tilekeep.profile", json ("{'name':'again'}"));
  assert_fails (keep_profile_editor_commit (editor, edit, &error), KEEP_ERROR_CHANGED, "Another");
  assert_ok (try_set (editor, "/tileSize", "8", &error));
  assert_file (editor, "{'name':'again','tileSize':8}");
}

static gboolean
needs_trust (KeepProfileEditor *editor)
{
  g_autoptr (KeepProfile) profile = keep_profile_load (keep_profile_editor_get_path (editor));

  return keep_profile_needs_trust (profile);
}

/* The command's files include the profile itself, and the image that is copied beside it. */
static void
test_trust_stays_as_it_was (void)
{
  g_autoptr (KeepProfileEditor) editor = NULL;
  g_autoptr (KeepProfile) profile = NULL;
  g_autofree char *name = NULL;

  g_mkdir (scratch_path ("game"), 0700);
  write_scratch ("game/gen.js", "1");
  editor = keep_profile_editor_open (write_scratch (
      "game/tilekeep.profile", json ("{'generators':{'g':{'command':['true'],'files':['.']}}}")));
  assert_ok (try_set (editor, "/name", "'a'", &error));
  g_assert_true (needs_trust (editor));

  profile = keep_profile_load (keep_profile_editor_get_path (editor));
  assert_ok (keep_profile_set_trusted (profile, TRUE, &error));
  assert_ok (try_set (editor, "/name", "'b'", &error));
  assert_ok (name = keep_profile_editor_adopt_image (editor, write_scratch ("a.png", "x"), &error));
  g_assert_false (needs_trust (editor));
  assert_ok (keep_profile_editor_undo (editor, &error));
  g_assert_false (needs_trust (editor));

  write_scratch ("game/gen.js", "2");
  assert_ok (try_set (editor, "/name", "'c'", &error));
  g_assert_true (needs_trust (editor));
}

static void
test_provisional_profile_moves (void)
{
  g_autofree char *path = keep_make_provisional_profile_path ();
  g_autoptr (KeepProfileEditor) editor = keep_profile_editor_open (path);
  g_autoptr (KeepProfileEditor) moved = NULL;
  g_autoptr (KeepProfileEdit) edit = keep_profile_editor_begin (editor, "Step");

  g_mkdir_with_parents (scratch_path ("game/art"), 0700);
  write_scratch ("game/far.png", "another");
  keep_profile_edit_take (edit, "/tilesets/near/image",
                          keep_json_quote (write_scratch ("game/art/near.png", "near")));
  keep_profile_edit_take (edit, "/tilesets/far/image",
                          keep_json_quote (write_scratch ("far.png", "far")));
  assert_ok (keep_profile_editor_commit (editor, edit, &error));
  g_assert_true (keep_profile_path_is_provisional (path));

  assert_ok (keep_provisional_profile_copy (editor, scratch_path ("game"), &error));
  moved = keep_profile_editor_open (scratch_path ("game/tilekeep.profile"));
  assert_taken (
      keep_json_dup_strict (keep_json_member (keep_profile_editor_get_json (moved), "tilesets")),
      json ("{'near':{'image':'art/near.png'},'far':{'image':'far-2.png'}}"));
  assert_taken (dup_file (scratch_path ("game/far.png")), "another");
  assert_taken (dup_file (scratch_path ("game/far-2.png")), "far");
  g_assert_false (keep_provisional_profile_copy (editor, scratch_path ("game"), NULL));
}

static void
test_draft_finds_its_profile (void)
{
  g_autofree char *path = keep_make_provisional_profile_path ();
  g_autoptr (KeepProfileEditor) editor = keep_profile_editor_open (path);
  g_autoptr (KeepDraft) draft = keep_draft_new (NULL);
  g_autoptr (KeepProfile) profile = NULL;
  g_autoptr (KeepRoom) room = NULL;
  g_autoptr (KeepRoom) recovered = NULL;
  KeepStore *store;

  keep_provisional_profile_own (editor);
  assert_ok (try_set (editor, "/name", "'a'", &error));
  profile = keep_profile_load (path);
  room = try_room (json ("{'seed':1}"), profile, NULL);
  assert_ok (keep_draft_write (draft, keep_room_get_snapshot (room), NULL, &error));
  assert_ok (recovered = keep_draft_load (draft, builtin_profile (), &store, NULL, &error));
  g_assert_cmpstr (
      keep_profile_get_path (keep_snapshot_get_profile (keep_room_get_snapshot (recovered))), ==,
      path);
  g_clear_object (&editor);
  g_assert_false (g_file_test (path, G_FILE_TEST_EXISTS));
}

#define N_NAMES 5
#define N_STEPS 40

/* What the profile should mean; 0 where it has no such item or tile. */
typedef struct
{
  int stacks[N_NAMES];
  int tile_names[N_NAMES];
} Model;

static const char *const item_names[N_NAMES] = { "rope", "a/b", "c~d", "Öl", "x\"y" };

static void
change_randomly (GRand *random, KeepProfileEdit *edit, Model *model)
{
  int which = g_rand_int_range (random, 0, N_NAMES);
  int other = g_rand_int_range (random, 0, N_NAMES);
  int value = g_rand_int_range (random, 1, 100000);
  g_autofree char *item = keep_json_pointer_append ("/items", item_names[which]);
  g_autofree char *stack = g_strconcat (item, "/stack", NULL);
  g_autofree char *name = g_strdup_printf ("\"%d\"", value);

  switch (g_rand_int_range (random, 0, 5))
    {
    case 0:
      keep_profile_edit_take (edit, stack, g_strdup_printf ("%d", model->stacks[which] = value));
      break;
    case 1:
      keep_profile_edit_remove (edit, item);
      model->stacks[which] = 0;
      break;
    case 2:
      if (model->stacks[which] == 0 || model->stacks[other] != 0)
        break;
      keep_profile_edit_rename (edit, item, item_names[other]);
      model->stacks[other] = model->stacks[which];
      model->stacks[which] = 0;
      break;
    default:
      model->tile_names[which] = other > 0 ? value : 0;
      keep_profile_edit_set_tile (edit, 100 + which, "name", other > 0 ? name : NULL);
    }
}

static void
assert_means (const char *text, const Model *model)
{
  KeepJson root;

  assert_ok (keep_json_parse (text, -1, &root, &error));
  for (int i = 0; i < N_NAMES; i++)
    {
      KeepJson item = keep_json_member (keep_json_member (root, "items"), item_names[i]);
      g_autofree char *name = keep_json_dup_string (
          keep_json_member (keep_find_tile_entry (root, 100 + i, NULL), "name"));
      gint64 stack = 0;

      keep_json_get_int (keep_json_member (item, "stack"), &stack);
      g_assert_cmpint (stack, ==, model->stacks[i]);
      g_assert_cmpint (name != NULL ? g_ascii_strtoll (name, NULL, 10) : 0, ==,
                       model->tile_names[i]);
    }
}

/* Any run of steps, undos and redos means what the model does, keeps the hand-written parts, and
 * comes back to the very bytes that each state had. */
static void
test_steps_follow_the_model (gconstpointer start)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (g_str_hash (start));
  g_autoptr (KeepProfileEditor) editor = open_text (start);
  g_autoptr (GPtrArray) texts = g_ptr_array_new_with_free_func (g_free);
  Model models[N_STEPS + 1] = { 0 };
  guint now = 0;

  g_ptr_array_add (texts, g_strdup (json (start)));
  for (int i = 0; i < N_STEPS; i++)
    {
      int choice = g_rand_int_range (random, 0, 5);
      g_autoptr (KeepProfileEdit) edit = keep_profile_editor_begin (editor, "Step");
      g_autofree char *text = NULL;
      Model model = models[now];

      for (int n = g_rand_int_range (random, 1, 5); n > 0; n--)
        change_randomly (random, edit, &model);
      assert_ok (choice == 0   ? keep_profile_editor_undo (editor, &error)
                 : choice == 1 ? keep_profile_editor_redo (editor, &error)
                               : keep_profile_editor_commit (editor, edit, &error));
      text = dup_file (keep_profile_editor_get_path (editor));
      if (choice == 0)
        now -= now > 0;
      else if (choice == 1)
        now += now + 1 < texts->len;
      else if (!g_str_equal (text, texts->pdata[now]))
        {
          g_ptr_array_set_size (texts, (int) ++now);
          g_ptr_array_add (texts, g_strdup (text));
        }
      if (choice > 1)
        models[now] = model;
      g_assert_cmpstr (text, ==, texts->pdata[now]);
      assert_means (text, &models[now]);
      assert_contains (text, json ("'hoursPerDay' :  4.50e0"));
      assert_contains (text, "/* by hand */");
    }
}

static void
count_signal (guint *count)
{
  ++*count;
}

static gboolean
file_contains (KeepProfileEditor *editor, const char *part)
{
  g_autofree char *text = dup_file (keep_profile_editor_get_path (editor));

  return strstr (text, part) != NULL;
}

static void
test_writes_in_the_background (void)
{
  g_autoptr (KeepProfileEditor) editor = open_text ("{'tileSize':16}");
  guint n_stored = 0;
  guint n_failed = 0;

  keep_profile_editor_write_in_background (editor);
  g_signal_connect_swapped (editor, "stored", G_CALLBACK (count_signal), &n_stored);
  g_signal_connect_swapped (editor, "failed", G_CALLBACK (count_signal), &n_failed);
  assert_ok (try_set (editor, "/tileSize", "8", &error));
  assert_ok (try_set (editor, "/hoursPerDay", "4", &error));
  assert_ok (try_set (editor, "/tileSize", "2", &error));
  assert_ok (keep_profile_editor_undo (editor, &error));
  keep_finish_profile_writes ();
  assert_file (editor, "{'tileSize':8,'hoursPerDay':4}");
  g_assert_cmpuint (n_stored, ==, 1);

  /* Another program writes between two of our steps, before the editor can look. */
  assert_ok (try_set (editor, "/tileSize", "32", &error));
  while (!file_contains (editor, "32"))
    g_usleep (1000);
  write_scratch ("tilekeep.profile", json ("{'tileSize':1}"));
  assert_ok (try_set (editor, "/tileSize", "64", &error));
  keep_finish_profile_writes ();
  assert_file (editor, "{'tileSize':1}");
  g_assert_cmpuint (n_failed, ==, 1);
  assert_taken (
      keep_json_dup_text (keep_json_member (keep_profile_editor_get_json (editor), "tileSize")),
      "1");
  g_assert_null (keep_profile_editor_get_undo_label (editor));
}

int
main (int argc, char **argv)
{
  init_tests (&argc, &argv);
  add_test ("/profile-editor/makes-a-readable-file", test_makes_a_readable_file);
  add_test ("/profile-editor/keeps-other-bytes", test_keeps_other_bytes);
  add_test ("/profile-editor/refusals-change-nothing", test_refusals_change_nothing);
  add_test ("/profile-editor/outside-change-is-never-lost", test_outside_change_is_never_lost);
  add_test ("/profile-editor/writes-in-the-background", test_writes_in_the_background);
  add_test ("/profile-editor/trust-stays-as-it-was", test_trust_stays_as_it_was);
  add_test ("/profile-editor/provisional-profile-moves", test_provisional_profile_moves);
  add_test ("/profile-editor/draft-finds-its-profile", test_draft_finds_its_profile);
  add_data_test ("/profile-editor/model/compact", "{'hoursPerDay' :  4.50e0/* by hand */}",
                 test_steps_follow_the_model);
  add_data_test ("/profile-editor/model/lines",
                 "{\n  'items': { /* by hand */\n  },\n  'tiles': [],\n"
                 "  'hoursPerDay' :  4.50e0, // end\n}\n",
                 test_steps_follow_the_model);
  return g_test_run ();
}
