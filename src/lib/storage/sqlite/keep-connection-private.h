/* All that talks to SQLite. A connection belongs to one thread at a time, and its errors name the
 * file. */

#pragma once

#include <sqlite3.h>

#include "base/keep-progress.h"
#include "storage/sqlite/keep-row-private.h"

typedef enum
{
  KEEP_TABLE_HEADER = KEEP_ROW_HEADER,
  KEEP_TABLE_SUMMARIES = KEEP_ROW_SUMMARY,
  KEEP_TABLE_CHUNKS = KEEP_ROW_CHUNK,
  KEEP_TABLE_RECORDS = KEEP_ROW_RECORD,
  KEEP_TABLE_SPARE_CHUNKS,
  KEEP_TABLE_SPARE_HEADER,
  KEEP_N_TABLES
} KeepTable;

typedef struct
{
  char *path; /* as the user knows it */
  sqlite3 *db;
  GBytes *image; /* the whole file, if it is read from memory */
  sqlite3_stmt *reads[KEEP_N_TABLES];
  sqlite3_stmt *inserts[KEEP_N_TABLES];
  sqlite3_stmt *updates[KEEP_N_TABLES];
  const KeepHeaderMetadata *metadata; /* of the room that it reads, once they are known */
  gboolean has_read;
  gboolean had_log;        /* the image was of a database in WAL mode */
  gboolean is_new;         /* no row that is written can be there already */
  gboolean has_user_rules; /* people have added indexes or triggers, which may refuse a row */
} KeepConnection;

/* keep-connection.c */
void keep_set_damaged (GError **error, const char *path, const char *what);
gboolean keep_connection_refuse (KeepConnection *self, const char *reason, GError **error);
gboolean keep_connection_fail (KeepConnection *self, GError **error);
void keep_connection_disconnect (KeepConnection *self);
void keep_connection_close (KeepConnection *self);
KeepConnection *keep_connection_new_reader (const char *path);
KeepConnection *keep_connection_open (const char *path, int flags, GError **error);
gboolean keep_connection_connect (KeepConnection *self, int flags, GError **error);
gboolean keep_connection_run (KeepConnection *self, const char *sql, GError **error);
char *keep_connection_ask (KeepConnection *self, const char *sql, GError **error);
gboolean
keep_connection_ask_number (KeepConnection *self, const char *sql, gint64 *number, GError **error);
gboolean
keep_connection_begin_writing (KeepConnection *self, KeepProgress *progress, GError **error);
gboolean keep_connection_commit (KeepConnection *self, GError **error);
gboolean keep_connection_begin_reading (KeepConnection *self, GError **error);
void keep_connection_end_reading (KeepConnection *self);
sqlite3_file *keep_connection_get_file (KeepConnection *self);

/* keep-image.c */
gboolean keep_connection_load_image (KeepConnection *self,
                                     const char *schema,
                                     GBytes *image,
                                     GError **error);
gboolean keep_connection_move_to_image (KeepConnection *self, GBytes *image, GError **error);
KeepConnection *keep_connection_open_image (GBytes *image, const char *path, GError **error);
KeepConnection *keep_connection_open_copy (GBytes *image, const char *path, GError **error);
GBytes *keep_connection_dup_image (KeepConnection *self, GError **error);
void keep_database_peek (const char *path, char *head, gsize size);
GBytes *keep_database_read_image (const char *path, KeepProgress *progress, GError **error);

/* keep-log.c */
#define KEEP_LOG_FLAG_OFFSET 18
gboolean keep_head_has_log (const char *head, gsize size);
gboolean keep_connection_has_log (KeepConnection *self);
gint64 keep_connection_measure_log (KeepConnection *self);
gboolean keep_set_log_aside (int folder, const char *name);
gboolean keep_connection_shun_stale_log (KeepConnection *self, GError **error);
void keep_connection_empty_log (KeepConnection *self);
void keep_database_tidy_log (const char *path);
gboolean
keep_database_replace_through_log (const char *path, GBytes *old, GBytes *fresh, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KeepConnection, keep_connection_close)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (sqlite3_stmt, sqlite3_finalize)

/* keep-tables.c */
gboolean keep_connection_start_schema (KeepConnection *self, GError **error);
gboolean keep_connection_finish_schema (KeepConnection *self, GError **error);
gboolean keep_connection_upgrade_schema (KeepConnection *self, GError **error);
char *keep_dup_extension_test (const char *definition, const char *schema);
gboolean keep_schema_has (const char *name);
gboolean keep_connection_has_user_objects (KeepConnection *self);
gboolean keep_connection_renew_spare_header (KeepConnection *self, GError **error);
gboolean keep_connection_check_schema (KeepConnection *self, GError **error);
gboolean keep_connection_check_marks (KeepConnection *self, gint64 *layout, GError **error);
gboolean keep_connection_read (
    KeepConnection *self, KeepTable table, gint64 number, KeepRow **row, GError **error);
void keep_set_row_damaged (GError **error,
                           KeepConnection *connection,
                           KeepRowType type,
                           const KeepRowReference *reference);
KeepRow *keep_connection_read_referenced (KeepConnection *self,
                                          KeepRowType type,
                                          const KeepRowReference *reference,
                                          GError **error);
KeepSummary *keep_connection_read_summary (KeepConnection *self,
                                           const KeepRowReference *reference,
                                           GError **error);
gboolean
keep_connection_write (KeepConnection *self, KeepTable table, const KeepRow *row, GError **error);
gboolean
keep_connection_delete (KeepConnection *self, KeepTable table, gint64 number, GError **error);
gboolean
keep_connection_count (KeepConnection *self, KeepTable table, gint64 *count, GError **error);
