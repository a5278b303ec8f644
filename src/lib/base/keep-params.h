/* Short ways to declare read-only properties and simple signals. */

#pragma once

#include <glib-object.h>

static inline GParamSpec *
keep_param_flag (const char *name)
{
  return g_param_spec_boolean (name, NULL, NULL, FALSE, G_PARAM_READABLE);
}

static inline GParamSpec *
keep_param_text (const char *name)
{
  return g_param_spec_string (name, NULL, NULL, NULL, G_PARAM_READABLE);
}

static inline GParamSpec *
keep_param_object (const char *name, GType type)
{
  return g_param_spec_object (name, NULL, NULL, type, G_PARAM_READABLE);
}

/* @parameter is the type of the signal's one parameter, or G_TYPE_NONE. */
static inline guint
keep_add_signal (GType owner, const char *name, GType parameter)
{
  return g_signal_new (name, owner, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                       parameter != G_TYPE_NONE, parameter);
}
