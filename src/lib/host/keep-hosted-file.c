/* A hosted room and its file: taking an loaded in, claiming a new name, and reading it again. */

#include "config.h"

#include "base/keep-error-private.h"
#include "host/keep-host-private.h"

/* On a worker, or before the room has had any task. It takes what it needs of @loaded. */
void
keep_hosted_room_receive (KeepHostedRoom *self, KeepLoadResult *loaded)
{
  keep_room_index_start (&self->index, loaded);
  g_set_object (&self->room, loaded->room);
  g_set_object (&self->store, loaded->store);
  if (loaded->lock != NULL)
    self->lock = g_steal_pointer (&loaded->lock);
  self->has_file = loaded->has_file;
  self->has_news = FALSE;
  g_hash_table_remove_all (self->transients);
  g_hash_table_remove_all (self->unborn);
  g_hash_table_remove_all (self->residents);
  g_hash_table_remove_all (self->windows);
  g_hash_table_remove_all (self->followers);
  for (guint i = 0; i < loaded->log->len; i++)
    keep_hosted_room_say (self, g_strdup (loaded->log->pdata[i]));
  keep_hosted_room_read_persistence (self);
  keep_hosted_room_refresh (self);
}

/* The paths of the files that are named after the room. */
static GPtrArray *
list_files (KeepHostedRoom *self, GError **error)
{
  g_auto (GStrv) paths = keep_list_room_files (self->host->folder, error);
  GPtrArray *found = paths != NULL ? g_ptr_array_new_with_free_func (g_free) : NULL;

  for (gsize i = 0; paths != NULL && paths[i] != NULL; i++)
    {
      g_autofree char *stem = keep_path_dup_room_id (paths[i]);

      if (g_str_equal (stem, self->id))
        g_ptr_array_add (found, g_strdup (paths[i]));
    }
  return found;
}

/* A room that is not persistent leaves no trace, not even a lock. */
gboolean
keep_hosted_room_lock (KeepHostedRoom *self, GError **error)
{
  if (self->lock == NULL && keep_hosted_room_is_written (self))
    self->lock = keep_room_lock_new (keep_store_get_path (self->store), error);
  return self->lock != NULL || !keep_hosted_room_is_written (self);
}

/* For a new room, which ends here if its name is taken. */
gboolean
keep_hosted_room_claim_file (KeepHostedRoom *self, GError **error)
{
  static const char *const suffixes[] = { ".json", ".json.gz", ".sqlite" };

  for (gsize i = 0; i < G_N_ELEMENTS (suffixes) && self->failure == NULL; i++)
    {
      g_autofree char *path = g_strconcat (self->host->folder, "/", self->id, suffixes[i], NULL);

      if (!g_file_test (path, G_FILE_TEST_EXISTS | G_FILE_TEST_IS_SYMLINK))
        continue;
      keep_set_error (&self->failure, KEEP_ERROR_BUSY,
                      _ ("This file has the name that the new room needs"));
      keep_file_prefix_error (&self->failure, path);
    }
  if (self->failure == NULL && keep_hosted_room_lock (self, &self->failure))
    return TRUE;
  g_clear_object (&self->room);
  g_propagate_error (error, g_error_copy (self->failure));
  return FALSE;
}

/* Of the files that are named after it or failed at the start, the one that has its id. */
static KeepLoadResult *
find_in_folder (KeepHostedRoom *self, GError **error)
{
  g_autoptr (GPtrArray) files = list_files (self, error);
  GPtrArray *refused = self->host->refused_paths;
  g_autoptr (KeepLoadResult) found = NULL;

  for (guint i = 0; files != NULL && i < refused->len; i++)
    if (!g_ptr_array_find_with_equal_func (files, refused->pdata[i], g_str_equal, NULL) &&
        g_file_test (refused->pdata[i], G_FILE_TEST_EXISTS))
      g_ptr_array_add (files, g_strdup (refused->pdata[i]));
  for (guint i = 0; files != NULL && i < files->len; i++)
    {
      g_autoptr (KeepLoadResult) loaded = keep_load_result_new (self->host, files->pdata[i], FALSE);

      if (!g_str_equal (loaded->id, self->id))
        continue;
      if (found != NULL)
        {
          keep_set_claimed_twice (error, self->id, found->path, loaded->path);
          return NULL;
        }
      found = g_steal_pointer (&loaded);
    }
  if (files != NULL && found == NULL)
    keep_set_error (error, KEEP_ERROR_NOT_FOUND, _ ("The room “%s” has no file"), self->id);
  return g_steal_pointer (&found);
}

/* The file as it is now, if that can take the room's place without anything being lost. */
KeepLoadResult *
keep_hosted_room_read_again (KeepHostedRoom *self, GError **error)
{
  g_autoptr (KeepLoadResult) loaded = NULL;

  if (self->room == NULL)
    loaded = find_in_folder (self, error);
  else if (self->has_file)
    loaded =
        keep_load_result_new (self->host, keep_store_get_path (self->store), self->lock != NULL);
  else
    keep_set_error (error, KEEP_ERROR_NOT_FOUND, _ ("The room “%s” has no file"), self->id);
  if (loaded == NULL)
    return NULL;
  if (loaded->error != NULL)
    g_propagate_error (error, g_steal_pointer (&loaded->error));
  else if (!g_str_equal (loaded->id, self->id))
    {
      keep_set_error (error, KEEP_ERROR_OTHER_ROOM, _ ("This file holds another room, “%s”"),
                      loaded->id);
      keep_file_prefix_error (error, loaded->path);
    }
  else if (self->room == NULL || keep_hosted_room_shelve_unsaved (self, error))
    return g_steal_pointer (&loaded);
  return NULL;
}
