#include "config.h"

#include <glib/gstdio.h>
#include <malloc.h>

#include "cli-diff.h"
#include "cli-output.h"
#include "cli-room.h"

static char *rect_option;
static char *layer;
static char *onto;
static char *relation_option;
static char *follows;
static gboolean force;

static const GOptionEntry options[] = {
  { "rect", 0, 0, CLI_ARG_TEXT, &rect_option,
    N_ ("The tiles to put in a map; the room’s size and all that was built if absent"), "X,Y,W,H" },
  { "layer", 0, 0, CLI_ARG_TEXT, &layer,
    N_ ("The one tile layer to take from a map; all if absent"), N_ ("NAME") },
  { "onto", 0, 0, G_OPTION_ARG_FILENAME, &onto,
    N_ ("Make the changes of an edited export in this room; into OUT if that is another file"),
    N_ ("ROOM") },
  { "take-as", 0, 0, CLI_ARG_TEXT, &relation_option,
    N_ ("What the map is to one that was brought back before: a later version, or another copy"),
    "later|copy" },
  { "follows", 0, 0, CLI_ARG_TEXT, &follows,
    N_ ("Which map it is a later version of, by name or number"), N_ ("MAP") },
  { "force", 0, 0, G_OPTION_ARG_NONE, &force, N_ ("Replace OUT; a room goes to the backups"),
    NULL },
  G_OPTION_ENTRY_NULL,
};

static gboolean
say_what_would_be_written (const char *output)
{
  cli_print_line (_ ("Would write %s"), output);
  return TRUE;
}

/* The work is done, but the map or the room will not look right. */
static void
note_problems (Cli *cli, KeepProfile *profile)
{
  if (*keep_profile_get_problems (profile) != NULL && cli->status == 0)
    cli->status = CLI_EXIT_FINDINGS;
}

/* Loading a new room's profile reports any image that is missing. */
static gboolean
check_profile (Cli *cli, const char *room_path, GError **error)
{
  g_autoptr (KeepProfile) profile = cli_load_profile (cli, room_path, error);

  if (profile != NULL)
    note_problems (cli, profile);
  return profile != NULL;
}

static gboolean
export_map (Cli *cli, const char *output, GError **error)
{
  g_autoptr (GPtrArray) warnings = g_ptr_array_new_with_free_func (g_free);
  KeepRect cells = { 0 };
  KeepSnapshot *snapshot;

  if (rect_option != NULL && !cli_parse_rect (rect_option, &cells, error))
    return FALSE;
  snapshot = cli_load (cli, error);
  if (snapshot == NULL)
    return FALSE;
  /* Each band of cells needs megabytes for a moment, which would be given back and faulted in
   * again. */
  mallopt (M_MMAP_THRESHOLD, 1 << 25);
  mallopt (M_TRIM_THRESHOLD, 1 << 27);
  keep_progress_set_stage (cli->progress, 0, 1);
  cli_explain_base (snapshot);
  note_problems (cli, keep_snapshot_get_profile (snapshot));
  if (cli->dry_run)
    return say_what_would_be_written (output);
  if (!keep_tiled_export_with (snapshot, cells, output, warnings, cli->progress, error))
    return FALSE;
  for (guint i = 0; i < warnings->len; i++)
    {
      cli_say ("%s", (char *) warnings->pdata[i]);
      cli->status = CLI_EXIT_FINDINGS;
    }
  return TRUE;
}

static gboolean
write_copy (Cli *cli, const char *output, GError **error)
{
  if (cli->dry_run)
    return say_what_would_be_written (output);
  return (onto != NULL ? cli_write_changed_copy : cli_write_copy) (cli, output, force, error);
}

static KeepMapRelation
get_relation (void)
{
  if (g_strcmp0 (relation_option, "later") == 0)
    return KEEP_MAP_RELATION_LATER;
  return g_strcmp0 (relation_option, "copy") == 0 ? KEEP_MAP_RELATION_COPY
                                                  : KEEP_MAP_RELATION_UNKNOWN;
}

