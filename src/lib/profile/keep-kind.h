#pragma once

#include "base/keep-api.h"

G_BEGIN_DECLS

/**
 * KeepKind:
 *
 * The lists of records that a room holds. A layout numbers the game's own kinds after these.
 */
typedef enum
{
  KEEP_KIND_ENTITIES,
  KEEP_KIND_PLAYERS,
  KEEP_KIND_STRUCTURES,
  KEEP_KIND_CONTAINERS,
  KEEP_KIND_RESOURCES,
  KEEP_KIND_AREAS,
  KEEP_KIND_CHUNKS,
} KeepKind;

#define KEEP_N_OWN_KINDS (KEEP_KIND_CHUNKS + 1)
#define KEEP_MAX_KINDS 256

/* A set of kinds, a bit for each. All from the 64th on share the last bit. */
typedef guint64 KeepKinds;
#define KEEP_KIND_BIT(kind) (G_GUINT64_CONSTANT (1) << MIN ((guint) (kind), 63))
#define KEEP_ALL_KINDS G_MAXUINT64
#define KEEP_GAMES_KINDS (KEEP_ALL_KINDS << KEEP_N_OWN_KINDS)
/* What a copy of some ground takes along. A player is a person, and resources and chunks belong to
 * the map. */
#define KEEP_BUILT_KINDS                                                                           \
  (KEEP_KIND_BIT (KEEP_KIND_ENTITIES) | KEEP_KIND_BIT (KEEP_KIND_STRUCTURES) |                     \
   KEEP_KIND_BIT (KEEP_KIND_CONTAINERS) | KEEP_KIND_BIT (KEEP_KIND_AREAS) | KEEP_GAMES_KINDS)

/**
 * KeepHandle:
 *
 * Names a record while its room is in memory, through any change to it. Handles
 * of one kind rise in the order of the list. 0 names nothing.
 */
typedef guint64 KeepHandle;

/* Our kinds are the lowest three bits. A game's own have 7 there, and the rest of their number
 * above the serial number, but within the 53 bits that JavaScript keeps. */
#define KEEP_HANDLE_KIND_SHIFT 44

static inline KeepKind
keep_handle_get_kind (KeepHandle handle)
{
  return (KeepKind) ((handle & 7) == 7 ? 7 + (handle >> KEEP_HANDLE_KIND_SHIFT) % KEEP_MAX_KINDS
                                       : handle & 7);
}

G_END_DECLS
