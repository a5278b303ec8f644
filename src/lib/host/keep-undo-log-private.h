/* How to take back each step of a batch, for as long as a later call may refuse it. */

#pragma once

#include <glib.h>

typedef struct
{
  GArray *steps;
} KeepUndoLog;

void keep_undo_log_init (KeepUndoLog *self);
void keep_undo_log_clear (KeepUndoLog *self);
void
keep_undo_log_add (KeepUndoLog *self, GDestroyNotify undo, gpointer data, GDestroyNotify free_data);
void keep_undo_log_put (KeepUndoLog *self,
                        GHashTable *table,
                        gconstpointer key,
                        gsize key_size,
                        gpointer value,
                        GDestroyNotify free_value);
void keep_undo_log_commit (KeepUndoLog *self);
void keep_undo_log_roll_back (KeepUndoLog *self);
