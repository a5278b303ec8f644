/* The document's selection as a table sees it. It keeps no copy, so the two cannot differ. The rows
 * of a folder belong to other rooms, and only one of them is marked at a time. */

#include "config.h"

#include "document/keep-reveal.h"
#include "panels/keep-record-selection.h"

/* A change to more records than this is left to a worker. */
#define MOST_AT_ONCE 5000

struct _KeepRecordSelection
{
  GObject parent_instance;

  KeepRecordSearch *search;
  guint marked; /* among a folder's rows */
  gboolean is_choosing;
};

static GListModel *
get_rows (gpointer self)
{
  return G_LIST_MODEL (keep_record_search_get_rows (KEEP_RECORD_SELECTION (self)->search));
}

static KeepDocument *
get_document (KeepRecordSelection *self)
{
  return keep_record_search_get_document (self->search);
}

static GType
get_item_type (GListModel *model)
{
  return g_list_model_get_item_type (get_rows (model));
}

static guint
get_n_items (GListModel *model)
{
  return g_list_model_get_n_items (get_rows (model));
}

static gpointer
get_item (GListModel *model, guint position)
{
  return g_list_model_get_item (get_rows (model), position);
}

static void
list_model_iface_init (GListModelInterface *iface)
{
  iface->get_item_type = get_item_type;
  iface->get_n_items = get_n_items;
  iface->get_item = get_item;
}

static gboolean
is_selected (GtkSelectionModel *model, guint position)
{
  KeepRecordSelection *self = KEEP_RECORD_SELECTION (model);
  const KeepFoundRecord *match = keep_record_search_get_match (self->search, position);

  if (match == NULL || match->room->address != NULL)
    return position == self->marked;
  return keep_selection_contains (keep_document_get_selection (get_document (self)),
                                  keep_record_get_handle (match->record), "");
}

static void
announce (KeepRecordSelection *self)
{
  if (get_n_items (G_LIST_MODEL (self)) > 0)
    gtk_selection_model_selection_changed (GTK_SELECTION_MODEL (self), 0,
                                           get_n_items (G_LIST_MODEL (self)));
}

typedef struct
{
  KeepMatches *matches;
  GtkBitset *added;
  GtkBitset *removed;
  KeepSelection *selection; /* at first the one to start from */
} Choice;

static GPtrArray *
list_records (KeepMatches *matches, const GtkBitset *rows)
{
  GPtrArray *records = g_ptr_array_new ();
  GtkBitsetIter iter;
  guint position;

  for (gtk_bitset_iter_init_first (&iter, rows, &position); gtk_bitset_iter_is_valid (&iter);
       gtk_bitset_iter_next (&iter, &position))
    g_ptr_array_add (records, keep_matches_get (matches, position)->record);
  return records;
}

static gboolean
make_choice (gpointer data, KeepProgress *progress, GError **error)
{
  Choice *choice = data;
  g_autoptr (GPtrArray) removed = list_records (choice->matches, choice->removed);
  g_autoptr (GPtrArray) added = list_records (choice->matches, choice->added);
  g_autoptr (KeepSelection) old = choice->selection;

  choice->selection = keep_selection_new_changed (old, removed, added);
  return TRUE;
}

static void
take_choice (gpointer owner, gpointer data, const GError *error)
{
  KeepRecordSelection *self = owner;
  Choice *choice = data;
  const KeepFoundRecord *match;

  self->is_choosing = TRUE;
  keep_document_take_selection (get_document (self), g_steal_pointer (&choice->selection));
  self->is_choosing = FALSE;
  if (gtk_bitset_get_size (choice->added) != 1)
    return;
  match = keep_matches_get (choice->matches, gtk_bitset_get_minimum (choice->added));
  keep_document_reveal (
      get_document (self),
      keep_record_get_seen_cells (match->record, keep_document_get_snapshot (get_document (self))));
}

static void
free_choice (gpointer data)
{
  Choice *choice = data;

  keep_matches_release (choice->matches);
  gtk_bitset_unref (choice->added);
  gtk_bitset_unref (choice->removed);
  g_clear_pointer (&choice->selection, keep_selection_free);
  g_free (choice);
}

static const KeepJobClass choice_job = { make_choice, take_choice, free_choice };

