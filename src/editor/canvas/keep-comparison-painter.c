/* Draws one comparison on a canvas: the other room right of a line, and the changes over both. */

#include "config.h"

#include <math.h>

#include "canvas/keep-comparison-painter.h"
#include "canvas/keep-screen-cache.h"

struct _KeepComparisonPainter
{
  GObject parent_instance;

  KeepDocument *document;
  KeepComparison *comparison;
  KeepScreenCache *other_cache;
  KeepScreenCache *changes_cache;
};

G_DEFINE_FINAL_TYPE (KeepComparisonPainter, keep_comparison_painter, G_TYPE_OBJECT)

static guint updated_signal;

static void
emit_updated (KeepComparisonPainter *self)
{
  g_signal_emit (self, updated_signal, 0);
}

/* A game's save does not store its layers' visibility or opacity, so the other room gets those of
 * the room that is shown. */
void
keep_share_layer_looks (KeepSnapshot *shown, KeepRoom *other)
{
  guint n_layers;
  const KeepLayerInfo *layers = keep_snapshot_get_layers (shown, &n_layers);

  for (guint i = 0; i < n_layers; i++)
    {
      const KeepLayerInfo *theirs =
          keep_snapshot_get_layer (keep_room_get_snapshot (other), layers[i].layer);

      if (theirs != NULL && (theirs->look.opacity != layers[i].look.opacity ||
                             theirs->look.is_visible != layers[i].look.is_visible))
        keep_room_set_layer_look (other, layers[i].layer, &layers[i].look);
    }
}

static void
on_compared (KeepComparisonPainter *self)
{
  KeepDiff *diff = keep_comparison_get_diff (self->comparison);

  if (keep_document_has_games_layout (self->document))
    keep_share_layer_looks (keep_document_get_snapshot (self->document),
                            keep_comparison_get_other (self->comparison));
  if (diff != NULL)
    keep_screen_cache_show_changes (self->changes_cache, diff);
  emit_updated (self);
}

/* @split is the share of the width, from the left, in which the document stays in sight. */
void
keep_comparison_painter_draw (KeepComparisonPainter *self,
                              GtkSnapshot *snapshot,
                              const KeepView *view,
                              double split)
{
  float width = (float) (view->width / view->density);
  float height = (float) (view->height / view->density);
  float line = roundf ((float) split * width);

  gtk_snapshot_push_clip (snapshot, &GRAPHENE_RECT_INIT (line, 0, width - line, height));
  keep_screen_cache_draw (self->other_cache, snapshot, view);
  gtk_snapshot_pop (snapshot);
  if (keep_comparison_get_diff (self->comparison) != NULL)
    keep_screen_cache_draw (self->changes_cache, snapshot, view);
  gtk_snapshot_append_color (snapshot, &(GdkRGBA){ 0, 0, 0, 0.6F },
                             &GRAPHENE_RECT_INIT (line - 2, 0, 4, height));
  gtk_snapshot_append_color (snapshot, &(GdkRGBA){ 1, 1, 1, 1 },
                             &GRAPHENE_RECT_INIT (line - 1, 0, 2, height));
}

static void
keep_comparison_painter_finalize (GObject *object)
{
  KeepComparisonPainter *self = KEEP_COMPARISON_PAINTER (object);

  g_object_unref (self->other_cache);
  g_object_unref (self->changes_cache);
  g_object_unref (self->comparison);
  g_object_unref (self->document);
  G_OBJECT_CLASS (keep_comparison_painter_parent_class)->finalize (object);
}

static void
keep_comparison_painter_class_init (KeepComparisonPainterClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = keep_comparison_painter_finalize;
  updated_signal = g_signal_new ("updated", KEEP_TYPE_COMPARISON_PAINTER, G_SIGNAL_RUN_LAST, 0,
                                 NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void
keep_comparison_painter_init (KeepComparisonPainter *self)
{
}

/* For the comparison that @document has now. */
KeepComparisonPainter *
keep_comparison_painter_new (KeepDocument *document)
{
  KeepComparisonPainter *self = g_object_new (KEEP_TYPE_COMPARISON_PAINTER, NULL);

  self->document = g_object_ref (document);
  self->comparison = g_object_ref (keep_document_get_comparison (document));
  self->other_cache = keep_screen_cache_new (keep_comparison_get_other (self->comparison));
  self->changes_cache = keep_screen_cache_new (keep_comparison_get_other (self->comparison));
  g_signal_connect_object (self->other_cache, "updated", G_CALLBACK (emit_updated), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->changes_cache, "updated", G_CALLBACK (emit_updated), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (document, "compared", G_CALLBACK (on_compared), self, G_CONNECT_SWAPPED);
  on_compared (self);
  return self;
}
