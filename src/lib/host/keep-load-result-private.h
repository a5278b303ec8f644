/* A room that was read or made, and checked, before the game gets it; or why it failed. */

#pragma once

#include "host/keep-host-context-private.h"
#include "storage/keep-catalog-private.h"
#include "storage/keep-store.h"

typedef struct
{
  char *address; /* in the catalog */
  char *id;
  KeepStore *store;
  KeepLease *lease;
  GPtrArray *log; /* lines that the load has to say */

  KeepRoom *room;
  GPtrArray *ids; /* as for keep_room_index_reset() */
  gboolean has_secret_fields;
  gboolean has_file;
  gboolean is_foreign; /* another game's generator made it */
  char *masked;        /* for a new room, the pointers to what was masked, as JSON; may be NULL */

  GError *error;
  gboolean is_at_fault; /* the error lies in the file, and not in the disk or the profile */
} KeepLoadResult;

KeepLoadResult *
keep_load_result_new (KeepHostContext *context, const char *address, gboolean has_lease);
KeepLoadResult *keep_load_result_new_created (KeepHostContext *context,
                                              const char *id,
                                              KeepJson members,
                                              gboolean has_foreign_rooms,
                                              GError **error);
void keep_load_result_free (KeepLoadResult *self);
void keep_set_claimed_twice (GError **error, const char *id, const char *first, const char *second);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KeepLoadResult, keep_load_result_free)
