#include "config.h"

#include "layout/keep-room-text-private.h"
#include "storage/keep-backend-private.h"
#include "storage/keep-verdict-private.h"

G_DEFINE_INTERFACE (KeepBackend, keep_backend, G_TYPE_OBJECT)

static void
keep_backend_default_init (KeepBackendInterface *iface)
{
}

G_DECLARE_FINAL_TYPE (KeepJsonBackend, keep_json_backend, KEEP, JSON_BACKEND, GObject)

struct _KeepJsonBackend
{
  GObject parent_instance;
  KeepStorage storage;
};

static void
remember (KeepStoreState *place, GBytes *text)
{
  place->version = keep_fingerprint (text);
  place->known = (KeepReplaceOptions){ place->version };
}

static KeepSource *
open_room (KeepBackend *backend, KeepStoreState *place, KeepProgress *progress, GError **error)
{
  g_autoptr (GBytes) text = NULL;
  KeepSource *source;

  keep_progress_set_stage (progress, 0, 0.2);
  text = keep_file_read (place->path, KEEP_MAX_ROOM_SIZE, progress, error);
  if (text == NULL)
    return NULL;
  keep_progress_set_stage (progress, 0.2, 1);
  source = keep_decode_room_file (text, place->path,
                                  &(KeepReading){ place->profile, place->room, place->takes_any },
                                  progress, error);
  if (source != NULL)
    remember (place, text);
  return source;
}

static KeepSource *
commit (KeepBackend *backend,
        KeepStoreState *place,
        KeepSnapshot *snapshot,
        KeepProgress *progress,
        GError **error)
{
  KeepStorage storage = KEEP_JSON_BACKEND (backend)->storage;
  g_autoptr (GBytes) text = keep_encode_room (snapshot, storage, place->path, progress, error);
  g_autoptr (KeepSource) source =
      text != NULL ? keep_memory_source_new_from_snapshot (snapshot, error) : NULL;

  if (source == NULL ||
      !keep_replace_file (place->path, text, &place->known, NULL, progress, error))
    return NULL;
  remember (place, text);
  return g_steal_pointer (&source);
}

static void
backend_iface_init (KeepBackendInterface *iface)
{
  iface->open = open_room;
  iface->commit = commit;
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

KeepBackend *
keep_json_backend_new (KeepStorage storage)
{
  KeepJsonBackend *self = g_object_new (keep_json_backend_get_type (), NULL);

  self->storage = storage;
  return KEEP_BACKEND (self);
}
