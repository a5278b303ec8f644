/* An auto-tile set that is made from a block of a sheet. Blocks are in columns and rows. */

#pragma once

#include "looks/keep-arrangement.h"
#include "profile/keep-tileset.h"

typedef struct
{
  const KeepTileset *tileset;
  KeepRect block;
  const KeepArrangement *arrangement; /* one that fits the block */
  KeepRect inner_corners;             /* 2 × 2 cells elsewhere on the sheet, or empty */
  int n_frames;                       /* if above 1, each lies to the right of the one before */
  const char *joins;                  /* a group, or "*"; NULL for no other tiles */
} KeepSetProposal;

/* One picture of the set. */
typedef struct
{
  int cell;
  guint mask;
  guint weight;
} KeepSetCell;

GPtrArray *keep_rank_arrangements (const KeepTileset *tileset, KeepRect block);

GArray *keep_set_proposal_list_cells (const KeepSetProposal *self);
guint keep_set_proposal_count_missing (const KeepSetProposal *self);
gboolean keep_set_proposal_lacks_inner_corners (const KeepSetProposal *self);
int keep_set_proposal_count_possible_frames (const KeepSetProposal *self);
GArray *keep_set_proposal_list_pictures (const KeepSetProposal *self);
char *keep_set_proposal_dup_json (const KeepSetProposal *self);

/* keep-set-preview.c */
const char *const *keep_get_set_preview_shape (void);
GdkPixbuf *keep_set_proposal_render_preview (const KeepSetProposal *self, int cell_side);
