/* The schema, and rows in and out of it. docs/database.md describes both. */

#include "config.h"

#include "base/keep-error-private.h"
#include "base/keep-file-private.h"
#include "storage/sqlite/keep-connection-private.h"

#define COMMON "what, rev, checksum, "
#define TABLE(name, columns)                                                                       \
  "CREATE TABLE \"" name                                                                           \
  "\" (number INTEGER PRIMARY KEY, what TEXT, rev INTEGER, checksum INTEGER, " columns ")"
#define HEADER_TABLE(name) TABLE (name, "json TEXT, facts BLOB")
#define CHUNK_TABLE(name) TABLE (name, "x INTEGER, y INTEGER, edits INTEGER, tiles BLOB")

static const struct
{
  const char *name;
  const char *columns;
  const char *definition;
} tables[KEEP_N_TABLES] = {
  { "header", COMMON "json, facts", HEADER_TABLE ("header") },
  { "summaries", COMMON "data", TABLE ("summaries", "data BLOB") },
  { "chunks", COMMON "x, y, edits, tiles", CHUNK_TABLE ("chunks") },
  { "records", COMMON "kind, id, owner, x, y, roster, json",
    TABLE ("records",
           "kind TEXT, id TEXT, owner TEXT, x INTEGER, y INTEGER, roster INTEGER, json TEXT") },
  { "spare_chunks", COMMON "x, y, edits, tiles", CHUNK_TABLE ("spare_chunks") },
  { "spare_header", COMMON "json, facts", HEADER_TABLE ("spare_header") },
};

static const char *const indexes[] = {
  "CREATE INDEX records_by_place ON records (x, y)",
  "CREATE INDEX records_by_kind ON records (kind)",
  "CREATE INDEX records_by_owner ON records (owner)",
};

/* All but what keep_connection_finish_schema() adds once the rows are in. */
gboolean
keep_connection_start_schema (KeepConnection *self, GError **error)
{
  g_autofree char *marks = g_strdup_printf ("PRAGMA application_id = %d; PRAGMA user_version = %d",
                                            KEEP_APPLICATION_ID, KEEP_LAYOUT_VERSION);

  for (KeepTable table = 0; table < KEEP_TABLE_SPARE_HEADER; table++)
    if (!keep_connection_run (self, tables[table].definition, error))
      return FALSE;
  return keep_connection_run (self, marks, error);
}

/* Made last, the spare header lies at the other end of the file. */
gboolean
keep_connection_finish_schema (KeepConnection *self, GError **error)
{
  for (gsize i = 0; i < G_N_ELEMENTS (indexes); i++)
    if (!keep_connection_run (self, indexes[i], error))
      return FALSE;
  return keep_connection_run (self, tables[KEEP_TABLE_SPARE_HEADER].definition, error);
}

/* Leaves the spare header's table empty, and moves it to the end of a file that has doubled. While
 * there are free pages, a new table could land anywhere. */
gboolean
keep_connection_renew_spare_header (KeepConnection *self, GError **error)
{
  gint64 is_due;

  return keep_connection_ask_number (
             self,
             "SELECT 2 * rootpage < page_count AND freelist_count = 0 FROM sqlite_schema, "
             "pragma_page_count, pragma_freelist_count WHERE name = 'spare_header'",
             &is_due, error) &&
         keep_connection_run (
             self,
             is_due ? HEADER_TABLE (
                          "moved_header") "; DROP TABLE spare_header; PRAGMA legacy_alter_table = "
                                          "ON; ALTER TABLE moved_header RENAME TO spare_header"
                    : "DELETE FROM spare_header",
             error);
}

static gboolean
check_definition (KeepConnection *self, const char *definition, GError **error)
{
  g_autofree char *sql =
      g_strdup_printf ("SELECT count(*) FROM sqlite_schema WHERE sql = '%s'", definition);
  gint64 count;

  if (!keep_connection_ask_number (self, sql, &count, error))
    return FALSE;
  if (count != 1)
    keep_set_damaged (error, self->path, _ ("A table or an index is missing or changed"));
  return count == 1;
}

/* People may add tables, views and indexes of their own. */
gboolean
keep_connection_check_schema (KeepConnection *self, GError **error)
{
  for (gsize i = 0; i < KEEP_N_TABLES + G_N_ELEMENTS (indexes); i++)
    if (!check_definition (
            self, i < KEEP_N_TABLES ? tables[i].definition : indexes[i - KEEP_N_TABLES], error))
      return FALSE;
  return TRUE;
}

/* Sets @layout, unless this is some other program's database. */
gboolean
keep_connection_check_marks (KeepConnection *self, gint64 *layout, GError **error)
{
  gint64 application;
  gint64 n_pages;

  if (!keep_connection_ask_number (self, "PRAGMA application_id", &application, error) ||
      !keep_connection_ask_number (self, "PRAGMA user_version", layout, error) ||
      !keep_connection_ask_number (self, "PRAGMA page_count", &n_pages, error))
    return FALSE;
  if (n_pages == 0 || (application == KEEP_APPLICATION_ID && *layout < 1))
    keep_set_damaged (error, self->path,
                      n_pages == 0 ? _ ("The file is empty") : _ ("It has no version"));
  else if (application != KEEP_APPLICATION_ID)
    {
      keep_set_error (error, KEEP_ERROR_NOT_A_ROOM,
                      _ ("This is not a room file, but some other program’s database"));
      keep_file_prefix_error (error, self->path);
    }
  else
    return TRUE;
  return FALSE;
}

