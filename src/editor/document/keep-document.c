/* An open room with its history and selection: what the canvas, tools and panels share. */

#include "config.h"

#include "document/keep-document-private.h"
#include "widgets/keep-settings.h"

G_DEFINE_FINAL_TYPE (KeepDocument, keep_document, G_TYPE_OBJECT)

enum
{
  PROP_PATH = 1,
  PROP_UNDO_BUDGET,
  PROP_COMPARISON,
  PROP_ACTIVITY,
  PROP_PROGRESS,
  /* The rest follow from the room and its history, and are notified when the document settles. */
  PROP_READ_ONLY,
  PROP_HAS_WORLD,
  PROP_HAS_GAMES_LAYOUT,
  PROP_CAN_UNDO,
  PROP_CAN_REDO,
  PROP_UNDO_LABEL,
  PROP_REDO_LABEL,
  N_PROPS
};

static GParamSpec *properties[N_PROPS];

KeepLayer
keep_document_get_layer (KeepDocument *self)
{
  return self->layer;
}

/* NULL in a file whose terrain is not understood. */
const KeepLayerInfo *
keep_document_get_layer_info (KeepDocument *self)
{
  return keep_snapshot_get_layer (keep_document_get_snapshot (self), self->layer);
}

void
keep_document_set_layer (KeepDocument *self, KeepLayer layer)
{
  if (layer == self->layer)
    return;
  self->layer = layer;
  g_signal_emit_by_name (self, "layer-changed");
}

/* An edit or an undo may have removed the current layer, and a game need not have a main one. */
static void
settle_layer (KeepDocument *self)
{
  KeepSnapshot *snapshot = keep_document_get_snapshot (self);
  guint n_layers;
  const KeepLayerInfo *layers = keep_snapshot_get_layers (snapshot, &n_layers);

  if (n_layers > 0 && keep_document_get_layer_info (self) == NULL)
    keep_document_set_layer (self, keep_snapshot_get_layer (snapshot, KEEP_MAIN_LAYER) != NULL
                                       ? KEEP_MAIN_LAYER
                                       : layers[0].layer);
}

static gboolean
settle (gpointer data)
{
  KeepDocument *self = data;
  KeepDirtyRegion changes = self->unsettled;

  self->settle_source = 0;
  if (self->transaction != NULL)
    return G_SOURCE_REMOVE;

  self->unsettled = (KeepDirtyRegion){ 0 };
  settle_layer (self);
  if (changes.kinds != 0)
    keep_selected_prune (self->selected, keep_document_get_snapshot (self));
  keep_checker_update (self->checker, keep_document_get_path (self));
  if (self->comparison != NULL)
    keep_comparison_update (self->comparison);
  for (guint id = PROP_READ_ONLY; id < N_PROPS; id++)
    g_object_notify_by_pspec (G_OBJECT (self), properties[id]);
  g_signal_emit_by_name (self, "settled", &changes);
  return G_SOURCE_REMOVE;
}

static void
settle_soon (KeepDocument *self)
{
  if (self->settle_source == 0 && self->transaction == NULL)
    self->settle_source = g_idle_add_full (G_PRIORITY_HIGH_IDLE, settle, self, NULL);
}

/* Notes @changes for the next "settled". */
void
keep_document_unsettle (KeepDocument *self, const KeepDirtyRegion *changes)
{
  keep_dirty_region_add (&self->unsettled, changes);
  settle_soon (self);
}

static void
keep_document_finalize (GObject *object)
{
  KeepDocument *self = KEEP_DOCUMENT (object);

  g_clear_handle_id (&self->settle_source, g_source_remove);
  g_clear_pointer (&self->transaction, keep_transaction_free);
  g_clear_object (&self->checker);
  g_clear_object (&self->profile_editor);
  g_clear_object (&self->comparison);
  g_clear_object (&self->past);
  g_clear_object (&self->progress);
  g_free (self->activity);
  g_clear_pointer (&self->matches, g_array_unref);
  g_object_unref (self->selected);
  keep_history_free (self->history);
  g_clear_object (&self->session);
  g_object_unref (self->room);
  G_OBJECT_CLASS (keep_document_parent_class)->finalize (object);
}

