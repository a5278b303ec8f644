/* The fields of the selected record, or of the room while nothing is selected. */

#include "config.h"

#include "dialogs/keep-add-field-dialog.h"
#include "dialogs/keep-json-dialog.h"
#include "panels/keep-field-row.h"
#include "panels/keep-form-view.h"
#include "panels/keep-inspector.h"
#include "widgets/keep-widgets.h"

#define MOST_ROWS 200

struct _KeepInspector
{
  KeepPanel parent_instance;

  GtkWidget *back_button;
  GtkLabel *title;
  GtkLabel *subtitle;
  GtkWidget *buttons;
  GtkWidget *json_button;
  KeepFormView *form;
  GtkWidget *together;
  GtkBox *rows;
  GtkWidget *more_note;
};

G_DEFINE_FINAL_TYPE (KeepInspector, keep_inspector, KEEP_TYPE_PANEL)

/* The one selected record or part; otherwise handle 0, which stands for the room's header. */
static KeepPartRef
get_subject (KeepInspector *self)
{
  const KeepSelection *selection = keep_document_get_selection (keep_panel_get_document (self));

  return keep_selection_count (selection) == 1 ? *keep_selection_get (selection, 0)
                                               : (KeepPartRef){ 0, (char *) "" };
}

/* Rows are used again, so that the focus and the scrolling stay through an edit. */
static void
show_fields (KeepInspector *self, KeepPartRef subject, KeepJson root)
{
  gboolean has_more;
  g_autoptr (GArray) fields = keep_list_fields (
      root, subject.part, subject.handle == 0 ? keep_panel_get_snapshot (self) : NULL, MOST_ROWS,
      &has_more);
  GtkWidget *row = gtk_widget_get_first_child (GTK_WIDGET (self->rows));

  for (guint i = 0; i < fields->len; i++, row = gtk_widget_get_next_sibling (row))
    {
      if (row == NULL)
        {
          row = keep_field_row_new (keep_panel_get_document (self));
          gtk_box_append (self->rows, row);
        }
      keep_field_row_show (KEEP_FIELD_ROW (row), subject.handle,
                           &g_array_index (fields, KeepField, i));
      gtk_widget_set_visible (row, TRUE);
    }
  for (; row != NULL; row = gtk_widget_get_next_sibling (row))
    gtk_widget_set_visible (row, FALSE);
  gtk_widget_set_visible (self->more_note, has_more);
}

static void
show_record (KeepInspector *self, KeepPartRef subject)
{
  KeepPart part;
  g_autoptr (KeepRecord) record =
      keep_part_ref_resolve (&subject, keep_panel_get_snapshot (self), &part);
  g_autofree char *title = record != NULL ? keep_part_dup_title (&part) : NULL;

  gtk_label_set_text (self->title, title);
  gtk_label_set_text (
      self->subtitle,
      record != NULL ? keep_profile_get_kind_noun (keep_panel_get_profile (self), part.kind) : "");
  show_fields (self, subject, record != NULL ? keep_record_get_json (record) : KEEP_JSON_NONE);
}

static void
show_room (KeepInspector *self, KeepPartRef subject)
{
  g_autofree char *edits = keep_describe_tile_count (keep_panel_get_snapshot (self));

  gtk_label_set_text (self->title, _ ("Room"));
  gtk_label_set_text (self->subtitle, edits);
  show_fields (self, subject, keep_snapshot_get_header (keep_panel_get_snapshot (self)));
}

static void
show_several (KeepInspector *self, guint count)
{
  g_autofree char *title = g_strdup_printf (ngettext ("%'u record", "%'u records", count), count);

  gtk_label_set_text (self->title, title);
  gtk_label_set_text (self->subtitle, _ ("Drag, change or delete them together"));
  show_fields (self, get_subject (self), KEEP_JSON_NONE);
}

