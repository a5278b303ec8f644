#pragma once

#include "model/keep-figure.h"
#include "model/keep-layers.h"
#include "profile/keep-profile-private.h"
#include "render/keep-render.h"

/* How far a label may extend from its record, in the interface's pixels. */
#define KEEP_LABEL_REACH 72

/* From afar, the picture is divided into squares of this many of the interface's pixels. Each has
 * its own cluster, and keeps its labels within it. */
#define KEEP_SQUARE_SIDE 128

/* How far a record that is drawn as a dot or a disc may extend from its cell's corner. */
#define KEEP_DOT_REACH 20

/* A game's own kinds take these colours in turn. */
#define KEEP_N_GAMES_KIND_COLORS 8

/* In pixels per tile. */
#define KEEP_LEAST_SCALE_FOR_TEXTURES 2
#define KEEP_LEAST_SCALE_FOR_NEIGHBOURS 6

/* What one column, or one row, of pixels shows. */
typedef struct
{
  gint64 cell;
  gint32 sample;
  guint32 within; /* how far into the cell, in 65536ths */
  gboolean is_first;
  gboolean is_last;
  gboolean starts_chunk;
} KeepSlice;

/* What the layers that were drawn have at one sample, a bit for each. */
typedef enum
{
  KEEP_SAMPLE_BASE = 1 << 0,
  KEEP_SAMPLE_EDIT = 1 << 1,
  KEEP_SAMPLE_MAIN_EDIT = 1 << 2,
  KEEP_SAMPLE_FILLED_EDIT = 1 << 3, /* an edit that is no hole */
  KEEP_SAMPLE_SKY = 1 << 4,
} KeepSampleFlags;

typedef struct _KeepRecordQueue KeepRecordQueue;

/* What all pieces of a picture share. */
typedef struct
{
  KeepSnapshot *snapshot;
  const KeepView *view;
  const KeepPlane *plane;
  KeepRecordQueue *records; /* NULL if none are drawn */
  KeepMotion *motion;       /* may be NULL */
} KeepDrawing;

/* A piece of a picture. Layers are drawn from the front, each under what is there already, so that
 * what is covered costs nothing. */
typedef struct
{
  KeepSnapshot *snapshot;
  const KeepView *view;
  guint32 *pixels;
  gsize pitch;
  KeepSlice *columns;
  KeepSlice *rows;
  KeepMotion *motion; /* may be NULL */
  KeepGrid grid;
  guint8 *samples; /* KeepSampleFlags */
  gboolean is_opaque;
} KeepSheet;

/* Scales all four channels by @amount 256ths. */
static inline guint32
keep_fade (guint32 color, guint32 amount)
{
  return (((color & 0xff00ff) * amount >> 8) & 0xff00ff) |
         (((color >> 8) & 0xff00ff) * amount & 0xff00ff00);
}

/* Scales all four channels by @alpha 255ths, and rounds. */
static inline guint32
keep_scale_color (guint32 color, guint32 alpha)
{
  guint32 even = (color & 0xff00ff) * alpha;
  guint32 odd = (color >> 8 & 0xff00ff) * alpha;

  return ((even + (even >> 8 & 0xff00ff) + 0x800080) >> 8 & 0xff00ff) |
         ((odd + (odd >> 8 & 0xff00ff) + 0x800080) & 0xff00ff00);
}

/* In 255ths, rounded as Tiled does. */
static inline guint32
keep_opacity_to_alpha (double opacity)
{
  return (guint32) (opacity * 256) * 255 >> 8;
}

static inline guint32
keep_over (guint32 top, guint32 bottom)
{
  return top + keep_scale_color (bottom, 255 - (top >> 24));
}

static inline void
keep_motion_add (KeepMotion *self, KeepRect cells, guint32 time_left)
{
  *self = (KeepMotion){ keep_rect_union (self->cells, cells), MIN (self->time_left, time_left) };
}

static inline guint32
keep_premultiply (guint32 color)
{
  return keep_scale_color (color | 0xff000000, color >> 24);
}

/* The picture's pixels for one of the game's. */
static inline double
keep_view_get_zoom (const KeepView *self, const KeepProfile *profile)
{
  return self->scale / profile->tile_size;
}

static inline double
keep_view_get_least_scale (const KeepView *self)
{
  return MIN (self->scale, keep_view_get_row_scale (self));
}

/* keep-render-terrain.c */
gboolean keep_draw_terrain (
    const KeepDrawing *drawing, const KeepView *view, guint32 *pixels, gsize pitch, GError **error);

/* keep-sheet.c */
gint64 keep_find_cell_at (gint64 pixel, double scale);
void keep_sheet_lay_out (KeepSheet *self);
void keep_sheet_clear_layout (KeepSheet *self);
KeepSheet keep_sheet_new_blank (const KeepSheet *like);
cairo_t *keep_sheet_begin_cairo (const KeepSheet *self);
void keep_sheet_lay_under (KeepSheet *self, const KeepSheet *other, guint32 tint);

/* keep-render-stack.c */
gboolean keep_draw_stack (const KeepDrawing *drawing,
                          KeepSheet *sheet,
                          gboolean needs_all_samples,
                          GError **error);

/* keep-render-layer.c */
gboolean
keep_draw_layer (KeepSheet *sheet, const KeepLayerInfo *layer, double opacity, GError **error);

/* keep-render-loose.c */
gboolean
keep_draw_tiles (KeepSheet *sheet, const KeepLayerInfo *layer, double opacity, GError **error);

/* keep-planes.c */
GArray *keep_view_list_reaches (const KeepView *self, KeepSnapshot *snapshot);
KeepRect keep_view_get_layer_reach (const KeepView *view, KeepProfile *profile);

