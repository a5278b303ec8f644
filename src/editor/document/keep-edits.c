/* Edits of many cells or records at once. */

#include "config.h"

#include "document/keep-document-layers.h"
#include "document/keep-edits.h"
#include "document/keep-long-edit.h"

typedef struct
{
  KeepRegion *region;
  KeepSelection *records;
  KeepBuild *build;
  KeepInk ink;
  gint64 x;
  gint64 y;
  KeepTile old_tile;
  KeepTurn turn;
  char *pointer;
  char *json;
  gboolean was_fenced;
  GPtrArray *pieces; /* of a stroke */
  GError *refusal;   /* why some of it was left out */
} Edit;

static void
free_edit (gpointer data)
{
  Edit *edit = data;

  g_clear_pointer (&edit->region, keep_region_unref);
  g_clear_pointer (&edit->records, keep_selection_free);
  g_clear_pointer (&edit->build, keep_build_unref);
  g_clear_pointer (&edit->pieces, g_ptr_array_unref);
  g_clear_error (&edit->refusal);
  g_free (edit->pointer);
  g_free (edit->json);
  g_free (edit);
}

static void
start (KeepDocument *document, const char *label, const KeepLongEdit *kind, Edit edit)
{
  keep_document_edit_long (document, label, kind, g_memdup2 (&edit, sizeof edit));
}

/* The ink goes on the current layer. */
static void
start_painting (KeepDocument *document,
                const char *label,
                const KeepLongEdit *kind,
                const KeepRegion *region,
                Edit edit)
{
  if (!keep_document_may_paint (document))
    return;
  edit.region = keep_region_ref (region);
  edit.ink.layer = keep_document_get_layer (document);
  start (document, label, kind, edit);
}

static Edit
take_selection (KeepDocument *document)
{
  const KeepRegion *region = keep_document_get_region (document);

  return (Edit){ region != NULL ? keep_region_ref (region) : NULL,
                 keep_selection_copy (keep_document_get_selection (document)) };
}

static gboolean
run_paint (KeepTransaction *transaction, gpointer data, KeepProgress *progress, GError **error)
{
  const Edit *edit = data;

  return keep_transaction_paint_region (transaction, edit->region, &edit->ink, progress, error);
}

void
keep_edit_paint (KeepDocument *document, const char *label, const KeepRegion *region, KeepInk ink)
{
  static const KeepLongEdit kind = { run_paint, NULL, free_edit };

  start_painting (document, label, &kind, region, (Edit){ .ink = ink });
}

static gboolean
run_stroke (KeepTransaction *transaction, gpointer data, KeepProgress *progress, GError **error)
{
  Edit *edit = data;

  for (guint i = 0; i < edit->pieces->len; i++)
    {
      g_autoptr (GError) refusal = NULL;

      if (!keep_progress_report (progress, (double) i / edit->pieces->len, error) ||
          !keep_transaction_paint_stroke (transaction, edit->pieces->pdata[i], &edit->ink, &refusal,
                                          error))
        return FALSE;
      if (edit->refusal == NULL)
        edit->refusal = g_steal_pointer (&refusal);
    }
  return TRUE;
}

static void
finish_stroke (KeepDocument *document, gpointer data)
{
  if (((Edit *) data)->refusal != NULL)
    keep_document_say (document, ((Edit *) data)->refusal->message);
}

/* Paints each region of @pieces in turn, as a brush does. */
void
keep_edit_paint_stroke (KeepDocument *document, const char *label, GPtrArray *pieces, KeepInk ink)
{
  static const KeepLongEdit kind = { run_stroke, finish_stroke, free_edit };

  start (document, label, &kind,
         (Edit){ .ink = ink,
                 .pieces = g_ptr_array_copy (pieces, (GCopyFunc) (void (*) (void)) keep_region_ref,
                                             NULL) });
}

