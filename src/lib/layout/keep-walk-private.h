/* One pass over a file along the paths of a layout. It checks all the text, and tells a visitor of
 * each cell and record. Reading, writing and comparing are such visitors. */

#pragma once

#include "base/keep-progress.h"
#include "profile/keep-layout-private.h"

typedef struct _KeepWalk KeepWalk;

/* A list, an object or a text of characters that the walk is in, and its current item. */
typedef struct _KeepFrame KeepFrame;
struct _KeepFrame
{
  KeepFrame *up;
  const KeepStep *step;
  const char *start;
  KeepJson key;
  gssize index;
  gint64 extra;  /* how many more cells than items the runs so far had */
  gpointer data; /* the visitor's */
};

/* One item that holds tiles: a cell, a run or a rectangle. */
typedef struct
{
  const KeepCellLayout *layout;
  KeepJson value;
  const KeepJson *picked; /* by KeepPick, then by each layer's pick */
  gboolean is_character;  /* the value is a character or a field of a text, without quotes */
  gint64 count;           /* of a run; else 1 */
  KeepRect cells;         /* a run has only its first here */
  KeepTile *given;        /* the tile of a packed text's cell, or of its list; else NULL */
} KeepCell;

/* Any of these may be NULL. */
typedef struct
{
  void (*enter) (KeepWalk *walk);
  /* After each item. @step is one that stands for it, or NULL. */
  void (*item) (KeepWalk *walk, KeepJson value, const KeepStep *step);
  void (*leave) (KeepWalk *walk, KeepJson container);
  /* Fast paths. After a cell of a list or of a text, each may read the plain tiles that follow, and
   * add their number to the frame's index. The second returns where it stopped. */
  void (*read_list) (KeepWalk *walk, const KeepCellLayout *layout);
  const char *(*read_text) (KeepWalk *walk, const KeepCellLayout *layout, const char *at);
  void (*cell) (KeepWalk *walk, const KeepCell *cell);
  /* After the cells of a packed text, with the KeepTile of each. */
  void (*packed) (KeepWalk *walk, const KeepCellLayout *layout, KeepJson text, GArray *tiles);
  void (*chunk) (KeepWalk *walk, const KeepChunkLayout *layout, KeepJson value);
  void (*record) (KeepWalk *walk, const KeepKindLayout *kind, KeepJson value);
  /* Must move over the value. */
  void (*own_list) (KeepWalk *walk, const KeepStep *step);
} KeepVisitor;

struct _KeepWalk
{
  const KeepLayout *layout;
  const KeepVisitor *visitor;
  gpointer data;
  KeepProgress *progress;

  KeepScanner scanner;
  KeepScanner at_root;
  KeepFrame *frame;
  double captured[KEEP_N_CAPTURES];
  guint from_indexes; /* the captures that are indexes, and so in no units */
  gint64 (*sizes)[2]; /* by cell layout: width and height, 0 where unknown */
  gint64 *line_lengths;
  KeepTile *group_tiles; /* by cell layout */
  gboolean has_cell_extras;
  guint n_until_report;
};

gboolean keep_walk_run (KeepWalk *self, GBytes *text, KeepJson *root, GError **error);
void keep_walk_clear (KeepWalk *self);
void keep_walk_visit (KeepWalk *self, const KeepStep *step);
char *keep_frame_dup_pointer (const KeepFrame *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (KeepWalk, keep_walk_clear)
