#include "config.h"

#include <math.h>

#include "guess/keep-candidate-private.h"
#include "guess/keep-candidate-samples-private.h"
#include "guess/keep-candidate-size-private.h"

#define WIDTH_WORDS "width w col column wide sizex xsize mapwidth largeur breite ancho"
#define HEIGHT_WORDS "height h row high tall sizey ysize mapheight hauteur hoehe alto"
#define SIZE_WORDS "size dim dimension side"

#define MOST_EDGES 2048
#define LONGEST_STRIDE 4096

/* In standard deviations: how much better than its neighbours a stride must fit to be believed. */
#define CLEAR_FIT 4

gboolean
keep_is_square (guint64 length)
{
  guint64 side = (guint64) llround (sqrt ((double) length));

  return side * side == length;
}

/* A number in most @cells whose name has one of @words, and others only of @fillers. */
KeepBranch *
keep_find_number_field (KeepBranch *cells, const char *words, const char *fillers)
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

/* The numbers in the objects around @from, the nearest first, and those in pairs. */
static GPtrArray *
list_numbers_around (KeepBranch *from)
{
  GPtrArray *numbers = g_ptr_array_new ();

  for (KeepBranch *around = from; around != NULL; around = around->parent)
    if (around->type == KEEP_JSON_OBJECT && !keep_branch_is_keyed (around))
      {
        g_autoptr (GPtrArray) fields = keep_branch_list_fields (around, 3);

        for (guint i = 0; i < fields->len; i++)
          {
            KeepBranch *field = fields->pdata[i];

            if (keep_branch_get_count (field) > 0)
              g_ptr_array_add (numbers, field);
            else if (field->type == KEEP_JSON_ARRAY && field->longest == 2 &&
                     keep_name_has_word (field->name, SIZE_WORDS))
              g_ptr_array_extend (numbers, keep_branch_get_members (field), NULL, NULL);
          }
      }
  return numbers;
}

/* The nearest number whose name has a word of @needed, and others only of @allowed; else 0. */
guint
keep_find_number (KeepBranch *from, const char *needed, const char *allowed)
{
  g_autoptr (GPtrArray) numbers = list_numbers_around (from);
  g_autofree char *all = g_strjoin (" ", needed, allowed, NULL);

  for (guint i = 0; i < numbers->len; i++)
    {
      KeepBranch *number = numbers->pdata[i];
      g_autofree char *name = g_strconcat (
          number->parent->name != NULL && strlen (number->name) == 1 ? number->parent->name : "",
          " ", number->name, NULL);

      if (keep_name_has_word (name, needed) && keep_name_has_only (name, all) &&
          (!keep_name_has_only (name, needed) ||
           keep_name_has_word (name, "tilesize tilewidth tileheight")))
        return keep_branch_get_count (number);
    }
  return 0;
}

static gboolean
measures (const KeepBranch *number, const char *words, const char *axis, const char *index)
{
  if (keep_name_has_word (number->name, "screen window pixel px") ||
      keep_name_has_word (number->parent->name, "screen window camera viewport") ||
      (keep_name_has_only (number->name, "tile width height w h") &&
       g_ascii_strncasecmp (number->name, "tile", strlen ("tile")) == 0))
    return FALSE;
  if (keep_name_has_word (number->name, words))
    return TRUE;
  if (keep_name_has_word (number->name, axis))
    return keep_name_has_word (number->name,
                               SIZE_WORDS " tile cell count num n length map grid board") ||
           keep_name_has_word (number->parent->name, SIZE_WORDS);
  return g_str_equal (number->name, index) && keep_name_has_word (number->parent->name, SIZE_WORDS);
}

