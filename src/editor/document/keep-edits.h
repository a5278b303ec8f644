#pragma once

#include "document/keep-document.h"

/* Each is one undo step, and runs on a worker. */
void
keep_edit_paint (KeepDocument *document, const char *label, const KeepRegion *region, KeepInk ink);
void
keep_edit_paint_stroke (KeepDocument *document, const char *label, GPtrArray *pieces, KeepInk ink);
void
keep_edit_flood (KeepDocument *document, const KeepRegion *fence, gint64 x, gint64 y, KeepInk ink);
void
keep_edit_replace (KeepDocument *document, const KeepRegion *fence, KeepTile old_tile, KeepInk ink);
void keep_edit_turn_tile (KeepDocument *document, const KeepRegion *cell, KeepTurn turn);
void keep_edit_clear (KeepDocument *document);
void keep_edit_cut (KeepDocument *document);
void keep_edit_place (
    KeepDocument *document, const KeepBuild *build, gint64 x, gint64 y, const KeepRegion *grid);
void
keep_edit_add (KeepDocument *document, KeepKind kind, const char *blueprint, gint64 x, gint64 y);
void keep_edit_duplicate (KeepDocument *document);
void keep_edit_set_in_selection (KeepDocument *document, const char *pointer, const char *json);

/* Not called on failure, which the user is told of. */
typedef void (*KeepCapturedFunc) (gpointer owner, KeepBuild *build, GBytes *text);
void keep_capture (KeepDocument *document,
                   const KeepRegion *region,
                   KeepCapturedFunc func,
                   gpointer owner);
