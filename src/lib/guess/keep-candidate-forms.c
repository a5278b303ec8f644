/* Which of the forms of a layer a branch has, if any. */

#include "config.h"

#include <math.h>

#include "guess/keep-candidate-private.h"

#define FEWEST_FLAT_CELLS 9
#define SHORTEST_LINE 3

/* A longer list in a cell's place is a line, or something else. */
#define LONGEST_TUPLE 6

void
keep_candidate_free (KeepCandidate *self)
{
  g_clear_pointer (&self->dots, g_array_unref);
  g_free (self);
}

static gboolean
is_named_terrain (const KeepBranch *holder)
{
  return keep_name_has_word (keep_branch_get_nearest_name (holder), KEEP_TERRAIN_WORDS);
}

static gboolean
is_even (const KeepBranch *branch)
{
  return branch->n_usual >= 0.7 * branch->n_typed;
}

static gboolean
is_square (guint64 length)
{
  guint64 side = (guint64) llround (sqrt ((double) length));

  return side * side == length;
}

static gboolean
holds_whole_numbers (KeepBranch *field, double least)
{
  return field != NULL && field->type == KEEP_JSON_NUMBER &&
         !keep_branch_get_tally (field)->has_fractions &&
         keep_branch_get_tally (field)->least >= least;
}

/* Whether its values are lists, or objects that are keyed as lists are. */
static gboolean
is_sequence (KeepBranch *branch)
{
  KeepKeyForm form;

  if (!keep_branch_is_keyed (branch))
    return branch->type == KEEP_JSON_ARRAY;
  form = keep_find_key_form (keep_branch_get_items (branch));
  return form.n_numbers == 1 && form.gaps[1][0] == '\0' &&
         (form.gaps[0][0] == '\0' || keep_name_has_only (form.gaps[0], "row col column line x y"));
}

static KeepBranch *
find_field (KeepBranch *cells, const char *words, const char *fillers)
{
  g_autoptr (GPtrArray) fields = keep_branch_list_fields (cells, 2);
  g_autofree char *all = g_strjoin (" ", words, fillers, NULL);

  for (guint i = 0; i < fields->len; i++)
    {
      KeepBranch *field = fields->pdata[i];

      if (field->type == KEEP_JSON_NUMBER && keep_branch_get_presence (field, cells) >= 0.5 &&
          keep_name_has_word (field->name, words) && keep_name_has_only (field->name, all))
        return field;
    }
  return NULL;
}

/* Lists of different lengths, or lists among plain tiles, are stacks. Lists of one length have a
 * meaning for each place. */
static void
measure_stacks (KeepCandidate *self)
{
  KeepBranch *cells = self->cells;
  guint deepest = 0;

  if (cells->is_characters || cells->type == KEEP_JSON_OBJECT ||
      (cells->type == KEEP_JSON_ARRAY &&
       cells->n_usual + cells->n_nulls == keep_branch_count (cells)) ||
      (cells->type == KEEP_JSON_ARRAY && !keep_branch_is_plain (keep_branch_get_items (cells))))
    return;
  for (guint i = 0; i < keep_branch_count (cells); i++)
    if (keep_json_get_kind (keep_branch_get (cells, i)->value) == KEEP_JSON_ARRAY)
      deepest = MAX (deepest, keep_branch_get (cells, i)->n_items);
  self->stack_depth = MIN (deepest, KEEP_MOST_GUESSED_LAYERS);
}

static gboolean
choose_tile (KeepCandidate *self)
{
  g_autoptr (GPtrArray) fields = NULL;

  if (self->number == NULL && !keep_locator_is_set (&self->locator))
    measure_stacks (self);
  if (self->cells->type == KEEP_JSON_ARRAY && self->cells->usual_length > LONGEST_TUPLE + 2)
    return FALSE;
  if (self->stack_depth > 0 || keep_branch_is_plain (self->cells))
    {
      self->tile = self->cells;
      return TRUE;
    }
  fields = keep_candidate_list_tile_fields (self);
  self->tile = fields->len > 0 ? fields->pdata[0] : NULL;
  return self->tile != NULL;
}

