/* Undo and redo. Steps that change many records are taken on a worker. */

#include "config.h"

#include "document/keep-document.h"

typedef struct
{
  KeepHistory *fork;
  int n_steps;
} Steps;

static gboolean
take_steps (gpointer data, KeepProgress *progress, GError **error)
{
  const Steps *steps = data;

  return keep_history_take_steps (steps->fork, steps->n_steps, progress, error);
}

/* A selection that stayed behind would have the next move tear its cells apart. */
static void
restore_selected_cells (KeepDocument *self, int n_steps)
{
  const KeepRegion *selected;

  if (keep_history_find_selected (keep_document_get_history (self), n_steps, &selected))
    keep_document_take_region (self, selected != NULL ? keep_region_ref (selected) : NULL);
}

static void
on_steps_taken (gpointer owner, gpointer data, const GError *error)
{
  KeepDocument *self = owner;
  const Steps *steps = data;

  keep_document_cancel (self);
  keep_document_set_activity (self, NULL, NULL);
  if (error != NULL)
    keep_document_say (self, error->message);
  else if (!keep_history_join (keep_document_get_history (self), steps->fork))
    {
      /* A save has ended meanwhile, so the fork is wrong about what the file lacks. */
      keep_document_step (self, steps->n_steps);
      return;
    }
  else
    restore_selected_cells (self, steps->n_steps);
  g_signal_emit_by_name (self, "long-edit-ended", error == NULL);
}

static void
free_steps (gpointer data)
{
  keep_history_free (((Steps *) data)->fork);
  g_free (data);
}

/* Undoes -@n_steps steps, or redoes @n_steps. Does nothing while an edit is under way. */
void
keep_document_step (KeepDocument *self, int n_steps)
{
  static const KeepJobClass job = { take_steps, on_steps_taken, free_steps };
  KeepHistory *history = keep_document_get_history (self);
  const char *label = n_steps < 0 ? _ ("Undo") : _ ("Redo");
  g_autoptr (GError) error = NULL;

  if (keep_document_is_editing (self) || !keep_document_require_present (self))
    return;
  if (!keep_history_is_slow_to_step (history, n_steps))
    {
      if (keep_history_take_steps (history, n_steps, NULL, &error))
        restore_selected_cells (self, n_steps);
      else
        keep_document_say (self, error->message);
    }
  else if (keep_document_begin (self, label) != NULL)
    {
      Steps steps = { keep_history_fork (history), n_steps };

      keep_document_set_activity (self, label,
                                  keep_job_start (&job, self, g_memdup2 (&steps, sizeof steps)));
    }
}

void
keep_document_undo (KeepDocument *self)
{
  keep_document_step (self, -1);
}

void
keep_document_redo (KeepDocument *self)
{
  keep_document_step (self, 1);
}
