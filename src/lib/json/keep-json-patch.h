/* The values in which two versions of some JSON differ, from which either version gives the other.
 * White space, comments and the order of members are no part of it. */

#pragma once

#include "base/keep-side.h"
#include "json/keep-json.h"

typedef struct
{
  const char *pointer; /* the same in both versions */
  KeepJson sides[2];   /* one is absent for a member or an element that only the other has */
  guint position;      /* of such an item, among those of its object or list */
} KeepPatchStep;

typedef struct
{
  GArray *steps; /* of KeepPatchStep, whose values lie in the two versions */
  GStringChunk *pointers;
} KeepPatch;

KeepPatch keep_patch_make (KeepJson before, KeepJson after);
void keep_patch_clear (KeepPatch *self);
char *keep_patch_apply (const GArray *steps, KeepJson json, KeepSide side, gboolean *fits);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (KeepPatch, keep_patch_clear)
