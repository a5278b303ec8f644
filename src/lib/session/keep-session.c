/* An open room and its store. The session saves the room, follows what other programs or a running
 * game store, and merges that with the unsaved work. It belongs to the main thread.
 *
 * It does one thing at a time. Each event notes what is owed (a save, or a read), and advance()
 * picks the next state from that. */

#include "config.h"

#include "base/keep-error-private.h"
#include "base/keep-params.h"
#include "model/keep-room-private.h"
#include "session/keep-draft-writer-private.h"
#include "session/keep-file-guard-private.h"
#include "session/keep-reloader-private.h"
#include "session/keep-session.h"

/* A save that finds the file changed merges that and tries again, but not for ever. */
#define MOST_SAVE_ATTEMPTS 6

typedef enum
{
  SAVE_NOT_OWED,
  SAVE_OWED,
  SAVE_OWED_AFTER_READ, /* it has found the store changed */
} OwedSave;

struct _KeepSession
{
  GObject parent_instance;

  KeepSessionState state;
  KeepRoom *room;
  KeepStore *store; /* NULL while the room is untitled */
  char *path;
  gboolean is_live;
  gboolean is_marked_unsaved;
  KeepDraftWriter *draft_writer;
  KeepFileGuard *guard;
  gboolean has_warned;

  KeepReloader *reloader;
  KeepRoom *rival;
  KeepOtherWriter other_writer;
  KeepSelection *selection;
  gboolean has_new_selection; /* since the last read began */

  OwedSave owed_save;
  guint n_failed_saves;
  KeepProgress *progress;
  /* Each is the room from before a save, so its unsaved changes are what that save wrote. */
  KeepSnapshot *being_saved;
  KeepSnapshot *last_saved;
  KeepSnapshot *overwritten;
};

G_DEFINE_FINAL_TYPE (KeepSession, keep_session, G_TYPE_OBJECT)

/* clang-format off */
G_DEFINE_QUARK (keep-session-error-quark, keep_session_error)
/* clang-format on */

enum
{
  PROP_STATE = 1,
  PROP_PATH,
  PROP_MODIFIED,
  PROP_LIVE,
  PROP_PROGRESS,
  PROP_READ_ERROR,
  PROP_RIVAL,
  PROP_HAS_OVERWRITTEN,
  N_PROPS
};

static GParamSpec *properties[N_PROPS];

static void advance (KeepSession *self);

static void
notify (KeepSession *self, guint id)
{
  g_object_notify_by_pspec (G_OBJECT (self), properties[id]);
}

static void
set_state (KeepSession *self, KeepSessionState state)
{
  gboolean is_saving = state == KEEP_SESSION_SAVING;

  keep_draft_writer_set_paused (self->draft_writer, is_saving);
  /* A server checks and backs up its own rooms. */
  keep_file_guard_set_paused (self->guard, is_saving || self->is_live);
  if (state == self->state)
    return;
  self->state = state;
  notify (self, PROP_STATE);
}

static void
on_room_changed (KeepSession *self)
{
  if (keep_session_is_modified (self))
    keep_draft_writer_write_soon (self->draft_writer);
  else
    keep_draft_writer_discard (self->draft_writer);
  notify (self, PROP_MODIFIED);
}

static void
set_store (KeepSession *self, KeepStore *store)
{
  g_set_object (&self->store, store);
  self->is_live = keep_store_has_capability (store, KEEP_CAPABILITY_LIVE);
  keep_draft_writer_set_store (self->draft_writer, store);
  keep_reloader_set_store (self->reloader, store);
  notify (self, PROP_LIVE);
}

static gboolean
is_held (KeepSession *self)
{
  gboolean is_held = self->room->in_transaction;

  if (!is_held)
    g_signal_emit_by_name (self, "hold-update", &is_held);
  return is_held;
}

static void
end_save (KeepSession *self, const GError *error)
{
  self->n_failed_saves = 0;
  if (error != NULL)
    self->owed_save = SAVE_NOT_OWED;
  g_signal_emit_by_name (self, "save-ended", error);
}

static void
on_reading_failed (KeepSession *self, const GError *error)
{
  if (self->owed_save == SAVE_OWED_AFTER_READ)
    end_save (self, error);
}

/* The reload has found the records that were selected when it began. */
static void
carry_selection (KeepSession *self, KeepReload *reload, KeepSnapshot *before)
{
  g_autoptr (KeepSelection) old = self->selection;

  self->selection = self->has_new_selection
                        ? keep_selection_find_again (old, before, self->room->snapshot)
                        : keep_selection_copy (keep_reload_get_selection (reload));
}

