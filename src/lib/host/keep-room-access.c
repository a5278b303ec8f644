#include "config.h"

#include "host/keep-hosted-room-private.h"
#include "host/keep-room-access-private.h"

typedef struct
{
  KeepHostedRoomFunc func;
  gpointer data;
  GDestroyNotify free_data;
} Invocation;

static void
clear_invocation (gpointer data)
{
  Invocation *args = data;

  if (args->free_data != NULL)
    args->free_data (args->data);
}

static gboolean
call_func (KeepTask *task, GError **error)
{
  const Invocation *args = keep_task_get_args (task);

  return args->func (task->room, args->data, keep_task_get_result (task), error);
}

/* Has @func run on the room's worker, after the calls so far and outside their batches. For a room
 * that is gone, the reply fails instead. @free_data may be NULL. */
void
keep_hosted_room_invoke (KeepHostedRoom *self,
                         KeepHostedRoomFunc func,
                         gpointer data,
                         GDestroyNotify free_data,
                         KeepReply reply)
{
  static const KeepTaskType invoke_task = { .work = call_func,
                                            .clear_args = clear_invocation,
                                            .args_size = sizeof (Invocation) };

  keep_task_queue_send (&self->queue, &invoke_task, &(Invocation){ func, data, free_data }, reply);
}

/* What keep_hosted_room_get_chunk_flags() knows, in the form of the result of `chunks.get`. */
char *
keep_hosted_room_dup_chunk_state (KeepHostedRoom *self, gint32 x, gint32 y)
{
  KeepChunkStates *states = self->content->chunk_states;
  KeepChunkKey key = { x, y };
  GString *out = g_string_new ("{");

  keep_chunk_states_append (states, out, key, keep_chunk_states_get_flags (states, key));
  return g_string_free (g_string_append_c (out, '}'), FALSE);
}

KeepRoom *
keep_hosted_room_get_room (KeepHostedRoom *self)
{
  return self->content->room;
}

/* The observer takes the place of any other with that @key. It is dropped when the room is loaded
 * again or freed. */
void
keep_hosted_room_add_observer (KeepHostedRoom *self,
                               gconstpointer key,
                               const KeepObserver *observer,
                               gpointer data)
{
  keep_observers_add (self->content->observers, key, observer, data);
}

/* Returns the observer's data, or NULL. */
gpointer
keep_hosted_room_find_observer (KeepHostedRoom *self, gconstpointer key)
{
  return keep_observers_find (self->content->observers, key);
}

void
keep_hosted_room_remove_observer (KeepHostedRoom *self, gconstpointer key)
{
  keep_observers_remove (self->content->observers, key);
}
