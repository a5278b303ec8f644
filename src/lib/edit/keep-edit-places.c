/* Placing new records from blueprints, and moving them. */

#include "config.h"

#include <math.h>

#include "base/keep-error-private.h"
#include "base/keep-text.h"
#include "edit/keep-transaction-internal.h"
#include "edit/keep-transaction-private.h"
#include "layout/keep-game-text-private.h"
#include "model/keep-part.h"
#include "model/keep-record-private.h"
#include "profile/keep-profile-private.h"
#include "json/keep-json-private.h"

/* What a record starts as when no blueprint is named. */
static const char *const blanks[KEEP_N_OWN_KINDS] = {
  [KEEP_KIND_ENTITIES] = "{}",
  [KEEP_KIND_PLAYERS] = "{\"name\":\"\",\"inventory\":[]}",
  [KEEP_KIND_STRUCTURES] = "{\"type\":\"\"}",
  [KEEP_KIND_CONTAINERS] = "{\"type\":\"\",\"inventory\":[]}",
  [KEEP_KIND_RESOURCES] = "{\"type\":\"\",\"remaining\":0,\"respawns\":true}",
  [KEEP_KIND_AREAS] = "{\"name\":\"\",\"origin\":{},\"size\":{\"w\":16,\"h\":16},\"entities\":[]}",
  [KEEP_KIND_CHUNKS] = "{\"x\":0,\"y\":0,\"components\":{}}",
};

/**
 * keep_profile_list_blueprints:
 * @profile: a profile
 * @kind: a kind of record
 *
 * Lists what keep_transaction_place() can add.
 *
 * Returns: (transfer full): the names of the profile's blueprints for @kind
 */
GStrv
keep_profile_list_blueprints (KeepProfile *profile, KeepKind kind)
{
  g_return_val_if_fail (KEEP_IS_PROFILE (profile), NULL);

  g_autoptr (GStrvBuilder) names = g_strv_builder_new ();

  for (guint i = 0; i < keep_profile_get_blueprints (profile)->len; i++)
    {
      const KeepBlueprint *blueprint = keep_profile_get_blueprints (profile)->pdata[i];

      if (keep_json_member (blueprint->json, "record").text != NULL &&
          keep_blueprint_get_kind (blueprint, profile) == kind)
        g_strv_builder_add (names, blueprint->name);
    }
  return g_strv_builder_end (names);
}

/* Takes @taken_value. */
static gboolean
set_value (char **text, const char *part, const char *pointer, char *taken_value, GError **error)
{
  g_autofree char *whole = g_strconcat (part, pointer, NULL);
  g_autofree char *value = taken_value;
  g_autofree char *before = *text;

  *text = keep_json_set_with_parents (keep_json_wrap (before), whole, value, error);
  return *text != NULL;
}

/* Sets the position of the @part of a record to @place or, with @is_shift, moves it so far. @place
 * is in the kind's units, with our y. An axis that does not move keeps its spelling. */
static gboolean
put_position (KeepProfile *profile,
              KeepKind kind,
              char **text,
              const char *part,
              const double place[2],
              gboolean is_shift,
              GError **error)
{
  const char *as_text = keep_part_find_position_text (
      &(KeepPart){ keep_json_lookup (keep_json_wrap (*text), part), .kind = kind }, profile);
  double numbers[2] = { place[0], profile->layout->is_y_up ? -place[1] : place[1] };
  KeepJson old = keep_layout_look_up (keep_json_lookup (keep_json_wrap (*text), part), as_text);
  double start[2] = { 0, 0 };

  if (as_text != NULL)
    {
      if (is_shift)
        keep_read_position_text (old, start);
      return set_value (
          text, part, as_text,
          keep_dup_position_text (old, (double[]){ start[0] + numbers[0], start[1] + numbers[1] }),
          error);
    }
  for (int axis = 0; axis < 2; axis++)
    {
      const char *pointer = keep_profile_get_pointer (profile, kind, KEEP_ROLE_X + axis);

      old = keep_layout_look_up (keep_json_lookup (keep_json_wrap (*text), part), pointer);
      if (is_shift)
        keep_json_get_double (old, &start[axis]);
      if (pointer != NULL && !(is_shift && numbers[axis] == 0) &&
          !set_value (text, part, pointer,
                      keep_json_dup_number_like (old, start[axis] + numbers[axis]), error))
        return FALSE;
    }
  return TRUE;
}

