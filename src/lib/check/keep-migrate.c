/* Brings a room up to date: the format, then the tiles' numbers, then each record and its
 * components. Whatever is migrated gets its new version, so a second run finds nothing to do. */

#include "config.h"

#include "base/keep-error-private.h"
#include "base/keep-secrets.h"
#include "base/keep-text.h"
#include "check/keep-migrate-private.h"
#include "check/keep-steps-private.h"
#include "json/keep-json-private.h"

/* Entry N leads from format N to N + 1. A step without a function changes only the number. */
static const struct
{
  const char *description;
  gboolean (*apply) (KeepTransaction *transaction, GError **error);
} format_steps[KEEP_FORMAT_VERSION] = {
  { N_ ("stamp the version") },
};

/* Counts one more use of a line of the log. */
void
keep_migrator_note (
    KeepMigrator *self, const char *subject, gint64 to, const char *what, guint64 count)
{
  char *line = g_strdup_printf (_ ("%s to version %lld: %s"), subject, (long long) to, what);
  gsize before = GPOINTER_TO_SIZE (g_hash_table_lookup (self->counts, line));

  if (!g_hash_table_contains (self->counts, line))
    g_ptr_array_add (self->lines, g_strdup (line));
  g_hash_table_insert (self->counts, line, GSIZE_TO_POINTER (before + count));
}

static gboolean
migrate_format (KeepMigrator *self, GError **error)
{
  KeepVersion version = self->transaction->room->snapshot->version;

  if (version.state != KEEP_VERSION_OLDER)
    return TRUE;
  for (gint64 from = version.number; from < KEEP_FORMAT_VERSION; from++)
    {
      g_autofree char *next = g_strdup_printf ("%" G_GINT64_FORMAT, from + 1);

      if ((format_steps[from].apply != NULL &&
           !format_steps[from].apply (self->transaction, error)) ||
          !keep_transaction_put_header (self->transaction, "/v", next, error))
        return FALSE;
      keep_migrator_note (self, _ ("format"), from + 1, _ (format_steps[from].description), 1);
    }
  return TRUE;
}

static gboolean
run_function (KeepMigrator *self, const KeepMigration *migration, char **text, GError **error)
{
  g_autofree char *result = migration->func (keep_json_wrap (*text), migration->user_data, error);
  KeepJson value;

  if (result == NULL || !keep_json_parse (result, -1, &value, error))
    return FALSE;
  if (keep_json_get_kind (value) != KEEP_JSON_OBJECT)
    return keep_fail (error, KEEP_ERROR_INVALID, _ ("A record must be a JSON object"));
  g_free (*text);
  *text = g_strndup (value.text, value.length);
  keep_migrator_note (self, migration->subject, migration->to, _ ("the game’s own step"), 1);
  return TRUE;
}

static gboolean
run_steps (KeepMigrator *self, const KeepMigration *migration, char **text, GError **error)
{
  for (KeepJsonIter iter = keep_json_iter (migration->steps); keep_json_iter_next (&iter);)
    {
      g_autofree char *before = g_strdup (*text);
      g_autofree char *what = keep_step_describe (iter.value);

      if (!keep_step_apply (iter.value, text, error))
        return FALSE;
      keep_migrator_note (self, migration->subject, migration->to, what,
                          !g_str_equal (before, *text));
    }
  return TRUE;
}

static gboolean
set_version (KeepMigrator *self, const char *subject, gint64 version, char **text, GError **error)
{
  g_autofree char *number = g_strdup_printf ("%" G_GINT64_FORMAT, version);
  g_autofree char *before = *text;

  *text = keep_json_set (keep_json_wrap (before), "/rv", number, error);
  keep_migrator_note (self, subject, version, _ ("stamp the version"), 1);
  return *text != NULL;
}

/* Takes one object through the migrations that it has not had. One that is newer stays as it is. */
static gboolean
migrate_object (
    KeepMigrator *self, const char *subject, gboolean is_component, char **text, GError **error)
{
  gint64 version = keep_read_version (keep_json_member (keep_json_wrap (*text), "rv"));
  gint64 newest = keep_profile_get_version (self->profile, subject, is_component);

  if (version == 0 || version >= newest)
    return TRUE;
  for (guint i = 0; i < self->profile->migrations->len; i++)
    {
      const KeepMigration *migration = &g_array_index (self->profile->migrations, KeepMigration, i);

      if (migration->is_component == is_component && migration->to > version &&
          g_str_equal (migration->subject, subject) &&
          !(migration->func != NULL ? run_function : run_steps) (self, migration, text, error))
        return FALSE;
    }
  return set_version (self, subject, newest, text, error);
}

static gboolean migrate_part (KeepMigrator *self, KeepKind kind, char **text, GError **error);

/* Rewrites the objects directly within the value at @pointer: nested records, or else components.
 */
