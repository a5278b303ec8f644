/* Gets what can be had out of a damaged text: docs/repairing.md has the method. */

#pragma once

#include "profile/keep-profile.h"
#include "repair/keep-stretch-private.h"

/* The bulk lists are the kinds, then the terrain. A set of them has a bit for each. */
#define KEEP_LIST_TERRAIN KEEP_N_KINDS
#define KEEP_N_LISTS (KEEP_N_KINDS + 1)
#define KEEP_NO_LIST (-1)

typedef guint KeepLists;

/* Bytes that cannot be the room's. */
typedef struct
{
  KeepJson span;
  gboolean is_noise; /* not just NULs, so that what lies beside them may be random too */
} KeepHoleSpan;

typedef enum
{
  KEEP_PIECE_MEMBER,   /* a whole member of the room */
  KEEP_PIECE_OPEN,     /* a member that is cut off; of a list, the whole entries */
  KEEP_PIECE_NAMELESS, /* whole entries of a list whose start is lost */
} KeepPieceType;

typedef struct
{
  KeepPieceType type;
  KeepJson key;
  KeepJson text; /* the value, or the entries without brackets; may be absent */
  int list;

  /* For a nameless one. */
  gboolean is_anchored; /* it is known to lie directly in the room */
  gboolean is_opened;   /* only the name is lost, so it continues no earlier list */
  gboolean is_closed;
} KeepPiece;

typedef enum
{
  KEEP_DROP_LOST,
  KEEP_DROP_UNPLACED, /* whole entries that fit two places, or none */
  KEEP_DROP_BRACE,    /* one that closed the room too early */
  KEEP_DROP_STRAY,    /* text around the room */
  KEEP_DROP_TAIL,     /* the end of an older, longer save */
  KEEP_DROP_SECOND,   /* another whole room */
} KeepDropType;

typedef struct
{
  KeepDropType type;
  KeepJson span;
} KeepDrop;

typedef struct
{
  KeepJson text;
  KeepProfile *profile;
  KeepProgress *progress;
  gboolean has_areas;
  gboolean has_children;

  GArray *holes;
  GArray *mends;
  GArray *pieces;
  GHashTable *names; /* of the members among the pieces, each with the number of its stretch */
  GArray *damage;    /* a KeepJson for each hole, break and early end, in order */
  GArray *drops;
  const char *room_end;

  /* The result. */
  GString *room;
  GArray *applied; /* KeepAppliedMend, in the order of the room's text */
  KeepLists whole; /* the lists that lost nothing */
  gboolean may_lack_members;
} KeepSalvage;

/* keep-salvage.c */
gboolean keep_salvage_run (KeepSalvage *self, GError **error);
void keep_salvage_clear (KeepSalvage *self);
char *keep_salvage_dup_name (KeepSalvage *self, KeepJson key);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (KeepSalvage, keep_salvage_clear)

/* keep-holes.c */
GArray *keep_find_holes (KeepJson text, gboolean spares_letters, guint *n_spared);
const char *keep_find_footing (const char *from, const char *end, char *first_type);

/* keep-anchor.c */
int keep_find_room_level (KeepSalvage *self, const KeepStretch *stretch, gboolean ends_file);
gboolean keep_level_shows_room (KeepSalvage *self,
                                const KeepStretch *stretch,
                                guint index,
                                gboolean is_likely);

/* keep-shapes.c */
const char *keep_list_get_name (int list);
int keep_list_from_name (const char *name);
KeepLists keep_guess_lists (KeepSalvage *self, KeepJson entries, gboolean *is_placed);
gboolean keep_entries_look_alike (KeepSalvage *self, KeepJson a, KeepJson b);

/* keep-assemble.c */
void keep_salvage_assemble (KeepSalvage *self);

static inline gboolean
keep_text_has (KeepJson text, const char *word)
{
  return text.text != NULL && memmem (text.text, text.length, word, strlen (word)) != NULL;
}

static inline KeepLevel *
keep_stretch_get_level (const KeepStretch *self, guint index)
{
  return &g_array_index (self->outer, KeepLevel, index);
}
