/* The matches of a search in columns, which the user can sort, move and type in. */

#include "config.h"

#include "canvas/keep-context-menu.h"
#include "document/keep-reveal.h"
#include "panels/keep-cell-entry.h"
#include "panels/keep-record-columns.h"
#include "panels/keep-record-selection.h"
#include "panels/keep-record-view.h"
#include "panels/keep-room-words.h"
#include "widgets/keep-widgets.h"

struct _KeepRecordView
{
  AdwBin parent_instance;

  GtkColumnView *table;
  GtkPopover *menu; /* NULL until it is first wanted */

  KeepRecordSearch *search;
  KeepRecordSelection *selection; /* the table's */
  char *last_column;              /* the one that was last clicked or typed in */
  guint wanted_row;               /* to scroll to, once the table has it */
  gboolean is_fresh;              /* the next matches answer another question than the last */
  gboolean is_arranging;
};

G_DEFINE_FINAL_TYPE (KeepRecordView, keep_record_view, ADW_TYPE_BIN)

static KeepDocument *
get_document (KeepRecordView *self)
{
  return keep_record_search_get_document (self->search);
}

static void
add_cells (GPtrArray *cells, GtkWidget *widget)
{
  if (KEEP_IS_TABLE_CELL (widget))
    g_ptr_array_add (cells, widget);
  for (GtkWidget *child = gtk_widget_get_first_child (widget); child != NULL;
       child = gtk_widget_get_next_sibling (child))
    if (gtk_widget_get_mapped (child))
      add_cells (cells, child);
}

/* Those in sight. */
static GPtrArray *
list_cells (gpointer widget)
{
  GPtrArray *cells = g_ptr_array_new ();

  add_cells (cells, widget);
  return cells;
}

/* @column is NULL for any. */
static KeepTableCell *
find_cell (KeepRecordView *self, guint position, const char *column)
{
  g_autoptr (GPtrArray) cells = list_cells (self);

  for (guint i = 0; i < cells->len; i++)
    if (keep_table_cell_get_position (cells->pdata[i]) == position &&
        (column == NULL || g_str_equal (keep_table_cell_get_column (cells->pdata[i]), column)))
      return cells->pdata[i];
  return NULL;
}

static KeepCellEntry *
find_entry (KeepRecordView *self)
{
  KeepCellEntry *entry = keep_cell_entry_find_focused (keep_get_window (self));

  return entry != NULL && gtk_widget_is_ancestor (GTK_WIDGET (entry), GTK_WIDGET (self)) ? entry
                                                                                         : NULL;
}

static KeepTableCell *
get_cell_of (KeepCellEntry *entry)
{
  return KEEP_TABLE_CELL (gtk_widget_get_parent (GTK_WIDGET (entry)));
}

/* An entry that nothing was typed in does not stay over another record's row. */
static void
refresh_cells (KeepRecordView *self)
{
  g_autoptr (GPtrArray) cells = list_cells (self);
  KeepCellEntry *entry = find_entry (self);

  for (guint i = 0; i < cells->len; i++)
    keep_table_cell_refresh (cells->pdata[i]);
  if (entry != NULL && !keep_cell_entry_is_pending (entry) &&
      keep_cell_entry_get_handle (entry) != keep_table_cell_get_handle (get_cell_of (entry)))
    keep_cell_entry_apply (entry);
}

/* A column view passes on none of its list's actions. */
static void
scroll_to_wanted_row (KeepRecordView *self)
{
  guint position = self->wanted_row;

  if (position >= g_list_model_get_n_items (G_LIST_MODEL (self->selection)))
    return;
  self->wanted_row = GTK_INVALID_LIST_POSITION;
  for (GtkWidget *child = gtk_widget_get_first_child (GTK_WIDGET (self->table)); child != NULL;
       child = gtk_widget_get_next_sibling (child))
    if (GTK_IS_LIST_VIEW (child))
      gtk_widget_activate_action (child, "list.scroll-to-item", "u", position);
}

