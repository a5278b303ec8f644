/* A room in an SQLite database: docs/database.md has the layout. */

#pragma once

#include "storage/sqlite/keep-revision-private.h"

#define KEEP_DATABASE_MAGIC "SQLite format 3"
/* A whole file passes through memory to be copied, and SQLite allocates no more than 2 GiB. */
#define KEEP_MAX_DATABASE_SIZE 2000000000

/* keep-database-source.c */
KeepSource *keep_database_source_new (KeepRevision *revision, KeepProfile *profile);
KeepRevision *keep_database_source_get_revision (KeepSource *source);
KeepSource *keep_database_open (KeepConnection *connection,
                                KeepProfile *profile,
                                gsize cache_size,
                                GError **error);

/* keep-database-write.c */
GBytes *keep_database_write_image (KeepSnapshot *snapshot,
                                   const char *path,
                                   KeepProgress *progress,
                                   GError **error);
gboolean keep_database_check_root (KeepConnection *connection, guint64 root, GError **error);
KeepSource *keep_database_commit (KeepSnapshot *snapshot,
                                  const char *path,
                                  KeepProgress *progress,
                                  GError **error);

/* keep-database-verify.c */
gboolean
keep_database_verify (GBytes *image, const char *path, KeepProgress *progress, GError **error);
KeepSource *keep_database_open_verified (
    GBytes *image, const char *path, KeepProfile *profile, KeepProgress *progress, GError **error);

/* keep-unfold.c */
gboolean keep_header_metadata_leaves_bulk_in_header (const KeepHeaderMetadata *metadata,
                                                     const char *header,
                                                     KeepProfile *profile);
KeepSource *keep_source_dup_unfolded (KeepSource *source,
                                      const KeepHeaderMetadata *metadata,
                                      KeepProgress *progress,
                                      GError **error);

/* keep-user-tables.c */
void keep_source_set_image (KeepSource *source, GBytes *image);
GBytes *keep_source_get_image (KeepSource *source);
GBytes *keep_database_carry_user_tables (
    GBytes *fresh, GBytes *old, const char *path, GStrvBuilder *lost, GError **error);
gboolean keep_image_lists_tables (GBytes *image);
GBytes *keep_database_update_user_tables (
    GBytes *backup, GBytes *present, const char *path, GStrvBuilder *reverted, GError **error);

/* Images of the three sides of a merge; @base may be NULL. */
typedef struct
{
  GBytes *base;
  GBytes *ours;
  GBytes *theirs;
} KeepImages;

gboolean keep_images_have_user_objects (const KeepImages *sides);
GBytes *keep_database_merge_user_tables (GBytes *merged,
                                         const KeepImages *sides,
                                         const char *path,
                                         GStrvBuilder *conflicts,
                                         GError **error);

/* keep-pin.c */
typedef struct _KeepPin KeepPin;

KeepPin *keep_pin_new (KeepSource *source, GError **error);
void keep_pin_free (KeepPin *self);

/* keep-pages.c */
GPtrArray *keep_database_scan_pages (GBytes *image, KeepProgress *progress, GError **error);
gboolean keep_database_has_foreign_pages (GBytes *image);
