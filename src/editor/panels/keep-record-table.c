/* The page of records: those of one kind or all, as far as they match a filter, in this room or in
 * a whole folder. */

#include "config.h"

#include "dialogs/keep-file-chooser.h"
#include "document/keep-reveal.h"
#include "panels/keep-column-chooser.h"
#include "panels/keep-filter-entry.h"
#include "panels/keep-folder-bar.h"
#include "panels/keep-kind-chooser.h"
#include "panels/keep-record-export.h"
#include "panels/keep-record-table.h"
#include "panels/keep-table-columns.h"
#include "widgets/keep-job-bar.h"
#include "widgets/keep-widgets.h"

#define FAULT_DELAY_MS 1200

struct _KeepRecordTable
{
  KeepPanel parent_instance;

  KeepKindChooser *kinds;
  KeepFilterEntry *entry;
  GtkLabel *count;
  KeepColumnChooser *column_chooser;
  GMenu *sort_menu;
  KeepFolderBar *folder_bar;
  GtkStack *stack;
  KeepRecordView *view;
  AdwStatusPage *status;
  KeepJobBar *job_bar;

  KeepRecordSearch *search;
  KeepTableColumns *columns;
  GSimpleActionGroup *actions;
  char *folder;             /* NULL for this room */
  char *filter;             /* the text of the last search; NULL if the next must start anew */
  guint fault_timeout;      /* to say what is wrong with a filter that is being typed */
  gboolean is_behind;       /* the room has changed while the page was out of sight */
  gboolean selects_matches; /* Enter was pressed, and the matches are yet to come */
  gboolean lacks_words;     /* the column chooser was filled before they were read */
};

G_DEFINE_FINAL_TYPE (KeepRecordTable, keep_record_table, KEEP_TYPE_PANEL)

static KeepMatches *
get_matches (KeepRecordTable *self)
{
  return keep_record_search_get_matches (self->search);
}

static KeepRoomWords *
get_words (KeepRecordTable *self)
{
  return keep_room_words_for_document (keep_panel_get_document (self));
}

static KeepKinds
get_kinds (KeepRecordTable *self)
{
  const char *name = keep_kind_chooser_get_kind (self->kinds);
  KeepKind kind;

  return name != NULL && keep_profile_find_kind (keep_panel_get_profile (self), name, &kind)
             ? KEEP_KIND_BIT (kind)
             : KEEP_ALL_KINDS;
}

static gboolean
is_searching (KeepRecordTable *self)
{
  const char *text = keep_filter_entry_get_text (self->entry);

  return text[strspn (text, " ")] != '\0';
}

static void
set_state (KeepRecordTable *self, const char *action, GVariant *state)
{
  g_simple_action_set_state (
      G_SIMPLE_ACTION (g_action_map_lookup_action (G_ACTION_MAP (self->actions), action)), state);
}

/* The canvas is dimmed only while the search that explains it is in sight. */
static void
light_up_matches (KeepRecordTable *self)
{
  GArray *places = get_matches (self) != NULL ? keep_matches_get_places (get_matches (self)) : NULL;
  gboolean is_lit = places != NULL && places->len > 0 && gtk_widget_get_mapped (GTK_WIDGET (self));

  if (is_lit || keep_document_get_matches (keep_panel_get_document (self)) != NULL)
    keep_document_take_matches (keep_panel_get_document (self),
                                is_lit ? g_array_ref (places) : NULL);
}

static void
select_matches (KeepRecordTable *self)
{
  GArray *places = keep_matches_get_places (get_matches (self));
  KeepRect bounds = { 0 };

  if (self->folder != NULL)
    {
      keep_record_view_focus_row (self->view, 0);
      return;
    }
  keep_record_view_select_all (self->view);
  for (guint i = 0; places != NULL && i < places->len; i++)
    bounds = keep_rect_union (
        bounds, keep_snapshot_get_seen_cells (keep_panel_get_snapshot (self),
                                              g_array_index (places, KeepLayeredBox, i)));
  keep_document_reveal (keep_panel_get_document (self), bounds);
  gtk_widget_activate_action (GTK_WIDGET (self), "room.focus-canvas", NULL);
}

static void
show_status (KeepRecordTable *self, const GError *error)
{
  g_autofree char *reason = error != NULL ? g_markup_escape_text (error->message, -1) : NULL;
  const char *title = is_searching (self) ? _ ("No Matches") : _ ("No Records");
  const char *advice = NULL;

  if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    {
      title = _ ("Search Cancelled");
      advice = _ ("Press Enter in the search box to try again");
    }
  else if (error != NULL)
    {
      title = g_error_matches (error, KEEP_ERROR, KEEP_ERROR_INVALID) ? _ ("Filter Not Understood")
                                                                      : _ ("Cannot Search");
      advice = reason;
    }
  else if (is_searching (self) && keep_kind_chooser_get_kind (self->kinds) != NULL)
    advice = _ ("Try searching all kinds of record");
  else if (is_searching (self))
    advice = _ ("Try a name, an item, an owner or a field");
  adw_status_page_set_title (self->status, title);
  adw_status_page_set_description (self->status, advice);
}

