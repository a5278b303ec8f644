/* The records of one kind, in step with the selection on the canvas. */

#include "config.h"

#include "panels/keep-record-list.h"
#include "panels/keep-record-model.h"
#include "panels/keep-record-row.h"

struct _KeepRecordList
{
  KeepPanel parent_instance;

  GtkDropDown *kind;
  GtkStringList *kinds;
  GtkMenuButton *add_button;
  GtkStack *stack;
  GtkWidget *empty;
  GtkWidget *scroller;
  GtkListView *list;

  KeepRecordModel *model; /* the list's */
  KeepKind shown;
  gboolean is_syncing;
};

G_DEFINE_FINAL_TYPE (KeepRecordList, keep_record_list, KEEP_TYPE_PANEL)

static void
add_blueprint_item (GMenu *menu, const char *label, KeepKind kind, const char *blueprint)
{
  g_autoptr (GMenuItem) item = g_menu_item_new (label, NULL);

  g_menu_item_set_action_and_target (item, "room.add", "(ums)", kind, blueprint);
  g_menu_append_item (menu, item);
}

static void
list_blueprints (KeepRecordList *self)
{
  g_auto (GStrv) names = keep_profile_list_blueprints (keep_panel_get_profile (self), self->shown);
  g_autoptr (GMenu) menu = g_menu_new ();

  for (gsize i = 0; names[i] != NULL; i++)
    {
      g_autofree char *label = keep_dup_menu_label (names[i]);

      add_blueprint_item (menu, label, self->shown, names[i]);
    }
  add_blueprint_item (menu, _ ("_Blank Record"), self->shown, NULL);
  gtk_menu_button_set_menu_model (self->add_button, G_MENU_MODEL (menu));
}

static void
count_kinds (KeepRecordList *self)
{
  for (KeepKind kind = 0; kind < KEEP_N_KINDS; kind++)
    {
      g_autofree char *label =
          g_strdup_printf ("%s (%'" G_GUINT64_FORMAT ")", keep_kind_get_title (kind),
                           keep_snapshot_count_records (keep_panel_get_snapshot (self), kind));
      const char *old = gtk_string_list_get_string (self->kinds, kind);

      if (g_strcmp0 (old, label) != 0)
        gtk_string_list_splice (self->kinds, kind, old != NULL,
                                (const char *const[]){ label, NULL });
    }
  gtk_drop_down_set_selected (self->kind, self->shown);
}

static void
mark_selected_rows (KeepRecordList *self)
{
  const KeepSelection *selection = keep_document_get_selection (keep_panel_get_document (self));
  GPtrArray *records = keep_record_model_get_records (self->model);
  g_autoptr (GtkBitset) rows = gtk_bitset_new_empty ();
  g_autoptr (GtkBitset) all = gtk_bitset_new_range (0, records->len);
  guint position;

  for (guint i = 0; i < keep_selection_count (selection); i++)
    if (keep_record_list_find (records, keep_selection_get (selection, i)->handle, &position))
      gtk_bitset_add (rows, position);
  gtk_selection_model_set_selection (gtk_list_view_get_model (self->list), rows, all);
  if (gtk_bitset_get_size (rows) == 1)
    gtk_widget_activate_action (GTK_WIDGET (self->list), "list.scroll-to-item", "u",
                                gtk_bitset_get_minimum (rows));
}

static void
show_kind (KeepRecordList *self, KeepKind kind)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GPtrArray) records =
      keep_snapshot_list_records (keep_panel_get_snapshot (self), kind, &error);

  if (records == NULL)
    {
      keep_document_say (keep_panel_get_document (self), error->message);
      records = g_ptr_array_new ();
    }
  self->is_syncing = TRUE;
  self->shown = kind;
  count_kinds (self);
  list_blueprints (self);
  keep_record_model_set_records (self->model, records);
  gtk_stack_set_visible_child (self->stack, records->len > 0 ? self->scroller : self->empty);
  mark_selected_rows (self);
  self->is_syncing = FALSE;
}

static void
on_kind_chosen (KeepRecordList *self)
{
  if (!self->is_syncing && gtk_drop_down_get_selected (self->kind) < KEEP_N_KINDS)
    show_kind (self, gtk_drop_down_get_selected (self->kind));
}

