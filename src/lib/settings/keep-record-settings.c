/* The parts of a profile that go by name: sprites, blueprints with their fields, and items. */

#include "config.h"

#include "base/keep-error-private.h"
#include "profile/keep-former-names-private.h"
#include "profile/keep-profile-private.h"
#include "settings/keep-references-private.h"
#include "settings/keep-settings-edits.h"
#include "json/keep-json-private.h"

/* As in "/items/rope". */
char *
keep_dup_item_pointer (const char *section, const char *name)
{
  g_autofree char *parent = g_strconcat ("/", section, NULL);

  return keep_json_pointer_append (parent, name);
}

static KeepJson
look_up (KeepProfileEdit *self, const char *pointer)
{
  return keep_json_lookup (keep_profile_edit_get_json (self), pointer);
}

/* In a pointer, "-" would stand for the end of a list. */
static gboolean
require_name (KeepProfileEdit *self, const char *name)
{
  if (name != NULL && *name != '\0' && !g_str_equal (name, "-"))
    return TRUE;
  keep_profile_edit_fail (
      self, g_error_new_literal (KEEP_ERROR, KEEP_ERROR_INVALID, _ ("It needs a name")));
  return FALSE;
}

/* Records that still say @name would pass to whatever took it. @heir, if any, may have it back. */
static void
require_unclaimed (KeepProfileEdit *self, KeepJson entries, const char *name, KeepJson heir)
{
  g_autofree char *member = keep_json_pointer_append ("", name);

  for (KeepJsonIter iter = keep_json_iter (entries); keep_json_iter_next (&iter);)
    {
      g_auto (GStrv) former = keep_list_former_names (iter.value);
      g_autofree char *owner = keep_json_dup_string (iter.key);

      if (owner != NULL && iter.value.text != heir.text &&
          (g_strv_contains ((const char *const *) former, name) ||
           keep_json_is_string (keep_json_member (iter.value, "at"), member)))
        {
          keep_profile_edit_fail (self, g_error_new (KEEP_ERROR, KEEP_ERROR_INVALID,
                                                     _ ("In records, “%s” still stands for “%s”"),
                                                     name, owner));
          return;
        }
    }
}

/* Adds a member to the object at @parent, unless that has one of this name. */
void
keep_profile_edit_add_named (KeepProfileEdit *self,
                             const char *parent,
                             const char *name,
                             const char *json)
{
  g_autofree char *pointer = keep_json_pointer_append (parent, name);

  if (!require_name (self, name))
    return;
  if (look_up (self, pointer).text != NULL)
    keep_profile_edit_fail (
        self, g_error_new (KEEP_ERROR, KEEP_ERROR_INVALID, _ ("The name “%s” is taken"), name));
  else
    require_unclaimed (self, look_up (self, parent), name, KEEP_JSON_NONE);
  keep_profile_edit_set (self, pointer, json);
}

/* Renames the field at @pointer. Records have its values under the name that it had, so it goes on
 * looking there. */
void
keep_profile_edit_rename_member (KeepProfileEdit *self, const char *pointer, const char *name)
{
  const char *old_member = strrchr (pointer, '/');
  g_autofree char *member = NULL;
  KeepJson at = keep_json_member (look_up (self, pointer), "at");

  if (!require_name (self, name))
    return;
  member = keep_json_pointer_append ("", name);
  if (keep_json_is_string (at, member))
    keep_profile_edit_take_member (self, pointer, "at", NULL);
  else if (at.text == NULL && !g_str_equal (member, old_member))
    keep_profile_edit_take_member (self, pointer, "at", keep_json_quote (old_member));
  keep_profile_edit_rename (self, pointer, name);
}

/* For the entry at @pointer, which is about to be called @name. */
static void
remember_name (KeepProfileEdit *self, const char *pointer, const char *old_name, const char *name)
{
  g_auto (GStrv) former = keep_list_former_names (look_up (self, pointer));
  GString *list = g_string_new ("[");

  for (char **each = former; *each != NULL; each++)
    if (!g_str_equal (*each, name) && !g_str_equal (*each, old_name))
      keep_json_append (list, "~%s", *each);
  keep_json_append (list, "~%s]", old_name);
  keep_profile_edit_take_member (self, pointer, KEEP_FORMER_NAMES, g_string_free (list, FALSE));
}

/* An item's icon is the sprite of its name. Records may show that too, so it is copied. */
static void
copy_icon (KeepProfileEdit *self, const char *old_name, const char *name)
{
  g_autofree char *pointer = keep_dup_item_pointer ("sprites", name);
  KeepJson icon = keep_json_member (look_up (self, "/sprites"), old_name);

  if (icon.text == NULL || look_up (self, pointer).text != NULL)
    return;
  keep_profile_edit_take (self, pointer, keep_json_dup_strict (icon));
  keep_profile_edit_take_member (self, pointer, KEEP_FORMER_NAMES, NULL);
}

/* What the profile says of it follows. Rooms are not changed, so what records name keeps its old
 * name as a former one. */
