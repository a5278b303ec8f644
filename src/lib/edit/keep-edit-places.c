/* Placing new records from blueprints, and moving them. */

#include "config.h"

#include <math.h>

#include "base/keep-error-private.h"
#include "base/keep-text.h"
#include "edit/keep-transaction-private.h"
#include "model/keep-part.h"
#include "profile/keep-profile-private.h"
#include "json/keep-json-private.h"

/* What a record starts as when no blueprint is named. */
static const char *const blanks[KEEP_N_KINDS] = {
  [KEEP_KIND_ENTITIES] = "{}",
  [KEEP_KIND_PLAYERS] = "{\"name\":\"\",\"inventory\":[]}",
  [KEEP_KIND_STRUCTURES] = "{\"type\":\"\"}",
  [KEEP_KIND_CONTAINERS] = "{\"type\":\"\",\"inventory\":[]}",
  [KEEP_KIND_RESOURCES] = "{\"type\":\"\",\"remaining\":0,\"respawns\":true}",
  [KEEP_KIND_AREAS] = "{\"name\":\"\",\"origin\":{},\"size\":{\"w\":16,\"h\":16},\"entities\":[]}",
  [KEEP_KIND_CHUNKS] = "{\"x\":0,\"y\":0,\"components\":{}}",
};

static KeepKind
get_blueprint_kind (KeepJson blueprint)
{
  g_autofree char *name = keep_json_dup_string (keep_json_member (blueprint, "kind"));
  KeepKind kind = KEEP_KIND_ENTITIES;

  keep_kind_from_name (name, &kind);
  return kind;
}

/**
 * keep_profile_list_blueprints:
 *
 * Returns: (transfer full): the names of the profile's blueprints for @kind
 */
GStrv
keep_profile_list_blueprints (KeepProfile *profile, KeepKind kind)
{
  g_autoptr (GStrvBuilder) names = g_strv_builder_new ();

  for (KeepJsonIter iter = keep_json_iter (keep_json_member (profile->json, "blueprints"));
       keep_json_iter_next (&iter);)
    {
      g_autofree char *name = keep_json_dup_string (iter.key);

      if (name != NULL && keep_json_member (iter.value, "record").text != NULL &&
          get_blueprint_kind (iter.value) == kind)
        g_strv_builder_add (names, name);
    }
  return g_strv_builder_end (names);
}

/* How many of the units that a part's position is written in make one tile. */
static double
get_units_per_tile (const KeepPart *part, KeepProfile *profile)
{
  if (part->kind == KEEP_KIND_CHUNKS)
    return 1.0 / KEEP_CHUNK_SIZE;
  return part->kind == KEEP_KIND_AREAS ? 1 : profile->tile_size;
}

/* Takes @taken_number. */
static gboolean
set_coordinate (
    char **text, const char *position, const char *axis, char *taken_number, GError **error)
{
  g_autofree char *pointer = keep_json_pointer_append (position, axis);
  g_autofree char *number = taken_number;
  g_autofree char *before = *text;

  *text = keep_json_set_with_parents (keep_json_wrap (before), pointer, number, error);
  return *text != NULL;
}

/* As JSON. Random, not counted up, so that rooms that are merged later do not collide. */
char *
keep_make_id (KeepKind kind)
{
  g_autofree char *uuid = g_uuid_string_random ();

  return g_strdup_printf ("\"%c-%s\"", keep_kind_get_name (kind)[0], strrchr (uuid, '-') + 1);
}

static char *
add_fresh_id (KeepJson record, KeepKind kind)
{
  g_autofree char *id = keep_make_id (kind);

  if (keep_json_member (record, "id").text != NULL)
    return keep_json_set (record, "/id", id, NULL);
  return keep_kind_needs_id (kind) ? keep_json_prepend (record, "id", id)
                                   : g_strndup (record.text, record.length);
}

/**
 * keep_transaction_place:
 * @blueprint: (nullable): one of the profile's, or %NULL for a blank record
 * @x: where, in tiles
 * @y: likewise
 *
 * Adds a record, with a fresh id if its kind has ids.
 *
 * Returns: its handle, or 0
 */
