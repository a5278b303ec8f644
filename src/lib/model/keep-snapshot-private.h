#pragma once

#include "base/keep-shared-text-private.h"
#include "model/keep-base-private.h"
#include "model/keep-change-private.h"
#include "model/keep-layers.h"
#include "model/keep-origin-private.h"
#include "model/keep-source-private.h"

/* A source, and what has changed since. Copying one costs only those changes. */
struct _KeepSnapshot
{
  gatomicrefcount references;
  guint64 revision;
  KeepOrigin origin;
  KeepOrigin backup_of; /* the room that keep_backup_load_for() accepted it for */
  gboolean is_detached; /* the source's text is not the file's */

  KeepSource *source;
  KeepProfile *profile;

  KeepSharedText *header_text;
  KeepGameText *game_text; /* NULL in our own format */
  KeepJson header;         /* in header_text, or in the game text's hollow copy of it */
  KeepVersion version;
  gint64 noted_terrain_version; /* what its file was once saved with; 0 if nothing is noted */
  gint64 assumed_version;       /* the user's answer for what had lost its own; 0 for none */
  KeepBase *base;
  GArray *layers; /* of KeepLayerInfo; never changed, only replaced */
  GArray *looks;  /* likewise, from keep_room_set_layer_look(); may be NULL */
  KeepRoomLook look;
  GPtrArray *record_pointers; /* in a game's layout, once asked for */

  GHashTable *chunks;               /* KeepChunkChange, from what the source has */
  GHashTable **records;             /* by kind: KeepRecordChange, likewise */
  gatomicrefcount *records_sharers; /* copies share those tables until one changes a record */
  guint n_kinds;
  guint64 last_serial;
  guint64 n_edits;
  guint64 n_records[KEEP_MAX_KINDS];
};

/* Calls a method of the source of the snapshot @self. */
#define KEEP_SOURCE_CALL(self, method, ...)                                                        \
  (KEEP_SOURCE_GET_IFACE ((self)->source)->method ((self)->source, __VA_ARGS__))

KeepSnapshot *keep_snapshot_new (KeepSource *source, KeepProfile *profile);
KeepSnapshot *keep_snapshot_copy (KeepSnapshot *self);
KeepSnapshot *
keep_snapshot_new_rebased (KeepSnapshot *self, KeepSnapshot *saved, KeepSource *source);
KeepChunk *keep_snapshot_dup_sketch (KeepSnapshot *self, KeepChunkKey key, GError **error);
const KeepSourceInfo *keep_snapshot_get_source_info (KeepSnapshot *self);
GBytes *keep_snapshot_get_file_text (KeepSnapshot *self);
GArray *
keep_snapshot_list_chunks (KeepSnapshot *self, KeepLayer layer, KeepRect cells, GError **error);
KeepChunk *keep_snapshot_dup_chunk (KeepSnapshot *self, KeepChunkKey key, GError **error);

gboolean keep_snapshot_look_up_record (KeepSnapshot *self,
                                       KeepHandle handle,
                                       KeepRecord **record,
                                       GError **error);
GArray *keep_snapshot_read_spots (KeepSnapshot *self, GArray *spots, GError **error);

typedef void (*KeepNewEditFunc) (
    KeepLayer layer, gint32 x, gint32 y, KeepTile tile, KeepTile others, gpointer user_data);
gboolean keep_snapshot_foreach_new_edit (KeepSnapshot *self,
                                         KeepSnapshot *other,
                                         KeepNewEditFunc func,
                                         gpointer user_data,
                                         GError **error);

/* keep-layers.c */
gboolean keep_are_our_layers (KeepJson list);
gboolean keep_layers_look_alike (GArray *a, GArray *b);

/* These change a snapshot, so they are only for one that nobody else holds. */
void keep_snapshot_set_header (KeepSnapshot *self, KeepSharedText *text);
void keep_snapshot_take_looks (KeepSnapshot *self, KeepSnapshot *other);
void keep_snapshot_update_layers (KeepSnapshot *self);
void keep_snapshot_set_layer_look (KeepSnapshot *self, KeepLayer layer, const KeepLayerLook *look);
void keep_snapshot_set_profile (KeepSnapshot *self, KeepProfile *profile);
void keep_snapshot_swap_chunk (KeepSnapshot *self, KeepChunk *before, KeepChunk *after);
void keep_snapshot_swap_record (KeepSnapshot *self,
                                KeepHandle handle,
                                KeepRecord *before,
                                KeepRecord *after);
