/* The members that a save writes, as opposed to an edit: `v`, `saved`, and a copy's `id`. */

#pragma once

#include "model/keep-snapshot-private.h"

typedef struct
{
  const char *id;       /* the id to take, or NULL to keep its own */
  gboolean disown_base; /* drop our genStamp: the room now belongs to another game */
} KeepStampOptions;

GRefString *
keep_stamp_header (KeepSnapshot *snapshot, const char *last_saved, const KeepStampOptions *options);
GRefString *keep_stamp_carry (const char *unstamped, const char *stamped, GRefString *target);
GRefString *
keep_header_splice (const char *header, const char *pointer, const char *value, GError **error);
