#pragma once

#include "base/keep-api.h"

G_BEGIN_DECLS

#define KEEP_ERROR (keep_error_quark ())

/**
 * KeepError:
 * @KEEP_ERROR_SYNTAX: the text is not JSON
 * @KEEP_ERROR_ENCODING: the text is not UTF-8
 * @KEEP_ERROR_NOT_A_ROOM: the file holds something else
 * @KEEP_ERROR_LIMIT: a documented limit is passed
 * @KEEP_ERROR_READ_ONLY: the room's format version is one that we must not write
 * @KEEP_ERROR_INVALID: an argument makes no sense
 * @KEEP_ERROR_NOT_FOUND: a pointer or handle names nothing
 * @KEEP_ERROR_BUSY: another writer holds the room
 * @KEEP_ERROR_CHANGED: the room or its file changed meanwhile
 * @KEEP_ERROR_PROFILE: a profile is faulty
 * @KEEP_ERROR_GENERATOR: a game's generator gave no terrain
 * @KEEP_ERROR_OTHER_ROOM: a backup is not of the room that it was offered for
 * @KEEP_ERROR_DAMAGED: a database or a compressed file does not hold what was written to it, or a
 * room's file no longer holds a room
 * @KEEP_ERROR_ROLLED_BACK: a change was not made, since another call of its batch was refused
 * @KEEP_ERROR_UNCONFIRMED: the server went away, and may or may not have made the change
 * @KEEP_ERROR_VERSION_UNKNOWN: tiles or records may be migrated already, and only the user can tell
 * @KEEP_ERROR_AMBIGUOUS: a map may correct an earlier one or be another copy, and only the user can
 * tell. Since: 0.2
 *
 * Failures of the file system, and cancellation, are in the `G_IO_ERROR` domain.
 */
typedef enum
{
  KEEP_ERROR_SYNTAX,
  KEEP_ERROR_ENCODING,
  KEEP_ERROR_NOT_A_ROOM,
  KEEP_ERROR_LIMIT,
  KEEP_ERROR_READ_ONLY,
  KEEP_ERROR_INVALID,
  KEEP_ERROR_NOT_FOUND,
  KEEP_ERROR_BUSY,
  KEEP_ERROR_CHANGED,
  KEEP_ERROR_PROFILE,
  KEEP_ERROR_GENERATOR,
  KEEP_ERROR_OTHER_ROOM,
  KEEP_ERROR_DAMAGED,
  KEEP_ERROR_ROLLED_BACK,
  KEEP_ERROR_UNCONFIRMED,
  KEEP_ERROR_VERSION_UNKNOWN,
  KEEP_ERROR_AMBIGUOUS,
} KeepError;

KEEP_API GQuark keep_error_quark (void);

G_END_DECLS
