/* The widget that shows a room. It draws, from the bottom up: the room as it is or as it was, a
 * comparison, the colouring, the heat map, the marks of the document, and the tool. */

#include "config.h"

#include "canvas/keep-animation-clock.h"
#include "canvas/keep-arrow-painter.h"
#include "canvas/keep-canvas-input.h"
#include "canvas/keep-canvas.h"
#include "canvas/keep-coloring-painter.h"
#include "canvas/keep-comparison-painter.h"
#include "canvas/keep-context-menu.h"
#include "canvas/keep-heat-map.h"
#include "canvas/keep-hover-card.h"
#include "canvas/keep-problem-badges.h"
#include "canvas/keep-room-painter.h"
#include "document/keep-document-past.h"
#include "widgets/keep-thumbnail.h"
#include "widgets/keep-widgets.h"

#define EVEN_SPLIT 0.5

struct _KeepCanvas
{
  GtkWidget parent_instance;

  KeepToolbox *toolbox;
  KeepDocument *document; /* the toolbox's */
  KeepViewport *viewport;
  KeepCanvasInput *input;
  KeepHoverCard *card;
  GtkPopover *menu; /* NULL until it is first opened */
  KeepPoint menu_point;
  KeepRoom *shown; /* the painter's */
  KeepRoomPainter *painter;
  KeepArrowPainter *arrows;
  KeepAnimationClock *clock;
  KeepComparisonPainter *comparison; /* NULL unless the document is compared */
  KeepColoringPainter *coloring;     /* NULL unless it is shown */
  KeepHeatMap *heat_map;             /* NULL unless it is shown */

  KeepShowFlags flags;
  double split;
  gboolean is_sharp;
  gboolean has_told_failure;
  gboolean had_generator;
};

G_DEFINE_FINAL_TYPE (KeepCanvas, keep_canvas, GTK_TYPE_WIDGET)

enum
{
  PROP_SHOWS_HEAT = 1,
  PROP_SPLIT, /* the share of the width that shows the document while it is compared */
};

static guint hover_moved_signal;

static void
redraw_on (KeepCanvas *self, gpointer source, const char *signal)
{
  g_signal_connect_object (source, signal, G_CALLBACK (gtk_widget_queue_draw), self,
                           G_CONNECT_SWAPPED);
}

static gboolean
has_generator (KeepCanvas *self)
{
  return keep_base_get_generator (
             keep_snapshot_get_base (keep_document_get_snapshot (self->document))) != NULL;
}

