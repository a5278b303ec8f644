/* How the values of a branch say where they lie: in their members, or in their keys. */

#pragma once

#include "guess/keep-locations-private.h"

/* Either @x and @y, or @text, such as "(3, 4)"; all are NULL where there is no position. */
typedef struct
{
  KeepBranch *x;
  KeepBranch *y;
  KeepBranch *z;
  KeepBranch *text;
  int score; /* positive if the names say that it is the value's own position */
} KeepPositionFields;

gboolean keep_branch_is_tuple (KeepBranch *list);
GArray *keep_list_position_fields (KeepBranch *branch);
gboolean keep_find_position_fields (KeepBranch *branch, KeepPositionFields *position);
KeepLocation *keep_position_fields_read (const KeepPositionFields *self, const KeepBranch *branch);
gboolean keep_position_fields_contain (const KeepPositionFields *self, const KeepBranch *field);

static inline gboolean
keep_position_fields_are_set (const KeepPositionFields *self)
{
  return self->x != NULL || self->text != NULL;
}
