/* The drivers that “git setup” installs. A folder of rooms may hold other JSON too, so each hands
 * what is no room back to git. */

#include "config.h"

#include <stdio.h>

#include "cli-diff.h"
#include "cli-git.h"
#include "cli-output.h"
#include "cli-room.h"
#include "command-git.h"
#include "command-merge.h"

/* A guess is not enough, since other JSON may look like a save, and git must treat that as ever. */
gboolean
cli_is_room_for_git (KeepRoom *room)
{
  KeepLayoutOrigin origin =
      keep_profile_get_layout_origin (keep_snapshot_get_profile (keep_room_get_snapshot (room)));

  return origin == KEEP_LAYOUT_BUILT_IN || origin == KEEP_LAYOUT_SAVED;
}

/* git's copies lie anywhere, so the profile is that of @room_path. */
static KeepRoom *
load_first (Cli *cli, const char *path, const char *room_path, GError **error)
{
  g_autoptr (KeepProfile) profile = cli_load_profile (cli, room_path, error);

  return profile != NULL ? cli_load_copy (cli, path, room_path, profile, error) : NULL;
}

/* NULL unless both versions are rooms. One that is absent is read as the other is. */
static KeepDiff *
compare (Cli *cli, const char *const files[2], const char *room_path)
{
  int lead = g_str_equal (files[1], "/dev/null") ? 0 : 1;
  g_autoptr (KeepRoom) first = load_first (cli, files[lead], room_path, NULL);
  g_autoptr (KeepRoom) second =
      first != NULL && cli_is_room_for_git (first)
          ? cli_load_base (cli, files[!lead], room_path,
                           keep_snapshot_get_profile (keep_room_get_snapshot (first)), NULL)
          : NULL;

  if (second == NULL || !cli_is_room_for_git (second))
    return NULL;
  return keep_diff_new (keep_room_get_snapshot (lead == 0 ? first : second),
                        keep_room_get_snapshot (lead == 0 ? second : first), NULL, NULL);
}

/* git passes the path, then the file, hash and mode of each side, and after a rename the new path
 * and some lines about that. For an unmerged path it passes only that. */
static gboolean
run_diff (Cli *cli, GError **error)
{
  GStrv words = cli->arguments;
  g_autoptr (KeepDiff) diff = NULL;
  gboolean has_other_tables;
  const char *path;

  if (g_strv_length (words) < 7)
    {
      cli_print_line (_ ("%s: Unmerged"), words[0]);
      return TRUE;
    }
  path = words[words[7] != NULL ? 7 : 0];
  diff = compare (cli, (const char *[]){ words[1], words[4] }, path);
  if (diff == NULL)
    return cli_diff_as_git (words, error);
  has_other_tables = keep_diff_has_other_tables (diff);
  cli_print_line ("tilekeep diff %s", path);
  if (words[7] != NULL)
    cli_print_line (words[8] != NULL && strstr (words[8], "copy from") != NULL
                        ? _ ("Copied from %s")
                        : _ ("Renamed from %s"),
                    words[0]);
  if (*words[3] == '.' || *words[6] == '.')
    cli_print_line ("%s", *words[3] == '.' ? _ ("The file is new") : _ ("The file was removed"));
  else if (!g_str_equal (words[3], words[6]))
    cli_print_line (_ ("Its mode changed from %s to %s"), words[3], words[6]);
  else if (keep_diff_get_differences (diff)->len == 0 && !has_other_tables &&
           !g_str_equal (words[2], words[5]))
    cli_print_line ("%s", _ ("Only the spelling, the order or the comments differ"));
  cli_print_diff (diff);
  if (has_other_tables)
    cli_print_line ("%s",
                    _ ("The tables, indexes or triggers that were added to the database differ"));
  return TRUE;
}

/* git passes this on to a terminal. In a string, the escape of a control character means the same.
 */
static void
print_escaped (GBytes *text)
{
  g_autofree char *whole = g_strndup (g_bytes_get_data (text, NULL), g_bytes_get_size (text));

  for (const char *at = whole; at != NULL && *at != '\0';)
    {
      g_autofree char *piece = g_strndup (at, strcspn (at, "\t\r\n"));
      g_autofree char *printable = keep_text_dup_printable (piece, -1);
      int n_spaces;

      at += strlen (piece);
      n_spaces = (int) strspn (at, "\t\r\n");
      cli_print ("%s%.*s", printable, n_spaces, at);
      at += n_spaces;
    }
}

