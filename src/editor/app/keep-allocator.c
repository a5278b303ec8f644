/* Keeps the main thread from waiting for memory while a worker changes every record. With glibc's
 * allocator it waits up to a third of a second for a lock, so the editor links jemalloc. */

#include "config.h"

#include <glib.h>
#include <jemalloc/jemalloc.h>
#include <sys/prctl.h>

#include "app/keep-allocator.h"

/* Before GLib 2.76, slices have an allocator with one lock for all threads. */
static void
bypass_slices (void)
{
  G_GNUC_BEGIN_IGNORE_DEPRECATIONS
  g_slice_set_config (G_SLICE_CONFIG_ALWAYS_MALLOC, TRUE);
  G_GNUC_END_IGNORE_DEPRECATIONS
}

/* GObject takes its first slice while it is being loaded, and only this section runs earlier. */
__attribute__ ((used,
                section (".preinit_array"))) static void (*const preinit) (void) = bypass_slices;

/* Otherwise jemalloc clears a large block by giving its pages back, and each frame that is drawn in
 * software faults them in again. */
__attribute__ ((visibility ("default"))) const char *malloc_conf = "thp:always";

void
keep_set_up_allocator (void)
{
  bool is_on = true;

  /* The huge pages that the setting above asks for would only cost memory. */
  prctl (PR_SET_THP_DISABLE, 1, 0, 0, 0);
  /* Freed pages go back on a thread of their own, and not on whichever thread frees next. */
  mallctl ("background_thread", NULL, NULL, &is_on, sizeof is_on);
}
