/* Edits of how records are drawn, and of the fields that are picked on the canvas. */

#include "config.h"

#include "document/keep-document-layers.h"
#include "document/keep-long-edit.h"
#include "document/keep-object-edits.h"

typedef struct
{
  KeepSelection *records;
  KeepArrangeAction arrangement;
  KeepTurn turn;
  char *text; /* a field's name, or a new record */
  int index;
  KeepVector point;
  KeepPartRef target;
  KeepFigureGrip grip;
  gboolean is_free;
  KeepLayer layer;
} Edit;

static void
free_edit (gpointer data)
{
  Edit *edit = data;

  g_clear_pointer (&edit->records, keep_selection_free);
  g_free (edit->text);
  g_free (edit->target.part);
  g_free (edit);
}

static Edit *
new_edit (KeepDocument *document, Edit edit)
{
  edit.records = keep_selection_copy (keep_document_get_selection (document));
  return g_memdup2 (&edit, sizeof edit);
}

static void
start (KeepDocument *document, const char *label, const KeepLongEdit *kind, Edit edit)
{
  if (keep_selection_is_small (keep_document_get_selection (document),
                               keep_document_get_snapshot (document)))
    keep_document_edit_records (document, label, kind, new_edit (document, edit));
  else
    keep_document_edit_long (document, label, kind, new_edit (document, edit));
}

static gboolean
run_arrange (KeepTransaction *transaction, gpointer data, KeepProgress *progress, GError **error)
{
  Edit *edit = data;
  KeepArrangeAction how = edit->arrangement;

  if (how <= KEEP_ARRANGE_TO_BACK)
    return keep_transaction_reorder (transaction, edit->records, how == KEEP_ARRANGE_TO_FRONT,
                                     error);
  if (how <= KEEP_ARRANGE_BACKWARD)
    return keep_transaction_reorder_by_one (transaction, edit->records, how == KEEP_ARRANGE_FORWARD,
                                            error);
  if (how == KEEP_ARRANGE_LOCK || how == KEEP_ARRANGE_UNLOCK)
    return keep_transaction_set_locked (transaction, edit->records, how == KEEP_ARRANGE_LOCK,
                                        error);
  if (how == KEEP_ARRANGE_SHOW_ALL)
    {
      keep_selection_free (edit->records);
      edit->records =
          keep_snapshot_select_hidden (keep_transaction_get_snapshot (transaction), error);
    }
  return edit->records != NULL &&
         keep_transaction_set_hidden (transaction, edit->records, how == KEEP_ARRANGE_HIDE, error);
}

static void
select_result (KeepDocument *document, gpointer data)
{
  keep_document_take_selection (document, g_steal_pointer (&((Edit *) data)->records));
}

static void
finish_arranging (KeepDocument *document, gpointer data)
{
  const Edit *edit = data;

  if (edit->arrangement != KEEP_ARRANGE_SHOW_ALL)
    return;
  if (keep_selection_count (edit->records) == 0)
    keep_document_say (document, _ ("No record is hidden"));
  else
    select_result (document, data);
}

/* Reordering and showing all read other records too, of which there may be many. */
void
keep_edit_arrange (KeepDocument *document, KeepArrangeAction arrangement)
{
  static const KeepLongEdit kind = { run_arrange, finish_arranging, free_edit };
  static const char *const labels[] = { N_ ("Bring to the Front"), N_ ("Send to the Back"),
                                        N_ ("Bring Forward"),      N_ ("Send Backward"),
                                        N_ ("Hide Records"),       N_ ("Show Records"),
                                        N_ ("Lock Records"),       N_ ("Unlock Records"),
                                        N_ ("Show Records") };

  keep_document_edit_long (document, _ (labels[arrangement]), &kind,
                           new_edit (document, (Edit){ .arrangement = arrangement }));
}

static gboolean
run_turn (KeepTransaction *transaction, gpointer data, KeepProgress *progress, GError **error)
{
  const Edit *edit = data;

  return keep_selection_require_unlocked (edit->records,
                                          keep_transaction_get_snapshot (transaction), error) &&
         keep_transaction_turn_records (transaction, edit->records, edit->turn, error);
}

void
keep_edit_turn_records (KeepDocument *document, KeepTurn turn)
{
  static const KeepLongEdit kind = { run_turn, NULL, free_edit };

  start (document, turn <= KEEP_TURN_FLIP_Y ? _ ("Flip") : _ ("Turn"), &kind,
         (Edit){ .turn = turn });
}

