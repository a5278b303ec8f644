/* One way to keep a room. A backend never writes over a version that it has not read. */

#pragma once

#include "storage/file/keep-replace-private.h"
#include "storage/file/keep-room-bytes-private.h"

#define KEEP_TYPE_BACKEND (keep_backend_get_type ())

G_DECLARE_INTERFACE (KeepBackend, keep_backend, KEEP, BACKEND, GObject)

/* What a store knows of its file, for whichever backend it has. */
typedef struct
{
  char *path;
  /* What a write of the whole file expects to replace. */
  KeepReplaceOptions known;
  /* Tells what it last loaded or saved from any other version; does not exist before that. */
  KeepFingerprint version;
  gsize cache_size;
  KeepProfile *profile; /* only during a load */
  char *room;           /* of a file with many; may be NULL */
  gboolean takes_any;
  gboolean is_pinned;
} KeepStoreState;

struct _KeepBackendInterface
{
  GTypeInterface parent_iface;

  KeepSource *(*open) (KeepBackend *self,
                       KeepStoreState *place,
                       KeepProgress *progress,
                       GError **error);
  /* Makes @snapshot what is stored, durably, and gives a source of that with the same handles.
   * Without a successful open, it creates the room, or replaces what is known. */
  KeepSource *(*commit) (KeepBackend *self,
                         KeepStoreState *place,
                         KeepSnapshot *snapshot,
                         KeepProgress *progress,
                         GError **error);
};

KeepBackend *keep_json_backend_new (KeepStorage storage);
KeepBackend *keep_sqlite_backend_new (void);
