/* The widget that shows a room: its camera, and what it draws. */

#include "config.h"

#include "canvas/keep-canvas-private.h"
#include "widgets/keep-thumbnail.h"

/* More outlines than this would only slow a frame down. */
#define MOST_OUTLINES 1000

G_DEFINE_FINAL_TYPE (KeepCanvas, keep_canvas, GTK_TYPE_WIDGET)

static guint camera_moved_signal;
static guint hover_moved_signal;

typedef struct
{
  KeepSnapshot *snapshot;
  gboolean wants_world;
  KeepRect home;
  KeepRect world;
} Survey;

void
keep_canvas_camera_moved (KeepCanvas *self)
{
  keep_canvas_follow_pointer (self);
  gtk_widget_queue_draw (GTK_WIDGET (self));
  g_signal_emit (self, camera_moved_signal, 0);
}

void
keep_canvas_hover_moved (KeepCanvas *self)
{
  gtk_widget_queue_draw (GTK_WIDGET (self));
  g_signal_emit (self, hover_moved_signal, 0);
}

static gboolean
run_survey (gpointer data, KeepProgress *progress, GError **error)
{
  Survey *survey = data;

  return keep_snapshot_find_home (survey->snapshot, &survey->home, error) &&
         keep_snapshot_find_extent (survey->snapshot, &survey->world, error);
}

static void
finish_survey (gpointer owner, gpointer data, const GError *error)
{
  KeepCanvas *self = owner;
  const Survey *survey = data;

  if (error != NULL)
    keep_document_say (self->document, error->message);
  keep_camera_frame (&self->camera, survey->wants_world ? survey->world : survey->home,
                     KEEP_USUAL_LEVEL);
  self->world = survey->world;
  self->is_framed = TRUE;
  keep_canvas_camera_moved (self);
}

static void
free_survey (gpointer data)
{
  keep_snapshot_unref (((Survey *) data)->snapshot);
  g_free (data);
}

/* Finding where things are means reading every record, so it is done on a worker. */
static void
frame (KeepCanvas *self, gboolean wants_world)
{
  static const KeepJobClass job = { run_survey, finish_survey, free_survey };
  Survey survey = { keep_snapshot_ref (keep_document_get_snapshot (self->document)), wants_world };

  keep_job_start (&job, self, g_memdup2 (&survey, sizeof survey));
}

void
keep_canvas_show_home (KeepCanvas *self)
{
  frame (self, FALSE);
}

void
keep_canvas_show_world (KeepCanvas *self)
{
  frame (self, TRUE);
}

void
keep_canvas_zoom_at (KeepCanvas *self, int level, double x, double y)
{
  KeepRect world = keep_rect_union (self->world, keep_base_get_extent (keep_snapshot_get_base (
                                                     keep_document_get_snapshot (self->document))));
  int farthest = keep_camera_find_level (&self->camera,
                                         keep_rect_union (world, (KeepRect){ 0, 0, 256, 256 })) +
                 2;

  keep_camera_zoom (&self->camera, MIN (level, MAX (farthest, self->camera.level)), x, y);
  keep_canvas_camera_moved (self);
}

void
keep_canvas_zoom (KeepCanvas *self, int level)
{
  keep_canvas_zoom_at (self, level, self->camera.width / 2.0, self->camera.height / 2.0);
}

static void
on_visit (KeepCanvas *self, const KeepRect *cells)
{
  keep_camera_frame (&self->camera, keep_rect_grow (*cells, 2),
                     MIN (self->camera.level, KEEP_USUAL_LEVEL + 2));
  keep_canvas_camera_moved (self);
}

static void
on_reveal (KeepCanvas *self, const KeepRect *cells)
{
  KeepView view = keep_camera_get_view (&self->camera, 1);
  KeepRect visible = keep_rect_grow (keep_view_get_cells (&view), -1);
  KeepRect both = keep_rect_union (visible, *cells);

  if (both.width != visible.width || both.height != visible.height)
    on_visit (self, cells);
}

