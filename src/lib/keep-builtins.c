/* The one place that names the library's own backends and catalogs. */

#include "config.h"

#include "remote/keep-live-backend-private.h"
#include "storage/file/keep-folder-catalog-private.h"
#include "storage/json/keep-json-backend-private.h"
#include "storage/sqlite/keep-sqlite-backend-private.h"

/* This runs when the library is loaded, so that no layer below has to call it. */
__attribute__ ((constructor)) static void
register_builtins (void)
{
  keep_backend_register (keep_live_backend_get_type (), "live", 100);
  keep_backend_register (keep_sqlite_backend_get_type (), "sqlite", 10);
  /* These two accept any path, so they come last. */
  keep_backend_register (keep_json_backend_get_type (), "json", 0);
  keep_catalog_register (keep_folder_catalog_get_type (), "folder", 0);
}