void
keep_profile_edit_rename_named (KeepProfileEdit *self,
                                const char *section,
                                const char *old_name,
                                const char *name)
{
  static const char *const named_by_records[] = { "blueprints", "sprites", "items", NULL };
  g_autofree char *pointer = keep_dup_item_pointer (section, old_name);

  if (!require_name (self, name) || g_str_equal (name, old_name))
    return;
  if (g_strv_contains (named_by_records, section))
    {
      require_unclaimed (self, keep_json_member (look_up (self, ""), section), name,
                         look_up (self, pointer));
      remember_name (self, pointer, old_name, name);
    }
  keep_profile_edit_rename (self, pointer, name);
  if (g_str_equal (section, "items"))
    copy_icon (self, old_name, name);
  keep_profile_edit_follow_name (self, section, old_name, name);
}

/* A field that took only a blueprint's records then takes any. Records that show a sprite or hold
 * an item still name it. */
void
keep_profile_edit_remove_named (KeepProfileEdit *self, const char *section, const char *name)
{
  g_autofree char *pointer = keep_dup_item_pointer (section, name);

  keep_profile_edit_remove (self, pointer);
  if (g_str_equal (section, "blueprints"))
    keep_profile_edit_follow_name (self, section, name, NULL);
}

/* Gives a sprite, which may be new, a block of cells as its picture. A cell of it is then as wide
 * as a tile. */
void
keep_profile_edit_set_sprite_block (KeepProfileEdit *self,
                                    KeepProfile *profile,
                                    const char *sprite,
                                    const KeepTileset *tileset,
                                    KeepRect block)
{
  g_autofree char *pointer = keep_dup_item_pointer ("sprites", sprite);
  double scale = profile->tile_size / tileset->grid.cell_width;
  gint64 width = MAX (1, (gint64) ((double) block.width * profile->tile_size));
  gint64 height = MAX (1, (gint64) ((double) (block.height * tileset->grid.cell_height) * scale));

  if (!require_name (self, sprite))
    return;
  keep_profile_edit_take_member (self, pointer, "tileset", keep_json_quote (tileset->name));
  keep_profile_edit_take_member (self, pointer, "cell",
                                 keep_json_format ("%l", block.y * tileset->columns + block.x));
  keep_profile_edit_take_member (
      self, pointer, "span",
      block.width * block.height > 1
          ? keep_json_format ("{'w':%l,'h':%l}", block.width, block.height)
          : NULL);
  keep_profile_edit_take_member (self, pointer, "size",
                                 scale != 1 ? keep_json_format ("{'w':%l,'h':%l}", width, height)
                                            : NULL);
  keep_profile_edit_take_member (self, pointer, "image", NULL);
  keep_profile_edit_take_member (self, pointer, "colorKey", NULL);
}

/* The name in its record's `sprite`; NULL if it has none. */
char *
keep_dup_blueprint_sprite (KeepJson blueprint)
{
  return keep_json_dup_first_text (
      blueprint, (const char *const[]){ "/record/sprite/shape", "/record/sprite", NULL });
}

/* A record whose sprite is a component keeps that form. @sprite is NULL for none. */
void
keep_profile_edit_set_blueprint_sprite (KeepProfileEdit *self,
                                        const char *blueprint,
                                        const char *sprite)
{
  g_autofree char *pointer = keep_dup_item_pointer ("blueprints", blueprint);
  KeepJson old = keep_json_lookup (look_up (self, pointer), "/record/sprite");

  keep_profile_edit_take_member (
      self, pointer,
      keep_json_get_kind (old) == KEEP_JSON_OBJECT ? "record/sprite/shape" : "record/sprite",
      sprite != NULL ? keep_json_quote (sprite) : NULL);
}

/* Changes the type of the field at the pointer @field, and drops what only the old type had. */
void
keep_profile_edit_set_field_type (KeepProfileEdit *self, const char *field, const char *type)
{
  static const char *const options[] = { "min", "max",      "whole",  "choices",
                                         "to",  "absolute", "default" };

  if (keep_json_is_string (keep_json_member (look_up (self, field), "type"), type))
    return;
  keep_profile_edit_take_member (self, field, "type", keep_json_quote (type));
  for (gsize i = 0; i < G_N_ELEMENTS (options); i++)
    keep_profile_edit_take_member (self, field, options[i], NULL);
  if (g_str_equal (type, "choice"))
    keep_profile_edit_take_member (self, field, "choices", g_strdup ("[\"a\",\"b\"]"));
}

/* In the image's own pixels; NULL if there is no such sprite. */
cairo_surface_t *
keep_profile_dup_sprite_picture (KeepProfile *profile, const char *name)
{
  const KeepSprite *sprite = keep_profile_find_sprite (profile, name);
  const KeepPicture *picture =
      sprite != NULL ? keep_texture_pick (sprite->texture, G_MAXINT) : NULL;
  cairo_surface_t *surface;

  if (picture == NULL)
    return NULL;
  surface = cairo_image_surface_create (CAIRO_FORMAT_ARGB32, picture->width, picture->height);
  if (cairo_image_surface_get_data (surface) != NULL)
    memcpy (cairo_image_surface_get_data (surface), picture->pixels,
            sizeof (guint32) * picture->width * picture->height);
  cairo_surface_mark_dirty (surface);
  return surface;
}
