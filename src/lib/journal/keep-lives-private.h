/* Each record's changes since some time, with its whole texts. */

#pragma once

#include "journal/keep-record-tracker-private.h"
#include "journal/keep-verdict-private.h"

/* A record's changes, also across a removal that was taken back. */
typedef struct
{
  KeepKind kind;
  GPtrArray *changes; /* of KeepLifeChange, the oldest first */
  gboolean is_chosen; /* one of them is */
} KeepLife;

typedef struct
{
  KeepMaker maker;
  KeepLife *life;
  KeepHandle handle;
  KeepRecord *sides[2]; /* NULL where it does not exist */
  gboolean is_move;
  gboolean has_gains;
} KeepLifeChange;

typedef struct
{
  KeepProfile *profile;
  GPtrArray *changes; /* of KeepLifeChange; the oldest first, once it is finished */
  GPtrArray *lives;   /* of KeepLife, likewise */

  KeepRecordTracker *tracker;
  GHashTable *oldest;   /* the change so far, by handle */
  GHashTable *untraced; /* the ids of the records for which an entry did not fit */
} KeepLives;

KeepLives keep_lives (KeepSnapshot *room);
void keep_lives_clear (KeepLives *self);
gboolean keep_lives_add (KeepLives *self,
                         const KeepJournalEntry *entry,
                         const KeepJournalDetails *details,
                         KeepMaker maker,
                         GError **error);
void keep_lives_finish (KeepLives *self);
char *keep_dup_id_key (const KeepRecord *record, KeepProfile *profile);

static inline KeepLifeChange *
keep_life_get_last (const KeepLife *self)
{
  return self->changes->pdata[self->changes->len - 1];
}

static inline KeepJson
keep_life_change_get_json (const KeepLifeChange *self, KeepSide side)
{
  return self->sides[side] != NULL ? keep_record_get_json (self->sides[side]) : KEEP_JSON_NONE;
}

/* The record as it is or, if it is gone, as it last was. */
static inline const KeepRecord *
keep_life_get_record (const KeepLife *self)
{
  const KeepLifeChange *last = keep_life_get_last (self);

  return last->sides[last->sides[KEEP_AFTER] != NULL ? KEEP_AFTER : KEEP_BEFORE];
}
