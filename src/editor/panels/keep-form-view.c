/* The widgets for a form's controls. The widgets are kept through an edit that only changes values.
 */

#include "config.h"

#include "document/keep-field-edits.h"
#include "panels/keep-form-view.h"
#include "widgets/keep-widgets.h"

/* A slider that is dragged makes one undo step, once it has rested this many milliseconds. */
#define SLIDER_REST 400
#define LABEL_CHARACTERS 11

struct _KeepFormView
{
  GtkBox parent_instance;

  KeepDocument *document;
  KeepHandle handle;
  GArray *controls;
  GPtrArray *widgets; /* one for each control */
  GtkWidget *pending; /* changed, and not yet applied */
  guint rest_source;
  gboolean is_syncing;
  gboolean has_failed; /* the last control that was submitted */
};

G_DEFINE_FINAL_TYPE (KeepFormView, keep_form_view, GTK_TYPE_BOX)

static KeepFormView *
find_in_focus (GtkWindow *window)
{
  GtkWidget *focus = gtk_window_get_focus (window);

  return focus != NULL ? KEEP_FORM_VIEW (gtk_widget_get_ancestor (focus, KEEP_TYPE_FORM_VIEW))
                       : NULL;
}

static const KeepControl *
get_control (KeepFormView *self, GtkWidget *widget)
{
  guint index = 0;

  g_ptr_array_find (self->widgets, widget, &index);
  return &g_array_index (self->controls, KeepControl, index);
}

static char *
dup_input (GtkWidget *widget)
{
  if (GTK_IS_RANGE (widget))
    return keep_text_dup_number (gtk_range_get_value (GTK_RANGE (widget)));
  if (GTK_IS_SWITCH (widget))
    return g_strdup (gtk_switch_get_active (GTK_SWITCH (widget)) ? "true" : "false");
  return g_strstrip (
      g_strdup (GTK_IS_EDITABLE (widget) ? gtk_editable_get_text (GTK_EDITABLE (widget)) : ""));
}

static void
show_value (KeepFormView *self, GtkWidget *widget, const KeepControl *control)
{
  self->is_syncing = TRUE;
  if (GTK_IS_RANGE (widget))
    {
      gtk_range_set_range (GTK_RANGE (widget), control->least, control->most);
      gtk_range_set_value (GTK_RANGE (widget), g_ascii_strtod (control->text, NULL));
    }
  else if (GTK_IS_SWITCH (widget))
    gtk_switch_set_active (GTK_SWITCH (widget), g_str_equal (control->text, "true"));
  else if (GTK_IS_EDITABLE (widget) &&
           !g_str_equal (gtk_editable_get_text (GTK_EDITABLE (widget)), control->text))
    gtk_editable_set_text (GTK_EDITABLE (widget), control->text);
  self->is_syncing = FALSE;
}

static void
on_submitted (gpointer owner, const char *pointer, const GError *error)
{
  KeepFormView *self = owner;

  self->has_failed = error != NULL;
  if (error != NULL)
    keep_document_say (self->document, error->message);
}

/* A slow change is still under way afterwards, and so has not failed. */
static gboolean
submit (KeepFormView *self, GtkWidget *widget)
{
  g_autofree char *text = dup_input (widget);
  guint index = 0;

  g_ptr_array_find (self->widgets, widget, &index);
  self->has_failed = FALSE;
  keep_edit_submit (self->document, self->handle, self->controls, index, text, on_submitted, self);
  if (self->has_failed)
    show_value (self, widget, get_control (self, widget));
  return !self->has_failed;
}

/* Puts what is being typed or dragged into the room. FALSE if that is faulty. */
gboolean
keep_form_view_apply (KeepFormView *self)
{
  GtkWidget *widget = g_steal_pointer (&self->pending);

  g_clear_handle_id (&self->rest_source, g_source_remove);
  if (widget == NULL)
    return TRUE;
  return submit (self, widget);
}

static gboolean
on_rested (gpointer self)
{
  KEEP_FORM_VIEW (self)->rest_source = 0;
  keep_form_view_apply (self);
  return G_SOURCE_REMOVE;
}

