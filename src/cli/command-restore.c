/* backup restore. */

#include "config.h"

#include "cli-output.h"
#include "cli-room.h"
#include "command-restore.h"

static char *from;
static char *destination;
static char *rect_option;
static char *player;
static gboolean is_terrain_only;
static gboolean has_exact_goods;

static const GOptionEntry options[] = {
  { "from", 0, 0, G_OPTION_ARG_FILENAME, &from,
    N_ ("A number from “backup list”, a copy or a zip; the latest sound one if absent"),
    N_ ("BACKUP") },
  { "dir", 0, 0, G_OPTION_ARG_FILENAME, &destination, N_ ("Where a folder’s zips are kept"),
    N_ ("DIR") },
  { "rect", 0, 0, CLI_ARG_TEXT, &rect_option,
    N_ ("Restore only these tiles and the records in them, players apart"), "X,Y,W,H" },
  { "player", 0, 0, CLI_ARG_TEXT, &player, N_ ("Restore only the player with this id"), N_ ("ID") },
  { "terrain-only", 0, 0, G_OPTION_ARG_NONE, &is_terrain_only,
    N_ ("Restore only tiles, and no records"), NULL },
  { "exact-goods", 0, 0, G_OPTION_ARG_NONE, &has_exact_goods,
    N_ ("Restore goods as they were, even where that creates or destroys some"), NULL },
  G_OPTION_ENTRY_NULL,
};

/* By its path, or by its number in @listed. */
KeepBackup *
cli_find_backup (const char *name, GPtrArray *listed, const char *room_path, GError **error)
{
  guint64 number;

  if (g_file_test (name, G_FILE_TEST_EXISTS))
    return keep_backup_new (name, room_path);
  if (listed->len > 0 && g_ascii_string_to_unsigned (name, 10, 1, listed->len, &number, NULL))
    return g_ptr_array_steal_index (listed, number - 1);
  g_set_error (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND, _ ("%s: There is no such backup"), name);
  return NULL;
}

static gboolean
is_partial (void)
{
  return rect_option != NULL || player != NULL || is_terrain_only;
}

static void
print_transfers (Cli *cli, GPtrArray *transfers)
{
  gboolean lacks_goods = FALSE;

  for (guint i = 0; i < transfers->len; i++)
    {
      const KeepTransfer *transfer = transfers->pdata[i];

      cli_print_line ("%s", transfer->message);
      cli->status = keep_transfer_is_shortfall (transfer) ? CLI_EXIT_FINDINGS : cli->status;
      lacks_goods |=
          keep_transfer_is_shortfall (transfer) && transfer->type != KEEP_TRANSFER_DISPLACED;
    }
  if (lacks_goods)
    cli_say (_ ("Some goods are not as the backup has them, so that none are created or destroyed. "
                "--exact-goods restores them all the same"));
}

/* An edit like any other, so that the rest of the room stays as it is, or a server can make it. */
static gboolean
restore_part (Cli *cli, const char *path, const KeepBackup *backup, GError **error)
{
  g_autoptr (KeepRegion) region = NULL;
  g_autoptr (KeepTransaction) transaction = NULL;
  g_autoptr (KeepRoom) old = NULL;
  g_autoptr (GPtrArray) transfers = NULL;
  KeepRestoreFlags flags = (is_terrain_only ? KEEP_RESTORE_TERRAIN_ONLY : 0) |
                           (has_exact_goods ? KEEP_RESTORE_EXACT_GOODS : 0);
  KeepRect cells;

  if (rect_option != NULL)
    {
      if (cli_parse_rect (rect_option, &cells, error))
        region = keep_region_new_shape (KEEP_SHAPE_RECTANGLE, cells, error);
      if (region == NULL)
        return FALSE;
    }
  transaction = cli_begin_path (cli, path, error);
  old = transaction != NULL
            ? keep_backup_load_for (backup, path, keep_transaction_get_snapshot (transaction),
                                    cli->progress, error)
            : NULL;
  transfers = old != NULL ? keep_transaction_restore (transaction, keep_room_get_snapshot (old),
                                                      region, player, flags, cli->progress, error)
                          : NULL;
  if (transfers == NULL || !cli_commit (cli, transaction, error))
    return FALSE;
  if (transfers->len > 0)
    print_transfers (cli, transfers);
  return TRUE;
}

