#pragma once

#include "base/keep-api.h"

G_BEGIN_DECLS

/**
 * KeepKind:
 *
 * The lists of records that a room holds.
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

#define KEEP_N_KINDS (KEEP_KIND_CHUNKS + 1)

/* A set of kinds, a bit for each. */
typedef guint KeepKinds;
#define KEEP_KIND_BIT(kind) (1U << (kind))
#define KEEP_ALL_KINDS (KEEP_KIND_BIT (KEEP_N_KINDS) - 1)
/* What a copy of some ground takes along. A player is a person, and resources and chunks belong to
 * the map. */
#define KEEP_BUILT_KINDS                                                                           \
  (KEEP_KIND_BIT (KEEP_KIND_ENTITIES) | KEEP_KIND_BIT (KEEP_KIND_STRUCTURES) |                     \
   KEEP_KIND_BIT (KEEP_KIND_CONTAINERS) | KEEP_KIND_BIT (KEEP_KIND_AREAS))

/**
 * KeepHandle:
 *
 * Names a record while its room is in memory, through any change to it. Handles
 * of one kind rise in the order of the list. 0 names nothing.
 */
typedef guint64 KeepHandle;

KEEP_API const char *keep_kind_get_name (KeepKind kind);
KEEP_API const char *keep_kind_get_title (KeepKind kind);
KEEP_API const char *keep_kind_get_noun (KeepKind kind);
KEEP_API gboolean keep_kind_needs_id (KeepKind kind);
KEEP_API gboolean keep_kind_from_name (const char *name, KeepKind *kind);

static inline KeepKind
keep_handle_get_kind (KeepHandle handle)
{
  return (KeepKind) (handle & 7);
}

G_END_DECLS
