#include "config.h"

#include "host/keep-task-private.h"

/* Copies @args, and takes what they own. @room may be NULL. */
void
keep_task_init (KeepTask *self, KeepHostedRoom *room, const KeepTaskType *type, gconstpointer args)
{
  g_assert (type->args_size <= sizeof self->args);

  memset (self, 0, offsetof (KeepTask, args));
  if (type->args_size > 0)
    memcpy (self->args, args, type->args_size);
  self->type = type;
  self->room = room != NULL ? g_object_ref (room) : NULL;
  self->link.data = self;
}

void
keep_task_clear (KeepTask *self)
{
  if (self->type->clear_args != NULL)
    self->type->clear_args (self->args);
  keep_task_clear_outcome (self);
  g_clear_pointer (&self->by, g_ref_string_release);
  g_clear_object (&self->room);
}

void
keep_task_clear_outcome (KeepTask *self)
{
  if (self->result != NULL)
    g_string_free (g_steal_pointer (&self->result), TRUE);
  g_clear_pointer (&self->changes, keep_change_set_free);
  g_clear_error (&self->error);
}

/* The JSON that the reply gets, to append to. */
GString *
keep_task_get_result (KeepTask *self)
{
  if (self->result == NULL)
    self->result = g_string_new (NULL);
  return self->result;
}

/* For a call that is answered only after further work. */
KeepReply
keep_task_steal_reply (KeepTask *self)
{
  KeepReply reply = self->reply;

  self->reply = KEEP_NO_REPLY;
  return reply;
}
