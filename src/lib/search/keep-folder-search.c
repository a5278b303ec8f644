/* Searches all rooms of a catalog, several at a time. Only the matches outlast their room's turn.
 */

#include "config.h"

#include "base/keep-error-private.h"
#include "model/keep-record-private.h"
#include "query/keep-query.h"
#include "search/keep-folder-search.h"
#include "search/keep-matches-private.h"
#include "storage/keep-catalog-internal.h"
#include "storage/keep-verdict-private.h"
#include "json/keep-json-private.h"

/* Each thread has a whole room in memory. */
#define MOST_THREADS 4

/* The search of one file, which may hold many rooms. */
typedef struct
{
  const char *path;
  KeepMatches *matches;
  KeepProgress *progress; /* its own, since a load has stages */
  KeepStore *store;       /* a database stays as it was loaded only while this lives */
  GError *unknown_kind;   /* if a room lacks a kind that the search names */
  gboolean knows_kinds;   /* whether a room has them all */
} Task;

typedef struct
{
  const KeepSearchedFolder *folder;
  GAsyncQueue *finished;
} Work;

/* A record keeps its file's whole text alive, so each gets a copy of its own. */
static void
detach_records (GArray *rows, guint first)
{
  for (guint i = first; i < rows->len; i++)
    {
      KeepFoundRecord *match = &g_array_index (rows, KeepFoundRecord, i);
      g_autoptr (KeepRecord) shared = match->record;
      KeepJson json = keep_record_get_json (shared);

      match->record = keep_record_new_take (keep_record_get_handle (shared),
                                            g_strndup (json.text, json.length));
    }
}

/* @id is NULL for the file's first room. */
static KeepSnapshot *
load (const KeepSearchedFolder *folder, Task *task, const char *id, GError **error)
{
  g_autofree char *address = g_strjoin ("#", task->path, id, NULL);
  g_autoptr (KeepRoom) room = NULL;

  if (id == NULL && g_strcmp0 (task->path, folder->open_path) == 0)
    return keep_snapshot_ref (folder->open_snapshot);
  g_clear_object (&task->store);
  task->store = keep_store_new (address);
  keep_store_set_takes_any (task->store, TRUE);
  keep_store_set_pinned (task->store, TRUE);
  room = keep_store_load (task->store, folder->profile, task->progress, error);
  return room != NULL ? keep_snapshot_ref (keep_room_get_snapshot (room)) : NULL;
}

static gboolean
search_room (Task *task, KeepSnapshot *snapshot, GError **error)
{
  KeepProfile *profile = keep_snapshot_get_profile (snapshot);
  const char *id = keep_profile_get_room (profile);
  g_autofree char *file = g_filename_display_basename (task->path);
  guint first = task->matches->rows->len;
  KeepSearchedRoom *room;
  gboolean is_read;

  if (!keep_require_intact (snapshot, error))
    return FALSE;
  if (keep_profile_get_layout_origin (profile) == KEEP_LAYOUT_NONE)
    return keep_fail (error, KEEP_ERROR_NOT_A_ROOM, _ ("Not a room file"));
  task->knows_kinds |= keep_search_require_kinds (
      &task->matches->search, profile, task->unknown_kind == NULL ? &task->unknown_kind : NULL);
  is_read = keep_matches_add_room (task->matches, snapshot, &room, task->progress, error);
  room->address = g_strjoin ("#", task->path, id, NULL);
  room->name = g_strjoin ("#", file, id, NULL);
  detach_records (task->matches->rows, first);
  return is_read;
}

/* Takes @error, and sees to it that it names the room. */
static void
note_failure (Task *task, const char *id, GError *error)
{
  g_autofree char *address = g_strjoin ("#", task->path, id, NULL);
  g_autofree char *name = g_filename_display_name (address);
  g_autofree char *file = g_filename_display_basename (task->path);

  if (keep_judge_load (NULL, error) == KEEP_VERDICT_OTHER)
    {
      g_clear_error (&error);
      keep_set_error (&error, KEEP_ERROR_NOT_A_ROOM,
                      _ ("%s: Not a room file, so it was passed over"), name);
    }
  else if (strstr (error->message, file) == NULL)
    g_prefix_error (&error, "%s: ", name);
  g_ptr_array_add (task->matches->failures, error);
}

static void
search_file (const KeepSearchedFolder *folder, Task *task)
{
  GError *error = NULL;
  g_autoptr (KeepSnapshot) first = load (folder, task, NULL, &error);
  KeepProfile *profile = first != NULL ? keep_snapshot_get_profile (first) : NULL;
  const char *const *ids = first != NULL ? keep_profile_get_rooms (profile) : NULL;

  if (first == NULL || !search_room (task, first, &error))
    note_failure (task, NULL, g_steal_pointer (&error));
  for (; ids != NULL && *ids != NULL && keep_progress_report (task->progress, 0, NULL); ids++)
    if (g_strcmp0 (*ids, keep_profile_get_room (profile)) != 0)
      {
        g_autoptr (KeepSnapshot) other = load (folder, task, *ids, &error);

        if (other == NULL || !search_room (task, other, &error))
          note_failure (task, *ids, g_steal_pointer (&error));
      }
}

static void
run_task (gpointer data, gpointer user_data)
{
  const Work *work = user_data;
  Task *task = data;

  /* A read from a live room stops waiting when the current cancellable is cancelled. */
  g_cancellable_push_current (G_CANCELLABLE (task->progress));
  if (keep_progress_report (task->progress, 0, NULL))
    search_file (work->folder, task);
  g_cancellable_pop_current (G_CANCELLABLE (task->progress));
  g_clear_object (&task->store);
  g_async_queue_push (work->finished, task);
}

