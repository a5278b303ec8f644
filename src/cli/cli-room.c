/* Loading and saving the rooms that a command's arguments name. */

#include "config.h"

#include <glib/gstdio.h>

#include "cli-output.h"
#include "cli-rerun.h"
#include "cli-room.h"

/* A fault in a profile is told once, and the command goes on. One asked for by name must exist. */
KeepProfile *
cli_load_profile (Cli *cli, const char *room_path, GError **error)
{
  g_autofree char *file = keep_path_split_room (room_path, NULL);
  g_autofree char *folder =
      g_file_test (file, G_FILE_TEST_IS_DIR) ? g_strdup (file) : g_path_get_dirname (file);
  g_autofree char *path = cli->profile_path != NULL
                              ? g_canonicalize_filename (cli->profile_path, NULL)
                              : keep_profile_locate (folder);

  if (cli->profile_path != NULL && !g_file_test (path, G_FILE_TEST_IS_REGULAR))
    {
      g_set_error (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND, _ ("%s: There is no such profile"),
                   cli->profile_path);
      return NULL;
    }
  if (cli->profile != NULL && g_strcmp0 (keep_profile_get_path (cli->profile), path) == 0)
    return g_object_ref (cli->profile);

  g_clear_object (&cli->profile);
  cli->profile = path != NULL ? keep_profile_load (path) : keep_profile_new_builtin ();
  for (const char *const *problem = keep_profile_get_problems (cli->profile);
       !cli->hides_profile_problems && *problem != NULL; problem++)
    cli_say ("%s", *problem);
  return g_object_ref (cli->profile);
}

/* Whoever is shown a guess, a save without its terrain, or one room of many is told so. */
void
cli_explain_layout (KeepSnapshot *snapshot, const char *path)
{
  KeepProfile *profile = keep_snapshot_get_profile (snapshot);
  const char *const *rooms = keep_profile_get_rooms (profile);
  g_autofree char *named = NULL;
  g_autofree char *file = keep_path_split_room (path, &named);
  guint n_rooms = rooms != NULL ? g_strv_length ((GStrv) rooms) : 0;
  guint n_layers;

  keep_snapshot_get_layers (snapshot, &n_layers);
  if (keep_profile_get_layout_origin (profile) == KEEP_LAYOUT_NONE)
    cli_say (_ ("%s: No terrain or records were recognised in it, so it is read as plain JSON"),
             file);
  else if (keep_profile_get_layout_origin (profile) == KEEP_LAYOUT_GUESSED)
    cli_say (n_layers > 0
                 ? _ ("%s: Its layout is a guess; “tilekeep profile init” shows and saves it")
                 : _ ("%s: Its layout is a guess, which found records but no terrain; “tilekeep "
                      "profile init” shows and saves it"),
             file);
  if (named == NULL && n_rooms > 1)
    cli_say (_ ("%s: This is “%s”, the first of its %u rooms. Name another as %s#%s"), file,
             rooms[0], n_rooms, file, rooms[1]);
}

/* @option names the option that @text came with. @is_end is as for keep_journal_time_parse(). */
gboolean
cli_parse_time (const char *option, const char *text, gboolean is_end, gint64 *at, GError **error)
{
  g_autoptr (GError) cause = NULL;

  return keep_journal_time_parse (text, is_end, at, &cause) ||
         cli_fail_usage (error, "%s: %s", option, cause->message);
}

/* Puts the room as it was at --at in the place of the one that was loaded. */
static gboolean
wind_back (Cli *cli, const char *path, GError **error)
{
  g_autoptr (KeepJournal) journal = keep_journal_new_for_room (cli->store, cli->room);
  gint64 at;

  g_clear_object (&cli->room);
  if (!cli_parse_time ("--at", cli->at, FALSE, &at, error) ||
      !keep_journal_open (journal, cli->progress, error))
    return FALSE;
  cli->room = keep_journal_load_at (journal, at, cli->progress, error);
  if (cli->room == NULL)
    g_prefix_error (error, "%s: ", path);
  g_clear_pointer (&cli->carried, keep_carried_journal_free);
  cli->carried = keep_journal_carry (journal);
  if (cli->carried != NULL)
    keep_carried_journal_set_end (cli->carried, at);
  return cli->room != NULL;
}

