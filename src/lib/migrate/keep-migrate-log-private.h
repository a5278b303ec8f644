#pragma once

#include "migrate/keep-migrate-private.h"

GStrv keep_migrator_dup_log (KeepMigrator *self);
void keep_migrator_note (
    KeepMigrator *self, const char *subject, gint64 to, const char *what, guint64 count);
