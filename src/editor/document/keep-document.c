/* An open room with its history and selection: what the canvas, tools and panels share. */

#include "config.h"

#include "document/keep-document-private.h"
#include "widgets/keep-settings.h"

G_DEFINE_FINAL_TYPE (KeepDocument, keep_document, G_TYPE_OBJECT)

enum
{
  /* (KeepDirtyRegion *) Once an edit is over. The canvas follows the room itself, mid-stroke too.
   */
  SETTLED,
  SELECTION_CHANGED,
  REVEAL,       /* (KeepRect *) The canvas should bring these cells into view. */
  REVEAL_FIELD, /* (char *) The inspector should show this field. */
  MESSAGE,      /* (char *) Something to tell the user in passing. */
  N_SIGNALS
};

static guint signals[N_SIGNALS];

static gboolean
settle (gpointer data)
{
  KeepDocument *self = data;
  KeepDirtyRegion changes = self->unsettled;

  self->settle_source = 0;
  if (self->transaction != NULL)
    return G_SOURCE_REMOVE;

  self->unsettled = (KeepDirtyRegion){ 0 };
  keep_document_settle_layer (self);
  if (changes.kinds != 0 &&
      keep_selection_prune (self->selection, keep_document_get_snapshot (self)))
    g_signal_emit (self, signals[SELECTION_CHANGED], 0);
  keep_document_check (self);
  keep_document_update_comparison (self);
  g_signal_emit (self, signals[SETTLED], 0, &changes);
  return G_SOURCE_REMOVE;
}

static void
settle_soon (KeepDocument *self)
{
  if (self->settle_source == 0 && self->transaction == NULL)
    self->settle_source = g_idle_add_full (G_PRIORITY_HIGH_IDLE, settle, self, NULL);
}

static void
on_room_changed (KeepDocument *self, const KeepDirtyRegion *changes)
{
  KeepDirtyRegion *all = &self->unsettled;

  all->tiles = keep_rect_union (all->tiles, changes->tiles);
  all->records = keep_rect_union (all->records, changes->records);
  all->kinds |= changes->kinds;
  all->header |= changes->header;
  all->everything |= changes->everything;
  settle_soon (self);
}

static void
keep_document_finalize (GObject *object)
{
  KeepDocument *self = KEEP_DOCUMENT (object);

  g_clear_handle_id (&self->settle_source, g_source_remove);
  g_clear_pointer (&self->transaction, keep_transaction_free);
  g_clear_pointer (&self->report, keep_report_unref);
  g_clear_pointer (&self->comparison, keep_comparison_free);
  g_clear_pointer (&self->region, keep_region_unref);
  g_clear_pointer (&self->matches, g_array_unref);
  g_free (self->path);
  keep_selection_free (self->selection);
  keep_history_free (self->history);
  g_object_unref (self->room);
  G_OBJECT_CLASS (keep_document_parent_class)->finalize (object);
}

static guint
add_signal (const char *name, GType parameter)
{
  return g_signal_new (name, KEEP_TYPE_DOCUMENT, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                       G_TYPE_NONE, parameter != G_TYPE_NONE, parameter);
}

static void
keep_document_class_init (KeepDocumentClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = keep_document_finalize;
  signals[SETTLED] = add_signal ("settled", G_TYPE_POINTER);
  signals[SELECTION_CHANGED] = add_signal ("selection-changed", G_TYPE_NONE);
  signals[REVEAL] = add_signal ("reveal", G_TYPE_POINTER);
  signals[REVEAL_FIELD] = add_signal ("reveal-field", G_TYPE_STRING);
  signals[MESSAGE] = add_signal ("message", G_TYPE_STRING);

  /* There is a new report. */
  add_signal ("checked", G_TYPE_NONE);
  add_signal ("matches-changed", G_TYPE_NONE);
  add_signal ("compared", G_TYPE_NONE);
  add_signal ("layer-changed", G_TYPE_NONE);
  /* (KeepRect *) The canvas should put these cells in its middle. */
  add_signal ("visit", G_TYPE_POINTER);
  /* (char *label, KeepProgress *) A long edit has begun or, with NULL, ended. */
  g_signal_new ("working", KEEP_TYPE_DOCUMENT, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                2, G_TYPE_STRING, KEEP_TYPE_PROGRESS);
}

