#pragma once

#include "diff/keep-cell-extras-private.h"
#include "diff/keep-list-map-private.h"
#include "diff/keep-merge.h"
#include "json/keep-splices-private.h"

typedef enum
{
  KEEP_BASE,
  KEEP_OURS,
  KEEP_THEIRS,
} KeepParty;

/* One value, as it was and as each side has it. Any of them may be absent. */
typedef struct
{
  KeepJson base;
  KeepJson ours;
  KeepJson theirs;
} KeepMergeValues;

/* Accepts a similar record nearby as a sure match. Undo and redo use it, since the user sees the
 * result. */
#define KEEP_MERGE_TRUSTS_NEARNESS (1 << 8)
/* Where the goods would not add up, ours stay, whichever side wins otherwise. */
#define KEEP_MERGE_KEEPS_GOODS (1 << 9)

typedef struct _KeepRoomLists KeepRoomLists;

typedef struct
{
  KeepTransaction *transaction;
  KeepProfile *profile;
  KeepMergeFlags flags;
  const KeepChangeSet *changes;
  KeepSnapshot *base;              /* may be NULL */
  KeepDiff *diff;                  /* likewise */
  const KeepRoomLists *room_lists; /* likewise */
  GPtrArray *conflicts;

  /* Until the end, each layer has the id that it has in the base. */
  GHashTable *chunks;
  GArray *renames[3];         /* by party; each may be NULL */
  GHashTable *skipped_layers; /* the layers whose cells are already merged */
  GHashTable *held_cells;     /* single cells that are already merged, as KeepChunkKey in tiles */

  KeepListMap *list_maps[3]; /* by party, once the cells are merged */

  /* What is being merged. */
  const KeepRecord *record; /* NULL in the remainder */
  gboolean joins_additions; /* whether two additions with one id are merged as one record */
  GHashTable *items;        /* of the record's stacks, by the start of their text */
  GPtrArray *pinned;        /* the starts of the stacks that must come whole from one side */
} KeepMerger;

static inline gboolean
keep_merger_takes_theirs (const KeepMerger *self)
{
  return (self->flags & KEEP_MERGE_THEIRS) != 0;
}

static inline KeepSnapshot *
keep_merger_get_whole_base (const KeepMerger *self)
{
  return (self->flags & KEEP_MERGE_WHOLE_BASE) != 0 ? self->base : NULL;
}

/* Their goods can replace ours only if the whole base is known, since only that shows all our
 * changes to them. */
static inline gboolean
keep_merger_takes_their_goods (const KeepMerger *self)
{
  return keep_merger_takes_theirs (self) && keep_merger_get_whole_base (self) != NULL &&
         (self->flags & KEEP_MERGE_KEEPS_GOODS) == 0;
}
