/* Flipping and turning selected cells where they are, with the records on them. */

#include "config.h"

#include "build/keep-build-place-private.h"
#include "build/keep-build-turn-private.h"

typedef struct
{
  KeepTurning turning;
  const KeepSelection *riders;
  KeepHandle handle; /* of the record that is being turned */
} Ride;

/* The middle stays. Halves are cut towards zero, so that a turn and its reverse cancel out. */
static KeepTurning
plan_turning (KeepRect from, KeepTurn turn)
{
  gint64 half = (from.width - from.height) / 2;

  return (KeepTurning){ turn, from,
                        keep_turn_is_quarter (turn)
                            ? (KeepRect){ from.x + half, from.y - half, from.height, from.width }
                            : from };
}

static KeepTurning
reverse (const KeepTurning *turning)
{
  KeepTurn turn = turning->turn;

  if (keep_turn_is_quarter (turn))
    turn = turn == KEEP_TURN_LEFT ? KEEP_TURN_RIGHT : KEEP_TURN_LEFT;
  return (KeepTurning){ turn, turning->to, turning->from };
}

static KeepRegion *
turn_region (const KeepTurning *turning, const KeepRegion *region)
{
  GArray *turned = keep_runs_new ();
  guint n_runs;
  const KeepRun *runs = keep_region_get_runs (region, &n_runs);

  for (guint i = 0; i < n_runs; i++)
    {
      KeepRect line =
          keep_rect_union (keep_turning_move_cell (turning, runs[i].start, runs[i].y),
                           keep_turning_move_cell (turning, runs[i].end - 1, runs[i].y));

      for (gint64 y = line.y; y < line.y + line.height; y++)
        g_array_append_vals (turned, &(KeepRun){ y, line.x, line.x + line.width }, 1);
    }
  return keep_region_new (turned);
}

static gboolean
turn_cells (KeepTransaction *self,
            const KeepRegion *region,
            const KeepTurning *turning,
            GError **error)
{
  KeepRect to = turning->to;
  g_autoptr (KeepBuild) terrain =
      keep_build_new (self->room->snapshot, region, NULL, self->progress, error);
  g_autoptr (KeepBuild) turned = terrain != NULL ? keep_build_turn (terrain, turning->turn) : NULL;
  g_autoptr (KeepSelection) placed = NULL;

  if (turned != NULL && keep_transaction_take_region (self, region, self->progress, error))
    placed = keep_transaction_put_build (self, turned, to.x + to.width / 2, to.y + to.height,
                                         self->progress, error);
  return placed != NULL;
}

/* Whether the part, or one that it lies in, is on the selection. */
static gboolean
is_riding (const Ride *ride, const KeepPart *part)
{
  g_autofree char *pointer = g_strdup (part->pointer);

  while (!keep_selection_contains (ride->riders, ride->handle, pointer))
    {
      if (*pointer == '\0')
        return FALSE;
      *strrchr (pointer, '/') = '\0';
    }
  return TRUE;
}

static KeepShift
turn_if_riding (const KeepPart *part,
                const KeepPart *parent,
                KeepShift parents_shift,
                gpointer data)
{
  Ride *ride = data;

  return is_riding (ride, part)
             ? keep_turning_shift_part (part, parent, parents_shift, &ride->turning)
             : parents_shift;
}

static void
rewrite_if_riding (
    const KeepPart *part, KeepShift shift, char **text, gpointer data, GError **error)
{
  Ride *ride = data;

  if (is_riding (ride, part))
    keep_turning_rewrite_part (part, shift, text, &ride->turning, error);
}

static gboolean
turn_rider (KeepTransaction *self, Ride *ride, GError **error)
{
  KeepProfile *profile = self->room->snapshot->profile;
  g_autoptr (KeepRecord) record =
      keep_snapshot_dup_record (self->room->snapshot, ride->handle, error);
  g_autofree char *text = record != NULL
                              ? keep_record_dup_rewritten (record, profile, turn_if_riding,
                                                           rewrite_if_riding, ride, error)
                              : NULL;
  KeepPart part;

  if (text == NULL)
    return FALSE;
  part = keep_record_get_part (record, profile);
  if (keep_turn_is_quarter (ride->turning.turn) && part.width != part.height &&
      keep_selection_contains (ride->riders, ride->handle, ""))
    text = keep_swap_sides (text);
  return keep_json_same_text (keep_json_wrap (text), part.json) ||
         keep_transaction_put_text (self, ride->handle, record, g_steal_pointer (&text), error);
}

static gboolean
turn_riders (KeepTransaction *self, Ride ride, GError **error)
{
  guint count = keep_selection_count (ride.riders);
  gboolean is_done = TRUE;

  for (guint i = 0; is_done && i < count; i++)
    if (keep_selection_get (ride.riders, i)->handle != ride.handle)
      {
        ride.handle = keep_selection_get (ride.riders, i)->handle;
        is_done = keep_progress_report (self->progress, (double) i / count, error) &&
                  turn_rider (self, &ride, error);
      }
  keep_transaction_announce (self);
  return is_done;
}

/* Flips or turns the tiles of all unlocked layers about the middle of @region, with all that is
 * drawn on them. Records keep their ids and their order. Cells that hold more than a tile are
 * refused. Returns where the cells are now. */
KeepRegion *
keep_transaction_turn_region (KeepTransaction *self,
                              const KeepRegion *region,
                              KeepTurn turn,
                              GError **error)
{
  KeepTurning turning = plan_turning (keep_region_get_bounds (region), turn);
  KeepTurning back = reverse (&turning);
  g_autoptr (KeepSelection) riders = NULL;
  g_autoptr (KeepSelection) settled = NULL;

  if (turn_cells (self, region, &turning, error))
    riders = keep_snapshot_select_drawn (self->room->snapshot, region, error);
  if (riders != NULL && turn_riders (self, (Ride){ turning, riders }, error))
    settled =
        keep_transaction_settle_rearranged (self, riders, keep_turning_shift_part, &back, error);
  return settled != NULL ? turn_region (&turning, region) : NULL;
}
