/* The text of a map on its way to the file, in either format. */

#include "config.h"

#include <stdio.h>

#include "base/keep-error-private.h"
#include "formats/tiled/keep-export-stream-private.h"
#include "formats/tiled/keep-parallel-private.h"
#include "formats/tiled/keep-tiled-json-private.h"
#include "formats/tiled/keep-tiled-properties-private.h"
#include "formats/tiled/keep-tiled-tree-private.h"
#include "formats/tiled/keep-tmx-writer-private.h"
#include "storage/keep-store.h"

#define BLOCK_SIZE 65536

/* Under a temporary name in @folder, for what will be @path. */
void
keep_export_stream_init (KeepExportStream *self, KeepFolder *folder, const char *path)
{
  g_autofree char *name = g_path_get_basename (path);

  *self = (KeepExportStream){ { folder, path },
                              g_string_new (NULL),
                              .is_xml = keep_path_has_suffix (path, ".tmx") };
  keep_temporary_create (&self->file, name, -1, 0666, &self->error);
}

static void
write_bytes (KeepExportStream *self, const char *data, gsize size)
{
  if (self->error == NULL && !keep_write_all (self->file.fd, data, size))
    keep_set_errno (&self->error, _ ("Cannot write the file"), self->file.path);
}

static void
write_text (KeepExportStream *self, GString *text)
{
  write_bytes (self, text->str, text->len);
  g_string_free (text, TRUE);
}

static void
wait_for_threads (KeepExportStream *self, guint n_left)
{
  while (self->threads.length > n_left)
    {
      write_text (self, g_queue_pop_head (&self->texts));
      write_text (self, g_thread_join (g_queue_pop_head (&self->threads)));
    }
}

/* Appends the GString that @func will return. It runs on another thread, while more is appended. */
void
keep_export_stream_defer (KeepExportStream *self, GThreadFunc func, gpointer data)
{
  wait_for_threads (self, keep_count_parallel_threads () - 1);
  g_queue_push_tail (&self->texts, self->text);
  g_queue_push_tail (&self->threads, g_thread_new ("tilekeep-map", func, data));
  self->text = g_string_new (NULL);
}

static void
drain (KeepExportStream *self)
{
  wait_for_threads (self, 0);
  write_bytes (self, self->text->str, self->text->len);
  g_string_truncate (self->text, 0);
}

/* Writes the text out once there is a block of it. Returns FALSE if any write has failed. */
gboolean
keep_export_stream_flush (KeepExportStream *self, GError **error)
{
  if (self->text->len >= BLOCK_SIZE)
    drain (self);
  if (self->error != NULL)
    g_propagate_error (error, g_error_copy (self->error));
  return self->error == NULL;
}

/* Appends the text for the format that is being written, with ' for ". */
void
keep_export_stream_append (KeepExportStream *self, const char *xml, const char *json)
{
  keep_json_append (self->text, self->is_xml ? xml : json);
}

static void
open_json (KeepExportStream *self, JsonObject *object)
{
  keep_tiled_walk (object, "", keep_tiled_flatten_class, NULL);
  keep_tiled_print_open (g_string_append (self->text, self->needs_comma ? ",\n" : ""), object);
}

/* Writes all of @object, which it may change, and leaves it open for more. In JSON, that is the
 * items of the list @list, unless this is NULL. */
void
keep_export_stream_open (KeepExportStream *self,
                         const char *element,
                         JsonObject *object,
                         const char *list)
{
  if (self->is_xml)
    keep_tmx_open (self->text, element, object);
  else
    open_json (self, object);
  if (!self->is_xml && list != NULL)
    keep_json_append (self->text, ",\n%s:[\n", list);
  self->needs_comma = FALSE;
}

void
keep_export_stream_close (KeepExportStream *self, const char *element, const char *list)
{
  if (self->is_xml)
    g_string_append_printf (self->text, "</%s>\n", element);
  else
    g_string_append (self->text, list != NULL ? "]}" : "}");
  self->needs_comma = TRUE;
}

void
keep_export_stream_write (KeepExportStream *self, const char *element, JsonObject *object)
{
  if (self->is_xml)
    keep_tmx_write (self->text, element, object);
  else
    {
      open_json (self, object);
      keep_export_stream_close (self, element, NULL);
    }
}

/* Appends all that @other was given. */
gboolean
keep_export_stream_copy (KeepExportStream *self, KeepExportStream *other, GError **error)
{
  char block[BLOCK_SIZE];
  gssize count;

  drain (other);
  if (!keep_export_stream_flush (other, error))
    return FALSE;
  drain (self);
  for (off_t offset = 0; (count = pread (other->file.fd, block, sizeof block, offset)) > 0;
       offset += count)
    write_bytes (self, block, count);
  return count == 0 || keep_fail_errno (error, _ ("Cannot write the file"), self->file.path);
}

/* Puts all that it was given on the disk. */
gboolean
keep_export_stream_sync (KeepExportStream *self, GError **error)
{
  drain (self);
  return keep_export_stream_flush (self, error) &&
         (fsync (self->file.fd) == 0 ||
          keep_fail_errno (error, _ ("Cannot write the file"), self->file.path));
}

/* Gives the file, which was synced, its name in place of any other. */
gboolean
keep_export_stream_finish (KeepExportStream *self, GError **error)
{
  g_autofree char *name = g_path_get_basename (self->file.path);
  int folder = self->file.folder->fd;

  return (renameat (folder, self->file.name, folder, name) == 0 && keep_sync_folder (folder)) ||
         keep_fail_errno (error, _ ("Cannot put the new file in place"), self->file.path);
}

void
keep_export_stream_clear (KeepExportStream *self)
{
  wait_for_threads (self, 0);
  keep_temporary_clear (&self->file);
  g_clear_error (&self->error);
  if (self->text != NULL)
    g_string_free (self->text, TRUE);
}
