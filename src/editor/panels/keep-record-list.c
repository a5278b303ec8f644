/* The records of one kind, or those that a search finds, in step with the selection on the canvas.
 */

#include "config.h"

#include "dialogs/keep-file-chooser.h"
#include "dialogs/keep-prompt.h"
#include "document/keep-reveal.h"
#include "panels/keep-kind-chooser.h"
#include "panels/keep-record-list.h"
#include "panels/keep-record-model.h"
#include "panels/keep-record-row.h"
#include "panels/keep-record-search.h"

struct _KeepRecordList
{
  KeepPanel parent_instance;

  GtkEditable *search;
  GtkStack *bars;
  GtkLabel *count;
  KeepKindChooser *chooser;
  GtkStack *stack;
  GtkLabel *empty;
  GtkWidget *scroller;
  GtkListView *list;

  KeepRecordModel *model; /* the list's */
  GSimpleActionGroup *actions;
  GArray *places; /* a KeepRect for each match that has a position; NULL if none has */
  char *column;   /* NULL for the order of the file */
  gboolean descending;
  gboolean opens_result; /* Enter was pressed while the search ran */
  gboolean is_syncing;
};

G_DEFINE_FINAL_TYPE (KeepRecordList, keep_record_list, KEEP_TYPE_PANEL)

static void
mark_selected_rows (KeepRecordList *self)
{
  const KeepSelection *selection = keep_document_get_selection (keep_panel_get_document (self));
  GPtrArray *records = keep_record_model_get_records (self->model);
  g_autoptr (GtkBitset) rows = gtk_bitset_new_empty ();
  g_autoptr (GtkBitset) all = gtk_bitset_new_range (0, records->len);
  g_autoptr (GHashTable) handles = g_hash_table_new (g_int64_hash, g_int64_equal);

  for (guint i = 0; i < keep_selection_count (selection); i++)
    g_hash_table_add (handles, (gpointer) &keep_selection_get (selection, i)->handle);
  for (guint i = 0; keep_selection_count (selection) > 0 && i < records->len; i++)
    if (g_hash_table_contains (handles,
                               &(KeepHandle){ keep_record_get_handle (records->pdata[i]) }))
      gtk_bitset_add (rows, i);
  gtk_selection_model_set_selection (gtk_list_view_get_model (self->list), rows, all);
  if (gtk_bitset_get_size (rows) == 1)
    gtk_widget_activate_action (GTK_WIDGET (self->list), "list.scroll-to-item", "u",
                                gtk_bitset_get_minimum (rows));
}

static gboolean
is_searching (KeepRecordList *self)
{
  const char *text = gtk_editable_get_text (self->search);

  return text[strspn (text, " ")] != '\0';
}

static void
on_select_all (KeepRecordList *self)
{
  KeepDocument *document = keep_panel_get_document (self);

  keep_document_take_selection (
      document, keep_selection_new_from_records (keep_record_model_get_records (self->model)));
  keep_document_reveal (document, keep_selection_get_bounds (keep_document_get_selection (document),
                                                             keep_panel_get_snapshot (self)));
  gtk_widget_activate_action (GTK_WIDGET (self), "room.focus-canvas", NULL);
}

/* The canvas is dimmed only while the search that explains it is in sight. */
static void
light_up_matches (KeepRecordList *self)
{
  gboolean is_lit = self->places != NULL && gtk_widget_get_mapped (GTK_WIDGET (self));

  keep_document_take_matches (keep_panel_get_document (self),
                              is_lit ? g_array_ref (self->places) : NULL);
}

static void
show_records (gpointer owner, GPtrArray *records, GArray *places, const GError *error)
{
  KeepRecordList *self = owner;
  g_autoptr (GPtrArray) shown = records != NULL ? g_ptr_array_ref (records) : g_ptr_array_new ();
  g_autofree char *count =
      g_strdup_printf (ngettext ("%'u match", "%'u matches", shown->len), shown->len);
  const char *nothing =
      is_searching (self)
          ? _ ("Nothing matches. Try a name, type:chest, owner:p-ana or item:wood > 100")
          : _ ("None in this room");

  self->is_syncing = TRUE;
  keep_record_model_set_records (self->model, shown);
  gtk_label_set_text (self->count, count);
  gtk_label_set_text (self->empty, error != NULL ? error->message : nothing);
  gtk_stack_set_visible_child (self->stack,
                               shown->len > 0 ? self->scroller : GTK_WIDGET (self->empty));
  mark_selected_rows (self);
  self->is_syncing = FALSE;
  g_clear_pointer (&self->places, g_array_unref);
  self->places = places != NULL && places->len > 0 ? g_array_ref (places) : NULL;
  light_up_matches (self);
  if (self->opens_result && shown->len > 0)
    on_select_all (self);
  self->opens_result = FALSE;
}

