#pragma once

#include <glib/gi18n.h>
#include <json-glib/json-glib.h>
#include <tilekeep.h>

typedef enum
{
  CLI_EXIT_DONE = 0,
  CLI_EXIT_FINDINGS = 1,
  CLI_EXIT_USAGE = 2,
  CLI_EXIT_FAILED = 3,
  CLI_EXIT_CONFLICT = 4,
} CliExit;

/* One run of a command. */
typedef struct
{
  GStrv arguments; /* without the options */
  char *profile_path;
  gboolean dry_run;
  KeepProgress *progress;
  CliExit status; /* for a command that succeeds with something to look at */

  KeepProfile *profile; /* the last that cli_load_profile() gave */
  gboolean hides_profile_problems;
  gboolean is_in_folder; /* the room was only found there, so it may be any other JSON */
  KeepStore *store;      /* set by cli_load() */
  KeepRoom *room;
} Cli;

typedef enum
{
  CLI_USES_PROFILE = 1 << 0,
  CLI_CHANGES_ROOMS = 1 << 1,
} CliTraits;

typedef struct
{
  const char *name; /* one word, or two */
  const char *synopsis;
  const char *summary;
  const char *example;
  guint least_arguments;
  guint most_arguments;
  CliTraits traits;
  const GOptionEntry *options;
  void (*set_defaults) (void); /* called before the options are read; may be NULL */
  gboolean (*run) (Cli *cli, GError **error);
} CliCommand;

/* Options that hold text are read as bytes, so that no locale mangles them. */
#define CLI_ARG_TEXT G_OPTION_ARG_FILENAME

extern const CliCommand cli_new;
extern const CliCommand cli_info;
extern const CliCommand cli_tiles;
extern const CliCommand cli_paint;
extern const CliCommand cli_layer_list;
extern const CliCommand cli_layer_add;
extern const CliCommand cli_layer_remove;
extern const CliCommand cli_layer_rename;
extern const CliCommand cli_layer_move;
extern const CliCommand cli_layer_set;
extern const CliCommand cli_list;
extern const CliCommand cli_get;
extern const CliCommand cli_set;
extern const CliCommand cli_remove;
extern const CliCommand cli_render;
extern const CliCommand cli_check;
extern const CliCommand cli_migrate;
extern const CliCommand cli_repair;
extern const CliCommand cli_backup_create;
extern const CliCommand cli_backup_list;
extern const CliCommand cli_backup_restore;
extern const CliCommand cli_backup_watch;
extern const CliCommand cli_convert;
extern const CliCommand cli_diff;
extern const CliCommand cli_merge;
extern const CliCommand cli_git_setup;
extern const CliCommand cli_git_diff;
extern const CliCommand cli_git_text;
extern const CliCommand cli_git_merge;
extern const CliCommand cli_build_save;
extern const CliCommand cli_build_place;
extern const CliCommand cli_profile_init;
extern const CliCommand cli_profile_trust;
extern const CliCommand cli_serve;
extern const CliCommand cli_ctl;

/* cli-rerun.c */
gboolean cli_prepare_rerun (Cli *cli, int n_runs, const GError *failure);

/* cli-output.c */
void cli_output_init (void);
gboolean cli_output_finish (GError **error);
void cli_show_progress (KeepProgress *progress);
void cli_print (const char *format, ...) G_GNUC_PRINTF (1, 2);
void cli_print_line (const char *format, ...) G_GNUC_PRINTF (1, 2);
void cli_print_data (const char *text);
void cli_say (const char *format, ...) G_GNUC_PRINTF (1, 2);
void cli_report_failure (Cli *cli, const GError *error);
void cli_print_json (const char *name, GString *list);
void cli_print_json_list (const char *name, JsonArray *list);
void cli_set_usage_error (GError **error, const char *format, ...) G_GNUC_PRINTF (2, 3);

#define cli_fail_usage(...) (cli_set_usage_error (__VA_ARGS__), FALSE)

/* cli-signals.c */
void cli_handle_signals (GCancellable *cancellable);

/* cli-room.c */
KeepProfile *cli_load_profile (Cli *cli, const char *room_path, GError **error);
KeepSnapshot *cli_load (Cli *cli, GError **error);
KeepTransaction *cli_begin (Cli *cli, GError **error);
gboolean cli_commit (Cli *cli, KeepTransaction *transaction, GError **error);
gboolean cli_parse_rect (const char *option, KeepRect *rect, GError **error);
KeepFilter *cli_parse_filter (const char *option, GError **error);
void cli_explain_layout (KeepSnapshot *snapshot, const char *path);
void cli_explain_base (KeepSnapshot *snapshot);
KeepSnapshot *cli_load_path (Cli *cli, const char *path, GError **error);
KeepRoom *cli_load_version (Cli *cli, const char *path, const char *other, GError **error);
KeepRoom *cli_load_copy (
    Cli *cli, const char *path, const char *room_path, KeepProfile *profile, GError **error);
KeepRoom *cli_load_base (
    Cli *cli, const char *path, const char *room_path, KeepProfile *profile, GError **error);
KeepTransaction *cli_begin_path (Cli *cli, const char *path, GError **error);

/* @is_named is FALSE for a file that was only found in a folder. */
typedef gboolean (*CliRoomFunc) (Cli *cli, const char *path, gboolean is_named, GError **error);
void cli_foreach_room (Cli *cli, CliRoomFunc func);

/* cli-picture.c */
typedef struct
{
  KeepRect cells; /* empty without --rect */
  gint64 side;    /* 0 without --size */
} CliPicture;

gboolean cli_parse_picture (
    const char *output, const char *rect, const char *size, CliPicture *picture, GError **error);
KeepView cli_frame_picture (const CliPicture *picture, KeepSnapshot *snapshot);

/* cli-diff.c */
void cli_print_diff (KeepDiff *diff);
void cli_print_diff_json (KeepDiff *diff);
void cli_print_conflicts (GPtrArray *conflicts, gboolean as_json);

/* cli-git.c */
gboolean cli_call_git (
    const char *folder, const char *const *words, GBytes **output, int *status, GError **error);
char *cli_quote_for_git (const char *prefix, const char *name, gboolean always);
const char *cli_find_favoured_side (void);
gboolean cli_merge_as_git (Cli *cli, GStrv words, GError **error);
gboolean cli_diff_as_git (GStrv words, GError **error);

/* command-git.c */
gboolean cli_is_room_for_git (KeepRoom *room);

/* command-restore.c */
KeepBackup *
cli_find_backup (const char *name, GPtrArray *listed, const char *room_path, GError **error);

/* command-merge.c */
GPtrArray *cli_merge_rooms (Cli *cli,
                            KeepTransaction *transaction,
                            KeepRoom *base,
                            KeepRoom *theirs,
                            KeepMergeFlags flags,
                            GError **error);
