/* What all the rooms of a host share. Rooms know this, and not the host. */

#pragma once

#include "host/keep-descriptor-budget-private.h"
#include "host/keep-host.h"
#include "host/keep-scheduler-private.h"
#include "model/keep-chunk-private.h"
#include "storage/file/keep-folder-private.h"
#include "storage/keep-catalog.h"
#include "json/keep-outline-private.h"

/* In place of a time. */
#define KEEP_NEVER G_MAXINT64

/* How a room reaches the game. These are called on the game's thread. */
typedef struct
{
  void (*log) (KeepHost *host, GLogLevelFlags level, const char *line);
  void (*notify) (KeepHost *host, KeepHostedRoom *room, const char *name, const char *params);
  /* Asks a game in C about each KeepChunkKey. */
  gboolean (*allows_saving) (KeepHost *host, KeepHostedRoom *room, const GArray *keys);
  /* Asks a game in another process. Returns the question's id, or 0 if none was asked. */
  gint64 (*ask_to_save) (KeepHost *host, const char *params);
} KeepHostEvents;

/* A tick looks at the rooms only once one of these times has come, so a room that becomes due
 * sooner lowers them. */
typedef struct
{
  gint64 next_save;
  gint64 next_scan;
  guint n_saves;   /* under way */
  gboolean is_off; /* the master switch */
} KeepSaveSchedule;

typedef struct
{
  /* Any thread may read these. They do not change while the host runs. */
  KeepScheduler *scheduler;
  char *path; /* of the rooms folder */
  KeepCatalog *catalog;
  KeepFolder *folder; /* open from the start to the stop */
  KeepProfile *profile;
  KeepHostSettings settings;
  GStringChunk *setting_texts;
  char *session; /* tells this run of the server from others */
  GHashTable *codecs;
  KeepDescriptorBudget descriptors;

  /* The game thread's. */
  KeepHost *host; /* NULL once it is freed, which a room may outlive */
  const KeepHostEvents *events;
  gint64 now; /* as of the present tick */
  gboolean is_running;
  gboolean is_stopping;
  KeepSaveSchedule saves;
  KeepOutline outline; /* of the last put; the next uses its memory again */
} KeepHostContext;

KeepHostContext *
keep_host_context_new (const char *path, KeepProfile *profile, const KeepHostSettings *settings);
KeepHostContext *keep_host_context_ref (KeepHostContext *self);
void keep_host_context_unref (KeepHostContext *self);
void keep_host_context_read_clock (KeepHostContext *self);
gint64 keep_host_context_after (KeepHostContext *self, double seconds);
gboolean keep_host_context_require_saving (KeepHostContext *self, GError **error);
void keep_host_context_log (KeepHostContext *self,
                            const char *room_id,
                            GLogLevelFlags level,
                            const char *format,
                            ...) G_GNUC_PRINTF (4, 5);
void keep_host_context_notify (KeepHostContext *self,
                               KeepHostedRoom *room,
                               const char *name,
                               const char *params);

gint64 keep_seconds_to_time_span (double seconds);
