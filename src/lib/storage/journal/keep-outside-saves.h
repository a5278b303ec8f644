/* Journalling the saves of a game that writes its own files. */

#pragma once

#include "model/keep-snapshot.h"

gboolean
keep_journal_watch (const char *path, KeepProfile *profile, gboolean takes_any, GError **error);