static gboolean
run_flood (KeepTransaction *transaction, gpointer data, KeepProgress *progress, GError **error)
{
  Edit *edit = data;
  g_autoptr (KeepRegion) alike =
      keep_snapshot_find_fillable (keep_transaction_get_snapshot (transaction), &edit->ink,
                                   edit->region, edit->x, edit->y, progress, error);
  g_autoptr (KeepRegion) flood = alike != NULL ? keep_region_flood (alike, edit->x, edit->y) : NULL;

  if (flood == NULL)
    return FALSE;
  edit->was_fenced = keep_region_reaches_edge (flood, edit->region);
  return keep_transaction_paint_region (transaction, flood, &edit->ink, progress, error);
}

static void
finish_flood (KeepDocument *document, gpointer data)
{
  if (((Edit *) data)->was_fenced)
    keep_document_say_done (document, keep_document_get_region (document) != NULL
                                          ? _ ("The fill stopped at the edge of the selection")
                                          : _ ("The fill stopped at the edge of the view"));
}

void
keep_edit_flood (KeepDocument *document, const KeepRegion *fence, gint64 x, gint64 y, KeepInk ink)
{
  static const KeepLongEdit kind = { run_flood, finish_flood, free_edit };

  start_painting (document, _ ("Fill"), &kind, fence, (Edit){ .ink = ink, x, y });
}

static gboolean
run_replace (KeepTransaction *transaction, gpointer data, KeepProgress *progress, GError **error)
{
  const Edit *edit = data;
  g_autoptr (KeepRegion) found =
      keep_snapshot_find_tile (keep_transaction_get_snapshot (transaction), edit->ink.layer,
                               edit->region, edit->old_tile, progress, error);

  return found != NULL &&
         keep_transaction_paint_region (transaction, found, &edit->ink, progress, error);
}

void
keep_edit_replace (KeepDocument *document, const KeepRegion *fence, KeepTile old_tile, KeepInk ink)
{
  static const KeepLongEdit kind = { run_replace, NULL, free_edit };

  start_painting (document, _ ("Replace Tiles"), &kind, fence,
                  (Edit){ .ink = ink, .old_tile = old_tile });
}

static gboolean
run_turn (KeepTransaction *transaction, gpointer data, KeepProgress *progress, GError **error)
{
  Edit *edit = data;
  KeepSnapshot *snapshot = keep_transaction_get_snapshot (transaction);
  KeepRect cell = keep_region_get_bounds (edit->region);
  KeepGrid grid = { (gint32) cell.x, (gint32) cell.y, 1, 1, 1, edit->ink.layer };
  KeepTile before;

  if (!keep_rect_require_valid (cell, error) ||
      !keep_snapshot_read_tiles (snapshot, &grid, &before, error))
    return FALSE;
  if (before == KEEP_TILE_NONE)
    return TRUE;
  edit->ink.tiles[0] = before;
  return keep_ink_turn (&edit->ink, keep_snapshot_get_profile (snapshot), edit->turn, error) &&
         (edit->ink.tiles[0] == before || run_paint (transaction, data, progress, error));
}

/* Flips or turns the tile of the one cell of @cell. */
void
keep_edit_turn_tile (KeepDocument *document, const KeepRegion *cell, KeepTurn turn)
{
  static const KeepLongEdit kind = { run_turn, NULL, free_edit };

  start_painting (document, turn >= KEEP_TURN_RIGHT ? _ ("Turn") : _ ("Flip"), &kind, cell,
                  (Edit){ .ink = KEEP_INK (0), .turn = turn });
}

/* If cells are selected, the edit applies to the records that are drawn in them. */
static gboolean
gather_records (Edit *edit, KeepSnapshot *snapshot, GError **error)
{
  if (edit->region == NULL)
    return TRUE;
  keep_selection_free (edit->records);
  edit->records = keep_snapshot_select_built (snapshot, edit->region, error);
  return edit->records != NULL;
}

static gboolean
remove_records (KeepTransaction *transaction, Edit *edit, GError **error)
{
  KeepSnapshot *snapshot = keep_transaction_get_snapshot (transaction);

  return gather_records (edit, snapshot, error) &&
         keep_selection_require_unlocked (edit->records, snapshot, error) &&
         keep_transaction_delete_selection (transaction, edit->records, error);
}

