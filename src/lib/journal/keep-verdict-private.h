/* Which changes of one cell or value a rollback takes back. */

#pragma once

#include "storage/journal/keep-journal-entry.h"

/* Who made a change, as a rollback sees it. */
typedef struct
{
  const char *by; /* interned, so that names compare as pointers */
  gint64 at;
  gboolean is_chosen; /* it is to be taken back */
  gboolean is_rollback;
} KeepMaker;

/* One change of a cell or a value. */
typedef struct
{
  const KeepMaker *maker;
  guint64 values[2];     /* tiles, or digests */
  const KeepJson *texts; /* of a value, by side */
  guint first_cancelled; /* for keep_turns_drop_cancelled() */
} KeepTurn;

typedef struct
{
  guint first;            /* the turns from this one on are taken back; maybe none */
  const KeepMaker *later; /* if that is none, who changed it after a chosen turn; else NULL */
} KeepVerdict;

guint keep_turns_drop_cancelled (KeepTurn *turns, guint n);
KeepVerdict keep_turns_judge (const KeepTurn *turns, guint n);
