#pragma once

#include "formats/tiled/keep-tiled-private.h"

void keep_export_stream_init (KeepExportStream *self, KeepFolder *folder, const char *path);
void keep_export_stream_defer (KeepExportStream *self, GThreadFunc func, gpointer data);
gboolean keep_export_stream_flush (KeepExportStream *self, GError **error);
void keep_export_stream_append (KeepExportStream *self, const char *xml, const char *json);
void keep_export_stream_open (KeepExportStream *self,
                              const char *element,
                              JsonObject *object,
                              const char *list);
void keep_export_stream_close (KeepExportStream *self, const char *element, const char *list);
void keep_export_stream_write (KeepExportStream *self, const char *element, JsonObject *object);
gboolean keep_export_stream_copy (KeepExportStream *self, KeepExportStream *other, GError **error);
gboolean keep_export_stream_sync (KeepExportStream *self, GError **error);
gboolean keep_export_stream_finish (KeepExportStream *self, GError **error);
void keep_export_stream_clear (KeepExportStream *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (KeepExportStream, keep_export_stream_clear)
