/* A restore sees one room of a file with many. If it undid one end of a move between two rooms, it
 * would copy or lose what has moved. */

#include "config.h"

#include <math.h>

#include "base/keep-error-private.h"
#include "diff/keep-diff-text-private.h"
#include "diff/keep-file-tally-private.h"
#include "diff/keep-restore-file-private.h"

/* Returns a tally of what the other rooms of the file hold. */
static GHashTable *
tally_other_rooms (KeepSnapshot *snapshot, KeepProgress *progress, GError **error)
{
  g_autoptr (GHashTable) own = keep_tally_room (snapshot, TRUE);
  GHashTable *tally = keep_tally_file (snapshot, TRUE, progress, error);

  if (tally != NULL)
    keep_tally_add_tally (tally, own, -1);
  return tally;
}

static gboolean
fail_for_move (const char *item, double count, GError **error)
{
  g_autofree char *goods = NULL;

  if (keep_item_is_entity (item))
    return keep_fail (
        error, KEEP_ERROR_INVALID,
        _ ("Since the backup, a record has moved between this room and another of the "
           "file, and would be copied or lost. Restore the whole file, a part without "
           "that record, or only the terrain"));
  goods = keep_dup_goods_title (item, count);
  return keep_fail (
      error, KEEP_ERROR_INVALID,
      _ ("Since the backup, goods have moved between this room and another of the file, "
         "so this would create or destroy %s. Restore the whole file or only the "
         "terrain, or ask for the goods exactly as they were"),
      goods);
}

/* Fails if the restore that turned @before into @after brings back what other rooms have gained
 * since
 * @backup, or removes what they have lost. */
gboolean
keep_require_restore_within_room (KeepSnapshot *before,
                                  KeepSnapshot *after,
                                  KeepSnapshot *backup,
                                  KeepRestoreFlags flags,
                                  KeepProgress *progress,
                                  GError **error)
{
  g_autoptr (GHashTable) restored = keep_tally_room (after, TRUE);
  g_autoptr (GHashTable) present = keep_tally_room (before, TRUE);
  g_autoptr (GHashTable) others = tally_other_rooms (before, progress, error);
  g_autoptr (GHashTable) old_others =
      others != NULL ? tally_other_rooms (backup, progress, error) : NULL;
  g_autoptr (GList) items = NULL;

  if (old_others == NULL)
    return FALSE;
  keep_tally_add_tally (restored, present, -1);
  keep_tally_add_tally (others, old_others, -1);
  /* Records sort last, and are reported first. */
  items = g_list_reverse (g_list_sort (g_hash_table_get_keys (restored), (GCompareFunc) strcmp));
  for (const GList *link = items; link != NULL; link = link->next)
    {
      double here = keep_tally_get (restored, link->data);
      double elsewhere = keep_tally_get (others, link->data);
      double moved = (here > 0) == (elsewhere > 0) ? MIN (fabs (here), fabs (elsewhere)) : 0;

      if (moved > KEEP_GOODS_TOLERANCE &&
          (keep_item_is_entity (link->data) || (flags & KEEP_RESTORE_EXACT_GOODS) == 0))
        return fail_for_move (link->data, moved, error);
    }
  return TRUE;
}
