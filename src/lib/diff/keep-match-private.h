/* Which record of one version of a list is which of another. */

#pragma once

#include "model/keep-change-private.h"
#include "profile/keep-layout.h"

#define KEEP_NO_MATCH G_MAXUINT

/* How far a record without an id may have moved. */
typedef enum
{
  KEEP_MOVE_NONE,
  KEEP_MOVE_NEAR,
  KEEP_MOVE_ANY, /* a match over a long distance is marked as doubtful */
} KeepMoveLimit;

typedef struct
{
  guint partner; /* an index into the other side, or KEEP_NO_MATCH */
  gboolean is_equal;
  gboolean is_doubtful; /* another record fits about as well */
  gboolean is_by_nearness;
} KeepMatch;

/* A match for each record of each side. */
typedef struct
{
  KeepMatch *sides[2];
} KeepMatching;

KeepMatching keep_match_records (GPtrArray *before,
                                 GPtrArray *after,
                                 KeepProfile *profile,
                                 KeepMoveLimit move_limit);
KeepMatching keep_match_elements (GPtrArray *before,
                                  GPtrArray *after,
                                  KeepProfile *profile,
                                  GHashTable *items,
                                  KeepMoveLimit move_limit);
void keep_matching_clear (KeepMatching *self);
gboolean keep_records_may_be_same (const KeepRecord *a,
                                   const KeepRecord *b,
                                   KeepProfile *profile,
                                   gboolean anywhere);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (KeepMatching, keep_matching_clear)
