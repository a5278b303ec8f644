#pragma once

#include "storage/keep-store.h"

G_BEGIN_DECLS

/**
 * KeepDraft:
 *
 * A copy of unsaved work, in the user's own state folder. While a process holds one, no
 * other takes it for abandoned. Any thread may use it.
 */
typedef struct _KeepDraft KeepDraft;

KEEP_API KeepDraft *keep_draft_new (KeepStore *store);
KEEP_API KeepDraft *keep_draft_claim_abandoned (void);
KEEP_API KeepDraft *keep_draft_ref (KeepDraft *self);
KEEP_API void keep_draft_unref (KeepDraft *self);
KEEP_API const char *keep_draft_get_room_path (KeepDraft *self);
KEEP_API char *keep_draft_dup_description (KeepDraft *self);
KEEP_API gboolean keep_draft_write (KeepDraft *self,
                                    KeepSnapshot *snapshot,
                                    KeepProgress *progress,
                                    GError **error);
KEEP_API KeepRoom *keep_draft_load (KeepDraft *self,
                                    KeepProfile *profile,
                                    KeepStore **store,
                                    KeepProgress *progress,
                                    GError **error);
KEEP_API void keep_draft_discard (KeepDraft *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KeepDraft, keep_draft_unref)

G_END_DECLS
