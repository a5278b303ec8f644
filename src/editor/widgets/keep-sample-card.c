/* A button with the picture of one of the sample worlds. */

#include "config.h"

#include "widgets/keep-sample-card.h"
#include "widgets/keep-thumbnail.h"
#include "widgets/keep-widgets.h"

G_DECLARE_FINAL_TYPE (KeepSampleCard, keep_sample_card, KEEP, SAMPLE_CARD, GtkButton)

/* Few enough cells that the picture has sprites and shores. */
#define COLUMNS 28
#define ROWS 17

struct _KeepSampleCard
{
  GtkButton parent_instance;

  GtkPicture *picture;
  GtkLabel *name;
};

G_DEFINE_FINAL_TYPE (KeepSampleCard, keep_sample_card, GTK_TYPE_BUTTON)

/* Reads a fresh copy of a sample world. NULL if there is no such sample. */
KeepRoom *
keep_sample_load (const char *name, KeepProfile *profile)
{
  g_autofree char *path = g_strconcat (KEEP_RESOURCE ("samples/"), name, NULL);
  g_autoptr (GBytes) text = g_resources_lookup_data (path, 0, NULL);

  return text != NULL ? keep_room_new_from_text (text, profile, NULL, NULL) : NULL;
}

static void
keep_sample_card_class_init (KeepSampleCardClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  gtk_widget_class_set_template_from_resource (widget_class,
                                               KEEP_RESOURCE ("widgets/keep-sample-card.ui"));
  gtk_widget_class_bind_template_child (widget_class, KeepSampleCard, picture);
  gtk_widget_class_bind_template_child (widget_class, KeepSampleCard, name);
}

static void
keep_sample_card_init (KeepSampleCard *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

GtkWidget *
keep_sample_card_new (const char *name)
{
  KeepSampleCard *self = g_object_new (keep_sample_card_get_type (), NULL);
  g_autoptr (KeepProfile) profile = keep_profile_new_builtin ();
  g_autoptr (KeepRoom) room = keep_sample_load (name, profile);
  g_autofree char *title = keep_snapshot_dup_title (keep_room_get_snapshot (room));
  KeepRect home;

  gtk_label_set_text (self->name, title);
  keep_set_accessible_label (self, title);
  if (keep_snapshot_find_home (keep_room_get_snapshot (room), &home, NULL))
    keep_thumbnail_fill (self->picture, keep_room_get_snapshot (room),
                         (KeepRect){ home.x + (home.width - COLUMNS) / 2,
                                     home.y + (home.height - ROWS) / 2, COLUMNS, ROWS });
  gtk_actionable_set_action_target (GTK_ACTIONABLE (self), "s", name);
  gtk_actionable_set_action_name (GTK_ACTIONABLE (self), "win.open-sample");
  return GTK_WIDGET (self);
}
