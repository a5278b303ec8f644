/* A room's tile layers in a map: as a plain list or packed, whole or in chunks. */

#include "config.h"

#include <libdeflate.h>

#include "base/keep-file-private.h"
#include "formats/tiled/keep-cell-writer-private.h"
#include "formats/tiled/keep-export-stream-private.h"
#include "formats/tiled/keep-export-tilesets-private.h"
#include "formats/tiled/keep-tiled-json-private.h"
#include "formats/tiled/keep-tiled-tree-private.h"
#include "formats/tiled/keep-tmx-writer-private.h"
#include "looks/keep-look-finder-private.h"

/* Up to this many cells are a plain list, which every engine reads. */
#define MOST_PLAIN_CELLS (1 << 20)
/* libdeflate is far faster than zlib, but takes a whole layer at once. */
#define MOST_WHOLE_CELLS (1 << 26)
#define BAND_CELLS (1 << 16)
#define CHUNK_SIDE 16
#define BLOCK_SIZE (3 << 15)

struct _KeepCellWriter
{
  const KeepExportContent *room;
  KeepExportTilesets *tilesets;
  KeepExportStream *out;
  gboolean is_packed;
  struct libdeflate_compressor *compressor;
  guint32 *gids; /* of a layer, or of a band of one that is too large */
  guchar *packed;
};

/* Appends @data in base64. @state starts as zeros; NULL for @data ends the text. */
void
keep_append_base64 (GString *out, const guchar *data, gsize size, int state[2])
{
  gsize start = out->len;
  char *text = g_string_set_size (out, start + size / 3 * 4 + 8)->str + start;

  g_string_truncate (
      out,
      start + (data != NULL ? g_base64_encode_step (data, size, FALSE, text, &state[0], &state[1])
                            : g_base64_encode_close (FALSE, text, &state[0], &state[1])));
}

/* The rows of @cells from @top on that are worked on at once: a chunk's height, or more. */
KeepGrid
keep_get_band (KeepRect cells, gint64 top)
{
  gint64 rows = MAX (BAND_CELLS / cells.width / KEEP_CHUNK_SIZE, 1) * KEEP_CHUNK_SIZE;

  return (KeepGrid){ (gint32) cells.x, (gint32) (cells.y + top), 1, (gint32) cells.width,
                     (gint32) MIN (rows, cells.height - top) };
}

static gsize
count_cells (KeepRect cells)
{
  return (gsize) (cells.width * cells.height);
}

KeepCellWriter *
keep_cell_writer_new (const KeepExportContent *room,
                      KeepExportTilesets *tilesets,
                      KeepExportStream *out)
{
  KeepCellWriter *self = g_new (KeepCellWriter, 1);
  gsize n_cells = room->is_infinite ? KEEP_CHUNK_CELLS : count_cells (room->space.cells);
  KeepGrid band = keep_get_band (room->space.cells, 0);
  gsize size =
      (n_cells <= MOST_WHOLE_CELLS ? n_cells : keep_grid_get_size (&band)) * sizeof (guint32);

  *self = (KeepCellWriter){ room,
                            tilesets,
                            out,
                            (room->is_infinite ? keep_snapshot_count_edits (room->snapshot)
                                               : n_cells) > MOST_PLAIN_CELLS,
                            libdeflate_alloc_compressor (1),
                            (guint32 *) (gpointer) keep_allocate_text (size) };
  self->packed =
      (guchar *) keep_allocate_text (libdeflate_zlib_compress_bound (self->compressor, size));
  return self;
}

void
keep_cell_writer_free (KeepCellWriter *self)
{
  libdeflate_free_compressor (self->compressor);
  g_free (self->gids);
  g_free (self->packed);
  g_free (self);
}

static gboolean
read_gids (KeepCellWriter *self, KeepLayer layer, KeepRect cells, guint32 *gids, GError **error)
{
  g_auto (KeepLookFinder) finder = { 0 };

  keep_look_finder_init_for_room (&finder, self->room->snapshot, layer, cells);
  if (!keep_look_finder_read (&finder, self->room->snapshot, KEEP_READ_TILES, error))
    return FALSE;
  for (gint64 y = 0; y < cells.height; y++)
    keep_export_tilesets_find_row (self->tilesets, &finder,
                                   (KeepRect){ cells.x, cells.y + y, cells.width, 1 },
                                   gids + y * cells.width);
  return keep_export_tilesets_require_fit (self->tilesets, error);
}

static void
append_list (GString *out, const guint32 *gids, gsize n_cells, gsize width)
{
  for (gsize i = 0; i < n_cells; i++)
    {
      char digits[12];
      char *start = digits + sizeof digits;

      for (guint32 rest = gids[i]; rest > 0 || start == digits + sizeof digits; rest /= 10)
        *--start = (char) ('0' + rest % 10);
      if (i % width == 0)
        *--start = '\n';
      if (i > 0)
        *--start = ',';
      g_string_append_len (out, start, digits + sizeof digits - start);
    }
}

