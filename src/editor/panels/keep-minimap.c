/* The whole world in a corner, with the view's place in it. Pressing or dragging goes there. */

#include "config.h"

#include <math.h>

#include "document/keep-document-past.h"
#include "panels/keep-minimap.h"
#include "widgets/keep-settings.h"
#include "widgets/keep-thumbnail.h"

/* In the interface's pixels. */
#define WIDTH 168
#define LEAST_SIDE 40
#define MOST_HEIGHT 120
#define LEAST_FRAME 4
#define LEAST_CANVAS_WIDTH (3 * WIDTH)
#define LEAST_CANVAS_HEIGHT (2 * MOST_HEIGHT)

struct _KeepMinimap
{
  KeepPanel parent_instance;

  GdkTexture *picture;
  KeepView view;
};

G_DEFINE_FINAL_TYPE (KeepMinimap, keep_minimap, KEEP_TYPE_PANEL)

typedef struct
{
  KeepSnapshot *snapshot;
  KeepView view;
  GdkTexture *picture;
} Drawing;

static gboolean
render_world (gpointer data, KeepProgress *progress, GError **error)
{
  Drawing *drawing = data;
  KeepShowFlags flags = drawing->view.flags;
  KeepProfile *profile = keep_snapshot_get_profile (drawing->snapshot);
  KeepRect world;
  double scale;

  if (!keep_snapshot_find_extent (drawing->snapshot, &world, error))
    return FALSE;
  world = keep_snapshot_add_moved_layers (drawing->snapshot, world);
  scale = keep_view_around (profile, world, WIDTH, MOST_HEIGHT).scale;
  drawing->view = keep_view_around (
      profile, world, (int) fmax (round ((double) world.width * scale), LEAST_SIDE),
      (int) fmax (round ((double) world.height * scale * keep_profile_get_aspect (profile)),
                  LEAST_SIDE));
  drawing->view.flags = flags;
  drawing->picture =
      keep_surface_to_texture (keep_render (drawing->snapshot, &drawing->view, progress, error));
  return drawing->picture != NULL;
}

static void
on_world_rendered (gpointer owner, gpointer data, const GError *error)
{
  KeepMinimap *self = owner;
  const Drawing *drawing = data;

  if (error != NULL)
    return;
  g_set_object (&self->picture, drawing->picture);
  self->view = drawing->view;
  gtk_widget_set_size_request (owner, self->view.width, self->view.height);
  gtk_widget_queue_draw (owner);
}

static void
free_drawing (gpointer data)
{
  Drawing *drawing = data;

  keep_snapshot_unref (drawing->snapshot);
  g_clear_object (&drawing->picture);
  g_free (drawing);
}

static void
start_rendering (KeepMinimap *self)
{
  static const KeepJobClass job = { render_world, on_world_rendered, free_drawing };
  Drawing drawing = { .view.flags = keep_get_theme_flags () };

  if (!gtk_widget_get_mapped (GTK_WIDGET (self)))
    return;
  drawing.snapshot = keep_snapshot_ref (keep_panel_get_snapshot (self));
  /* Records would only clutter it, unless they are the scenery. */
  if (!keep_snapshot_has_object_layers (drawing.snapshot))
    drawing.view.flags |= KEEP_SHOW_NO_RECORDS;
  keep_job_start (&job, self, g_memdup2 (&drawing, sizeof drawing));
}

static void
keep_minimap_refresh (KeepPanel *panel, const KeepDirtyRegion *changes)
{
  if (changes->everything || changes->header || !keep_rect_is_empty (changes->tiles) ||
      (changes->kinds != 0 && keep_snapshot_has_object_layers (keep_panel_get_snapshot (panel))))
    start_rendering (KEEP_MINIMAP (panel));
}

static void
keep_minimap_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  KeepMinimap *self = KEEP_MINIMAP (widget);
  KeepView seen = keep_camera_get_view (keep_canvas_get_camera (keep_panel_get_canvas (self)), 1);
  KeepBox frame = keep_box_from_rect (keep_view_get_cells (&seen));

  if (self->picture == NULL)
    return;
  frame.width = fmax (frame.width, LEAST_FRAME / self->view.scale);
  frame.height = fmax (frame.height, LEAST_FRAME / keep_view_get_row_scale (&self->view));
  gtk_snapshot_append_texture (snapshot, self->picture,
                               &GRAPHENE_RECT_INIT (0, 0, self->view.width, self->view.height));
  keep_marks_outline (&(KeepMarks){ snapshot, self->view }, frame, &keep_cursor_color);
}

static void
on_dragged (KeepMinimap *self, GdkEventSequence *sequence, GtkGesture *gesture)
{
  KeepCamera camera = *keep_canvas_get_camera (keep_panel_get_canvas (self));
  double x;
  double y;

  if (self->picture == NULL || !gtk_gesture_get_point (gesture, sequence, &x, &y))
    return;
  camera.x = ((double) self->view.x + fmin (fmax (x, 0), self->view.width)) / self->view.scale;
  camera.y = ((double) self->view.y + fmin (fmax (y, 0), self->view.height)) /
             keep_view_get_row_scale (&self->view);
  keep_canvas_set_camera (keep_panel_get_canvas (self), &camera);
}

/* Without terrain it would be an empty frame, and on a small canvas it would be in the way. It
 * shows only the present. "visible" belongs to the user's preference. */
static void
on_view_moved (KeepMinimap *self)
{
  GtkWidget *canvas = GTK_WIDGET (keep_panel_get_canvas (self));

  gtk_widget_set_child_visible (GTK_WIDGET (self),
                                keep_document_get_past (keep_panel_get_document (self)) == NULL &&
                                    keep_document_get_layer_info (keep_panel_get_document (self)) !=
                                        NULL &&
                                    gtk_widget_get_width (canvas) >= LEAST_CANVAS_WIDTH &&
                                    gtk_widget_get_height (canvas) >= LEAST_CANVAS_HEIGHT);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static void
keep_minimap_attached (KeepPanel *panel)
{
  g_signal_connect_object (keep_canvas_get_viewport (keep_panel_get_canvas (panel)), "moved",
                           G_CALLBACK (on_view_moved), panel, G_CONNECT_SWAPPED);
  g_signal_connect_object (keep_panel_get_document (panel), "moment-changed",
                           G_CALLBACK (on_view_moved), panel, G_CONNECT_SWAPPED);
  g_signal_connect_object (adw_style_manager_get_default (), "notify::dark",
                           G_CALLBACK (start_rendering), panel, G_CONNECT_SWAPPED);
}

static void
keep_minimap_finalize (GObject *object)
{
  g_clear_object (&KEEP_MINIMAP (object)->picture);
  G_OBJECT_CLASS (keep_minimap_parent_class)->finalize (object);
}

static void
keep_minimap_class_init (KeepMinimapClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = keep_minimap_finalize;
  KEEP_PANEL_CLASS (klass)->attached = keep_minimap_attached;
  KEEP_PANEL_CLASS (klass)->refresh = keep_minimap_refresh;
  widget_class->snapshot = keep_minimap_snapshot;
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_IMG);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               KEEP_RESOURCE ("panels/keep-minimap.ui"));
  gtk_widget_class_bind_template_callback (widget_class, start_rendering);
  gtk_widget_class_bind_template_callback (widget_class, on_dragged);
}

static void
keep_minimap_init (KeepMinimap *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  g_settings_bind (keep_get_settings (), "minimap", self, "visible", G_SETTINGS_BIND_GET);
}
