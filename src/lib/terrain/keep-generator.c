#include "config.h"

#include "base/keep-error-private.h"

#include "base/keep-object-private.h"
#include "terrain/keep-generator.h"
#include "terrain/keep-land-private.h"

/**
 * KeepGenerator:
 *
 * A named way to make base terrain from a seed: one of ours, or a game's own.
 */
struct _KeepGenerator
{
  GObject parent_instance;

  KeepGeneratorInfo info;
  GStringChunk *strings;
  GStrv layers;
  const KeepLandscape *landscape; /* only for ours */
  KeepGenerateFunc func;
  gpointer user_data;
  GDestroyNotify destroy;

  char *problem; /* set once, atomically */
};

G_DEFINE_ABSTRACT_TYPE (KeepGenerator, keep_generator, G_TYPE_OBJECT)

static const KeepLandscape *const landscapes[] = {
  &keep_one_ground, &keep_islands, &keep_caves, &keep_overworld, &keep_flat, &keep_empty,
};

static void
keep_generator_finalize (GObject *object)
{
  KeepGenerator *self = KEEP_GENERATOR (object);

  if (self->destroy != NULL)
    self->destroy (self->user_data);
  g_string_chunk_free (self->strings);
  g_strfreev (self->layers);
  g_free (self->problem);
  G_OBJECT_CLASS (keep_generator_parent_class)->finalize (object);
}

static void
keep_generator_class_init (KeepGeneratorClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = keep_generator_finalize;
}

static void
keep_generator_init (KeepGenerator *self)
{
  self->strings = g_string_chunk_new (64);
}

static KeepGenerator *
new_generator (const KeepGeneratorInfo *info)
{
  KeepGenerator *self = keep_object_new (KEEP_TYPE_GENERATOR);

  self->info = *info;
  self->info.name = g_string_chunk_insert (self->strings, info->name);
  self->info.floor =
      g_string_chunk_insert (self->strings, info->floor != NULL ? info->floor : "none");
  if (info->stamp != NULL)
    self->info.stamp = g_string_chunk_insert (self->strings, info->stamp);
  self->layers = g_strdupv ((GStrv) info->layers);
  self->info.layers = (const char *const *) self->layers;
  return self;
}

/**
 * keep_generator_new: (skip)
 * @info: is copied
 * @func: (scope notified): the function
 * @user_data: (closure func): for @func
 * @destroy: (nullable): frees @user_data
 *
 * Makes a generator of a C function.
 *
 * Returns: (transfer full): a game's own generator, for keep_profile_add_generator()
 */
KeepGenerator *
keep_generator_new (const KeepGeneratorInfo *info,
                    KeepGenerateFunc func,
                    gpointer user_data,
                    GDestroyNotify destroy)
{
  g_return_val_if_fail (info != NULL, NULL);
  g_return_val_if_fail (info->name != NULL, NULL);
  g_return_val_if_fail (func != NULL, NULL);

  KeepGenerator *self = new_generator (info);

  self->func = func;
  self->user_data = user_data;
  self->destroy = destroy;
  return self;
}

/**
 * keep_generator_new_builtin:
 * @name: (nullable): a name
 *
 * Makes one of the generators that keep_generator_list_builtin() names.
 *
 * Returns: (transfer full) (nullable): our generator of that name, if we have one
 */
KeepGenerator *
keep_generator_new_builtin (const char *name)
{
  for (gsize i = 0; i < G_N_ELEMENTS (landscapes); i++)
    if (g_strcmp0 (landscapes[i]->info.name, name) == 0)
      {
        KeepGenerator *self = new_generator (&landscapes[i]->info);

        self->landscape = landscapes[i];
        return self;
      }
  return NULL;
}

/**
 * keep_generator_list_builtin:
 *
 * Lists the generators that come with the library.
 *
 * Returns: (transfer none) (array zero-terminated=1): the names of our generators
 */
