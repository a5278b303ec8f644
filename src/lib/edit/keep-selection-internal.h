#pragma once

#include "edit/keep-paint.h"
#include "edit/keep-selection.h"
#include "model/keep-part.h"

/**
 * KeepPartRef:
 * @part: "" for the record itself, or the pointer to a record nested in it
 */
typedef struct
{
  KeepHandle handle;
  char *part;
} KeepPartRef;

const KeepPartRef *keep_selection_get (const KeepSelection *self, guint index);
KeepSelection *keep_selection_union (const KeepSelection *a, const KeepSelection *b);
gboolean keep_selection_prune (KeepSelection *self, KeepSnapshot *snapshot);
KeepRecord *keep_part_ref_resolve (const KeepPartRef *self, KeepSnapshot *snapshot, KeepPart *part);

typedef gboolean (*KeepSelectedFunc) (const KeepRecord *record,
                                      const KeepPart *part,
                                      gpointer user_data,
                                      GError **error);

gboolean keep_snapshot_foreach_part (KeepSnapshot *self,
                                     KeepSelectedFunc func,
                                     gpointer data,
                                     KeepProgress *progress,
                                     GError **error);
gboolean keep_selection_foreach_part (const KeepSelection *self,
                                      KeepSnapshot *snapshot,
                                      KeepSelectedFunc func,
                                      gpointer user_data,
                                      KeepProgress *progress,
                                      GError **error);
KeepRect keep_selection_get_bounds (const KeepSelection *self, KeepSnapshot *snapshot);
gboolean keep_selection_is_small (const KeepSelection *self, KeepSnapshot *snapshot);

KeepSelection *
keep_snapshot_select_drawn (KeepSnapshot *self, const KeepRegion *region, GError **error);

KeepSelection *keep_transaction_settle_residents (
    KeepTransaction *self, const KeepSelection *moved, double dx, double dy, GError **error);
