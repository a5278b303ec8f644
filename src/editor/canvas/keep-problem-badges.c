/* The badges that mark a room's problems on the canvas. */

#include "config.h"

#include "canvas/keep-problem-badges.h"

/* More than this would only slow a frame down. */
#define MOST_BADGES 1000

/* Marks where the faulty record is drawn now, or else the faulty cells. */
static void
draw_badge (KeepDocument *document,
            const KeepFinding *finding,
            const KeepMarks *marks,
            GArray *taken)
{
  KeepSnapshot *snapshot = keep_document_get_snapshot (document);
  g_autoptr (KeepRecord) record =
      finding->handle != 0 && keep_handle_get_kind (finding->handle) != KEEP_KIND_AREAS &&
              !keep_snapshot_is_pending (snapshot, finding->cells)
          ? keep_snapshot_dup_record (snapshot, finding->handle, NULL)
          : NULL;
  KeepPart part = record != NULL
                      ? keep_record_get_part (record, keep_snapshot_get_profile (snapshot))
                      : (KeepPart){ 0 };
  KeepMarks moved =
      keep_marks_for_layer (marks, snapshot, keep_snapshot_find_parts_layer (snapshot, &part));

  keep_marks_badge (&moved,
                    part.is_placed ? keep_part_get_box (&part, part.profile, &moved.view)
                                   : keep_box_from_rect (finding->cells),
                    finding->severity == KEEP_SEVERITY_ERROR, taken);
}

static KeepRect
find_visible_cells (KeepDocument *document, const KeepMarks *marks)
{
  KeepRect visible = keep_view_get_cells (&marks->view);
  KeepSnapshot *snapshot = keep_document_get_snapshot (document);
  guint n_layers;
  const KeepLayerInfo *layers = keep_snapshot_get_layers (snapshot, &n_layers);

  for (guint i = 0; i < n_layers; i++)
    if (layers[i].type == KEEP_LAYER_OBJECTS)
      {
        KeepMarks moved = keep_marks_for_layer (marks, snapshot, &layers[i]);

        visible = keep_rect_union (visible, keep_view_get_cells (&moved.view));
      }
  return visible;
}

/* Errors take their places first. Notes get no badge: there are so many that they would bury the
 * problems. */
void
keep_draw_problem_badges (KeepDocument *document, const KeepMarks *marks)
{
  KeepReport *report = keep_document_get_report (document);
  GPtrArray *findings = report != NULL ? keep_report_get_findings (report) : NULL;
  KeepRect visible = find_visible_cells (document, marks);
  g_autoptr (GArray) taken = g_array_new (FALSE, FALSE, sizeof (graphene_point_t));
  g_autoptr (GPtrArray) warnings = g_ptr_array_new ();
  guint n_errors = 0;

  for (guint i = 0; findings != NULL && i < findings->len && n_errors < MOST_BADGES; i++)
    {
      KeepFinding *finding = findings->pdata[i];

      if (finding->severity == KEEP_SEVERITY_ERROR && keep_rect_overlaps (finding->cells, visible))
        {
          draw_badge (document, finding, marks, taken);
          n_errors++;
        }
      else if (warnings->len < MOST_BADGES && finding->severity == KEEP_SEVERITY_WARNING &&
               keep_rect_overlaps (finding->cells, visible))
        g_ptr_array_add (warnings, finding);
    }
  for (guint i = 0; i < warnings->len && taken->len < MOST_BADGES; i++)
    draw_badge (document, warnings->pdata[i], marks, taken);
}
