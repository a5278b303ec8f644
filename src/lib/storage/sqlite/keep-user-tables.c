/* The tables, indexes, views and triggers that people have added to a database. They go along when
 * the room gets a new file, and through a merge. No trigger runs meanwhile. */

#include "config.h"

#include "base/keep-error-private.h"
#include "storage/sqlite/keep-database-private.h"
#include "storage/sqlite/keep-image-private.h"
#include "storage/sqlite/keep-tables-private.h"
#include "storage/sqlite/keep-user-tables-private.h"

#define IMAGE_KEY "keep-image"
#define SQL_IN(schema)                                                                             \
  "(SELECT sql FROM " schema ".sqlite_schema WHERE name = o.name AND type = o.type)"
/* A virtual table makes tables of its own, and all else refers to tables. */
#define LIST_OBJECTS                                                                               \
  "SELECT type, name, " SQL_IN ("base") ", " SQL_IN ("main") ", " SQL_IN (                         \
      "theirs") " AS sql "                                                                         \
                "FROM (SELECT type, name FROM theirs.sqlite_schema UNION SELECT type, name FROM "  \
                "base.sqlite_schema) AS o "                                                        \
                "WHERE type IN ('table', 'index', 'view', 'trigger') AND name NOT NULL "           \
                "ORDER BY sql NOT NULL, sql NOT LIKE 'CREATE VIRTUAL %', type <> 'table', type = " \
                "'trigger'"

typedef struct
{
  char *type;
  char *name;
  /* Its definition on each side, or NULL. */
  char *base;
  char *ours;
  char *theirs;
  gboolean is_merged; /* as a part of another */
} Object;

static void
clear_object (gpointer data)
{
  Object *self = data;

  g_free (self->type);
  g_free (self->name);
  g_free (self->base);
  g_free (self->ours);
  g_free (self->theirs);
}

/* @image is the database that @source was read or salvaged from. */
void
keep_source_set_image (KeepSource *source, GBytes *image)
{
  g_object_set_data_full (G_OBJECT (source), IMAGE_KEY, g_bytes_ref (image),
                          (GDestroyNotify) g_bytes_unref);
}

GBytes *
keep_source_get_image (KeepSource *source)
{
  return g_object_get_data (G_OBJECT (source), IMAGE_KEY);
}

/* Runs one statement, in the format of sqlite3_mprintf(). Gives its first value, or NULL. */
static char *
ask_valist (KeepConnection *self, const char *format, va_list args)
{
  char *sql = sqlite3_vmprintf (format, args);
  char *answer = keep_connection_ask (self, sql, NULL);

  sqlite3_free (sql);
  return answer;
}

static char *
ask (KeepConnection *self, const char *format, ...)
{
  va_list args;
  char *answer;

  va_start (args, format);
  answer = ask_valist (self, format, args);
  va_end (args);
  return answer;
}

/* Whether the statement ran, and did not answer 0. */
static gboolean
run (KeepConnection *self, const char *format, ...)
{
  g_autofree char *answer = NULL;
  va_list args;

  va_start (args, format);
  answer = ask_valist (self, format, args);
  va_end (args);
  return answer != NULL && !g_str_equal (answer, "0");
}

static GArray *
list_objects (KeepConnection *self)
{
  GArray *objects = g_array_new (FALSE, FALSE, sizeof (Object));
  g_autoptr (sqlite3_stmt) list = NULL;

  g_array_set_clear_func (objects, clear_object);
  sqlite3_prepare_v2 (self->db, LIST_OBJECTS, -1, &list, NULL);
  while (list != NULL && sqlite3_step (list) == SQLITE_ROW)
    {
      char *texts[5];
      Object object;

      for (int i = 0; i < (int) G_N_ELEMENTS (texts); i++)
        texts[i] = g_strdup ((const char *) sqlite3_column_text (list, i));
      object = (Object){ texts[0], texts[1], texts[2], texts[3], texts[4] };
      if (keep_schema_has (object.name) && !g_str_equal (object.type, "trigger"))
        clear_object (&object);
      else
        g_array_append_val (objects, object);
    }
  return objects;
}