/* FALSE if the room was edited while the reload ran, or many records were selected. */
static gboolean
apply_reload (KeepSession *self, KeepReload *reload)
{
  g_autoptr (KeepSnapshot) before = keep_snapshot_ref (keep_room_get_snapshot (self->room));
  KeepSessionUpdate update = { before, self->is_live, keep_session_is_modified (self),
                               self->other_writer != KEEP_OTHER_WRITER_NONE };
  g_autoptr (KeepStore) store = NULL;
  g_autoptr (KeepSelection) selection = NULL;

  if (self->has_new_selection && !keep_selection_is_small (self->selection, before))
    return FALSE;
  set_state (self, KEEP_SESSION_UPDATING);
  store = keep_reload_apply (reload, self->room);
  if (store == NULL)
    return FALSE;
  carry_selection (self, reload, before);
  update.selection = selection = keep_selection_copy (self->selection);
  set_store (self, store);
  if (update.was_live || self->is_live)
    self->other_writer = KEEP_OTHER_WRITER_NONE;
  else if (!update.had_other_writer)
    self->other_writer = KEEP_OTHER_WRITER_SEEN;

  /* A draft names the version of the file that it is of, and could not be saved over another. */
  if (!(update.was_live && self->is_live) && keep_session_is_modified (self))
    {
      keep_draft_writer_discard (self->draft_writer);
      keep_draft_writer_write_now (self->draft_writer);
    }
  if (keep_reload_lacks_last_save (reload))
    {
      g_clear_pointer (&self->overwritten, keep_snapshot_unref);
      self->overwritten = g_steal_pointer (&self->last_saved);
      notify (self, PROP_HAS_OVERWRITTEN);
    }
  if (g_set_object (&self->rival, keep_reload_get_rival (reload)))
    notify (self, PROP_RIVAL);
  g_signal_emit_by_name (self, "updated", &update);
  return TRUE;
}

static void
on_reloaded (KeepSession *self, KeepReload *reload)
{
  if (keep_reload_get_stored (reload) != NULL && (is_held (self) || !apply_reload (self, reload)))
    keep_reloader_request_read (self->reloader);
  else if (self->owed_save == SAVE_OWED_AFTER_READ)
    self->owed_save = SAVE_OWED;
}

static void
on_read_error_changed (KeepSession *self)
{
  notify (self, PROP_READ_ERROR);
}

/* Makes @store the room's from now on. Nothing that was learnt about another file holds for it. */
static void
move_to_store (KeepSession *self, KeepStore *store)
{
  g_free (self->path);
  self->path = g_strdup (keep_store_get_path (store));
  set_store (self, store);
  self->is_marked_unsaved = FALSE;
  self->other_writer = KEEP_OTHER_WRITER_NONE;
  g_clear_pointer (&self->last_saved, keep_snapshot_unref);
  keep_session_forget_overwritten (self);
  notify (self, PROP_PATH);
}

static void
tell_journal_error (KeepSession *self, KeepStore *store)
{
  g_autoptr (GError) fault = keep_store_steal_journal_error (store);
  g_autoptr (GError) warning = NULL;

  if (fault == NULL)
    return;
  warning = g_error_new (fault->domain, fault->code,
                         _ ("The room was saved, but not its journal. %s"), fault->message);
  g_signal_emit_by_name (self, "warning", warning);
}

static void
conclude_save (KeepSession *self, KeepStore *store, KeepSnapshot *saved)
{
  if (store != self->store)
    {
      move_to_store (self, store);
      /* A server that runs in the folder takes the new file over. */
      keep_reloader_request_read (self->reloader);
    }
  else if (saved != NULL && !self->is_live)
    {
      g_clear_pointer (&self->last_saved, keep_snapshot_unref);
      self->last_saved = keep_snapshot_ref (saved);
    }
  keep_file_guard_start (self->guard, self->path);
  keep_draft_writer_discard (self->draft_writer);
  on_room_changed (self);
  tell_journal_error (self, store);
}

