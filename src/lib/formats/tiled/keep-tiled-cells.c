/* Decoding a tile layer's cells. */

#include "config.h"

#include <libdeflate.h>
#include <zstd.h>

#include "base/keep-error-private.h"
#include "base/keep-file-private.h"
#include "formats/tiled/keep-tiled-cells-private.h"
#include "formats/tiled/keep-tiled-tree-private.h"

/* Of a layer that is packed, which is unpacked whole. Tiled too reads no more. */
#define MOST_PACKED_CELLS (1 << 29)

typedef struct
{
  const KeepTiledMap *map;
  JsonObject *layer;
  KeepRowFunc func;
  gpointer user_data;
  KeepProgress *progress; /* NULL for a chunk */
  KeepRect cells;
} Piece;

static gboolean
fail_damaged (GError **error)
{
  return keep_fail (error, KEEP_ERROR_SYNTAX,
                    _ ("The layer’s data is damaged, or does not fit its size"));
}

static gboolean
take_row (const Piece *self, gint64 y, guint32 *gids, GError **error)
{
#pragma omp simd
  for (gint64 x = 0; x < self->cells.width; x++)
    gids[x] = (gids[x] & KEEP_GID_NUMBER) != 0 ? gids[x] & (KEEP_GID_FLIPS | KEEP_GID_NUMBER) : 0;
  return keep_progress_report (self->progress, (double) y / (double) self->cells.height, error) &&
         self->func ((KeepRect){ self->cells.x, self->cells.y + y, self->cells.width, 1 }, gids,
                     self->user_data, error);
}

static inline const char *
skip_separators (const char *at, const char *end)
{
  while (at < end && (*at == ',' || (guchar) *at <= ' '))
    at++;
  return at;
}

/* NULL unless there is a number of 32 bits. Some programs write one as negative, or with ".0". */
static const char *
read_any_gid (const char *at, const char *end, guint32 *gid)
{
  char text[32] = { 0 };
  char *rest;
  double number;

  at = skip_separators (at, end);
  memcpy (text, at, MIN ((gsize) (end - at), sizeof text - 1));
  number = g_ascii_strtod (text, &rest);
  if (rest == text || !(number >= G_MININT32 && number <= G_MAXUINT32) ||
      number != (double) (gint64) number || (*rest != ',' && (guchar) *rest > ' '))
    return NULL;
  *gid = (guint32) (gint64) number;
  return at + (rest - text);
}

static inline const char *
read_gid (const char *at, const char *end, guint32 *gid)
{
  const char *digit = skip_separators (at, end);
  const char *last = end - digit > 10 ? digit + 10 : digit;
  guint64 number = 0;

  for (at = digit; digit < last && (guchar) (*digit - '0') <= 9; digit++)
    number = number * 10 + (guint) (*digit - '0');
  if (G_UNLIKELY (digit == at || *digit != ',' || number > G_MAXUINT32))
    return read_any_gid (at, end, gid);
  *gid = (guint32) number;
  return digit + 1;
}

static gboolean
read_list (const Piece *self, const char *at, const char *end, GError **error)
{
  g_autofree guint32 *gids = g_new (guint32, self->cells.width + 1);

  for (gint64 y = 0; y < self->cells.height; y++)
    {
      for (gint64 x = 0; x < self->cells.width; x++)
        if ((at = read_gid (at, end, &gids[x])) == NULL)
          return fail_damaged (error);
      if (!take_row (self, y, gids, error))
        return FALSE;
    }
  return skip_separators (at, end) == end || fail_damaged (error);
}

/* Whether @packed gives just @size bytes. */
static gboolean
unpack (const char *compression, const guchar *packed, gsize length, void *plain, gsize size)
{
  struct libdeflate_decompressor *decompressor;
  enum libdeflate_result result;

  if (*compression == '\0')
    return length == size && memcpy (plain, packed, size) != NULL;
  if (g_str_equal (compression, "zstd"))
    return ZSTD_decompress (plain, size, packed, length) == size;
  /* Like Tiled, this tells gzip from zlib by the content. */
  decompressor = libdeflate_alloc_decompressor ();
  result = (length > 0 && *packed == 0x1f
                ? libdeflate_gzip_decompress
                : libdeflate_zlib_decompress) (decompressor, packed, length, plain, size, NULL);
  libdeflate_free_decompressor (decompressor);
  return result == LIBDEFLATE_SUCCESS;
}