/* A virtual table keeps its rows in others. */
static gboolean
has_rows (const Object *object, const char *definition)
{
  return g_str_equal (object->type, "table") && definition != NULL &&
         !g_str_has_prefix (definition, "CREATE VIRTUAL ");
}

static gboolean
have_same_rows (KeepConnection *self, const char *name, const char *a, const char *b)
{
  return run (self,
              "WITH a AS (SELECT * FROM %s.\"%w\"), b AS (SELECT * FROM %s.\"%w\") "
              "SELECT (SELECT count(*) FROM a) = (SELECT count(*) FROM b) AND NOT EXISTS (SELECT * "
              "FROM a EXCEPT SELECT * FROM b) "
              "AND NOT EXISTS (SELECT * FROM b EXCEPT SELECT * FROM a)",
              a, name, b, name);
}

/* Whether the side in @schema, which has @definition, has left the object as it is in the base. */
static gboolean
is_untouched (KeepConnection *self,
              const Object *object,
              const char *schema,
              const char *definition)
{
  return g_strcmp0 (object->base, definition) == 0 &&
         (!has_rows (object, definition) || have_same_rows (self, object->name, "base", schema));
}

/* The columns of their table that can be written, each put into @pattern for "#", and joined by
 * @joint. */
static char *
join_columns (KeepConnection *self, const char *name, const char *pattern, const char *joint)
{
  return ask (self,
              "SELECT group_concat(replace(%Q, '#', printf('\"%%w\"', name)), %Q) FROM "
              "pragma_table_info(%Q, 'theirs')",
              pattern, joint, name);
}

static gboolean
copy_rows (KeepConnection *self, const char *name)
{
  g_autofree char *columns = join_columns (self, name, "#", ",");
  const char *rowid =
      run (self, "SELECT _rowid_ FROM theirs.\"%w\" LIMIT 0", name) ? "_rowid_," : "";

  if (columns == NULL || !run (self, "DELETE FROM main.\"%w\"", name) ||
      !run (self, "INSERT OR ABORT INTO main.\"%w\" (%s%s) SELECT %s%s FROM theirs.\"%w\"", name,
            rowid, columns, rowid, columns, name))
    return FALSE;
  /* Only a database with AUTOINCREMENT has this table. */
  run (self,
       "UPDATE main.sqlite_sequence AS s SET seq = max(s.seq, t.seq) FROM theirs.sqlite_sequence "
       "AS t WHERE s.name = %Q AND t.name = s.name",
       name);
  return TRUE;
}

static gboolean
exists (KeepConnection *self, const Object *object)
{
  return run (self, "SELECT count(*) FROM main.sqlite_schema WHERE type = %Q AND name = %Q",
              object->type, object->name);
}

static gboolean
take_theirs (KeepConnection *self, const Object *object)
{
  if (object->ours != NULL && g_strcmp0 (object->ours, object->theirs) != 0 &&
      !run (self, "DROP %s IF EXISTS main.\"%w\"", object->type, object->name))
    return FALSE;
  if (object->theirs == NULL)
    return TRUE;
  return (exists (self, object) ||
          (g_str_has_prefix (object->theirs, "CREATE ") && run (self, "%s", object->theirs))) &&
         (!has_rows (object, object->theirs) || copy_rows (self, object->name));
}

/* Removes the rows that they removed, and adds those that they added. @on_clash is SQL's word for
 * what happens if both sides gave a key to different rows. */
