/* The form of whatever is selected in a document, readable or raw. A worker makes a large one, and
 * another finds the records that references name. */

#include "config.h"

#include "form/keep-control-list.h"
#include "form/keep-form-view.h"

/* The form for this many bytes takes a few milliseconds. */
#define MOST_BYTES_AT_ONCE 16000

struct _KeepFormView
{
  AdwBin parent_instance;

  KeepControlList *list;
  GtkLabel *note;

  KeepDocument *document;
  KeepFormStyle style;
  KeepIdIndex *ids; /* may be NULL, or a little behind */
  char *revealed;   /* the field to go to once the form is in; else NULL */
  gboolean shows_room;
  gboolean is_stale;
  gboolean has_stale_ids;
};

G_DEFINE_FINAL_TYPE (KeepFormView, keep_form_view, ADW_TYPE_BIN)

enum
{
  PROP_RAW = 1,
};

typedef struct
{
  KeepSnapshot *snapshot;
  KeepSelection *selection;
  KeepFormStyle style;
  KeepIdIndex *ids;
  KeepForm *form;
} Work;

static void
free_work (gpointer data)
{
  Work *work = data;

  keep_snapshot_unref (work->snapshot);
  g_clear_pointer (&work->selection, keep_selection_free);
  g_clear_pointer (&work->ids, keep_id_index_unref);
  g_clear_pointer (&work->form, keep_form_unref);
  g_free (work);
}

static Work *
new_work (KeepFormView *self)
{
  return g_memdup2 (&(Work){ keep_snapshot_ref (keep_document_get_snapshot (self->document)) },
                    sizeof (Work));
}

static void
show_note (KeepFormView *self, const char *note)
{
  gtk_label_set_text (self->note, note != NULL ? note : "");
  gtk_widget_set_visible (GTK_WIDGET (self->note), note != NULL);
  gtk_widget_set_visible (GTK_WIDGET (self->list), note == NULL);
}

static gboolean
make_form (gpointer data, KeepProgress *progress, GError **error)
{
  Work *work = data;

  work->form =
      keep_form_new (work->snapshot, work->selection, work->style, work->ids, progress, error);
  return work->form != NULL;
}

static void
on_form_made (gpointer owner, gpointer data, const GError *error)
{
  KeepFormView *self = owner;
  KeepForm *form = ((Work *) data)->form;
  g_autofree char *revealed = g_steal_pointer (&self->revealed);

  if (error != NULL)
    {
      show_note (self, error->message);
      return;
    }
  keep_control_list_show (self->list, self->document, form);
  if (revealed != NULL)
    keep_control_list_reveal (self->list, revealed);
  gtk_widget_set_can_target (GTK_WIDGET (self->list), TRUE);
  show_note (self, form->controls->len > 0  ? NULL
                   : form->subjects != NULL ? _ ("These records have no field in common")
                                            : _ ("No fields"));
}

static const KeepJobClass form_job = { make_form, on_form_made, free_work };

/* Showing a room, or picking among many changed records, has used up the frame already. */
static gboolean
is_quick (KeepFormView *self, KeepSnapshot *snapshot, const KeepSelection *selection)
{
  g_autoptr (KeepRecord) record = NULL;

  if (gtk_widget_get_width (GTK_WIDGET (self)) == 0 ||
      keep_snapshot_has_many_changed_records (snapshot))
    return FALSE;
  if (keep_selection_count (selection) != 1)
    return keep_selection_count (selection) == 0 &&
           keep_snapshot_get_header (snapshot).length <= MOST_BYTES_AT_ONCE;
  record = keep_snapshot_dup_record (snapshot, keep_selection_get (selection, 0)->handle, NULL);
  return record == NULL || keep_record_get_json (record).length <= MOST_BYTES_AT_ONCE;
}

/* Until a new form is in, a row's pointer may lead to another value than it shows. So the rows take
 * no clicks meanwhile. */
static void
start_form (KeepFormView *self)
{
  Work *work = new_work (self);

  work->selection = keep_selection_copy (keep_document_get_selection (self->document));
  work->style = self->style;
  work->ids = self->ids != NULL ? keep_id_index_ref (self->ids) : NULL;
  if (!is_quick (self, work->snapshot, work->selection))
    {
      gtk_widget_set_can_target (GTK_WIDGET (self->list), FALSE);
      keep_job_start (&form_job, self, work);
      return;
    }
  keep_job_abandon (self, &form_job);
  make_form (work, NULL, NULL);
  on_form_made (self, work, NULL);
  free_work (work);
}

static gboolean
index_ids (gpointer data, KeepProgress *progress, GError **error)
{
  Work *work = data;

  work->ids = keep_id_index_new (work->snapshot, progress, error);
  return work->ids != NULL;
}

static void update (KeepFormView *self);