static gboolean
restore (Cli *cli, const char *path, const KeepBackup *backup, gboolean is_edit, GError **error)
{
  g_autofree char *date = keep_backup_dup_date (backup);
  g_auto (GStrv) reverted = is_edit ? NULL
                                    : keep_restore_and_offer (path, backup, cli->profile,
                                                              cli->dry_run, cli->progress, error);

  if (is_edit ? !restore_part (cli, path, backup, error) : reverted == NULL)
    return FALSE;
  for (gsize i = 0; reverted != NULL && reverted[i] != NULL; i++)
    cli_say (_ ("%s: “%s”, which was added to the database, cannot stay as it is, and follows the "
                "backup"),
             path, reverted[i]);
  cli_print_line (cli->dry_run ? _ ("%s: Would be restored from %s, of %s")
                               : _ ("%s: Restored from %s, of %s"),
                  path, backup->path, date);
  return TRUE;
}

static gboolean
restore_room_from (Cli *cli, const char *path, const KeepBackup *backup, GError **error)
{
  g_autofree char *file = keep_path_split_room (path, NULL);
  gboolean is_part = is_partial () || !g_str_equal (file, path);
  gboolean is_served = !is_part && keep_room_is_served (path, cli->profile);

  return (!is_served || keep_require_restorable_by_edit (path, backup, cli->profile, error)) &&
         restore (cli, path, backup, is_part || is_served, error);
}

static gboolean
restore_room (Cli *cli, const char *path, GError **error)
{
  g_autoptr (GPtrArray) backups = keep_list_backups (path, cli->profile);
  g_autoptr (KeepBackup) named = from != NULL ? cli_find_backup (from, backups, path, error) : NULL;

  if (from != NULL)
    return named != NULL && restore_room_from (cli, path, named, error);
  /* A leftover temporary file is a save that never happened, so it is taken only by name. */
  for (guint i = 0; i < backups->len; i++)
    {
      const KeepBackup *backup = backups->pdata[i];
      g_autoptr (KeepRoom) room =
          backup->kind != KEEP_BACKUP_DAMAGED && backup->kind != KEEP_BACKUP_STRAY
              ? keep_backup_load (backup, cli->profile, cli->progress, NULL)
              : NULL;

      if (room != NULL)
        return restore_room_from (cli, path, backup, error);
    }
  g_set_error (
      error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND,
      _ ("%s: There is no sound backup of ours; “tilekeep backup list” shows any other copies"),
      path);
  return FALSE;
}

static gboolean
try_step (Cli *cli, const KeepZipStep *step, GError **error)
{
  return (!step->is_served ||
          keep_require_restorable_by_edit (step->path, step->backup, cli->profile, error)) &&
         keep_restore (step->path, step->backup, cli->profile, TRUE, cli->progress, error);
}

/* With @is_trial, it only finds out whether every room can be restored. */
static gboolean
restore_members (Cli *cli, const KeepZipPlan *plan, gboolean is_trial, GError **error)
{
  for (guint i = 0; i < plan->steps->len; i++)
    {
      const KeepZipStep *step = &g_array_index (plan->steps, KeepZipStep, i);

      if (g_file_test (step->path, G_FILE_TEST_IS_SYMLINK))
        {
          if (!is_trial)
            cli_say (
                _ ("%s: This is a link, which may lead out of the folder; restore it by its name"),
                step->path);
          cli->status = CLI_EXIT_FINDINGS;
        }
      else if (is_trial ? !try_step (cli, step, error)
                        : !restore (cli, step->path, step->backup, step->is_served, error))
        return FALSE;
    }
  for (guint i = 0; !is_trial && i < plan->spared->len; i++)
    cli_say (_ ("%s: The zip does not have this room, so it stays as it is"),
             (const char *) plan->spared->pdata[i]);
  return TRUE;
}

static gboolean
require_conserved_goods (Cli *cli, const KeepZipPlan *plan, GError **error)
{
  g_auto (GStrv) doubled =
      keep_zip_plan_list_doubled_items (plan, cli->profile, cli->progress, error);
  g_autofree char *items = doubled != NULL ? g_strjoinv (", ", doubled) : NULL;

  if (doubled == NULL || doubled[0] == NULL)
    return doubled != NULL;
  for (guint i = 0; i < plan->spared->len; i++)
    cli_say (_ ("%s: The zip does not have this room"), (const char *) plan->spared->pdata[i]);
  g_set_error (error, G_IO_ERROR, G_IO_ERROR_FAILED,
               _ ("Nothing was restored, since goods that were carried to newer rooms would be "
                  "doubled: %s. Move those rooms out of the folder, or pass --exact-goods to keep "
                  "both"),
               items);
  return FALSE;
}

