/* Salvage of any JSON, through a game's layout if there is one.
 *
 * The text is split into *fragments* that parse. Each is joined to a tree of the containers that
 * are *torn*, where only one place fits its shape and the size of the hole before it. Writing that
 * tree fills the gaps of grids, so that nothing shifts. */

#pragma once

#include "repair/keep-salvage-private.h"
#include "repair/keep-value-shape-private.h"

/* What a fragment has of one container. */
typedef struct
{
  char type;      /* as in KeepLevel, or '"' for a text, which may hold cells */
  KeepJson span;  /* its whole items in the file; may be absent */
  KeepJson items; /* the same, mended and in brackets */
  const char *opener;
  const char *closer;
  KeepJson key;   /* mended; only if it opens in an object */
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

typedef struct _KeepTorn KeepTorn;

/* Whole items, a torn item, or else a gap. */
typedef struct
{
  const KeepFragmentLevel *whole;
  KeepTorn *torn;
  KeepRange count; /* of its items, or of the cells of runs */
} KeepScrap;

struct _KeepTorn
{
  KeepTorn *parent;
  KeepValueShape *shape;
  char type;
  const KeepFragmentLevel *start; /* NULL if its opening bracket is lost */
  const char *closer;
  GArray *scraps;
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
} KeepStandIn;

/* The list, besides terrain and the kinds, that can be filled from a backup. */
#define KEEP_OTHER_LIST "other"

typedef struct
{
  /* Given. */
  KeepSalvage *salvage;
  const KeepLayout *layout; /* may be NULL */
  gboolean is_draft;        /* only to guess a layout from, so that likely will do */
  KeepJson example;         /* a sound copy, for its shape; may be absent */
  KeepJson old;             /* the same, if anything may be taken from it */
  KeepJson old_ending;      /* the white space after that */
  GStrv fill;               /* the lists to take */
  const char *room_id;      /* the pointer to it within each of many rooms; may be NULL */

  GStringChunk *texts;
  GArray *fragments;
  KeepValueShape *shape;
  KeepTorn *root;

  /* Found, besides what the salvage has. */
  GArray *offers;
  GArray *stand_ins;
  GPtrArray *taken;       /* the pointers to members that came from the copy unasked */
  GPtrArray *shortened;   /* the pointers to lists whose later items have moved up */
  KeepKinds torn_kinds;   /* those that may have lost records */
  KeepKinds filled_kinds; /* those with one record, which has members from the copy */
  gsize n_kept;
} KeepTreeSalvage;

/* keep-fragments.c */
gboolean keep_tree_salvage_run (KeepTreeSalvage *self, GError **error);
void keep_tree_salvage_clear (KeepTreeSalvage *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (KeepTreeSalvage, keep_tree_salvage_clear)

/* keep-torn.c */
KeepTorn *keep_torn_new (KeepTorn *parent, KeepValueShape *shape, char type);
void keep_torn_free (KeepTorn *self);
void keep_torn_add_items (KeepTorn *self, const KeepFragmentLevel *level);
void keep_torn_add_gap (KeepTorn *self, KeepRange count);
KeepJson keep_torn_look_up (const KeepTorn *self, const char *pointer);
gboolean keep_value_shape_is_atomic (const KeepValueShape *self);

/* keep-torn-rooms.c */
KeepJson keep_torn_get_room_id (const KeepTorn *self, const KeepTreeSalvage *tree);
GHashTable *keep_torn_list_room_ids (const KeepTorn *self, const KeepTreeSalvage *tree);
GBytes *keep_align_rooms (const KeepLayout *layout, KeepJson old, KeepJson salvaged);

/* keep-grid-size.c */
gint64 keep_find_length (const KeepValueShape *list, const KeepTorn *parent);
gint64 keep_find_line_length (const KeepValueShape *list, const KeepTorn *parent);
gboolean keep_torn_is_grid (const KeepTorn *self);
gint64 keep_torn_settle_gaps (KeepTorn *self, KeepJson old, gboolean *is_certain);

/* keep-placer.c */
typedef struct
{
  KeepValueShape *shape; /* of the innermost level that is kept */
  guint level;           /* its index in the fragment */
  guint shared;          /* the depth of the innermost container that the hole lies in */
  KeepRange n_lost;      /* whole items of that container */
} KeepPlacement;

gboolean keep_place_fragment (const KeepTreeSalvage *self,
                              const KeepFragment *fragment,
                              KeepTorn *open,
                              const char *end,
                              KeepPlacement *placement);

/* keep-join.c */
gboolean keep_tree_salvage_join (KeepTreeSalvage *self, GError **error);

/* keep-torn-writer.c */
void keep_tree_salvage_write (KeepTreeSalvage *self);

static inline const KeepFragmentLevel *
keep_fragment_get_level (const KeepFragment *self, guint index)
{
  return index < self->closing->len ? &g_array_index (self->closing, KeepFragmentLevel, index)
                                    : NULL;
}

static inline KeepScrap *
keep_torn_get_scrap (const KeepTorn *self, guint index)
{
  return &g_array_index (self->scraps, KeepScrap, index);
}

static inline gboolean
keep_scrap_is_gap (const KeepScrap *self)
{
  return self->whole == NULL && self->torn == NULL;
}
