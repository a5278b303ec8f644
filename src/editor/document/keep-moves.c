/* Edits that move or turn the selected cells or records, or an area's edges. */

#include "config.h"

#include "document/keep-long-edit.h"
#include "document/keep-moves.h"

typedef struct
{
  KeepSelection *records;
  double dx;
  double dy;
} RecordMove;

static gboolean
move_records (KeepTransaction *transaction, gpointer data, KeepProgress *progress, GError **error)
{
  RecordMove *move = data;
  g_autoptr (KeepSelection) moved = g_steal_pointer (&move->records);

  if (keep_selection_require_unlocked (moved, keep_transaction_get_snapshot (transaction), error) &&
      keep_transaction_move_selection (transaction, moved, move->dx, move->dy, error))
    move->records =
        keep_transaction_settle_residents (transaction, moved, move->dx, move->dy, error);
  return move->records != NULL;
}

static void
select_moved_records (KeepDocument *document, gpointer data)
{
  keep_document_take_selection (document, g_steal_pointer (&((RecordMove *) data)->records));
}

static void
free_record_move (gpointer data)
{
  g_clear_pointer (&((RecordMove *) data)->records, keep_selection_free);
  g_free (data);
}

void
keep_edit_move_records (KeepDocument *document, double dx, double dy)
{
  static const KeepLongEdit kind = { move_records, select_moved_records, free_record_move };
  RecordMove move = { keep_selection_copy (keep_document_get_selection (document)), dx, dy };

  keep_document_edit_long (document, _ ("Move"), &kind, g_memdup2 (&move, sizeof move));
}

typedef struct
{
  KeepRegion *region;
  KeepOffset offset;
  KeepRoom *start; /* NULL unless the region has been moved from there already */
  KeepOffset before;
} RegionMove;

static gboolean
move_region (KeepTransaction *transaction, gpointer data, KeepProgress *progress, GError **error)
{
  const RegionMove *move = data;

  if (move->start != NULL)
    return keep_transaction_move_region_on (transaction, move->start, move->region, move->before,
                                            move->offset, error);
  return keep_transaction_move_region (transaction, move->region, move->offset.dx, move->offset.dy,
                                       progress, error);
}

static void
select_moved_region (KeepDocument *document, gpointer data)
{
  const RegionMove *move = data;

  keep_document_take_region (
      document, keep_region_translate (move->region, move->offset.dx, move->offset.dy));
}

static void
free_region_move (gpointer data)
{
  RegionMove *move = data;

  keep_region_unref (move->region);
  g_clear_object (&move->start);
  g_free (move);
}

static void
start_region_move (KeepDocument *document, RegionMove move)
{
  static const KeepLongEdit kind = { move_region, select_moved_region, free_region_move };

  keep_document_edit_long (document, _ ("Move"), &kind, g_memdup2 (&move, sizeof move));
}

void
keep_edit_move_region (KeepDocument *document, KeepOffset offset)
{
  start_region_move (document,
                     (RegionMove){ keep_region_ref (keep_document_get_region (document)), offset });
}

/* See keep_transaction_move_region_on(). */
void
keep_edit_move_region_on (KeepDocument *document,
                          KeepRoom *start,
                          const KeepRegion *region,
                          KeepOffset before,
                          KeepOffset after)
{
  start_region_move (document,
                     (RegionMove){ keep_region_ref (region), after, g_object_ref (start), before });
}

typedef struct
{
  KeepRegion *region;
  KeepTurn turn;
} RegionTurn;

static gboolean
turn_region (KeepTransaction *transaction, gpointer data, KeepProgress *progress, GError **error)
{
  RegionTurn *self = data;
  g_autoptr (KeepRegion) before = self->region;

  self->region = keep_transaction_turn_region (transaction, before, self->turn, error);
  return self->region != NULL;
}

static void
select_turned_region (KeepDocument *document, gpointer data)
{
  keep_document_take_region (document, g_steal_pointer (&((RegionTurn *) data)->region));
}

static void
free_region_turn (gpointer data)
{
  g_clear_pointer (&((RegionTurn *) data)->region, keep_region_unref);
  g_free (data);
}

void
keep_edit_turn_region (KeepDocument *document, KeepTurn turn)
{
  static const KeepLongEdit kind = { turn_region, select_turned_region, free_region_turn };
  RegionTurn data = { keep_region_ref (keep_document_get_region (document)), turn };

  keep_document_edit_long (document, turn >= KEEP_TURN_RIGHT ? _ ("Turn") : _ ("Flip"), &kind,
                           g_memdup2 (&data, sizeof data));
}

typedef struct
{
  KeepHandle area;
  KeepRect cells;
} Resize;

static gboolean
resize_area (KeepTransaction *transaction, gpointer data, KeepProgress *progress, GError **error)
{
  const Resize *resize = data;

  return keep_transaction_resize_area (transaction, resize->area, resize->cells, error);
}

void
keep_edit_resize_area (KeepDocument *document, KeepHandle area, KeepRect cells)
{
  static const KeepLongEdit kind = { resize_area, NULL, g_free };

  keep_document_edit_long (document, _ ("Resize the Area"), &kind,
                           g_memdup2 (&(Resize){ area, cells }, sizeof (Resize)));
}