KeepHandle
keep_transaction_place (
    KeepTransaction *self, KeepKind kind, const char *blueprint, double x, double y, GError **error)
{
  KeepProfile *profile = self->room->snapshot->profile;
  KeepJson blueprints = keep_json_member (profile->json, "blueprints");
  g_autofree char *plain =
      blueprint != NULL ? keep_json_dup_strict (
                              keep_json_member (keep_json_member (blueprints, blueprint), "record"))
                        : g_strdup (blanks[kind]);
  g_autofree char *text = NULL;
  KeepPart part = { .kind = kind };
  const char *position = keep_part_get_position_pointer (&part, profile);
  double units = get_units_per_tile (&part, profile);

  if (plain == NULL || plain[0] != '{')
    {
      keep_set_error (error, KEEP_ERROR_NOT_FOUND,
                      _ ("The profile has no record for a blueprint called “%s”"), blueprint);
      return 0;
    }

  text = add_fresh_id (keep_json_wrap (plain), kind);
  keep_profile_stamp_versions (profile, kind, &text);
  if (!set_coordinate (&text, position, "x", keep_text_dup_number (floor (x * units)), error) ||
      !set_coordinate (&text, position, "y", keep_text_dup_number (floor (y * units)), error))
    return 0;
  return keep_transaction_add_record (self, kind, text, error);
}

/* With as many decimals as @old has, so that moving there and back gives 0.1 again. */
static char *
spell_like (KeepJson old, double value)
{
  const char *point = old.text != NULL ? memchr (old.text, '.', old.length) : NULL;
  gsize n_decimals = point != NULL ? strspn (point + 1, "0123456789") : 0;
  char format[] = { '%', '.', (char) ('0' + MIN (n_decimals, 9)), 'f', '\0' };
  char number[G_ASCII_DTOSTR_BUF_SIZE];

  if (point == NULL || n_decimals > 9 || point + 1 + n_decimals != keep_json_end (old))
    return keep_text_dup_number (value);
  return g_strdup (g_ascii_formatd (number, sizeof number, format, value));
}

/* An axis that does not move keeps its spelling. */
static gboolean
shift (char **text, const char *position, const char *axis, double distance, GError **error)
{
  KeepJson old = keep_json_member (keep_json_lookup (keep_json_wrap (*text), position), axis);
  double value = 0;

  keep_json_get_double (old, &value);
  return distance == 0 ||
         set_coordinate (text, position, axis, spell_like (old, value + distance), error);
}

/* The part's own text, with its position changed by so many tiles if it has one. */
char *
keep_part_dup_moved (
    const KeepPart *part, KeepProfile *profile, double dx, double dy, GError **error)
{
  const char *position = keep_part_get_position_pointer (part, profile);
  double units = get_units_per_tile (part, profile);
  g_autofree char *text = g_strndup (part->json.text, part->json.length);

  if (part->is_placed && (!shift (&text, position, "x", round (dx * units), error) ||
                          !shift (&text, position, "y", round (dy * units), error)))
    return NULL;
  return g_steal_pointer (&text);
}

/* What the position of a resident or a child is relative to; for a record, the world's origin. */
KeepPart
keep_part_get_parent (const KeepPart *part, const KeepRecord *record, KeepProfile *profile)
{
  g_autofree char *pointer = g_strdup (part->pointer);
  KeepPart parent = { .pointer = "" };

  if (*pointer == '\0')
    return parent;
  *strrchr (pointer, '/') = '\0';
  *strrchr (pointer, '/') = '\0';
  keep_record_find_part (record, profile, pointer, &parent);
  parent.pointer = NULL;
  return parent;
}

/**
 * keep_transaction_move:
 * @part: the pointer to a nested record, or "" for the record itself
 * @dx: how far, in tiles; rounded to whole pixels, or for an area to whole tiles
 * @dy: likewise
 *
 * Moves a record. What is nested in it lies relative to it, and so comes along.
 *
 * Returns: whether it was done
 */
gboolean
keep_transaction_move (KeepTransaction *self,
                       KeepHandle handle,
                       const char *part,
                       double dx,
                       double dy,
                       GError **error)
{
  KeepProfile *profile = self->room->snapshot->profile;
  g_autoptr (KeepRecord) record = keep_snapshot_dup_record (self->room->snapshot, handle, error);
  g_autofree char *position = NULL;
  g_autofree char *text = NULL;
  KeepPart found;
  double units;

  if (record == NULL)
    return FALSE;
  if (!keep_record_find_part (record, profile, part, &found) || !found.is_placed)
    return keep_fail (error, KEEP_ERROR_INVALID, _ ("This record has no position to change"));
  found.x += dx;
  found.y += dy;
  if (!keep_rect_check (keep_part_get_cells (&found), error))
    return FALSE;

  units = get_units_per_tile (&found, profile);
  position = g_strconcat (part, keep_part_get_position_pointer (&found, profile), NULL);
  text = g_strndup (keep_record_get_json (record).text, keep_record_get_json (record).length);
  if (!shift (&text, position, "x", round (dx * units), error) ||
      !shift (&text, position, "y", round (dy * units), error) ||
      !keep_transaction_put_text (self, handle, record, g_steal_pointer (&text), error))
    return FALSE;
  keep_transaction_announce (self);
  return TRUE;
}
