/* A save in a game's own layout.
 *
 * Its header is the whole text, as it was read. The room's chunks and records are what counts, and
 * writing splices their differences from that text into it. So every other byte stays, and undo,
 * drafts and the server need know nothing of layouts. */

#pragma once

#include "base/keep-shared-text-private.h"
#include "model/keep-source-private.h"
#include "profile/keep-layout-private.h"

/* The sorts of tile that were seen in a layer, a bit for each. A new tile must be of one of these
 * sorts. */
typedef enum
{
  KEEP_SEEN_NUMBER = 1 << 0,
  KEEP_SEEN_TEXT = 1 << 1,
  KEEP_SEEN_CHARACTER = 1 << 2,
  KEEP_SEEN_NULL_CELL = 1 << 3,
  KEEP_SEEN_NULL_TILE = 1 << 4,
  KEEP_SEEN_NO_TILE = 1 << 5,
  KEEP_SEEN_BOOLEAN = 1 << 6,
  KEEP_SEEN_FRACTION = 1 << 7, /* a number too, but no integer of 32 bits */
  KEEP_SEEN_FIELD = 1 << 8,    /* of a text with separators */
} KeepSeen;

typedef struct
{
  gboolean is_found; /* the file has the list or object that they belong in */
  gboolean is_grid;  /* they lie in lists by their index, so that none can be added or left out */
  gboolean has_fixed_chunks;
  gboolean has_full_chunks; /* each lists all its cells, though it need not */
  guint64 n_slots;          /* the cells that are there, with a tile or without */
  KeepRect bounds;          /* of those */
  gint64 size[2];
  gint64 line_length;
  GHashTable *chunks;      /* a KeepChunkKey for each of the game's chunks */
  GHashTable *group_tiles; /* those that have a list of places */
} KeepCellsSeen;

/* Reads @text by @layout. The reader is in the folder `layout`, which depends on this one, so each
 * game text carries it. A snapshot calls it after its header was edited. */
typedef KeepGameText *(*KeepGameTextReader) (KeepSharedText *text,
                                             KeepLayout *layout,
                                             GError **error);

/* The text, and what was found in it. It never changes. */
struct _KeepGameText
{
  KeepLayout *layout;
  KeepGameTextReader read;
  KeepSharedText *text;
  KeepJson root;
  char *hollow; /* the text without its cells and records */
  KeepJson header;

  GHashTable *chunks;
  GHashTable *vacant; /* as chunks: the cells that are there, but have no tile */
  KeepSeen *seen;     /* by layer */
  KeepCellsSeen *cells;
  char **first_lists; /* by kind: where a new record goes, if the kind has several lists */
  GHashTable *homes;  /* the pointers to lists of records that lie in chunks, by the chunk's place
                         and the kind */
  const KeepCellLayout *home_cells; /* whose chunks those are */
  gboolean has_cell_extras;         /* some cell has members besides its place and its tiles */
  gboolean *is_keyed;               /* by kind */
};

/* The sort of a tile that is spelled as @json. */
static inline KeepSeen
keep_tile_get_sort (KeepJson json, KeepTile tile)
{
  if (!keep_tile_is_text (tile))
    return KEEP_SEEN_NUMBER;
  if (*json.text == '"')
    return KEEP_SEEN_TEXT;
  return g_ascii_isalpha (*json.text) ? KEEP_SEEN_BOOLEAN : KEEP_SEEN_NUMBER | KEEP_SEEN_FRACTION;
}

KeepGameText *keep_game_text_ref (KeepGameText *self);
void keep_game_text_unref (KeepGameText *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KeepGameText, keep_game_text_unref)

KeepGameText *keep_game_text_allocate (KeepLayout *layout, KeepGameTextReader read);
gsize keep_game_text_get_size (const KeepGameText *self);
void keep_game_text_measure (KeepGameText *self);
gint64 keep_game_text_count_main_cells (const KeepGameText *self);
KeepTile keep_game_text_get_tile (const KeepGameText *self, KeepLayer layer, gint64 x, gint64 y);
gboolean keep_game_text_can_remove (const KeepGameText *self, const KeepLayerLayout *layer);
KeepTile keep_game_text_get_empty_tile (const KeepGameText *self, KeepLayer layer);
KeepTile keep_game_text_get_filling (const KeepGameText *self, const KeepLayerLayout *layer);
gboolean keep_game_text_parse_tile (const KeepGameText *self,
                                    KeepLayer layer,
                                    const char *text,
                                    KeepTile *tile);
gboolean keep_game_text_takes_lists (const KeepGameText *self, KeepKind kind);
char *keep_record_dup_marked (KeepJson record, KeepJson key, const char *list);
char *keep_record_dup_unmarked (KeepJson record);
