#pragma once

#include "storage/sqlite/keep-connection-private.h"

gboolean keep_connection_drop_schema (KeepConnection *self, GError **error);
gboolean keep_connection_start_schema (KeepConnection *self, GError **error);
gboolean keep_connection_finish_schema (KeepConnection *self, GError **error);
gboolean keep_connection_upgrade_schema (KeepConnection *self, GError **error);
char *keep_dup_extension_test (const char *definition, const char *schema);
gboolean keep_schema_has (const char *name);
gboolean keep_connection_has_user_objects (KeepConnection *self);
gboolean keep_connection_renew_spare_header (KeepConnection *self, GError **error);
gboolean keep_connection_require_schema (KeepConnection *self, GError **error);
gboolean
keep_connection_require_our_database (KeepConnection *self, gint64 *layout, GError **error);
gboolean keep_connection_read (
    KeepConnection *self, KeepTable table, gint64 number, KeepRow **row, GError **error);
void keep_set_row_damaged (GError **error,
                           KeepConnection *connection,
                           KeepRowType type,
                           const KeepRowReference *reference);
KeepRow *keep_connection_read_referenced (KeepConnection *self,
                                          KeepRowType type,
                                          const KeepRowReference *reference,
                                          GError **error);
KeepSummary *keep_connection_read_summary (KeepConnection *self,
                                           const KeepRowReference *reference,
                                           GError **error);
gboolean
keep_connection_write (KeepConnection *self, KeepTable table, const KeepRow *row, GError **error);
gboolean
keep_connection_delete (KeepConnection *self, KeepTable table, gint64 number, GError **error);
gboolean
keep_connection_count (KeepConnection *self, KeepTable table, gint64 *count, GError **error);