static void
choose (KeepRecordSelection *self, KeepMatches *matches, GtkBitset *selected, GtkBitset *mask)
{
  g_autoptr (GtkBitset) all = gtk_bitset_new_range (0, keep_matches_count (matches));
  Choice *choice = g_new (Choice, 1);
  gboolean is_anew;

  *choice = (Choice){ keep_matches_ref (matches), gtk_bitset_copy (mask), gtk_bitset_copy (mask) };
  is_anew = gtk_bitset_get_size (mask) >= get_n_items (G_LIST_MODEL (self)) &&
            !(gtk_bitset_get_size (mask) == 1 && gtk_bitset_is_empty (selected));
  gtk_bitset_intersect (choice->added, all);
  gtk_bitset_intersect (choice->added, selected);
  gtk_bitset_intersect (choice->removed, all);
  gtk_bitset_subtract (choice->removed, is_anew ? all : selected);
  choice->selection = is_anew
                          ? keep_selection_new ()
                          : keep_selection_copy (keep_document_get_selection (get_document (self)));
  if (gtk_bitset_get_size (choice->added) + gtk_bitset_get_size (choice->removed) +
          keep_selection_count (choice->selection) >
      MOST_AT_ONCE)
    {
      keep_job_start (&choice_job, self, choice);
      return;
    }
  make_choice (choice, NULL, NULL);
  take_choice (self, choice, NULL);
  free_choice (choice);
}

static gboolean
set_selection (GtkSelectionModel *model, GtkBitset *selected, GtkBitset *mask)
{
  KeepRecordSelection *self = KEEP_RECORD_SELECTION (model);
  KeepMatches *matches = keep_record_search_get_matches (self->search);

  if (matches != NULL && keep_matches_get_snapshot (matches) != NULL)
    choose (self, matches, selected, mask);
  else if (gtk_bitset_get_size (selected) <= 1)
    {
      /* Otherwise Delete would act on records that the table does not show as selected. */
      self->marked = gtk_bitset_get_minimum (selected);
      keep_document_select (get_document (self), 0, NULL);
    }
  return TRUE;
}

/* Also the matches that the view has not been told of yet. */
static gboolean
select_all (GtkSelectionModel *model)
{
  KeepMatches *matches = keep_record_search_get_matches (KEEP_RECORD_SELECTION (model)->search);
  g_autoptr (GtkBitset) all =
      gtk_bitset_new_range (0, matches != NULL ? keep_matches_count (matches) : 0);

  return set_selection (model, all, all);
}

static void
selection_model_iface_init (GtkSelectionModelInterface *iface)
{
  iface->is_selected = is_selected;
  iface->set_selection = set_selection;
  iface->select_all = select_all;
}

G_DEFINE_FINAL_TYPE_WITH_CODE (KeepRecordSelection,
                               keep_record_selection,
                               G_TYPE_OBJECT,
                               G_IMPLEMENT_INTERFACE (G_TYPE_LIST_MODEL, list_model_iface_init)
                                   G_IMPLEMENT_INTERFACE (GTK_TYPE_SELECTION_MODEL,
                                                          selection_model_iface_init))

/* Tells a handler of the document's "selection-changed" that the change was made in this table. */
gboolean
keep_record_selection_is_choosing (KeepRecordSelection *self)
{
  return self->is_choosing;
}

static void
on_selection_changed (KeepRecordSelection *self)
{
  keep_job_abandon (self, &choice_job);
  announce (self);
}

static void
on_rows_changed (KeepRecordSelection *self)
{
  self->marked = GTK_INVALID_LIST_POSITION;
  announce (self);
}

static void
keep_record_selection_finalize (GObject *object)
{
  g_object_unref (KEEP_RECORD_SELECTION (object)->search);
  G_OBJECT_CLASS (keep_record_selection_parent_class)->finalize (object);
}

static void
keep_record_selection_class_init (KeepRecordSelectionClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = keep_record_selection_finalize;
}

static void
keep_record_selection_init (KeepRecordSelection *self)
{
  self->marked = GTK_INVALID_LIST_POSITION;
}

KeepRecordSelection *
keep_record_selection_new (KeepRecordSearch *search)
{
  KeepRecordSelection *self = g_object_new (KEEP_TYPE_RECORD_SELECTION, NULL);

  self->search = g_object_ref (search);
  g_signal_connect_object (get_rows (self), "items-changed",
                           G_CALLBACK (g_list_model_items_changed), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (get_rows (self), "changed", G_CALLBACK (on_rows_changed), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (get_document (self), "selection-changed",
                           G_CALLBACK (on_selection_changed), self, G_CONNECT_SWAPPED);
  return self;
}
