/* Where records and their nested records lie, and what they are called. */

#include "config.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "base/keep-text.h"
#include "model/keep-chunk-private.h"
#include "model/keep-figure.h"
#include "model/keep-part.h"
#include "profile/keep-profile-private.h"
#include "json/keep-json-private.h"

#define MOST_TITLE_CHARACTERS 40

typedef struct
{
  KeepProfile *profile;
  KeepPartFunc func;
  gpointer user_data;
} Walk;

/**
 * keep_part_get_position_pointer:
 *
 * Returns: in our own format, the pointer within the part to the object with its `x` and `y`. For
 *   any layout, see keep_profile_get_pointer().
 */
const char *
keep_part_get_position_pointer (const KeepPart *self, KeepProfile *profile)
{
  if (self->kind == KEEP_KIND_CHUNKS)
    return "";
  if (self->kind >= KEEP_N_OWN_KINDS)
    return "/pos";
  return self->kind == KEEP_KIND_AREAS ? "/origin" : profile->position_pointers[self->kind];
}

static double
get_side (KeepJson area, const char *pointer)
{
  double side = 1;

  keep_json_get_double (keep_json_lookup (area, pointer), &side);
  return fmin (fmax (side, 1), KEEP_MAX_COORDINATE);
}

/**
 * keep_part_find_position_text:
 *
 * Returns: (nullable): the pointer to a text such as "(3, 4)", if that is how the part has its
 * position
 */
const char *
keep_part_find_position_text (const KeepPart *self, KeepProfile *profile)
{
  const char *pointer = keep_profile_get_pointer (profile, self->kind, KEEP_ROLE_POSITION);

  if (pointer != NULL || keep_profile_has_games_layout (profile))
    return pointer;
  pointer = keep_part_get_position_pointer (self, profile);
  return keep_json_get_kind (keep_json_lookup (self->json, pointer)) == KEEP_JSON_STRING ? pointer
                                                                                         : NULL;
}

/* Reads a position as the game has it: in its units, and with its direction of y. */
static gboolean
read_position (const KeepPart *part, KeepProfile *profile, double position[2])
{
  KeepJson x = keep_profile_find_field (profile, part->kind, part->json, KEEP_ROLE_X);

  if (x.text == NULL)
    return keep_read_position_text (
        keep_layout_look_up (part->json, keep_part_find_position_text (part, profile)), position);
  return keep_json_get_double (x, &position[0]) &&
         keep_json_get_double (
             keep_profile_find_field (profile, part->kind, part->json, KEEP_ROLE_Y), &position[1]);
}

/* On entry @part has its parent's position. This adds the part's own to that, in tiles. */
static gboolean
place (KeepPart *part, KeepProfile *profile)
{
  double position[2];

  if (!read_position (part, profile, position))
    return FALSE;

  if (part->kind == KEEP_KIND_AREAS)
    {
      part->width = get_side (part->json, "/size/w");
      part->height = get_side (part->json, "/size/h");
    }
  else if (part->kind == KEEP_KIND_CHUNKS)
    {
      if (position[0] != floor (position[0]) || position[1] != floor (position[1]))
        return FALSE;
      part->width = part->height = KEEP_CHUNK_SIZE;
    }
  part->x += position[0] / keep_profile_get_units_per_tile (profile, part->kind);
  part->y += (profile->layout->is_y_up ? -position[1] : position[1]) /
             keep_profile_get_units_per_row (profile, part->kind);
  return fabs (floor (part->x)) <= KEEP_MAX_COORDINATE &&
         fabs (floor (part->y)) <= KEEP_MAX_COORDINATE;
}

static void visit (const Walk *walk, KeepPart *part);

static void
visit_list (const Walk *walk, const KeepPart *parent, const char *name, gboolean are_children)
{
  for (KeepJsonIter iter = keep_json_iter (keep_json_member (parent->json, name));
       keep_json_iter_next (&iter) && iter.key.text == NULL;)
    {
      g_autofree char *pointer = g_strdup_printf ("%s/%s/%zd", parent->pointer, name, iter.index);
      KeepPart part = {
        iter.value,        pointer,   KEEP_KIND_ENTITIES, are_children,
        parent->is_placed, parent->x, parent->y,          .profile = walk->profile
      };

      visit (walk, &part);
    }
}

static void
visit (const Walk *walk, KeepPart *part)
{
  part->is_placed = part->is_placed && place (part, walk->profile);
  walk->func (part, walk->user_data);

  /* Most records hold no list at all, and this is far quicker than a look-up. */
  if (memchr (part->json.text, '[', part->json.length) == NULL ||
      keep_profile_has_games_layout (walk->profile))
    return;
  if (part->kind == KEEP_KIND_AREAS)
    visit_list (walk, part, "entities", FALSE);
  visit_list (walk, part, "children", TRUE);
}

/**
 * keep_record_foreach_part:
 * @func: (scope call):
 *
 * Visits the record, then an area's residents, then its children, at any depth.
 */
void
keep_record_foreach_part (const KeepRecord *self,
                          KeepProfile *profile,
                          KeepPartFunc func,
                          gpointer user_data)
{
  KeepPart part = { keep_record_get_json (self), "", keep_record_get_kind (self), .is_placed = TRUE,
                    .profile = profile };

  visit (&(Walk){ profile, func, user_data }, &part);
}