/* The name of the undo step. */
const char *
keep_grip_role_get_label (KeepGripRole role)
{
  static const char *const labels[] = { [KEEP_GRIP_POINT] = N_ ("Move a Point"),
                                        [KEEP_GRIP_NEW_POINT] = N_ ("Add a Point"),
                                        [KEEP_GRIP_SIZE] = N_ ("Resize"),
                                        [KEEP_GRIP_ROTATION] = N_ ("Turn") };

  return _ (labels[role]);
}

static gboolean
run_drag (KeepTransaction *transaction, gpointer data, KeepProgress *progress, GError **error)
{
  const Edit *edit = data;

  return keep_selection_count (edit->records) != 1 ||
         keep_transaction_drag_grip (transaction, keep_selection_get (edit->records, 0),
                                     &edit->grip, edit->point, edit->is_free, error);
}

void
keep_edit_drag_grip (KeepDocument *document,
                     const KeepFigureGrip *grip,
                     KeepVector distance,
                     gboolean is_free)
{
  static const KeepLongEdit kind = { run_drag, NULL, free_edit };

  start (document, keep_grip_role_get_label (grip->role), &kind,
         (Edit){ .point = distance, .grip = *grip, .is_free = is_free });
}

static gboolean
run_set (KeepTransaction *transaction, gpointer data, KeepProgress *progress, GError **error)
{
  const Edit *edit = data;
  guint count = keep_selection_count (edit->records);

  for (guint i = 0; i < count; i++)
    {
      const KeepPartRef *subject = keep_selection_get (edit->records, i);

      if (!keep_progress_report (progress, (double) i / count, error) ||
          !(edit->target.handle != 0
                ? keep_transaction_set_reference (transaction, subject, edit->text, edit->index,
                                                  &edit->target, error)
                : keep_transaction_set_point (transaction, subject, edit->text, edit->index,
                                              edit->point, error)))
        return FALSE;
    }
  return TRUE;
}

static const KeepLongEdit setting = { run_set, NULL, free_edit };

void
keep_edit_set_point (KeepDocument *document, const char *field, int index, KeepVector point)
{
  start (document, _ ("Set a Point"), &setting,
         (Edit){ .text = g_strdup (field), .index = index, .point = point });
}

void
keep_edit_set_reference (KeepDocument *document,
                         const char *field,
                         int index,
                         const KeepPartRef *target)
{
  start (document, _ ("Set a Reference"), &setting,
         (Edit){ .text = g_strdup (field),
                 .index = index,
                 .target = { target->handle, g_strdup (target->part) } });
}

static gboolean
run_add (KeepTransaction *transaction, gpointer data, KeepProgress *progress, GError **error)
{
  Edit *edit = data;
  KeepHandle handle =
      keep_transaction_add_record (transaction, KEEP_KIND_ENTITIES, edit->text, error);

  if (handle != 0)
    keep_selection_add (edit->records, handle, "");
  return handle != 0 && keep_transaction_set_parts_layer (
                            transaction, keep_selection_get (edit->records, 0), edit->layer, error);
}

/* Selects the new record. */
void
keep_edit_add_shape (KeepDocument *document, const KeepRecord *shape)
{
  static const KeepLongEdit kind = { run_add, select_result, free_edit };
  Edit edit;

  if (!keep_document_may_add_records (document))
    return;
  edit = (Edit){ keep_selection_new (), .text = keep_record_dup_text (shape),
                 .layer = keep_document_get_layer (document) };
  keep_document_edit_records (document, _ ("Draw a Shape"), &kind, g_memdup2 (&edit, sizeof edit));
}

static gboolean
run_set_layer (KeepTransaction *transaction, gpointer data, KeepProgress *progress, GError **error)
{
  const Edit *edit = data;
  guint count = keep_selection_count (edit->records);

  for (guint i = 0; i < count; i++)
    if (!keep_progress_report (progress, (double) i / count, error) ||
        !keep_transaction_set_parts_layer (transaction, keep_selection_get (edit->records, i),
                                           edit->layer, error))
      return FALSE;
  return TRUE;
}

/* Puts the selected records in an object layer. Any other @layer puts them over all layers. */
void
keep_edit_set_records_layer (KeepDocument *document, KeepLayer layer)
{
  static const KeepLongEdit kind = { run_set_layer, NULL, free_edit };

  start (document, _ ("Move Records to a Layer"), &kind, (Edit){ .layer = layer });
}
