/* Brings back some of a backup, or all of it, as an edit. */

#include "config.h"

#include "base/keep-error-private.h"
#include "diff/keep-common-layout-private.h"
#include "diff/keep-diff-text-private.h"
#include "diff/keep-record-identity-private.h"
#include "diff/keep-restore-file-private.h"
#include "diff/keep-restore-goods-private.h"
#include "diff/keep-take-private.h"
#include "diff/keep-transfer-private.h"
#include "layout/keep-game-text-private.h"
#include "layout/keep-game-writer-private.h"
#include "migrate/keep-migrate.h"
#include "profile/keep-profile-private.h"

static gboolean
lies_in (KeepRect cells, const KeepRegion *region)
{
  return !keep_rect_is_empty (cells) && keep_region_contains (region, cells.x, cells.y) &&
         keep_region_contains (region, cells.x + cells.width - 1, cells.y + cells.height - 1);
}

/* Where both 7 and "7" are ids, 7 names the first; the second is named with its quotes. */
static KeepRecord *
find_player (KeepSnapshot *backup, const char *id, GError **error)
{
  g_autoptr (GPtrArray) players = keep_snapshot_share_records (backup, KEEP_KIND_PLAYERS, error);
  KeepRecord *found = NULL;

  for (guint i = 0; players != NULL && i < players->len; i++)
    {
      KeepJson own =
          keep_profile_find_field (backup->profile, KEEP_KIND_PLAYERS,
                                   keep_record_get_json (players->pdata[i]), KEEP_ROLE_ID);

      if (keep_json_same_text (own, keep_json_wrap (id)))
        return keep_record_ref (players->pdata[i]);
      if (found == NULL && keep_json_is_string (own, id))
        found = players->pdata[i];
      if (players->len == 1 && own.text == NULL && g_str_equal (id, "-"))
        found = players->pdata[i];
    }
  if (players != NULL && found == NULL)
    keep_set_error (error, KEEP_ERROR_NOT_FOUND, _ ("The backup has no player with the id “%s”"),
                    id);
  return found != NULL ? keep_record_ref (found) : NULL;
}

static gboolean
is_chosen (const KeepDifference *difference, const KeepRegion *region, const KeepRecord *player)
{
  if (keep_difference_get_kind (difference) == KEEP_KIND_PLAYERS)
    return player != NULL && difference->after != NULL &&
           keep_record_get_handle (difference->after) == keep_record_get_handle (player);
  return region != NULL &&
         (lies_in (difference->cells, region) || lies_in (difference->old_cells, region));
}

/* Whether the id belongs to one record within the region and to another outside it. */
static gboolean
is_reused (const KeepDifference *difference, const KeepRegion *region, KeepProfile *profile)
{
  return region != NULL && difference->action == KEEP_DIFF_MOVED &&
         lies_in (difference->cells, region) != lies_in (difference->old_cells, region) &&
         keep_records_differ_despite_id (profile, keep_difference_get_kind (difference),
                                         keep_record_get_json (difference->before),
                                         keep_record_get_json (difference->after));
}

/* Leaves the present record as a new one. The old one stays away, or two would have one id; it is
 * added to @withheld if it was asked for. */
static void
separate_reused_id (KeepDifference *difference,
                    const KeepRegion *region,
                    KeepProfile *profile,
                    GPtrArray *withheld)
{
  g_autoptr (KeepRecord) old = g_steal_pointer (&difference->after);

  if (lies_in (difference->cells, region))
    {
      KeepTransfer transfer = { KEEP_TRANSFER_DISPLACED, keep_record_dup_shown_title (old, profile),
                                1 };

      transfer.message = g_strdup_printf (
          _ ("%s: not returned, since another record has its id now"), transfer.item);
      keep_transfer_list_add (withheld, transfer);
    }
  difference->action = KEEP_DIFF_REMOVED;
  difference->cells = difference->old_cells;
}

static GPtrArray *
restore_part (KeepTransaction *self,
              KeepDiff *diff,
              const KeepRegion *region,
              const char *id,
              KeepRestoreFlags flags,
              GError **error)
{
  gboolean is_terrain_only = (flags & KEEP_RESTORE_TERRAIN_ONLY) != 0;
  KeepProfile *profile = diff->sides[KEEP_BEFORE]->profile;
  g_autoptr (GHashTable) chosen = g_hash_table_new (NULL, NULL);
  g_autoptr (GPtrArray) transfers = keep_transfer_list_new ();
  GPtrArray *moved = NULL;
  g_autoptr (KeepRecord) player =
      id != NULL ? find_player (diff->sides[KEEP_AFTER], id, error) : NULL;

  if ((id != NULL && player == NULL) || ((region != NULL || is_terrain_only) &&
                                         !keep_transaction_take_cells (self, diff, region, error)))
    return NULL;
  for (guint i = 0; !is_terrain_only && i < diff->differences->len; i++)
    {
      KeepDifference *difference = diff->differences->pdata[i];

      if (is_reused (difference, region, profile))
        separate_reused_id (difference, region, profile, transfers);
      if (difference->type == KEEP_DIFFERENCE_RECORD && is_chosen (difference, region, player))
        g_hash_table_add (chosen, difference);
    }
  moved = keep_transaction_restore_records (self, diff, chosen,
                                            (flags & KEEP_RESTORE_EXACT_GOODS) != 0, error);
  if (moved == NULL)
    return NULL;
  g_ptr_array_extend_and_steal (transfers, moved);
  return g_steal_pointer (&transfers);
}

