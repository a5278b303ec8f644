/* One way to keep a room. A backend never writes over a version that it has not read.
 *
 * Each type of backend registers at the extension point KEEP_BACKEND_EXTENSION_POINT. A store makes
 * one of each, by falling priority, and uses the first that attaches to its room. */

#pragma once

#include "storage/file/keep-replace-private.h"
#include "storage/file/keep-room-bytes-private.h"
#include "storage/keep-store.h"

#define KEEP_BACKEND_EXTENSION_POINT "tilekeep-backend"
#define KEEP_USUAL_CACHE_SIZE ((gsize) 64 << 20)

#define KEEP_TYPE_BACKEND (keep_backend_get_type ())
G_DECLARE_INTERFACE (KeepBackend, keep_backend, KEEP, BACKEND, GObject)

/* What a store knows of its room, for whichever backend it has. */
typedef struct
{
  char *path;
  /* What a write of the whole file expects to replace, and why the room has changed. */
  KeepReplaceOptions known;
  /* Tells what it last loaded or saved from any other version; does not exist before that. */
  KeepFingerprint version;
  gsize cache_size;
  KeepProfile *profile; /* only during a load */
  char *room;           /* of a file with many; may be NULL */
  gboolean takes_any;
  gboolean is_pinned;
  KeepAuthor author; /* only during a commit */
} KeepStoreState;

/* A function that says what happens when it is unset is optional. */
struct _KeepBackendInterface
{
  GTypeInterface parent_iface;

  KeepCapabilities capabilities;

  /* Whether it reaches a room through the program that holds it, and stores nothing itself. A store
   * keeps its proxy from load to load. When a proxy fails with G_IO_ERROR_CLOSED or
   * KEEP_ERROR_NOT_FOUND, nobody holds the room, and the store tries the next backend. */
  gboolean is_proxy;

  /* Whether this backend is the one for the room at @path. If the room @is_new, only its name
   * counts, and not what may be there now. */
  gboolean (*attach) (KeepBackend *self, const char *path, gboolean is_new);

  /* Gives the room as it is now, and sets the state's version. The source tells its identity: see
   * keep-stored-source-private.h. */
  KeepSource *(*open) (KeepBackend *self,
                       KeepStoreState *state,
                       KeepProgress *progress,
                       GError **error);

  /* Before the first commit of a copy, whether @snapshot may be stored at the state's path: nothing
   * is there or, if it @may_replace, a sound room, which the state then knows. A proxy has none. */
  gboolean (*claim) (KeepBackend *self,
                     KeepStoreState *state,
                     KeepSnapshot *snapshot,
                     gboolean may_replace,
                     GError **error);

  /* Makes @snapshot what is stored, durably, and gives a source of that with the same handles.
   * Without a successful open, it creates the room, or replaces what is known. */
  KeepSource *(*commit) (KeepBackend *self,
                         KeepStoreState *state,
                         KeepSnapshot *snapshot,
                         KeepProgress *progress,
                         GError **error);

  /* At least what differs between two sources of one lineage, of which @until is the later. It must
   * not wait. Unset, that is everything. */
  KeepDirtyRegion (*get_changes) (KeepBackend *self, KeepSource *since, KeepSource *until);

  /* The content of a room file that holds the room as it is now, damaged or not. Unset, the room is
   * opened and encoded. */
  GBytes *(*dup_backup) (KeepBackend *self,
                         KeepStoreState *state,
                         KeepProgress *progress,
                         GError **error);

  /* Reads and checks all that an open leaves unread, on any thread and even during a commit. Unset,
   * there is nothing left to check. */
  gboolean (*verify) (KeepBackend *self, const char *path, KeepProgress *progress, GError **error);

  /* Adds the files whose change may mean that the room at @path has changed, or that another
   * backend now has it. It is called without an instance. Unset, there are none. */
  void (*list_watched_files) (const char *path, GStrvBuilder *files);

  /* Only a proxy has these. The first says whether the holder has a room of this id, the second
   * asks it to take in one that has just been stored, the third names the files that it saves
   * to, and the fourth waits until it has saved the room at @path, if it can. */
  gboolean (*holds_room) (KeepBackend *self, const char *id);
  void (*offer_room) (KeepBackend *self, const char *id);
  GStrv (*list_held) (KeepBackend *self);
  void (*request_save) (KeepBackend *self, const char *path);
};

void keep_backend_register (GType type, const char *name, int priority);
KeepBackend *keep_backend_find (const char *path, gboolean is_new);
KeepBackend *keep_backend_find_proxy (const char *path);
GStrv keep_backends_list_watched_files (const char *path);
void keep_backend_emit_changed (KeepBackend *self);

static inline gboolean
keep_backend_is_proxy (KeepBackend *self)
{
  return self != NULL && KEEP_BACKEND_GET_IFACE (self)->is_proxy;
}
