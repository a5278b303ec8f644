/* Small pictures of rooms, drawn off the main thread. */

#include "config.h"

#include "widgets/keep-thumbnail.h"

typedef struct
{
  KeepSnapshot *snapshot;
  KeepView view;
  GdkTexture *texture;
} Thumbnail;

/* Takes @surface, which may be NULL. Any thread may call this. */
GdkTexture *
keep_surface_to_texture (cairo_surface_t *surface)
{
  g_autoptr (GBytes) pixels = NULL;
  gsize stride;
  int height;

  if (surface == NULL)
    return NULL;
  stride = cairo_image_surface_get_stride (surface);
  height = cairo_image_surface_get_height (surface);
  pixels = g_bytes_new_with_free_func (cairo_image_surface_get_data (surface), stride * height,
                                       (GDestroyNotify) cairo_surface_destroy, surface);
  return gdk_memory_texture_new (cairo_image_surface_get_width (surface), height,
                                 GDK_MEMORY_DEFAULT, pixels, stride);
}

KeepShowFlags
keep_get_theme_flags (void)
{
  return adw_style_manager_get_dark (adw_style_manager_get_default ()) ? KEEP_SHOW_DARK : 0;
}

static gboolean
render_thumbnail (gpointer data, KeepProgress *progress, GError **error)
{
  Thumbnail *thumbnail = data;

  thumbnail->texture = keep_surface_to_texture (
      keep_render (thumbnail->snapshot, &thumbnail->view, progress, error));
  return thumbnail->texture != NULL;
}

static void
on_thumbnail_rendered (gpointer picture, gpointer data, const GError *error)
{
  gtk_picture_set_paintable (picture, GDK_PAINTABLE (((Thumbnail *) data)->texture));
}

static void
free_thumbnail (gpointer data)
{
  Thumbnail *thumbnail = data;

  keep_snapshot_unref (thumbnail->snapshot);
  g_clear_object (&thumbnail->texture);
  g_free (thumbnail);
}

/* Shows @cells in @picture, at the size of its width-request and height-request. */
void
keep_thumbnail_fill (GtkPicture *picture, KeepSnapshot *snapshot, KeepRect cells)
{
  static const KeepJobClass job = { render_thumbnail, on_thumbnail_rendered, free_thumbnail };
  Thumbnail *thumbnail = g_new0 (Thumbnail, 1);
  int width;
  int height;

  gtk_widget_get_size_request (GTK_WIDGET (picture), &width, &height);
  thumbnail->snapshot = keep_snapshot_ref (snapshot);
  thumbnail->view = keep_view_around (keep_snapshot_get_profile (snapshot), cells, width, height);
  thumbnail->view.flags = keep_get_theme_flags ();
  keep_job_start (&job, picture, thumbnail);
}
