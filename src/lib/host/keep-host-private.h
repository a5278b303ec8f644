#pragma once

#include "host/keep-frontend-private.h"
#include "host/keep-hosted-room-private.h"
#include "rpc/keep-line-channel-private.h"
#include "storage/file/keep-folder-private.h"

#define KEEP_NEVER G_MAXINT64

typedef struct
{
  KeepEncodeFunc encode;
  KeepDecodeFunc decode;
  gpointer user_data;
} KeepCodec;

/* How many of each the limit on descriptors allows. */
typedef struct
{
  int n_writers;
  int n_databases; /* atomic: that may still stay open */
} KeepDescriptorShares;

struct _KeepHost
{
  GObject parent_instance;

  /* These do not change once it has started. */
  char *folder;
  KeepProfile *profile;
  KeepHostSettings settings;
  GStringChunk *texts; /* of the settings */
  GHashTable *codecs;
  GPtrArray *refused_paths; /* the files that failed at the start */
  char *session;
  KeepDescriptorShares shares;
  KeepThreadPool sorter;
  KeepThreadPool workers;
  KeepThreadPool writers;
  GAsyncQueue *inbox;
  int n_tasks;  /* atomic */
  GList *spent; /* atomic */

  /* The rest is the game thread's. */
  KeepFolder *ours;
  KeepFd lock;
  const KeepFrontend *frontend;
  gpointer frontend_data;
  guint64 ticks_batch;
  GQueue outbox;
  guint64 n_batches;
  guint64 batch;       /* that the calls belong to */
  gssize *answered;    /* of the message that is being taken, if any */
  GList *spares;       /* tasks to use again, taken from `spent` */
  KeepOutline outline; /* of the last put */
  gint64 now;
  gboolean is_running;
  gboolean is_ticking;
  gboolean wants_stop;
  gboolean is_stopping;

  GPtrArray *rooms;
  GHashTable *rooms_by_id;
  GPtrArray *stillborn; /* rooms that could not be created */
  GHashTable *refusals; /* why a room is not there, by its id */
  gboolean has_foreign_rooms;

  gboolean is_saving_off;
  gint64 next_save; /* no room is due before this */
  gint64 next_reaping;
  gint64 next_period;
  gint64 next_scan;
  gint64 next_backup;
  GArray *backup_waiters;
  gboolean is_paused; /* for a zip */
  gboolean is_zipping;
  guint n_saves;
};

/* keep-host.c */
void
keep_host_log (KeepHost *self, KeepHostedRoom *room, GLogLevelFlags level, const char *format, ...)
    G_GNUC_PRINTF (4, 5);
void keep_host_tell (KeepHost *self, KeepHostedRoom *room, const char *name, const char *json);
gboolean keep_host_allows_saving (KeepHost *self, KeepHostedRoom *room, const GArray *keys);
gint64 keep_host_after (KeepHost *self, double seconds);

/* keep-descriptors.c */
KeepDescriptorShares keep_share_descriptors (void);

/* keep-host-rooms.c */
gboolean keep_host_load_all (KeepHost *self, GError **error);
void keep_host_resume_load (KeepHostedRoom *room);
gint64 keep_host_reap (KeepHost *self);

/* keep-host-saving.c */
gboolean keep_host_check_saving (KeepHost *self, GError **error);
void keep_host_review_saves (KeepHost *self);
gint64 keep_host_run_savers (KeepHost *self);
gboolean keep_host_save_at_stop (KeepHost *self, GError **error);