static void
on_saved (GObject *source, GAsyncResult *result, gpointer data)
{
  g_autoptr (KeepSession) self = data;
  g_autoptr (KeepSnapshot) saved = g_steal_pointer (&self->being_saved);
  g_autoptr (GError) error = NULL;
  KeepStore *store = KEEP_STORE (source);
  gboolean has_met_change;

  if (keep_store_save_finish (store, result, &error))
    conclude_save (self, store, saved);
  has_met_change = g_error_matches (error, KEEP_ERROR, KEEP_ERROR_CHANGED) ||
                   g_error_matches (error, KEEP_ERROR, KEEP_ERROR_UNCONFIRMED);
  g_clear_object (&self->progress);
  notify (self, PROP_PROGRESS);

  if (has_met_change && store == self->store && self->n_failed_saves + 1 < MOST_SAVE_ATTEMPTS)
    {
      self->n_failed_saves++;
      self->owed_save = SAVE_OWED_AFTER_READ;
      keep_reloader_request_read (self->reloader);
      keep_reloader_hurry (self->reloader);
    }
  else if (error != NULL || self->owed_save == SAVE_NOT_OWED)
    {
      set_state (self, KEEP_SESSION_IDLE);
      end_save (self, error);
    }
  advance (self);
}

static void
start_saving (KeepSession *self, KeepStore *store, KeepSaveMode mode)
{
  self->progress = keep_progress_new ();
  if (keep_room_is_modified (self->room))
    self->being_saved = keep_snapshot_ref (keep_room_get_snapshot (self->room));
  keep_store_save_async (store, self->room, mode, self->progress, on_saved, g_object_ref (self));
  set_state (self, KEEP_SESSION_SAVING);
  notify (self, PROP_PROGRESS);
}

static GError *
find_objection_to_saving (KeepSession *self)
{
  if (self->rival != NULL)
    return g_error_new_literal (KEEP_SESSION_ERROR, KEEP_SESSION_ERROR_CONFLICTS,
                                _ ("Not saved: settle the conflicts first"));
  if (self->other_writer == KEEP_OTHER_WRITER_SEEN && keep_session_is_modified (self))
    return g_error_new_literal (KEEP_SESSION_ERROR, KEEP_SESSION_ERROR_OTHER_WRITER,
                                _ ("A game that writes its own files never reads them again, so "
                                   "its next autosave will undo your changes. Stop its server "
                                   "first, then save."));
  return NULL;
}

static gboolean
is_working (KeepSession *self)
{
  return self->progress != NULL || keep_reloader_get_state (self->reloader) == KEEP_SESSION_READING;
}

/* Starts what is owed, or else comes to rest. Work that is under way calls this when it ends. */
static void
advance (KeepSession *self)
{
  if (is_working (self))
    return;
  if (self->owed_save == SAVE_OWED)
    {
      g_autoptr (GError) objection = find_objection_to_saving (self);

      self->owed_save = SAVE_NOT_OWED;
      if (objection == NULL)
        start_saving (self, self->store, KEEP_SAVE_CHANGES);
      else
        end_save (self, objection);
      /* A handler of the refusal may have saved again. */
      if (is_working (self))
        return;
    }
  /* Conflicts are about one stored version, so the next is read only once they are settled. */
  if (self->rival != NULL)
    {
      set_state (self, KEEP_SESSION_CONFLICTED);
      return;
    }
  if (keep_reloader_is_due (self->reloader) && is_held (self))
    keep_reloader_postpone (self->reloader);
  if (keep_reloader_is_due (self->reloader))
    {
      self->has_new_selection = FALSE;
      keep_reloader_read (self->reloader, self->last_saved, self->selection);
    }
  set_state (self, keep_reloader_get_state (self->reloader));
}

/* Saves the room to its store, as soon as the work under way has ended. If another program has
 * saved meanwhile, its changes are merged first. One "save-ended" answers all calls until then. */
void
keep_session_save (KeepSession *self)
{
  g_return_if_fail (self->store != NULL || self->state == KEEP_SESSION_SAVING);

  if (self->owed_save == SAVE_NOT_OWED)
    self->owed_save = SAVE_OWED;
  advance (self);
}

/* Saves the room to another store, which on success becomes the session's. */
void
keep_session_save_as (KeepSession *self, KeepStore *store, KeepSaveMode mode)
{
  g_autoptr (GError) error = NULL;

  if (self->progress != NULL)
    {
      keep_set_error (&error, KEEP_ERROR_BUSY, _ ("Another save is still under way"));
      g_signal_emit_by_name (self, "save-ended", error);
      return;
    }
  keep_reloader_interrupt (self->reloader);
  self->owed_save = SAVE_NOT_OWED;
  start_saving (self, store, mode);
}

/* Lets saves go ahead although another program writes the file too. */
void
keep_session_accept_other_writer (KeepSession *self)
{
  if (self->other_writer == KEEP_OTHER_WRITER_SEEN)
    self->other_writer = KEEP_OTHER_WRITER_ACCEPTED;
}

