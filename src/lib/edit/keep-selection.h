#pragma once

#include "edit/keep-paint.h"
#include "model/keep-part.h"

G_BEGIN_DECLS

/**
 * KeepPartRef:
 * @part: "" for the record itself, or the pointer to a record nested in it
 */
typedef struct
{
  KeepHandle handle;
  char *part;
} KeepPartRef;

/**
 * KeepSelection:
 *
 * Some records, or parts of them, in the room's order.
 */
typedef struct _KeepSelection KeepSelection;

KEEP_API KeepSelection *keep_selection_new (void);
KEEP_API KeepSelection *keep_selection_copy (const KeepSelection *self);
KEEP_API void keep_selection_free (KeepSelection *self);
KEEP_API guint keep_selection_count (const KeepSelection *self);
KEEP_API const KeepPartRef *keep_selection_get (const KeepSelection *self, guint index);
KEEP_API gboolean keep_selection_contains (const KeepSelection *self,
                                           KeepHandle handle,
                                           const char *part);
KEEP_API void keep_selection_add (KeepSelection *self, KeepHandle handle, const char *part);
KEEP_API void keep_selection_remove (KeepSelection *self, KeepHandle handle, const char *part);
KEEP_API gboolean keep_selection_prune (KeepSelection *self, KeepSnapshot *snapshot);
KEEP_API KeepRecord *
keep_part_ref_resolve (const KeepPartRef *self, KeepSnapshot *snapshot, KeepPart *part);

KEEP_API KeepSelection *keep_selection_new_from_records (GPtrArray *records);
KEEP_API KeepSelection *keep_snapshot_select_inside (KeepSnapshot *self,
                                                     KeepKinds kinds,
                                                     const KeepRegion *region,
                                                     GError **error);
KEEP_API KeepSelection *
keep_snapshot_select_built (KeepSnapshot *self, const KeepRegion *region, GError **error);
KEEP_API KeepSelection *
keep_snapshot_select_owned (KeepSnapshot *self, const char *owner, GError **error);
KEEP_API KeepRect keep_selection_get_bounds (const KeepSelection *self, KeepSnapshot *snapshot);

KEEP_API gboolean keep_transaction_set_in_selection (KeepTransaction *self,
                                                     const KeepSelection *selection,
                                                     const char *column,
                                                     const char *json,
                                                     KeepProgress *progress,
                                                     GError **error);
KEEP_API KeepSelection *keep_transaction_settle_residents (
    KeepTransaction *self, const KeepSelection *moved, double dx, double dy, GError **error);
KEEP_API gboolean keep_transaction_move_selection (
    KeepTransaction *self, const KeepSelection *selection, double dx, double dy, GError **error);
KEEP_API gboolean keep_transaction_delete_selection (KeepTransaction *self,
                                                     const KeepSelection *selection,
                                                     GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KeepSelection, keep_selection_free)

G_END_DECLS
