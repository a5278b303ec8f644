#include "config.h"

#include <math.h>

#include "guess/keep-candidate-private.h"
#include "guess/keep-candidate-runs-private.h"
#include "guess/keep-candidate-size-private.h"
#include "guess/keep-candidate-tiles-private.h"
#include "guess/keep-lines-private.h"

#define MOST_SUMMED_LINES 64

/* The fields that could be a run's length, the likelier first. Either may be NULL. */
static void
find_counts (KeepBranch *runs, KeepBranch *counts[2])
{
  counts[0] = counts[1] = NULL;
  if (runs->type == KEEP_JSON_OBJECT)
    counts[0] = keep_find_number_field (runs, "count run length len repeat n", "tile");
  else if (runs->type == KEEP_JSON_ARRAY && runs->longest == 2)
    {
      counts[0] = keep_branch_get_member (runs, "1");
      counts[1] = keep_branch_get_member (runs, "0");
    }
  for (int i = 0; i < 2; i++)
    if (counts[i] != NULL && (!keep_field_is_whole (counts[i], 1) || counts[i]->parent != runs))
      counts[i] = NULL;
}

/* Adds up all runs and not a sample, since the width must divide the exact sum. A bare tile is a
 * run of one. */
static guint64
add_up_runs (const KeepBranch *count, KeepJson list)
{
  gboolean is_first = g_str_equal (count->name, "0");
  guint64 sum = 0;

  for (KeepJsonIter iter = keep_json_iter (list); keep_json_iter_next (&iter);)
    {
      gint64 length = 1;

      keep_json_get_int (count->parent->type == KEEP_JSON_OBJECT
                             ? keep_json_member (iter.value, count->name)
                             : keep_json_element (iter.value, is_first ? 0 : 1),
                         &length);
      sum += CLAMP (length, 0, KEEP_MAX_COORDINATE);
      if (iter.index % 65536 == 0 && !keep_progress_report (count->tree->progress, 1, NULL))
        break;
    }
  return sum;
}

/* How well the lengths in @count fill a grid: 0 for not at all. */
static int
rate_runs (KeepCandidate *self, KeepBranch *count)
{
  if (count == NULL)
    return 0;
  self->number = count;
  self->length = add_up_runs (
      count, keep_branch_get (self->holder, keep_branch_get (self->cells, 0)->owner)->value);
  if (self->length < KEEP_FEWEST_FLAT_CELLS || !keep_is_coordinate ((double) self->length))
    return 0;
  if (keep_candidate_find_size (self))
    return self->height != NULL ? 4 : 3;
  return keep_branch_is_named_terrain (self->holder) ? 1 + keep_is_square (self->length) : 0;
}

gboolean
keep_candidate_match_runs (KeepCandidate *self)
{
  KeepBranch *counts[2];
  KeepCandidate other;
  int rating;

  self->form = KEEP_CELLS_RUNS;
  other = *self;
  find_counts (self->cells, counts);
  rating = rate_runs (self, counts[0]);
  if (rating < 4 && rate_runs (&other, counts[1]) > rating)
    *self = other;
  else if (rating == 0)
    return FALSE;
  self->score = log2 ((double) self->length / MAX (self->holder->usual_length, 1));
  return keep_candidate_choose_tile (self);
}

/* What the runs add up to in each line of the first grid; 0 unless that is the same in all. */
static guint
find_common_sum (const KeepCandidate *self)
{
  const KeepBranch *lines = self->cells->parent;
  guint first = keep_branch_find_owner (lines, 0, self->holder);
  guint64 sum = add_up_runs (self->number, keep_branch_get (lines, 0)->value);

  for (guint i = 1; i < MIN (keep_branch_count (lines), MOST_SUMMED_LINES); i++)
    if (keep_branch_find_owner (lines, i, self->holder) == first &&
        add_up_runs (self->number, keep_branch_get (lines, i)->value) != sum)
      return 0;
  return sum <= KEEP_MAX_COORDINATE ? sum : 0;
}

/* Lines with different numbers of items hardly add up alike by chance. Even ones may, so those need
 * members that give the size. */
gboolean
keep_candidate_match_lines_of_runs (KeepCandidate *self)
{
  KeepBranch *lines = keep_find_line (self->cells);
  guint n_lines = keep_branch_get (self->holder, keep_branch_get (self->cells, 0)->owner)->n_items;
  KeepBranch *counts[2];

  if (lines == NULL || lines->type != KEEP_JSON_ARRAY ||
      lines->n_typed < keep_branch_count (self->cells) || n_lines < KEEP_SHORTEST_LINE)
    return FALSE;
  self->form = KEEP_CELLS_NESTED;
  self->lines = self->cells;
  self->cells = keep_branch_get_items (lines);
  find_counts (self->cells, counts);
  for (int i = 0; i < 2; i++)
    {
      self->number = counts[i];
      self->stride = counts[i] != NULL ? find_common_sum (self) : 0;
      self->length = (guint64) self->stride * n_lines;
      if (self->stride < KEEP_SHORTEST_LINE || keep_branch_get_stats (counts[i])->most < 2)
        continue;
      /* A few long lines are layers or chunks, each a whole grid. */
      if (keep_candidate_find_size (self) ||
          (lines->n_usual < lines->n_typed && self->stride < 16 * n_lines))
        {
          self->score = 4 + log2 (MAX ((double) self->stride / lines->longest, 1));
          return keep_candidate_choose_tile (self);
        }
    }
  return FALSE;
}
