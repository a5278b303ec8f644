/* The schema, and rows in and out of it. docs/database.md describes both. */

#include "config.h"

#include "base/keep-error-private.h"
#include "base/keep-file-private.h"
#include "storage/sqlite/keep-connection-private.h"
#include "storage/sqlite/keep-row-content-private.h"
#include "storage/sqlite/keep-tables-private.h"

#define COMMON "what, rev, checksum, "
#define TABLE(name, columns)                                                                       \
  "CREATE TABLE \"" name                                                                           \
  "\" (number INTEGER PRIMARY KEY, what TEXT, rev INTEGER, checksum INTEGER, " columns ")"
#define HEADER_TABLE(name) TABLE (name, "json TEXT, facts BLOB")
#define FIRST_CHUNK_COLUMNS "x INTEGER, y INTEGER, edits INTEGER, tiles BLOB"
#define LAYER_COLUMN "layer TEXT"
#define CHUNK_TABLE(name)                                                                          \
  TABLE (name, FIRST_CHUNK_COLUMNS ", " LAYER_COLUMN), TABLE (name, FIRST_CHUNK_COLUMNS)

static const struct
{
  const char *name;
  const char *columns;
  const char *definition;
  const char *first_definition; /* in layout 1, if that differs */
} tables[KEEP_N_TABLES] = {
  { "header", COMMON "json, facts", HEADER_TABLE ("header") },
  { "summaries", COMMON "data", TABLE ("summaries", "data BLOB") },
  { "chunks", COMMON "x, y, edits, tiles, layer", CHUNK_TABLE ("chunks") },
  { "records", COMMON "kind, id, owner, x, y, roster, json",
    TABLE ("records",
           "kind TEXT, id TEXT, owner TEXT, x INTEGER, y INTEGER, roster INTEGER, json TEXT") },
  { "spare_chunks", COMMON "x, y, edits, tiles, layer", CHUNK_TABLE ("spare_chunks") },
  { "spare_header", COMMON "json, facts", HEADER_TABLE ("spare_header") },
};

#define INDEX(name, columns)                                                                       \
  {                                                                                                \
    name, "CREATE INDEX " name " ON records (" columns ")"                                         \
  }

static const struct
{
  const char *name;
  const char *definition;
} indexes[] = {
  INDEX ("records_by_place", "x, y"),
  INDEX ("records_by_kind", "kind"),
  INDEX ("records_by_owner", "owner"),
};

/* Whether a table or an index of this name is ours or SQLite's, and not one that people have added.
 */
gboolean
keep_schema_has (const char *name)
{
  for (gsize i = 0; i < KEEP_N_TABLES + G_N_ELEMENTS (indexes); i++)
    if (g_ascii_strcasecmp (name, i < KEEP_N_TABLES ? tables[i].name
                                                    : indexes[i - KEEP_N_TABLES].name) == 0)
      return TRUE;
  return g_str_has_prefix (name, "sqlite_");
}

gboolean
keep_connection_has_user_objects (KeepConnection *self)
{
  g_autoptr (sqlite3_stmt) names = NULL;

  sqlite3_prepare_v2 (self->db,
                      "SELECT '' || name, type = 'trigger' OR sql LIKE '% AS%(%' FROM "
                      "sqlite_schema WHERE name NOT NULL",
                      -1, &names, NULL);
  while (names != NULL && sqlite3_step (names) == SQLITE_ROW)
    if (sqlite3_column_int (names, 1) ||
        !keep_schema_has ((const char *) sqlite3_column_text (names, 0)))
      return TRUE;
  return FALSE;
}

static gboolean
is_in_first_layout (KeepConnection *self, KeepTable table)
{
  return self->metadata != NULL && self->metadata->layout == 1 &&
         tables[table].first_definition != NULL;
}

