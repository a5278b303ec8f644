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

/* keep-layout-choice.c */
KeepSource *keep_read_room (
    GBytes *text, KeepProfile *profile, const char *room, KeepProgress *progress, GError **error);
gboolean keep_require_room (KeepJson header, GError **error);

/* keep-room-reader.c */
KeepSource *keep_read_by_layout (
    GBytes *text, KeepProfile *profile, guint *rating, KeepProgress *progress, GError **error);

/* keep-own-reader.c */
GPtrArray *
keep_read_records (const KeepListReader *reader, GBytes *text, KeepKind kind, guint64 *last_serial);
gboolean keep_stands_for_empty_list (KeepJson value);
char *keep_dup_plain_list (KeepJson value, gboolean needs_ids);
gboolean keep_scanner_check_record (KeepScanner *scanner, KeepJson record);

/* keep-overlay-reader.c */
void keep_read_overlay (const KeepListReader *reader, KeepLayer layer, GHashTable *chunks);
gboolean keep_read_overlay_entry (KeepScanner *scanner, KeepJson entry, gint64 numbers[3]);

/* keep-room-writer.c */
char *keep_snapshot_dup_bulk_text (KeepSnapshot *self, const char *name, GError **error);

/* keep-overlay-writer.c */
gboolean keep_write_overlay (GString *out,
                             const char *indent,
                             KeepSnapshot *snapshot,
                             KeepLayer layer,
                             KeepProgress *progress,
                             GError **error);

/* keep-address.c */

typedef enum
{
  KEEP_ADDRESS_HEADER, /* a plain member of the room, or something in one */
  KEEP_ADDRESS_BULK,   /* a whole list of records, or anything in the terrain or the layers */
  KEEP_ADDRESS_APPEND, /* the end of a list of records */
  KEEP_ADDRESS_RECORD, /* a record, or something in one */
} KeepAddressType;

/* What a pointer into the whole room names. */
typedef struct
{
  KeepAddressType type;
  const char *list; /* the bulk member's name */
  KeepKind kind;
  KeepHandle handle;
  const char *rest; /* the pointer within the list or record */
} KeepAddress;

gboolean keep_snapshot_resolve (KeepSnapshot *self,
                                const char *pointer,
                                KeepAddress *address,
                                GError **error);
const char *keep_snapshot_find_in_file (KeepSnapshot *self, const char *place);
gboolean keep_snapshot_has_bulk_member (KeepSnapshot *self, const char *name);
gboolean keep_header_check_list (KeepJson header, const char *name, GError **error);
