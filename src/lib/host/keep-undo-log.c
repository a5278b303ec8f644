#include "config.h"

#include "host/keep-undo-log-private.h"

typedef struct
{
  GDestroyNotify undo;
  gpointer data;
  GDestroyNotify free_data;
} Step;

typedef struct
{
  GHashTable *table;
  gpointer key;
  gpointer old_value; /* NULL if the table had none */
  GDestroyNotify free_value;
} Put;

static void
clear_step (gpointer data)
{
  Step *step = data;

  step->free_data (step->data);
}

void
keep_undo_log_init (KeepUndoLog *self)
{
  self->steps = g_array_new (FALSE, FALSE, sizeof (Step));
  g_array_set_clear_func (self->steps, clear_step);
}

void
keep_undo_log_clear (KeepUndoLog *self)
{
  g_array_unref (self->steps);
}

/* @undo is called only by a rollback, and adds no step itself. @free_data is always called. */
void
keep_undo_log_add (KeepUndoLog *self, GDestroyNotify undo, gpointer data, GDestroyNotify free_data)
{
  g_array_append_vals (self->steps, &(Step){ undo, data, free_data }, 1);
}

static void
undo_put (gpointer data)
{
  Put *put = data;

  if (put->old_value != NULL)
    g_hash_table_insert (put->table, g_steal_pointer (&put->key),
                         g_steal_pointer (&put->old_value));
  else
    g_hash_table_remove (put->table, put->key);
}

static void
free_put (gpointer data)
{
  Put *put = data;

  if (put->old_value != NULL && put->free_value != NULL)
    put->free_value (put->old_value);
  g_free (put->key);
  g_free (put);
}

/* Sets or, without @value, removes an entry of a table that frees its keys with g_free() and its
 * values with @free_value. The old value lasts as long as the batch. */
void
keep_undo_log_put (KeepUndoLog *self,
                   GHashTable *table,
                   gconstpointer key,
                   gsize key_size,
                   gpointer value,
                   GDestroyNotify free_value)
{
  Put put = { table, .free_value = free_value };

  if (!g_hash_table_steal_extended (table, key, &put.key, &put.old_value) && value == NULL)
    return;
  if (put.key == NULL)
    put.key = g_memdup2 (key, key_size);
  if (value != NULL)
    g_hash_table_insert (table, g_memdup2 (key, key_size), value);
  keep_undo_log_add (self, undo_put, g_memdup2 (&put, sizeof put), free_put);
}

void
keep_undo_log_commit (KeepUndoLog *self)
{
  g_array_set_size (self->steps, 0);
}

void
keep_undo_log_roll_back (KeepUndoLog *self)
{
  for (guint i = self->steps->len; i-- > 0;)
    g_array_index (self->steps, Step, i).undo (g_array_index (self->steps, Step, i).data);
  keep_undo_log_commit (self);
}
