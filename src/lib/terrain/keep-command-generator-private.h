#pragma once

#include "terrain/keep-generator.h"

typedef struct
{
  GStrv argv;
  char *folder;
  double timeout; /* in seconds */

  /* Asked just before the command starts, which may be long after the profile was read. */
  gboolean (*may_start) (gpointer user_data, GError **error);
  gpointer user_data;
  GDestroyNotify destroy;
} KeepCommand;

KeepGenerator *keep_command_generator_new (const KeepGeneratorInfo *info, KeepCommand command);
