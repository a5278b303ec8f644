/* Counting the goods that a record holds, and changing how many. */

#pragma once

#include "model/keep-part.h"

/* Counts are sums of doubles, so two that differ by less than this are the same. */
#define KEEP_GOODS_TOLERANCE 1e-6

/* No UTF-8 has this byte, so no item's name begins with it. */
#define KEEP_ENTITY_MARK '\xff'

/* Each gives KeepStack that own their texts. */
GArray *keep_list_stacks (KeepProfile *profile, KeepKind kind, KeepJson record);
GArray *keep_list_variants (KeepProfile *profile, KeepKind kind, KeepJson record);
GArray *keep_list_entities (KeepProfile *profile, KeepKind kind, KeepJson record);

char *keep_variant_dup_item (const char *variant);
char *keep_variant_dup_family (const char *variant);

static inline gboolean
keep_item_is_entity (const char *item)
{
  return *item == KEEP_ENTITY_MARK;
}

/* A tally is a table from an item to a double. */
GHashTable *keep_tally_new (void);
void keep_tally_add (GHashTable *self, const char *item, double count);
void keep_tally_add_record (
    GHashTable *self, KeepProfile *profile, KeepKind kind, KeepJson record, int sign);
double keep_tally_get (GHashTable *self, const char *item);

/* keep-holdings.c */

/* A record's text, which is being changed. */
typedef struct
{
  KeepProfile *profile;
  KeepKind kind;
  char *text;          /* NULL once it is gone */
  gboolean by_variant; /* whether an item is named as keep_list_variants() does */
} KeepHoldings;

void keep_holdings_remove (
    KeepHoldings *self, const char *item, double count, KeepJson model, gboolean takes_bags);
void keep_holdings_add (KeepHoldings *self, const char *item, double count, KeepJson model);

/* keep-recall.c */

/* A record that differs from the backup, and what a restore makes of it. */
typedef struct
{
  KeepHoldings *holdings;
  KeepJson sides[2]; /* now, and in the backup */
  gboolean is_restored;
} KeepHost;

void keep_recall_parts (GArray *hosts, KeepProfile *profile);
