/* One way to keep a room in a file. A backend remembers which version of the file it
 * has read, and never writes over another. */

#pragma once

#include "model/keep-snapshot-private.h"

#include "store/keep-replace-private.h"

#define KEEP_TYPE_BACKEND (keep_backend_get_type ())
G_DECLARE_INTERFACE (KeepBackend, keep_backend, KEEP, BACKEND, GObject)

struct _KeepBackendInterface
{
  GTypeInterface parent_iface;

  KeepSource *(*open) (KeepBackend *self, KeepProgress *progress, GError **error);
  /* Makes @snapshot the file's content, durably. Without a successful open, it creates the file. */
  gboolean (*commit) (KeepBackend *self,
                      KeepSnapshot *snapshot,
                      KeepShelf shelf,
                      KeepProgress *progress,
                      GError **error);
};

KeepBackend *keep_json_backend_new (const char *path);
KeepPredecessor *keep_json_backend_get_predecessor (KeepBackend *backend);
KeepSource *
keep_json_read_file (GBytes *text, const char *path, KeepProgress *progress, GError **error);
gboolean keep_json_check_not_binary (GBytes *text, GError **error);
GBytes *keep_json_write_file (KeepSnapshot *snapshot,
                              const char *path,
                              KeepProgress *progress,
                              GError **error);