/* The row of the one record that is selected. */
static guint
find_selected_row (KeepRecordView *self)
{
  const KeepSelection *selection = keep_document_get_selection (get_document (self));
  KeepMatches *matches = keep_record_search_get_matches (self->search);
  guint position;

  return matches != NULL && keep_matches_get_snapshot (matches) != NULL &&
                 keep_selection_count (selection) == 1 &&
                 keep_matches_find (matches, keep_selection_get (selection, 0)->handle, &position)
             ? position
             : GTK_INVALID_LIST_POSITION;
}

static void
scroll_to_selection (KeepRecordView *self)
{
  if (self->search == NULL || !gtk_widget_get_mapped (GTK_WIDGET (self)) ||
      keep_record_selection_is_choosing (self->selection))
    return;
  self->wanted_row = find_selected_row (self);
  scroll_to_wanted_row (self);
}

static void
on_started (KeepRecordView *self)
{
  self->is_fresh = TRUE;
}

/* After an edit the table keeps its place. Another search or order starts at the top, unless it is
 * a plain list with the selected record in it. */
static void
on_found (KeepRecordView *self)
{
  const KeepSearch *search = keep_record_search_get_wanted (self->search);

  if (!self->is_fresh)
    return;
  self->is_fresh = FALSE;
  self->wanted_row =
      search->filter == NULL && search->column == NULL ? find_selected_row (self) : 0;
  if (self->wanted_row == GTK_INVALID_LIST_POSITION)
    self->wanted_row = 0;
  scroll_to_wanted_row (self);
}

static void
on_activate (KeepRecordView *self, guint position)
{
  const KeepFoundRecord *match = keep_record_search_get_match (self->search, position);
  g_autofree char *text = NULL;

  if (match == NULL)
    return;
  gtk_selection_model_select_item (GTK_SELECTION_MODEL (self->selection), position, TRUE);
  if (match->room->address == NULL)
    {
      keep_document_visit (get_document (self),
                           keep_record_get_seen_cells (
                               match->record, keep_document_get_snapshot (get_document (self))));
      return;
    }
  text = g_strndup (keep_record_get_json (match->record).text,
                    keep_record_get_json (match->record).length);
  gtk_widget_activate_action (
      GTK_WIDGET (self), "win.open-record", "(^ays^ay)", match->room->address,
      keep_profile_get_kind_name (match->room->profile, keep_record_get_kind (match->record)),
      text);
}

static void
note_column (KeepRecordView *self, KeepTableCell *cell)
{
  g_free (self->last_column);
  self->last_column = g_strdup (keep_table_cell_get_column (cell));
}

static gboolean
edit_cell (KeepRecordView *self, KeepTableCell *cell, KeepHandle handle)
{
  if (cell == NULL || !keep_cell_entry_open (cell, get_document (self), handle))
    return FALSE;
  note_column (self, cell);
  return TRUE;
}

/* Opens the first cell of a row that takes typing, in @step's direction after @column, or from the
 * start without one. */
static gboolean
edit_next (KeepRecordView *self, guint position, KeepHandle handle, const char *column, int step)
{
  g_auto (GStrv) columns = keep_record_view_list_columns (self);
  int n_columns = (int) g_strv_length (columns);
  int start = 0;

  for (int i = 0; i < n_columns; i++)
    if (g_strcmp0 (columns[i], column) == 0)
      start = i + step;
  for (int i = start; i >= 0 && i < n_columns; i += step)
    if (edit_cell (self, find_cell (self, position, columns[i]), handle))
      return TRUE;
  return FALSE;
}

/* Starts typing in the selected row: in the column that was last used, or else the first that
 * allows it. */
void
keep_record_view_edit (KeepRecordView *self)
{
  guint position = find_selected_row (self);
  KeepTableCell *cell = find_cell (self, position, self->last_column);
  KeepTableCell *any = find_cell (self, position, NULL);
  KeepHandle handle = any != NULL ? keep_table_cell_get_handle (any) : 0;

  if (!(self->last_column != NULL && edit_cell (self, cell, handle)) &&
      !edit_next (self, position, handle, NULL, 1))
    gtk_widget_error_bell (GTK_WIDGET (self));
}

