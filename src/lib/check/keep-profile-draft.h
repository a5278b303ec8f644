#pragma once

#include "guess/keep-guess.h"
#include "model/keep-snapshot.h"

G_BEGIN_DECLS

/**
 * KeepProfileDraft:
 *
 * A first profile for a game, from what its rooms hold.
 */
typedef struct _KeepProfileDraft KeepProfileDraft;

KEEP_API KeepProfileDraft *keep_profile_draft_new (void);
KEEP_API void keep_profile_draft_free (KeepProfileDraft *self);
KEEP_API gboolean keep_profile_draft_add_room (KeepProfileDraft *self,
                                               KeepSnapshot *snapshot,
                                               GError **error);
KEEP_API void
keep_profile_draft_add_guess (KeepProfileDraft *self, KeepGuess *guess, const char *name);
KEEP_API GStrv keep_profile_draft_list_notes (KeepProfileDraft *self);
KEEP_API char *keep_profile_draft_dup_text (KeepProfileDraft *self);
KEEP_API gboolean keep_profile_draft_save (KeepProfileDraft *self,
                                           const char *folder,
                                           GError **error);

KEEP_API gboolean keep_guess_save (KeepGuess *self,
                                   const char *room_path,
                                   const char *profile_path,
                                   GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KeepProfileDraft, keep_profile_draft_free)

G_END_DECLS
