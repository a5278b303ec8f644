#pragma once

#include <glib.h>

GBytes *keep_unwrap_text (GBytes *bytes, const char **name);
