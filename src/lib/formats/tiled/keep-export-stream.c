#include "config.h"

#include <stdio.h>

#include "base/keep-error-private.h"
#include "formats/tiled/keep-export-stream-private.h"
#include "formats/tiled/keep-tiled-private.h"

#define BLOCK_SIZE 65536
#define COMPRESSION_LEVEL 3

/* Under a temporary name in @folder, for what will be @path. */
void
keep_export_stream_init (KeepExportStream *self, KeepFolder *folder, const char *path)
{
  g_autofree char *name = g_path_get_basename (path);

  *self = (KeepExportStream){ { folder, path }, g_string_new (NULL) };
  keep_temporary_create (&self->file, name, -1, 0666, &self->error);
}

void
keep_export_stream_clear (KeepExportStream *self)
{
  keep_temporary_clear (&self->file);
  g_clear_object (&self->compressor);
  g_clear_error (&self->error);
  if (self->text != NULL)
    g_string_free (self->text, TRUE);
}

static void
write_bytes (KeepExportStream *self, const char *data, gsize size)
{
  if (self->error == NULL && !keep_write_all (self->file.fd, data, size))
    keep_set_errno (&self->error, _ ("Cannot write the file"), self->file.path);
}

static void
pack (KeepExportStream *self, const char *data, gsize size, gboolean is_last)
{
  for (GConverterResult result = G_CONVERTER_CONVERTED;
       self->error == NULL && (size > 0 || (is_last && result != G_CONVERTER_FINISHED));)
    {
      guchar packed[BLOCK_SIZE / 4];
      char text[BLOCK_SIZE];
      gsize n_read = 0;
      gsize length = 0;

      result = g_converter_convert (self->compressor, data, size, packed, sizeof packed,
                                    is_last ? G_CONVERTER_INPUT_AT_END : 0, &n_read, &length,
                                    &self->error);
      data += n_read;
      size -= n_read;
      length =
          g_base64_encode_step (packed, length, FALSE, text, &self->base64[0], &self->base64[1]);
      if (result == G_CONVERTER_FINISHED)
        length += g_base64_encode_close (FALSE, text + length, &self->base64[0], &self->base64[1]);
      write_bytes (self, text, length);
    }
}

static void
drain (KeepExportStream *self, gboolean is_last)
{
  if (self->compressor != NULL)
    pack (self, self->text->str, self->text->len, is_last);
  else
    write_bytes (self, self->text->str, self->text->len);
  g_string_truncate (self->text, 0);
}

/* Writes the text out once there is a block of it. Returns FALSE if any write has failed. */
gboolean
keep_export_stream_flush (KeepExportStream *self, GError **error)
{
  if (self->text->len >= BLOCK_SIZE)
    drain (self, FALSE);
  if (self->error != NULL)
    g_propagate_error (error, g_error_copy (self->error));
  return self->error == NULL;
}

/* While it is on, the text is compressed with zlib and written in base64. */
void
keep_export_stream_set_packing (KeepExportStream *self, gboolean is_on)
{
  drain (self, TRUE);
  g_clear_object (&self->compressor);
  self->compressor =
      is_on ? G_CONVERTER (g_zlib_compressor_new (G_ZLIB_COMPRESSOR_FORMAT_ZLIB, COMPRESSION_LEVEL))
            : NULL;
  self->base64[0] = self->base64[1] = 0;
}

/* Appends all that @other was given. */
gboolean
keep_export_stream_copy (KeepExportStream *self, KeepExportStream *other, GError **error)
{
  char block[BLOCK_SIZE];
  gssize count;

  keep_export_stream_set_packing (other, FALSE);
  if (!keep_export_stream_flush (other, error))
    return FALSE;
  drain (self, FALSE);
  for (off_t offset = 0; (count = pread (other->file.fd, block, sizeof block, offset)) > 0;
       offset += count)
    write_bytes (self, block, count);
  return count == 0 || keep_fail_errno (error, _ ("Cannot write the file"), self->file.path);
}

/* Gives the file its name, in place of any other. */
gboolean
keep_export_stream_finish (KeepExportStream *self, GError **error)
{
  g_autofree char *name = g_path_get_basename (self->file.path);
  int folder = self->file.folder->fd;

  drain (self, TRUE);
  return keep_export_stream_flush (self, error) &&
         ((fsync (self->file.fd) == 0 && renameat (folder, self->file.name, folder, name) == 0) ||
          keep_fail_errno (error, _ ("Cannot put the new file in place"), self->file.path));
}
