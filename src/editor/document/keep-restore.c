#include "config.h"

#include "document/keep-restore.h"

typedef struct
{
  KeepBackup *backup;
  char *path;
  KeepRegion *region;
  char *player;
} Restore;

/* The id of the player whom the backup calls that. */
static char *
find_player (KeepSnapshot *backup, const char *name)
{
  g_autoptr (KeepRecord) named =
      name != NULL ? keep_snapshot_find_named (backup, name, NULL) : NULL;
  char *id = named != NULL && keep_record_get_kind (named) == KEEP_KIND_PLAYERS
                 ? keep_json_dup_text (keep_profile_find_field (
                       keep_snapshot_get_profile (backup), KEEP_KIND_PLAYERS,
                       keep_record_get_json (named), KEEP_ROLE_ID))
                 : NULL;

  return id != NULL ? id : g_strdup (name);
}

static gboolean
run (KeepTransaction *transaction, gpointer data, KeepProgress *progress, GError **error)
{
  const Restore *restore = data;
  g_autoptr (KeepRoom) old = keep_backup_load_for (
      restore->backup, restore->path, keep_transaction_get_snapshot (transaction), progress, error);
  g_autofree char *player =
      old != NULL ? find_player (keep_room_get_snapshot (old), restore->player) : NULL;
  g_autoptr (GPtrArray) transfers =
      old != NULL ? keep_transaction_restore (transaction, keep_room_get_snapshot (old),
                                              restore->region, player, 0, progress, error)
                  : NULL;

  return transfers != NULL;
}

static void
finish (KeepDocument *document, gpointer data)
{
  keep_document_say (document, _ ("Restored. Save to keep that, or undo it"));
}

static void
free_restore (gpointer data)
{
  Restore *restore = data;

  keep_backup_free (restore->backup);
  g_clear_pointer (&restore->region, keep_region_unref);
  g_free (restore->path);
  g_free (restore->player);
  g_free (restore);
}

static void
start (KeepDocument *document, const char *label, const KeepBackup *backup, Restore restore)
{
  static const KeepLongEdit edit = { run, finish, free_restore };

  restore.backup = keep_backup_copy (backup);
  restore.path = g_strdup (keep_document_get_path (document));
  keep_document_edit_long (document, label, &edit, g_memdup2 (&restore, sizeof restore));
}

void
keep_restore_room (KeepDocument *document, const KeepBackup *backup)
{
  start (document, _ ("Restore the Room"), backup, (Restore){ 0 });
}

void
keep_restore_selection (KeepDocument *document, const KeepBackup *backup)
{
  const KeepRegion *region = keep_document_get_region (document);

  if (region != NULL)
    start (document, _ ("Restore the Selection"), backup,
           (Restore){ .region = keep_region_ref (region) });
  else
    keep_document_say (
        document, _ ("First select the cells to restore, with the rectangle (R) or the wand (W)"));
}

void
keep_restore_player (KeepDocument *document, const KeepBackup *backup, const char *name)
{
  start (document, _ ("Restore a Player"), backup, (Restore){ .player = g_strdup (name) });
}
