#include "config.h"

#include "base/keep-error-private.h"
#include "base/keep-file-private.h"
#include "host/keep-room-file-private.h"
#include "storage/keep-save-private.h"
#include "storage/keep-store-private.h"
#include "storage/keep-stored-source-private.h"

struct _KeepRoomFile
{
  KeepRoomContent *content;
  KeepStore *store;
  KeepLease *lease; /* NULL until the room is first to be written */
  KeepRescue *rescue;
  KeepSave *save;     /* the one under way */
  int is_incremental; /* atomic */
  int stays_open;     /* atomic: its source keeps a descriptor between reads */
  gboolean has_journal_failed;
};

KeepRoomFile *
keep_room_file_new (KeepRoomContent *content)
{
  return g_memdup2 (&(KeepRoomFile){ content }, sizeof (KeepRoomFile));
}

void
keep_room_file_free (KeepRoomFile *self)
{
  keep_room_file_close (self);
  g_clear_pointer (&self->rescue, keep_rescue_free);
  g_free (self);
}

/* Takes the store and the lease of @loaded. A room keeps its first address for as long as it is
 * hosted. */
void
keep_room_file_reset (KeepRoomFile *self, KeepLoadResult *loaded)
{
  g_set_object (&self->store, loaded->store);
  if (loaded->lease != NULL)
    self->lease = g_steal_pointer (&loaded->lease);
  if (self->rescue == NULL)
    self->rescue = keep_rescue_new (self->content, keep_store_get_path (self->store));
  g_atomic_int_set (&self->is_incremental,
                    keep_store_has_capability (self->store, KEEP_CAPABILITY_INCREMENTAL));
}

/* Lets other programs write the room again. */
void
keep_room_file_close (KeepRoomFile *self)
{
  g_clear_pointer (&self->save, keep_save_free);
  g_clear_object (&self->store);
  g_clear_pointer (&self->lease, keep_lease_release);
  if (g_atomic_int_compare_and_exchange (&self->stays_open, TRUE, FALSE))
    keep_descriptor_budget_return_room (&self->content->context->descriptors);
}

KeepRescue *
keep_room_file_get_rescue (KeepRoomFile *self)
{
  return self->rescue;
}

/* A room that is not persistent leaves no trace, not even a lease. */
static gboolean
ensure_lease (KeepRoomFile *self, GError **error)
{
  if (self->lease != NULL || !keep_room_content_is_written (self->content))
    return TRUE;
  self->lease = keep_catalog_take (self->content->context->catalog,
                                   keep_store_get_path (self->store), NULL, error);
  return self->lease != NULL;
}

/* For a new room. It fails if the catalog has something of that name. */
gboolean
keep_room_file_claim (KeepRoomFile *self, GError **error)
{
  return keep_catalog_require_free (self->content->context->catalog, self->content->id, error) &&
         ensure_lease (self, error);
}

static void
fail_no_file (KeepRoomFile *self, GError **error)
{
  keep_set_error (error, KEEP_ERROR_NOT_FOUND, _ ("The room “%s” has no file"), self->content->id);
}

/* A room's id need not be its file's name, so a file that failed at the start may be its too. */
static gboolean
may_hold_room (KeepRoomFile *self, const char *address, const GPtrArray *failed_addresses)
{
  g_autofree char *stem = keep_path_dup_room_id (address);

  return g_str_equal (stem, self->content->id) ||
         g_ptr_array_find_with_equal_func ((GPtrArray *) failed_addresses, address, g_str_equal,
                                           NULL);
}

static KeepLoadResult *
find_in_catalog (KeepRoomFile *self, const GPtrArray *failed_addresses, GError **error)
{
  KeepHostContext *context = self->content->context;
  g_auto (GStrv) addresses = keep_catalog_list (context->catalog, error);
  g_autoptr (KeepLoadResult) found = NULL;

  if (addresses == NULL)
    return NULL;
  for (gsize i = 0; addresses[i] != NULL; i++)
    {
      g_autoptr (KeepLoadResult) loaded = NULL;

      if (!may_hold_room (self, addresses[i], failed_addresses))
        continue;
      loaded = keep_load_result_new (context, addresses[i], FALSE);
      if (!g_str_equal (loaded->id, self->content->id))
        continue;
      if (found != NULL)
        {
          keep_set_claimed_twice (error, loaded->id, found->address, loaded->address);
          return NULL;
        }
      found = g_steal_pointer (&loaded);
    }
  if (found == NULL)
    fail_no_file (self, error);
  return g_steal_pointer (&found);
}

