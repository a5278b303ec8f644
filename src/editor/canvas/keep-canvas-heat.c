/* The heat map: how many edits and records each chunk holds. */

#include "config.h"

#include <math.h>

#include "canvas/keep-canvas-private.h"

/* In the interface's pixels. */
#define LEAST_SIDE 3
#define LEAST_SIDE_FOR_LABELS 110

typedef struct
{
  KeepSnapshot *snapshot;
  GArray *loads;
} Count;

static gboolean
run_count (gpointer data, KeepProgress *progress, GError **error)
{
  Count *count = data;

  count->loads = keep_snapshot_list_chunk_loads (count->snapshot, error);
  return count->loads != NULL;
}

static void
finish_count (gpointer owner, gpointer data, const GError *error)
{
  KeepCanvas *self = owner;

  g_clear_pointer (&self->heat, g_array_unref);
  self->heat = g_steal_pointer (&((Count *) data)->loads);
  gtk_widget_queue_draw (owner);
}

static void
free_count (gpointer data)
{
  Count *count = data;

  keep_snapshot_unref (count->snapshot);
  g_clear_pointer (&count->loads, g_array_unref);
  g_free (count);
}

void
keep_canvas_update_heat (KeepCanvas *self)
{
  static const KeepJobClass job = { run_count, finish_count, free_count };

  if (self->shows_heat)
    keep_job_start (
        &job, self,
        g_memdup2 (&(Count){ keep_snapshot_ref (keep_document_get_snapshot (self->document)) },
                   sizeof (Count)));
}

void
keep_canvas_set_shows_heat (KeepCanvas *self, gboolean shows_heat)
{
  self->shows_heat = shows_heat;
  keep_canvas_update_heat (self);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static void
draw_label (KeepCanvas *self, cairo_t *cr, const KeepChunkLoad *load, const graphene_rect_t *bounds)
{
  g_autofree char *text = g_strdup_printf (_ ("Edits: %'lu\nRecords: %'lu"), (gulong) load->n_edits,
                                           (gulong) load->n_records);
  g_autoptr (PangoLayout) layout = gtk_widget_create_pango_layout (GTK_WIDGET (self), text);

  /* White over a black shadow, to be read on any ground. */
  for (int shade = 0; shade <= 1; shade++)
    {
      cairo_set_source_rgb (cr, shade, shade, shade);
      cairo_move_to (cr, fmaxf (bounds->origin.x, 0) + 7.0 - shade,
                     fmaxf (bounds->origin.y, 0) + 5.0 - shade);
      pango_cairo_show_layout (cr, layout);
    }
}

/* From yellow to red on a logarithmic scale, with the busiest chunk red and on top. */
void
keep_canvas_draw_heat (KeepCanvas *self, const KeepOverlay *overlay)
{
  const KeepChunkLoad *loads;
  graphene_rect_t bounds;
  cairo_t *cr;

  if (!self->shows_heat || self->heat == NULL)
    return;
  loads = (const KeepChunkLoad *) self->heat->data;
  cr = keep_overlay_begin_cairo (overlay);
  for (guint i = self->heat->len; i-- > 0;)
    if (keep_overlay_locate (overlay, keep_box_from_rect (loads[i].cells), &bounds))
      {
        double heat = log1p ((double) (loads[i].n_edits + loads[i].n_records)) /
                      log (2 + (double) (loads[0].n_edits + loads[0].n_records));

        cairo_set_source_rgba (cr, 1, 0.9 - 0.8 * heat, 0.1, 0.35 + 0.25 * heat);
        cairo_rectangle (cr, bounds.origin.x, bounds.origin.y,
                         fmaxf (bounds.size.width, LEAST_SIDE),
                         fmaxf (bounds.size.height, LEAST_SIDE));
        cairo_fill (cr);
        if ((double) loads[i].cells.width * overlay->view.scale >= LEAST_SIDE_FOR_LABELS)
          draw_label (self, cr, &loads[i], &bounds);
      }
  cairo_destroy (cr);
}
