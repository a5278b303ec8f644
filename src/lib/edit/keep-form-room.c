/* The room's own settings that we understand: its name, its base, the clock and the plugins. */

#include "config.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "base/keep-text.h"
#include "edit/keep-form-private.h"
#include "profile/keep-profile-private.h"

#define USUAL_HOURS_PER_DAY 4

static void
show_scaled (KeepControl *control, double shown, double scale, double offset)
{
  keep_control_take_text (control, keep_text_dup_number (shown));
  control->scale = scale;
  control->offset = offset;
}

/* One number of hours is shown as its whole days, which count from 1, and the rest. */
static void
add_clock (KeepFormBuilder *self, KeepControl *group)
{
  KeepJson value = keep_json_lookup (self->part.json, "/world/hours");
  double per_day = USUAL_HOURS_PER_DAY;
  KeepControl *control;
  double hours;
  double days;

  if (keep_json_get_kind (value) != KEEP_JSON_NUMBER || !keep_json_get_double (value, &hours))
    return;
  keep_json_get_double (keep_json_member (self->profile->json, "hoursPerDay"), &per_day);
  per_day = per_day > 0 ? per_day : USUAL_HOURS_PER_DAY;
  days = floor (hours / per_day);
  control = keep_form_take (self, group, _ ("Day"), "/world/hours");
  control->type = KEEP_CONTROL_NUMBER;
  show_scaled (control, days + 1, per_day, hours - (days + 1) * per_day);
  control->least = 1;
  control = keep_form_add (self, group, KEEP_CONTROL_SLIDER, _ ("Hour"), "/world/hours");
  show_scaled (control, (hours / per_day - days) * 24, per_day / 24, days * per_day);
  control->least = 0;
  control->most = 23.9;
}

static void
add_weather (KeepFormBuilder *self, KeepControl *group)
{
  KeepJson weather = keep_json_lookup (self->part.json, "/world/weather");

  if (keep_json_get_kind (weather) != KEEP_JSON_OBJECT)
    return;
  keep_form_offer (self, group, KEEP_CONTROL_TEXT, _ ("Weather"), "/world/weather/state");
  keep_form_offer (self, group, KEEP_CONTROL_TEXT, _ ("Source"), "/world/weather/source");
  keep_form_take (self, group, _ ("Weather Details"), "/world/weather");
}

static void
add_base (KeepFormBuilder *self, KeepControl *group)
{
  keep_form_take (self, group, NULL, "/seed");
  keep_form_make_picker (self, keep_form_take (self, group, _ ("Generator"), "/gen"),
                         KEEP_VALUE_GENERATOR);
  keep_form_make_picker (self, keep_form_take (self, group, _ ("Floor"), "/floor"),
                         KEEP_VALUE_FLOOR);
  keep_form_take (self, group, NULL, "/size/w");
  keep_form_take (self, group, NULL, "/size/h");
  keep_form_take (self, group, NULL, "/genStamp");
}

void
keep_form_add_room (KeepFormBuilder *self, KeepControl *top, KeepControl *general)
{
  KeepControl *group;

  if (!self->is_own)
    {
      keep_form_take (self, general, _ ("Name"), self->profile->layout->name);
      keep_form_take (self, general, _ ("Seed"), self->profile->layout->seed);
      return;
    }
  keep_form_offer (self, general, KEEP_CONTROL_TEXT, _ ("Name"), "/name");
  keep_form_take (self, general, NULL, "/id");
  keep_form_offer (self, general, KEEP_CONTROL_TEXT, _ ("Mode"), "/mode");
  keep_form_take (self, general, _ ("Format Version"), "/v");
  add_base (self, keep_form_add (self, top, KEEP_CONTROL_GROUP, _ ("Base"), ""));

  group = keep_form_add (self, top, KEEP_CONTROL_GROUP, _ ("Time and Weather"), "");
  if (keep_form_require (self, group, _ ("Add a Clock"), "/world/hours", "0"))
    add_clock (self, group);
  if (keep_form_require (self, group, _ ("Add Weather"), "/world/weather",
                         "{\"state\":\"clear\",\"source\":\"fallback\"}"))
    add_weather (self, group);

  group = keep_form_add (self, top, KEEP_CONTROL_GROUP, _ ("Plugins"), "");
  keep_form_add_names (self, group, "/config/plugins", KEEP_VALUE_PLUGIN, _ ("Plugin"),
                       _ ("Add a Plugin"));
  keep_form_take (self, group, NULL, "/config/pluginConfig");
  keep_form_add_room_look (self, top);
  keep_form_take (self, top, _ ("Game State"), "/world");
}
