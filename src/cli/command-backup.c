/* backup create, list and watch. */

#include "config.h"

#include "cli-output.h"
#include "cli-room.h"

static char *destination;
static gboolean as_json;
static char *interval_option;

static const GOptionEntry create_options[] = {
  { "dir", 0, 0, G_OPTION_ARG_FILENAME, &destination, N_ ("Where a folder’s zips are kept"),
    N_ ("DIR") },
  G_OPTION_ENTRY_NULL,
};

static const GOptionEntry list_options[] = {
  { "dir", 0, 0, G_OPTION_ARG_FILENAME, &destination, N_ ("Where a folder’s zips are kept"),
    N_ ("DIR") },
  { "json", 0, 0, G_OPTION_ARG_NONE, &as_json, N_ ("Print JSON"), NULL },
  G_OPTION_ENTRY_NULL,
};

static const GOptionEntry watch_options[] = {
  { "interval", 0, 0, G_OPTION_ARG_STRING, &interval_option,
    N_ ("The least time between two backups of a room; the profile’s, or 30"), N_ ("MINUTES") },
  G_OPTION_ENTRY_NULL,
};

static gboolean
run_create (Cli *cli, GError **error)
{
  const char *path = cli->arguments[0];
  g_autoptr (KeepProfile) profile = cli_load_profile (cli, path, error);
  g_autoptr (KeepCatalog) catalog = keep_catalog_new (path);
  g_auto (GStrv) complaints = NULL;
  g_autofree char *zip = NULL;

  if (profile == NULL)
    return FALSE;
  if (!keep_catalog_exists (catalog))
    {
      if (destination != NULL)
        return cli_fail_usage (error, _ ("--dir is for a folder of rooms"));
      if (!keep_back_up (path, profile, cli->progress, error))
        return FALSE;
      cli_print_line (_ ("%s: Backed up"), path);
      return TRUE;
    }

  zip = keep_zip_create (path, profile, destination, 0, &complaints, cli->progress, error);
  if (zip == NULL)
    return FALSE;
  cli_print_line ("%s", zip);
  for (gsize i = 0; complaints[i] != NULL; i++)
    cli_say ("%s", complaints[i]);
  if (complaints[0] != NULL)
    cli->status = CLI_EXIT_FINDINGS;
  return TRUE;
}

static void
set_path_member (JsonObject *object, const char *name, const char *path)
{
  g_autofree char *valid = g_utf8_make_valid (path, -1);

  json_object_set_string_member (object, name, valid);
}

static void
list_backups (JsonArray *list, const char *path, GPtrArray *backups)
{
  if (!as_json)
    cli_print_line (backups->len > 0 ? "%s" : _ ("%s: No backups"), path);
  for (guint i = 0; i < backups->len; i++)
    {
      const KeepBackup *backup = backups->pdata[i];
      g_autoptr (GDateTime) time = g_date_time_new_from_unix_utc (backup->written / G_USEC_PER_SEC);
      g_autofree char *date =
          as_json && time != NULL ? keep_time_format (time) : keep_backup_dup_date (backup);
      JsonObject *entry = json_object_new ();

      if (!as_json)
        cli_print_line ("%4u  %s  %-9s  %s", i + 1, date, keep_backup_kind_get_name (backup->kind),
                        backup->path);
      set_path_member (entry, "of", path);
      json_object_set_int_member (entry, "number", i + 1);
      json_object_set_string_member (entry, "saved", date);
      json_object_set_string_member (entry, "shelf", keep_backup_kind_get_name (backup->kind));
      set_path_member (entry, "path", backup->path);
      json_array_add_object_element (list, entry);
    }
}

static gboolean
run_list (Cli *cli, GError **error)
{
  const char *path = cli->arguments[0];
  g_autoptr (KeepProfile) profile = cli_load_profile (cli, path, error);
  g_autoptr (JsonArray) list = json_array_new ();
  g_autoptr (KeepCatalog) catalog = keep_catalog_new (path);
  g_auto (GStrv) rooms = keep_catalog_list (catalog, NULL);
  g_autoptr (GPtrArray) own = NULL;

  if (profile == NULL)
    return FALSE;

  own = rooms != NULL ? keep_list_zips (path, profile, destination)
                      : keep_list_backups (path, profile);
  list_backups (list, path, own);
  for (gsize i = 0; rooms != NULL && rooms[i] != NULL; i++)
    {
      g_autoptr (GPtrArray) backups = keep_list_backups (rooms[i], profile);

      if (backups->len > 0 ||
          keep_judge_file (rooms[i], profile, NULL, NULL, NULL) != KEEP_VERDICT_OTHER)
        list_backups (list, rooms[i], backups);
    }
  if (as_json)
    cli_print_json_list ("backups", list);
  return TRUE;
}

