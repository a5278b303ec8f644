#pragma once

#include "diff/keep-diff-private.h"

/* A layer's id before and after. */
typedef struct
{
  KeepLayer ids[2];
} KeepRename;

GArray *keep_find_renames (KeepSnapshot *before, KeepSnapshot *after, GError **error);
KeepLayer keep_renames_follow (const GArray *renames, KeepLayer layer, KeepSide to);

KeepLayer keep_entry_get_layer (KeepJson entry);
KeepJson keep_layer_list_find (KeepJson list, KeepLayer layer, guint *index);
char *keep_dup_layer_list (KeepJson header, const GArray *renames, gboolean names_main);
char *keep_dup_layer_pointer (KeepJson header, KeepLayer layer, const char *member);
char *keep_dup_cells_pointer (KeepSnapshot *room, KeepLayer layer);
gboolean keep_transaction_put_layer_list (KeepTransaction *self, const char *list, GError **error);