static void
on_painter_updated (KeepCanvas *self, const GError *error)
{
  gboolean has_lost_generator = self->had_generator && !has_generator (self);

  /* A game's generator can fail at any time. Setting the profile again tells everyone that the base
   * is now unknown. */
  self->had_generator = has_generator (self);
  if (has_lost_generator)
    keep_room_set_profile (keep_document_get_room (self->document),
                           keep_document_get_profile (self->document));
  /* KEEP_ERROR_CHANGED only means that another program has saved, and the room is about to be
   * reloaded. */
  if (error != NULL && !g_error_matches (error, KEEP_ERROR, KEEP_ERROR_CHANGED) &&
      !self->has_told_failure)
    {
      self->has_told_failure = TRUE;
      keep_document_say (self->document, error->message);
    }
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static void
on_hover_moved (KeepCanvas *self)
{
  gtk_widget_queue_draw (GTK_WIDGET (self));
  g_signal_emit (self, hover_moved_signal, 0);
}

/* Highlighted edits, colouring and a comparison's marks lie on the room's own cells, so then all
 * layers do. */
static void
update_parallax (KeepCanvas *self)
{
  keep_viewport_set_parallax (
      self->viewport,
      self->comparison == NULL && self->coloring == NULL &&
          (self->flags & (KEEP_SHOW_PARALLAX | KEEP_SHOW_EDITS)) == KEEP_SHOW_PARALLAX &&
          keep_snapshot_can_show_parallax (keep_document_get_snapshot (self->document)));
}

static gboolean
shows_past (KeepCanvas *self)
{
  return self->shown != keep_document_get_room (self->document);
}

static void
update_painter (KeepCanvas *self)
{
  if (g_set_object (&self->shown, keep_document_get_shown_room (self->document)))
    {
      g_clear_object (&self->painter);
      self->painter = keep_room_painter_new (self->shown);
      g_signal_connect_object (self->painter, "updated", G_CALLBACK (on_painter_updated), self,
                               G_CONNECT_SWAPPED);
    }
  if (shows_past (self))
    keep_share_layer_looks (keep_document_get_snapshot (self->document), self->shown);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static void
on_room_changed (KeepCanvas *self, const KeepDirtyRegion *changes)
{
  if (!changes->everything)
    return;
  update_parallax (self);
  update_painter (self);
}

static void
on_comparison_replaced (KeepCanvas *self)
{
  g_clear_object (&self->comparison);
  if (keep_document_get_comparison (self->document) != NULL)
    {
      self->comparison = keep_comparison_painter_new (self->document);
      redraw_on (self, self->comparison, "updated");
    }
  update_parallax (self);
  g_object_set (self, "split", EVEN_SPLIT, NULL);
}

/* A card would cover the cells that a painting tool is aimed at. */
static void
update_card (KeepCanvas *self)
{
  gboolean is_wanted =
      !shows_past (self) && !keep_toolbox_is_pressed (self->toolbox) &&
      !keep_toolbox_has_option (self->toolbox, KEEP_TOOL_PAINTS | KEEP_TOOL_IS_PASSING) &&
      (self->menu == NULL || !gtk_widget_get_visible (GTK_WIDGET (self->menu)));

  if (self->card != NULL)
    keep_hover_card_follow (self->card, is_wanted ? keep_canvas_get_hover (self) : NULL);
}

static void
on_menu_wanted (KeepCanvas *self, const KeepPoint *point)
{
  if (self->menu == NULL)
    self->menu = keep_context_menu_new (GTK_WIDGET (self));
  self->menu_point = *point;
  keep_context_menu_open (self->menu, point);
  update_card (self);
}

static void
on_pick_tile (GtkWidget *widget, const char *action, GVariant *parameter)
{
  KeepCanvas *self = KEEP_CANVAS (widget);
  KeepPoint point =
      keep_point_for_layer (&self->menu_point, keep_document_get_snapshot (self->document),
                            keep_document_get_layer_info (self->document));

  keep_toolbox_pick_tile (self->toolbox, &point);
}

static void
keep_canvas_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  KeepCanvas *self = KEEP_CANVAS (widget);
  const KeepCamera *camera = keep_canvas_get_camera (self);
  KeepView view = keep_camera_get_view (camera, gtk_widget_get_scale_factor (widget));
  KeepMarks plain = { snapshot, keep_camera_get_view (camera, 1), widget,
                      keep_camera_get_view (camera, 1) };
  KeepMarks marks = keep_marks_for_layer (&plain, keep_document_get_snapshot (self->document),
                                          keep_toolbox_get_layer (self->toolbox));
  const KeepPoint *hover = keep_canvas_get_hover (self);

  if (!keep_viewport_is_framed (self->viewport))
    return;
  view.flags |= (self->flags & ~KEEP_SHOW_PARALLAX) | KEEP_SHOW_EDGE | keep_get_theme_flags ();
  view.layer =
      (view.flags & KEEP_SHOW_DIM_OTHERS) != 0 ? keep_document_get_layer (self->document) : 0;
  /* In a comparison, a tile that moves would look like one that differs. */
  view.time = self->comparison == NULL ? keep_animation_clock_get_time (self->clock) : 0;
  self->is_sharp = keep_room_painter_draw (self->painter, snapshot, &view,
                                           keep_document_get_layer_info (self->document));
  keep_animation_clock_redraw_in (self->clock, self->comparison == NULL
                                                   ? keep_room_painter_get_time_left (self->painter)
                                                   : G_MAXUINT32);
  if (self->comparison != NULL)
    keep_comparison_painter_draw (self->comparison, snapshot, &view, self->split);
  if (self->coloring != NULL)
    keep_coloring_painter_draw (self->coloring, &plain);
  if ((view.flags & KEEP_SHOW_BASE_ONLY) == 0 && !shows_past (self))
    keep_arrow_painter_draw (self->arrows, &plain);
  if (self->heat_map != NULL && !shows_past (self))
    keep_heat_map_draw (self->heat_map, &plain, gtk_widget_get_pango_context (widget));
  if (keep_document_get_matches (self->document) != NULL && !shows_past (self))
    keep_marks_light_up (&plain, keep_document_get_snapshot (self->document),
                         keep_document_get_matches (self->document));
  if (keep_document_get_region (self->document) != NULL)
    keep_marks_outline_region (&marks, keep_document_get_region (self->document),
                               &keep_selection_color);
  keep_toolbox_draw (self->toolbox, &marks, hover);
  if (!shows_past (self))
    keep_draw_problem_badges (self->document, &plain);
  if (hover != NULL && hover->is_cell_cursor)
    keep_marks_outline (&marks, keep_box_from_rect ((KeepRect){ hover->column, hover->row, 1, 1 }),
                        &keep_cell_cursor_color);
  gtk_widget_snapshot_child (widget, GTK_WIDGET (self->card), snapshot);
}

static void
keep_canvas_size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  KeepCanvas *self = KEEP_CANVAS (widget);
  KeepView view;

  keep_viewport_set_size (self->viewport, width, height);
  view = keep_camera_get_view (keep_canvas_get_camera (self), 1);
  keep_hover_card_allocate (self->card, &view);
  if (self->menu != NULL)
    gtk_popover_present (self->menu);
}

