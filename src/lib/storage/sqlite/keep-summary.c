/* A summary lists other rows, each with its checksum and its place. */

#include "config.h"

#include "storage/keep-chunk-codec-private.h"
#include "storage/sqlite/keep-summary-private.h"

/* Districts and their chunks are numbered row by row from this far up and left, so that their
 * numbers are positive and a district's chunks lie together in the file. */
#define DISTRICT_ORIGIN (1 << 21)
#define DISTRICT_ROW_BITS 22
#define DISTRICT_MASK ((1 << KEEP_DISTRICT_BITS) - 1)
/* Beyond any number or coordinate, and small enough that sums of them cannot overflow. */
#define MOST_NUMBER ((G_GINT64_CONSTANT (1) << 62) - 1)
#define MOST_COORDINATE (8 * KEEP_MAX_COORDINATE)

gint64
keep_chunk_key_to_number (KeepChunkKey key, guint slot)
{
  gint64 district = (gint64) ((key.y >> KEEP_DISTRICT_BITS) + DISTRICT_ORIGIN)
                        << DISTRICT_ROW_BITS |
                    ((key.x >> KEEP_DISTRICT_BITS) + DISTRICT_ORIGIN);

  return (gint64) slot << KEEP_SLOT_SHIFT |
         (district << KEEP_DISTRICT_BITS | (key.y & DISTRICT_MASK)) << KEEP_DISTRICT_BITS |
         (key.x & DISTRICT_MASK);
}

KeepChunkKey
keep_chunk_key_from_number (gint64 number, KeepLayer layer)
{
  gint64 district = keep_chunk_number_get_district (number);
  gint32 column = (gint32) (district & ((1 << DISTRICT_ROW_BITS) - 1)) - DISTRICT_ORIGIN;
  gint32 row =
      (gint32) (district >> DISTRICT_ROW_BITS & ((1 << DISTRICT_ROW_BITS) - 1)) - DISTRICT_ORIGIN;

  return (KeepChunkKey){ column * (DISTRICT_MASK + 1) + (gint32) (number & DISTRICT_MASK),
                         row * (DISTRICT_MASK + 1) +
                             (gint32) (number >> KEEP_DISTRICT_BITS & DISTRICT_MASK),
                         layer };
}

static void
clear_reference (gpointer data)
{
  g_bytes_unref (((KeepRowReference *) data)->note);
}

KeepSummary *
keep_summary_new (void)
{
  GArray *self = g_array_new (FALSE, FALSE, sizeof (KeepRowReference));

  g_array_set_clear_func (self, clear_reference);
  return self;
}

static guint
find_place (KeepSummary *self, gint64 number)
{
  guint low = 0;

  for (guint high = self->len; low < high;)
    if (keep_summary_get (self, (low + high) / 2)->number < number)
      low = (low + high) / 2 + 1;
    else
      high = (low + high) / 2;
  return low;
}

const KeepRowReference *
keep_summary_find (KeepSummary *self, gint64 number)
{
  guint place = find_place (self, number);

  return place < self->len && keep_summary_get (self, place)->number == number
             ? keep_summary_get (self, place)
             : NULL;
}

void
keep_summary_remove (KeepSummary *self, gint64 number)
{
  if (keep_summary_find (self, number) != NULL)
    g_array_remove_index (self, find_place (self, number));
}

/* Adds or replaces an entry, and takes over its note. */
void
keep_summary_put (KeepSummary *self, KeepRowReference reference)
{
  keep_summary_remove (self, reference.number);
  g_array_insert_val (self, find_place (self, reference.number), reference);
}

KeepSummary *
keep_summary_copy (KeepSummary *self)
{
  KeepSummary *copy = g_array_append_vals (keep_summary_new (), self->data, self->len);

  for (guint i = 0; i < self->len; i++)
    g_bytes_ref (keep_summary_get (self, i)->note);
  return copy;
}

/* About how many bytes it takes in memory. */
gsize
keep_summary_get_size (KeepSummary *self)
{
  gsize size = sizeof (KeepRowReference) * 2 * self->len;

  for (guint i = 0; i < self->len; i++)
    size += g_bytes_get_size (keep_summary_get (self, i)->note);
  return size;
}

/* Each number and corner is stored as its difference from that of the entry before. */
GBytes *
keep_summary_pack (KeepSummary *self)
{
  g_autoptr (GByteArray) out = g_byte_array_new ();
  KeepRowReference last = { 0 };

  for (guint i = 0; i < self->len; i++)
    {
      const KeepRowReference *reference = keep_summary_get (self, i);

      keep_pack_signed (out, reference->number - last.number);
      keep_pack_checksum (out, reference->checksum);
      keep_pack_signed (out, reference->bounds.x - last.bounds.x);
      keep_pack_signed (out, reference->bounds.y - last.bounds.y);
      keep_pack_number (out, reference->bounds.width);
      keep_pack_number (out, reference->bounds.height);
      keep_pack_number (out, reference->count);
      keep_pack_number (out, g_bytes_get_size (reference->note));
      g_byte_array_append (out, g_bytes_get_data (reference->note, NULL),
                           g_bytes_get_size (reference->note));
      last = *reference;
    }
  return keep_compress (out);
}

/* NULL if it is malformed. */
KeepSummary *
keep_summary_unpack (gconstpointer packed, gsize length)
{
  g_autoptr (GBytes) plain = keep_decompress (packed, length, KEEP_MAX_SUMMARY_SIZE);
  g_autoptr (GArray) self = keep_summary_new ();
  KeepRowReference reference = { 0 };

  if (plain == NULL)
    return NULL;
  for (KeepUnpacker in = keep_unpacker (plain); in.left > 0;)
    {
      gint64 step = keep_unpack_signed (&in, MOST_NUMBER);
      gsize note_length;

      reference.number += step;
      reference.checksum = keep_unpack_checksum (&in);
      reference.bounds.x += keep_unpack_signed (&in, MOST_COORDINATE);
      reference.bounds.y += keep_unpack_signed (&in, MOST_COORDINATE);
      reference.bounds.width = (gint64) keep_unpack_number (&in, MOST_COORDINATE);
      reference.bounds.height = (gint64) keep_unpack_number (&in, MOST_COORDINATE);
      reference.count = keep_unpack_number (&in, G_MAXUINT32);
      note_length = keep_unpack_number (&in, KEEP_MAX_PACKED_CHUNK);
      keep_unpack_bytes (&in, note_length);
      if (in.has_failed || (step <= 0 && self->len > 0) || ABS (reference.number) > MOST_NUMBER ||
          MAX (ABS (reference.bounds.x), ABS (reference.bounds.y)) > MOST_COORDINATE)
        return NULL;
      reference.note = g_bytes_new_from_bytes (
          plain, g_bytes_get_size (plain) - in.left - note_length, note_length);
      g_array_append_val (self, reference);
    }
  return g_steal_pointer (&self);
}
