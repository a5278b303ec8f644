#include "config.h"

#include "storage/keep-backend-private.h"

G_DEFINE_INTERFACE (KeepBackend, keep_backend, G_TYPE_OBJECT)

static guint changed_signal;

static void
keep_backend_default_init (KeepBackendInterface *iface)
{
  changed_signal = g_signal_new ("changed", KEEP_TYPE_BACKEND, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                 NULL, G_TYPE_NONE, 0);
}

/* Says that another open would give something new. Any thread may call this. A backend whose
 * watched files tell of its changes need not. */
void
keep_backend_emit_changed (KeepBackend *self)
{
  g_signal_emit (self, changed_signal, 0);
}

void
keep_backend_register (GType type, const char *name, int priority)
{
  g_io_extension_point_set_required_type (
      g_io_extension_point_register (KEEP_BACKEND_EXTENSION_POINT), KEEP_TYPE_BACKEND);
  g_io_extension_point_implement (KEEP_BACKEND_EXTENSION_POINT, type, name, priority);
}

/* Of GIOExtension, by falling priority. */
static GList *
get_extensions (void)
{
  return g_io_extension_point_get_extensions (
      g_io_extension_point_lookup (KEEP_BACKEND_EXTENSION_POINT));
}

static const KeepBackendInterface *
get_interface (GIOExtension *extension)
{
  /* The class is needed for as long as the process runs. */
  return g_type_interface_peek (g_io_extension_ref_class (extension), KEEP_TYPE_BACKEND);
}

static KeepBackend *
find (const char *path, gboolean is_proxy, gboolean is_new)
{
  for (GList *item = get_extensions (); item != NULL; item = item->next)
    if (get_interface (item->data)->is_proxy == is_proxy)
      {
        g_autoptr (KeepBackend) self = g_object_new (g_io_extension_get_type (item->data), NULL);

        if (KEEP_BACKEND_GET_IFACE (self)->attach (self, path, is_new))
          return g_steal_pointer (&self);
      }
  return NULL;
}

/* A new backend that stores the room at @path. There always is one. */
KeepBackend *
keep_backend_find (const char *path, gboolean is_new)
{
  return find (path, FALSE, is_new);
}

/* A new proxy for a program that may hold the room at @path, or NULL. */
KeepBackend *
keep_backend_find_proxy (const char *path)
{
  return find (path, TRUE, FALSE);
}

/* Those of every type of backend, since a room can pass from one to another. */
GStrv
keep_backends_list_watched_files (const char *path)
{
  g_autoptr (GStrvBuilder) files = g_strv_builder_new ();

  for (GList *item = get_extensions (); item != NULL; item = item->next)
    if (get_interface (item->data)->list_watched_files != NULL)
      get_interface (item->data)->list_watched_files (path, files);
  return g_strv_builder_end (files);
}
