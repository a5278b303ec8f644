#include "config.h"

#include "layout/keep-room-text-private.h"
#include "storage/json/keep-json-backend-private.h"
#include "storage/keep-file-backend-private.h"
#include "storage/keep-verdict-private.h"

struct _KeepJsonBackend
{
  GObject parent_instance;
  KeepStorage storage;
};

static gboolean
attach (KeepBackend *backend, const char *path, gboolean is_new)
{
  KeepStorage storage = is_new ? keep_storage_from_name (path) : keep_storage_from_file (path);

  KEEP_JSON_BACKEND (backend)->storage =
      storage == KEEP_STORAGE_GZIP ? KEEP_STORAGE_GZIP : KEEP_STORAGE_JSON;
  return TRUE;
}

static void
remember (KeepStoreState *state, GBytes *text)
{
  state->version = keep_fingerprint (text);
  state->known = (KeepReplaceOptions){ state->version };
}

static KeepSource *
open_room (KeepBackend *backend, KeepStoreState *state, KeepProgress *progress, GError **error)
{
  g_autoptr (GBytes) text = NULL;
  KeepSource *source;

  keep_progress_set_stage (progress, 0, 0.2);
  text = keep_file_read (state->path, KEEP_MAX_ROOM_SIZE, progress, error);
  if (text == NULL)
    return NULL;
  keep_progress_set_stage (progress, 0.2, 1);
  source = keep_decode_room_file (text, state->path,
                                  &(KeepReading){ state->profile, state->room, state->takes_any },
                                  progress, error);
  if (source != NULL)
    remember (state, text);
  return source;
}

static KeepSource *
write_room (KeepBackend *backend,
            KeepStoreState *state,
            KeepSnapshot *snapshot,
            KeepProgress *progress,
            GError **error)
{
  KeepStorage storage = KEEP_JSON_BACKEND (backend)->storage;
  g_autoptr (GBytes) text = keep_encode_room (snapshot, storage, state->path, progress, error);
  g_autoptr (KeepSource) source =
      text != NULL ? keep_memory_source_new_from_snapshot (snapshot, error) : NULL;

  if (source == NULL ||
      !keep_replace_file (state->path, text, &state->known, NULL, progress, error))
    return NULL;
  remember (state, text);
  return g_steal_pointer (&source);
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

static GBytes *
dup_backup (KeepBackend *backend, KeepStoreState *state, KeepProgress *progress, GError **error)
{
  return keep_file_read (state->path, KEEP_MAX_ROOM_SIZE, progress, error);
}

static void
list_watched_files (const char *path, GStrvBuilder *files)
{
  g_strv_builder_add (files, path);
}

static void
backend_iface_init (KeepBackendInterface *iface)
{
  iface->attach = attach;
  iface->open = open_room;
  iface->claim = keep_file_backend_claim;
  iface->commit = commit;
  iface->dup_backup = dup_backup;
  iface->list_watched_files = list_watched_files;
}

G_DEFINE_FINAL_TYPE_WITH_CODE (KeepJsonBackend,
                               keep_json_backend,
                               G_TYPE_OBJECT,
                               G_IMPLEMENT_INTERFACE (KEEP_TYPE_BACKEND, backend_iface_init))

static void
keep_json_backend_class_init (KeepJsonBackendClass *klass)
{
}

static void
keep_json_backend_init (KeepJsonBackend *self)
{
}