static void
keep_inspector_refresh (KeepPanel *panel, const KeepDirtyRegion *changes)
{
  KeepInspector *self = KEEP_INSPECTOR (panel);
  guint n_selected =
      keep_selection_count (keep_document_get_selection (keep_panel_get_document (self)));
  KeepPartRef subject = get_subject (self);

  keep_form_view_show (self->form, keep_panel_get_document (self),
                       n_selected <= 1 ? &subject : NULL);
  gtk_widget_set_visible (self->together, n_selected > 1);
  gtk_widget_set_visible (self->back_button, n_selected > 0);
  gtk_widget_set_visible (self->buttons, n_selected <= 1);
  gtk_widget_set_visible (self->json_button, n_selected == 1);
  if (n_selected > 1)
    show_several (self, n_selected);
  else if (n_selected == 1)
    show_record (self, subject);
  else
    show_room (self, subject);
}

static void
keep_inspector_selection_changed (KeepPanel *panel)
{
  keep_inspector_apply (KEEP_INSPECTOR (panel));
  keep_inspector_refresh (panel, NULL);
}

/* Puts what is being typed into the room. FALSE if that is faulty. */
gboolean
keep_inspector_apply (KeepInspector *self)
{
  KeepFieldRow *typing = keep_field_row_find_focused (keep_get_window (self));

  if (!keep_form_view_apply (self->form))
    return FALSE;
  return typing == NULL || keep_field_row_apply (typing);
}

/* Goes to the field or, if it is missing or past the last row, to the nearest one around it. */
static void
reveal_field (KeepInspector *self, const char *pointer)
{
  GtkWidget *nearest = NULL;

  for (GtkWidget *row = gtk_widget_get_first_child (GTK_WIDGET (self->rows));
       row != NULL && gtk_widget_get_visible (row); row = gtk_widget_get_next_sibling (row))
    {
      const char *own = keep_field_row_get_pointer (KEEP_FIELD_ROW (row));

      if (g_str_has_prefix (pointer, own) &&
          (pointer[strlen (own)] == '/' || pointer[strlen (own)] == '\0'))
        nearest = row;
    }
  if (nearest != NULL)
    keep_focus_once_laid_out (nearest);
}

static void
keep_inspector_attached (KeepPanel *panel)
{
  g_signal_connect_object (keep_panel_get_document (panel), "reveal-field",
                           G_CALLBACK (reveal_field), panel, G_CONNECT_SWAPPED);
}

static void
on_add_field (KeepInspector *self)
{
  keep_add_field_dialog_show (GTK_WIDGET (self), keep_panel_get_document (self),
                              get_subject (self).handle, get_subject (self).part);
}

static void
on_edit_json (KeepInspector *self)
{
  keep_json_dialog_show (GTK_WIDGET (self), keep_panel_get_document (self),
                         get_subject (self).handle, get_subject (self).part);
}

static void
keep_inspector_class_init (KeepInspectorClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  KEEP_PANEL_CLASS (klass)->attached = keep_inspector_attached;
  KEEP_PANEL_CLASS (klass)->refresh = keep_inspector_refresh;
  KEEP_PANEL_CLASS (klass)->selection_changed = keep_inspector_selection_changed;
  g_type_ensure (KEEP_TYPE_FORM_VIEW);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               KEEP_RESOURCE ("panels/keep-inspector.ui"));
  gtk_widget_class_bind_template_child (widget_class, KeepInspector, form);
  gtk_widget_class_bind_template_child (widget_class, KeepInspector, together);
  gtk_widget_class_bind_template_child (widget_class, KeepInspector, back_button);
  gtk_widget_class_bind_template_child (widget_class, KeepInspector, title);
  gtk_widget_class_bind_template_child (widget_class, KeepInspector, subtitle);
  gtk_widget_class_bind_template_child (widget_class, KeepInspector, buttons);
  gtk_widget_class_bind_template_child (widget_class, KeepInspector, json_button);
  gtk_widget_class_bind_template_child (widget_class, KeepInspector, rows);
  gtk_widget_class_bind_template_child (widget_class, KeepInspector, more_note);
  gtk_widget_class_bind_template_callback (widget_class, on_add_field);
  gtk_widget_class_bind_template_callback (widget_class, on_edit_json);
}

static void
keep_inspector_init (KeepInspector *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
