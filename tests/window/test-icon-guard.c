#include "config.h"

#include <gtk/gtk.h>

#include "app/keep-icon-guard.h"

static gpointer
drop_icon (gpointer icon)
{
  g_object_unref (icon);
  return NULL;
}

static void
note_thread (gpointer thread)
{
  *(GThread **) thread = g_thread_self ();
}

static void
test_an_icon_dies_on_the_main_thread (void)
{
  g_autoptr (GFile) file = g_file_new_for_path ("icon.png");
  GtkIconPaintable *icon = gtk_icon_paintable_new_for_file (file, 16, 1);
  GThread *finalizer = NULL;

  g_object_set_data_full (G_OBJECT (icon), "finalizer", (gpointer) &finalizer, note_thread);
  g_thread_join (g_thread_new ("loader", drop_icon, icon));
  g_assert_null (finalizer);
  while (finalizer == NULL)
    g_main_context_iteration (NULL, TRUE);
  g_assert_true (finalizer == g_thread_self ());
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  keep_guard_icons ();
  g_test_add_func ("/icons/an-icon-dies-on-the-main-thread", test_an_icon_dies_on_the_main_thread);
  return g_test_run ();
}
