/* A tile layer's cells, decoded as a stream. */

#include "config.h"

#include <zstd.h>

#include "base/keep-error-private.h"
#include "formats/tiled/keep-tiled-cells-private.h"
#include "formats/tiled/keep-tiled-private.h"
#include "formats/tiled/keep-tiled-values-private.h"

#define BLOCK_SIZE 65536

G_DEFINE_AUTOPTR_CLEANUP_FUNC (ZSTD_DStream, ZSTD_freeDStream)

typedef struct
{
  KeepRect cells;
  gint64 n_read;
  KeepGidFunc func;
  gpointer user_data;
  KeepProgress *progress;
  gboolean is_whole_layer;
  guint32 partial; /* a cell may span two blocks */
  guint n_partial;
} Reader;

static gboolean
fail_damaged (GError **error)
{
  return keep_fail (error, KEEP_ERROR_SYNTAX,
                    _ ("The layer’s data is damaged, or does not fit its size"));
}

static gboolean
unpack_zstd (const guchar *data, gsize size, KeepBlockFunc func, gpointer user_data, GError **error)
{
  g_autoptr (ZSTD_DStream) stream = ZSTD_createDStream ();
  ZSTD_inBuffer in = { data, size, 0 };
  guchar block[BLOCK_SIZE];

  for (gsize n_wanted = 1; n_wanted != 0;)
    {
      ZSTD_outBuffer out = { block, sizeof block, 0 };

      n_wanted = ZSTD_decompressStream (stream, &out, &in);
      if (ZSTD_isError (n_wanted) || (n_wanted != 0 && in.pos == in.size && out.pos < out.size))
        return fail_damaged (error);
      if (!func (block, out.pos, user_data, error))
        return FALSE;
    }
  return TRUE;
}

static gboolean
unpack_zlib (const guchar *data,
             gsize size,
             GZlibCompressorFormat format,
             KeepBlockFunc func,
             gpointer user_data,
             GError **error)
{
  g_autoptr (GZlibDecompressor) stream = g_zlib_decompressor_new (format);
  guchar block[BLOCK_SIZE];

  for (GConverterResult result = G_CONVERTER_CONVERTED; result != G_CONVERTER_FINISHED;)
    {
      gsize n_read;
      gsize length;

      result = g_converter_convert (G_CONVERTER (stream), data, size, block, sizeof block,
                                    G_CONVERTER_INPUT_AT_END, &n_read, &length, NULL);
      if (result == G_CONVERTER_ERROR)
        return fail_damaged (error);
      if (!func (block, length, user_data, error))
        return FALSE;
      data += n_read;
      size -= n_read;
    }
  return TRUE;
}

/* Gives @func the bytes of a text in base64. @compression is as Tiled names it. */
gboolean
keep_tiled_unpack (const char *text,
                   const char *compression,
                   KeepBlockFunc func,
                   gpointer user_data,
                   GError **error)
{
  gsize size = 0;
  g_autofree guchar *data = g_base64_decode (text, &size);

  if (*compression == '\0')
    return func (data, size, user_data, error);
  if (g_str_equal (compression, "zstd"))
    return unpack_zstd (data, size, func, user_data, error);
  if (!g_str_equal (compression, "zlib") && !g_str_equal (compression, "gzip"))
    return keep_fail (error, KEEP_ERROR_SYNTAX, _ ("There is no compression called “%s”"),
                      compression);
  return unpack_zlib (data, size,
                      *compression == 'z' ? G_ZLIB_COMPRESSOR_FORMAT_ZLIB
                                          : G_ZLIB_COMPRESSOR_FORMAT_GZIP,
                      func, user_data, error);
}

static gboolean
take_cell (Reader *self, guint32 gid, GError **error)
{
  gint64 index = self->n_read++;
  gint64 n_cells = self->cells.width * self->cells.height;

  if (index >= n_cells)
    return fail_damaged (error);
  if (self->is_whole_layer && index % BLOCK_SIZE == 0 &&
      !keep_progress_report (self->progress, (double) index / (double) n_cells, error))
    return FALSE;
  return self->func (self->cells.x + index % self->cells.width,
                     self->cells.y + index / self->cells.width,
                     (gid & KEEP_GID_NUMBER) != 0 ? gid & (KEEP_GID_FLIPS | KEEP_GID_NUMBER) : 0,
                     self->user_data, error);
}

