/* The forms for the members that a layout names. The rest is left to the plain fields. */

#include "config.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "base/keep-text.h"
#include "edit/keep-form-private.h"
#include "profile/keep-profile-private.h"
#include "query/keep-field.h"

#define USUAL_HOURS_PER_DAY 4

static void
clear_control (gpointer data)
{
  KeepControl *control = data;

  g_free (control->label);
  g_free (control->pointer);
  g_free (control->text);
  g_free (control->json);
}

static gboolean
has (const KeepForm *form, const char *pointer, KeepJsonType type)
{
  return keep_json_get_kind (keep_json_lookup (form->root, pointer)) == type;
}

/* Adds a control. The pointer to it is valid until the next is added. */
KeepControl *
keep_form_add (KeepForm *form, KeepControlType type, const char *label, const char *pointer)
{
  KeepJson value = keep_json_lookup (form->root, pointer);
  gboolean is_plain =
      keep_json_get_kind (value) > KEEP_JSON_NULL && keep_json_get_kind (value) < KEEP_JSON_ARRAY;
  KeepControl control = { type,
                          keep_text_dup_printable (label, 40),
                          g_strconcat (form->part, pointer, NULL),
                          is_plain ? keep_field_dup_text (value) : g_strdup (""),
                          -INFINITY,
                          INFINITY,
                          1 };

  g_array_append_val (form->controls, control);
  return &g_array_index (form->controls, KeepControl, form->controls->len - 1);
}

KeepControl *
keep_form_add_in (
    KeepForm *form, KeepControlType type, const char *label, const char *parent, const char *name)
{
  g_autofree char *pointer = keep_json_pointer_append (parent, name);

  return keep_form_add (form, type, label, pointer);
}

/* Offers to add a member, and its parent if that is missing too. Returns whether it is there. */
static gboolean
require (KeepForm *form, const char *label, const char *parent, const char *name, const char *json)
{
  KeepJson around = keep_json_lookup (form->root, parent);

  if (keep_json_get_kind (keep_json_member (around, name)) > KEEP_JSON_NULL)
    return TRUE;
  if (around.text == NULL)
    keep_form_add (form, KEEP_CONTROL_CREATE, label, parent)->json =
        g_strdup_printf ("{\"%s\":%s}", name, json);
  else
    keep_form_add_in (form, KEEP_CONTROL_CREATE, label, parent, name)->json = g_strdup (json);
  return FALSE;
}

/* Without the profile's range, a slider spans the usual one, and whatever the file holds. */
static void
add_slider (
    KeepForm *form, const char *label, const char *pointer, const char *group, const char *name)
{
  KeepControl *slider = keep_form_add (form, KEEP_CONTROL_SLIDER, label, pointer);
  double value = 0;

  keep_json_get_double (keep_json_lookup (form->root, pointer), &value);
  keep_profile_get_stat_range (form->profile, group, name, &slider->least, &slider->most);
  if (!isfinite (slider->least))
    slider->least = fmin (0, floor (value));
  if (!isfinite (slider->most))
    slider->most = fmax (g_str_equal (group, "care") ? 1 : 100, ceil (value));
  slider->most = fmax (slider->most, slider->least);
}

/* Numbers are sliders where @group names their ranges. */
static void
add_members (KeepForm *form, const char *parent, const char *group)
{
  for (KeepJsonIter iter = keep_json_iter (keep_json_lookup (form->root, parent));
       keep_json_iter_next (&iter) && iter.key.text != NULL && iter.index < KEEP_MOST_FORM_ROWS;)
    {
      g_autofree char *name = keep_json_dup_string (iter.key);
      g_autofree char *pointer = keep_json_iter_dup_pointer (&iter, parent);
      KeepJsonType type = name != NULL ? keep_json_get_kind (iter.value) : KEEP_JSON_ABSENT;

      if (type == KEEP_JSON_NUMBER && group != NULL)
        add_slider (form, name, pointer, group, name);
      else if (type == KEEP_JSON_NUMBER)
        keep_form_add (form, KEEP_CONTROL_NUMBER, name, pointer);
      else if (type == KEEP_JSON_BOOLEAN || type == KEEP_JSON_STRING)
        keep_form_add (form, type == KEEP_JSON_STRING ? KEEP_CONTROL_TEXT : KEEP_CONTROL_SWITCH,
                       name, pointer);
    }
}

