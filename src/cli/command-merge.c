#include "config.h"

#include "cli-diff.h"
#include "cli-output.h"
#include "cli-room.h"
#include "command-merge.h"

static char *output;
static gboolean takes_ours;
static gboolean takes_theirs;
static gboolean as_json;

static const GOptionEntry options[] = {
  { "output", 'o', 0, G_OPTION_ARG_FILENAME, &output, N_ ("Write the result here, not into OURS"),
    N_ ("OUT") },
  { "ours", 0, 0, G_OPTION_ARG_NONE, &takes_ours, N_ ("Settle conflicts for our side"), NULL },
  { "theirs", 0, 0, G_OPTION_ARG_NONE, &takes_theirs, N_ ("Settle conflicts for their side"),
    NULL },
  { "json", 0, 0, G_OPTION_ARG_NONE, &as_json, N_ ("Print JSON"), NULL },
  G_OPTION_ENTRY_NULL,
};

/* One side of a merge. A file of many rooms may lack the one that @profile has open. */
KeepRoom *
cli_load_side (Cli *cli,
               const char *path,
               const char *room_path,
               KeepProfile *profile,
               gboolean is_base,
               GError **error)
{
  g_autoptr (GError) fault = NULL;
  KeepRoom *room =
      (is_base ? cli_load_base : cli_load_copy) (cli, path, room_path, profile, &fault);
  g_autoptr (KeepProfile) whole = NULL;

  if (room != NULL)
    return room;
  if (!g_error_matches (fault, KEEP_ERROR, KEEP_ERROR_NOT_FOUND) ||
      keep_profile_get_room (profile) == NULL)
    {
      g_propagate_error (error, g_steal_pointer (&fault));
      return NULL;
    }
  whole = cli_load_profile (cli, room_path, error);
  return whole != NULL ? cli_load_copy (cli, path, room_path, whole, error) : NULL;
}

/* Merges the change from @base to @theirs into the transaction's room. Returns the conflicts. */
GPtrArray *
cli_merge_rooms (Cli *cli,
                 KeepTransaction *transaction,
                 KeepRoom *base,
                 KeepRoom *theirs,
                 KeepMergeFlags flags,
                 GError **error)
{
  g_autoptr (KeepDiff) diff = keep_diff_new (keep_room_get_snapshot (base),
                                             keep_room_get_snapshot (theirs), cli->progress, error);
  g_autofree char *warning = diff != NULL ? keep_diff_dup_warning (diff) : NULL;

  if (warning != NULL)
    cli_say ("%s", warning);
  return diff != NULL ? keep_transaction_merge (transaction, diff, flags, cli->progress, error)
                      : NULL;
}

static gboolean
write_result (Cli *cli, KeepTransaction *transaction, GError **error)
{
  if (output == NULL && !(as_json && cli->dry_run))
    return cli_commit (cli, transaction, error);
  return cli->dry_run || cli_write_changed_copy (cli, output, TRUE, error);
}

void
cli_print_table_clashes (const char *path, GStrv names, gboolean has_theirs)
{
  for (gsize i = 0; names[i] != NULL; i++)
    cli_say (has_theirs ? _ ("%s: Both sides changed “%s”, which was added to the database; theirs "
                             "was taken where they clash")
                        : _ ("%s: Both sides changed “%s”, which was added to the database; ours "
                             "was kept where they clash"),
             path, names[i]);
}

static gboolean
merge_tables (Cli *cli, KeepTableMerge *tables, GError **error)
{
  const char *path = output != NULL ? output : cli->arguments[1];
  g_auto (GStrv) clashes = keep_table_merge_apply (tables, path, cli->profile, error);

  if (clashes == NULL)
    return FALSE;
  cli_print_table_clashes (path, clashes, takes_theirs);
  if (clashes[0] != NULL && !takes_ours && !takes_theirs)
    cli->status = CLI_EXIT_FINDINGS;
  return TRUE;
}

/* Another room as one side would pass for a change of everything. */
static gboolean
require_one_room (
    Cli *cli, KeepSnapshot *base, KeepSnapshot *ours, KeepSnapshot *theirs, GError **error)
{
  g_autofree char *old_id = keep_snapshot_dup_id (base);
  g_autofree char *our_id = keep_snapshot_dup_id (ours);
  g_autofree char *their_id = keep_snapshot_dup_id (theirs);

  if (takes_ours || takes_theirs || our_id == NULL || their_id == NULL ||
      g_str_equal (our_id, their_id) || g_strcmp0 (old_id, their_id) == 0)
    return TRUE;
  g_set_error (error, KEEP_ERROR, KEEP_ERROR_OTHER_ROOM,
               _ ("%s: This is another room, “%s”. If it is the same one with a new id, pass "
                  "--ours or --theirs"),
               cli->arguments[2], their_id);
  return FALSE;
}

static gboolean
run_merge (Cli *cli, GError **error)
{
  const char *ours = cli->arguments[1];
  g_autoptr (KeepRoom) base = NULL;
  g_autoptr (KeepRoom) theirs = NULL;
  g_autoptr (KeepTransaction) transaction = NULL;
  g_autoptr (GPtrArray) conflicts = NULL;
  g_autoptr (KeepTableMerge) tables = NULL;
  KeepProfile *profile;

  if (takes_ours && takes_theirs)
    return cli_fail_usage (error, _ ("--ours and --theirs exclude each other"));
  transaction = cli_begin_path (cli, ours, error);
  if (transaction == NULL)
    return FALSE;
  profile = keep_snapshot_get_profile (keep_transaction_get_snapshot (transaction));
  base = cli_load_side (cli, cli->arguments[0], ours, profile, TRUE, error);
  theirs =
      base != NULL ? cli_load_side (cli, cli->arguments[2], ours, profile, FALSE, error) : NULL;
  if (theirs == NULL || !require_one_room (cli, keep_room_get_snapshot (base),
                                           keep_transaction_get_snapshot (transaction),
                                           keep_room_get_snapshot (theirs), error))
    return FALSE;
  conflicts =
      cli_merge_rooms (cli, transaction, base, theirs, takes_theirs ? KEEP_MERGE_THEIRS : 0, error);
  if (conflicts != NULL)
    tables =
        keep_table_merge_new (keep_room_get_snapshot (base), ours, keep_room_get_snapshot (theirs),
                              takes_theirs ? KEEP_MERGE_THEIRS : 0, error);
  if (tables == NULL || !write_result (cli, transaction, error))
    return FALSE;
  cli_print_conflicts (conflicts, as_json);
  if (conflicts->len > 0)
    cli_say (takes_theirs ? ngettext ("%u conflict; the result has their side",
                                      "%u conflicts; the result has their side", conflicts->len)
                          : ngettext ("%u conflict; the result has our side",
                                      "%u conflicts; the result has our side", conflicts->len),
             conflicts->len);
  cli->status =
      conflicts->len > 0 && !takes_ours && !takes_theirs ? CLI_EXIT_FINDINGS : CLI_EXIT_DONE;
  return cli->dry_run || merge_tables (cli, tables, error);
}

const CliCommand cli_merge = {
  .name = "merge",
  .synopsis = N_ ("BASE OURS THEIRS"),
  .summary = N_ ("Bring together what two sides changed in a room"),
  .example = "tilekeep merge base.json mine.json theirs.json -o merged.json",
  .least_arguments = 3,
  .most_arguments = 3,
  .traits = CLI_USES_PROFILE | CLI_CHANGES_ROOMS,
  .options = options,
  .run = run_merge,
};
