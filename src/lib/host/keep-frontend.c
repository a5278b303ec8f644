#include "config.h"

#include "host/keep-host-private.h"
#include "json/keep-json-private.h"

gpointer
keep_host_get_frontend (KeepHost *self)
{
  return self->frontend_data;
}

const KeepHostSettings *
keep_host_get_settings (KeepHost *self)
{
  return &self->context->settings;
}

gboolean
keep_host_is_running (KeepHost *self)
{
  return self->context->is_running;
}

gboolean
keep_host_is_stopping (KeepHost *self)
{
  return self->context->is_stopping;
}

/* Makes the tick return FALSE. */
void
keep_host_request_stop (KeepHost *self)
{
  self->wants_stop = TRUE;
}

/* From any thread. @func runs on the game's thread, within the next tick. */
void
keep_host_invoke (KeepHost *self, KeepHostFunc func, gpointer data)
{
  keep_scheduler_invoke (self->context->scheduler, NULL, func, data);
}

void
keep_host_warn (KeepHost *self, const char *message)
{
  keep_host_context_log (self->context, NULL, G_LOG_LEVEL_WARNING, "%s", message);
}

/* The calls until keep_host_end_batch() come from another process, and are a batch of their own.
 * Workers add the size of their results to @result_bytes, until the last one is answered. */
void
keep_host_begin_batch (KeepHost *self, gssize *result_bytes)
{
  keep_scheduler_begin_remote_batch (self->context->scheduler, result_bytes);
}

void
keep_host_end_batch (KeepHost *self)
{
  keep_scheduler_end_remote_batch (self->context->scheduler);
}

/* @id is one that the frontend's `ask_to_save` returned. */
void
keep_host_answer_question (KeepHost *self, gint64 id, gboolean is_vetoed)
{
  for (guint i = 0; i < self->table->rooms->len; i++)
    keep_autosave_answer (keep_room_table_get (self->table, i)->autosave, id, is_vetoed);
}

/* The game will not answer any more, so the saves that wait for it go ahead. */
void
keep_host_drop_questions (KeepHost *self)
{
  for (guint i = 0; i < self->table->rooms->len; i++)
    keep_autosave_drop_question (keep_room_table_get (self->table, i)->autosave);
}

/* A JSON list of the files that the persistent rooms are saved to, also those not written yet. A
 * name that is no UTF-8 is left out: it is only shown that way, and its file exists. */
char *
keep_host_dup_file_names (KeepHost *self)
{
  GString *list = g_string_new ("[");

  for (guint i = 0; i < self->table->rooms->len; i++)
    {
      KeepHostedRoom *room = keep_room_table_get (self->table, i);

      if (room->file_name != NULL && strstr (room->file_name, "\uFFFD") == NULL &&
          keep_hosted_room_is_persistent (room))
        keep_json_append (list, list->len > 1 ? ",%s" : "%s", room->file_name);
    }
  return g_string_free (g_string_append_c (list, ']'), FALSE);
}

/* @name is that of a file in the host's folder. */
KeepHostedRoom *
keep_host_find_file (KeepHost *self, const char *name, GError **error)
{
  return keep_room_table_find_file (self->table, name, error);
}
