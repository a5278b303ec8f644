#include "config.h"

#include "base/keep-wording.h"
#include "profile/keep-profile-private.h"
#include "json/keep-json-private.h"
#include "json/keep-scanner-private.h"

#define MOST_PROBLEMS 100

/**
 * KeepProfile:
 *
 * What belongs to a game and not to a save: its tiles, sprites, rules and generators.
 * Once a room uses it, it must not change, and any thread may read it.
 */
G_DEFINE_ABSTRACT_TYPE (KeepProfile, keep_profile, G_TYPE_OBJECT)

/* Frees the content of a whole profile. A narrowed profile only borrows that. */
void
keep_profile_clear (KeepProfile *self)
{
  g_free (self->path);
  g_clear_pointer (&self->bytes, g_bytes_unref);
  g_ptr_array_unref (self->problems);
  g_ptr_array_unref (self->files);
  g_clear_object (&self->fallback);
  for (KeepKind kind = 0; kind < KEEP_N_OWN_KINDS; kind++)
    g_free (self->position_pointers[kind]);
  g_array_unref (self->fields);
  g_ptr_array_unref (self->tilesets);
  g_ptr_array_unref (self->textures);
  g_ptr_array_unref (self->palette);
  g_hash_table_unref (self->types);
  g_clear_pointer (&self->looks, keep_looks_free);
  g_clear_pointer (&self->mixed_looks, keep_looks_free);
  g_hash_table_unref (self->images);
  g_hash_table_unref (self->sprites);
  g_ptr_array_unref (self->generators);
  g_clear_pointer (&self->terrain_sets, g_ptr_array_unref);
  g_clear_pointer (&self->trust, keep_trust_unref);
  for (KeepSection section = 0; section < KEEP_N_SECTIONS; section++)
    g_clear_pointer (&self->sections[section], g_hash_table_unref);
  g_clear_pointer (&self->blueprints, g_hash_table_unref);
  g_clear_pointer (&self->blueprint_list, g_ptr_array_unref);
  g_clear_pointer (&self->registry_bytes, g_bytes_unref);
  g_clear_pointer (&self->migrations, g_array_unref);
  g_clear_pointer (&self->games_layouts, g_ptr_array_unref);
}

static void
keep_profile_finalize (GObject *object)
{
  KeepProfile *self = KEEP_PROFILE (object);

  keep_layout_unref (self->layout);
  if (self->whole != NULL)
    g_object_unref (self->whole);
  else
    keep_profile_clear (self);

  G_OBJECT_CLASS (keep_profile_parent_class)->finalize (object);
}

static void
keep_profile_class_init (KeepProfileClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = keep_profile_finalize;
}

static void
clear_field (gpointer data)
{
  g_free (((KeepTileField *) data)->name);
}

static void
free_type (gpointer data)
{
  g_free (((KeepTileType *) data)->name);
  g_free (data);
}

static void
keep_profile_init (KeepProfile *self)
{
  self->problems = g_ptr_array_new_null_terminated (1, g_free, TRUE);
  self->files = g_ptr_array_new_null_terminated (1, g_free, TRUE);
  self->tile_size = self->tile_height = 32;
  self->fields = g_array_new (FALSE, FALSE, sizeof (KeepTileField));
  g_array_set_clear_func (self->fields, clear_field);
  self->type_field.mask = G_MAXUINT32;
  self->tilesets = g_ptr_array_new_with_free_func ((GDestroyNotify) keep_tileset_free);
  self->textures = g_ptr_array_new_with_free_func ((GDestroyNotify) keep_texture_free);
  self->palette = g_ptr_array_new_with_free_func (free_type);
  self->types = g_hash_table_new (g_int64_hash, g_int64_equal);
  self->images = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  self->sprites = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  self->generators = g_ptr_array_new_with_free_func (g_object_unref);
}

/**
 * keep_profile_get_path:
 * @self: a profile
 *
 * Tells where the profile came from.
 *
 * Returns: (nullable): the file that it came from; %NULL for the built-in profile
 */
const char *
keep_profile_get_path (KeepProfile *self)
{
  g_return_val_if_fail (KEEP_IS_PROFILE (self), NULL);

  return self->path;
}

/**
 * keep_profile_get_files:
 * @self: a profile
 *
 * Lists the pictures and other files that the profile uses.
 *
 * Returns: (transfer none) (array zero-terminated=1): the other files that it names, present or
 *   not, which are worth watching
 */
const char *const *
keep_profile_get_files (KeepProfile *self)
{
  g_return_val_if_fail (KEEP_IS_PROFILE (self), NULL);

  return (const char *const *) self->files->pdata;
}

/**
 * keep_profile_get_problems:
 * @self: a profile
 *
 * Lists what is wrong with the profile.
 *
 * Returns: (transfer none) (array zero-terminated=1): a message, with file, line and column, for
 *   each part that was faulty and is ignored
 */
const char *const *
keep_profile_get_problems (KeepProfile *self)
{
  g_return_val_if_fail (KEEP_IS_PROFILE (self), NULL);

  return (const char *const *) self->problems->pdata;
}

