#pragma once

#include "base/keep-progress.h"
#include "query/keep-field.h"

G_BEGIN_DECLS

/**
 * KeepFieldTree:
 *
 * The lines that a tree of any JSON shows: those inside what is open, and what a search finds. It
 * never changes, and a line's texts are made only when it is asked for.
 */
typedef struct _KeepFieldTree KeepFieldTree;

/**
 * KeepFolding:
 * @search: (nullable): a part of a name or of a value, in any case
 * @is_open: whether objects and lists start open
 * @toggled: (nullable) (element-type utf8 utf8): the set of pointers to those that are otherwise
 */
typedef struct
{
  const char *search;
  gboolean is_open;
  GHashTable *toggled;
} KeepFolding;

/**
 * KeepFold:
 * @KEEP_FOLD_NONE: nothing is inside
 * @KEEP_FOLD_FILTERED: only the way to what the search found is shown
 */
typedef enum
{
  KEEP_FOLD_NONE,
  KEEP_FOLD_CLOSED,
  KEEP_FOLD_OPEN,
  KEEP_FOLD_FILTERED,
} KeepFold;

/**
 * KeepTreeLine:
 * @summary: (nullable): for an object, a list or a text: how large it is, and how it begins
 */
typedef struct
{
  KeepField field;
  KeepFold fold;
  gboolean is_match;
  char *summary;
} KeepTreeLine;

KeepFieldTree *keep_field_tree_new (GBytes *text,
                                    const KeepFolding *folding,
                                    KeepProgress *progress,
                                    GError **error);
void keep_field_tree_free (KeepFieldTree *self);
guint keep_field_tree_count_lines (const KeepFieldTree *self);
guint keep_field_tree_count_matches (const KeepFieldTree *self);
guint keep_field_tree_count_alike (const KeepFieldTree *self, const KeepFieldTree *other);
KeepTreeLine keep_field_tree_dup_line (const KeepFieldTree *self, guint index);
void keep_tree_line_clear (KeepTreeLine *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KeepFieldTree, keep_field_tree_free)
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (KeepTreeLine, keep_tree_line_clear)

G_END_DECLS
