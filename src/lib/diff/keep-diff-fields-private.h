#pragma once

#include "diff/keep-diff-private.h"

/* One value that differs. */
typedef struct
{
  const char *pointer;
  KeepJson sides[2];
  KeepJson key;
  const char *container; /* in the first text; NULL for the root */
  const char *follower;  /* the item of that list that a new one comes before; NULL at its end */
} KeepFieldVisit;

typedef void (*KeepFieldFunc) (const KeepFieldVisit *field, gpointer user_data);

void keep_foreach_changed_field (
    KeepJson before, KeepJson after, gboolean enters_lists, KeepFieldFunc func, gpointer user_data);
KeepJson keep_header_view_member (KeepSnapshot *snapshot, KeepJson key, KeepJson value);
gboolean keep_header_needs_member (KeepSnapshot *snapshot, const char *name);
char *keep_snapshot_dup_compared (KeepSnapshot *self, GError **error);
char *keep_dup_shown_pointer (KeepProfile *profile, const char *pointer);
char *keep_dup_shown_value (const char *pointer, KeepJson value);
