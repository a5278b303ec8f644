/* A sheet on which the corners and edges of tiles are marked with terrains. */

#include "config.h"

#include <math.h>

#include "widgets/keep-terrain-sheet.h"
#include "widgets/keep-widgets.h"

/* In pixels, between the points of a drag that are marked. */
#define DRAG_STEP 3
/* As a share of a cell's side. Marks leave the art between them in sight. */
#define MARK_SIDE 0.375F
#define CROWDED_MARK_SIDE 0.3F

struct _KeepTerrainSheet
{
  AdwBin parent_instance;

  KeepSheetView *view;
  KeepTerrainMarking *marking;
  KeepProfile *profile;
  const KeepTileset *tileset;
  guint terrain;
  double x; /* how far the drag has been marked */
  double y;
};

G_DEFINE_FINAL_TYPE (KeepTerrainSheet, keep_terrain_sheet, ADW_TYPE_BIN)

/* All must outlive the widget, or the next call. */
void
keep_terrain_sheet_show (KeepTerrainSheet *self,
                         KeepTerrainMarking *marking,
                         KeepProfile *profile,
                         const KeepTileset *tileset)
{
  self->marking = marking;
  self->profile = profile;
  self->tileset = tileset;
  keep_sheet_view_set_tileset (self->view, tileset);
}

/* What the pointer marks with. 0 clears. */
void
keep_terrain_sheet_set_terrain (KeepTerrainSheet *self, guint terrain)
{
  self->terrain = terrain;
}

KeepSheetView *
keep_terrain_sheet_get_view (KeepTerrainSheet *self)
{
  return self->view;
}

static KeepTile
get_cell_tile (KeepTerrainSheet *self, int cell)
{
  return self->tileset != NULL && cell >= 0
             ? keep_profile_get_cell_tile (self->profile, self->tileset, cell)
             : KEEP_TILE_NONE;
}

/* The selected one, or KEEP_TILE_NONE. */
KeepTile
keep_terrain_sheet_get_tile (KeepTerrainSheet *self)
{
  return get_cell_tile (self, keep_sheet_view_get_cell (self->view));
}

static graphene_rect_t
get_cell_bounds (KeepTerrainSheet *self, int cell)
{
  return keep_sheet_view_get_bounds (
      self->view, (KeepRect){ cell % self->tileset->columns, cell / self->tileset->columns, 1, 1 });
}

static void
draw_mark (GtkSnapshot *snapshot, graphene_rect_t cell, guint spot, float side, guint32 rgb)
{
  static const guint8 columns[KEEP_N_SPOTS] = { 1, 2, 2, 2, 1, 0, 0, 0 };
  float step = (1 - side) / 2;
  graphene_rect_t mark = GRAPHENE_RECT_INIT (
      roundf (cell.origin.x + cell.size.width * (step * (float) columns[spot])),
      roundf (cell.origin.y +
              cell.size.height * (step * (float) columns[(spot + 6) % KEEP_N_SPOTS])),
      roundf (cell.size.width * side), roundf (cell.size.height * side));

  /* A dark and a light outline, so that one shows on any art. */
  gtk_snapshot_append_color (snapshot, &(GdkRGBA){ 0, 0, 0, 1 }, &mark);
  if (mark.size.width > 6)
    gtk_snapshot_append_color (snapshot, &(GdkRGBA){ 1, 1, 1, 1 },
                               graphene_rect_inset (&mark, 1, 1));
  gtk_snapshot_append_color (snapshot,
                             &(GdkRGBA){ (float) (rgb >> 16 & 255) / 255,
                                         (float) (rgb >> 8 & 255) / 255, (float) (rgb & 255) / 255,
                                         1 },
                             graphene_rect_inset (&mark, 1, 1));
}

static void
on_draw_marks (KeepTerrainSheet *self, GtkSnapshot *snapshot)
{
  KeepRect block =
      keep_rect_intersection (keep_sheet_view_get_visible_block (self->view),
                              (KeepRect){ 0, 0, self->tileset->columns, self->tileset->rows });
  float side = self->marking->type == 0xff ? CROWDED_MARK_SIDE : MARK_SIDE;

  for (gint64 i = 0; i < block.width * block.height; i++)
    {
      int cell =
          (int) ((block.y + i / block.width) * self->tileset->columns + block.x + i % block.width);
      const KeepMarkedTile *tile =
          keep_terrain_marking_find_tile (self->marking, get_cell_tile (self, cell));

      for (guint spot = 0; tile != NULL && spot < KEEP_N_SPOTS; spot++)
        {
          guint terrain = keep_wang_get (tile->wang, spot);

          if (terrain != 0 && (self->marking->type >> spot & 1) != 0)
            draw_mark (
                snapshot, get_cell_bounds (self, cell), spot, side,
                g_array_index (self->marking->terrains, KeepMarkedTerrain, terrain - 1).color);
        }
    }
}

static void
emit_changed (KeepTerrainSheet *self)
{
  gtk_widget_queue_draw (GTK_WIDGET (self->view));
  g_signal_emit_by_name (self, "changed");
}

