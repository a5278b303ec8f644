/* A room's tile layers in a map: as a plain list or packed, whole or in chunks. */

#include "config.h"

#include <libdeflate.h>

#include "base/keep-file-private.h"
#include "formats/tiled/keep-cell-writer-private.h"
#include "formats/tiled/keep-export-stream-private.h"
#include "formats/tiled/keep-export-tilesets-private.h"
#include "formats/tiled/keep-parallel-private.h"
#include "formats/tiled/keep-tiled-json-private.h"
#include "formats/tiled/keep-tiled-tree-private.h"
#include "formats/tiled/keep-tmx-writer-private.h"
#include "looks/keep-look-finder-private.h"

/* Up to this many cells are a plain list, which every engine reads. */
#define MOST_PLAIN_CELLS (1 << 20)
/* libdeflate is far faster than zlib, but takes a whole layer at once. */
#define MOST_WHOLE_CELLS (1 << 26)
#define BAND_CELLS (1 << 16)
#define N_BANDS 8
#define CHUNK_SIDE 16
#define BLOCK_SIZE (1 << 15)

struct _KeepCellWriter
{
  const KeepExportContent *room;
  KeepExportTilesets *tilesets;
  KeepExportStream *out;
  gboolean is_packed;
};

/* Cells that are being packed. */
typedef struct
{
  guint32 *gids;
  gsize n_cells;
} Packing;

/* Bands of one layer that are read at once. */
typedef struct
{
  const KeepCellWriter *writer;
  KeepLayer layer;
  KeepBand bands[N_BANDS];
} Reading;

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
  guint64 n_cells = room->is_infinite ? keep_snapshot_count_edits (room->snapshot)
                                      : count_cells (room->space.cells);

  *self = (KeepCellWriter){ room, tilesets, out, n_cells > MOST_PLAIN_CELLS };
  return self;
}

void
keep_cell_writer_free (KeepCellWriter *self)
{
  g_free (self);
}

/* A band has whole chunks' rows. */
static gint64
count_band_rows (gint64 width)
{
  return MAX (BAND_CELLS / width / KEEP_CHUNK_SIZE, 1) * KEEP_CHUNK_SIZE;
}

static gboolean
read_band (guint index, gpointer user_data, GError **error)
{
  Reading *reading = user_data;

  return keep_export_tilesets_read_band (reading->writer->tilesets, reading->writer->room->snapshot,
                                         reading->layer, &reading->bands[index], error);
}

