#include "config.h"

#include "profile/keep-looks-private.h"

const gint8 keep_mask_steps[8][2] = { { 0, -1 }, { 1, -1 }, { 1, 0 },  { 1, 1 },
                                      { 0, 1 },  { -1, 1 }, { -1, 0 }, { -1, -1 } };

static void
free_set (gpointer data)
{
  KeepAutoTile *set = data;

  for (int mask = 0; mask < KEEP_N_MASKS; mask++)
    g_clear_pointer (&set->cells[mask].pictures, g_ptr_array_unref);
  g_free (set);
}

static void
free_rule (gpointer data)
{
  KeepTileRule *rule = data;

  g_clear_pointer (&rule->around, g_array_unref);
  g_clear_pointer (&rule->layers, g_array_unref);
  g_clear_pointer (&rule->pictures.pictures, g_ptr_array_unref);
  g_free (rule);
}

static void
free_test (gpointer data)
{
  g_array_unref (((KeepTileTest *) data)->bits);
  g_free (data);
}

static void
free_traits (gpointer data)
{
  g_ptr_array_unref (((KeepTileTraits *) data)->rules);
  g_free (data);
}

static KeepTileTraits *
add_traits (KeepLooks *self, KeepTile type)
{
  KeepTileTraits *traits = g_new (KeepTileTraits, 1);

  *traits = (KeepTileTraits){ type, self->traits->len, .rules = g_ptr_array_new () };
  g_ptr_array_add (self->traits, traits);
  return traits;
}

KeepLooks *
keep_looks_new (void)
{
  KeepLooks *self = g_new0 (KeepLooks, 1);

  self->traits = g_ptr_array_new_with_free_func (free_traits);
  self->traits_by_type = g_hash_table_new (g_int64_hash, g_int64_equal);
  self->sets = g_ptr_array_new_with_free_func (free_set);
  self->rules = g_ptr_array_new_with_free_func (free_rule);
  self->tests = g_ptr_array_new_with_free_func (free_test);
  self->pictures = g_ptr_array_new_with_free_func (g_free);
  for (int i = KEEP_TRAITS_EMPTY; i <= KEEP_TRAITS_OTHER; i++)
    add_traits (self, KEEP_TILE_NONE);
  return self;
}

void
keep_looks_free (KeepLooks *self)
{
  g_hash_table_unref (self->traits_by_type);
  g_ptr_array_unref (self->traits);
  g_ptr_array_unref (self->sets);
  g_ptr_array_unref (self->rules);
  g_ptr_array_unref (self->tests);
  g_ptr_array_unref (self->pictures);
  g_free (self);
}

KeepTileTraits *
keep_looks_ensure_traits (KeepLooks *self, GHashTable *by_type, KeepTile type)
{
  KeepTileTraits *traits = g_hash_table_lookup (by_type, &type);

  if (traits == NULL)
    {
      traits = add_traits (self, type);
      g_hash_table_add (by_type, traits);
    }
  return traits;
}

/* No tile passes it yet. */
KeepTileTest *
keep_looks_add_test (KeepLooks *self)
{
  KeepTileTest *test = g_new0 (KeepTileTest, 1);

  test->bits = g_array_new (FALSE, TRUE, 1);
  g_ptr_array_add (self->tests, test);
  return test;
}

void
keep_tile_test_add (KeepTileTest *self, guint index)
{
  g_array_set_size (self->bits, MAX (self->bits->len, index / 8 + 1));
  g_array_index (self->bits, guint8, index / 8) |= 1 << index % 8;
}

/* The tile passes the tests that @model does. Unless it has a set or frames, it gets that one's. */
void
keep_looks_inherit (KeepLooks *self, KeepTile type, const KeepTileTraits *model)
{
  KeepTileTraits *heir = keep_looks_ensure_traits (self, self->traits_by_type, type);

  if (heir->set == NULL && heir->picture == NULL)
    {
      heir->set = model->set;
      heir->picture = model->picture;
    }
  for (guint i = 0; i < self->tests->len; i++)
    if (keep_tile_test_lists (self->tests->pdata[i], model->index))
      keep_tile_test_add (self->tests->pdata[i], heir->index);
}

/* NULL if there is none. */
const KeepTilePicture *
keep_variants_choose (const KeepVariants *self, guint32 hash)
{
  const KeepTilePicture *const *picture;

  if (self->pictures == NULL)
    return NULL;
  picture = (const KeepTilePicture *const *) self->pictures->pdata;
  for (guint32 rest = hash % self->total_weight; rest >= (*picture)->weight; picture++)
    rest -= (*picture)->weight;
  return *picture;
}

/* Lowers @time_left to how long the frame still shows. Times are in milliseconds. */
const KeepTileFrame *
keep_tile_picture_get_frame (const KeepTilePicture *self, guint32 time, guint32 *time_left)
{
  const KeepTileFrame *frame = self->frames;

  if (self->n_frames == 1)
    return frame;
  time %= self->frames[self->n_frames - 1].end;
  while (time >= frame->end)
    frame++;
  if (time_left != NULL)
    *time_left = MIN (*time_left, frame->end - time);
  return frame;
}

/* As a profile spells it. */
const char *
keep_auto_tile_type_get_name (KeepAutoTileType type)
{
  static const char *const names[] = { "blob", "edges", "corners", "dualGrid" };

  return names[type];
}
