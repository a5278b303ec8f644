#pragma once

#include "diff/keep-diff.h"
#include "diff/keep-match-private.h"
#include "edit/keep-transaction-private.h"
#include "json/keep-json-private.h"

/* Changed cells are gathered in squares of 2^4 a side, and squares that touch are one region. */
#define KEEP_SQUARE_BITS 4

/* The member of a game's remainder that holds the other members of its cells and chunks. */
#define KEEP_WITHIN "@within"

struct _KeepDiff
{
  KeepSnapshot *sides[2];
  KeepChangeSet *changes; /* under the first room's handles */
  GArray *renames;        /* of layers: KeepRename */
  GHashTable *chunks;     /* as in the changes, but a renamed layer is still under its first id */
  char *remainders[2];    /* all that is no tile, layer or record */
  GHashTable *doubtful;   /* the handles of changed records that may be other ones */
  GPtrArray *differences;
};

typedef enum
{
  KEEP_ASPECT_VALUE,
  KEEP_ASPECT_UNSEEN, /* a game's entries for one cell, which differ beyond its tiles */
  KEEP_ASPECT_LAYER,  /* it was added or removed */
  KEEP_ASPECT_LAYER_ID,
  KEEP_ASPECT_LAYER_MEMBER,
  KEEP_ASPECT_LAYER_ORDER,
} KeepAspect;

/* What a difference of the type KEEP_DIFFERENCE_FIELD has besides. */
struct _KeepFieldDifference
{
  KeepAspect aspect;
  char *path; /* in the remainder, or in the layer's entry */
  char *values[2];
};

static inline KeepKind
keep_difference_get_kind (const KeepDifference *self)
{
  return keep_record_get_kind (self->after != NULL ? self->after : self->before);
}

/* keep-diff.c */
KeepDiff *keep_diff_new_reaching (KeepSnapshot *before,
                                  KeepSnapshot *after,
                                  KeepReach reach,
                                  KeepProgress *progress,
                                  GError **error);
KeepDifference *keep_diff_add (KeepDiff *self, KeepDifferenceType type, KeepVerb verb);
KeepDifference *keep_diff_add_field (
    KeepDiff *self, KeepAspect aspect, const char *path, KeepJson before, KeepJson after);

/* keep-read-alike.c */
gboolean keep_snapshots_share_layout (KeepSnapshot *a, KeepSnapshot *b);
KeepSnapshot *keep_snapshot_dup_plain (KeepSnapshot *self, KeepProgress *progress, GError **error);
KeepSnapshot *keep_snapshot_dup_read_like (KeepSnapshot *self,
                                           KeepSnapshot *model,
                                           KeepProgress *progress,
                                           GError **error);

/* keep-diff-regions.c */
KeepVerb keep_get_cell_verb (KeepTile before, KeepTile after);
void keep_diff_add_regions (KeepDiff *self);

/* keep-diff-fields.c */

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

/* keep-diff-unseen.c */
gboolean keep_diff_add_unseen (KeepDiff *self, GError **error);

/* keep-layer-list.c */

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

/* keep-diff-layers.c */
void keep_diff_add_layers (KeepDiff *self);
gboolean keep_transaction_take_layer (KeepTransaction *self,
                                      KeepDiff *diff,
                                      KeepLayer layer,
                                      GError **error);
gboolean keep_transaction_take_layer_field (KeepTransaction *self,
                                            KeepDiff *diff,
                                            const KeepDifference *difference,
                                            GError **error);

/* keep-take.c */
gboolean keep_transaction_take_from (KeepTransaction *self,
                                     KeepDiff *diff,
                                     KeepSnapshot *source,
                                     GPtrArray *differences,
                                     GError **error);
gboolean keep_transaction_take_cells (KeepTransaction *self,
                                      KeepDiff *diff,
                                      const KeepRegion *region,
                                      GError **error);
gboolean keep_transaction_take_record (
    KeepTransaction *self, KeepKind kind, KeepRecord *present, const char *text, GError **error);

/* keep-diff-words.c */
char *keep_record_dup_shown_title (const KeepRecord *record, KeepProfile *profile);
char *keep_dup_layer_subject (KeepLayer layer, const char *subject);
char *keep_dup_goods_title (const char *item, double count);
char *keep_dup_short_value (const char *json);