/* A new id, as JSON. It is random, not counted up, so that rooms that are merged later do not
 * collide. */
char *
keep_make_id (KeepProfile *profile, KeepKind kind)
{
  g_autofree char *uuid = g_uuid_string_random ();
  char initial = keep_profile_get_kind_name (profile, kind)[0];

  return g_strdup_printf ("\"%c-%s\"", g_ascii_isalpha (initial) ? initial : 'r',
                          strrchr (uuid, '-') + 1);
}

/* Where a game's ids are numbers, so is a new one. */
static char *
add_fresh_id (KeepProfile *profile, KeepJson record, KeepKind kind)
{
  const char *pointer = keep_profile_get_pointer (profile, kind, KEEP_ROLE_ID);
  KeepJson old = keep_layout_look_up (record, pointer);
  g_autofree char *id =
      keep_profile_has_games_layout (profile) && keep_json_get_kind (old) == KEEP_JSON_NUMBER
          ? g_strdup_printf ("%d", g_random_int_range (1 << 24, G_MAXINT32))
          : keep_make_id (profile, kind);

  if (old.text != NULL)
    return keep_json_set (record, pointer, id, NULL);
  if (!keep_profile_kind_needs_id (profile, kind))
    return g_strndup (record.text, record.length);
  return g_str_equal (pointer, "/id") ? keep_json_prepend (record, "id", id)
                                      : keep_json_set_with_parents (record, pointer, id, NULL);
}

/* A new record in a game's layout is a copy of the last of its kind, without the goods, since the
 * game expects all its members. */
static char *
dup_blank (KeepSnapshot *snapshot, KeepKind kind)
{
  g_autoptr (GPtrArray) records = NULL;
  const KeepInventory *inventories;
  guint n_inventories;
  char *text;

  if (snapshot->game_text == NULL)
    return g_strdup (kind < KEEP_N_OWN_KINDS ? blanks[kind] : "{}");
  records = keep_snapshot_share_records (snapshot, kind, NULL);
  if (records == NULL || records->len == 0)
    return g_strdup ("{}");
  text = keep_record_dup_unmarked (keep_record_get_json (records->pdata[records->len - 1]));
  inventories = keep_profile_get_inventories (snapshot->profile, kind, &n_inventories);
  for (guint i = 0; i < n_inventories; i++)
    {
      KeepJson slots = keep_json_lookup (keep_json_wrap (text), inventories[i].at);

      if (keep_json_get_kind (slots) >= KEEP_JSON_ARRAY && *inventories[i].at != '\0')
        set_value (&text, "", inventories[i].at, g_strdup (*slots.text == '[' ? "[]" : "{}"), NULL);
    }
  return text;
}

/* NULL if the profile has no record for @blueprint. */
static char *
dup_new_text (KeepSnapshot *snapshot, KeepKind kind, const char *blueprint)
{
  const KeepBlueprint *found = keep_profile_get_blueprint (snapshot->profile, blueprint);

  if (blueprint == NULL)
    return dup_blank (snapshot, kind);
  return found != NULL ? keep_blueprint_dup_record (found, snapshot->profile) : NULL;
}

/* What keep_transaction_place() would add, before it has an id and a place. It is in no room. */
KeepRecord *
keep_snapshot_make_record (KeepSnapshot *snapshot, KeepKind kind, const char *blueprint)
{
  char *text = dup_new_text (snapshot, kind, blueprint);

  return text != NULL ? keep_record_new_take (keep_handle_new (kind, 1), text) : NULL;
}