static void
on_changed (GtkWidget *widget, KeepFormView *self)
{
  /* The entry that adds an item acts only on Enter, so that half a word never becomes an item. */
  if (self->is_syncing || get_control (self, widget)->type == KEEP_CONTROL_APPEND)
    return;
  if (self->pending != widget)
    keep_form_view_apply (self);
  self->pending = widget;
  g_clear_handle_id (&self->rest_source, g_source_remove);
  if (GTK_IS_RANGE (widget))
    self->rest_source = g_timeout_add (SLIDER_REST, on_rested, self);
}

static void
on_entered (GtkWidget *entry, KeepFormView *self)
{
  if (!keep_form_view_apply (self))
    return;
  if (get_control (self, entry)->type == KEEP_CONTROL_APPEND)
    submit (self, entry);
}

static void
on_switched (GtkWidget *widget, GParamSpec *pspec, KeepFormView *self)
{
  if (self->is_syncing)
    return;
  if (keep_form_view_apply (self))
    submit (self, widget);
}

static void
on_clicked (GtkWidget *widget, KeepFormView *self)
{
  const KeepControl *control = get_control (self, widget);

  if (control->type == KEEP_CONTROL_SAVE_OWNED)
    gtk_widget_activate_action (widget, "room.save-owned", "s", control->text);
  else if (keep_form_view_apply (self))
    submit (self, widget);
}

/* Takes back what is being typed or dragged. Returns whether there was any. */
gboolean
keep_form_view_revert_focused (GtkWindow *window)
{
  KeepFormView *self = find_in_focus (window);
  GtkWidget *widget = self != NULL ? g_steal_pointer (&self->pending) : NULL;

  if (widget != NULL)
    show_value (self, widget, get_control (self, widget));
  return widget != NULL;
}

/* Whether the focus is in a form with something typed that is not in the room yet. */
gboolean
keep_form_view_is_pending (GtkWindow *window)
{
  return find_in_focus (window) != NULL && find_in_focus (window)->pending != NULL;
}

static gboolean
on_key (
    GtkEventController *keys, guint key, guint code, GdkModifierType modifiers, KeepFormView *self)
{
  if (key != GDK_KEY_Escape)
    return GDK_EVENT_PROPAGATE;
  return keep_form_view_revert_focused (keep_get_window (self));
}

static gboolean
on_completed (GtkEntryCompletion *completion,
              GtkTreeModel *model,
              GtkTreeIter *iter,
              KeepFormView *self)
{
  g_autofree char *word = NULL;

  gtk_tree_model_get (model, iter, 0, &word, -1);
  gtk_editable_set_text (GTK_EDITABLE (gtk_entry_completion_get_entry (completion)), word);
  on_entered (gtk_entry_completion_get_entry (completion), self);
  return GDK_EVENT_STOP;
}

/* Listing the suggestions reads the whole room, so it waits until an entry gets the focus. */
static void
on_entry_focused (GtkEventController *focus, KeepFormView *self)
{
  GtkWidget *entry = gtk_event_controller_get_widget (focus);
  g_auto (GStrv) words = keep_snapshot_list_suggestions (
      keep_document_get_snapshot (self->document), get_control (self, entry)->suggestions);
  g_autoptr (GtkListStore) store = gtk_list_store_new (1, G_TYPE_STRING);
  g_autoptr (GtkEntryCompletion) completion =
      g_object_new (GTK_TYPE_ENTRY_COMPLETION, "model", store, NULL);

  if (words[0] == NULL || gtk_entry_get_completion (GTK_ENTRY (entry)) != NULL)
    return;
  for (gsize i = 0; words[i] != NULL; i++)
    gtk_list_store_insert_with_values (store, NULL, -1, 0, words[i], -1);
  gtk_entry_completion_set_text_column (completion, 0);
  g_signal_connect_object (completion, "match-selected", G_CALLBACK (on_completed), self, 0);
  gtk_entry_set_completion (GTK_ENTRY (entry), completion);
}