/* Lists the matches of the search or, without one, the records of the chosen kind. */
static void
start_search (KeepRecordList *self)
{
  KeepSnapshot *snapshot = keep_panel_get_snapshot (self);
  gboolean has_kinds = keep_kind_chooser_show (self->chooser, snapshot);
  KeepQuery query = { .kinds = KEEP_KIND_BIT (keep_kind_chooser_get_kind (self->chooser)),
                      .column = self->column,
                      .descending = self->descending };
  g_autoptr (GError) error = NULL;
  KeepFilter *filter = NULL;

  gtk_widget_set_visible (GTK_WIDGET (self->bars), has_kinds);
  gtk_stack_set_visible_child_name (self->bars, is_searching (self) ? "matches" : "kinds");
  if (is_searching (self))
    {
      query.kinds = KEEP_ALL_KINDS;
      filter = keep_filter_new (gtk_editable_get_text (self->search), &error);
    }
  keep_search_abandon (self);
  if (error == NULL)
    keep_search_records (snapshot, query, filter, show_records, self);
  else
    show_records (self, NULL, NULL, error);
}

static void
on_search_activated (KeepRecordList *self)
{
  self->opens_result = is_searching (self);
  start_search (self);
}

static void
on_search_stopped (KeepRecordList *self)
{
  gtk_editable_set_text (self->search, "");
  gtk_widget_activate_action (GTK_WIDGET (self), "room.focus-canvas", NULL);
}

void
keep_record_list_focus_search (KeepRecordList *self)
{
  gtk_widget_grab_focus (GTK_WIDGET (self->search));
  gtk_editable_select_region (self->search, 0, -1);
}

static void
on_sort (GSimpleAction *action, GVariant *state, gpointer data)
{
  KeepRecordList *self = data;

  g_simple_action_set_state (action, state);
  if (g_variant_is_of_type (state, G_VARIANT_TYPE_BOOLEAN))
    self->descending = g_variant_get_boolean (state);
  else
    {
      g_free (self->column);
      self->column =
          *g_variant_get_string (state, NULL) != '\0' ? g_variant_dup_string (state, NULL) : NULL;
    }
  /* Each row shows the column that is sorted by, so all rows are made anew. */
  show_records (self, NULL, NULL, NULL);
  start_search (self);
}

static gboolean
sort_by_field (gpointer self, const char *const *texts, gboolean is_on, GError **error)
{
  return gtk_widget_activate_action (self, "records.sort", "s", texts[0]);
}

static void
on_sort_by_field (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  keep_prompt_show (self,
                    &(KeepPrompt){ _ ("Sort by a Field"),
                                   _ ("_Sort"),
                                   _ ("Name it as in a search: owner, or survival.health"),
                                   { _ ("Field") },
                                   { KEEP_RECORD_LIST (self)->column } },
                    sort_by_field);
}

static void
on_export_chosen (gpointer self, GFile *file)
{
  if (file != NULL && g_file_peek_path (file) != NULL)
    keep_export_records (keep_panel_get_document (self),
                         keep_record_model_get_records (KEEP_RECORD_LIST (self)->model),
                         g_file_peek_path (file));
}

static void
on_export (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  keep_choose_file (self,
                    &(KeepFileRequest){ GTK_FILE_CHOOSER_ACTION_SAVE, _ ("Export the List"), FALSE,
                                        _ ("Tables"), (const char *const[]){ "csv", NULL },
                                        .name = "records.csv" },
                    on_export_chosen);
}

