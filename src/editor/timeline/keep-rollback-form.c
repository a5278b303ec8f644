/* Whose changes to take back, when and where. While it is in sight, the room is compared with what
 * it would become, and the form lists what would be left and whose goods would move. */

#include "config.h"

#include "document/keep-document-past.h"
#include "document/keep-reveal.h"
#include "timeline/keep-rollback-form.h"
#include "timeline/keep-rolling-back.h"
#include "widgets/keep-drop-down.h"
#include "widgets/keep-widgets.h"

#define DELAY_MILLISECONDS 300
#define MOST_ROWS 50

struct _KeepRollbackForm
{
  KeepPanel parent_instance;

  GtkDropDown *author;
  GtkEditable *since;
  GtkEditable *until;
  GtkCheckButton *in_selection;
  GtkLabel *summary;
  GtkListBox *list;
  GtkWidget *confirm;

  GStrv authors; /* those of the drop-down; NULL until they are read */
  char *by;      /* NULL for the one with the latest change */
  KeepRollbackChoice choice;
  KeepRoom *preview; /* that the document was last compared with */
  guint64 revision;  /* of the room that it was made from */
  guint delay_source;
};

G_DEFINE_FINAL_TYPE (KeepRollbackForm, keep_rollback_form, KEEP_TYPE_PANEL)

typedef struct
{
  KeepJournal *journal;
  KeepRollbackChoice choice;
  char *by;
  gboolean needs_authors;
  GStrv authors;
  KeepRoom *room; /* a fork, in which the rollback is made */
  KeepRollback *rollback;
} Trial;

static gboolean
run_trial (gpointer data, KeepProgress *progress, GError **error)
{
  Trial *trial = data;
  g_autoptr (KeepTransaction) transaction = NULL;

  if (!keep_journal_open (trial->journal, progress, error) ||
      (trial->needs_authors &&
       (trial->authors = keep_journal_list_authors (trial->journal, progress, error)) == NULL))
    return FALSE;
  if (trial->by == NULL && trial->authors != NULL)
    trial->by = g_strdup (trial->authors[0]);
  if (trial->by == NULL)
    return TRUE;
  trial->choice.by = trial->by;
  trial->rollback = keep_rollback_new (trial->journal, &trial->choice, progress, error);
  transaction = trial->rollback != NULL ? keep_transaction_new (trial->room, "", error) : NULL;
  if (transaction == NULL || !keep_rollback_apply (trial->rollback, transaction, progress, error))
    return FALSE;
  keep_change_set_free (keep_transaction_commit (transaction));
  return TRUE;
}

static void
free_trial (gpointer data)
{
  Trial *trial = data;

  g_clear_pointer (&trial->rollback, keep_rollback_free);
  g_object_unref (trial->room);
  keep_journal_unref (trial->journal);
  g_strfreev (trial->authors);
  g_free (trial->by);
  g_free (trial);
}

/* A row with @cells leads there. */
static void
add_row (KeepRollbackForm *self, const char *text, const char *style, KeepRect cells)
{
  GtkWidget *label = g_object_new (GTK_TYPE_LABEL, "label", text, "xalign", 0.0, "wrap", TRUE,
                                   "wrap-mode", PANGO_WRAP_WORD_CHAR, NULL);
  GtkWidget *row = g_object_new (GTK_TYPE_LIST_BOX_ROW, "child", label, "activatable",
                                 !keep_rect_is_empty (cells), NULL);

  gtk_widget_add_css_class (label, style);
  g_object_set_data_full (G_OBJECT (row), "cells", g_memdup2 (&cells, sizeof cells), g_free);
  gtk_list_box_append (self->list, row);
}

static void
add_rest (KeepRollbackForm *self, guint count)
{
  g_autofree char *text = g_strdup_printf (_ ("and %u more"), count - MOST_ROWS);

  if (count > MOST_ROWS)
    add_row (self, text, "dim-label", (KeepRect){ 0 });
}

