/* The visitor that makes a room of a text. */

#pragma once

#include "layout/keep-game-text-private.h"
#include "layout/keep-room-text-private.h"

#define KEEP_N_CACHED_TILES 1021

/* A stretch of the file that the header does not have. */
typedef struct
{
  KeepJson span;
  char *hollow;         /* what it has instead */
  const KeepStep *step; /* in our format, the member that it is in */
} KeepBulk;

typedef struct
{
  KeepWalk walk;
  GBytes *text;
  GArray *bulk;
  GHashTable *chunks;
  GPtrArray *lists; /* of records, by kind */
  guint64 last_serial;

  /* Only for a game's own layout. */
  KeepGameText *game;
  GPtrArray *batches; /* by layer */
  KeepEditBatch *vacant;
  gint64 n_spare_cells;    /* how many more runs and rectangles may make */
  GString **loose_records; /* by kind: the members found so far, or NULL */
  gboolean has_cells;
  gboolean *has_kind; /* by kind: its list is there */
  struct
  {
    KeepJson json;
    KeepTile tile;
  } cached[KEEP_N_CACHED_TILES];
} KeepReader;

static inline void
keep_reader_add_bulk (KeepReader *self, KeepJson span, const char *hollow, const KeepStep *step)
{
  g_array_append_vals (self->bulk, &(KeepBulk){ span, g_strdup (hollow), step }, 1);
}
