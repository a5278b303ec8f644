#include "config.h"

#include "document/keep-field-edits.h"
#include "document/keep-long-edit.h"

/* Reading this many bytes again takes about as long as a frame. */
#define MOST_BYTES_AT_ONCE 250000

static gboolean
is_slow (KeepDocument *document, KeepHandle handle, const char *pointer)
{
  return handle == 0 && pointer != NULL &&
         keep_snapshot_estimate_edit (keep_document_get_snapshot (document), pointer) >
             MOST_BYTES_AT_ONCE;
}

typedef struct Change Change;

struct Change
{
  gboolean (*make) (KeepTransaction *transaction, const Change *change, GError **error);
  KeepHandle handle;
  char *pointer;
  char *text; /* JSON or, for a control, what was entered; NULL to remove the value */
  KeepFieldSetFunc func;
  gpointer owner;

  /* A control with its form, and for a move the slot that the stack goes to; else NULL. */
  KeepForm *forms[2];
  const KeepControl *controls[2];

  char *player_id; /* before the change */
};

static gboolean
make_change (KeepTransaction *transaction, gpointer data, KeepProgress *progress, GError **error)
{
  const Change *change = data;

  return change->make (transaction, change, error);
}

static gboolean
is_slow_change (KeepDocument *document, const Change *change)
{
  KeepSnapshot *snapshot = keep_document_get_snapshot (document);
  g_autoptr (KeepRecord) record = NULL;

  if (keep_snapshot_has_many_changed_records (snapshot))
    return TRUE;
  if (change->forms[0] != NULL && change->forms[0]->subjects != NULL)
    return !keep_selection_is_small (change->forms[0]->subjects, snapshot);
  if (change->handle == 0)
    return is_slow (document, 0, change->pointer);
  record = keep_snapshot_dup_record (snapshot, change->handle, NULL);
  return record != NULL && keep_record_get_json (record).length > MOST_BYTES_AT_ONCE;
}

/* As JSON; NULL unless @handle is a player's who has an id. */
static char *
dup_player_id (KeepDocument *document, KeepHandle handle)
{
  g_autoptr (KeepRecord) record =
      handle != 0 && keep_handle_get_kind (handle) == KEEP_KIND_PLAYERS
          ? keep_snapshot_dup_record (keep_document_get_snapshot (document), handle, NULL)
          : NULL;
  KeepJson id =
      record != NULL
          ? keep_profile_find_field (keep_document_get_profile (document), KEEP_KIND_PLAYERS,
                                     keep_record_get_json (record), KEEP_ROLE_ID)
          : KEEP_JSON_NONE;

  return keep_json_get_kind (id) > KEEP_JSON_NULL ? g_strndup (id.text, id.length) : NULL;
}

static void
report_outcome (KeepDocument *document, gpointer data, const GError *error)
{
  const Change *change = data;
  g_autofree char *id = dup_player_id (document, change->handle);

  change->func (change->owner, change->pointer, error);
  if (error == NULL && change->player_id != NULL && id != NULL &&
      !g_str_equal (id, change->player_id))
    g_signal_emit_by_name (document, "player-id-changed", &(KeepIdChange){ change->player_id, id });
}

static void
report_success (KeepDocument *document, gpointer data)
{
  report_outcome (document, data, NULL);
}

static void
free_change (gpointer data)
{
  Change *change = data;

  g_clear_pointer (&change->forms[0], keep_form_unref);
  g_clear_pointer (&change->forms[1], keep_form_unref);
  g_object_unref (change->owner);
  g_free (change->pointer);
  g_free (change->text);
  g_free (change->player_id);
  g_free (change);
}

/* Takes what @fields point to. */
static gboolean
start_change (KeepDocument *document, const char *label, Change fields)
{
  static const KeepLongEdit edit = { make_change, report_success, free_change, report_outcome };
  Change *change = g_memdup2 (&fields, sizeof fields);
  g_autoptr (KeepTransaction) transaction = NULL;
  g_autoptr (GError) error = NULL;

  change->player_id = dup_player_id (document, change->handle);
  /* A room that takes no edit now says so at once, below. */
  if (is_slow_change (document, change) && !keep_document_is_editing (document) &&
      !keep_document_is_read_only (document))
    {
      keep_document_edit_long (document, label, &edit, change);
      return TRUE;
    }
  transaction = keep_transaction_new (keep_document_get_room (document), label, &error);
  if (transaction != NULL && make_change (transaction, change, NULL, &error))
    keep_history_commit (keep_document_get_history (document), transaction);
  g_clear_pointer (&transaction, keep_transaction_free);
  report_outcome (document, change, error);
  free_change (change);
  return FALSE;
}

static gboolean
set_field (KeepTransaction *transaction, const Change *change, GError **error)
{
  return keep_transaction_set_field (transaction, change->handle, change->pointer, change->text,
                                     error);
}

/* @json is NULL to remove the value. */
gboolean
keep_edit_set_field (KeepDocument *document,
                     KeepHandle handle,
                     const char *pointer,
                     const char *json,
                     KeepFieldSetFunc func,
                     gpointer owner)
{
  return start_change (document, json != NULL ? _ ("Change Field") : _ ("Remove Field"),
                       (Change){ set_field, handle, g_strdup (pointer), g_strdup (json), func,
                                 g_object_ref (owner) });
}

static gboolean
type_in_column (KeepTransaction *transaction, const Change *change, GError **error)
{
  return keep_transaction_type_in_column (transaction, change->handle, change->pointer,
                                          change->text, error);
}