/* Declares that the room has the wanted side of each conflict. */
void
keep_session_settle_conflicts (KeepSession *self)
{
  if (self->rival == NULL)
    return;
  g_clear_object (&self->rival);
  notify (self, PROP_RIVAL);
  advance (self);
}

void
keep_session_forget_overwritten (KeepSession *self)
{
  if (self->overwritten == NULL)
    return;
  g_clear_pointer (&self->overwritten, keep_snapshot_unref);
  notify (self, PROP_HAS_OVERWRITTEN);
}

/* Another program's changes may give records other handles. Each update tells which are these. */
void
keep_session_set_selection (KeepSession *self, const KeepSelection *selection)
{
  keep_selection_free (self->selection);
  self->selection = keep_selection_copy (selection);
  self->has_new_selection = TRUE;
}

/* Makes an untitled room count as modified until it is saved, even without edits. */
void
keep_session_mark_unsaved (KeepSession *self)
{
  self->is_marked_unsaved = TRUE;
  on_room_changed (self);
}

/* Gives the unsaved work up. A session that is freed without this leaves its draft behind. */
void
keep_session_discard_draft (KeepSession *self)
{
  keep_draft_writer_discard (self->draft_writer);
}

KeepSessionState
keep_session_get_state (KeepSession *self)
{
  return self->state;
}

KeepRoom *
keep_session_get_room (KeepSession *self)
{
  return self->room;
}

/* NULL while the room is untitled. */
const char *
keep_session_get_path (KeepSession *self)
{
  return self->path;
}

gboolean
keep_session_is_modified (KeepSession *self)
{
  return self->is_marked_unsaved || keep_room_is_modified (self->room);
}

/* Whether a running server holds the room. */
gboolean
keep_session_is_live (KeepSession *self)
{
  return self->is_live;
}

/* That of the save under way, which it also cancels; else NULL. */
KeepProgress *
keep_session_get_progress (KeepSession *self)
{
  return self->progress;
}

/* Why the session has given up reading what is stored, until that changes again; else NULL. */
const GError *
keep_session_get_read_error (KeepSession *self)
{
  return keep_reloader_get_error (self->reloader);
}

KeepOtherWriter
keep_session_get_other_writer (KeepSession *self)
{
  return self->other_writer;
}

/* While there are conflicts, the room with the other side of each; else NULL. */
KeepRoom *
keep_session_get_rival (KeepSession *self)
{
  return self->rival;
}

/* If another program has saved over our last save, what keep_transaction_repeat() needs to make
 * those changes again; else NULL. */
KeepSnapshot *
keep_session_get_overwritten (KeepSession *self)
{
  return self->overwritten;
}

/* The journal with its room, not yet open. NULL while the room is untitled, or is being saved. */
KeepJournal *
keep_session_dup_journal (KeepSession *self)
{
  return self->store != NULL && self->progress == NULL
             ? keep_journal_new_for_room (self->store, self->room)
             : NULL;
}

static void
keep_session_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  KeepSession *self = KEEP_SESSION (object);

  switch (id)
    {
    case PROP_STATE:
      g_value_set_enum (value, (int) self->state);
      break;
    case PROP_PATH:
      g_value_set_string (value, self->path);
      break;
    case PROP_MODIFIED:
      g_value_set_boolean (value, keep_session_is_modified (self));
      break;
    case PROP_LIVE:
      g_value_set_boolean (value, self->is_live);
      break;
    case PROP_PROGRESS:
      g_value_set_object (value, self->progress);
      break;
    case PROP_READ_ERROR:
      g_value_set_boxed (value, keep_session_get_read_error (self));
      break;
    case PROP_RIVAL:
      g_value_set_object (value, self->rival);
      break;
    case PROP_HAS_OVERWRITTEN:
      g_value_set_boolean (value, self->overwritten != NULL);
      break;
    default:
      G_OBJECT_WARN_INVALID_PROPERTY_ID (object, id, pspec);
    }
}

static void
keep_session_finalize (GObject *object)
{
  KeepSession *self = KEEP_SESSION (object);

  g_clear_object (&self->reloader);
  g_clear_object (&self->guard);
  g_clear_object (&self->draft_writer);
  g_clear_object (&self->rival);
  g_clear_pointer (&self->last_saved, keep_snapshot_unref);
  g_clear_pointer (&self->overwritten, keep_snapshot_unref);
  keep_selection_free (self->selection);
  g_clear_object (&self->store);
  g_object_unref (self->room);
  g_free (self->path);
  G_OBJECT_CLASS (keep_session_parent_class)->finalize (object);
}

