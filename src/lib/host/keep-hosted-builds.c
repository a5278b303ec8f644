/* Players' builds, kept in a folder under their ids. */

#include "config.h"

#include "base/keep-error-private.h"
#include "build/keep-build-private.h"
#include "host/keep-host-private.h"
#include "storage/file/keep-build-file.h"

static char *
locate_build (KeepHost *host, const char *owner)
{
  g_autofree char *usual = g_build_filename (host->folder, "builds", NULL);
  g_autofree char *name = keep_build_dup_file_name (owner, TRUE);
  g_autofree char *plain_name = keep_build_dup_file_name (owner, FALSE);
  const char *folder = host->settings.builds_folder != NULL ? host->settings.builds_folder : usual;
  g_autofree char *plain = g_build_filename (folder, plain_name, NULL);

  /* “tilekeep build save” may have put one there. */
  return g_file_test (plain, G_FILE_TEST_EXISTS) ? g_steal_pointer (&plain)
                                                 : g_build_filename (folder, name, NULL);
}

static gboolean
save_build (KeepErrand *errand, GError **error)
{
  KeepSnapshot *snapshot = errand->room->room->snapshot;
  g_autofree char *path = locate_build (errand->host, errand->name);
  g_autofree char *folder = g_path_get_dirname (path);
  g_autoptr (KeepRegion) region = NULL;
  g_autoptr (KeepSelection) records = NULL;
  g_autoptr (KeepBuild) build = NULL;

  if (!keep_rect_is_empty (errand->cells) &&
      (region = keep_region_new_shape (KEEP_SHAPE_RECTANGLE, errand->cells, error)) == NULL)
    return FALSE;
  records = region != NULL ? keep_snapshot_select_built (snapshot, region, error)
                           : keep_snapshot_select_owned (snapshot, errand->name, error);
  if (records != NULL && region == NULL && keep_selection_count (records) == 0)
    return keep_fail (error, KEEP_ERROR_NOT_FOUND, _ ("Nothing in this room has the owner “%s”"),
                      errand->name);
  build = records != NULL ? keep_build_new (snapshot, region, records, NULL, error) : NULL;
  if (build == NULL)
    return FALSE;
  /* Saving reports a folder that could not be made. */
  g_mkdir_with_parents (folder, 0777);
  keep_json_append (keep_errand_get_result (errand), "{'path':%s,'records':%d}", path,
                    keep_selection_count (records));
  return keep_build_save (build, path, errand->name, errand->host->session, error);
}

/**
 * keep_hosted_room_save_build:
 * @owner: a player's id
 * @cells: none for all that the player owns
 * @reply: (nullable) (scope async): as for `builds.save`
 */
void
keep_hosted_room_save_build (KeepHostedRoom *self,
                             const char *owner,
                             KeepRect cells,
                             KeepReplyFunc reply,
                             gpointer user_data)
{
  keep_errand_call (self, reply, user_data,
                    (KeepErrand){ .run = save_build, .cells = cells, .name = g_strdup (owner) });
}

static gboolean
place_build (KeepErrand *errand, KeepTransaction *transaction, GError **error)
{
  g_autofree char *path = locate_build (errand->host, errand->name);
  g_autoptr (KeepBuild) build =
      keep_rect_check (errand->cells, error)
          ? keep_build_claim (path, errand->host->profile, errand->host->session, FALSE, error)
          : NULL;
  g_autoptr (KeepSelection) placed = NULL;

  if (build == NULL)
    return FALSE;
  keep_ledger_reserve (&errand->room->ledger, errand->room->room, build->records->len);
  placed = keep_transaction_place_build (transaction, build, errand->cells.x, errand->cells.y, NULL,
                                         error);
  return placed != NULL;
}

static gboolean
describe_placement (KeepErrand *errand, GError **error)
{
  g_autofree char *changes = keep_hosted_room_describe_changes (errand->room, errand->changes);

  g_string_append (keep_errand_get_result (errand), changes);
  return TRUE;
}

/**
 * keep_hosted_room_place_build:
 * @owner: a player's id
 * @x: the cell that it stands on
 * @y: likewise
 * @reply: (nullable) (scope async): as for `builds.place`
 *
 * So that goods are not duplicated, a build is refused in the run that saved it or has placed it.
 */
void
keep_hosted_room_place_build (KeepHostedRoom *self,
                              const char *owner,
                              gint64 x,
                              gint64 y,
                              KeepReplyFunc reply,
                              gpointer user_data)
{
  keep_errand_call (self, reply, user_data,
                    (KeepErrand){ place_build, describe_placement, .cells = { x, y, 1, 1 },
                                  .name = g_strdup (owner), .is_foreign = TRUE });
}
