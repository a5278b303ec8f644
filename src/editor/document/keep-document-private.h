#pragma once

#include "document/keep-comparison.h"

struct _KeepDocument
{
  GObject parent_instance;

  KeepRoom *room;
  char *path;
  KeepHistory *history;
  KeepTransaction *transaction;
  KeepLayer layer; /* the one that the tools work on */

  /* Either records or cells are selected, never both. */
  KeepSelection *selection;
  KeepRegion *region;
  GArray *matches;
  KeepReport *report;
  KeepComparison *comparison;
  gboolean is_updating;

  KeepDirtyRegion unsettled;
  guint settle_source;
};

/* keep-document-layers.c */
void keep_document_settle_layer (KeepDocument *self);

/* keep-document-jobs.c */
void keep_document_check (KeepDocument *self);