static KeepValue
get_value (sqlite3_stmt *statement, int column)
{
  int type = sqlite3_column_type (statement, column);
  const char *data;

  if (type == SQLITE_INTEGER)
    return (KeepValue){ KEEP_VALUE_INTEGER, sqlite3_column_int64 (statement, column) };
  if (type == SQLITE_NULL || type == SQLITE_FLOAT)
    return (KeepValue){ type == SQLITE_NULL ? KEEP_VALUE_NULL : KEEP_VALUE_REAL };
  data = sqlite3_column_blob (statement, column);
  return (KeepValue){ type == SQLITE_TEXT ? KEEP_VALUE_TEXT : KEEP_VALUE_BLOB, 0, data,
                      sqlite3_column_bytes (statement, column) };
}

/* Sets @row to NULL if it is missing or not whole. */
gboolean
keep_connection_read (
    KeepConnection *self, KeepTable table, gint64 number, KeepRow **row, GError **error)
{
  g_autofree char *sql = self->reads[table] == NULL
                             ? g_strdup_printf ("SELECT %s FROM %s WHERE number = ?",
                                                tables[table].columns, tables[table].name)
                             : NULL;
  KeepValue columns[KEEP_MAX_COLUMNS] = { 0 };
  int result;

  *row = NULL;
  if (sql != NULL && sqlite3_prepare_v2 (self->db, sql, -1, &self->reads[table], NULL) != SQLITE_OK)
    return keep_connection_fail (self, error);
  sqlite3_bind_int64 (self->reads[table], 1, number);
  result = sqlite3_step (self->reads[table]);
  for (int i = 0; result == SQLITE_ROW && i < sqlite3_column_count (self->reads[table]); i++)
    columns[i] = get_value (self->reads[table], i);
  if (result == SQLITE_ROW)
    *row = keep_row_recognise (number, columns, sqlite3_column_count (self->reads[table]));
  return sqlite3_reset (self->reads[table]) == SQLITE_OK || keep_connection_fail (self, error);
}

void
keep_set_row_damaged (GError **error,
                      const char *path,
                      KeepRowType type,
                      const KeepMention *mention)
{
  g_autofree char *what = keep_mention_describe (mention, type);

  keep_set_damaged (error, path, what);
}

/* The row that @mention names, or else an error. */
KeepRow *
keep_connection_read_mentioned (KeepConnection *self,
                                KeepRowType type,
                                const KeepMention *mention,
                                GError **error)
{
  g_autoptr (KeepRow) row = NULL;

  if (!keep_connection_read (self, (KeepTable) type, mention->number, &row, error))
    return NULL;
  if (keep_row_is (row, type, mention))
    return g_steal_pointer (&row);
  keep_set_row_damaged (error, self->path, type, mention);
  return NULL;
}

KeepSummary *
keep_connection_read_summary (KeepConnection *self, const KeepMention *mention, GError **error)
{
  g_autoptr (KeepRow) row = keep_connection_read_mentioned (self, KEEP_ROW_SUMMARY, mention, error);
  KeepSummary *summary = row != NULL ? keep_row_dup_summary (row) : NULL;

  if (row != NULL && summary == NULL)
    keep_set_row_damaged (error, self->path, KEEP_ROW_SUMMARY, mention);
  return summary;
}

static void
bind_value (sqlite3_stmt *statement, int place, const KeepValue *value)
{
  if (value->type == KEEP_VALUE_INTEGER)
    sqlite3_bind_int64 (statement, place, value->integer);
  else if (value->type == KEEP_VALUE_TEXT)
    sqlite3_bind_text64 (statement, place, value->data, value->length, SQLITE_STATIC, SQLITE_UTF8);
  else if (value->type == KEEP_VALUE_BLOB)
    sqlite3_bind_blob64 (statement, place, value->data, value->length, SQLITE_STATIC);
  else
    sqlite3_bind_null (statement, place);
}

gboolean
keep_connection_write (KeepConnection *self, KeepTable table, const KeepRow *row, GError **error)
{
  static const char places[2 * KEEP_MAX_COLUMNS + 1] = ",?,?,?,?,?,?,?,?,?,?";
  g_autofree char *sql =
      self->writes[table] == NULL
          ? g_strdup_printf ("REPLACE INTO %s (number, %s) VALUES (?%.*s)", tables[table].name,
                             tables[table].columns, (int) (2 * row->n_columns), places)
          : NULL;

  if (sql != NULL &&
      sqlite3_prepare_v2 (self->db, sql, -1, &self->writes[table], NULL) != SQLITE_OK)
    return keep_connection_fail (self, error);
  sqlite3_bind_int64 (self->writes[table], 1, row->number);
  for (guint i = 0; i < row->n_columns; i++)
    bind_value (self->writes[table], (int) i + 2, &row->columns[i]);
  sqlite3_step (self->writes[table]);
  return sqlite3_reset (self->writes[table]) == SQLITE_OK || keep_connection_fail (self, error);
}

gboolean
keep_connection_delete (KeepConnection *self, KeepTable table, gint64 number, GError **error)
{
  g_autofree char *sql = g_strdup_printf ("DELETE FROM %s WHERE number = %" G_GINT64_FORMAT,
                                          tables[table].name, number);

  return keep_connection_run (self, sql, error);
}

gboolean
keep_connection_count (KeepConnection *self, KeepTable table, gint64 *count, GError **error)
{
  g_autofree char *sql = g_strdup_printf ("SELECT count(*) FROM %s", tables[table].name);

  return keep_connection_ask_number (self, sql, count, error);
}
