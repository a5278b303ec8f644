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

KeepDraft *keep_draft_new (KeepStore *store);
KeepDraft *keep_draft_claim_abandoned (void);
KeepDraft *keep_draft_ref (KeepDraft *self);
void keep_draft_unref (KeepDraft *self);
const char *keep_draft_get_room_path (KeepDraft *self);
char *keep_draft_dup_description (KeepDraft *self);
gboolean
keep_draft_write (KeepDraft *self, KeepSnapshot *snapshot, KeepProgress *progress, GError **error);
KeepRoom *keep_draft_load (KeepDraft *self,
                           KeepProfile *profile,
                           KeepStore **store,
                           KeepProgress *progress,
                           GError **error);
void keep_draft_discard (KeepDraft *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KeepDraft, keep_draft_unref)

G_END_DECLS
