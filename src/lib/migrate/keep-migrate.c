/* Brings a room up to date: the format, then the tiles' numbers, then each record and its
 * components. Whatever is migrated gets its new version, so a second run finds nothing to do. */

#include "config.h"

#include "base/keep-error-private.h"
#include "base/keep-secrets.h"
#include "base/keep-text.h"
#include "migrate/keep-migrate-private.h"
#include "json/keep-json-private.h"
#include "json/keep-splices-private.h"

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

static gboolean
concerns_layout (KeepProfile *profile, const KeepMigration *migration)
{
  KeepKind kind;

  if (keep_migration_is_for (migration, "terrain"))
    return profile->layout->layers->len > 0;
  if (!migration->is_component)
    return keep_profile_find_kind (profile, migration->subject, &kind);
  for (kind = 0; kind < keep_profile_count_kinds (profile); kind++)
    if (keep_profile_has_kind (profile, kind))
      return TRUE;
  return FALSE;
}

/* What keep_snapshot_get_terrain_version() gives for a room that is up to date. */
gint64
keep_profile_get_terrain_goal (KeepProfile *self)
{
  gint64 newest = 1;

  if (!keep_profile_has_games_layout (self))
    return keep_profile_get_version (self, "terrain", FALSE);
  for (guint i = 0; i < self->migrations->len; i++)
    if (concerns_layout (self, keep_profile_get_migration (self, i)))
      newest = MAX (newest, keep_profile_get_migration (self, i)->to);
  return newest;
}

static KeepJson
find_version (KeepSnapshot *self)
{
  return keep_profile_has_games_layout (self->profile)
             ? keep_layout_look_up (self->header, self->profile->layout->version)
             : keep_json_member (self->header, "terrainRv");
}

/**
 * keep_snapshot_get_terrain_version:
 *
 * Returns: the version that its tiles are in: the room's `terrainRv`, or in a game's layout the
 *   save's own version. It is 0 where that cannot be known, as when the file has lost it.
 */
gint64
keep_snapshot_get_terrain_version (KeepSnapshot *self)
{
  KeepJson value = find_version (self);
  gint64 version;

  if (!keep_profile_has_games_layout (self->profile))
    return value.text == NULL && self->noted_terrain_version > 1 ? 0 : keep_read_version (value);
  if (!keep_json_get_int (value, &version) || version < 0 ||
      MAX (version, 1) < self->noted_terrain_version)
    return 0;
  return MAX (version, 1);
}

/* Says why the version is not known. */
char *
keep_snapshot_describe_doubt (KeepSnapshot *self)
{
  const char *pointer = self->profile->layout->version;
  long long noted = self->noted_terrain_version;
  gint64 version;

  if (!keep_profile_has_games_layout (self->profile))
    return find_version (self).text == NULL
               ? g_strdup_printf (_ ("The terrain was once in version %lld, but the room has lost "
                                     "its “terrainRv”, so its tiles may be remapped already"),
                                  noted)
               : g_strdup (_ ("The room’s “terrainRv” is no version, so its tiles may be remapped "
                              "already"));
  if (pointer == NULL)
    return g_strdup (_ ("The layout names no “version” in the save, so a migration could run "
                        "twice"));
  if (!keep_json_get_int (find_version (self), &version) || version < 0)
    return g_strdup_printf (
        _ ("The save has no whole number at %s for its version, so a migration could run twice"),
        pointer);
  return g_strdup_printf (
      _ ("The save was once in version %lld and now says %lld, so it may be migrated already"),
      noted, (long long) version);
}

/* Whether it would be migrated otherwise in one version than in another. */
gboolean
keep_snapshot_depends_on_version (KeepSnapshot *self, gboolean *depends, GError **error)
{
  *depends = keep_profile_get_terrain_goal (self->profile) > 1;
  return !*depends || keep_profile_has_games_layout (self->profile) ||
         keep_snapshot_has_remapped_tiles (self, depends, error);
}

/* It goes before the tiles, so that a file which is cut short cannot keep them and lose it. */
static gboolean
stamp_own_room (KeepTransaction *self, const char *number, GError **error)
{
  KeepSnapshot *snapshot = self->room->snapshot;
  g_autofree char *stamped = NULL;

  if (find_version (snapshot).text != NULL)
    return keep_transaction_put_header (self, "/terrainRv", number, error);
  for (KeepJsonIter iter = keep_json_iter (snapshot->header); keep_json_iter_next (&iter);)
    if (stamped == NULL &&
        (keep_json_is_string (iter.key, "terrain") || keep_json_is_string (iter.key, "layers") ||
         keep_json_is_string (iter.key, "chunks")))
      {
        g_autoptr (KeepSplices) splices = keep_splices_new (snapshot->header);

        keep_splices_insert (splices, snapshot->header.text, iter.value.text,
                             keep_json_wrap ("\"terrainRv\""), number);
        stamped = keep_splices_apply (splices, snapshot->header);
      }
  return stamped != NULL ? keep_transaction_put_header (self, "", stamped, error)
                         : keep_transaction_put_header (self, "/terrainRv", number, error);
}