static gboolean
run_clear (KeepTransaction *transaction, gpointer data, KeepProgress *progress, GError **error)
{
  Edit *edit = data;

  return remove_records (transaction, edit, error) &&
         (edit->region == NULL ||
          keep_transaction_clear_region (transaction, edit->region, progress, error));
}

static void
select_nothing (KeepDocument *document, gpointer data)
{
  keep_document_select (document, 0, NULL);
}

static void
finish_clear (KeepDocument *document, gpointer data)
{
  const Edit *edit = data;
  guint count = keep_selection_count (edit->records);
  g_autofree char *text = NULL;

  if (edit->region == NULL)
    text = g_strdup_printf (ngettext ("%'u record was deleted", "%'u records were deleted", count),
                            count);
  else if (count > 0)
    text =
        g_strdup_printf (ngettext ("The cells were cleared, and %'u record was deleted",
                                   "The cells were cleared, and %'u records were deleted", count),
                         count);
  select_nothing (document, data);
  keep_document_say_done (document, text != NULL ? text : _ ("The cells were cleared"));
}

/* Removes what is selected. */
void
keep_edit_clear (KeepDocument *document)
{
  static const KeepLongEdit kind = { run_clear, finish_clear, free_edit };

  start (document, _ ("Delete"), &kind, take_selection (document));
}

static gboolean
run_cut (KeepTransaction *transaction, gpointer data, KeepProgress *progress, GError **error)
{
  Edit *edit = data;

  return remove_records (transaction, edit, error) &&
         (edit->region == NULL ||
          keep_transaction_take_region (transaction, edit->region, progress, error));
}

/* Removes what is selected, unless that would lose something that a paste cannot bring back. */
void
keep_edit_cut (KeepDocument *document)
{
  static const KeepLongEdit kind = { run_cut, select_nothing, free_edit };

  start (document, _ ("Cut"), &kind, take_selection (document));
}

static gboolean
run_place (KeepTransaction *transaction, gpointer data, KeepProgress *progress, GError **error)
{
  Edit *edit = data;

  return keep_transaction_repeat_build (transaction, edit->build, edit->x, edit->y, edit->region,
                                        progress, error);
}

/* Places a copy of @build for each cell of @grid; that of cell 0, 0 stands on @x, @y. */
void
keep_edit_place (
    KeepDocument *document, const KeepBuild *build, gint64 x, gint64 y, const KeepRegion *grid)
{
  static const KeepLongEdit kind = { run_place, NULL, free_edit };

  start (document, _ ("Place"), &kind,
         (Edit){ keep_region_ref (grid), .build = keep_build_ref (build), .x = x, .y = y });
}

typedef struct
{
  KeepKind kind;
  char *blueprint;
  gint64 x;
  gint64 y;
  KeepHandle handle;
  KeepLayer layer;
} Addition;

static gboolean
run_add (KeepTransaction *transaction, gpointer data, KeepProgress *progress, GError **error)
{
  Addition *added = data;

  added->handle = keep_transaction_place_in_cell (transaction, added->kind, added->blueprint,
                                                  added->x, added->y, error);
  return added->handle != 0 &&
         (added->layer == KEEP_MAIN_LAYER ||
          keep_transaction_set_parts_layer (
              transaction, &(KeepPartRef){ added->handle, (char *) "" }, added->layer, error));
}

static void
select_added (KeepDocument *document, gpointer data)
{
  keep_document_select (document, ((Addition *) data)->handle, "");
}

static void
free_addition (gpointer data)
{
  g_free (((Addition *) data)->blueprint);
  g_free (data);
}

/* Adds a record in cell @x, @y, and selects it. @blueprint may be NULL. */
void
keep_edit_add (KeepDocument *document, KeepKind kind, const char *blueprint, gint64 x, gint64 y)
{
  static const KeepLongEdit edit = { run_add, select_added, free_addition };
  Addition addition = { kind, NULL, x, y };

  if (!keep_document_may_add_records (document))
    return;
  addition.blueprint = g_strdup (blueprint);
  if (keep_document_get_object_layer (document) != NULL)
    addition.layer = keep_document_get_layer (document);
  keep_document_edit_records (document, _ ("Add Record"), &edit,
                              g_memdup2 (&addition, sizeof addition));
}