static void
set_shows_heat (KeepCanvas *self, gboolean shows_heat)
{
  g_clear_object (&self->heat_map);
  if (!shows_heat)
    return;
  self->heat_map = keep_heat_map_new (self->document);
  redraw_on (self, self->heat_map, "updated");
}

static void
keep_canvas_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  KeepCanvas *self = KEEP_CANVAS (object);

  if (id == PROP_SHOWS_HEAT)
    g_value_set_boolean (value, self->heat_map != NULL);
  else
    g_value_set_double (value, self->split);
}

static void
keep_canvas_set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  KeepCanvas *self = KEEP_CANVAS (object);

  if (id == PROP_SHOWS_HEAT)
    set_shows_heat (self, g_value_get_boolean (value));
  else
    self->split = g_value_get_double (value);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static void
keep_canvas_dispose (GObject *object)
{
  KeepCanvas *self = KEEP_CANVAS (object);

  if (self->card != NULL)
    gtk_widget_unparent (GTK_WIDGET (g_steal_pointer (&self->card)));
  if (self->menu != NULL)
    gtk_widget_unparent (GTK_WIDGET (g_steal_pointer (&self->menu)));
  G_OBJECT_CLASS (keep_canvas_parent_class)->dispose (object);
}

static void
keep_canvas_finalize (GObject *object)
{
  KeepCanvas *self = KEEP_CANVAS (object);

  g_clear_object (&self->input);
  g_clear_object (&self->heat_map);
  g_clear_object (&self->comparison);
  g_clear_object (&self->arrows);
  g_clear_object (&self->coloring);
  g_clear_object (&self->painter);
  g_clear_object (&self->shown);
  g_clear_object (&self->clock);
  g_clear_object (&self->viewport);
  g_clear_object (&self->toolbox);
  G_OBJECT_CLASS (keep_canvas_parent_class)->finalize (object);
}

static void
keep_canvas_class_init (KeepCanvasClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  object_class->dispose = keep_canvas_dispose;
  object_class->finalize = keep_canvas_finalize;
  object_class->get_property = keep_canvas_get_property;
  object_class->set_property = keep_canvas_set_property;
  widget_class->snapshot = keep_canvas_snapshot;
  widget_class->size_allocate = keep_canvas_size_allocate;
  gtk_widget_class_install_action (widget_class, "canvas.pick-tile", NULL, on_pick_tile);
  gtk_widget_class_set_css_name (widget_class, "canvas");
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_IMG);

  g_object_class_install_property (
      object_class, PROP_SHOWS_HEAT,
      g_param_spec_boolean ("shows-heat", NULL, NULL, FALSE, G_PARAM_READWRITE));
  g_object_class_install_property (object_class, PROP_SPLIT,
                                   g_param_spec_double ("split", NULL, NULL, 0, 1, EVEN_SPLIT,
                                                        G_PARAM_READWRITE | G_PARAM_CONSTRUCT));
  /* The colouring has come, gone or changed. */
  keep_add_signal (KEEP_TYPE_CANVAS, "colored", G_TYPE_NONE);
  hover_moved_signal = g_signal_new ("hover-moved", KEEP_TYPE_CANVAS, G_SIGNAL_RUN_LAST, 0, NULL,
                                     NULL, NULL, G_TYPE_NONE, 0);
}

static void
keep_canvas_init (KeepCanvas *self)
{
  self->flags = KEEP_SHOW_PARALLAX;
  self->clock = keep_animation_clock_new (GTK_WIDGET (self));
  gtk_widget_set_focusable (GTK_WIDGET (self), TRUE);
  gtk_widget_set_overflow (GTK_WIDGET (self), GTK_OVERFLOW_HIDDEN);
  redraw_on (self, adw_style_manager_get_default (), "notify::dark");
}

