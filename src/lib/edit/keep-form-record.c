/* The members of a record that a layout names, and those that our own format knows. */

#include "config.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "base/keep-wording.h"
#include "edit/keep-form-private.h"
#include "model/keep-figure.h"
#include "model/keep-part-box-private.h"
#include "profile/keep-profile-private.h"
#include "json/keep-json-private.h"

/* A game with more units than this to a tile does not count in pixels. */
#define MOST_TILE_PIXELS 64

static const char *
get_pointer (const KeepFormBuilder *self, KeepRole role)
{
  return keep_profile_get_pointer (self->profile, self->part.kind, role);
}

static gboolean
is_own_kind (const KeepFormBuilder *self, KeepKind kind)
{
  return self->is_own && self->has_one_kind && self->part.kind == kind;
}

static gboolean
is_plain_number (const KeepControl *control)
{
  return control != NULL && control->type == KEEP_CONTROL_FIELD &&
         control->json_type == KEEP_JSON_NUMBER;
}

/* Without the profile's range, a slider spans the usual one, and whatever the file holds. */
static void
make_own_slider (KeepFormBuilder *self, KeepControl *control, const char *group, const char *name)
{
  double value = g_ascii_strtod (control->text, NULL);

  if (!isfinite (value))
    return;
  control->type = control->is_mixed ? KEEP_CONTROL_NUMBER : KEEP_CONTROL_SLIDER;
  control->is_unbounded =
      !keep_profile_get_stat_range (self->profile, group, name, &control->least, &control->most);
  if (control->is_mixed)
    return;
  if (!isfinite (control->least))
    control->least = fmin (0, floor (value));
  if (!isfinite (control->most))
    control->most = fmax (g_str_equal (group, "care") ? 1 : 100, ceil (value));
  control->most = fmax (control->most, control->least);
}

/* A game's stat is a slider only where the profile has both its bounds. */
static void
make_games_slider (KeepFormBuilder *self, KeepControl *control, const char *name)
{
  keep_profile_get_own_stat_range (self->profile, self->part.kind, name, &control->least,
                                   &control->most);
  control->type = isfinite (control->most - control->least) && control->most > control->least &&
                          !control->is_mixed
                      ? KEEP_CONTROL_SLIDER
                      : KEEP_CONTROL_NUMBER;
}

/* Returns their group; NULL if there is none. */
static KeepControl *
add_stats (KeepFormBuilder *self, KeepControl *top, const char *label, const char *pointer)
{
  KeepControl *group = keep_form_get_type_at (self, pointer) == KEEP_JSON_OBJECT && *pointer != '\0'
                           ? keep_form_take (self, top, label, pointer)
                           : NULL;

  if (group == NULL || group->children == NULL)
    return NULL;
  for (guint i = 0; i < group->children->len; i++)
    {
      KeepControl *control = group->children->pdata[i];
      const char *step = strrchr (control->pointer, '/');
      g_autofree char *name = keep_json_pointer_next (&step);

      if (is_plain_number (control) && self->is_own)
        make_own_slider (self, control, pointer + 1, name);
      else if (is_plain_number (control))
        make_games_slider (self, control, name);
    }
  return group;
}

/* Stats that lie among the record's other members. */
static void
add_loose_stats (KeepFormBuilder *self, KeepControl *general)
{
  for (KeepJsonIter iter = keep_json_iter (self->part.json); keep_json_iter_next (&iter);)
    {
      g_autofree char *name = keep_json_dup_string (iter.key);
      g_autofree char *pointer = keep_json_iter_dup_pointer (&iter, "");
      KeepControl *control = NULL;
      double least;
      double most;

      if (name != NULL &&
          keep_profile_get_own_stat_range (self->profile, self->part.kind, name, &least, &most))
        control = keep_form_take (self, general, NULL, pointer);
      if (is_plain_number (control))
        make_games_slider (self, control, name);
    }
}

static const char *
get_unit (const KeepFormBuilder *self)
{
  double units = keep_profile_get_units_per_tile (self->profile, self->part.kind);

  if (!self->has_one_kind)
    return NULL;
  if (self->part.kind == KEEP_KIND_CHUNKS)
    return _ ("chunks");
  if (units == 1)
    return _ ("tiles");
  return self->is_own || (units > 1 && units <= MOST_TILE_PIXELS) ? _ ("px") : _ ("units");
}