/* keep-view.c */
KeepBox keep_view_to_pixels (const KeepView *view, KeepBox box);
gboolean keep_view_follows_neighbours (const KeepView *self, KeepProfile *profile);
gboolean keep_view_has_squares (const KeepView *self);
gint64 keep_view_find_square (const KeepView *self, double pixel);
KeepRect keep_view_get_squares (const KeepView *self, double margin);
double keep_square_get_start (gint64 index);

/* keep-diff-symbols.c */
void keep_trace_rounded (cairo_t *cr, KeepBox box, double radius);
void keep_set_source_color (cairo_t *cr, guint32 color);

/* keep-render-records.c */
KeepRecordQueue *keep_record_queue_new (const KeepDrawing *drawing, GError **error);
void keep_record_queue_free (KeepRecordQueue *self);
gboolean keep_record_queue_has_layer (KeepRecordQueue *self, const KeepLayerInfo *layer);
void keep_record_queue_draw_layer (KeepRecordQueue *self,
                                   const KeepSheet *sheet,
                                   const KeepLayerInfo *layer,
                                   double opacity);
GArray *keep_record_queue_draw_top (KeepRecordQueue *self, cairo_t *cr);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KeepRecordQueue, keep_record_queue_free)

/* keep-render-sprites.c */
void keep_draw_sprite (cairo_t *cr, const KeepSprite *sprite, KeepBox box);
void keep_draw_faded_sprite (cairo_t *cr, const KeepSprite *sprite, KeepBox box, double opacity);
void keep_draw_collision (cairo_t *cr, const KeepSprite *sprite, KeepBox box, double density);
void keep_draw_figure_sprite (cairo_t *cr,
                              const KeepFigure *figure,
                              const KeepSprite *sprite,
                              const KeepView *view);

/* keep-render-figures.c */
void keep_enter_figure (cairo_t *cr, const KeepFigure *figure, const KeepView *view);
KeepBox keep_figure_get_own_pixels (const KeepFigure *figure, const KeepView *view);
void keep_set_source_argb (cairo_t *cr, guint32 color, double opacity);
void keep_draw_shape (cairo_t *cr,
                      const KeepFigure *figure,
                      KeepKind kind,
                      const KeepLayerInfo *layer,
                      const KeepView *view);

/* keep-render-text.c */
void keep_draw_text (cairo_t *cr, const KeepFigure *figure, const char *text, const KeepView *view);

/* keep-label-layout.c */

/* In the order in which they get their places. */
typedef enum
{
  KEEP_LABEL_COUNT, /* of a cluster */
  KEEP_LABEL_NAME,  /* of a player */
  KEEP_LABEL_TITLE,
} KeepLabelStyle;

/* Its boxes are in the interface's pixels, from the corner of cell 0, 0. */
typedef struct
{
  KeepLabelStyle style;
  char *text;
  KeepKind kind;
  KeepBox subject;
  gint64 column; /* of its square */
  gint64 row;
  KeepBox box;
  gboolean is_shown;
} KeepLabel;

/* Sets the size of a label's box. */
typedef void (*KeepMeasureFunc) (KeepLabel *label, gpointer data);

void
keep_lay_out_labels (GArray *labels, const KeepView *view, KeepMeasureFunc measure, gpointer data);

/* keep-render-labels.c */
GArray *keep_label_list_new (void);
void keep_draw_labels (GArray *labels, const KeepView *view, cairo_t *cr);

/* keep-clusters.c */
typedef struct
{
  double x; /* in tiles; a group of players is where its leader is */
  double y;
  guint count;
  KeepKind kind;     /* of most of them */
  KeepHandle leader; /* the one that is drawn of a group of players; else 0 */
} KeepCluster;

void keep_gather_clusters (GArray *spots,
                           const KeepView *view,
                           gboolean has_object_layers,
                           GArray *clusters);

/* keep-marks.c */

typedef enum
{
  KEEP_MARK_NONE,
  KEEP_MARK_DOT,
  KEEP_MARK_SPRITE,
  KEEP_MARK_MARKER,
  KEEP_MARK_PERSON,
  KEEP_MARK_OUTLINE,
  KEEP_MARK_SHAPE,
} KeepMarkStyle;

/* How one part of a record appears in a view. */
typedef struct
{
  KeepMarkStyle style;
  const KeepSprite *sprite;
  KeepBox box;
  KeepFigure figure; /* of a shape, and of a sprite whose record says how it is drawn */
} KeepMark;

/* What a record or a resident passes on to its children. */
typedef struct
{
  KeepJson json;
  double order;
  gboolean is_hidden;
  gboolean is_locked;
  const KeepLayerInfo *layer; /* NULL if it lies over all layers */
  double y;                   /* 0 unless its layer draws from the top down */
} KeepStanding;

KeepStanding
keep_part_get_standing (const KeepPart *self, KeepSnapshot *snapshot, KeepStanding owners[2]);
int keep_standing_compare (const KeepStanding *a, const KeepStanding *b);

KeepMark keep_mark_new (const KeepPart *part, KeepProfile *profile, const KeepView *view);
gboolean keep_view_shows_only_dots (const KeepView *view);
GArray *keep_find_drawn_records (KeepSnapshot *snapshot,
                                 const KeepView *view,
                                 GArray *clusters,
                                 GError **error);

/* keep-render-marks.c */
guint32 keep_get_kind_color (KeepKind kind);
void keep_set_kind_color (cairo_t *cr, KeepKind kind);
void keep_draw_mark (cairo_t *cr,
                     const KeepMark *mark,
                     KeepKind kind,
                     const KeepLayerInfo *layer,
                     const KeepView *view);
gboolean keep_view_is_near (const KeepView *self, KeepBox pixels);

GBytes *keep_encode_picture (cairo_surface_t *surface, GError **error);
