#pragma once

#include "document/keep-checker.h"
#include "document/keep-document.h"
#include "document/keep-past.h"
#include "document/keep-selected.h"

struct _KeepDocument
{
  GObject parent_instance;

  KeepRoom *room;
  KeepSession *session; /* NULL for a room that is only shown */
  KeepHistory *history;
  KeepProfileEditor *profile_editor; /* NULL until it is needed */
  KeepTransaction *transaction;
  guint64 begun_at; /* the room's revision before the latest step */
  KeepLayer layer;  /* the one that the tools work on */

  KeepSelected *selected;
  GArray *matches;

  KeepChecker *checker;
  KeepComparison *comparison;
  KeepPast *past; /* NULL while the present is shown */
  char *activity;
  KeepProgress *progress;

  KeepDirtyRegion unsettled; /* all changes since the last "settled" */
  guint settle_source;
};

KeepDocument *keep_document_create (KeepRoom *room, KeepSession *session);
void keep_document_unsettle (KeepDocument *self, const KeepDirtyRegion *changes);