static void
on_cache_updated (KeepCanvas *self, const GError *error)
{
  gboolean has_generator = keep_base_get_generator (keep_snapshot_get_base (
                               keep_document_get_snapshot (self->document))) != NULL;
  gboolean has_lost_generator = self->had_generator && !has_generator;

  /* A game's generator can fail at any time, and then none of the base is known. */
  self->had_generator = has_generator;
  if (has_lost_generator)
    keep_room_set_profile (keep_document_get_room (self->document),
                           keep_document_get_profile (self->document));
  /* Another program's save is on its way in. */
  if (g_error_matches (error, KEEP_ERROR, KEEP_ERROR_CHANGED))
    error = NULL;
  if (error != NULL && !self->has_told_failure)
    keep_document_say (self->document, error->message);
  self->has_told_failure |= error != NULL;
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static void
on_tool_changed (KeepCanvas *self)
{
  keep_canvas_update_cursor (self);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static void
draw_selection (KeepCanvas *self, const KeepOverlay *overlay)
{
  const KeepSelection *selection = keep_document_get_selection (self->document);

  for (guint i = 0; i < MIN (keep_selection_count (selection), MOST_OUTLINES); i++)
    {
      KeepPart part;
      g_autoptr (KeepRecord) record = keep_part_ref_resolve (
          keep_selection_get (selection, i), keep_document_get_snapshot (self->document), &part);

      if (record != NULL && part.is_placed)
        keep_overlay_outline (
            overlay,
            keep_part_get_box (&part, keep_document_get_profile (self->document), &overlay->view),
            &keep_selection_color);
    }
}

/* Notes get no mark: they would bury the problems. */
static void
draw_problems (KeepCanvas *self, const KeepOverlay *overlay)
{
  KeepReport *report = keep_document_get_report (self->document);
  GPtrArray *findings = report != NULL ? keep_report_get_findings (report) : NULL;
  KeepRect visible = keep_view_get_cells (&overlay->view);
  guint n_drawn = 0;

  for (guint i = 0; findings != NULL && i < findings->len && n_drawn < MOST_OUTLINES; i++)
    {
      const KeepFinding *finding = findings->pdata[i];

      if (finding->severity == KEEP_SEVERITY_NOTE || !keep_rect_overlaps (finding->cells, visible))
        continue;
      keep_overlay_badge (overlay, keep_box_from_rect (finding->cells),
                          finding->severity == KEEP_SEVERITY_ERROR);
      n_drawn++;
    }
}

static void
keep_canvas_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  KeepCanvas *self = KEEP_CANVAS (widget);
  KeepView view = keep_camera_get_view (&self->camera, gtk_widget_get_scale_factor (widget));
  KeepOverlay overlay = { snapshot, keep_camera_get_view (&self->camera, 1) };

  if (!self->is_framed)
    return;
  view.flags = self->flags | keep_get_theme_flags ();
  view.layer =
      (view.flags & KEEP_SHOW_DIM_OTHERS) != 0 ? keep_document_get_layer (self->document) : 0;
  self->is_sharp = keep_screen_cache_draw (self->cache, snapshot, &view);
  keep_canvas_draw_comparison (self, snapshot, &view);
  keep_canvas_draw_heat (self, &overlay);
  if (keep_document_get_matches (self->document) != NULL)
    keep_overlay_light_up (&overlay, keep_document_get_matches (self->document));
  if (keep_document_get_region (self->document) != NULL)
    keep_overlay_outline_region (&overlay, keep_document_get_region (self->document),
                                 &keep_selection_color);
  draw_problems (self, &overlay);
  draw_selection (self, &overlay);
  keep_toolbox_draw (self->toolbox, &overlay, keep_canvas_get_hover (self));
}

static void
keep_canvas_size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  KeepCanvas *self = KEEP_CANVAS (widget);
  gboolean is_first = self->camera.width == 0;
  double scale = keep_camera_get_scale (&self->camera);

  /* The top left corner stays, so that a bar which appears does not shake the world. */
  self->camera.x += (width - self->camera.width) / scale / 2;
  self->camera.y += (height - self->camera.height) / scale / 2;
  self->camera.width = width;
  self->camera.height = height;
  if (is_first && !self->is_framed)
    keep_canvas_show_home (self);
}

static void
keep_canvas_dispose (GObject *object)
{
  KeepCanvas *self = KEEP_CANVAS (object);

  keep_job_abandon (self, NULL);
  g_clear_pointer (&self->heat, g_array_unref);
  g_clear_object (&self->cache);
  g_clear_object (&self->other_cache);
  g_clear_object (&self->changes_cache);
  g_clear_object (&self->toolbox);
  G_OBJECT_CLASS (keep_canvas_parent_class)->dispose (object);
}