/**
 * keep_transaction_place:
 * @self: a transaction
 * @kind: a kind of record
 * @blueprint: (nullable): one of the profile's, or %NULL for a blank record; in a game's own
 *   layout, one like the last of its kind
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
  g_return_val_if_fail (keep_transaction_is_open (self), 0);
  g_return_val_if_fail (isfinite (x) && isfinite (y), 0);

  KeepProfile *profile = self->room->snapshot->profile;
  g_autofree char *plain = NULL;
  g_autofree char *text = NULL;
  double position[2];

  if (!keep_transaction_ensure_kind (self, kind, error))
    return 0;
  plain = dup_new_text (self->room->snapshot, kind, blueprint);
  if (plain == NULL)
    {
      keep_set_error (error, KEEP_ERROR_NOT_FOUND,
                      _ ("The profile has no record for a blueprint called “%s”"), blueprint);
      return 0;
    }

  position[0] = floor (x * keep_profile_get_units_per_tile (profile, kind));
  position[1] =
      floor (y * keep_profile_get_units_per_row (profile, kind)) + profile->layout->is_y_up;
  text = add_fresh_id (profile, keep_json_wrap (plain), kind);
  if (text == NULL)
    text = g_steal_pointer (&plain);
  if (!keep_profile_has_games_layout (profile))
    keep_profile_put_versions (profile, kind, &text);
  if (!put_position (profile, kind, &text, "", position, FALSE, error))
    return 0;
  return keep_transaction_add_record (self, kind, text, error);
}

static gboolean
shift (KeepProfile *profile,
       KeepKind kind,
       char **text,
       const char *part,
       double dx,
       double dy,
       GError **error)
{
  double distance[2] = { round (dx * keep_profile_get_units_per_tile (profile, kind)),
                         round (dy * keep_profile_get_units_per_row (profile, kind)) };

  return put_position (profile, kind, text, part, distance, TRUE, error);
}

/* Moves the position in a record's @text by @distance, which is in the kind's units. */
gboolean
keep_shift_position (
    KeepProfile *profile, KeepKind kind, char **text, const double distance[2], GError **error)
{
  return put_position (profile, kind, text, "", distance, TRUE, error);
}

/* The part's own text, with its position changed by so many tiles if it has one. */
char *
keep_part_dup_moved (
    const KeepPart *part, KeepProfile *profile, double dx, double dy, GError **error)
{
  g_autofree char *text = g_strndup (part->json.text, part->json.length);

  if (part->is_placed && !shift (profile, part->kind, &text, "", dx, dy, error))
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
  if (*pointer == '\0')
    return keep_record_get_part (record, profile);
  keep_record_find_part (record, profile, pointer, &parent);
  parent.pointer = NULL;
  return parent;
}

/**
 * keep_transaction_move:
 * @self: a transaction
 * @handle: a record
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
  g_return_val_if_fail (keep_transaction_is_open (self), FALSE);
  g_return_val_if_fail (part != NULL, FALSE);
  g_return_val_if_fail (isfinite (dx) && isfinite (dy), FALSE);

  KeepProfile *profile = self->room->snapshot->profile;
  g_autoptr (KeepRecord) record = keep_snapshot_dup_record (self->room->snapshot, handle, error);
  g_autofree char *text = NULL;
  KeepPart found;

  if (record == NULL)
    return FALSE;
  if (!keep_record_find_part (record, profile, part, &found) || !found.is_placed)
    return keep_fail (error, KEEP_ERROR_INVALID, _ ("This record has no position to change"));
  found.x += dx;
  found.y += dy;
  if (!keep_rect_require_valid (keep_part_get_cells (&found), error))
    return FALSE;

  text = g_strndup (keep_record_get_json (record).text, keep_record_get_json (record).length);
  if (!shift (profile, found.kind, &text, part, dx, dy, error) ||
      !keep_transaction_put_text (self, handle, record, g_steal_pointer (&text), error))
    return FALSE;
  keep_transaction_announce (self);
  return TRUE;
}
