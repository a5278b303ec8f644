#include "config.h"

#include "diff/keep-goods-private.h"
#include "storage/backup/keep-zip-builds.h"
#include "storage/keep-catalog-internal.h"
#include "storage/keep-store-internal.h"
#include "storage/keep-store-private.h"
#include "storage/keep-verdict-private.h"

/* NULL if @backup holds no sound room. */
static KeepRoom *
load_room (const KeepBackup *backup, KeepProfile *profile)
{
  g_autoptr (KeepRoom) room = keep_backup_load (backup, profile, NULL, NULL);

  return room != NULL && keep_judge_load (room, NULL) == KEEP_VERDICT_ROOM ? g_steal_pointer (&room)
                                                                           : NULL;
}

static KeepVerdict
judge_file (const char *path, KeepProfile *profile, KeepRoom **room)
{
  g_autoptr (GBytes) bytes = keep_dup_current_content (path, FALSE, NULL, NULL);

  return bytes != NULL ? keep_judge_bytes (bytes, path, profile, room, NULL, NULL)
                       : KEEP_VERDICT_UNKNOWN;
}

/* NULL if the file holds no sound room. */
static KeepRoom *
load_file (const char *path, KeepProfile *profile)
{
  g_autoptr (KeepRoom) room = NULL;

  return judge_file (path, profile, &room) == KEEP_VERDICT_ROOM ? g_steal_pointer (&room) : NULL;
}

/* Adds the folder's rooms that have none of @names to the spared ones, and returns them by id. */
static GHashTable *
spare_other_files (KeepZipPlan *self, GStrv names, const char *folder, KeepProfile *profile)
{
  GHashTable *paths_by_id = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GHashTable) zipped = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (KeepCatalog) catalog = keep_catalog_new (folder);
  g_auto (GStrv) paths = keep_catalog_list_current (catalog, NULL);

  for (gsize i = 0; names[i] != NULL; i++)
    g_hash_table_add (zipped, names[i]);
  for (gsize i = 0; paths != NULL && paths[i] != NULL; i++)
    {
      g_autofree char *name = g_path_get_basename (paths[i]);
      g_autoptr (KeepRoom) room = NULL;
      KeepVerdict verdict = g_hash_table_contains (zipped, name)
                                ? KEEP_VERDICT_OTHER
                                : judge_file (paths[i], profile, &room);
      char *path;

      if (verdict == KEEP_VERDICT_OTHER)
        continue;
      path = g_strdup (paths[i]);
      g_ptr_array_add (self->spared, path);
      if (verdict == KEEP_VERDICT_ROOM)
        g_hash_table_insert (paths_by_id, keep_room_dup_served_id (room, path), path);
    }
  return paths_by_id;
}

/* A room that has been renamed or converted since is restored into its present file, so that no
 * two files have its id. */
static void
follow_renamed_room (KeepZipPlan *self,
                     KeepZipStep *step,
                     GHashTable *paths_by_id,
                     KeepProfile *profile)
{
  g_autoptr (KeepRoom) room = load_room (step->backup, profile);
  g_autofree char *id = room != NULL ? keep_room_dup_served_id (room, step->path) : NULL;
  char *path = id != NULL ? g_hash_table_lookup (paths_by_id, id) : NULL;

  if (path == NULL)
    return;
  g_free (step->path);
  step->path = g_strdup (path);
  step->is_served = keep_room_is_served (path, profile);
  g_hash_table_remove (paths_by_id, id);
  g_ptr_array_remove (self->spared, path);
}

static void
clear_step (gpointer data)
{
  KeepZipStep *step = data;

  keep_backup_free (step->backup);
  g_free (step->path);
}

/* @names are the zip's rooms, from keep_zip_list_rooms(). */
KeepZipPlan *
keep_zip_plan_new (const char *zip, GStrv names, const char *folder, KeepProfile *profile)
{
  KeepZipPlan *self = g_new (KeepZipPlan, 1);
  g_autoptr (GHashTable) paths_by_id = NULL;

  *self = (KeepZipPlan){ g_strdup (zip), g_strdup (folder),
                         g_array_new (FALSE, FALSE, sizeof (KeepZipStep)),
                         g_ptr_array_new_with_free_func (g_free),
                         g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL) };
  g_array_set_clear_func (self->steps, clear_step);
  paths_by_id = spare_other_files (self, names, folder, profile);
  for (gsize i = 0; names[i] != NULL; i++)
    {
      char *path = g_build_filename (folder, names[i], NULL);
      KeepZipStep step = { keep_backup_new (zip, path), path, keep_room_is_served (path, profile) };

      if (self->spared->len > 0 && !g_file_test (path, G_FILE_TEST_EXISTS) && !step.is_served)
        follow_renamed_room (self, &step, paths_by_id, profile);
      g_array_append_val (self->steps, step);
      g_hash_table_add (self->names, g_strdup (names[i]));
      g_hash_table_add (self->names, g_path_get_basename (step.path));
    }
  return self;
}

void
keep_zip_plan_free (KeepZipPlan *self)
{
  g_free (self->zip);
  g_free (self->folder);
  g_array_unref (self->steps);
  g_ptr_array_unref (self->spared);
  g_hash_table_unref (self->names);
  g_free (self);
}

/* Whether the zip has the room whose file was or is called @name. */
gboolean
keep_zip_plan_restores_file (const KeepZipPlan *self, const char *name)
{
  return g_hash_table_contains (self->names, name);
}

/* Takes @room, which may be NULL. */
static gboolean
tally_room (GHashTable *tally, KeepRoom *room, int sign, GError **error)
{
  g_autoptr (KeepRoom) owned = room;

  return owned == NULL || keep_tally_add_room (tally, keep_room_get_snapshot (owned), sign, error);
}

/* The sorted items that the restore would bring back, and that a spared room holds: they may have
 * been carried there since. A room that cannot be read counts for the worst. */
GStrv
keep_zip_plan_list_doubled_items (const KeepZipPlan *self,
                                  KeepProfile *profile,
                                  KeepProgress *progress,
                                  GError **error)
{
  g_autoptr (GHashTable) held = keep_tally_new ();
  g_autoptr (GHashTable) gained = keep_tally_new ();
  g_autoptr (GStrvBuilder) doubled = g_strv_builder_new ();
  g_autoptr (GList) items = NULL;
  gboolean may_hold_any = FALSE;

  for (guint i = 0; i < self->spared->len; i++)
    {
      KeepRoom *room = load_file (self->spared->pdata[i], profile);

      may_hold_any |= room == NULL;
      if (!tally_room (held, room, 1, error))
        return NULL;
    }
  if (g_hash_table_size (held) == 0 && !may_hold_any)
    return g_strv_builder_end (doubled);

  for (guint i = 0; i < self->steps->len; i++)
    {
      const KeepZipStep *step = &g_array_index (self->steps, KeepZipStep, i);

      if (!keep_progress_report (progress, (double) i / self->steps->len, error) ||
          !tally_room (gained, load_room (step->backup, profile), 1, error) ||
          !tally_room (gained, load_file (step->path, profile), -1, error))
        return NULL;
    }
  if (!keep_zip_tally_builds (self, profile, gained, error))
    return NULL;
  items = g_list_sort (g_hash_table_get_keys (gained), (GCompareFunc) strcmp);
  for (const GList *link = items; link != NULL; link = link->next)
    if (keep_tally_get (gained, link->data) > KEEP_GOODS_TOLERANCE &&
        (may_hold_any || keep_tally_get (held, link->data) > KEEP_GOODS_TOLERANCE))
      g_strv_builder_add (doubled, link->data);
  return g_strv_builder_end (doubled);
}