static void
add_appender (KeepForm *form,
              const char *label,
              const char *list,
              const char *entry,
              KeepSuggestions suggestions)
{
  gboolean exists = has (form, list, KEEP_JSON_ARRAY);
  KeepControl *control;

  if (!exists && !has (form, list, KEEP_JSON_ABSENT))
    return;
  control = exists ? keep_form_add_in (form, KEEP_CONTROL_APPEND, label, list, "-")
                   : keep_form_add (form, KEEP_CONTROL_APPEND, label, list);
  control->json = exists ? g_strdup (entry) : g_strconcat ("[", entry, "]", NULL);
  control->suggestions = suggestions;
}

static void
add_names (KeepForm *form, const char *list, const char *label, KeepSuggestions suggestions)
{
  for (KeepJsonIter iter = keep_json_iter (keep_json_lookup (form->root, list));
       keep_json_iter_next (&iter) && iter.index < KEEP_MOST_FORM_ROWS;)
    {
      g_autofree char *pointer = keep_json_iter_dup_pointer (&iter, list);
      KeepControl *control = keep_form_add (form, KEEP_CONTROL_TEXT, label, pointer);

      control->suggestions = suggestions;
      control->column = 1;
      keep_form_add (form, KEEP_CONTROL_REMOVE, _ ("Remove"), pointer)->column = 2;
    }
}

static void
add_settings (KeepForm *form, const char *all)
{
  for (KeepJsonIter iter = keep_json_iter (keep_json_lookup (form->root, all));
       keep_json_iter_next (&iter) && iter.index < KEEP_MOST_FORM_ROWS;)
    {
      g_autofree char *pointer = keep_json_iter_dup_pointer (&iter, all);
      g_autofree char *name = keep_json_dup_string (iter.key);
      g_autofree char *heading = g_strdup_printf (_ ("Settings of %s"), name != NULL ? name : "");

      keep_form_add (form, KEEP_CONTROL_HEADING, heading, "");
      add_members (form, pointer, NULL);
    }
}

static void
add_player (KeepForm *form)
{
  keep_form_add (form, KEEP_CONTROL_RESCUE, _ ("Move to a Safe Place"), "");
  if (keep_json_member (form->root, "id").text != NULL)
    keep_form_add (form, KEEP_CONTROL_SAVE_OWNED, _ ("Save All They Own…"), "/id");
  keep_form_add_inventories (form);
  if (has (form, "/survival", KEEP_JSON_OBJECT))
    {
      keep_form_add (form, KEEP_CONTROL_HEADING, _ ("Survival"), "");
      if (has (form, "/survival/dead", KEEP_JSON_ABSENT))
        keep_form_add (form, KEEP_CONTROL_SWITCH, "dead", "/survival/dead");
      add_members (form, "/survival", "survival");
    }
  if (has (form, "/care", KEEP_JSON_OBJECT))
    keep_form_add (form, KEEP_CONTROL_HEADING, _ ("Care History"), "");
  add_members (form, "/care", "care");
}

static void
add_property (KeepForm *form, KeepKind kind)
{
  keep_form_add (form, KEEP_CONTROL_TEXT, _ ("Owner"), "/owner")->suggestions =
      KEEP_SUGGEST_PLAYERS;
  if (has (form, "/health", KEEP_JSON_NUMBER))
    add_slider (form, _ ("Health"), "/health", keep_profile_get_kind_name (form->profile, kind),
                "health");
  if ((kind == KEEP_KIND_CONTAINERS || has (form, "/lock", KEEP_JSON_OBJECT)) &&
      require (form, _ ("Add a Lock"), "", "lock", "{\"locked\":true,\"allow\":[]}"))
    {
      keep_form_add (form, KEEP_CONTROL_SWITCH, _ ("Locked"), "/lock/locked");
      add_names (form, "/lock/allow", _ ("Allowed Player"), KEEP_SUGGEST_PLAYERS);
      add_appender (form, _ ("Allow a Player"), "/lock/allow", "$", KEEP_SUGGEST_PLAYERS);
    }
  if (kind == KEEP_KIND_CONTAINERS || has (form, "/inventory", KEEP_JSON_ARRAY))
    keep_form_add_inventories (form);
}