/* @cells are at most N_BANDS bands. */
static gboolean
read_gids (KeepCellWriter *self, KeepLayer layer, KeepRect cells, guint32 *gids, GError **error)
{
  Reading reading = { self, layer };
  gint64 rows = count_band_rows (cells.width);
  guint n_bands = 0;
  gboolean is_read;

  for (gint64 top = 0; top < cells.height; top += rows)
    reading.bands[n_bands++] =
        (KeepBand){ { cells.x, cells.y + top, cells.width, MIN (rows, cells.height - top) },
                    .gids = gids + top * cells.width };
  is_read = keep_run_parallel (n_bands, read_band, &reading, error);
  for (guint i = 0; i < n_bands; i++)
    {
      if (is_read)
        keep_export_tilesets_number_band (self->tilesets, &reading.bands[i]);
      keep_band_clear (&reading.bands[i]);
    }
  return is_read && keep_export_tilesets_require_fit (self->tilesets, error);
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

static void
append_packed (GString *out, guint32 *gids, gsize n_cells)
{
  struct libdeflate_compressor *compressor = libdeflate_alloc_compressor (1);
  gsize room = libdeflate_zlib_compress_bound (compressor, n_cells * sizeof *gids);
  g_autofree guchar *packed = g_malloc (room);
  int base64[2] = { 0 };

  order_bytes (gids, n_cells);
  keep_append_base64 (
      out, packed,
      libdeflate_zlib_compress (compressor, gids, n_cells * sizeof *gids, packed, room), base64);
  keep_append_base64 (out, NULL, 0, base64);
  libdeflate_free_compressor (compressor);
}

/* Frees the Packing, and returns its text. */
static gpointer
pack_layer (gpointer data)
{
  g_autofree Packing *packing = data;
  GString *text = g_string_new (NULL);

  append_packed (text, packing->gids, packing->n_cells);
  g_free (packing->gids);
  return text;
}

/* Some rows of a layer that is too large to be packed whole. */
static gboolean
stream_rows (KeepCellWriter *self,
             GConverter *compressor,
             guint32 *gids,
             gsize n_cells,
             gboolean is_last,
             int base64[2],
             GError **error)
{
  const char *at = (const char *) gids;
  const char *end = at + n_cells * sizeof *gids;
  guchar packed[BLOCK_SIZE];

  order_bytes (gids, n_cells);
  for (GConverterResult result = G_CONVERTER_CONVERTED;
       is_last ? result != G_CONVERTER_FINISHED : at < end;)
    {
      gsize n_read = 0;
      gsize length = 0;

      result =
          g_converter_convert (compressor, at, end - at, packed, BLOCK_SIZE,
                               is_last ? G_CONVERTER_INPUT_AT_END : 0, &n_read, &length, error);
      keep_append_base64 (self->out->text, packed, length, base64);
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
  gint64 step = N_BANDS * count_band_rows (cells.width);
  g_autofree guint32 *gids = (guint32 *) (gpointer) keep_allocate_text (
      cells.width * (stream != NULL ? step : cells.height) * sizeof (guint32));
  int base64[2] = { 0 };

  keep_export_stream_append (self->out, "", self->is_packed ? ",'data':'" : ",'data':[");
  for (gint64 top = 0; top < cells.height; top += step)
    {
      KeepRect rows = { cells.x, cells.y + top, cells.width, MIN (step, cells.height - top) };

      if (!keep_progress_report (progress, (double) top / (double) cells.height, error) ||
          !read_gids (self, layer, rows, gids + (stream == NULL ? top * cells.width : 0), error) ||
          (stream != NULL && !stream_rows (self, G_CONVERTER (stream), gids, count_cells (rows),
                                           top + step >= cells.height, base64, error)))
        return FALSE;
    }
  if (!self->is_packed)
    append_list (self->out->text, gids, count_cells (cells), cells.width);
  else if (stream == NULL)
    keep_export_stream_defer (
        self->out, pack_layer,
        g_memdup2 (&(Packing){ g_steal_pointer (&gids), count_cells (cells) }, sizeof (Packing)));
  keep_export_stream_append (self->out, "\n", self->is_packed ? "'" : "]");
  return keep_export_stream_flush (self->out, error);
}

/* Writes nothing if the cells are empty. They are among those of the room's chunk @whole, which has
 * the gids @all. */
static gboolean
write_chunk (
    KeepCellWriter *self, KeepRect whole, const guint32 *all, KeepRect cells, GError **error)
{
  guint32 gids[CHUNK_SIDE * CHUNK_SIDE];
  guint32 any = 0;
  g_autofree char *text = NULL;
  g_autoptr (JsonObject) chunk = NULL;

  for (int i = 0; i < CHUNK_SIDE * CHUNK_SIDE; i++)
    any |= gids[i] = all[(cells.y - whole.y + i / CHUNK_SIDE) * whole.width + cells.x - whole.x +
                         i % CHUNK_SIDE];
  if (any == 0)
    return TRUE;
  text = keep_json_format ("{'x':%l,'y':%l,'width':%l,'height':%l}", cells.x, cells.y, cells.width,
                           cells.height);
  chunk = keep_tiled_from_json (keep_json_wrap (text));
  keep_export_stream_open (self->out, "chunk", chunk, NULL);
  keep_export_stream_append (self->out, "", self->is_packed ? ",'data':'" : ",'data':[");
  if (self->is_packed)
    append_packed (self->out->text, gids, G_N_ELEMENTS (gids));
  else
    append_list (self->out->text, gids, G_N_ELEMENTS (gids), CHUNK_SIDE);
  keep_export_stream_append (self->out, "\n", self->is_packed ? "'" : "]");
  keep_export_stream_close (self->out, "chunk", NULL);
  return keep_export_stream_flush (self->out, error);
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
      guint32 gids[KEEP_CHUNK_CELLS] = { 0 };

      if (!keep_progress_report (progress, (double) i / summaries->len, error) ||
          !read_gids (self, layer, whole, gids, error))
        return FALSE;
      for (gint64 y = whole.y; y < whole.y + whole.height; y += CHUNK_SIDE)
        for (gint64 x = whole.x; x < whole.x + whole.width; x += CHUNK_SIDE)
          if (!write_chunk (self, whole, gids, (KeepRect){ x, y, CHUNK_SIDE, CHUNK_SIDE }, error))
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
