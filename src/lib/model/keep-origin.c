/* Tells what belongs to a room from what was taken from another. */

#include "config.h"

#include "base/keep-error-private.h"
#include "model/keep-snapshot-private.h"
#include "profile/keep-profile-private.h"

/* NULL if the header has none. */
char *
keep_snapshot_dup_id (KeepSnapshot *self)
{
  return keep_json_dup_text (keep_json_member (self->header, "id"));
}

/* For a snapshot that was just read. The seed stands in for an id. */
KeepOrigin
keep_origin_new (KeepSnapshot *snapshot)
{
  static int n_lineages;
  g_autofree char *name =
      keep_snapshot_dup_id (snapshot) ?: keep_json_dup_text (keep_snapshot_get_seed (snapshot));
  const char *room = keep_profile_get_room (snapshot->profile);

  return (KeepOrigin){ (guint) g_atomic_int_add (&n_lineages, 1) + 1,
                       g_str_hash (name ?: "") * 65599 + g_str_hash (room ?: "") };
}

gboolean
keep_snapshots_share_lineage (KeepSnapshot *a, KeepSnapshot *b)
{
  return a->origin.lineage == b->origin.lineage;
}

gboolean
keep_fail_other_room (GError **error, const char *name)
{
  return keep_fail (error, KEEP_ERROR_OTHER_ROOM, _ ("This is a backup of another room, “%s”"),
                    name);
}

/* Under another seed, a backup's edits would lie on other ground. */
gboolean
keep_snapshot_require_seed_of (KeepSnapshot *self, KeepSnapshot *room, GError **error)
{
  KeepJson theirs = keep_snapshot_get_seed (self);
  KeepJson ours = keep_snapshot_get_seed (room);
  guint64 seeds[2];
  gboolean is_same = keep_read_seed (theirs, &seeds[0]) && keep_read_seed (ours, &seeds[1])
                         ? seeds[0] == seeds[1]
                         : keep_json_same_text (theirs, ours);

  return is_same || keep_fail (error, KEEP_ERROR_OTHER_ROOM,
                               _ ("This is a backup of another room: its seed differs"));
}

/* Only keep_backup_load_for() knows the files' names, so what it has accepted passes. */
gboolean
keep_snapshot_require_backup_of (KeepSnapshot *self, KeepSnapshot *room, GError **error)
{
  g_autofree char *theirs = keep_snapshot_dup_id (self);
  g_autofree char *ours = keep_snapshot_dup_id (room);
  gboolean has_ids = theirs != NULL && ours != NULL;

  if (keep_snapshots_share_lineage (self, room) ||
      (self->backup_of.lineage != 0 && self->backup_of.room == room->origin.room))
    return TRUE;
  if (has_ids && !g_str_equal (theirs, ours))
    return keep_fail_other_room (error, theirs);
  return (has_ids && !keep_profile_has_games_layout (room->profile)) ||
         keep_snapshot_require_seed_of (self, room, error);
}
