/* One record of the list: its icon, its title, and its position or another field. */

#include "config.h"

#include "panels/keep-record-row.h"
#include "widgets/keep-thumbnail.h"

struct _KeepRecordRow
{
  GtkBox parent_instance;

  GtkImage *icon;
  GtkLabel *title;
  GtkLabel *place;
};

G_DEFINE_FINAL_TYPE (KeepRecordRow, keep_record_row, GTK_TYPE_BOX)

/* The text of the field @column. NULL if the record lacks it, or if every row shows it anyway. */
static char *
dup_column (const KeepRecord *record, KeepProfile *profile, const char *column)
{
  gboolean is_shown =
      column == NULL || g_strv_contains ((const char *const[]){ "title", "x", "y", NULL }, column);
  g_autofree char *json = is_shown ? NULL : keep_record_dup_column (record, profile, column);
  g_autofree char *text =
      json != NULL ? keep_field_dup_text ((KeepJson){ json, strlen (json) }) : NULL;

  return text != NULL ? keep_text_dup_printable (text, 12) : NULL;
}

/* Beside the title stands the column that the list is sorted by, or else the place. */
void
keep_record_row_show (KeepRecordRow *self,
                      const KeepRecord *record,
                      KeepProfile *profile,
                      const char *column)
{
  g_autofree char *value = dup_column (record, profile, column);
  g_autoptr (GdkTexture) icon = NULL;
  g_autofree char *title = NULL;
  g_autofree char *place = NULL;
  KeepPart part;
  KeepRect cells;

  keep_record_find_part (record, profile, "", &part);
  cells = keep_part_get_cells (&part);
  icon = keep_surface_to_texture (keep_render_icon (
      profile, &part,
      gtk_image_get_pixel_size (self->icon) * gtk_widget_get_scale_factor (GTK_WIDGET (self))));
  title = keep_part_dup_title (&part);
  place = g_strdup_printf ("%d, %d", (int) cells.x, (int) cells.y);

  gtk_image_set_from_paintable (self->icon, GDK_PAINTABLE (icon));
  gtk_label_set_text (self->title, title);
  if (value != NULL)
    gtk_label_set_text (self->place, value);
  else
    gtk_label_set_text (self->place, part.is_placed ? place : _ ("no position"));
}

static void
keep_record_row_class_init (KeepRecordRowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  gtk_widget_class_set_template_from_resource (widget_class,
                                               KEEP_RESOURCE ("panels/keep-record-row.ui"));
  gtk_widget_class_bind_template_child (widget_class, KeepRecordRow, icon);
  gtk_widget_class_bind_template_child (widget_class, KeepRecordRow, title);
  gtk_widget_class_bind_template_child (widget_class, KeepRecordRow, place);
}

static void
keep_record_row_init (KeepRecordRow *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