static void
keep_canvas_class_init (KeepCanvasClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = keep_canvas_dispose;
  widget_class->snapshot = keep_canvas_snapshot;
  widget_class->size_allocate = keep_canvas_size_allocate;
  gtk_widget_class_set_css_name (widget_class, "canvas");
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_IMG);

  camera_moved_signal = g_signal_new ("camera-moved", KEEP_TYPE_CANVAS, G_SIGNAL_RUN_LAST, 0, NULL,
                                      NULL, NULL, G_TYPE_NONE, 0);
  hover_moved_signal = g_signal_new ("hover-moved", KEEP_TYPE_CANVAS, G_SIGNAL_RUN_LAST, 0, NULL,
                                     NULL, NULL, G_TYPE_NONE, 0);
}

static void
keep_canvas_init (KeepCanvas *self)
{
  GtkWidget *widget = GTK_WIDGET (self);

  self->camera.level = KEEP_USUAL_LEVEL;
  gtk_widget_set_focusable (widget, TRUE);
  gtk_widget_set_overflow (widget, GTK_OVERFLOW_HIDDEN);
  g_signal_connect_object (adw_style_manager_get_default (), "notify::dark",
                           G_CALLBACK (gtk_widget_queue_draw), self, G_CONNECT_SWAPPED);
}

void
keep_canvas_set_toolbox (KeepCanvas *self, KeepToolbox *toolbox)
{
  self->toolbox = g_object_ref (toolbox);
  self->document = keep_toolbox_get_document (toolbox);
  self->cache = keep_screen_cache_new (keep_document_get_room (self->document));
  self->had_generator = keep_base_get_generator (keep_snapshot_get_base (
                            keep_document_get_snapshot (self->document))) != NULL;
  g_signal_connect_object (self->document, "checked", G_CALLBACK (gtk_widget_queue_draw), self,
                           G_CONNECT_SWAPPED);

  g_signal_connect_object (self->cache, "updated", G_CALLBACK (on_cache_updated), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (toolbox, "notify", G_CALLBACK (on_tool_changed), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->document, "reveal", G_CALLBACK (on_reveal), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->document, "selection-changed", G_CALLBACK (gtk_widget_queue_draw),
                           self, G_CONNECT_SWAPPED);
  g_signal_connect_object (self->document, "matches-changed", G_CALLBACK (gtk_widget_queue_draw),
                           self, G_CONNECT_SWAPPED);
  g_signal_connect_object (self->document, "layer-changed", G_CALLBACK (gtk_widget_queue_draw),
                           self, G_CONNECT_SWAPPED);
  g_signal_connect_object (toolbox, "preview-changed", G_CALLBACK (gtk_widget_queue_draw), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->document, "settled", G_CALLBACK (keep_canvas_update_heat), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->document, "compared", G_CALLBACK (keep_canvas_update_comparison),
                           self, G_CONNECT_SWAPPED);
  g_signal_connect_object (self->document, "visit", G_CALLBACK (on_visit), self, G_CONNECT_SWAPPED);
  keep_canvas_init_input (self);
}

/* One that only pans and zooms. It gets a fork, so that nothing done there reaches @room. */
GtkWidget *
keep_canvas_new_for_viewing (KeepRoom *room, const char *label)
{
  g_autoptr (KeepRoom) fork = keep_room_fork (room);
  g_autoptr (KeepDocument) document = keep_document_new (fork);
  g_autoptr (KeepToolbox) toolbox = keep_toolbox_new (document);
  KeepCanvas *self = g_object_new (KEEP_TYPE_CANVAS, NULL);

  keep_toolbox_set_locked (toolbox);
  keep_canvas_set_toolbox (self, toolbox);
  keep_set_accessible_label (self, label);
  return GTK_WIDGET (self);
}

const KeepCamera *
keep_canvas_get_camera (KeepCanvas *self)
{
  return &self->camera;
}

/* Takes over the view of another canvas, as when a room is reloaded. */
void
keep_canvas_set_camera (KeepCanvas *self, const KeepCamera *camera)
{
  self->camera = *camera;
  self->is_framed = TRUE;
  keep_canvas_camera_moved (self);
}

/* NULL while the pointer is elsewhere. */
const KeepPoint *
keep_canvas_get_hover (KeepCanvas *self)
{
  return self->has_pointer ? &self->hover : NULL;
}

KeepShowFlags
keep_canvas_get_flags (KeepCanvas *self)
{
  return self->flags;
}

void
keep_canvas_set_flags (KeepCanvas *self, KeepShowFlags flags)
{
  self->flags = flags;
  gtk_widget_queue_draw (GTK_WIDGET (self));
}
