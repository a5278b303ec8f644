/* The forms for the members that the room format names. The rest is left to the plain fields. */

#include "config.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "base/keep-text.h"
#include "edit/keep-form.h"
#include "profile/keep-profile-private.h"
#include "query/keep-field.h"

#define MOST_ROWS 64
#define USUAL_HOURS_PER_DAY 4

typedef struct
{
  GArray *controls;
  KeepProfile *profile;
  KeepJson root;
  const char *part;
} Form;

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
has (const Form *form, const char *pointer, KeepJsonType type)
{
  return keep_json_get_kind (keep_json_lookup (form->root, pointer)) == type;
}

/* The result lasts until the next is added. */
static KeepControl *
add (Form *form, KeepControlType type, const char *label, const char *pointer)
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

static KeepControl *
add_in (Form *form, KeepControlType type, const char *label, const char *parent, const char *name)
{
  g_autofree char *pointer = keep_json_pointer_append (parent, name);

  return add (form, type, label, pointer);
}

/* Offers to add a member, and its parent if that is missing too. Returns whether it is there. */
static gboolean
require (Form *form, const char *label, const char *parent, const char *name, const char *json)
{
  KeepJson around = keep_json_lookup (form->root, parent);

  if (keep_json_get_kind (keep_json_member (around, name)) > KEEP_JSON_NULL)
    return TRUE;
  if (around.text == NULL)
    add (form, KEEP_CONTROL_CREATE, label, parent)->json =
        g_strdup_printf ("{\"%s\":%s}", name, json);
  else
    add_in (form, KEEP_CONTROL_CREATE, label, parent, name)->json = g_strdup (json);
  return FALSE;
}

