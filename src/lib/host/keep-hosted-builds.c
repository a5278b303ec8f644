/* Players' builds, kept in a folder under their ids. */

#include "config.h"

#include "base/keep-error-private.h"
#include "build/keep-build-private.h"
#include "host/keep-host-private.h"
#include "storage/file/keep-build-file.h"

static char *
locate_build (KeepHost *host, const char *owner)
{
  g_autofree char *usual = g_build_filename (host->folder, "builds", NULL);
  g_autofree char *name = keep_build_dup_file_name (owner, TRUE);
  g_autofree char *plain_name = keep_build_dup_file_name (owner, FALSE);
  const char *folder = host->settings.builds_folder != NULL ? host->settings.builds_folder : usual;
  g_autofree char *plain = g_build_filename (folder, plain_name, NULL);

  /* “tilekeep build save” may have put one there. */
  return g_file_test (plain, G_FILE_TEST_EXISTS) ? g_steal_pointer (&plain)
                                                 : g_build_filename (folder, name, NULL);
}

/* A change to a build's file, for as long as it may have to be undone or completed. */
typedef struct
{
  char *path;
  char *kept; /* the build that it replaced */
  char *owner;
  char *session;
  KeepBuild *build;
  gboolean is_listed; /* in `takes` */

  /* While the room that it was taken from is being saved. */
  KeepHost *host;
  KeepReply reply;
  char *result;
} Filing;

/* The paths of the builds that are being taken, whose files do not say so yet. */
static GHashTable *takes;
G_LOCK_DEFINE_STATIC (takes);

static gboolean
begin_filing (Filing *self, gboolean is_take, GError **error)
{
  gboolean is_free;

  G_LOCK (takes);
  if (takes == NULL)
    takes = g_hash_table_new (g_str_hash, g_str_equal);
  is_free = !g_hash_table_contains (takes, self->path);
  self->is_listed = is_free && is_take && g_hash_table_add (takes, self->path);
  G_UNLOCK (takes);
  return is_free || keep_fail (error, KEEP_ERROR_BUSY,
                               _ ("This build was taken out of its room, and has not been placed "
                                  "yet. Place it before another is saved"));
}

static void
end_filing (Filing *self)
{
  G_LOCK (takes);
  if (self->is_listed)
    g_hash_table_remove (takes, self->path);
  self->is_listed = FALSE;
  G_UNLOCK (takes);
}

static Filing *
filing_new (const KeepTask *task)
{
  Filing *self = g_atomic_rc_box_new0 (Filing);

  *self = (Filing){ locate_build (task->host, task->name), .owner = g_strdup (task->name),
                    .session = g_strdup (task->host->session), .host = task->host };
  return self;
}

static void
clear_filing (gpointer data)
{
  Filing *self = data;

  end_filing (self);
  g_free (self->path);
  g_free (self->kept);
  g_free (self->owner);
  g_free (self->session);
  g_clear_pointer (&self->build, keep_build_unref);
  g_free (self->result);
}

static void
filing_unref (gpointer self)
{
  g_atomic_rc_box_release_full (self, clear_filing);
}

static void
undo_on_rollback (KeepTask *task, GDestroyNotify undo)
{
  keep_undo_log_add (&task->room->undo, undo, g_atomic_rc_box_acquire (task->data), filing_unref);
}

static void
put_back (gpointer data)
{
  Filing *self = data;

  keep_build_put_back (self->path, self->kept, NULL);
  end_filing (self);
}

static gboolean
write_build (KeepTask *task, KeepTransaction *taking, GError **error)
{
  Filing *self = task->data = filing_new (task);
  g_autofree char *folder = g_path_get_dirname (self->path);

  self->build = keep_build_new_for_owner (task->room->room->snapshot, &task->cells, self->owner,
                                          taking, NULL, error);
  if (self->build == NULL)
    return FALSE;
  /* Saving reports a folder that could not be made. */
  g_mkdir_with_parents (folder, 0777);
  if (!begin_filing (self, taking != NULL, error) ||
      !keep_build_replace (self->build, self->path, self->owner, self->session, &self->kept, error))
    {
      end_filing (self);
      return FALSE;
    }
  undo_on_rollback (task, put_back);
  keep_json_append (keep_task_get_result (task), "{'path':%s,'records':%d", self->path,
                    self->build->records->len);
  keep_json_append (task->result, self->kept != NULL ? ",'replaced':%s}" : "}", self->kept);
  return TRUE;
}

static gboolean
save_build (KeepTask *task, KeepTransaction *transaction, GError **error)
{
  return write_build (task, NULL, error);
}

/**
 * keep_hosted_room_save_build:
 * @owner: a player's id
 * @cells: none for all that the player owns
 * @reply: (nullable) (scope async): as for `builds.save`
 *
 * Saves a copy, which is placed with empty containers.
 */
