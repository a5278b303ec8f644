#include "config.h"

#include "base/keep-error-private.h"
#include "storage/backup/keep-backup-private.h"
#include "storage/keep-backend-private.h"
#include "storage/keep-verdict-private.h"
#include "storage/sqlite/keep-database-private.h"

G_DECLARE_FINAL_TYPE (KeepSqliteBackend, keep_sqlite_backend, KEEP, SQLITE_BACKEND, GObject)

struct _KeepSqliteBackend
{
  GObject parent_instance;
  KeepPin *pin;
};

/* The checksum of the header, on which all other rows depend. */
static KeepFingerprint
get_version (const KeepEdition *edition)
{
  return (KeepFingerprint){ TRUE, { edition->header->checksum } };
}

static KeepSource *
remember (KeepStoreState *place, KeepSource *source)
{
  if (source == NULL)
    return NULL;
  place->version = get_version (keep_source_get_edition (source));
  place->known = (KeepReplaceOptions){ 0 };
  return source;
}

/* For a room that is not read on demand, and whose first save replaces the file. */
static KeepSource *
open_whole (KeepStoreState *place, KeepProgress *progress, GError **error)
{
  g_autoptr (GBytes) image = keep_database_read_image (place->path, progress, error);
  KeepSource *source = image != NULL ? keep_database_open_verified (image, place->path,
                                                                    place->profile, progress, error)
                                     : NULL;

  if (source == NULL)
    return NULL;
  place->version = keep_fingerprint (image);
  place->known = (KeepReplaceOptions){ place->version, KEEP_SHELF_MIGRATION };
  return source;
}

/* Another program may save between the opening and the pinning. */
static KeepSource *
open_edition (KeepSqliteBackend *self,
              KeepStoreState *place,
              KeepProgress *progress,
              GError **error)
{
  while (keep_progress_report (progress, 0, error))
    {
      g_autoptr (GError) fault = NULL;
      g_autoptr (KeepSource) source = keep_database_open (keep_connection_new_reader (place->path),
                                                          place->profile, place->cache_size, error);

      if (source == NULL || !place->is_pinned ||
          (self->pin = keep_pin_new (source, &fault)) != NULL)
        return g_steal_pointer (&source);
      if (!g_error_matches (fault, KEEP_ERROR, KEEP_ERROR_CHANGED))
        {
          g_propagate_error (error, g_steal_pointer (&fault));
          break;
        }
    }
  return NULL;
}

static KeepSource *
open_room (KeepBackend *backend, KeepStoreState *place, KeepProgress *progress, GError **error)
{
  g_autoptr (KeepSource) source = NULL;
  const KeepSourceInfo *info;

  /* Whatever is no regular file fails in the same words as for JSON. */
  if (!g_file_test (place->path, G_FILE_TEST_IS_REGULAR))
    {
      g_autoptr (GBytes) appeared = keep_file_read (place->path, 0, NULL, error);

      if (appeared == NULL)
        return NULL;
    }
  source = open_edition (KEEP_SQLITE_BACKEND (backend), place, progress, error);
  if (source == NULL)
    {
      keep_explain_foreign_file (place->path, place->profile, error);
      return NULL;
    }
  info = KEEP_SOURCE_GET_IFACE (source)->get_info (source);
  if (keep_facts_leave_bulk_in_header (&keep_source_get_edition (source)->facts, info->header,
                                       info->profile))
    return open_whole (place, progress, error);
  return remember (place, g_steal_pointer (&source));
}

/* A database that is damaged somewhere can still be saved, and its copy displaces no sound one. */
static gboolean
back_up_if_due (const KeepStoreState *place, KeepProgress *progress, GError **error)
{
  const KeepReplaceOptions *old = &place->known;
  g_autoptr (GBytes) image = NULL;
  g_autofree char *kept = NULL;
  gboolean is_sound;

  if (!old->needs_backup && !keep_room_shelves_are_due (place->path, old->retention.interval))
    return TRUE;
  keep_progress_set_stage (progress, 0, 0.2);
  image = keep_database_read_image (place->path, progress, error);
  if (image == NULL)
    return FALSE;
  keep_progress_set_stage (progress, 0.2, 0.8);
  is_sound = keep_database_verify (image, place->path, progress, NULL);
  if (keep_progress_report (progress, 1, error))
    kept = keep_shelve_room (place->path, image, FALSE,
                             is_sound || old->shelf != KEEP_SHELF_RECENT ? old->shelf
                                                                         : KEEP_SHELF_PARTIAL,
                             old->is_restore ? KEEP_RETAIN_ALL : old->retention, error);
  return kept != NULL;
}

static KeepSource *
write_changes (KeepStoreState *place,
               KeepSnapshot *snapshot,
               KeepProgress *progress,
               GError **error)
{
  g_autofree char *name = NULL;
  g_autofree char *parent = keep_resolve_room_path (place->path, &name);
  g_autoptr (KeepFolder) folder = keep_folder_open (parent, error);
  g_auto (KeepFd) lock = folder != NULL && !place->known.is_hosted
                             ? keep_folder_await_lock (folder, name, progress, error)
                             : -1;

  /* Earlier versions of Tilekeep cannot write it after this save. */
  if (keep_source_get_edition (snapshot->source)->facts.layout < KEEP_LAYOUT_VERSION)
    {
      place->known.needs_backup = TRUE;
      place->known.shelf = MAX (place->known.shelf, KEEP_SHELF_MIGRATION);
    }
  if (folder == NULL || (lock < 0 && !place->known.is_hosted) ||
      !keep_require_replaceable (folder, name, place->path, error) ||
      !back_up_if_due (place, progress, error))
    return NULL;
  keep_progress_set_stage (progress, 0.8, 1);
  return keep_database_commit (snapshot, place->path, progress, error);
}

/* Learns the fingerprint of the file, if that still is the version that was read. */
static gboolean
recognise_file (KeepStoreState *place, GError **error)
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
write_whole (KeepStoreState *place, KeepSnapshot *snapshot, KeepProgress *progress, GError **error)
{
  g_autoptr (GBytes) image =
      keep_encode_room (snapshot, KEEP_STORAGE_SQLITE, place->path, progress, error);
  g_autoptr (KeepSource) source =
      image != NULL ? keep_database_open (keep_connection_open_image (image, place->path, error),
                                          snapshot->profile, place->cache_size, error)
                    : NULL;

  if (source == NULL ||
      (place->version.exists && !place->known.expected.exists && !recognise_file (place, error)) ||
      !keep_replace_file (place->path, image, &place->known, NULL, progress, error))
    return NULL;
  keep_edition_move_to_file (keep_source_get_edition (source));
  return g_steal_pointer (&source);
}

static KeepSource *
commit (KeepBackend *backend,
        KeepStoreState *place,
        KeepSnapshot *snapshot,
        KeepProgress *progress,
        GError **error)
{

  const KeepEdition *edition = keep_source_get_edition (snapshot->source);
  gboolean is_its_source =
      edition != NULL && keep_fingerprint_equal (get_version (edition), place->version);

  g_clear_pointer (&KEEP_SQLITE_BACKEND (backend)->pin, keep_pin_free);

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
keep_sqlite_backend_finalize (GObject *object)
{
  g_clear_pointer (&KEEP_SQLITE_BACKEND (object)->pin, keep_pin_free);
  G_OBJECT_CLASS (keep_sqlite_backend_parent_class)->finalize (object);
}

static void
keep_sqlite_backend_class_init (KeepSqliteBackendClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = keep_sqlite_backend_finalize;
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
