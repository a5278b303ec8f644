/* The whole file as a tree of fields, to be searched and edited. A worker lists its lines. */

#include "config.h"

#include "dialogs/keep-add-field-dialog.h"
#include "tree/keep-tree-model.h"
#include "tree/keep-tree-row.h"
#include "tree/keep-tree-view.h"
#include "widgets/keep-widgets.h"

/* A file of up to this many bytes starts with everything open. */
#define SMALL_FILE 1500
#define MOST_QUOTED_CHARACTERS 200

struct _KeepTreeView
{
  KeepPanel parent_instance;

  GtkWidget *back_button;
  GtkEditable *search;
  GtkLabel *count;
  GtkSpinner *spinner;
  GtkWidget *add_button;
  GtkStack *stack;
  GtkLabel *empty;
  GtkWidget *scroller;
  GtkListView *list;

  KeepTreeModel *model; /* the list's */
  GHashTable *bound;    /* each GtkListItem that shows a line now */
  GBytes *text;         /* the whole file; NULL once the room has changed */
  gboolean starts_open;
  GHashTable *toggled;           /* the pointers that the user has opened or closed */
  GHashTable *toggled_in_search; /* the same, for as long as one search lasts */
};

G_DEFINE_FINAL_TYPE (KeepTreeView, keep_tree_view, KEEP_TYPE_PANEL)

typedef struct
{
  KeepSnapshot *snapshot;
  GBytes *text;
  char *search;
  GHashTable *toggled;
  gboolean is_first;
  gboolean starts_open;
  KeepFieldTree *tree;
} Listing;

static GHashTable *
new_pointers (void)
{
  return g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
}

static GHashTable *
get_toggled (KeepTreeView *self)
{
  return *gtk_editable_get_text (self->search) != '\0' ? self->toggled_in_search : self->toggled;
}

static void
show_item (KeepTreeView *self, GtkListItem *item)
{
  g_auto (KeepTreeLine) line = keep_field_tree_dup_line (keep_tree_model_get_tree (self->model),
                                                         gtk_list_item_get_position (item));

  keep_tree_row_show (KEEP_TREE_ROW (gtk_list_item_get_child (item)), &line);
}

static gboolean
list_lines (gpointer data, KeepProgress *progress, GError **error)
{
  Listing *listing = data;
  KeepFolding folding = { listing->search, .toggled = listing->toggled };

  if (listing->text == NULL)
    listing->text = keep_snapshot_dup_text (listing->snapshot, progress, error);
  if (listing->text == NULL)
    return FALSE;
  if (listing->is_first)
    listing->starts_open = g_bytes_get_size (listing->text) <= SMALL_FILE;
  folding.is_open = listing->starts_open && *listing->search == '\0';
  listing->tree = keep_field_tree_new (listing->text, &folding, progress, error);
  return listing->tree != NULL;
}

static void
show_summary (KeepTreeView *self, const Listing *listing)
{
  guint n_matches = keep_field_tree_count_matches (listing->tree);
  gboolean has_lines = keep_field_tree_count_lines (listing->tree) > 0;
  gboolean searches = *listing->search != '\0';
  g_autofree char *start = g_strndup (g_bytes_get_data (listing->text, NULL),
                                      MIN (g_bytes_get_size (listing->text), SMALL_FILE));
  g_autofree char *quoted = keep_text_dup_printable (g_strstrip (start), MOST_QUOTED_CHARACTERS);

  keep_label_printf (self->count, ngettext ("%'u match", "%'u matches", n_matches), n_matches);
  gtk_widget_set_visible (GTK_WIDGET (self->count), searches);
  if (searches)
    gtk_label_set_text (self->empty, _ ("No name or value has that in it"));
  else
    keep_label_printf (self->empty, _ ("The whole file is %s"), quoted);
  gtk_stack_set_visible_child (self->stack, has_lines ? self->scroller : GTK_WIDGET (self->empty));
}

static void
on_lines_listed (gpointer owner, gpointer data, const GError *error)
{
  KeepTreeView *self = owner;
  Listing *listing = data;
  GHashTableIter iter;
  gpointer item;

  gtk_spinner_stop (self->spinner);
  if (error != NULL)
    {
      gtk_label_set_text (self->empty, error->message);
      gtk_stack_set_visible_child (self->stack, GTK_WIDGET (self->empty));
      return;
    }
  show_summary (self, listing);
  g_clear_pointer (&self->text, g_bytes_unref);
  self->text = g_bytes_ref (listing->text);
  self->starts_open = listing->starts_open;
  keep_tree_model_take_tree (self->model, g_steal_pointer (&listing->tree));
  for (g_hash_table_iter_init (&iter, self->bound); g_hash_table_iter_next (&iter, &item, NULL);)
    show_item (self, item);
  gtk_widget_set_can_target (self->scroller, TRUE);
}

static void
free_listing (gpointer data)
{
  Listing *listing = data;

  keep_snapshot_unref (listing->snapshot);
  g_clear_pointer (&listing->text, g_bytes_unref);
  g_clear_pointer (&listing->tree, keep_field_tree_free);
  g_hash_table_unref (listing->toggled);
  g_free (listing->search);
  g_free (listing);
}

