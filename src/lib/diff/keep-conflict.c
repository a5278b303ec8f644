/* Where the sides of a merge reason, and how that is said. */

#include "config.h"

#include <glib/gi18n-lib.h>

#include "base/keep-secrets.h"
#include "base/keep-text.h"
#include "base/keep-wording.h"
#include "diff/keep-conflict-private.h"
#include "diff/keep-diff-fields-private.h"
#include "diff/keep-diff-text-private.h"
#include "diff/keep-merge-private.h"

static void
clear_conflict (gpointer data)
{
  KeepConflict *self = data;

  g_free (self->pointer);
  g_free (self->ours);
  g_free (self->theirs);
  g_free (self->message);
}

static void
unref_conflict (gpointer conflict)
{
  g_atomic_rc_box_release_full (conflict, clear_conflict);
}

G_DEFINE_BOXED_TYPE (KeepConflict, keep_conflict, g_atomic_rc_box_acquire, unref_conflict)

GPtrArray *
keep_conflict_list_new (void)
{
  return g_ptr_array_new_with_free_func (unref_conflict);
}

/* Takes the conflict's texts. */
KeepConflict *
keep_conflict_list_add (GPtrArray *list, KeepConflict conflict)
{
  KeepConflict *added = g_atomic_rc_box_dup (sizeof conflict, &conflict);

  g_ptr_array_add (list, added);
  return added;
}

KeepConflict *
keep_merger_add_conflict (KeepMerger *self, KeepConflict conflict)
{
  return keep_conflict_list_add (self->conflicts, conflict);
}

char *
keep_conflict_describe (const KeepConflict *self, const char *subject, KeepConflictReason reason)
{
  g_autofree char *printable = keep_text_dup_printable (subject, -1);
  g_autofree char *ours = keep_dup_short_value (self->ours);
  g_autofree char *theirs = keep_dup_short_value (self->theirs);

  if (reason == KEEP_CONFLICT_ORDER)
    return g_strdup_printf (_ ("%s: both sides changed the order; ours has %s, theirs %s"),
                            printable, ours, theirs);
  return g_strdup_printf (
      reason == KEEP_CONFLICT_DOUBT
          ? _ ("%s: both sides changed what may be the same one; ours has %s, theirs %s")
          : _ ("%s: ours has %s, theirs %s"),
      printable, ours, theirs);
}

/* @pointer is within the record or the remainder that is being merged. */
void
keep_merger_add_value_conflict (KeepMerger *self,
                                const char *pointer,
                                KeepJson ours,
                                KeepJson theirs,
                                KeepConflictReason reason)
{
  g_autofree char *title =
      self->record != NULL ? keep_record_dup_shown_title (self->record, self->profile) : NULL;
  g_autofree char *shown =
      title != NULL ? g_strdup (pointer) : keep_dup_shown_pointer (self->profile, pointer);
  KeepConflict *conflict = keep_merger_add_conflict (
      self,
      (KeepConflict){ keep_text_dup_masked (shown, -1), .ours = keep_dup_shown_value (shown, ours),
                      .theirs = keep_dup_shown_value (shown, theirs) });
  g_autofree char *field = keep_dup_field_text (conflict->pointer);
  g_autofree char *subject = title != NULL
                                 ? g_strjoin (*pointer != '\0' ? ", " : "", title, field, NULL)
                                 : g_strdup (*shown != '\0' ? field : _ ("The whole file"));

  conflict->message = keep_conflict_describe (conflict, subject, reason);
  if (self->record != NULL)
    conflict->cells = keep_record_get_bounds (self->record, self->profile);
}

/* Adds to the latest conflict that it is an exception, if their side wins the others. */
void
keep_merger_say_goods_were_kept (KeepMerger *self)
{
  KeepConflict *conflict = self->conflicts->pdata[self->conflicts->len - 1];
  g_autofree char *message = NULL;

  if ((self->flags & KEEP_MERGE_KEEPS_GOODS) == 0)
    return;
  message = conflict->message;
  conflict->message = g_strdup_printf (_ ("%s; ours was kept, so that the goods add up"), message);
}