static void
add_coordinate (KeepFormBuilder *self, KeepControl *group, const char *label, const char *pointer)
{
  KeepControl *control = keep_form_take (self, group, label, pointer);

  if (is_plain_number (control))
    control->type = KEEP_CONTROL_NUMBER;
  if (control != NULL && control->json_type < KEEP_JSON_ARRAY)
    control->unit = get_unit (self);
}

/* A third coordinate stays with the other two. */
static void
add_position (KeepFormBuilder *self, KeepControl *top)
{
  KeepControl *group = keep_form_add (self, top, KEEP_CONTROL_GROUP, _ ("Position"), "");
  const char *x = get_pointer (self, KEEP_ROLE_X);
  g_autofree char *around = x != NULL && *x != '\0' ? keep_pointer_dup_parent (x) : NULL;
  KeepRect cells = keep_part_get_standing_cells (&self->part);

  add_coordinate (self, group, _ ("X"), x);
  add_coordinate (self, group, _ ("Y"), get_pointer (self, KEEP_ROLE_Y));
  add_coordinate (self, group, _ ("X and Y"),
                  keep_part_find_position_text (&self->part, self->profile));
  for (const char *const *z = (const char *const[]){ "/z", "/Z", "/2", NULL };
       around != NULL && *around != '\0' && *z != NULL; z++)
    {
      g_autofree char *pointer = g_strconcat (around, *z, NULL);

      add_coordinate (self, group, _ ("Z"), pointer);
    }
  if (self->is_own)
    keep_form_take (self, group, NULL, "/rot");
  if (is_own_kind (self, KEEP_KIND_AREAS))
    {
      keep_form_take (self, group, NULL, "/size/w");
      keep_form_take (self, group, NULL, "/size/h");
    }
  if (self->part.is_placed && self->shared == NULL)
    group->note = g_strdup_printf (_ ("Cell %s"), keep_word_cell (cells.x, cells.y).text);
  if (self->has_one_kind && self->part.kind == KEEP_KIND_PLAYERS &&
      (self->is_own || (self->part.is_placed && self->profile->layout->layers->len > 0 &&
                        keep_profile_has_own_palette (self->profile))))
    keep_form_add (self, group, KEEP_CONTROL_RESCUE, _ ("Move to a Safe Place"), "");
}

static void
add_player (KeepFormBuilder *self, KeepControl *top, KeepControl *general)
{
  KeepControl *survival = add_stats (self, top, _ ("Survival"), "/survival");
  char *id = keep_json_dup_text (keep_json_member (self->part.json, "id"));

  if (survival != NULL)
    keep_form_offer (self, survival, KEEP_CONTROL_SWITCH, _ ("Dead"), "/survival/dead");
  add_stats (self, top, _ ("Care History"), "/care");
  if (id != NULL && self->shared == NULL)
    keep_control_take_text (
        keep_form_add (self, general, KEEP_CONTROL_SAVE_OWNED, _ ("Save All They Own…"), "/id"),
        id);
  else
    g_free (id);
}

static void
add_property (KeepFormBuilder *self, KeepControl *top, KeepControl *general)
{
  KeepControl *health = keep_form_take (self, general, NULL, "/health");
  KeepJson value = keep_json_member (self->part.json, "lock");
  KeepControl *lock;

  if (is_plain_number (health))
    make_own_slider (self, health, keep_profile_get_kind_name (self->profile, self->part.kind),
                     "health");
  if (is_own_kind (self, KEEP_KIND_CONTAINERS))
    keep_form_require (self, general, _ ("Add a Lock"), "/lock", "{\"locked\":true,\"allow\":[]}");
  if (keep_json_get_kind (value) != KEEP_JSON_OBJECT)
    return;
  lock = keep_form_add (self, top, KEEP_CONTROL_GROUP, _ ("Lock"), "/lock");
  lock->json_type = KEEP_JSON_OBJECT;
  lock->shows_value = keep_json_count (value) == 0;
  keep_form_offer (self, lock, KEEP_CONTROL_SWITCH, _ ("Locked"), "/lock/locked");
  keep_form_add_names (self, lock, "/lock/allow", KEEP_VALUE_PLAYER, _ ("Allowed Player"),
                       _ ("Allow a Player"));
  keep_form_add_rest (self, lock, "/lock", value);
  g_hash_table_add (self->taken, (gpointer) value.text);
}