/* A command that only reads must not fail beside a writer. One that writes is run again instead. */
static KeepSnapshot *
load (Cli *cli, const char *path, gboolean only_reads, GError **error)
{
  g_autoptr (KeepProfile) profile = cli_load_profile (cli, path, error);
  KeepSnapshot *snapshot;

  if (profile == NULL)
    return NULL;
  g_clear_object (&cli->room);
  g_clear_object (&cli->store);
  cli->store = keep_store_new (path);
  keep_store_set_takes_any (cli->store, TRUE);
  keep_store_set_pinned (cli->store, only_reads);
  cli->room = keep_store_load (cli->store, profile, cli->progress, error);
  if (cli->room == NULL || (cli->at != NULL && !wind_back (cli, path, error)))
    return NULL;
  snapshot = keep_room_get_snapshot (cli->room);
  if (cli->is_in_folder && keep_judge_load (cli->room, NULL) == KEEP_VERDICT_OTHER)
    {
      g_set_error (error, KEEP_ERROR, KEEP_ERROR_NOT_A_ROOM,
                   _ ("%s: Not a room file, so it was passed over"), path);
      return NULL;
    }
  cli_explain_layout (snapshot, path);
  return snapshot;
}

KeepSnapshot *
cli_load_path (Cli *cli, const char *path, GError **error)
{
  return load (cli, path, TRUE, error);
}

/* All of a room at one moment, for a command that does not save it, while a game may. @room_path is
 * the room that it is a version of, which names the member of a zip. With the @profile of another
 * version's snapshot, it is read by the same layout. */
KeepRoom *
cli_load_copy (
    Cli *cli, const char *path, const char *room_path, KeepProfile *profile, GError **error)
{
  g_autoptr (KeepBackup) copy = keep_backup_new (path, room_path);

  return keep_backup_load (copy, profile, cli->progress, error);
}

/* A file that is not named like a room has the profile of @other. */
static KeepProfile *
load_own_profile (Cli *cli, const char *path, const char *other, GError **error)
{
  g_autofree char *file = keep_path_split_room (path, NULL);

  return cli_load_profile (cli, keep_path_names_room (file) ? path : other, error);
}

/* As cli_load_copy(), by its own profile. */
KeepRoom *
cli_load_version (Cli *cli, const char *path, const char *other, GError **error)
{
  g_autoptr (KeepProfile) profile = load_own_profile (cli, path, other, error);

  return profile != NULL ? cli_load_copy (cli, path, other, profile, error) : NULL;
}

/* The same, for cli_write_copy(). */
gboolean
cli_load_original (Cli *cli, const char *path, const char *output, GError **error)
{
  g_autoptr (KeepProfile) profile = load_own_profile (cli, path, output, error);
  g_autoptr (KeepBackup) original = keep_backup_new (path, output);

  g_clear_pointer (&cli->carried, keep_carried_journal_free);
  if (profile != NULL)
    cli->room =
        keep_backup_load_with_journal (original, profile, &cli->carried, cli->progress, error);
  return profile != NULL && cli->room != NULL;
}

/* As cli_load_copy(). For a room that did not exist, git gives an empty file. */
KeepRoom *
cli_load_base (
    Cli *cli, const char *path, const char *room_path, KeepProfile *profile, GError **error)
{
  GStatBuf info;

  if (g_stat (path, &info) != 0 || info.st_size > 0 || keep_path_names_room (path))
    return cli_load_copy (cli, path, room_path, profile, error);
  return keep_room_new_blank (profile);
}

KeepSnapshot *
cli_load (Cli *cli, GError **error)
{
  return cli_load_path (cli, cli->arguments[0], error);
}

/* A folder may hold other JSON too, such as a map registry. */
static void
visit_room (Cli *cli, CliRoomFunc func, const char *path, gboolean is_named)
{
  g_autoptr (GError) error = NULL;

  cli->is_in_folder = !is_named;
  for (int n_runs = 1; !func (cli, path, is_named, &error) && cli->room != NULL &&
                       keep_room_is_modified (cli->room) && cli_prepare_rerun (cli, n_runs, error);
       n_runs++)
    g_clear_error (&error);
  if (error == NULL)
    return;
  if (!is_named && keep_judge_load (NULL, error) == KEEP_VERDICT_OTHER)
    cli_say (_ ("%s: Not a room file, so it was passed over"), path);
  else
    cli_report_failure (cli, error);
}

/* Each argument is a room or a folder of them. One that fails is told, and the others go on. */
void
cli_foreach_room (Cli *cli, CliRoomFunc func)
{
  for (char **argument = cli->arguments;
       *argument != NULL && keep_progress_report (cli->progress, 0, NULL); argument++)
    {

      g_autoptr (GError) error = NULL;
      g_autoptr (KeepCatalog) catalog = keep_catalog_new (*argument);
      gboolean is_folder = keep_catalog_exists (catalog);
      g_auto (GStrv) paths = is_folder ? keep_catalog_list_current (catalog, &error) : NULL;

      if (!is_folder)
        visit_room (cli, func, *argument, TRUE);
      else if (paths == NULL)
        cli_report_failure (cli, error);
      else if (paths[0] == NULL)
        cli_say (_ ("%s: This folder holds no room files"), *argument);
      for (gsize i = 0;
           paths != NULL && paths[i] != NULL && keep_progress_report (cli->progress, 0, NULL); i++)
        visit_room (cli, func, paths[i], FALSE);
    }
  if (!keep_progress_report (cli->progress, 1, NULL))
    cli->status = MAX (cli->status, CLI_EXIT_FAILED);
}

