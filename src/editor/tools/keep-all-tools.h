#pragma once

#include "tools/keep-brush-tool.h"
#include "tools/keep-outlines.h"
#include "tools/keep-stamp.h"

GPtrArray *keep_make_tools (KeepToolSettings *settings,
                            KeepStamp *stamp,
                            KeepOutlines *outlines,
                            KeepStrokeEnd *stroke_end);
