/* A journal's entries as JSON, with secrets masked. */

#pragma once

#include "journal/keep-log.h"

void keep_log_match_append_json (const KeepLogMatch *self, const char *separator, GString *out);
