#include "config.h"

#include "base/keep-error-private.h"
#include "storage/backup/keep-backup-private.h"
#include "storage/keep-backend-private.h"
#include "storage/sqlite/keep-database-private.h"

G_DECLARE_FINAL_TYPE (KeepSqliteBackend, keep_sqlite_backend, KEEP, SQLITE_BACKEND, GObject)

struct _KeepSqliteBackend
{
  GObject parent_instance;
};

/* The checksum of the header, on which all other rows depend. */
static KeepFingerprint
get_version (const KeepEdition *edition)
{
  return (KeepFingerprint){ TRUE, { edition->header->checksum } };
}

static KeepSource *
remember (KeepPlace *place, KeepSource *source)
{
  if (source == NULL)
    return NULL;
  place->version = get_version (keep_source_get_edition (source));
  place->known = (KeepPredecessor){ 0 };
  return source;
}

static KeepSource *
open_room (KeepBackend *backend, KeepPlace *place, KeepProgress *progress, GError **error)
{
  /* Whatever is no regular file fails in the same words as for JSON. */
  if (!g_file_test (place->path, G_FILE_TEST_IS_REGULAR))
    {
      g_autoptr (GBytes) appeared = keep_file_read (place->path, 0, NULL, error);

      if (appeared == NULL)
        return NULL;
    }
  return remember (place, keep_database_open (keep_connection_new_reader (place->path),
                                              place->cache_size, error));
}

/* A database that is damaged somewhere can still be saved, and its copy displaces no sound one. */
static gboolean
back_up_if_due (const KeepPlace *place, KeepProgress *progress, GError **error)
{
  const KeepPredecessor *old = &place->known;
  g_autoptr (GBytes) image = NULL;
  g_autoptr (KeepSource) sound = NULL;

  if (!old->needs_backup && !keep_room_shelves_are_due (place->path, old->retention.interval))
    return TRUE;
  keep_progress_set_stage (progress, 0, 0.2);
  image = keep_database_read_image (place->path, progress, error);
  if (image == NULL)
    return FALSE;
  keep_progress_set_stage (progress, 0.2, 0.8);
  sound = keep_database_open_verified (image, place->path, progress, NULL);
  return keep_progress_report (progress, 1, error) &&
         keep_shelve_room (place->path, image, FALSE,
                           sound != NULL || old->shelf != KEEP_SHELF_RECENT ? old->shelf
                                                                            : KEEP_SHELF_PARTIAL,
                           old->is_restore ? KEEP_RETAIN_ALL : old->retention, error);
}

static KeepSource *
write_changes (KeepPlace *place, KeepSnapshot *snapshot, KeepProgress *progress, GError **error)
{
  g_autofree char *name = NULL;
  g_autofree char *parent = keep_resolve_room_path (place->path, &name);
  g_autoptr (KeepFolder) folder = keep_folder_open (parent, error);
  g_auto (KeepFd) lock =
      folder != NULL && !place->known.is_hosted ? keep_folder_lock (folder, name, error) : -1;

  if (folder == NULL || (lock < 0 && !place->known.is_hosted) ||
      !keep_check_replaceable (folder, name, place->path, error) ||
      !back_up_if_due (place, progress, error))
    return NULL;
  keep_progress_set_stage (progress, 0.8, 1);
  return keep_database_commit (snapshot, place->path, progress, error);
}

/* Learns the fingerprint of the file, if that still is the version that was read. */
static gboolean
recognise_file (KeepPlace *place, GError **error)
{
  g_autoptr (GBytes) image = keep_database_read_image (place->path, NULL, error);
  g_autoptr (KeepConnection) connection =
      image != NULL ? keep_connection_open_image (image, place->path, error) : NULL;

  if (connection == NULL || !keep_database_check_root (connection, place->version.hash[0], error))
    return FALSE;
  place->known.expected = keep_fingerprint (image);
  return TRUE;
}

static KeepSource *
write_whole (KeepPlace *place, KeepSnapshot *snapshot, KeepProgress *progress, GError **error)
{
  g_autoptr (GBytes) image =
      keep_encode_room (snapshot, KEEP_STORAGE_SQLITE, place->path, progress, error);
  g_autoptr (KeepSource) source =
      image != NULL ? keep_database_open (keep_connection_open_image (image, place->path, error),
                                          place->cache_size, error)
                    : NULL;

  if (source == NULL || (place->version.exists && !recognise_file (place, error)) ||
      !keep_replace_file (place->path, image, &place->known, NULL, progress, error))
    return NULL;
  keep_edition_move_to_file (keep_source_get_edition (source));
  return g_steal_pointer (&source);
}

/* Under a profile that places records otherwise, every record's row changes. */
static KeepSource *
commit (KeepBackend *backend,
        KeepPlace *place,
        KeepSnapshot *snapshot,
        KeepProgress *progress,
        GError **error)
{

  const KeepEdition *edition = keep_source_get_edition (snapshot->source);
  gboolean is_its_source =
      edition != NULL && keep_fingerprint_equal (get_version (edition), place->version) &&
      edition->facts.placement == keep_profile_sum_placement (snapshot->profile);

  return remember (place, is_its_source ? write_changes (place, snapshot, progress, error)
                                        : write_whole (place, snapshot, progress, error));
}

static void
backend_iface_init (KeepBackendInterface *iface)
{
  iface->open = open_room;
  iface->commit = commit;
}

G_DEFINE_FINAL_TYPE_WITH_CODE (KeepSqliteBackend,
                               keep_sqlite_backend,
                               G_TYPE_OBJECT,
                               G_IMPLEMENT_INTERFACE (KEEP_TYPE_BACKEND, backend_iface_init))

static void
keep_sqlite_backend_class_init (KeepSqliteBackendClass *klass)
{
}

static void
keep_sqlite_backend_init (KeepSqliteBackend *self)
{
}

KeepBackend *
keep_sqlite_backend_new (void)
{
  return g_object_new (keep_sqlite_backend_get_type (), NULL);
}
