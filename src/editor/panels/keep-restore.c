#include "config.h"

#include "dialogs/keep-question.h"
#include "document/keep-document-past.h"
#include "document/keep-long-edit.h"
#include "panels/keep-restore.h"
#include "widgets/keep-widgets.h"

typedef struct
{
  KeepBackup *backup;
  KeepJournal *journal; /* in place of a backup, with a moment */
  gint64 at;
  char *path;
  KeepRegion *region;
  char *player;
  KeepRestoreFlags flags;
  GtkWidget *owner;
  GPtrArray *transfers;
} Restore;

static KeepRoom *
load_old_room (const Restore *restore, KeepSnapshot *now, KeepProgress *progress, GError **error)
{
  if (restore->backup != NULL)
    return keep_backup_load_for (restore->backup, restore->path, now, progress, error);
  return keep_journal_open (restore->journal, progress, error)
             ? keep_journal_load_at (restore->journal, restore->at, progress, error)
             : NULL;
}

static gboolean
run_restore (KeepTransaction *transaction, gpointer data, KeepProgress *progress, GError **error)
{
  Restore *restore = data;
  g_autoptr (KeepRoom) old =
      load_old_room (restore, keep_transaction_get_snapshot (transaction), progress, error);

  restore->transfers =
      old != NULL
          ? keep_transaction_restore (transaction, keep_room_get_snapshot (old), restore->region,
                                      restore->player, restore->flags, progress, error)
          : NULL;
  return restore->transfers != NULL;
}

/* Goods that did not come back are listed first, so that the limit on lines does not hide them. */
static void
tell_transfers (GtkWidget *owner, GPtrArray *transfers)
{
  g_autoptr (GPtrArray) lines = g_ptr_array_new_null_terminated (transfers->len, NULL, TRUE);
  gboolean falls_short = FALSE;

  for (int is_short = TRUE; is_short >= FALSE; is_short--)
    for (guint i = 0; i < transfers->len; i++)
      if (keep_transfer_is_shortfall (transfers->pdata[i]) == is_short)
        {
          g_ptr_array_add (lines, ((KeepTransfer *) transfers->pdata[i])->message);
          falls_short |= is_short;
        }
  keep_question_add_list (
      keep_ask (owner, falls_short ? _ ("Restored, but Not All Goods") : _ ("Restored"),
                falls_short
                    ? _ ("No goods were created or destroyed. To have them as they were "
                         "even so, undo this, and restore with “Goods as they were”.")
                    : _ ("This is what became of the goods. Save to keep that, or undo it."),
                &(KeepAnswer){ "close", _ ("_Close") }, 1, NULL),
      (const char *const *) lines->pdata);
}

static void
on_restored (KeepDocument *document, gpointer data)
{
  const Restore *restore = data;

  if (restore->transfers->len > 0 && keep_get_window (restore->owner) != NULL)
    tell_transfers (restore->owner, restore->transfers);
  else
    keep_document_say_done (document, _ ("Restored. Save to keep that"));
}

static void
free_restore (gpointer data)
{
  Restore *restore = data;

  g_clear_pointer (&restore->backup, keep_backup_free);
  g_clear_pointer (&restore->journal, keep_journal_unref);
  g_clear_pointer (&restore->region, keep_region_unref);
  g_clear_pointer (&restore->transfers, g_ptr_array_unref);
  g_object_unref (restore->owner);
  g_free (restore->path);
  g_free (restore->player);
  g_free (restore);
}

static void
start_restore (const KeepRestoreRequest *request, const char *label, Restore restore)
{
  static const KeepLongEdit edit = { run_restore, on_restored, free_restore };

  restore.backup = request->backup != NULL ? keep_backup_copy (request->backup) : NULL;
  restore.at = request->at;
  restore.path = g_strdup (keep_document_get_path (request->document));
  restore.flags = request->flags;
  restore.owner = g_object_ref (request->owner);
  keep_document_show_moment (request->document, KEEP_PRESENT);
  keep_document_edit_long (request->document, label, &edit, g_memdup2 (&restore, sizeof restore));
}

void
keep_restore_room (KeepRestoreRequest request)
{
  start_restore (&request, _ ("Restore the Room"), (Restore){ 0 });
}

void
keep_restore_selection (KeepRestoreRequest request)
{
  const KeepRegion *region = keep_document_get_region (request.document);
  KeepJournal *journal = NULL;

  if (region == NULL)
    keep_document_say (
        request.document,
        _ ("First select the cells to restore, with the rectangle (R) or the wand (W)"));
  else if (request.backup != NULL ||
           (journal = keep_document_dup_journal (request.document)) != NULL)
    start_restore (&request, _ ("Restore the Selection"),
                   (Restore){ .journal = journal, .region = keep_region_ref (region) });
}

void
keep_restore_player (KeepRestoreRequest request, const char *id)
{
  start_restore (&request, _ ("Restore a Player"), (Restore){ .player = g_strdup (id) });
}

typedef struct
{
  KeepBackup *backup;
  char *path;
  KeepSnapshot *now;
  KeepRoom *old;
  GtkWidget *button;
  KeepPickedFunc func;
} Choosing;

static gboolean
load_backup (gpointer data, KeepProgress *progress, GError **error)
{
  Choosing *choosing = data;

  choosing->old =
      keep_backup_load_for (choosing->backup, choosing->path, choosing->now, progress, error);
  return choosing->old != NULL;
}

static void
offer_players (gpointer document, gpointer data, const GError *error)
{
  Choosing *choosing = data;

  if (!keep_document_is_editing (document))
    keep_document_set_activity (document, NULL, NULL);
  if (error != NULL)
    keep_document_say (document, error->message);
  else if (gtk_widget_get_mapped (choosing->button))
    keep_value_picker_show (choosing->button, keep_room_get_snapshot (choosing->old),
                            KEEP_VALUE_PLAYER, KEEP_MAIN_LAYER, choosing->func);
}

static void
free_choosing (gpointer data)
{
  Choosing *choosing = data;

  keep_backup_free (choosing->backup);
  keep_snapshot_unref (choosing->now);
  g_clear_object (&choosing->old);
  g_object_unref (choosing->button);
  g_free (choosing->path);
  g_free (choosing);
}

/* Offers the backup's players at @button, since the one who is wanted may be gone from the room. */
void
keep_restore_choose_player (KeepRestoreRequest request, GtkWidget *button, KeepPickedFunc func)
{
  static const KeepJobClass job = { load_backup, offer_players, free_choosing };
  Choosing choosing = { keep_backup_copy (request.backup),
                        g_strdup (keep_document_get_path (request.document)),
                        keep_snapshot_ref (keep_document_get_snapshot (request.document)),
                        .button = g_object_ref (button), .func = func };

  keep_document_set_activity (
      request.document, _ ("Opening…"),
      keep_job_start (&job, request.document, g_memdup2 (&choosing, sizeof choosing)));
}
