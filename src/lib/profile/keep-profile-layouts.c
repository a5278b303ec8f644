/* A profile's layouts. A room is read under a profile that is narrowed to one of them, so that
 * whoever has a snapshot's profile knows its kinds and their fields. */

#include "config.h"

#include "base/keep-error-private.h"
#include "base/keep-object-private.h"
#include "profile/keep-profile-private.h"
#include "json/keep-json-private.h"

static void
add_layout (KeepProfile *self, KeepJson json)
{
  KeepLayoutContext context = { KEEP_LAYOUT_SAVED, keep_json_member (self->json, "position") };
  g_autoptr (GError) error = NULL;
  KeepJson fault;
  KeepLayout *layout = keep_layout_new (json, &context, &fault, &error);

  if (layout == NULL)
    keep_profile_complain (self, fault, "%s", error->message);
  else if (layout->origin != KEEP_LAYOUT_BUILT_IN)
    g_ptr_array_add (self->games_layouts, layout);
  else
    {
      keep_layout_unref (self->layout);
      self->layout = layout;
    }
}

void
keep_profile_load_layouts (KeepProfile *self)
{
  KeepJson json = keep_json_member (self->json, "layout");

  self->layout = keep_layout_new_built_in (keep_json_member (self->json, "position"));
  self->games_layouts = g_ptr_array_new_with_free_func ((GDestroyNotify) keep_layout_unref);
  if (keep_json_get_kind (json) == KEEP_JSON_OBJECT)
    add_layout (self, json);
  else
    for (KeepJsonIter iter = keep_json_iter (json); keep_json_iter_next (&iter);)
      add_layout (self, iter.value);
}

/* A profile that reads by @layout, and shares everything else with @self. */
KeepProfile *
keep_profile_narrow (KeepProfile *self, KeepLayout *layout)
{
  KeepProfile *whole = self->whole != NULL ? self->whole : self;
  KeepProfile *narrow = keep_object_new (KEEP_TYPE_PROFILE);

  keep_profile_clear (narrow);
  memcpy (&narrow->path, &whole->path, sizeof *whole - offsetof (KeepProfile, path));
  narrow->whole = g_object_ref (whole);
  narrow->layout = keep_layout_ref (layout);
  return narrow;
}

/* @self, with the layout of a room that was read under another profile. Where both have our format
 * with the same kinds, it keeps its own, and so its positions. */
KeepProfile *
keep_profile_follow (KeepProfile *self, KeepProfile *read_under)
{
  if (self->layout == read_under->layout ||
      (!keep_profile_has_games_layout (read_under) &&
       g_str_equal (self->layout->text, read_under->layout->text)))
    return g_object_ref (self);
  return self == read_under->whole ? g_object_ref (read_under)
                                   : keep_profile_narrow (self, read_under->layout);
}

/**
 * keep_profile_new_with_layout:
 * @profile: a profile
 * @layout: one layout, as JSON; "{}" for a file in which nothing is understood
 * @origin: what it counts as
 *
 * Narrows a profile to one layout.
 *
 * Returns: (transfer full): a profile like @profile, under which every file is read by @layout
 *
 * Since: 0.2
 */
KeepProfile *
keep_profile_new_with_layout (KeepProfile *profile,
                              const char *layout,
                              KeepLayoutOrigin origin,
                              GError **error)
{
  g_return_val_if_fail (KEEP_IS_PROFILE (profile), NULL);
  g_return_val_if_fail (layout != NULL, NULL);
  g_return_val_if_fail (origin <= KEEP_LAYOUT_NONE, NULL);

  KeepLayoutContext context = { origin == KEEP_LAYOUT_BUILT_IN ? KEEP_LAYOUT_SAVED : origin,
                                keep_json_member (profile->json, "position") };
  g_autoptr (KeepLayout) compiled = NULL;
  KeepJson json;

  if (keep_json_parse (layout, -1, &json, error))
    compiled = keep_layout_new (json, &context, NULL, error);
  return compiled != NULL ? keep_profile_narrow (profile, compiled) : NULL;
}

