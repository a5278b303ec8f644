#pragma once

#include "guess/keep-guess.h"
#include "model/keep-snapshot.h"

G_BEGIN_DECLS

/**
 * KeepProfileProposal:
 *
 * A first profile for a game, from what its rooms hold.
 */
typedef struct _KeepProfileProposal KeepProfileProposal;

KEEP_API KeepProfileProposal *keep_profile_proposal_new (void);
KEEP_API void keep_profile_proposal_free (KeepProfileProposal *self);
KEEP_API gboolean keep_profile_proposal_add_room (KeepProfileProposal *self,
                                                  KeepSnapshot *snapshot,
                                                  GError **error);
KEEP_API void
keep_profile_proposal_add_guess (KeepProfileProposal *self, KeepGuess *guess, const char *name);
KEEP_API GStrv keep_profile_proposal_list_notes (KeepProfileProposal *self);
KEEP_API char *keep_profile_proposal_dup_text (KeepProfileProposal *self);
KEEP_API gboolean keep_profile_proposal_save (KeepProfileProposal *self,
                                              const char *folder,
                                              GError **error);

KEEP_API gboolean keep_guess_save (KeepGuess *self,
                                   const char *room_path,
                                   const char *profile_path,
                                   GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KeepProfileProposal, keep_profile_proposal_free)

G_END_DECLS
