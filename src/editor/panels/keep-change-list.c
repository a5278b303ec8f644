/* The differences from another room, or a merge's conflicts, each to be taken or left. */

#include "config.h"

#include "document/keep-compare-edits.h"
#include "document/keep-comparison.h"
#include "document/keep-reveal.h"
#include "panels/keep-change-list.h"
#include "panels/keep-change-row.h"
#include "panels/keep-room-words.h"
#include "panels/keep-row-model.h"
#include "widgets/keep-widgets.h"

struct _KeepChangeList
{
  KeepPanel parent_instance;

  GtkStack *stack;
  GtkWidget *idle;
  GtkWidget *busy;

  GtkWidget *take_all;
  GtkButton *done;
  GtkLabel *warning;
  GtkLabel *summary;
  KeepRowModel *rows;
};

G_DEFINE_FINAL_TYPE (KeepChangeList, keep_change_list, KEEP_TYPE_PANEL)

static void
keep_change_list_compared (KeepPanel *panel)
{
  KeepChangeList *self = KEEP_CHANGE_LIST (panel);
  const KeepComparison *comparison = keep_document_get_comparison (keep_panel_get_document (self));
  KeepDiff *diff = comparison != NULL ? keep_comparison_get_diff (comparison) : NULL;
  g_autofree char *warning = diff != NULL ? keep_diff_dup_warning (diff) : NULL;

  keep_row_model_update (self->rows,
                         comparison != NULL ? keep_comparison_get_open (comparison)->len : 0);
  gtk_stack_set_visible_child (self->stack, comparison != NULL ? self->busy : self->idle);
  if (comparison == NULL)
    return;

  /* The rows name owners. */
  if (diff != NULL)
    keep_room_words_update (keep_room_words_for_document (keep_panel_get_document (self)),
                            keep_panel_get_snapshot (self));
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->done), keep_comparison_is_of_conflicts (comparison)
                                                            ? _ ("Keep Mine for the Rest")
                                                            : _ ("Stop Comparing"));
  gtk_widget_set_sensitive (self->take_all, keep_comparison_get_open (comparison)->len > 0);
  gtk_label_set_text (self->warning, warning);
  gtk_widget_set_visible (GTK_WIDGET (self->warning), warning != NULL);
  if (diff == NULL)
    gtk_label_set_text (self->summary, _ ("Comparing…"));
  else if (keep_comparison_is_of_conflicts (comparison))
    gtk_label_set_text (
        self->summary,
        _ ("You and another program changed these differently. Each reads from theirs to yours"));
  else
    keep_label_printf (self->summary, _ ("From “%s” to this room: %s"),
                       keep_comparison_get_name (comparison),
                       keep_comparison_get_summary (comparison));
}

static void
on_setup (KeepChangeList *self, GtkListItem *item)
{
  gtk_list_item_set_child (item, keep_change_row_new (keep_panel_get_document (self), item));
}

/* The cells that @record, which may be NULL, is drawn in. */
static KeepRect
locate (KeepChangeList *self, const KeepRecord *record)
{
  if (record == NULL)
    return (KeepRect){ 0 };
  return keep_record_get_seen_cells (record, keep_panel_get_snapshot (self));
}

static void
on_activated (KeepChangeList *self, guint position)
{
  KeepDocument *document = keep_panel_get_document (self);
  const KeepDifference *difference =
      keep_comparison_get_open (keep_document_get_comparison (document))->pdata[position];

  if (difference->type == KEEP_DIFFERENCE_REGION &&
      keep_snapshot_get_layer (keep_panel_get_snapshot (self), difference->layer) != NULL)
    keep_document_set_layer (document, difference->layer);
  if (difference->type == KEEP_DIFFERENCE_FIELD)
    keep_document_reveal_field (document, 0, difference->pointer);
  else if (difference->type == KEEP_DIFFERENCE_REGION)
    keep_document_take_region (
        document, keep_region_new_shape (KEEP_SHAPE_RECTANGLE, difference->cells, NULL));
  else
    keep_document_select (
        document, difference->before != NULL ? keep_record_get_handle (difference->before) : 0, "");
  keep_document_visit (
      document,
      keep_rect_union (difference->cells, keep_rect_union (locate (self, difference->before),
                                                           locate (self, difference->after))));
}

static void
on_take_all (KeepChangeList *self)
{
  KeepDocument *document = keep_panel_get_document (self);

  keep_document_take (document, 0,
                      keep_comparison_get_open (keep_document_get_comparison (document))->len);
}

static void
on_done (KeepChangeList *self)
{
  keep_document_stop_comparing (keep_panel_get_document (self));
}

static void
keep_change_list_class_init (KeepChangeListClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  KEEP_PANEL_CLASS (klass)->compared = keep_change_list_compared;
  g_type_ensure (KEEP_TYPE_ROW_MODEL);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               KEEP_RESOURCE ("panels/keep-change-list.ui"));
  gtk_widget_class_bind_template_child (widget_class, KeepChangeList, stack);
  gtk_widget_class_bind_template_child (widget_class, KeepChangeList, idle);
  gtk_widget_class_bind_template_child (widget_class, KeepChangeList, busy);

  gtk_widget_class_bind_template_child (widget_class, KeepChangeList, take_all);
  gtk_widget_class_bind_template_child (widget_class, KeepChangeList, done);
  gtk_widget_class_bind_template_child (widget_class, KeepChangeList, warning);
  gtk_widget_class_bind_template_child (widget_class, KeepChangeList, summary);
  gtk_widget_class_bind_template_child (widget_class, KeepChangeList, rows);
  gtk_widget_class_bind_template_callback (widget_class, on_setup);
  gtk_widget_class_bind_template_callback (widget_class, on_activated);
  gtk_widget_class_bind_template_callback (widget_class, on_take_all);
  gtk_widget_class_bind_template_callback (widget_class, on_done);
}

static void
keep_change_list_init (KeepChangeList *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