static void
on_rows_selected (KeepRecordList *self)
{
  g_autoptr (GtkBitset) rows =
      gtk_selection_model_get_selection (gtk_list_view_get_model (self->list));
  GPtrArray *records = keep_record_model_get_records (self->model);
  KeepDocument *document = keep_panel_get_document (self);
  g_autoptr (GPtrArray) chosen = g_ptr_array_new ();
  GtkBitsetIter iter;
  guint position;

  if (self->is_syncing)
    return;
  for (gtk_bitset_iter_init_first (&iter, rows, &position); gtk_bitset_iter_is_valid (&iter);
       gtk_bitset_iter_next (&iter, &position))
    g_ptr_array_add (chosen, records->pdata[position]);

  self->is_syncing = TRUE;
  keep_document_take_selection (document, keep_selection_new_from_records (chosen));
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

  if (self->is_syncing)
    return;
  self->is_syncing = TRUE;
  mark_selected_rows (self);
  self->is_syncing = FALSE;
  if (keep_selection_count (selection) == 1 && !is_searching (self))
    keep_kind_chooser_set_kind (self->chooser,
                                keep_handle_get_kind (keep_selection_get (selection, 0)->handle));
}

static void
keep_record_list_refresh (KeepPanel *panel, const KeepDirtyRegion *changes)
{
  KeepRecordList *self = KEEP_RECORD_LIST (panel);
  g_autoptr (GPtrArray) none = g_ptr_array_new ();

  /* The profile may be another, and the same records then look different. So no row is kept. */
  if (changes->everything)
    keep_record_model_set_records (self->model, none);
  if (changes->everything || changes->kinds != 0)
    start_search (self);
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
                        keep_panel_get_profile (self), self->column);
}

static void
keep_record_list_finalize (GObject *object)
{
  g_object_unref (KEEP_RECORD_LIST (object)->actions);
  g_clear_pointer (&KEEP_RECORD_LIST (object)->places, g_array_unref);
  g_free (KEEP_RECORD_LIST (object)->column);
  G_OBJECT_CLASS (keep_record_list_parent_class)->finalize (object);
}

static void
keep_record_list_class_init (KeepRecordListClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  KEEP_PANEL_CLASS (klass)->refresh = keep_record_list_refresh;
  KEEP_PANEL_CLASS (klass)->selection_changed = keep_record_list_selection_changed;
  G_OBJECT_CLASS (klass)->finalize = keep_record_list_finalize;
  g_type_ensure (KEEP_TYPE_KIND_CHOOSER);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               KEEP_RESOURCE ("panels/keep-record-list.ui"));
  gtk_widget_class_bind_template_child (widget_class, KeepRecordList, search);
  gtk_widget_class_bind_template_child (widget_class, KeepRecordList, bars);
  gtk_widget_class_bind_template_child (widget_class, KeepRecordList, count);
  gtk_widget_class_bind_template_child (widget_class, KeepRecordList, chooser);
  gtk_widget_class_bind_template_child (widget_class, KeepRecordList, stack);
  gtk_widget_class_bind_template_child (widget_class, KeepRecordList, empty);
  gtk_widget_class_bind_template_child (widget_class, KeepRecordList, scroller);
  gtk_widget_class_bind_template_child (widget_class, KeepRecordList, list);
  gtk_widget_class_bind_template_callback (widget_class, light_up_matches);
  gtk_widget_class_bind_template_callback (widget_class, start_search);
  gtk_widget_class_bind_template_callback (widget_class, on_search_activated);
  gtk_widget_class_bind_template_callback (widget_class, on_search_stopped);
  gtk_widget_class_bind_template_callback (widget_class, on_select_all);
  gtk_widget_class_bind_template_callback (widget_class, on_setup);
  gtk_widget_class_bind_template_callback (widget_class, on_bind);
}

static void
keep_record_list_init (KeepRecordList *self)
{
  static const GActionEntry entries[] = {
    { "sort", NULL, "s", "''", on_sort },
    { "descending", NULL, NULL, "false", on_sort },
    { "sort-by-field", on_sort_by_field },
    { "export", on_export },
  };
  g_autoptr (GtkMultiSelection) selection = NULL;

  gtk_widget_init_template (GTK_WIDGET (self));
  self->actions = g_simple_action_group_new ();
  g_action_map_add_action_entries (G_ACTION_MAP (self->actions), entries, G_N_ELEMENTS (entries),
                                   self);
  gtk_widget_insert_action_group (GTK_WIDGET (self), "records", G_ACTION_GROUP (self->actions));
  self->model = keep_record_model_new ();
  selection = gtk_multi_selection_new (G_LIST_MODEL (self->model));
  g_signal_connect_object (selection, "selection-changed", G_CALLBACK (on_rows_selected), self,
                           G_CONNECT_SWAPPED);
  gtk_list_view_set_model (self->list, GTK_SELECTION_MODEL (selection));
}