static gboolean
run_duplicate (KeepTransaction *transaction, gpointer data, KeepProgress *progress, GError **error)
{
  Edit *edit = data;
  g_autoptr (KeepSelection) originals = edit->records;

  edit->records = keep_transaction_duplicate (transaction, originals, 1, 0, error);
  return edit->records != NULL;
}

static void
select_result (KeepDocument *document, gpointer data)
{
  keep_document_take_selection (document, g_steal_pointer (&((Edit *) data)->records));
}

void
keep_edit_duplicate (KeepDocument *document)
{
  static const KeepLongEdit kind = { run_duplicate, select_result, free_edit };

  start (document, _ ("Duplicate"), &kind, take_selection (document));
}

static gboolean
run_set (KeepTransaction *transaction, gpointer data, KeepProgress *progress, GError **error)
{
  const Edit *edit = data;

  return keep_transaction_set_in_selection (transaction, edit->records, edit->pointer, edit->json,
                                            progress, error);
}

void
keep_edit_set_in_selection (KeepDocument *document, const char *pointer, const char *json)
{
  static const KeepLongEdit kind = { run_set, NULL, free_edit };
  Edit edit = take_selection (document);

  edit.pointer = g_strdup (pointer);
  edit.json = g_strdup (json);
  start (document, _ ("Change Records"), &kind, edit);
}

typedef struct
{
  Edit edit;
  KeepDocument *document;
  KeepSnapshot *snapshot;
  KeepCapturedFunc func;
  GBytes *text;
  KeepProgress *shown; /* as the document's activity; else NULL */
} Capture;

static gboolean
run_capture (gpointer data, KeepProgress *progress, GError **error)
{
  Capture *capture = data;
  Edit *edit = &capture->edit;

  if (gather_records (edit, capture->snapshot, error))
    edit->build = keep_build_new (capture->snapshot, edit->region, edit->records, progress, error);
  if (edit->build != NULL)
    capture->text = keep_build_dup_text (edit->build, NULL, NULL);
  return edit->build != NULL;
}

static void
finish_capture (gpointer owner, gpointer data, const GError *error)
{
  const Capture *capture = data;

  if (error != NULL)
    {
      keep_document_say (capture->document, error->message);
      return;
    }
  if (capture->edit.region != NULL && !keep_document_has_games_layout (capture->document) &&
      keep_base_get_status (keep_snapshot_get_base (capture->snapshot)) != KEEP_BASE_EXACT)
    keep_document_say (capture->document,
                       _ ("The base is not exact, so only edited tiles were taken"));
  capture->func (owner, capture->edit.build, capture->text);
}

static void
free_capture (gpointer data)
{
  Capture *capture = data;
  g_autoptr (KeepProgress) shown = NULL;

  g_object_get (capture->document, "progress", &shown, NULL);
  if (shown != NULL && shown == capture->shown)
    keep_document_set_activity (capture->document, NULL, NULL);
  g_object_unref (capture->document);
  keep_snapshot_unref (capture->snapshot);
  g_clear_pointer (&capture->text, g_bytes_unref);
  free_edit (data);
}

/* Makes a build of @region or, if that is NULL, of what is selected. */
void
keep_capture (KeepDocument *document,
              const KeepRegion *region,
              KeepCapturedFunc func,
              gpointer owner)
{
  static const KeepJobClass job = { run_capture, finish_capture, free_capture };
  Capture capture = { region != NULL ? (Edit){ keep_region_ref (region), keep_selection_new () }
                                     : take_selection (document),
                      g_object_ref (document),
                      keep_snapshot_ref (keep_document_get_snapshot (document)), func };
  Capture *started = g_memdup2 (&capture, sizeof capture);
  KeepProgress *progress = keep_job_start (&job, owner, started);

  if (region == NULL && !keep_document_is_editing (document))
    {
      started->shown = progress;
      keep_document_set_activity (document, _ ("Copy"), progress);
    }
}
