/* The layouts for a folder of saves: one for each shape of file among them. */

#pragma once

#include "guess/keep-guess.h"

typedef struct _KeepLayoutsDraft KeepLayoutsDraft;

/* keep-layouts-draft.c */
KeepLayoutsDraft *keep_layouts_draft_new (void);
void keep_layouts_draft_free (KeepLayoutsDraft *self);
void keep_layouts_draft_add_guess (KeepLayoutsDraft *self, KeepGuess *guess, const char *name);
void keep_layouts_draft_add_own_room (KeepLayoutsDraft *self, KeepJson header);
GStrv keep_layouts_draft_list_layouts (KeepLayoutsDraft *self);
GStrv keep_layouts_draft_list_notes (KeepLayoutsDraft *self);
guint keep_layouts_draft_get_tile_size (KeepLayoutsDraft *self);
const char *keep_layouts_draft_get_view (KeepLayoutsDraft *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KeepLayoutsDraft, keep_layouts_draft_free)

/* keep-layout-text.c */
char *keep_layout_text_dup_indented (KeepJson layouts, const char *indent);
gboolean keep_layout_texts_are_alike (KeepJson a, KeepJson b);
gboolean keep_layout_texts_agree (KeepJson a, KeepJson b);
char *keep_layout_text_merge (KeepJson first, KeepJson second);