static void
on_rows_selected (KeepRecordList *self)
{
  g_autoptr (GtkBitset) rows =
      gtk_selection_model_get_selection (gtk_list_view_get_model (self->list));
  GPtrArray *records = keep_record_model_get_records (self->model);
  KeepDocument *document = keep_panel_get_document (self);
  KeepSelection *selection;
  GtkBitsetIter iter;
  guint position;

  if (self->is_syncing)
    return;
  selection = keep_selection_new ();
  for (gboolean more = gtk_bitset_iter_init_first (&iter, rows, &position); more;
       more = gtk_bitset_iter_next (&iter, &position))
    keep_selection_add (selection, keep_record_get_handle (records->pdata[position]), "");

  self->is_syncing = TRUE;
  keep_document_take_selection (document, selection);
  self->is_syncing = FALSE;
  if (gtk_bitset_get_size (rows) == 1)
    keep_document_reveal (document,
                          keep_record_get_bounds (records->pdata[gtk_bitset_get_minimum (rows)],
                                                  keep_panel_get_profile (self)));
}

static void
keep_record_list_selection_changed (KeepPanel *panel)
{
  KeepRecordList *self = KEEP_RECORD_LIST (panel);
  const KeepSelection *selection = keep_document_get_selection (keep_panel_get_document (self));

  if (!self->is_syncing)
    show_kind (self, keep_selection_count (selection) == 1
                         ? keep_handle_get_kind (keep_selection_get (selection, 0)->handle)
                         : self->shown);
}

static void
keep_record_list_refresh (KeepPanel *panel, const KeepChanges *changes)
{
  KeepRecordList *self = KEEP_RECORD_LIST (panel);
  g_autoptr (GPtrArray) none = g_ptr_array_new ();

  /* Under another profile, the same records look different. */
  if (changes->everything)
    keep_record_model_set_records (self->model, none);
  if (changes->everything || changes->kinds != 0)
    show_kind (self, self->shown);
}

static void
on_setup (KeepRecordList *self, GtkListItem *item)
{
  gtk_list_item_set_child (item, g_object_new (KEEP_TYPE_RECORD_ROW, NULL));
}

static void
on_bind (KeepRecordList *self, GtkListItem *item)
{
  keep_record_row_show (KEEP_RECORD_ROW (gtk_list_item_get_child (item)),
                        keep_record_item_get_record (gtk_list_item_get_item (item)),
                        keep_panel_get_profile (self));
}

static void
keep_record_list_class_init (KeepRecordListClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  KEEP_PANEL_CLASS (klass)->refresh = keep_record_list_refresh;
  KEEP_PANEL_CLASS (klass)->selection_changed = keep_record_list_selection_changed;
  gtk_widget_class_set_template_from_resource (widget_class, KEEP_RESOURCE ("keep-record-list.ui"));
  gtk_widget_class_bind_template_child (widget_class, KeepRecordList, kind);
  gtk_widget_class_bind_template_child (widget_class, KeepRecordList, kinds);
  gtk_widget_class_bind_template_child (widget_class, KeepRecordList, add_button);
  gtk_widget_class_bind_template_child (widget_class, KeepRecordList, stack);
  gtk_widget_class_bind_template_child (widget_class, KeepRecordList, empty);
  gtk_widget_class_bind_template_child (widget_class, KeepRecordList, scroller);
  gtk_widget_class_bind_template_child (widget_class, KeepRecordList, list);
  gtk_widget_class_bind_template_callback (widget_class, on_kind_chosen);
  gtk_widget_class_bind_template_callback (widget_class, on_setup);
  gtk_widget_class_bind_template_callback (widget_class, on_bind);
}

static void
keep_record_list_init (KeepRecordList *self)
{
  g_autoptr (GtkMultiSelection) selection = NULL;

  gtk_widget_init_template (GTK_WIDGET (self));
  self->model = keep_record_model_new ();
  selection = gtk_multi_selection_new (G_LIST_MODEL (self->model));
  g_signal_connect_object (selection, "selection-changed", G_CALLBACK (on_rows_selected), self,
                           G_CONNECT_SWAPPED);
  gtk_list_view_set_model (self->list, GTK_SELECTION_MODEL (selection));
}
