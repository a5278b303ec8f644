#pragma once

#include <glib.h>

/* Threads that work off one queue. */
typedef struct
{
  GAsyncQueue *queue;
  GPtrArray *threads;
  void (*func) (gpointer item);
} KeepThreadPool;

void keep_yield_to_game (void);
void keep_thread_pool_init (KeepThreadPool *self,
                            const char *name,
                            guint n_threads,
                            void (*func) (gpointer item));
void keep_thread_pool_push (KeepThreadPool *self, gpointer item);
void keep_thread_pool_clear (KeepThreadPool *self);
