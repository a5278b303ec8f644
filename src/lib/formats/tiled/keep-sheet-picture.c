/* Drawing an export's sheets, and writing them as PNG. cairo's writer takes ten times as long. */

#include "config.h"

#include <fcntl.h>
#include <libdeflate.h>
#include <math.h>
#include <stdio.h>

#include "base/keep-error-private.h"
#include "base/keep-file-private.h"
#include "formats/tiled/keep-parallel-private.h"
#include "formats/tiled/keep-sheet-picture-private.h"
#include "render/keep-scaled-look-private.h"

/* A text in each sheet, and where it starts: after the signature, the header and its own length. */
#define MARK "Software\0Tilekeep export"
#define MARK_OFFSET 41

typedef struct
{
  GPtrArray *sheets;
  KeepFolder *folder;
  KeepProgress *progress;
} Batch;

/* Whether an export drew the picture, and nobody has painted on it since. */
gboolean
keep_file_is_sheet (const char *path)
{
  g_auto (KeepFd) fd = g_file_test (path, G_FILE_TEST_IS_REGULAR) ? keep_file_open (path) : -1;
  char text[sizeof MARK - 1];

  return fd >= 0 && pread (fd, text, sizeof text, MARK_OFFSET) == sizeof text &&
         memcmp (text, MARK, sizeof text) == 0;
}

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
  append_part (png, "tEXt", MARK, sizeof MARK - 1);
  append_part (png, "IDAT", packed,
               libdeflate_zlib_compress (compressor, rows, size, packed, room));
  append_part (png, "IEND", "", 0);
  libdeflate_free_compressor (compressor);
  return png;
}

static gboolean
write_sheet (KeepExportSheet *self, KeepFolder *folder, KeepProgress *progress, GError **error)
{
  gsize columns = keep_sheet_count_columns (self);
  gsize width = columns * self->picture.width;
  gsize height = columns * self->picture.height;
  gsize stride = 1 + width * sizeof (guint32);
  g_autofree guchar *rows = g_malloc0 (stride * height);
  g_autofree char *name = g_path_get_basename (self->path);
  g_autoptr (GBytes) png = NULL;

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
  png = g_byte_array_free_to_bytes (encode (rows, stride * height, width, height));
  self->file = (KeepTemporary){ folder, self->path };
  if (!keep_temporary_create (&self->file, name, -1, 0666, error) ||
      !keep_temporary_write (&self->file, png, NULL, error))
    return FALSE;
  keep_fd_clear (&self->file.fd);
  return TRUE;
}

static gboolean
write_one (guint index, gpointer user_data, GError **error)
{
  const Batch *batch = user_data;

  return write_sheet (batch->sheets->pdata[index], batch->folder, batch->progress, error);
}

/* Writes each KeepExportSheet into @folder, several at once. The sheets of an earlier export are
 * replaced only when all are written. */
gboolean
keep_sheets_write (GPtrArray *sheets, KeepFolder *folder, KeepProgress *progress, GError **error)
{
  if (!keep_run_parallel (sheets->len, write_one, &(Batch){ sheets, folder, progress }, error))
    return FALSE;
  for (guint i = 0; i < sheets->len; i++)
    {
      const KeepExportSheet *sheet = sheets->pdata[i];

      if (renameat (folder->fd, sheet->file.name, AT_FDCWD, sheet->path) != 0)
        return keep_fail_errno (error, _ ("Cannot put the new file in place"), sheet->path);
    }
  return TRUE;
}