static void
on_found (KeepRecordTable *self)
{
  const GError *error = keep_record_search_get_error (self->search);
  const KeepSearch *search = keep_record_search_get_wanted (self->search);
  guint n_rows = error == NULL ? keep_matches_count (get_matches (self)) : 0;

  keep_job_bar_hide (self->job_bar);
  keep_label_printf (self->count,
                     search->filter != NULL ? ngettext ("%'u match", "%'u matches", n_rows)
                                            : ngettext ("%'u record", "%'u records", n_rows),
                     n_rows);
  gtk_widget_set_visible (GTK_WIDGET (self->count), error == NULL);
  show_status (self, error);
  gtk_stack_set_visible_child (self->stack,
                               n_rows > 0 ? GTK_WIDGET (self->view) : GTK_WIDGET (self->status));
  keep_folder_bar_show (self->folder_bar, self->folder, get_matches (self));
  set_state (self, "sort", g_variant_new_string (search->column != NULL ? search->column : ""));
  set_state (self, "descending", g_variant_new_boolean (search->descending));
  keep_enable_action (self->actions, "descending", search->column != NULL);
  keep_enable_action (self->actions, "export", n_rows > 0);
  keep_enable_action (self->actions, "select-all", n_rows > 0 && self->folder == NULL);
  if (keep_record_search_lacks_places (self->search))
    return;
  light_up_matches (self);
  if (self->selects_matches && n_rows > 0)
    select_matches (self);
  self->selects_matches = FALSE;
  /* A room that could not be read is tried again when it has changed. */
  if (error != NULL && self->folder == NULL && error->domain != G_IO_ERROR)
    g_clear_pointer (&self->filter, g_free);
  if (gtk_widget_get_mapped (GTK_WIDGET (self)))
    keep_room_words_update (get_words (self), keep_panel_get_snapshot (self));
}

static void
on_started (KeepRecordTable *self, KeepProgress *progress)
{
  keep_job_bar_show (self->job_bar, _ ("Searching…"), progress);
}

static gboolean
show_fault (gpointer data)
{
  KeepRecordTable *self = data;
  g_autoptr (GError) error = NULL;
  g_autoptr (KeepFilter) filter =
      keep_filter_new (keep_filter_entry_get_text (self->entry), &error);

  self->fault_timeout = 0;
  if (filter == NULL && is_searching (self))
    keep_record_search_fail (self->search, error);
  return G_SOURCE_REMOVE;
}

/* A search for a new name would hide its best match in a sorted table, so the sorting ends. */
static void
start_search (KeepRecordTable *self)
{
  const char *text = keep_filter_entry_get_text (self->entry);
  g_autoptr (GError) error = NULL;
  g_autoptr (KeepFilter) filter = is_searching (self) ? keep_filter_new (text, &error) : NULL;
  g_auto (GStrv) words = filter != NULL ? keep_filter_list_words (filter) : NULL;

  if (words != NULL && words[0] != NULL && self->filter != NULL &&
      !g_str_equal (text, self->filter))
    keep_record_view_sort (self->view, NULL, FALSE);
  g_free (self->filter);
  self->filter = g_strdup (text);
  self->is_behind = FALSE;
  keep_filter_entry_set_words (self->entry, get_words (self), get_kinds (self));
  g_clear_handle_id (&self->fault_timeout, g_source_remove);
  /* Most filters are faulty while half typed, so the rows stay a moment, unless Enter asks. */
  if (error != NULL && !self->selects_matches)
    self->fault_timeout = g_timeout_add (FAULT_DELAY_MS, show_fault, self);
  else if (error != NULL)
    keep_record_search_fail (self->search, error);
  else
    keep_record_search_start (self->search, keep_kind_chooser_get_kind (self->kinds), filter,
                              self->folder);
}

/* Does what has become due, if the page is in sight. */
static void
catch_up (KeepRecordTable *self)
{
  if (self->search == NULL)
    return;
  light_up_matches (self);
  if (!gtk_widget_get_mapped (GTK_WIDGET (self)))
    return;
  if (g_strcmp0 (self->filter, keep_filter_entry_get_text (self->entry)) != 0)
    start_search (self);
  else if (self->is_behind)
    keep_record_search_refresh (self->search);
  self->is_behind = FALSE;
}

static void
search_anew (KeepRecordTable *self)
{
  g_clear_pointer (&self->filter, g_free);
  catch_up (self);
}