/* Without @output, into the room itself. */
static gboolean
bring_back (Cli *cli, const KeepTiledMap *map, const char *output, GError **error)
{
  g_autoptr (KeepTransaction) transaction = cli_begin_path (cli, onto, error);
  g_autoptr (GPtrArray) conflicts =
      transaction != NULL
          ? keep_transaction_apply_map_with (transaction, map,
                                             &(KeepImportOptions){ layer, cli->dry_run,
                                                                   .relation = get_relation (),
                                                                   .follows = follows },
                                             cli->progress, error)
          : NULL;

  if (conflicts == NULL && get_relation () == KEEP_MAP_RELATION_LATER &&
      g_error_matches (*error, KEEP_ERROR, KEEP_ERROR_AMBIGUOUS))
    {
      g_autoptr (GError) doubt = g_steal_pointer (error);

      g_set_error (error, KEEP_ERROR, KEEP_ERROR_AMBIGUOUS,
                   _ ("%s. Give its name or number with --follows"), doubt->message);
    }
  if (conflicts == NULL ||
      !(output != NULL ? write_copy (cli, output, error) : cli_commit (cli, transaction, error)))
    return FALSE;
  cli_print_conflicts (conflicts, FALSE);
  if (conflicts->len > 0)
    {
      cli_say ("%s", _ ("The room had changed there since the export. Theirs is the map’s side, "
                        "which won unless a line says otherwise"));
      cli->status = CLI_EXIT_FINDINGS;
    }
  return TRUE;
}

static gboolean
read_map (Cli *cli, const char *output, GError **error)
{
  g_autoptr (KeepTiledMap) map = keep_tiled_map_load (cli->arguments[0], cli->progress, error);

  if (map == NULL || onto != NULL)
    return map != NULL && bring_back (cli, map, output, error);
  if (!keep_tiled_map_import_with (map, output, &(KeepImportOptions){ layer, cli->dry_run, force },
                                   cli->progress, error))
    return FALSE;
  return cli->dry_run ? say_what_would_be_written (output) : check_profile (cli, output, error);
}

typedef struct
{
  Cli *cli;
  GHashTable *rooms; /* one of those that were written, by the path of its profile */
} Tally;

static void
on_map_imported (const char *room_path, const GError *error, gpointer user_data)
{
  Tally *tally = user_data;
  g_autofree char *folder = error == NULL ? g_path_get_dirname (room_path) : NULL;
  char *profile_path = folder != NULL ? keep_profile_locate (folder) : NULL;

  if (error != NULL)
    {
      cli_say ("%s", error->message);
      tally->cli->status = CLI_EXIT_FINDINGS;
    }
  else if (tally->cli->dry_run)
    say_what_would_be_written (room_path);
  else
    cli_print_line ("%s", room_path);
  if (error == NULL)
    g_hash_table_insert (tally->rooms, profile_path != NULL ? profile_path : g_strdup (""),
                         g_strdup (room_path));
}

/* The last argument is the folder. */
static gboolean
import_project (Cli *cli, GError **error)
{
  g_autoptr (GHashTable) rooms = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  g_auto (GStrv) sources = g_strdupv (cli->arguments);
  g_autofree char *folder = g_steal_pointer (&sources[g_strv_length (cli->arguments) - 1]);
  g_autoptr (GList) written = NULL;

  if (onto != NULL || rect_option != NULL ||
      (!g_file_test (folder, G_FILE_TEST_IS_DIR) &&
       (keep_path_names_room (folder) || keep_path_names_map (folder))))
    return cli_fail_usage (error,
                           _ ("Several maps are imported into a folder, without --onto or --rect"));
  if (!keep_tiled_import_project ((const char *const *) sources, folder,
                                  &(KeepImportOptions){ layer, cli->dry_run, force },
                                  on_map_imported, &(Tally){ cli, rooms }, cli->progress, error))
    return FALSE;
  written = g_hash_table_get_values (rooms);
  if (written == NULL)
    cli->status = CLI_EXIT_FAILED;
  for (const GList *link = written; link != NULL && !cli->dry_run; link = link->next)
    if (!check_profile (cli, link->data, error))
      return FALSE;
  return TRUE;
}

