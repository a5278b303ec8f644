/* Where a room's stored content comes from. What a source holds never changes, any
 * thread may read it, and a read may take time or fail: it need not be in memory. */

#pragma once

#include "json/keep-scanner-private.h"

#include "model/keep-chunk-private.h"
#include "model/keep-snapshot.h"

/* Where a hollow list of the header lies in the file. */
typedef struct
{
  gsize header_offset;
  gsize hollow_length;
  KeepJson span;
} KeepHole;

/* How the header maps onto the file that it was read from. */
typedef struct
{
  const char *start; /* after any byte-order mark */
  GArray *holes;     /* of KeepHole, in order */
  const char *first_quirk[KEEP_N_QUIRKS];
} KeepFileMap;

typedef struct _KeepGameText KeepGameText;

typedef struct
{
  /* The room's text without its bulk: see keep-room-text-private.h. */
  const char *header;
  /* The whole file, if the room came from one text; else NULL. */
  GBytes *text;
  KeepFileMap map;
  guint64 n_edits;
  guint64 n_records[KEEP_MAX_KINDS];
  guint64 last_serial;
  /* The version of its store's layout, if that is newer than ours; else 0. */
  gint64 newer_layout;
  /* What numbers its kinds and says where their fields are; NULL if any profile of our format does.
   */
  KeepProfile *profile;
  /* What was found in the header, which in a game's own layout is the whole text; else NULL. */
  KeepGameText *game_text;
} KeepSourceInfo;

#define KEEP_TYPE_SOURCE (keep_source_get_type ())
G_DECLARE_INTERFACE (KeepSource, keep_source, KEEP, SOURCE, GObject)

struct _KeepSourceInterface
{
  GTypeInterface parent_iface;

  const KeepSourceInfo *(*get_info) (KeepSource *self);

  /* Whether reading these cells would have to wait. Unset, nothing is ever pending. */
  gboolean (*is_pending) (KeepSource *self, KeepRect cells);

  /* A KeepChunkSummary for each chunk of @layer, or of KEEP_ALL_LAYERS, with edits in @cells, in
   * any order. */
  GArray *(*list_chunks) (KeepSource *self, KeepLayer layer, KeepRect cells, GError **error);
  /* How many edits @layer has, and the cells that they span. Unset, its chunks are listed. */
  gboolean (*measure_layer) (
      KeepSource *self, KeepLayer layer, guint64 *n_edits, KeepRect *bounds, GError **error);
  /* An empty chunk where there are no edits; NULL only for a failure. */
  KeepChunk *(*read_chunk) (KeepSource *self, KeepChunkKey key, GError **error);

  /* As keep_chunk_new_sketch() gives it. Unset, it is made from the chunk. */
  KeepChunk *(*read_sketch) (KeepSource *self, KeepChunkKey key, GError **error);
  /* The records of a kind, in order. The caller does not change the array. */
  GPtrArray *(*list_records) (KeepSource *self, KeepKind kind, GError **error);
  /* One or more records of a kind, from number @first on, in an order of its own that stays. Unset,
   * all are at hand. */
  GPtrArray *(*list_batch) (KeepSource *self, KeepKind kind, guint64 first, GError **error);
  /* Appends the KeepHandle of each record of a kind, in any order. Unset, they are listed. */
  gboolean (*list_handles) (KeepSource *self, KeepKind kind, GArray *handles, GError **error);
  /* Sets @record to NULL if there is none. */
  gboolean (*read_record) (KeepSource *self,
                           KeepHandle handle,
                           KeepRecord **record,
                           GError **error);
  /* Appends a KeepSpot for each record whose bounds meet @cells. */
  gboolean (*find_spots) (KeepSource *self,
                          KeepProfile *profile,
                          KeepKind kind,
                          KeepRect cells,
                          GArray *found,
                          GError **error);
};

/* keep-memory-source.c: a source that counts its own edits and records. It shares @chunks, and
 * @lists, which has a list of records for each kind. */
KeepSource *
keep_memory_source_new (const KeepSourceInfo *info, GHashTable *chunks, GPtrArray *lists);
void keep_memory_source_index_like (KeepSource *source, KeepProfile *profile, KeepSource *earlier);
KeepSource *keep_memory_source_new_from_snapshot (KeepSnapshot *snapshot, GError **error);

/* keep-spot-index.c: for a source that does not know where its records lie under a profile. */
typedef struct
{
  GMutex lock;
  KeepProfile *profiles[KEEP_MAX_KINDS];
  GArray *spots[KEEP_MAX_KINDS];
} KeepSpotIndex;

void keep_spot_index_init (KeepSpotIndex *self);
void keep_spot_index_clear (KeepSpotIndex *self);
gboolean keep_spot_index_has (KeepSpotIndex *self, KeepKind kind);
gboolean keep_spot_index_find (KeepSpotIndex *self,
                               KeepSource *source,
                               KeepProfile *profile,
                               KeepKind kind,
                               KeepRect cells,
                               GArray *found,
                               GError **error);