static GtkWidget *
make_entry (KeepFormView *self, const KeepControl *control)
{
  GtkWidget *entry = g_object_new (
      GTK_TYPE_ENTRY, "width-chars", 3, "max-width-chars", 3, "hexpand", control->column <= 1,
      "placeholder-text", control->type == KEEP_CONTROL_APPEND ? control->label : NULL,
      "tooltip-text", control->column > 0 ? control->label : NULL, NULL);
  GtkEventController *focus = gtk_event_controller_focus_new ();

  g_signal_connect_object (entry, "changed", G_CALLBACK (on_changed), self, 0);
  g_signal_connect_object (entry, "activate", G_CALLBACK (on_entered), self, 0);
  g_signal_connect_object (focus, "enter", G_CALLBACK (on_entry_focused), self, 0);
  g_signal_connect_object (focus, "leave", G_CALLBACK (keep_form_view_apply), self,
                           G_CONNECT_SWAPPED);
  gtk_widget_add_controller (entry, focus);
  return entry;
}

/* The wheel scrolls the panel. It must not change each stat that passes under the pointer. */
static void
ignore_wheel (GtkWidget *slider)
{
  g_autoptr (GListModel) controllers = gtk_widget_observe_controllers (slider);

  for (guint i = 0; i < g_list_model_get_n_items (controllers); i++)
    {
      g_autoptr (GtkEventController) controller = g_list_model_get_item (controllers, i);

      if (GTK_IS_EVENT_CONTROLLER_SCROLL (controller))
        gtk_event_controller_set_propagation_phase (controller, GTK_PHASE_NONE);
    }
}

static GtkWidget *
make_slider (KeepFormView *self, const KeepControl *control)
{
  double span = control->most - control->least;
  GtkWidget *slider = g_object_new (GTK_TYPE_SCALE, "hexpand", TRUE, "draw-value", TRUE,
                                    "value-pos", GTK_POS_RIGHT, "digits", span <= 2 ? 2 : 1, NULL);

  gtk_range_set_increments (GTK_RANGE (slider), span <= 2 ? 0.05 : 1, span / 10);
  ignore_wheel (slider);
  g_signal_connect_object (slider, "value-changed", G_CALLBACK (on_changed), self, 0);
  return slider;
}

static GtkWidget *
make_widget (KeepFormView *self, const KeepControl *control)
{
  GtkWidget *widget;

  if (control->type == KEEP_CONTROL_HEADING)
    return g_object_new (GTK_TYPE_LABEL, "label", control->label, "xalign", 0.0, "margin-top", 8,
                         "ellipsize", PANGO_ELLIPSIZE_END, "hexpand", control->column < 2,
                         "margin-end", control->column < 2 ? 0 : 30, "css-classes",
                         (const char *[]){ control->column < 2 ? "heading" : "caption", NULL },
                         NULL);
  if (control->type == KEEP_CONTROL_SLIDER)
    return make_slider (self, control);
  if (control->type == KEEP_CONTROL_SWITCH)
    {
      widget = g_object_new (GTK_TYPE_SWITCH, "valign", GTK_ALIGN_CENTER, NULL);
      g_signal_connect_object (widget, "notify::active", G_CALLBACK (on_switched), self, 0);
      return widget;
    }
  if (control->type <= KEEP_CONTROL_APPEND)
    return make_entry (self, control);
  widget = control->type == KEEP_CONTROL_REMOVE
               ? g_object_new (GTK_TYPE_BUTTON, "icon-name", "list-remove-symbolic", "has-frame",
                               FALSE, "tooltip-text", control->label, NULL)
               : g_object_new (GTK_TYPE_BUTTON, "label", control->label, "hexpand", TRUE, NULL);
  g_signal_connect_object (widget, "clicked", G_CALLBACK (on_clicked), self, 0);
  return widget;
}

