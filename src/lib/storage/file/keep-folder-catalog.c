/* The rooms in a folder. A room's address is the path of its file. */

#include "config.h"

#include <sys/mman.h>

#include "base/keep-error-private.h"
#include "storage/file/keep-folder-catalog-private.h"
#include "storage/file/keep-replace-private.h"
#include "storage/file/keep-room-bytes-private.h"
#include "storage/keep-backend-private.h"

#define USUAL_MAPPING_LIMIT 65530

struct _KeepFolderCatalog
{
  GObject parent_instance;
  char *folder;
};

static int n_leases; /* of the whole process; atomic */

static gboolean
attach (KeepCatalog *catalog, const char *location)
{
  KEEP_FOLDER_CATALOG (catalog)->folder = g_strdup (location);
  return TRUE;
}

static gboolean
exists (KeepCatalog *catalog)
{
  return g_file_test (KEEP_FOLDER_CATALOG (catalog)->folder, G_FILE_TEST_IS_DIR);
}

static GStrv
list_rooms (KeepCatalog *catalog, GError **error)
{
  return keep_list_room_files (KEEP_FOLDER_CATALOG (catalog)->folder, error);
}

static char *
locate (KeepCatalog *catalog, const char *id, const char *format)
{
  g_autofree char *name = g_strconcat (id, ".", format, NULL);

  return g_build_filename (KEEP_FOLDER_CATALOG (catalog)->folder, name, NULL);
}

static GStrv
list_current (KeepCatalog *catalog, GError **error)
{
  /* One proxy reaches all the rooms of a folder, so any address will do. */
  g_autofree char *any = locate (catalog, "room", "json");
  g_autoptr (KeepBackend) proxy = keep_backend_find_proxy (any);
  g_auto (GStrv) held = proxy != NULL ? KEEP_BACKEND_GET_IFACE (proxy)->list_held (proxy) : NULL;

  return keep_list_room_files_with (KEEP_FOLDER_CATALOG (catalog)->folder, held, error);
}

static gboolean
require_free (KeepCatalog *catalog, const char *id, GError **error)
{
  static const char *const formats[] = { "json", "json.gz", "sqlite" };

  for (gsize i = 0; i < G_N_ELEMENTS (formats); i++)
    {
      g_autofree char *path = locate (catalog, id, formats[i]);

      if (!g_file_test (path, G_FILE_TEST_EXISTS | G_FILE_TEST_IS_SYMLINK))
        continue;
      keep_set_error (error, KEEP_ERROR_BUSY, _ ("This file has the name that the new room needs"));
      keep_file_prefix_error (error, path);
      return FALSE;
    }
  return TRUE;
}

/* Each lease is a mapping. The other half of those that a process may have is for memory, threads
 * and libraries. */
static gpointer
read_lease_limit (gpointer unused)
{
  g_autofree char *text = NULL;

  g_file_get_contents ("/proc/sys/vm/max_map_count", &text, NULL, NULL);
  return GINT_TO_POINTER ((text != NULL ? g_ascii_strtoll (text, NULL, 10) : USUAL_MAPPING_LIMIT) /
                          2);
}

static int
await_lock (const char *path, KeepProgress *progress, GError **error)
{
  g_autofree char *name = NULL;
  g_autofree char *parent = keep_resolve_room_path (path, &name);
  g_autoptr (KeepFolder) folder = keep_folder_open (parent, error);

  return folder != NULL ? keep_folder_await_lock (folder, name, progress, error) : -1;
}

/* A flock() lasts while anything refers to the open file. A mapping does, so the descriptor is
 * closed, and a server can hold more rooms than it may open files. */
static gpointer
take (KeepCatalog *catalog, const char *path, KeepProgress *progress, GError **error)
{
  static GOnce once = G_ONCE_INIT;
  int limit = GPOINTER_TO_INT (g_once (&once, read_lease_limit, NULL));
  g_auto (KeepFd) fd = -1;
  void *mapping;

  if (g_atomic_int_get (&n_leases) >= limit)
    {
      keep_set_error (
          error, KEEP_ERROR_BUSY,
          _ ("The server holds %d rooms, which is all that it can. To allow more, raise "
             "the system’s vm.max_map_count"),
          limit);
      return NULL;
    }
  fd = await_lock (path, progress, error);
  if (fd < 0)
    return NULL;
  mapping = mmap (NULL, 1, PROT_NONE, MAP_PRIVATE, fd, 0);
  if (mapping == MAP_FAILED)
    {
      keep_set_errno (error, _ ("Cannot lock the room"), path);
      return NULL;
    }
  madvise (mapping, 1, MADV_DONTFORK);
  g_atomic_int_inc (&n_leases);
  return mapping;
}

static void
release (KeepCatalog *catalog, gpointer mapping)
{
  munmap (mapping, 1);
  g_atomic_int_add (&n_leases, -1);
}

static char *
set_aside (KeepCatalog *catalog, const char *path, GError **error)
{
  g_autoptr (GBytes) content = keep_read_room_bytes (path, NULL, error);
  char *kept_as = NULL;

  if (content != NULL)
    keep_replace_file (
        path, NULL,
        &(KeepReplaceOptions){ keep_fingerprint (content), KEEP_BACKUP_DAMAGED, .is_hosted = TRUE },
        &kept_as, NULL, error);
  return kept_as;
}

static void
catalog_iface_init (KeepCatalogInterface *iface)
{
  iface->attach = attach;
  iface->exists = exists;
  iface->list = list_rooms;
  iface->list_current = list_current;
  iface->locate = locate;
  iface->require_free = require_free;
  iface->take = take;
  iface->release = release;
  iface->set_aside = set_aside;
}

G_DEFINE_FINAL_TYPE_WITH_CODE (KeepFolderCatalog,
                               keep_folder_catalog,
                               G_TYPE_OBJECT,
                               G_IMPLEMENT_INTERFACE (KEEP_TYPE_CATALOG, catalog_iface_init))

static void
keep_folder_catalog_finalize (GObject *object)
{
  g_free (KEEP_FOLDER_CATALOG (object)->folder);
  G_OBJECT_CLASS (keep_folder_catalog_parent_class)->finalize (object);
}

static void
keep_folder_catalog_class_init (KeepFolderCatalogClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = keep_folder_catalog_finalize;
}

static void
keep_folder_catalog_init (KeepFolderCatalog *self)
{
}
