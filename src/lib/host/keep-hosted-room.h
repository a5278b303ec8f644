#pragma once

#include "base/keep-rect.h"
#include "profile/keep-kind.h"
#include "terrain/keep-terrain.h"
#include "json/keep-json.h"

G_BEGIN_DECLS

/**
 * KeepReplyFunc:
 * @result: what docs/server.md gives for the method of that name; absent after a failure
 * @error: (nullable):
 *
 * Called once, on the game's thread and within keep_host_tick() or its like. Where a call has
 * none, its failure is logged.
 */
typedef void (*KeepReplyFunc) (KeepJson result, const GError *error, gpointer user_data);

/**
 * KeepChunkFlags:
 * @KEEP_CHUNK_INITIALISING: it is being fetched
 * @KEEP_CHUNK_NEWLY_GENERATED: it is ready, and nothing of its terrain is stored
 * @KEEP_CHUNK_TICKING: it lies in a window
 */
typedef enum
{
  KEEP_CHUNK_INITIALISING = 1 << 0,
  KEEP_CHUNK_READY = 1 << 1,
  KEEP_CHUNK_NEWLY_GENERATED = 1 << 2,
  KEEP_CHUNK_ON_DISK = 1 << 3,
  KEEP_CHUNK_TICKING = 1 << 4,
  KEEP_CHUNK_DIRTY = 1 << 5,
  KEEP_CHUNK_SAVING = 1 << 6,
} KeepChunkFlags;

/**
 * KeepEdit:
 * @tile: %KEEP_TILE_NONE to bring the base back; for a text, from keep_tile_from_text()
 */
typedef struct
{
  gint64 x;
  gint64 y;
  KeepTile tile;
} KeepEdit;

/**
 * KeepPut:
 * @kind: one of ours, or from keep_hosted_room_find_kind()
 * @handle: the record to replace; 0 for the one with the same id, or else a new one. The put sets
 * it.
 * @window: (nullable): the window that its position is local to
 * @area: (nullable): the id of the area that a new entity is to be a resident of
 * @is_saved: the put sets it
 */
typedef struct
{
  KeepKind kind;
  const char *json;
  KeepHandle handle;
  const char *window;
  const char *area;
  gboolean is_saved;
} KeepPut;

#define KEEP_TYPE_HOSTED_ROOM (keep_hosted_room_get_type ())
KEEP_API
G_DECLARE_FINAL_TYPE (KeepHostedRoom, keep_hosted_room, KEEP, HOSTED_ROOM, GObject)

KEEP_API const char *keep_hosted_room_get_id (KeepHostedRoom *self);
KEEP_API gboolean keep_hosted_room_is_persistent (KeepHostedRoom *self);
KEEP_API gboolean keep_hosted_room_is_dirty (KeepHostedRoom *self);
KEEP_API void
keep_hosted_room_read_header (KeepHostedRoom *self, KeepReplyFunc reply, gpointer user_data);
KEEP_API gboolean keep_hosted_room_set (KeepHostedRoom *self,
                                        const char *pointer,
                                        const char *json,
                                        KeepReplyFunc reply,
                                        gpointer user_data,
                                        GError **error);
KEEP_API gboolean keep_hosted_room_set_tiles (KeepHostedRoom *self,
                                              const char *window,
                                              const KeepEdit *edits,
                                              guint n_edits,
                                              KeepReplyFunc reply,
                                              gpointer user_data,
                                              GError **error);
KEEP_API gboolean keep_hosted_room_set_layer_tiles (KeepHostedRoom *self,
                                                    const char *window,
                                                    const char *layer,
                                                    const KeepEdit *edits,
                                                    guint n_edits,
                                                    KeepReplyFunc reply,
                                                    gpointer user_data,
                                                    GError **error);
KEEP_API void keep_hosted_room_list_layer_edits (KeepHostedRoom *self,
                                                 const char *layer,
                                                 KeepRect cells,
                                                 KeepReplyFunc reply,
                                                 gpointer user_data);
KEEP_API void keep_hosted_room_list_edits (KeepHostedRoom *self,
                                           KeepRect cells,
                                           KeepReplyFunc reply,
                                           gpointer user_data);
KEEP_API void keep_hosted_room_set_component (KeepHostedRoom *self,
                                              gint32 x,
                                              gint32 y,
                                              const char *component,
                                              const char *json,
                                              KeepReplyFunc reply,
                                              gpointer user_data);
KEEP_API void keep_hosted_room_load_chunk (
    KeepHostedRoom *self, gint32 x, gint32 y, KeepReplyFunc reply, gpointer user_data);
KEEP_API gboolean keep_hosted_room_find_kind (KeepHostedRoom *self,
                                              const char *name,
                                              KeepKind *kind,
                                              GError **error);
KEEP_API gboolean keep_hosted_room_put (
    KeepHostedRoom *self, KeepPut *put, KeepReplyFunc reply, gpointer user_data, GError **error);
KEEP_API void keep_hosted_room_remove (KeepHostedRoom *self,
                                       KeepHandle handle,
                                       KeepReplyFunc reply,
                                       gpointer user_data);
KEEP_API void keep_hosted_room_list_records (
    KeepHostedRoom *self, KeepKinds kinds, KeepRect cells, KeepReplyFunc reply, gpointer user_data);
KEEP_API void keep_hosted_room_match_resources (KeepHostedRoom *self,
                                                const char *const *nodes,
                                                KeepReplyFunc reply,
                                                gpointer user_data);
KEEP_API void keep_hosted_room_join (KeepHostedRoom *self,
                                     const char *player,
                                     KeepReplyFunc reply,
                                     gpointer user_data);
KEEP_API void keep_hosted_room_leave (KeepHostedRoom *self, const char *player);
KEEP_API gboolean keep_hosted_room_move_window (KeepHostedRoom *self,
                                                const char *window,
                                                gint64 x,
                                                gint64 y,
                                                KeepRect *cells,
                                                KeepReplyFunc reply,
                                                gpointer user_data,
                                                GError **error);
KEEP_API void keep_hosted_room_close_window (KeepHostedRoom *self,
                                             const char *window,
                                             KeepReplyFunc reply,
                                             gpointer user_data);
KEEP_API void keep_hosted_room_save_build (KeepHostedRoom *self,
                                           const char *owner,
                                           KeepRect cells,
                                           KeepReplyFunc reply,
                                           gpointer user_data);
KEEP_API void keep_hosted_room_take_build (KeepHostedRoom *self,
                                           const char *owner,
                                           KeepRect cells,
                                           KeepReplyFunc reply,
                                           gpointer user_data);
KEEP_API void keep_hosted_room_place_build (KeepHostedRoom *self,
                                            const char *owner,
                                            gint64 x,
                                            gint64 y,
                                            KeepReplyFunc reply,
                                            gpointer user_data);
KEEP_API KeepChunkFlags keep_hosted_room_get_chunk_flags (KeepHostedRoom *self, gint32 x, gint32 y);
KEEP_API void keep_hosted_room_describe_chunk (
    KeepHostedRoom *self, gint32 x, gint32 y, KeepReplyFunc reply, gpointer user_data);
KEEP_API void keep_hosted_room_mark (KeepHostedRoom *self,
                                     gint32 x,
                                     gint32 y,
                                     const char *component,
                                     KeepReplyFunc reply,
                                     gpointer user_data);
KEEP_API void keep_hosted_room_save (KeepHostedRoom *self, KeepReplyFunc reply, gpointer user_data);

G_END_DECLS