/* Reads the room as it is stored now, if that can take the place of the content without a loss:
 * unsaved changes go to a backup. @failed_addresses are those that did not load at the start. */
KeepLoadResult *
keep_room_file_read (KeepRoomFile *self, const GPtrArray *failed_addresses, GError **error)
{
  KeepRoomContent *content = self->content;
  g_autoptr (KeepLoadResult) loaded = NULL;

  if (content->room == NULL)
    loaded = find_in_catalog (self, failed_addresses, error);
  else if (content->has_file)
    loaded = keep_load_result_new (content->context, keep_store_get_path (self->store),
                                   self->lease != NULL);
  else
    fail_no_file (self, error);
  if (loaded == NULL)
    return NULL;
  if (loaded->error != NULL)
    g_propagate_error (error, g_steal_pointer (&loaded->error));
  else if (!g_str_equal (loaded->id, content->id))
    {
      keep_set_error (error, KEEP_ERROR_OTHER_ROOM, _ ("This file holds another room, “%s”"),
                      loaded->id);
      keep_file_prefix_error (error, loaded->address);
    }
  else if (content->room == NULL || keep_rescue_back_up_unsaved (self->rescue, error))
    return g_steal_pointer (&loaded);
  return NULL;
}

/* After each batch. The first rooms that need a descriptor keep it, and any other opens one each
 * time that it is read. */
void
keep_room_file_spare_descriptor (KeepRoomFile *self)
{
  KeepSource *source = self->content->room != NULL ? self->content->room->snapshot->source : NULL;

  if (source == NULL || g_atomic_int_get (&self->stays_open) ||
      !keep_source_needs_descriptor (source))
    return;
  if (!keep_descriptor_budget_take_room (&self->content->context->descriptors))
    {
      keep_source_disconnect (source);
      return;
    }
  g_atomic_int_set (&self->stays_open, TRUE);
  keep_source_connect (source);
}

/* On any thread. Whether a save writes only what changed, so that it can be prepared piece by
 * piece. */
gboolean
keep_room_file_is_incremental (KeepRoomFile *self)
{
  return g_atomic_int_get (&self->is_incremental);
}

/* Does the next save's work for @n_chunks of the changed chunks. Returns whether more may be left.
 */
gboolean
keep_room_file_prepare_save (KeepRoomFile *self, guint n_chunks)
{
  KeepSnapshot *snapshot = self->content->room->snapshot;

  return self->save == NULL &&
         keep_source_prepare (snapshot->source, snapshot, n_chunks) == n_chunks;
}

/* Takes the snapshot that keep_room_file_write() is to write. */
gboolean
keep_room_file_begin_save (KeepRoomFile *self, GError **error)
{
  if (!ensure_lease (self, error))
    return FALSE;
  self->save = keep_save_new (self->content->room,
                              self->content->has_file ? KEEP_SAVE_CHANGES : KEEP_SAVE_NEW, NULL);
  return TRUE;
}

/* Gives the save that has just begun the entries for its changes. */
void
keep_room_file_take_journal (KeepRoomFile *self)
{
  keep_save_set_buffers (self->save, keep_room_journal_begin_save (&self->content->journal));
}

/* A journal that cannot be written mostly stays so, and is named once. */
static void
log_journal_error (KeepRoomFile *self)
{
  g_autoptr (GError) error = keep_store_steal_journal_error (self->store);

  if (error != NULL && !self->has_journal_failed)
    keep_room_content_log (self->content, _ ("The room was saved, but not its journal. %s"),
                           error->message);
  self->has_journal_failed = error != NULL;
}

/* On a writer, which has the save and the store to itself until keep_room_file_end_save(). */
gboolean
keep_room_file_write (KeepRoomFile *self, GError **error)
{
  gboolean is_saved = keep_save_run (self->save, self->store, error);

  /* Any number of saves may wait for a worker to end them, so they must not all hold descriptors.
   */
  if (!g_atomic_int_get (&self->stays_open))
    keep_save_disconnect (self->save);
  return is_saved;
}

void
keep_room_file_end_save (KeepRoomFile *self, gboolean is_saved)
{
  g_autoptr (KeepSave) save = g_steal_pointer (&self->save);

  if (!is_saved)
    return;
  keep_save_conclude (save);
  log_journal_error (self);
  keep_rescue_drop_copy (self->rescue);
  keep_room_content_mark_saved (self->content);
}
