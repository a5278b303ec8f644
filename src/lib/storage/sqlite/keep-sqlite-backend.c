#include "config.h"

#include "base/keep-error-private.h"
#include "storage/keep-file-backend-private.h"
#include "storage/keep-verdict-private.h"
#include "storage/sqlite/keep-database-open-private.h"
#include "storage/sqlite/keep-database-private.h"
#include "storage/sqlite/keep-database-verify-private.h"
#include "storage/sqlite/keep-database-write-private.h"
#include "storage/sqlite/keep-image-private.h"
#include "storage/sqlite/keep-pin-private.h"
#include "storage/sqlite/keep-sqlite-backend-private.h"
#include "storage/sqlite/keep-unfold-private.h"

struct _KeepSqliteBackend
{
  GObject parent_instance;
  KeepPin *pin;
};

static gboolean
attach (KeepBackend *backend, const char *path, gboolean is_new)
{
  return (is_new ? keep_storage_from_name (path) : keep_storage_from_file (path)) ==
         KEEP_STORAGE_SQLITE;
}

/* The checksum of the header, on which all other rows depend. */
static KeepFingerprint
get_version (const KeepRevision *revision)
{
  return (KeepFingerprint){ TRUE, { revision->header->checksum } };
}

static KeepSource *
remember (KeepStoreState *state, KeepSource *source)
{
  if (source == NULL)
    return NULL;
  state->version = get_version (keep_database_source_get_revision (source));
  state->known = (KeepReplaceOptions){ 0 };
  return source;
}

/* For a room that is not read on demand, and whose first save replaces the file. */
static KeepSource *
open_whole (KeepStoreState *state, KeepProgress *progress, GError **error)
{
  g_autoptr (GBytes) image = keep_database_read_image (state->path, progress, error);
  KeepSource *source = image != NULL ? keep_database_open_verified (image, state->path,
                                                                    state->profile, progress, error)
                                     : NULL;

  if (source == NULL)
    return NULL;
  state->version = keep_fingerprint (image);
  state->known = (KeepReplaceOptions){ state->version, KEEP_BACKUP_MIGRATION };
  return source;
}

