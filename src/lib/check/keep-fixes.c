/* What the rules' fixes do. */

#include "config.h"

#include "check/keep-checker-private.h"
#include "migrate/keep-migrate.h"
#include "edit/keep-transaction-private.h"

/* The header's own text is edited, so that a pointer into its hollow terrain means what it did in
 * the check. */
static gboolean
put_field (KeepTransaction *transaction,
           const KeepFinding *finding,
           const char *json,
           GError **error)
{
  if (finding->handle != 0)
    return keep_transaction_set_field (transaction, finding->handle, finding->field, json, error);
  return keep_transaction_put_header (transaction, finding->field, json, error);
}

gboolean
keep_fix_by_setting (KeepTransaction *transaction, const KeepFinding *finding, GError **error)
{
  return put_field (transaction, finding, finding->fix_value, error);
}

/* Of a repeated member, an earlier fix has removed every copy. */
gboolean
keep_fix_by_removing (KeepTransaction *transaction, const KeepFinding *finding, GError **error)
{
  g_autofree char *old =
      keep_snapshot_dup_field (transaction->room->snapshot, finding->handle, finding->field);

  return *old == '\0' || put_field (transaction, finding, NULL, error);
}

gboolean
keep_fix_secret (KeepTransaction *transaction, const KeepFinding *finding, GError **error)
{
  return (finding->fix_value != NULL ? keep_fix_by_setting : keep_fix_by_removing) (transaction,
                                                                                    finding, error);
}

static gboolean
put_whole_text (KeepTransaction *transaction, KeepHandle handle, char *text, GError **error)
{
  g_autoptr (KeepRecord) record =
      handle != 0 ? keep_snapshot_dup_record (transaction->room->snapshot, handle, error) : NULL;
  g_autofree char *owned = text;
  g_autoptr (GRefString) header = NULL;

  if (handle != 0)
    return record != NULL &&
           keep_transaction_put_text (transaction, handle, record, g_steal_pointer (&owned), error);
  header = g_ref_string_new (text);
  keep_transaction_put_header_text (transaction, header);
  return TRUE;
}

gboolean
keep_fix_repeated_key (KeepTransaction *transaction, const KeepFinding *finding, GError **error)
{
  KeepSnapshot *snapshot = transaction->room->snapshot;
  g_autofree char *text = finding->handle != 0
                              ? keep_snapshot_dup_field (snapshot, finding->handle, "")
                              : g_strdup (snapshot->header_text);
  g_autofree char *tidy = NULL;
  KeepJson root;

  if (!keep_json_parse (text, -1, &root, error))
    return FALSE;
  tidy = keep_json_remove_hidden (root, finding->field, error);
  return tidy != NULL &&
         put_whole_text (transaction, finding->handle,
                         keep_json_replace (keep_json_wrap (text), root, tidy), error);
}

gboolean
keep_fix_comments (KeepTransaction *transaction, const KeepFinding *finding, GError **error)
{
  for (KeepKind kind = 0; kind < KEEP_N_KINDS; kind++)
    {
      g_autoptr (GPtrArray) records =
          keep_snapshot_list_records (transaction->room->snapshot, kind, error);

      if (records == NULL)
        return FALSE;
      for (guint i = 0; i < records->len; i++)
        {
          KeepJson json = keep_record_get_json (records->pdata[i]);

          if (keep_json_has_comment (json.text, keep_json_end (json)) &&
              !put_whole_text (transaction, keep_record_get_handle (records->pdata[i]),
                               keep_json_dup_strict (json), error))
            return FALSE;
        }
    }
  return put_whole_text (transaction, 0, keep_json_dup_strict (transaction->room->snapshot->header),
                         error);
}

/* Any save mends these, so it is enough that the room counts as changed. */
gboolean
keep_fix_by_rewriting (KeepTransaction *transaction, const KeepFinding *finding, GError **error)
{
  return put_whole_text (transaction, 0,
                         g_strconcat (transaction->room->snapshot->header_text, "\n", NULL), error);
}

gboolean
keep_fix_by_migrating (KeepTransaction *transaction, const KeepFinding *finding, GError **error)
{
  g_auto (GStrv) log = keep_transaction_migrate (transaction, NULL, error);

  return log != NULL;
}

gboolean
keep_fix_stuck_player (KeepTransaction *transaction, const KeepFinding *finding, GError **error)
{
  return keep_transaction_move_to_safety (transaction, finding->handle, error);
}

/**
 * keep_transaction_fix:
 * @report: of the room as it is now
 * @finding: one of its findings that has a fix
 * @all_of_its_kind: whether to fix every finding of the same rule that can be
 * @progress: (nullable):
 *
 * Returns: whether it was done
 */
gboolean
keep_transaction_fix (KeepTransaction *self,
                      KeepReport *report,
                      const KeepFinding *finding,
                      gboolean all_of_its_kind,
                      KeepProgress *progress,
                      GError **error)
{
  GPtrArray *findings = report->findings;

  if (!keep_report_is_current (report, self->room->snapshot))
    return keep_fail (error, KEEP_ERROR_CHANGED, _ ("The room has changed meanwhile; try again"));
  if (finding->fix_label == NULL)
    return keep_fail (error, KEEP_ERROR_INVALID, _ ("This finding has no fix"));
  /* One migration serves them all. */
  all_of_its_kind &= finding->rule->fix != keep_fix_by_migrating;

  /* Backwards, so that removing an item does not renumber those still to come. */
  for (guint i = findings->len; i-- > 0;)
    {
      const KeepFinding *each = findings->pdata[i];

      if (each != finding &&
          !(all_of_its_kind && each->rule == finding->rule && each->fix_label != NULL))
        continue;
      if (!keep_progress_report (progress, 1 - (double) i / findings->len, error) ||
          !each->rule->fix (self, each, error))
        return FALSE;
    }
  keep_transaction_announce (self);
  return TRUE;
}
