/* Spells the way to a branch. */

#pragma once

#include "guess/keep-branch-private.h"

/* What the items in a branch stand for in a path, such as "{x}" and "{y}", where that is not "*".
 */
typedef struct
{
  const KeepBranch *branch;
  const char *numbers[3];
} KeepPathStep;

#define KEEP_N_PATH_STEPS 4

char *keep_branch_dup_pattern (const KeepBranch *branch,
                               const KeepBranch *from,
                               const KeepBranch *rooms,
                               const KeepPathStep *steps);
char *keep_branch_dup_path (const KeepBranch *self, const KeepBranch *from);
char *keep_branch_dup_label (const KeepBranch *self, const KeepBranch *from);