KeepTransaction *
cli_begin_path (Cli *cli, const char *path, GError **error)
{
  KeepTransaction *transaction;

  if (load (cli, path, FALSE, error) == NULL)
    return NULL;
  transaction = keep_transaction_new (cli->room, "", error);
  if (transaction == NULL)
    g_prefix_error (error, "%s: ", path);
  return transaction;
}

KeepTransaction *
cli_begin (Cli *cli, GError **error)
{
  return cli_begin_path (cli, cli->arguments[0], error);
}

static void
describe (const KeepChangeSet *changes)
{
  gulong n_cells = keep_change_set_count_cells (changes);
  gulong n_records = keep_change_set_count_records (changes);

  if (n_cells > 0)
    cli_print_line (ngettext ("Would change %lu cell", "Would change %lu cells", n_cells), n_cells);
  if (n_records > 0)
    cli_print_line (ngettext ("Would change %lu record", "Would change %lu records", n_records),
                    n_records);
  if (n_cells == 0 && n_records == 0)
    cli_print_line ("%s", keep_change_set_is_empty (changes) ? _ ("Would change nothing")
                                                             : _ ("Would change the header"));
}

/* Takes @taken_fault, which may be NULL. */
static void
tell_journal_fault (GError *taken_fault)
{
  g_autoptr (GError) fault = taken_fault;

  if (fault != NULL)
    cli_say (_ ("The room was saved, but not its journal. %s"), fault->message);
}

/* Writes the loaded room to another file, with the journal that it carries. */
gboolean
cli_write_copy (Cli *cli, const char *output, gboolean may_replace, GError **error)
{
  if (!keep_write_copy_with_journal (keep_room_get_snapshot (cli->room), cli->carried, output,
                                     may_replace, cli->progress, error))
    return FALSE;
  if (cli->carried != NULL)
    tell_journal_fault (keep_carried_journal_steal_error (cli->carried));
  return TRUE;
}

/* The same for a room that the command has changed, which its journal then ends with. */
gboolean
cli_write_changed_copy (Cli *cli, const char *output, gboolean may_replace, GError **error)
{
  g_autoptr (KeepJournal) journal = keep_journal_new_for_room (cli->store, cli->room);

  g_clear_pointer (&cli->carried, keep_carried_journal_free);
  if (keep_journal_open (journal, cli->progress, NULL))
    cli->carried = keep_journal_carry (journal);
  if (cli->carried != NULL)
    keep_carried_journal_add_changes (cli->carried, keep_journal_get_room (journal),
                                      keep_room_get_snapshot (cli->room),
                                      keep_get_default_author ());
  return cli_write_copy (cli, output, may_replace, error);
}

gboolean
cli_save (Cli *cli, GError **error)
{
  if (!keep_store_save (cli->store, cli->room, KEEP_SAVE_CHANGES, cli->progress, error))
    return FALSE;
  tell_journal_fault (keep_store_steal_journal_error (cli->store));
  return TRUE;
}

gboolean
cli_commit (Cli *cli, KeepTransaction *transaction, GError **error)
{
  g_autoptr (KeepChangeSet) changes = keep_transaction_commit (transaction);

  if (!cli->dry_run)
    return cli_save (cli, error);
  describe (changes);
  return TRUE;
}

gboolean
cli_parse_rect (const char *option, KeepRect *rect, GError **error)
{
  g_autoptr (GError) cause = NULL;

  if (option == NULL)
    return cli_fail_usage (error, _ ("Say which tiles, with --rect=X,Y,W,H"));
  return keep_rect_parse (option, rect, &cause) ||
         cli_fail_usage (error, "--rect: %s", cause->message);
}

/* Whoever is shown a base that may not be the game's is told so. */
void
cli_explain_base (KeepSnapshot *snapshot)
{
  const KeepBase *base = keep_snapshot_get_base (snapshot);

  if (keep_base_get_status (base) == KEEP_BASE_PREVIEW)
    cli_say (_ ("The base is a preview. %s"), keep_base_get_reason (base));
  else if (keep_base_get_status (base) == KEEP_BASE_UNKNOWN)
    cli_say (_ ("The base is unknown, and shown as empty. %s"), keep_base_get_reason (base));
}

/* Without the option, all records match. */
KeepFilter *
cli_parse_filter (const char *option, GError **error)
{
  if (option == NULL || g_utf8_validate (option, -1, NULL))
    return keep_filter_new (option != NULL ? option : "", error);
  cli_set_usage_error (error, _ ("“%s” is not in UTF-8"), option);
  return NULL;
}
