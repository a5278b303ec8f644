/* Finds and reads a profile. A fault in one never keeps a room from opening: the
 * faulty part is ignored and gets a message. */

#include "config.h"

#include "base/keep-error-private.h"
#include "base/keep-file-private.h"
#include "base/keep-object-private.h"
#include "profile/keep-profile-private.h"
#include "profile/keep-terrain-set-private.h"
#include "json/keep-json-private.h"
#include "json/keep-scanner-private.h"
#include "json/keep-schema-private.h"

#define MOST_ASPECT 16

static void
read_tile_field (KeepProfile *self, const KeepJsonIter *member, guint32 *taken)
{
  g_autofree char *name = keep_json_dup_string (member->key);
  gint64 shift = 0;
  gint64 bits = 1;
  KeepTileField field;

  keep_json_get_int (keep_json_member (member->value, "shift"), &shift);
  keep_json_get_int (keep_json_member (member->value, "bits"), &bits);
  if (shift < 0 || bits < 1 || shift > 31 || bits > 32 - shift)
    {
      keep_profile_complain (self, member->value,
                             _ ("The field “%s” does not fit in a tile’s 32 bits"), name);
      return;
    }

  field = (KeepTileField){ NULL, shift, G_MAXUINT32 >> (32 - bits) };
  if ((*taken & (field.mask << shift)) != 0)
    keep_profile_complain (self, member->value,
                           _ ("The field “%s” shares bits with an earlier one"), name);
  *taken |= field.mask << shift;

  if (g_str_equal (name, "type"))
    {
      self->type_field = field;
      return;
    }
  if (g_str_equal (name, "flipX"))
    self->flip_x = field.mask << shift;
  else if (g_str_equal (name, "flipY"))
    self->flip_y = field.mask << shift;
  else if (g_str_equal (name, "flipDiagonal"))
    self->flip_diagonal = field.mask << shift;
  field.name = g_steal_pointer (&name);
  g_array_append_val (self->fields, field);
}

static void
read_tile_fields (KeepProfile *self)
{
  KeepJson fields = keep_json_member (self->json, "tileFields");
  guint32 taken = 0;

  for (KeepJsonIter iter = keep_json_iter (fields);
       keep_json_iter_next (&iter) && iter.key.text != NULL;)
    read_tile_field (self, &iter, &taken);
  if (keep_json_member (fields, "type").text == NULL)
    self->type_field.mask = ~taken;
}

static void
read_positions (KeepProfile *self)
{
  KeepJson positions = keep_json_member (self->json, "position");

  for (KeepKind kind = 0; kind < KEEP_N_OWN_KINDS; kind++)
    {
      KeepJson setting = keep_json_member (positions, keep_kind_get_name (kind));
      g_autofree char *pointer = keep_json_dup_string (setting);
      g_autoptr (GError) error = NULL;

      if (pointer != NULL && !keep_json_pointer_require_valid (pointer, &error))
        keep_profile_complain (self, setting, "%s", error->message);
      self->position_pointers[kind] =
          g_strdup (pointer != NULL && error == NULL ? pointer : "/pos");
    }
}

static void
read_tile_height (KeepProfile *self)
{
  KeepJson json = keep_json_member (self->json, "tileHeight");
  double height = self->tile_height = self->tile_size;

  keep_json_get_double (json, &height);
  if (height * MOST_ASPECT >= self->tile_size && height <= self->tile_size * MOST_ASPECT)
    self->tile_height = height;
  else
    keep_profile_complain (self, json, _ ("One side of a cell may be at most %d times the other"),
                           MOST_ASPECT);
}

static void
read_settings (KeepProfile *self)
{
  double tile_size = 0;

  keep_json_get_double (keep_json_member (self->json, "tileSize"), &tile_size);
  if (tile_size > 0)
    self->tile_size = tile_size;
  read_tile_height (self);
  read_tile_fields (self);
  read_positions (self);
  keep_profile_load_layouts (self);
  keep_profile_load_art (self);
  keep_profile_load_rules (self);
  keep_profile_load_blueprints (self);
  keep_profile_load_migrations (self);
  keep_profile_load_terrain_sets (self);
}

static void
on_schema_complaint (KeepJson place, const char *message, gpointer self)
{
  keep_profile_complain (self, place, "%s", message);
}

/* Holds a profile to the schema. */
void
keep_profile_validate (KeepJson profile, KeepComplainFunc complain, gpointer user_data)
{
  g_autoptr (GBytes) bytes =
      g_resources_lookup_data ("/org/tilekeep/schemas/profile.schema.json", 0, NULL);
  KeepJson schema;

  if (keep_json_parse_file (bytes, &schema, NULL))
    keep_schema_validate (schema, profile, complain, user_data);
}

