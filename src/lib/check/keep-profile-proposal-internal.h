#pragma once

#include "check/keep-profile-proposal.h"

G_BEGIN_DECLS

gboolean
keep_profile_proposal_add_room (KeepProfileProposal *self, KeepSnapshot *snapshot, GError **error);
void
keep_profile_proposal_add_guess (KeepProfileProposal *self, KeepGuess *guess, const char *name);
gboolean
keep_guess_save (KeepGuess *self, const char *room_path, const char *profile_path, GError **error);

G_END_DECLS
