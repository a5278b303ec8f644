/* A number between two bounds, to be dragged or typed. */

#include "config.h"

#include <math.h>

#include "form/keep-slider-row.h"
#include "widgets/keep-widgets.h"

/* A slider that is dragged makes one undo step, once it has rested this many milliseconds. */
#define SLIDER_REST 400

struct _KeepSliderRow
{
  KeepControlRow parent_instance;

  GtkRange *slider;
  GtkEditable *entry;

  guint rest_source;
};

G_DEFINE_FINAL_TYPE (KeepSliderRow, keep_slider_row, KEEP_TYPE_CONTROL_ROW)

static void
keep_slider_row_show_value (KeepControlRow *row, const KeepControl *control)
{
  KeepSliderRow *self = KEEP_SLIDER_ROW (row);
  double span = control->most - control->least;
  gboolean is_whole = control->field != NULL && control->field->is_whole;
  gboolean is_fine = span <= 2 && !is_whole;
  double value = g_ascii_strtod (control->text, NULL);
  g_autofree char *rounded = keep_text_dup_number (round (value * 1000) / 1000);
  g_autofree char *name = g_strdup_printf (_ ("%s as a Number"), control->label);
  gboolean is_editable = !keep_document_is_read_only (keep_control_row_get_document (self));

  g_clear_handle_id (&self->rest_source, g_source_remove);
  gtk_range_set_range (self->slider, control->least, control->most);
  gtk_range_set_increments (self->slider, is_fine ? 0.05 : 1,
                            is_whole ? ceil (span / 10) : span / 10);
  gtk_range_set_round_digits (self->slider, is_whole ? 0 : is_fine ? 2 : 1);
  gtk_range_set_value (self->slider, value);
  gtk_editable_set_text (self->entry, fabs (value) < 1e9 ? rounded : control->text);
  keep_set_accessible_label (self->entry, name);
  gtk_editable_set_editable (self->entry, is_editable);
  gtk_widget_set_sensitive (GTK_WIDGET (self->slider), is_editable);
}

static char *
keep_slider_row_dup_input (KeepControlRow *row)
{
  return g_strdup (gtk_editable_get_text (KEEP_SLIDER_ROW (row)->entry));
}

static gboolean
on_rested (gpointer self)
{
  KEEP_SLIDER_ROW (self)->rest_source = 0;
  keep_control_row_apply (self);
  return G_SOURCE_REMOVE;
}

static void
on_slid (KeepSliderRow *self)
{
  g_autofree char *text = keep_text_dup_number (gtk_range_get_value (self->slider));

  if (keep_control_row_is_showing (self))
    return;
  gtk_editable_set_text (self->entry, text);
  g_clear_handle_id (&self->rest_source, g_source_remove);
  self->rest_source = g_timeout_add (SLIDER_REST, on_rested, self);
}

static void
on_focus_left (KeepSliderRow *self)
{
  if (gtk_widget_get_mapped (GTK_WIDGET (self)))
    keep_control_row_apply (self);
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

static void
keep_slider_row_dispose (GObject *object)
{
  g_clear_handle_id (&KEEP_SLIDER_ROW (object)->rest_source, g_source_remove);
  G_OBJECT_CLASS (keep_slider_row_parent_class)->dispose (object);
}

static void
keep_slider_row_class_init (KeepSliderRowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  KEEP_CONTROL_ROW_CLASS (klass)->show_value = keep_slider_row_show_value;
  KEEP_CONTROL_ROW_CLASS (klass)->dup_input = keep_slider_row_dup_input;
  G_OBJECT_CLASS (klass)->dispose = keep_slider_row_dispose;
  gtk_widget_class_set_template_from_resource (widget_class,
                                               KEEP_RESOURCE ("form/keep-slider-row.ui"));
  gtk_widget_class_bind_template_child (widget_class, KeepSliderRow, slider);
  gtk_widget_class_bind_template_child (widget_class, KeepSliderRow, entry);
  gtk_widget_class_bind_template_callback (widget_class, keep_control_row_note_input);
  gtk_widget_class_bind_template_callback (widget_class, keep_control_row_apply);
  gtk_widget_class_bind_template_callback (widget_class, on_focus_left);
  gtk_widget_class_bind_template_callback (widget_class, on_slid);
}

static void
keep_slider_row_init (KeepSliderRow *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  keep_control_row_set_input (self, self->slider);
  ignore_wheel (GTK_WIDGET (self->slider));
}