static void
keep_document_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  KeepDocument *self = KEEP_DOCUMENT (object);

  switch (id)
    {
    case PROP_PATH:
      g_value_set_string (value, keep_document_get_path (self));
      break;
    case PROP_UNDO_BUDGET:
      g_value_set_uint64 (value, keep_document_get_undo_budget (self));
      break;
    case PROP_COMPARISON:
      g_value_set_object (value, self->comparison);
      break;
    case PROP_ACTIVITY:
      g_value_set_string (value, self->activity);
      break;
    case PROP_PROGRESS:
      g_value_set_object (value, self->progress);
      break;
    case PROP_READ_ONLY:
      g_value_set_boolean (value, keep_document_is_read_only (self));
      break;
    case PROP_HAS_WORLD:
      g_value_set_boolean (value, keep_document_has_world (self));
      break;
    case PROP_HAS_GAMES_LAYOUT:
      g_value_set_boolean (value, keep_document_has_games_layout (self));
      break;
    case PROP_CAN_UNDO:
      g_value_set_boolean (value, self->past == NULL &&
                                      keep_history_get_undo_label (self->history) != NULL);
      break;
    case PROP_CAN_REDO:
      g_value_set_boolean (value, self->past == NULL &&
                                      keep_history_get_redo_label (self->history) != NULL);
      break;
    case PROP_UNDO_LABEL:
      g_value_set_string (value, keep_history_get_undo_label (self->history));
      break;
    case PROP_REDO_LABEL:
      g_value_set_string (value, keep_history_get_redo_label (self->history));
      break;
    default:
      G_OBJECT_WARN_INVALID_PROPERTY_ID (object, id, pspec);
    }
}

static void
keep_document_class_init (KeepDocumentClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = keep_document_finalize;
  G_OBJECT_CLASS (klass)->get_property = keep_document_get_property;

  properties[PROP_PATH] = keep_param_text ("path");
  properties[PROP_UNDO_BUDGET] =
      g_param_spec_uint64 ("undo-budget", NULL, NULL, 0, G_MAXUINT64, 0, G_PARAM_READABLE);
  properties[PROP_COMPARISON] = keep_param_object ("comparison", KEEP_TYPE_COMPARISON);
  /* The name and the progress of long work, or NULL while there is none. */
  properties[PROP_ACTIVITY] = keep_param_text ("activity");
  properties[PROP_PROGRESS] = keep_param_object ("progress", KEEP_TYPE_PROGRESS);
  properties[PROP_READ_ONLY] = keep_param_flag ("read-only");
  properties[PROP_HAS_WORLD] = keep_param_flag ("has-world");
  properties[PROP_HAS_GAMES_LAYOUT] = keep_param_flag ("has-games-layout");
  properties[PROP_CAN_UNDO] = keep_param_flag ("can-undo");
  properties[PROP_CAN_REDO] = keep_param_flag ("can-redo");
  properties[PROP_UNDO_LABEL] = keep_param_text ("undo-label");
  properties[PROP_REDO_LABEL] = keep_param_text ("redo-label");
  g_object_class_install_properties (G_OBJECT_CLASS (klass), N_PROPS, properties);

  /* (KeepDirtyRegion *) An edit is over. The room itself announces each change, mid-stroke too. */
  keep_add_signal (KEEP_TYPE_DOCUMENT, "settled", G_TYPE_POINTER);
  keep_add_signal (KEEP_TYPE_DOCUMENT, "selection-changed", G_TYPE_NONE);
  /* (KeepRect *) The canvas should bring these cells into view. */
  keep_add_signal (KEEP_TYPE_DOCUMENT, "reveal", G_TYPE_POINTER);
  /* (char *) The inspector should show this field. */
  keep_add_signal (KEEP_TYPE_DOCUMENT, "reveal-field", G_TYPE_STRING);
  /* (char *) The user should be told this in passing. */
  keep_add_signal (KEEP_TYPE_DOCUMENT, "message", G_TYPE_STRING);
  /* (char *) The same, about something that the general page of Game Settings changes. */
  keep_add_signal (KEEP_TYPE_DOCUMENT, "settings-message", G_TYPE_STRING);
  /* (char *) The same, about the step that was just made. */
  keep_add_signal (KEEP_TYPE_DOCUMENT, "step-message", G_TYPE_STRING);

  /* (gboolean) A long edit has ended, and has become an undo step or has failed. */
  keep_add_signal (KEEP_TYPE_DOCUMENT, "long-edit-ended", G_TYPE_BOOLEAN);
  /* (KeepIdChange *) The user has given a player another id. */
  keep_add_signal (KEEP_TYPE_DOCUMENT, "player-id-changed", G_TYPE_POINTER);
  /* The profile's editor has another text. */
  keep_add_signal (KEEP_TYPE_DOCUMENT, "profile-edited", G_TYPE_NONE);
  /* The profile's file has that text too. */
  keep_add_signal (KEEP_TYPE_DOCUMENT, "profile-stored", G_TYPE_NONE);
  /* (char *) The user should be told this, in Game Settings too. */
  keep_add_signal (KEEP_TYPE_DOCUMENT, "profile-message", G_TYPE_STRING);
  /* (char *) The user should be told this of the step that the profile's editor has just made. */
  keep_add_signal (KEEP_TYPE_DOCUMENT, "profile-step-message", G_TYPE_STRING);
  /* (char *) The room has followed a step of the profile's editor, as this tells. */
  keep_add_signal (KEEP_TYPE_DOCUMENT, "profile-followed", G_TYPE_STRING);
  /* (KeepTile) The user has made this tile, to paint with it. */
  keep_add_signal (KEEP_TYPE_DOCUMENT, "tile-added", G_TYPE_INT64);
  /* There is a new report. */
  keep_add_signal (KEEP_TYPE_DOCUMENT, "checked", G_TYPE_NONE);
  keep_add_signal (KEEP_TYPE_DOCUMENT, "matches-changed", G_TYPE_NONE);
  keep_add_signal (KEEP_TYPE_DOCUMENT, "compared", G_TYPE_NONE);
  /* Another moment of the past was asked for or has been reached, or the present is back. */
  keep_add_signal (KEEP_TYPE_DOCUMENT, "moment-changed", G_TYPE_NONE);
  keep_add_signal (KEEP_TYPE_DOCUMENT, "layer-changed", G_TYPE_NONE);
  /* (KeepRect *) The canvas should put these cells in its middle. */
  keep_add_signal (KEEP_TYPE_DOCUMENT, "visit", G_TYPE_POINTER);
}

