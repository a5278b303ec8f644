/* Drop-downs of texts that users chose, which may be of any length. */

#include "config.h"

#include "widgets/keep-drop-down.h"
#include "widgets/keep-thumbnail.h"
#include "widgets/keep-widgets.h"

#define MOST_CHARS 28
#define PICTURE_SIZE 24
#define PICTURES_KEY "keep-pictures"

typedef struct
{
  GtkDropDown *drop_down;
  KeepItemPictureFunc func;
  gpointer data;
} Pictures;

static void
on_setup (GtkListItemFactory *factory, GtkListItem *item)
{
  gtk_list_item_set_child (item,
                           g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, "ellipsize",
                                         PANGO_ELLIPSIZE_END, "max-width-chars", MOST_CHARS, NULL));
}

static void
on_bind (GtkListItemFactory *factory, GtkListItem *item)
{
  gtk_label_set_text (GTK_LABEL (gtk_list_item_get_child (item)),
                      gtk_string_object_get_string (gtk_list_item_get_item (item)));
}

/* Cuts the chosen text short where it does not fit. The list that opens has all of each. */
void
keep_shorten_drop_down (GtkDropDown *self)
{
  g_autoptr (GtkListItemFactory) whole = g_object_ref (gtk_drop_down_get_factory (self));
  g_autoptr (GtkListItemFactory) factory = gtk_signal_list_item_factory_new ();

  g_signal_connect (factory, "setup", G_CALLBACK (on_setup), NULL);
  g_signal_connect (factory, "bind", G_CALLBACK (on_bind), NULL);
  gtk_drop_down_set_factory (self, factory);
  gtk_drop_down_set_list_factory (self, whole);
}

/* Only rows in sight are drawn, and anew each time that the list opens. */
static void
fill_illustrated_row (GtkListItem *item)
{
  GtkWidget *box = gtk_list_item_get_child (item);
  GtkWidget *image = gtk_widget_get_first_child (box);
  const Pictures *pictures = g_object_get_data (G_OBJECT (box), PICTURES_KEY);
  guint position = gtk_list_item_get_position (item);
  g_autoptr (GdkTexture) texture = NULL;
  cairo_surface_t *picture;

  if (gtk_list_item_get_item (item) == NULL)
    return;
  gtk_label_set_text (GTK_LABEL (gtk_widget_get_next_sibling (image)),
                      gtk_string_object_get_string (gtk_list_item_get_item (item)));
  if (!gtk_widget_get_mapped (box))
    return;
  picture =
      pictures->func (pictures->data, position, PICTURE_SIZE * gtk_widget_get_scale_factor (box));
  texture = picture != NULL ? keep_surface_to_texture (picture) : NULL;
  gtk_image_set_from_paintable (GTK_IMAGE (image), (GdkPaintable *) texture);
  gtk_widget_set_opacity (gtk_widget_get_last_child (box),
                          position == gtk_drop_down_get_selected (pictures->drop_down));
}

static void
set_up_illustrated_row (Pictures *pictures, GtkListItem *item)
{
  GtkBox *box = GTK_BOX (gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 8));

  gtk_box_append (box, g_object_new (GTK_TYPE_IMAGE, "pixel-size", PICTURE_SIZE, "accessible-role",
                                     GTK_ACCESSIBLE_ROLE_PRESENTATION, NULL));
  gtk_box_append (box, g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, NULL));
  gtk_box_append (box, g_object_new (GTK_TYPE_IMAGE, "icon-name", "object-select-symbolic",
                                     "accessible-role", GTK_ACCESSIBLE_ROLE_PRESENTATION, NULL));
  g_object_set_data (G_OBJECT (box), PICTURES_KEY, pictures);
  g_signal_connect_object (box, "map", G_CALLBACK (fill_illustrated_row), item, G_CONNECT_SWAPPED);
  gtk_list_item_set_child (item, GTK_WIDGET (box));
}

static void
bind_illustrated_row (GtkListItemFactory *factory, GtkListItem *item)
{
  fill_illustrated_row (item);
}

/* Puts a picture before each text in the list that opens. */
void
keep_illustrate_drop_down (GtkDropDown *self, KeepItemPictureFunc func, gpointer data)
{
  g_autoptr (GtkListItemFactory) factory = gtk_signal_list_item_factory_new ();
  Pictures *pictures = g_memdup2 (&(Pictures){ self, func, data }, sizeof *pictures);

  g_object_set_data_full (G_OBJECT (factory), PICTURES_KEY, pictures, g_free);
  g_signal_connect_swapped (factory, "setup", G_CALLBACK (set_up_illustrated_row), pictures);
  g_signal_connect (factory, "bind", G_CALLBACK (bind_illustrated_row), NULL);
  gtk_drop_down_set_list_factory (self, factory);
}

GtkWidget *
keep_new_drop_down (void)
{
  GtkWidget *self = gtk_drop_down_new (NULL, NULL);

  keep_shorten_drop_down (GTK_DROP_DOWN (self));
  return self;
}

/* The button within it takes its name from the tooltip. */
void
keep_name_drop_down (GtkDropDown *self, const char *name)
{
  keep_set_accessible_label (self, name);
  gtk_widget_set_tooltip_text (GTK_WIDGET (self), name);
}
