/* Who changes a room, as the journal names them. */

#pragma once

#include <glib.h>

/* The author of what a game changes without naming anyone. */
#define KEEP_GAME_AUTHOR "game"
/* Likewise, of the base that a server freezes into a chunk. */
#define KEEP_GENERATOR_AUTHOR "#generator"
#define KEEP_MOST_AUTHOR_BYTES 256

/* How a change came about, beside who made it. Journals store these numbers. */
typedef enum
{
  KEEP_OPERATION_EDIT,
  KEEP_OPERATION_ROLLBACK,
  KEEP_OPERATION_RESTORE,
  KEEP_OPERATION_MIGRATION,
} KeepOperation;

typedef struct
{
  const char *name;
  KeepOperation operation;
} KeepAuthor;

gboolean keep_author_require_valid (const char *name, GError **error);
void keep_set_default_author (const char *name);
const char *keep_get_default_author (void);

/* Whether the name is that of a cause, such as “#water”, and not of a person. */
static inline gboolean
keep_author_is_cause (const char *name)
{
  return name[0] == '#';
}