static void
on_ids_indexed (gpointer owner, gpointer data, const GError *error)
{
  KeepFormView *self = owner;
  Work *work = data;

  if (error != NULL)
    return;
  self->is_stale |= self->ids == NULL || !keep_id_index_equal (self->ids, work->ids);
  g_clear_pointer (&self->ids, keep_id_index_unref);
  self->ids = g_steal_pointer (&work->ids);
  update (self);
}

static void
update (KeepFormView *self)
{
  static const KeepJobClass index_job = { index_ids, on_ids_indexed, free_work, .is_chore = TRUE };

  if (self->document == NULL || !gtk_widget_get_mapped (GTK_WIDGET (self)))
    return;
  if (self->is_stale)
    start_form (self);
  self->is_stale = FALSE;
  if (self->has_stale_ids && self->style == KEEP_FORM_READABLE &&
      !keep_job_is_running (self, &index_job))
    {
      self->has_stale_ids = FALSE;
      keep_job_start (&index_job, self, new_work (self));
    }
}

static void
on_settled (KeepFormView *self, const KeepDirtyRegion *changes)
{
  self->has_stale_ids |= changes->kinds != 0 || changes->everything;
  self->is_stale |=
      changes->everything || (self->shows_room ? changes->header : changes->kinds != 0);
  update (self);
}

/* The rows belong to what was selected before, so they must not be typed into meanwhile. */
static void
on_selection_changed (KeepFormView *self)
{
  gboolean showed_room = self->shows_room;

  keep_form_view_apply (self);
  self->shows_room = keep_selection_count (keep_document_get_selection (self->document)) == 0;
  if (showed_room && self->shows_room)
    return;
  g_clear_pointer (&self->revealed, g_free);
  keep_job_abandon (self, &form_job);
  self->is_stale = TRUE;
  update (self);
  if (keep_job_is_running (self, &form_job))
    show_note (self, _ ("Loading…"));
}

/* Call this once. */
void
keep_form_view_follow (KeepFormView *self, KeepDocument *document)
{
  self->document = g_object_ref (document);
  self->shows_room = keep_selection_count (keep_document_get_selection (document)) == 0;
  self->is_stale = self->has_stale_ids = TRUE;
  g_signal_connect_object (document, "settled", G_CALLBACK (on_settled), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (document, "selection-changed", G_CALLBACK (on_selection_changed), self,
                           G_CONNECT_SWAPPED);
  update (self);
}

/* Puts what is being typed or dragged into the room. FALSE if that is faulty. */
gboolean
keep_form_view_apply (KeepFormView *self)
{
  return keep_control_list_apply (self->list);
}

/* Goes to a field of what is selected. */
void
keep_form_view_reveal (KeepFormView *self, const char *pointer)
{
  g_free (self->revealed);
  self->revealed = g_strdup (pointer);
  self->is_stale = TRUE;
  update (self);
}

static void
keep_form_view_map (GtkWidget *widget)
{
  GTK_WIDGET_CLASS (keep_form_view_parent_class)->map (widget);
  update (KEEP_FORM_VIEW (widget));
}

static void
keep_form_view_set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  KEEP_FORM_VIEW (object)->style = g_value_get_boolean (value) ? KEEP_FORM_RAW : KEEP_FORM_READABLE;
  gtk_widget_set_css_classes (
      GTK_WIDGET (object),
      (const char *[]){ "form", g_value_get_boolean (value) ? "raw" : "readable", NULL });
}

static void
keep_form_view_dispose (GObject *object)
{
  KeepFormView *self = KEEP_FORM_VIEW (object);

  keep_job_abandon (self, NULL);
  if (self->document != NULL)
    g_signal_handlers_disconnect_by_data (self->document, self);
  g_clear_object (&self->document);
  g_clear_pointer (&self->ids, keep_id_index_unref);
  g_clear_pointer (&self->revealed, g_free);
  G_OBJECT_CLASS (keep_form_view_parent_class)->dispose (object);
}

static void
keep_form_view_class_init (KeepFormViewClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->set_property = keep_form_view_set_property;
  G_OBJECT_CLASS (klass)->dispose = keep_form_view_dispose;
  widget_class->map = keep_form_view_map;
  g_object_class_install_property (
      G_OBJECT_CLASS (klass), PROP_RAW,
      g_param_spec_boolean ("raw", NULL, NULL, FALSE, G_PARAM_WRITABLE | G_PARAM_CONSTRUCT_ONLY));
  g_type_ensure (KEEP_TYPE_CONTROL_LIST);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               KEEP_RESOURCE ("form/keep-form-view.ui"));
  gtk_widget_class_bind_template_child (widget_class, KeepFormView, list);
  gtk_widget_class_bind_template_child (widget_class, KeepFormView, note);
}

static void
keep_form_view_init (KeepFormView *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
