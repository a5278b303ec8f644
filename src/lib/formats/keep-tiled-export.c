/* A room's terrain as a Tiled map. */

#include "config.h"

#include <math.h>
#include <stdio.h>

#include "base/keep-error-private.h"
#include "base/keep-file-private.h"
#include "formats/keep-tiled.h"
#include "model/keep-profile-private.h"
#include "render/keep-render.h"
#include "store/keep-store.h"
#include "store/keep-temporary-private.h"

#define MOST_SIDE 65536
#define MOST_TILES 16384
#define BAND_CELLS (1 << 20)

typedef struct
{
  KeepSnapshot *snapshot;
  KeepRect cells;
  GHashTable *gids; /* by tile */
  GArray *tiles;    /* by gid, from 1 */
  GConverter *compressor;
  int base64_state;
  int base64_save;
} Exporter;

static guint32
find_gid (Exporter *self, KeepTile tile)
{
  guint32 bits = tile == KEEP_TILE_NONE ? 0 : (guint32) tile;
  guint32 gid = GPOINTER_TO_UINT (g_hash_table_lookup (self->gids, GUINT_TO_POINTER (bits)));

  if (bits == 0 || gid != 0)
    return gid;
  g_array_append_val (self->tiles, tile);
  g_hash_table_insert (self->gids, GUINT_TO_POINTER (bits), GUINT_TO_POINTER (self->tiles->len));
  return self->tiles->len;
}

static gboolean
spool (Exporter *self,
       KeepTemporary *file,
       const char *data,
       gsize size,
       gboolean is_last,
       GError **error)
{
  for (GConverterResult result = G_CONVERTER_CONVERTED;
       size > 0 || (is_last && result != G_CONVERTER_FINISHED);)
    {
      guchar packed[16384];
      char text[2 * sizeof packed];
      gsize n_read;
      gsize length;

      result =
          g_converter_convert (self->compressor, data, size, packed, sizeof packed,
                               is_last ? G_CONVERTER_INPUT_AT_END : 0, &n_read, &length, error);
      if (result == G_CONVERTER_ERROR)
        return FALSE;
      data += n_read;
      size -= n_read;
      length = g_base64_encode_step (packed, length, FALSE, text, &self->base64_state,
                                     &self->base64_save);
      if (result == G_CONVERTER_FINISHED)
        length +=
            g_base64_encode_close (FALSE, text + length, &self->base64_state, &self->base64_save);
      if (!keep_write_all (file->fd, text, length))
        return keep_fail_errno (error, _ ("Cannot write the file"), file->path);
    }
  return TRUE;
}

static gboolean
spool_layer (Exporter *self, KeepTemporary *file, KeepProgress *progress, GError **error)
{
  gint64 band = CLAMP (BAND_CELLS / self->cells.width, 1, self->cells.height);
  g_autofree KeepTile *tiles = g_new (KeepTile, band * self->cells.width);
  g_autofree guint32 *gids = g_new (guint32, band * self->cells.width);

  for (gint64 top = 0; top < self->cells.height; top += band)
    {
      KeepGrid grid = { (gint32) self->cells.x, (gint32) (self->cells.y + top), 1,
                        (gint32) self->cells.width, (gint32) MIN (band, self->cells.height - top) };

      if (!keep_progress_report (progress, (double) top / (double) self->cells.height, error) ||
          !keep_snapshot_read_tiles (self->snapshot, &grid, tiles, error))
        return FALSE;
      for (gsize i = 0; i < keep_grid_get_size (&grid); i++)
        gids[i] = i > 0 && tiles[i] == tiles[i - 1] ? gids[i - 1]
                                                    : GUINT32_TO_LE (find_gid (self, tiles[i]));
      if (self->tiles->len > MOST_TILES)
        return keep_fail (error, KEEP_ERROR_LIMIT,
                          _ ("The room has more than the limit of %d different tiles"), MOST_TILES);
      if (!spool (self, file, (const char *) gids, keep_grid_get_size (&grid) * sizeof *gids,
                  top + band >= self->cells.height, error))
        return FALSE;
    }
  return TRUE;
}

