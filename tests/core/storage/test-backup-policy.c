/* When a write is preceded by a backup, and of which kind. */

#include "storage/backup/keep-backup-policy-private.h"
#include "support.h"

#define HOUR 3600

static void
test_each_occasion (void)
{
  static const struct
  {
    KeepBackupOccasion occasion;
    KeepBackupPlan plan;
  } cases[] = {
    { { .interval = HOUR }, { TRUE, KEEP_BACKUP_RECENT, TRUE } },
    { { .is_incremental = TRUE, .interval = HOUR }, { FALSE } },
    { { .is_incremental = TRUE }, { TRUE, KEEP_BACKUP_RECENT, TRUE } },
    { { .is_hosted = TRUE, .interval = HOUR }, { FALSE } },
    { { .is_hosted = TRUE }, { TRUE, KEEP_BACKUP_RECENT, TRUE } },
    { { 0, KEEP_CAUSE_OUTSIDE_EDIT, TRUE, FALSE, HOUR }, { TRUE, KEEP_BACKUP_RECENT, TRUE } },
    { { 0, KEEP_CAUSE_OUTSIDE_EDIT, TRUE, TRUE, HOUR }, { FALSE } },
    { { 0, KEEP_CAUSE_RESTORE, TRUE, TRUE, HOUR }, { TRUE, KEEP_BACKUP_RECENT, FALSE } },
    { { 0, KEEP_CAUSE_MIGRATION, TRUE, TRUE, HOUR }, { TRUE, KEEP_BACKUP_MIGRATION, TRUE } },
    { { KEEP_BACKUP_MIGRATION, 0, TRUE, TRUE, HOUR }, { TRUE, KEEP_BACKUP_MIGRATION, TRUE } },
    { { KEEP_BACKUP_DAMAGED, KEEP_CAUSE_MIGRATION, TRUE, FALSE, HOUR },
      { TRUE, KEEP_BACKUP_DAMAGED, FALSE } },
  };
  const char *path =
      write_scratch ("camp.json", json ("{'v':1,'id':'camp','seed':1,'terrain':[]}"));
  KeepBackupOccasion routine = { .is_hosted = TRUE, .is_incremental = TRUE, .interval = HOUR };

  g_assert_true (keep_backup_policy_decide (path, &routine).is_wanted);
  assert_ok (keep_back_up (path, NULL, NULL, &error));
  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      KeepBackupPlan plan = keep_backup_policy_decide (path, &cases[i].occasion);

      g_test_message ("Case %zu", i);
      g_assert_cmpint (plan.is_wanted, ==, cases[i].plan.is_wanted);
      g_assert_cmpint (plan.kind, ==, cases[i].plan.kind);
      g_assert_cmpint (plan.may_prune, ==, cases[i].plan.may_prune);
      g_assert_cmpint (keep_backup_plan_get_kind (&plan, FALSE), ==,
                       plan.kind == KEEP_BACKUP_RECENT ? KEEP_BACKUP_PARTIAL : plan.kind);
    }
}

int
main (int argc, char **argv)
{
  init_tests (&argc, &argv);
  add_test ("/backup-policy/each-occasion", test_each_occasion);
  return g_test_run ();
}