static gboolean
restore_builds (Cli *cli, const KeepZipPlan *plan, GError **error)
{
  g_auto (GStrv) lines = keep_zip_restore_builds (plan, error);
  g_autofree char *other_folder = keep_zip_dup_other_builds_folder (plan);

  for (gsize i = 0; lines != NULL && lines[i] != NULL; i++)
    cli_print_line ("%s", lines[i]);
  if (lines != NULL && other_folder != NULL)
    {
      cli_say (
          _ ("The server kept players’ builds in %s, which was left as it is. Start it without "
             "--builds-dir, or replace the builds there with the restored ones"),
          other_folder);
      cli->status = CLI_EXIT_FINDINGS;
    }
  return lines != NULL;
}

static gboolean
restore_folder (Cli *cli, const char *folder, GError **error)
{
  g_autoptr (GPtrArray) zips = keep_list_zips (folder, cli->profile, destination);
  g_autoptr (KeepBackup) zip = NULL;
  g_auto (GStrv) ignored = NULL;
  g_auto (GStrv) names = NULL;
  g_auto (GStrv) written = NULL;
  g_autoptr (KeepZipPlan) plan = NULL;
  g_autoptr (KeepProfile) profile = NULL;

  if (from == NULL && zips->len == 0)
    {
      g_set_error (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND, _ ("%s: No backups"), folder);
      return FALSE;
    }
  zip = from != NULL ? cli_find_backup (from, zips, folder, error)
                     : g_ptr_array_steal_index (zips, 0);
  names = zip != NULL ? keep_zip_list_rooms (zip->path, &ignored, error) : NULL;
  plan = names != NULL ? keep_zip_plan_new (zip->path, names, folder, cli->profile) : NULL;
  if (plan == NULL || !restore_members (cli, plan, TRUE, error) ||
      (!has_exact_goods && !require_conserved_goods (cli, plan, error)))
    return FALSE;
  /* The profile comes first, since it says how the rooms are to be read. */
  written = cli->dry_run ? NULL : keep_zip_restore_profile (zip->path, folder, error);
  profile = cli->dry_run || written != NULL ? cli_load_profile (cli, folder, error) : NULL;
  if (profile == NULL || !restore_members (cli, plan, FALSE, error) ||
      (!cli->dry_run && !restore_builds (cli, plan, error)))
    return FALSE;

  for (gsize i = 0; ignored[i] != NULL; i++)
    cli_say (_ ("%s in the zip was passed over, since it would not lie directly in the folder"),
             ignored[i]);
  if (ignored[0] != NULL || zip->kind == KEEP_BACKUP_PARTIAL)
    cli->status = CLI_EXIT_FINDINGS;
  if (zip->kind == KEEP_BACKUP_PARTIAL)
    cli_say ("%s",
             names[0] == NULL
                 ? _ ("The zip holds no sound room")
                 : _ ("Some rooms were damaged when this zip was made, and were left as they are"));
  for (gsize i = 0; written != NULL && written[i] != NULL; i++)
    cli_print_line (_ ("%s: Restored"), written[i]);
  return TRUE;
}

static gboolean
run_restore (Cli *cli, GError **error)
{
  const char *path = cli->arguments[0];
  g_autoptr (KeepProfile) profile = cli_load_profile (cli, path, error);

  if (profile == NULL)
    return FALSE;
  if (cli->arguments[1] != NULL && from != NULL)
    return cli_fail_usage (error, _ ("Name the backup only once"));
  if (is_terrain_only && player != NULL)
    return cli_fail_usage (error, _ ("--terrain-only and --player exclude each other"));
  if (is_partial () && g_file_test (path, G_FILE_TEST_IS_DIR))
    return cli_fail_usage (error, _ ("--rect, --player and --terrain-only are for one room"));
  if (cli->arguments[1] != NULL)
    from = g_strdup (cli->arguments[1]);
  if (g_file_test (path, G_FILE_TEST_IS_DIR))
    return restore_folder (cli, path, error);
  return restore_room (cli, path, error);
}

const CliCommand cli_backup_restore = {
  .name = "backup restore",
  .synopsis = N_ ("PATH [BACKUP]"),
  .summary = N_ ("Put a backup back, and keep what it replaces"),
  .example = "tilekeep backup restore rooms/farm.json 2",
  .least_arguments = 1,
  .most_arguments = 2,
  .traits = CLI_USES_PROFILE | CLI_CHANGES_ROOMS,
  .options = options,
  .run = run_restore,
};
