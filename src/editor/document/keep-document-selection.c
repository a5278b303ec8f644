/* What is selected in a document, and what the search has found. */

#include "config.h"

#include "document/keep-document-private.h"

const KeepSelection *
keep_document_get_selection (KeepDocument *self)
{
  return keep_selected_get_records (self->selected);
}

void
keep_document_take_selection (KeepDocument *self, KeepSelection *selection)
{
  keep_selected_take_records (self->selected, selection);
}

/* The selected cells; NULL for none. */
const KeepRegion *
keep_document_get_region (KeepDocument *self)
{
  return keep_selected_get_cells (self->selected);
}

void
keep_document_take_region (KeepDocument *self, KeepRegion *region)
{
  keep_selected_take_cells (self->selected, region);
}

/* A KeepLayeredBox for each record that the search has found; NULL without a search. */
GArray *
keep_document_get_matches (KeepDocument *self)
{
  return self->matches;
}

void
keep_document_take_matches (KeepDocument *self, GArray *matches)
{
  g_clear_pointer (&self->matches, g_array_unref);
  self->matches = matches;
  g_signal_emit_by_name (self, "matches-changed");
}

/* Selects one record or one part of it, or nothing if @handle is 0. */
void
keep_document_select (KeepDocument *self, KeepHandle handle, const char *part)
{
  KeepSelection *selection = keep_selection_new ();

  if (handle != 0)
    keep_selection_add (selection, handle, part);
  keep_document_take_selection (self, selection);
}