static void
keep_session_class_init (KeepSessionClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);

  object_class->get_property = keep_session_get_property;
  object_class->finalize = keep_session_finalize;

  properties[PROP_STATE] = g_param_spec_enum ("state", NULL, NULL, KEEP_TYPE_SESSION_STATE,
                                              KEEP_SESSION_IDLE, G_PARAM_READABLE);
  properties[PROP_PATH] = keep_param_text ("path");
  properties[PROP_MODIFIED] = keep_param_flag ("modified");
  properties[PROP_LIVE] = keep_param_flag ("live");
  properties[PROP_PROGRESS] = keep_param_object ("progress", KEEP_TYPE_PROGRESS);
  properties[PROP_READ_ERROR] =
      g_param_spec_boxed ("read-error", NULL, NULL, G_TYPE_ERROR, G_PARAM_READABLE);
  properties[PROP_RIVAL] = keep_param_object ("rival", KEEP_TYPE_ROOM);
  properties[PROP_HAS_OVERWRITTEN] = keep_param_flag ("has-overwritten");
  g_object_class_install_properties (object_class, N_PROPS, properties);

  /* A handler returns TRUE to put off other programs' changes, which may give records other
   * handles, for as long as the user is in the middle of something. */
  g_signal_new ("hold-update", KEEP_TYPE_SESSION, G_SIGNAL_RUN_LAST, 0,
                g_signal_accumulator_true_handled, NULL, NULL, G_TYPE_BOOLEAN, 0);
  /* (KeepSessionUpdate *) The room has taken another program's changes. */
  keep_add_signal (KEEP_TYPE_SESSION, "updated", G_TYPE_POINTER);
  /* (GError *, or NULL on success) A save has ended, or was refused with a KeepSessionError. */
  keep_add_signal (KEEP_TYPE_SESSION, "save-ended", G_TYPE_ERROR);
  /* (GError *) A save could not write the journal. Or a draft or a backup could not be kept, of
   * which only the first failure is announced. */
  keep_add_signal (KEEP_TYPE_SESSION, "warning", G_TYPE_ERROR);
  /* (GError *) The file is damaged, in a part that opening it did not read. */
  keep_add_signal (KEEP_TYPE_SESSION, "damage-found", G_TYPE_ERROR);
}

static void
keep_session_init (KeepSession *self)
{
  self->selection = keep_selection_new ();
}

static void
warn_once (KeepSession *self, const GError *error)
{
  if (self->has_warned)
    return;
  self->has_warned = TRUE;
  g_signal_emit_by_name (self, "warning", error);
}

static void
on_damage_found (KeepSession *self, const GError *error)
{
  g_signal_emit_by_name (self, "damage-found", error);
}

/* @store is NULL for an untitled room. @draft is the one that the room was recovered from, or NULL.
 */
KeepSession *
keep_session_new (KeepRoom *room, KeepStore *store, KeepDraft *draft)
{
  KeepSession *self = g_object_new (KEEP_TYPE_SESSION, NULL);

  self->room = g_object_ref (room);
  self->draft_writer = keep_draft_writer_new (room, store, draft);
  self->guard = keep_file_guard_new (room);
  self->reloader = keep_reloader_new (room);
  g_signal_connect_object (self->reloader, "changed", G_CALLBACK (advance), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->reloader, "reloaded", G_CALLBACK (on_reloaded), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->reloader, "gave-up", G_CALLBACK (on_reading_failed), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->reloader, "error-changed", G_CALLBACK (on_read_error_changed),
                           self, G_CONNECT_SWAPPED);
  g_signal_connect_object (room, "changed", G_CALLBACK (on_room_changed), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (self->draft_writer, "failed", G_CALLBACK (warn_once), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->guard, "failed", G_CALLBACK (warn_once), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (self->guard, "damage-found", G_CALLBACK (on_damage_found), self,
                           G_CONNECT_SWAPPED);
  if (store != NULL)
    {
      move_to_store (self, store);
      keep_file_guard_start (self->guard, self->path);
    }
  /* A room that starts out modified is a draft or a repair, and not what its file holds. */
  if (store != NULL && !keep_room_is_modified (room))
    keep_file_guard_verify_soon (self->guard);
  on_room_changed (self);
  advance (self);
  return self;
}
