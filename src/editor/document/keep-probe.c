/* Reads one cell off the main thread, since a game's generator or a store may take its time. */

#include "config.h"

#include "document/keep-document-past.h"
#include "document/keep-probe.h"

typedef struct
{
  KeepSnapshot *snapshot;
  KeepLayer layer;
  KeepProbeFunc func;
  KeepCell cell;
} Probe;

static gboolean
read_cell (gpointer data, KeepProgress *progress, GError **error)
{
  Probe *probe = data;
  KeepGrid grid = { probe->cell.x, probe->cell.y, 1, 1, 1, probe->layer };

  return keep_snapshot_read_edits (probe->snapshot, &grid, &probe->cell.edit, error) &&
         keep_snapshot_read_base (probe->snapshot, &grid, &probe->cell.base, error);
}

static void
deliver_cell (gpointer owner, gpointer data, const GError *error)
{
  const Probe *probe = data;

  probe->func (owner, &probe->cell);
}

static void
free_probe (gpointer data)
{
  keep_snapshot_unref (((Probe *) data)->snapshot);
  g_free (data);
}

static const KeepJobClass probe_job = { read_cell, deliver_cell, free_probe };

/* Reads a cell of the current layer. @func is called only for the owner's latest probe, and never
 * for a cell outside the range of coordinates. */
void
keep_probe (KeepDocument *document, gint64 x, gint64 y, KeepProbeFunc func, gpointer owner)
{
  Probe probe = { keep_room_get_snapshot (keep_document_get_shown_room (document)),
                  keep_document_get_layer (document),
                  func,
                  { (gint32) x, (gint32) y, KEEP_TILE_NONE, KEEP_TILE_NONE } };

  if (!keep_rect_contains (KEEP_RECT_EVERYWHERE, x, y))
    return;
  keep_snapshot_ref (probe.snapshot);
  keep_job_start (&probe_job, owner, g_memdup2 (&probe, sizeof probe));
}

void
keep_probe_abandon (gpointer owner)
{
  keep_job_abandon (owner, &probe_job);
}
