#pragma once

#include "diff/keep-diff.h"
#include "edit/keep-transaction-private.h"
#include "json/keep-json-private.h"

/* Changed cells are gathered in squares of 2^4 a side, and squares that touch are one region. */
#define KEEP_SQUARE_BITS 4

struct _KeepDiff
{
  KeepSnapshot *sides[2];
  KeepChangeSet *changes; /* under the first room's handles */
  GHashTable *doubtful;   /* the handles of changed records that may be other ones */
  GPtrArray *differences;
};

/* keep-diff.c */
KeepDifference *keep_diff_add (KeepDiff *self, KeepDifferenceType type, KeepVerb verb);

/* keep-diff-regions.c */
KeepVerb keep_get_cell_verb (KeepTile before, KeepTile after);
void keep_diff_add_regions (KeepDiff *self);

/* keep-diff-fields.c */
typedef void (*KeepFieldFunc) (const char *pointer,
                               KeepJson before,
                               KeepJson after,
                               gpointer user_data);

KeepJson keep_header_view_member (KeepJson key, KeepJson value);
void keep_foreach_changed_field (
    KeepJson before, KeepJson after, gboolean is_header, KeepFieldFunc func, gpointer user_data);
char *keep_dup_shown_value (const char *pointer, KeepJson value);

/* keep-diff-words.c */
char *keep_record_dup_shown_title (const KeepRecord *record);
char *keep_dup_short_value (const char *json);
