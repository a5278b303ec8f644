#pragma once

#include "guess/keep-guess.h"
#include "model/keep-snapshot.h"

G_BEGIN_DECLS

#define KEEP_TYPE_PROFILE_PROPOSAL (keep_profile_proposal_get_type ())
KEEP_API
G_DECLARE_FINAL_TYPE (KeepProfileProposal, keep_profile_proposal, KEEP, PROFILE_PROPOSAL, GObject)

KEEP_API KeepProfileProposal *keep_profile_proposal_new (void);
KEEP_API gboolean keep_profile_proposal_add_file (KeepProfileProposal *self,
                                                  const char *path,
                                                  KeepProfile *profile,
                                                  KeepProgress *progress,
                                                  GError **error);
KEEP_API GStrv keep_profile_proposal_list_notes (KeepProfileProposal *self);
KEEP_API char *keep_profile_proposal_dup_text (KeepProfileProposal *self);
KEEP_API gboolean keep_profile_proposal_save (KeepProfileProposal *self,
                                              const char *folder,
                                              GError **error);

G_END_DECLS

#ifdef KEEP_COMPILATION
#include "check/keep-profile-proposal-internal.h"
#endif