void
keep_hosted_room_save_build (KeepHostedRoom *self,
                             const char *owner,
                             KeepRect cells,
                             KeepReplyFunc reply,
                             gpointer user_data)
{
  keep_task_call (self, reply, user_data,
                  (KeepTask){ save_build, .cells = cells, .name = g_strdup (owner),
                              .free_data = filing_unref });
}

static gboolean
take_build (KeepTask *task, KeepTransaction *transaction, GError **error)
{
  if (!task->is_saved)
    return keep_fail (error, KEEP_ERROR_BUSY,
                      _ ("A build cannot be taken out of a room while saving is switched off"));
  return write_build (task, transaction, error);
}

static gboolean
mark_taken (KeepTask *task, GError **error)
{
  Filing *self = task->data;
  gboolean is_marked =
      keep_build_mark_taken (self->build, self->path, self->owner, self->session, error);

  end_filing (self);
  g_string_append (keep_task_get_result (task), self->result);
  return is_marked;
}

/* While the room's file may still have the goods, the build must not give them out. */
static void
on_room_saved (KeepJson result, const GError *error, gpointer user_data)
{
  Filing *self = user_data;
  KeepTask fields = {
    .run = mark_taken, .reply = self->reply, .data = self, .free_data = filing_unref
  };

  if (error == NULL)
    {
      keep_thread_pool_push (&self->host->writers, keep_task_new (self->host, NULL, fields));
      return;
    }
  fields.error = g_error_new (error->domain, error->code,
                              _ ("The goods are in %s, but are not given out, since the room was "
                                 "not saved without them: %s"),
                              self->path, error->message);
  keep_task_post (self->host, NULL, fields);
}

static void
save_room (KeepTask *task)
{
  Filing *self = task->data;

  if (task->error != NULL || task->is_refused)
    return;
  self->reply = task->reply;
  self->result = g_strdup (task->result->str);
  task->reply = (KeepReply){ 0 };
  keep_hosted_room_save (task->room, on_room_saved, g_steal_pointer (&task->data));
}

/**
 * keep_hosted_room_take_build:
 * @owner: a player's id
 * @cells: none for all that the player owns
 * @reply: (nullable) (scope async): as for `builds.save`, once the room has been saved
 *
 * Takes the build out of the room. It can then be placed once, with its goods.
 */
void
keep_hosted_room_take_build (KeepHostedRoom *self,
                             const char *owner,
                             KeepRect cells,
                             KeepReplyFunc reply,
                             gpointer user_data)
{
  keep_task_call (self, reply, user_data,
                  (KeepTask){ take_build, .finish = save_room, .cells = cells,
                              .name = g_strdup (owner), .is_saved = !self->host->is_saving_off,
                              .free_data = filing_unref, .is_foreign = TRUE });
}

static void
release (gpointer data)
{
  const Filing *self = data;

  keep_build_release (self->path, self->session, NULL);
}

static gboolean
place_build (KeepTask *task, KeepTransaction *transaction, GError **error)
{
  Filing *self = task->data = filing_new (task);
  g_autoptr (KeepSelection) placed = NULL;

  if (keep_rect_check (task->cells, error))
    self->build = keep_build_claim (self->path, task->room->room->snapshot->profile, self->session,
                                    FALSE, error);
  if (self->build == NULL)
    return FALSE;
  undo_on_rollback (task, release);
  keep_room_index_reserve (&task->room->index, task->room->room, self->build->records->len);
  placed = keep_transaction_place_build (transaction, self->build, task->cells.x, task->cells.y,
                                         NULL, error);
  return placed != NULL;
}

static gboolean
describe_placement (KeepTask *task, GError **error)
{
  g_autofree char *changes = keep_hosted_room_describe_changes (task->room, task->changes);

  g_string_append (keep_task_get_result (task), changes);
  return TRUE;
}

/* The build is spent already, so a crash before the next save would lose its goods. */
static void
save_soon (KeepTask *task)
{
  if (task->error == NULL && !task->is_refused && keep_host_check_saving (task->host, NULL))
    keep_hosted_room_save (task->room, NULL, NULL);
}

/**
 * keep_hosted_room_place_build:
 * @owner: a player's id
 * @x: the cell that it stands on
 * @y: likewise
 * @reply: (nullable) (scope async): as for `builds.place`
 *
 * See keep_build_claim() for how goods are kept from being duplicated.
 */
void
keep_hosted_room_place_build (KeepHostedRoom *self,
                              const char *owner,
                              gint64 x,
                              gint64 y,
                              KeepReplyFunc reply,
                              gpointer user_data)
{
  keep_task_call (self, reply, user_data,
                  (KeepTask){ place_build, describe_placement, save_soon, .cells = { x, y, 1, 1 },
                              .free_data = filing_unref, .name = g_strdup (owner),
                              .is_foreign = TRUE });
}