static void
on_entered (KeepRecordTable *self)
{
  self->selects_matches = is_searching (self);
  start_search (self);
}

static void
on_entry_left (KeepRecordTable *self)
{
  keep_record_view_focus_row (self->view, 0);
}

static void
set_folder (KeepRecordTable *self, const char *folder)
{
  g_free (self->folder);
  self->folder = g_strdup (folder);
  set_state (self, "folder", g_variant_new_boolean (folder != NULL));
  keep_folder_bar_show (self->folder_bar, folder, NULL);
  search_anew (self);
}

void
keep_record_table_focus_search (KeepRecordTable *self)
{
  keep_filter_entry_focus (self->entry);
}

/* Shows all records of this room that are of the kind called @kind. */
void
keep_record_table_list_kind (KeepRecordTable *self, const char *kind)
{
  keep_filter_entry_set_text (self->entry, "");
  keep_kind_chooser_set_kind (self->kinds, kind);
  set_folder (self, NULL);
}

static void
on_folder_chosen (gpointer self, GFile *file)
{
  if (file != NULL && g_file_peek_path (file) != NULL)
    set_folder (self, g_file_peek_path (file));
}

static void
on_choose_folder (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  keep_choose_file (
      self,
      &(KeepFileRequest){ GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER, _ ("Search a Folder of Rooms") },
      on_folder_chosen);
}

static void
on_folder (GSimpleAction *action, GVariant *state, gpointer self)
{
  const char *path = keep_document_get_path (keep_panel_get_document (self));
  g_autofree char *folder = path != NULL ? g_path_get_dirname (path) : NULL;

  if (g_variant_get_boolean (state) && folder == NULL)
    on_choose_folder (NULL, NULL, self);
  else
    set_folder (self, g_variant_get_boolean (state) ? folder : NULL);
}

static void
on_sort (GSimpleAction *action, GVariant *state, gpointer data)
{
  KeepRecordTable *self = data;
  gboolean is_direction = g_variant_is_of_type (state, G_VARIANT_TYPE_BOOLEAN);

  keep_record_view_sort (self->view,
                         is_direction ? keep_record_search_get_wanted (self->search)->column
                                      : g_variant_get_string (state, NULL),
                         is_direction && g_variant_get_boolean (state));
}

