/* The base of the rows that show one control of a form. It keeps track of input that is not in the
 * room yet, and says under the title why some was refused. */

#include "config.h"

#include "document/keep-field-edits.h"
#include "form/keep-control-row.h"
#include "widgets/keep-widgets.h"

typedef struct
{
  KeepDocument *document;
  KeepForm *form;
  const KeepControl *control; /* the form's */
  GtkWidget *input;
  GtkWidget *remove_button; /* NULL until a value can be taken out */
  gboolean is_showing;      /* so the input's signals are not the user's */
  gboolean is_pending;
  gboolean has_failed;
} KeepControlRowPrivate;

G_DEFINE_ABSTRACT_TYPE_WITH_PRIVATE (KeepControlRow, keep_control_row, ADW_TYPE_ACTION_ROW)

static KeepControlRowPrivate *
get_private (gpointer self)
{
  return keep_control_row_get_instance_private (self);
}

KeepDocument *
keep_control_row_get_document (gpointer self)
{
  return get_private (self)->document;
}

KeepForm *
keep_control_row_get_form (gpointer self)
{
  return get_private (self)->form;
}

const KeepControl *
keep_control_row_get_control (gpointer self)
{
  return get_private (self)->control;
}

/* Names the widget that takes the input, and the focus in the row's place. */
void
keep_control_row_set_input (gpointer self, gpointer widget)
{
  get_private (self)->input = widget;
  gtk_widget_set_focusable (self, FALSE);
}

gboolean
keep_control_row_is_showing (gpointer self)
{
  return get_private (self)->is_showing;
}

/* A subclass calls this when its input changes. */
void
keep_control_row_note_input (gpointer self)
{
  get_private (self)->is_pending |= !get_private (self)->is_showing;
}

gboolean
keep_control_row_is_pending (gpointer self)
{
  return get_private (self)->is_pending;
}

static void
show_outcome (KeepControlRow *self, const GError *error)
{
  KeepControlRowPrivate *priv = get_private (self);
  gboolean says_mixed = priv->control->is_mixed && priv->control->type == KEEP_CONTROL_SWITCH;

  priv->has_failed = error != NULL;
  adw_action_row_set_subtitle (ADW_ACTION_ROW (self), error != NULL ? error->message
                                                      : says_mixed  ? _ ("Mixed")
                                                                    : "");
  keep_set_css_class (self, "error", error != NULL);
}

/* Takes back the input. */
void
keep_control_row_revert (gpointer self)
{
  KeepControlRowPrivate *priv = get_private (self);

  priv->is_pending = FALSE;
  priv->is_showing = TRUE;
  KEEP_CONTROL_ROW_GET_CLASS (self)->show_value (self, priv->control);
  priv->is_showing = FALSE;
  show_outcome (self, NULL);
}

/* Refused typing stays, to be corrected. Any other input is taken back. */
static void
on_submitted (gpointer self, const char *pointer, const GError *error)
{
  KeepControlRowPrivate *priv = get_private (self);

  if (error == NULL)
    show_outcome (self, NULL);
  else if (GTK_IS_EDITABLE (priv->input) && gtk_widget_get_mapped (self))
    {
      priv->is_pending = TRUE;
      show_outcome (self, error);
    }
  else
    {
      if (gtk_widget_get_root (self) != NULL)
        keep_control_row_revert (self);
      priv->has_failed = TRUE;
      keep_document_say (priv->document, error->message);
    }
}

/* Has the control's value picked on the canvas. */
void
keep_control_row_pick (gpointer self)
{
  const KeepControl *control = get_private (self)->control;

  gtk_widget_activate_action (self, "room.pick", "(si)", control->field->name, control->index);
}

/* Gives @text to the control. FALSE if it is refused; a slow change has not been, yet. */
gboolean
keep_control_row_submit (gpointer self, const char *text)
{
  KeepControlRowPrivate *priv = get_private (self);

  /* These fields change the whole room, so a dialog previews the change first. */
  if (priv->control->changes_base && text != NULL)
    {
      keep_control_row_revert (self);
      gtk_widget_activate_action (self, "room.propose-base", "(ss)", priv->control->pointer, text);
      return FALSE;
    }
  priv->is_pending = priv->has_failed = FALSE;
  keep_edit_submit (priv->document, priv->form, priv->control, text, on_submitted, self);
  return !priv->has_failed;
}

/* Puts what is being typed or dragged into the room. FALSE if that is faulty. */
gboolean
keep_control_row_apply (gpointer self)
{
  KeepControlRowPrivate *priv = get_private (self);
  g_autofree char *text =
      priv->is_pending ? KEEP_CONTROL_ROW_GET_CLASS (self)->dup_input (self) : NULL;

  if (text == NULL)
    return TRUE;
  if (!g_str_equal (text, priv->control->text))
    return keep_control_row_submit (self, text);
  keep_control_row_revert (self);
  return TRUE;
}

