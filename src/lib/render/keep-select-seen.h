#pragma once

#include "edit/keep-selection.h"
#include "render/keep-render.h"

KeepSelection *keep_snapshot_select_seen (KeepSnapshot *self,
                                          const KeepRegion *rectangle,
                                          const KeepView *view,
                                          const KeepView *room_view,
                                          GError **error);
KeepRect keep_selection_get_seen_cells (const KeepSelection *self, KeepSnapshot *snapshot);
KeepRect keep_record_get_seen_cells (const KeepRecord *self, KeepSnapshot *snapshot);
