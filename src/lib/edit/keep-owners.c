/* Lets what a player owns follow a change of their id. Ids are JSON here, since 7 and "7" may be
 * two players. */

#include "config.h"

#include "edit/keep-owners.h"
#include "edit/keep-selection.h"
#include "edit/keep-transaction-private.h"
#include "json/keep-json-private.h"

static gboolean
has_id (const KeepPart *part, KeepRole role, const char *id)
{
  KeepJson own = keep_profile_find_field (part->profile, part->kind, part->json, role);

  return own.text != NULL && keep_json_means_same (KEEP_JSON_NONE, own, keep_json_wrap (id));
}

typedef struct
{
  const char *owner;
  guint count;
  gboolean has_player;
} Census;

static gboolean
count_part (const KeepRecord *record, const KeepPart *part, gpointer data, GError **error)
{
  Census *self = data;

  self->count += has_id (part, KEEP_ROLE_OWNER, self->owner);
  self->has_player |= part->kind == KEEP_KIND_PLAYERS && has_id (part, KEEP_ROLE_ID, self->owner);
  return TRUE;
}

/* Counts the records, children and residents of @owner; none if a player still has that id. */
gboolean
keep_snapshot_count_orphans (
    KeepSnapshot *self, const char *owner, guint *count, KeepProgress *progress, GError **error)
{
  Census census = { owner };

  if (!keep_snapshot_foreach_part (self, count_part, &census, progress, error))
    return FALSE;
  *count = census.has_player ? 0 : census.count;
  return TRUE;
}

typedef struct
{
  KeepTransaction *transaction;
  const char *old_owner;
  const char *new_owner;
  guint count;
} Transfer;

static gboolean
transfer_part (const KeepRecord *record, const KeepPart *part, gpointer data, GError **error)
{
  Transfer *self = data;
  g_autofree char *pointer = NULL;

  if (!has_id (part, KEEP_ROLE_OWNER, self->old_owner))
    return TRUE;
  pointer = g_strconcat (
      part->pointer, keep_profile_get_pointer (part->profile, part->kind, KEEP_ROLE_OWNER), NULL);
  self->count++;
  return keep_transaction_set_field (self->transaction, keep_record_get_handle (record), pointer,
                                     self->new_owner, error);
}

gboolean
keep_transaction_change_owner (KeepTransaction *self,
                               const char *old_owner,
                               const char *new_owner,
                               guint *count,
                               KeepProgress *progress,
                               GError **error)
{
  Transfer transfer = { self, old_owner, new_owner };

  if (!keep_snapshot_foreach_part (keep_transaction_get_snapshot (self), transfer_part, &transfer,
                                   progress, error))
    return FALSE;
  *count = transfer.count;
  return TRUE;
}
