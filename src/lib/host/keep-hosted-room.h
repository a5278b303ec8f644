#pragma once

#include "base/keep-rect.h"
#include "profile/keep-kind.h"
#include "terrain/keep-terrain.h"
#include "json/keep-json.h"

G_BEGIN_DECLS

/**
 * KeepReplyFunc:
 * @result: (array length=result_length) (element-type guint8) (nullable): the JSON that
 *   docs/server.md gives for the call's method; absent after a failure
 * @result_length: its length in bytes
 * @error: (nullable): why the call failed
 * @user_data: (closure): what was given with the function
 *
 * Answers a call. It is called once, on the game's thread, within a tick of the host. Where a call
 * has no such function, its failure is logged. In C, the first two parameters are one `KeepJson`.
 */
typedef void (*KeepReplyFunc) (KEEP_JSON_PARAMETER (result),
                               const GError *error,
                               gpointer user_data);

/**
 * KeepChunkFlags:
 * @KEEP_CHUNK_INITIALISING: a window has asked for it, and it is being fetched
 * @KEEP_CHUNK_READY: it can be read
 * @KEEP_CHUNK_NEWLY_GENERATED: it is ready, and nothing of its terrain is stored
 * @KEEP_CHUNK_ON_DISK: the room's file has tiles or components of it
 * @KEEP_CHUNK_TICKING: it lies in a window
 * @KEEP_CHUNK_DIRTY: it has changes that no save has taken yet
 * @KEEP_CHUNK_SAVING: it is in the save that is under way
 *
 * The state of a chunk in a hosted room.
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
 * @x: the cell's column
 * @y: the cell's row
 * @tile: %KEEP_TILE_NONE to bring the base back; for a text, from keep_tile_from_text()
 *
 * A cell and its new tile.
 */
typedef struct
{
  gint64 x;
  gint64 y;
  KeepTile tile;
} KeepEdit;

/**
 * KeepPut:
 * @kind: one of ours, or from [method@Keep.HostedRoom.find_kind]
 * @json: the record
 * @handle: the record to replace; 0 for the one with the same id, or else a new one. The put sets
 * it.
 * @window: (nullable): the window that its position is local to
 * @area: (nullable): the id of the area that a new entity is to be a resident of
 * @is_saved: the put sets it to whether the record will be saved. Just after the room's `persist`
 *   was made stricter, only the reply knows that an entity stays since it was stored before.
 *
 * What [method@Keep.HostedRoom.put] takes and gives.
 */
typedef struct
{
  KeepKind kind;
  const char *json;
  KeepHandle handle;
  const char *window;
  const char *area;
  gboolean is_saved;

  /*< private >*/
  gpointer padding[4];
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
                                                 const KeepRect *cells,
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
KEEP_API void keep_hosted_room_list_kind (KeepHostedRoom *self,
                                          KeepKind kind,
                                          const KeepRect *cells,
                                          KeepReplyFunc reply,
                                          gpointer user_data);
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
                                           const KeepRect *cells,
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