/* Without the profile's range, a slider spans the usual one, and whatever the file holds. */
static void
add_slider (Form *form, const char *label, const char *pointer, const char *group, const char *name)
{
  KeepControl *slider = add (form, KEEP_CONTROL_SLIDER, label, pointer);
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
add_members (Form *form, const char *parent, const char *group)
{
  for (KeepJsonIter iter = keep_json_iter (keep_json_lookup (form->root, parent));
       keep_json_iter_next (&iter) && iter.key.text != NULL && iter.index < MOST_ROWS;)
    {
      g_autofree char *name = keep_json_dup_string (iter.key);
      g_autofree char *pointer = keep_json_iter_dup_pointer (&iter, parent);
      KeepJsonType type = name != NULL ? keep_json_get_kind (iter.value) : KEEP_JSON_ABSENT;

      if (type == KEEP_JSON_NUMBER && group != NULL)
        add_slider (form, name, pointer, group, name);
      else if (type == KEEP_JSON_NUMBER)
        add (form, KEEP_CONTROL_NUMBER, name, pointer);
      else if (type == KEEP_JSON_BOOLEAN || type == KEEP_JSON_STRING)
        add (form, type == KEEP_JSON_STRING ? KEEP_CONTROL_TEXT : KEEP_CONTROL_SWITCH, name,
             pointer);
    }
}

static void
add_appender (
    Form *form, const char *label, const char *list, const char *entry, KeepSuggestions suggestions)
{
  gboolean exists = has (form, list, KEEP_JSON_ARRAY);
  KeepControl *control;

  if (!exists && !has (form, list, KEEP_JSON_ABSENT))
    return;
  control = exists ? add_in (form, KEEP_CONTROL_APPEND, label, list, "-")
                   : add (form, KEEP_CONTROL_APPEND, label, list);
  control->json = exists ? g_strdup (entry) : g_strconcat ("[", entry, "]", NULL);
  control->suggestions = suggestions;
}

static void
add_stack (Form *form, const char *stack)
{
  KeepControl *control = add_in (form, KEEP_CONTROL_TEXT, _ ("Item"), stack, "item");
  KeepJson item = keep_profile_look_up (form->profile, KEEP_SECTION_ITEMS, control->text);

  control->suggestions = KEEP_SUGGEST_ITEMS;
  control->column = 1;
  control = add_in (form, KEEP_CONTROL_NUMBER, _ ("Count"), stack, "count");
  control->least = 0;
  keep_json_get_double (keep_json_member (item, "stack"), &control->most);
  control->column = 2;
  control = add_in (form, KEEP_CONTROL_NUMBER, _ ("Durability"), stack, "durability");
  control->least = 0;
  control->column = 3;
  add (form, KEEP_CONTROL_REMOVE, _ ("Remove the Stack"), stack)->column = 4;
}

static void
add_inventory (Form *form)
{
  add (form, KEEP_CONTROL_HEADING, _ ("Inventory"), "")->column = 1;
  add (form, KEEP_CONTROL_HEADING, _ ("count, durability"), "")->column = 2;
  for (KeepJsonIter iter = keep_json_iter (keep_json_member (form->root, "inventory"));
       keep_json_iter_next (&iter) && iter.index < MOST_ROWS;)
    {
      g_autofree char *stack = keep_json_iter_dup_pointer (&iter, "/inventory");

      if (keep_json_get_kind (iter.value) == KEEP_JSON_OBJECT)
        add_stack (form, stack);
    }
  add_appender (form, _ ("Add an Item"), "/inventory", "{\"item\":$,\"count\":1}",
                KEEP_SUGGEST_ITEMS);
}

static void
add_names (Form *form, const char *list, const char *label, KeepSuggestions suggestions)
{
  for (KeepJsonIter iter = keep_json_iter (keep_json_lookup (form->root, list));
       keep_json_iter_next (&iter) && iter.index < MOST_ROWS;)
    {
      g_autofree char *pointer = keep_json_iter_dup_pointer (&iter, list);
      KeepControl *control = add (form, KEEP_CONTROL_TEXT, label, pointer);

      control->suggestions = suggestions;
      control->column = 1;
      add (form, KEEP_CONTROL_REMOVE, _ ("Remove"), pointer)->column = 2;
    }
}

static void
add_settings (Form *form, const char *all)
{
  for (KeepJsonIter iter = keep_json_iter (keep_json_lookup (form->root, all));
       keep_json_iter_next (&iter) && iter.index < MOST_ROWS;)
    {
      g_autofree char *pointer = keep_json_iter_dup_pointer (&iter, all);
      g_autofree char *name = keep_json_dup_string (iter.key);
      g_autofree char *heading = g_strdup_printf (_ ("Settings of %s"), name != NULL ? name : "");

      add (form, KEEP_CONTROL_HEADING, heading, "");
      add_members (form, pointer, NULL);
    }
}

static void
add_player (Form *form)
{
  add (form, KEEP_CONTROL_RESCUE, _ ("Move to a Safe Place"), "");
  if (keep_json_member (form->root, "id").text != NULL)
    add (form, KEEP_CONTROL_SAVE_OWNED, _ ("Save All They Own…"), "/id");
  add_inventory (form);
  if (has (form, "/survival", KEEP_JSON_OBJECT))
    {
      add (form, KEEP_CONTROL_HEADING, _ ("Survival"), "");
      if (has (form, "/survival/dead", KEEP_JSON_ABSENT))
        add (form, KEEP_CONTROL_SWITCH, "dead", "/survival/dead");
      add_members (form, "/survival", "survival");
    }
  if (has (form, "/care", KEEP_JSON_OBJECT))
    add (form, KEEP_CONTROL_HEADING, _ ("Care History"), "");
  add_members (form, "/care", "care");
}

static void
add_property (Form *form, KeepKind kind)
{
  add (form, KEEP_CONTROL_TEXT, _ ("Owner"), "/owner")->suggestions = KEEP_SUGGEST_PLAYERS;
  if (has (form, "/health", KEEP_JSON_NUMBER))
    add_slider (form, _ ("Health"), "/health", keep_kind_get_name (kind), "health");
  if ((kind == KEEP_KIND_CONTAINERS || has (form, "/lock", KEEP_JSON_OBJECT)) &&
      require (form, _ ("Add a Lock"), "", "lock", "{\"locked\":true,\"allow\":[]}"))
    {
      add (form, KEEP_CONTROL_SWITCH, _ ("Locked"), "/lock/locked");
      add_names (form, "/lock/allow", _ ("Allowed Player"), KEEP_SUGGEST_PLAYERS);
      add_appender (form, _ ("Allow a Player"), "/lock/allow", "$", KEEP_SUGGEST_PLAYERS);
    }
  if (kind == KEEP_KIND_CONTAINERS || has (form, "/inventory", KEEP_JSON_ARRAY))
    add_inventory (form);
}

static void
add_resource (Form *form)
{
  add (form, KEEP_CONTROL_NUMBER, _ ("Amount"), "/remaining")->least = 0;
  add (form, KEEP_CONTROL_SWITCH, _ ("Respawns"), "/respawns");
  add (form, KEEP_CONTROL_TIME, _ ("Respawns At"), "/respawnAt");
  add (form, KEEP_CONTROL_REPLENISH, _ ("Replenish"), "");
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
add_clock (Form *form, double hours)
{
  double per_day = USUAL_HOURS_PER_DAY;
  KeepControl *control;
  double days;

  keep_json_get_double (keep_json_member (form->profile->json, "hoursPerDay"), &per_day);
  per_day = per_day > 0 ? per_day : USUAL_HOURS_PER_DAY;
  days = floor (hours / per_day);
  control = add (form, KEEP_CONTROL_NUMBER, _ ("Day"), "/world/hours");
  show_scaled (control, days + 1, per_day, hours - (days + 1) * per_day);
  control->least = 1;
  control = add (form, KEEP_CONTROL_SLIDER, _ ("Hour"), "/world/hours");
  show_scaled (control, (hours / per_day - days) * 24, per_day / 24, days * per_day);
  control->least = 0;
  control->most = 23.9;
}

static void
add_room (Form *form)
{
  double hours;

  add (form, KEEP_CONTROL_TEXT, _ ("Mode"), "/mode");
  if (require (form, _ ("Add a Clock"), "/world", "hours", "0") &&
      keep_json_get_double (keep_json_lookup (form->root, "/world/hours"), &hours))
    add_clock (form, hours);
  if (require (form, _ ("Add Weather"), "/world", "weather",
               "{\"state\":\"clear\",\"source\":\"fallback\"}"))
    {
      add (form, KEEP_CONTROL_HEADING, _ ("Weather"), "");
      add (form, KEEP_CONTROL_TEXT, _ ("State"), "/world/weather/state");
      add (form, KEEP_CONTROL_TEXT, _ ("Source"), "/world/weather/source");
      add_members (form, "/world/weather/inputs", NULL);
    }
  add (form, KEEP_CONTROL_HEADING, _ ("Plugins"), "");
  add_names (form, "/config/plugins", _ ("Plugin"), KEEP_SUGGEST_PLUGINS);
  if (has (form, "/config", KEEP_JSON_ABSENT))
    {
      KeepControl *control = add (form, KEEP_CONTROL_APPEND, _ ("Add a Plugin"), "/config");

      control->json = g_strdup ("{\"plugins\":[$]}");
      control->suggestions = KEEP_SUGGEST_PLUGINS;
    }
  else
    add_appender (form, _ ("Add a Plugin"), "/config/plugins", "$", KEEP_SUGGEST_PLUGINS);
  add_settings (form, "/config/pluginConfig");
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
  Form form = { g_array_new (FALSE, FALSE, sizeof (KeepControl)), keep_snapshot_get_profile (self),
                part.json, subject->part };

  g_array_set_clear_func (form.controls, clear_control);
  if (subject->handle == 0)
    add_room (&form);
  else if (record == NULL || keep_json_get_kind (part.json) != KEEP_JSON_OBJECT)
    return form.controls;
  else if (part.kind == KEEP_KIND_PLAYERS)
    add_player (&form);
  else if (part.kind == KEEP_KIND_RESOURCES)
    add_resource (&form);
  else if (part.kind < KEEP_KIND_RESOURCES)
    add_property (&form, part.kind);
  return form.controls;
}
