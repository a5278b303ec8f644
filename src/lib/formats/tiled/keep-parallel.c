/* Runs pieces of work that do not depend on each other on several processors. */

#include "config.h"

#include "formats/tiled/keep-parallel-private.h"

#define MOST_THREADS 4

typedef struct
{
  KeepPieceFunc func;
  gpointer user_data;
  guint n_pieces;
  GError **errors; /* one for each piece */
  int next;        /* atomic */
} Work;

guint
keep_count_parallel_threads (void)
{
  return MIN (g_get_num_processors (), MOST_THREADS);
}

static gpointer
take_pieces (gpointer data)
{
  Work *work = data;

  for (guint i; (i = g_atomic_int_add (&work->next, 1)) < work->n_pieces;)
    if (!work->func (i, work->user_data, &work->errors[i]))
      break;
  return NULL;
}

/* Calls @func for each index below @n_pieces, and fails as the first that did. */
gboolean
keep_run_parallel (guint n_pieces, KeepPieceFunc func, gpointer user_data, GError **error)
{
  g_autofree GError **errors = g_new0 (GError *, n_pieces + 1);
  Work work = { func, user_data, n_pieces, errors };
  GThread *threads[MOST_THREADS];
  guint n_threads = 0;
  gboolean is_done = TRUE;

  while (n_threads + 1 < MIN (n_pieces, keep_count_parallel_threads ()))
    threads[n_threads++] = g_thread_new ("tilekeep-map", take_pieces, &work);
  take_pieces (&work);
  while (n_threads > 0)
    g_thread_join (threads[--n_threads]);
  for (guint i = 0; i < n_pieces; i++)
    if (errors[i] != NULL)
      {
        g_propagate_error (is_done ? error : NULL, errors[i]);
        is_done = FALSE;
      }
  return is_done;
}
