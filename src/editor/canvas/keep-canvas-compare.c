/* While the document is compared: the other room beyond the slider, and the changes over both. */

#include "config.h"

#include <math.h>

#include "canvas/keep-canvas-private.h"
#include "document/keep-comparison.h"

static void
replace_cache (KeepCanvas *self, KeepScreenCache **cache, KeepRoom *room)
{
  g_clear_object (cache);
  *cache = keep_screen_cache_new (room);
  g_signal_connect_object (*cache, "updated", G_CALLBACK (gtk_widget_queue_draw), self,
                           G_CONNECT_SWAPPED);
}

/* In a game's layout a layer's look is a matter of the view, and so the same on both sides. */
static void
share_looks (KeepSnapshot *shown, KeepRoom *other)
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

void
keep_canvas_update_comparison (KeepCanvas *self)
{
  const KeepComparison *comparison = keep_document_get_comparison (self->document);

  if (comparison == NULL)
    {
      g_clear_object (&self->other_cache);
      g_clear_object (&self->changes_cache);
    }
  else if (self->other_cache == NULL)
    {
      replace_cache (self, &self->other_cache, keep_comparison_get_other (comparison));
      replace_cache (self, &self->changes_cache, keep_comparison_get_other (comparison));
    }
  if (comparison != NULL && keep_document_has_games_layout (self->document))
    share_looks (keep_document_get_snapshot (self->document),
                 keep_comparison_get_other (comparison));
  if (comparison != NULL && keep_comparison_get_diff (comparison) != NULL)
    keep_screen_cache_show_changes (self->changes_cache, keep_comparison_get_diff (comparison));
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

void
keep_canvas_draw_comparison (KeepCanvas *self, GtkSnapshot *snapshot, const KeepView *view)
{
  const KeepComparison *comparison = keep_document_get_comparison (self->document);
  float height = (float) self->camera.height;
  float split;

  if (comparison == NULL || self->other_cache == NULL)
    return;
  split = roundf ((float) (keep_comparison_get_split (comparison) * self->camera.width));
  gtk_snapshot_push_clip (snapshot,
                          &GRAPHENE_RECT_INIT (split, 0, self->camera.width - split, height));
  keep_screen_cache_draw (self->other_cache, snapshot, view);
  gtk_snapshot_pop (snapshot);
  if (keep_comparison_get_diff (comparison) != NULL)
    keep_screen_cache_draw (self->changes_cache, snapshot, view);
  gtk_snapshot_append_color (snapshot, &(GdkRGBA){ 0, 0, 0, 0.6F },
                             &GRAPHENE_RECT_INIT (split - 2, 0, 4, height));
  gtk_snapshot_append_color (snapshot, &(GdkRGBA){ 1, 1, 1, 1 },
                             &GRAPHENE_RECT_INIT (split - 1, 0, 2, height));
}
