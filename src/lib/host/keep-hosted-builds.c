/* The game's calls on players' builds, which are kept in a folder under their owners' ids. */

#include "config.h"

#include "base/keep-error-private.h"
#include "build/keep-build-private.h"
#include "host/keep-announcement-private.h"
#include "host/keep-hosted-room-private.h"
#include "storage/file/keep-build-file-private.h"
#include "storage/file/keep-builds-folder-private.h"
#include "json/keep-json-private.h"

/* One call, and its change to a build's file for as long as that may have to be undone or
 * completed. */
typedef struct
{
  KeepHostContext *context;
  char *owner;
  KeepRect cells;
  gboolean may_save; /* the master switch was on at the call */

  char *path;
  char *replaced; /* where the build that it replaced is kept */
  KeepBuild *build;
  gboolean is_listed; /* in `takes` */

  /* These wait while the room that the build was taken from is saved. */
  KeepReply reply;
  char *result;
  char *room_file;
} BuildCall;

/* The paths of the builds that are being taken, whose files do not say so yet. Hosts may share a
 * folder of builds, so this is the process's. */
static GHashTable *takes;
G_LOCK_DEFINE_STATIC (takes);

static char *
locate_build (KeepHostContext *context, const char *owner)
{
  g_autofree char *folder =
      keep_choose_builds_folder (context->path, context->settings.builds_folder);
  g_autofree char *name = keep_build_dup_file_name (owner, TRUE);
  g_autofree char *plain_name = keep_build_dup_file_name (owner, FALSE);
  g_autofree char *plain = g_build_filename (folder, plain_name, NULL);

  /* “tilekeep build save” may have saved one under the plain name. */
  return g_file_test (plain, G_FILE_TEST_EXISTS) ? g_steal_pointer (&plain)
                                                 : g_build_filename (folder, name, NULL);
}

/* Fails while another call is taking this build. */
static gboolean
begin_writing (BuildCall *self, gboolean is_take, GError **error)
{
  gboolean is_free;

  G_LOCK (takes);
  if (takes == NULL)
    takes = g_hash_table_new (g_str_hash, g_str_equal);
  is_free = !g_hash_table_contains (takes, self->path);
  self->is_listed = is_free && is_take;
  if (self->is_listed)
    g_hash_table_add (takes, self->path);
  G_UNLOCK (takes);
  return is_free || keep_fail (error, KEEP_ERROR_BUSY,
                               _ ("This build was taken out of its room, and has not been placed "
                                  "yet. Place it before another is saved"));
}

static void
end_writing (BuildCall *self)
{
  G_LOCK (takes);
  if (self->is_listed)
    g_hash_table_remove (takes, self->path);
  self->is_listed = FALSE;
  G_UNLOCK (takes);
}

static void
clear_call (gpointer data)
{
  BuildCall *self = data;

  end_writing (self);
  g_free (self->owner);
  g_free (self->path);
  g_free (self->replaced);
  g_clear_pointer (&self->build, keep_build_unref);
  g_free (self->result);
  g_free (self->room_file);
}

static void
unref_call (gpointer self)
{
  g_atomic_rc_box_release_full (self, clear_call);
}

/* The argument of each task here is a reference to its call. */
static BuildCall *
get_call (KeepTask *task)
{
  return *(BuildCall **) keep_task_get_args (task);
}

static void
clear_args (gpointer args)
{
  unref_call (*(BuildCall **) args);
}

static void
send_call (KeepHostedRoom *room,
           const KeepTaskType *type,
           const char *owner,
           KeepRect cells,
           KeepReply reply)
{
  BuildCall *self = g_atomic_rc_box_new (BuildCall);

  *self = (BuildCall){ room->context, g_strdup (owner), cells, !room->context->saves.is_off };
  keep_hosted_room_call (room, type, &self, reply);
}

static void
undo_on_rollback (KeepTask *task, GDestroyNotify undo)
{
  keep_undo_log_add (&task->room->content->undo, undo, g_atomic_rc_box_acquire (get_call (task)),
                     unref_call);
}

