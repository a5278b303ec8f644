#pragma once

#include "edit/keep-selection.h"
#include "render/keep-render.h"

KeepSelection *keep_snapshot_select_seen (KeepSnapshot *self,
                                          const KeepRegion *rectangle,
                                          const KeepView *view,
                                          const KeepView *room_view,
                                          GError **error);
