#pragma once

#include "storage/keep-store.h"

G_BEGIN_DECLS

/**
 * KeepVerdict:
 * @KEEP_VERDICT_ROOM: a sound room, in our format or in a game's layout, saved or guessed
 * @KEEP_VERDICT_OTHER: something else, such as a package.json, which a folder's commands pass over
 * @KEEP_VERDICT_DAMAGED: it does not read, or it once held a room and no longer does
 * @KEEP_VERDICT_UNKNOWN: it may well be sound, but cannot be read just now or by this version
 *
 * What a file is, as far as its health goes.
 *
 * Since: 0.2
 */
typedef enum
{
  KEEP_VERDICT_ROOM,
  KEEP_VERDICT_OTHER,
  KEEP_VERDICT_DAMAGED,
  KEEP_VERDICT_UNKNOWN,
} KeepVerdict;

KEEP_API KeepVerdict keep_judge_file (const char *path,
                                      KeepProfile *profile,
                                      KeepRoom **room,
                                      KeepProgress *progress,
                                      GError **error);

G_END_DECLS

#ifdef KEEP_COMPILATION
#include "storage/keep-verdict-internal.h"
#endif
