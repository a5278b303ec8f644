/* One line of the tree: a field, after the button that opens and closes it. */

#include "config.h"

#include "panels/keep-field-row.h"
#include "tree/keep-tree-row.h"
#include "widgets/keep-widgets.h"

/* In the interface's pixels. Values line up, down to the depth at which names would get too short.
 */
#define INDENT 18
#define NAME_WIDTH 280
#define LEAST_NAME_WIDTH 136
#define MOST_INDENTS 16

struct _KeepTreeRow
{
  GtkBox parent_instance;

  GtkWidget *expander;

  KeepFieldRow *field;
};

G_DEFINE_FINAL_TYPE (KeepTreeRow, keep_tree_row, GTK_TYPE_BOX)

static void
on_expander_clicked (KeepTreeRow *self)
{
  gtk_widget_activate_action (GTK_WIDGET (self), "tree.toggle", "s",
                              keep_field_row_get_pointer (self->field));
}

void
keep_tree_row_show (KeepTreeRow *self, const KeepTreeLine *line)
{
  gboolean is_open = line->fold == KEEP_FOLD_OPEN || line->fold == KEEP_FOLD_FILTERED;
  int margin = INDENT * (int) MIN (line->field.depth, MOST_INDENTS);
  g_autofree char *path = keep_text_dup_printable (line->field.pointer + 1, -1);
  g_autofree char *label = g_strdup_printf (is_open ? _ ("Close %s") : _ ("Open %s"), path);

  keep_field_row_show_line (self->field, line, MAX (NAME_WIDTH - margin, LEAST_NAME_WIDTH));
  gtk_widget_set_margin_start (self->expander, margin);
  gtk_widget_set_opacity (self->expander, line->fold != KEEP_FOLD_NONE);
  gtk_widget_set_sensitive (self->expander,
                            line->fold == KEEP_FOLD_CLOSED || line->fold == KEEP_FOLD_OPEN);
  gtk_button_set_icon_name (GTK_BUTTON (self->expander),
                            is_open ? "pan-down-symbolic" : "pan-end-symbolic");
  keep_set_accessible_label (self->expander, label);
  keep_set_css_class (GTK_WIDGET (self), "match", line->is_match);
}

static void
keep_tree_row_class_init (KeepTreeRowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  gtk_widget_class_set_template_from_resource (widget_class,
                                               KEEP_RESOURCE ("tree/keep-tree-row.ui"));
  gtk_widget_class_bind_template_child (widget_class, KeepTreeRow, expander);
  gtk_widget_class_bind_template_callback (widget_class, on_expander_clicked);
}

static void
keep_tree_row_init (KeepTreeRow *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

GtkWidget *
keep_tree_row_new (KeepDocument *document)
{
  KeepTreeRow *self = g_object_new (KEEP_TYPE_TREE_ROW, NULL);

  self->field = KEEP_FIELD_ROW (keep_field_row_new (document));
  gtk_box_append (GTK_BOX (self), GTK_WIDGET (self->field));
  return GTK_WIDGET (self);
}
