#pragma once

#include "document/keep-document.h"

/* A document against another room, kept up to date as the document is edited. */
typedef struct
{
  KeepRoom *other;
  char *name;
  gboolean is_of_conflicts; /* the other room differs only where a merge clashed */
  double split;             /* how much of the canvas shows the document */

  KeepDiff *diff;  /* NULL until the first is done */
  GPtrArray *open; /* those of its differences that were not left */

  GHashTable *left;    /* by title, which outlasts a diff */
  GHashTable *clashes; /* likewise: all that the first diff of conflicts had */
} KeepComparison;

/* The document announces each change to it with "compared". */
void keep_document_update_comparison (KeepDocument *self);
void keep_comparison_free (KeepComparison *self);
KeepComparison *keep_document_get_comparison (KeepDocument *self);
gboolean keep_document_has_conflicts (KeepDocument *self);
void keep_document_stop_comparing (KeepDocument *self);
void keep_document_compare (KeepDocument *self,
                            KeepRoom *other,
                            const char *name,
                            gboolean is_of_conflicts);
void keep_document_leave (KeepDocument *self, guint index);
void keep_document_take (KeepDocument *self, guint first, guint count);
void keep_document_compare_with_file (KeepDocument *self, const KeepBackup *file, const char *name);