const char *const *
keep_generator_list_builtin (void)
{
  static const char *const names[] = { "one ground", "islands", "caves", "overworld",
                                       "flat",       "empty",   NULL };

  G_STATIC_ASSERT (G_N_ELEMENTS (names) == G_N_ELEMENTS (landscapes) + 1);
  return names;
}

/**
 * keep_generator_list_floors:
 *
 * Lists what can lie at the bottom of a generated world.
 *
 * Returns: (transfer none) (array zero-terminated=1): the floors that our generators know
 */
const char *const *
keep_generator_list_floors (void)
{
  static const char *const names[] = { "lava", "water", "bedrock", "none", NULL };

  return names;
}

const KeepGeneratorInfo *
keep_generator_get_info (KeepGenerator *self)
{
  return &self->info;
}

/**
 * keep_generator_get_problem:
 * @self: a generator
 *
 * Explains a generator that has failed, or may not run.
 *
 * Returns: (nullable): why it gives no terrain, if it does not
 */
const char *
keep_generator_get_problem (KeepGenerator *self)
{
  g_return_val_if_fail (KEEP_IS_GENERATOR (self), NULL);

  return g_atomic_pointer_get (&self->problem);
}

/**
 * keep_generator_set_problem:
 *
 * Puts the generator out of use for good, which leaves its rooms' base unknown.
 */
void
keep_generator_set_problem (KeepGenerator *self, const char *problem)
{
  char *copy = g_strdup (problem);

  if (!g_atomic_pointer_compare_and_exchange (&self->problem, NULL, copy))
    g_free (copy);
}

/**
 * keep_generator_fill: (skip)
 * @tiles: room for a tile per sample of @grid
 *
 * One that has failed is not asked again: terrain that comes and goes would mislead.
 *
 * Returns: whether @tiles was filled; ours never fail
 */
gboolean
keep_generator_fill (KeepGenerator *self,
                     const KeepWorld *world,
                     const KeepGrid *grid,
                     guint32 *tiles,
                     GError **error)
{
  g_autoptr (GError) cause = NULL;

  if (self->landscape != NULL)
    keep_landscape_fill (self->landscape, keep_find_widest_path (), world, grid, tiles);
  else if (keep_generator_get_problem (self) == NULL &&
           !self->func (world, grid, tiles, self->user_data, &cause))
    {
      g_autofree char *problem =
          g_strdup_printf (_ ("The generator “%s” failed: %s"), self->info.name,
                           cause != NULL ? cause->message : "?");

      keep_generator_set_problem (self, problem);
    }
  return keep_generator_get_problem (self) == NULL ||
         keep_fail (error, KEEP_ERROR_GENERATOR, "%s", keep_generator_get_problem (self));
}

/**
 * keep_generator_has_our_backdrop:
 *
 * Returns: whether @layer is the backdrop of one of our generators, whose walls are our tiles under
 *   any palette
 */
gboolean
keep_generator_has_our_backdrop (KeepGenerator *self, KeepLayer layer)
{
  return self->landscape != NULL && self->info.layers != NULL &&
         g_str_equal (keep_layer_get_id (layer), KEEP_BACKDROP_LAYER_ID);
}

/**
 * keep_generator_find_home:
 *
 * Returns: a screenful of tiles that is a good place to start building
 */
KeepRect
keep_generator_find_home (KeepGenerator *self, const KeepWorld *world)
{
  gint64 width = MIN (world->width, 30);
  gint64 height = MIN (world->height, 20);
  KeepRect home = { (world->width - width) / 2, (world->height - height) / 2, width, height };
  const KeepLandscape *landscape = self->landscape;

  if (landscape == &keep_overworld)
    {
      home.x = MIN (home.x, KEEP_HOMELAND_X - width / 2);
      home.y = MIN (home.y, KEEP_HOMELAND_Y - height / 2);
    }
  else if (landscape != NULL && landscape->shape_ground != NULL && landscape->band_height == 0)
    home.y = keep_landscape_find_ground (landscape, world, world->width / 2, 0).top - height / 2;
  return home;
}
