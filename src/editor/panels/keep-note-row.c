/* One line of a repair's report, with the text at its place. */

#include "config.h"

#include "panels/keep-note-row.h"
#include "widgets/keep-widgets.h"

#define MOST_CHARACTERS 400

G_DECLARE_FINAL_TYPE (KeepNoteRow, keep_note_row, KEEP, NOTE_ROW, GtkListBoxRow)

struct _KeepNoteRow
{
  GtkListBoxRow parent_instance;

  GtkLabel *message;
  GtkLabel *place;
  GtkLabel *text;
};

G_DEFINE_FINAL_TYPE (KeepNoteRow, keep_note_row, GTK_TYPE_LIST_BOX_ROW)

static void
keep_note_row_class_init (KeepNoteRowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  gtk_widget_class_set_template_from_resource (widget_class,
                                               KEEP_RESOURCE ("panels/keep-note-row.ui"));
  gtk_widget_class_bind_template_child (widget_class, KeepNoteRow, message);
  gtk_widget_class_bind_template_child (widget_class, KeepNoteRow, place);
  gtk_widget_class_bind_template_child (widget_class, KeepNoteRow, text);
}

static void
keep_note_row_init (KeepNoteRow *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

GtkWidget *
keep_note_row_new (const KeepRepairNote *note)
{
  KeepNoteRow *self = g_object_new (keep_note_row_get_type (), NULL);
  g_autofree char *text =
      keep_text_dup_printable (note->text != NULL ? note->text : "", MOST_CHARACTERS);

  gtk_label_set_text (self->message, note->message);
  keep_label_printf (self->place, _ ("Line %zu, bytes %zu–%zu"), note->line, note->start,
                     note->end);
  gtk_widget_set_visible (GTK_WIDGET (self->place), note->line != 0);
  gtk_label_set_text (self->text, text);
  gtk_widget_set_visible (GTK_WIDGET (self->text), *text != '\0');
  return GTK_WIDGET (self);
}