static gboolean
fits (const KeepCandidate *self, guint64 width, guint64 height)
{
  if (self->form == KEEP_CELLS_INDEXED)
    return width * height >= self->length;
  /* A list that was filled by index, with nulls between, ends at its last tile. */
  if (self->form == KEEP_CELLS_FLAT && self->cells != NULL && self->cells->n_nulls > 0 &&
      keep_branch_is_named_terrain (self->holder) && self->length > width &&
      width * height <= 16 * self->length)
    return width * height >= self->length;
  /* Some writers leave out the empty cells at the end. */
  if (self->form == KEEP_CELLS_FLAT && height > 4 && self->length > width * (height - 1))
    return width * height >= self->length;
  return width * height == self->length &&
         (self->form != KEEP_CELLS_NESTED || width == self->stride || height == self->stride);
}

/* Whether @number is the side of a square grid, or a width with no height beside it to contradict
 * it. */
static gboolean
fits_alone (const KeepCandidate *self, const KeepBranch *number)
{
  guint64 side = keep_branch_get_count (number);

  if (side < 2)
    return FALSE;
  if (!measures (number, WIDTH_WORDS, "x", "0"))
    return keep_name_has_word (number->name, SIZE_WORDS) &&
           !keep_name_has_word (number->name, "tile cell block") &&
           (self->form != KEEP_CELLS_FLAT || side * side == self->length) &&
           fits (self, side, side);
  for (guint i = 0; i < number->parent->members->len; i++)
    if (keep_branch_get_count (number->parent->members->pdata[i]) > 0 &&
        measures (number->parent->members->pdata[i], HEIGHT_WORDS, "y", "1"))
      return FALSE;
  return self->form == KEEP_CELLS_INDEXED ||
         (self->length >= 2 * side && fits (self, side, self->length / side));
}

/* Looks for the members that give the size of a grid whose length is known. */
gboolean
keep_candidate_find_size (KeepCandidate *self)
{
  g_autoptr (GPtrArray) numbers = list_numbers_around (self->holder->parent);
  KeepBranch **all = (KeepBranch **) numbers->pdata;

  self->width = self->height = NULL;
  for (guint i = 0; i < numbers->len; i++)
    if (measures (all[i], WIDTH_WORDS, "x", "0"))
      for (guint k = 0; k < numbers->len; k++)
        if (all[k]->parent == all[i]->parent && k != i &&
            fits (self, keep_branch_get_count (all[i]), keep_branch_get_count (all[k])) &&
            measures (all[k], HEIGHT_WORDS, "y", "1"))
          {
            self->width = all[i];
            self->height = all[k];
            return TRUE;
          }
  for (guint i = 0; i < numbers->len && self->width == NULL; i++)
    if (fits_alone (self, all[i]))
      self->width = all[i];
  return self->width != NULL;
}

static gboolean
lie_apart (const GArray *samples, guint index, guint distance)
{
  const KeepCellSample *sample = &g_array_index (samples, KeepCellSample, index);

  return index + distance < samples->len && sample[distance].holder == sample->holder &&
         sample[distance].along == sample->along + distance;
}

/* Only the cells on either side of a change tell where lines repeat. */
static GArray *
list_edges (const GArray *samples)
{
  g_autoptr (GArray) all = g_array_new (FALSE, FALSE, sizeof (guint));
  GArray *edges = g_array_new (FALSE, FALSE, sizeof (guint));

  for (guint i = 0; i + 1 < samples->len; i++)
    if (g_array_index (samples, KeepCellSample, i).tile !=
        g_array_index (samples, KeepCellSample, i + 1).tile)
      g_array_append_val (all, i);
  for (guint64 i = 0, count = MIN (all->len, MOST_EDGES); i < count; i++)
    g_array_append_val (edges, g_array_index (all, guint, i * all->len / count));
  return edges;
}

