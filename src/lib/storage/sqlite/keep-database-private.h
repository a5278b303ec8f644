/* A room in an SQLite database: docs/database.md has the layout. */

#pragma once

#include "storage/sqlite/keep-edition-private.h"

#define KEEP_DATABASE_MAGIC "SQLite format 3"
/* A whole file passes through memory to be copied, and SQLite allocates no more than 2 GiB. */
#define KEEP_MAX_DATABASE_SIZE 2000000000
#define KEEP_USUAL_CACHE_SIZE ((gsize) 64 << 20)

/* keep-database-source.c */
KeepSource *keep_database_source_new (KeepEdition *edition);
KeepEdition *keep_source_get_edition (KeepSource *source);
KeepSource *keep_database_open (KeepConnection *connection, gsize cache_size, GError **error);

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
KeepSource *keep_database_open_verified (GBytes *image,
                                         const char *path,
                                         KeepProgress *progress,
                                         GError **error);

/* keep-pages.c */
GPtrArray *keep_database_scan_pages (GBytes *image, KeepProgress *progress, GError **error);