static void
on_export_chosen (gpointer self, GFile *file)
{
  if (file != NULL && g_file_peek_path (file) != NULL && get_matches (self) != NULL)
    keep_export_matches (keep_panel_get_document (self), get_matches (self),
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
on_select_all (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  select_matches (self);
}

static void
fill_column_chooser (KeepRecordTable *self)
{
  KeepVocabulary *words = keep_room_words_get (get_words (self));
  g_auto (GStrv) others =
      words != NULL ? keep_vocabulary_list_columns (words, get_kinds (self)) : NULL;

  self->lacks_words = words == NULL;
  keep_column_chooser_fill (self->column_chooser, keep_table_columns_get_chosen (self->columns),
                            (const char *const *) others);
}

static void
on_words_changed (KeepRecordTable *self)
{
  if (self->lacks_words && gtk_widget_get_visible (GTK_WIDGET (self->column_chooser)))
    fill_column_chooser (self);
}

static void
on_column_toggled (KeepRecordTable *self, const char *column)
{
  keep_table_columns_toggle (self->columns, column);
}

static void
on_reset_columns (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  KeepRecordTable *self = data;

  keep_table_columns_reset (self->columns);
  fill_column_chooser (self);
}

/* A list of one kind turns to the kind of the record that is clicked on the canvas. */
static void
keep_record_table_selection_changed (KeepPanel *panel)
{
  KeepRecordTable *self = KEEP_RECORD_TABLE (panel);
  const KeepSelection *selection = keep_document_get_selection (keep_panel_get_document (self));

  if (keep_selection_count (selection) == 1 && !is_searching (self) && self->folder == NULL &&
      keep_kind_chooser_get_kind (self->kinds) != NULL)
    keep_kind_chooser_set_kind (
        self->kinds, keep_profile_get_kind_name (
                         keep_panel_get_profile (self),
                         keep_handle_get_kind (keep_selection_get (selection, 0)->handle)));
}

static void
keep_record_table_refresh (KeepPanel *panel, const KeepDirtyRegion *changes)
{
  KeepRecordTable *self = KEEP_RECORD_TABLE (panel);

  /* The profile may be another, with other kinds. */
  if (changes->everything)
    keep_kind_chooser_show (self->kinds, keep_panel_get_snapshot (self));
  if (changes->everything && self->folder == NULL)
    g_clear_pointer (&self->filter, g_free);
  self->is_behind |= changes->kinds != 0;
  if (changes->everything || changes->kinds != 0)
    catch_up (self);
}

static void
keep_record_table_attached (KeepPanel *panel)
{
  KeepRecordTable *self = KEEP_RECORD_TABLE (panel);

  self->search = keep_record_search_new (keep_panel_get_document (self),
                                         KEEP_SEARCH_RANKED | KEEP_SEARCH_PLACES);
  self->columns = keep_table_columns_new (self->view, self->search);
  keep_record_view_set_search (self->view, self->search, _ ("Table of Records"));
  g_menu_insert_section (self->sort_menu, 1, NULL,
                         keep_table_columns_get_sort_menu (self->columns));
  g_signal_connect_object (self->search, "started", G_CALLBACK (on_started), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->search, "found", G_CALLBACK (on_found), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (get_words (self), "changed", G_CALLBACK (on_words_changed), self,
                           G_CONNECT_SWAPPED);
}

static void
keep_record_table_dispose (GObject *object)
{
  KeepRecordTable *self = KEEP_RECORD_TABLE (object);

  g_clear_handle_id (&self->fault_timeout, g_source_remove);
  if (self->search != NULL)
    keep_job_abandon (self->search, NULL);
  g_clear_object (&self->columns);
  g_clear_object (&self->search);
  G_OBJECT_CLASS (keep_record_table_parent_class)->dispose (object);
}

static void
keep_record_table_finalize (GObject *object)
{
  KeepRecordTable *self = KEEP_RECORD_TABLE (object);

  g_object_unref (self->actions);
  g_free (self->folder);
  g_free (self->filter);
  G_OBJECT_CLASS (keep_record_table_parent_class)->finalize (object);
}

static void
keep_record_table_class_init (KeepRecordTableClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  KEEP_PANEL_CLASS (klass)->attached = keep_record_table_attached;
  KEEP_PANEL_CLASS (klass)->refresh = keep_record_table_refresh;
  KEEP_PANEL_CLASS (klass)->selection_changed = keep_record_table_selection_changed;
  G_OBJECT_CLASS (klass)->dispose = keep_record_table_dispose;
  G_OBJECT_CLASS (klass)->finalize = keep_record_table_finalize;
  g_type_ensure (KEEP_TYPE_COLUMN_CHOOSER);
  g_type_ensure (KEEP_TYPE_FILTER_ENTRY);
  g_type_ensure (KEEP_TYPE_FOLDER_BAR);
  g_type_ensure (KEEP_TYPE_JOB_BAR);
  g_type_ensure (KEEP_TYPE_KIND_CHOOSER);
  g_type_ensure (KEEP_TYPE_RECORD_VIEW);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               KEEP_RESOURCE ("panels/keep-record-table.ui"));
  gtk_widget_class_bind_template_child (widget_class, KeepRecordTable, kinds);
  gtk_widget_class_bind_template_child (widget_class, KeepRecordTable, entry);
  gtk_widget_class_bind_template_child (widget_class, KeepRecordTable, count);
  gtk_widget_class_bind_template_child (widget_class, KeepRecordTable, column_chooser);
  gtk_widget_class_bind_template_child (widget_class, KeepRecordTable, sort_menu);
  gtk_widget_class_bind_template_child (widget_class, KeepRecordTable, folder_bar);
  gtk_widget_class_bind_template_child (widget_class, KeepRecordTable, stack);
  gtk_widget_class_bind_template_child (widget_class, KeepRecordTable, view);
  gtk_widget_class_bind_template_child (widget_class, KeepRecordTable, status);
  gtk_widget_class_bind_template_child (widget_class, KeepRecordTable, job_bar);
  gtk_widget_class_bind_template_callback (widget_class, catch_up);
  gtk_widget_class_bind_template_callback (widget_class, search_anew);
  gtk_widget_class_bind_template_callback (widget_class, on_entered);
  gtk_widget_class_bind_template_callback (widget_class, on_entry_left);
  gtk_widget_class_bind_template_callback (widget_class, fill_column_chooser);
  gtk_widget_class_bind_template_callback (widget_class, on_column_toggled);
}

static void
keep_record_table_init (KeepRecordTable *self)
{
  static const GActionEntry entries[] = {
    { "sort", NULL, "s", "''", on_sort },
    { "descending", NULL, NULL, "false", on_sort },
    { "folder", NULL, NULL, "false", on_folder },
    { "choose-folder", on_choose_folder },
    { "reset-columns", on_reset_columns },
    { "select-all", on_select_all },
    { "export", on_export },
  };

  self->actions = g_simple_action_group_new ();
  g_action_map_add_action_entries (G_ACTION_MAP (self->actions), entries, G_N_ELEMENTS (entries),
                                   self);
  keep_enable_action (self->actions, "select-all", FALSE);
  gtk_widget_insert_action_group (GTK_WIDGET (self), "records", G_ACTION_GROUP (self->actions));
  gtk_widget_init_template (GTK_WIDGET (self));
}
