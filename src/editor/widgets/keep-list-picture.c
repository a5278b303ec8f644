/* The picture of a list's item, which is made only once it is in sight. A list keeps widgets for
 * hundreds of items that are not. */

#include "config.h"

#include "widgets/keep-list-picture.h"
#include "widgets/keep-thumbnail.h"

struct _KeepListPicture
{
  GtkWidget parent_instance;

  KeepListPictureFunc func;
  gpointer owner;
  GObject *item;
  GdkTexture *texture; /* NULL until it is drawn */
};

G_DEFINE_FINAL_TYPE (KeepListPicture, keep_list_picture, GTK_TYPE_WIDGET)

static void
redraw (KeepListPicture *self)
{
  g_clear_object (&self->texture);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

gpointer
keep_list_picture_get_item (KeepListPicture *self)
{
  return self->item;
}

void
keep_list_picture_set_item (KeepListPicture *self, gpointer item)
{
  g_set_object (&self->item, item);
  redraw (self);
}

static void
keep_list_picture_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  KeepListPicture *self = KEEP_LIST_PICTURE (widget);
  int size = gtk_widget_get_width (widget);

  if (self->texture == NULL && self->item != NULL)
    self->texture = keep_surface_to_texture (
        self->func (self->owner, self->item, size * gtk_widget_get_scale_factor (widget)));
  if (self->texture != NULL)
    gtk_snapshot_append_texture (snapshot, self->texture, &GRAPHENE_RECT_INIT (0, 0, size, size));
}

static void
keep_list_picture_finalize (GObject *object)
{
  KeepListPicture *self = KEEP_LIST_PICTURE (object);

  g_clear_object (&self->item);
  g_clear_object (&self->texture);
  G_OBJECT_CLASS (keep_list_picture_parent_class)->finalize (object);
}

static void
keep_list_picture_class_init (KeepListPictureClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = keep_list_picture_finalize;
  GTK_WIDGET_CLASS (klass)->snapshot = keep_list_picture_snapshot;
  gtk_widget_class_set_css_name (GTK_WIDGET_CLASS (klass), "image");
}

static void
keep_list_picture_init (KeepListPicture *self)
{
  g_signal_connect (self, "notify::scale-factor", G_CALLBACK (redraw), NULL);
}

GtkWidget *
keep_list_picture_new (GtkAccessibleRole role, int size, KeepListPictureFunc func, gpointer owner)
{
  KeepListPicture *self = g_object_new (KEEP_TYPE_LIST_PICTURE, "accessible-role", role,
                                        "width-request", size, "height-request", size, "halign",
                                        GTK_ALIGN_CENTER, "valign", GTK_ALIGN_CENTER, NULL);

  self->func = func;
  self->owner = owner;
  return GTK_WIDGET (self);
}

/* Has all the pictures within @list made anew, at this size. */
void
keep_redraw_list_pictures (GtkWidget *list, int size)
{
  for (GtkWidget *child = gtk_widget_get_first_child (list); child != NULL;
       child = gtk_widget_get_next_sibling (child))
    if (KEEP_IS_LIST_PICTURE (child))
      {
        gtk_widget_set_size_request (child, size, size);
        redraw (KEEP_LIST_PICTURE (child));
      }
    else
      keep_redraw_list_pictures (child, size);
}