static void
start_listing (KeepTreeView *self)
{
  static const KeepJobClass job = { list_lines, on_lines_listed, free_listing };
  Listing *listing;
  GHashTableIter iter;
  gpointer pointer;

  keep_job_abandon (self, &job);
  if (!gtk_widget_get_mapped (GTK_WIDGET (self)))
    return;
  listing = g_new (Listing, 1);
  *listing = (Listing){ keep_snapshot_ref (keep_panel_get_snapshot (self)),
                        self->text != NULL ? g_bytes_ref (self->text) : NULL,
                        g_strdup (gtk_editable_get_text (self->search)),
                        new_pointers (),
                        keep_tree_model_get_tree (self->model) == NULL,
                        self->starts_open };
  for (g_hash_table_iter_init (&iter, get_toggled (self));
       g_hash_table_iter_next (&iter, &pointer, NULL);)
    g_hash_table_add (listing->toggled, g_strdup (pointer));
  gtk_spinner_start (self->spinner);
  keep_job_start (&job, self, listing);
}

static void
on_toggle (GtkWidget *widget, const char *name, GVariant *pointer)
{
  KeepTreeView *self = KEEP_TREE_VIEW (widget);

  if (!g_hash_table_remove (get_toggled (self), g_variant_get_string (pointer, NULL)))
    g_hash_table_add (get_toggled (self), g_variant_dup_string (pointer, NULL));
  start_listing (self);
}

static void
on_search_changed (KeepTreeView *self)
{
  g_hash_table_remove_all (self->toggled_in_search);
  gtk_adjustment_set_value (gtk_scrollable_get_vadjustment (GTK_SCROLLABLE (self->list)), 0);
  start_listing (self);
}

static void
on_search_stopped (KeepTreeView *self)
{
  gtk_editable_set_text (self->search, "");
}

void
keep_tree_view_focus_search (KeepTreeView *self)
{
  gtk_widget_grab_focus (GTK_WIDGET (self->search));
  gtk_editable_select_region (self->search, 0, -1);
}

static void
on_add (KeepTreeView *self)
{
  keep_add_field_dialog_show (GTK_WIDGET (self), keep_panel_get_document (self), 0, "");
}

static void
on_setup (KeepTreeView *self, GtkListItem *item)
{
  gtk_list_item_set_activatable (item, FALSE);
  gtk_list_item_set_child (item, keep_tree_row_new (keep_panel_get_document (self)));
}

static void
on_bind (KeepTreeView *self, GtkListItem *item)
{
  g_hash_table_add (self->bound, item);
  show_item (self, item);
}

static void
on_unbind (KeepTreeView *self, GtkListItem *item)
{
  g_hash_table_remove (self->bound, item);
}

/* Until the new lines are in, a row's JSON pointer may lead to another value than it shows. So the
 * rows take no clicks meanwhile. */
static void
keep_tree_view_refresh (KeepPanel *panel, const KeepDirtyRegion *changes)
{
  KeepTreeView *self = KEEP_TREE_VIEW (panel);
  KeepDocument *document = keep_panel_get_document (self);

  gtk_widget_set_visible (self->back_button, keep_document_has_world (document));
  gtk_widget_set_sensitive (self->add_button, !keep_document_is_read_only (document));
  gtk_widget_set_can_target (self->scroller, FALSE);
  g_clear_pointer (&self->text, g_bytes_unref);
  start_listing (self);
}

static void
keep_tree_view_finalize (GObject *object)
{
  KeepTreeView *self = KEEP_TREE_VIEW (object);

  g_clear_pointer (&self->text, g_bytes_unref);
  g_hash_table_unref (self->bound);
  g_hash_table_unref (self->toggled);
  g_hash_table_unref (self->toggled_in_search);
  G_OBJECT_CLASS (keep_tree_view_parent_class)->finalize (object);
}

static void
keep_tree_view_class_init (KeepTreeViewClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = keep_tree_view_finalize;
  KEEP_PANEL_CLASS (klass)->refresh = keep_tree_view_refresh;
  gtk_widget_class_install_action (widget_class, "tree.toggle", "s", on_toggle);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               KEEP_RESOURCE ("tree/keep-tree-view.ui"));
  gtk_widget_class_bind_template_child (widget_class, KeepTreeView, back_button);
  gtk_widget_class_bind_template_child (widget_class, KeepTreeView, search);
  gtk_widget_class_bind_template_child (widget_class, KeepTreeView, count);
  gtk_widget_class_bind_template_child (widget_class, KeepTreeView, spinner);
  gtk_widget_class_bind_template_child (widget_class, KeepTreeView, add_button);
  gtk_widget_class_bind_template_child (widget_class, KeepTreeView, stack);
  gtk_widget_class_bind_template_child (widget_class, KeepTreeView, empty);
  gtk_widget_class_bind_template_child (widget_class, KeepTreeView, scroller);
  gtk_widget_class_bind_template_child (widget_class, KeepTreeView, list);
  gtk_widget_class_bind_template_callback (widget_class, start_listing);
  gtk_widget_class_bind_template_callback (widget_class, on_search_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_search_stopped);
  gtk_widget_class_bind_template_callback (widget_class, on_add);
  gtk_widget_class_bind_template_callback (widget_class, on_setup);
  gtk_widget_class_bind_template_callback (widget_class, on_bind);
  gtk_widget_class_bind_template_callback (widget_class, on_unbind);
}

static void
keep_tree_view_init (KeepTreeView *self)
{
  g_autoptr (GtkNoSelection) lines = NULL;

  self->bound = g_hash_table_new (NULL, NULL);
  self->toggled = new_pointers ();
  self->toggled_in_search = new_pointers ();
  gtk_widget_init_template (GTK_WIDGET (self));
  self->model = g_object_new (KEEP_TYPE_TREE_MODEL, NULL);
  lines = gtk_no_selection_new (G_LIST_MODEL (self->model));
  gtk_list_view_set_model (self->list, GTK_SELECTION_MODEL (lines));
}
