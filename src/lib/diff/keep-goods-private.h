/* Counting the goods that a record holds, and changing how many. */

#pragma once

#include "model/keep-part.h"
#include "model/keep-snapshot.h"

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
gboolean keep_tally_add_room (GHashTable *self, KeepSnapshot *room, int sign, GError **error);
void keep_tally_add_tally (GHashTable *self, GHashTable *other, int sign);
double keep_tally_get (GHashTable *self, const char *item);
GHashTable *keep_tally_new_for_variants (KeepProfile *profile, KeepKind kind, KeepJson record);
GPtrArray *keep_tally_list_unequal (GHashTable *a, GHashTable *b);
