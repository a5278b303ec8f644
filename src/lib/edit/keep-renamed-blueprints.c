/* Gives records the new name of a blueprint that was renamed. */

#include "config.h"

#include "edit/keep-renamed-blueprints.h"
#include "edit/keep-selection.h"
#include "edit/keep-transaction-private.h"
#include "model/keep-part.h"
#include "profile/keep-blueprint.h"
#include "json/keep-json-private.h"

/* The blueprint of @other that has the name of @blueprint as a former one; else NULL. */
static const KeepBlueprint *
find_heir (const KeepBlueprint *blueprint, KeepProfile *other)
{
  const KeepBlueprint *heir = keep_profile_get_blueprint (other, blueprint->name);

  return !blueprint->is_built_in && heir != NULL && !g_str_equal (heir->name, blueprint->name)
             ? heir
             : NULL;
}

/* From each name in @before to that in @after, where they differ. Undoing a renaming counts too. */
GHashTable *
keep_find_renamed_blueprints (KeepProfile *before, KeepProfile *after)
{
  GHashTable *names = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);

  for (guint i = 0; i < keep_profile_get_blueprints (before)->len; i++)
    {
      const KeepBlueprint *old = keep_profile_get_blueprints (before)->pdata[i];
      const KeepBlueprint *heir = find_heir (old, after);

      if (heir != NULL)
        g_hash_table_insert (names, g_strdup (old->name), g_strdup (heir->name));
    }
  for (guint i = 0; i < keep_profile_get_blueprints (after)->len; i++)
    {
      const KeepBlueprint *restored = keep_profile_get_blueprints (after)->pdata[i];
      const KeepBlueprint *old = find_heir (restored, before);

      if (old != NULL && keep_profile_get_blueprint (after, old->name) == NULL)
        g_hash_table_insert (names, g_strdup (old->name), g_strdup (restored->name));
    }
  return names;
}

typedef struct
{
  KeepTransaction *transaction;
  GHashTable *names;
  guint n_changed;
} Renaming;

static gboolean
rename_in_part (const KeepRecord *record, const KeepPart *part, gpointer data, GError **error)
{
  Renaming *self = data;
  g_autofree char *old = keep_json_dup_string (keep_json_member (part->json, "blueprint"));
  const char *name = old != NULL ? g_hash_table_lookup (self->names, old) : NULL;
  g_autofree char *pointer = NULL;
  g_autofree char *json = NULL;

  if (name == NULL)
    return TRUE;
  pointer = g_strconcat (part->pointer, "/blueprint", NULL);
  json = keep_json_quote (name);
  self->n_changed++;
  return keep_transaction_set_field (self->transaction, keep_record_get_handle (record), pointer,
                                     json, error);
}

/* Changes each `blueprint` that is one of @names, in children and residents too. */
gboolean
keep_transaction_rename_blueprints (KeepTransaction *self,
                                    GHashTable *names,
                                    guint *n_changed,
                                    KeepProgress *progress,
                                    GError **error)
{
  Renaming renaming = { self, names };
  gboolean is_done = keep_snapshot_foreach_part (keep_transaction_get_snapshot (self),
                                                 rename_in_part, &renaming, progress, error);

  *n_changed = renaming.n_changed;
  return is_done;
}
