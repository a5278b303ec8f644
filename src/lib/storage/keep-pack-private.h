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
guint64 keep_unpack_checksum (KeepUnpacker *self);
void keep_pack_rect (GByteArray *out, KeepRect rect);
KeepRect keep_unpack_rect (KeepUnpacker *in);
void keep_pack_text (GByteArray *out, const char *text);
const char *keep_unpack_text (KeepUnpacker *self);
GBytes *keep_compress (const GByteArray *plain);
GBytes *keep_decompress (gconstpointer packed, gsize length, gsize limit);

/* These are inline, since a large room has many millions of numbers. */
static inline guint64
keep_unpack_number (KeepUnpacker *self, guint64 most)
{
  guint64 number = 0;

  for (int shift = 0; shift < 64 && self->left > 0; shift += 7)
    {
      guint8 byte = *self->at++;

      self->left--;
      number |= (guint64) (byte & 0x7f) << shift;
      if (byte < 0x80 && number <= most)
        return number;
      if (byte < 0x80)
        break;
    }
  self->has_failed = TRUE;
  return 0;
}

/* A number beyond plus or minus @most is a fault. */
static inline gint64
keep_unpack_signed (KeepUnpacker *self, gint64 most)
{
  guint64 number = keep_unpack_number (self, 2 * (guint64) most);

  return (gint64) (number >> 1) ^ -(gint64) (number & 1);
}

/* Writes at most ten bytes at @at, and returns their end. */
static inline guint8 *
keep_put_number (guint8 *at, guint64 number)
{
  for (; number >= 0x80; number >>= 7)
    *at++ = number | 0x80;
  *at++ = number;
  return at;
}

/* The sign is the lowest bit, so that small negative numbers stay short. */
static inline guint64
keep_fold_sign (gint64 number)
{
  return (guint64) number << 1 ^ (guint64) (number >> 63);
}
