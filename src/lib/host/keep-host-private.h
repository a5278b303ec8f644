/* The parts of a host. keep-host.c starts, ticks and stops them; keep-host-calls.c and
 * keep-frontend.c have the calls in between. */

#pragma once

#include "base/keep-file-private.h"
#include "host/keep-frontend-private.h"
#include "host/keep-saver-private.h"

struct _KeepHost
{
  GObject parent_instance;

  KeepHostContext *context;
  KeepRoomTable *table;
  KeepSaver *saver;
  const KeepFrontend *frontend;
  gpointer frontend_data;

  KeepFd lock; /* of the folder, against a second server */
  gboolean is_ticking;
  gboolean wants_stop;
};