static void
show_name (KeepControlRow *self, const KeepForm *form, const KeepControl *control)
{
  g_autofree char *path =
      keep_text_dup_printable (control->pointer + (*control->pointer == '/'), -1);

  adw_preferences_row_set_title (ADW_PREFERENCES_ROW (self), control->label);
  if (get_private (self)->input == NULL)
    return;
  gtk_accessible_reset_relation (GTK_ACCESSIBLE (get_private (self)->input),
                                 GTK_ACCESSIBLE_RELATION_LABELLED_BY);
  keep_set_accessible_label (get_private (self)->input,
                             form->style == KEEP_FORM_RAW ? path : control->label);
}

static void
on_remove (KeepControlRow *self)
{
  keep_control_row_submit (self, NULL);
}

/* A typed field is known by its label, and any other entry by its value. */
static char *
dup_remove_label (const KeepControl *control)
{
  g_autofree char *value = keep_text_dup_printable (control->text, 60);
  const char *name = control->target_name != NULL ? control->target_name : value;

  return g_strdup_printf (_ ("Remove %s"), control->field != NULL ? control->label : name);
}

static void
show_remove_button (KeepControlRow *self, const KeepControl *control)
{
  KeepControlRowPrivate *priv = get_private (self);
  g_autofree char *label = NULL;

  if (priv->remove_button == NULL && control->is_entry)
    {
      priv->remove_button = g_object_new (GTK_TYPE_BUTTON, "icon-name", "list-remove-symbolic",
                                          "has-frame", FALSE, "valign", GTK_ALIGN_CENTER, NULL);
      g_signal_connect_swapped (priv->remove_button, "clicked", G_CALLBACK (on_remove), self);
      adw_action_row_add_suffix (ADW_ACTION_ROW (self), priv->remove_button);
    }
  if (priv->remove_button == NULL)
    return;
  label = dup_remove_label (control);
  gtk_widget_set_tooltip_text (priv->remove_button, label);
  keep_set_accessible_label (priv->remove_button, label);
  gtk_widget_set_visible (priv->remove_button,
                          control->is_entry && !keep_document_is_read_only (priv->document));
}

/* What is being typed stays, unless the value under it has changed. */
void
keep_control_row_show (KeepControlRow *self,
                       KeepDocument *document,
                       KeepForm *form,
                       const KeepControl *control)
{
  KeepControlRowPrivate *priv = get_private (self);
  g_autoptr (KeepForm) old = priv->form;
  gboolean keeps_input = priv->is_pending && old->handle == form->handle &&
                         (old->subjects == NULL) == (form->subjects == NULL) &&
                         g_str_equal (priv->control->text, control->text);

  g_set_object (&priv->document, document);
  priv->form = keep_form_ref (form);
  if (control == priv->control)
    return;
  priv->control = control;
  show_name (self, form, control);
  show_remove_button (self, control);
  if (!keeps_input)
    keep_control_row_revert (self);
}

static gboolean
keep_control_row_grab_focus (GtkWidget *widget)
{
  GtkWidget *input = get_private (widget)->input;

  return input != NULL ? gtk_widget_grab_focus (input)
                       : GTK_WIDGET_CLASS (keep_control_row_parent_class)->grab_focus (widget);
}

/* A list's row would stop Tab at itself, before and after its input. */
static gboolean
keep_control_row_focus (GtkWidget *widget, GtkDirectionType direction)
{
  GtkWidget *content = gtk_list_box_row_get_child (GTK_LIST_BOX_ROW (widget));

  return get_private (widget)->input != NULL
             ? gtk_widget_child_focus (content, direction)
             : GTK_WIDGET_CLASS (keep_control_row_parent_class)->focus (widget, direction);
}

static void
keep_control_row_finalize (GObject *object)
{
  g_clear_object (&get_private (object)->document);
  g_clear_pointer (&get_private (object)->form, keep_form_unref);
  G_OBJECT_CLASS (keep_control_row_parent_class)->finalize (object);
}

static void
keep_control_row_class_init (KeepControlRowClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = keep_control_row_finalize;
  GTK_WIDGET_CLASS (klass)->grab_focus = keep_control_row_grab_focus;
  GTK_WIDGET_CLASS (klass)->focus = keep_control_row_focus;
}

static void
keep_control_row_init (KeepControlRow *self)
{
  adw_preferences_row_set_use_markup (ADW_PREFERENCES_ROW (self), FALSE);
}