static void
list_consequences (KeepRollbackForm *self, const KeepRollback *rollback)
{
  if (rollback->leftovers->len > 0)
    add_row (self, _ ("Left as It Is"), "heading", (KeepRect){ 0 });
  for (guint i = 0; i < MIN (rollback->leftovers->len, MOST_ROWS); i++)
    {
      const KeepLeftover *leftover = &g_array_index (rollback->leftovers, KeepLeftover, i);
      g_autofree char *text = keep_leftover_describe (leftover);

      add_row (self, text, "body", leftover->cells);
    }
  add_rest (self, rollback->leftovers->len);
  if (rollback->transfers->len > 0)
    add_row (self, _ ("Goods"), "heading", (KeepRect){ 0 });
  for (guint i = 0; i < MIN (rollback->transfers->len, MOST_ROWS); i++)
    add_row (self, ((KeepTransfer *) rollback->transfers->pdata[i])->message, "body",
             (KeepRect){ 0 });
  add_rest (self, rollback->transfers->len);
}

static void
show_authors (KeepRollbackForm *self, Trial *trial)
{
  g_autoptr (GtkStringList) names = gtk_string_list_new (NULL);
  guint chosen = GTK_INVALID_LIST_POSITION;

  for (guint i = 0; trial->authors[i] != NULL; i++)
    {
      gtk_string_list_take (names, keep_author_dup_shown (trial->authors[i]));
      if (g_strcmp0 (trial->authors[i], trial->by) == 0)
        chosen = i;
    }
  /* One who has only moved about is not in the list. */
  if (chosen == GTK_INVALID_LIST_POSITION && trial->by != NULL)
    {
      chosen = g_strv_length (trial->authors);
      trial->authors = g_renew (char *, trial->authors, chosen + 2);
      trial->authors[chosen] = g_strdup (trial->by);
      trial->authors[chosen + 1] = NULL;
      gtk_string_list_take (names, keep_author_dup_shown (trial->by));
    }
  gtk_drop_down_set_model (self->author, G_LIST_MODEL (names));
  gtk_drop_down_set_selected (self->author, chosen);
  self->authors = g_steal_pointer (&trial->authors);
  g_free (self->by);
  self->by = g_strdup (trial->by);
}

static void
show_preview (KeepRollbackForm *self, const Trial *trial)
{
  KeepDocument *document = keep_panel_get_document (self);
  const KeepChangeSet *changes = trial->rollback->changes;

  list_consequences (self, trial->rollback);
  if (keep_change_set_is_empty (changes))
    {
      gtk_label_set_text (self->summary, _ ("There is nothing to take back"));
      return;
    }
  keep_label_printf (self->summary, _ ("Cells to take back: %'lu\nRecords to take back: %'u"),
                     (gulong) keep_change_set_count_cells (changes),
                     keep_change_set_count_records (changes));
  /* What is saved from now on, such as the user's own work, was not in the preview. */
  self->choice.until = MIN (self->choice.until, keep_journal_get_extent (trial->journal)->end);
  gtk_widget_set_sensitive (self->confirm, TRUE);
  g_set_object (&self->preview, trial->room);
  keep_document_compare (document, trial->room, _ ("After the rollback"), FALSE);
  g_object_set (keep_panel_get_canvas (self), "split", 0.0, NULL);
}

static void
on_tried (gpointer owner, gpointer data, const GError *error)
{
  KeepRollbackForm *self = owner;
  Trial *trial = data;

  if (trial->authors != NULL)
    show_authors (self, trial);
  if (g_error_matches (error, KEEP_ERROR, KEEP_ERROR_CHANGED) && trial->rollback != NULL &&
      keep_room_is_modified (keep_document_get_room (keep_panel_get_document (self))))
    gtk_label_set_text (self->summary,
                        _ ("You have changed some of that since. Save to see the preview"));
  else if (error != NULL)
    gtk_label_set_text (self->summary, error->message);
  else if (trial->rollback == NULL)
    gtk_label_set_text (self->summary, _ ("The journal has no changes yet"));
  else
    show_preview (self, trial);
}

static const KeepJobClass trial_job = { run_trial, on_tried, free_trial };

