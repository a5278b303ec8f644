#pragma once

#include "document/keep-document.h"
#include "widgets/keep-marks.h"

#define KEEP_TYPE_STAMP (keep_stamp_get_type ())
G_DECLARE_FINAL_TYPE (KeepStamp, keep_stamp, KEEP, STAMP, GObject)

KeepStamp *keep_stamp_new (KeepDocument *document);
void keep_stamp_load_text (KeepStamp *self, GBytes *text);
void keep_stamp_load_file (KeepStamp *self, const char *path);
void keep_stamp_load_block (KeepStamp *self, KeepBuild *build);
void keep_stamp_capture (KeepStamp *self, const KeepRegion *region);
void keep_stamp_turn (KeepStamp *self, KeepTurn turn);
void keep_stamp_clear (KeepStamp *self);
KeepBuild *keep_stamp_get_build (KeepStamp *self);
void keep_stamp_draw (KeepStamp *self, const KeepMarks *marks, gint64 x, gint64 y);