/* From layout 1, whose rows are all sound in this one. */
gboolean
keep_connection_upgrade_schema (KeepConnection *self, GError **error)
{
  return keep_connection_run (self,
                              "ALTER TABLE chunks ADD COLUMN " LAYER_COLUMN
                              "; ALTER TABLE spare_chunks ADD COLUMN " LAYER_COLUMN
                              "; PRAGMA user_version = " G_STRINGIFY (KEEP_LAYOUT_VERSION), error);
}

/* Leaves only what people have added, without their indexes and triggers on the room's tables. */
gboolean
keep_connection_drop_schema (KeepConnection *self, GError **error)
{
  for (KeepTable table = 0; table < KEEP_N_TABLES; table++)
    {
      g_autofree char *sql = g_strconcat ("DROP TABLE IF EXISTS ", tables[table].name, NULL);

      if (!keep_connection_run (self, sql, error))
        return FALSE;
    }
  return TRUE;
}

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
    if (!keep_connection_run (self, indexes[i].definition, error))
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

/* SQL that holds for a row “s” of @schema's sqlite_schema if it is the table @definition, with
 * virtual columns of people's own after ours. */
char *
keep_dup_extension_test (const char *definition, const char *schema)
{
  int length = (int) strlen (definition) - 1;
  guint n_columns = 1;

  for (const char *at = definition; *at != '\0'; at++)
    n_columns += *at == ',';
  return g_strdup_printf ("CASE WHEN substr (sql, 1, %d) = '%.*s,' THEN %u = (SELECT count(*) FROM "
                          "pragma_table_xinfo (s.name, '%s') WHERE hidden <> 2) END",
                          length + 1, length, definition, n_columns, schema);
}

static gboolean
require_definition (KeepConnection *self, const char *definition, GError **error)
{
  g_autofree char *extension = keep_dup_extension_test (definition, "main");
  g_autofree char *sql = g_strdup_printf (
      "SELECT count(*) FROM sqlite_schema AS s WHERE sql = '%s' OR %s", definition, extension);
  gint64 count;

  if (!keep_connection_ask_number (self, sql, &count, error))
    return FALSE;
  if (count != 1)
    keep_set_damaged (error, self->path, _ ("A table or an index is missing or changed"));
  return count == 1;
}

/* People may add tables, views, indexes, triggers and virtual columns of their own. */
gboolean
keep_connection_require_schema (KeepConnection *self, GError **error)
{
  for (KeepTable table = 0; table < KEEP_N_TABLES; table++)
    if (!require_definition (self,
                             is_in_first_layout (self, table) ? tables[table].first_definition
                                                              : tables[table].definition,
                             error))
      return FALSE;
  for (gsize i = 0; i < G_N_ELEMENTS (indexes); i++)
    if (!require_definition (self, indexes[i].definition, error))
      return FALSE;
  return TRUE;
}

static gboolean
has_our_header (KeepConnection *self)
{
  g_autoptr (KeepRow) header = NULL;

  return keep_connection_read (self, KEEP_TABLE_HEADER, KEEP_HEADER_NUMBER, &header, NULL) &&
         header != NULL;
}

/* Sets @layout to the database's version, and fails for another program's database. */
gboolean
keep_connection_require_our_database (KeepConnection *self, gint64 *layout, GError **error)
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
  else if (application != KEEP_APPLICATION_ID && has_our_header (self))
    keep_set_damaged (error, self->path, _ ("The database has lost its application id"));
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
  g_autofree char *sql =
      self->reads[table] == NULL
          ? g_strdup_printf ("SELECT %s FROM %s WHERE number = ?",
                             is_in_first_layout (self, table) ? COMMON "x, y, edits, tiles"
                                                              : tables[table].columns,
                             tables[table].name)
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
                      KeepConnection *connection,
                      KeepRowType type,
                      const KeepRowReference *reference)
{
  g_autofree char *what = keep_row_reference_describe (
      reference, type, connection->metadata != NULL ? connection->metadata->legend : NULL);

  keep_set_damaged (error, connection->path, what);
}