static gboolean
merge_rows (KeepConnection *self, const Object *object, const char *on_clash)
{
  const char *name = object->name;
  g_autofree char *columns = join_columns (self, name, "#", ",");
  g_autofree char *match = join_columns (self, name, "gone.# IS kept.#", " AND ");
  g_autofree char *base =
      object->base != NULL
          ? ask (self, "SELECT printf(' EXCEPT SELECT %%s FROM base.\"%%w\"', %Q, %Q)", columns,
                 name)
          : g_strdup ("");

  if (columns == NULL || match == NULL || base == NULL)
    return FALSE;
  return (object->base == NULL ||
          run (self,
               "WITH gone AS MATERIALIZED (SELECT * FROM base.\"%w\" EXCEPT SELECT * FROM "
               "theirs.\"%w\") DELETE FROM main.\"%w\" AS kept WHERE EXISTS (SELECT 1 FROM gone "
               "WHERE %s)",
               name, name, name, match)) &&
         run (self,
              "INSERT OR %s INTO main.\"%w\" (%s) SELECT %s FROM theirs.\"%w\"%s EXCEPT SELECT "
              "%s FROM main.\"%w\"",
              on_clash, name, columns, columns, name, base, columns, name);
}

static gboolean
has_one_definition (const Object *object)
{
  return has_rows (object, object->ours) && g_strcmp0 (object->ours, object->theirs) == 0 &&
         (object->base == NULL || g_str_equal (object->base, object->ours));
}

static gboolean
merge_object (KeepConnection *self, const Object *object)
{
  gboolean is_alike = g_strcmp0 (object->ours, object->theirs) == 0;

  /* Replacing a table has dropped its indexes and triggers. */
  if (is_alike && !has_rows (object, object->ours))
    return take_theirs (self, object);
  if (is_untouched (self, object, "theirs", object->theirs))
    return TRUE;
  /* Our triggers have written their side's changes to the room into it. */
  if (is_alike && !have_same_rows (self, object->name, "main", "ours"))
    return TRUE;
  if (is_untouched (self, object, "main", object->ours))
    return take_theirs (self, object);
  return has_one_definition (object) && merge_rows (self, object, "ABORT");
}

/* For an object that cannot be merged. Only the rows that clash come from one side. */
static gboolean
settle_object (KeepConnection *self, const Object *object, gboolean favours_theirs)
{
  if (has_one_definition (object))
    return merge_rows (self, object, favours_theirs ? "REPLACE" : "IGNORE");
  return favours_theirs && take_theirs (self, object);
}

/* Whether @object is one of the tables in which the virtual table @owner keeps its rows. */
static gboolean
is_kept_by (const Object *object, const Object *owner)
{
  return owner->ours != NULL && g_str_has_prefix (owner->ours, "CREATE VIRTUAL ") &&
         g_strcmp0 (owner->ours, owner->theirs) == 0 && has_one_definition (object) &&
         g_str_has_prefix (object->name, owner->name) && object->name[strlen (owner->name)] == '_';
}

/* The tables of a virtual one, such as a full-text index, refer to each other, so all come from one
 * side. Returns FALSE if both sides changed them. */
static gboolean
merge_virtual_table (KeepConnection *self,
                     GArray *objects,
                     const Object *owner,
                     gboolean favours_theirs)
{
  g_autoptr (GPtrArray) parts = g_ptr_array_new ();
  gboolean have_we_changed = FALSE;
  gboolean have_they_changed = FALSE;
  gboolean do_sides_differ = FALSE;
  gboolean is_written_by_triggers = FALSE;
  gboolean is_taken;

  for (guint i = 0; i < objects->len; i++)
    {
      Object *part = &g_array_index (objects, Object, i);

      if (!is_kept_by (part, owner))
        continue;
      part->is_merged = TRUE;
      g_ptr_array_add (parts, part);
      have_we_changed |= !is_untouched (self, part, "ours", part->ours);
      have_they_changed |= !is_untouched (self, part, "theirs", part->theirs);
      do_sides_differ |= !have_same_rows (self, part->name, "ours", "theirs");
      is_written_by_triggers |= !have_same_rows (self, part->name, "main", "ours");
    }
  if (!have_they_changed || !do_sides_differ || is_written_by_triggers)
    return TRUE;
  is_taken = !have_we_changed || favours_theirs;
  run (self, "BEGIN");
  for (guint i = 0; is_taken && i < parts->len; i++)
    is_taken = take_theirs (self, parts->pdata[i]);
  run (self, is_taken ? "COMMIT" : "ROLLBACK");
  return is_taken && !have_we_changed;
}

