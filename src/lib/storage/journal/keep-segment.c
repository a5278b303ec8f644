/* A head is the magic, the mark, a checksum, the length of the rest, and its numbers. A section is
 * a checksum, whether it is compressed, and its bytes. */

#include "config.h"

#include <xxhash.h>

#include "storage/journal/keep-segment-private.h"

#define FORMAT 1
#define MAGIC_BYTES 4
#define SECTION_START 5
#define LEAST_COMPRESSED_BYTES 64

void
keep_segment_head_pack (const KeepSegmentHead *self, GByteArray *out)
{
  g_autoptr (GByteArray) rest = g_byte_array_sized_new (KEEP_MOST_HEAD_BYTES);

  keep_pack_number (rest, FORMAT);
  keep_pack_number (rest, self->flags);
  keep_pack_number (rest, self->first_seq);
  keep_pack_number (rest, self->end_seq - self->first_seq);
  keep_pack_number (rest, self->n_entries);
  keep_pack_checksum (rest, self->versions[KEEP_BEFORE]);
  keep_pack_checksum (rest, self->versions[KEEP_AFTER]);
  keep_pack_signed (rest, self->since);
  keep_pack_signed (rest, self->earliest);
  keep_pack_signed (rest, self->latest);
  keep_pack_signed (rest, self->earliest_minor);
  keep_pack_signed (rest, self->thinned_until);
  keep_pack_number (rest, self->times_length);
  keep_pack_number (rest, self->directory_length);
  keep_pack_number (rest, self->body_length);

  g_byte_array_append (out, (const guint8 *) KEEP_SEGMENT_MAGIC, MAGIC_BYTES);
  keep_pack_checksum (out, self->mark);
  keep_pack_checksum (out, XXH3_64bits (rest->data, rest->len));
  keep_pack_number (out, rest->len);
  g_byte_array_append (out, rest->data, rest->len);
}

static gboolean
unpack_numbers (KeepSegmentHead *self, KeepUnpacker in)
{
  in.has_failed = keep_unpack_number (&in, FORMAT) != FORMAT;
  self->flags = keep_unpack_number (&in, KEEP_SEGMENT_CONTINUES | KEEP_SEGMENT_CREATES);
  self->first_seq = keep_unpack_number (&in, KEEP_MOST_JOURNAL_SEQ);
  self->end_seq = self->first_seq + keep_unpack_number (&in, KEEP_MOST_JOURNAL_SEQ);
  self->n_entries = keep_unpack_number (&in, KEEP_MOST_SEGMENT_ENTRIES);
  self->versions[KEEP_BEFORE] = keep_unpack_checksum (&in);
  self->versions[KEEP_AFTER] = keep_unpack_checksum (&in);
  self->since = keep_unpack_signed (&in, KEEP_MOST_JOURNAL_TIME);
  self->earliest = keep_unpack_signed (&in, KEEP_MOST_JOURNAL_TIME);
  self->latest = keep_unpack_signed (&in, KEEP_MOST_JOURNAL_TIME);
  self->earliest_minor = keep_unpack_signed (&in, KEEP_MOST_JOURNAL_TIME);
  self->thinned_until = keep_unpack_signed (&in, KEEP_MOST_JOURNAL_TIME);
  self->times_length = keep_unpack_number (&in, G_MAXINT32);
  self->directory_length = keep_unpack_number (&in, G_MAXINT32);
  self->body_length = keep_unpack_number (&in, G_MAXUINT32);
  return keep_unpacker_is_done (&in) && self->first_seq > 0 && self->first_seq < self->end_seq &&
         self->times_length + self->directory_length <= self->body_length;
}

/* Returns the length of the head at the start of @data, or 0 if there is no sound one. */
gsize
keep_segment_head_unpack (KeepSegmentHead *self, const guint8 *data, gsize length)
{
  KeepUnpacker in = { data, length };
  const guint8 *magic = keep_unpack_bytes (&in, MAGIC_BYTES);
  guint64 checksum;
  KeepUnpacker rest = { 0 };

  self->mark = keep_unpack_checksum (&in);
  checksum = keep_unpack_checksum (&in);
  rest.left = keep_unpack_number (&in, KEEP_MOST_HEAD_BYTES);
  rest.at = keep_unpack_bytes (&in, rest.left);
  if (in.has_failed || rest.at == NULL || memcmp (magic, KEEP_SEGMENT_MAGIC, MAGIC_BYTES) != 0 ||
      XXH3_64bits (rest.at, rest.left) != checksum || !unpack_numbers (self, rest))
    return 0;
  return in.at - data;
}

static guint32
sum_up_section (const guint8 *section, gsize length)
{
  return GUINT32_TO_LE (
      (guint32) XXH3_64bits (section + sizeof (guint32), length - sizeof (guint32)));
}

/* Returns how many bytes it has added. */
guint32
keep_section_pack (const GByteArray *plain, GByteArray *out)
{
  g_autoptr (GBytes) packed = plain->len >= LEAST_COMPRESSED_BYTES ? keep_compress (plain) : NULL;
  gboolean is_smaller = packed != NULL && g_bytes_get_size (packed) < plain->len;
  guint8 start[SECTION_START] = { [SECTION_START - 1] = is_smaller };
  guint offset = out->len;
  guint32 checksum;

  g_byte_array_append (out, start, sizeof start);
  if (is_smaller)
    g_byte_array_append (out, g_bytes_get_data (packed, NULL), g_bytes_get_size (packed));
  else
    g_byte_array_append (out, plain->data, plain->len);
  checksum = sum_up_section (out->data + offset, out->len - offset);
  memcpy (out->data + offset, &checksum, sizeof checksum);
  return out->len - offset;
}

/* NULL if it is damaged, or if @data is NULL. */
GBytes *
keep_section_unpack (const guint8 *data, gsize length)
{
  guint32 checksum;

  if (data == NULL || length < SECTION_START)
    return NULL;
  memcpy (&checksum, data, sizeof checksum);
  if (sum_up_section (data, length) != checksum)
    return NULL;
  if (data[SECTION_START - 1] == 0)
    return g_bytes_new (data + SECTION_START, length - SECTION_START);
  return keep_decompress (data + SECTION_START, length - SECTION_START, KEEP_MOST_SECTION_BYTES);
}
