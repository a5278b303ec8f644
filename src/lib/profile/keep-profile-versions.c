/* A game's migrations, and the versions that follow from them: the newest that any leads to. */

#include "config.h"

#include "base/keep-error-private.h"
#include "profile/keep-profile-private.h"
#include "json/keep-json-private.h"

static void
clear_migration (gpointer data)
{
  KeepMigration *migration = data;

  if (migration->destroy != NULL)
    migration->destroy (migration->user_data);
  g_free (migration->subject);
}

/* The sort is stable, so those of one version keep the profile's order. */
static int
compare_migrations (gconstpointer a, gconstpointer b)
{
  gint64 first = ((const KeepMigration *) a)->to;
  gint64 second = ((const KeepMigration *) b)->to;

  return (first > second) - (first < second);
}

static gboolean
step_is_sound (KeepJson step, gboolean is_for_terrain)
{
  g_autofree char *at = keep_json_dup_string (keep_json_member (step, "at"));
  g_autofree char *to = keep_json_dup_string (keep_json_member (step, "to"));
  KeepJson op = keep_json_member (step, "op");

  if (is_for_terrain || keep_json_is_string (op, "remap"))
    return is_for_terrain && keep_json_is_string (op, "remap") &&
           keep_json_member (step, "values").text != NULL;
  if (at == NULL || *at == '\0' || !keep_json_pointer_require_valid (at, NULL))
    return FALSE;
  if (keep_json_is_string (op, "rename"))
    return to != NULL && *to != '/';
  if (keep_json_is_string (op, "move"))
    return to != NULL && *to != '\0' && keep_json_pointer_require_valid (to, NULL);
  return keep_json_is_string (op, "remove") ||
         keep_json_member (step, keep_json_is_string (op, "map") ? "values" : "value").text != NULL;
}

static gboolean
is_kind (KeepProfile *self, const char *name)
{
  KeepKind kind;
  gboolean is_found = keep_profile_find_kind (self, name, &kind);

  for (guint i = 0; !is_found && i < self->games_layouts->len; i++)
    {
      g_autoptr (KeepProfile) narrow = keep_profile_narrow (self, self->games_layouts->pdata[i]);

      is_found = keep_profile_find_kind (narrow, name, &kind);
    }
  return is_found;
}

static void
read_migration (KeepProfile *self, KeepJson json)
{
  KeepJson list = keep_json_member (json, "for");
  KeepJson component = keep_json_member (json, "component");
  KeepMigration migration = { keep_json_dup_string (list.text != NULL ? list : component),
                              list.text == NULL, .steps = keep_json_member (json, "steps") };

  if ((list.text != NULL) == (component.text != NULL))
    keep_profile_complain (self, json, _ ("A migration needs either “for” or “component”"));
  else if (!migration.is_component && migration.subject != NULL &&
           !g_str_equal (migration.subject, "terrain") && !is_kind (self, migration.subject))
    keep_profile_complain (self, list, _ ("This is neither “terrain” nor a kind of record"));
  for (KeepJsonIter iter = keep_json_iter (migration.steps); keep_json_iter_next (&iter);)
    if (!step_is_sound (iter.value, keep_json_is_string (list, "terrain")))
      keep_profile_complain (
          self, iter.value,
          _ ("This step is incomplete or out of place. The terrain takes only remap, with "
             "“values”. The others need a pointer in “at”, and rename a name in “to”, move a "
             "pointer in “to”, default a “value”, and map “values”"));
  if (migration.subject != NULL && keep_json_get_int (keep_json_member (json, "to"), &migration.to))
    g_array_append_val (self->migrations, migration);
  else
    g_free (migration.subject);
}

void
keep_profile_load_migrations (KeepProfile *self)
{
  self->migrations = g_array_new (FALSE, FALSE, sizeof (KeepMigration));
  g_array_set_clear_func (self->migrations, clear_migration);
  for (KeepJsonIter iter = keep_json_iter (keep_json_member (self->json, "migrations"));
       keep_json_iter_next (&iter);)
    read_migration (self, iter.value);
  g_array_sort (self->migrations, compare_migrations);
}

/**
 * keep_profile_add_migration:
 * @self: a profile
 * @subject: a kind of record, such as "players", or a component's name
 * @is_component: whether @subject is a component
 * @to: the version that @func leads to, from 2 up
 * @func: (scope notified): the function
 * @user_data: (closure func): for @func
 * @destroy: (nullable): frees @user_data
 *
 * Adds a step that is written in C. Call this before a room uses the profile.
 */
void
keep_profile_add_migration (KeepProfile *self,
                            const char *subject,
                            gboolean is_component,
                            gint64 to,
                            KeepMigrateFunc func,
                            gpointer user_data,
                            GDestroyNotify destroy)
{
  g_return_if_fail (KEEP_IS_PROFILE (self));
  g_return_if_fail (subject != NULL);
  g_return_if_fail (func != NULL);
  g_return_if_fail (to >= 2);

  g_array_append_vals (self->migrations,
                       &(KeepMigration){ g_strdup (subject), is_component, to, KEEP_JSON_NONE, func,
                                         user_data, destroy },
                       1);
  g_array_sort (self->migrations, compare_migrations);
}

/**
 * keep_profile_get_version:
 * @self: a profile
 * @subject: a kind of record, "terrain", or a component's name
 * @is_component: whether @subject is a component
 *
 * Tells what a migration leads to.
 *
 * Returns: the newest version of it that the profile knows
 */
gint64
keep_profile_get_version (KeepProfile *self, const char *subject, gboolean is_component)
{
  g_return_val_if_fail (KEEP_IS_PROFILE (self), 0);
  g_return_val_if_fail (subject != NULL, 0);

  gint64 newest = 1;

  for (guint i = 0; i < self->migrations->len; i++)
    {
      const KeepMigration *migration = &g_array_index (self->migrations, KeepMigration, i);

      if (migration->is_component == is_component && g_str_equal (migration->subject, subject))
        newest = MAX (newest, migration->to);
    }
  return newest;
}

/* Reads an `rv` or `terrainRv`: 1 if it is absent, and 0 if it is no version. */
gint64
keep_read_version (KeepJson value)
{
  gint64 version = value.text == NULL;

  keep_json_get_int (value, &version);
  return MAX (version, 0);
}

static void
put_version (char **text, const char *object, gint64 version)
{
  g_autofree char *pointer = keep_json_pointer_append (object, "rv");
  g_autofree char *number = g_strdup_printf ("%" G_GINT64_FORMAT, version);
  KeepJson root = keep_json_wrap (*text);
  char *versioned;

  if (version == 1 || keep_json_get_kind (keep_json_lookup (root, object)) != KEEP_JSON_OBJECT ||
      keep_json_lookup (root, pointer).text != NULL)
    return;
  versioned = keep_json_set (root, pointer, number, NULL);
  g_free (*text);
  *text = versioned;
}

/* A new record is in today's shape, and must say so, or it would be migrated. */
void
keep_profile_put_versions (KeepProfile *self, KeepKind kind, char **text)
{
  put_version (text, "",
               keep_profile_get_version (self, keep_profile_get_kind_name (self, kind), FALSE));
  for (guint i = 0; i < self->migrations->len; i++)
    {
      const KeepMigration *migration = &g_array_index (self->migrations, KeepMigration, i);
      g_autofree char *pointer = keep_json_pointer_append ("", migration->subject);

      if (migration->is_component)
        put_version (text, pointer, keep_profile_get_version (self, migration->subject, TRUE));
    }
}
