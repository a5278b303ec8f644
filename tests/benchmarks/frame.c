/* Runs the real editor on a room, and prints the seconds until its first sharp frame, and then the
 * main thread's seconds for each frame while it pans, zooms and paints. */

#include "config.h"

#include <time.h>

#include "app/keep-application.h"
#include "app/keep-window.h"
#include "canvas/keep-canvas.h"
#include "page/keep-page.h"

#define FRAMES 120
/* Long enough for the checks that follow a load, which then count in the peak of memory. */
#define REST (5 * G_TIME_SPAN_SECOND)

enum
{
  OPENING,
  RESTING,
  PANNING,
  ZOOMING,
  PAINTING,
  N_PHASES
};

typedef struct
{
  gint64 started;
  gboolean only_opens;
  int phase;
  int frame;
  double spent;
  KeepTransaction *stroke;
} Run;

static double
get_thread_seconds (void)
{
  struct timespec now;

  clock_gettime (CLOCK_THREAD_CPUTIME_ID, &now);
  return (double) now.tv_sec + (double) now.tv_nsec / 1e9;
}

static void
act (Run *run, KeepCanvas *canvas)
{
  KeepCamera camera = *keep_canvas_get_camera (canvas);

  if (run->phase == PAINTING)
    {
      if (run->frame % 20 == 0 && run->stroke != NULL)
        keep_document_end (keep_canvas_get_document (canvas), NULL);
      if (run->frame % 20 == 0)
        run->stroke = keep_document_begin (keep_canvas_get_document (canvas), "");
      keep_transaction_paint (run->stroke,
                              (KeepRect){ (gint64) camera.x + run->frame % 20 - 10,
                                          (gint64) camera.y + run->frame / 20, 3, 3 },
                              3 + run->frame % 2, NULL);
      return;
    }
  /* Out as far as the large world goes, and in again. */
  camera.level = run->phase == ZOOMING
                     ? KEEP_USUAL_LEVEL + (FRAMES / 2 - ABS (run->frame + 1 - FRAMES / 2)) / 3
                     : KEEP_USUAL_LEVEL;
  if (run->phase == PANNING)
    keep_camera_pan (&camera, 12, run->frame % 40 < 20 ? 5 : -5);
  keep_canvas_set_camera (canvas, &camera);
}

static gboolean
on_tick (GtkWidget *window, GdkFrameClock *clock, gpointer data)
{
  static const char *const names[] = {
    [PANNING] = "panning", [ZOOMING] = "zooming", [PAINTING] = "painting"
  };
  Run *run = data;
  KeepWorkspace *workspace = keep_page_get_workspace (keep_window_get_page (KEEP_WINDOW (window)));
  KeepCanvas *canvas = workspace != NULL ? keep_workspace_get_canvas (workspace) : NULL;

  if (canvas == NULL || (run->phase == OPENING && !keep_canvas_is_sharp (canvas)) ||
      (run->phase == RESTING && g_get_monotonic_time () - run->started < REST))
    return G_SOURCE_CONTINUE;
  if (run->phase == OPENING)
    g_print ("first frame\t%f\n",
             (double) (g_get_monotonic_time () - run->started) / G_USEC_PER_SEC);
  if (run->frame == FRAMES)
    g_print ("%s\t%f\n", names[run->phase], (get_thread_seconds () - run->spent) / FRAMES);
  if (run->phase < PANNING || run->frame == FRAMES)
    {
      run->frame = 0;
      run->spent = get_thread_seconds ();
      run->phase++;
    }
  if (run->phase == N_PHASES || run->only_opens)
    _exit (0);
  if (run->phase >= PANNING)
    {
      act (run, canvas);
      run->frame++;
    }
  return G_SOURCE_CONTINUE;
}

static void
on_window_added (GtkApplication *application, GtkWidget *window, gpointer run)
{
  gtk_widget_add_tick_callback (window, on_tick, run, NULL);
}

/* With a second argument, it ends after the first frame. */
int
main (int argc, char **argv)
{
  Run run = { g_get_monotonic_time (), argc > 2 };
  g_autoptr (KeepApplication) application = keep_application_new ();

  g_application_set_flags (G_APPLICATION (application),
                           G_APPLICATION_HANDLES_OPEN | G_APPLICATION_NON_UNIQUE);
  g_signal_connect (application, "window-added", G_CALLBACK (on_window_added), &run);
  return g_application_run (G_APPLICATION (application), 2, argv);
}