/* Tries again if another program saves between the opening and the pinning. */
static KeepSource *
open_revision (KeepSqliteBackend *self,
               KeepStoreState *state,
               KeepProgress *progress,
               GError **error)
{
  while (keep_progress_report (progress, 0, error))
    {
      g_autoptr (GError) fault = NULL;
      g_autoptr (KeepSource) source = keep_database_open (keep_connection_new_reader (state->path),
                                                          state->profile, state->cache_size, error);

      if (source == NULL || !state->is_pinned)
        return g_steal_pointer (&source);
      g_clear_pointer (&self->pin, keep_pin_free);
      self->pin = keep_pin_new (source, &fault);
      if (self->pin != NULL)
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
open_room (KeepBackend *backend, KeepStoreState *state, KeepProgress *progress, GError **error)
{
  g_autoptr (KeepSource) source = NULL;
  const KeepSourceInfo *info;

  /* A path that is no regular file gets the same error as it does for JSON. */
  if (!g_file_test (state->path, G_FILE_TEST_IS_REGULAR))
    {
      g_autoptr (GBytes) appeared = keep_file_read (state->path, 0, NULL, error);

      if (appeared == NULL)
        return NULL;
    }
  source = open_revision (KEEP_SQLITE_BACKEND (backend), state, progress, error);
  if (source == NULL)
    {
      keep_explain_foreign_file (state->path, state->profile, error);
      return NULL;
    }
  info = KEEP_SOURCE_GET_IFACE (source)->get_info (source);
  if (keep_header_metadata_leaves_bulk_in_header (
          &keep_database_source_get_revision (source)->metadata, info->header, info->profile))
    return open_whole (state, progress, error);
  return remember (state, g_steal_pointer (&source));
}

/* A database that is damaged somewhere can still be saved, and its copy displaces no sound one. */
static gboolean
back_up_if_due (const KeepStoreState *state, KeepProgress *progress, GError **error)
{
  KeepBackupPlan plan = keep_replace_options_plan_backup (&state->known, state->path, TRUE);
  g_autoptr (GBytes) image = NULL;
  g_autofree char *kept = NULL;
  gboolean is_sound;

  if (!plan.is_wanted)
    return TRUE;
  keep_progress_set_stage (progress, 0, 0.2);
  image = keep_database_read_image (state->path, progress, error);
  if (image == NULL)
    return FALSE;
  keep_progress_set_stage (progress, 0.2, 0.8);
  is_sound = keep_database_verify (image, state->path, progress, NULL);
  if (keep_progress_report (progress, 1, error))
    kept = keep_add_backup (state->path, image, FALSE, keep_backup_plan_get_kind (&plan, is_sound),
                            plan.may_prune ? state->known.retention : KEEP_RETAIN_ALL, error);
  return kept != NULL;
}

static KeepSource *
write_changes (KeepStoreState *state,
               KeepSnapshot *snapshot,
               KeepProgress *progress,
               GError **error)
{
  g_autofree char *name = NULL;
  g_autofree char *parent = keep_resolve_room_path (state->path, &name);
  g_autoptr (KeepFolder) folder = keep_folder_open (parent, error);
  g_auto (KeepFd) lock = folder != NULL && !state->known.is_hosted
                             ? keep_folder_await_lock (folder, name, progress, error)
                             : -1;
  KeepSource *source;

  /* Earlier versions of Tilekeep cannot write it after this save. */
  if (keep_database_source_get_revision (snapshot->source)->metadata.layout < KEEP_LAYOUT_VERSION)
    state->known.kind = KEEP_BACKUP_MIGRATION;
  if (folder == NULL || (lock < 0 && !state->known.is_hosted) ||
      !keep_require_replaceable (folder, name, state->path, error) ||
      !back_up_if_due (state, progress, error))
    return NULL;
  keep_progress_set_stage (progress, 0.8, 1);
  source = keep_database_commit (snapshot, state->path, state->known.journal, progress, error);
  keep_journal_save_finish (state->known.journal, source != NULL);
  return source;
}

/* Learns the fingerprint of the file, if that still is the version that was read. */
static gboolean
recognise_file (KeepStoreState *state, GError **error)
{
  g_autoptr (GBytes) image = keep_database_read_image (state->path, NULL, error);
  g_autoptr (KeepConnection) connection =
      image != NULL ? keep_connection_open_image (image, state->path, error) : NULL;

  if (connection == NULL || !keep_database_require_root (connection, state->version.hash[0], error))
    return FALSE;
  state->known.expected = keep_fingerprint (image);
  return TRUE;
}

static KeepSource *
write_whole (KeepStoreState *state, KeepSnapshot *snapshot, KeepProgress *progress, GError **error)
{
  g_autoptr (GBytes) image =
      keep_encode_room (snapshot, KEEP_STORAGE_SQLITE, state->path, progress, error);
  g_autoptr (KeepSource) source =
      image != NULL ? keep_database_open (keep_connection_open_image (image, state->path, error),
                                          snapshot->profile, state->cache_size, error)
                    : NULL;

  if (source == NULL ||
      (state->version.exists && !state->known.expected.exists && !recognise_file (state, error)) ||
      !keep_replace_file (state->path, image, &state->known, NULL, progress, error))
    return NULL;
  keep_revision_move_to_file (keep_database_source_get_revision (source));
  return g_steal_pointer (&source);
}

static KeepSource *
write_room (KeepBackend *backend,
            KeepStoreState *state,
            KeepSnapshot *snapshot,
            KeepProgress *progress,
            GError **error)
{
  const KeepRevision *revision = keep_database_source_get_revision (snapshot->source);
  gboolean is_its_source =
      revision != NULL && keep_fingerprint_equal (get_version (revision), state->version);

  g_clear_pointer (&KEEP_SQLITE_BACKEND (backend)->pin, keep_pin_free);

  if (is_its_source)
    return remember (state, write_changes (state, snapshot, progress, error));
  return remember (state, write_whole (state, snapshot, progress, error));
}

static KeepSource *
commit (KeepBackend *backend,
        KeepStoreState *state,
        KeepSnapshot *snapshot,
        KeepProgress *progress,
        GError **error)
{
  return keep_file_backend_commit (backend, write_room, state, snapshot, progress, error);
}

/* Adds the place of each summary in @contents that @other lacks, or has in another version. */
static void
add_differing_summaries (KeepDirtyRegion *changes, KeepSummary *contents, KeepSummary *other)
{
  for (guint i = 0; i < contents->len; i++)
    {
      const KeepRowReference *summary = keep_summary_get (contents, i);
      const KeepRowReference *partner = keep_summary_find (other, summary->number);

      if (partner != NULL && partner->checksum == summary->checksum)
        continue;
      if (summary->number > 0)
        changes->tiles = keep_rect_union (changes->tiles, summary->bounds);
      else
        {
          /* The stored places may be those of another profile. */
          changes->records = KEEP_RECT_EVERYWHERE;
          changes->kinds = KEEP_ALL_KINDS;
        }
    }
}

/* Both revisions have their lists of summaries in memory, so this reads nothing. */
static KeepDirtyRegion
get_changes (KeepBackend *backend, KeepSource *since, KeepSource *until)
{
  const KeepRevision *old = keep_database_source_get_revision (since);
  const KeepRevision *fresh = keep_database_source_get_revision (until);
  KeepDirtyRegion changes = { .header = !g_str_equal (old->header_text, fresh->header_text) };

  add_differing_summaries (&changes, old->contents, fresh->contents);
  add_differing_summaries (&changes, fresh->contents, old->contents);
  return changes;
}

static GBytes *
dup_backup (KeepBackend *backend, KeepStoreState *state, KeepProgress *progress, GError **error)
{
  return keep_read_room_bytes (state->path, progress, error);
}

static gboolean
verify (KeepBackend *backend, const char *path, KeepProgress *progress, GError **error)
{
  g_autoptr (GBytes) image = keep_read_room_bytes (path, NULL, error);

  return image != NULL && keep_database_verify (image, path, progress, error);
}

/* In WAL mode, a save writes only the log. */
static void
list_watched_files (const char *path, GStrvBuilder *files)
{
  g_autofree char *target = realpath (path, NULL);
  g_autofree char *log = g_strconcat (target != NULL ? target : path, "-wal", NULL);

  g_strv_builder_add (files, log);
}

static void
backend_iface_init (KeepBackendInterface *iface)
{
  iface->capabilities = KEEP_CAPABILITY_LAZY | KEEP_CAPABILITY_INCREMENTAL;
  iface->attach = attach;
  iface->open = open_room;
  iface->claim = keep_file_backend_claim;
  iface->commit = commit;
  iface->get_changes = get_changes;
  iface->dup_backup = dup_backup;
  iface->verify = verify;
  iface->list_watched_files = list_watched_files;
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