static gboolean
migrate_within (
    KeepMigrator *self, const char *pointer, gboolean are_components, char **text, GError **error)
{
  KeepJson root = keep_json_wrap (*text);
  g_autoptr (GString) out = g_string_new (NULL);
  const char *copied = root.text;

  for (KeepJsonIter iter = keep_json_iter (keep_json_lookup (root, pointer));
       keep_json_iter_next (&iter);)
    {
      g_autofree char *name = keep_json_dup_string (iter.key);
      g_autofree char *inner = NULL;

      if (keep_json_get_kind (iter.value) != KEEP_JSON_OBJECT || (name != NULL) != are_components ||
          (are_components && keep_profile_get_version (self->profile, name, TRUE) == 1))
        continue;
      inner = g_strndup (iter.value.text, iter.value.length);
      if (are_components ? !migrate_object (self, name, TRUE, &inner, error)
                         : !migrate_part (self, KEEP_KIND_ENTITIES, &inner, error))
        return FALSE;
      g_string_append (g_string_append_len (out, copied, iter.value.text - copied), inner);
      copied = keep_json_end (iter.value);
    }
  g_string_append (out, copied);
  g_free (*text);
  *text = g_string_free (g_steal_pointer (&out), FALSE);
  return TRUE;
}

static gboolean
migrate_part (KeepMigrator *self, KeepKind kind, char **text, GError **error)
{
  gboolean is_newer = keep_read_version (keep_json_member (keep_json_wrap (*text), "rv")) >
                      keep_profile_get_version (self->profile, keep_kind_get_name (kind), FALSE);

  if (!migrate_object (self, keep_kind_get_name (kind), FALSE, text, error))
    return FALSE;
  return is_newer ||
         (migrate_within (self, kind == KEEP_KIND_CHUNKS ? "/components" : "", TRUE, text, error) &&
          migrate_within (self, "/children", FALSE, text, error) &&
          (kind != KEEP_KIND_AREAS || migrate_within (self, "/entities", FALSE, text, error)));
}

static gboolean
migrate_records (KeepMigrator *self, KeepKind kind, GError **error)
{
  g_autoptr (GPtrArray) records =
      keep_snapshot_list_records (self->transaction->room->snapshot, kind, error);

  for (guint i = 0; records != NULL && i < records->len; i++)
    {
      KeepRecord *record = records->pdata[i];
      KeepJson json = keep_record_get_json (record);
      g_autofree char *text = g_strndup (json.text, json.length);

      if (!keep_progress_report (self->progress, (kind + (double) i / records->len) / KEEP_N_KINDS,
                                 error))
        return FALSE;
      if (text[0] == '{' && !migrate_part (self, kind, &text, error))
        {
          g_prefix_error (error, "/%s/%u: ", keep_kind_get_name (kind), i);
          return FALSE;
        }
      if (!keep_json_same_text (json, keep_json_wrap (text)) &&
          !keep_transaction_put_text (self->transaction, keep_record_get_handle (record), record,
                                      g_steal_pointer (&text), error))
        return FALSE;
    }
  return records != NULL;
}

static GStrv
write_log (KeepMigrator *self)
{
  g_autoptr (GStrvBuilder) log = g_strv_builder_new ();

  for (guint i = 0; i < self->lines->len; i++)
    {
      g_autofree char *masked = keep_text_dup_masked (self->lines->pdata[i], -1);
      g_autofree char *printable = keep_text_dup_printable (masked, 300);
      g_autofree char *line = g_strdup_printf (
          "%s (%zu)", printable,
          GPOINTER_TO_SIZE (g_hash_table_lookup (self->counts, self->lines->pdata[i])));

      g_strv_builder_add (log, line);
    }
  return g_strv_builder_end (log);
}

/**
 * keep_transaction_migrate:
 * @progress: (nullable):
 *
 * The room's next save keeps the file that it replaces for good.
 *
 * Returns: (transfer full): a line for each step, with how many things it changed
 */
GStrv
keep_transaction_migrate (KeepTransaction *self, KeepProgress *progress, GError **error)
{
  g_autoptr (GPtrArray) lines = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GHashTable) counts = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  KeepProfile *profile = self->room->snapshot->profile;
  KeepMigrator migrator = { self, profile, progress, lines, counts };

  if (profile->unreadable || profile->has_faulty_migrations)
    {
      keep_set_error (error, KEEP_ERROR_PROFILE,
                      _ ("The profile’s migrations are faulty or unreadable, so none was run"));
      return NULL;
    }
  if (!migrate_format (&migrator, error) || !keep_migrate_terrain (&migrator, error))
    return NULL;
  for (KeepKind kind = 0; kind < KEEP_N_KINDS; kind++)
    if (!migrate_records (&migrator, kind, error))
      return NULL;
  self->room->is_migrated |= !keep_change_set_is_empty (self->done);
  keep_transaction_announce (self);
  return write_log (&migrator);
}
