/* Comparing a document with a file, and taking the differences. */

#include "config.h"

#include "document/keep-compare-edits.h"
#include "document/keep-document-past.h"
#include "document/keep-long-edit.h"

typedef struct
{
  KeepDiff *diff;
  GPtrArray *differences;
  KeepSnapshot *other;
} Taking;

/* Finds the chosen differences again, by their keys, in a diff of the room as it is now. */
static gboolean
renew_taking (Taking *taking, KeepSnapshot *snapshot, KeepProgress *progress, GError **error)
{
  g_autoptr (GHashTable) keys = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  KeepDiff *diff = keep_diff_new (snapshot, taking->other, progress, error);
  GPtrArray *all;

  if (diff == NULL)
    return FALSE;
  keep_diff_read_backwards (diff);
  for (guint i = 0; i < taking->differences->len; i++)
    g_hash_table_add (keys, keep_difference_dup_key (taking->differences->pdata[i]));
  g_ptr_array_set_size (taking->differences, 0);
  keep_diff_unref (taking->diff);
  taking->diff = diff;
  all = keep_diff_get_differences (diff);
  for (guint i = 0; i < all->len; i++)
    {
      g_autofree char *key = keep_difference_dup_key (all->pdata[i]);

      if (g_hash_table_contains (keys, key))
        g_ptr_array_add (taking->differences, all->pdata[i]);
    }
  return TRUE;
}

static gboolean
run_taking (KeepTransaction *transaction, gpointer data, KeepProgress *progress, GError **error)
{
  Taking *taking = data;
  guint n_chosen = taking->differences->len;
  g_autoptr (GError) refusal = NULL;

  if (keep_transaction_take (transaction, taking->diff, taking->differences, &refusal))
    return TRUE;
  /* The diff of a busy room is always a little behind. Only the very same differences may stand in
   * for those that were chosen. */
  if (g_error_matches (refusal, KEEP_ERROR, KEEP_ERROR_CHANGED))
    {
      g_autoptr (KeepSnapshot) now =
          keep_snapshot_ref (keep_transaction_get_snapshot (transaction));

      if (!renew_taking (taking, now, progress, error))
        return FALSE;
      if (taking->differences->len == n_chosen)
        return keep_transaction_take (transaction, taking->diff, taking->differences, error);
    }
  g_propagate_error (error, g_steal_pointer (&refusal));
  return FALSE;
}

/* A single change is plain to see, and so needs no toast. */
static void
on_taken (KeepDocument *document, gpointer data)
{
  guint count = ((Taking *) data)->differences->len;
  g_autofree char *text =
      g_strdup_printf (ngettext ("%'u change was taken", "%'u changes were taken", count), count);

  if (count > 1)
    keep_document_say_done (document, text);
}

static void
free_taking (gpointer data)
{
  keep_diff_unref (((Taking *) data)->diff);
  g_ptr_array_unref (((Taking *) data)->differences);
  keep_snapshot_unref (((Taking *) data)->other);
  g_free (data);
}

/* Takes @count of the open differences, as one undo step. */
void
keep_document_take (KeepDocument *self, guint first, guint count)
{
  static const KeepLongEdit edit = { run_taking, on_taken, free_taking };
  KeepComparison *comparison = keep_document_get_comparison (self);
  Taking taking = { keep_diff_ref (keep_comparison_get_diff (comparison)), g_ptr_array_new (),
                    keep_snapshot_ref (
                        keep_room_get_snapshot (keep_comparison_get_other (comparison))) };

  for (guint i = first; i < first + count; i++)
    g_ptr_array_add (taking.differences, keep_comparison_get_open (comparison)->pdata[i]);
  keep_document_edit_long (self, count == 1 ? _ ("Take a Change") : _ ("Take Changes"), &edit,
                           g_memdup2 (&taking, sizeof taking));
}

typedef struct
{
  KeepBackup *backup;
  KeepProfile *profile;
  char *name;
  KeepJournal *journal; /* in place of a backup, with a moment */
  gint64 at;
  KeepRoom *room;
} Opening;

static gboolean
run_opening (gpointer data, KeepProgress *progress, GError **error)
{
  Opening *opening = data;

  if (opening->backup != NULL)
    opening->room = keep_backup_load (opening->backup, opening->profile, progress, error);
  else if (keep_journal_open (opening->journal, progress, error))
    opening->room = keep_journal_load_at (opening->journal, opening->at, progress, error);
  return opening->room != NULL;
}

static void
finish_opening (gpointer self, gpointer data, const GError *error)
{
  keep_document_set_activity (self, NULL, NULL);
  if (error != NULL)
    keep_document_say (self, error->message);
  else
    keep_document_compare (self, ((Opening *) data)->room, ((Opening *) data)->name, FALSE);
}

static void
free_opening (gpointer data)
{
  Opening *opening = data;

  g_clear_pointer (&opening->backup, keep_backup_free);
  g_clear_pointer (&opening->journal, keep_journal_unref);
  g_clear_object (&opening->profile);
  g_clear_object (&opening->room);
  g_free (opening->name);
  g_free (opening);
}

static void
start_opening (KeepDocument *self, Opening opening)
{
  static const KeepJobClass job = { run_opening, finish_opening, free_opening };

  keep_document_set_activity (self, _ ("Opening…"),
                              keep_job_start (&job, self, g_memdup2 (&opening, sizeof opening)));
}

void
keep_document_compare_with_file (KeepDocument *self, const KeepBackup *file, const char *name)
{
  start_opening (self,
                 (Opening){ keep_backup_copy (file),
                            g_object_ref (keep_document_get_profile (self)), g_strdup (name) });
}

void
keep_document_compare_with_moment (KeepDocument *self, gint64 at)
{
  KeepJournal *journal = keep_document_dup_journal (self);

  if (journal != NULL)
    start_opening (
        self,
        (Opening){ .name = keep_journal_time_format_local (at), .journal = journal, .at = at });
}
