/* One pass that brings a game's text closer to a snapshot. A new chunk takes one pass and its cells
 * another; the last finds nothing to do, and so proves that the text reads back. */

#pragma once

#include "layout/keep-game-text-private.h"
#include "json/keep-splices-private.h"

/* What the pass has learnt of one layout of cells. */
typedef struct
{
  GArray *new_cells;     /* of KeepPlacedTile: those that the text has no tile for */
  GHashTable *with_slot; /* as KeepChunkKey: those that turned out to have an item all the same */
  GHashTable *containers;
  GHashTable *models; /* a cell for each tile */
  KeepJson plainest_cell;
  gboolean has_bare_cells;
  KeepJson plainest_chunk;
  double plainest_chunk_place[2];
} KeepCellWriter;

typedef struct
{
  gint32 x;
  gint32 y;
  KeepTile tile;
} KeepPlacedTile;

typedef struct
{
  KeepWalk walk;
  KeepSnapshot *snapshot;
  const KeepGameText *game; /* as the text is now */
  KeepSplices *splices;
  GHashTable *changes; /* of KeepChunkChange, from the text to the snapshot */
  KeepCellWriter *cells;
  GHashTable *lists; /* of records, by kind and pointer */
} KeepPass;

/* keep-cell-writer.c */
KeepTile keep_pass_get_tile (KeepPass *self, const KeepLayerLayout *layer, gint64 x, gint64 y);
void keep_pass_visit_cell (KeepWalk *walk, const KeepCell *cell);
char *keep_pass_dup_new_cell (KeepPass *self, const KeepCellLayout *layout, KeepRect cells);
GArray *keep_cover_with_rects (GArray *tiles);
void keep_set_in_text (char **text, const char *pointer, char *taken_value);
void keep_set_place_in_text (char **text,
                             char *const *pointers,
                             const double place[2],
                             const double units[2]);
char *keep_dup_without_contents (KeepJson value, const KeepPicker *spared);

/* keep-cell-adder.c */
void keep_pass_find_new_cells (KeepPass *self);
void keep_pass_note_container (KeepPass *self);
void keep_pass_visit_chunk (KeepWalk *walk, const KeepChunkLayout *layout, KeepJson value);
void keep_pass_add_cells (KeepPass *self);
void keep_pass_clear_cells (KeepPass *self);

/* keep-record-writer.c */
GHashTable *keep_record_lists_new (void);
void keep_pass_note_list (KeepPass *self);
void keep_pass_visit_record (KeepWalk *walk, const KeepKindLayout *kind, KeepJson value);
gboolean keep_pass_write_records (KeepPass *self, GError **error);
GPtrArray *keep_pass_list_pointers (KeepPass *self, KeepKind kind);
