#pragma once

#include "edit/keep-transaction.h"

G_BEGIN_DECLS

/**
 * KeepHistory:
 *
 * The steps that can be undone and redone in one room.
 */
typedef struct _KeepHistory KeepHistory;

#define KEEP_TYPE_HISTORY (keep_history_get_type ())
KEEP_API GType keep_history_get_type (void);

/**
 * KEEP_HISTORY_USUAL_BUDGET:
 *
 * A good budget for keep_history_new(): 256 MiB.
 */
#define KEEP_HISTORY_USUAL_BUDGET ((gsize) 256 << 20)

KEEP_API KeepHistory *keep_history_new (KeepRoom *room, gsize budget);
KEEP_API void keep_history_free (KeepHistory *self);
KEEP_API void keep_history_set_budget (KeepHistory *self, gsize budget);
KEEP_API gsize keep_history_get_size (KeepHistory *self);
KEEP_API GStrv keep_history_list_labels (KeepHistory *self, guint *n_done);
KEEP_API void keep_history_commit (KeepHistory *self, KeepTransaction *transaction);
KEEP_API const char *keep_history_get_undo_label (KeepHistory *self);
KEEP_API const char *keep_history_get_redo_label (KeepHistory *self);
KEEP_API gboolean keep_history_undo (KeepHistory *self, GError **error);
KEEP_API gboolean keep_history_redo (KeepHistory *self, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KeepHistory, keep_history_free)

G_END_DECLS

#ifdef KEEP_COMPILATION
#include "history/keep-history-internal.h"
#endif