static gboolean
run_text (Cli *cli, GError **error)
{
  g_autoptr (KeepRoom) room = cli_load_version (cli, cli->arguments[0], cli->arguments[0], NULL);
  g_autoptr (GFile) file = g_file_new_for_path (cli->arguments[0]);
  gboolean is_room = room != NULL && keep_judge_load (room, NULL) == KEEP_VERDICT_ROOM;
  g_autoptr (GBytes) text =
      is_room ? keep_snapshot_dup_text (keep_room_get_snapshot (room), NULL, error)
              : g_file_load_bytes (file, NULL, NULL, error);

  if (text != NULL && is_room)
    print_escaped (text);
  else if (text != NULL && g_bytes_get_size (text) > 0)
    (void) fwrite (g_bytes_get_data (text, NULL), 1, g_bytes_get_size (text), stdout);
  return text != NULL;
}

/* git has the history, and its files are temporary, so nothing is stamped or backed up. */
static gboolean
merge_rooms (Cli *cli, KeepRoom *base, KeepRoom *ours, KeepRoom *theirs, GError **error)
{
  GStrv words = cli->arguments;
  const char *side = cli_find_favoured_side ();
  KeepMergeFlags flags = g_strcmp0 (side, "--theirs") == 0 ? KEEP_MERGE_THEIRS : 0;
  g_autoptr (KeepTransaction) transaction = keep_transaction_new (ours, "", error);
  g_autoptr (GPtrArray) conflicts =
      transaction != NULL ? cli_merge_rooms (cli, transaction, base, theirs, flags, error) : NULL;
  g_auto (GStrv) tables = NULL;
  g_autoptr (GBytes) result =
      conflicts != NULL
          ? keep_snapshot_dup_merged_bytes (
                keep_transaction_get_snapshot (transaction), keep_room_get_snapshot (base),
                keep_room_get_snapshot (theirs), flags, words[1], &tables, cli->progress, error)
          : NULL;

  if (result == NULL || !g_file_set_contents (words[1], g_bytes_get_data (result, NULL),
                                              (gssize) g_bytes_get_size (result), error))
    {
      g_prefix_error (error, "%s: ", words[3]);
      return FALSE;
    }
  cli_print_conflicts (conflicts, FALSE);
  if (conflicts->len > 0 && side == NULL)
    cli_say (_ ("%s is a valid room, with our side where the two clash"), words[3]);
  cli_print_table_clashes (words[3], tables, flags == KEEP_MERGE_THEIRS);
  cli->status =
      (conflicts->len > 0 || tables[0] != NULL) && side == NULL ? CLI_EXIT_FINDINGS : CLI_EXIT_DONE;
  return TRUE;
}

static gboolean
run_merge (Cli *cli, GError **error)
{
  GStrv words = cli->arguments;
  g_autoptr (KeepRoom) ours = load_first (cli, words[1], words[3], NULL);
  KeepProfile *profile =
      ours != NULL ? keep_snapshot_get_profile (keep_room_get_snapshot (ours)) : NULL;
  g_autoptr (KeepRoom) base = NULL;
  g_autoptr (KeepRoom) theirs = NULL;

  if (ours == NULL || !cli_is_room_for_git (ours))
    return cli_merge_as_git (cli, words, error);
  base = cli_load_side (cli, words[0], words[3], profile, TRUE, error);
  theirs = base != NULL ? cli_load_side (cli, words[2], words[3], profile, FALSE, error) : NULL;
  return theirs != NULL && merge_rooms (cli, base, ours, theirs, error);
}

const CliCommand cli_git_diff = {
  .name = "git diff",
  .synopsis = N_ ("PATH OLD HASH MODE NEW HASH MODE"),
  .summary = N_ ("The driver for “git diff”"),
  .example = "git diff rooms/farm.json",
  .least_arguments = 1,
  .most_arguments = 9,
  .run = run_diff,
};

const CliCommand cli_git_text = {
  .name = "git text",
  .synopsis = N_ ("FILE"),
  .summary = N_ ("The driver for “git show”, “git log -p” and “git blame”"),
  .example = "git log -p rooms/farm.sqlite",
  .least_arguments = 1,
  .most_arguments = 1,
  .run = run_text,
};

const CliCommand cli_git_merge = {
  .name = "git merge",
  .synopsis = N_ ("BASE OURS THEIRS PATH [MARKER-SIZE]"),
  .summary = N_ ("The driver for “git merge”"),
  .example = "git merge new-bridge",
  .least_arguments = 4,
  .most_arguments = 5,
  .run = run_merge,
};