static gboolean
attach (KeepConnection *self, const char *schema, GBytes *image, GError **error)
{
  g_autofree char *sql = g_strconcat ("ATTACH ':memory:' AS ", schema, NULL);

  return keep_connection_run (self, sql, error) &&
         (image == NULL || keep_connection_load_image (self, schema, image, error));
}

/* With a writable schema, SQLite reads what it can of a file that was cut short. */
static gboolean
has_user_objects (GBytes *image)
{
  g_autoptr (KeepConnection) reader =
      image != NULL ? keep_connection_open_image (image, "", NULL) : NULL;

  return reader != NULL && keep_connection_run (reader, "PRAGMA writable_schema = ON", NULL) &&
         keep_connection_has_user_objects (reader);
}

/* Whether their side can have added, changed or dropped a table or the like of people's own. */
gboolean
keep_images_have_user_objects (const KeepImages *sides)
{
  return has_user_objects (sides->theirs) || has_user_objects (sides->base);
}

/* Virtual columns take no room in a row, so the table's definition is all that changes. */
static void
take_virtual_columns (KeepConnection *self)
{
  g_autofree char *ours = ask (self, "SELECT sql FROM main.sqlite_schema WHERE name = 'records'");
  g_autofree char *test = ours != NULL && *ours != '\0' && strchr (ours, '\'') == NULL
                              ? keep_dup_extension_test (ours, "theirs")
                              : NULL;
  g_autofree char *theirs =
      test != NULL
          ? ask (self, "SELECT sql FROM theirs.sqlite_schema AS s WHERE name = 'records' AND %s",
                 test)
          : NULL;

  if (theirs == NULL || *theirs == '\0')
    return;
  run (self, "UPDATE main.sqlite_schema SET sql = %Q WHERE name = 'records'", theirs);
  keep_connection_run (self, "PRAGMA writable_schema = RESET; PRAGMA writable_schema = ON", NULL);
}

static KeepConnection *
open_sides (GBytes *merged, const KeepImages *sides, const char *path, GError **error)
{
  g_autoptr (KeepConnection) self = keep_connection_open_copy (merged, path, error);

  if (self == NULL ||
      !keep_connection_run (self, "PRAGMA secure_delete = ON; PRAGMA writable_schema = ON",
                            error) ||
      !attach (self, "base", sides->base, error) || !attach (self, "ours", sides->ours, error) ||
      !attach (self, "theirs", sides->theirs, error))
    return NULL;
  self->has_user_rules = TRUE;
  take_virtual_columns (self);
  return g_steal_pointer (&self);
}

static gboolean
breaks_unique_index (KeepConnection *self, const Object *object)
{
  return g_str_equal (object->type, "index") &&
         sqlite3_extended_errcode (self->db) == SQLITE_CONSTRAINT_UNIQUE;
}

/* If @needs_indexes, an index that the rows do not satisfy is an error. */
static GBytes *
merge_sides (GBytes *merged,
             const KeepImages *sides,
             const char *path,
             gboolean needs_indexes,
             GStrvBuilder *conflicts,
             GError **error)
{
  g_autoptr (KeepConnection) self = NULL;
  g_autoptr (GArray) objects = NULL;

  if (!keep_images_have_user_objects (sides))
    return g_bytes_ref (merged);
  self = open_sides (merged, sides, path, error);
  if (self == NULL)
    return NULL;
  objects = list_objects (self);
  for (guint i = 0; i < objects->len; i++)
    {
      const Object *object = &g_array_index (objects, Object, i);
      gboolean is_settled;

      if (object->is_merged)
        continue;
      if (sides->ours != NULL && !has_rows (object, object->ours) &&
          !merge_virtual_table (self, objects, object, sides->favours_theirs))
        g_strv_builder_add (conflicts, object->name);
      run (self, "BEGIN");
      if (merge_object (self, object) && run (self, "COMMIT"))
        continue;
      if (needs_indexes && breaks_unique_index (self, object))
        {
          keep_connection_fail (self, error);
          return NULL;
        }
      run (self, "ROLLBACK");
      run (self, "BEGIN");
      is_settled = sides->ours != NULL && settle_object (self, object, sides->favours_theirs);
      run (self, is_settled ? "COMMIT" : "ROLLBACK");
      if (conflicts != NULL)
        g_strv_builder_add (conflicts, object->name);
    }
  return keep_connection_dup_image (self, error);
}

