/* Opens a room at a record that a search of its folder has found. */

#include "config.h"

#include "app/keep-record-link.h"
#include "document/keep-reveal.h"

#define LINK_KEY "keep-record-link"

typedef struct
{
  char *kind;
  char *text;
  KeepSnapshot *snapshot;
  KeepRecord *record;
} Link;

static void
free_link (gpointer data)
{
  Link *link = data;

  g_free (link->kind);
  g_free (link->text);
  g_clear_pointer (&link->snapshot, keep_snapshot_unref);
  g_clear_pointer (&link->record, keep_record_unref);
  g_free (link);
}

static gboolean
find_record (gpointer data, KeepProgress *progress, GError **error)
{
  Link *link = data;

  link->record = keep_snapshot_find_again (link->snapshot, link->kind, link->text, error);
  return link->record != NULL;
}

static void
show_record (gpointer document, gpointer data, const GError *error)
{
  const Link *link = data;

  if (error != NULL)
    {
      keep_document_say (document, error->message);
      return;
    }
  keep_document_select (document, keep_record_get_handle (link->record), "");
  keep_document_visit (document, keep_record_get_seen_cells (link->record, link->snapshot));
}

/* A page has no document while it loads, or shows a guess of its layout. */
static void
follow_link (KeepPage *page)
{
  static const KeepJobClass job = { find_record, show_record, free_link };
  KeepDocument *document = keep_page_get_document (page);
  Link *link;

  if (document == NULL)
    return;
  g_signal_handlers_disconnect_by_func (page, follow_link, NULL);
  link = g_object_steal_data (G_OBJECT (page), LINK_KEY);
  link->snapshot = keep_snapshot_ref (keep_document_get_snapshot (document));
  keep_job_start (&job, document, link);
}

/* @text is the record as it was found, and @kind the name of its kind. */
void
keep_window_open_record (KeepWindow *window,
                         const char *address,
                         const char *kind,
                         const char *text)
{
  KeepPage *page = keep_window_open_path (window, address);

  if (page == NULL)
    return;
  g_object_set_data_full (G_OBJECT (page), LINK_KEY,
                          g_memdup2 (&(Link){ g_strdup (kind), g_strdup (text) }, sizeof (Link)),
                          free_link);
  g_signal_connect (page, "notify::document", G_CALLBACK (follow_link), NULL);
  follow_link (page);
}