/* Waits for all tasks, even once it is cancelled. */
static gboolean
run_tasks (const KeepSearchedFolder *folder, GArray *tasks, KeepProgress *progress, GError **error)
{
  g_autoptr (GAsyncQueue) finished = g_async_queue_new ();
  Work work = { folder, finished };
  GThreadPool *pool = g_thread_pool_new (
      run_task, &work, MIN ((int) g_get_num_processors (), MOST_THREADS), FALSE, NULL);
  gboolean is_wanted = keep_progress_report (progress, 0, error);

  for (guint i = 0; is_wanted && i < tasks->len; i++)
    g_thread_pool_push (pool, &g_array_index (tasks, Task, i), NULL);
  for (guint n_finished = 0; is_wanted && n_finished < tasks->len;)
    {
      n_finished += g_async_queue_timeout_pop (finished, G_USEC_PER_SEC / 20) != NULL;
      is_wanted = keep_progress_report (progress, (double) n_finished / tasks->len, error);
    }
  for (guint i = 0; !is_wanted && i < tasks->len; i++)
    g_cancellable_cancel (G_CANCELLABLE (g_array_index (tasks, Task, i).progress));
  g_thread_pool_free (pool, TRUE, TRUE);
  return is_wanted;
}

static KeepMatches *
new_matches (const KeepSearch *search)
{
  KeepMatches *self = keep_matches_new_empty (search);

  self->failures = g_ptr_array_new_with_free_func ((GDestroyNotify) g_error_free);
  return self;
}

static void
clear_task (gpointer data)
{
  Task *task = data;

  keep_matches_unref (task->matches);
  g_object_unref (task->progress);
  g_clear_error (&task->unknown_kind);
}

/* Moves all that @part has into @self. */
static void
take_part (KeepMatches *self, KeepMatches *part)
{
  while (part->rooms->len > 0)
    {
      KeepSearchedRoom *room = g_ptr_array_steal_index (part->rooms, 0);

      room->order = self->rooms->len;
      g_ptr_array_add (self->rooms, room);
    }
  while (part->failures->len > 0)
    g_ptr_array_add (self->failures, g_ptr_array_steal_index (part->failures, 0));
  g_array_append_vals (self->rows, part->rows->data, part->rows->len);
  g_array_set_size (part->rows, 0);
}

/* Rooms may differ in their kinds. One that no room has is a slip. */
static gboolean
require_kinds (GArray *tasks, GError **error)
{
  const GError *slip = NULL;

  for (guint i = 0; i < tasks->len; i++)
    if (g_array_index (tasks, Task, i).knows_kinds)
      return TRUE;
    else if (slip == NULL)
      slip = g_array_index (tasks, Task, i).unknown_kind;
  if (slip != NULL)
    g_propagate_error (error, g_error_copy (slip));
  return slip == NULL;
}

/* A room that cannot be read does not fail the search: see keep_matches_get_failures(). */
KeepMatches *
keep_matches_new_for_folder (const KeepSearchedFolder *folder,
                             const KeepSearch *search,
                             KeepProgress *progress,
                             GError **error)
{
  g_autoptr (KeepCatalog) catalog = keep_catalog_new (folder->location);
  g_auto (GStrv) paths = keep_catalog_list_current (catalog, error);
  g_autoptr (GArray) tasks = g_array_new (FALSE, FALSE, sizeof (Task));
  g_autoptr (KeepMatches) self = new_matches (search);

  g_array_set_clear_func (tasks, clear_task);
  for (gsize i = 0; paths != NULL && paths[i] != NULL; i++)
    g_array_append_vals (tasks, &(Task){ paths[i], new_matches (search), keep_progress_new () }, 1);
  keep_progress_set_stage (progress, 0, 0.9);
  if (paths == NULL || !run_tasks (folder, tasks, progress, error) || !require_kinds (tasks, error))
    return NULL;
  for (guint i = 0; i < tasks->len; i++)
    take_part (self, g_array_index (tasks, Task, i).matches);
  keep_progress_set_stage (progress, 0.9, 1);
  return keep_matches_sort (self, progress, error) ? g_steal_pointer (&self) : NULL;
}

/* The record of the kind called @kind that a search found as @text. If the room has changed since,
 * it is the one with the same id. */
KeepRecord *
keep_snapshot_find_again (KeepSnapshot *self, const char *kind, const char *text, GError **error)
{
  g_autoptr (GPtrArray) records =
      keep_snapshot_query_records (self, kind, NULL, NULL, FALSE, NULL, error);
  KeepProfile *profile = keep_snapshot_get_profile (self);
  KeepJson wanted = keep_json_wrap (text);
  KeepRecord *found = NULL;

  for (guint i = 0; records != NULL && i < records->len; i++)
    {
      KeepKind its_kind = keep_record_get_kind (records->pdata[i]);
      KeepJson json = keep_record_get_json (records->pdata[i]);
      KeepJson id = keep_profile_find_field (profile, its_kind, json, KEEP_ROLE_ID);

      if (keep_json_same_text (json, wanted))
        return keep_record_ref (records->pdata[i]);
      if (found == NULL && id.text != NULL &&
          keep_json_same_text (id,
                               keep_profile_find_field (profile, its_kind, wanted, KEEP_ROLE_ID)))
        found = records->pdata[i];
    }
  if (records != NULL && found == NULL)
    keep_set_error (error, KEEP_ERROR_NOT_FOUND, _ ("That record has changed since the search"));
  return found != NULL ? keep_record_ref (found) : NULL;
}
