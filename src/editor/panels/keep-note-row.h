#pragma once

#include "widgets/keep-editor.h"

GtkWidget *keep_note_row_new (const KeepRepairNote *note);
