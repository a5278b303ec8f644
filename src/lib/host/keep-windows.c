#include "config.h"

#include "base/keep-error-private.h"
#include "host/keep-windows-private.h"

struct _KeepWindows
{
  GHashTable *table; /* from a name to a KeepRoomWindow */
  KeepUndoLog *undo;
};

static KeepRoomWindow *
new_window (KeepRect cells)
{
  KeepRoomWindow window = { cells,
                            g_hash_table_new_full (g_int64_hash, g_int64_equal, g_free, NULL) };

  return g_memdup2 (&window, sizeof window);
}

static void
free_window (gpointer data)
{
  g_hash_table_unref (((KeepRoomWindow *) data)->held);
  g_free (data);
}

KeepWindows *
keep_windows_new (KeepUndoLog *undo)
{
  KeepWindows *self = g_new (KeepWindows, 1);

  self->table = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, free_window);
  self->undo = undo;
  return self;
}

void
keep_windows_free (KeepWindows *self)
{
  g_hash_table_unref (self->table);
  g_free (self);
}

/* Closes all, and cannot be rolled back. */
void
keep_windows_reset (KeepWindows *self)
{
  g_hash_table_remove_all (self->table);
}

/* A NULL @name stands for the world's coordinates, and sets @window to NULL. */
gboolean
keep_windows_find (KeepWindows *self, const char *name, KeepRoomWindow **window, GError **error)
{
  *window = name != NULL ? g_hash_table_lookup (self->table, name) : NULL;
  return name == NULL || *window != NULL ||
         keep_fail (error, KEEP_ERROR_NOT_FOUND, _ ("There is no window “%s”"), name);
}

static void
put_window (KeepWindows *self, const char *name, KeepRoomWindow *window)
{
  keep_undo_log_put (self->undo, self->table, name, strlen (name) + 1, window, free_window);
}

/* Returns the window that had @name, or else an empty one. The undo log keeps it until the batch
 * ends. */
const KeepRoomWindow *
keep_windows_close (KeepWindows *self, const char *name)
{
  const KeepRoomWindow *old;

  if (!g_hash_table_contains (self->table, name))
    put_window (self, name, new_window ((KeepRect){ 0 }));
  old = g_hash_table_lookup (self->table, name);
  put_window (self, name, NULL);
  return old;
}

/* Returns a window at @cells that holds nothing yet. @old is as for keep_windows_close(). */
KeepRoomWindow *
keep_windows_move (KeepWindows *self, const char *name, KeepRect cells, const KeepRoomWindow **old)
{
  KeepRoomWindow *window = new_window (cells);

  *old = keep_windows_close (self, name);
  put_window (self, name, window);
  return window;
}

static gboolean
window_overlaps (gpointer name, gpointer window, gpointer cells)
{
  return keep_rect_overlaps (((KeepRoomWindow *) window)->cells, *(KeepRect *) cells);
}

/* Whether any window has one of @cells. */
gboolean
keep_windows_overlap (KeepWindows *self, KeepRect cells)
{
  return g_hash_table_find (self->table, window_overlaps, &cells) != NULL;
}

static gboolean
window_holds (gpointer name, gpointer window, gpointer handle)
{
  return g_hash_table_contains (((KeepRoomWindow *) window)->held, handle);
}

/* Whether the game has @handle through any window. */
gboolean
keep_windows_hold (KeepWindows *self, KeepHandle handle)
{
  return g_hash_table_find (self->table, window_holds, &handle) != NULL;
}

void
keep_windows_add_held (KeepWindows *self, KeepRoomWindow *window, KeepHandle handle)
{
  if (!g_hash_table_contains (window->held, &handle))
    keep_undo_log_put (self->undo, window->held, &handle, sizeof handle, window, NULL);
}

/* For a record that was removed, so that a window that never moves does not grow for ever. */
void
keep_windows_remove_held (KeepWindows *self, KeepHandle handle)
{
  GHashTableIter iter;
  gpointer window;

  for (g_hash_table_iter_init (&iter, self->table); g_hash_table_iter_next (&iter, NULL, &window);)
    keep_undo_log_put (self->undo, ((KeepRoomWindow *) window)->held, &handle, sizeof handle, NULL,
                       NULL);
}
