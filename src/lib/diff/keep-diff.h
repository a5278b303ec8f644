#pragma once

#include "edit/keep-selection.h"

G_BEGIN_DECLS

/**
 * KeepDifferenceType:
 * @KEEP_DIFFERENCE_FIELD: one value that is neither a tile nor a record; or a layer, or their order
 * @KEEP_DIFFERENCE_REGION: cells of one layer that lie close together
 * @KEEP_DIFFERENCE_RECORD: one record
 *
 * What a difference is about.
 */
typedef enum
{
  KEEP_DIFFERENCE_FIELD,
  KEEP_DIFFERENCE_REGION,
  KEEP_DIFFERENCE_RECORD,
} KeepDifferenceType;

/**
 * KeepDiffAction:
 * @KEEP_DIFF_ADDED: only the second room has it
 * @KEEP_DIFF_CHANGED: both rooms have it, with different values
 * @KEEP_DIFF_REMOVED: only the first room has it; a cell is reverted to the base
 * @KEEP_DIFF_MOVED: a record has another position, and maybe other changes
 *
 * What happened to a value, a cell or a record.
 */
typedef enum
{
  KEEP_DIFF_ADDED,
  KEEP_DIFF_CHANGED,
  KEEP_DIFF_REMOVED,
  KEEP_DIFF_MOVED,
} KeepDiffAction;

#define KEEP_N_DIFF_ACTIONS (KEEP_DIFF_MOVED + 1)

/**
 * KeepDiff:
 *
 * What changed from one room to another, by meaning. It never changes.
 */
typedef struct _KeepDiff KeepDiff;

/**
 * KeepDifference:
 * @type: what it is about
 * @action: what happened to that
 * @pointer: (nullable): the field, or the record in the second room if it is there, else in the
 * first
 * @changes_base: whether it is the seed, or something else that the whole terrain rests on
 * @cells: where it is; of a record, afterwards unless it was removed
 * @old_cells: where a record that moved was
 * @n_cells: of a region, by #KeepDiffAction
 * @before: (nullable): the record in the first room
 * @after: (nullable): and in the second
 * @layer: that of a region, or the one that a field is about; else the main one. If its id has
 * changed, this is the first.
 *
 * One part of a diff, which can be taken or left. Only the library makes one, so it may grow.
 */
typedef struct
{
  KeepDifferenceType type;
  KeepDiffAction action;
  char *pointer;
  gboolean changes_base;
  KeepRect cells;
  KeepRect old_cells;
  guint64 n_cells[KEEP_N_DIFF_ACTIONS];
  KeepRecord *before;
  KeepRecord *after;
  KeepLayer layer;

  /*< private >*/
  GArray *squares;
  struct _KeepFieldDifference *field;
  KeepDiff *diff;
} KeepDifference;

/**
 * KeepFieldChange:
 * @pointer: within the record, or the room
 * @before: (nullable): JSON, with secrets masked; %NULL where there is no such value
 * @after: (nullable): likewise
 *
 * One value that differs. Only the library makes one, so it may grow.
 */
typedef struct
{
  char *pointer;
  char *before;
  char *after;
} KeepFieldChange;

KEEP_API GType keep_diff_get_type (void);
KEEP_API GType keep_difference_get_type (void);
KEEP_API GType keep_field_change_get_type (void);

KEEP_API KeepDiff *
keep_diff_new (KeepSnapshot *before, KeepSnapshot *after, KeepProgress *progress, GError **error);
KEEP_API KeepDiff *keep_diff_ref (KeepDiff *self);
KEEP_API void keep_diff_unref (KeepDiff *self);

KEEP_API KeepSnapshot *keep_diff_get_after (KeepDiff *self);
KEEP_API GPtrArray *keep_diff_get_differences (KeepDiff *self);

KEEP_API char *keep_diff_dup_summary (KeepDiff *self);
KEEP_API char *keep_diff_dup_warning (KeepDiff *self);
KEEP_API char *keep_difference_dup_title (const KeepDifference *self);
KEEP_API GPtrArray *keep_difference_list_fields (const KeepDifference *self);
KEEP_API char *keep_field_change_describe (const KeepFieldChange *self);

KEEP_API gboolean keep_transaction_take (KeepTransaction *self,
                                         KeepDiff *diff,
                                         GPtrArray *differences,
                                         GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KeepDiff, keep_diff_unref)

G_END_DECLS

#ifdef KEEP_COMPILATION
#include "diff/keep-diff-internal.h"
#endif
