#pragma once

#include "canvas/keep-viewport.h"
#include "tools/keep-toolbox.h"

#define KEEP_TYPE_CANVAS_INPUT (keep_canvas_input_get_type ())
G_DECLARE_FINAL_TYPE (KeepCanvasInput, keep_canvas_input, KEEP, CANVAS_INPUT, GObject)

KeepCanvasInput *
keep_canvas_input_new (GtkWidget *widget, KeepViewport *viewport, KeepToolbox *toolbox);
const KeepPoint *keep_canvas_input_get_hover (KeepCanvasInput *self);
