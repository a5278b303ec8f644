#include "config.h"

#include "support.h"
#include "json/keep-json-private.h"

static void
test_faults_name_their_place (void)
{
  static const char *const cases[][2] = {
    { "{'a':010}", "1:7: A number cannot start with a zero" },
    { "{'a':1}{'b':2}", "1:8: There is more text" },
    { "[1,\r\n NaN]", "2:2: NaN and Infinity" },
    { "{'é':1,5}", "1:8: This looks like a decimal comma" },
    { "['a\\q']", "1:4: This backslash" },
    { "[1 /* open", "1:4: This comment is never closed" },
    { "[1,,2]", "1:4: A value is missing" },
    { "[12", "cut short" },
  };
  g_autofree char *deep = g_strnfill (200000, '[');
  KeepJson value;

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    assert_fails (keep_json_parse (json (cases[i][0]), -1, &value, &error), KEEP_ERROR_SYNTAX,
                  cases[i][1]);
  assert_fails (keep_json_parse (deep, -1, &value, &error), KEEP_ERROR_LIMIT, "1:257:");
}

static void
test_integers_in_any_spelling (void)
{
  static const char *const twelves[] = { "12", "12.0", "1.2e1", "120E-1", "'12'" };
  static const char *const others[] = { "12.5", "'12a'", "1e19", "null", "''", "[12]" };
  gint64 number;

  for (gsize i = 0; i < G_N_ELEMENTS (twelves); i++)
    {
      g_assert_true (keep_json_get_int (span (twelves[i]), &number));
      g_assert_cmpint (number, ==, 12);
    }
  for (gsize i = 0; i < G_N_ELEMENTS (others); i++)
    g_assert_false (keep_json_get_int (span (others[i]), &number));
  g_assert_true (keep_json_get_int (span ("76561198000000001"), &number));
  g_assert_cmpint (number, ==, 76561198000000001);
}

static void
test_lookup (void)
{
  KeepJson root = span ("{'a/b':{'~':[1,2]},'k':1,'\\u006b':2}");

  assert_taken (keep_json_dup_strict (keep_json_lookup (root, "/a~1b/~0/1")), "2");
  assert_taken (keep_json_dup_strict (keep_json_lookup (root, "/k")), "2");
  g_assert_null (keep_json_lookup (root, "/a~1b/~0/01").text);
  assert_taken (keep_json_dup_string (span ("'\\ud83d\\ude00 \\ud83d'")), "😀 \xef\xbf\xbd");
}

static void
test_splices_keep_the_rest (void)
{
  KeepJson root = span ("{'a':1.0, /* x */ 'b':[1e2], 'a':-0}");

  assert_taken (keep_json_set (root, "/a", "5", NULL), "{'a':1.0, /* x */ 'b':[1e2], 'a':5}");
  assert_taken (keep_json_set (root, "/b/-", "5", NULL), "{'a':1.0, /* x */ 'b':[1e2,5], 'a':-0}");
  assert_taken (keep_json_remove (root, "/a", NULL), "{ /* x */ 'b':[1e2]}");
  assert_fails (keep_json_set (root, "/c/d", "5", &error), KEEP_ERROR_NOT_FOUND, "does not exist");
}

static void
test_splices_beside_comments (void)
{
  static const char *const cases[][3] = {
    { "[\n    1 // a\n  ]", "/-", "[\n    1, // a\n    5\n  ]" },
    { "[\r\n\t1, // a\r\n\t// b\r\n]", "/-", "[\r\n\t1, // a\r\n\t// b\r\n\t5\r\n]" },
    { "[1, // a\n 2 // b\n]", "/-", "[1, // a\n 2, // b\n 5\n]" },
    { "[1\n,2 // b\n]", "/-", "[1\n,2, // b\n5\n]" },
    { "[1 /* a\n */]", "/-", "[1, /* a\n */5]" },
    { "{\n  'a': [ // none\n  ]\n}", "/a/-", "{\n  'a': [ // none\n    5\n  ]\n}" },
    { "{\n  // top\n  'a': 1 // end\n}", "/b", "{\n  // top\n  'a': 1, // end\n  'b': 5\n}" },
    { "{\n  // top\n  'a' :   1, /* x */\n  'b': 2\n}", "/c/d",
      "{\n  // top\n  'a' :   1, /* x */\n  'b': 2,\n  'c': {\n    'd': 5\n  }\n}" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    assert_taken (keep_json_set_with_parents (span (cases[i][0]), cases[i][1], "5", NULL),
                  cases[i][2]);
}

static void
test_indenting (void)
{
  assert_taken (keep_json_dup_indented (span ("{'a':[],'b':[1.0,],// why\n'c':{}}")),
                "{\n  'a': [],\n  'b': [\n    1.0\n  ],\n  // why\n  'c': {}\n}");
}

static void
test_tree (void)
{
  g_autoptr (JsonNode) tree = keep_json_dup_node (span ("{'a':[1,], /* x */ 'b':'\\u00e9'}"));

  assert_taken (json_to_string (tree, FALSE), "{'a':[1],'b':'é'}");
  g_assert_null (keep_json_dup_node (KEEP_JSON_NONE));
}

int
main (int argc, char **argv)
{
  init_tests (&argc, &argv);
  add_test ("/json/faults-name-their-place", test_faults_name_their_place);
  add_test ("/json/integers-in-any-spelling", test_integers_in_any_spelling);
  add_test ("/json/lookup", test_lookup);
  add_test ("/json/splices-keep-the-rest", test_splices_keep_the_rest);
  add_test ("/json/splices-beside-comments", test_splices_beside_comments);
  add_test ("/json/indenting", test_indenting);
  add_test ("/json/tree", test_tree);
  return g_test_run ();
}