static gboolean
match_keyed (KeepCandidate *self)
{
  g_autofree KeepLocation *places = NULL;

  self->key = keep_find_key_form (self->cells);
  if (self->key.n_numbers < 2)
    return FALSE;
  places = keep_read_keys (self->cells);
  self->form = KEEP_CELLS_KEYED;
  self->units = keep_find_spacing (places, keep_branch_count (self->cells));
  keep_find_locator (self->cells, &self->locator);
  if (self->units == 0)
    return FALSE;
  self->score =
      keep_measure_crowding (self->cells, places, keep_branch_count (self->cells), self->units)
                  .adjacent >= 0.5
          ? 7
          : 3;
  return choose_tile (self);
}

/* In [x, y, tile], [tile, x, y], [x, y, z, tile] or [x, y, w, h, tile]. */
static gboolean
locate_in_tuple (KeepCandidate *self)
{
  GPtrArray *members = keep_branch_get_members (self->cells);
  KeepBranch **rest = (KeepBranch **) members->pdata;
  guint n_left = members->len;

  if (self->cells->usual_length < 3 || n_left < 3 || n_left > LONGEST_TUPLE)
    return FALSE;
  if (rest[0]->type == KEEP_JSON_STRING)
    {
      rest++;
      n_left--;
    }
  if (rest[0]->type != KEEP_JSON_NUMBER || rest[1]->type != KEEP_JSON_NUMBER)
    return FALSE;
  self->locator = (KeepLocator){ rest[0], rest[1] };
  if (members->len == 5 && holds_whole_numbers (rest[2], 1) && holds_whole_numbers (rest[3], 1))
    {
      self->rect_width = rest[2];
      self->rect_height = rest[3];
    }
  else if (members->len == 4 && holds_whole_numbers (rest[2], -KEEP_MOST_GUESSED_LAYERS))
    self->locator.z = rest[2];
  return TRUE;
}

static void
find_rect_size (KeepCandidate *self)
{
  g_autoptr (GArray) pairs = keep_list_locators (self->cells);

  self->rect_width = find_field (self->cells, "w width", "rect tile");
  self->rect_height = find_field (self->cells, "h height", "rect tile");
  for (guint i = 0; i < pairs->len && (self->rect_width == NULL || self->rect_height == NULL); i++)
    {
      const KeepLocator *pair = &g_array_index (pairs, KeepLocator, i);

      if (pair->x != NULL &&
          (keep_name_has_only (pair->x->parent->name, "size dim dimension extent") ||
           (keep_name_has_word (pair->x->name, "size") && pair->x->parent == self->cells)))
        {
          self->rect_width = pair->x;
          self->rect_height = pair->y;
        }
    }
}

/* Sizes lie on the grid too. Rectangles that each fill one cell are just cells. */
static void
settle_rects (KeepCandidate *self)
{
  KeepLocator size = { self->rect_width, self->rect_height };
  g_autofree KeepLocation *sizes = NULL;
  guint count = keep_branch_count (self->cells);

  self->rect_width = self->rect_height = NULL;
  if (size.x == NULL || size.y == NULL || keep_branch_get_tally (size.x)->least <= 0 ||
      (keep_branch_get_tally (size.x)->most <= self->units &&
       keep_branch_get_tally (size.y)->most <= self->units && count > 1))
    return;
  self->rect_width = size.x;
  self->rect_height = size.y;
  sizes = g_renew (KeepLocation, keep_locator_read (&size, self->cells), count + 2);
  memmove (sizes + 2, sizes, count * sizeof *sizes);
  sizes[0] = (KeepLocation){ 0, 0 };
  sizes[1] = (KeepLocation){ self->units, 0 };
  self->units = keep_find_spacing (sizes, count + 2);
}

