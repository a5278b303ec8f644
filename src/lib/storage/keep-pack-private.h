#pragma once

#include "model/keep-chunk-private.h"

/* Reads packed bytes. After a fault it gives zeros, so that a caller need ask only at the end. */
typedef struct
{
  const guint8 *at;
  gsize left;
  gboolean has_failed;
} KeepUnpacker;

static inline gboolean
keep_unpacker_is_done (const KeepUnpacker *self)
{
  return !self->has_failed && self->left == 0;
}

void keep_pack_number (GByteArray *out, guint64 number);
void keep_pack_signed (GByteArray *out, gint64 number);
void keep_pack_checksum (GByteArray *out, guint64 checksum);
KeepUnpacker keep_unpacker (GBytes *bytes);
const guint8 *keep_unpack_bytes (KeepUnpacker *self, guint64 length);
guint64 keep_unpack_number (KeepUnpacker *self, guint64 most);
gint64 keep_unpack_signed (KeepUnpacker *self, gint64 most);
guint64 keep_unpack_checksum (KeepUnpacker *self);
GBytes *keep_compress (const GByteArray *plain);
GBytes *keep_decompress (gconstpointer packed, gsize length, gsize limit);
