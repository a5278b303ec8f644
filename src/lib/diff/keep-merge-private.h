#pragma once

#include "diff/keep-extras-private.h"
#include "diff/keep-homes-private.h"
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
} KeepThree;

/* For a change that the user asks for and sees: a record is taken for one like it nearby. */
#define KEEP_MERGE_TRUSTS_NEARNESS (1 << 8)

typedef struct
{
  KeepTransaction *transaction;
  KeepProfile *profile;
  KeepMergeFlags flags;
  const KeepChangeSet *changes;
  KeepSnapshot *base; /* may be NULL */
  KeepDiff *diff;     /* likewise */
  GPtrArray *conflicts;

  /* Until the end, each layer has the id that it has in the base. */
  GHashTable *chunks;
  GArray *renames[3];         /* by party; each may be NULL */
  GHashTable *skipped_layers; /* whose cells are settled already */
  GHashTable *held_cells;     /* likewise: a KeepChunkKey for each, in tiles */

  KeepHomes *homes[3]; /* by party, once the cells are merged */

  /* What is being merged. */
  const KeepRecord *record; /* NULL in the remainder */
  gboolean joins_additions; /* what both sides have added under one id is one thing */
  GHashTable *items;        /* of the record's stacks, by the start of their text */
  GPtrArray *pinned;        /* those starts, for the items that come from one side only */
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

/* Their goods can replace ours only where all that we did to them is known. */
static inline gboolean
keep_merger_takes_their_goods (const KeepMerger *self)
{
  return keep_merger_takes_theirs (self) && keep_merger_get_whole_base (self) != NULL;
}

/* keep-conflict.c */
typedef enum
{
  KEEP_CLASH_VALUE,
  KEEP_CLASH_DOUBT,
  KEEP_CLASH_ORDER,
} KeepClash;

GPtrArray *keep_conflict_list_new (void);
KeepConflict *keep_merger_add_conflict (KeepMerger *self, KeepConflict conflict);
char *keep_conflict_describe (const KeepConflict *self, const char *subject, KeepClash clash);
void keep_merger_note (
    KeepMerger *self, const char *pointer, KeepJson ours, KeepJson theirs, KeepClash clash);

/* keep-merge-values.c */
typedef enum
{
  KEEP_VALUE_MEMBER,
  KEEP_VALUE_ELEMENT,  /* a record, or an element of a list: it may have been replaced by another */
  KEEP_VALUE_DOUBTFUL, /* likewise, and the three may not be the same thing at all */
} KeepValueRole;

char *keep_merge_value (
    KeepMerger *self, const char *pointer, KeepJson key, KeepThree values, KeepValueRole role);
void keep_splice_merged (KeepSplices *splices, KeepJson container, KeepJson ours, const char *text);
const char *keep_merger_get_item (const KeepMerger *self, KeepJson value);
KeepProfile *keep_merger_get_own_profile (const KeepMerger *self);

/* keep-merge-lists.c */
gboolean keep_merge_list (KeepMerger *self,
                          const char *pointer,
                          KeepThree values,
                          const KeepEntries sides[3],
                          KeepSplices *splices);

/* keep-merge-header.c */
KeepThree keep_merger_get_headers (const KeepMerger *self);
char *keep_merge_header_member (KeepMerger *self, const char *pointer, KeepJson key, KeepThree raw);
gboolean keep_merger_merge_header (KeepMerger *self, GError **error);

/* keep-merge-game.c */
typedef struct
{
  KeepExtras parties[3]; /* as they were before the merge; all empty if nothing is to do */
} KeepGameMerger;

gboolean keep_merger_begin_game (KeepMerger *self, KeepGameMerger *game, GError **error);
gboolean keep_merger_finish_game (KeepMerger *self, KeepGameMerger *game, GError **error);
void keep_game_merger_clear (KeepGameMerger *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (KeepGameMerger, keep_game_merger_clear)

/* keep-merge-layers.c */
gboolean keep_merger_merge_layers (KeepMerger *self, GError **error);
gboolean keep_merger_merge_layer_ids (KeepMerger *self, GError **error);

/* keep-merge-cells.c */
void
keep_merger_note_cells (KeepMerger *self, KeepLayer layer, KeepRect cells, const KeepTile tiles[2]);
gboolean keep_merger_merge_cells (KeepMerger *self, KeepProgress *progress, GError **error);

/* keep-merge-records.c */
gboolean keep_merger_merge_records (KeepMerger *self, KeepProgress *progress, GError **error);

/* keep-counterparts.c */

/* One record, as each party has it. */
typedef struct
{
  KeepHandle handle;      /* for its kind and its order */
  KeepRecord *records[3]; /* NULL where a party has none */
  gboolean is_doubtful;
} KeepCounterpart;

static inline KeepJson
keep_counterpart_get_json (const KeepCounterpart *self, KeepParty party)
{
  return self->records[party] != NULL ? keep_record_get_json (self->records[party])
                                      : KEEP_JSON_NONE;
}

gboolean keep_match_is_same_addition (const KeepMatch *match,
                                      const KeepRecord *record,
                                      KeepProfile *profile);
GArray *keep_list_counterparts (KeepMerger *self, KeepKind kind, GError **error);