static gboolean
take_block (const guchar *data, gsize size, gpointer user_data, GError **error)
{
  Reader *self = user_data;

  for (gsize i = 0; i < size; i++)
    {
      self->partial = self->partial >> 8 | (guint32) data[i] << 24;
      if (++self->n_partial % sizeof self->partial == 0 && !take_cell (self, self->partial, error))
        return FALSE;
    }
  return TRUE;
}

static gboolean
take_list (Reader *self, const char *text, GError **error)
{
  for (char *end; *(text += strspn (text, ", \t\r\n")) != '\0'; text = end)
    {
      gint64 gid = g_ascii_strtoll (text, &end, 10);

      if (end == text || !keep_tile_is_valid (gid))
        return fail_damaged (error);
      if (!take_cell (self, (guint32) gid, error))
        return FALSE;
    }
  return TRUE;
}

/* Of a chunk, or of a layer without any. */
static KeepRect
get_cells (JsonObject *piece, gboolean is_chunk)
{
  return (KeepRect){ is_chunk ? keep_tiled_get_int (piece, "x") : 0,
                     is_chunk ? keep_tiled_get_int (piece, "y") : 0,
                     keep_tiled_get_int (piece, "width"), keep_tiled_get_int (piece, "height") };
}

static gboolean
read_piece (JsonObject *layer, JsonObject *piece, Reader reader, GError **error)
{
  const char *data = keep_tiled_get_text (piece, "data", "");

  reader.cells = get_cells (piece, piece != layer);
  reader.is_whole_layer = piece == layer;
  if (MAX (reader.cells.width, reader.cells.height) > KEEP_MAX_MAP_SIDE)
    return keep_fail (error, KEEP_ERROR_LIMIT, _ ("A map may have at most %d tiles a side"),
                      KEEP_MAX_MAP_SIDE);
  if (!keep_rect_require_valid (reader.cells, NULL))
    return fail_damaged (error);
  if (g_str_equal (keep_tiled_get_text (layer, "encoding", ""), "base64")
          ? !keep_tiled_unpack (data, keep_tiled_get_text (layer, "compression", ""), take_block,
                                &reader, error)
          : !take_list (&reader, data, error))
    return FALSE;
  return reader.n_read == reader.cells.width * reader.cells.height || fail_damaged (error);
}

gboolean
keep_tiled_map_is_infinite (const KeepTiledMap *self)
{
  return keep_tiled_get_number (self->json, "infinite", 0) != 0;
}

/* Visits each cell that the file has, empty ones too. */
gboolean
keep_tiled_map_read_cells (const KeepTiledMap *self,
                           const KeepMapLayer *layer,
                           KeepGidFunc func,
                           gpointer user_data,
                           KeepProgress *progress,
                           GError **error)
{
  Reader reader = { .func = func, .user_data = user_data, .progress = progress };
  JsonArray *chunks = keep_tiled_get_list (layer->json, "chunks");
  guint i = 0;

  if (chunks == NULL && !keep_tiled_map_is_infinite (self))
    return read_piece (layer->json, layer->json, reader, error);
  for (JsonObject *chunk; (chunk = keep_tiled_next (layer->json, "chunks", &i)) != NULL;)
    if (!keep_progress_report (progress, (double) i / json_array_get_length (chunks), error) ||
        !read_piece (layer->json, chunk, reader, error))
      return FALSE;
  return TRUE;
}

/* The cells that Tiled would draw. */
KeepRect
keep_tiled_map_get_cells (const KeepTiledMap *self)
{
  KeepRect cells = { 0 };

  for (guint i = 0; i < self->layers->len; i++)
    {
      guint j = 0;

      for (JsonObject *chunk;
           (chunk = keep_tiled_next (g_array_index (self->layers, KeepMapLayer, i).json, "chunks",
                                     &j)) != NULL;)
        cells = keep_rect_union (cells, get_cells (chunk, TRUE));
    }
  return keep_rect_is_empty (cells) ? get_cells (self->json, FALSE) : cells;
}