/* A profile that also has the kinds that a store holds, where @self does not name them. Those come
 * after its own. */
KeepProfile *
keep_profile_new_with_kinds (KeepProfile *self, const char *const *names, GError **error)
{
  KeepProfile *own = keep_profile_has_games_layout (self) ? self->whole : self;
  KeepJson records = keep_json_member (keep_json_wrap (own->layout->text), "records");
  g_autoptr (GString) text = g_string_new ("{\"extends\":\"tilekeep\",\"records\":[");
  gboolean is_enough = TRUE;
  KeepKind kind;

  for (KeepJsonIter iter = keep_json_iter (records); keep_json_iter_next (&iter);)
    keep_json_append (text, "~%j", iter.value);
  for (; *names != NULL; names++)
    if (!keep_profile_find_kind (own, *names, &kind) ||
        !g_str_equal (keep_profile_get_kind_name (own, kind), *names))
      {
        keep_json_append (text, "~{'kind':%s}", *names);
        is_enough = FALSE;
      }
  return is_enough ? g_object_ref (own)
                   : keep_profile_new_with_layout (own, g_string_append (text, "]}")->str,
                                                   KEEP_LAYOUT_BUILT_IN, error);
}

/**
 * keep_profile_get_layout_origin:
 * @self: a profile
 *
 * Tells where the layout that a snapshot with this profile was read by came from.
 *
 * Returns: its origin
 *
 * Since: 0.2
 */
KeepLayoutOrigin
keep_profile_get_layout_origin (KeepProfile *self)
{
  g_return_val_if_fail (self != NULL, KEEP_LAYOUT_NONE);

  return self->layout->origin;
}

/**
 * keep_profile_get_layout_text:
 * @self: a profile
 *
 * Spells the profile's layout.
 *
 * Returns: the layout that a snapshot with this profile was read by, as JSON
 *
 * Since: 0.2
 */
const char *
keep_profile_get_layout_text (KeepProfile *self)
{
  g_return_val_if_fail (KEEP_IS_PROFILE (self), NULL);

  return self->layout->text;
}

/**
 * keep_profile_has_games_layout:
 *
 * Returns: whether a snapshot with this profile is in anything but Tilekeep's own format. The names
 *   of that format, such as `pos`, `children` and `rv`, mean nothing in it.
 */
gboolean
keep_profile_has_games_layout (KeepProfile *self)
{
  return self->layout->origin != KEEP_LAYOUT_BUILT_IN;
}

/**
 * keep_profile_has_same_layouts:
 *
 * Returns: %FALSE if a room that was read under one must be read again to follow the other
 */
gboolean
keep_profile_has_same_layouts (KeepProfile *self, KeepProfile *other)
{
  return keep_json_same_text (keep_json_member (self->json, "layout"),
                              keep_json_member (other->json, "layout"));
}

/**
 * keep_profile_get_room:
 * @self: a profile
 *
 * Tells which room of a file a snapshot with this profile is.
 *
 * Returns: (nullable): the id of the room that was opened, if its file holds many
 *
 * Since: 0.2
 */
const char *
keep_profile_get_room (KeepProfile *self)
{
  g_return_val_if_fail (KEEP_IS_PROFILE (self), NULL);

  return self->layout->room;
}

/**
 * keep_profile_get_rooms:
 * @self: a profile
 *
 * Lists the rooms of a file that holds many.
 *
 * Returns: (nullable) (transfer none) (array zero-terminated=1): the ids of all rooms in that file
 *
 * Since: 0.2
 */
const char *const *
keep_profile_get_rooms (KeepProfile *self)
{
  g_return_val_if_fail (KEEP_IS_PROFILE (self), NULL);

  return (const char *const *) self->layout->rooms;
}

