/* The layouts for a folder of saves: one for each shape of file among them. */

#pragma once

#include "guess/keep-guess.h"

typedef struct _KeepLayoutsProposal KeepLayoutsProposal;

KeepLayoutsProposal *keep_layouts_proposal_new (void);
void keep_layouts_proposal_free (KeepLayoutsProposal *self);
void
keep_layouts_proposal_add_guess (KeepLayoutsProposal *self, KeepGuess *guess, const char *name);
void keep_layouts_proposal_add_own_room (KeepLayoutsProposal *self, KeepJson header);
GStrv keep_layouts_proposal_list_layouts (KeepLayoutsProposal *self);
GStrv keep_layouts_proposal_list_notes (KeepLayoutsProposal *self);
guint keep_layouts_proposal_get_tile_size (KeepLayoutsProposal *self);
const char *keep_layouts_proposal_get_view (KeepLayoutsProposal *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KeepLayoutsProposal, keep_layouts_proposal_free)