/* Bare places, such as those of walls, are a layer if they lie side by side. */
static gboolean
take_as_marks (KeepCandidate *self, KeepCrowding crowding)
{
  self->tile = self->cells;
  self->score = 2;
  if (self->locator.x == NULL || crowding.distinct < 0.9 || crowding.adjacent < 0.5)
    return FALSE;
  self->locator.score = MAX (self->locator.score, 1);
  return (is_named_terrain (self->holder) || is_named_terrain (self->holder->parent));
}

static gboolean
match_listed (KeepCandidate *self)
{
  g_autofree KeepLocation *places = NULL;
  KeepCrowding crowding;

  if (!keep_find_locator (self->cells, &self->locator) &&
      (self->cells->type != KEEP_JSON_ARRAY || !locate_in_tuple (self)))
    return FALSE;
  places = keep_locator_read (&self->locator, self->cells);
  self->form = KEEP_CELLS_LISTED;
  self->units = keep_find_spacing (places, keep_branch_count (self->cells));
  if (self->cells->type == KEEP_JSON_OBJECT)
    find_rect_size (self);
  if (self->units > 0)
    settle_rects (self);
  if (self->units == 0)
    return FALSE;

  crowding =
      keep_measure_crowding (self->cells, places, keep_branch_count (self->cells), self->units);
  if (self->locator.z == NULL && self->cells->type == KEEP_JSON_OBJECT)
    self->locator.z = find_field (self->cells, "z layer", "index id");
  if (crowding.distinct == 1 && self->rect_width == NULL && self->locator.z != NULL &&
      !keep_name_has_word (self->locator.z->name, "layer"))
    self->locator.z = NULL;
  /* The rows of a narrow grid would be the same few places over and over. */
  if (self->cells->type == KEEP_JSON_ARRAY && self->locator.score == 0 &&
      (crowding.distinct < (self->locator.z != NULL ? 0.3 : 0.9) ||
       keep_candidate_find_size (&(KeepCandidate){
           .holder = self->holder,
           .length = (guint64) self->holder->usual_length * self->cells->usual_length,
           .stride = self->cells->usual_length,
       })))
    return FALSE;
  self->score = crowding.adjacent >= 0.5 ? 3 : is_named_terrain (self->holder) ? -3 : -6;
  if (crowding.adjacent >= 0.85 && crowding.distinct >= 0.9 &&
      keep_branch_count (self->cells) >= 32)
    self->score = 8;
  if (self->rect_width != NULL)
    self->score = is_named_terrain (self->holder) ? 3 : -3;
  return choose_tile (self) || (self->rect_width == NULL && take_as_marks (self, crowding));
}

static gboolean
match_pairs (KeepCandidate *self)
{
  g_autofree KeepLocation *places = NULL;

  if (self->cells->type != KEEP_JSON_ARRAY || self->cells->longest != 2)
    return FALSE;
  self->form = KEEP_CELLS_LISTED;
  self->locator.x = keep_branch_get_member (self->cells, "0");
  self->locator.y = keep_branch_get_member (self->cells, "1");
  places = keep_locator_read (&self->locator, self->cells);
  self->units = keep_find_spacing (places, keep_branch_count (self->cells));
  return self->units > 0 &&
         take_as_marks (self, keep_measure_crowding (self->cells, places,
                                                     keep_branch_count (self->cells), self->units));
}

static gboolean
is_ascending (KeepBranch *field)
{
  gint64 last = -1;
  gint64 number = 0;
  guint n_falls = 0;

  for (guint i = 0; i < keep_branch_count (field); i++, last = number)
    n_falls += keep_json_get_int (keep_branch_get (field, i)->value, &number) && number <= last &&
               keep_branch_find_owner (field, i, field->parent->parent) ==
                   keep_branch_find_owner (field, MAX (i, 1) - 1, field->parent->parent);
  return n_falls == 0;
}

