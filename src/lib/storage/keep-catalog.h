#pragma once

#include <gio/gio.h>

#include "base/keep-api.h"

G_BEGIN_DECLS

#define KEEP_TYPE_CATALOG (keep_catalog_get_type ())
KEEP_API
G_DECLARE_INTERFACE (KeepCatalog, keep_catalog, KEEP, CATALOG, GObject)

KEEP_API KeepCatalog *keep_catalog_new (const char *location);
KEEP_API gboolean keep_catalog_exists (KeepCatalog *self);
KEEP_API GStrv keep_catalog_list (KeepCatalog *self, GError **error);

G_END_DECLS
