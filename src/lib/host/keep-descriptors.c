/* A host needs no descriptor for each room, and shares out the process's limit, so that it can
 * always save the rooms that it has taken. */

#include "config.h"

#include <sys/mman.h>
#include <sys/resource.h>

#include "base/keep-error-private.h"
#include "host/keep-host-private.h"
#include "storage/keep-stored-source-private.h"

#define USUAL_MAPPING_LIMIT 65530
#define MOST_WRITERS 8

static int n_locks; /* atomic */

int
keep_get_descriptor_limit (void)
{
  struct rlimit limit = { 0 };

  getrlimit (RLIMIT_NOFILE, &limit);
  return (int) MIN (limit.rlim_cur, G_MAXINT);
}

/* A save has about ten files open. A peer has three, and so has a database with a WAL. That leaves
 * a third of the limit for the workers and the game. */
KeepDescriptorShares
keep_share_descriptors (void)
{
  int all = keep_get_descriptor_limit ();

  return (KeepDescriptorShares){ CLAMP (all / 32, 1, MOST_WRITERS), all / 16 };
}

/* The other half of the mappings is for memory, threads and libraries. */
static gpointer
read_lock_limit (gpointer unused)
{
  g_autofree char *text = NULL;

  g_file_get_contents ("/proc/sys/vm/max_map_count", &text, NULL, NULL);
  return GINT_TO_POINTER ((text != NULL ? g_ascii_strtoll (text, NULL, 10) : USUAL_MAPPING_LIMIT) /
                          2);
}

/* A command may be saving the room just now. */
static int
wait_for_lock (const char *path, GError **error)
{
  g_autofree char *name = NULL;
  g_autofree char *parent = keep_resolve_room_path (path, &name);
  g_autoptr (KeepFolder) folder = keep_folder_open (parent, error);

  return folder != NULL ? keep_folder_await_lock (folder, name, NULL, error) : -1;
}

/* Keeps every other writer from a file. A flock() lasts while anything refers to the open file, so
 * a mapping holds it, and the descriptor is closed. */
KeepRoomLock *
keep_room_lock_new (const char *path, GError **error)
{
  static GOnce once = G_ONCE_INIT;
  int limit = GPOINTER_TO_INT (g_once (&once, read_lock_limit, NULL));
  g_auto (KeepFd) fd = -1;
  void *mapping;

  if (g_atomic_int_get (&n_locks) >= limit)
    {
      keep_set_error (
          error, KEEP_ERROR_BUSY,
          _ ("The server holds %d rooms, which is all that it can. To allow more, raise "
             "the system’s vm.max_map_count"),
          limit);
      return NULL;
    }
  fd = wait_for_lock (path, error);
  if (fd < 0)
    return NULL;
  mapping = mmap (NULL, 1, PROT_NONE, MAP_PRIVATE, fd, 0);
  if (mapping == MAP_FAILED)
    {
      keep_set_errno (error, _ ("Cannot lock the room"), path);
      return NULL;
    }
  madvise (mapping, 1, MADV_DONTFORK);
  g_atomic_int_inc (&n_locks);
  return mapping;
}

void
keep_room_lock_free (KeepRoomLock *self)
{
  munmap (self, 1);
  g_atomic_int_add (&n_locks, -1);
}

/* After each batch. The first databases stay open, and any other is opened when it is read. */
void
keep_hosted_room_spare_descriptor (KeepHostedRoom *self)
{
  KeepSource *source = self->room != NULL ? self->room->snapshot->source : NULL;
  int *n_left = &self->host->shares.n_databases;

  if (source == NULL || !keep_source_needs_descriptor (source) ||
      g_atomic_int_get (&self->stays_open))
    return;
  if (g_atomic_int_add (n_left, -1) <= 0)
    {
      g_atomic_int_inc (n_left);
      keep_source_disconnect (source);
      return;
    }
  g_atomic_int_set (&self->stays_open, TRUE);
  keep_source_connect (source);
}
