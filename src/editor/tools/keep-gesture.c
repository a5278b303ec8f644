#include "config.h"

#include "tools/keep-gesture.h"

/* The rectangle between where the gesture began and where it is now. */
KeepRect
keep_gesture_get_cells (const KeepGesture *self)
{
  return keep_rect_union ((KeepRect){ self->first.column, self->first.row, 1, 1 },
                          (KeepRect){ self->last.column, self->last.row, 1, 1 });
}

/* Takes back what the gesture has changed in the room so far. */
void
keep_gesture_cancel_edit (KeepGesture *self)
{
  if (self->transaction == NULL)
    return;
  self->transaction = NULL;
  keep_document_cancel (self->document);
}

/* Starts the gesture's undo step, afresh if it had begun. */
gboolean
keep_gesture_begin_edit (KeepGesture *self, const char *label)
{
  keep_gesture_cancel_edit (self);
  self->transaction = keep_document_begin (self->document, label);
  return self->transaction != NULL;
}

/* Keeps the gesture's edit. Given an @error, which it frees, it takes the edit back instead and
 * tells the user why. */
void
keep_gesture_end (KeepGesture *self, GError *error)
{
  if (self->transaction != NULL)
    {
      self->transaction = NULL;
      keep_document_end (self->document, error);
    }
  else if (error != NULL)
    {
      keep_document_say (self->document, error->message);
      g_error_free (error);
    }
}