/* Call this once, before anything else. The canvas shows the toolbox's document. */
void
keep_canvas_set_toolbox (KeepCanvas *self, KeepToolbox *toolbox)
{
  KeepDocument *document = keep_toolbox_get_document (toolbox);

  self->toolbox = g_object_ref (toolbox);
  self->document = document;
  self->viewport = keep_viewport_new (document);
  self->input = keep_canvas_input_new (GTK_WIDGET (self), self->viewport, toolbox);
  update_painter (self);
  self->arrows = keep_arrow_painter_new (document);
  self->had_generator = has_generator (self);
  self->card = keep_hover_card_new (document);
  gtk_widget_set_parent (GTK_WIDGET (self->card), GTK_WIDGET (self));

  redraw_on (self, document, "checked");
  redraw_on (self, document, "selection-changed");
  redraw_on (self, document, "matches-changed");
  redraw_on (self, document, "layer-changed");
  redraw_on (self, toolbox, "preview-changed");
  redraw_on (self, self->arrows, "updated");
  redraw_on (self, self->viewport, "moved");
  g_signal_connect_object (document, "moment-changed", G_CALLBACK (update_painter), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->input, "hover-moved", G_CALLBACK (on_hover_moved), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->input, "used", G_CALLBACK (update_card), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (document, "settled", G_CALLBACK (update_card), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (toolbox, "notify::tool", G_CALLBACK (update_card), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (toolbox, "menu-wanted", G_CALLBACK (on_menu_wanted), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (document, "notify::comparison", G_CALLBACK (on_comparison_replaced),
                           self, G_CONNECT_SWAPPED);
  g_signal_connect_object (keep_document_get_room (document), "changed",
                           G_CALLBACK (on_room_changed), self, G_CONNECT_SWAPPED);
  update_parallax (self);
}

/* A canvas that only pans and zooms. It shows a fork, so that nothing done there reaches @room. */
GtkWidget *
keep_canvas_new_for_viewing (KeepRoom *room, const char *label)
{
  g_autoptr (KeepRoom) fork = keep_room_fork (room);
  g_autoptr (KeepDocument) document = keep_document_new (fork);
  g_autoptr (KeepToolbox) toolbox = keep_toolbox_new (document);
  KeepCanvas *self = g_object_new (KEEP_TYPE_CANVAS, NULL);

  keep_toolbox_lock (toolbox);
  keep_canvas_set_toolbox (self, toolbox);
  keep_set_accessible_label (self, label);
  return GTK_WIDGET (self);
}

KeepToolbox *
keep_canvas_get_toolbox (KeepCanvas *self)
{
  return self->toolbox;
}

KeepDocument *
keep_canvas_get_document (KeepCanvas *self)
{
  return self->document;
}

KeepViewport *
keep_canvas_get_viewport (KeepCanvas *self)
{
  return self->viewport;
}

const KeepCamera *
keep_canvas_get_camera (KeepCanvas *self)
{
  return keep_viewport_get_camera (self->viewport);
}

void
keep_canvas_set_camera (KeepCanvas *self, const KeepCamera *camera)
{
  keep_viewport_set_camera (self->viewport, camera);
}

/* The cell cursor while it is shown, or else the pointer; NULL while that is elsewhere. */
const KeepPoint *
keep_canvas_get_hover (KeepCanvas *self)
{
  return keep_canvas_input_get_hover (self->input);
}

/* Whether the last frame had every piece of the room at its full resolution. */
gboolean
keep_canvas_is_sharp (KeepCanvas *self)
{
  return self->is_sharp;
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
  update_parallax (self);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static void
on_colored (KeepCanvas *self)
{
  gtk_widget_queue_draw (GTK_WIDGET (self));
  g_signal_emit_by_name (self, "colored");
}

void
keep_canvas_set_color_by (KeepCanvas *self, KeepColorBy by)
{
  g_clear_object (&self->coloring);
  if (by != KEEP_COLOR_BY_NOTHING)
    {
      self->coloring = keep_coloring_painter_new (self->document, by);
      g_signal_connect_object (self->coloring, "updated", G_CALLBACK (on_colored), self,
                               G_CONNECT_SWAPPED);
    }
  update_parallax (self);
  on_colored (self);
}

/* NULL while the room has its own colours. */
const KeepColoring *
keep_canvas_get_coloring (KeepCanvas *self)
{
  return self->coloring != NULL ? keep_coloring_painter_get_coloring (self->coloring) : NULL;
}
