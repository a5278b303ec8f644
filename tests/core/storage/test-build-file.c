/* Builds in files: what is replaced is kept, and no claim can duplicate goods. */

#include "support.h"

#define CHEST                                                                                      \
  "{'v':1,'kind':'build','size':{'w':1,'h':1},'tileSize':32,'terrain':[[0,-1,%d]],'containers':"   \
  "[{'id':'c','pos':{'x':0,'y':-32},'inventory':[{'item':'gold','count':9}]}]}"

static KeepBuild *
make_chest (int tile)
{
  g_autofree char *text = g_strdup_printf (CHEST, tile);
  g_autoptr (GBytes) bytes = g_bytes_new (json (text), strlen (text));
  KeepBuild *build;

  assert_ok (build = keep_build_parse (bytes, builtin_profile (), &error));
  return build;
}

/* Takes @build. */
static gboolean
has_text (KeepBuild *build, const char *part)
{
  g_autoptr (GBytes) text = NULL;

  g_assert_nonnull (build);
  text = keep_build_dup_text (build, NULL, NULL);
  keep_build_unref (build);
  return g_strstr_len (g_bytes_get_data (text, NULL), (gssize) g_bytes_get_size (text), part) !=
         NULL;
}

static KeepBuild *
claim (const char *path, const char *session, GError **error)
{
  return keep_build_claim (path, builtin_profile (), session, FALSE, error);
}

static void
test_a_copy_comes_without_goods_once_a_run (gconstpointer name)
{
  g_autoptr (KeepBuild) chest = make_chest (1);
  const char *path = scratch_path (name);

  assert_ok (keep_build_save (chest, path, "ana", "monday", &error));
  g_assert_true (has_text (claim (path, NULL, NULL), "gold"));
  assert_fails (claim (path, "monday", &error), KEEP_ERROR_BUSY, "the run that saved it");
  g_assert_false (has_text (claim (path, "tuesday", NULL), "gold"));
  g_assert_false (has_text (claim (path, "friday", NULL), "gold"));
  assert_fails (claim (path, "tuesday", &error), KEEP_ERROR_BUSY, "in this run already");
  assert_ok (keep_build_release (path, "tuesday", &error));
  assert_fails (claim (path, "friday", &error), KEEP_ERROR_BUSY, "in this run already");
  g_assert_false (has_text (claim (path, "tuesday", NULL), "gold"));
}

static void
test_a_taken_build_is_placed_once_with_its_goods (void)
{
  g_autoptr (KeepBuild) chest = make_chest (1);
  g_autoptr (KeepBuild) other = make_chest (2);
  const char *path = scratch_path ("ana.build.json");

  assert_ok (keep_build_save (chest, path, "ana", "monday", &error));
  assert_fails (keep_build_mark_taken (other, path, "ana", "monday", "farm.json", &error),
                KEEP_ERROR_BUSY, "was replaced");
  assert_ok (keep_build_mark_taken (chest, path, "ana", "monday", "farm.json", &error));
  assert_fails (keep_build_save (other, path, "ana", "monday", &error), KEEP_ERROR_BUSY,
                "has not been placed");
  g_assert_true (
      has_text (keep_build_claim (path, builtin_profile (), "monday", TRUE, NULL), "gold"));
  g_assert_true (has_text (claim (path, "monday", NULL), "gold"));
  assert_fails (claim (path, "tuesday", &error), KEEP_ERROR_BUSY, "placed already");
  assert_ok (keep_build_release (path, "monday", &error));
  g_assert_true (has_text (claim (path, "tuesday", NULL), "gold"));
  assert_ok (keep_build_save (other, path, "ana", "tuesday", &error));
}

static void
test_the_last_replaced_builds_are_kept (void)
{
  const char *path = scratch_path ("ana.build.json");
  g_autofree char *kept = NULL;

  for (int tile = 101; tile <= 122; tile++)
    {
      g_autoptr (KeepBuild) chest = make_chest (tile);

      g_free (kept);
      assert_ok (keep_build_replace (chest, path, NULL, NULL, &kept, &error));
      g_assert_cmpint (kept == NULL, ==, tile == 101);
    }
  g_assert_false (
      g_file_test (scratch_path ("replaced/ana.build.json.d/1.build.json"), G_FILE_TEST_EXISTS));
  g_assert_true (has_text (keep_build_load (scratch_path ("replaced/ana.build.json.d/2.build.json"),
                                            builtin_profile (), NULL),
                           ",102]"));
  assert_ok (keep_build_put_back (path, kept, &error));
  g_assert_true (has_text (keep_build_load (path, builtin_profile (), NULL), ",121]"));
}

static void
test_a_build_replaces_no_other_file (void)
{
  const char *room = json ("{'v':1,'id':'camp','seed':1,'terrain':[]}");
  const char *path = write_scratch ("camp.json", room);
  g_autoptr (KeepBuild) chest = make_chest (1);
  g_autoptr (GError) error = NULL;

  g_assert_false (keep_build_save (chest, path, NULL, NULL, &error));
  assert_contains (error->message, "Nothing was replaced");
  assert_taken (dup_file (path), room);
}

static void
test_each_owner_has_a_harmless_name (void)
{
  g_autofree char *long_id = g_strnfill (300, 'a');
  const char *owners[] = { "ana", "../ana", ".ana", "%2Eana", "-rf", "", "a/b", "a%2Fb", long_id };
  g_autoptr (GHashTable) names = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (gsize i = 0; i < G_N_ELEMENTS (owners); i++)
    {
      char *name = keep_build_dup_file_name (owners[i], FALSE);

      g_assert_null (strchr (name, '/'));
      g_assert_null (strchr (".-", name[0]));
      g_assert_cmpuint (strlen (name), <, 255);
      g_assert_true (g_hash_table_add (names, name));
    }
}

int
main (int argc, char **argv)
{
  init_tests (&argc, &argv);
  add_data_test ("/build-file/a-copy/plain", "ana.build.json",
                 test_a_copy_comes_without_goods_once_a_run);
  add_data_test ("/build-file/a-copy/gzipped", "ana.build.json.gz",
                 test_a_copy_comes_without_goods_once_a_run);
  add_test ("/build-file/a-taken-build", test_a_taken_build_is_placed_once_with_its_goods);
  add_test ("/build-file/replaced-builds-are-kept", test_the_last_replaced_builds_are_kept);
  add_test ("/build-file/no-other-file-is-replaced", test_a_build_replaces_no_other_file);
  add_test ("/build-file/names", test_each_owner_has_a_harmless_name);
  return g_test_run ();
}
