#include "config.h"

#include <sys/resource.h>

#include "host/keep-descriptor-budget-private.h"

#define MOST_WRITERS 8

int
keep_get_descriptor_limit (void)
{
  struct rlimit limit = { 0 };

  getrlimit (RLIMIT_NOFILE, &limit);
  return (int) MIN (limit.rlim_cur, G_MAXINT);
}

/* A save has about ten files open, and an open database three. The server's peers take as many as
 * the databases. That leaves a third of the limit for the workers and the game. */
void
keep_descriptor_budget_init (KeepDescriptorBudget *self)
{
  int limit = keep_get_descriptor_limit ();

  self->n_writers = CLAMP (limit / 32, 1, MOST_WRITERS);
  self->n_open_rooms = limit / 16;
}

/* From any thread. Returns whether one more room may stay open. */
gboolean
keep_descriptor_budget_take_room (KeepDescriptorBudget *self)
{
  if (g_atomic_int_add (&self->n_open_rooms, -1) > 0)
    return TRUE;
  keep_descriptor_budget_return_room (self);
  return FALSE;
}

void
keep_descriptor_budget_return_room (KeepDescriptorBudget *self)
{
  g_atomic_int_inc (&self->n_open_rooms);
}
