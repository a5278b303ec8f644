#include "config.h"

#include "document/keep-comparison.h"
#include "document/keep-document-private.h"
#include "widgets/keep-job.h"

typedef struct
{
  KeepSnapshot *sides[2];
  GHashTable *left;
  GHashTable *clashes;
  gboolean names_all;
  KeepDiff *diff;
  GPtrArray *open;
} Work;

static GHashTable *
new_titles (void)
{
  return g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
}

static gboolean
run_diff (gpointer data, KeepProgress *progress, GError **error)
{
  Work *work = data;
  GPtrArray *all;

  work->diff = keep_diff_new (work->sides[0], work->sides[1], progress, error);
  if (work->diff == NULL)
    return FALSE;
  all = keep_diff_get_differences (work->diff);
  for (guint i = 0; i < all->len; i++)
    {
      g_autofree char *title = work->clashes != NULL || g_hash_table_size (work->left) > 0
                                   ? keep_diff_dup_title (work->diff, all->pdata[i])
                                   : NULL;

      if (work->names_all)
        g_hash_table_add (work->clashes, g_strdup (title));
      if (title == NULL ||
          (!g_hash_table_contains (work->left, title) &&
           (work->clashes == NULL || g_hash_table_contains (work->clashes, title))))
        g_ptr_array_add (work->open, all->pdata[i]);
    }
  return TRUE;
}

static void
announce (KeepDocument *self)
{
  if (self->comparison != NULL && self->comparison->is_of_conflicts &&
      self->comparison->diff != NULL && self->comparison->open->len == 0)
    {
      keep_document_stop_comparing (self);
      keep_document_say (self, _ ("The conflicts are settled"));
    }
  else
    g_signal_emit_by_name (self, "compared");
}

static void
finish_diff (gpointer owner, gpointer data, const GError *error)
{
  KeepDocument *self = owner;
  KeepComparison *comparison = self->comparison;
  Work *work = data;

  if (comparison->diff == NULL)
    g_signal_emit_by_name (self, "working", NULL, NULL);
  if (error != NULL)
    {
      keep_document_stop_comparing (self);
      keep_document_say (self, error->message);
      return;
    }
  g_clear_pointer (&comparison->diff, keep_diff_unref);
  g_ptr_array_unref (comparison->open);
  comparison->diff = keep_diff_ref (work->diff);
  comparison->open = g_ptr_array_ref (work->open);
  if (work->names_all)
    comparison->clashes = g_hash_table_ref (work->clashes);
  announce (self);
}

static void
free_work (gpointer data)
{
  Work *work = data;

  keep_snapshot_unref (work->sides[0]);
  keep_snapshot_unref (work->sides[1]);
  g_hash_table_unref (work->left);
  g_clear_pointer (&work->clashes, g_hash_table_unref);
  g_clear_pointer (&work->diff, keep_diff_unref);
  g_ptr_array_unref (work->open);
  g_free (work);
}

static const KeepJobClass diff_job = { run_diff, finish_diff, free_work };

void
keep_document_update_comparison (KeepDocument *self)
{
  KeepComparison *comparison = self->comparison;
  Work *work;
  KeepProgress *progress;
  GHashTableIter iter;
  gpointer title;

  if (comparison == NULL)
    return;
  work = g_memdup2 (&(Work){ { keep_snapshot_ref (keep_document_get_snapshot (self)),
                               keep_snapshot_ref (keep_room_get_snapshot (comparison->other)) },
                             new_titles (),
                             .open = g_ptr_array_new () },
                    sizeof *work);
  for (g_hash_table_iter_init (&iter, comparison->left);
       g_hash_table_iter_next (&iter, &title, NULL);)
    g_hash_table_add (work->left, g_strdup (title));
  work->names_all = comparison->is_of_conflicts && comparison->clashes == NULL;
  if (comparison->is_of_conflicts)
    work->clashes = work->names_all ? new_titles () : g_hash_table_ref (comparison->clashes);
  progress = keep_job_start (&diff_job, self, work);
  if (comparison->diff == NULL)
    g_signal_emit_by_name (self, "working", _ ("Comparing…"), progress);
}

void
keep_comparison_free (KeepComparison *self)
{
  g_object_unref (self->other);
  g_free (self->name);
  g_clear_pointer (&self->diff, keep_diff_unref);
  g_ptr_array_unref (self->open);
  g_hash_table_unref (self->left);
  g_clear_pointer (&self->clashes, g_hash_table_unref);
  g_free (self);
}

/* NULL while there is none. */
KeepComparison *
keep_document_get_comparison (KeepDocument *self)
{
  return self->comparison;
}

gboolean
keep_document_has_conflicts (KeepDocument *self)
{
  return self->comparison != NULL && self->comparison->is_of_conflicts;
}

/* Conflicts that are still open stay as the document has them. */
void
keep_document_stop_comparing (KeepDocument *self)
{
  keep_job_abandon (self, &diff_job);
  if (self->comparison != NULL && self->comparison->diff == NULL)
    g_signal_emit_by_name (self, "working", NULL, NULL);
  g_clear_pointer (&self->comparison, keep_comparison_free);
  g_signal_emit_by_name (self, "compared");
}

void
keep_document_compare (KeepDocument *self,
                       KeepRoom *other,
                       const char *name,
                       gboolean is_of_conflicts)
{
  if (keep_document_has_conflicts (self))
    {
      keep_document_say (self, _ ("Settle the conflicts first"));
      return;
    }
  keep_document_stop_comparing (self);
  self->comparison = g_memdup2 (
      &(KeepComparison){ g_object_ref (other), keep_text_dup_printable (name, -1), is_of_conflicts,
                         0.5, .open = g_ptr_array_new (), .left = new_titles () },
      sizeof (KeepComparison));
  keep_document_update_comparison (self);
  announce (self);
}

void
keep_document_leave (KeepDocument *self, guint index)
{
  KeepComparison *comparison = self->comparison;

  g_hash_table_add (
      comparison->left,
      keep_diff_dup_title (comparison->diff, g_ptr_array_steal_index (comparison->open, index)));
  announce (self);
}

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
  Taking taking = { keep_diff_ref (self->comparison->diff), g_ptr_array_new () };

  for (guint i = first; i < first + count; i++)
    g_ptr_array_add (taking.differences, self->comparison->open->pdata[i]);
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
  g_signal_emit_by_name (self, "working", NULL, NULL);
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

  g_signal_emit_by_name (self, "working", _ ("Opening…"),
                         keep_job_start (&job, self, g_memdup2 (&opening, sizeof opening)));
}