KeepJson
keep_profile_get_json (KeepProfile *self)
{
  return self->json;
}

/**
 * keep_profile_get_tile_size:
 * @self: a profile
 *
 * Gives the scale of records' positions.
 *
 * Returns: how many of the game's pixels a tile measures
 */
double
keep_profile_get_tile_size (KeepProfile *self)
{
  g_return_val_if_fail (self != NULL, 0);

  return self->tile_size;
}

/* A row's height over a column's width. */
double
keep_profile_get_aspect (KeepProfile *self)
{
  return self->tile_height / self->tile_size;
}

/* Whether a room's `v` may be the game's own count, which a save must leave alone. */
gboolean
keep_profile_owns_version (KeepProfile *self)
{
  return self->unreadable || keep_json_member (self->json, "roomVersions").text != NULL;
}

const KeepSprite *
keep_profile_find_sprite (KeepProfile *self, const char *name)
{
  const KeepSprite *sprite = name != NULL ? g_hash_table_lookup (self->sprites, name) : NULL;

  return sprite == NULL && self->has_built_in_sprites
             ? keep_profile_find_sprite (self->fallback, name)
             : sprite;
}

/**
 * keep_profile_add_generator:
 * @self: a profile
 * @generator: a generator
 *
 * Supplies a game's own generator, in place of any other of its name. Rooms that name it then have
 * an exact base. Call this before a room uses the profile.
 */
void
keep_profile_add_generator (KeepProfile *self, KeepGenerator *generator)
{
  g_return_if_fail (KEEP_IS_PROFILE (self));
  g_return_if_fail (KEEP_IS_GENERATOR (generator));

  KeepGenerator *old = keep_profile_get_generator (self, keep_generator_get_info (generator)->name);

  g_ptr_array_add (self->generators, g_object_ref (generator));
  if (old != NULL)
    g_ptr_array_remove (self->generators, old);
}

/**
 * keep_profile_get_generator:
 * @self: a profile
 * @name: (nullable): a name
 *
 * Finds a generator that the profile names, or that was added to it.
 *
 * Returns: (transfer none) (nullable): the game's own generator of that name
 */
KeepGenerator *
keep_profile_get_generator (KeepProfile *self, const char *name)
{
  g_return_val_if_fail (KEEP_IS_PROFILE (self), NULL);

  for (guint i = 0; i < self->generators->len; i++)
    if (g_strcmp0 (keep_generator_get_info (self->generators->pdata[i])->name, name) == 0)
      return self->generators->pdata[i];
  return NULL;
}

/**
 * keep_profile_list_generators:
 * @self: a profile
 *
 * Lists the generators that there are.
 *
 * Returns: (transfer full): the names that a new room can use: the game's own, then ours
 */
GStrv
keep_profile_list_generators (KeepProfile *self)
{
  g_return_val_if_fail (KEEP_IS_PROFILE (self), NULL);

  g_autoptr (GStrvBuilder) names = g_strv_builder_new ();

  for (guint i = 0; i < self->generators->len; i++)
    g_strv_builder_add (names, keep_generator_get_info (self->generators->pdata[i])->name);
  for (const char *const *name = keep_generator_list_builtin (); *name != NULL; name++)
    if (keep_profile_get_generator (self, *name) == NULL)
      g_strv_builder_add (names, *name);
  return g_strv_builder_end (names);
}

void
keep_profile_complain (KeepProfile *self, KeepJson place, const char *format, ...)
{
  g_autofree char *name =
      g_filename_display_name (self->path != NULL ? self->path : KEEP_BUILTIN_PROFILE_FOLDER);
  g_autofree char *message = NULL;
  KeepJson migrations = self->migrations_json;
  gsize line;
  gsize column;
  va_list args;

  if (migrations.text != NULL && place.text >= migrations.text &&
      place.text < keep_json_end (migrations))
    self->has_faulty_migrations = TRUE;
  if (self->problems->len >= MOST_PROBLEMS)
    return;

  va_start (args, format);
  message = g_strdup_vprintf (format, args);
  va_end (args);
  keep_locate (g_bytes_get_data (self->bytes, NULL), place.text, &line, &column);
  g_ptr_array_add (self->problems,
                   g_strdup_printf ("%s:%s%s: %s", name, keep_has_plain_wording () ? " " : "",
                                    keep_word_line (line, column).text, message));
}

/* The path of a file that the profile names, which from now on is one of its files. */
char *
keep_profile_resolve_file (KeepProfile *self, const char *name)
{
  g_autofree char *folder = NULL;
  char *path;

  if (self->path == NULL)
    return g_build_path ("/", KEEP_BUILTIN_PROFILE_FOLDER, name, NULL);

  folder = g_path_get_dirname (self->path);
  path = g_canonicalize_filename (name, folder);
  if (!g_ptr_array_find_with_equal_func (self->files, path, g_str_equal, NULL))
    g_ptr_array_add (self->files, g_strdup (path));
  return path;
}