/* Whether a profile's `builtIn` asks for our tiles, sprites or blueprints beside its own. */
gboolean
keep_names_built_in (KeepJson profile, const char *section)
{
  for (KeepJsonIter iter = keep_json_iter (keep_json_member (profile, "builtIn"));
       keep_json_iter_next (&iter);)
    if (keep_json_is_string (iter.value, section))
      return TRUE;
  return FALSE;
}

static void
borrow_built_in_art (KeepProfile *self)
{
  self->has_built_in_tiles = self->palette->len == 0 || keep_names_built_in (self->json, "tiles");
  self->has_built_in_sprites =
      g_hash_table_size (self->sprites) == 0 || keep_names_built_in (self->json, "sprites");
  if (self->has_built_in_sprites)
    self->sprite_reach = MAX (self->sprite_reach, self->fallback->sprite_reach);
}

/**
 * keep_profile_new_builtin:
 *
 * Makes the profile that comes with the library.
 *
 * Returns: (transfer full): the profile for rooms that have none
 */
KeepProfile *
keep_profile_new_builtin (void)
{
  KeepProfile *self = keep_object_new (KEEP_TYPE_PROFILE);

  self->bytes =
      g_resources_lookup_data (KEEP_BUILTIN_PROFILE_FOLDER "/" KEEP_PROFILE_FILE_NAME, 0, NULL);
  keep_json_parse_file (self->bytes, &self->json, NULL);
  read_settings (self);
  keep_profile_load_looks (self);
  return self;
}

static gboolean
parse (KeepProfile *self, GError **error)
{
  KeepJson json;

  if (!keep_json_parse_file (self->bytes, &json, error) ||
      (keep_json_get_kind (json) != KEEP_JSON_OBJECT &&
       !keep_fail (error, KEEP_ERROR_PROFILE, _ ("A profile must be a JSON object"))))
    {
      keep_file_prefix_error (error, self->path);
      return FALSE;
    }
  self->json = json;
  return TRUE;
}

/* Takes @error, which says why there is no @text. */
static KeepProfile *
read_profile (GBytes *text, const char *path, GError *error)
{
  KeepProfile *self = keep_object_new (KEEP_TYPE_PROFILE);

  self->path = g_canonicalize_filename (path, NULL);
  self->bytes = text != NULL ? g_bytes_ref (text) : NULL;
  self->unreadable = text == NULL || !parse (self, &error);
  self->migrations_json = keep_json_member (self->json, "migrations");
  if (error != NULL)
    g_ptr_array_add (self->problems, g_strdup (error->message));
  else
    keep_profile_validate (self->json, on_schema_complaint, self);
  g_clear_error (&error);
  self->fallback = keep_profile_new_builtin ();
  read_settings (self);
  keep_profile_load_commands (self);
  borrow_built_in_art (self);
  keep_profile_load_looks (self);
  return self;
}

/* Reads a profile that is not in its file yet. */
KeepProfile *
keep_profile_new_from_text (GBytes *text, const char *path)
{
  return read_profile (text, path, NULL);
}

/**
 * keep_profile_load:
 * @path: (type filename): the profile's file
 *
 * Reads a game's profile. It runs nothing, and never fails: see keep_profile_get_problems().
 *
 * Returns: (transfer full): the profile
 */
KeepProfile *
keep_profile_load (const char *path)
{
  g_return_val_if_fail (path != NULL, NULL);

  g_autofree char *absolute = g_canonicalize_filename (path, NULL);
  GError *error = NULL;
  g_autoptr (GBytes) text = keep_file_read (absolute, KEEP_MOST_PROFILE_BYTES, NULL, &error);

  return read_profile (text, absolute, error);
}

/**
 * keep_profile_locate:
 * @folder: (type filename): where to start
 *
 * Looks for the profile that governs a folder's rooms.
 *
 * Returns: (transfer full) (nullable): the profile in @folder or the nearest one above it
 */
char *
keep_profile_locate (const char *folder)
{
  g_return_val_if_fail (folder != NULL, NULL);

  g_autofree char *here = g_canonicalize_filename (folder, NULL);

  for (;;)
    {
      g_autofree char *path = g_build_filename (here, KEEP_PROFILE_FILE_NAME, NULL);
      char *above;

      if (g_file_test (path, G_FILE_TEST_EXISTS | G_FILE_TEST_IS_SYMLINK))
        return g_steal_pointer (&path);
      if (g_str_equal (here, "/"))
        return NULL;

      above = g_path_get_dirname (here);
      g_free (here);
      here = above;
    }
}

/**
 * keep_profile_load_for:
 * @room_path: (type filename): a room's file, which need not exist
 *
 * Locates and loads a room's profile, as the command line does.
 *
 * Returns: (transfer full): the profile that governs that room, or the built-in one
 */
KeepProfile *
keep_profile_load_for (const char *room_path)
{
  g_return_val_if_fail (room_path != NULL, NULL);

  g_autofree char *folder = g_path_get_dirname (room_path);
  g_autofree char *path = keep_profile_locate (folder);

  return path != NULL ? keep_profile_load (path) : keep_profile_new_builtin ();
}