/* The row that @reference names, or else an error. */
KeepRow *
keep_connection_read_referenced (KeepConnection *self,
                                 KeepRowType type,
                                 const KeepRowReference *reference,
                                 GError **error)
{
  g_autoptr (KeepRow) row = NULL;

  if (!keep_connection_read (self, (KeepTable) type, reference->number, &row, error))
    return NULL;
  if (keep_row_is (row, type, reference))
    return g_steal_pointer (&row);
  keep_set_row_damaged (error, self, type, reference);
  return NULL;
}

KeepSummary *
keep_connection_read_summary (KeepConnection *self,
                              const KeepRowReference *reference,
                              GError **error)
{
  g_autoptr (KeepRow) row =
      keep_connection_read_referenced (self, KEEP_ROW_SUMMARY, reference, error);
  KeepSummary *summary = row != NULL ? keep_row_dup_summary (row) : NULL;

  if (row != NULL && summary == NULL)
    keep_set_row_damaged (error, self, KEEP_ROW_SUMMARY, reference);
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

static gboolean
run_with_row (
    KeepConnection *self, KeepTable table, const KeepRow *row, gboolean is_update, GError **error)
{
  static const char places[2 * KEEP_MAX_COLUMNS + 1] = ",?,?,?,?,?,?,?,?,?,?";
  sqlite3_stmt **statement = is_update ? &self->updates[table] : &self->inserts[table];
  g_autofree char *sql =
      *statement == NULL
          ? g_strdup_printf (is_update ? "UPDATE %s SET (%s) = (%.*s) WHERE number = ?"
                                       : "INSERT INTO %s (%s, number) VALUES (%.*s, ?)",
                             tables[table].name, tables[table].columns,
                             (int) (2 * row->n_columns - 1), places + 1)
          : NULL;

  if (sql != NULL && sqlite3_prepare_v2 (self->db, sql, -1, statement, NULL) != SQLITE_OK)
    return keep_connection_fail (self, error);
  for (guint i = 0; i < row->n_columns; i++)
    bind_value (*statement, (int) i + 1, &row->columns[i]);
  sqlite3_bind_int64 (*statement, (int) row->n_columns + 1, row->number);
  sqlite3_step (*statement);
  return sqlite3_reset (*statement) == SQLITE_OK || keep_connection_fail (self, error);
}

static gboolean
refuse_ignored (KeepConnection *self, GError **error)
{
  return keep_connection_refuse (self, _ ("A trigger ignores one of its rows"), error);
}

/* Never with REPLACE, which would delete any other row that a unique index objects to. */
gboolean
keep_connection_write (KeepConnection *self, KeepTable table, const KeepRow *row, GError **error)
{
  for (int is_update = !self->is_new; is_update >= 0; is_update--)
    {
      if (!run_with_row (self, table, row, is_update, error))
        return FALSE;
      if (sqlite3_changes (self->db) > 0)
        return TRUE;
    }
  return refuse_ignored (self, error);
}

gboolean
keep_connection_delete (KeepConnection *self, KeepTable table, gint64 number, GError **error)
{
  g_autofree char *sql = g_strdup_printf ("DELETE FROM %s WHERE number = %" G_GINT64_FORMAT,
                                          tables[table].name, number);
  g_autoptr (KeepRow) left = NULL;

  if (!keep_connection_run (self, sql, error) ||
      (self->has_user_rules && !keep_connection_read (self, table, number, &left, error)))
    return FALSE;
  return left == NULL || refuse_ignored (self, error);
}

gboolean
keep_connection_count (KeepConnection *self, KeepTable table, gint64 *count, GError **error)
{
  g_autofree char *sql =
      g_strdup_printf ("SELECT count(*) FROM %s NOT INDEXED", tables[table].name);

  return keep_connection_ask_number (self, sql, count, error);
}