static void
keep_document_init (KeepDocument *self)
{
  self->selection = keep_selection_new ();
}

static void
apply_undo_budget (KeepDocument *self)
{
  keep_history_set_budget (self->history,
                           (gsize) g_settings_get_int (keep_get_settings (), "undo-memory") * 1000 *
                               1000);
}

KeepDocument *
keep_document_new (KeepRoom *room)
{
  KeepDocument *self = g_object_new (KEEP_TYPE_DOCUMENT, NULL);

  self->room = g_object_ref (room);
  self->history = keep_history_new (room, KEEP_HISTORY_USUAL_BUDGET);
  keep_document_settle_layer (self);
  apply_undo_budget (self);
  g_signal_connect_object (keep_get_settings (), "changed::undo-memory",
                           G_CALLBACK (apply_undo_budget), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (room, "changed", G_CALLBACK (on_room_changed), self, G_CONNECT_SWAPPED);
  return self;
}

/* The room's file; NULL while it is untitled. */
void
keep_document_set_path (KeepDocument *self, const char *path)
{
  g_free (self->path);
  self->path = g_strdup (path);
  keep_document_check (self);
}

const char *
keep_document_get_path (KeepDocument *self)
{
  return self->path;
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

gboolean
keep_document_is_read_only (KeepDocument *self)
{
  return keep_snapshot_get_version (keep_document_get_snapshot (self)).state ==
         KEEP_VERSION_UNSUPPORTED;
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
  g_signal_emit (self, signals[MESSAGE], 0, message);
}

/* Starts an undo step, or tells the user why not and is NULL. The document owns the transaction. */
KeepTransaction *
keep_document_begin (KeepDocument *self, const char *label)
{
  g_autoptr (GError) error = NULL;
  KeepTransaction *transaction = keep_transaction_new (self->room, label, &error);

  if (transaction != NULL)
    self->transaction = transaction;
  else
    keep_document_say (self, keep_document_is_read_only (self) ? _ ("This room is read-only")
                                                               : error->message);
  return transaction;
}

/* Takes back the step that was begun. */
void
keep_document_cancel (KeepDocument *self)
{
  g_clear_pointer (&self->transaction, keep_transaction_free);
  settle_soon (self);
}

/* Keeps the step; or, given an @error, which it frees, takes it back and tells the user. */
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

/* One undo step, whose failure the caller shows. The arguments are those of
 * keep_transaction_set_field(). */
gboolean
keep_document_set_field (
    KeepDocument *self, KeepHandle handle, const char *pointer, const char *json, GError **error)
{
  g_autoptr (KeepTransaction) transaction = keep_transaction_new (
      self->room, json != NULL ? _ ("Change Field") : _ ("Remove Field"), error);

  if (transaction == NULL ||
      !keep_transaction_set_field (transaction, handle, pointer, json, error))
    return FALSE;
  keep_history_commit (self->history, transaction);
  return TRUE;
}

/* As keep_snapshot_dup_field(), but with the tiles and records that a game keeps in the value,
 * which the header lacks. Setting what this gives loses nothing. */
char *
keep_document_dup_field (KeepDocument *self, KeepHandle handle, const char *pointer)
{
  KeepSnapshot *snapshot = keep_document_get_snapshot (self);
  char *whole;

  if (handle != 0 || !keep_document_has_games_layout (self))
    return keep_snapshot_dup_field (snapshot, handle, pointer);
  whole = keep_snapshot_dup_value (snapshot, pointer, NULL);
  return whole != NULL ? whole : g_strdup ("");
}

/* As keep_reload_apply(), and the selection stays on the same things. */
KeepStore *
keep_document_apply_update (KeepDocument *self, KeepReload *update)
{
  g_autoptr (KeepSnapshot) before = keep_snapshot_ref (keep_document_get_snapshot (self));
  KeepStore *store;

  self->is_updating = TRUE;
  store = keep_reload_apply (update, self->room);
  self->is_updating = FALSE;
  if (store != NULL && keep_selection_count (self->selection) > 0)
    keep_document_take_selection (
        self, keep_selection_carry (self->selection, before, keep_document_get_snapshot (self)));
  return store;
}

/* Whether the room's present "changed" is for another program's changes. */
gboolean
keep_document_is_updating (KeepDocument *self)
{
  return self->is_updating;
}

void
keep_document_undo (KeepDocument *self)
{
  g_autoptr (GError) error = NULL;

  if (self->transaction == NULL && !keep_history_step (self->history, FALSE, &error))
    keep_document_say (self, error->message);
}

void
keep_document_redo (KeepDocument *self)
{
  g_autoptr (GError) error = NULL;

  if (self->transaction == NULL && !keep_history_step (self->history, TRUE, &error))
    keep_document_say (self, error->message);
}

const KeepSelection *
keep_document_get_selection (KeepDocument *self)
{
  return self->selection;
}

void
keep_document_take_selection (KeepDocument *self, KeepSelection *selection)
{
  keep_selection_free (self->selection);
  self->selection = selection;
  g_clear_pointer (&self->region, keep_region_unref);
  g_signal_emit (self, signals[SELECTION_CHANGED], 0);
}

/* The selected cells; NULL for none. */
const KeepRegion *
keep_document_get_region (KeepDocument *self)
{
  return self->region;
}

void
keep_document_take_region (KeepDocument *self, KeepRegion *region)
{
  keep_selection_free (self->selection);
  self->selection = keep_selection_new ();
  g_clear_pointer (&self->region, keep_region_unref);
  self->region = region;
  if (region != NULL && keep_region_count (region) == 0)
    g_clear_pointer (&self->region, keep_region_unref);
  g_signal_emit (self, signals[SELECTION_CHANGED], 0);
}

/* A KeepRect for each record that the search has found; NULL without a search. */
GArray *
keep_document_get_matches (KeepDocument *self)
{
  return self->matches;
}

void
keep_document_take_matches (KeepDocument *self, GArray *matches)
{
  g_clear_pointer (&self->matches, g_array_unref);
  self->matches = matches;
  g_signal_emit_by_name (self, "matches-changed");
}

/* Selects just this, or nothing if @handle is 0. */
void
keep_document_select (KeepDocument *self, KeepHandle handle, const char *part)
{
  KeepSelection *selection = keep_selection_new ();

  if (handle != 0)
    keep_selection_add (selection, handle, part);
  keep_document_take_selection (self, selection);
}

void
keep_document_reveal (KeepDocument *self, KeepRect cells)
{
  if (!keep_rect_is_empty (cells))
    g_signal_emit (self, signals[REVEAL], 0, &cells);
}

void
keep_document_visit (KeepDocument *self, KeepRect cells)
{
  if (!keep_rect_is_empty (cells))
    g_signal_emit_by_name (self, "visit", &cells);
}

typedef struct
{
  const char *pointer;
  char *part;
} Owner;

static void
note_owner (const KeepPart *part, gpointer user_data)
{
  Owner *owner = user_data;
  gsize length = strlen (part->pointer);

  if (!part->is_child && strncmp (owner->pointer, part->pointer, length) == 0 &&
      (owner->pointer[length] == '/' || owner->pointer[length] == '\0'))
    {
      g_free (owner->part);
      owner->part = g_strdup (part->pointer);
    }
}

/* Selects the record or the resident that has this field, or nothing for the header, and shows the
 * field. */
void
keep_document_reveal_field (KeepDocument *self, KeepHandle handle, const char *pointer)
{
  g_autoptr (KeepRecord) record =
      keep_snapshot_dup_record (keep_document_get_snapshot (self), handle, NULL);
  Owner owner = { pointer };

  if (record != NULL)
    keep_record_foreach_part (record, keep_document_get_profile (self), note_owner, &owner);
  keep_document_select (self, record != NULL ? handle : 0, owner.part);
  g_signal_emit (self, signals[REVEAL_FIELD], 0, pointer);
  g_free (owner.part);
}
