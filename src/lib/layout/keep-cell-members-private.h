/* The members of a game's cells that are neither tile nor place, such as a chest's goods. A cell is
 * plain if it has none, or just those that most cells have. */

#pragma once

#include "base/keep-region.h"
#include "layout/keep-game-text-private.h"

typedef struct _KeepCellMembers KeepCellMembers;

/* Of the cells in @from and @to. Any room will do; most have no such members. */
KeepCellMembers *
keep_cell_members_new (KeepSnapshot *snapshot, KeepRect from, KeepRect to, GError **error);
void keep_cell_members_free (KeepCellMembers *self);
gboolean keep_cell_members_require_plain (
    const KeepCellMembers *self, KeepLayer layer, gint64 x, gint64 y, GError **error);
gboolean keep_cell_members_carry (const KeepCellMembers *self,
                                  KeepSnapshot *moved,
                                  const KeepRegion *region,
                                  gint64 dx,
                                  gint64 dy,
                                  char **text,
                                  GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KeepCellMembers, keep_cell_members_free)