static gboolean
on_key_pressed (KeepRecordView *self, guint key, guint code, GdkModifierType state)
{
  KeepCellEntry *entry = find_entry (self);
  KeepTableCell *cell = entry != NULL ? get_cell_of (entry) : NULL;

  if (entry == NULL && key == GDK_KEY_F2)
    keep_record_view_edit (self);
  else if (entry == NULL || (key != GDK_KEY_Tab && key != GDK_KEY_ISO_Left_Tab))
    return GDK_EVENT_PROPAGATE;
  else if (keep_cell_entry_apply (entry))
    edit_next (self, keep_table_cell_get_position (cell), keep_cell_entry_get_handle (entry),
               keep_table_cell_get_column (cell), (state & GDK_SHIFT_MASK) != 0 ? -1 : 1);
  return GDK_EVENT_STOP;
}

/* A double click on a name activates its row, as does one on a value that takes no typing. */
static void
on_pressed (KeepRecordView *self, int n_presses, double x, double y, GtkGesture *gesture)
{
  GtkWidget *picked = gtk_widget_pick (GTK_WIDGET (self), x, y, GTK_PICK_DEFAULT);
  KeepTableCell *cell = KEEP_IS_TABLE_CELL (picked) ? KEEP_TABLE_CELL (picked) : NULL;

  if (cell == NULL)
    return;
  note_column (self, cell);
  if (n_presses == 2 && !g_str_equal (keep_table_cell_get_column (cell), "title") &&
      edit_cell (self, cell, keep_table_cell_get_handle (cell)))
    gtk_gesture_set_state (gesture, GTK_EVENT_SEQUENCE_CLAIMED);
}

/* The menu works on the selection, so a row outside that is selected first. Another room's records
 * have no menu. */
static void
on_menu_pressed (KeepRecordView *self, int n_presses, double x, double y, GtkGesture *gesture)
{
  GtkWidget *picked = gtk_widget_pick (GTK_WIDGET (self), x, y, GTK_PICK_DEFAULT);
  KeepTableCell *cell = KEEP_IS_TABLE_CELL (picked) ? KEEP_TABLE_CELL (picked) : NULL;
  GtkSelectionModel *rows = GTK_SELECTION_MODEL (self->selection);

  if (cell == NULL || keep_table_cell_get_handle (cell) == 0)
    return;
  gtk_gesture_set_state (gesture, GTK_EVENT_SEQUENCE_CLAIMED);
  if (!gtk_selection_model_is_selected (rows, keep_table_cell_get_position (cell)))
    keep_record_view_focus_row (self, keep_table_cell_get_position (cell));
  if (self->menu == NULL)
    self->menu = keep_context_menu_new (GTK_WIDGET (self));
  gtk_popover_set_pointing_to (self->menu, &(GdkRectangle){ (int) x, (int) y, 1, 1 });
  gtk_popover_popup (self->menu);
}

static void
on_sorter_changed (KeepRecordView *self)
{
  gboolean descending;
  const char *column = keep_record_columns_get_sort (self->table, &descending);

  keep_record_search_sort (self->search, column, descending);
}

/* @column is one of those on show, or NULL for no order of its own. */
void
keep_record_view_sort (KeepRecordView *self, const char *column, gboolean descending)
{
  gtk_column_view_sort_by_column (self->table, keep_record_columns_find (self->table, column),
                                  descending ? GTK_SORT_DESCENDING : GTK_SORT_ASCENDING);
}

/* The columns that a search needs are the first, so those are brought into sight. */
void
keep_record_view_set_columns (KeepRecordView *self, const char *const *columns)
{
  gtk_adjustment_set_value (gtk_scrollable_get_hadjustment (GTK_SCROLLABLE (self->table)), 0);
  self->is_arranging = TRUE;
  keep_record_columns_set (self->table, self->search, columns);
  self->is_arranging = FALSE;
}

static void
scroll_to_end (GtkWidget *table)
{
  GtkAdjustment *across = gtk_scrollable_get_hadjustment (GTK_SCROLLABLE (table));

  gtk_adjustment_set_value (across, gtk_adjustment_get_upper (across));
}

void
keep_record_view_show_last_column (KeepRecordView *self)
{
  keep_once_laid_out (GTK_WIDGET (self->table), scroll_to_end);
}

GStrv
keep_record_view_list_columns (KeepRecordView *self)
{
  return keep_record_columns_list (self->table);
}

