/* The bytes of a database's blobs and of a journal: numbers of seven bits to a byte, and zstd
 * around them. */

#include "config.h"

#include <zstd.h>

#include "storage/keep-pack-private.h"

#define ZSTD_LEVEL 3
#define MAX_RECT_NUMBER (G_MAXINT64 / 4)

void
keep_pack_number (GByteArray *out, guint64 number)
{
  guint8 bytes[10];

  g_byte_array_append (out, bytes, keep_put_number (bytes, number) - bytes);
}

void
keep_pack_signed (GByteArray *out, gint64 number)
{
  keep_pack_number (out, keep_fold_sign (number));
}

void
keep_pack_checksum (GByteArray *out, guint64 checksum)
{
  g_byte_array_append (out, (const guint8 *) &(guint64){ GUINT64_TO_LE (checksum) },
                       sizeof checksum);
}

KeepUnpacker
keep_unpacker (GBytes *bytes)
{
  return (KeepUnpacker){ g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes) };
}

/* The next @length bytes; NULL if fewer are left. */
const guint8 *
keep_unpack_bytes (KeepUnpacker *self, guint64 length)
{
  const guint8 *bytes = self->at;

  self->has_failed |= length > self->left;
  if (self->has_failed || length == 0)
    return NULL;
  self->at += length;
  self->left -= length;
  return bytes;
}

guint64
keep_unpack_checksum (KeepUnpacker *self)
{
  const guint8 *bytes = keep_unpack_bytes (self, sizeof (guint64));
  guint64 checksum = 0;

  if (bytes != NULL)
    memcpy (&checksum, bytes, sizeof checksum);
  return GUINT64_FROM_LE (checksum);
}

void
keep_pack_rect (GByteArray *out, KeepRect rect)
{
  keep_pack_signed (out, rect.x);
  keep_pack_signed (out, rect.y);
  keep_pack_signed (out, rect.width);
  keep_pack_signed (out, rect.height);
}

KeepRect
keep_unpack_rect (KeepUnpacker *in)
{
  KeepRect rect;

  rect.x = keep_unpack_signed (in, MAX_RECT_NUMBER);
  rect.y = keep_unpack_signed (in, MAX_RECT_NUMBER);
  rect.width = keep_unpack_signed (in, MAX_RECT_NUMBER);
  rect.height = keep_unpack_signed (in, MAX_RECT_NUMBER);
  return rect;
}

/* With its NUL, so that it can be read where it lies. */
void
keep_pack_text (GByteArray *out, const char *text)
{
  g_byte_array_append (out, (const guint8 *) text, strlen (text) + 1);
}

/* Empty after a fault, which a text that is not UTF-8 is too. */
const char *
keep_unpack_text (KeepUnpacker *self)
{
  gsize length = self->left > 0 ? strnlen ((const char *) self->at, self->left) : 0;
  const char *text = (const char *) keep_unpack_bytes (self, length + 1);

  self->has_failed = text == NULL || !g_utf8_validate_len (text, length, NULL);
  return self->has_failed ? "" : text;
}

/* Making a context costs more than using it on a chunk, so each thread keeps its own. */
static void
free_compressor (gpointer context)
{
  ZSTD_freeCCtx (context);
}

static void
free_decompressor (gpointer context)
{
  ZSTD_freeDCtx (context);
}

GBytes *
keep_compress (const GByteArray *plain)
{
  static GPrivate context = G_PRIVATE_INIT (free_compressor);
  gsize size = ZSTD_compressBound (plain->len);
  gpointer packed = g_malloc (size);

  if (g_private_get (&context) == NULL)
    g_private_set (&context, ZSTD_createCCtx ());
  size = ZSTD_compressCCtx (g_private_get (&context), packed, size, plain->data, plain->len,
                            ZSTD_LEVEL);
  if (ZSTD_isError (size))
    g_error ("zstd: %s", ZSTD_getErrorName (size));
  return g_bytes_new_take (packed, size);
}

/* NULL unless it is a sound frame that unpacks to at most @limit bytes. */
GBytes *
keep_decompress (gconstpointer packed, gsize length, gsize limit)
{
  static GPrivate context = G_PRIVATE_INIT (free_decompressor);
  guint64 size = ZSTD_getFrameContentSize (packed, length);
  g_autofree guint8 *plain = size <= limit ? g_malloc (size + 1) : NULL;

  if (g_private_get (&context) == NULL)
    g_private_set (&context, ZSTD_createDCtx ());
  if (plain == NULL ||
      ZSTD_decompressDCtx (g_private_get (&context), plain, size, packed, length) != size)
    return NULL;
  return g_bytes_new_take (g_steal_pointer (&plain), size);
}
