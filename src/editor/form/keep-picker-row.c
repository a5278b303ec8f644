/* A value that is chosen from a picker, or on the canvas. A reference shows its record's name, and
 * links to it. */

#include "config.h"

#include "form/keep-picker-row.h"
#include "widgets/keep-value-button.h"
#include "widgets/keep-widgets.h"

struct _KeepPickerRow
{
  KeepControlRow parent_instance;

  KeepValueButton *button;
  GtkWidget *link;
  GtkButton *aim_button;
  GtkLabel *aim_label;
};

G_DEFINE_FINAL_TYPE (KeepPickerRow, keep_picker_row, KEEP_TYPE_CONTROL_ROW)

static void
name_button (GtkWidget *button, const char *label)
{
  gtk_widget_set_tooltip_text (button, label);
  keep_set_accessible_label (button, label);
}

static void
show_picker (KeepPickerRow *self, const KeepControl *control)
{
  KeepDocument *document = keep_control_row_get_document (self);
  gboolean has_value = *control->text != '\0';

  keep_value_button_offer (self->button, keep_document_get_room (document), control->value_type,
                           keep_document_get_layer (document));
  keep_value_button_show (self->button, has_value ? control->text : NULL,
                          has_value           ? control->target_name
                          : control->is_mixed ? _ ("Mixed")
                                              : _ ("None"));
}

/* The button's name tells what it does, so a screen reader gets the value as its description. */
static void
show_aim (KeepPickerRow *self, const KeepControl *control, const char *name)
{
  g_autofree char *label = g_strdup_printf (_ ("Pick %s on the Canvas"), control->label);
  const char *value = *control->text != '\0' ? name : control->is_mixed ? _ ("Mixed") : NULL;

  keep_control_row_set_input (self, self->aim_button);
  gtk_label_set_text (self->aim_label, value != NULL ? value : _ ("Pick…"));
  name_button (GTK_WIDGET (self->aim_button), label);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->aim_button),
                                  GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                  value != NULL ? value : _ ("None"), -1);
}

static void
keep_picker_row_show_value (KeepControlRow *row, const KeepControl *control)
{
  KeepPickerRow *self = KEEP_PICKER_ROW (row);
  gboolean is_aimed = control->type == KEEP_CONTROL_TARGET;
  GtkWidget *input = is_aimed ? GTK_WIDGET (self->aim_button) : GTK_WIDGET (self->button);
  g_autofree char *printable = keep_text_dup_printable (control->text, 60);
  const char *name = control->target_name != NULL ? control->target_name : printable;
  g_autofree char *go = g_strdup_printf (_ ("Go to %s"), name);

  if (is_aimed)
    show_aim (self, control, name);
  else
    show_picker (self, control);
  gtk_widget_set_visible (GTK_WIDGET (self->button), !is_aimed);
  gtk_widget_set_visible (GTK_WIDGET (self->aim_button), is_aimed);
  gtk_widget_set_sensitive (input,
                            !keep_document_is_read_only (keep_control_row_get_document (self)));
  name_button (self->link, go);
  gtk_widget_set_visible (self->link, control->target.handle != 0);
}

static void
on_picked (KeepPickerRow *self, const char *value)
{
  if (!g_str_equal (value, keep_control_row_get_control (self)->text))
    keep_control_row_submit (self, value);
}

static void
on_follow (KeepPickerRow *self)
{
  const KeepPartRef *target = &keep_control_row_get_control (self)->target;

  gtk_widget_activate_action (GTK_WIDGET (self), "inspector.follow", "(ts)", target->handle,
                              target->part);
}

static void
keep_picker_row_class_init (KeepPickerRowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  KEEP_CONTROL_ROW_CLASS (klass)->show_value = keep_picker_row_show_value;
  g_type_ensure (KEEP_TYPE_VALUE_BUTTON);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               KEEP_RESOURCE ("form/keep-picker-row.ui"));
  gtk_widget_class_bind_template_child (widget_class, KeepPickerRow, button);
  gtk_widget_class_bind_template_child (widget_class, KeepPickerRow, link);
  gtk_widget_class_bind_template_child (widget_class, KeepPickerRow, aim_button);
  gtk_widget_class_bind_template_child (widget_class, KeepPickerRow, aim_label);
  gtk_widget_class_bind_template_callback (widget_class, on_picked);
  gtk_widget_class_bind_template_callback (widget_class, on_follow);
  gtk_widget_class_bind_template_callback (widget_class, keep_control_row_pick);
}

static void
keep_picker_row_init (KeepPickerRow *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  keep_control_row_set_input (self, self->button);
}