static void
undo_writing (gpointer data)
{
  BuildCall *self = data;

  keep_build_put_back (self->path, self->replaced, NULL);
  end_writing (self);
}

/* With @taking, the build is removed from the room in that transaction. */
static gboolean
write_build (KeepTask *task, KeepTransaction *taking, GError **error)
{
  BuildCall *self = get_call (task);
  g_autofree char *folder = NULL;

  self->path = locate_build (self->context, self->owner);
  self->build = keep_build_new_for_owner (task->room->content->room->snapshot, &self->cells,
                                          self->owner, taking, NULL, error);
  if (self->build == NULL)
    return FALSE;
  folder = g_path_get_dirname (self->path);
  /* If the folder cannot be made, writing the build says so. */
  g_mkdir_with_parents (folder, 0777);
  if (!begin_writing (self, taking != NULL, error) ||
      !keep_build_replace (self->build, self->path, self->owner, self->context->session,
                           &self->replaced, error))
    {
      end_writing (self);
      return FALSE;
    }
  undo_on_rollback (task, undo_writing);
  keep_json_append (keep_task_get_result (task), "{'path':%s,'records':%d", self->path,
                    self->build->records->len);
  keep_json_append (task->result, self->replaced != NULL ? ",'replaced':%s}" : "}", self->replaced);
  return TRUE;
}

static gboolean
save_build (KeepTask *task, KeepTransaction *transaction, GError **error)
{
  return write_build (task, NULL, error);
}

/**
 * keep_hosted_room_save_build: (skip)
 * @self: a hosted room
 * @owner: a player's id
 * @cells: the part of the room; empty for all that the player owns
 * @reply: (scope async) (closure user_data) (nullable): as for `builds.save`
 * @user_data: passed to @reply
 *
 * Saves a copy of what a player has built. It is placed with empty containers.
 */
void
keep_hosted_room_save_build (KeepHostedRoom *self,
                             const char *owner,
                             KeepRect cells,
                             KeepReplyFunc reply,
                             gpointer user_data)
{
  static const KeepTaskType save_task = { .edit = save_build,
                                          .clear_args = clear_args,
                                          .args_size = sizeof (BuildCall *) };

  g_return_if_fail (keep_hosted_room_has_host (self));
  g_return_if_fail (owner != NULL);

  send_call (self, &save_task, owner, cells, (KeepReply){ reply, user_data });
}

static gboolean
take_build (KeepTask *task, KeepTransaction *transaction, GError **error)
{
  if (!get_call (task)->may_save)
    return keep_fail (error, KEEP_ERROR_BUSY,
                      _ ("A build cannot be taken out of a room while saving is switched off"));
  return write_build (task, transaction, error);
}

static gboolean
mark_taken (KeepTask *task, GError **error)
{
  BuildCall *self = get_call (task);
  gboolean is_marked = keep_build_mark_taken (self->build, self->path, self->owner,
                                              self->context->session, self->room_file, error);

  end_writing (self);
  g_string_append (keep_task_get_result (task), self->result);
  return is_marked;
}

/* While the room's file may still have the goods, the build must not give them out. So it is marked
 * as taken only after the room is saved. */
static void
on_room_saved (KeepJson result, const GError *error, gpointer user_data)
{
  static const KeepTaskType mark_task = { .work = mark_taken,
                                          .clear_args = clear_args,
                                          .args_size = sizeof (BuildCall *) };
  BuildCall *self = user_data;

  if (error == NULL)
    {
      keep_scheduler_write (self->context->scheduler, NULL, &mark_task, &self, self->reply);
      return;
    }
  keep_scheduler_post_reply (
      self->context->scheduler, NULL, self->reply,
      g_error_new (error->domain, error->code,
                   _ ("The goods are in %s, but are not given out, since the room was "
                      "not saved without them: %s"),
                   self->path, error->message));
  unref_call (self);
}