static void
order_bytes (guint32 *gids, gsize n_cells)
{
  for (gsize i = 0; G_BYTE_ORDER != G_LITTLE_ENDIAN && i < n_cells; i++)
    gids[i] = GUINT32_TO_LE (gids[i]);
}

static gboolean
write_gids (KeepCellWriter *self, guint32 *gids, KeepRect cells, GError **error)
{
  gsize size = count_cells (cells) * sizeof *gids;
  int base64[2] = { 0 };

  if (!self->is_packed)
    {
      append_list (self->out->text, gids, count_cells (cells), cells.width);
      return keep_export_stream_flush (self->out, error);
    }
  order_bytes (gids, count_cells (cells));
  size = libdeflate_zlib_compress (self->compressor, gids, size, self->packed,
                                   libdeflate_zlib_compress_bound (self->compressor, size));
  for (gsize done = 0; done < size; done += BLOCK_SIZE)
    {
      keep_append_base64 (self->out->text, self->packed + done, MIN (size - done, BLOCK_SIZE),
                          base64);
      if (!keep_export_stream_flush (self->out, error))
        return FALSE;
    }
  keep_append_base64 (self->out->text, NULL, 0, base64);
  return TRUE;
}

/* One band of a layer that is too large to be packed whole. */
static gboolean
stream_band (KeepCellWriter *self,
             GConverter *compressor,
             gsize n_cells,
             gboolean is_last,
             int base64[2],
             GError **error)
{
  const char *at = (const char *) self->gids;
  const char *end = at + n_cells * sizeof *self->gids;

  order_bytes (self->gids, n_cells);
  for (GConverterResult result = G_CONVERTER_CONVERTED;
       is_last ? result != G_CONVERTER_FINISHED : at < end;)
    {
      gsize n_read = 0;
      gsize length = 0;

      result =
          g_converter_convert (compressor, at, end - at, self->packed, BLOCK_SIZE,
                               is_last ? G_CONVERTER_INPUT_AT_END : 0, &n_read, &length, error);
      keep_append_base64 (self->out->text, self->packed, length, base64);
      if (result == G_CONVERTER_ERROR || !keep_export_stream_flush (self->out, error))
        return FALSE;
      at += n_read;
    }
  if (is_last)
    keep_append_base64 (self->out->text, NULL, 0, base64);
  return TRUE;
}

static gboolean
write_whole (KeepCellWriter *self, KeepLayer layer, KeepProgress *progress, GError **error)
{
  KeepRect cells = self->room->space.cells;
  g_autoptr (GZlibCompressor) stream =
      count_cells (cells) > MOST_WHOLE_CELLS
          ? g_zlib_compressor_new (G_ZLIB_COMPRESSOR_FORMAT_ZLIB, 1)
          : NULL;
  int base64[2] = { 0 };
  KeepGrid band;

  keep_export_stream_append (self->out, "", self->is_packed ? ",'data':'" : ",'data':[");
  for (gint64 top = 0; top < cells.height; top += band.rows)
    {
      band = keep_get_band (cells, top);
      if (!keep_progress_report (progress, (double) top / (double) cells.height, error) ||
          !read_gids (self, layer, keep_grid_get_rect (&band),
                      self->gids + (stream == NULL ? top * cells.width : 0), error) ||
          (stream != NULL && !stream_band (self, G_CONVERTER (stream), keep_grid_get_size (&band),
                                           top + band.rows == cells.height, base64, error)))
        return FALSE;
    }
  if (stream == NULL && !write_gids (self, self->gids, cells, error))
    return FALSE;
  keep_export_stream_append (self->out, "\n", self->is_packed ? "'" : "]");
  return TRUE;
}

/* Writes nothing if the cells are empty. They are among those of the room's chunk @whole. */
static gboolean
write_chunk (KeepCellWriter *self, KeepRect whole, KeepRect cells, GError **error)
{
  guint32 gids[CHUNK_SIDE * CHUNK_SIDE];
  guint32 any = 0;
  g_autofree char *text = NULL;
  g_autoptr (JsonObject) chunk = NULL;

  for (int i = 0; i < CHUNK_SIDE * CHUNK_SIDE; i++)
    any |= gids[i] = self->gids[(cells.y - whole.y + i / CHUNK_SIDE) * whole.width + cells.x -
                                whole.x + i % CHUNK_SIDE];
  if (any == 0)
    return TRUE;
  text = keep_json_format ("{'x':%l,'y':%l,'width':%l,'height':%l}", cells.x, cells.y, cells.width,
                           cells.height);
  chunk = keep_tiled_from_json (keep_json_wrap (text));
  keep_export_stream_open (self->out, "chunk", chunk, NULL);
  keep_export_stream_append (self->out, "", self->is_packed ? ",'data':'" : ",'data':[");
  if (!write_gids (self, gids, cells, error))
    return FALSE;
  keep_export_stream_append (self->out, "\n", self->is_packed ? "'" : "]");
  keep_export_stream_close (self->out, "chunk", NULL);
  return TRUE;
}