static gboolean
write_tileset (Exporter *self, int size, int columns, const char *path, GError **error)
{
  cairo_surface_t *sheet =
      cairo_image_surface_create (CAIRO_FORMAT_ARGB32, columns * size, columns * size);
  cairo_t *cr = cairo_create (sheet);
  cairo_status_t status;

  for (int i = 0; i < (int) self->tiles->len; i++)
    {
      cairo_surface_t *tile = keep_render_tile (keep_snapshot_get_profile (self->snapshot),
                                                g_array_index (self->tiles, KeepTile, i), size);
      int row = i / columns;

      cairo_set_source_surface (cr, tile, i % columns * size, row * size);
      cairo_paint (cr);
      cairo_surface_destroy (tile);
    }
  cairo_destroy (cr);
  status = cairo_surface_write_to_png (sheet, path);
  cairo_surface_destroy (sheet);
  return status == CAIRO_STATUS_SUCCESS ||
         keep_fail_errno (error, _ ("Cannot write the file"), path);
}

static gboolean
write_map (Exporter *self, KeepTemporary *layer, KeepTemporary *map, GError **error)
{
  static const char tail[] = "</data>\n </layer>\n</map>\n";
  int size =
      (int) fmin (fmax (round (keep_snapshot_get_profile (self->snapshot)->tile_size), 1), 256);
  int columns = (int) ceil (sqrt (MAX (self->tiles->len, 1)));
  g_autofree char *image = g_strconcat (map->path, ".png", NULL);
  g_autofree char *name = g_filename_display_basename (image);
  g_autofree char *head = g_strdup_printf (
      "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<map version=\"1.8\" orientation=\"orthogonal\" "
      "width=\"%1$d\" height=\"%2$d\" tilewidth=\"%3$d\" tileheight=\"%3$d\">\n <tileset "
      "firstgid=\"1\" name=\"tiles\" tilewidth=\"%3$d\" tileheight=\"%3$d\" columns=\"%4$d\">\n  "
      "<image source=\"",
      (int) self->cells.width, (int) self->cells.height, size, columns);
  g_autofree char *middle = g_markup_printf_escaped (
      "%s\"/>\n </tileset>\n <layer id=\"1\" name=\"terrain\" width=\"%d\" height=\"%d\">\n  <data "
      "encoding=\"base64\" compression=\"zlib\">",
      name, (int) self->cells.width, (int) self->cells.height);
  gboolean is_written = keep_write_all (map->fd, head, strlen (head)) &&
                        keep_write_all (map->fd, middle, strlen (middle));
  char block[65536];
  gssize count = 0;

  for (off_t offset = 0; is_written && (count = pread (layer->fd, block, sizeof block, offset)) > 0;
       offset += count)
    is_written = keep_write_all (map->fd, block, count);
  if (!is_written || count < 0 || !keep_write_all (map->fd, tail, strlen (tail)) ||
      fsync (map->fd) != 0)
    return keep_fail_errno (error, _ ("Cannot write the file"), map->path);
  return write_tileset (self, size, columns, image, error);
}

/**
 * keep_tiled_export:
 * @path: (type filename): a `.tmx` file, which is replaced; its tileset's picture goes beside it
 * @progress: (nullable):
 *
 * Returns: whether the base and overlay of @cells were written, as the layer `terrain`
 */
gboolean
keep_tiled_export (KeepSnapshot *snapshot,
                   KeepRect cells,
                   const char *path,
                   KeepProgress *progress,
                   GError **error)
{
  g_autofree char *parent = g_path_get_dirname (path);
  g_autofree char *name = g_path_get_basename (path);
  g_autoptr (KeepFolder) folder = keep_folder_open_outside (parent, error);
  g_auto (KeepTemporary) layer = { folder, path };
  g_auto (KeepTemporary) map = { folder, path };
  g_autoptr (GHashTable) gids = g_hash_table_new (NULL, NULL);
  g_autoptr (GArray) tiles = g_array_new (FALSE, FALSE, sizeof (KeepTile));
  g_autoptr (GZlibCompressor) compressor = g_zlib_compressor_new (G_ZLIB_COMPRESSOR_FORMAT_ZLIB, 3);
  Exporter self = { snapshot, cells, gids, tiles, G_CONVERTER (compressor) };

  if (folder == NULL)
    return FALSE;
  if (MAX (cells.width, cells.height) > MOST_SIDE)
    return keep_fail (error, KEEP_ERROR_LIMIT, _ ("A map may have at most %d tiles a side"),
                      MOST_SIDE);
  return keep_temporary_create (&layer, name, -1, 0600, error) &&
         spool_layer (&self, &layer, progress, error) &&
         keep_temporary_create (&map, name, -1, 0666, error) &&
         write_map (&self, &layer, &map, error) &&
         (renameat (folder->fd, map.name, folder->fd, name) == 0 ||
          keep_fail_errno (error, _ ("Cannot put the new file in place"), path));
}
