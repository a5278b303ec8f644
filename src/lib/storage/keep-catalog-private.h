/* Each type of catalog registers at the extension point KEEP_CATALOG_EXTENSION_POINT, as backends
 * do. Any thread may call a catalog. */

#pragma once

#include "base/keep-progress.h"
#include "storage/keep-catalog-internal.h"

#define KEEP_CATALOG_EXTENSION_POINT "tilekeep-catalog"

/* The keep_catalog_*() of the same name says what each function does. */
struct _KeepCatalogInterface
{
  GTypeInterface parent_iface;

  /* Whether this catalog is the one for @location. */
  gboolean (*attach) (KeepCatalog *self, const char *location);
  gboolean (*exists) (KeepCatalog *self);
  GStrv (*list) (KeepCatalog *self, GError **error);
  GStrv (*list_current) (KeepCatalog *self, GError **error);
  char *(*locate) (KeepCatalog *self, const char *id, const char *format);
  gboolean (*require_free) (KeepCatalog *self, const char *id, GError **error);
  /* Returns what release() gets, or NULL for a failure. */
  gpointer (*take) (KeepCatalog *self, const char *address, KeepProgress *progress, GError **error);
  void (*release) (KeepCatalog *self, gpointer token);
  char *(*set_aside) (KeepCatalog *self, const char *address, GError **error);
};

/* The right to be a room's only writer. */
typedef struct _KeepLease KeepLease;

void keep_catalog_register (GType type, const char *name, int priority);
char *keep_catalog_locate (KeepCatalog *self, const char *id, const char *format);
gboolean keep_catalog_require_free (KeepCatalog *self, const char *id, GError **error);
KeepLease *
keep_catalog_take (KeepCatalog *self, const char *address, KeepProgress *progress, GError **error);
void keep_lease_release (KeepLease *self);
char *keep_catalog_set_aside (KeepCatalog *self, const char *address, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KeepLease, keep_lease_release)
