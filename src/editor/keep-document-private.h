#pragma once

#include "keep-document.h"

struct _KeepDocument
{
  GObject parent_instance;

  KeepRoom *room;
  char *path;
  KeepHistory *history;
  KeepTransaction *transaction;

  KeepSelection *selection;
  KeepReport *report;

  KeepChanges unsettled;
  guint settle_source;
};

/* keep-document-jobs.c */
void keep_document_check (KeepDocument *self);
