/* Which part of a room a canvas shows, and the ways to pan and zoom to another. */

#include "config.h"

#include "canvas/keep-viewport.h"

struct _KeepViewport
{
  GObject parent_instance;

  KeepDocument *document;
  KeepCamera camera;
  gboolean is_framed;
  KeepRect world;       /* zooming out ends once these cells fit */
  KeepRect extent;      /* what the room's size spanned at the last change */
  KeepRect first_visit; /* asked for before the room was framed */
};

G_DEFINE_FINAL_TYPE (KeepViewport, keep_viewport, G_TYPE_OBJECT)

static guint moved_signal;

typedef struct
{
  KeepSnapshot *snapshot;
  gboolean wants_world;
  KeepRect home;
  KeepRect world;
} Survey;

static void
emit_moved (KeepViewport *self)
{
  g_signal_emit (self, moved_signal, 0);
}

static void
on_visit (KeepViewport *self, const KeepRect *cells)
{
  if (!self->is_framed)
    {
      self->first_visit = *cells;
      return;
    }
  keep_camera_frame (&self->camera, keep_rect_grow (*cells, 2),
                     MIN (self->camera.level, KEEP_USUAL_LEVEL + 2));
  emit_moved (self);
}

static gboolean
survey_room (gpointer data, KeepProgress *progress, GError **error)
{
  Survey *survey = data;

  if (!keep_snapshot_find_home (survey->snapshot, &survey->home, error) ||
      !keep_snapshot_find_extent (survey->snapshot, &survey->world, error))
    return FALSE;
  survey->world = keep_snapshot_add_moved_layers (survey->snapshot, survey->world);
  return TRUE;
}

static void
on_room_surveyed (gpointer owner, gpointer data, const GError *error)
{
  KeepViewport *self = owner;
  const Survey *survey = data;

  if (error != NULL)
    keep_document_say (self->document, error->message);
  keep_camera_frame (&self->camera, survey->wants_world ? survey->world : survey->home,
                     KEEP_USUAL_LEVEL);
  self->world = survey->world;
  self->is_framed = TRUE;
  if (!keep_rect_is_empty (self->first_visit))
    on_visit (self, &self->first_visit);
  self->first_visit = (KeepRect){ 0 };
  emit_moved (self);
}

static void
free_survey (gpointer data)
{
  keep_snapshot_unref (((Survey *) data)->snapshot);
  g_free (data);
}

/* Finding where things are means reading every record, so it is done on a worker. */
static void
start_survey (KeepViewport *self, gboolean wants_world)
{
  static const KeepJobClass job = { survey_room, on_room_surveyed, free_survey };
  Survey survey = { keep_snapshot_ref (keep_document_get_snapshot (self->document)), wants_world };

  keep_job_start (&job, self, g_memdup2 (&survey, sizeof survey));
}

/* Frames the part of the world that was built on. */
void
keep_viewport_show_home (KeepViewport *self)
{
  start_survey (self, FALSE);
}

void
keep_viewport_show_world (KeepViewport *self)
{
  start_survey (self, TRUE);
}

/* The point @x, @y of the widget stays over the same place in the world. */
void
keep_viewport_zoom_at (KeepViewport *self, int level, double x, double y)
{
  KeepRect world = keep_rect_union (self->world, keep_base_get_extent (keep_snapshot_get_base (
                                                     keep_document_get_snapshot (self->document))));
  int farthest = keep_camera_find_level (&self->camera,
                                         keep_rect_union (world, (KeepRect){ 0, 0, 256, 256 })) +
                 2;

  keep_camera_zoom (&self->camera, MIN (level, MAX (farthest, self->camera.level)), x, y);
  emit_moved (self);
}

void
keep_viewport_zoom (KeepViewport *self, int level)
{
  keep_viewport_zoom_at (self, level, self->camera.width / 2.0, self->camera.height / 2.0);
}

static void
on_reveal (KeepViewport *self, const KeepRect *cells)
{
  KeepView view = keep_camera_get_view (&self->camera, 1);
  KeepRect visible = keep_rect_grow (keep_view_get_cells (&view), -1);
  KeepRect both = keep_rect_union (visible, *cells);

  if (both.width != visible.width || both.height != visible.height)
    on_visit (self, cells);
}

