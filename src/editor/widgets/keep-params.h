/* Read-only properties, which templates and other objects bind to. */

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
