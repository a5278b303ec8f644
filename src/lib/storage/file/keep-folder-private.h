/* `.tilekeep/`, the one hidden folder beside the rooms that holds everything of ours. */

#pragma once

#include "base/keep-file-private.h"

#define KEEP_FOLDER_NAME ".tilekeep"

/* It is held open and files in it are reached by descriptor, so that under sudo
 * nobody can steer a write elsewhere by swapping in a link. */
typedef struct
{
  char *path;
  KeepFd parent; /* the rooms folder */
  KeepFd fd;
} KeepFolder;

KeepFolder *keep_folder_open (const char *rooms_folder, GError **error);
KeepFolder *keep_folder_open_child (KeepFolder *self, const char *name, GError **error);
KeepFolder *keep_folder_open_outside (const char *path, GError **error);
gboolean keep_sync_folder (int fd);
char *keep_resolve_room_path (const char *path, char **name);
void keep_folder_close (KeepFolder *self);
int keep_folder_create_file (KeepFolder *self, const char *name, int mode);
int keep_folder_lock (KeepFolder *self, const char *room_name, GError **error);
int keep_folder_await_lock (KeepFolder *self,
                            const char *room_name,
                            KeepProgress *progress,
                            GError **error);
void keep_mark_room_file (const char *path);
gboolean keep_room_file_is_marked (const char *path);
gboolean keep_write_all (int fd, const char *data, gsize length);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KeepFolder, keep_folder_close)
