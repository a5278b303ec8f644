/* One difference of the change list. The row shows whichever open difference has its list item's
 * position. */

#include "config.h"

#include "document/keep-compare-edits.h"
#include "document/keep-comparison.h"
#include "panels/keep-change-row.h"

#define MOST_FIELDS 3

struct _KeepChangeRow
{
  GtkBox parent_instance;

  GtkDrawingArea *dot;
  GtkLabel *title;
  GtkLabel *fields;
  GtkButton *take;
  GtkButton *leave;

  KeepDocument *document;
  guint position;
  guint32 color;
};

G_DEFINE_FINAL_TYPE (KeepChangeRow, keep_change_row, GTK_TYPE_BOX)

static void
draw_dot (GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer self)
{
  guint32 color = KEEP_CHANGE_ROW (self)->color;

  cairo_set_source_rgb (cr, (color >> 16) / 255.0, ((color >> 8) & 255) / 255.0,
                        (color & 255) / 255.0);
  cairo_arc (cr, width / 2.0, height / 2.0, width / 2.0, 0, 2 * G_PI);
  cairo_fill (cr);
}

static void
show_fields (KeepChangeRow *self, const KeepDifference *difference)
{
  g_autoptr (GPtrArray) fields =
      difference->type == KEEP_DIFFERENCE_RECORD ? keep_difference_list_fields (difference) : NULL;
  g_autoptr (GString) lines = g_string_new (NULL);

  for (guint i = 0; fields != NULL && i < MIN (fields->len, MOST_FIELDS); i++)
    {
      g_autofree char *line = keep_field_change_describe (fields->pdata[i]);

      g_string_append_printf (lines, "%s%s", i > 0 ? "\n" : "", line);
    }
  if (fields != NULL && fields->len > MOST_FIELDS)
    g_string_append_printf (g_string_append_c (lines, '\n'), _ ("and %u more"),
                            fields->len - MOST_FIELDS);
  gtk_label_set_text (self->fields, lines->str);
  gtk_widget_set_visible (GTK_WIDGET (self->fields), lines->len > 0);
}

static void
show_difference (KeepChangeRow *self)
{
  const KeepComparison *comparison = keep_document_get_comparison (self->document);
  const KeepDifference *difference =
      comparison != NULL && self->position < keep_comparison_get_open (comparison)->len
          ? keep_comparison_get_open (comparison)->pdata[self->position]
          : NULL;
  g_autofree char *title = difference != NULL ? keep_difference_dup_title (difference) : NULL;

  if (difference == NULL)
    return;
  self->color = keep_diff_action_get_color (difference->action);
  gtk_widget_queue_draw (GTK_WIDGET (self->dot));
  gtk_label_set_text (self->title, title);
  show_fields (self, difference);
  gtk_button_set_label (self->take, keep_comparison_is_of_conflicts (comparison) ? _ ("Take Theirs")
                                                                                 : _ ("Take"));
  gtk_button_set_label (self->leave, keep_comparison_is_of_conflicts (comparison) ? _ ("Keep Mine")
                                                                                  : _ ("Leave"));
}

static void
on_moved (KeepChangeRow *self, GParamSpec *property, GtkListItem *item)
{
  self->position = gtk_list_item_get_position (item);
  show_difference (self);
}

static void
on_take (KeepChangeRow *self)
{
  keep_document_take (self->document, self->position, 1);
}

static void
on_leave (KeepChangeRow *self)
{
  keep_comparison_leave (keep_document_get_comparison (self->document), self->position);
}

static void
keep_change_row_class_init (KeepChangeRowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  gtk_widget_class_set_template_from_resource (widget_class,
                                               KEEP_RESOURCE ("panels/keep-change-row.ui"));
  gtk_widget_class_bind_template_child (widget_class, KeepChangeRow, dot);
  gtk_widget_class_bind_template_child (widget_class, KeepChangeRow, title);
  gtk_widget_class_bind_template_child (widget_class, KeepChangeRow, fields);
  gtk_widget_class_bind_template_child (widget_class, KeepChangeRow, take);
  gtk_widget_class_bind_template_child (widget_class, KeepChangeRow, leave);
  gtk_widget_class_bind_template_callback (widget_class, on_take);
  gtk_widget_class_bind_template_callback (widget_class, on_leave);
}

static void
keep_change_row_init (KeepChangeRow *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_drawing_area_set_draw_func (self->dot, draw_dot, self, NULL);
}

/* The document outlives the list. */
GtkWidget *
keep_change_row_new (KeepDocument *document, GtkListItem *item)
{
  KeepChangeRow *self = g_object_new (KEEP_TYPE_CHANGE_ROW, NULL);

  self->document = document;
  g_signal_connect_object (document, "compared", G_CALLBACK (show_difference), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (item, "notify::position", G_CALLBACK (on_moved), self,
                           G_CONNECT_SWAPPED);
  on_moved (self, NULL, item);
  return GTK_WIDGET (self);
}