static void
on_selection_changed (KeepDocument *self)
{
  g_signal_emit_by_name (self, "selection-changed");
}

static void
keep_document_init (KeepDocument *self)
{
  self->selected = g_object_new (KEEP_TYPE_SELECTED, NULL);
  g_signal_connect_object (self->selected, "changed", G_CALLBACK (on_selection_changed), self,
                           G_CONNECT_SWAPPED);
}

/* How many bytes the undo steps may take. */
gsize
keep_document_get_undo_budget (KeepDocument *self)
{
  return (gsize) g_settings_get_int (keep_get_settings (), "undo-memory") * 1000 * 1000;
}

static void
apply_undo_budget (KeepDocument *self)
{
  keep_history_set_budget (self->history, keep_document_get_undo_budget (self));
  g_object_notify_by_pspec (G_OBJECT (self), properties[PROP_UNDO_BUDGET]);
}

static void
on_checked (KeepDocument *self, const GError *error)
{
  if (error != NULL)
    keep_document_say (self, error->message);
  g_signal_emit_by_name (self, "checked");
}

/* @session may be NULL. */
KeepDocument *
keep_document_create (KeepRoom *room, KeepSession *session)
{
  KeepDocument *self = g_object_new (KEEP_TYPE_DOCUMENT, NULL);

  self->room = g_object_ref (room);
  g_set_object (&self->session, session);
  self->history = keep_history_new (room, KEEP_HISTORY_USUAL_BUDGET);
  self->checker = keep_checker_new (room);
  g_signal_connect_object (self->checker, "finished", G_CALLBACK (on_checked), self,
                           G_CONNECT_SWAPPED);
  settle_layer (self);
  apply_undo_budget (self);
  g_signal_connect_object (keep_get_settings (), "changed::undo-memory",
                           G_CALLBACK (apply_undo_budget), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (room, "changed", G_CALLBACK (keep_document_unsettle), self,
                           G_CONNECT_SWAPPED);
  keep_checker_update (self->checker, keep_document_get_path (self));
  return self;
}

/* For a room that is only shown, and never saved. */
KeepDocument *
keep_document_new (KeepRoom *room)
{
  return keep_document_create (room, NULL);
}

KeepSession *
keep_document_get_session (KeepDocument *self)
{
  return self->session;
}

/* The room's file; NULL while it is untitled. */
const char *
keep_document_get_path (KeepDocument *self)
{
  return self->session != NULL ? keep_session_get_path (self->session) : NULL;
}

KeepRoom *
keep_document_get_room (KeepDocument *self)
{
  return self->room;
}

KeepSnapshot *
keep_document_get_snapshot (KeepDocument *self)
{
  return keep_room_get_snapshot (self->room);
}

KeepProfile *
keep_document_get_profile (KeepDocument *self)
{
  return keep_snapshot_get_profile (keep_document_get_snapshot (self));
}

KeepHistory *
keep_document_get_history (KeepDocument *self)
{
  return self->history;
}

/* Whether the room's version is one that cannot be written. */
gboolean
keep_document_is_unsupported (KeepDocument *self)
{
  return keep_snapshot_get_version (keep_document_get_snapshot (self)).state ==
         KEEP_VERSION_UNSUPPORTED;
}

/* That, or the past is shown. */
gboolean
keep_document_is_read_only (KeepDocument *self)
{
  return self->past != NULL || keep_document_is_unsupported (self);
}

/* Whether the present is shown. If not, this tells the user. */
gboolean
keep_document_require_present (KeepDocument *self)
{
  if (self->past != NULL)
    keep_document_say (self, _ ("This is the past. Go back to the present to edit the room"));
  return self->past == NULL;
}

gboolean
keep_document_has_games_layout (KeepDocument *self)
{
  return keep_profile_has_games_layout (keep_document_get_profile (self));
}

/* FALSE for JSON in which neither terrain nor records are known. */
gboolean
keep_document_has_world (KeepDocument *self)
{
  return keep_profile_get_layout_origin (keep_document_get_profile (self)) != KEEP_LAYOUT_NONE;
}

void
keep_document_say (KeepDocument *self, const char *message)
{
  g_signal_emit_by_name (self, "message", message);
}

/* Tells of the step that has just ended, with a button that undoes it. A step that changed nothing
 * gets no button. */
void
keep_document_say_done (KeepDocument *self, const char *message)
{
  gboolean has_changed =
      keep_snapshot_get_revision (keep_document_get_snapshot (self)) != self->begun_at;

  g_signal_emit_by_name (self, has_changed ? "step-message" : "message", message);
}

/* Shows that long work has begun or, with NULL for both, that it has ended. */
void
keep_document_set_activity (KeepDocument *self, const char *label, KeepProgress *progress)
{
  g_free (self->activity);
  self->activity = g_strdup (label);
  g_set_object (&self->progress, progress);
  g_object_notify_by_pspec (G_OBJECT (self), properties[PROP_ACTIVITY]);
  g_object_notify_by_pspec (G_OBJECT (self), properties[PROP_PROGRESS]);
}

/* Starts an undo step, whose transaction the document owns. If the room takes no edit now, this
 * tells the user why and returns NULL. */
KeepTransaction *
keep_document_begin (KeepDocument *self, const char *label)
{
  g_autoptr (GError) error = NULL;
  KeepTransaction *transaction;

  if (!keep_document_require_present (self))
    return NULL;
  transaction = keep_transaction_new (self->room, label, &error);
  if (transaction == NULL)
    {
      keep_document_say (self, keep_document_is_read_only (self) ? _ ("This room is read-only")
                                                                 : error->message);
      return NULL;
    }
  self->transaction = transaction;
  self->begun_at = keep_snapshot_get_revision (keep_document_get_snapshot (self));
  return transaction;
}

/* Whether a step was begun, such as a stroke or a long edit, and has not ended. */
gboolean
keep_document_is_editing (KeepDocument *self)
{
  return self->transaction != NULL;
}

/* Takes back the step that was begun. */
void
keep_document_cancel (KeepDocument *self)
{
  g_clear_pointer (&self->transaction, keep_transaction_free);
  settle_soon (self);
}

/* Commits the step that was begun. Given an @error, which this frees, it takes the step back
 * instead, and tells the user. */
void
keep_document_end (KeepDocument *self, GError *error)
{
  if (error == NULL)
    keep_history_commit (self->history, self->transaction);
  else
    keep_document_say (self, error->message);
  keep_document_cancel (self);
  g_clear_error (&error);
}

/* The latest check's report, which is a moment behind after an edit; NULL before the first. */
KeepReport *
keep_document_get_report (KeepDocument *self)
{
  return keep_checker_get_report (self->checker);
}

/* That report's KeepFindingGroups; NULL likewise. */
GArray *
keep_document_get_problems (KeepDocument *self)
{
  return keep_checker_get_groups (self->checker);
}