static void
add_resource (KeepForm *form)
{
  keep_form_add (form, KEEP_CONTROL_NUMBER, _ ("Amount"), "/remaining")->least = 0;
  keep_form_add (form, KEEP_CONTROL_SWITCH, _ ("Respawns"), "/respawns");
  keep_form_add (form, KEEP_CONTROL_TIME, _ ("Respawns At"), "/respawnAt");
  keep_form_add (form, KEEP_CONTROL_REPLENISH, _ ("Replenish"), "");
}

static void
show_scaled (KeepControl *control, double shown, double scale, double offset)
{
  g_free (control->text);
  control->text = keep_text_dup_number (shown);
  control->scale = scale;
  control->offset = offset;
}

/* Days count from 1. */
static void
add_clock (KeepForm *form, double hours)
{
  double per_day = USUAL_HOURS_PER_DAY;
  KeepControl *control;
  double days;

  keep_json_get_double (keep_json_member (form->profile->json, "hoursPerDay"), &per_day);
  per_day = per_day > 0 ? per_day : USUAL_HOURS_PER_DAY;
  days = floor (hours / per_day);
  control = keep_form_add (form, KEEP_CONTROL_NUMBER, _ ("Day"), "/world/hours");
  show_scaled (control, days + 1, per_day, hours - (days + 1) * per_day);
  control->least = 1;
  control = keep_form_add (form, KEEP_CONTROL_SLIDER, _ ("Hour"), "/world/hours");
  show_scaled (control, (hours / per_day - days) * 24, per_day / 24, days * per_day);
  control->least = 0;
  control->most = 23.9;
}

static void
add_room (KeepForm *form)
{
  double hours;

  keep_form_add (form, KEEP_CONTROL_TEXT, _ ("Mode"), "/mode");
  if (require (form, _ ("Add a Clock"), "/world", "hours", "0") &&
      keep_json_get_double (keep_json_lookup (form->root, "/world/hours"), &hours))
    add_clock (form, hours);
  if (require (form, _ ("Add Weather"), "/world", "weather",
               "{\"state\":\"clear\",\"source\":\"fallback\"}"))
    {
      keep_form_add (form, KEEP_CONTROL_HEADING, _ ("Weather"), "");
      keep_form_add (form, KEEP_CONTROL_TEXT, _ ("State"), "/world/weather/state");
      keep_form_add (form, KEEP_CONTROL_TEXT, _ ("Source"), "/world/weather/source");
      add_members (form, "/world/weather/inputs", NULL);
    }
  keep_form_add (form, KEEP_CONTROL_HEADING, _ ("Plugins"), "");
  add_names (form, "/config/plugins", _ ("Plugin"), KEEP_SUGGEST_PLUGINS);
  if (has (form, "/config", KEEP_JSON_ABSENT))
    {
      KeepControl *control =
          keep_form_add (form, KEEP_CONTROL_APPEND, _ ("Add a Plugin"), "/config");

      control->json = g_strdup ("{\"plugins\":[$]}");
      control->suggestions = KEEP_SUGGEST_PLUGINS;
    }
  else
    add_appender (form, _ ("Add a Plugin"), "/config/plugins", "$", KEEP_SUGGEST_PLUGINS);
  add_settings (form, "/config/pluginConfig");
}

static gboolean
has_control (const KeepForm *form, const char *pointer)
{
  g_autofree char *whole = g_strconcat (form->part, pointer, NULL);
  const KeepControl *controls = (gconstpointer) form->controls->data;

  for (guint i = 0; controls != NULL && i < form->controls->len; i++)
    if (controls[i].type > KEEP_CONTROL_HEADING && controls[i].type < KEEP_CONTROL_REMOVE &&
        g_str_equal (controls[i].pointer, whole))
      return TRUE;
  return FALSE;
}

/* A game knows what its records may lack, so only what is there gets a control. */
static KeepControl *
add_present (KeepForm *form, const char *label, const char *pointer)
{
  if (pointer == NULL || has_control (form, pointer))
    return NULL;
  if (has (form, pointer, KEEP_JSON_NUMBER))
    return keep_form_add (form, KEEP_CONTROL_NUMBER, label, pointer);
  if (has (form, pointer, KEEP_JSON_BOOLEAN))
    return keep_form_add (form, KEEP_CONTROL_SWITCH, label, pointer);
  return has (form, pointer, KEEP_JSON_STRING)
             ? keep_form_add (form, KEEP_CONTROL_TEXT, label, pointer)
             : NULL;
}

/* A stat is a slider only where the profile has both its bounds. It may be a group, as in
 * "health": {"now": 5, "most": 9}. */
