/* git setup, and the drivers that it installs. A folder of rooms may hold other JSON too, so each
 * driver hands what is no room back to git. */

#include "config.h"

#include <stdio.h>
#include <sys/wait.h>

#include "cli.h"

#define ATTRIBUTES " diff=tilekeep merge=tilekeep"

/* Runs git in @folder, with our standard streams, and sets @status to how it exited. */
static gboolean
call_git (const char *folder, const char *const *words, int *status, GError **error)
{
  int wait_status;

  if (!cli_output_finish (error) ||
      !g_spawn_sync (folder, (char **) words, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, NULL, NULL,
                     &wait_status, error))
    return FALSE;
  *status = WIFEXITED (wait_status) ? WEXITSTATUS (wait_status) : 255;
  return TRUE;
}

/* By its bare name if that finds this very program, so that an upgrade does not break the setup. */
static char *
name_program (void)
{
  g_autofree char *self = realpath ("/proc/self/exe", NULL);
  g_autofree char *on_path = g_find_program_in_path ("tilekeep");
  g_autofree char *found = on_path != NULL ? realpath (on_path, NULL) : NULL;

  return self == NULL || g_strcmp0 (self, found) == 0 ? g_strdup ("tilekeep")
                                                      : g_shell_quote (self);
}

static gboolean
configure (const char *folder, GError **error)
{
  static const char *const settings[][2] = {
    { "merge.tilekeep.driver", "git merge -- %O %A %B %P" },
    { "diff.tilekeep.command", "git diff --" },
    { "diff.tilekeep.textconv", "git text --" },
  };
  g_autofree char *program = name_program ();

  for (gsize i = 0; i < G_N_ELEMENTS (settings); i++)
    {
      g_autofree char *command = g_strconcat (program, " ", settings[i][1], NULL);
      /* git reads a percent sign in a merge driver as the start of a placeholder. */
      g_autoptr (GString) escaped = g_string_new (program);
      int status;

      g_string_replace (escaped, "%", "%%", 0);
      g_string_append_printf (escaped, " %s", settings[i][1]);
      if (!call_git (folder,
                     (const char *[]){ "git", "config", "--local", settings[i][0],
                                       i == 0 ? escaped->str : command, NULL },
                     &status, error))
        return FALSE;
      if (status != 0)
        {
          g_set_error (error, G_IO_ERROR, G_IO_ERROR_FAILED,
                       _ ("%s: This is not in a git repository that can be configured"), folder);
          return FALSE;
        }
    }
  return TRUE;
}

static gboolean
add_attributes (const char *path, GError **error)
{
  static const char *const lines[] = { "*.json" ATTRIBUTES, "*.sqlite" ATTRIBUTES " -text" };
  g_autofree char *old = NULL;
  g_autoptr (GString) text = NULL;

  if (g_file_test (path, G_FILE_TEST_EXISTS) && !g_file_get_contents (path, &old, NULL, error))
    return FALSE;
  text = g_string_new (old);
  for (gsize i = 0; i < G_N_ELEMENTS (lines); i++)
    if (strstr (text->str, lines[i]) == NULL)
      g_string_append_printf (
          text, "%s%s\n", text->len > 0 && text->str[text->len - 1] != '\n' ? "\n" : "", lines[i]);
  return g_strcmp0 (old, text->str) == 0 || g_file_set_contents (path, text->str, -1, error);
}

static gboolean
run_setup (Cli *cli, GError **error)
{
  const char *folder = cli->arguments[0] != NULL ? cli->arguments[0] : ".";
  g_autofree char *path = g_build_filename (folder, ".gitattributes", NULL);

  if (!configure (folder, error) || !add_attributes (path, error))
    return FALSE;
  cli_print_line (_ ("git now compares and merges the rooms in %s by meaning. Commit %s; each "
                     "clone runs this command once."),
                  folder, path);
  return TRUE;
}

static gboolean
is_no_room (const GError *error)
{
  return error != NULL && error->domain == KEEP_ERROR;
}

/* git passes the path, then the file, hash and mode of each side; for an unmerged path, only that.
 */
