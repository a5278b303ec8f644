#pragma once

#include "widgets/keep-editor.h"

GtkWidget *keep_sample_card_new (const char *name);
KeepRoom *keep_sample_load (const char *name, KeepProfile *profile);