static gboolean
read_time (GtkEditable *entry, gboolean is_end, gint64 *at, GError **error)
{
  g_autofree char *text = g_strstrip (g_strdup (gtk_editable_get_text (entry)));
  gboolean is_valid = *text == '\0' || keep_journal_time_parse_local (text, is_end, at, error);

  keep_set_css_class (entry, "error", !is_valid);
  return is_valid;
}

static void
start_trial (gpointer data)
{
  KeepRollbackForm *self = data;
  KeepDocument *document = keep_panel_get_document (self);
  const KeepRegion *region = keep_document_get_region (document);
  g_autoptr (GError) error = NULL;
  Trial trial = { .choice = { NULL, G_MININT64, G_MAXINT64 } };

  self->delay_source = 0;
  if (!read_time (self->since, FALSE, &trial.choice.since, &error) ||
      !read_time (self->until, TRUE, &trial.choice.until, &error))
    gtk_label_set_text (self->summary, error->message);
  else if (gtk_check_button_get_active (self->in_selection) && region == NULL)
    gtk_label_set_text (self->summary, _ ("Select the cells with the rectangle (R)"));
  else if (keep_document_get_past (document) != NULL)
    gtk_label_set_text (self->summary, _ ("Go back to the present to see the preview"));
  else if ((trial.journal = keep_session_dup_journal (keep_document_get_session (document))) ==
           NULL)
    gtk_label_set_text (self->summary, _ ("Try again once the room is saved"));
  if (trial.journal == NULL)
    return;
  if (gtk_check_button_get_active (self->in_selection))
    trial.choice.cells = keep_region_get_bounds (region);
  self->choice = trial.choice;
  self->revision = keep_snapshot_get_revision (keep_document_get_snapshot (document));
  trial.by = g_strdup (self->by);
  trial.needs_authors = self->authors == NULL;
  trial.room = keep_room_fork (keep_document_get_room (document));
  keep_job_start (&trial_job, self, g_memdup2 (&trial, sizeof trial));
}

static void
end_preview (KeepRollbackForm *self)
{
  KeepDocument *document = keep_panel_get_document (self);
  const KeepComparison *comparison = keep_document_get_comparison (document);

  g_clear_handle_id (&self->delay_source, g_source_remove);
  keep_job_abandon (self, &trial_job);
  if (comparison != NULL && keep_comparison_get_other (comparison) == self->preview)
    keep_document_stop_comparing (document);
  g_clear_object (&self->preview);
}

/* Only what was shown can be confirmed. */
static void
renew_preview (KeepRollbackForm *self)
{
  if (!gtk_widget_get_mapped (GTK_WIDGET (self)))
    return;
  end_preview (self);
  gtk_widget_set_sensitive (self->confirm, FALSE);
  gtk_label_set_text (self->summary, _ ("Reading the journal…"));
  keep_list_box_truncate (self->list, 0);
  self->delay_source = g_timeout_add_once (DELAY_MILLISECONDS, start_trial, self);
}

static void
on_author_chosen (KeepRollbackForm *self)
{
  guint chosen = gtk_drop_down_get_selected (self->author);

  if (self->authors == NULL || chosen == GTK_INVALID_LIST_POSITION)
    return;
  g_free (self->by);
  self->by = g_strdup (self->authors[chosen]);
  renew_preview (self);
}

static void
on_activated (KeepRollbackForm *self, GObject *row)
{
  keep_document_visit (keep_panel_get_document (self),
                       *(KeepRect *) g_object_get_data (row, "cells"));
}

static void
on_confirmed (KeepRollbackForm *self)
{
  self->choice.by = self->by;
  gtk_widget_activate_action (GTK_WIDGET (self), "room.close-rollback", NULL);
  keep_roll_back (GTK_WIDGET (self), keep_panel_get_document (self), &self->choice);
}

/* Fills the form in afresh. It starts after the moment that is shown, and returns to the present.
 * @author may be NULL. */
