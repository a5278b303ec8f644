#pragma once

#include "profile/keep-layout.h"

/* Members that a record has only while it is in memory: its name in the object that holds it, and
 * the pointer to its list where a kind has several. */
#define KEEP_KEY_MEMBER "@key"
#define KEEP_LIST_MEMBER "@in"

gboolean keep_profile_has_games_layout (KeepProfile *self);
gboolean keep_profile_has_same_layouts (KeepProfile *self, KeepProfile *other);

const char *keep_profile_get_kind_noun (KeepProfile *self, KeepKind kind);
gboolean keep_profile_kind_needs_id (KeepProfile *self, KeepKind kind);

KeepJson keep_profile_find_field (KeepProfile *self, KeepKind kind, KeepJson record, KeepRole role);

/**
 * KeepInventory:
 * @at: the pointer, within a record, to the list or object of slots
 * @item: (nullable): the pointer to the item within a slot; %NULL if the slot's name is the item,
 * or the slot itself
 * @count: (nullable): likewise; %NULL if the slot is the count, or counts 1
 */
typedef struct
{
  char *at;
  char *item;
  char *count;
} KeepInventory;

const KeepInventory *
keep_profile_get_inventories (KeepProfile *self, KeepKind kind, guint *n_inventories);
