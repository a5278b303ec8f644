/* Comparing a document with a file, and taking the differences. */

#include "config.h"

#include "document/keep-compare-edits.h"
#include "document/keep-long-edit.h"

typedef struct
{
  KeepDiff *diff;
  GPtrArray *differences;
} Taking;

static gboolean
run_taking (KeepTransaction *transaction, gpointer data, KeepProgress *progress, GError **error)
{
  return keep_transaction_take (transaction, ((Taking *) data)->diff,
                                ((Taking *) data)->differences, error);
}

static void
free_taking (gpointer data)
{
  keep_diff_unref (((Taking *) data)->diff);
  g_ptr_array_unref (((Taking *) data)->differences);
  g_free (data);
}

/* Takes @count of the open differences, as one undo step. */
void
keep_document_take (KeepDocument *self, guint first, guint count)
{
  static const KeepLongEdit edit = { run_taking, NULL, free_taking };
  KeepComparison *comparison = keep_document_get_comparison (self);
  Taking taking = { keep_diff_ref (keep_comparison_get_diff (comparison)), g_ptr_array_new () };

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
  KeepRoom *room;
} Opening;

static gboolean
run_opening (gpointer data, KeepProgress *progress, GError **error)
{
  Opening *opening = data;

  opening->room = keep_backup_load (opening->backup, opening->profile, progress, error);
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

  keep_backup_free (opening->backup);
  g_object_unref (opening->profile);
  g_clear_object (&opening->room);
  g_free (opening->name);
  g_free (opening);
}

void
keep_document_compare_with_file (KeepDocument *self, const KeepBackup *file, const char *name)
{
  static const KeepJobClass job = { run_opening, finish_opening, free_opening };
  Opening opening = { keep_backup_copy (file), g_object_ref (keep_document_get_profile (self)),
                      g_strdup (name) };

  keep_document_set_activity (self, _ ("Opening…"),
                              keep_job_start (&job, self, g_memdup2 (&opening, sizeof opening)));
}