/* Several maps, a folder or a world; or one map for a folder. */
static gboolean
is_project (GStrv arguments)
{
  if (arguments[1] == NULL)
    return FALSE;
  return arguments[2] != NULL || keep_path_names_world (arguments[0]) ||
         g_file_test (arguments[0], G_FILE_TEST_IS_DIR) ||
         (keep_file_is_map (arguments[0]) &&
          (g_str_has_suffix (arguments[1], "/") || g_file_test (arguments[1], G_FILE_TEST_IS_DIR)));
}

static gboolean
is_same_file (const char *a, const char *b)
{
  GStatBuf first;
  GStatBuf second;

  return g_stat (a, &first) == 0 && g_stat (b, &second) == 0 && first.st_dev == second.st_dev &&
         first.st_ino == second.st_ino;
}

static gboolean
check_usage (gboolean reads_map, const char *output, GError **error)
{
  gboolean writes_map = output != NULL && keep_path_names_map (output);

  if (!reads_map && (onto != NULL || layer != NULL))
    return cli_fail_usage (error, _ ("--onto and --layer are for reading a map"));
  if (output == NULL && onto == NULL)
    return cli_fail_usage (error, _ ("Usage: tilekeep %s %s"), cli_convert.name,
                           _ (cli_convert.synopsis));
  if (output != NULL && (writes_map ? reads_map : !keep_path_names_room (output)))
    return cli_fail_usage (
        error,
        _ ("%s: The name must end in .json, .json.gz or .sqlite or, for a room, in .tmx or .tmj"),
        output);
  if (output != NULL && !writes_map && keep_file_is_map (output))
    return cli_fail_usage (
        error,
        _ ("%s is a Tiled map, which a room never replaces. An export’s name ends in .tmx or .tmj"),
        output);
  return writes_map || rect_option == NULL ||
         cli_fail_usage (error, _ ("--rect is for writing a map"));
}

static gboolean
run_convert (Cli *cli, GError **error)
{
  const char *input = cli->arguments[0];
  const char *output =
      cli->arguments[1] != NULL && onto != NULL && is_same_file (cli->arguments[1], onto)
          ? NULL
          : cli->arguments[1];
  gboolean reads_map = keep_file_is_map (input);

  if (relation_option != NULL && (onto == NULL || get_relation () == KEEP_MAP_RELATION_UNKNOWN))
    return cli_fail_usage (error, _ ("--take-as goes with --onto, and is “later” or “copy”"));
  if (follows != NULL && get_relation () != KEEP_MAP_RELATION_LATER)
    return cli_fail_usage (error, _ ("--follows goes with --take-as=later"));
  if (cli->at != NULL && (reads_map || is_project (cli->arguments)))
    return cli_fail_usage (error, _ ("--at is for reading a room"));
  if (is_project (cli->arguments))
    return import_project (cli, error);
  if (!check_usage (reads_map, output, error))
    return FALSE;
  if (output != NULL && !force && g_file_test (output, G_FILE_TEST_EXISTS | G_FILE_TEST_IS_SYMLINK))
    {
      g_set_error (error, G_IO_ERROR, G_IO_ERROR_EXISTS,
                   _ ("%s: The file already exists; --force replaces it"), output);
      return FALSE;
    }
  if (reads_map)
    return read_map (cli, output, error);
  if (keep_path_names_map (output))
    return export_map (cli, output, error);
  if (cli->at != NULL)
    return cli_load (cli, error) != NULL && write_copy (cli, output, error);
  return cli_load_original (cli, input, output, error) && write_copy (cli, output, error);
}

const CliCommand cli_convert = {
  .name = "convert",
  .synopsis = N_ ("IN… (OUT | --onto ROOM)"),
  .summary = N_ ("Convert between JSON, SQLite and Tiled’s maps, by the files’ extensions"),
  .example = "tilekeep convert rooms/farm.json farm.tmx --rect=0,0,200,100",
  .least_arguments = 1,
  .most_arguments = G_MAXUINT,
  .traits = CLI_USES_PROFILE | CLI_CHANGES_ROOMS | CLI_READS_THE_PAST,
  .options = options,
  .run = run_convert,
};
