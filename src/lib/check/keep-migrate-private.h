#pragma once

#include "check/keep-migrate.h"
#include "edit/keep-transaction-private.h"
#include "profile/keep-profile-private.h"

typedef struct
{
  KeepTransaction *transaction;
  KeepProfile *profile;
  KeepProgress *progress;
  GPtrArray *lines;   /* of the log, in order */
  GHashTable *counts; /* by line */
} KeepMigrator;

void keep_migrator_note (
    KeepMigrator *self, const char *subject, gint64 to, const char *what, guint64 count);

/* keep-migrate-terrain.c */
gboolean keep_migrate_terrain (KeepMigrator *self, GError **error);
