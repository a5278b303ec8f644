/* A room as JSON text. This is our own format; keep-game-text-private.h says how a game's differs.
 *
 * Reading splits the text into the bulk (edits and records) and the *header*, which is
 * all the rest, byte for byte. In the header the bulk lists are hollow:
 *
 * - `terrain`, and that of each of the `layers`, keeps only its malformed entries and its comments;
 * - a list of records keeps only the gaps that hold comments, each after the handle of
 *   the record that it followed.
 *
 * Writing pours the bulk back in. So order, unknown members, repeated members and
 * comments need no code of their own. */

#pragma once

#include "model/keep-snapshot-private.h"
#include "json/keep-json-private.h"
#include "json/keep-scanner-private.h"

#define KEEP_MAX_ROOM_SIZE ((gsize) 1 << 30)

/* One bulk list being read. The scanner stands at its opening bracket. */
typedef struct
{
  KeepScanner *scanner;
  KeepProgress *progress;
  GString *hollow;
} KeepListReader;

/* A layout that has found cells suits better than any that has not. */
#define KEEP_RATING_OF_CELLS 1000