void
keep_rollback_form_start (KeepRollbackForm *self, const char *author)
{
  KeepDocument *document = keep_panel_get_document (self);
  const KeepRegion *region = keep_document_get_region (document);
  gint64 at = keep_document_get_moment (document);
  g_autofree char *since = at != KEEP_PRESENT ? keep_journal_time_format_local (at + 1) : NULL;

  g_clear_pointer (&self->authors, g_strfreev);
  g_free (self->by);
  self->by = g_strdup (author);
  gtk_editable_set_text (self->since, since != NULL ? since : "");
  gtk_editable_set_text (self->until, "");
  /* Going to a cell selects it, which is not meant as a limit. */
  gtk_check_button_set_active (self->in_selection,
                               region != NULL && keep_region_count (region) > 1);
  keep_document_show_moment (document, KEEP_PRESENT);
  renew_preview (self);
}

/* A live room changes too often to be tried anew each time. */
static void
keep_rollback_form_refresh (KeepPanel *panel, const KeepDirtyRegion *changes)
{
  KeepRollbackForm *self = KEEP_ROLLBACK_FORM (panel);

  if (gtk_widget_get_mapped (GTK_WIDGET (self)) &&
      !keep_session_is_live (keep_document_get_session (keep_panel_get_document (self))) &&
      self->revision != keep_snapshot_get_revision (keep_panel_get_snapshot (self)))
    renew_preview (self);
}

static void
keep_rollback_form_selection_changed (KeepPanel *panel)
{
  KeepRollbackForm *self = KEEP_ROLLBACK_FORM (panel);

  if (gtk_check_button_get_active (self->in_selection))
    renew_preview (self);
}

static void
keep_rollback_form_attached (KeepPanel *panel)
{
  KeepDocument *document = keep_panel_get_document (panel);

  g_signal_connect_object (document, "moment-changed", G_CALLBACK (renew_preview), panel,
                           G_CONNECT_SWAPPED);
  if (keep_document_get_session (document) != NULL)
    g_signal_connect_object (keep_document_get_session (document), "save-ended",
                             G_CALLBACK (renew_preview), panel, G_CONNECT_SWAPPED);
}

static void
keep_rollback_form_finalize (GObject *object)
{
  g_strfreev (KEEP_ROLLBACK_FORM (object)->authors);
  g_free (KEEP_ROLLBACK_FORM (object)->by);
  G_OBJECT_CLASS (keep_rollback_form_parent_class)->finalize (object);
}

static void
keep_rollback_form_class_init (KeepRollbackFormClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = keep_rollback_form_finalize;
  KEEP_PANEL_CLASS (klass)->attached = keep_rollback_form_attached;
  KEEP_PANEL_CLASS (klass)->refresh = keep_rollback_form_refresh;
  KEEP_PANEL_CLASS (klass)->selection_changed = keep_rollback_form_selection_changed;
  gtk_widget_class_set_template_from_resource (widget_class,
                                               KEEP_RESOURCE ("timeline/keep-rollback-form.ui"));
  gtk_widget_class_bind_template_child (widget_class, KeepRollbackForm, author);
  gtk_widget_class_bind_template_child (widget_class, KeepRollbackForm, since);
  gtk_widget_class_bind_template_child (widget_class, KeepRollbackForm, until);
  gtk_widget_class_bind_template_child (widget_class, KeepRollbackForm, in_selection);
  gtk_widget_class_bind_template_child (widget_class, KeepRollbackForm, summary);
  gtk_widget_class_bind_template_child (widget_class, KeepRollbackForm, list);
  gtk_widget_class_bind_template_child (widget_class, KeepRollbackForm, confirm);
  gtk_widget_class_bind_template_callback (widget_class, renew_preview);
  gtk_widget_class_bind_template_callback (widget_class, end_preview);
  gtk_widget_class_bind_template_callback (widget_class, on_author_chosen);
  gtk_widget_class_bind_template_callback (widget_class, on_activated);
  gtk_widget_class_bind_template_callback (widget_class, on_confirmed);
}

static void
keep_rollback_form_init (KeepRollbackForm *self)
{
  GtkExpression *name = gtk_property_expression_new (GTK_TYPE_STRING_OBJECT, NULL, "string");

  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_drop_down_set_expression (self->author, name);
  gtk_expression_unref (name);
  keep_shorten_drop_down (self->author);
  keep_name_drop_down (self->author, _ ("Author"));
}