/**
 * keep_profile_count_kinds:
 * @self: a profile
 *
 * Gives the end of a loop over the kinds of record.
 *
 * Returns: a number above every kind of the layout. Some below it may fail keep_profile_has_kind();
 *   those have no records.
 *
 * Since: 0.2
 */
guint
keep_profile_count_kinds (KeepProfile *self)
{
  g_return_val_if_fail (self != NULL, 0);

  return self->layout->kinds->len;
}

static const KeepKindLayout *
get_kind (KeepProfile *self, KeepKind kind)
{
  return self->layout->kinds->pdata[kind];
}

/**
 * keep_profile_has_kind:
 * @self: a profile
 * @kind: a kind of record
 *
 * Tells whether the layout has a kind of record.
 *
 * Returns: whether it has
 *
 * Since: 0.2
 */
gboolean
keep_profile_has_kind (KeepProfile *self, KeepKind kind)
{
  g_return_val_if_fail (self != NULL, FALSE);

  return kind < keep_profile_count_kinds (self) && get_kind (self, kind)->name != NULL;
}

/* Whether @name is what the file calls the kind's list, or its one record. */
static gboolean
is_called (const KeepKindLayout *kind, const char *name)
{
  const KeepStep *step = keep_step_is_many (kind->step) ? kind->step->parent : kind->step;

  return g_ascii_strcasecmp (kind->name, name) == 0 ||
         (step->length > 0 && g_ascii_strcasecmp (step->text, name) == 0);
}

/**
 * keep_profile_find_kind:
 * @self: a profile
 * @name: (nullable): a kind's name. A game's own is also found in any case, and by its list's name.
 * @kind: (out): a kind of record
 *
 * Finds a kind of record by its name.
 *
 * Returns: whether the layout has that kind
 *
 * Since: 0.2
 */
gboolean
keep_profile_find_kind (KeepProfile *self, const char *name, KeepKind *kind)
{
  g_return_val_if_fail (self != NULL, FALSE);
  g_return_val_if_fail (kind != NULL, FALSE);

  for (int is_loose = 0; name != NULL && is_loose <= keep_profile_has_games_layout (self);
       is_loose++)
    for (KeepKind each = 0; each < keep_profile_count_kinds (self); each++)
      if (keep_profile_has_kind (self, each) &&
          (is_loose ? is_called (get_kind (self, each), name)
                    : g_str_equal (get_kind (self, each)->name, name)))
        {
          *kind = each;
          return TRUE;
        }
  return FALSE;
}

/**
 * keep_profile_get_kind_name:
 * @self: a profile
 * @kind: a kind of record
 *
 * Is the reverse of keep_profile_find_kind().
 *
 * Returns: the kind's name in commands and the protocol, such as "entities"
 *
 * Since: 0.2
 */
const char *
keep_profile_get_kind_name (KeepProfile *self, KeepKind kind)
{
  g_return_val_if_fail (self != NULL, NULL);
  g_return_val_if_fail (kind < keep_profile_count_kinds (self), NULL);

  return kind < KEEP_N_OWN_KINDS ? keep_kind_get_name (kind) : get_kind (self, kind)->name;
}

/* A game's kind that is called like one of ours takes our words. */
static KeepKind
find_namesake (KeepProfile *self, KeepKind kind)
{
  for (KeepKind own = 0; kind >= KEEP_N_OWN_KINDS && own < KEEP_N_OWN_KINDS; own++)
    if (g_str_equal (get_kind (self, kind)->name, keep_kind_get_name (own)))
      return own;
  return kind;
}

/**
 * keep_profile_get_kind_title:
 * @self: a profile
 * @kind: a kind of record
 *
 * Names a kind of record for people.
 *
 * Returns: the heading for a list of them
 *
 * Since: 0.2
 */
