/* The thread that accepts clients on a rooms folder's socket, and catches SIGINT and SIGTERM. */

#pragma once

#include <gio/gio.h>

#include "storage/file/keep-folder-private.h"

typedef struct _KeepListener KeepListener;

/* These run on the listener's thread. */
typedef struct
{
  /* Takes @socket. */
  void (*accepted) (GSocket *socket, gpointer data);
  /* If this is NULL, the signals are left alone. */
  GSourceFunc signalled;
  gpointer data;
} KeepListenerHandler;

KeepListener *keep_listener_new (KeepFolder *folder,
                                 int n_places,
                                 const KeepListenerHandler *handler,
                                 GError **error);
void keep_listener_free (KeepListener *self);
void keep_listener_return_place (KeepListener *self);
