#pragma once

#include "host/keep-hosted-room.h"
#include "profile/keep-profile.h"

G_BEGIN_DECLS

/**
 * KeepClockFunc:
 * @user_data: the settings' `clock_data`
 *
 * A clock of the game's own, such as one that a test moves by hand.
 *
 * Returns: a time in microseconds, which never goes back
 */
typedef gint64 (*KeepClockFunc) (gpointer user_data);

/**
 * KeepHostSettings:
 * @save_delay: from a room's first change to its save; 0 for no such save
 * @save_period: between the saves of all that is dirty; 0 for none
 * @settings_delay: the most that a change to the header, outside `world`, stays unsaved
 * @scan_period: how often a database's dirty chunks are encoded ahead of their save
 * @idle_time: after which a room that is not persistent is freed; 0 for never
 * @backup_period: between zips; 0 for none
 * @backup_count: how many zips stay; 0 to go by the profile
 * @backup_folder: (nullable) (type filename): %NULL for the profile's
 * @builds_folder: (nullable) (type filename): %NULL for `builds` in the rooms folder
 * @build: (nullable): the game's, for `saved.build`
 * @cache_size: for each database, in bytes
 * @saves_at_stop: whether dirty rooms are saved at the stop; if not, they are kept as backups
 * @uses_sqlite: whether new rooms are databases
 * @starts_afresh: whether the file of a room that fails is put aside, which frees its id
 * @saves_new_chunks: for rooms without a `config.saveNewChunks`
 * @stops_on_signals: whether SIGINT and SIGTERM make a tick return %FALSE
 * @clock: (nullable): %NULL for the monotonic one
 * @clock_data: passed to @clock
 *
 * How a host saves its rooms. Times are in seconds. Start from [method@Keep.HostSettings.init].
 */
typedef struct
{
  double save_delay;
  double save_period;
  double settings_delay;
  double scan_period;
  double idle_time;
  double backup_period;
  guint backup_count;
  const char *backup_folder;
  const char *builds_folder;
  const char *build;
  gsize cache_size;
  gboolean saves_at_stop;
  gboolean uses_sqlite;
  gboolean starts_afresh;
  gboolean saves_new_chunks;
  gboolean stops_on_signals;
  KeepClockFunc clock;
  gpointer clock_data;

  /*< private >*/
  gpointer padding[8];
} KeepHostSettings;

/**
 * KeepEncodeFunc:
 * @room: the room that is about to be saved, or whose window moves
 * @x: the chunk's column
 * @y: the chunk's row
 * @user_data: what was given with the codec
 *
 * Gives a chunk's component from the game's own structures.
 *
 * Returns: (transfer full) (nullable): the component as JSON; %NULL if the chunk has none
 */
typedef char *(*KeepEncodeFunc) (KeepHostedRoom *room, gint32 x, gint32 y, gpointer user_data);

/**
 * KeepDecodeFunc: (skip)
 * @room: the room that has the chunk
 * @x: the chunk's column
 * @y: the chunk's row
 * @value: the component, as it is stored
 * @user_data: what was given with the codec
 *
 * Takes a chunk's component into the game's own structures.
 */
typedef void (*KeepDecodeFunc) (
    KeepHostedRoom *room, gint32 x, gint32 y, KeepJson value, gpointer user_data);

#define KEEP_TYPE_HOST (keep_host_get_type ())
KEEP_API
G_DECLARE_FINAL_TYPE (KeepHost, keep_host, KEEP, HOST, GObject)

KEEP_API void keep_host_settings_init (KeepHostSettings *settings);
KEEP_API KeepHost *
keep_host_new (const char *folder, KeepProfile *profile, const KeepHostSettings *settings);
KEEP_API gboolean keep_host_start (KeepHost *self, GError **error);
KEEP_API gboolean keep_host_tick (KeepHost *self);
KEEP_API void keep_host_wait (KeepHost *self);
KEEP_API void keep_host_settle (KeepHost *self);
KEEP_API gboolean keep_host_stop (KeepHost *self, GError **error);
KEEP_API char *keep_host_dup_status (KeepHost *self);
KEEP_API KeepHostedRoom *keep_host_get_room (KeepHost *self, const char *id, GError **error);
KEEP_API GPtrArray *keep_host_list_rooms (KeepHost *self);
KEEP_API KeepHostedRoom *keep_host_create_room (
    KeepHost *self, const char *json, KeepReplyFunc reply, gpointer user_data, GError **error);
KEEP_API gboolean keep_host_load_room (
    KeepHost *self, const char *id, KeepReplyFunc reply, gpointer user_data, GError **error);
KEEP_API gboolean keep_host_set_author (KeepHost *self, const char *author, GError **error);
KEEP_API void keep_host_set_saving (KeepHost *self, gboolean is_on);
KEEP_API void keep_host_save_all (KeepHost *self, KeepReplyFunc reply, gpointer user_data);
KEEP_API void keep_host_back_up (KeepHost *self, KeepReplyFunc reply, gpointer user_data);
KEEP_API void keep_host_add_codec (KeepHost *self,
                                   const char *component,
                                   KeepEncodeFunc encode,
                                   KeepDecodeFunc decode,
                                   gpointer user_data);
KEEP_API void keep_host_serve_game (KeepHost *self, int in, int out);

G_END_DECLS
