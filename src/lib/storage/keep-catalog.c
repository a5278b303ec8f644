#include "config.h"

#include "storage/keep-catalog-private.h"

/**
 * KeepCatalog:
 *
 * A set of rooms, such as those in a folder. It knows each by an address, which keep_store_new()
 * takes.
 *
 * Since: 0.2
 */
G_DEFINE_INTERFACE (KeepCatalog, keep_catalog, G_TYPE_OBJECT)

struct _KeepLease
{
  KeepCatalog *catalog;
  gpointer token;
};

static void
keep_catalog_default_init (KeepCatalogInterface *iface)
{
}

void
keep_catalog_register (GType type, const char *name, int priority)
{
  g_io_extension_point_set_required_type (
      g_io_extension_point_register (KEEP_CATALOG_EXTENSION_POINT), KEEP_TYPE_CATALOG);
  g_io_extension_point_implement (KEEP_CATALOG_EXTENSION_POINT, type, name, priority);
}

/**
 * keep_catalog_new:
 * @location: (type filename): a folder of rooms
 *
 * Gives the catalog of the rooms at a location. Nothing is read yet.
 *
 * Returns: (transfer full): the catalog
 *
 * Since: 0.2
 */
KeepCatalog *
keep_catalog_new (const char *location)
{
  GIOExtensionPoint *point;

  g_return_val_if_fail (location != NULL, NULL);

  point = g_io_extension_point_lookup (KEEP_CATALOG_EXTENSION_POINT);
  for (GList *item = g_io_extension_point_get_extensions (point); item != NULL; item = item->next)
    {
      g_autoptr (KeepCatalog) self = g_object_new (g_io_extension_get_type (item->data), NULL);

      if (KEEP_CATALOG_GET_IFACE (self)->attach (self, location))
        return g_steal_pointer (&self);
    }
  g_return_val_if_reached (NULL);
}

/**
 * keep_catalog_exists:
 * @self: a catalog
 *
 * Tells a set of rooms from a location that is a single room, or nothing.
 *
 * Returns: whether there is a set of rooms at the catalog's location, even an empty one
 *
 * Since: 0.2
 */
gboolean
keep_catalog_exists (KeepCatalog *self)
{
  g_return_val_if_fail (KEEP_IS_CATALOG (self), FALSE);

  return KEEP_CATALOG_GET_IFACE (self)->exists (self);
}

/**
 * keep_catalog_list:
 * @self: a catalog
 * @error: return location for an error
 *
 * Lists the rooms, without reading them. In a folder, those are the files that are named like rooms
 * and are not hidden.
 *
 * Returns: (transfer full) (array zero-terminated=1) (element-type filename): their sorted
 * addresses
 *
 * Since: 0.2
 */
GStrv
keep_catalog_list (KeepCatalog *self, GError **error)
{
  g_return_val_if_fail (KEEP_IS_CATALOG (self), NULL);
  g_return_val_if_fail (error == NULL || *error == NULL, NULL);

  return KEEP_CATALOG_GET_IFACE (self)->list (self, error);
}

/* As keep_catalog_list(), and also the rooms that a running server has not saved yet. The server
 * itself must not call this, since it would have to answer. */
GStrv
keep_catalog_list_current (KeepCatalog *self, GError **error)
{
  return KEEP_CATALOG_GET_IFACE (self)->list_current (self, error);
}

/* The address that a new room gets. @format is "json" or "sqlite", for a catalog that has a choice.
 */
char *
keep_catalog_locate (KeepCatalog *self, const char *id, const char *format)
{
  return KEEP_CATALOG_GET_IFACE (self)->locate (self, id, format);
}

/* Fails with KEEP_ERROR_BUSY if anything has an address that a new room @id could get. */
gboolean
keep_catalog_require_free (KeepCatalog *self, const char *id, GError **error)
{
  return KEEP_CATALOG_GET_IFACE (self)->require_free (self, id, error);
}

/* Keeps every other writer from a room, which need not exist, until the lease is released or the
 * process dies. It waits some seconds for one that is saving, and then fails with KEEP_ERROR_BUSY.
 * The holder saves with keep_store_new_hosted(). */
KeepLease *
keep_catalog_take (KeepCatalog *self, const char *address, KeepProgress *progress, GError **error)
{
  gpointer token = KEEP_CATALOG_GET_IFACE (self)->take (self, address, progress, error);

  if (token == NULL)
    return NULL;
  return g_memdup2 (&(KeepLease){ g_object_ref (self), token }, sizeof (KeepLease));
}

void
keep_lease_release (KeepLease *self)
{
  KEEP_CATALOG_GET_IFACE (self->catalog)->release (self->catalog, self->token);
  g_object_unref (self->catalog);
  g_free (self);
}

/* Moves a room whose lease the caller holds to where it is neither listed nor ever deleted. Returns
 * that place. */
char *
keep_catalog_set_aside (KeepCatalog *self, const char *address, GError **error)
{
  return KEEP_CATALOG_GET_IFACE (self)->set_aside (self, address, error);
}