/* A failure that goes on is told once. */
static void
poll_room (KeepAutoBackup *auto_backup, const char *path, KeepProfile *profile, GHashTable *told)
{
  g_autoptr (GError) error = NULL;
  gboolean has_kept;

  if (!keep_auto_backup_poll (auto_backup, path, profile, &has_kept, &error) &&
      !g_error_matches (error, KEEP_ERROR, KEEP_ERROR_NOT_A_ROOM) &&
      g_hash_table_add (told, g_strdup (path)))
    cli_say (_ ("Not kept: %s"), error->message);
  if (!has_kept)
    return;
  g_hash_table_remove (told, path);
  cli_print_line (_ ("%s: Backed up"), path);
  cli_output_finish (NULL);
}

static gboolean
run_watch (Cli *cli, GError **error)
{
  const char *path = cli->arguments[0];
  g_autoptr (KeepProfile) profile = cli_load_profile (cli, path, error);
  g_autoptr (GHashTable) told = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (KeepCatalog) catalog = keep_catalog_new (path);
  g_autoptr (KeepAutoBackup) auto_backup = NULL;
  g_autofree char *file = keep_path_split_room (path, NULL);
  double minutes = -1;
  KeepJson number;

  if (profile == NULL)
    return FALSE;
  if (interval_option != NULL && (!keep_json_parse (interval_option, -1, &number, NULL) ||
                                  !keep_json_get_double (number, &minutes) || minutes < 0))
    return cli_fail_usage (error,
                           _ ("--interval: “%s” is not a number of minutes, such as 10 or 0.5"),
                           interval_option);
  if (!g_file_test (file, G_FILE_TEST_EXISTS))
    return cli_fail_usage (error, _ ("%s: There is no such file or folder"), path);

  /* Polling also works on network file systems, where no change is announced. */
  auto_backup = keep_auto_backup_new (minutes * 60);
  keep_auto_backup_keep_journals (auto_backup);
  keep_auto_backup_set_takes_any (auto_backup, !keep_catalog_exists (catalog));
  cli_say (_ ("Watching %s; Ctrl+C ends that"), path);
  for (; keep_progress_report (cli->progress, 0, NULL); g_usleep (G_USEC_PER_SEC / 2))
    {
      g_auto (GStrv) rooms = keep_catalog_list (catalog, NULL);

      if (!keep_catalog_exists (catalog))
        poll_room (auto_backup, path, profile, told);
      for (gsize i = 0; rooms != NULL && rooms[i] != NULL; i++)
        poll_room (auto_backup, rooms[i], profile, told);
    }
  return TRUE;
}

const CliCommand cli_backup_create = {
  .name = "backup create",
  .synopsis = N_ ("PATH"),
  .summary = N_ ("Back up one room, or a folder of them as one zip"),
  .example = "tilekeep backup create rooms/ --dir /srv/backups",
  .least_arguments = 1,
  .most_arguments = 1,
  .traits = CLI_USES_PROFILE,
  .options = create_options,
  .run = run_create,
};

const CliCommand cli_backup_list = {
  .name = "backup list",
  .synopsis = N_ ("PATH"),
  .summary = N_ ("List the backups of a room or a folder, the latest first"),
  .example = "tilekeep backup list rooms/farm.json",
  .least_arguments = 1,
  .most_arguments = 1,
  .traits = CLI_USES_PROFILE,
  .options = list_options,
  .run = run_list,
};

const CliCommand cli_backup_watch = {
  .name = "backup watch",
  .synopsis = N_ ("PATH"),
  .summary = N_ ("Keep the sound versions that another program writes"),
  .example = "tilekeep backup watch rooms/ --interval 10",
  .least_arguments = 1,
  .most_arguments = 1,
  .traits = CLI_USES_PROFILE,
  .options = watch_options,
  .run = run_watch,
};