static gboolean
run_diff (Cli *cli, GError **error)
{
  GStrv words = cli->arguments;
  g_autoptr (GError) fault = NULL;
  g_autoptr (KeepRoom) before =
      g_strv_length (words) >= 7 ? cli_load_base (cli, words[1], words[0], &fault) : NULL;
  g_autoptr (KeepRoom) after =
      before != NULL ? cli_load_base (cli, words[4], words[0], &fault) : NULL;
  g_autoptr (KeepDiff) diff = after != NULL
                                  ? keep_diff_new (keep_room_get_snapshot (before),
                                                   keep_room_get_snapshot (after), NULL, &fault)
                                  : NULL;
  int status;

  cli_print_line (fault == NULL && diff == NULL ? _ ("%s: Unmerged") : "tilekeep diff %s",
                  words[0]);
  if (diff != NULL)
    cli_print_diff (diff);
  if (diff != NULL && keep_diff_get_differences (diff)->len == 0)
    cli_print_line ("%s", _ ("Only the spelling, the order or the comments differ"));
  return fault == NULL ||
         call_git (NULL,
                   (const char *[]){ "git", "--no-pager", "diff", "--no-index", "--no-ext-diff",
                                     "--no-textconv", "--", words[1], words[4], NULL },
                   &status, error);
}

static gboolean
run_text (Cli *cli, GError **error)
{
  g_autoptr (KeepRoom) room = cli_load_version (cli, cli->arguments[0], cli->arguments[0], NULL);
  g_autoptr (GFile) file = g_file_new_for_path (cli->arguments[0]);
  g_autoptr (GBytes) text =
      room != NULL ? keep_snapshot_dup_text (keep_room_get_snapshot (room), NULL, error)
                   : g_file_load_bytes (file, NULL, NULL, error);

  if (text != NULL && g_bytes_get_size (text) > 0)
    (void) fwrite (g_bytes_get_data (text, NULL), 1, g_bytes_get_size (text), stdout);
  return text != NULL;
}

/* git has the history, and its files are temporary, so nothing is stamped or backed up. */
static gboolean
run_merge (Cli *cli, GError **error)
{
  GStrv words = cli->arguments;
  g_autoptr (GError) fault = NULL;
  g_autoptr (KeepRoom) ours = cli_load_version (cli, words[1], words[3], &fault);
  g_autoptr (KeepRoom) base = ours != NULL ? cli_load_base (cli, words[0], words[3], error) : NULL;
  g_autoptr (KeepRoom) theirs =
      base != NULL ? cli_load_version (cli, words[2], words[3], error) : NULL;
  g_autoptr (KeepTransaction) transaction =
      theirs != NULL ? keep_transaction_new (ours, "", error) : NULL;
  g_autoptr (GPtrArray) conflicts =
      transaction != NULL ? cli_merge_rooms (cli, transaction, base, theirs, 0, error) : NULL;
  g_autoptr (GBytes) result =
      conflicts != NULL ? keep_snapshot_dup_bytes (keep_transaction_get_snapshot (transaction),
                                                   words[1], cli->progress, error)
                        : NULL;
  int status;

  if (is_no_room (fault))
    {
      if (!call_git (NULL,
                     (const char *[]){ "git", "merge-file", "-L", "ours", "-L", "base", "-L",
                                       "theirs", "--", words[1], words[0], words[2], NULL },
                     &status, error))
        return FALSE;
      cli->status = status != 0 ? CLI_EXIT_FINDINGS : CLI_EXIT_DONE;
      return TRUE;
    }
  if (fault != NULL)
    g_propagate_error (error, g_steal_pointer (&fault));
  if (result == NULL || !g_file_set_contents (words[1], g_bytes_get_data (result, NULL),
                                              (gssize) g_bytes_get_size (result), error))
    return FALSE;
  cli_print_conflicts (conflicts, FALSE);
  if (conflicts->len > 0)
    cli_say (_ ("%s is a valid room, with our side where the two clash"), words[3]);
  cli->status = conflicts->len > 0 ? CLI_EXIT_FINDINGS : CLI_EXIT_DONE;
  return TRUE;
}

const CliCommand cli_git_setup = {
  .name = "git setup",
  .synopsis = N_ ("[DIR]"),
  .summary = N_ ("Make git compare and merge the rooms in a folder by meaning"),
  .example = "tilekeep git setup rooms/",
  .most_arguments = 1,
  .run = run_setup,
};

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
  .synopsis = N_ ("BASE OURS THEIRS PATH"),
  .summary = N_ ("The driver for “git merge”"),
  .example = "git merge new-bridge",
  .least_arguments = 4,
  .most_arguments = 4,
  .run = run_merge,
};