static gboolean
write_chunks (KeepCellWriter *self,
              KeepLayer layer,
              GArray *summaries,
              KeepProgress *progress,
              GError **error)
{
  keep_export_stream_append (self->out, "\n", ",'chunks':[");
  for (guint i = 0; i < summaries->len; i++)
    {
      KeepRect whole =
          keep_chunk_key_get_cells (g_array_index (summaries, KeepChunkSummary, i).key);

      if (!keep_progress_report (progress, (double) i / summaries->len, error) ||
          !read_gids (self, layer, whole, self->gids, error))
        return FALSE;
      for (gint64 y = whole.y; y < whole.y + whole.height; y += CHUNK_SIDE)
        for (gint64 x = whole.x; x < whole.x + whole.width; x += CHUNK_SIDE)
          if (!write_chunk (self, whole, (KeepRect){ x, y, CHUNK_SIDE, CHUNK_SIDE }, error))
            return FALSE;
    }
  keep_export_stream_append (self->out, "", "]");
  return TRUE;
}

/* In an infinite map, a layer says which whole chunks its cells span. */
static void
set_extent (KeepCellWriter *self, JsonObject *json, GArray *summaries)
{
  KeepRect cells =
      summaries == NULL || summaries->len == 0 ? self->room->space.cells : (KeepRect){ 0 };

  for (guint i = 0; summaries != NULL && i < summaries->len; i++)
    {
      KeepRect bounds =
          keep_chunk_summary_get_bounds (&g_array_index (summaries, KeepChunkSummary, i));
      gint64 left = keep_floor_div (bounds.x, CHUNK_SIDE) * CHUNK_SIDE;
      gint64 top = keep_floor_div (bounds.y, CHUNK_SIDE) * CHUNK_SIDE;

      cells = keep_rect_union (
          cells, (KeepRect){
                     left, top,
                     (bounds.x + bounds.width - left + CHUNK_SIDE - 1) / CHUNK_SIDE * CHUNK_SIDE,
                     (bounds.y + bounds.height - top + CHUNK_SIDE - 1) / CHUNK_SIDE * CHUNK_SIDE });
    }
  json_object_set_int_member (json, "width", cells.width);
  json_object_set_int_member (json, "height", cells.height);
  if (summaries != NULL && !self->out->is_xml)
    {
      json_object_set_int_member (json, "startx", cells.x);
      json_object_set_int_member (json, "starty", cells.y);
    }
}

/* TMX says how the cells are written in an element of their own, and JSON in the layer. */
static void
open_layer (KeepCellWriter *self, JsonObject *json)
{
  g_autoptr (JsonObject) data =
      self->out->is_xml
          ? keep_tiled_copy (
                keep_tiled_get_object (keep_tiled_get_object (json, KEEP_TILED_INNER), "data"), "")
          : json_object_ref (json);

  if (self->is_packed || self->out->is_xml)
    json_object_set_string_member (data, "encoding", self->is_packed ? "base64" : "csv");
  if (self->is_packed)
    json_object_set_string_member (data, "compression", "zlib");
  keep_export_stream_open (self->out, "layer", json, NULL);
  if (self->out->is_xml)
    {
      keep_tmx_open (self->out->text, "data", data);
      g_string_truncate (self->out->text, self->out->text->len - 1);
    }
}

/* Writes @json, which it changes, with the cells of @layer. */
gboolean
keep_cell_writer_write_layer (
    KeepCellWriter *self, JsonObject *json, KeepLayer layer, KeepProgress *progress, GError **error)
{
  g_autoptr (GArray) summaries =
      self->room->is_infinite
          ? keep_snapshot_list_chunks (self->room->snapshot, layer, KEEP_RECT_EVERYWHERE, error)
          : NULL;

  if (self->room->is_infinite && summaries == NULL)
    return FALSE;
  set_extent (self, json, summaries);
  open_layer (self, json);
  if (!(summaries != NULL ? write_chunks (self, layer, summaries, progress, error)
                          : write_whole (self, layer, progress, error)))
    return FALSE;
  keep_export_stream_append (self->out, "</data>\n", "");
  keep_export_stream_close (self->out, "layer", NULL);
  return TRUE;
}
