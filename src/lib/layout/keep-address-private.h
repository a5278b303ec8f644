/* Pointers into a whole room, though the room is not kept as one text. */

#pragma once

#include "layout/keep-room-text-private.h"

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
gboolean keep_require_list_member (KeepJson header, const char *name, GError **error);
