#pragma once

#include "json/keep-json.h"

gboolean keep_step_apply (KeepJson step, char **text, GError **error);
char *keep_step_describe (KeepJson step);
