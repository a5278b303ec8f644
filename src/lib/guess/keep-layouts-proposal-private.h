/* The layouts for a folder of saves: one for each shape of file among them. */

#pragma once

#include "guess/keep-guess.h"

typedef struct _KeepLayoutsProposal KeepLayoutsProposal;

/* keep-layouts-proposal.c */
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

/* keep-layout-text.c */
char *keep_layout_text_dup_indented (KeepJson layouts, const char *indent);
gboolean keep_layout_texts_are_alike (KeepJson a, KeepJson b);
gboolean keep_layout_texts_agree (KeepJson a, KeepJson b);
char *keep_layout_text_merge (KeepJson first, KeepJson second);
