#pragma once

#include "base/keep-vector.h"
#include "model/keep-part.h"
#include "profile/keep-blueprint.h"
#include "profile/keep-figure-layout.h"

G_BEGIN_DECLS

/* In tiles. cairo's coordinates would overflow with a much larger figure. */
#define KEEP_MAX_FIGURE_SIDE 4096

typedef enum
{
  KEEP_FIGURE_MARKER, /* also an area, a chunk and a person, none of which can be turned */
  KEEP_FIGURE_SPRITE,
  KEEP_FIGURE_RECTANGLE,
  KEEP_FIGURE_ELLIPSE,
  KEEP_FIGURE_POLYGON,
  KEEP_FIGURE_PATH,
  KEEP_FIGURE_TEXT,
  KEEP_FIGURE_CAPSULE,
} KeepFigureType;

/* What a part is drawn as. Its own coordinates count from its position, before it is turned.
 * They count in tiles' widths both ways, so that it turns without a shear on any cells. */
typedef struct
{
  KeepFigureType type;
  KeepJson json; /* the member; absent in most records */
  KeepVector position;
  KeepBox box;     /* in its own coordinates */
  double rotation; /* in degrees, clockwise */
  double pixels;   /* to a tile */
  gboolean flips_x;
  gboolean flips_y;
  double aspect; /* a row's height over a column's width; 0 counts as 1 */
  KeepJson record;
  const KeepFigureLayout *layout;
  KeepVector units; /* of its lengths, to a tile's width; y is below 0 if it grows upwards */
} KeepFigure;

KeepJson keep_part_find_figure_member (const KeepPart *self);
gboolean keep_part_has_figure (const KeepPart *self);
KeepVector keep_part_get_units (const KeepPart *self);
int keep_handle_compare_stacking (KeepHandle a, KeepHandle b);
gboolean keep_part_is_hidden (const KeepPart *self);
gboolean keep_part_is_locked (const KeepPart *self);
double keep_part_get_order (const KeepPart *self);
KeepFigure keep_figure_read_shape (KeepJson json, double pixels);
KeepFigure keep_part_get_figure (const KeepPart *self);
KeepRect keep_part_get_figure_reach (const KeepPart *self);

const char *keep_figure_type_get_name (KeepFigureType type);
const char *keep_figure_type_get_label (KeepFigureType type);
/* Begins a KeepTypedField that lies @at that pointer within the member `tilekeep`. */
#define KEEP_OWN_FIELD(sort, at, label)                                                            \
  .type = (sort), .pointer = (char *) KEEP_FIGURE_POINTER at, (char *) (label)

const KeepTypedField *keep_figure_list_fields (void);

gboolean keep_read_argb (KeepJson value, guint32 *color);

KeepVector keep_vector_rotate (KeepVector self, double degrees);
KeepVector keep_figure_to_cells (const KeepFigure *self, KeepVector widths);
KeepVector keep_figure_to_widths (const KeepFigure *self, KeepVector cells);
KeepVector keep_figure_to_room (const KeepFigure *self, KeepVector own);
KeepVector keep_figure_from_room (const KeepFigure *self, KeepVector point);
KeepJson keep_figure_find_value (const KeepFigure *self, KeepFigureValue value);
GArray *keep_figure_list_points (const KeepFigure *self);
KeepBox keep_figure_get_bounds (const KeepFigure *self);
gboolean keep_figure_contains (const KeepFigure *self, KeepVector point);
double keep_figure_measure_distance (const KeepFigure *self, KeepVector point);

static inline gboolean
keep_figure_is_shape (const KeepFigure *self)
{
  return self->type >= KEEP_FIGURE_RECTANGLE;
}

static inline gboolean
keep_figure_type_has_points (KeepFigureType type)
{
  return type == KEEP_FIGURE_POLYGON || type == KEEP_FIGURE_PATH;
}

/* Channel by channel. */
static inline guint32
keep_multiply_colors (guint32 a, guint32 b)
{
  guint32 product = 0;

  for (int shift = 0; shift < 32; shift += 8)
    product |= ((a >> shift & 255) * (b >> shift & 255) + 127) / 255 << shift;
  return product;
}

static inline KeepVector
keep_box_get_middle (KeepBox box)
{
  return (KeepVector){ box.x + box.width / 2, box.y + box.height / 2 };
}

G_END_DECLS
