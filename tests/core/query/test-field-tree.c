#include "config.h"

#include "support.h"

#define FILE_TEXT "{'a':1,'b':{'c/d':[true,'Caf\\u00c9'],'e':[]},'a':2,'list':[{'a':'x'}]}"

static KeepFieldTree *
make_tree (const char *text, const char *search, gboolean is_open, const char *toggled)
{
  g_autoptr (GBytes) bytes = g_bytes_new (text, strlen (text));
  g_autoptr (GHashTable) pointers = g_hash_table_new (g_str_hash, g_str_equal);
  KeepFieldTree *tree = NULL;

  if (toggled != NULL)
    g_hash_table_add (pointers, (char *) toggled);
  assert_ok (tree = keep_field_tree_new (bytes, &(KeepFolding){ search, is_open, pointers }, NULL,
                                         &error));
  return tree;
}

/* Each line's pointer, then + if it is closed, - if open, ~ if filtered, and ! for a match. */
static char *
dup_outline (const char *text, const char *search, gboolean is_open, const char *toggled)
{
  static const char *const marks[] = { "", "+", "-", "~" };
  g_autoptr (KeepFieldTree) tree = make_tree (json (text), search, is_open, toggled);
  GString *out = g_string_new (NULL);

  for (guint i = 0; i < keep_field_tree_count_lines (tree); i++)
    {
      g_auto (KeepTreeLine) line = keep_field_tree_dup_line (tree, i);

      g_string_append_printf (out, "%s%s%s ", line.field.pointer, marks[line.fold],
                              line.is_match ? "!" : "");
    }
  return g_strchomp (g_string_free (out, FALSE));
}

static void
test_folding (void)
{
  assert_taken (dup_outline (FILE_TEXT, NULL, FALSE, NULL), "/b+ /a /list+");
  assert_taken (dup_outline (FILE_TEXT, "", FALSE, "/b"), "/b- /b/c~1d+ /b/e /a /list+");
  assert_taken (dup_outline (FILE_TEXT, NULL, TRUE, "/b"), "/b+ /a /list- /list/0- /list/0/a");
  assert_taken (dup_outline ("[[1],2] // end", NULL, TRUE, NULL), "/0- /0/0 /1");
  assert_taken (dup_outline ("42", NULL, TRUE, NULL), "");
}

static void
test_searching (void)
{
  assert_taken (dup_outline (FILE_TEXT, "café", FALSE, NULL), "/b~ /b/c~1d~ /b/c~1d/1!");
  assert_taken (dup_outline (FILE_TEXT, "LIST", FALSE, NULL), "/list+!");
  assert_taken (dup_outline (FILE_TEXT, "LIST", FALSE, "/list"), "/list-! /list/0+");
  assert_taken (dup_outline (FILE_TEXT, "1", FALSE, NULL), "");
  assert_taken (dup_outline (FILE_TEXT, "\"", FALSE, NULL), "");
}

static void
test_summaries (void)
{
  g_autoptr (KeepFieldTree) closed = make_tree ("[0, [1,\n   2], 3]", NULL, FALSE, NULL);
  g_autoptr (KeepFieldTree) open = make_tree ("[0, [1,\n   2], 3]", NULL, TRUE, NULL);
  g_auto (KeepTreeLine) line = keep_field_tree_dup_line (closed, 1);

  g_assert_cmpstr (line.summary, ==, "2 items · [1, 2]");
  g_assert_cmpuint (keep_field_tree_count_alike (closed, open), ==, 2);
}

/* An edit goes by a line's pointer, which must so lead to the value that the line shows. */
static void
test_pointers_lead_to_their_values (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (13);

  for (int round = 0; round < 300; round++)
    {
      g_autofree char *text = make_random_value (random, 4);
      g_autoptr (KeepFieldTree) tree = make_tree (text, round % 2 == 0 ? "1" : NULL, TRUE, NULL);
      KeepJson root;

      assert_ok (keep_json_parse (text, -1, &root, &error));
      for (guint i = 0; i < keep_field_tree_count_lines (tree); i++)
        {
          g_auto (KeepTreeLine) line = keep_field_tree_dup_line (tree, i);

          g_assert_true (
              keep_json_same_text (keep_json_lookup (root, line.field.pointer), line.field.value));
        }
    }
}

int
main (int argc, char **argv)
{
  init_tests (&argc, &argv);
  add_test ("/field-tree/folding", test_folding);
  add_test ("/field-tree/searching", test_searching);
  add_test ("/field-tree/summaries", test_summaries);
  add_test ("/field-tree/pointers-lead-to-their-values", test_pointers_lead_to_their_values);
  return g_test_run ();
}