/**
 * keep_transaction_set_terrain_version:
 *
 * Says which version the room's tiles are in, and changes none of them. This is how a user answers
 * where keep_snapshot_get_terrain_version() cannot know.
 *
 * Returns: whether it was done
 */
gboolean
keep_transaction_set_terrain_version (KeepTransaction *self, gint64 version, GError **error)
{
  KeepSnapshot *snapshot = self->room->snapshot;
  const char *pointer = snapshot->profile->layout->version;
  gboolean is_games = keep_profile_has_games_layout (snapshot->profile);
  KeepJson old = find_version (snapshot);
  const char *quote = is_games && keep_json_get_kind (old) == KEEP_JSON_STRING ? "\"" : "";
  g_autofree char *number = g_strdup_printf ("%s%" G_GINT64_FORMAT "%s", quote, version, quote);
  g_autofree char *doubt = NULL;
  gint64 declared;

  if (version < 1)
    return keep_fail (error, KEEP_ERROR_INVALID, _ ("A version is a whole number from 1 up"));
  if (is_games && !keep_json_get_int (old, &declared))
    {
      doubt = keep_snapshot_describe_doubt (snapshot);
      return keep_fail (error, KEEP_ERROR_INVALID, "%s", doubt);
    }
  if (is_games ? !keep_transaction_put_header (self, pointer, number, error)
               : !stamp_own_room (self, number, error))
    return FALSE;
  if (is_games)
    keep_room_get_writable (self->room)->noted_terrain_version = 0;
  keep_transaction_announce (self);
  return TRUE;
}

static gboolean
check_known (KeepSnapshot *snapshot, GError **error)
{
  g_autofree char *doubt = keep_snapshot_describe_doubt (snapshot);
  gboolean depends;
  gint64 declared;

  if (!keep_snapshot_depends_on_version (snapshot, &depends, error))
    return FALSE;
  if (depends && keep_profile_has_games_layout (snapshot->profile) &&
      !keep_json_get_int (find_version (snapshot), &declared))
    return keep_fail (error, KEEP_ERROR_PROFILE, "%s", doubt);
  return !depends ||
         keep_fail (error, KEEP_ERROR_INVALID,
                    _ ("%s. Look at it, and say which version it is in: “tilekeep migrate FILE "
                       "--from N”"),
                    doubt);
}

/* The version must be the right member, and must count nothing but what is migrated with it. */
static gboolean
check_games_layout (KeepProfile *profile, GError **error)
{
  const KeepLayout *layout = profile->layout;

  if (layout->origin == KEEP_LAYOUT_GUESSED)
    return keep_fail (error, KEEP_ERROR_PROFILE,
                      _ ("The layout of this save is only a guess, so it cannot be migrated yet. "
                         "Look it over and keep it: in the editor, or with “tilekeep profile "
                         "init”"));
  if (layout->rooms != NULL && g_strv_length (layout->rooms) > 1 &&
      !(g_str_has_prefix (layout->version, layout->room_pointer) &&
        layout->version[strlen (layout->room_pointer)] == '/'))
    return keep_fail (error, KEEP_ERROR_PROFILE,
                      _ ("The file’s rooms share one version, so migrating one would pass the "
                         "others off as migrated"));
  return TRUE;
}

static gboolean
migrate_content (KeepMigrator *self, GError **error)
{
  gboolean is_games = keep_profile_has_games_layout (self->profile);

  if (self->from >= self->goal.terrain || self->goal.terrain == 1)
    return is_games || keep_migrate_records (self, error);
  if (self->from == 0 && !check_known (self->transaction->room->snapshot, error))
    return FALSE;
  if ((is_games && !check_games_layout (self->profile, error)) ||
      !keep_migrate_terrain (self, error) || !keep_migrate_records (self, error))
    return FALSE;
  keep_migrator_note (self, is_games ? _ ("save") : "terrain", self->goal.terrain,
                      _ ("stamp the version"), 1);
  return keep_transaction_set_terrain_version (self->transaction, self->goal.terrain, error);
}

/* Gives the log. The format's version goes up only with a goal that is the newest of everything. */
GStrv
keep_transaction_reach (KeepTransaction *self,
                        KeepGoal goal,
                        KeepProgress *progress,
                        GError **error)
{
  g_autoptr (GPtrArray) lines = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GHashTable) counts = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (KeepProfile) profile = g_object_ref (self->room->snapshot->profile);
  gint64 from = keep_snapshot_get_terrain_version (self->room->snapshot);
  KeepMigrator migrator = { self, profile, goal, progress, from, lines, counts };

  if (profile->unreadable || profile->has_faulty_migrations)
    {
      keep_set_error (error, KEEP_ERROR_PROFILE,
                      _ ("The profile’s migrations are faulty or unreadable, so none was run"));
      return NULL;
    }
  if ((goal.records == NULL && !migrate_format (&migrator, error)) ||
      !migrate_content (&migrator, error))
    return NULL;
  self->room->is_migrated |= lines->len > 0;
  keep_transaction_announce (self);
  return write_log (&migrator);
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
  KeepGoal newest = { keep_profile_get_terrain_goal (self->room->snapshot->profile) };

  return keep_transaction_reach (self, newest, progress, error);
}
