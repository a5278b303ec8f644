/* Any bytes as a chunk, as a summary, and as the pages of a database. Random bytes seldom pass a
 * checksum, so they are also put into rows that have a right one. */

#include "config.h"

#include "fuzz.h"
#include "repair/keep-repair-database-private.h"
#include "repair/keep-repair-private.h"
#include "storage/keep-chunk-codec-private.h"
#include "storage/keep-pack-private.h"
#include "storage/sqlite/keep-database-private.h"
#include "storage/sqlite/keep-row-content-private.h"

static void
try_as_chunk (GBytes *bytes)
{
  g_autoptr (KeepChunk) chunk = keep_chunk_unpack ((KeepChunkKey){ -3, 5 }, bytes);
  g_autoptr (GBytes) packed =
      chunk != NULL ? g_byte_array_free_to_bytes (keep_chunk_pack (chunk)) : NULL;
  g_autoptr (KeepChunk) again =
      packed != NULL ? keep_chunk_unpack (chunk->summary.key, packed) : NULL;

  g_assert_true (chunk == NULL || (again != NULL && keep_chunk_equal (chunk, again)));
}

static void
try_in_rows (const guint8 *data, size_t size)
{
  g_autoptr (GByteArray) plain = g_byte_array_append (g_byte_array_new (), data, size);
  g_autoptr (GBytes) packed = keep_compress (plain);
  const KeepValue contents[] = { { KEEP_VALUE_BLOB, 0, (const char *) data, size },
                                 { KEEP_VALUE_BLOB, 0, g_bytes_get_data (packed, NULL),
                                   g_bytes_get_size (packed) } };

  for (int i = 0; i < 2 * KEEP_N_ROW_TYPES; i++)
    {
      KeepValue value = contents[i % 2];
      g_autoptr (KeepRow) row =
          keep_row_new (i / 2, (gint64) size - 32, 1,
                        (KeepValue[]){ value, value, value, value, value, value, value });
      G_GNUC_UNUSED g_autoptr (KeepDecoded) decoded = keep_decoded_new (row, NULL);
      KeepHeaderMetadata metadata;

      g_free (keep_row_dup_header (row, &metadata));
      keep_legend_free (metadata.legend);
    }
}

static void
try_as_pages (GBytes *image)
{
  g_autoptr (KeepRepair) repair =
      keep_repair_allocate ("a.sqlite", get_profile (), &(KeepRepairChoices){ 0 }, NULL);

  if (keep_repair_salvage_database (repair, image, NULL) && repair->room != NULL)
    assert_round_trip (repair->room);
}

int
LLVMFuzzerTestOneInput (const guint8 *data, size_t size)
{
  g_autoptr (GBytes) bytes = g_bytes_new (data, size);

  try_as_chunk (bytes);
  try_in_rows (data, size);
  try_as_pages (bytes);
  return 0;
}