static void
add_widget (KeepFormView *self, const KeepControl *control)
{
  GtkWidget *widget = make_widget (self, control);
  GtkBox *row;

  if (control->column <= 1)
    gtk_box_append (GTK_BOX (self), gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 4));
  row = GTK_BOX (gtk_widget_get_last_child (GTK_WIDGET (self)));
  if (control->column == 0 && control->type > KEEP_CONTROL_HEADING &&
      control->type < KEEP_CONTROL_APPEND)
    gtk_box_append (row,
                    g_object_new (GTK_TYPE_LABEL, "label", control->label, "xalign", 0.0,
                                  "ellipsize", PANGO_ELLIPSIZE_END, "width-chars", LABEL_CHARACTERS,
                                  "max-width-chars", LABEL_CHARACTERS, NULL));
  keep_set_accessible_label (widget, control->label);
  gtk_box_append (row, widget);
  g_ptr_array_add (self->widgets, widget);
}

static gboolean
is_like (const KeepControl *a, const KeepControl *b)
{
  return a->type == b->type && g_str_equal (a->pointer, b->pointer) &&
         g_str_equal (a->label, b->label);
}

static gboolean
has_same_shape (GArray *old, GArray *controls)
{
  gboolean is_same = old != NULL && old->len == controls->len;

  for (guint i = 0; is_same && i < old->len; i++)
    is_same =
        is_like (&g_array_index (old, KeepControl, i), &g_array_index (controls, KeepControl, i));
  return is_same;
}

static const KeepControl *
find_focused (KeepFormView *self)
{
  for (guint i = 0; i < self->widgets->len; i++)
    if ((gtk_widget_get_state_flags (self->widgets->pdata[i]) & GTK_STATE_FLAG_FOCUS_WITHIN) != 0)
      return &g_array_index (self->controls, KeepControl, i);
  return NULL;
}

/* @subject is NULL for no form at all. */
void
keep_form_view_show (KeepFormView *self, KeepDocument *document, const KeepPartRef *subject)
{
  KeepHandle handle = subject != NULL ? subject->handle : 0;
  const KeepControl *focused = handle == self->handle ? find_focused (self) : NULL;
  GArray *controls =
      subject != NULL ? keep_snapshot_list_controls (keep_document_get_snapshot (document), subject)
                      : g_array_new (FALSE, FALSE, sizeof (KeepControl));
  g_autoptr (GArray) old = self->controls;

  self->document = document;
  self->controls = controls;
  if (handle != self->handle || !has_same_shape (old, controls))
    {
      self->pending = NULL;
      keep_box_empty (GTK_BOX (self));
      g_ptr_array_set_size (self->widgets, 0);
      for (guint i = 0; i < controls->len; i++)
        add_widget (self, &g_array_index (controls, KeepControl, i));
      for (guint i = 0; focused != NULL && i < controls->len; i++)
        if (is_like (focused, &g_array_index (controls, KeepControl, i)))
          gtk_widget_grab_focus (self->widgets->pdata[i]);
    }
  self->handle = handle;
  for (guint i = 0; i < controls->len; i++)
    if (self->widgets->pdata[i] != self->pending)
      show_value (self, self->widgets->pdata[i], &g_array_index (controls, KeepControl, i));
  gtk_widget_set_visible (GTK_WIDGET (self), controls->len > 0);
  gtk_widget_set_sensitive (GTK_WIDGET (self), !keep_document_is_read_only (document));
}

static void
keep_form_view_dispose (GObject *object)
{
  KeepFormView *self = KEEP_FORM_VIEW (object);

  self->pending = NULL;
  g_clear_handle_id (&self->rest_source, g_source_remove);
  G_OBJECT_CLASS (keep_form_view_parent_class)->dispose (object);
  g_clear_pointer (&self->controls, g_array_unref);
  g_clear_pointer (&self->widgets, g_ptr_array_unref);
}

static void
keep_form_view_class_init (KeepFormViewClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = keep_form_view_dispose;
}

static void
keep_form_view_init (KeepFormView *self)
{
  GtkEventController *keys = gtk_event_controller_key_new ();

  self->widgets = g_ptr_array_new ();
  g_signal_connect_object (keys, "key-pressed", G_CALLBACK (on_key), self, 0);
  gtk_widget_add_controller (GTK_WIDGET (self), keys);
}
