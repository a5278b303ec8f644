/* Not a GThreadPool: its threads are shared, and ours must be the last to take a core from the
 * game. */

#include "config.h"

#include <sched.h>
#include <sys/resource.h>

#include "host/keep-thread-pool-private.h"

#define NICENESS 5

/* Lowers the calling thread's priority, so that waking it never interrupts a tick. */
void
keep_yield_to_game (void)
{
  sched_setscheduler (0, SCHED_BATCH, &(struct sched_param){ 0 });
  setpriority (PRIO_PROCESS, 0, getpriority (PRIO_PROCESS, 0) + NICENESS);
}

static gpointer
work_off_queue (gpointer data)
{
  KeepThreadPool *self = data;

  keep_yield_to_game ();
  for (;;)
    {
      gpointer item = g_async_queue_pop (self->queue);

      /* The pool itself is the sign to end. */
      if (item == self)
        return NULL;
      self->func (item);
    }
}

void
keep_thread_pool_init (KeepThreadPool *self,
                       const char *name,
                       guint n_threads,
                       void (*func) (gpointer item))
{
  *self = (KeepThreadPool){ g_async_queue_new (), g_ptr_array_new (), func };
  while (self->threads->len < n_threads)
    g_ptr_array_add (self->threads, g_thread_new (name, work_off_queue, self));
}

void
keep_thread_pool_push (KeepThreadPool *self, gpointer item)
{
  g_async_queue_push (self->queue, item);
}

/* Waits until the queue is worked off. */
void
keep_thread_pool_clear (KeepThreadPool *self)
{
  for (guint i = 0; i < self->threads->len; i++)
    keep_thread_pool_push (self, self);
  for (guint i = 0; i < self->threads->len; i++)
    g_thread_join (self->threads->pdata[i]);
  g_ptr_array_unref (self->threads);
  g_async_queue_unref (self->queue);
}
