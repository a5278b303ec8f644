#include "config.h"

#include "cli-diff.h"
#include "cli-output.h"
#include "cli-picture.h"
#include "cli-room.h"
#include "command-restore.h"

/* How many tiles a picture shows around the changes. */
#define MARGIN 8

static gboolean as_json;
static char *output;
static char *rect_option;
static char *size_option;

static const GOptionEntry options[] = {
  { "json", 0, 0, G_OPTION_ARG_NONE, &as_json, N_ ("Print JSON"), NULL },
  { "output", 'o', 0, G_OPTION_ARG_FILENAME, &output,
    N_ ("Draw the changes over B, and print only their sum"), "OUT.png" },
  { "rect", 0, 0, CLI_ARG_TEXT, &rect_option,
    N_ ("The tiles to draw; those around the changes if absent"), "X,Y,W,H" },
  { "size", 0, 0, CLI_ARG_TEXT, &size_option, N_ ("The picture’s longer side"), N_ ("PIXELS") },
  G_OPTION_ENTRY_NULL,
};

static gboolean
draw (Cli *cli, KeepDiff *diff, CliPicture picture, GError **error)
{
  GPtrArray *differences = keep_diff_get_differences (diff);
  g_autofree char *warning = keep_diff_dup_warning (diff);
  g_autofree char *summary = keep_diff_dup_summary (diff);
  KeepView view;

  for (guint i = 0; rect_option == NULL && i < differences->len; i++)
    {
      const KeepDifference *difference = differences->pdata[i];

      picture.cells = keep_rect_union (
          picture.cells,
          keep_rect_grow (keep_rect_union (difference->cells, difference->old_cells), MARGIN));
    }
  if (keep_rect_is_empty (picture.cells) &&
      !keep_snapshot_find_home (keep_diff_get_after (diff), &picture.cells, error))
    return FALSE;
  view = cli_frame_picture (&picture, keep_diff_get_after (diff));
  if (!keep_save_picture (keep_render_diff (diff, &view, cli->progress, error), output, error))
    return FALSE;
  if (!as_json && warning != NULL)
    cli_print_line (_ ("!!! WARNING: %s !!!"), warning);
  if (!as_json)
    cli_print_line ("%s", summary);
  return TRUE;
}

/* A name that is no file's may be a number from “backup list”. */
static gboolean
is_number (const char *name)
{
  return g_ascii_string_to_unsigned (name, 10, 0, G_MAXUINT64, NULL, NULL) &&
         !g_file_test (name, G_FILE_TEST_EXISTS);
}

/* How much a name tells of how to read the room: a copy lies anywhere, and a room by its profile.
 */
static int
rank (const char *name)
{
  g_autofree char *file = keep_path_split_room (name, NULL);
  g_autofree char *folder = g_path_get_dirname (file);
  g_autofree char *profile = keep_profile_locate (folder);

  if (is_number (name))
    return 0;
  return keep_path_names_room (file) ? 2 + (profile != NULL) + 2 * !g_str_equal (file, name) : 1;
}

static KeepRoom *
load (Cli *cli, const char *name, const char *room_path, KeepProfile *profile, GError **error)
{
  g_autoptr (GPtrArray) backups =
      is_number (name) ? keep_list_backups (room_path, cli->profile) : NULL;
  g_autoptr (KeepBackup) backup =
      backups != NULL ? cli_find_backup (name, backups, room_path, error) : NULL;

  if (backups == NULL && keep_room_is_served (name, profile))
    {
      g_autoptr (KeepStore) store = keep_store_new (name);

      return keep_store_load (store, profile, cli->progress, error);
    }
  if (backups == NULL)
    return cli_load_copy (cli, name, room_path, profile, error);
  return backup != NULL ? keep_backup_load (backup, profile, cli->progress, error) : NULL;
}

/* The one that is more of a room is read first, and the other by its layout. */
static KeepDiff *
compare (Cli *cli, GError **error)
{
  gboolean names_room_apart = cli->arguments[2] != NULL;
  GStrv names = cli->arguments + names_room_apart;
  int lead = rank (names[0]) > rank (names[1]) ? 0 : 1;
  const char *room_path = names_room_apart ? cli->arguments[0] : names[lead];
  g_autoptr (KeepProfile) profile = NULL;
  g_autoptr (KeepRoom) first = NULL;
  g_autoptr (KeepRoom) second = NULL;
  KeepDiff *diff;

  if (names_room_apart ? !is_number (names[0]) || !is_number (names[1]) : is_number (room_path))
    {
      cli_set_usage_error (
          error, _ ("To compare two backups of a room, name the room and then their numbers"));
      return NULL;
    }
  profile = cli_load_profile (cli, room_path, error);
  first = profile != NULL ? load (cli, names[lead], room_path, profile, error) : NULL;
  second = first != NULL ? load (cli, names[!lead], room_path,
                                 keep_snapshot_get_profile (keep_room_get_snapshot (first)), error)
                         : NULL;
  diff = second != NULL ? keep_diff_new (keep_room_get_snapshot (lead == 0 ? first : second),
                                         keep_room_get_snapshot (lead == 0 ? second : first),
                                         cli->progress, error)
                        : NULL;
  if (diff != NULL)
    cli_explain_layout (keep_diff_get_after (diff), room_path);
  return diff;
}

/* From the first room as it was at --at to the second, or to itself as it is now. */
static KeepDiff *
compare_with_past (Cli *cli, GError **error)
{
  GStrv names = cli->arguments;
  KeepSnapshot *past = NULL;
  g_autoptr (KeepRoom) other = NULL;

  if (cli->at == NULL || is_number (names[0]) || (names[1] != NULL && names[2] != NULL))
    cli_set_usage_error (error, _ ("Usage: tilekeep %s %s"), cli_diff.name, _ (cli_diff.synopsis));
  else
    past = cli_load (cli, error);
  if (past != NULL)
    other = load (cli, names[names[1] != NULL], names[0], keep_snapshot_get_profile (past), error);
  return other != NULL ? keep_diff_new (past, keep_room_get_snapshot (other), cli->progress, error)
                       : NULL;
}

static gboolean
run_diff (Cli *cli, GError **error)
{
  CliPicture picture = { 0 };
  g_autoptr (KeepDiff) diff = NULL;

  if ((output != NULL || rect_option != NULL || size_option != NULL) &&
      !cli_parse_picture (output, rect_option, size_option, &picture, error))
    return FALSE;
  diff = cli->at != NULL || cli->arguments[1] == NULL ? compare_with_past (cli, error)
                                                      : compare (cli, error);
  if (diff == NULL || (output != NULL && !draw (cli, diff, picture, error)))
    return FALSE;
  if (as_json || output == NULL)
    (as_json ? cli_print_diff_json : cli_print_diff) (diff);
  cli->status = keep_diff_get_differences (diff)->len > 0 ? CLI_EXIT_FINDINGS : CLI_EXIT_DONE;
  if (keep_diff_has_other_tables (diff))
    {
      cli_say ("%s", _ ("The tables, indexes or triggers that were added to the database differ"));
      cli->status = CLI_EXIT_FINDINGS;
    }
  return TRUE;
}

const CliCommand cli_diff = {
  .name = "diff",
  .synopsis = N_ ("([ROOM] A B | --at TIME A [B])"),
  .summary = N_ ("Say what changed from one room, backup or backup’s number to another"),
  .example = "tilekeep diff yesterday/farm.json rooms/farm.sqlite -o changes.png",
  .least_arguments = 1,
  .most_arguments = 3,
  .traits = CLI_USES_PROFILE | CLI_READS_THE_PAST,
  .options = options,
  .run = run_diff,
};