/* The record itself as a part, without a visit to those in it. It borrows from @self. */
KeepPart
keep_record_get_part (const KeepRecord *self, KeepProfile *profile)
{
  KeepPart part = { keep_record_get_json (self), "", keep_record_get_kind (self),
                    .profile = profile };

  part.is_placed = place (&part, profile);
  return part;
}

static void
match_pointer (const KeepPart *part, gpointer user_data)
{
  KeepPart *wanted = user_data;
  const char *pointer = wanted->pointer;

  if (g_str_equal (part->pointer, pointer))
    {
      *wanted = *part;
      wanted->pointer = pointer;
    }
}

/**
 * keep_record_find_part:
 * @part: (out): borrows from @self and @pointer
 *
 * Returns: whether the record has a part at @pointer
 */
gboolean
keep_record_find_part (const KeepRecord *self,
                       KeepProfile *profile,
                       const char *pointer,
                       KeepPart *part)
{
  *part = (KeepPart){ .pointer = pointer };
  keep_record_foreach_part (self, profile, match_pointer, part);
  return part->json.text != NULL;
}

/**
 * keep_part_get_cells:
 *
 * Returns: the cell that it is in, or the cells that it covers; none if it is not placed
 */
KeepRect
keep_part_get_cells (const KeepPart *self)
{
  if (!self->is_placed)
    return (KeepRect){ 0 };
  /* With y upwards, a whole y is the lower edge of its cell. */
  return (KeepRect){ (gint64) floor (self->x),
                     (gint64) (self->profile != NULL && self->profile->layout->is_y_up
                                   ? ceil (self->y) - 1
                                   : floor (self->y)),
                     MAX (1, (gint64) ceil (self->width)), MAX (1, (gint64) ceil (self->height)) };
}

static void
widen_bounds (const KeepPart *part, gpointer user_data)
{
  KeepRect *bounds = user_data;

  *bounds = keep_rect_union (*bounds, keep_part_get_cells (part));
  *bounds = keep_rect_union (*bounds, keep_part_get_figure_reach (part));
}

/**
 * keep_record_get_bounds:
 *
 * Returns: the cells of all its parts, with their shapes
 */
KeepRect
keep_record_get_bounds (const KeepRecord *self, KeepProfile *profile)
{
  KeepRect bounds = { 0 };

  keep_record_foreach_part (self, profile, widen_bounds, &bounds);
  return bounds;
}

static char *
dup_role (const KeepPart *self, KeepRole role)
{
  if (self->profile == NULL)
    return NULL;
  return keep_json_dup_first_text (
      self->json,
      (const char *const[]){ keep_profile_get_pointer (self->profile, self->kind, role), NULL });
}

/**
 * keep_part_dup_type:
 *
 * Returns: (transfer full) (nullable): its `type`, else its sprite, else for an entity
 *   the name of its first component
 */
char *
keep_part_dup_type (const KeepPart *self)
{
  char *type = dup_role (self, KEEP_ROLE_TYPE);

  if (type == NULL && (self->profile == NULL || !keep_profile_has_games_layout (self->profile)))
    type = keep_dup_stated_type (self->json);
  if (type == NULL && self->kind == KEEP_KIND_ENTITIES)
    type = keep_dup_first_component (self->json);
  return type;
}

/* What people call it, if it has a name of its own; else NULL. */
char *
keep_part_dup_name (const KeepPart *self)
{
  char *name = dup_role (self, KEEP_ROLE_NAME);

  if (name != NULL || (self->profile != NULL && keep_profile_has_games_layout (self->profile)))
    return name;
  return keep_json_dup_first_text (self->json, (const char *const[]){ "/name", "/npc/name", NULL });
}

/* A guard's blueprint says more than its sprite, and a bare shape has nothing else to go by. */
static char *
dup_designed_title (const KeepPart *self)
{
  g_autofree char *name = self->profile != NULL && keep_profile_has_typed_fields (self->profile)
                              ? keep_json_dup_text (keep_json_member (self->json, "blueprint"))
                              : NULL;
  const KeepBlueprint *blueprint = keep_profile_get_blueprint (self->profile, name);
  KeepFigure figure;

  if (blueprint != NULL && blueprint->fields->len > 0)
    return g_steal_pointer (&name);
  if (keep_part_find_figure_member (self).text == NULL ||
      keep_json_member (self->json, "type").text != NULL)
    return NULL;
  figure = keep_part_get_figure (self);
  return keep_figure_is_shape (&figure) ? g_strdup (keep_figure_type_get_label (figure.type))
                                        : NULL;
}

/**
 * keep_part_dup_title:
 *
 * Returns: (transfer full): a short, printable name for lists and labels
 */
char *
keep_part_dup_title (const KeepPart *self)
{
  gboolean is_own = self->profile == NULL || !keep_profile_has_games_layout (self->profile);
  g_autofree char *title = keep_part_dup_name (self);

  if (is_own && keep_json_get_kind (self->json) != KEEP_JSON_OBJECT)
    return g_strdup (_ ("Malformed record"));
  if (title == NULL && is_own)
    title = dup_designed_title (self);
  if (title == NULL)
    title = keep_part_dup_type (self);
  if (title == NULL)
    title = is_own ? keep_json_dup_text (keep_json_member (self->json, "id"))
                   : dup_role (self, KEEP_ROLE_ID);
  if (title == NULL)
    title = g_strdup (keep_profile_get_kind_noun (self->profile, self->kind));
  return keep_text_dup_printable (title, MOST_TITLE_CHARACTERS);
}
