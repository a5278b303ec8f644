/* The name, the owner and the contents of the record under the pointer or the cell cursor. */

#include "config.h"

#include "canvas/keep-hover-card.h"

#define DELAY_MILLISECONDS 250
/* In the interface's pixels. */
#define GAP 6

struct _KeepHoverCard
{
  GtkBox parent_instance;

  GtkLabel *title;
  GtkLabel *summary;

  KeepDocument *document;
  KeepPoint point;
  KeepBox box; /* of the record that is shown */
  guint delay_source;
};

G_DEFINE_FINAL_TYPE (KeepHoverCard, keep_hover_card, GTK_TYPE_BOX)

typedef struct
{
  KeepSnapshot *snapshot;
  KeepPoint point;
  KeepHandle selected; /* 0 unless one record is */
  KeepBox box;
  char *title; /* NULL if no record is there */
  char *summary;
} Look;

static gboolean
describe_record (gpointer data, KeepProgress *progress, GError **error)
{
  Look *look = data;
  g_autofree char *pointer = NULL;
  KeepHandle handle = keep_point_pick (&look->point, look->snapshot, FALSE, &pointer);
  KeepPart part;
  g_autoptr (KeepRecord) record =
      handle != 0 ? keep_part_ref_resolve (&(KeepPartRef){ handle, pointer }, look->snapshot, &part)
                  : NULL;
  KeepFigure figure;

  if (record == NULL)
    return TRUE;
  figure = keep_part_get_figure (&part);
  /* The card would cover the handles. */
  if (handle == look->selected && keep_part_has_figure (&part))
    return TRUE;
  /* An area, a shape or scenery may be larger than the view, so its card stands by the pointer. */
  look->box = part.width > 0 || keep_figure_is_shape (&figure) ||
                      keep_snapshot_find_parts_layer (look->snapshot, &part) != NULL
                  ? (KeepBox){ look->point.x, look->point.y }
                  : keep_part_get_box (&part, part.profile, &look->point.view);
  look->title = keep_part_dup_title (&part);
  look->summary = keep_part_dup_summary (&part, look->snapshot);
  return TRUE;
}

static void
on_record_described (gpointer owner, gpointer data, const GError *error)
{
  KeepHoverCard *self = owner;
  const Look *look = data;

  gtk_widget_set_visible (owner, look->title != NULL);
  if (look->title == NULL)
    return;
  self->box = look->box;
  gtk_label_set_text (self->title, look->title);
  gtk_label_set_text (self->summary, look->summary);
  gtk_widget_set_visible (GTK_WIDGET (self->summary), *look->summary != '\0');
  gtk_widget_queue_resize (owner);
}

static void
free_look (gpointer data)
{
  Look *look = data;

  keep_snapshot_unref (look->snapshot);
  g_free (look->title);
  g_free (look->summary);
  g_free (look);
}

static gboolean
start_look (gpointer data)
{
  static const KeepJobClass job = { describe_record, on_record_described, free_look };
  KeepHoverCard *self = data;
  Look look = { keep_snapshot_ref (keep_document_get_snapshot (self->document)), self->point };
  const KeepSelection *selection = keep_document_get_selection (self->document);

  if (keep_selection_count (selection) == 1)
    look.selected = keep_selection_get (selection, 0)->handle;
  self->delay_source = 0;
  keep_job_start (&job, self, g_memdup2 (&look, sizeof look));
  return G_SOURCE_REMOVE;
}

static gboolean
stays_on_record (KeepHoverCard *self, const KeepPoint *point)
{
  const KeepView *view = &self->point.view;

  return point->view.x == view->x && point->view.y == view->y && point->view.scale == view->scale &&
         point->x >= self->box.x && point->x < self->box.x + self->box.width &&
         point->y >= self->box.y && point->y < self->box.y + self->box.height;
}

/* Shows the record at @point once that has rested a moment. NULL hides the card. */
void
keep_hover_card_follow (KeepHoverCard *self, const KeepPoint *point)
{
  KeepPoint in_room;

  if (point != NULL)
    {
      in_room = keep_point_for_layer (point, keep_document_get_snapshot (self->document), NULL);
      point = &in_room;
    }
  g_clear_handle_id (&self->delay_source, g_source_remove);
  keep_job_abandon (self, NULL);
  if (point == NULL || !stays_on_record (self, point))
    gtk_widget_hide (GTK_WIDGET (self));
  if (point == NULL)
    return;
  self->point = *point;
  self->delay_source = g_timeout_add (DELAY_MILLISECONDS, start_look, self);
}

/* Puts the card below its record, where no name is drawn, or above it if there is no room. */
void
keep_hover_card_allocate (KeepHoverCard *self, const KeepView *view)
{
  double middle = (self->box.x + self->box.width / 2) * view->scale - (double) view->x;
  double top = self->box.y * keep_view_get_row_scale (view) - (double) view->y;
  double y = top + self->box.height * keep_view_get_row_scale (view) + GAP;
  GtkRequisition size;

  if (!gtk_widget_get_visible (GTK_WIDGET (self)))
    return;
  gtk_widget_get_preferred_size (GTK_WIDGET (self), NULL, &size);
  if (y + size.height > view->height)
    y = MAX (0, top - GAP - size.height);
  gtk_widget_size_allocate (
      GTK_WIDGET (self),
      &(GtkAllocation){ (int) MAX (0, MIN (middle - size.width / 2.0, view->width - size.width)),
                        (int) y, size.width, size.height },
      -1);
}

static void
keep_hover_card_dispose (GObject *object)
{
  KeepHoverCard *self = KEEP_HOVER_CARD (object);

  keep_hover_card_follow (self, NULL);
  g_clear_object (&self->document);
  G_OBJECT_CLASS (keep_hover_card_parent_class)->dispose (object);
}

static void
keep_hover_card_class_init (KeepHoverCardClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = keep_hover_card_dispose;
  gtk_widget_class_set_template_from_resource (widget_class,
                                               KEEP_RESOURCE ("canvas/keep-hover-card.ui"));
  gtk_widget_class_bind_template_child (widget_class, KeepHoverCard, title);
  gtk_widget_class_bind_template_child (widget_class, KeepHoverCard, summary);
}

static void
keep_hover_card_init (KeepHoverCard *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

KeepHoverCard *
keep_hover_card_new (KeepDocument *document)
{
  KeepHoverCard *self = g_object_new (KEEP_TYPE_HOVER_CARD, NULL);

  self->document = g_object_ref (document);
  return self;
}
