/* Keeps GTK's icons from being finalized on another thread than the main one.
 *
 * GTK loads icons ahead on workers, and its cache of icons holds no references. When a worker drops
 * an icon's last reference, the main thread can find the dying icon in the cache, and goes on to
 * use freed memory. Closing one tab as another opens drops and looks up many icons at once. */

#include "config.h"

#include <gtk/gtk.h>

#include "app/keep-icon-guard.h"

static GThread *main_thread;
static void (*original_dispose) (GObject *icon);

/* An object that gains a reference while it is disposed lives on. */
static void
dispose_on_main_thread (GObject *icon)
{
  if (g_thread_self () == main_thread)
    original_dispose (icon);
  else
    g_idle_add_once (g_object_unref, g_object_ref (icon));
}

/* Call this once, on the main thread, before any icon is shown. */
void
keep_guard_icons (void)
{
  GObjectClass *icon_class = g_type_class_ref (GTK_TYPE_ICON_PAINTABLE);

  main_thread = g_thread_self ();
  original_dispose = icon_class->dispose;
  icon_class->dispose = dispose_on_main_thread;
}
