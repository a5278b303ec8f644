/* A value that is one of a field's choices. */

#include "config.h"

#include "form/keep-drop-down-row.h"
#include "widgets/keep-drop-down.h"
#include "widgets/keep-widgets.h"

#define MOST_CHARACTERS 60

struct _KeepDropDownRow
{
  KeepControlRow parent_instance;

  GtkDropDown *drop_down;

  guint apply_source;
};

G_DEFINE_FINAL_TYPE (KeepDropDownRow, keep_drop_down_row, KEEP_TYPE_CONTROL_ROW)

static void
append_printable (GtkStringList *list, const char *text)
{
  gtk_string_list_take (list, keep_text_dup_printable (text, MOST_CHARACTERS));
}

/* After the choices comes what the record has instead, if it has none of them. */
static void
keep_drop_down_row_show_value (KeepControlRow *row, const KeepControl *control)
{
  KeepDropDownRow *self = KEEP_DROP_DOWN_ROW (row);
  g_autoptr (GtkStringList) list = gtk_string_list_new (NULL);
  char **choices = control->field->choices;
  guint selected = 0;

  while (choices[selected] != NULL && !g_str_equal (choices[selected], control->text))
    selected++;
  for (gsize i = 0; choices[i] != NULL; i++)
    append_printable (list, choices[i]);
  if (choices[selected] == NULL)
    append_printable (list, *control->text != '\0' ? control->text
                            : control->is_mixed    ? _ ("Mixed")
                                                   : _ ("None"));
  gtk_drop_down_set_model (self->drop_down, G_LIST_MODEL (list));
  gtk_drop_down_set_selected (self->drop_down, selected);
  keep_set_accessible_label (self->drop_down, control->label);
  gtk_widget_set_sensitive (GTK_WIDGET (self->drop_down),
                            !keep_document_is_read_only (keep_control_row_get_document (self)));
}

static char *
keep_drop_down_row_dup_input (KeepControlRow *row)
{
  const KeepControl *control = keep_control_row_get_control (row);
  guint selected = gtk_drop_down_get_selected (KEEP_DROP_DOWN_ROW (row)->drop_down);

  return g_strdup (selected < g_strv_length (control->field->choices)
                       ? control->field->choices[selected]
                       : control->text);
}

static gboolean
apply_choice (gpointer self)
{
  KEEP_DROP_DOWN_ROW (self)->apply_source = 0;
  keep_control_row_apply (self);
  return G_SOURCE_REMOVE;
}

/* The change replaces the list, which GTK is still using. */
static void
on_selected (KeepDropDownRow *self)
{
  keep_control_row_note_input (self);
  if (!keep_control_row_is_showing (self) && self->apply_source == 0)
    self->apply_source = g_idle_add (apply_choice, self);
}

static void
keep_drop_down_row_dispose (GObject *object)
{
  KeepDropDownRow *self = KEEP_DROP_DOWN_ROW (object);

  if (self->drop_down != NULL)
    g_signal_handlers_disconnect_by_data (g_steal_pointer (&self->drop_down), self);
  g_clear_handle_id (&self->apply_source, g_source_remove);
  G_OBJECT_CLASS (keep_drop_down_row_parent_class)->dispose (object);
}

static void
keep_drop_down_row_class_init (KeepDropDownRowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  KEEP_CONTROL_ROW_CLASS (klass)->show_value = keep_drop_down_row_show_value;
  KEEP_CONTROL_ROW_CLASS (klass)->dup_input = keep_drop_down_row_dup_input;
  G_OBJECT_CLASS (klass)->dispose = keep_drop_down_row_dispose;
  gtk_widget_class_set_template_from_resource (widget_class,
                                               KEEP_RESOURCE ("form/keep-drop-down-row.ui"));
  gtk_widget_class_bind_template_child (widget_class, KeepDropDownRow, drop_down);
  gtk_widget_class_bind_template_callback (widget_class, on_selected);
}

static void
keep_drop_down_row_init (KeepDropDownRow *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  keep_shorten_drop_down (self->drop_down);
  keep_control_row_set_input (self, gtk_widget_get_first_child (GTK_WIDGET (self->drop_down)));
}
