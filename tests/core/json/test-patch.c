/* Patches between two versions of some JSON. */

#include "../support.h"
#include "json/keep-json-private.h"

static void
assert_gives (const KeepPatch *patch, KeepJson from, KeepSide side, KeepJson expected)
{
  gboolean fits;
  g_autofree char *text = keep_patch_apply (patch->steps, from, side, &fits);
  KeepJson result;

  g_assert_true (fits);
  assert_ok (keep_json_parse (text, -1, &result, &error));
  g_assert_true (keep_json_means_same (KEEP_JSON_NONE, result, expected));
}

static void
test_only_what_changed (void)
{
  static const struct
  {
    const char *before, *after, *pointers;
  } cases[] = {
    { "{'a':1,'b':{'c':2,'d':3}}", "{'a':1,'b':{'c':2,'d':4}}", "/b/d " },
    { "{'a':1,'b':2,'c':3}", "{'a':1,'c':3}", "/b " },
    { "{'a':1,'b':2}", "{'x':0,'b':2,'y':[1]}", "/a /x /y " },
    { "[1,2,3,4]", "[1,3,4]", "/1 " },
    { "[1,2]", "[0,0,1,2]", "/0 /1 " },
    { "{'a/b':[{'n':1},{'n':2}]}", "{'a/b':[{'n':1},{'n':5}]}", "/a~1b/1/n " },
    { "{'a':{'\\u0000':1}}", "{'a':{'\\u0000':2}}", "/a " },
    { "{'a':1.0}", "{'a':1}", "/a " },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      KeepJson sides[2] = { span (cases[i].before), span (cases[i].after) };
      g_auto (KeepPatch) patch = keep_patch_make (sides[KEEP_BEFORE], sides[KEEP_AFTER]);
      g_autoptr (GString) pointers = g_string_new (NULL);
      gboolean fits;

      for (guint j = 0; j < patch.steps->len; j++)
        g_string_append_printf (pointers, "%s ",
                                g_array_index (patch.steps, KeepPatchStep, j).pointer);
      g_assert_cmpstr (pointers->str, ==, cases[i].pointers);
      assert_taken (keep_patch_apply (patch.steps, sides[KEEP_AFTER], KEEP_BEFORE, &fits),
                    json (cases[i].before));
      assert_taken (keep_patch_apply (patch.steps, sides[KEEP_BEFORE], KEEP_AFTER, &fits),
                    json (cases[i].after));
    }
}

static void
test_other_values_do_not_fit (void)
{
  g_auto (KeepPatch) patch = keep_patch_make (span ("{'a':1,'b':1}"), span ("{'a':2,'b':2}"));
  gboolean fits;

  assert_taken (keep_patch_apply (patch.steps, span ("{'b':7}"), KEEP_BEFORE, &fits),
                json ("{'b':1}"));
  g_assert_false (fits);
}

static void
test_either_version_gives_the_other (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (19);

  for (int i = 0; i < 5000; i++)
    {
      g_autofree char *first = make_random_value (random, 3);
      g_autofree char *second = make_random_value (random, 3);
      KeepJson sides[2];
      g_auto (KeepPatch) patch = { 0 };

      assert_ok (keep_json_parse (first, -1, &sides[KEEP_BEFORE], &error));
      assert_ok (keep_json_parse (second, -1, &sides[KEEP_AFTER], &error));
      patch = keep_patch_make (sides[KEEP_BEFORE], sides[KEEP_AFTER]);
      for (KeepSide side = KEEP_BEFORE; side <= KEEP_AFTER; side++)
        assert_gives (&patch, sides[!side], side, sides[side]);
    }
}

int
main (int argc, char **argv)
{
  init_tests (&argc, &argv);
  add_test ("/patch/only-what-changed", test_only_what_changed);
  add_test ("/patch/other-values-do-not-fit", test_other_values_do_not_fit);
  add_test ("/patch/either-version-gives-the-other", test_either_version_gives_the_other);
  return g_test_run ();
}
