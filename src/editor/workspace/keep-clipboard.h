#pragma once

#include "canvas/keep-canvas.h"

#define KEEP_TYPE_CLIPBOARD (keep_clipboard_get_type ())
G_DECLARE_FINAL_TYPE (KeepClipboard, keep_clipboard, KEEP, CLIPBOARD, GObject)

KeepClipboard *keep_clipboard_new (KeepCanvas *canvas);
void keep_clipboard_add_actions (KeepClipboard *self, GActionMap *map);