static gboolean
read_packed (const Piece *self, const char *text, gsize length, GError **error)
{
  const char *compression = keep_tiled_get_text (self->layer, "compression", "");
  gsize n_cells = (gsize) (self->cells.width * self->cells.height);
  g_autofree guchar *packed = NULL;
  g_autofree guint32 *gids = NULL;

  if (*compression != '\0' && !keep_is_one_of (compression, "zlib gzip zstd"))
    return keep_fail (error, KEEP_ERROR_SYNTAX, _ ("There is no compression called “%s”"),
                      compression);
  if (n_cells > MOST_PACKED_CELLS)
    return keep_fail (error, KEEP_ERROR_LIMIT, _ ("The map has more than the limit of %d tiles"),
                      MOST_PACKED_CELLS);
  packed = (guchar *) keep_allocate_text (length / 4 * 3 + 3);
  length = length > 0 ? g_base64_decode_step (text, length, packed, &(int){ 0 }, &(guint){ 0 }) : 0;
  /* No compression does better than this, so a short text never gets a vast buffer. */
  if (n_cells / 16384 > length)
    return fail_damaged (error);
  gids = (guint32 *) (gpointer) keep_allocate_text ((n_cells + 1) * sizeof *gids);
  if (!unpack (compression, packed, length, gids, n_cells * sizeof *gids))
    return fail_damaged (error);
  for (gsize i = 0; G_BYTE_ORDER != G_LITTLE_ENDIAN && i < n_cells; i++)
    gids[i] = GUINT32_FROM_LE (gids[i]);
  for (gint64 y = 0; y < self->cells.height; y++)
    if (!take_row (self, y, gids + y * self->cells.width, error))
      return FALSE;
  return TRUE;
}

/* Of a chunk, a layer without any, or the map. */
static KeepRect
get_cells (JsonObject *piece)
{
  return (KeepRect){ keep_tiled_get_int (piece, "x"), keep_tiled_get_int (piece, "y"),
                     keep_tiled_get_int (piece, "width"), keep_tiled_get_int (piece, "height") };
}

static const char *
get_text (const KeepTiledMap *self, JsonObject *piece, gsize *length)
{
  guint64 index =
      keep_tiled_has (piece, "data") ? (guint64) keep_tiled_get_int (piece, "data") : G_MAXUINT64;

  *length = index < self->cells->len ? g_bytes_get_size (self->cells->pdata[index]) : 0;
  return *length > 0 ? g_bytes_get_data (self->cells->pdata[index], NULL) : "";
}

static gboolean
read_piece (Piece self, JsonObject *json, GError **error)
{
  gsize length;
  const char *text = get_text (self.map, json, &length);

  self.cells = get_cells (json);
  if (MAX (self.cells.width, self.cells.height) > KEEP_MAX_MAP_SIDE)
    return keep_fail (error, KEEP_ERROR_LIMIT, _ ("A map may have at most %d tiles a side"),
                      KEEP_MAX_MAP_SIDE);
  if (!keep_tiled_has (json, "data"))
    return TRUE;
  if (!keep_rect_require_valid (self.cells, NULL))
    return fail_damaged (error);
  return keep_tiled_is_text (self.layer, "encoding", "base64")
             ? read_packed (&self, text, length, error)
             : read_list (&self, text, text + length, error);
}

gboolean
keep_tiled_map_is_infinite (const KeepTiledMap *self)
{
  return keep_tiled_is_on (self->json, "infinite");
}

/* In an infinite map, a layer without cells has no chunks and a blank text. */
static gboolean
is_blank (const KeepTiledMap *self, JsonObject *layer)
{
  gsize length;
  const char *text = get_text (self, layer, &length);

  return skip_separators (text, text + length) == text + length;
}

/* Visits each row that the file has of the layer, or of its chunks, with the empty cells in it. */
gboolean
keep_tiled_map_read_cells (const KeepTiledMap *self,
                           JsonObject *layer,
                           KeepRowFunc func,
                           gpointer user_data,
                           KeepProgress *progress,
                           GError **error)
{
  Piece piece = { self, layer, func, user_data };
  guint n_read = 0;

  if (keep_tiled_get_list (layer, "chunks") == NULL &&
      !(keep_tiled_map_is_infinite (self) && is_blank (self, layer)))
    return read_piece ((Piece){ self, layer, func, user_data, progress }, layer, error);
  KEEP_TILED_FOREACH (chunk, layer, "chunks")
    if (!keep_progress_report (progress, (double) n_read++ / keep_tiled_count (layer, "chunks"),
                               error) ||
        !read_piece (piece, chunk, error))
      return FALSE;
  return TRUE;
}

/* The cells that Tiled would draw. */
KeepRect
keep_tiled_map_get_cells (const KeepTiledMap *self)
{
  KeepRect cells = { 0 };

  for (guint i = 0; i < self->layers->len; i++)
    KEEP_TILED_FOREACH (chunk, keep_tiled_map_get_layer (self, i)->json, "chunks")
      cells = keep_rect_union (cells, get_cells (chunk));
  return keep_rect_is_empty (cells) ? (KeepRect){ 0, 0, keep_tiled_get_int (self->json, "width"),
                                                  keep_tiled_get_int (self->json, "height") }
                                    : cells;
}
