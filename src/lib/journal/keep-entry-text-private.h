#pragma once

#include "journal/keep-entry-text.h"

char *keep_patch_step_dup_shown (const KeepPatchStep *self, KeepSide side);
char *keep_tile_dup_shown (KeepTile tile);

/* Of the header's steps, those that nobody asked for are not shown beside others. */
static inline gboolean
keep_journal_details_hide_step (const KeepJournalDetails *self, const KeepPatchStep *step)
{
  return *self->kind == '\0' && self->steps->len > 1 && keep_patch_step_is_bookkeeping (step);
}

/* The record as the entry leaves it or, if it went, as it was. */
static inline const KeepJournalRecord *
keep_journal_details_get_last (const KeepJournalDetails *self)
{
  return &self->sides[self->sides[KEEP_AFTER].exists ? KEEP_AFTER : KEEP_BEFORE];
}