static void
add_stats (KeepForm *form, const char *parent, const char *group)
{
  for (KeepJsonIter iter = keep_json_iter (keep_json_lookup (form->root, parent));
       keep_json_iter_next (&iter) && iter.key.text != NULL && iter.index < KEEP_MOST_FORM_ROWS;)
    {
      g_autofree char *name = keep_json_dup_string (iter.key);
      g_autofree char *label = group != NULL ? g_strjoin (" ", group, name, NULL) : g_strdup (name);
      g_autofree char *pointer = keep_json_iter_dup_pointer (&iter, parent);
      KeepControl *control = *name != '@' ? add_present (form, label, pointer) : NULL;

      if (control == NULL && group == NULL && *parent != '\0')
        add_stats (form, pointer, name);
      else if (control != NULL && control->type == KEEP_CONTROL_NUMBER && group == NULL &&
               keep_profile_get_own_stat_range (form->profile, form->kind, name, &control->least,
                                                &control->most) &&
               isfinite (control->most - control->least) && control->most > control->least)
        control->type = KEEP_CONTROL_SLIDER;
    }
}

static void
add_games_record (KeepForm *form, const KeepPart *part)
{
  static const char *const labels[] = {
    [KEEP_ROLE_NAME] = N_ ("Name"),   [KEEP_ROLE_TYPE] = N_ ("Type"),
    [KEEP_ROLE_OWNER] = N_ ("Owner"), [KEEP_ROLE_X] = N_ ("X"),
    [KEEP_ROLE_Y] = N_ ("Y"),         [KEEP_ROLE_POSITION] = N_ ("Position"),
  };
  const char *stats = keep_profile_get_pointer (form->profile, form->kind, KEEP_ROLE_STATS);

  for (KeepRole role = KEEP_ROLE_NAME; role <= KEEP_ROLE_POSITION; role++)
    {
      KeepControl *control = add_present (
          form, _ (labels[role]), keep_profile_get_pointer (form->profile, form->kind, role));

      if (control != NULL && role == KEEP_ROLE_OWNER)
        control->suggestions = KEEP_SUGGEST_PLAYERS;
    }
  if (form->kind == KEEP_KIND_PLAYERS && part->is_placed &&
      form->profile->layout->layers->len > 0 && keep_profile_has_own_palette (form->profile))
    keep_form_add (form, KEEP_CONTROL_RESCUE, _ ("Move to a Safe Place"), "");
  keep_form_add_inventories (form);
  if (stats != NULL && has (form, stats, KEEP_JSON_OBJECT))
    {
      keep_form_add (form, KEEP_CONTROL_HEADING, _ ("Stats"), "");
      add_stats (form, stats, NULL);
    }
}

/**
 * keep_snapshot_list_controls: (skip)
 * @subject: a record or a part of one; with a handle of 0, the room itself
 *
 * Returns: (transfer full) (element-type KeepControl): its form, from top to bottom
 */
GArray *
keep_snapshot_list_controls (KeepSnapshot *self, const KeepPartRef *subject)
{
  KeepPart part = { keep_snapshot_get_header (self) };
  g_autoptr (KeepRecord) record =
      subject->handle != 0 ? keep_part_ref_resolve (subject, self, &part) : NULL;
  KeepForm form = { g_array_new (FALSE, FALSE, sizeof (KeepControl)),
                    keep_snapshot_get_profile (self), part.json, subject->part, part.kind };
  gboolean is_games = keep_profile_has_games_layout (form.profile);

  g_array_set_clear_func (form.controls, clear_control);
  if (subject->handle == 0 && is_games)
    {
      add_present (&form, _ ("Name"), form.profile->layout->name);
      add_present (&form, _ ("Seed"), form.profile->layout->seed);
    }
  else if (subject->handle == 0)
    add_room (&form);
  else if (record == NULL || (!is_games && keep_json_get_kind (part.json) != KEEP_JSON_OBJECT))
    return form.controls;
  else if (is_games || part.kind >= KEEP_N_OWN_KINDS)
    add_games_record (&form, &part);
  else if (part.kind == KEEP_KIND_PLAYERS)
    add_player (&form);
  else if (part.kind == KEEP_KIND_RESOURCES)
    add_resource (&form);
  else if (part.kind < KEEP_KIND_RESOURCES)
    add_property (&form, part.kind);
  return form.controls;
}