static const KeepBase *
get_base (KeepViewport *self)
{
  return keep_snapshot_get_base (keep_document_get_snapshot (self->document));
}

/* Follows a room that has shrunk away from the middle of the view. */
static void
on_room_changed (KeepViewport *self)
{
  KeepRect old = self->extent;

  self->camera.aspect = keep_profile_get_aspect (keep_document_get_profile (self->document));
  self->extent = keep_base_get_extent (get_base (self));
  if (!self->is_framed || keep_rect_is_empty (self->extent) ||
      (!keep_rect_is_empty (old) && self->extent.width >= old.width &&
       self->extent.height >= old.height) ||
      keep_rect_contains (keep_base_add_sky (get_base (self), self->extent),
                          (gint64) self->camera.x, (gint64) self->camera.y))
    return;
  keep_camera_frame (&self->camera, self->extent, KEEP_USUAL_LEVEL);
  emit_moved (self);
}

const KeepCamera *
keep_viewport_get_camera (KeepViewport *self)
{
  return &self->camera;
}

void
keep_viewport_set_camera (KeepViewport *self, const KeepCamera *camera)
{
  KeepCamera old = self->camera;

  self->camera = *camera;
  self->camera.aspect = old.aspect;
  self->camera.has_parallax = old.has_parallax;
  self->is_framed = TRUE;
  emit_moved (self);
}

void
keep_viewport_set_parallax (KeepViewport *self, gboolean has_parallax)
{
  if (has_parallax == self->camera.has_parallax)
    return;
  self->camera.has_parallax = has_parallax;
  emit_moved (self);
}

/* A point of the widget, in the cells of @layer or, without one, of the room. */
KeepPoint
keep_viewport_locate (KeepViewport *self, const KeepLayerInfo *layer, double x, double y)
{
  KeepView view = keep_camera_get_view (&self->camera, 1);

  return keep_point_new (&view, keep_document_get_snapshot (self->document), layer, x, y);
}

/* @dx and @dy are in the interface's pixels. */
void
keep_viewport_pan (KeepViewport *self, double dx, double dy)
{
  keep_camera_pan (&self->camera, dx, dy);
  emit_moved (self);
}

/* FALSE until the camera has been pointed somewhere. Nothing should be drawn before. */
gboolean
keep_viewport_is_framed (KeepViewport *self)
{
  return self->is_framed;
}

void
keep_viewport_set_size (KeepViewport *self, int width, int height)
{
  gboolean is_first = self->camera.width == 0;
  gboolean is_resized = width != self->camera.width || height != self->camera.height;
  double scale = keep_camera_get_scale (&self->camera);

  /* The top left corner stays, so that a bar which appears does not shake the world. */
  self->camera.x += (width - self->camera.width) / scale / 2;
  self->camera.y += (height - self->camera.height) / keep_camera_get_row_scale (&self->camera) / 2;
  self->camera.width = width;
  self->camera.height = height;
  if (is_first && !self->is_framed)
    keep_viewport_show_home (self);
  else if (is_resized)
    emit_moved (self);
}

static void
keep_viewport_finalize (GObject *object)
{
  KeepViewport *self = KEEP_VIEWPORT (object);

  g_object_unref (self->document);
  G_OBJECT_CLASS (keep_viewport_parent_class)->finalize (object);
}

static void
keep_viewport_class_init (KeepViewportClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = keep_viewport_finalize;
  moved_signal = g_signal_new ("moved", KEEP_TYPE_VIEWPORT, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                               G_TYPE_NONE, 0);
}

static void
keep_viewport_init (KeepViewport *self)
{
  self->camera.level = KEEP_USUAL_LEVEL;
  self->camera.has_parallax = TRUE;
}

KeepViewport *
keep_viewport_new (KeepDocument *document)
{
  KeepViewport *self = g_object_new (KEEP_TYPE_VIEWPORT, NULL);

  self->document = g_object_ref (document);
  self->camera.aspect = keep_profile_get_aspect (keep_document_get_profile (document));
  self->extent = keep_base_get_extent (get_base (self));
  g_signal_connect_object (keep_document_get_room (document), "changed",
                           G_CALLBACK (on_room_changed), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (document, "reveal", G_CALLBACK (on_reveal), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (document, "visit", G_CALLBACK (on_visit), self, G_CONNECT_SWAPPED);
  return self;
}