const char *
keep_profile_get_kind_title (KeepProfile *self, KeepKind kind)
{
  g_return_val_if_fail (self != NULL, NULL);
  g_return_val_if_fail (kind < keep_profile_count_kinds (self), NULL);

  kind = find_namesake (self, kind);
  return kind < KEEP_N_OWN_KINDS ? keep_kind_get_title (kind) : get_kind (self, kind)->title;
}

/**
 * keep_profile_get_kind_noun:
 *
 * Returns: the word for one of them; for a kind that only the game has, its title
 */
const char *
keep_profile_get_kind_noun (KeepProfile *self, KeepKind kind)
{
  kind = find_namesake (self, kind);
  return kind < KEEP_N_OWN_KINDS ? keep_kind_get_noun (kind) : get_kind (self, kind)->title;
}

/**
 * keep_profile_kind_needs_id:
 *
 * Returns: whether each of its records should have an id
 */
gboolean
keep_profile_kind_needs_id (KeepProfile *self, KeepKind kind)
{
  if (kind < KEEP_N_OWN_KINDS && !keep_profile_has_games_layout (self))
    return keep_kind_needs_id (kind);
  return get_kind (self, kind)->pointers[KEEP_ROLE_ID] != NULL;
}

/**
 * keep_profile_get_pointer:
 * @self: a profile
 * @kind: a kind of record
 * @role: which field
 *
 * Tells where the records of a kind keep their id, their name or the like.
 *
 * Returns: (nullable): the pointer to that field within a record of @kind, if the layout has one
 *
 * Since: 0.2
 */
const char *
keep_profile_get_pointer (KeepProfile *self, KeepKind kind, KeepRole role)
{
  g_return_val_if_fail (self != NULL, NULL);
  g_return_val_if_fail (kind < keep_profile_count_kinds (self), NULL);
  g_return_val_if_fail (role < KEEP_N_ROLES, NULL);

  return get_kind (self, kind)->pointers[role];
}

/**
 * keep_profile_find_field: (skip)
 *
 * Returns: that field of a record of @kind; absent if it has none
 */
KeepJson
keep_profile_find_field (KeepProfile *self, KeepKind kind, KeepJson record, KeepRole role)
{
  return keep_layout_look_up (record, keep_profile_get_pointer (self, kind, role));
}

/**
 * keep_profile_get_units_per_tile:
 * @self: a profile
 * @kind: a kind of record
 *
 * Gives the scale of a kind's positions.
 *
 * Returns: how many of the units that the kind's positions are written in make one tile
 *
 * Since: 0.2
 */
double
keep_profile_get_units_per_tile (KeepProfile *self, KeepKind kind)
{
  g_return_val_if_fail (self != NULL, 0);
  g_return_val_if_fail (kind < keep_profile_count_kinds (self), 0);

  if (kind == KEEP_KIND_CHUNKS)
    return 1.0 / KEEP_CHUNK_SIZE;
  if (kind == KEEP_KIND_AREAS)
    return 1;
  return get_kind (self, kind)->units[0] > 0 ? get_kind (self, kind)->units[0] : self->tile_size;
}

/* As keep_profile_get_units_per_tile(), but along y, since a game's tiles need not be square. */
double
keep_profile_get_units_per_row (KeepProfile *self, KeepKind kind)
{
  const double *units = get_kind (self, kind)->units;

  if (units[1] > 0)
    return units[1];
  return units[0] > 0 || kind == KEEP_KIND_CHUNKS || kind == KEEP_KIND_AREAS
             ? keep_profile_get_units_per_tile (self, kind)
             : self->tile_height;
}

/**
 * keep_profile_get_inventories: (skip)
 * @n_inventories: (out):
 *
 * Returns: (array length=n_inventories) (transfer none): where a record of @kind keeps its goods
 */
const KeepInventory *
keep_profile_get_inventories (KeepProfile *self, KeepKind kind, guint *n_inventories)
{
  *n_inventories = get_kind (self, kind)->inventories->len;
  return (const KeepInventory *) (gpointer) get_kind (self, kind)->inventories->data;
}