/* For a cell of a table. @func gets @column as its pointer. */
gboolean
keep_edit_type_in_column (KeepDocument *document,
                          KeepHandle handle,
                          const char *column,
                          const char *typed,
                          KeepFieldSetFunc func,
                          gpointer owner)
{
  g_autofree char *title = keep_column_dup_title (column, (const char *const[]){ NULL });
  g_autofree char *label = g_strdup_printf (_ ("Change %s"), title);

  return start_change (document, label,
                       (Change){ type_in_column, handle, g_strdup (column), g_strdup (typed), func,
                                 g_object_ref (owner) });
}

static gboolean
set_settings (KeepTransaction *transaction, const Change *change, GError **error)
{
  return keep_transaction_set_settings (transaction, change->text, error);
}

/* @json is a changed copy of keep_snapshot_dup_settings(). */
gboolean
keep_edit_set_settings (KeepDocument *document,
                        const char *json,
                        KeepFieldSetFunc func,
                        gpointer owner)
{
  return start_change (
      document, _ ("Change Settings"),
      (Change){ set_settings, 0, g_strdup (""), g_strdup (json), func, g_object_ref (owner) });
}

static gboolean
submit (KeepTransaction *transaction, const Change *change, GError **error)
{
  return keep_transaction_submit (transaction, change->forms[0], change->controls[0], change->text,
                                  error);
}

static char *
dup_step_label (const KeepControl *control, const char *text)
{
  if (control->type == KEEP_CONTROL_SLOT)
    return g_strdup (_ ("Add an Item"));
  if (control->type > KEEP_CONTROL_JSON)
    return g_strdup (control->label);
  return g_strdup_printf (text != NULL ? _ ("Change %s") : _ ("Remove %s"), control->label);
}

/* Gives @text to one of @form's controls; see keep_transaction_submit(). */
gboolean
keep_edit_submit (KeepDocument *document,
                  KeepForm *form,
                  const KeepControl *control,
                  const char *text,
                  KeepFieldSetFunc func,
                  gpointer owner)
{
  g_autofree char *label = dup_step_label (control, text);

  return start_change (document, label,
                       (Change){ submit,
                                 form->handle,
                                 g_strdup (control->pointer),
                                 g_strdup (text),
                                 func,
                                 g_object_ref (owner),
                                 { keep_form_ref (form) },
                                 { control } });
}

static gboolean
move_stack (KeepTransaction *transaction, const Change *change, GError **error)
{
  return keep_transaction_move_stack (transaction, change->handle, change->controls[0],
                                      change->controls[1], error);
}

/* Both forms are of one record. */
gboolean
keep_edit_move_stack (KeepDocument *document,
                      KeepForm *from_form,
                      const KeepControl *from,
                      KeepForm *to_form,
                      const KeepControl *to,
                      KeepFieldSetFunc func,
                      gpointer owner)
{
  return start_change (document, _ ("Move a Stack"),
                       (Change){ move_stack,
                                 to_form->handle,
                                 g_strdup (to->pointer),
                                 NULL,
                                 func,
                                 g_object_ref (owner),
                                 { keep_form_ref (from_form), keep_form_ref (to_form) },
                                 { from, to } });
}

typedef struct
{
  KeepSnapshot *snapshot;
  KeepHandle handle;
  char *pointer;
  KeepFieldReadFunc func;
  gpointer owner;
  char *json;
} Reading;

/* In a game's layout the header lacks the tiles and records, so the value comes from the whole
 * text. Setting what this gives then loses nothing. */
static gboolean
read_value (gpointer data, KeepProgress *progress, GError **error)
{
  Reading *reading = data;

  if (reading->handle == 0 &&
      keep_profile_has_games_layout (keep_snapshot_get_profile (reading->snapshot)))
    reading->json = keep_snapshot_dup_value (reading->snapshot, reading->pointer, NULL);
  else
    reading->json = keep_snapshot_dup_field (reading->snapshot, reading->handle, reading->pointer);
  return keep_progress_report (progress, 1, error);
}

static void
deliver_value (KeepDocument *document, const Reading *reading)
{
  reading->func (reading->owner, document, reading->handle, reading->pointer,
                 reading->json != NULL ? reading->json : "");
}

static void
on_value_read (gpointer document, gpointer data, const GError *error)
{
  const Reading *reading = data;

  if (!keep_document_is_editing (document))
    keep_document_set_activity (document, NULL, NULL);
  if (error != NULL)
    keep_document_say (document, error->message);
  else if (reading->snapshot != keep_document_get_snapshot (document))
    keep_document_say (document, _ ("The room has changed meanwhile; try again"));
  else
    deliver_value (document, reading);
}

static void
free_reading (gpointer data)
{
  Reading *reading = data;

  keep_snapshot_unref (reading->snapshot);
  g_object_unref (reading->owner);
  g_free (reading->pointer);
  g_free (reading->json);
  g_free (reading);
}

void
keep_read_field (KeepDocument *document,
                 KeepHandle handle,
                 const char *pointer,
                 KeepFieldReadFunc func,
                 gpointer owner)
{
  static const KeepJobClass job = { read_value, on_value_read, free_reading };
  Reading *reading = g_new (Reading, 1);

  *reading = (Reading){ keep_snapshot_ref (keep_document_get_snapshot (document)), handle,
                        g_strdup (pointer), func, g_object_ref (owner) };
  if (is_slow (document, handle, pointer))
    {
      keep_document_set_activity (document, _ ("Opening…"),
                                  keep_job_start (&job, document, reading));
      return;
    }
  read_value (reading, NULL, NULL);
  deliver_value (document, reading);
  free_reading (reading);
}
