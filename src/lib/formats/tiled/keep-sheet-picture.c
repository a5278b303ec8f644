/* Drawing an export's sheets, and writing them as PNG. cairo's writer takes ten times as long. */

#include "config.h"

#include <libdeflate.h>
#include <math.h>

#include "base/keep-file-private.h"
#include "formats/tiled/keep-parallel-private.h"
#include "formats/tiled/keep-sheet-picture-private.h"
#include "render/keep-scaled-look-private.h"

typedef struct
{
  GPtrArray *sheets;
  KeepProgress *progress;
} Batch;

/* A sheet is square. */
gint64
keep_sheet_count_columns (const KeepExportSheet *self)
{
  return (gint64) ceil (sqrt (self->tiles->len));
}

/* PNG has red first, and its colours are not multiplied by their alpha. */
static inline guint32
convert_pixel (guint32 argb)
{
  guint32 alpha = argb >> 24;
  guint32 rgba = argb << 8 | alpha;

  if (G_UNLIKELY (alpha != 0xff && alpha != 0))
    {
      rgba = alpha;
      for (int shift = 0; shift < 24; shift += 8)
        rgba |= MIN (((argb >> shift & 0xff) * 0xff + alpha / 2) / alpha, 0xff) << (shift + 8);
    }
  return GUINT32_TO_BE (rgba);
}

/* @stride is in bytes. */
static void
draw_tile (const KeepExportSheet *self, const KeepSheetTile *drawn, guchar *corner, gsize stride)
{
  const KeepCellLook *look =
      drawn->look.n_parts > 0 ? &drawn->look : &(KeepCellLook){ 1, { { NULL, drawn->tile } } };
  int width = (int) self->picture.width;
  int height = (int) self->picture.height;
  g_autofree guint32 *pixels = g_new (guint32, (gsize) width * height);

  keep_draw_look (self->profile, look, 0, width, height, pixels);
  for (int y = 0; y < height; y++)
    for (int x = 0; x < width; x++)
      memcpy (corner + y * stride + x * sizeof *pixels,
              &(guint32){ convert_pixel (pixels[y * width + x]) }, sizeof *pixels);
}

static void
append_part (GByteArray *png, const char *type, const void *data, gsize size)
{
  guint32 sum = libdeflate_crc32 (libdeflate_crc32 (0, type, 4), data, size);

  g_byte_array_append (png, (const guint8 *) &(guint32){ GUINT32_TO_BE (size) }, 4);
  g_byte_array_append (png, (const guint8 *) type, 4);
  g_byte_array_append (png, data, size);
  g_byte_array_append (png, (const guint8 *) &(guint32){ GUINT32_TO_BE (sum) }, 4);
}

/* Each of the @rows starts with a zero, which says that it is not filtered. */
static GByteArray *
encode (const guchar *rows, gsize size, gsize width, gsize height)
{
  const guint32 header[] = { GUINT32_TO_BE (width), GUINT32_TO_BE (height),
                             GUINT32_TO_BE (0x08060000), 0 };
  struct libdeflate_compressor *compressor = libdeflate_alloc_compressor (1);
  gsize room = libdeflate_zlib_compress_bound (compressor, size);
  g_autofree guchar *packed = g_malloc (room);
  GByteArray *png =
      g_byte_array_append (g_byte_array_new (), (const guint8 *) "\x89PNG\r\n\x1a\n", 8);

  append_part (png, "IHDR", header, 13);
  append_part (png, "IDAT", packed,
               libdeflate_zlib_compress (compressor, rows, size, packed, room));
  append_part (png, "IEND", "", 0);
  libdeflate_free_compressor (compressor);
  return png;
}

static gboolean
write_sheet (const KeepExportSheet *self, KeepProgress *progress, GError **error)
{
  gsize columns = keep_sheet_count_columns (self);
  gsize width = columns * self->picture.width;
  gsize height = columns * self->picture.height;
  gsize stride = 1 + width * sizeof (guint32);
  g_autofree guchar *rows = g_malloc0 (stride * height);
  g_autoptr (GByteArray) png = NULL;

  keep_advise_huge_pages ((char *) rows, stride * height);
  for (gsize i = 0; i < self->tiles->len; i++)
    {
      if (g_cancellable_set_error_if_cancelled (G_CANCELLABLE (progress), error))
        return FALSE;
      draw_tile (self, self->tiles->pdata[i],
                 rows + i / columns * self->picture.height * stride + 1 +
                     i % columns * self->picture.width * sizeof (guint32),
                 stride);
    }
  png = encode (rows, stride * height, width, height);
  return g_file_set_contents (self->path, (const char *) png->data, png->len, error);
}

static gboolean
write_one (guint index, gpointer user_data, GError **error)
{
  const Batch *batch = user_data;

  return write_sheet (batch->sheets->pdata[index], batch->progress, error);
}

/* Writes each KeepExportSheet, several at once. */
gboolean
keep_sheets_write (GPtrArray *sheets, KeepProgress *progress, GError **error)
{
  return keep_run_parallel (sheets->len, write_one, &(Batch){ sheets, progress }, error);
}