static void
mark_point (KeepTerrainSheet *self, GtkGesture *gesture, double x, double y)
{
  int cell = keep_sheet_view_find_cell (self->view, x, y);
  gboolean clears =
      gtk_gesture_single_get_current_button (GTK_GESTURE_SINGLE (gesture)) == GDK_BUTTON_SECONDARY;
  GdkModifierType held =
      gtk_event_controller_get_current_event_state (GTK_EVENT_CONTROLLER (gesture));
  graphene_rect_t bounds;
  guint spot;

  if (get_cell_tile (self, cell) == KEEP_TILE_NONE)
    return;
  bounds = get_cell_bounds (self, cell);
  spot = keep_terrain_marking_find_spot (self->marking,
                                         (x - bounds.origin.x) / bounds.size.width - 0.5,
                                         (y - bounds.origin.y) / bounds.size.height - 0.5);
  keep_terrain_marking_mark (self->marking, get_cell_tile (self, cell),
                             (held & GDK_SHIFT_MASK) != 0 ? self->marking->type : 1U << spot,
                             clears ? 0 : self->terrain);
}

/* With Ctrl, the click is left to the view, which only selects. */
static void
on_drag_begun (KeepTerrainSheet *self, double x, double y, GtkGesture *gesture)
{
  int cell = keep_sheet_view_find_cell (self->view, x, y);

  if (cell < 0 || (gtk_event_controller_get_current_event_state (GTK_EVENT_CONTROLLER (gesture)) &
                   GDK_CONTROL_MASK) != 0)
    {
      gtk_gesture_set_state (gesture, GTK_EVENT_SEQUENCE_DENIED);
      return;
    }
  gtk_gesture_set_state (gesture, GTK_EVENT_SEQUENCE_CLAIMED);
  gtk_widget_grab_focus (GTK_WIDGET (self->view));
  keep_sheet_view_set_cell (self->view, cell);
  keep_terrain_marking_begin_step (self->marking);
  self->x = x;
  self->y = y;
  mark_point (self, gesture, x, y);
  emit_changed (self);
}

/* GTK merges pointer moves, so each point is joined to the one before. */
static void
on_dragged (KeepTerrainSheet *self, double dx, double dy, GtkGesture *gesture)
{
  double x;
  double y;
  int n_steps;

  gtk_gesture_drag_get_start_point (GTK_GESTURE_DRAG (gesture), &x, &y);
  x += dx;
  y += dy;
  n_steps = (int) ceil (hypot (x - self->x, y - self->y) / DRAG_STEP);
  for (int i = 1; i <= n_steps; i++)
    mark_point (self, gesture, self->x + (x - self->x) * i / n_steps,
                self->y + (y - self->y) * i / n_steps);
  self->x = x;
  self->y = y;
  emit_changed (self);
}

/* The digits lie around 5 as on a number pad. Each marks its spot of the selected tile, or clears
 * it again, and 5 does that for the whole tile. */
static gboolean
on_key_pressed (KeepTerrainSheet *self, guint key)
{
  static const guint8 spots_by_digit[] = { 1 << 5, 1 << 4, 1 << 3, 1 << 6, 0xff,
                                           1 << 2, 1 << 7, 1 << 0, 1 << 1 };
  gunichar digit = gdk_keyval_to_unicode (key);
  KeepTile tile = keep_terrain_sheet_get_tile (self);
  const KeepMarkedTile *marked = keep_terrain_marking_find_tile (self->marking, tile);
  guint spots;
  gboolean clears;

  if (digit < '1' || digit > '9' || tile == KEEP_TILE_NONE)
    return GDK_EVENT_PROPAGATE;
  spots = spots_by_digit[digit - '1'] & self->marking->type;
  clears = marked != NULL && (keep_wang_find (marked->wang, self->terrain) & spots) == spots;
  keep_terrain_marking_begin_step (self->marking);
  keep_terrain_marking_mark (self->marking, tile, spots, clears ? 0 : self->terrain);
  emit_changed (self);
  return GDK_EVENT_STOP;
}

static void
keep_terrain_sheet_class_init (KeepTerrainSheetClass *klass)
{
  /* The marks or the selected tile have changed. */
  g_signal_new ("changed", KEEP_TYPE_TERRAIN_SHEET, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                G_TYPE_NONE, 0);
}

static void
add_drag (KeepTerrainSheet *self, guint button)
{
  GtkEventController *drag = g_object_new (GTK_TYPE_GESTURE_DRAG, "button", button,
                                           "propagation-phase", GTK_PHASE_CAPTURE, NULL);

  g_signal_connect_swapped (drag, "drag-begin", G_CALLBACK (on_drag_begun), self);
  g_signal_connect_swapped (drag, "drag-update", G_CALLBACK (on_dragged), self);
  gtk_widget_add_controller (GTK_WIDGET (self->view), drag);
}

static void
keep_terrain_sheet_init (KeepTerrainSheet *self)
{
  GtkEventController *keys = gtk_event_controller_key_new ();

  self->view = g_object_new (KEEP_TYPE_SHEET_VIEW, "least-cell", 32, NULL);
  keep_set_accessible_label (self->view, _ ("Tiles to Mark"));
  g_signal_connect_swapped (self->view, "draw-marks", G_CALLBACK (on_draw_marks), self);
  g_signal_connect_swapped (self->view, "picked", G_CALLBACK (emit_changed), self);
  g_signal_connect_swapped (keys, "key-pressed", G_CALLBACK (on_key_pressed), self);
  gtk_widget_add_controller (GTK_WIDGET (self->view), keys);
  add_drag (self, GDK_BUTTON_PRIMARY);
  add_drag (self, GDK_BUTTON_SECONDARY);
  adw_bin_set_child (ADW_BIN (self),
                     g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", self->view, NULL));
}