/* @merged, with what their side did to people's objects. @conflicts gets the names of those in
 * which the sides clash. */
GBytes *
keep_database_merge_user_tables (GBytes *merged,
                                 const KeepImages *sides,
                                 const char *path,
                                 GStrvBuilder *conflicts,
                                 GError **error)
{
  return merge_sides (merged, sides, path, FALSE, conflicts, error);
}

/* @fresh, with the objects that people have added to @old. @lost, unless NULL, gets the names of
 * those that cannot be read. An index that the rows do not satisfy is an error. */
GBytes *
keep_database_carry_user_tables (
    GBytes *fresh, GBytes *old, const char *path, GStrvBuilder *lost, GError **error)
{
  return merge_sides (fresh, &(KeepImages){ .theirs = old }, path, TRUE, lost, error);
}

/* The same, but leaves out whatever does not fit. */
GBytes *
keep_database_carry_fitting_tables (GBytes *fresh, GBytes *old, const char *path, GError **error)
{
  return merge_sides (fresh, &(KeepImages){ .theirs = old }, path, FALSE, NULL, error);
}

gboolean
keep_images_differ_in_user_objects (GBytes *a, GBytes *b)
{
  KeepImages sides = { a, NULL, b };
  g_autoptr (KeepConnection) self = NULL;
  g_autoptr (GArray) objects = NULL;

  if (!keep_images_have_user_objects (&sides))
    return FALSE;
  self = open_sides (a, &sides, "", NULL);
  if (self == NULL)
    return TRUE;
  objects = list_objects (self);
  for (guint i = 0; i < objects->len; i++)
    {
      const Object *object = &g_array_index (objects, Object, i);

      if (!is_untouched (self, object, "theirs", object->theirs))
        return TRUE;
    }
  return FALSE;
}

/* Whether its list of tables can be read, and is that of a room. */
gboolean
keep_image_lists_tables (GBytes *image)
{
  g_autoptr (KeepConnection) reader = keep_connection_open_image (image, "", NULL);

  return reader != NULL &&
         keep_connection_run (reader, "PRAGMA writable_schema = ON; SELECT sql FROM sqlite_schema",
                              NULL) &&
         run (reader, "SELECT count(*) FROM sqlite_schema WHERE name = 'spare_header'");
}

/* @backup, with people's objects as they are in @present, which may be damaged. @reverted gets the
 * names of those that stay as in the backup: the other lacks them, they cannot be read there, or
 * the backup's rows do not satisfy them. */
GBytes *
keep_database_update_user_tables (
    GBytes *backup, GBytes *present, const char *path, GStrvBuilder *reverted, GError **error)
{
  KeepImages sides = { backup, NULL, keep_image_lists_tables (present) ? present : NULL };
  g_autoptr (KeepConnection) self = NULL;
  g_autoptr (GArray) objects = NULL;

  if (!keep_images_have_user_objects (&sides))
    return g_bytes_ref (backup);
  self = open_sides (backup, &sides, path, error);
  if (self == NULL)
    return NULL;
  objects = list_objects (self);
  for (guint i = 0; i < objects->len; i++)
    {
      const Object *object = &g_array_index (objects, Object, i);

      if (exists (self, object) && is_untouched (self, object, "theirs", object->theirs))
        continue;
      run (self, "BEGIN");
      if (object->theirs != NULL && take_theirs (self, object) && run (self, "COMMIT"))
        continue;
      run (self, "ROLLBACK");
      g_strv_builder_add (reverted, object->name);
    }
  return keep_connection_dup_image (self, error);
}
