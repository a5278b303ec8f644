/* Selections that take a search of the room. In a large room, a worker does the search. */

#include "config.h"

#include "document/keep-selecting.h"

#define MOST_QUICK_RECORDS 2000

typedef struct
{
  KeepSnapshot *snapshot;
  gboolean wants_cells;
  KeepRegion *region;
  KeepSelection *records;
  KeepView view; /* in which the region counts */
  KeepView room_view;

  KeepFindFunc find; /* NULL unless the search is for a text */
  char *text;
  KeepFoundFunc found;
  gpointer owner; /* weak */
} Search;

static gboolean
run_search (gpointer data, KeepProgress *progress, GError **error)
{
  Search *search = data;
  g_autoptr (KeepSelection) old = g_steal_pointer (&search->records);
  g_autoptr (KeepSelection) found = NULL;
  KeepRect cells;

  if (search->find != NULL)
    {
      search->records = search->find (search->snapshot, search->text, error);
      return search->records != NULL;
    }
  if (search->wants_cells)
    {
      if (keep_snapshot_find_extent (search->snapshot, &cells, error))
        search->region = keep_region_new_shape (KEEP_SHAPE_RECTANGLE, cells, error);
      return search->region != NULL;
    }
  found = search->region != NULL
              ? keep_snapshot_select_seen (search->snapshot, search->region, &search->view,
                                           &search->room_view, error)
              : keep_snapshot_select_drawn (search->snapshot, NULL, error);
  if (found != NULL)
    search->records = keep_selection_union (old, found);
  return found != NULL;
}

static void drop_search (KeepDocument *self);

static void
finish_search (gpointer owner, gpointer data, const GError *error)
{
  Search *search = data;

  g_signal_handlers_disconnect_by_func (owner, drop_search, NULL);
  if (error != NULL)
    keep_document_say (owner, error->message);
  else if (search->wants_cells)
    keep_document_take_region (owner, g_steal_pointer (&search->region));
  else
    keep_document_take_selection (owner, g_steal_pointer (&search->records));
  if (error == NULL && search->owner != NULL)
    search->found (search->owner, search->text);
}

static void
free_search (gpointer data)
{
  Search *search = data;

  keep_snapshot_unref (search->snapshot);
  g_clear_pointer (&search->region, keep_region_unref);
  g_clear_pointer (&search->records, keep_selection_free);
  g_clear_weak_pointer (&search->owner);
  g_free (search->text);
  g_free (search);
}

static const KeepJobClass search_job = { run_search, finish_search, free_search };

/* What the user selects meanwhile wins. */
static void
drop_search (KeepDocument *self)
{
  g_signal_handlers_disconnect_by_func (self, drop_search, NULL);
  keep_job_abandon (self, &search_job);
}

static gboolean
is_small (KeepSnapshot *snapshot)
{
  guint64 count = 0;

  for (KeepKind kind = 0; kind < keep_profile_count_kinds (keep_snapshot_get_profile (snapshot));
       kind++)
    count += keep_snapshot_count_records (snapshot, kind);
  return count <= MOST_QUICK_RECORDS && !keep_snapshot_has_many_changed_records (snapshot) &&
         !keep_snapshot_is_pending (snapshot, KEEP_RECT_EVERYWHERE);
}

/* A small room is searched at once, so that the next key already acts on the result. Only then can
 * this fail; the user is told of a worker's failure in passing. */
static gboolean
try_search (KeepDocument *self, Search *search, GError **error)
{
  gboolean is_found;

  drop_search (self);
  search->snapshot = keep_snapshot_ref (keep_document_get_snapshot (self));
  if (!is_small (search->snapshot))
    {
      g_signal_connect (self, "selection-changed", G_CALLBACK (drop_search), NULL);
      keep_job_start (&search_job, self, search);
      return TRUE;
    }
  is_found = run_search (search, NULL, error);
  if (is_found)
    finish_search (self, search, NULL);
  free_search (search);
  return is_found;
}

static void
start_search (KeepDocument *self, Search wanted)
{
  g_autoptr (GError) error = NULL;

  if (!try_search (self, g_memdup2 (&wanted, sizeof wanted), &error))
    keep_document_say (self, error->message);
}

/* Selects what @find gives for @text, and then calls @found if the object @owner still lives. */
gboolean
keep_document_select_found (KeepDocument *self,
                            KeepFindFunc find,
                            const char *text,
                            KeepFoundFunc found,
                            gpointer owner,
                            GError **error)
{
  Search *search = g_new (Search, 1);

  *search = (Search){ .find = find, .text = g_strdup (text), .found = found };
  g_set_weak_pointer (&search->owner, owner);
  return try_search (self, search, error);
}

void
keep_document_select_all_drawn (KeepDocument *self)
{
  start_search (self, (Search){ .records = keep_selection_new () });
}

/* Adds to the selection what keep_snapshot_select_seen() gives. */
void
keep_document_select_seen (KeepDocument *self,
                           const KeepRegion *region,
                           const KeepView *view,
                           const KeepView *room_view)
{
  start_search (self, (Search){ .region = keep_region_ref (region),
                                .records = keep_selection_copy (keep_document_get_selection (self)),
                                .view = *view,
                                .room_view = *room_view });
}

/* Selects the room, and whatever was built beside it. */
void
keep_document_select_all_cells (KeepDocument *self)
{
  start_search (self, (Search){ .wants_cells = TRUE });
}
