#pragma once

#include "migrate/keep-migrate-private.h"

char *keep_dup_subject_key (const char *subject, gboolean is_component);
gboolean keep_migrate_records (KeepMigrator *self, GError **error);