/* GTK moves a column by removing it and then inserting it. */
static void
on_columns_changed (KeepRecordView *self, guint position, guint n_removed, guint n_added)
{
  if (!self->is_arranging && n_added > 0)
    g_signal_emit_by_name (self, "reordered");
}

void
keep_record_view_select_all (KeepRecordView *self)
{
  gtk_selection_model_select_all (GTK_SELECTION_MODEL (self->selection));
}

/* Selects a row that is in sight, and gives it the focus. */
void
keep_record_view_focus_row (KeepRecordView *self, guint position)
{
  GtkWidget *row = (GtkWidget *) find_cell (self, position, NULL);

  while (row != NULL && !gtk_widget_get_focusable (row))
    row = gtk_widget_get_parent (row);
  if (row != NULL && gtk_widget_grab_focus (row))
    gtk_selection_model_select_item (GTK_SELECTION_MODEL (self->selection), position, TRUE);
  else
    gtk_widget_child_focus (GTK_WIDGET (self), GTK_DIR_TAB_FORWARD);
}

static void
follow (KeepRecordView *self, gpointer object, const char *signal, GCallback handler)
{
  g_signal_connect_object (object, signal, handler, self, G_CONNECT_SWAPPED);
}

/* Called once. @label is the table's accessible name. */
void
keep_record_view_set_search (KeepRecordView *self, KeepRecordSearch *search, const char *label)
{
  g_autoptr (KeepRecordSelection) selection = keep_record_selection_new (search);

  self->search = g_object_ref (search);
  self->selection = selection;
  gtk_column_view_set_model (self->table, GTK_SELECTION_MODEL (selection));
  keep_set_accessible_label (self->table, label);
  follow (self, search, "started", G_CALLBACK (on_started));
  follow (self, search, "found", G_CALLBACK (on_found));
  follow (self, keep_record_search_get_rows (search), "changed", G_CALLBACK (refresh_cells));
  follow (self, keep_room_words_for_document (get_document (self)), "changed",
          G_CALLBACK (refresh_cells));
  follow (self, selection, "items-changed", G_CALLBACK (scroll_to_wanted_row));
  follow (self, get_document (self), "selection-changed", G_CALLBACK (scroll_to_selection));
  follow (self, gtk_column_view_get_sorter (self->table), "changed",
          G_CALLBACK (on_sorter_changed));
  follow (self, gtk_column_view_get_columns (self->table), "items-changed",
          G_CALLBACK (on_columns_changed));
}

static void
keep_record_view_dispose (GObject *object)
{
  KeepRecordView *self = KEEP_RECORD_VIEW (object);

  if (self->menu != NULL)
    gtk_widget_unparent (GTK_WIDGET (g_steal_pointer (&self->menu)));
  G_OBJECT_CLASS (keep_record_view_parent_class)->dispose (object);
}

static void
keep_record_view_finalize (GObject *object)
{
  g_clear_object (&KEEP_RECORD_VIEW (object)->search);
  g_free (KEEP_RECORD_VIEW (object)->last_column);
  G_OBJECT_CLASS (keep_record_view_parent_class)->finalize (object);
}

static void
keep_record_view_class_init (KeepRecordViewClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = keep_record_view_dispose;
  G_OBJECT_CLASS (klass)->finalize = keep_record_view_finalize;
  /* The user has dragged a column to another place. */
  keep_add_signal (KEEP_TYPE_RECORD_VIEW, "reordered", G_TYPE_NONE);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               KEEP_RESOURCE ("panels/keep-record-view.ui"));
  gtk_widget_class_bind_template_child (widget_class, KeepRecordView, table);
  gtk_widget_class_bind_template_callback (widget_class, scroll_to_selection);
  gtk_widget_class_bind_template_callback (widget_class, on_activate);
  gtk_widget_class_bind_template_callback (widget_class, on_key_pressed);
  gtk_widget_class_bind_template_callback (widget_class, on_pressed);
  gtk_widget_class_bind_template_callback (widget_class, on_menu_pressed);
}

static void
keep_record_view_init (KeepRecordView *self)
{
  self->wanted_row = GTK_INVALID_LIST_POSITION;
  gtk_widget_init_template (GTK_WIDGET (self));
}
