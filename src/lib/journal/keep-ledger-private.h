/* Follows the goods that the chosen changes moved, to those who hold them now. */

#pragma once

#include "journal/keep-lives-private.h"

/* A game may tell of the two ends of a transfer in separate calls, this many milliseconds apart. */
#define KEEP_MOST_TRANSFER_TIME 5000

/* Tallies of variants, for one record. */
typedef struct
{
  GHashTable *due;      /* what it should gain; below 0 for what it should give up */
  GHashTable *hopeless; /* the part of that which it has itself destroyed or created */
} KeepClaim;

GHashTable *keep_lives_list_claims (const KeepLives *self);
