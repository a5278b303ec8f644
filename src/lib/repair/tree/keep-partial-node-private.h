/* Salvage of any JSON, through a game's layout if there is one. The text is split into fragments
 * that parse. Each is joined to a tree of partial nodes, the containers that have lost something,
 * if only one place fits its shape and the size of the hole before it. Writing that tree fills the
 * gaps of grids with placeholders, so that nothing shifts. */

#pragma once

#include "repair/salvage/keep-salvage-private.h"
#include "repair/tree/keep-value-shape-private.h"

/* What a fragment has of one container. */
typedef struct
{
  char type;      /* as in KeepLevel, or '"' for a text, which may hold cells */
  KeepJson span;  /* its whole items in the file; may be absent */
  KeepJson items; /* the same, fixed up and in brackets */
  const char *opener;
  const char *closer;
  KeepJson key;   /* fixed up; only if it opens in an object */
  KeepJson label; /* in the file, from that key to the opener */
} KeepFragmentLevel;

typedef struct
{
  GArray *closing;  /* from the innermost out; the last is the one in which it ends */
  GArray *opened;   /* within that last, from the outermost in */
  gboolean is_root; /* it starts directly in the root */
  gboolean follows_hole;
  gboolean ends_text; /* it ends with a closing bracket, and no JSON follows */
} KeepFragment;

typedef struct _KeepPartialNode KeepPartialNode;

/* Whole items, a partial item, or else a gap. */
typedef struct
{
  const KeepFragmentLevel *whole;
  KeepPartialNode *partial;
  KeepRange count; /* of its items, or of the cells of runs */
} KeepSegment;

struct _KeepPartialNode
{
  KeepPartialNode *parent;
  KeepValueShape *shape;
  char type;
  const KeepFragmentLevel *start; /* NULL if its opening bracket is lost */
  const char *closer;
  GArray *segments;
  GHashTable *members; /* the KeepJson of each whole one, by name */
  gint64 n_known;      /* items outside its gaps */
  gint64 row_length;   /* that of each of its whole items; else negative */
  guint n_gaps;
  int last_order; /* that of the shape of its last member; G_MININT if not known */
};

/* What the backup has of one list, and the file has lost. */
typedef struct
{
  char *list;
  gulong count;
} KeepOffer;

/* Lost items of a grid, from the one at @pointer on. */
typedef struct
{
  char *pointer;
  gulong n_cells;
  char *cell; /* what stands in each */
} KeepPlaceholder;

/* The list, besides terrain and the kinds, that can be filled from a backup. */
#define KEEP_OTHER_LIST "other"

typedef struct
{
  /* Given. */
  KeepSalvage *salvage;
  const KeepLayout *layout; /* may be NULL */
  gboolean is_trial;        /* only to guess a layout from, so that likely will do */
  KeepJson example;         /* a sound copy, for its shape; may be absent */
  KeepJson old;             /* the same, if anything may be taken from it */
  KeepJson old_ending;      /* the white space after that */
  GStrv fill;               /* the lists to take */
  const char *room_id;      /* the pointer to it within each of many rooms; may be NULL */

  GStringChunk *texts;
  GArray *fragments;
  KeepValueShape *shape;
  KeepPartialNode *root;

  /* Found, besides what the salvage has. */
  GArray *offers;
  GArray *placeholders;
  GPtrArray *taken;        /* the pointers to members that came from the copy unasked */
  GPtrArray *shortened;    /* the pointers to lists whose later items have moved up */
  KeepKinds damaged_kinds; /* those that may have lost records */
  KeepKinds filled_kinds;  /* those with one record, which has members from the copy */
  gsize n_kept;
} KeepTreeSalvage;

static inline const KeepFragmentLevel *
keep_fragment_get_level (const KeepFragment *self, guint index)
{
  return index < self->closing->len ? &g_array_index (self->closing, KeepFragmentLevel, index)
                                    : NULL;
}

static inline KeepSegment *
keep_partial_node_get_segment (const KeepPartialNode *self, guint index)
{
  return &g_array_index (self->segments, KeepSegment, index);
}

static inline gboolean
keep_segment_is_gap (const KeepSegment *self)
{
  return self->whole == NULL && self->partial == NULL;
}

KeepPartialNode *keep_partial_node_new (KeepPartialNode *parent, KeepValueShape *shape, char type);
void keep_partial_node_free (KeepPartialNode *self);
void keep_partial_node_add_items (KeepPartialNode *self, const KeepFragmentLevel *level);
void keep_partial_node_add_gap (KeepPartialNode *self, KeepRange count);
KeepJson keep_partial_node_look_up (const KeepPartialNode *self, const char *pointer);
gboolean keep_value_shape_is_atomic (const KeepValueShape *self);