static gboolean
is_under (const char *pointer, const char *parent)
{
  return g_str_has_prefix (pointer, parent) && strchr ("/", pointer[strlen (parent)]) != NULL;
}

/* `id` and `saved` are not restored, nor is anything that a file of many rooms has outside this
 * room. */
static gboolean
comes_back (const KeepDiff *diff, const KeepDifference *difference)
{
  const char *room = diff->sides[KEEP_BEFORE]->profile->layout->room_pointer;

  if (difference->type != KEEP_DIFFERENCE_FIELD)
    return TRUE;
  if (room == NULL)
    return !is_under (difference->pointer, "/saved") && !is_under (difference->pointer, "/id");
  return !keep_rect_is_empty (difference->cells) || is_under (difference->pointer, room);
}

static gboolean
restore_whole (KeepTransaction *self, KeepSnapshot *backup, KeepProgress *progress, GError **error)
{
  const char *room = self->room->snapshot->profile->layout->room_pointer;
  g_autoptr (GPtrArray) chosen = g_ptr_array_new ();
  g_autoptr (KeepDiff) diff = NULL;

  if (backup->game_text != NULL && room == NULL)
    {
      g_autoptr (GRefString) text = keep_write_game_text (backup, progress, error);

      return text != NULL && keep_transaction_put_game_text (self, text, error);
    }
  if (g_strcmp0 (room, backup->profile->layout->room_pointer) != 0)
    return keep_fail (error, KEEP_ERROR_INVALID,
                      _ ("The backup has this room in another place of the file. Restore a part of "
                         "it, or the whole file"));
  diff = keep_diff_new (self->room->snapshot, backup, progress, error);
  for (guint i = 0; diff != NULL && i < diff->differences->len; i++)
    if (comes_back (diff, diff->differences->pdata[i]))
      g_ptr_array_add (chosen, diff->differences->pdata[i]);
  return diff != NULL && keep_transaction_take_from (self, diff, backup, chosen, error);
}

/* A whole file comes back with its own versions. Anything less must be in the room's. */
static KeepSnapshot *
dup_source (KeepSnapshot *room,
            KeepSnapshot *backup,
            gboolean is_whole,
            KeepProgress *progress,
            GError **error)
{
  g_autoptr (KeepSnapshot) alike = keep_version_require_writable (backup->version, error)
                                       ? keep_snapshot_dup_read_like (backup, room, progress, error)
                                       : NULL;
  KeepSnapshot *migrated;

  if (alike == NULL || (is_whole && keep_profile_get_room (room->profile) == NULL))
    return g_steal_pointer (&alike);
  migrated = keep_snapshot_dup_migrated (alike, room, progress, error);
  if (migrated == NULL)
    g_prefix_error (error, "%s: ", _ ("The backup"));
  return migrated;
}

/**
 * keep_transaction_restore:
 * @self: a transaction
 * @backup: an earlier state of the room
 * @region: (nullable): the cells whose terrain and records come back. What has moved out of them or
 *   into them goes back to where it was. Players stay where they are.
 * @player: (nullable): the id of a player who comes back; "-" for the only one, if that has no id
 * @flags: how to restore
 * @progress: (nullable): to watch or cancel the work
 *
 * Brings back a part of a backup. With neither @region nor @player, the whole room comes back, but
 * for `id` and `saved`. A part is migrated first, and the room keeps its total of every item. The
 * next save keeps a backup.
 *
 * Returns: (transfer container) (element-type KeepTransfer): how goods were moved to keep the
 * totals
 *
 * Since: 0.2
 */
GPtrArray *
keep_transaction_restore (KeepTransaction *self,
                          KeepSnapshot *backup,
                          const KeepRegion *region,
                          const char *player,
                          KeepRestoreFlags flags,
                          KeepProgress *progress,
                          GError **error)
{
  gboolean is_whole = region == NULL && player == NULL && (flags & KEEP_RESTORE_TERRAIN_ONLY) == 0;
  g_autoptr (KeepSnapshot) before = NULL;
  g_autoptr (KeepSnapshot) source = NULL;
  g_autoptr (KeepDiff) diff = NULL;
  g_autoptr (GPtrArray) transfers = NULL;

  g_return_val_if_fail (keep_transaction_is_open (self), NULL);
  g_return_val_if_fail (backup != NULL, NULL);

  before = keep_snapshot_ref (self->room->snapshot);
  source = dup_source (before, backup, is_whole, progress, error);
  if (source == NULL)
    return NULL;
  if (!is_whole)
    diff = keep_diff_new_with_limit (before, source, KEEP_MOVE_ANY, progress, error);
  else if (restore_whole (self, source, progress, error))
    transfers = keep_transfer_list_new ();
  if (diff != NULL)
    transfers = restore_part (self, diff, region, player, flags, error);
  if (transfers == NULL || (keep_profile_get_rooms (before->profile) != NULL &&
                            !keep_require_restore_within_room (before, self->room->snapshot, source,
                                                               flags, progress, error)))
    return NULL;
  self->room->causes |= KEEP_CAUSE_RESTORE;
  keep_transaction_announce (self);
  return g_steal_pointer (&transfers);
}