static gboolean
match_indexed (KeepCandidate *self)
{
  const KeepTally *tally;

  if (self->cells->type == KEEP_JSON_OBJECT)
    self->number = find_field (self->cells, "i idx index pos position", "cell");
  else if (self->cells->type == KEEP_JSON_ARRAY && self->cells->longest == 2)
    self->number = keep_branch_get_member (self->cells, "0");
  if (!holds_whole_numbers (self->number, 0) || self->holder->longest < 4)
    return FALSE;
  tally = keep_branch_get_tally (self->number);
  if (!keep_is_coordinate (tally->most) ||
      (tally->n_distinct < tally->n_values && !is_ascending (self->number)))
    return FALSE;
  self->form = KEEP_CELLS_INDEXED;
  self->length = (guint64) tally->most + 1;
  return choose_tile (self) && (keep_candidate_find_size (self) || is_named_terrain (self->holder));
}

/* A sample would not do: the width must divide the exact sum. A bare tile is a run of one. */
static guint64
add_up_runs (const KeepCandidate *self)
{
  const KeepSpecimen *holder =
      keep_branch_get (self->holder, keep_branch_get (self->cells, 0)->owner);
  gboolean is_first = g_str_equal (self->number->name, "0");
  guint64 sum = 0;

  for (KeepJsonIter iter = keep_json_iter (holder->value); keep_json_iter_next (&iter);)
    {
      gint64 count = 1;

      keep_json_get_int (self->cells->type == KEEP_JSON_OBJECT
                             ? keep_json_member (iter.value, self->number->name)
                             : keep_json_element (iter.value, is_first ? 0 : 1),
                         &count);
      sum += CLAMP (count, 0, KEEP_MAX_COORDINATE);
      if (iter.index % 65536 == 0 && !keep_progress_report (self->holder->tree->progress, 1, NULL))
        break;
    }
  return sum;
}

/* How well the lengths in @count fill a grid: 0 for not at all. */
static int
rate_runs (KeepCandidate *self, KeepBranch *count)
{
  self->number = count;
  if (!holds_whole_numbers (count, 1) || count->parent != self->cells)
    return 0;
  self->length = add_up_runs (self);
  if (self->length < FEWEST_FLAT_CELLS || !keep_is_coordinate ((double) self->length))
    return 0;
  if (keep_candidate_find_size (self))
    return self->height != NULL ? 4 : 3;
  return is_named_terrain (self->holder) ? 1 + is_square (self->length) : 0;
}

static gboolean
match_runs (KeepCandidate *self)
{
  KeepCandidate other;
  int rating;

  self->form = KEEP_CELLS_RUNS;
  other = *self;
  if (self->cells->type == KEEP_JSON_OBJECT)
    rating = rate_runs (self, find_field (self->cells, "count run length len repeat n", "tile"));
  else if (self->cells->type == KEEP_JSON_ARRAY && self->cells->longest == 2)
    {
      rating = rate_runs (self, keep_branch_get_member (self->cells, "1"));
      if (rating < 4 && rate_runs (&other, keep_branch_get_member (self->cells, "0")) > rating)
        {
          *self = other;
          rating = 1;
        }
    }
  else
    return FALSE;
  self->score = rating > 0 ? log2 ((double) self->length / MAX (self->holder->usual_length, 1)) : 0;
  return rating > 0 && choose_tile (self);
}

/* The one list in a small object, as where a serializer cannot nest lists. */
static KeepBranch *
unwrap_line (KeepBranch *wrapper)
{
  GPtrArray *members = keep_branch_get_members (wrapper);
  KeepBranch *line = NULL;
  KeepLocator locator;

  if (members->len > 3 || keep_find_locator (wrapper, &locator))
    return NULL;
  for (guint i = 0; i < members->len; i++)
    if (((KeepBranch *) members->pdata[i])->type == KEEP_JSON_ARRAY)
      {
        if (line != NULL)
          return NULL;
        line = members->pdata[i];
      }
  return line;
}

/* Tiles repeat, unlike the letters of words and the digits of Base64. */
static gboolean
are_characters_tiles (KeepBranch *characters)
{
  guint n_repeats = 0;

  for (guint i = 1; i < keep_branch_count (characters); i++)
    n_repeats += keep_json_same_text (keep_branch_get (characters, i - 1)->value,
                                      keep_branch_get (characters, i)->value);
  return keep_branch_get_tally (characters)->n_distinct <= 48 &&
         (n_repeats >= 0.2 * keep_branch_count (characters) ||
          (keep_branch_get_tally (characters)->n_distinct <= 10 &&
           n_repeats >= 0.05 * keep_branch_count (characters)));
}

