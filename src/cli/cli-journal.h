#pragma once

#include "cli.h"

/* The options by which log and rollback choose changes. */
typedef struct
{
  char *by;
  char *since;
  char *until;
  char *rect;
} CliChoice;

gboolean cli_parse_choice (const CliChoice *choice, KeepJournalFilter *filter, GError **error);
KeepJournal *cli_open_journal (Cli *cli, gboolean with_room, GError **error);