static void
add_resource (KeepFormBuilder *self, KeepControl *top)
{
  KeepControl *group = keep_form_add (self, top, KEEP_CONTROL_GROUP, _ ("Supply"), "");
  KeepControl *amount =
      keep_form_offer (self, group, KEEP_CONTROL_NUMBER, _ ("Amount"), "/remaining");

  if (amount != NULL)
    amount->least = 0;
  keep_form_offer (self, group, KEEP_CONTROL_SWITCH, _ ("Respawns"), "/respawns");
  keep_form_take (self, group, NULL, "/depletedAt");
  keep_form_offer (self, group, KEEP_CONTROL_TIME, _ ("Respawns At"), "/respawnAt");
  keep_form_add (self, group, KEEP_CONTROL_REPLENISH, _ ("Replenish"), "");
}

static void
add_identity (KeepFormBuilder *self, KeepControl *general, gboolean is_property)
{
  KeepControl *control;

  /* A shape is labelled with its name. */
  if (keep_part_find_figure_member (&self->part).text != NULL &&
      keep_part_get_figure (&self->part).type >= KEEP_FIGURE_RECTANGLE)
    keep_form_offer (self, general, KEEP_CONTROL_FIELD, _ ("Name"), "/name");
  keep_form_take (self, general, _ ("Name"), get_pointer (self, KEEP_ROLE_NAME));
  control = keep_form_take (self, general, _ ("ID"), get_pointer (self, KEEP_ROLE_ID));
  /* Its own name may be "PlayerId", which elsewhere would refer to a player. */
  if (control != NULL && control->type == KEEP_CONTROL_PICKER)
    {
      control->type = KEEP_CONTROL_FIELD;
      control->target.handle = 0;
    }
  control = keep_form_take (self, general, _ ("Type"), get_pointer (self, KEEP_ROLE_TYPE));
  if (self->part.kind != KEEP_KIND_PLAYERS &&
      (self->is_own ? self->part.kind < KEEP_KIND_AREAS
                    : control != NULL && control->json_type == KEEP_JSON_STRING))
    keep_form_make_picker (self, control, KEEP_VALUE_SPRITE);
  if (self->is_own)
    keep_form_take (self, general, NULL, "/sprite/shape");
  control = is_property
                ? keep_form_offer (self, general, KEEP_CONTROL_PICKER, _ ("Owner"), "/owner")
                : keep_form_take (self, general, _ ("Owner"), get_pointer (self, KEEP_ROLE_OWNER));
  keep_form_make_picker (self, control, KEEP_VALUE_PLAYER);
}

/* A game knows what its records may lack, so there only what is present gets a control. */
void
keep_form_add_record (KeepFormBuilder *self, KeepControl *top, KeepControl *general)
{
  gboolean is_property =
      self->is_own && self->part.kind < KEEP_KIND_RESOURCES && self->part.kind != KEEP_KIND_PLAYERS;
  const char *stats = get_pointer (self, KEEP_ROLE_STATS);

  add_identity (self, general, is_property);
  keep_form_add_inventories (
      self, top, is_own_kind (self, KEEP_KIND_PLAYERS) || is_own_kind (self, KEEP_KIND_CONTAINERS));
  add_position (self, top);
  if (is_own_kind (self, KEEP_KIND_PLAYERS))
    add_player (self, top, general);
  else if (is_own_kind (self, KEEP_KIND_RESOURCES))
    add_resource (self, top);
  else if (is_own_kind (self, KEEP_KIND_AREAS))
    keep_form_take (self, top, _ ("Residents"), "/entities");
  else if (is_property)
    add_property (self, top, general);
  else if (g_strcmp0 (stats, "") == 0)
    add_loose_stats (self, general);
  else if (!self->is_own)
    add_stats (self, top, _ ("Stats"), stats);
}