/* How much more a cell is like the one @stride further on than like those beside that one. */
static double
rate_stride (const GArray *samples, const GArray *edges, guint stride)
{
  double sum = 0;
  double squares = 1;

  for (guint i = 0; i < edges->len; i++)
    if (lie_apart (samples, g_array_index (edges, guint, i), stride + 3))
      {
        const KeepCellSample *sample =
            &g_array_index (samples, KeepCellSample, g_array_index (edges, guint, i));
        const KeepCellSample *below = sample + stride;
        int gain = 0;

        for (int side = 0; side < 2; side++)
          gain += 2 * (sample[side].tile == below[side].tile) -
                  (sample[side].tile == below[side - 2].tile) -
                  (sample[side].tile == below[side + 2].tile);
        sum += gain;
        squares += gain * gain;
      }
  return sum / sqrt (squares);
}

typedef struct
{
  guint stride;
  double fit;
} Rated;

static int
compare_rated (gconstpointer a, gconstpointer b)
{
  return (((const Rated *) a)->fit < ((const Rated *) b)->fit) -
         (((const Rated *) a)->fit > ((const Rated *) b)->fit);
}

/* The line lengths that divide the candidate's length, the best fit first. */
static GArray *
rate_strides (KeepCandidate *self)
{
  const GArray *samples = keep_candidate_get_samples (self);
  g_autoptr (GArray) edges = list_edges (samples);
  GArray *rated = g_array_new (FALSE, FALSE, sizeof (Rated));

  for (guint stride = 3; stride <= MIN (self->length / 2, LONGEST_STRIDE); stride++)
    if (self->length % stride == 0)
      {
        /* Worlds are seldom much longer than wide, and two lines repeat if one does. */
        double oddness = fabs (log2 ((double) stride * stride / (double) self->length));
        Rated entry = { stride, rate_stride (samples, edges, stride) };

        entry.fit *= 1 - 0.02 * log2 (stride);
        entry.fit -= 0.4 * oddness;
        g_array_append_val (rated, entry);
      }
  g_array_sort (rated, compare_rated);
  return rated;
}

static double
find_fit (const GArray *rated, guint stride)
{
  for (guint i = 0; i < rated->len; i++)
    if (g_array_index (rated, Rated, i).stride == stride)
      return g_array_index (rated, Rated, i).fit;
  return 0;
}

/* The lengths that a flat list's lines could have, the likeliest first. */
GArray *
keep_candidate_list_strides (KeepCandidate *self)
{
  g_autoptr (GArray) rated = rate_strides (self);
  GArray *strides = g_array_new (FALSE, FALSE, sizeof (guint));

  for (guint i = 0; i < rated->len; i++)
    g_array_append_val (strides, g_array_index (rated, Rated, i).stride);
  return strides;
}

/* Sets the stride of a flat list, and its order if its size members tell. */
void
keep_candidate_find_stride (KeepCandidate *self)
{
  g_autoptr (GArray) rated = rate_strides (self);
  guint side = (guint) ceil (sqrt ((double) self->length));
  guint width = keep_branch_get_count (self->width);
  Rated best = rated->len > 0 ? g_array_index (rated, Rated, 0) : (Rated){ side, 0 };

  if (width > 0)
    {
      guint height =
          self->height != NULL ? keep_branch_get_count (self->height) : self->length / width;
      double lead = find_fit (rated, height) - find_fit (rated, width);

      /* What repeats after one column does so after two as well. */
      if (height > 0 && height < width && width % height == 0 &&
          find_fit (rated, height) > CLEAR_FIT)
        lead += 0.3 * find_fit (rated, width);
      self->is_in_columns = lead > 1 && find_fit (rated, height) > 1 && self->length % width == 0;
      self->is_order_sure = width != height && (!self->is_in_columns || lead > CLEAR_FIT);
      self->stride = self->is_in_columns ? height : width;
      self->is_stride_sure = TRUE;
    }
  else if ((guint64) side * side == self->length &&
           (best.fit < CLEAR_FIT || best.stride == side ||
            (find_fit (rated, side) > 0.6 * best.fit && side % best.stride != 0)))
    {
      self->stride = side;
      self->is_stride_sure = find_fit (rated, side) >= CLEAR_FIT;
    }
  else
    {
      self->stride = best.stride;
      self->is_stride_sure = best.fit >= CLEAR_FIT;
    }
}