static void
save_after_taking (KeepTask *task)
{
  BuildCall *self = get_call (task);

  if (task->error != NULL || task->is_refused)
    return;
  self->reply = keep_task_steal_reply (task);
  self->result = g_strdup (task->result->str);
  self->room_file = g_strdup (task->room->file_name);
  keep_hosted_room_save (task->room, on_room_saved, g_atomic_rc_box_acquire (self));
}

/**
 * keep_hosted_room_take_build:
 * @self: a hosted room
 * @owner: a player's id
 * @cells: (nullable): the part of the room; %NULL or empty for all that the player owns
 * @reply: (scope async) (closure user_data) (nullable): as for `builds.save`, once the room is
 * saved
 * @user_data: passed to @reply
 *
 * Takes what a player has built out of the room. It can then be placed once, with its goods.
 *
 * Since: 0.2
 */
void
keep_hosted_room_take_build (KeepHostedRoom *self,
                             const char *owner,
                             const KeepRect *cells,
                             KeepReplyFunc reply,
                             gpointer user_data)
{
  static const KeepTaskType take_task = { .edit = take_build,
                                          .complete = save_after_taking,
                                          .clear_args = clear_args,
                                          .args_size = sizeof (BuildCall *),
                                          .is_foreign = TRUE };

  g_return_if_fail (keep_hosted_room_has_host (self));
  g_return_if_fail (owner != NULL);

  send_call (self, &take_task, owner, cells != NULL ? *cells : (KeepRect){ 0 },
             (KeepReply){ reply, user_data });
}

static void
undo_claim (gpointer data)
{
  const BuildCall *self = data;

  keep_build_release (self->path, self->context->session, NULL);
}

static gboolean
place_build (KeepTask *task, KeepTransaction *transaction, GError **error)
{
  BuildCall *self = get_call (task);
  KeepRoomContent *content = task->room->content;
  g_autoptr (KeepSelection) placed = NULL;

  if (!keep_rect_require_valid (self->cells, error))
    return FALSE;
  self->path = locate_build (self->context, self->owner);
  self->build = keep_build_claim (self->path, content->room->snapshot->profile,
                                  self->context->session, FALSE, error);
  if (self->build == NULL)
    return FALSE;
  undo_on_rollback (task, undo_claim);
  keep_room_index_reserve (content->index, content->room, self->build->records->len);
  placed = keep_transaction_place_build (transaction, self->build, self->cells.x, self->cells.y,
                                         NULL, error);
  return placed != NULL;
}

static gboolean
describe_placement (KeepTask *task, GError **error)
{
  g_autofree char *changes =
      keep_describe_changes (task->room->content, task->room->codecs, task->changes);

  g_string_append (keep_task_get_result (task), changes);
  return TRUE;
}

/* The build is spent already, so a crash before the next save would lose its goods. */
static void
save_after_placing (KeepTask *task)
{
  if (task->error == NULL && !task->is_refused &&
      keep_host_context_require_saving (task->room->context, NULL))
    keep_hosted_room_save (task->room, NULL, NULL);
}

/**
 * keep_hosted_room_place_build:
 * @self: a hosted room
 * @owner: a player's id
 * @x: the column of the cell that it stands on
 * @y: the row of that cell
 * @reply: (scope async) (closure user_data) (nullable): as for `builds.place`
 * @user_data: passed to @reply
 *
 * Places a player's build. Its containers are empty, unless it was taken and has not been placed
 * since.
 */
void
keep_hosted_room_place_build (KeepHostedRoom *self,
                              const char *owner,
                              gint64 x,
                              gint64 y,
                              KeepReplyFunc reply,
                              gpointer user_data)
{
  static const KeepTaskType place_task = { .edit = place_build,
                                           .work = describe_placement,
                                           .complete = save_after_placing,
                                           .clear_args = clear_args,
                                           .args_size = sizeof (BuildCall *),
                                           .is_foreign = TRUE };

  g_return_if_fail (keep_hosted_room_has_host (self));
  g_return_if_fail (owner != NULL);

  send_call (self, &place_task, owner, (KeepRect){ x, y, 1, 1 }, (KeepReply){ reply, user_data });
}
