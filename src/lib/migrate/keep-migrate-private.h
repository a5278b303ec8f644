#pragma once

#include "edit/keep-transaction-private.h"
#include "migrate/keep-migrate.h"
#include "profile/keep-profile-private.h"

/* How far a migration goes. */
typedef struct
{
  gint64 terrain;      /* in a game's layout, the one version of all that the save holds */
  GHashTable *records; /* by keep_dup_subject_key(); the profile's newest for one that is absent */
  gint64 assumed;      /* the user's answer for what may have lost its version; 0 for none */
} KeepGoal;

typedef struct
{
  KeepTransaction *transaction;
  KeepProfile *profile;
  KeepGoal goal;
  KeepProgress *progress;
  gint64 from;         /* the terrain's version at the start */
  GPtrArray *doubtful; /* the migrations that records without `rv` may have been through */
  GPtrArray *lines;    /* of the log, in order */
  GHashTable *counts;  /* by line */
} KeepMigrator;

/* keep-migrate-log.c */
GStrv keep_migrator_dup_log (KeepMigrator *self);
void keep_migrator_note (
    KeepMigrator *self, const char *subject, gint64 to, const char *what, guint64 count);

/* keep-migrate.c */
GStrv keep_transaction_reach (KeepTransaction *self,
                              KeepGoal goal,
                              KeepProgress *progress,
                              GError **error);

/* keep-migrate-version.c */
gint64 keep_profile_get_terrain_goal (KeepProfile *self);
gboolean keep_snapshot_depends_on_version (KeepSnapshot *self, gboolean *depends, GError **error);
gboolean keep_snapshot_ask_for_version (KeepSnapshot *self, GError **error);
gboolean keep_snapshot_require_unmigrated (KeepSnapshot *self, GError **error);
gboolean keep_snapshot_require_version (KeepSnapshot *self, GError **error);
gboolean keep_transaction_put_version (KeepTransaction *self, gint64 version, GError **error);

/* keep-migrate-terrain.c */
gboolean keep_migrate_terrain (KeepMigrator *self, GError **error);
gboolean keep_snapshot_may_be_remapped (KeepSnapshot *self, gboolean *may_be, GError **error);
gboolean keep_snapshot_has_remapped_tiles (KeepSnapshot *self, gboolean *has_any, GError **error);

/* keep-migrate-records.c */
char *keep_dup_subject_key (const char *subject, gboolean is_component);
gboolean keep_migrate_records (KeepMigrator *self, GError **error);

static inline const KeepMigration *
keep_profile_get_migration (KeepProfile *self, guint index)
{
  return &g_array_index (self->migrations, KeepMigration, index);
}

static inline gboolean
keep_migration_is_for (const KeepMigration *self, const char *subject)
{
  return !self->is_component && g_str_equal (self->subject, subject);
}