static gboolean
match_nested (KeepCandidate *self)
{
  KeepBranch *line = self->lines = self->cells;
  KeepCandidate flat;

  if (line->type == KEEP_JSON_OBJECT && !is_sequence (line))
    line = unwrap_line (line);
  if (line == NULL || self->holder->longest < SHORTEST_LINE || line->longest < SHORTEST_LINE ||
      !(is_even (line) || (line->type == KEEP_JSON_OBJECT && is_named_terrain (self->holder)) ||
        (self->holder->total > 1 && is_named_terrain (self->holder)) ||
        (line->type == KEEP_JSON_STRING && line->longest > 16)))
    return FALSE;
  /* Names such as "grass" and "water" may happen to be equally long. */
  if (line->type == KEEP_JSON_STRING &&
      (self->holder->longest > 8 * line->longest ||
       (line->longest < 16 &&
        keep_branch_get_tally (line)->n_distinct * 4 < self->holder->longest) ||
       !are_characters_tiles (keep_branch_get_items (line))))
    return FALSE;
  /* A few long lines that are each a whole grid are layers. */
  flat = (KeepCandidate){ .form = KEEP_CELLS_FLAT, .holder = line, .length = line->usual_length };
  if (line->usual_length >= 8 * self->holder->longest &&
      (is_square (flat.length) || (keep_candidate_find_size (&flat) && flat.height != NULL)))
    return FALSE;

  self->form = KEEP_CELLS_NESTED;
  self->cells = keep_branch_get_items (line);
  self->stride = is_even (line) ? line->usual_length : line->longest;
  self->length = (guint64) self->stride *
                 (is_even (self->holder) ? self->holder->usual_length : self->holder->longest);
  self->score = 3;
  keep_candidate_find_size (self);
  return choose_tile (self);
}

static gboolean
match_flat (KeepCandidate *self)
{
  self->form = KEEP_CELLS_FLAT;
  self->length = keep_branch_get (self->holder, keep_branch_get (self->cells, 0)->owner)->n_items;
  if (self->length < FEWEST_FLAT_CELLS || self->holder->type == KEEP_JSON_OBJECT)
    return FALSE;
  if (!keep_candidate_find_size (self) && !is_named_terrain (self->holder) &&
      !is_square (self->length))
    self->score = -4;
  if (self->cells->is_characters && (self->score < 0 || !are_characters_tiles (self->cells)))
    return FALSE;
  return choose_tile (self);
}

/* Returns NULL if @holder holds nothing like cells. */
KeepCandidate *
keep_candidate_match (KeepBranch *holder)
{
  gboolean (*const for_sequences[]) (KeepCandidate *) = {
    match_listed, match_indexed, match_pairs, match_runs, match_nested, match_flat, NULL,
  };
  gboolean (*const for_keys[]) (KeepCandidate *) = { match_keyed, match_listed, NULL };
  gboolean (*const for_texts[]) (KeepCandidate *) = { match_flat, NULL };
  gboolean (*const *match) (KeepCandidate *) = for_keys;

  if (holder->type == KEEP_JSON_STRING && holder->longest >= 4 * FEWEST_FLAT_CELLS)
    match = for_texts;
  else if (is_sequence (holder))
    match = for_sequences;
  else if (!keep_branch_is_keyed (holder))
    return NULL;

  for (; *match != NULL && keep_branch_get_items (holder)->n_typed > 0; match++)
    {
      KeepCandidate candidate = { .holder = holder, .cells = holder->items, .units = 1 };

      if ((*match) (&candidate))
        return g_memdup2 (&candidate, sizeof candidate);
      /* Things with a place of their own are no flat list, even if they are no cells either. */
      if (candidate.locator.score > 0)
        break;
    }
  return NULL;
}
