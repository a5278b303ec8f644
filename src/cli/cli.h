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
  char *author;
  char *at; /* the time at which the room is wanted; NULL for now */
  KeepProgress *progress;
  CliExit status; /* for a command that succeeds with something to look at */

  KeepProfile *profile; /* the last that cli_load_profile() gave */
  gboolean hides_profile_problems;
  gboolean is_in_folder;       /* the room was only found there, so it may be any other JSON */
  KeepCarriedJournal *carried; /* for a copy of the room */
  KeepStore *store;            /* set by cli_load() */
  KeepRoom *room;
} Cli;

typedef enum
{
  CLI_USES_PROFILE = 1 << 0,
  CLI_CHANGES_ROOMS = 1 << 1,
  CLI_READS_THE_PAST = 1 << 2,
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
extern const CliCommand cli_log;
extern const CliCommand cli_rollback;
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
